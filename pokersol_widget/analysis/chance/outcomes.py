"""Counting the outcomes of the experiment exactly, by what some measures make of them.

One or two hands are counted by formula. Otherwise the cards of any hand, or of a user's function, are listed. All else
is dealt card by card, from a deck that is sorted only into the classes that the measures can tell apart.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import permutations
from math import comb, factorial, inf, lcm, perm
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...engine.cards import Card
from .counting import card_set, count_ways
from .measures import FIRST_DRAW, Applied, Codes, Dealt, HandOf, Measure, Tally, Wait
from .two_lines import count_both

MAX_LISTED = 3_200_000
_MAX_STEPS = 8_000_000
_MAX_PLACINGS = 20_000
#: A state of the dealing is one integer, with this many bits for each of its counts.
_BITS = 6
_FIELD = 2**_BITS - 1

#: For each tuple of the measures' codes, a whole number in proportion to its chance.
Ways: TypeAlias = dict[tuple[int, ...], int]


class TooManyOutcomesError(Exception):
    """The answer must be estimated."""


def count_outcomes(measures: Sequence[Measure], unseen: Sequence[Card], empty: Sequence[int]) -> Ways:
    """``empty`` are the slots that the first cards to come will fill, in a random order."""
    listed = [each for each in measures if isinstance(each, HandOf | Applied)]
    places = {place for each in listed for place in each.places}
    if places and min(places) < FIRST_DRAW <= max(places):
        return _over_placings(measures, unseen, empty)
    hands = [each for each in measures if isinstance(each, HandOf)]
    shared = sum(len(each.places) for each in hands) - len(places)
    if len(measures) == len(hands) == 1:
        ways = count_ways(card_set(hands[0].down), card_set(unseen))
        return {(code,): count for code, count in enumerate(ways) if count}
    if len(measures) == len(hands) == 2 and shared <= 1:
        both = count_both(
            card_set(hands[0].down), card_set(hands[1].down), card_set(unseen), crossing=bool(shared)
        )
        return {codes: int(count) for codes, count in np.ndenumerate(both) if count}
    dealt = [each for each in measures if isinstance(each, Tally | Wait)]
    order = [[*listed, *dealt].index(each) for each in measures]
    return {
        tuple(codes[at] for at in order): ways
        for codes, ways in _Dealing(listed, dealt, unseen, empty).ways().items()
    }


def distinct_rows(columns: Sequence[Codes], length: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each different row of these columns first is, and how many times it comes."""
    key = np.zeros(length, np.int64)
    for column in columns:
        if int(key.max()) >= 2**38:
            key = np.unique(key, return_inverse=True)[1].astype(np.int64)
        key = key * (int(column.max()) + 1) + column
    _, first, counts = np.unique(key, return_index=True, return_counts=True)
    return first, counts


def _over_placings(measures: Sequence[Measure], unseen: Sequence[Card], empty: Sequence[int]) -> Ways:
    """Go through which card to come lands on each square that matters, so that only cards to come are left."""
    squares = sorted({place for each in measures for place in each.places if place < FIRST_DRAW})
    if perm(len(empty), len(squares)) > _MAX_PLACINGS:
        raise TooManyOutcomesError
    has_order = any(isinstance(each, Wait) for each in measures)
    alike: dict[object, list[list[Measure]]] = defaultdict(list)
    for draws in permutations(range(FIRST_DRAW, FIRST_DRAW + len(empty)), len(squares)):
        moved = dict(zip(squares, draws, strict=True))
        placed = [
            replace(each, places=tuple(moved.get(place, place) for place in each.places)) for each in measures
        ]
        regions = _regions(placed, {place for each in placed for place in each.places})
        alike[
            draws if has_order else frozenset((users, len(region)) for users, region in regions.items())
        ].append(placed)
    sizes = (_listing_size(_listed_regions(first), len(unseen)) for first, *_ in alike.values())
    if sum(sizes) > MAX_LISTED:
        raise TooManyOutcomesError
    parts = [(count_outcomes(group[0], unseen, ()), len(group)) for group in alike.values()]
    whole, total = lcm(*(sum(ways.values()) for ways, _ in parts)), Counter[tuple[int, ...]]()
    for ways, times in parts:
        scale = times * whole // sum(ways.values())
        total.update({codes: count * scale for codes, count in ways.items()})
    return total


