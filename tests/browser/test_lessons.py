"""Studying, editing and an exported lesson, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

import pokersol_widget as ps
from tests.browser.jupyter import answered, overflows, violations
from tests.teaching.lessons.examples import SAMPLE, SHIPPED, course, endgame, hostile, taught


@pytest.fixture
def exported(browser, tmp_path):
    """Open a lesson's export from a file: address. It must fetch nothing and log no error."""
    contexts, trouble = [], []

    def open_export(lesson, answers=True, **options):
        path = tmp_path / "lesson.html"
        lesson.export(path, answers=answers)
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.goto(path.as_uri())
        return page

    yield open_export
    for context in contexts:
        context.close()
    assert trouble == []


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def square(widget, name):
    return widget.locator(f'[data-square="{name}"]')


def follow_the_lesson(page, widget):
    """The one journey that a notebook and an export must both allow."""
    panel, keys = widget.locator(".ps-panel"), page.keyboard
    expect(panel).to_contain_text("INTRO")
    button(widget, "Next").click()
    for typed, reply in (("4/29", "TWO-DRAWS"), ("dd", "Cannot read “dd”"), ("26,1%", "Right: 53/203")):
        widget.get_by_label("Your answer").fill("")
        keys.type(typed)
        keys.press("Enter")
        expect(panel).to_contain_text(reply)
    expect(panel.locator("math msup")).to_be_visible()
    keys.press("ArrowRight")
    expect(panel).to_contain_text("Where does the nine go?")
    expect(widget.locator('[data-move="24"] .ps-chip')).to_have_count(0)
    square(widget, "A5").click()
    expect(panel).to_contain_text("LOST-FLUSH")
    square(widget, "E3").click()
    expect(panel).to_contain_text("2.1 points behind the best square")
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        keys.press(key)
    expect(panel).to_contain_text("Right: E1")
    assert violations(page) == []
    keys.press("ArrowRight")
    expect(panel).to_contain_text("E3 expects 120.03 points, against 122.12 for E1 (exact)")
    expect(square(widget, "C3")).to_have_attribute("data-ring", "true")
    button(widget, "Show E3").click()
    expect(square(widget, "E3")).to_have_accessible_name(re.compile("nine of diamonds"))
    assert violations(page) == []
    keys.press("ArrowLeft")
    expect(panel).to_contain_text("Right: E1")
    button(widget, "End").click()
    expect(panel).to_contain_text("You got 2 of 2 right")
    expect(panel.locator(".ps-tally b")).to_have_text(["0", "2", "0", "0"])
    assert (
        panel.locator(".ps-tally").bounding_box()["height"] < 90
    )  # A host's own styles have not reached it.
    button(widget, "Start again").click()
    widget.locator('[data-move="23"]').click()
    button(widget, "Reveal").click()
    expect(panel).to_contain_text("The answer is 53/203")
    button(widget, "End").click()
    expect(panel.locator(".ps-tally b")).to_have_text(["0", "0", "1", "1"])


def assert_text_stays_text(page, widget):
    for _ in range(2):
        expect(widget.locator(".ps-panel")).to_contain_text("<script>window.hacked = 1</script>")
        assert widget.locator("img, script, [href^=javascript], [onerror]").count() == 0
        widget.locator('[data-move="23"]').click()
        expect(widget.locator(".ps-title").first).to_contain_text("Move 23")
    assert page.evaluate("window.hacked") is None


def test_an_export_teaches_on_a_phone_with_no_network(exported):
    page = exported(taught(), viewport={"width": 360, "height": 740}, has_touch=True, color_scheme="dark")
    widget = page.locator(".pokersol")
    follow_the_lesson(page, widget)
    assert not overflows(page.locator("html"))
    expect(page.get_by_text("CHEAPEST", exact=True)).to_be_hidden()


def test_an_exports_arrow_keys_work_before_any_click_and_a_held_one_stops_at_a_question(exported):
    page = exported(taught())
    expect(button(page, "Next")).to_be_visible()
    for _ in range(4):
        page.keyboard.down("ArrowRight")
    expect(page.locator(".ps-panel")).to_contain_text("Chance of a seven?")


def test_an_export_prints_as_diagrams_and_comments(exported):
    page = exported(taught())
    expect(button(page, "Next")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.locator(".diagram:visible")).to_have_count(3)
    for words in ("Answer: 53/203 ≈ 0.261", "CHEAPEST", "ENGLISH-BEST", "MORAL"):
        expect(page.get_by_text(words, exact=True)).to_be_visible()


def test_where_scripts_do_not_run_an_export_shows_the_handout(exported):
    expect(exported(taught(), java_script_enabled=False).get_by_text("CHEAPEST", exact=True)).to_be_visible()


def test_an_export_without_answers_asks_but_does_not_check(exported):
    page = exported(taught(), answers=False, viewport={"width": 390, "height": 664}, has_touch=True)
    button(page, "Next").click()
    expect(page.locator(".ps-panel")).to_contain_text("This copy has no answers")
    page.get_by_label("Your answer").fill("1/4")
    button(page, "Next").tap()
    expect(page.locator(".ps-panel")).to_contain_text("Where does the nine go?")
    page.reload()
    button(page, "Back").click()
    expect(page.get_by_label("Your answer")).to_have_value("1/4")
    expect(button(page, "Reveal")).to_have_count(0)


