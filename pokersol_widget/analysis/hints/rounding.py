"""Rounding figures so that, as they are shown, they still add up."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from ... import wording
from ...engine.scoring import Scoring
from .valuation import Value


def rounded(value: Value, places: int) -> Fraction:
    """The number that ``wording.number`` would show."""
    return Fraction(f"{float(value):.{places}f}")


def adding_up(parts: Sequence[Value], total: Value, places: int) -> list[Fraction]:
    """Round each part down or up, so that they add to the rounded total. The largest remainders go up.

    >>> [float(part) for part in adding_up([0.26, 0.27, 0.47], 1, places=1)]
    [0.2, 0.3, 0.5]
    """
    units = [Fraction(part) * 10**places for part in parts]
    whole = [floor(each) for each in units]
    short = int(rounded(total, places) * 10**places) - sum(whole)
    for index in sorted(range(len(parts)), key=lambda index: whole[index] - units[index])[:short]:
        whole[index] += 1
    return [Fraction(each, 10**places) for each in whole]


def loss_places(loss: Value, scoring: Scoring) -> int:
    """The decimal places for figures that must add up to a loss, as ``wording.loss`` shows it."""
    return max(wording.places(scoring), len(wording.loss(loss, scoring).partition(".")[2]))
