import pytest
from playwright.sync_api import expect

import pokersol_widget as ps
from pokersol_widget.engine.formats.checked_code import unpack
from tests.browser.jupyter import answered, overflows, press, violations
from tests.widgets.front_end import ENDING

POSITION = f"ps.Position({ENDING!r}, card='9d')"
READING_ORDER = [f"{column}{row}" for row in "12345" for column in "ABCDE"]


def square(widget, name):
    return widget.locator(f'[data-square="{name}"]')


def figure(widget, name):
    return widget.locator(f'[data-figure="{name}"] b')


def key(notebook, widget, name):
    answered(widget, lambda: notebook.page.keyboard.press(name))


def test_a_whole_game_by_mouse_ends_with_a_best_a_seed_and_a_review(host):
    # A table of this test's own, so that Best starts as a dash.
    table = ps.AMERICAN.replace(royal_flush=1000 + len(host.page.url))
    w = host.run(f"w = ps.play(scoring={str(table)!r}); w")
    expect(figure(w, "Best")).to_have_text("–")
    for name in READING_ORDER:
        press(w, name)
    expect(w.get_by_text("New Best").first).to_be_visible()
    replay = ps.Game(seed=w.locator("code").inner_text(), scoring=table)
    for name in READING_ORDER:
        replay.place(name)
    expect(figure(w, "Score")).to_have_text(str(replay.score))
    expect(figure(w, "Best")).to_have_text(str(replay.score))
    expect(w.locator('[data-line="column E"]')).to_contain_text(
        ps.classify(replay.board.lines["column E"]).label
    )
    assert violations(host.page) == []
    press(w, "Review luck and skill")
    assert violations(host.page) == []
    answered(w, w.get_by_role("gridcell", name="Move 12,").click)
    expect(w.locator(".ps-status")).to_have_text("Looking back at move 12.")
    host.page.keyboard.press("u")
    press(w, "Close")
    expect(figure(w, "Cards left")).to_have_text("0")


def test_the_keyboard_plays_and_never_reaches_the_notebook(host):
    w = host.run("w = ps.play(seed=7); w", "1 + 1")
    cells, keyboard = host.cells(), host.page.keyboard
    w.locator(".ps-status").click()
    for target in (None, square(w, "C3"), w.get_by_role("button", name="Rules")):
        if target:
            target.focus()
        for name in ("d", "d", "x", "a", "b", "m", "z", "Control+z", "v", "1"):
            keyboard.press(name)
    w.locator(".ps-status").click()
    w.focus()
    for name in ("Tab", "ArrowDown", "ArrowLeft"):
        keyboard.press(name)
    expect(square(w, "B4")).to_be_focused()
    expect(square(w, "B4").locator(".ps-ghost")).to_be_visible()
    key(host, w, "Enter")
    first = ps.Game(seed=7).card
    expect(square(w, "B4")).to_have_accessible_name(f"B4, {first.name}")
    expect(square(w, "B4")).to_be_focused()
    expect(w.get_by_role("status")).to_contain_text(f"{first.name} on B4", ignore_case=True)
    key(host, w, "u")
    expect(square(w, "B4")).to_have_accessible_name("B4, empty")
    key(host, w, "r")
    keyboard.press("Home")
    key(host, w, "Space")
    assert host.python("print(*(move.square for move in w.game.moves))") == "B4 A4"
    assert host.cells() == cells


def test_hovering_previews_the_card_and_lights_its_lines(lab):
    w = lab.run("ps.play(seed=7)")
    square(w, "B2").hover()
    expect(square(w, "B2").locator(".ps-ghost")).to_be_visible()
    lit = w.locator("[data-square][data-lit]").evaluate_all("(all) => all.map((each) => each.dataset.square)")
    assert lit == [name for name in READING_ORDER if "B" in name or "2" in name]


def test_a_slow_double_click_acts_once_and_no_stray_click_loses_a_game(lab):
    w = lab.run("w = ps.play(seed=7, grid='floating'); w")
    press(w, "E5")
    # The table shifts after this move, so the second click lands on another square.
    answered(w, lambda: square(w, "C5").dblclick(delay=250))
    w.get_by_role("button", name="New deal").dblclick(delay=50)
    lab.page.keyboard.press("Escape")
    w.get_by_role("button", name="New deal").press("Enter")
    expect(w.get_by_role("button", name="Keep playing")).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(w.get_by_role("alertdialog")).to_have_count(0)
    press(w, "Options")
    w.get_by_label("Grid", exact=True).select_option("fixed")
    w.get_by_role("button", name="Keep playing").click()
    expect(w.get_by_label("Grid", exact=True)).to_have_value("floating")
    assert lab.python("print(len(w.game.moves))") == "2"
    w.get_by_label("Grid", exact=True).select_option("fixed")
    press(w, "Give up and deal")
    expect(w.locator("[data-square]")).to_have_count(25)


