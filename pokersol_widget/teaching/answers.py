"""Marking a typed number: what it can mean, and whether that is near enough to the answer.

An exported lesson has no Python, so js/src/lesson/numbers.js does the same. One table of cases tests both.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Literal, TypeAlias, TypeVar

from ..engine.errors import ParseError, quote
from ..engine.text import require_text, tidy

NumberLike: TypeAlias = str | int | float | Fraction | Decimal
Verdict: TypeAlias = Literal["right", "wrong", "rough", "percent"]
_Known = TypeVar("_Known")

MAX_LENGTH = 60
#: How far off an answer may be, as a share of the right one, since working is often rounded along the way.
SLACK = Fraction(1, 1000)

_WHOLE = r"[1-9]\d{0,2}(?:[, ]\d{3})+|\d+"
_FRACTION = re.compile(rf"(?:(\d+) (?=\d\d? ?/))?({_WHOLE}) ?(?:/|in|out of|of) ?({_WHOLE})", re.ASCII)
_QUOTIENT = re.compile(r"(\d*\.?\d+) ?/ ?(\d*\.?\d+)", re.ASCII)
_DECIMAL = re.compile(r"(?=[.,]?\d)(\d*)(?:[.,](\d+))?(?:e([+-]?\d\d?))?", re.ASCII)
_GROUPED = re.compile(r"([1-9]\d{0,2}([,. ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII)
_PARTS = re.compile(r"(?:[=≈~]|about)? ?([+-]?) ?(.*?) ?(%|per ?cent|points?)?\.?")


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

    @staticmethod
    def parse(number: NumberLike | Number) -> Number:
        """Read an author's number, which must have only one meaning.

        >>> Number.parse("26,1 %").text, Number.parse("7 out of 46").value
        ('26.1%', Fraction(7, 46))
        """
        if isinstance(number, Number):
            return number
        # Division in Python leaves a count as a float.
        first, *others = readings(str(number).removesuffix(".0") if isinstance(number, float) else number)
        if others and "," in str(number):
            raise ParseError(
                f"{quote(number)} could be {first.text} or {others[0].text}. Write the one that you mean."
            )
        return first


def readings(number: NumberLike) -> list[Number]:
    """All that a typed number could mean: "1,081" is a little over one, or over a thousand."""
    is_number = isinstance(number, Real | Decimal) and not isinstance(number, bool)
    typed = require_text(str(number) if is_number else number, "a number")
    # Without this, tidying would turn "1½" into "11/2", and "10²" into "102".
    spaced = re.sub("[²³¹⁰-⁹]", "^", re.sub("(?=[¼-¾⅐-⅞])", " ", typed))
    plain = " ".join(tidy(spaced, "a number").lower().split()).strip("\"'`‘’“”")
    plain = re.sub("[−–]", "-", re.sub("[⁄∕÷]", "/", plain))
    parts = _PARTS.fullmatch(plain) if len(plain) <= MAX_LENGTH else None
    # A Python number has one meaning, even if it is spelt like a thousand in some countries.
    found = _unsigned(parts[2])[: 1 if is_number else None] if parts else []
    if not parts or not found:
        raise ParseError(
            f"Cannot read {quote(number)} as a number. "
            "Type a fraction, a decimal or a percentage, such as 3/8, 0.375 or 37.5%."
        )
    sign = "-" if parts[1] == "-" else ""
    percent = "%" if parts[3] and not parts[3].startswith("point") else ""
    scale = Fraction(1, 100 if percent else 1)
    return [
        Number(
            one.value * (-scale if sign else scale), sign + one.text + percent, one.unit * scale, one.figures
        )
        for one in found
    ]


def judge_number(
    given: NumberLike,
    answer: Number,
    tolerance: Number | None = None,
    slips: Iterable[tuple[Number, _Known]] = (),
) -> tuple[Verdict, _Known | None]:
    """The verdict on a typed number, and what goes with it in ``slips`` if it is a known wrong answer.

    >>> [judge_number(typed, Number.parse("7/46"))[0] for typed in ("0,152", "0.2", "15.2", "9/46")]
    ['right', 'rough', 'percent', 'wrong']
    """
    meanings = readings(given)
    known = [
        (abs(one.value - wrong.value), slip)
        for wrong, slip in slips
        for one in meanings
        if matches(one, wrong, tolerance)
    ]
    nearest = min(known, key=lambda pair: pair[0], default=None)
    # A number can be near both a known wrong answer and the right one. It is then right, unless it is exactly
    # the wrong one.
    is_known = nearest is not None and nearest[0] == 0
    if not is_known and any(matches(one, answer, tolerance) for one in meanings):
        return "right", None
    if nearest:
        return "wrong", nearest[1]
    if any(_lacks_percent(one, answer, tolerance) for one in meanings):
        return "percent", None
    is_rough = not answer.is_count and any(_shortens(one, answer, 1) for one in meanings)
    return ("rough" if is_rough else "wrong"), None


def matches(given: Number, answer: Number, tolerance: Number | None = None) -> bool:
    """Whether a reader's number will do for an answer."""
    gap = abs(given.value - answer.value)
    if tolerance is not None:
        return gap <= tolerance.value
    if answer.is_count:
        return not gap
    return gap <= _slack(answer) or _shortens(given, answer, 2) or _shortens(answer, given, 2)


def accepted_range(answer: Number, tolerance: Number | None = None) -> tuple[Fraction, Fraction]:
    """The least and greatest exact values that match. A rounding of the answer can lie outside them.

    >>> [float(end) for end in accepted_range(Number.parse("25%"))]
    [0.245, 0.255]
    """
    if tolerance is not None:
        return answer.value - tolerance.value, answer.value + tolerance.value
    inward = outward = _slack(answer)
    if answer.figures >= 2 and not answer.is_count:
        inward = max(inward, answer.unit / 2)
        outward = max(inward, answer.unit if answer.figures >= 3 else inward)
    below, above = (inward, outward) if answer.value > 0 else (outward, inward)
    return answer.value - below, answer.value + above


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


def _unsigned(text: str) -> list[Number]:
    if fraction := _FRACTION.fullmatch(text):
        whole, above, below = (int(re.sub(r"\D", "", part or "0")) for part in fraction.groups())
        above += whole * below
        return [Number(Fraction(above, below), f"{above}/{below}")] if below else []
    if quotient := _QUOTIENT.fullmatch(text):
        top, bottom = map(Fraction, quotient.groups())
        return [Number(top / bottom, "/".join(quotient.groups()))] if bottom else []
    found = []
    if decimal := _DECIMAL.fullmatch(text):
        found.append(_decimal(decimal[1], decimal[2] or "", int(decimal[3] or 0)))
    if grouped := _GROUPED.fullmatch(text):
        found.append(_decimal(re.sub(r"\D", "", grouped[1]), grouped[3] or "", 0))
    return found


def _decimal(whole: str, places: str, exponent: int) -> Number:
    unit = Fraction(10) ** (exponent - len(places))
    text = str(int(whole or 0)) + (f".{places}" if places else "") + (f"e{exponent}" if exponent else "")
    return Number(int(whole + places) * unit, text, unit, len((whole + places).lstrip("0")))
