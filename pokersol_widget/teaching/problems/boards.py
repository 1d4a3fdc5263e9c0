"""Boards from plausible play."""

from collections.abc import Sequence
from random import Random

from ...engine.board import Board
from ...engine.cards import DECK, Card
from ...engine.hands import STRAIGHTS, classify
from ...engine.scoring import AMERICAN
from ...engine.squares import LINES, LINES_THROUGH, SIDE, SQUARES_IN_GRID

_SQUARES = Board().legal

# Roughly what an unfinished line goes on to score: by its sets of equal ranks, or by its length as a draw.
_AS_SETS = {
    (): 7, (1,): 7, (1, 1): 5, (2,): 13, (1, 1, 1): 2, (1, 2): 11, (3,): 25,
    (1, 1, 1, 1): 1, (1, 1, 2): 4, (2, 2): 14, (1, 3): 19, (4,): 50,
}  # fmt: skip
_AS_FLUSH = {2: 8, 3: 10, 4: 14}
_AS_STRAIGHT = {2: 5, 3: 5, 4: 7}
_FOR_A_STRAIGHT_FLUSH = 2


def played(rng: Random) -> list[Board]:
    """A fresh game's boards, from the empty one to the full one.

    The player follows a rule of thumb, as a person would. It is far quicker than the expert, and its whole
    numbers give the same boards on every machine.
    """
    boards, slots = [Board()], rng.sample(range(SQUARES_IN_GRID), SQUARES_IN_GRID)
    lines: list[list[Card]] = [[] for _ in LINES]
    flushes_in_rows = rng.choice((True, False))
    promise = [_AS_SETS[()]] * len(LINES)
    for card in rng.sample(DECK, SQUARES_IN_GRID):
        with_card = [
            _promise([*line, card], (number < SIDE) == flushes_in_rows) if len(line) < SIDE else 0
            for number, line in enumerate(lines)
        ]
        gains = [after - before for after, before in zip(with_card, promise, strict=True)]
        slot = max(slots, key=lambda slot: sum(gains[number] for number in LINES_THROUGH[slot]))
        slots.remove(slot)
        for number in LINES_THROUGH[slot]:
            lines[number].append(card)
            promise[number] = with_card[number]
        boards.append(boards[-1].with_card(_SQUARES[slot], card))
    return boards


def _promise(cards: Sequence[Card], for_flushes: bool) -> int:
    if len(cards) == SIDE:
        return AMERICAN.points[classify(cards).index]
    ranks = [card.rank for card in cards]
    different = set(ranks)
    value = _AS_SETS[tuple(sorted(map(ranks.count, different)))]
    if len(cards) == 1 or len(different) < len(cards):
        return value
    in_a_run = any(different <= run for run in STRAIGHTS)
    if len({card.suit for card in cards}) == 1 and for_flushes:
        return _AS_FLUSH[len(cards)] + _FOR_A_STRAIGHT_FLUSH * in_a_run
    return _AS_STRAIGHT[len(cards)] if in_a_run else value
