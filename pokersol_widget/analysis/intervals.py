"""The mean of a sample, and its 95% confidence interval."""

from math import atan2, cos, inf, nan, pi, sin, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..wording import number

Z = NormalDist().inv_cdf(0.975)
#: The 97.5% points of Student's t for 1 to 7 degrees of freedom, where Fisher's expansion is not close enough.
_T_FOR_FEW = (12.70620, 4.30265, 3.18245, 2.77645, 2.57058, 2.44691, 2.36462)


class Estimate(NamedTuple):
    """A sample's mean and standard deviation, and the half-width of the mean's interval."""

    mean: float
    sd: float
    margin: float

    @property
    def interval(self) -> tuple[float, float]:
        return self.mean - self.margin, self.mean + self.margin

    def text(self, places: int = 1) -> str:
        """The mean with its margin: "108.2 ± 1.9"."""
        mean = number(self.mean, places)
        return mean if self.margin == inf else f"{mean} ± {number(self.margin, places)}"

    def range_text(self, places: int = 1) -> str:
        """The interval: "106.3 to 110.1"."""
        return "unknown" if self.margin == inf else " to ".join(number(end, places) for end in self.interval)

    @property
    def places(self) -> int:
        """Enough decimal places to show the margin."""
        return next((places for places in (1, 2) if not 0 < self.margin < 3 / 10**places), 3)


def estimate(values: ArrayLike) -> Estimate:
    """Student's interval. One value says nothing of the spread, so its margin is infinite.

    >>> estimate([8, 10, 12]).text()
    '10.0 ± 5.0'
    """
    sample = np.asarray(values)
    mean = float(sample.mean(dtype=np.float64))
    if len(sample) < 2:
        return Estimate(mean, nan, inf)
    sd = float(sample.std(ddof=1, dtype=np.float64))
    return Estimate(mean, sd, t_critical(len(sample) - 1) * sd / sqrt(len(sample)))


def p_value(differences: ArrayLike) -> float:
    """Student's chance of a mean at least this far from zero, in either direction, if the true mean is zero.

    >>> round(p_value([8, 10, 12]), 4)
    0.0131
    """
    freedom, (mean, sd, _) = np.size(differences) - 1, estimate(differences)
    if not freedom or not mean:
        return 1.0
    # With whole degrees of freedom, the area under Student's curve is a finite series in this angle.
    angle, odd = atan2(abs(mean) * sqrt((freedom + 1) / freedom), sd), freedom % 2
    steps = 2 * np.arange(1, freedom // 2) + odd
    series = sin(angle) * (1 + float(np.cumprod((steps - 1) / steps * cos(angle) ** 2).sum()))
    inside = 2 / pi * (angle + series * cos(angle) * (freedom > 1)) if odd else series
    return max(1 - inside, 0.0)


def t_critical(freedom: int) -> float:
    """The 97.5% point of Student's t, to four decimal places: from a table, then by Fisher's expansion."""
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + float(sum(term / freedom**power for power, term in enumerate(terms, start=1)))