def _regions(measures: Sequence[Measure], places: Iterable[int]) -> dict[tuple[int, ...], list[int]]:
    """The places, grouped by which of the measures use them."""
    regions = defaultdict(list)
    for place in sorted(places):
        regions[tuple(at for at, each in enumerate(measures) if place in each.places)].append(place)
    return regions


def _listed_regions(measures: Sequence[Measure]) -> list[list[int]]:
    listed = [each for each in measures if isinstance(each, HandOf | Applied)]
    return list(_regions(listed, {place for each in listed for place in each.places}).values())


def _listing_size(regions: list[list[int]], cards: int) -> int:
    size = 1
    for region in regions:
        size, cards = size * comb(cards, len(region)), cards - len(region)
    return size


def _listing(regions: list[list[int]], unseen: Sequence[Card]) -> Dealt:
    """Every way to give each region a set of unseen cards."""
    if _listing_size(regions, len(unseen)) > MAX_LISTED:
        raise TooManyOutcomesError
    rows = np.zeros((1, 0), np.uint8)
    for region in regions:
        start = rows.shape[1]
        for at in range(len(region)):
            parts = []
            # A region's cards are in rising order, and enough higher ones must be left for it.
            for card in unseen[: len(unseen) - len(region) + at + 1]:
                fits = (rows[:, :start] != card.index).all(axis=1)
                part = rows[fits & (rows[:, -1] < card.index) if at else fits]
                parts.append(np.column_stack([part, np.full(len(part), card.index, np.uint8)]))
            rows = np.concatenate(parts)
    return rows


