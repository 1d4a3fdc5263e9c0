"""One reason: a principle, the points that support it, and the words that show it on the board."""

from collections.abc import Sequence
from typing import NamedTuple

from ....engine.hands import Hand
from ....engine.squares import SIDE, Square
from ....wording import counted
from ..comparison import Contrast
from ..line_forecasts import Line
from ..principles import Principle


class Reason(NamedTuple):
    principle: Principle
    #: The points of the forecast that support it.
    weight: float
    #: A sentence that sets the two squares side by side.
    words: str
    #: What the card does wrong on the other square, as a verb phrase that does not give the best square away.
    fault: str
    #: The square that is kept for a card to come, if the reason is about one.
    crossing: Square | None = None


def contrast(both: Contrast, principle: Principle, weight: float, merit: str, fault: str) -> Reason:
    """A reason told as what the card does on each square."""
    words = f"On {both.best} the {both.hint.card.symbol} {merit}; on {both.other} it {fault}."
    return Reason(principle, weight, words, fault)


def objection(both: Contrast, principle: Principle, weight: float, fault: str, spared: str) -> Reason:
    """A reason told as the harm that the card does on the other square, and that the best square avoids."""
    words = f"On {both.other} the {both.hint.card.symbol} {fault}; {both.best} {spared}."
    return Reason(principle, weight, words, fault)


def ways_left(line: Line, hands: Sequence[Hand]) -> str:
    """The ways to make some hands, which with one card to come are its outs."""
    return counted(line.ways_to(hands), "out" if len(line.cards) == SIDE - 1 else "way")
