import gzip
import re
from base64 import b64decode

import pytest

import pokersol_widget as ps
from pokersol_widget.screens.lesson.handout import handout as page_and_problems
from tests.benchmarks.bench_lessons import full_lesson
from tests.teaching.lessons.examples import BOARD, endgame, hostile, played_in_reading_order, taught

ANSWERS = [
    "53/203",
    "0.261",
    "TWO-DRAWS",
    "MISSES",
    "LOST-FLUSH",
    "CHEAPEST",
    "ENGLISH-BEST",
    "122.12",
    "MORAL",
    "TOO-LATE",
]


def handout(content, **options):
    return page_and_problems(content, **options)[0]


def all_text(lesson, **options):
    """The page, with its packed steps unpacked."""
    page = handout(lesson.content, **options)
    return page + gzip.decompress(b64decode(re.search(r'id="steps"[^>]*>([^<]*)', page)[1])).decode()


def test_without_answers_none_is_anywhere_in_the_file():
    assert [word for word in ANSWERS if word not in all_text(taught())] == []
    bare = all_text(taught(), answers=False)
    assert [word for word in ANSWERS if word in bare] == []
    assert all(word in bare for word in ("INTRO", "Chance of a seven?", "Where does the nine go?"))


def test_a_lesson_with_no_questions_loses_nothing_without_answers():
    lesson = ps.Lesson(endgame(), conclusion="MORAL")
    assert "MORAL" in handout(lesson.content, answers=False)


def test_a_lessons_text_adds_no_script_and_no_image_to_the_page():
    page = handout(hostile().content)
    assert page.count("<script") == page.count("</script") == 2
    assert "<img" not in page
    assert 'href="javascript' not in page
    assert "{{ 7 * 7 }}" in page


def test_the_same_lesson_exports_to_the_same_bytes():
    assert handout(taught().content) == handout(taught().content)


def test_a_25_move_lesson_with_notes_on_every_move_is_under_300_kb():
    assert len(handout(full_lesson().content).encode()) < 300_000


@pytest.mark.parametrize("answers", [True, False])
@pytest.mark.parametrize(
    ("source", "cards"),
    [
        (lambda: ps.Position(BOARD), 22),
        (lambda: played_in_reading_order().position, 25),
        (lambda: played_in_reading_order(grid="floating"), 25),
        (lambda: ps.Game(seed=1, scoring=ps.Scoring()), 0),
    ],
)
def test_a_lesson_with_no_notes_prints_its_last_board(source, cards, answers):
    assert handout(ps.Lesson(source()).content, answers=answers).count("<use ") == cards


@pytest.mark.parametrize(("answers", "rings"), [(True, 2), (False, 0)])
def test_only_the_printed_key_rings_a_quizs_right_squares(answers, rings):
    lesson = ps.Lesson(ps.Position(BOARD, "9d"))
    lesson.ask(23, "How likely?", "1/2")
    lesson.quiz(23, accept="E1 E3")
    assert handout(lesson.content, answers=answers).count('<td class="ring">') == rings


def test_a_variation_on_an_unplayed_position_is_set_against_the_best():
    lesson = ps.Lesson(ps.Position(BOARD, "9d"))
    lesson.variation(23, "E3")
    assert "expects 120.03 points, against 122.12 for the best square" in handout(lesson.content)
