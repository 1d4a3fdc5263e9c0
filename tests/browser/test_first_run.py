"""A new player's first minutes, in the notebooks that ``pokersol`` copies."""

import os
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE_MS, answered, press

SQUARES = [f"{column}{row}" for row in "12345" for column in "ABCDE"]


def test_a_game_in_the_first_notebook_survives_a_reload_and_then_a_shutdown(server, browser):
    command = [sys.executable, "-m", "pokersol_widget.cli", server.root / "first", "--no-launch"]
    subprocess.run(
        command, env=os.environ | {"JUPYTER_DATA_DIR": str(server.folder / "DATA_DIR")}, check=True
    )
    notebook = server.open(browser, name="first/01-play.ipynb")
    page, board = notebook.page, notebook.widgets.first
    expect(page.get_by_text("This is a still picture").first).to_be_visible()
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    for square in SQUARES[:12]:
        press(board, square)
    with page.expect_response(lambda reply: reply.request.method == "PUT" and "01-play" in reply.url):
        page.keyboard.press("Control+s")
    page.reload()
    notebook.wait_for_kernel()
    press(board, SQUARES[12])
    expect(board.locator('[data-square][aria-label*=" of "]')).to_have_count(13)
    expect(page.locator(".ps-stand-in")).to_be_hidden()
    notebook.command("notebook:run-all-cells")
    expect(notebook.widgets).to_have_count(3, timeout=PATIENCE_MS)
    notebook.command("docmanager:save")
    notebook.close()

    notebook = server.open(browser, name="first/01-play.ipynb")
    page, board = notebook.page, notebook.widgets.first
    expect(page.locator(".ps-stand-in:visible")).to_have_count(3)
    expect(page.locator(".ps-stand-in img").first).to_be_visible()
    expect(page.get_by_text("model not found").filter(visible=True)).to_have_count(0)
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    expect(board).to_contain_text("13 cards down", timeout=PATIENCE_MS)
    notebook.close()


def test_cards_are_rearranged_by_mouse_and_by_keyboard(lab):
    board = lab.run("w = ps.rearrange(ps.Game(seed=7).cards); first = w.board; w")
    press(board, "A1")
    press(board, "B1")
    for key in ("Enter", "ArrowDown", "Enter"):
        lab.page.keyboard.press(key)
    expect(board.locator('[data-square="B2"]')).to_have_attribute("aria-label", "B2, three of spades")
    assert lab.python("print(w.board['A1'] == first['B1'], w.board['B1'] == first['B2'])") == "True True"
    press(board, "C3")
    answered(board, lambda: lab.page.keyboard.press("Escape"))
    expect(board.locator("[data-ring]")).to_have_count(0)
    answered(board, lambda: lab.page.keyboard.press("u"))
    expect(board.locator('[data-square="B1"]')).to_have_attribute("aria-label", "B1, three of spades")
