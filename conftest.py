"""Settings for every test, doctest and notebook."""

import importlib
import os
import tempfile

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

# Notebook kernels inherit these, so no test ever touches the real history or Jupyter's signatures.
_home = tempfile.TemporaryDirectory(prefix="pokersol-")
os.environ["POKERSOL_HOME"] = _home.name
os.environ["JUPYTER_DATA_DIR"] = _home.name
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A progress bar shows only on a slow machine, and nbval would take it for a changed output.
os.environ["TQDM_DISABLE"] = "1"
# So would Matplotlib's notice that it is building its font cache, so that is built here.
importlib.import_module("matplotlib.font_manager")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A data folder of the test's own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("POKERSOL_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def browser():
    """One Chromium for Jupyter's tests and the site's, since Playwright cannot start twice in a process."""
    from tests.browser.jupyter import chromium

    with chromium() as browser:
        yield browser
