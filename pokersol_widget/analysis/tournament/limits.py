"""What a tournament allows each entry."""

from numbers import Real
from typing import NamedTuple

from ...engine.errors import PokerSolitaireError, quote
from ...wording import number
from ..arguments import whole_number

MAX_SECONDS = 3_600
#: An entry has this long to load, or a game's time if that is longer.
LOAD_SECONDS = 10.0
#: Time is processor time, which a busy computer does not use up. An entry that only waits is caught by the clock,
#: after this many times its allowance, or these seconds if that is longer.
CLOCK_FACTOR = 20
CLOCK_SECONDS = 30.0
#: An entry is stopped once it has lost its process in this many games.
MOST_RESTARTS = 5


class Limits(NamedTuple):
    seconds: float  #: for each game
    load_seconds: float
    megabytes: int
    least_clock_seconds: float


def read_limits(seconds: float, megabytes: int) -> Limits:
    if not isinstance(seconds, Real) or isinstance(seconds, bool) or not 0 < seconds <= MAX_SECONDS:
        raise PokerSolitaireError(
            f"seconds cannot be {quote(seconds)}. Give the time for one game: above 0, and up to {number(MAX_SECONDS)}."
        )
    megabytes = whole_number("megabytes", megabytes, 100, 1_000_000)
    return Limits(float(seconds), max(float(seconds), LOAD_SECONDS), megabytes, CLOCK_SECONDS)
