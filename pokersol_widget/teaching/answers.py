"""Marking a typed number: what it can mean, and whether that is near enough to the answer.

An exported lesson has no Python, so js/src/lesson/numbers.js does the same. One table of cases tests both.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import Literal, TypeAlias, TypeVar

from ..engine.errors import ParseError, quote
from ..engine.text import require_text
from .arithmetic import Token, Written, sides, workings

NumberLike: TypeAlias = str | int | float | Fraction | Decimal
Verdict: TypeAlias = Literal["right", "wrong", "rough", "percent"]
_Known = TypeVar("_Known")

MAX_LENGTH = 200
#: How far off a rounded answer may be, as a share of the right one, since working is often rounded along the way.
SLACK = Fraction(1, 1000)
#: Working with rounded numbers that comes this near has the right method, and too few figures.
_NEAR = Fraction(1, 100)
#: A decimal with so many figures came from a computer, and is off by no more than this share.
_FLOAT_FIGURES, _FLOAT_NOISE = 12, Fraction(1, 10**10)
#: An answer that Python worked out can be longer than anyone types.
_LONG_FRACTION = re.compile(r"-?\d{1,2000}(?:/[1-9]\d{0,2000})?", re.ASCII)


@dataclass(frozen=True, slots=True, repr=False)
class Number:
    """A value, and how finely it was written."""

    value: Fraction
    #: The canonical spelling. A fraction stays unreduced, since its counts may be the point.
    text: str
    #: What the last digit is worth. It is 0 for a fraction.
    unit: Fraction = Fraction(0)
    #: How many significant figures were written.
    figures: int = 0

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Number.parse({self.text!r})"

    @property
    def is_count(self) -> bool:
        return self.text.lstrip("-").isdigit()

    @property
    def is_exact(self) -> bool:
        """Whether it is a fraction or was worked out from whole numbers, so that nothing in it was rounded."""
        return not self.unit and bool(_LONG_FRACTION.fullmatch(self.text))

    @staticmethod
    def parse(number: NumberLike | Number) -> Number:
        """Read an author's number, which must have only one meaning. A Python float is exact.

        >>> [Number.parse(number).text for number in ("26,1 %", "7 out of 46", "C(8,2)", 9 / 38 * 8 / 37)]
        ['26.1%', '7/46', '28', '36/703']
        """
        if isinstance(number, Number):
            return number
        if isinstance(number, Real) and not isinstance(number, Rational) and isfinite(number):
            number = _fraction_behind(Fraction(str(number))) or str(number).removesuffix(".0")
        # A plain fraction has one meaning, and marking reads thousands of them.
        if _LONG_FRACTION.fullmatch(text := str(number)) and ("/" in text or len(text) > MAX_LENGTH):
            return Number(Fraction(text), text)
        first, *others = readings(number)
        if others and "," in text and "/" not in first.text:
            raise ParseError(
                f"{quote(number)} could be {others[0].text} or {first.text}. Write the one that you mean."
            )
        return first


def _fraction_behind(value: Fraction) -> Fraction | None:
    """The fraction that a float stands for, if one comes too near to be a coincidence."""
    for digits in range(16):
        simple = value.limit_denominator(10**digits)
        if abs(simple - value) <= abs(value) / 10**13:
            return simple if abs(simple.numerator) * simple.denominator < 10**11 else None
    return None


def readings(number: NumberLike) -> list[Number]:
    """All that a typed number could mean: "1,081" is over a thousand, or a little over one.

    >>> [[one.text for one in readings(typed)] for typed in ("1,081", "p = 1 - 253/899 ≈ 0.72")]
    [['1081', '1.081'], ['646/899']]
    """
    is_number = isinstance(number, Real | Decimal) and not isinstance(number, bool)
    typed = " ".join(require_text(str(number) if is_number else number, "a number").split())
    chain: list[list[Number]] = []
    for side in sides(typed) if len(typed) <= MAX_LENGTH else []:
        meanings = [_number(*working) for working in workings(side)]
        # What comes before the numbers is their name.
        chain = [*chain, meanings] if meanings else []
    # The sides must agree, or a list of guesses would pass for one answer.
    found = next((side for side in chain if side[0].is_exact), chain[-1] if chain else [])
    found = [one for one in found if all(any(_agrees(other, one) for other in side) for side in chain)]
    if not found:
        raise ParseError(
            f"Cannot read {quote(number)} as a number. Type one, such as 3/8, 0.375 or 37.5%, or working such as "
            "C(8,2)/C(38,2), with no huge power and no sides of an equals sign that differ."
        )
    # A Python number has one meaning, even if it is spelt like a thousand in some countries.
    return found[: 1 if is_number else None]


def _number(value: Fraction, tokens: list[Token]) -> Number:
    match tokens[tokens[0] in ("+", "-") :]:
        case [Written() as one, *rest] if rest in ([], ["%"]):
            text = "-" * (tokens[0] == "-") + one.text + "%" * len(rest)
            return Number(value, text, one.unit / 100 ** len(rest), one.figures)
    text = "".join(one.text if isinstance(one, Written) else _spelt(one) for one in tokens)
    is_rounded = "%" in tokens or any(isinstance(one, Written) and not one.text.isdigit() for one in tokens)
    return Number(value, text if is_rounded or _LONG_FRACTION.fullmatch(text) else str(value))


def _spelt(token: str | Fraction) -> str:
    return token if isinstance(token, str) else f"({token})"


def _agrees(one: Number, other: Number) -> bool:
    if one.is_exact and other.is_exact:
        return one.value == other.value
    return _is_near(one, other) or _shortens(one, other, 1) or _shortens(other, one, 1)


def _is_near(one: Number, other: Number) -> bool:
    return abs(one.value - other.value) <= _NEAR * abs(other.value)


def judge_number(
    given: NumberLike,
    answer: Number,
    tolerance: Number | None = None,
    slips: Iterable[tuple[Number, _Known]] = (),
    *,
    near_fractions: bool = False,
) -> tuple[Verdict, _Known | None]:
    """The verdict on a typed number, and what goes with it in ``slips`` if it is a known wrong answer.

    With ``near_fractions`` a typed fraction has the slack of a rounded number.

    >>> [judge_number(typed, Number.parse("7/46"))[0] for typed in ("0,152", "0.2", "15.2", "9/46")]
    ['right', 'rough', 'percent', 'wrong']
    """
    meanings = readings(given)
    # A number with no text is taken to be rounded.
    loose = [Number(one.value, "") if near_fractions and one.is_exact else one for one in meanings]
    known = [
        (abs(one.value - wrong.value), one, slip)
        for wrong, slip in slips
        for one in loose
        if matches(one, wrong, tolerance)
    ]
    # A number can be near both a known wrong answer and the right one. It is then right, unless it is exactly
    # the wrong one.
    mistaken = [one for gap, one, _ in known if not gap]
    if any(matches(one, answer, tolerance) for one in loose if one not in mistaken):
        return "right", None
    if known:
        return "wrong", min(known, key=lambda entry: entry[0])[2]
    if any(_lacks_percent(one, answer, tolerance) for one in meanings):
        return "percent", None
    is_rough = not answer.is_count and any(
        _shortens(one, answer, 1) if one.unit else not one.is_exact and _is_near(one, answer)
        for one in meanings
    )
    return ("rough" if is_rough else "wrong"), None


def matches(given: Number, answer: Number, tolerance: Number | None = None) -> bool:
    """Whether a reader's number will do for an answer."""
    gap = abs(given.value - answer.value)
    if tolerance is not None:
        return gap <= tolerance.value
    if answer.is_count or (given.is_exact and answer.is_exact):
        return not gap
    if given.is_exact and answer.figures >= _FLOAT_FIGURES:
        return gap <= _FLOAT_NOISE * abs(answer.value)
    return gap <= _slack(answer) or _shortens(given, answer, 2) or _shortens(answer, given, 2)


