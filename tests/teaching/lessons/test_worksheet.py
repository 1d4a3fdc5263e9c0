"""What an export without answers holds, judged from the file alone."""

import gzip
import json
import re
import warnings
from base64 import b64decode
from dataclasses import replace

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.lessons.from_review import with_draft
from pokersol_widget.teaching.questions import Quiz, accepted
from tests.teaching.lessons.examples import SHIPPED, course, endgame, played_in_reading_order, taught


def exported(lesson, tmp_path, **options):
    """The page with its steps unpacked, those steps, and the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        lesson.export(tmp_path / "sheet.html", answers=False, **options)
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


@pytest.mark.parametrize("seed", range(6))
def test_a_drafts_worksheet_has_every_quiz_and_shows_no_answer(seed, tmp_path):
    game = ps.Game(seed=seed, scoring=("american", "english")[seed % 2], grid=("fixed", "floating")[seed > 3])
    while not game.is_over:
        game.place(ps.strategies.flush_columns(game.position))
    lesson = ps.Lesson.from_review(ps.review(game))
    _, steps, warned = exported(lesson, tmp_path)
    assert (given_away(lesson, steps), warned) == ([], [])
    assert sum(step["kind"] == "question" for step in steps) == len(questions(lesson)) > 0


def test_a_draft_adds_no_quiz_whose_board_answers_the_authors_own(tmp_path):
    lesson = ps.Lesson(endgame("E1 A5 E3"))
    lesson.quiz(23)
    lesson.change(with_draft)
    assert "?" in lesson.notes[24].mark
    assert exported(lesson, tmp_path)[2] == []


def test_a_quiz_whose_answer_a_later_board_shows_is_left_out_and_named(tmp_path):
    lesson = taught()
    lesson.quiz(24)
    text, steps, warned = exported(lesson, tmp_path)
    assert "Where does the nine go?" not in text
    assert [(step["move"], step["asks"]) for step in steps[1:-1]] == [(23, "number"), (24, "square")]
    assert warned == [
        "The worksheet leaves out the quiz at move 23, since the board for move 24 shows its answer. "
        "To keep it, remove the questions there."
    ]


def test_a_board_in_an_earlier_chapter_can_show_an_answer_too(tmp_path):
    lesson = ps.Lesson(endgame().positions[1])
    lesson.quiz(24)
    lesson.add_chapter(endgame(), "Before").quiz(23, "HIDDEN")
    text, _, warned = exported(lesson, tmp_path)
    assert "HIDDEN" not in text
    assert "the quiz at move 23 of 'Before'" in warned[0]


def test_no_byte_of_a_worksheet_depends_on_anything_but_the_title_and_the_questions(tmp_path):
    def sheet(secret, square, answer, last_moves):
        lesson = ps.Lesson(endgame(last_moves), "TITLE", introduction=secret, conclusion=secret)
        lesson.change(lambda content: replace(content, front_matter=f"---\n{secret}\n---"))
        chapter = lesson.add_chapter(endgame(last_moves), secret, introduction=secret)
        for part in (lesson, chapter):
            part.annotate(23, secret, mark="!", highlight=square)
            part.variation(23, square, secret)
        hidden = {"hint": secret, "explanation": secret}
        chapter.ask(23, "ASKED", answer, tolerance=answer, feedback={"9": secret}, **hidden)
        chapter.quiz(23, "QUIZZED", accept=square, feedback={"E1": secret}, **hidden)
        return exported(lesson, tmp_path)[0]

    text = sheet("The best square is E3", "E3", "1/3", "E1 E3 A5")
    assert text == sheet("", "A5", "0.25", "")
    assert all(words in text for words in ("TITLE", "ASKED", "QUIZZED"))


def test_what_comes_before_a_question_is_not_on_the_sheet(tmp_path):
    lesson = ps.Lesson(played_in_reading_order())
    lesson.annotate(1, "EARLIER")
    lesson.ask(3, "How likely?", "7/46")
    text, steps, _ = exported(lesson, tmp_path)
    assert "EARLIER" not in text
    assert {len(step["board"]["cards"]) for step in steps} == {2}


def test_a_teachers_instructions_head_the_sheet(tmp_path):
    text, steps, _ = exported(course(), tmp_path, instructions="Work in **pairs**.")
    assert "<strong>pairs</strong>" in steps[0]["html"]
    assert text.count("<strong>pairs</strong>") == 2


def test_instructions_are_refused_where_they_would_be_lost(tmp_path):
    with pytest.raises(ps.PokerSolitaireError, match="answers=False"):
        course().export(tmp_path / "key.html", instructions="Work in pairs.")


def test_a_lesson_with_no_questions_says_that_its_worksheet_has_none(tmp_path):
    text, _, warned = exported(ps.Lesson(endgame(), conclusion="MORAL"), tmp_path)
    assert "MORAL" not in text
    assert "has no questions" in warned[0]
