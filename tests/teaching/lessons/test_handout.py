import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.lessons.handout import handout as page_and_problems
from tests.benchmarks.bench_lessons import full_lesson
from tests.teaching.lessons.examples import BOARD, course, endgame, hostile, played_in_reading_order, taught


def handout(content, **options):
    return page_and_problems(content, **options)[0]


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


@pytest.mark.parametrize(
    ("source", "cards"),
    [
        (lambda: ps.Position(BOARD), 22),
        (lambda: played_in_reading_order().position, 25),
        (lambda: played_in_reading_order(grid="floating"), 25),
        (lambda: ps.Game(seed=1, scoring=ps.Scoring()), 0),
    ],
)
def test_a_lesson_with_no_notes_prints_its_last_board(source, cards):
    assert handout(ps.Lesson(source()).content).count("<use ") == cards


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


def test_paper_has_the_contents_and_each_variation_to_its_end_before_its_own():
    paper = handout(course().content).partition("<h1>")[2]
    order = [
        "<li>In England",
        "CHEAPEST",
        "OTHER-CARDS",
        "SEVEN-COMES",
        "The final score is 122",
        "SEVEN-WASTED",
    ]
    places = [paper.index(words) for words in (*order, "2. In England", "English table", "COSTLY", "MORAL")]
    assert places == sorted(places)


def test_a_picture_beside_the_file_is_carried_into_the_export_and_a_missing_one_is_named(tmp_path):
    (tmp_path / "tree.gif").write_bytes(b"GIF89a")
    ps.Lesson(endgame(), introduction="![A tree](tree.gif) ![](lost.png)").save(tmp_path / "lesson.md")
    lesson = ps.Lesson.load(tmp_path / "lesson.md")
    with pytest.warns(UserWarning, match="'lost.png' is left out"):
        lesson.export(tmp_path / "lesson.html")
    image = '<img src="data:image/gif;base64,R0lGODlh" alt="A tree">'
    assert image in (tmp_path / "lesson.html").read_text(encoding="utf-8")
    assert image in ps.study(lesson).snapshot["step"]["html"]
