"""The lesson editor, in JupyterLab."""

from playwright.sync_api import expect

import pokersol_widget as ps
from tests.browser.jupyter import KERNEL, press, violations
from tests.teaching.lessons.examples import course, taught


def test_the_board_stays_in_view_beside_a_long_form_whose_boxes_grow(lab):
    taught().save(lab.server.root / "long.md")
    editor = lab.run("ps.edit('long.md')")
    editor.locator('[data-move="23"]').click()
    box = editor.get_by_label("Comment", exact=True)
    height = box.bounding_box()["height"]
    box.fill("A line\n" * 10)
    assert box.bounding_box()["height"] > 2 * height
    assert box.evaluate("(box) => box.scrollHeight <= box.clientHeight")
    editor.get_by_label("Highlight while it is asked").click()
    expect(editor.locator(".ps-grid")).to_be_in_viewport(ratio=1)


def test_the_whole_editor_fits_a_small_laptop(lab):
    course().save(lab.server.root / "fits.md")
    editor, size = lab.run("ps.edit('fits.md')"), lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1366, "height": 635})
    try:
        editor.get_by_role("combobox", name="Chapter").select_option(index=1)
        expect(editor).to_contain_text("Chapter 2 of")
        room = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
        lab.page.wait_for_function(
            "([root, room]) => root.offsetHeight <= room", arg=[editor.element_handle(), room]
        )
    finally:
        lab.page.set_viewport_size(size)


def test_refused_text_is_not_forgotten_on_another_page(lab):
    ps.Lesson(taught().position(23)).save(lab.server.root / "refused.md")
    editor = lab.run("ps.edit('refused.md')")
    editor.locator('[data-move="23"]').click()
    editor.get_by_label("Card in hand").fill("Kh")
    press(editor, "Start")
    expect(editor.get_by_label("Move 23: Card in hand")).to_have_value("Kh")
    expect(editor).to_contain_text("Not saved yet")
    press(editor, "Go to it")
    expect(editor.get_by_label("Card in hand", exact=True)).to_have_value("Kh")
    press(editor, "Start")
    press(editor, "Discard")
    expect(editor).to_contain_text("Saved in refused.md")


def test_a_lesson_is_written_by_clicking_and_typing(lab):
    path = lab.server.root / "written.md"
    ps.Lesson(taught().position(23)).save(path)
    editor, keys = lab.run("ps.edit('written.md')"), lab.page.keyboard
    editor.get_by_label("Title").fill("By hand")
    editor.locator('[data-move="23"]').click()
    editor.get_by_label("Comment", exact=True).click()
    keys.type("Add $x^2$ ")
    expect(editor.locator(".ps-as-read math")).to_be_visible()
    keys.type("dd")
    press(editor, "!? interesting")
    press(editor, "Highlight")
    editor.locator('[data-line="row 1"]').click()
    press(editor, "Add variation")
    press(editor, "E3")
    expect(editor.get_by_label("Comment on E3")).to_be_focused()
    keys.type("English")
    editor.locator('[data-move="23"]').click()
    press(editor, "Add quiz")
    press(editor, "Add feedback")
    press(editor, "A5")
    editor.get_by_label("Feedback for A5", exact=True).fill("No flush")
    press(editor, "Add number question")
    editor.get_by_label("New question").fill("How likely?")
    editor.get_by_label("Its answer").fill("53/203")
    keys.press("Enter")
    expect(editor.get_by_label("Tolerance")).to_be_visible()
    expect(editor).to_contain_text("Saved in written.md")
    assert violations(lab.page) == []

    expected = ps.Lesson(taught().position(23), title="By hand")
    expected.annotate(23, "Add $x^2$ dd", mark="!?", highlight="row 1")
    expected.variation(23, "E3", "English")
    expected.quiz(23, feedback={"A5": "No flush"})
    expected.ask(23, "How likely?", "53/203")
    assert ps.Lesson.load(path) == expected


def test_text_typed_over_an_outside_change_is_handed_back(lab):
    path = lab.server.root / "shared.md"
    lesson = taught()
    lesson.save(path)
    editor = lab.run("ps.edit('shared.md')")
    lesson.introduction = "Theirs"
    lesson.save(path)
    editor.get_by_label("Introduction").fill("Mine")
    expect(editor.get_by_label("You typed this")).to_have_value("Mine")
    expect(editor.locator('[data-field="introduction"]')).to_have_value("Theirs")
    assert ps.Lesson.load(path) == lesson


def test_text_typed_to_a_dead_kernel_outlives_a_reload_and_reaches_the_file(lab):
    path = lab.server.root / "kept.md"
    taught().save(path)
    editor = lab.run("ps.edit('kept.md')")
    editor.locator('[data-move="24"]').click()
    expect(editor).to_contain_text("Move 24:")
    lab.page.evaluate(f"{KERNEL}.restart()")
    editor.get_by_label("Comment", exact=True).fill("Typed too late")
    expect(editor).to_contain_text("Run the cell again")
    assert ps.Lesson.load(path) == taught()
    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_for_kernel()
    expect(lab.run("ps.edit('kept.md')")).to_contain_text("Saved in kept.md")
    assert ps.Lesson.load(path).notes[24].comment == "Typed too late"
