"""Kinds of card to ask about: the suits, the colours and some groups of ranks."""

from collections.abc import Callable

from ...engine.cards import DECK, SUITS, Card, rank_name, suit_name
from ...engine.position import Position


class Kind:
    def __init__(self, one: str, several: str, test: Callable[[Card], bool]) -> None:
        self.one, self.several, self.cards = one, several, frozenset(filter(test, DECK))

    def __call__(self, card: Card) -> bool:
        return card in self.cards

    def left(self, position: Position) -> frozenset[Card]:
        return self.cards.intersection(position.unseen)

    def words(self, position: Position) -> str:
        total, left = len(self.cards), len(self.left(position))
        return f"The board shows {total - left} of the {total} {self.several}, which leaves {left}."


def _suit(suit: str) -> Kind:
    return Kind(f"a {suit_name(suit)}", f"{suit_name(suit)}s", lambda card: card.suit == suit)


def _up_to(top: int) -> Kind:
    words = f"from two to {rank_name(top)}"
    return Kind(f"a card {words}", f"cards {words}", lambda card: card.rank <= top)


OF_A_SUIT = [_suit(suit) for suit in SUITS]
OF_A_COLOUR = [
    Kind("red", "red cards", lambda card: card.suit in "dh"),
    Kind("black", "black cards", lambda card: card.suit in "cs"),
]
OF_SOME_RANKS = [
    Kind("a face card (jack, queen or king)", "jacks, queens and kings", lambda card: 10 < card.rank < 14),
    *map(_up_to, range(4, 11)),
]
