"""How small a gap between two estimates is too small to trust. docs/hint.md says how it was measured."""

from __future__ import annotations

import numpy as np

from ...engine.scoring import Scoring
from .features import table_scale

#: In relative points. With six squares empty, about nine in ten leads are nearer than this to the exact lead.
_USUAL = 0.04
#: The model is less sure of tables that it has seldom met.
_CUSTOM = 0.12


def margin(scoring: Scoring) -> float:
    """The margin in points, to one significant figure."""
    scale = float(table_scale(np.array(scoring.points, dtype=np.float64)))
    return float(f"{scale * (_CUSTOM if scoring.name == 'custom' else _USUAL):.1g}")
