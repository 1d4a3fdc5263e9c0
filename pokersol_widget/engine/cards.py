"""Cards, and reading them as people type them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from .errors import ParseError, PokerSolitaireError, quote
from .text import TextValue, tidy

SUITS = "cdhs"
RANKS = range(2, 15)
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
RANK_LETTERS = dict(zip(RANKS, "23456789TJQKA", strict=True))
_NUMBER_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANK_NAMES = dict(zip(RANKS, (*_NUMBER_NAMES, "jack", "queen", "king", "ace"), strict=True))

# ``classify`` adds up five cards' codes. In the sum, the bits below this one say which cards are there, and
# the bits above it count how many there are of each rank.
CODE_SHIFT = 55


@dataclass(frozen=True, slots=True, init=False, eq=False, repr=False)
class Card(TextValue):
    """One of the 52 cards. An ace has rank 14, and a suit is one of ``"cdhs"``.

    >>> card = Card("10♠")
    >>> str(card), card.rank, card.suit
    ('Ts', 10, 's')
    """

    rank: int
    suit: str
    index: int = field(init=False)
    _code: int = field(init=False)
    _text: str = field(init=False)

    def __init__(self, rank: int | CardLike, suit: str | None = None) -> None:
        if suit is None and isinstance(rank, Card | str):
            named = Card.parse(rank)
            rank, suit = named.rank, named.suit
        if isinstance(rank, Card | str) or rank not in RANKS or suit is None or suit not in tuple(SUITS):
            raise PokerSolitaireError(
                f"No card has rank {quote(rank)} and suit {quote(suit)}. Ranks run from 2 to 14, and suits "
                "are 'c', 'd', 'h' and 's'. The ace of hearts is Card(14, 'h'), or Card('Ah')."
            )
        rank = int(rank)
        index = (rank - 2) * 4 + SUITS.index(suit)
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "suit", suit)
        object.__setattr__(self, "index", index)
        object.__setattr__(self, "_code", 1 << index | 5 ** (rank - 2) << CODE_SHIFT)
        object.__setattr__(self, "_text", RANK_LETTERS[rank] + self.suit)

    @staticmethod
    def parse(text: CardLike) -> Card:
        """Read one card, such as ``"Ah"``, ``"♥10"`` or ``"queen of spades"``."""
        if isinstance(text, Card):
            return text
        if isinstance(text, str) and text in _BY_TEXT:
            return _BY_TEXT[text]
        cards = list(scan_cards(text))
        if len(cards) != 1:
            raise ParseError(f"{quote(text)} holds {len(cards)} cards where one is wanted, such as 'Ah'.")
        return cards[0]

    @property
    def name(self) -> str:
        """The card in words: "seven of diamonds"."""
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    @property
    def symbol(self) -> str:
        """The card as a page prints it: "10♦"."""
        return ("10" if self.rank == 10 else self._text[0]) + SUIT_SYMBOLS[self.suit]

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __repr__(self) -> str:
        return f"Card.parse({self._text!r})"

    def _repr_html_(self) -> str:
        from ..views.board import cards_html

        return cards_html([self])


CardLike: TypeAlias = Card | str
CardsLike: TypeAlias = CardLike | Iterable[CardLike]

DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
_BY_TEXT = {str(card): card for card in DECK}

_RANK_OF = {"10": 10} | {
    spelling.lower(): rank for rank in RANKS for spelling in (RANK_LETTERS[rank], RANK_NAMES[rank])
}
_RANK_OF["deuce"] = 2
_SUIT_OF = {
    spelling: suit
    for suit, others in zip(SUITS, ("♧", "♢◆◇", "♡❤", "♤"), strict=True)
    for spelling in (suit, SUIT_NAMES[suit], SUIT_NAMES[suit][:-1], SUIT_SYMBOLS[suit], *others)
}
# Unicode's rows of cards hold a knight between the jack and the queen.
_PICTURES = {
    chr(0x1F0A0 + 16 * row + offset): _BY_TEXT[letter + suit]
    for row, suit in enumerate("shdc")
    for offset, letter in enumerate("A23456789TJ-QK", start=1)
    if letter != "-"
}


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(sorted(spellings, key=len, reverse=True))


_SEPARATORS = r"""\s,;:/\\|.+&_\-–—·•*`'"‘’“”()\[\]{}、"""
# The plural in "kings" must not be read as a spade.
_RANK = "|".join(word + "(?!s(?!pade))" * word[1:].isalpha() for word in _any_of(_RANK_OF).split("|"))
_SUIT = _any_of(_SUIT_OF)
_JOINT = r"[ _\-]*"
_CARD = re.compile(
    rf"(?P<rank>{_RANK}){_JOINT}(?:of{_JOINT})?(?P<suit>{_SUIT})"
    rf"|(?P<suit_first>{_SUIT}){_JOINT}(?P<rank_last>{_RANK})"
    rf"|(?P<picture>[{''.join(_PICTURES)}])"
    rf"|[{_SEPARATORS}]+"
)
_FILLER = re.compile(r"\b(?:and|the)\b")
_WORD = re.compile(rf"[^{_SEPARATORS}]+")


def scan_cards(text: object) -> Iterator[Card]:
    """The cards in a text, in order, repeats and all."""
    plain = _FILLER.sub(" ", tidy(text, "cards").lower())
    at = 0
    while at < len(plain):
        found = _CARD.match(plain, at)
        if found is None:
            word = next(word[0] for word in _WORD.finditer(plain) if word.end() > at)
            where = "" if word == plain.strip() else f" in {quote(text)}"
            raise ParseError(
                f"Cannot read {quote(word if where else text)}{where} as a card. Give a rank (2 to 10, J, Q, "
                "K or A) and a suit (c, d, h or s), as in 'Ah', '10♠' or 'queen of clubs'."
            )
        at = found.end()
        if found["picture"]:
            yield _PICTURES[found["picture"]]
        elif rank := found["rank"] or found["rank_last"]:
            yield _BY_TEXT[RANK_LETTERS[_RANK_OF[rank]] + _SUIT_OF[found["suit"] or found["suit_first"]]]


def require_distinct(cards: Iterable[Card], where: str) -> None:
    """Refuse a card that appears twice."""
    met: set[int] = set()
    for card in cards:
        if card.index in met:
            raise ParseError(
                f"The {card.name} ({card}) appears twice in {where}. A deck has one of each card."
            )
        met.add(card.index)


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Read any number of different cards, from text or from a list of cards and texts.

    >>> [str(card) for card in parse_cards("Ah, kh 7♥")]
    ['Ah', 'Kh', '7h']
    """
    if isinstance(cards, Card):
        return (cards,)
    if isinstance(cards, str):
        found = tuple(scan_cards(cards))
    elif isinstance(cards, Iterable) and not isinstance(cards, bytes):
        # One card past a deck is enough to show a repeat, and an endless iterator ends there.
        found = tuple(Card.parse(card) for card, _ in zip(cards, range(len(DECK) + 1), strict=False))
    else:
        raise ParseError(
            f"Cannot read {quote(cards)} as cards. Give text such as 'Ah Kh', or a list of cards."
        )
    if len({card.index for card in found}) < len(found):
        require_distinct(found, quote(cards if isinstance(cards, str) else spell(found)))
    return found


def rank_name(rank: int, count: int = 1) -> str:
    """What so many cards of a rank are called.

    >>> rank_name(6), rank_name(6, 2), rank_name(13, 3)
    ('six', 'sixes', 'kings')
    """
    name = RANK_NAMES[rank]
    return name if count == 1 else "sixes" if name == "six" else f"{name}s"


def suit_name(suit: str) -> str:
    """What one card of a suit is called: "heart"."""
    return SUIT_NAMES[suit].removesuffix("s")


def spell(items: Iterable[object]) -> str:
    """Cards or squares as canonical text: "Ah Kh 7h"."""
    return " ".join(map(str, items))