def test_two_views_and_python_stay_in_step(lab):
    first = lab.run("w = ps.play(seed=7); w", "w")
    second = lab.widgets.nth(1)
    press(first, "A1")
    expect(figure(second, "Cards left")).to_have_text("24")
    lab.python("w.game.place('E5'); w.scoring = 'english'")
    for view in (first, second):
        expect(figure(view, "Cards left")).to_have_text("23")
        expect(view.locator(".ps-status")).to_contain_text("English")


def test_two_boards_share_an_hbox(lab):
    lab.run("import ipywidgets; ipywidgets.HBox([ps.play(), ps.play()])")
    box = lab.widgets.nth(1).bounding_box()
    assert box["width"] > 400
    assert box["x"] + box["width"] < lab.page.viewport_size["width"]


def test_a_busy_kernel_is_said_on_the_board_and_only_the_first_click_counts(lab, tmp_path):
    w = lab.run("w = ps.play(seed=7); w")
    flag = tmp_path / "go"
    wait = f"import os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.05)"
    lab.page.evaluate(
        "(code) => { jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code }); }",
        wait,
    )
    try:
        for name in ("A1", "B1", "C1"):
            square(w, name).click()
        expect(w.get_by_role("alert")).to_contain_text("busy")
    finally:
        flag.touch()
    expect(figure(w, "Cards left")).to_have_text("24")
    expect(w.locator(".ps-notice")).to_be_empty()
    assert lab.python("print(*(move.square for move in w.game.moves))") == "A1"


def test_touch_a_reload_and_a_restart(server, browser):
    phone = server.open(browser, "notebook", width=360, height=900, has_touch=True, reduced_motion="reduce")
    w = phone.run("w = ps.play(seed=7); w")
    answered(w, square(w, "C3").tap)
    assert square(w, "C3").locator("svg").evaluate("(card) => getComputedStyle(card).animationName") == "none"
    assert square(w, "C3").bounding_box()["width"] >= 40
    phone.command("docmanager:save")
    phone.page.reload()
    phone.wait_for_kernel()
    expect(figure(w, "Cards left")).to_have_text("24")
    answered(w, square(w, "A1").tap)
    phone.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    square(w, "B1").tap()
    expect(w.get_by_role("alert")).to_contain_text("Run the cell again")
    phone.wait_for_kernel()
    w = phone.run("ps.play(seed=7)")
    answered(w, w.get_by_role("button", name="Carry on").tap)
    expect(figure(w, "Cards left")).to_have_text("23")
    w = phone.run("ps.play(grid='floating')")
    answered(w, square(w, "E5").tap)
    for name in ("A4", "B4"):
        square(w, name).tap()
    expect(square(w, "B4")).to_have_accessible_name("B4, empty, tap again")
    answered(w, square(w, "B4").tap)
    expect(figure(w, "Cards left")).to_have_text("23")
    phone.page.set_viewport_size({"width": 360, "height": 640})
    answered(w, w.get_by_role("button", name="Hint").tap)
    expect(w.get_by_role("button", name="Explain")).to_be_in_viewport(ratio=1)
    answered(w, w.get_by_role("button", name="Play ").tap)
    expect(w.locator(".ps-hand")).to_be_in_viewport(ratio=0.9)
    phone.close()


def test_playing_the_hint_by_its_button_lights_no_other_square(lab):
    w = lab.run("ps.play(seed=7)")
    press(w, "Hint")
    press(w, "Play A1")
    expect(square(w, "C3")).to_be_focused()
    expect(w.locator("[data-lit], .ps-ghost")).to_have_count(0)


def test_the_explainer_works_by_keyboard(lab):
    w = lab.run(f"ps.play({POSITION})")
    square(w, "C3").focus()
    key(lab, w, "h")
    expect(square(w, "E1")).to_have_accessible_name("E1, empty, best")
    w.get_by_role("button", name="Explain").focus()
    key(lab, w, "Enter")
    for _ in range(4):
        key(lab, w, "ArrowRight")
    square(w, "E3").focus()
    key(lab, w, "Enter")
    expect(square(w, "E3")).to_have_accessible_name("E3, empty, 120.0")
    expect(w.get_by_role("status")).to_contain_text("E1 beats E3")
    key(lab, w, "Escape")
    expect(figure(w, "Cards left")).to_have_text("3")


