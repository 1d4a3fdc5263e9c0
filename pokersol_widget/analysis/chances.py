"""How a chance is written, wherever one is shown."""

from fractions import Fraction
from math import floor, log10


def percent(chance: Fraction | float) -> str:
    """A percentage that is 0% only for the impossible and 100% only for the certain.

    >>> percent(7 / 46), percent(1 / 649740), percent(0.99996), percent(0), percent(1)
    ('15.2%', '0.00015%', '99.996%', '0%', '100%')
    """
    if chance <= 0 or chance >= 1:
        return "0%" if chance <= 0 else "100%"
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
