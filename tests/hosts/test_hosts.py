"""A whole game in Voila and in marimo. ``make hosts`` installs them and runs this."""

import sys

import pytest
from playwright.sync_api import expect

import pokersol_widget as ps
from tests.browser.jupyter import PATIENCE_MS, chromium, free_port, press, serving, write_notebook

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
        board = page.locator(".pokersol")
        expect(board).to_be_visible(timeout=PATIENCE_MS)
        for name in ("Hint", "Explain", "Next", "Close"):
            press(board, name)
        game = ps.Game(seed=7)
        for square in game.position.legal:
            game.place(square)
            press(board, str(square))
        expect(board.locator(".ps-title")).to_contain_text(f"Final score: {game.score}")
        page.screenshot(path=tmp_path / "end.png")