class _Dealing:
    """The ways to each state, as one place after another gets a card.

    A state has a field for each class of card in each pool, for the empty squares of each region, and for each
    measure that is dealt. Pool 0 is the deck, and each listed region has a pool of the cards that it was given.
    """

    def __init__(
        self,
        listed: Sequence[Measure],
        dealt: Sequence[Tally | Wait],
        unseen: Sequence[Card],
        empty: Sequence[int],
    ) -> None:
        self._listed, self._dealt, self._unseen, self._empty = listed, dealt, unseen, empty
        self._pools = _listed_regions(listed)
        self._pool_of = {place: at for at, region in enumerate(self._pools, start=1) for place in region}
        self._class_of = {card.index: tuple(each.table[card.index] for each in dealt) for card in unseen}
        self._classes = list(dict.fromkeys(self._class_of.values()))
        self._squares = list(_regions([*dealt, *listed], empty).values())
        self._first_region = len(self._classes) * (1 + len(self._pools))
        self._first_measure = self._first_region + len(self._squares)
        self._states: dict[int, int] = {}
        self._steps = 0

    def ways(self) -> Ways:
        starts = self._start()
        used = {place for each in (*self._listed, *self._dealt) for place in each.places}
        regions = list(enumerate(self._squares, start=self._first_region))
        # Cards are alike until they are looked at, so the places that no measure uses need none.
        for draw in sorted(place for place in used if place >= FIRST_DRAW):
            lands = draw - FIRST_DRAW < len(self._empty)
            self._step(
                [(field, [draw, squares[0]]) for field, squares in regions] if lands else [(None, [draw])]
            )
            self._forget(draw)
        for field, squares in regions:
            for _ in squares if squares[0] in used else ():
                self._step([(field, squares[:1])], is_filling=True)
        found: Ways = defaultdict(int)
        fields, top = range(len(self._dealt)), _BITS * len(self._dealt)
        for state, ways in self._states.items():
            left = sum(state >> _BITS * at & _FIELD for at in range(len(self._classes)))
            state >>= _BITS * self._first_measure
            codes = starts[state >> top] + tuple(state >> _BITS * at & _FIELD for at in fields)
            found[codes] += ways * factorial(left)
        return found

    def _start(self) -> list[tuple[int, ...]]:
        """List the cards of the listed measures. Each state's top bits number its codes in the result."""
        cards, places = (
            _listing(self._pools, self._unseen),
            [place for region in self._pools for place in region],
        )
        codes = [
            each.codes(cards[:, [places.index(place) for place in each.places]]) for each in self._listed
        ]
        numbers = np.zeros(max(self._class_of, default=0) + 1, np.uint8)
        numbers[list(self._class_of)] = [self._classes.index(each) for each in self._class_of.values()]
        classes = [
            column
            for region in self._pools
            for column in np.sort(numbers[cards[:, [places.index(place) for place in region]]], axis=1).T
        ]
        first, counts = distinct_rows(codes + classes, len(cards))
        self._spend(len(first) * len(places))
        opening = sum(1 << _BITS * self._classes.index(each) for each in self._class_of.values())
        opening += sum(
            len(squares) << _BITS * at for at, squares in enumerate(self._squares, start=self._first_region)
        )
        starts: dict[tuple[int, ...], int] = {}
        for row, count in zip(first.tolist(), counts.tolist(), strict=True):
            number = starts.setdefault(tuple(int(column[row]) for column in codes), len(starts))
            state = opening + (number << _BITS * (self._first_measure + len(self._dealt)))
            for place, column in zip(places, classes, strict=True):
                taken = 1 << _BITS * int(column[row])
                state += (taken << _BITS * len(self._classes) * self._pool_of[place]) - taken
            self._states[state] = count
        return list(starts)

    def _step(self, targets: Sequence[tuple[int | None, list[int]]], *, is_filling: bool = False) -> None:
        """Deal one card. A target is the field of the region that it may land in, and the places that it is then in."""
        self._spend(len(self._states) * len(targets) * len(self._classes))
        grown: dict[int, int] = defaultdict(int)
        for field, places in targets:
            pool = max(self._pool_of.get(place, 0) for place in places)
            moves = [self._move(at, pool, places) for at in range(len(self._classes))]
            square = 0 if field is None else 1 << _BITS * field
            for state, ways in self._states.items():
                room = 1 if field is None else state >> _BITS * field & _FIELD
                if is_filling and not room:
                    grown[state] += ways
                for shift, change, waits in moves if room else ():
                    if cards := state >> shift & _FIELD:
                        after = state + change - square
                        for mask, wait in waits:
                            after |= 0 if state & mask else wait
                        grown[after] += ways * cards * (1 if is_filling else room)
        self._states = grown

    def _forget(self, draw: int) -> None:
        """Join the deck's classes that only a measure which has now had its last card could tell apart."""
        last = [
            max(each.places, default=0) if min(each.places, default=0) >= FIRST_DRAW else inf
            for each in self._dealt
        ]
        if draw not in last:
            return
        looks = [
            [amount for amount, end in zip(kind, last, strict=True) if end > draw] for kind in self._classes
        ]
        shifts = [(_BITS * at, _BITS * looks.index(look)) for at, look in enumerate(looks)]
        if all(old == new for old, new in shifts):
            return
        joined: dict[int, int] = defaultdict(int)
        for state, ways in self._states.items():
            joined[
                state + sum((state >> old & _FIELD) * ((1 << new) - (1 << old)) for old, new in shifts)
            ] += ways
        self._states = joined

    def _move(self, kind: int, pool: int, places: list[int]) -> tuple[int, int, list[tuple[int, int]]]:
        """For a card of one class: where its pool's count is, what it adds to a state, and the waits that it ends."""
        shift = _BITS * (pool * len(self._classes) + kind)
        change, waits = -(1 << shift), []
        for at, (each, amount) in enumerate(zip(self._dealt, self._classes[kind], strict=True)):
            own = _BITS * (self._first_measure + at)
            if isinstance(each, Tally):
                change += any(place in each.places for place in places) * amount << own
            elif amount and places[0] >= FIRST_DRAW:
                waits.append((_FIELD << own, places[0] - FIRST_DRAW + 1 << own))
        return shift, change, waits

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MAX_STEPS:
            raise TooManyOutcomesError
