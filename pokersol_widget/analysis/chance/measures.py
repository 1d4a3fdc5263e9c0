"""What can be read off a deal. Every random variable is a function of some of these.

A place is where an unseen card can be: 0 to 24 are the slots of the grid, and ``FIRST_DRAW`` on are the cards to come,
in order. A measure turns the cards in its places into a whole number, its code. ``value`` says what that means.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...engine.cards import DECK, RANKS, Card
from ...engine.errors import PokerSolitaireError, quote
from ...engine.hands import HANDS, STRAIGHTS, Hand
from ...engine.squares import SIDE, SQUARES_IN_GRID
from ..progress_bars import with_progress

FIRST_DRAW = SQUARES_IN_GRID

#: A row for each deal, and a column for each of a measure's places, with the ``index`` of the card there.
Dealt: TypeAlias = NDArray[np.uint8]
Codes: TypeAlias = NDArray[np.integer]

_RUNS = [sum(1 << rank - RANKS[0] for rank in run) for run in STRAIGHTS]
#: The hand of five cards in which so many of the ten pairs match in rank, if it is no straight and no flush.
SHAPES = {
    0: Hand.HIGH_CARD,
    1: Hand.PAIR,
    2: Hand.TWO_PAIR,
    3: Hand.THREE_OF_A_KIND,
    4: Hand.FULL_HOUSE,
    6: Hand.FOUR_OF_A_KIND,
}
_CALLS_BETWEEN_UPDATES = 20_000


@dataclass(frozen=True)
class Tally:
    """Adds up a number for each card: 1 for a heart, say. For one card, the number stands for its rank or its suit."""

    places: tuple[int, ...]
    #: The number for each card of the deck.
    table: tuple[int, ...]
    meanings: tuple[Hashable, ...]

    @staticmethod
    def of_card(place: int, values: list[Hashable]) -> Tally:
        """Any function of one card, given by its value for each card of the deck."""
        meanings = tuple(dict.fromkeys(values))
        return Tally((place,), tuple(map(meanings.index, values)), meanings)

    def codes(self, cards: Dealt) -> Codes:
        found: Codes = np.array(self.table, np.uint8)[cards].sum(axis=1, dtype=np.int64)
        return found

    def value(self, code: int) -> Hashable:
        return self.meanings[code]


@dataclass(frozen=True)
class Wait:
    """How many cards come, up to and including the first that is wanted."""

    places: tuple[int, ...]
    table: tuple[int, ...]

    def codes(self, cards: Dealt) -> Codes:
        found: Codes = np.array(self.table, np.bool_)[cards].argmax(axis=1) + 1
        return found

    def value(self, code: int) -> Hashable:
        return code


@dataclass(frozen=True)
class HandOf:
    places: tuple[int, ...]
    down: tuple[Card, ...]

    def codes(self, cards: Dealt) -> Codes:
        five = [*cards.T, *(np.full(len(cards), card.index, np.uint8) for card in self.down)]
        ranks, suits = [each >> 2 for each in five], [each & 3 for each in five]
        matches = np.zeros(len(cards), np.uint8)
        for at in range(SIDE):
            for other in ranks[:at]:
                matches += other == ranks[at]
        held = np.bitwise_or.reduce([np.uint16(1) << rank for rank in ranks])
        is_run, is_suited = np.isin(held, _RUNS), np.logical_and.reduce([suit == suits[0] for suit in suits])
        found = np.array([SHAPES.get(count, HANDS[0]).index for count in range(7)], np.uint8)[matches]
        found[is_run] = Hand.STRAIGHT.index
        found[is_suited] = Hand.FLUSH.index
        found[is_run & is_suited] = Hand.STRAIGHT_FLUSH.index
        found[is_suited & (held == _RUNS[-1])] = Hand.ROYAL_FLUSH.index
        return found

    def value(self, code: int) -> Hashable:
        return HANDS[code]


@dataclass(frozen=True)
class Applied:
    """A user's function of a set of cards."""

    places: tuple[int, ...]
    down: tuple[Card, ...]
    function: Callable[[frozenset[Card]], Hashable]
    #: The code of each value that the function has given.
    _codes: dict[Hashable, int] = field(default_factory=dict, compare=False)
    _values: list[Hashable] = field(default_factory=list, compare=False)

    def codes(self, cards: Dealt) -> Codes:
        # A union copies the cards' hashes, which are slow to work out.
        alone, found = np.fromiter((frozenset([card]) for card in DECK), object), list[int]()
        for start in with_progress(range(0, len(cards), _CALLS_BETWEEN_UPDATES), "Counting", "batches"):
            batch = alone[cards[start : start + _CALLS_BETWEEN_UPDATES]]
            sets = map(frozenset.union, [frozenset(self.down)] * len(batch), *batch.T.tolist())
            values = [called(self.function, each) for each in sets]
            for value in dict.fromkeys(values):
                if self._codes.setdefault(value, len(self._values)) == len(self._values):
                    self._values.append(value)
            found += map(self._codes.__getitem__, values)
        return np.array(found, np.int64)

    def value(self, code: int) -> Hashable:
        return self._values[code]


Measure: TypeAlias = Tally | Wait | HandOf | Applied


def called(function: Callable[..., Hashable], cards: Card | frozenset[Card]) -> Hashable:
    """What a user's function gives, or an error that says on which cards it failed."""
    try:
        value = function(cards)
        hash(value)
    except Exception as error:
        given = (
            f"the card {cards}"
            if isinstance(cards, Card)
            else f"the set of cards {' '.join(map(str, sorted(cards)))}"
        )
        raise PokerSolitaireError(
            f"{quote(getattr(function, '__name__', function))} failed on {given}: {type(error).__name__}: {error}. "
            "It should give a number, a text, or True or False."
        ) from error
    return value.item() if isinstance(value, np.generic) else value
