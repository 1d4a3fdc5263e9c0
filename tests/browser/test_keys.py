"""How a widget shares the keyboard with JupyterLab and with Notebook 7."""

from playwright.sync_api import expect

from tests.browser.jupyter import answered, press

IS_SAVED = "!jupyterapp.shell.currentWidget.context.model.dirty"


def test_the_keys_that_run_a_cell_press_nothing_on_a_board(host):
    w = host.run("w = ps.play(seed=7); w")
    for target in (w.locator('[data-square="C3"]'), w.get_by_role("button", name="Hint")):
        for keys in ("Shift+Enter", "Control+Enter"):
            target.press(keys)
    answered(w, lambda: w.locator('[data-square="A1"]').press("Enter"))
    assert host.python("print(*(move.square for move in w.game.moves), w.game.assisted)") == "A1 False"


def test_a_click_on_the_cells_prompt_gives_the_keys_back_to_the_notebook(host):
    w = host.run("ps.play(seed='prompt')")
    press(w, "C3")
    host.page.locator(".jp-InputPrompt").first.click()
    host.page.keyboard.press("Shift+Enter")
    expect(w).to_contain_text("Carry on")


def test_control_s_on_a_square_saves_the_notebook(host):
    w = host.run("ps.play(seed='saved by key')")
    assert not host.page.evaluate(IS_SAVED)
    w.locator('[data-square="C3"]').press("Control+s")
    host.page.wait_for_function(IS_SAVED)
    name = host.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    assert "saved by key" in (host.server.root / name).read_text(encoding="utf-8")


def test_g_goes_to_the_grid_from_its_cell_or_the_next_and_escape_goes_back(host):
    w = host.run("ps.play(seed=7)", "1 + 1")
    cells, keyboard = host.page.locator(".jp-Cell"), host.page.keyboard
    cells.nth(1).locator(".jp-InputPrompt").click()
    for _ in range(2):
        keyboard.press("g")
        expect(w.locator('[data-square="C3"]')).to_be_focused()
        keyboard.press("Escape")
        expect(cells.first).to_be_focused()
