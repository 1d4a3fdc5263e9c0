"""What an export without answers holds, judged from the file alone."""

import gzip
import json
import re
import warnings
from base64 import b64decode

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.lessons.advice import accepted
from pokersol_widget.teaching.lessons.notes import Quiz
from tests.teaching.lessons.examples import BOARD, SHIPPED, course, endgame, played_in_reading_order, taught


def exported(lesson, tmp_path):
    """The page with its steps unpacked, those steps, and the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        lesson.export(tmp_path / "sheet.html", answers=False)
    page = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    data = gzip.decompress(b64decode(re.search(r'id="steps"[^>]*>([^<]*)', page)[1])).decode()
    return page + data, json.loads(data)["steps"], [str(one.message) for one in caught]


def questions(lesson):
    return [
        (chapter, number, question)
        for chapter in lesson.chapters
        for number, note in chapter.notes.items()
        for question in note.questions
    ]


def given_away(lesson, steps):
    """The moves whose card lies on a right square in some board of the same game."""
    found = []
    for chapter, number, quiz in questions(lesson):
        if isinstance(quiz, Quiz):
            position = chapter.position(number)
            answers = [
                dict(position.board.place(one, position.card).items()) for one in accepted(quiz, position)
            ]
            if any(answer.items() <= step["board"]["cards"].items() for answer in answers for step in steps):
                found.append(number)
    return found


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_lessons_worksheet_asks_everything_and_shows_no_answer(path, tmp_path):
    lesson = ps.Lesson.load(path)
    text, steps, warned = exported(lesson, tmp_path)
    assert (given_away(lesson, steps), warned) == ([], [])
    assert sum(step["kind"] == "question" for step in steps) == len(questions(lesson))
    for chapter, number, _ in questions(lesson):
        later = [note.comment for at, note in chapter.notes.items() if at >= number and note.comment]
        assert [comment for comment in later if max(re.findall("[a-z ]+", comment), key=len) in text] == []


@pytest.mark.parametrize("seed", range(3))
def test_a_drafts_worksheet_names_just_the_quizzes_that_it_gives_away(seed, tmp_path):
    game = ps.Game(seed=seed)
    while not game.is_over:
        game.place(ps.strategies.flush_columns(game.position))
    lesson = ps.Lesson.from_review(ps.review(game))
    _, steps, warned = exported(lesson, tmp_path)
    assert [int(re.search(r"the quiz at move (\d+)", one)[1]) for one in warned] == given_away(lesson, steps)


def test_a_quiz_that_a_later_question_has_to_show_is_named(tmp_path):
    lesson = taught()
    lesson.quiz(24)
    _, steps, warned = exported(lesson, tmp_path)
    assert given_away(lesson, steps) == [23]
    assert warned == [
        "The worksheet gives away the quiz at move 23: the board for the question at move 24 has its card on a "
        "right square. To hide it, remove one of the two questions."
    ]


def test_nothing_from_a_question_on_is_in_the_file(tmp_path):
    text, steps, warned = exported(course(), tmp_path)
    secrets = "53/203 0.261 TWO-DRAWS MISSES LOST-FLUSH CHEAPEST ENGLISH-BEST 122.12 MORAL TOO-LATE"
    assert [word for word in [*secrets.split(), "SEVEN-", "STRAIGHTS-PAY", "COSTLY"] if word in text] == []
    assert all(words in text for words in ("INTRO", "Chance of a seven?", "Where does the nine go?"))
    assert ({len(step["board"]["cards"]) for step in steps}, warned) == ({22}, [])


def test_what_comes_earlier_stays_unless_it_shows_or_tells_an_answer(tmp_path):
    lesson = ps.Lesson(played_in_reading_order(), introduction="KEPT-INTRO\n\nIt comes to $\\frac{7}{46}$.")
    card = lesson.position(3).card
    lesson.annotate(1, f"KEPT-COMMENT\n\nLater the {card.symbol} belongs on E5. TOLD")
    lesson.variation(2, "D4", "KEPT-VARIATION")
    lesson.variation(2, "D5 E5", "OTHER-BOARD")
    lesson.quiz(3, accept="E5")
    lesson.ask(3, "How likely?", "7/46")
    lesson.add_chapter(played_in_reading_order(), "Replay").variation(3, "E5", "SHOWN")
    text, steps, warned = exported(lesson, tmp_path)
    assert all(f"KEPT-{what}" in text for what in ("INTRO", "COMMENT", "VARIATION"))
    assert [word for word in ("TOLD", "SHOWN", "It comes to", "OTHER-BOARD") if word in text] == []
    assert (given_away(lesson, steps), warned) == ([], [])


def test_a_later_question_that_tells_an_answer_is_named(tmp_path):
    lesson = ps.Lesson(ps.Position(BOARD, "9d"))
    lesson.quiz(23)
    lesson.ask(23, "With the 9♦ on E1, how many outs has the flush?", 9)
    assert "may give away the quiz at move 23" in exported(lesson, tmp_path)[2][0]


def test_a_lesson_with_no_questions_loses_nothing(tmp_path):
    assert "MORAL" in exported(ps.Lesson(endgame(), conclusion="MORAL"), tmp_path)[0]
