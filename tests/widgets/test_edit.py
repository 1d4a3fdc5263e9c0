import shutil

import pytest

import pokersol_widget as ps
from tests.teaching.lessons.examples import BOARD, endgame, played_in_reading_order, taught

OWN_REQUESTS = ("set", "page", "preview", "export", "checked", "answer", "go")


def do(w, action, **arguments):
    """Make a request, and give the message that comes back."""
    request = {"type": action} if action in OWN_REQUESTS else {"type": "edit", "action": action}
    w._handle_custom_msg(request | {"snapshot": w.snapshot["number"], **arguments}, [])
    assert "went wrong" not in w.snapshot["message"]
    return w.snapshot["message"]


def type_in(w, field, value, base=""):
    assert do(w, "set", field=field, value=value, base=base) == ""
    return w.snapshot["typed"][field]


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
    do(w, "start", text=BOARD)
    for move, card, square in ((23, "9♦", "E1"), (24, "4h", "E3"), (25, "7d", "A5")):
        do(w, "page", page=move)
        type_in(w, f"{move}/card", card, w.snapshot["form"]["fields"][f"{move}/card"]["value"])
        do(w, "place", move=move, square=square)
    do(w, "ask", move=23, prompt="Chance of a seven?", answer="1/2")
    do(w, "feedback", move=23, question=1, wrong="4 / 29")
    do(w, "quiz", move=23)
    do(w, "feedback", move=23, question=2, square="A5")
    do(w, "mark", move=23, mark="!")
    for name in ({"line": "row 1"}, {"square": "B2"}, {"square": "C3"}, {"square": "B2"}):
        do(w, "highlight", move=23, **name)
    do(w, "variation", move=23, square="E3")
    type_in(w, "title", "Three draws", "Untitled lesson")
    type_in(w, "23/question/1/answer", "53/203", "1/2")
    for field, text in {
        "introduction": "INTRO",
        "conclusion": "MORAL",
        "23/comment": "CHEAPEST",
        "25/comment": "TOO-LATE",
        "23/variation/E3": "ENGLISH-BEST",
        "23/question/1/feedback/4/29": "TWO-DRAWS",
        "23/question/1/explanation": "MISSES $x^2$",
        "23/question/2/prompt": "Where does the nine go?",
        "23/question/2/feedback/A5": "LOST-FLUSH",
    }.items():
        type_in(w, field, text)
    assert ps.Lesson.load(path) == taught()
    assert list(tmp_path.iterdir()) == [path]


def test_a_quizs_squares_are_chosen_by_points_or_by_clicks(path):
    w = ps.edit(path)
    do(w, "page", page=23)

    def right():
        return w.snapshot["form"]["questions"][1]["right"]

    type_in(w, "23/question/2/within", "2,5")
    assert right() == ["E1", "E3"]
    do(w, "accept", move=23, question=2, square="A5")
    assert right() == ["A5"]
    do(w, "accept", move=23, question=2, square=None)
    assert right() == ["E1"]
    do(w, "scoring", value="english")
    assert right() == ["E3"]


def test_notes_can_be_removed_by_clicking(path):
    w = ps.edit(path)
    do(w, "remove_feedback", move=23, question=2, wrong="A5")
    do(w, "remove", move=23, question=1)
    do(w, "remove", move=23, variation="E3")
    note = ps.Lesson.load(path).notes[23]
    assert ([question.feedback for question in note.questions], note.variations) == ([()], ())


def test_a_saved_game_or_a_result_code_can_be_pasted_in():
    game = played_in_reading_order()
    for text in (game.to_text(), game.to_code()):
        w = ps.edit(ps.Lesson(endgame()))
        do(w, "start", text=text)
        assert w.lesson == ps.Lesson(game)


def test_drafting_fills_gaps_and_keeps_the_authors_words():
    w = ps.edit(ps.Lesson(endgame("A5 E1"), introduction="Mine"))
    w.lesson.annotate(24, "Mine too")
    do(w, "draft")
    assert (w.lesson.introduction, w.lesson.notes[24].comment) == ("Mine", "Mine too")
    assert w.lesson.notes[23].mark == "??"


