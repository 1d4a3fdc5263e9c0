"""One figure from each game in turn: its mean, its running mean, and whether it has changed."""

from collections.abc import Sequence
from functools import cached_property
from math import sqrt

import numpy as np

from ..intervals import Estimate, estimate, t_critical

#: With fewer games than this, the two halves are too small to compare.
FEWEST_GAMES = 6
#: The running mean is over a third of the games, within these limits.
_LEAST_WINDOW, _MOST_WINDOW = 5, 100
#: The running mean is worked out at no more than this many games, which is enough to draw it.
_MOST_POINTS = 100


class Trend:
    """
    >>> trend = Trend([30, 34, 32, 20, 24, 22])
    >>> trend.earlier.mean, trend.later.mean, trend.change.text(), trend.has_changed
    (32.0, 22.0, '−10.0 ± 4.5', True)
    """

    def __init__(self, values: Sequence[float]) -> None:
        self.values = np.array(values, dtype=np.float64)
        self.overall = estimate(self.values)
        #: How many games are in each half. Of an odd number, the middle one is in neither.
        self.half = len(values) // 2
        self.can_compare = len(values) >= FEWEST_GAMES
        self.window = min(max(len(values) // 3, _LEAST_WINDOW), _MOST_WINDOW)

    @cached_property
    def earlier(self) -> Estimate:
        return estimate(self.values[: self.half])

    @cached_property
    def later(self) -> Estimate:
        return estimate(self.values[-self.half :])

    @cached_property
    def change(self) -> Estimate:
        """The later mean less the earlier, with Welch's interval, which lets the halves differ in spread."""
        before, after = self.earlier.sd**2, self.later.sd**2
        spread = sqrt(before + after)
        freedom = (self.half - 1) * ((before + after) ** 2 / (before**2 + after**2) if spread else 2)
        margin = t_critical(int(round(freedom, 6))) * spread / sqrt(self.half)
        return Estimate(self.later.mean - self.earlier.mean, spread, margin)

    @property
    def has_changed(self) -> bool:
        """Whether the change is larger than chance would explain."""
        return self.can_compare and abs(self.change.mean) > self.change.margin

    @cached_property
    def running(self) -> dict[int, Estimate]:
        """By a game's number, the mean of the ``window`` games that end with it."""
        count = len(self.values) - self.window + 1
        ends = np.linspace(self.window, len(self.values), min(max(count, 0), _MOST_POINTS)).round()
        return {end: estimate(self.values[end - self.window : end]) for end in map(int, ends)}
