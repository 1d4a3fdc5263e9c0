"""Exact values and forecasts for boards with a few squares empty.

Each filled-in square gets an array axis over the unseen cards. Working back over the subsets of empty
squares, a subset's array is the sum over the next card of the best square for it. All sums are whole
numbers, with one division at the end. The last card is summed line by line, which spares the largest array.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement
from math import lcm, perm

import numpy as np

from ...engine.cards import DECK
from ...engine.hands import HANDS, classify
from ...engine.squares import LINES
from ..model.features import Array

Slots = tuple[int, ...]

#: A number for each rank such that any five ranks, repeats allowed, have a sum of their own.
_RANK_KEYS = np.array([0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415], dtype=np.int32)
#: Stands for the hand of a line that is given one card twice. It scores nothing.
_NO_HAND = len(HANDS)


class Endgame:
    """A board with at most five squares empty and no card in hand, under best play.

    `slots` holds 25 card indices, row by row, with -1 for an empty square.
    """

    def __init__(self, slots: Sequence[int], points: Sequence[int]) -> None:
        board = np.array(slots)
        self.empty: Slots = tuple(np.flatnonzero(board < 0).tolist())
        self.unseen: list[int] = sorted(set(range(len(DECK))) - set(slots))
        self._points = np.array([*points, 0], dtype=np.int32)
        self._gaps = [tuple(line[board[line] < 0].tolist()) for line in np.array(LINES)]
        self._hands = [_final_hands(board[line], self.unseen) for line in np.array(LINES)]
        self._totals: dict[Slots, Array] = {}
        self._line_totals: dict[int, Array] = {}

    def value(self) -> Fraction:
        """The expected final score."""
        return Fraction(int(self._total(())), self._orders(0))

    def replies(self) -> dict[int, dict[int, Fraction]]:
        """For each card that could come next, the expected final score of putting it on each empty slot."""
        totals = {slot: self._total((slot,)).tolist() for slot in self.empty}
        return {
            card: {slot: Fraction(total[at], self._orders(1)) for slot, total in totals.items()}
            for at, card in enumerate(self.unseen if self.empty else [])
        }

    def chances(self) -> list[list[Fraction]]:
        """[line][hand]: the chance of each final hand. Later moves that tie share their chance equally."""
        tally = np.zeros((len(LINES), _NO_HAND + 1))
        for filled, weight in self._weights_before_last().items():
            for line in range(len(LINES)):
                tally[line] += self._tally(line, filled, weight)
        # These are whole numbers far below 2**53, so the floats hold them exactly.
        counts = tally[:, :_NO_HAND].astype(np.int64).tolist()
        return [[Fraction(count, sum(line)) for count in line] for line in counts]

    def _orders(self, dealt: int) -> int:
        """The number of ways to deal the rest, once so many cards have come."""
        return perm(len(self.unseen) - dealt, len(self.empty) - dealt)

    def _total(self, filled: Slots) -> Array:
        """By the cards on the `filled` slots: the final score summed over every way to deal the rest.

        An entry that names one card twice means nothing.
        """
        if filled not in self._totals:
            if len(filled) == len(self.empty):
                total = self._finished_points(filled)
            elif len(filled) == len(self.empty) - 1:
                total = self._sum_over_last_card(filled)
            else:
                best = reduce(np.maximum, self._choices(filled).values())
                total = _blank_repeats(best, 0).sum(axis=-1, dtype=np.int64)
            self._totals[filled] = total
        return self._totals[filled]

    def _choices(self, filled: Slots) -> dict[int, Array]:
        """For each open slot, the totals if the next card goes there, with that card on the last axis."""
        choices = {}
        for slot in self.empty:
            if slot not in filled:
                after = _with(filled, slot)
                choices[slot] = np.moveaxis(self._total(after), after.index(slot), -1)
        return choices

    def _finished_points(self, filled: Slots) -> Array:
        total = np.zeros((1,) * len(filled), dtype=np.int32)
        for gaps, hands in zip(self._gaps, self._hands, strict=True):
            if set(gaps) <= set(filled):
                total = total + self._spread(self._points[hands], gaps, filled)
        return total

    def _sum_over_last_card(self, filled: Slots) -> Array:
        terms = [self._finished_points(filled) * (len(self.unseen) - len(filled))]
        for line, gaps in enumerate(self._gaps):
            known = tuple(slot for slot in gaps if slot in filled)
            if known == gaps:
                continue
            terms.append(self._spread(self._line_total(line), known, filled))
            # That counted the cards that have gone to other lines, and they cannot come last as well.
            for slot in set(filled) - set(known):
                terms.append(self._spread(-self._points[self._hands[line]], _with(known, slot), filled))
        total: Array = reduce(np.add, sorted(terms, key=np.size))
        return np.broadcast_to(total, (len(self.unseen),) * len(filled))

    def _line_total(self, line: int) -> Array:
        """A line's points summed over its last card, a slice at a time so that memory stays small."""
        if line not in self._line_totals:
            self._line_totals[line] = reduce(np.add, map(self._points.take, self._hands[line]))
        return self._line_totals[line]

    def _spread(self, values: Array, slots: Slots, filled: Slots) -> Array:
        """Line up an array over some of the filled slots with their axes.

        A line's hand does not depend on the order of its cards, so no axis needs moving.
        """
        return np.reshape(values, [len(self.unseen) if slot in slots else 1 for slot in filled])

    def _weights_before_last(self) -> dict[Slots, Array]:
        """How often best play reaches each board with one square left, in whole numbers."""
        weights: dict[Slots, Array] = {(): np.ones((), dtype=np.int32)}
        for open_slots in range(len(self.empty), 1, -1):
            parts = np.int32(lcm(*range(1, open_slots + 1)))
            reached: dict[Slots, list[Array]] = defaultdict(list)
            for filled, weight in weights.items():
                choices = self._choices(filled)
                best = reduce(np.maximum, choices.values())
                is_best = {slot: totals == best for slot, totals in choices.items()}
                ties = sum(flags.astype(np.int32) for flags in is_best.values())
                share = _blank_repeats(weight[..., None] * parts // ties, 0)
                for slot, flags in is_best.items():
                    after = _with(filled, slot)
                    reached[after].append(np.moveaxis(share * flags, -1, after.index(slot)))
            weights = {filled: reduce(np.add, ways) for filled, ways in reached.items()}
        return weights

    def _tally(self, line: int, filled: Slots, weight: Array) -> Array:
        """Count a line's final hands over the weighted boards and every last card."""
        gaps, hands = self._gaps[line], self._hands[line]

        def count(slots: Slots) -> Array:
            others = tuple(axis for axis, slot in enumerate(filled) if slot not in slots)
            weights = np.ravel(weight.sum(axis=others, dtype=np.float64))
            parts = hands.reshape(-1, len(weights))
            counts: Array = np.sum([np.bincount(part, weights, _NO_HAND + 1) for part in parts], axis=0)
            return counts

        known = tuple(slot for slot in gaps if slot in filled)
        if known == gaps:
            return count(known) * (len(self.unseen) - len(filled))
        tally: Array = count(known) - sum(count(_with(known, slot)) for slot in filled if slot not in known)
        return tally


def _with(slots: Slots, slot: int) -> Slots:
    return tuple(sorted((*slots, slot)))


def _blank_repeats(values: Array, blank: int) -> Array:
    """Overwrite, in place, each entry that has the same index on two axes."""
    for first, second in combinations(range(values.ndim), 2):
        diagonal = np.arange(len(values))
        np.moveaxis(values, (first, second), (0, 1))[diagonal, diagonal] = blank
    return values


def _final_hands(line: Array, unseen: list[int]) -> Array:
    """The hand that a line makes for every way to fill it, with an axis for each of its gaps."""
    held, cards = line[line >= 0], np.array(unseen)
    gaps = len(line) - len(held)
    plain, suited = _hands_by_key()

    def hands(table: Array, choice: Array) -> Array:
        keys, first = _RANK_KEYS[choice // 4], _RANK_KEYS[held // 4].sum()
        if not gaps:
            return np.array(table[first])
        rest = reduce(np.add.outer, [keys] * (gaps - 1), np.intp(first))
        return np.stack([table[key:].take(rest) for key in keys])

    result = hands(plain, cards)
    for suit in range(4):
        if (held % 4 == suit).all():
            matching = np.flatnonzero(cards % 4 == suit)
            if len(matching) >= gaps:
                result[np.ix_(*[matching] * gaps)] = hands(suited, cards[matching])
    return _blank_repeats(result, _NO_HAND)


@cache
def _hands_by_key() -> tuple[Array, Array]:
    """The hand for each sum of five rank keys: in mixed suits, and all in one suit."""
    plain = np.full(5 * int(_RANK_KEYS[-1]) + 1, _NO_HAND, dtype=np.int8)
    suited = plain.copy()
    keys = _RANK_KEYS.tolist()
    for ranks in combinations_with_replacement(range(13), 5):
        key = sum(keys[rank] for rank in ranks)
        if ranks[0] != ranks[4]:
            plain[key] = classify([DECK[4 * rank + at % 4] for at, rank in enumerate(ranks)]).index
        if len(set(ranks)) == 5:
            suited[key] = classify([DECK[4 * rank] for rank in ranks]).index
    return plain, suited