def test_the_class_code_can_be_copied(lab):
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    w = lab.run("w = ps.play(seed='stats 101', allow_help=False); w")
    expect(w.locator(".ps-controls button")).to_have_text(["Odds"])
    lab.python("for square in ps.Board().legal: w.game.place(square)")
    w.get_by_label("Your name").press_sequentially("Ruth Hu")
    expect(w.get_by_text("carries the name Ruth Hu.")).to_be_visible()
    w.get_by_role("button", name="Copy result code").click()
    expect(w.get_by_text("Copied")).to_be_visible()
    copied = lab.page.evaluate("navigator.clipboard.readText()")
    assert (ps.Game.from_code(copied).cards, unpack(copied).name) == (ps.Game("stats 101").cards, "Ruth Hu")


def test_a_warning_a_typed_seed_and_the_ways_on_from_the_end(lab):
    w = lab.run("w = ps.play(); w")
    press(w, "Options")
    w.get_by_label("Coach").click()
    w.get_by_role("button", name="Leave it off").click()
    expect(w.get_by_label("Coach")).not_to_be_checked()
    press(w, "Games")
    w.get_by_label("Seed", exact=True).press_sequentially("hur 7")
    key(lab, w, "Enter")
    assert lab.python("print(w.game.seed, w.game.assisted)") == "hur 7 False"
    lab.python("for square in ps.Board().legal: w.game.place(square)")
    for page in ("Rearrange", "Practice"):
        press(w, page)
        expect(lab.widgets.nth(1).locator("[data-square]").first).to_be_visible()
        lab.page.get_by_role("button", name=f"Close {page.lower()}").click()
        expect(lab.widgets).to_have_count(1)


def test_the_grid_and_every_step_fit_a_laptop_and_a_notice_covers_no_card(lab):
    size = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1366, "height": 635})

    def steps_fit(widget):
        room = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
        for step in range(1, 7):
            answered(widget, widget.get_by_role("button", name=f"Step {step}").click)
            hidden = widget.locator(".ps-panel").evaluate(
                "(panel) => panel.scrollHeight - panel.clientHeight"
            )
            assert (step, hidden, widget.bounding_box()["height"] <= room) == (step, 0, True)

    try:
        w = lab.run("w = ps.play(seed=7); [w.game.place(s) for s in ps.Board().legal[::3]]; w")
        press(w, "Hint")
        press(w, "Explain")
        steps_fit(w)
        press(w, "Close")
        lab.python("w._handle_custom_msg({'type': 'redo'}, [])")
        notice = w.locator(".ps-notice", has_text="no move to redo").bounding_box()
        for part in (".ps-grid", ".ps-hand"):
            box = w.locator(part).bounding_box()
            assert box["x"] + box["width"] <= notice["x"]
        steps_fit(lab.run(f"ps.explain({POSITION})"))
    finally:
        lab.page.set_viewport_size(size)


@pytest.mark.parametrize(("theme", "width"), [("Light", 1200), ("Dark", 360)])
def test_every_screen_fits_and_passes_axe(lab, theme, width):
    size = lab.page.viewport_size
    lab.theme(theme)
    lab.page.set_viewport_size({**size, "width": width})

    def check(widget):
        expect(widget).to_have_attribute("data-theme", theme.lower())
        assert not overflows(widget)
        assert violations(lab.page) == []

    try:
        w = lab.run(f"ps.play({POSITION}, show_odds=True, four_color=True)")
        press(w, "row 1")
        press(w, "Hint")
        check(w)
        for tab in ("Games", "Rules", "Options"):
            press(w, tab)
            check(w)
        w = lab.run(f"ps.explain({POSITION})")
        for _ in range(6):
            press(w, "Next")
            check(w)
        w = lab.run("ps.play(grid='floating')")
        press(w, "E5")
        check(w)
        w = lab.run("ps.explore('5h 6h 7h', seen='2c')")
        answered(w, w.locator('[data-card="8h"]').click)
        press(w, "Deal 100")
        expect(w.get_by_role("row", name="Flush 7 14.9%")).to_be_visible()
        check(w)
    finally:
        lab.page.set_viewport_size(size)
        lab.theme("Light")