def test_a_lessons_text_stays_text_in_an_export(exported):
    page = exported(hostile())
    assert_text_stays_text(page, page.locator(".pokersol"))
    assert page.title() == hostile().title


def test_a_lessons_text_stays_text_in_both_widgets(lab):
    hostile().save(lab.server.root / "hostile.md")
    assert_text_stays_text(lab.page, lab.run("ps.study('hostile.md')"))
    editor = lab.run("ps.edit('hostile.md')")
    expect(editor.locator(".ps-as-read")).to_contain_text("<script>")
    button(editor, "Preview").click()
    expect(button(editor, "Next")).to_be_visible()
    assert_text_stays_text(lab.page, editor)


def test_a_lesson_is_studied_by_mouse_and_keys_that_leave_the_notebook_alone(host):
    taught().save(host.server.root / "study.md")
    widget = host.run("w = ps.study('study.md'); w")
    cells = host.cells()
    follow_the_lesson(host.page, widget)
    assert host.cells() == cells
    host.python("w.go(24)")
    answered(widget, button(widget, "Play on").click)
    square(widget, "A5").click()
    expect(widget).to_contain_text("You finished with")
    assert host.python("print(w.game.is_over)") == "True"


def test_enter_undo_and_redo_work_in_text_boxes(host):
    path, keys = host.server.root / f"keys-{id(host)}.md", host.page.keyboard
    ps.Lesson(endgame()).save(path)
    box = host.run(f"ps.edit({path.name!r})").get_by_label("Introduction")
    box.click()
    keys.type("one")
    keys.press("Enter")
    keys.type("two")
    expect(box).to_have_value("one\ntwo")
    keys.press("ControlOrMeta+z")
    expect(box).not_to_have_value("one\ntwo")
    keys.press("ControlOrMeta+Shift+z")
    expect(box).to_have_value("one\ntwo")

    box = host.run(f"w = ps.study({str(SAMPLE)!r}); w.next(); w").get_by_label("Your answer")
    box.click()
    keys.type("7")
    keys.press("ControlOrMeta+z")
    expect(box).to_have_value("")
    keys.type("53/203")
    keys.press("Enter")
    expect(host.widgets.first).to_contain_text("Right: 53/203")


def test_a_custom_tables_points_are_on_screen(exported, lab):
    lesson = ps.Lesson(endgame(scoring=ps.Scoring(pair=3, flush=41)))
    lesson.save(lab.server.root / "custom.md")
    for widget in (exported(lesson).locator(".pokersol"), lab.run("ps.study('custom.md')")):
        expect(widget.get_by_text("Custom table: pair 3, flush 41.")).to_be_visible()


@pytest.mark.parametrize("delimiter", ["$", "$$"])
def test_a_long_formula_wraps_on_paper(exported, delimiter):
    terms = " + ".join([r"25 \cdot 0.001"] * 20)
    lesson = ps.Lesson(endgame(), introduction=f"{delimiter}E = {terms} = 0.5{delimiter}")
    page = exported(lesson, viewport={"width": 680, "height": 900})
    page.emulate_media(media="print")
    last = page.locator("#paper mn").last
    expect(last).to_have_text("0.5")
    assert last.evaluate("(number) => number.getBoundingClientRect().right") <= 680


def test_chapters_and_variations_are_walked_by_mouse_and_keys(exported, lab):
    course().save(lab.server.root / "course.md")
    page = exported(course())
    for at, widget in ((page, page.locator(".pokersol")), (lab.page, lab.run("ps.study('course.md')"))):
        panel = widget.locator(".ps-panel")
        widget.locator('[data-chapter="2"]').click()
        button(widget, "Hint").click()
        expect(panel).to_contain_text("STRAIGHTS-PAY")
        for key, words in (
            ("ArrowLeft", "TOO-LATE"),
            ("ArrowLeft", "Move 24"),
            ("ArrowLeft", "CHEAPEST"),
            ("ArrowDown", "Variation, move 23: 9 on E3"),
            ("ArrowDown", "Variation, move 23: 9 on A5"),
            ("ArrowRight", "SEVEN-COMES"),
        ):
            at.keyboard.press(key)
            expect(panel).to_contain_text(re.compile(words.replace(" 9 ", " 9.*")))
        assert violations(at) == []
        button(widget, "Show E3").click()
        expect(square(widget, "E3")).to_have_accessible_name(re.compile("seven of clubs"))
        at.keyboard.press("ArrowUp")
        expect(panel).to_contain_text("SEVEN-COMES")
        button(widget, "Leave the variation").click()
        expect(panel).to_contain_text("CHEAPEST")


def test_on_a_phone_the_board_the_question_and_the_verdict_share_the_screen_and_outlive_a_reload(exported):
    page = exported(ps.Lesson.load(SHIPPED[1]), viewport={"width": 390, "height": 664}, has_touch=True)
    page.locator('[data-chapter="2"]').tap()
    square(page, "E2").tap()
    for part in (".ps-grid", ".ps-hand", ".ps-panel", ".ps-stepper"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    boxes = [target.bounding_box() for target in page.locator("button, [data-square]").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    page.reload()
    expect(page.locator(".ps-verdict")).to_contain_text("Not E2")
