PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
NODE := js/node_modules/.package-lock.json

.PHONY: play test lint bench bundle notebooks hosts chromium

# Opens JupyterLab on the first notebook. LAB takes more options for it: make play LAB="--port 8890"
play: $(VENV)/.lab
	$(BIN)/python -m pokersol_widget.cli notebooks -- $(LAB)

# Each file goes to one worker, so that a notebook's cells stay in order.
test: $(VENV)/.dev $(NODE) chromium
	cd js && npm test
	$(BIN)/python -m pytest -n 2 --dist loadfile --nbval --nbval-current-env notebooks README.md docs pokersol_widget tests

lint: $(VENV)/.dev $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd js && npm run lint && npm run types && npm run fresh

# ONLY names some of them: make bench ONLY="engine odds"
bench: $(VENV)/.dev chromium
	$(BIN)/python -m tests.benchmarks $(ONLY)

bundle: $(NODE)
	cd js && npm run build

notebooks: $(VENV)/.dev
	$(BIN)/python tools/run_notebooks.py notebooks/*.ipynb

# Plays a game in Voila and in marimo.
hosts: $(VENV)/.dev $(VENV)/.hosts chromium
	$(BIN)/python -m pytest tests/hosts/test_hosts.py

chromium: $(VENV)/.dev
	sh tools/get_chromium.sh $(BIN)/python

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.lab $(VENV)/.dev $(VENV)/.hosts: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@

$(NODE): js/package-lock.json
	cd js && npm ci