def test_taking_a_move_back_never_drops_a_note(path):
    w = ps.edit(path)
    assert do(w, "take_back") == ""
    assert "notes on move 25 would no longer fit" in do(w, "take_back")


def test_a_python_call_is_shown_and_saved_at_once(path):
    w = ps.edit(path)
    w.lesson.title = "From Python"
    assert w.snapshot["title"] == ps.Lesson.load(path).title == "From Python"


def test_opening_and_browsing_leave_a_hand_made_file_untouched(path):
    before = edit_outside(path, "## Game", "##  GAME")
    w = ps.edit(path)
    do(w, "page", page=23)
    do(w, "preview", on=True)
    assert path.read_bytes() == before


def test_a_run_of_typing_is_undone_as_one_and_the_file_follows(path):
    w = ps.edit(path)
    type_in(w, "24/comment", "On")
    type_in(w, "24/comment", "One two", "On")
    do(w, "undo")
    assert ps.Lesson.load(path) == taught()
    do(w, "redo")
    assert ps.Lesson.load(path).notes[24].comment == "One two"


def test_typing_and_clicks_that_outrun_the_kernel_all_count(path):
    w = ps.edit(path)
    seen = {"snapshot": w.snapshot["number"]}
    for text in ("On ", "On two"):
        w._handle_custom_msg(seen | {"type": "set", "field": "24/comment", "value": text, "base": ""}, [])
    w._handle_custom_msg(seen | {"type": "edit", "action": "mark", "move": 24, "mark": "?"}, [])
    note = ps.Lesson.load(path).notes[24]
    assert (note.comment, note.mark) == ("On two", "?")


def test_text_that_was_undone_is_no_longer_reported_as_taken(path):
    w = ps.edit(path)
    assert type_in(w, "24/comment", "One ")["held"] == "One"
    do(w, "undo")
    assert w.snapshot["typed"] == {}


def test_refused_text_is_handed_back_when_its_field_goes(path):
    w = ps.edit(path)
    type_in(w, "23/question/1/answer", "53/", "53/203")
    do(w, "remove", move=23, question=1)
    assert w.snapshot["typed"]["23/question/1/answer"]["held"] is None


def test_a_change_made_outside_is_kept_beside_one_typed_elsewhere_in_the_lesson(path):
    w = ps.edit(path)
    type_in(w, "title", "Earlier", "Three draws")
    edit_outside(path, "MORAL", "Theirs")
    type_in(w, "24/comment", "Mine")
    lesson = ps.Lesson.load(path)
    assert (lesson.conclusion, lesson.notes[24].comment) == ("Theirs", "Mine")
    do(w, "undo")
    do(w, "undo")
    assert ps.Lesson.load(path).conclusion == "Theirs"


def test_typing_over_text_that_changed_outside_is_handed_back(path):
    w = ps.edit(path)
    theirs = edit_outside(path, "MORAL", "Theirs")
    assert type_in(w, "conclusion", "Mine", "MORAL")["held"] is None
    assert type_in(w, "23/variation/A5", "Mine")["held"] is None
    assert path.read_bytes() == theirs


def test_a_click_on_a_lesson_that_changed_outside_does_nothing(path):
    w = ps.edit(path)
    theirs = edit_outside(path, "MORAL", "Theirs")
    assert "just changed" in do(w, "remove", move=23, question=1)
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
    assert (w.path.name, w.snapshot["file"]["original"]) == ("lesson-copy-2.md", "lesson.md")
    assert ps.Lesson.load(w.path).notes[24].comment == "Mine"
    path.unlink()
    taught().save(path)
    do(w, "reopen")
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
    assert "not an export" in do(w, "export", name="index", answers=True)
    assert "already" in do(w, "save_as", name="notes")
    assert [path.with_name(name).read_text() for name in ("index.html", "notes.md")] == ["Theirs"] * 2
    for answers in (True, False):
        do(w, "export", name="handout", answers=answers)
        assert ("53/203" in path.with_name("handout.html").read_text(encoding="utf-8")) == answers
    do(w, "save_as", name="second")
    assert ps.Lesson.load(path.with_name("second.md")) == taught()
    assert (
        w.snapshot["storage_key"]
        == ps.edit(w.path).snapshot["storage_key"]
        != ps.edit(path).snapshot["storage_key"]
    )


