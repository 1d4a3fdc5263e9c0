"""Checks on the arguments that the calls in this layer share."""

from numbers import Real
from typing import Any

from ..engine.cards import Card
from ..engine.errors import PokerSolitaireError, quote
from ..engine.position import Position


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """Read a count. A float will do if it is whole, so that ``games=1e4`` works."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number: Any = value
        if low <= number <= high and number % 1 == 0:
            return int(number)
    raise PokerSolitaireError(
        f"{name} cannot be {quote(value)}. Use a whole number from {low:,} to {high:,}."
    )


def card_in_hand(position: Position) -> Card:
    """The card that a strategy is asked to place."""
    if not isinstance(position, Position):
        raise PokerSolitaireError(
            f"A strategy takes a Position, and {quote(position)} is not one. For a game, pass game.position."
        )
    if position.card is None:
        raise PokerSolitaireError("This position has no card in hand, so there is no square to choose.")
    return position.card
