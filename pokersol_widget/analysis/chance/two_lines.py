"""Counting the ways to finish two lines at once, by their hands. It extends the method of ``counting``.

The recurrence over ranks tells hands apart by their matching pairs alone. So it is run again with a line held to one
suit, to one run of ranks, or to both, and those ways are moved from high card to their true hand.
"""

from collections import defaultdict
from functools import lru_cache
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...engine.cards import DECK, SUITS
from ...engine.hands import HANDS, Hand
from ...engine.squares import SIDE
from .counting import RUN_SETS, SUIT_SETS
from .measures import SHAPES

_SHIFTS = range(0, len(DECK), len(SUITS))

# What is counted: the lines with 0 to 6 matching pairs, and then these, which overlap.
_SUITED, _IN_A_RUN, _BOTH, _ROYAL = range(7, 11)
_TO_HANDS = np.zeros((11, len(HANDS)), np.int64)
for _kind, _moves in {
    **{matches: {hand: 1} for matches, hand in SHAPES.items()},
    _SUITED: {Hand.FLUSH: 1, Hand.HIGH_CARD: -1},
    _IN_A_RUN: {Hand.STRAIGHT: 1, Hand.HIGH_CARD: -1},
    _BOTH: {Hand.STRAIGHT_FLUSH: 1, Hand.FLUSH: -1, Hand.STRAIGHT: -1, Hand.HIGH_CARD: 1},
    _ROYAL: {Hand.ROYAL_FLUSH: 1, Hand.FLUSH: -1, Hand.STRAIGHT: -1, Hand.HIGH_CARD: 1},
}.items():
    _TO_HANDS[_kind, [hand.index for hand in _moves]] = list(_moves.values())

#: For one rank: the cards that each line holds, and the unseen ones open to the first, to the second and to both.
_Rank: TypeAlias = tuple[int, int, int, int, int]


@lru_cache(maxsize=256)
def count_both(one: int, other: int, unseen: int, *, crossing: bool) -> NDArray[np.int64]:
    """The ways to each pair of hands. If the lines are ``crossing``, they share one empty square."""
    found = [[0] * len(_TO_HANDS) for _ in _TO_HANDS]
    for shared in [1 << card.index for card in DECK if unseen >> card.index & 1] if crossing else [0]:
        first, second, left = one | shared, other | shared, unseen ^ shared
        wanted = SIDE - first.bit_count(), SIDE - second.bit_count()
        others = _choices(second, left)
        for kind, mine in _choices(first, left):
            for other_kind, theirs in others:
                ranks = sorted(map(_rank, mine, theirs), reverse=True)
                for (matches, other_matches), ways in _by_matches(
                    tuple(ranks), *wanted, kind > 0, other_kind > 0
                ):
                    found[kind + matches][other_kind + other_matches] += ways
    return _TO_HANDS.T @ np.array(found, np.int64) @ _TO_HANDS


def _choices(line: int, unseen: int) -> list[tuple[int, list[tuple[int, int]]]]:
    """Each way to hold a line back, with the cards of each rank that it then holds and may take."""
    held = [(line >> shift & 15).bit_count() for shift in _SHIFTS]
    allowed = [(0, unseen)]
    if max(held) < 2:
        fresh = unseen & sum(15 << shift for shift, count in zip(_SHIFTS, held, strict=True) if not count)
        suits, runs = ([each for each in sets if line & each == line] for sets in (SUIT_SETS, RUN_SETS))
        allowed += [(_SUITED, fresh & suit) for suit in suits] + [(_IN_A_RUN, fresh & run) for run in runs]
        allowed += [
            (_ROYAL if run == RUN_SETS[-1] else _BOTH, fresh & suit & run) for suit in suits for run in runs
        ]
    return [
        (
            kind,
            [(0 if kind else count, cards >> shift & 15) for shift, count in zip(_SHIFTS, held, strict=True)],
        )
        for kind, cards in allowed
        if cards.bit_count() >= SIDE - line.bit_count()
    ]


@lru_cache(maxsize=8192)
def _rank(mine: tuple[int, int], theirs: tuple[int, int]) -> _Rank:
    both = (mine[1] & theirs[1]).bit_count()
    return mine[0], theirs[0], mine[1].bit_count() - both, theirs[1].bit_count() - both, both


@lru_cache(maxsize=16384)
def _by_matches(ranks: tuple[_Rank, ...], *rules: int) -> list[tuple[tuple[int, int], int]]:
    return [(state[2:], ways) for state, ways in _grown(ranks, *rules).items() if state[:2] == (0, 0)]


@lru_cache(maxsize=4096)
def _grown(
    ranks: tuple[_Rank, ...], wanted: int, other_wanted: int, *unpaired: int
) -> dict[tuple[int, int, int, int], int]:
    """The ways to take cards of these ranks, by the cards that each line still wants and its matching pairs."""
    if not ranks:
        return {(wanted, other_wanted, 0, 0): 1}
    before = _grown(ranks[:-1], wanted, other_wanted, *unpaired)
    if not any(ranks[-1]):
        return before
    grown: dict[tuple[int, int, int, int], int] = defaultdict(int)
    for (wants, other_wants, matches, other_matches), count in before.items():
        for left, other_left, more, other_more, ways in _takings(ranks[-1], wants, other_wants, *unpaired):
            grown[left, other_left, matches + more, other_matches + other_more] += count * ways
    return grown


@lru_cache(maxsize=8192)
def _takings(rank: _Rank, wants: int, other_wants: int, *unpaired: int) -> list[tuple[int, ...]]:
    """For each way to take cards of one rank: what the lines then want, the pairs that they gain, and its count."""
    held, other_held, own, other_own, both = rank
    found: list[tuple[int, ...]] = []
    for take in range(min(own + both, wants, 1 if unpaired[0] else SIDE) + 1):
        for other in range(min(other_own + both, other_wants, 1 if unpaired[1] else SIDE) + 1):
            if ways := sum(
                comb(both, common) * comb(own, take - common) * comb(other_own + both - common, other)
                for common in range(min(take, both) + 1)
            ):
                pairs = comb(held + take, 2), comb(other_held + other, 2)
                found.append((wants - take, other_wants - other, *pairs, ways))
    return found
