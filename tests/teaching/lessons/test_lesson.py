import copy
import pickle
from fractions import Fraction

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.lessons.from_review import with_draft
from tests.teaching.lessons.examples import BOARD, endgame, played_in_reading_order, taught, variations


def test_a_lesson_neither_follows_its_game_nor_makes_it_assisted(tmp_path):
    game = endgame("E1")
    lesson = ps.Lesson(game)
    lesson.quiz(24)
    lesson.variation(23, "E3")
    game.place("A5")
    lesson.export(tmp_path / "lesson.html")
    w = ps.study(lesson)
    w.go(24)
    assert w.answer("E3")
    assert not game.assisted
    with pytest.raises(ps.PokerSolitaireError, match="no move 25"):
        lesson.annotate(25, "?")


def test_an_unfinished_games_seed_and_later_cards_are_not_saved(tmp_path):
    game = ps.Game(seed="secret seed")
    game.place("C3")
    ps.Lesson(game).save(tmp_path / "lesson.md")
    text = (tmp_path / "lesson.md").read_text(encoding="utf-8")
    assert [card for card in game.cards if str(card) in text.split()] == list(game.cards[:2])
    assert "secret" not in text


def test_a_typed_positions_move_is_its_cards_plus_one():
    lesson = ps.Lesson(ps.Position(BOARD, "9d"))
    assert lesson.position(23) == ps.Position(BOARD, "9d")
    with pytest.raises(ps.PokerSolitaireError, match="only move is 23"):
        lesson.quiz(1)


def test_annotating_keeps_what_is_left_out_and_empty_text_clears():
    lesson = ps.Lesson(endgame())
    lesson.annotate(23, comment="Good.", mark="‼", highlight="Row 1, c3 and col e")
    lesson.annotate(23, mark="?!")
    note = lesson.notes[23]
    assert (note.comment, note.mark, note.highlight) == ("Good.", "?!", ("row 1", "C3", "column E"))
    lesson.annotate(23, comment="", mark="", highlight=[])
    assert not lesson.notes


def test_running_a_cell_twice_adds_nothing():
    lesson = taught()
    lesson.ask(23, "Chance of a seven?", "1/2")
    lesson.quiz(23, "Another wording")
    lesson.variation(23, "e3", "Again")
    note = lesson.notes[23]
    assert [question.prompt for question in note.questions] == ["Chance of a seven?", "Another wording"]
    assert variations(note) == (("E3", "Again"),)


