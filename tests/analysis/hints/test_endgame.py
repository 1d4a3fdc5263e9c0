"""Exact endgames against plain recursion and answers worked independently."""

from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import pokersol_widget as ps
from pokersol_widget.analysis.hints.endgame import Endgame
from tests.analysis.advice import ODD_TABLE, TABLES_DISAGREE, played

FULL = "2c 3d 4h 5s 7c / 2d 3h 4s 9c 7d / 2h 3s Jc 9d 8h / Kc Kd Jd 9s 8s / Ah Kh Qh Jh Th"


@cache
def recursion(board, scoring):
    """A board's value and each (line, hand)'s chance, the slow and obvious way."""
    if board.is_full:
        hands = board.hands
        return sum(scoring[hand] for hand in hands.values()), dict.fromkeys(hands.items(), 1)
    unseen, value, chances = ps.Position(board).unseen, Fraction(0), Counter()
    for card in unseen:
        outcomes = [recursion(board.with_card(square, card), scoring) for square in board.legal]
        best = max(worth for worth, _ in outcomes)
        tied = [forecast for worth, forecast in outcomes if worth == best]
        value += Fraction(best, len(unseen))
        for forecast in tied:
            for key, chance in forecast.items():
                chances[key] += Fraction(chance, len(tied) * len(unseen))
    return value, chances


def without(squares, text=FULL):
    cards = text.replace("/", "").split()
    for square in squares.split():
        cards[ps.Square.parse(square).slot] = "--"
    return ps.Board.parse(" / ".join(" ".join(cards[at : at + 5]) for at in range(0, 25, 5)))


def solve(board, scoring):
    return Endgame([card.index if card else -1 for card in board.slots], scoring.points)


@pytest.mark.parametrize(
    ("board", "table"),
    [
        (without(""), "american"),
        (without("E5"), "english"),
        (without("A5 B5"), "american"),
        (without("A1 C3"), ODD_TABLE),
        (without("A1 A2"), "pair=0"),
        (played(3, 23).board, "royal_flush=1000000, pair=-1000000"),
    ],
)
def test_values_and_forecasts_equal_plain_recursion(board, table):
    scoring = ps.Scoring.parse(table)
    value, chances = recursion(board, scoring)
    endgame = solve(board, scoring)
    assert endgame.value() == value
    assert endgame.chances() == [[chances.get((line, hand), 0) for hand in ps.Hand] for line in board.lines]
    recursion.cache_clear()


def test_forecasts_split_ties_as_the_shallower_endgames_do():
    board, scoring = without("A5 B5 A1"), ps.Scoring(pair=1, flush=4)
    unseen, expected = ps.Position(board).unseen, 0
    for card in unseen:
        choices = [solve(board.place(square, card), scoring) for square in board.legal]
        tied = [choice for choice in choices if choice.value() == max(other.value() for other in choices)]
        expected += sum(np.array(choice.chances()) for choice in tied) / (len(tied) * len(unseen))
    assert solve(board, scoring).chances() == expected.tolist()


@pytest.mark.parametrize(
    "squares", ["A5 B5 A1", "A5 B5 C5 D5", "A1 B1 A2 B2", "A1 B2 C3 D4 E5", "A5 B5 C5 D5 E5"]
)
def test_a_deep_endgame_is_the_mean_of_the_best_shallower_ones(squares):
    board = without(squares)
    endgame, unseen = solve(board, ps.AMERICAN), ps.Position(board).unseen
    replies = endgame.replies()
    for card in unseen[::9]:
        shallower = {s.slot: solve(board.place(s, card), ps.AMERICAN).value() for s in board.legal}
        assert replies[card.index] == shallower
    assert endgame.value() == sum(max(values.values()) for values in replies.values()) / len(unseen)
    points = sum(
        p * ps.AMERICAN[hand] for line in endgame.chances() for hand, p in zip(ps.Hand, line, strict=True)
    )
    assert points == endgame.value()


@pytest.mark.parametrize(
    ("table", "expected", "straight"),
    [
        ("american", {"E1": "49579/406", "E3": "97467/812", "A5": "46439/406"}, "123/812"),
        ("english", {"E3": "17433/406", "E1": "1230/29", "A5": "8459/203"}, "46/203"),
        ("british", {"E3": "17433/406", "E1": "1230/29", "A5": "8459/203"}, "46/203"),
    ],
)
def test_the_worked_three_square_ending(table, expected, straight):
    hint = ps.hint(ps.Position(TABLES_DISAGREE, card="9d", scoring=table))
    assert list(hint.expected.items()) == [(square, Fraction(value)) for square, value in expected.items()]
    assert hint.forecast("E3")["row 1"]["straight"] == Fraction(straight)
