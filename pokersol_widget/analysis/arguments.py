"""Checks on the plain arguments that the calls in this layer share."""

from numbers import Real
from typing import Any

from ..engine.errors import PokerSolitaireError, quote


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """Read a count. A float will do if it is whole, so that ``games=1e4`` works."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number: Any = value
        if low <= number <= high and number % 1 == 0:
            return int(number)
    raise PokerSolitaireError(
        f"{name} cannot be {quote(value)}. Use a whole number from {low:,} to {high:,}."
    )
