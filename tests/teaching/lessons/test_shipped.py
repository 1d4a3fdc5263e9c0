"""What the shipped lessons say, against the engine and against counts made here."""

from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.lessons.advice import accepted
from pokersol_widget.teaching.lessons.notes import Quiz
from tests.teaching.lessons.examples import SHIPPED

COLUMNS, DUMP, DRAWS = map(ps.Lesson.load, SHIPPED)


def says(lesson, words):
    return words in SHIPPED[[COLUMNS, DUMP, DRAWS].index(lesson)].read_text(encoding="utf-8")


def asks(lesson, number):
    questions = [question for question in lesson.notes[number].questions if not isinstance(question, Quiz)]
    return [(ask.answer.value, [wrong.value for wrong, _ in ask.feedback]) for ask in questions]


def comes(position, wanted, at_least=1):
    outs = sum(map(wanted, position.unseen))
    draws = 24 - position.board.count
    return ps.chance_to_draw(outs=outs, unseen=len(position.unseen), draws=draws, at_least=at_least)


def suit(letter):
    return lambda card: card.suit == letter


@pytest.mark.parametrize("lesson", [COLUMNS, DUMP, DRAWS], ids=lambda lesson: lesson.title)
def test_every_move_played_is_best_and_every_quiz_is_clear_cut(lesson):
    line = lesson.content.chapters[0].line
    for number, played in zip(line.numbers, line.squares, strict=False):
        position, note = lesson.position(number), lesson.content.chapters[0].note(number)
        hint = ps.hint(position, exact=number >= 20)
        assert not hint.is_mistake(played), number
        for quiz in (question for question in note.questions if isinstance(question, Quiz)):
            right = accepted(quiz, position)
            assert played in right
            assert not set(right) & set(dict(quiz.feedback))
            if quiz.accept:
                assert right == hint.best_squares
                assert all(hint.loss(square) > 1.5 for square in set(position.legal) - set(right))
            else:
                assert ps.hint(position).exact
        assert all(hint.loss(square) > 2 for square, _ in note.variations)


def test_the_odds_in_flush_columns():
    third, seventh = COLUMNS.position(3), COLUMNS.position(7)
    flush = ps.odds("Kh 7h", seen="7s")["flush"]
    assert asks(COLUMNS, 3) == [(flush, [Fraction(11, 49) ** 3, Fraction(11, 49)])]
    assert says(COLUMNS, rf"\approx {float(flush) * 100:.1f}\%")
    assert says(COLUMNS, f"among them is {float(comes(third, suit('h'), 3)):.1%}")
    assert asks(COLUMNS, 7) == [
        (comes(seventh, lambda card: card == "Kc"), [Fraction(1, len(seventh.unseen))])
    ]
    assert len(ps.hint(COLUMNS.position(1)).best_squares) == 25


def test_five_flushes_are_as_rare_as_the_dump_line_says():
    splits = [counts for counts in product((0, 5, 10), repeat=4) if sum(counts) == 25]
    chance = sum(prod(comb(13, count) for count in counts) for counts in splits) / comb(52, 25)
    assert says(DUMP, f"only {chance:.1%} of deals")


def test_the_odds_and_values_in_the_dump_line():
    position = DUMP.position(21)
    two, three = (comes(position, suit("d"), count) for count in (2, 3))
    assert asks(DUMP, 21) == [(two, [Fraction(10 * 9, 31 * 30), two - three])]
    assert accepted(DUMP.notes[21].questions[-1], position) == ("E2", "E3")
    assert says(DUMP, f"E2 is better than E3 by {float(ps.hint(position).loss('E3')):.1f} points")
    for card, hand in (("7d", "four of a kind"), ("5d", "full house")):
        hands = DUMP.position(24).board.place("C2", card).hands
        assert (hands["row 2"], hands["column C"]) == (ps.Hand.parse(hand), ps.Hand.FLUSH)
    columns = [ps.AMERICAN[DUMP.content.chapters[0].line.end.board.hands[f"column {name}"]] for name in "ABCDE"]
    assert columns == [20, 20, 20, 20, 0]


def test_the_odds_in_which_draw_to_give_up():
    position = DRAWS.position(23)
    seven, heart = comes(position, lambda card: card.rank == 7), comes(position, suit("h"))
    house = comes(position, lambda card: card.rank in (4, 12))
    assert asks(DRAWS, 23) == [
        (seven, [Fraction(4, 29), Fraction(8, 29)]),
        (heart, [Fraction(9, 29), Fraction(18, 29)]),
    ]
    for name, chance, gain in (("Straight", seven, 15), ("Full house", house, 25 - 5), ("Flush", heart, 20)):
        assert says(DRAWS, f"| {name} | {float(chance):.0%} | {gain} | {float(chance * gain):.1f} |")
    last = DRAWS.position(24)
    flush, full_house = (ps.odds(last.board.lines[name], seen=last.seen) for name in ("column A", "row 3"))
    assert (flush.ways["flush"], flush.total, full_house.ways["full house"]) == (8, 28, 3)


def test_the_draw_to_give_up_depends_on_the_table():
    position = DRAWS.position(23)
    assert list(ps.hint(position).expected) == ["E1", "E3", "A5"]
    assert ps.hint(ps.Position(position.board, position.card, "english")).best_squares == ("E3",)
