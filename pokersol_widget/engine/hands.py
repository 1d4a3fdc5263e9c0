"""The ten hands, and naming five cards as one of them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from typing import TypeAlias

from ..wording import counted, listed
from .cards import CODE_SHIFT, Card, CardsLike, parse_cards, spell
from .errors import ParseError, PokerSolitaireError, quote
from .text import tidy


class Hand(Enum):
    """What five cards make. Hands have no order, since the point tables disagree on it.

    >>> Hand.parse("Three of a kind")
    Hand.THREE_OF_A_KIND
    """

    HIGH_CARD = "high_card"
    PAIR = "pair"
    TWO_PAIR = "two_pair"
    THREE_OF_A_KIND = "three_of_a_kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full_house"
    FOUR_OF_A_KIND = "four_of_a_kind"
    STRAIGHT_FLUSH = "straight_flush"
    ROYAL_FLUSH = "royal_flush"

    @staticmethod
    def parse(text: HandLike) -> Hand:
        """Read a hand's name, in any case, with spaces, hyphens or underscores."""
        if isinstance(text, Hand):
            return text
        hand = _BY_NAME.get(re.sub(r"[\s_\-]+", "", tidy(text, "a hand").lower()))
        if hand is None:
            raise ParseError(f"{quote(text)} is not a hand. The hands are {listed(h.label for h in HANDS)}.")
        return hand

    @classmethod
    def _missing_(cls, value: object) -> Hand:
        return Hand.parse(tidy(value, "a hand"))

    @property
    def index(self) -> int:
        """The hand's place in arrays and in ``Scoring.points``."""
        return _INDEX[self._value_]

    @property
    def label(self) -> str:
        """The hand in words: "full house"."""
        return self._value_.replace("_", " ")

    @property
    def phrase(self) -> str:
        """The hand as a sentence has it: "a flush", but "two pair"."""
        counts_its_cards = self in (Hand.TWO_PAIR, Hand.THREE_OF_A_KIND, Hand.FOUR_OF_A_KIND)
        return self.label if counts_its_cards or self is Hand.HIGH_CARD else f"a {self.label}"

    def __str__(self) -> str:
        return self._value_

    def __repr__(self) -> str:
        return f"Hand.{self._name_}"

    def __hash__(self) -> int:
        return hash(self._value_)

    def __eq__(self, other: object) -> bool:
        return self._value_ == other if isinstance(other, str) else self is other


HandLike: TypeAlias = Hand | str

HANDS = tuple(Hand)
_INDEX = {hand.value: index for index, hand in enumerate(HANDS)}

_BY_NAME = {hand.value.replace("_", ""): hand for hand in HANDS} | {
    "nothing": Hand.HIGH_CARD,
    "onepair": Hand.PAIR,
    "twopairs": Hand.TWO_PAIR,
    "2pair": Hand.TWO_PAIR,
    "2pairs": Hand.TWO_PAIR,
    "trips": Hand.THREE_OF_A_KIND,
    "3ofakind": Hand.THREE_OF_A_KIND,
    "quads": Hand.FOUR_OF_A_KIND,
    "4ofakind": Hand.FOUR_OF_A_KIND,
    "royal": Hand.ROYAL_FLUSH,
}

#: The ranks of the ten straights, from ace-low up to ace-high.
STRAIGHTS = (frozenset({14, 2, 3, 4, 5}), *(frozenset(range(low, low + 5)) for low in range(2, 11)))

_BY_SHAPE = {
    (1, 1, 1, 1, 1): Hand.HIGH_CARD,
    (1, 1, 1, 2): Hand.PAIR,
    (1, 2, 2): Hand.TWO_PAIR,
    (1, 1, 3): Hand.THREE_OF_A_KIND,
    (2, 3): Hand.FULL_HOUSE,
    (1, 4): Hand.FOUR_OF_A_KIND,
}
_CARD_BITS = (1 << CODE_SHIFT) - 1

# A hand of mixed suits depends only on its ranks. Each of the 6,175 sets of ranks is stored when first met.
_BY_RANKS: dict[int, Hand] = {}


def _name(cards: Sequence[Card], *, suited: bool) -> Hand:
    ranks = Counter(card.rank for card in cards)
    if ranks.keys() == STRAIGHTS[-1] and suited:
        return Hand.ROYAL_FLUSH
    if frozenset(ranks) in STRAIGHTS:
        return Hand.STRAIGHT_FLUSH if suited else Hand.STRAIGHT
    return Hand.FLUSH if suited else _BY_SHAPE[tuple(sorted(ranks.values()))]


def classify(cards: CardsLike) -> Hand:
    """Name the one hand that five cards make.

    >>> classify("As 2d 3c 4h 5s")
    Hand.STRAIGHT
    """
    if type(cards) is not tuple and type(cards) is not list:
        cards = parse_cards(cards)
    try:
        a, b, c, d, e = cards
        total = a._code + b._code + c._code + d._code + e._code
    except (ValueError, AttributeError):
        total = 0
    # Each card sets one bit of its own, so with a repeated card fewer than five bits are set.
    if (total & _CARD_BITS).bit_count() != 5:
        return classify(_five(cards))
    if a.suit == b.suit == c.suit == d.suit == e.suit:
        return _name(cards, suited=True)
    try:
        return _BY_RANKS[total >> CODE_SHIFT]
    except KeyError:
        return _BY_RANKS.setdefault(total >> CODE_SHIFT, _name(cards, suited=False))


def _five(cards: CardsLike) -> tuple[Card, ...]:
    found = parse_cards(cards)
    if len(found) != 5:
        raise PokerSolitaireError(
            f"A hand is five cards, and {quote(spell(found))} is {counted(len(found), 'card')}."
        )
    return found