def test_a_variation_a_question_or_all_notes_can_be_removed():
    lesson = taught()
    lesson.remove(23, variation="E3")
    lesson.remove(23, question=1)
    lesson.remove(25)
    assert list(lesson.notes) == [23]
    assert not variations(lesson.notes[23])
    assert [question.prompt for question in lesson.notes[23].questions] == ["Where does the nine go?"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda it: it.annotate(22, "x"), "no move 22. Its moves are numbered 23 to 25"),
        (lambda it: it.annotate(26, "x"), "no move 26"),
        (lambda it: it.annotate("x", "x"), "no move 'x'"),
        (lambda it: it.annotate(23, "new", mark="!!!"), "'!!!' is not a mark"),
        (lambda it: it.annotate(23, "new", highlight=["F1"]), "'F1' is off the grid"),
        (lambda it: it.annotate(23, highlight=["diagonal"]), "'diagonal' is not a square or a line"),
        (lambda it: it.annotate(23, 5), "must be text"),
        (lambda it: it.annotate(23, "x" * 50_001), "the limit is 50,000"),
        (lambda it: it.annotate(23, "\ud800"), "broken character"),
        (lambda it: it.annotate(23, "$\frac{1}{2}$"), "Put an r before the quotes"),
        (lambda it: it.variation(23, "E1"), "the square that was played"),
        (lambda it: it.variation(23, "A1"), "already holds the five of hearts"),
        (lambda it: it.quiz(23, within=-1), "0 or more"),
        (lambda it: it.quiz(23, within="5%"), "in points"),
        (lambda it: it.quiz(23, within=1, accept=["E1"]), "not both"),
        (lambda it: it.quiz(23, accept=["B2"]), "B2 already holds"),
        (lambda it: it.quiz(23, feedback={"a5": "x", "A5": "y"}), "twice"),
        (lambda it: it.quiz(23, feedback="No."), "Give a dict"),
        (lambda it: it.ask(23, "", "1/2"), "question is empty"),
        (lambda it: it.ask(23, "?", "half"), "Cannot read 'half'"),
        (lambda it: it.ask(23, "?", "1/2", feedback={"50%": "x"}), "is the right answer"),
        (lambda it: it.remove(23, variation="E3", question=3), "It has 2 questions"),
        (lambda it: it.remove(23, variation="A5"), "no variation on A5"),
        (lambda it: it.replace_game(endgame("E3")), "notes on move 23 would no longer fit"),
        (lambda it: it.replace_game(endgame("E1")), "notes on move 25 would no longer fit"),
        (lambda it: it.export("lesson.md"), "Use 'lesson.html'"),
        (lambda it: it.ask(23, "?", "26.1%", tolerance=0.5), "50 percentage points.*'0.5%'"),
        (lambda it: it.ask(23, "?", "75%", tolerance=0.5), "'0.5%'"),
        (lambda it: it.ask(23, "?", "2%", tolerance=0.05), "'0.05%'"),
        (lambda it: it.save("lesson.ipynb"), "Use 'lesson.md'"),
        (lambda it: it.save("lesson.HTML"), "Use 'lesson.md'"),
        (lambda it: it.save(None), "not a file's name"),
        (lambda it: ps.Lesson("lesson.md"), r"Lesson\.load"),
        (lambda it: ps.Lesson(ps.Position(BOARD)).quiz(23), "no card in hand"),
        (lambda it: ps.Lesson.from_review(endgame()), r"Pass review\(game\)"),
        (lambda it: ps.Lesson.from_review(ps.review(endgame(""))), "no moves"),
        (lambda it: ps.study(endgame()), "not a lesson yet"),
        (lambda it: ps.edit(endgame()), "not a lesson yet"),
    ],
)
def test_a_bad_call_says_what_is_wrong_and_changes_nothing(call, message):
    lesson = taught()
    with pytest.raises(ps.PokerSolitaireError, match=message):
        call(lesson)
    assert lesson == taught()


@pytest.mark.parametrize(
    "formula",
    [
        "$\bar x$",
        "$\theta$",
        "$a \neq b$",
        "$a \ne b$",
        "$x \to y$",
        "$$\tfrac12$$",
        "$\rho$",
        "$\vec v$",
        "\\(\nu\\)",
    ],
)
def test_latex_that_python_took_for_an_escape_is_refused(formula):
    with pytest.raises(ps.PokerSolitaireError, match="Put an r before the quotes"):
        taught().annotate(23, f"So {formula}.")


@pytest.mark.parametrize("text", ["$$\ne = 1\n\tx\n$$", "$a$ and\not $b$", "$5 is\not $10", "$a +\nb$"])
def test_honest_tabs_and_line_ends_are_no_lost_commands(text):
    assert ps.Lesson(endgame(), introduction=text).introduction == text


@pytest.mark.parametrize(
    "other", [ps.Position(BOARD, "7d"), ps.Position(BOARD.replace("Kh", "2h"), "9d"), endgame("E3")]
)
def test_a_note_does_not_follow_its_move_to_another_card_board_or_square(other):
    lesson = ps.Lesson(endgame("E1"))
    lesson.annotate(23, "The nine belongs here.")
    with pytest.raises(ps.PokerSolitaireError, match="notes on move 23 would no longer fit"):
        lesson.replace_game(other)
    lesson.replace_game(endgame("E1 A5 E3"))
    assert lesson.notes[23].comment == "The nine belongs here."


def test_notes_survive_a_change_of_table():
    lesson = taught()
    lesson.replace_game(endgame(scoring="english"))
    assert lesson.position(23).scoring == ps.ENGLISH
    assert lesson.notes == taught().notes


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_is_equal_and_independent(twin_of):
    lesson = taught()
    twin = twin_of(lesson)
    assert twin == lesson
    twin.title = "Another"
    assert lesson.title == "Three draws"


