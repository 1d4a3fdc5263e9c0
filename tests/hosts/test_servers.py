"""A whole game in Voila, in marimo and on a JupyterHub. ``make hosts`` installs them and runs this."""

import json
import secrets
import sys

import pytest
from playwright.sync_api import expect

import pokersol_widget as ps
from tests.browser.jupyter import PATIENCE_MS, Notebook, chromium, free_port, press, serving, write_notebook

MARIMO_APP = """
import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo
    import pokersol_widget as ps

    board = mo.ui.anywidget(ps.play(seed=7))
    board
    return
"""


def voila(folder, port):
    write_notebook(folder / "play.ipynb", ["import pokersol_widget as ps\nps.play(seed=7)"])
    return ["voila", str(folder / "play.ipynb"), "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]


def marimo(folder, port):
    (folder / "play.py").write_text(MARIMO_APP)
    return ["marimo", "run", str(folder / "play.py"), "--headless", "--host=127.0.0.1", f"--port={port}"]


@pytest.mark.parametrize("host", [voila, marimo])
def test_a_whole_game_with_a_hint(host, tmp_path, monkeypatch):
    monkeypatch.setenv("MARIMO_SKIP_UPDATE_CHECK", "1")
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    with serving([sys.executable, "-m", *host(tmp_path, port)], url, tmp_path), chromium() as browser:
        page = browser.new_page(viewport={"width": 1100, "height": 900})
        page.goto(url)
        play_with_a_hint(page.locator(".pokersol"))


def test_a_whole_game_on_a_jupyterhub(tmp_path):
    port, password, home = free_port(), secrets.token_hex(16), tmp_path / "ada"
    home.mkdir()
    write_notebook(home / "play.ipynb", [""])
    settings = {
        "JupyterHub": {
            "bind_url": f"http://127.0.0.1:{port}",
            "hub_bind_url": f"http://127.0.0.1:{free_port()}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
            "cookie_secret_file": str(tmp_path / "secret"),
            "db_url": "sqlite://",
        },
        "ConfigurableHTTPProxy": {
            "api_url": f"http://127.0.0.1:{free_port()}",
            "pid_file": str(tmp_path / "proxy.pid"),
        },
        "DummyAuthenticator": {"password": password},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(home)},
        "Spawner": {
            "cmd": [sys.executable, "-m", "jupyterhub.singleuser"],
            "args": [
                "--allow-root",
                "--LabApp.expose_app_in_browser=True",
                "--LabApp.extension_manager=readonly",
                "--LabApp.news_url=None",
                "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            ],
            "env_keep": ["PATH", "PYTHONPATH", "POKERSOL_HOME"],
            "http_timeout": 120,
        },
    }
    (tmp_path / "hub.json").write_text(json.dumps(settings))
    url = f"http://127.0.0.1:{port}/"
    hub = [sys.executable, "-m", "jupyterhub", "-f", str(tmp_path / "hub.json")]
    with serving(hub, url + "hub/login", tmp_path), chromium() as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        page.set_default_timeout(2 * PATIENCE_MS)
        page.goto(url + "hub/user-redirect/lab/tree/play.ipynb")
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password").fill(password)
        page.keyboard.press("Enter")
        page.wait_for_url("**/user/ada/lab/**")
        notebook = Notebook(page, None)
        notebook.wait_for_kernel()
        play_with_a_hint(notebook.run("ps.play(seed=7)"))
        assert notebook.python("print(len(ps.history()))") == "1"


def play_with_a_hint(board):
    expect(board).to_be_visible(timeout=PATIENCE_MS)
    for name in ("Hint", "Explain", "Next", "Close"):
        press(board, name)
    game = ps.Game(seed=7)
    for square in game.position.legal:
        game.place(square)
        press(board, str(square))
    expect(board.locator('[data-figure="Score"] b')).to_have_text(str(game.score))
