"""Chapters, and variations that play out."""

import pickle

import pytest

import pokersol_widget as ps
from tests.teaching.lessons.examples import (
    BOARD,
    course,
    endgame,
    played_in_reading_order,
    taught,
    variations,
)


def moves(line):
    return repr(line).removeprefix("<Variation: ").removesuffix(">")


@pytest.mark.parametrize(
    "typed",
    [
        "E3, 7c on E1, A5",
        "e3 7♣ on e1 a5",
        "E3; seven of clubs at E1; then A5.",
        "23. 9d on E3 24. 7c E1 25. 7d on A5",
        "E3,7c on E1,A5",
        ["E3", "7c on E1", ps.Square.parse("A5")],
    ],
    ids=str,
)
def test_a_variation_takes_the_cards_that_were_dealt_unless_others_are_named(typed):
    assert moves(ps.Lesson(endgame()).variation(23, typed)) == "23. 9d on E3, 24. 7c on E1, 25. 7d on A5"


def test_a_variation_within_another_takes_that_ones_cards():
    line = ps.Lesson(endgame()).variation(23, "E3, 7c on E1, 2h on A5")
    assert moves(line.variation(24, "A5 E1")) == "24. 7c on A5, 25. 2h on E1"


def test_a_variation_may_keep_the_square_and_change_the_card():
    lesson = ps.Lesson(endgame())
    assert moves(lesson.variation(24, "Qd on E3")) == "24. Qd on E3"
    assert moves(lesson.variation(23, "E1, Qd on E3")) == "24. Qd on E3"
    assert list(lesson.notes) == [24]


def test_variations_that_begin_alike_share_their_beginning_and_keep_their_comments():
    lesson = ps.Lesson(endgame())
    seven = lesson.variation(23, "E3, 7c on E1", "A seven")
    heart = lesson.variation(23, "E3, 2h on A5", "A heart")
    heart.annotate(23, mark="?")
    assert variations(lesson.notes[23]) == (("E3", "A seven"),)
    assert (seven.notes[23].mark, variations(seven.notes[24])) == ("?", (("A5", "A heart"),))


def test_a_cell_that_builds_a_tree_can_be_run_twice():
    def write(lesson):
        line = lesson.variation(23, "E3", "One")
        line.variation(24, "A5", "Two")
        line.variation(25, "E1", "Three")
        line.variation(24, "E1", "Aside")
        lesson.add_chapter(endgame("A5"), "Again").annotate(23, "Four")
        return pickle.loads(pickle.dumps(lesson))

    lesson = ps.Lesson(endgame())
    assert write(lesson) == write(lesson)
    assert [note.comment for note in lesson.variation(23, "E3 A5 E1").notes.values()] == [
        "One",
        "Two",
        "Three",
    ]


def test_each_chapter_has_its_own_table_and_notes_and_the_lessons_calls_serve_the_first():
    lesson = course()
    first, english, _ = lesson.chapters
    assert [chapter.title for chapter in lesson.chapters] == ["Three draws", "In England", "The flush goes"]
    assert (first.notes, first.position(23)) == (lesson.notes, lesson.position(23))
    assert (english.position(23).scoring, list(english.notes)) == (ps.ENGLISH, [23])


def test_a_chapter_and_its_variations_stay_themselves_when_chapters_move():
    lesson = course()
    first, english, third = lesson.chapters
    line = third.variation(23, "E3")
    lesson.chapters = [third, first]
    line.annotate(23, "Moved")
    assert variations(lesson.notes[23]) == (("E3", "Moved"),)
    with pytest.raises(ps.PokerSolitaireError, match="was removed"):
        english.annotate(23, "Gone")


def test_a_change_of_table_reaches_every_variation():
    lesson = course()
    lesson.replace_game(endgame(scoring="english"))
    assert lesson.variation(23, "A5, 7c on E3").position(24).scoring == ps.ENGLISH


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda it: it.variation(23, "E3 E3"), "Move 24 of the variation.*E3 already holds"),
        (lambda it: it.variation(23, "E3, Kh on E1"), "king of hearts is on A2"),
        (lambda it: it.variation(23, "E3, 7d on E1, A5"), "Move 25 of the variation.*seven of diamonds"),
        (lambda it: it.variation(23, "E3 E1 A5 A5"), "past move 25"),
        (lambda it: it.variation(23, "E1 E3"), "the square that was played"),
        (lambda it: it.variation(23, "E3, 7c"), "Cannot read '7c'"),
        (lambda it: it.variation(23, "E3, 7x on E1"), "7x"),
        (lambda it: it.variation(23, ""), "Give squares"),
        (lambda it: it.variation(23, None), "not text"),
        (lambda it: it.chapters[1].variation(23, "E1 E3"), "no card in hand at move 24"),
        (lambda it: it.variation(23, "A5, 7c on E1").variation(24, "E1"), "the square that was played"),
        (lambda it: it.variation(23, "A5, 7c on E1").annotate(22, "x"), "no move 22. It has moves 23 to 25"),
        (lambda it: it.add_chapter("draws.md", "Title"), "Pass a Game"),
        (lambda it: it.add_chapter(endgame(), "x" * 201), "limit is 200"),
        (lambda it: setattr(it, "chapters", []), "needs a chapter"),
        (lambda it: setattr(it, "chapters", [it.chapters[0]] * 2), "each once"),
        (lambda it: setattr(it, "chapters", taught().chapters), "some of lesson.chapters"),
    ],
)
def test_a_bad_call_says_what_is_wrong_and_changes_nothing(call, message):
    lesson = course()
    with pytest.raises(ps.PokerSolitaireError, match=message):
        call(lesson)
    assert lesson == course()


def test_chapters_depth_and_size_have_limits():
    lesson = ps.Lesson(played_in_reading_order())
    line = lesson
    for number in range(1, 13):
        legal = line.position(number).legal
        line = line.variation(number, [legal[-1], legal[0]])
    with pytest.raises(ps.PokerSolitaireError, match="12 deep"):
        line.variation(13, line.position(13).legal[-1])

    squares = lesson.position(1).legal
    for first in range(1, 24):
        lesson.variation(1, squares[first:] + squares[:first])
    chapter = lesson.add_chapter(played_in_reading_order(), "More")
    for first in range(1, 17):
        chapter.variation(1, squares[first:] + squares[:first])
    with pytest.raises(ps.PokerSolitaireError, match="1,000 moves"):
        chapter.variation(1, squares[::-1])

    for count in range(3, 101):
        lesson.add_chapter(ps.Position(BOARD), str(count))
    with pytest.raises(ps.PokerSolitaireError, match="100 chapters"):
        lesson.add_chapter(ps.Position(BOARD), "101")


def test_a_variation_takes_its_moves_by_the_name_that_the_docs_give():
    lesson = ps.Lesson(endgame("E1"))
    lesson.variation(23, moves="E3", comment="A seven")
    assert variations(lesson.notes[23]) == (("E3", "A seven"),)
