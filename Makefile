PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
NODE := js/node_modules/.package-lock.json

PORT ?= 8000

.PHONY: play site serve test lint bench bundle notebooks hosts colab nbgrader chromium

# Copies the notebooks to ./poker-solitaire, and opens JupyterLab there.
# LAB takes more options for it: make play LAB="--port 8890"
play: $(VENV)/.lab
	$(BIN)/python -m pokersol_widget.cli -- $(LAB)

# Builds the static site into site/. LESSONS names a folder of your own lessons to add: make site LESSONS=mine
# TOPICS names a Python file of your own practice topics. NOTEBOOKS=no leaves out JupyterLite.
site: $(VENV)/.plain $(NODE)
	$(BIN)/python -m tools.site $(if $(LESSONS),--lessons "$(LESSONS)") $(if $(TOPICS),--topics "$(TOPICS)") $(if $(filter no,$(NOTEBOOKS)),--no-notebooks)

serve:
	@test -e site/index.html || $(MAKE) site
	$(PYTHON) -m http.server --bind 127.0.0.1 --directory site $(PORT)

# Each file goes to one worker, so that a notebook's cells stay in order.
test: $(VENV)/.dev $(NODE) chromium
	cd js && npm test
	$(BIN)/python -m pytest -n 2 --dist loadfile --nbval --nbval-current-env --nbval-sanitize-with tests/notebooks/ignored.cfg \
		notebooks README.md docs pokersol_widget tests

lint: $(VENV)/.dev $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd js && npm run lint && npm run types && npm run fresh

# ONLY names some of them: make bench ONLY="engine odds"
bench: $(VENV)/.dev $(NODE) chromium
	$(BIN)/python -m tests.benchmarks $(ONLY)

bundle: $(NODE)
	cd js && npm run build

notebooks: $(VENV)/.dev
	$(BIN)/python tools/run_notebooks.py notebooks/*.ipynb

# Tries Voila, marimo, JupyterHub, JupyterLite, Firefox and WebKit, and checks the GitHub workflow.
hosts: export PATH := $(abspath $(VENV))/programs/bin:$(PATH)
hosts: $(VENV)/.dev $(VENV)/.hosts $(NODE) chromium
	sh tools/get_hosts.sh "$(abspath $(VENV))/programs"
	actionlint .github/workflows/*.yml
	xvfb-run --auto-servernum $(BIN)/python -m pytest tests/hosts/test_*.py

# Tests the package on the old versions of its libraries that Google Colab has.
colab:
	$(PYTHON) -m venv .venv-colab
	.venv-colab/bin/python -m pip install --quiet -c tests/colab.txt ipykernel . pytest hypothesis
	.venv-colab/bin/python -m pytest README.md tests/widgets tests/views tests/teaching tests/playing

# Sets the labs and marks two submissions with nbgrader itself.
nbgrader: export PATH := $(abspath .venv-nbgrader)/bin:$(PATH)
nbgrader:
	$(PYTHON) -m venv .venv-nbgrader
	.venv-nbgrader/bin/python -m pip install --quiet --editable ".[nbgrader]" pytest hypothesis
	.venv-nbgrader/bin/python -m pytest tests/grading/test_nbgrader.py

chromium: $(VENV)/.dev
	sh tools/get_chromium.sh $(BIN)/python

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.lab $(VENV)/.dev $(VENV)/.hosts: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@

$(VENV)/.plain: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(NODE): js/package-lock.json
	cd js && npm ci
