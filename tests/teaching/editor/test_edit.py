import shutil

import pytest

import pokersol_widget as ps
from tests.teaching.editor.front_end import click, go, press, retype, send, type_in, words
from tests.teaching.lessons.examples import BOARD, endgame, played_in_reading_order, taught


def edit_outside(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    return path.read_bytes()


@pytest.fixture
def path(tmp_path):
    taught().save(tmp_path / "lesson.md")
    return tmp_path / "lesson.md"


def test_clicks_alone_write_the_lesson_that_python_calls_do(tmp_path):
    path = tmp_path / "new.md"
    w = ps.edit(path)
    assert not path.exists()
    press(w, "Use another game")
    press(w, "Use this", text=BOARD)
    go(w, 23)
    for card, square in (("9♦", "E1"), ("4h", "E3"), ("7d", "A5")):
        retype(w, "Card in hand", card)
        click(w, square)
    go(w, 23)
    press(w, "Add number question")
    press(w, "Add question", prompt="Chance of a seven?", answer="1/2")
    press(w, "Add feedback", wrong="4 / 29")
    press(w, "Add quiz")
    press(w, "Add feedback")
    click(w, "A5")
    press(w, "! good")
    press(w, "Highlight")
    click(w, "row 1", "B2", "C3", "B2")
    press(w, "Add variation")
    click(w, "E3")
    retype(w, "Comment on E3", "ENGLISH-BEST")
    type_in(w, "title", "Three draws", "Untitled lesson")
    type_in(w, "23/question/1/answer", "53/203", "1/2")
    for field, text in {
        "introduction": "INTRO",
        "conclusion": "MORAL",
        "23/comment": "CHEAPEST",
        "25/comment": "TOO-LATE",
        "23/question/1/feedback/4/29": "TWO-DRAWS",
        "23/question/1/explanation": "MISSES $x^2$",
        "23/question/2/prompt": "Where does the nine go?",
        "23/question/2/feedback/A5": "LOST-FLUSH",
    }.items():
        type_in(w, field, text)
    assert ps.Lesson.load(path) == taught()
    assert list(tmp_path.iterdir()) == [path]


def test_a_form_that_opens_takes_the_focus_so_that_it_scrolls_into_view(path):
    w = ps.edit(path)
    go(w, 24)
    for label, focus in {"Add quiz": "24/question/1/prompt", "Add number question": "new/24/ask"}.items():
        press(w, label)
        assert w.snapshot["focus"] == focus
    press(w, "Add question", prompt="How many?", answer="4")
    assert (w.snapshot["focus"], "Question 1" in words(w)) == ("24/question/2/answer", True)


def test_the_file_panel_gives_way_to_whatever_is_done_next(path):
    w = ps.edit(path)
    for then in (lambda: go(w, 23), lambda: click(w, "A5"), lambda: press(w, "Add chapter")):
        press(w, "File")
        assert "A worksheet" in words(w)
        then()
        assert "A worksheet" not in words(w)


def test_a_quizs_squares_are_chosen_by_points_or_by_clicks(path):
    w = ps.edit(path)
    go(w, 23)
    type_in(w, "23/question/2/within", "2,5")
    assert "chosen by the engine: E1 and E3." in words(w)
    press(w, "Choose right squares")
    click(w, "A5")
    assert "chosen by you: A5." in words(w)
    press(w, "Let the engine choose")
    assert "chosen by the engine: E1." in words(w)
    go(w, "start")
    press(w, "Point table", value="english")
    go(w, 23)
    assert "chosen by the engine: E3." in words(w)


def test_notes_can_be_removed_by_clicking(path):
    w = ps.edit(path)
    go(w, 23)
    send(w, "edit", action="remove_feedback", question=2, wrong="A5")
    send(w, "edit", action="remove", question=1)
    send(w, "edit", action="remove", variation="E3")
    note = ps.Lesson.load(path).notes[23]
    assert ([question.slips for question in note.questions], note.branches) == ([()], ())


def test_a_saved_game_or_a_result_code_can_be_pasted_in():
    game = played_in_reading_order()
    for text in (game.to_text(), game.to_code()):
        w = ps.edit(ps.Lesson(endgame()))
        send(w, "edit", action="start", text=text)
        assert w.lesson == ps.Lesson(game)


def test_drafting_fills_gaps_and_keeps_the_authors_words():
    w = ps.edit(ps.Lesson(endgame("A5 E1"), introduction="Mine"))
    w.lesson.annotate(24, "Mine too")
    send(w, "edit", action="draft")
    assert (w.lesson.introduction, w.lesson.notes[24].comment) == ("Mine", "Mine too")
    assert w.lesson.notes[23].mark == "??"


def test_taking_a_move_back_never_drops_a_note(path):
    w = ps.edit(path)
    go(w, 25)
    assert press(w, "Take back") == ""
    go(w, 24)
    assert "notes on move 25 would no longer fit" in press(w, "Take back")


def test_a_python_call_is_shown_and_saved_at_once(path):
    w = ps.edit(path)
    w.lesson.title = "From Python"
    assert w.snapshot["title"] == ps.Lesson.load(path).title == "From Python"


def test_opening_and_browsing_leave_a_hand_made_file_untouched(path):
    before = edit_outside(path, "## Game", "##  GAME")
    w = ps.edit(path)
    go(w, 23)
    send(w, "preview", on=True)
    assert path.read_bytes() == before


def test_a_run_of_typing_is_undone_as_one_and_the_file_follows(path):
    w = ps.edit(path)
    type_in(w, "24/comment", "On")
    type_in(w, "24/comment", "One two", "On")
    send(w, "edit", action="undo")
    assert ps.Lesson.load(path) == taught()
    send(w, "edit", action="redo")
    assert ps.Lesson.load(path).notes[24].comment == "One two"


def test_typing_and_clicks_that_outrun_the_kernel_all_count(path):
    w = ps.edit(path)
    go(w, 24)
    seen = {"snapshot": w.snapshot["number"]}
    for text in ("On ", "On two"):
        w._handle_custom_msg(seen | {"type": "set", "field": "24/comment", "value": text, "base": ""}, [])
    w._handle_custom_msg(seen | {"type": "edit", "action": "mark", "page": "24", "mark": "?"}, [])
    note = ps.Lesson.load(path).notes[24]
    assert (note.comment, note.mark) == ("On two", "?")


def test_text_that_was_undone_is_no_longer_reported_as_taken(path):
    w = ps.edit(path)
    assert type_in(w, "24/comment", "One ")["held"] == "One"
    send(w, "edit", action="undo")
    assert w.snapshot["typed"] == {}


def test_refused_text_is_handed_back_when_its_field_goes(path):
    w = ps.edit(path)
    go(w, 23)
    type_in(w, "23/question/1/answer", "53/", "53/203")
    send(w, "edit", action="remove", question=1)
    assert w.snapshot["typed"]["23/question/1/answer"]["held"] is None


def test_a_change_made_outside_is_kept_beside_one_typed_elsewhere_in_the_lesson(path):
    w = ps.edit(path)
    type_in(w, "title", "Earlier", "Three draws")
    edit_outside(path, "MORAL", "Theirs")
    type_in(w, "24/comment", "Mine")
    lesson = ps.Lesson.load(path)
    assert (lesson.conclusion, lesson.notes[24].comment) == ("Theirs", "Mine")
    send(w, "edit", action="undo")
    send(w, "edit", action="undo")
    assert ps.Lesson.load(path).conclusion == "Theirs"


def test_typing_over_text_that_changed_outside_is_handed_back(path):
    w = ps.edit(path)
    theirs = edit_outside(path, "MORAL", "Theirs")
    assert type_in(w, "conclusion", "Mine", "MORAL")["held"] is None
    assert type_in(w, "23.9d.A5:23/comment", "Mine")["held"] is None
    assert path.read_bytes() == theirs


def test_a_click_on_a_lesson_that_changed_outside_does_nothing(path):
    w = ps.edit(path)
    go(w, 23)
    theirs = edit_outside(path, "MORAL", "Theirs")
    assert "just changed" in send(w, "edit", action="remove", question=1)
    assert (path.read_bytes(), w.lesson.conclusion) == (theirs, "Theirs")


@pytest.mark.parametrize("by_python", [True, False])
def test_work_that_cannot_be_merged_goes_to_a_copy(path, by_python):
    w = ps.edit(path)
    path.with_name("lesson-copy-1.md").write_text("Taken")
    if by_python:
        theirs = edit_outside(path, "MORAL", "Theirs")
        w.lesson.annotate(24, "Mine")
    else:
        theirs = edit_outside(path, "## Game", "<<<<<<< HEAD")
        type_in(w, "24/comment", "Mine")
    assert path.read_bytes() == theirs
    assert w.path.name == "lesson-copy-2.md"
    assert "lesson.md was changed elsewhere" in words(w)
    assert ps.Lesson.load(w.path).notes[24].comment == "Mine"
    path.unlink()
    taught().save(path)
    press(w, "Open lesson.md again")
    assert (w.path, w.lesson) == (path, taught())


def test_a_failed_save_is_reported_and_made_good_by_the_next(tmp_path):
    folder = tmp_path / "gone"
    folder.mkdir()
    w = ps.edit(folder / "lesson.md")
    shutil.rmtree(folder)
    type_in(w, "introduction", "Mine")
    assert "Cannot write" in w.snapshot["save_error"]
    folder.mkdir()
    type_in(w, "introduction", "Mine", "Mine")
    assert not w.snapshot["save_error"]
    assert ps.Lesson.load(w.path).introduction == "Mine"


def test_the_file_stays_put_when_the_working_folder_changes(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    w = ps.edit("lesson.md")
    monkeypatch.chdir(path.parent.parent)
    w.lesson.title = "Moved"
    assert ps.Lesson.load(path).title == "Moved"


def test_saving_as_and_exporting_replace_no_one_elses_file(path):
    w = ps.edit(path)
    for name in ("index.html", "notes.md"):
        path.with_name(name).write_text("Theirs")
    press(w, "File")
    press(w, "Export", name="index")
    assert "now in 'index-copy-1.html'" in words(w)
    assert "Use 'x.html'" in press(w, "Export", name="x.pdf")
    assert "already" in press(w, "Save", name="notes")
    assert [path.with_name(name).read_text() for name in ("index-copy-1.html", "notes.md")] == ["Theirs"] * 2
    press(w, "Save", name="second")
    assert ps.Lesson.load(path.with_name("second.md")) == taught()
    assert (
        w.snapshot["storage_key"]
        == ps.edit(w.path).snapshot["storage_key"]
        != ps.edit(path).snapshot["storage_key"]
    )


def test_the_answers_never_replace_the_worksheet(path):
    w, sheet = ps.edit(path), path.with_name("lesson-worksheet.html")
    press(w, "File")
    for label in ("Export without answers", "Export", "Export"):
        press(w, label)
    assert w.snapshot["status"] == f"Exported {path.stem}.html, with the answers."
    assert "is a worksheet" in press(w, "Export", name=sheet.name)
    assert "53/203" not in sheet.read_text(encoding="utf-8")
    press(w, "Export without answers", instructions="Work in pairs.")
    assert "Work in pairs." in sheet.read_text(encoding="utf-8")
    assert not list(path.parent.glob("*-copy-*"))


@pytest.mark.parametrize(("encoding", "stray"), [("cp1250", b""), ("utf-8", b"caf\xe9\n")])
def test_a_file_that_is_not_unicode_is_kept_and_the_editor_says_what_it_read_and_kept(path, encoding, stray):
    polish = "Łukasz Wałęsa gra w pasjansa. Gdzie położyć dziewiątkę, żeby nie stracić koloru?"
    original = path.read_text(encoding="utf-8").replace("INTRO", polish).encode(encoding) + stray
    path.write_bytes(original)
    w = ps.edit(path)
    assert "was read as Windows-125" in words(w)
    assert stray or w.lesson.introduction == polish
    for title in ("One", "Two"):
        retype(w, "Title", title)
    assert "as it was is in 'lesson-copy-1.md'" in words(w)
    assert [copy.read_bytes() for copy in path.parent.glob("*-copy-*")] == [original]
    press(w, "Close")
    assert "lesson-copy-1.md" not in words(w)


def test_a_read_only_lesson_is_left_alone_and_can_be_saved_elsewhere(path):
    path.chmod(0o444)
    w = ps.edit(path)
    type_in(w, "24/comment", "Mine")
    assert "read-only" in words(w)
    w.save_as(path.with_name("mine.md"))
    assert (ps.Lesson.load(path), ps.Lesson.load(w.path).notes[24].comment) == (taught(), "Mine")


def test_no_card_is_played_while_the_typed_one_stands_refused():
    w = ps.edit(ps.Lesson(ps.Position(BOARD, "9d")))
    go(w, 23)
    assert retype(w, "Card in hand", "Kh")["error"]
    for tool in ("Play the card", "Add variation"):
        press(w, tool)
        assert "Mend the card in hand" in click(w, "E1")
    assert w.lesson == ps.Lesson(ps.Position(BOARD, "9d"))
    send(w, "discard", field="23/card")
    assert click(w, "E1") == ""


@pytest.mark.parametrize(
    ("answer", "tolerance", "expected"),
    [
        ("25%", None, "Accepts 24.5% to 25.5%. If the answer is exactly 1/4, type that fraction"),
        ("0.26", None, "Accepts 0.255 to 0.265. If you know the exact fraction"),
        ("1/4", None, "Accepts 0.24975 to 0.25025, and the answer rounded to two figures or more."),
        ("25%", "1%", "Accepts 24% to 26%."),
        ("1081", None, "Accepts only 1081"),
    ],
)
def test_a_number_question_shows_what_it_accepts(answer, tolerance, expected):
    w = ps.edit(ps.Lesson(endgame()))
    w.lesson.ask(23, "How likely?", answer, tolerance=tolerance)
    go(w, 23)
    assert expected in words(w)


def test_a_picture_beside_the_file_is_shown_and_exported_and_a_missing_one_is_named(path):
    path.with_name("tree.png").write_bytes(b"\x89PNG!!")
    w = ps.edit(path)
    retype(w, "Introduction", "![A tree](tree.png) ![](none.png)")
    assert "base64,iVBORyEh" in str(w.snapshot["panels"])
    press(w, "File")
    press(w, "Export")
    assert "base64,iVBORyEh" in path.with_suffix(".html").read_text(encoding="utf-8")
    assert "'none.png' is left out" in words(w)


def test_bad_text_is_explained_and_changes_nothing(path):
    w = ps.edit(path)
    assert "Cannot read '53/'" in type_in(w, "23/question/1/answer", "53/", "53/203")["error"]
    assert w.lesson == taught()


def test_the_preview_is_the_readers_view_of_the_page_being_edited(path):
    w = ps.edit(path)
    go(w, 23)
    send(w, "preview", on=True)
    send(w, "answer", text="4/29")
    assert w.snapshot["preview"]["attempt"]["html"] == "<p>TWO-DRAWS</p>"
    send(w, "go", move=25)
    send(w, "preview", on=False)
    assert (w.snapshot["preview"], w.snapshot["page"]) == (None, "25")


def test_a_file_that_cannot_be_read_is_not_opened(path):
    edit_outside(path, "format 3", "format 4")
    with pytest.raises(ps.ParseError, match="Upgrade"):
        ps.edit(path)
    with pytest.raises(ps.PokerSolitaireError, match="No such file"):
        ps.edit(path.parent / "no folder" / "lesson.md")
    with pytest.raises(ps.PokerSolitaireError, match="shorter name"):
        ps.edit(path.with_stem("a" * 300))


def test_another_game_is_refused_under_notes_on_other_cards():
    w = ps.edit(ps.Lesson(ps.Position(BOARD, "9d")))
    w.lesson.annotate(23, "The kings are safe.")
    assert "notes on move 23" in send(w, "edit", action="start", text=BOARD.replace("Kh", "2h"))


def test_a_change_of_table_or_card_under_notes_asks_for_a_recheck_until_it_is_done():
    w = ps.edit(ps.Lesson(ps.Position(BOARD, "9d")))
    press(w, "Point table", value="english")
    w.lesson.annotate(23, "Worth 12.")
    assert "Recheck" not in words(w)
    press(w, "Point table", value="american")
    go(w, 23)
    assert "table has changed. Recheck the notes" in words(w)
    press(w, "I have checked")
    assert "Recheck" not in words(w)
    type_in(w, "23/card", "7d", "9d")
    assert "Recheck the notes on move 23" in words(w)


@pytest.mark.parametrize("by_python", [True, False])
def test_an_export_has_what_was_just_edited_by_hand(path, by_python):
    w, page = ps.edit(path), path.with_suffix(".html")
    lesson = w.lesson
    edit_outside(path, "MORAL", "BY-HAND")
    if by_python:
        lesson.export(page)
    else:
        send(w, "export", name=page.name, answers=True)
    assert "BY-HAND" in page.read_text(encoding="utf-8")
    assert "changed outside" in w.snapshot["status"]


def test_nothing_is_exported_after_a_hand_edit_that_cannot_be_read(path):
    w = ps.edit(path)
    edit_outside(path, "mark: !", "mark: good")
    with pytest.raises(ps.ParseError, match=r"Nothing was exported.*Line \d+"):
        w.lesson.export(path.with_suffix(".html"))
    assert "Nothing was exported" in send(w, "export", name="lesson", answers=True)
    assert list(path.parent.iterdir()) == [path]


def test_a_dot_in_a_typed_name_is_no_suffix(path):
    w = ps.edit(path)
    send(w, "export", name="Week 3.1", answers=True)
    send(w, "save_as", name="Week 3.1")
    assert "Use 'week.md'" in send(w, "save_as", name="week.ipynb")
    assert {file.name for file in path.parent.iterdir()} == {"lesson.md", "Week 3.1.html", "Week 3.1.md"}
