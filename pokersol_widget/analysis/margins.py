"""How small a gap between two estimates is too small to trust. docs/hint.md says how it was measured."""

from __future__ import annotations

import numpy as np

from ..engine.scoring import Scoring
from .features import table_scale

_EMPTY_SQUARES = (6, 25)
#: In relative points, at each of those stages.
_USUAL = (0.03, 0.03)
#: The model is less sure of tables that it has seldom met.
_CUSTOM_FACTOR = 2.0


def margin(empty_squares: int, scoring: Scoring) -> float:
    """The margin in points, to two significant figures."""
    scale = float(table_scale(np.array(scoring.points, dtype=np.float64)))
    points = scale * float(np.interp(empty_squares, _EMPTY_SQUARES, _USUAL))
    return float(f"{points * (_CUSTOM_FACTOR if scoring.name == 'custom' else 1):.2g}")
