"""How numbers, points, chances and lists are written, wherever one is shown."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, datetime
from fractions import Fraction
from math import floor, log10
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .engine.scoring import Scoring


def minus(figure: object) -> str:
    """A figure with a true minus sign in place of a hyphen."""
    return str(figure).replace("-", "−")


def number(value: Fraction | float, places: int = 0, *, signed: bool = False) -> str:
    """A number to so many decimal places. One that rounds to zero has no sign.

    >>> number(-1234.56, 1), number(-0.01, 1), number(2, signed=True)
    ('−1,234.6', '0.0', '+2')
    """
    sign = "+" if signed and round(float(value), places) else ""
    return minus(f"{float(value):{sign}z,.{places}f}")


def places(scoring: Scoring) -> int:
    """Expected points get one decimal place, or two under a table of small numbers."""
    return 1 if max(map(abs, scoring.points)) >= 20 else 2


def points(value: Fraction | float, scoring: Scoring, *, signed: bool = False) -> str:
    """Expected points under a table."""
    return number(value, places(scoring), signed=signed)


def loss(value: Fraction | float, scoring: Scoring) -> str:
    """The points that a move gives up, with enough places that a small loss does not read as none.

    >>> from pokersol_widget import AMERICAN
    >>> loss(1.26, AMERICAN), loss(0.013, AMERICAN), loss(0, AMERICAN)
    ('1.3', '0.01', '0')
    """
    if not value:
        return "0"
    return number(value, max(places(scoring), -floor(log10(float(f"{abs(float(value)):.1g}")))))


def percent(chance: Fraction | float, *, rough: bool = False) -> str:
    """A percentage that is 0% only for the impossible and 100% only for the certain.

    A rough one is in whole percent, which is as far as a forecast can be trusted.

    >>> percent(7 / 46), percent(1 / 649740), percent(0.99996), percent(0), percent(1)
    ('15.2%', '0.00015%', '99.996%', '0%', '100%')
    """
    if chance <= 0 or chance >= 1:
        return "0%" if chance <= 0 else "100%"
    if rough:
        return "under 1%" if chance <= 0.005 else "over 99%" if chance >= 0.995 else f"{float(chance):.0%}"
    low, high = float(100 * chance), float(100 * (1 - chance))
    if low < 1e-6:
        return "<0.000001%"
    if high < 1e-6:
        return ">99.999999%"
    places = 1 - floor(log10(float(f"{low:.2g}"))) if low < 1 else -floor(log10(high))
    return f"{low:.{max(places, 1)}f}%"


def one_in(chance: Fraction | float) -> str:
    """A chance as "1 in N".

    >>> one_in(7 / 46), one_in(1 / 4), one_in(1 / 649740), one_in(0), one_in(1)
    ('1 in 6.6', '1 in 4', '1 in 649,740', 'never', 'always')
    """
    if chance <= 0 or chance >= 1:
        return "never" if chance <= 0 else "always"
    tries = float(1 / chance)
    if tries < 1.005:
        return "nearly always"
    text = f"{tries:,.{2 if tries < 2 else 1 if tries < 100 else 0}f}"
    return f"1 in {text.rstrip('0').rstrip('.') if '.' in text else text}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence does.

    >>> listed(["A1", "B2", "C3"], "or")
    'A1, B2 or C3'
    """
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    """A number with its noun, for nouns whose plural ends in s.

    >>> counted(1, "card"), counted(1200, "card")
    ('1 card', '1,200 cards')
    """
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def capital(words: str) -> str:
    """Begin with a capital, and leave the C of "column C" alone."""
    return words[:1].upper() + words[1:]


def shortened(text: str, limit: int) -> str:
    """A text of at most so many characters, ending in an ellipsis if it had to be cut.

    >>> shortened("Ada Lovelace", 8), shortened("Ada", 8)
    ('Ada Lov…', 'Ada')
    """
    return text if len(text) <= limit else text[: limit - 1] + "…"


def basis(exact: bool) -> str:
    """The word that stands beside a value, to say how far it can be trusted."""
    return "exact" if exact else "estimated"


def local_time(time: datetime) -> str:
    """A time by the user's clock, as a sentence has it: "today at 15:04" or "on 3 Mar 2026 at 09:10"."""
    local, today = time.astimezone(), date.today()
    day = {0: "today", 1: "yesterday"}.get((today - local.date()).days, f"on {local.day} {local:%b %Y}")
    return f"{day} at {local:%H:%M}"