def test_a_draft_marks_explains_and_quizzes_a_mistake():
    lesson = ps.Lesson.from_review(ps.review(endgame("A5 E3 E1")))
    note = lesson.notes[23]
    assert (note.mark, [square for square, _ in variations(note)]) == ("??", ["E1"])
    assert "7.7 points" in note.comment
    w = ps.study(lesson)
    w.go(23)
    assert [w.answer("A5"), w.answer("E1")] == [False, True]
    answer = w.snapshot["solution"]["html"]
    w.next()
    assert answer != w.snapshot["step"]["html"]


def test_a_draft_praises_a_best_move_only_if_greedy_play_misses_it():
    board = "Jc 2c Kc 8c 4c / Kh 9h Qh 6h 3h / 5d Ad -- 6d Td / 6s 4s 2s 8s Ts / Jd -- -- 6c --"
    game = ps.Game(cards="5s 2d Qs Kd", start=board)
    game.place("C5")  # It passes up a pair on C3, to keep the flush draw.
    game.place("C3")  # It completes the flush, as anyone would.
    lesson = ps.Lesson.from_review(ps.review(game))
    assert {number: note.mark for number, note in lesson.notes.items() if note.mark} == {22: "!"}


@pytest.mark.parametrize("grid", ["fixed", "floating"])
def test_a_draft_of_a_whole_game_keeps_its_worst_moves_and_survives_its_file(grid, tmp_path):
    review = ps.review(played_in_reading_order(grid=grid))
    lesson = ps.Lesson.from_review(review)
    worst = sorted(review.moves, key=lambda move: -move.loss)[:4]
    assert {number for number, note in lesson.notes.items() if "?" in note.mark} == {m.number for m in worst}
    lesson.save(tmp_path / "draft.md")
    assert ps.Lesson.load(tmp_path / "draft.md") == lesson


def test_a_draft_promises_only_the_quizzes_that_the_lesson_has():
    lesson = ps.Lesson(endgame("A5 E1 E3"))
    lesson.annotate(23, "Mine.")
    lesson.change(with_draft)
    assert [number for number, note in lesson.notes.items() if note.questions] == [24]
    assert "At move 24 you can choose" in lesson.introduction
    assert lesson.notes[23].comment == "Mine."


def test_a_draft_and_its_quiz_give_the_hints_principle():
    lesson = ps.Lesson.from_review(ps.review(endgame("A5 E3 E1")))
    principle = ps.hint(lesson.position(23)).principles("A5")[0]
    w = ps.study(lesson)
    w.go(23)
    w.answer("A5")
    assert principle.label in lesson.notes[23].comment
    assert principle.rule in w.snapshot["attempt"]["html"]


@pytest.mark.parametrize("name", ["x.pdf", "x.png", "a.txt"])
def test_an_export_goes_only_into_a_web_page(name, tmp_path):
    lesson = taught()
    lesson.save(tmp_path / "a.txt")
    with pytest.raises(ps.PokerSolitaireError, match=r"\.html"):
        lesson.export(tmp_path / name)
    assert [ps.Lesson.load(path) for path in tmp_path.iterdir()] == [lesson]


def test_the_outline_is_one_table_with_no_empty_column():
    lesson = ps.Lesson(endgame().positions[0], title="Two parts")
    lesson.quiz(23)
    lesson.add_chapter(endgame().positions[0], "Again").annotate(23, "A comment.")
    html = lesson._repr_mimebundle_()["text/html"]
    assert html.count("<table") == 1
    assert [name for name in ("Two parts", "Again", "Card", "Square", "Mark") if name not in html] == [
        "Square",
        "Mark",
    ]


def test_a_drafted_quiz_accepts_any_square_that_avoids_the_mistake():

    start = "2c 2d Kh Qs -- / 6c 5d 5h 5s 9c / 4c Ad Ah As -- / 3c 6d 2h 8s 8h / 5c 7d 7h Js --"
    hint = ps.hint(ps.Position(start, "9d"))
    best, near, worst = hint.expected
    assert hint.loss(near) == Fraction(8, 203) < hint.loss(worst) / 10
    game = ps.Game(cards="9d Tc Td", start=start)
    game.place(worst)
    (quiz,) = ps.Lesson.from_review(ps.review(game)).content.chapters[0].note(23).questions
    assert set(quiz.accept) == {best, near}
    assert f"beats {worst}" in quiz.explanation