def accepted_range(
    answer: Number, tolerance: Number | None = None, *, figures: int | None = None
) -> tuple[Fraction, Fraction]:
    """The ends of the range in which every decimal matches. A rounding of the answer can lie outside it.

    With ``figures`` it is widened just enough to hold every decimal that matches and has at least so many.

    >>> [float(end) for end in accepted_range(Number.parse("25%"))]
    [0.245, 0.255]
    >>> [float(end) for end in accepted_range(Number.parse("1/8"), figures=2)]
    [0.12, 0.13]
    """
    if tolerance is not None:
        return answer.value - tolerance.value, answer.value + tolerance.value
    inward = outward = _slack(answer)
    if answer.figures >= 2 and not answer.is_count:
        inward = max(inward, answer.unit / 2)
        outward = max(inward, answer.unit if answer.figures >= 3 else inward)
    below, above = (inward, outward) if answer.value > 0 else (outward, inward)
    ends = [answer.value - below, answer.value + above]
    if figures is not None and not answer.is_count:
        for fewest, rounding in ((2, ROUND_HALF_UP), (2, ROUND_HALF_DOWN), (3, ROUND_DOWN)):
            context = Context(max(figures, fewest), rounding)
            ends.append(Fraction(context.divide(answer.value.numerator, answer.value.denominator)))
    return min(ends), max(ends)


def _slack(answer: Number) -> Fraction:
    return Fraction(0) if answer.value.denominator == 1 else SLACK * abs(answer.value)


def _lacks_percent(given: Number, answer: Number, tolerance: Number | None) -> bool:
    """Whether a number would do for a chance, with a percent sign after it."""
    as_percent = Number(given.value / 100, "", given.unit / 100, given.figures)
    return (
        "%" not in given.text
        and 0 < answer.value < 1 < given.value
        and matches(as_percent, answer, tolerance)
    )


def _shortens(short: Number, full: Number, figures: int) -> bool:
    """Whether one number is the other rounded to at least so many figures, or cut off at three or more."""
    if short.figures < figures:
        return False
    cut = (full.value - short.value) * (1 if short.value > 0 else -1)
    return abs(cut) <= short.unit / 2 or (short.figures >= 3 and 0 < cut < short.unit)
