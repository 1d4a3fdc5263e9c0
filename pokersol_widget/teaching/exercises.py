"""Exercises that check themselves, for notebooks.

A cell holds the reader's answer and a fingerprint of the right one, so that a glance gives nothing away::

    answer = ...
    check(answer, "5d1f0c3a", nudge="How many hearts are unseen?")

To set an exercise, get the key from ``fingerprint``. Where the answer is a function or an estimate, use
``check_that``.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from hashlib import sha256
from itertools import islice, product
from math import floor, isfinite, log10
from typing import Any

from ..engine.errors import ParseError
from .answers import Number, judge_number, readings

PROMPT = "Not answered yet. Put your answer in place of the three dots, and run the cell again."
RIGHT = "✓ Right."
WRONG = "✗ Not yet."
CLOSE = (
    "Close. Give an expression or at least three significant figures, and write a chance as 0.123, not 12.3."
)

_DIGITS = 3
_MOST_SPELLINGS = 1000


class Checked:
    """What a check gives. It is true only for a right answer, so ``assert check(...)`` serves an autograder."""

    def __init__(self, said: str) -> None:
        self._is_right = said == RIGHT
        print(said.strip())

    def __bool__(self) -> bool:
        return self._is_right

    def __repr__(self) -> str:
        return repr(self._is_right)

    def _ipython_display_(self) -> None:
        """A notebook has the printed words already, and shows nothing more."""


def fingerprint(answer: object) -> str:
    """The key to an answer. Numbers count to three significant figures, and capitals in text are ignored.

    >>> fingerprint(7 / 46) == fingerprint(0.152) == fingerprint("15.2%")
    True

    A whole number counts in full:

    >>> fingerprint(5108) == fingerprint(5110)
    False
    """
    return _keys(answer)[0]


def check(answer: object, key: str, *, nudge: str = "", slips: Mapping[str, str] | None = None) -> Checked:
    """Say whether an answer has this fingerprint. ``slips`` maps likely mistakes' keys to replies.

    >>> check(0.25, fingerprint("1/4"))
    ✓ Right.
    True
    >>> check(1 / 3, fingerprint("1/4"), nudge="There are four suits.")
    ✗ Not yet. There are four suits.
    False
    """
    if _is_blank(answer):
        return Checked(PROMPT)
    keys = _keys(answer)
    slip = next((reply for wrong, reply in (slips or {}).items() if wrong in keys), None)
    if key in keys:
        return Checked(RIGHT)
    if slip is None and _is_close(answer, key):
        return Checked(CLOSE)
    return Checked(f"{WRONG} {nudge if slip is None else slip}")


def check_that(answer: Any, test: Callable[[Any], object], *, nudge: str = "") -> Checked:
    """Say whether an answer passes a test. A test that raises is reported, and stops nothing.

    >>> check_that(12, lambda games: games > 100, nudge="That is too few.")
    ✗ Not yet. That is too few.
    False
    """
    if _is_blank(answer):
        return Checked(PROMPT)
    try:
        passed = bool(test(answer))
    except Exception as error:
        return Checked(f"{WRONG} Checking your answer raised {type(error).__name__}: {error}")
    return Checked(RIGHT if passed else f"{WRONG} {nudge}")


def _is_blank(answer: object) -> bool:
    return answer is ... or answer is None


def _is_close(answer: object, key: str) -> bool:
    """Whether the answer is a rough form of the right number, or is that number with its percent sign left out."""
    for value in filter(None, _values(answer)):
        step = 10.0 ** (floor(log10(abs(value))) - _DIGITS + 1)
        for offset, scale in product(range(-5, 6), (1, 100)):
            if _hash(near := _rounded((value + offset * step) / scale)) == key:
                with suppress(ParseError):
                    return judge_number(f"{value:g}", Number.parse(near))[0] != "wrong"
    return False


def _keys(answer: object) -> list[str]:
    return [_hash(spelling) for spelling in _spellings(answer)]


def _hash(spelling: str) -> str:
    return sha256(spelling.encode("utf-8", "replace")).hexdigest()[:8]


def _spellings(answer: object) -> list[str]:
    """The canonical texts that an answer can stand for. The first is the one that its fingerprint hides."""
    if isinstance(answer, list | tuple | set | frozenset):
        choices = islice(product(*map(_spellings, answer)), _MOST_SPELLINGS)
        return [", ".join(parts if isinstance(answer, list | tuple) else sorted(parts)) for parts in choices]
    values = _values(answer)
    exact = [str(int(value)) if value.is_integer() else _rounded(value) for value in values]
    text = " ".join(str(answer).casefold().split()).replace("_", " ")
    return list(dict.fromkeys([*exact, *map(_rounded, values), text]))


def _values(answer: object) -> list[float]:
    """What an answer can mean as a number. "5,108" has two meanings, and 5108 comes first, to be fingerprinted."""
    with suppress(ParseError, OverflowError):
        if isinstance(answer, int | float | Fraction) and not isinstance(answer, bool):
            values = [float(answer)]
        else:
            values = [float(one.value) for one in readings(str(answer))]
        # Arithmetic in floats can leave a whole number, zero too, very slightly off.
        return [float(f"{round(value, 12):.13g}") for value in values if isfinite(value)]
    return []


def _rounded(value: float) -> str:
    return f"{value:.{_DIGITS - 1}e}"