def test_bad_text_is_explained_and_changes_nothing(path):
    w = ps.edit(path)
    assert "Cannot read '53/'" in type_in(w, "23/question/1/answer", "53/", "53/203")["error"]
    assert w.lesson == taught()


def test_the_preview_is_the_readers_view_of_the_page_being_edited(path):
    w = ps.edit(path)
    do(w, "page", page=23)
    do(w, "preview", on=True)
    do(w, "answer", text="4/29")
    assert w.snapshot["preview"]["attempt"]["html"] == "<p>TWO-DRAWS</p>"
    do(w, "go", move=25)
    do(w, "preview", on=False)
    assert (w.snapshot["preview"], w.snapshot["form"]["page"]) == (None, 25)


def test_a_file_that_cannot_be_read_is_not_opened(path):
    edit_outside(path, "format 1", "format 3")
    with pytest.raises(ps.ParseError, match="Upgrade"):
        ps.edit(path)
    with pytest.raises(ps.PokerSolitaireError, match="No such file"):
        ps.edit(path.parent / "no folder" / "lesson.md")


def test_another_game_is_refused_under_notes_on_other_cards():
    w = ps.edit(ps.Lesson(ps.Position(BOARD, "9d")))
    w.lesson.annotate(23, "The kings are safe.")
    assert "notes on move 23" in do(w, "start", text=BOARD.replace("Kh", "2h"))


def test_a_change_of_table_or_card_under_notes_asks_for_a_recheck_until_it_is_done():
    w = ps.edit(ps.Lesson(ps.Position(BOARD, "9d")))
    do(w, "scoring", value="english")
    w.lesson.annotate(23, "Worth 12.")
    assert not w.snapshot["recheck"]
    do(w, "scoring", value="american")
    do(w, "page", page=23)
    assert "table has changed. Recheck the notes" in w.snapshot["recheck"]
    do(w, "checked")
    assert not w.snapshot["recheck"]
    type_in(w, "23/card", "7d", "9d")
    assert "Recheck the notes on move 23" in w.snapshot["recheck"]


@pytest.mark.parametrize("by_python", [True, False])
def test_an_export_has_what_was_just_edited_by_hand(path, by_python):
    w, page = ps.edit(path), path.with_suffix(".html")
    lesson = w.lesson
    edit_outside(path, "MORAL", "BY-HAND")
    if by_python:
        lesson.export(page)
    else:
        do(w, "export", name=page.name, answers=True)
    assert "BY-HAND" in page.read_text(encoding="utf-8")
    assert "changed outside" in w.snapshot["status"]


def test_nothing_is_exported_after_a_hand_edit_that_cannot_be_read(path):
    w = ps.edit(path)
    edit_outside(path, "mark: !", "mark: good")
    with pytest.raises(ps.ParseError, match=r"Nothing was exported.*Line \d+"):
        w.lesson.export(path.with_suffix(".html"))
    assert "Nothing was exported" in do(w, "export", name="lesson", answers=True)
    assert list(path.parent.iterdir()) == [path]


def test_a_dot_in_a_typed_name_is_no_suffix(path):
    w = ps.edit(path)
    do(w, "export", name="Week 3.1", answers=True)
    do(w, "save_as", name="Week 3.1")
    assert "Use 'week.md'" in do(w, "save_as", name="week.ipynb")
    assert {file.name for file in path.parent.iterdir()} == {"lesson.md", "Week 3.1.html", "Week 3.1.md"}
