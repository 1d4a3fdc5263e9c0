"""Exercises that check themselves, for notebooks.

A cell holds the reader's answer and a fingerprint of the right one, so that a glance gives nothing away::

    answer = ...
    check(answer, "5d1f0c3a", nudge="How many hearts are unseen?")

To set an exercise, get the key from ``fingerprint``. Where the answer is a function or an estimate, use
``check_that``.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from math import floor, isfinite, log10
from typing import Any

PROMPT = "Not answered yet. Put your answer in place of the three dots, and run the cell again."
RIGHT = "✓ Right."
WRONG = "✗ Not yet."
CLOSE = (
    "Close. Give an expression or at least three significant figures, and write a chance as 0.123, not 12.3."
)

_DIGITS = 3


def fingerprint(answer: object) -> str:
    """The key to an answer. Numbers count to three significant figures, and text in any case.

    >>> fingerprint(7 / 46) == fingerprint(0.152) == fingerprint("15.2%")
    True

    A whole number counts in full:

    >>> fingerprint(5108) == fingerprint(5110)
    False
    """
    return sha256(_canonical(answer).encode("utf-8", "replace")).hexdigest()[:8]


def check(answer: object, key: str, *, nudge: str = "", slips: Mapping[str, str] | None = None) -> None:
    """Say whether an answer has this fingerprint. ``slips`` maps likely mistakes' keys to replies.

    >>> check(0.25, fingerprint("1/4"))
    ✓ Right.
    >>> check(1 / 3, fingerprint("1/4"), nudge="There are four suits.")
    ✗ Not yet. There are four suits.
    """
    if _is_blank(answer):
        print(PROMPT)
        return
    found = fingerprint(answer)
    if found == key:
        print(RIGHT)
    elif key in map(fingerprint, _lookalikes(answer)):
        print(CLOSE)
    else:
        print(f"{WRONG} {(slips or {}).get(found, nudge)}".strip())


def check_that(answer: Any, test: Callable[[Any], object], *, nudge: str = "") -> None:
    """Say whether an answer passes a test. A test that raises is reported, and stops nothing.

    >>> check_that(12, lambda games: games > 100, nudge="That is too few.")
    ✗ Not yet. That is too few.
    """
    if _is_blank(answer):
        print(PROMPT)
        return
    try:
        passed = bool(test(answer))
    except Exception as error:
        print(f"{WRONG} Checking your answer raised {type(error).__name__}: {error}")
    else:
        print(RIGHT if passed else f"{WRONG} {nudge}".strip())


def _is_blank(answer: object) -> bool:
    return answer is ... or answer is None


def _lookalikes(answer: object) -> list[float]:
    """What a number could have been before it was rounded too far, or lost its percent sign."""
    number = _number(answer)
    if not number:
        return []
    meant = [number]
    if float(f"{number:.{_DIGITS - 1}g}") == number:
        step = 10.0 ** (floor(log10(abs(number))) - _DIGITS + 1)
        meant += [number + step * offset for offset in range(-5, 6)]
    return meant + [each / 100 for each in meant]


def _number(answer: object) -> float | None:
    text = "".join(str(answer).split())
    with suppress(ValueError, ZeroDivisionError):
        top, _, bottom = text.replace(",", "").removesuffix("%").partition("/")
        number = float(top) / float(bottom or 1) / (100 if text.endswith("%") else 1)
        # Arithmetic in floats can leave a whole number, zero too, a hair off.
        return float(f"{round(number, 12):.13g}") if isfinite(number) else None
    return None


def _canonical(answer: object) -> str:
    if isinstance(answer, list | tuple):
        return ", ".join(map(_canonical, answer))
    if isinstance(answer, set | frozenset):
        return ", ".join(sorted(map(_canonical, answer)))
    number = _number(answer)
    if number is None:
        return " ".join(str(answer).casefold().split()).replace("_", " ")
    return str(int(number)) if number.is_integer() else f"{number:.{_DIGITS - 1}e}"
