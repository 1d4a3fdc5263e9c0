"""The point tables that self-play is scored by."""

from __future__ import annotations

import numpy as np

from pokersol_widget.analysis.model.features import Array, relative_points
from pokersol_widget.engine import scoring

AMERICAN = np.array(scoring.AMERICAN.points, dtype=np.float64)
ENGLISH = np.array(scoring.ENGLISH.points, dtype=np.float64)


def sample_tables(rng: np.random.Generator, count: int) -> Array:
    """Relative points for `count` games: mostly the two usual tables, and some that a class might invent."""
    kind = rng.choice(4, size=(count, 1), p=[0.76, 0.11, 0.09, 0.04])
    usual = np.where(rng.random((count, 1)) < 0.5, AMERICAN, ENGLISH)
    shape = usual.shape

    changed = rng.random(shape) < rng.uniform(0.1, 1, (count, 1))
    perturbed = usual * np.exp(rng.normal(0, 0.6, shape) * changed)

    invented = np.exp(rng.normal(0, 1, shape)) * usual.clip(1) ** rng.random((count, 1))
    invented *= rng.random(shape) > rng.uniform(0, 0.7, (count, 1))
    invented *= np.where(rng.random(shape) < rng.choice([0, 0.2, 0.9], (count, 1), p=[0.5, 0.4, 0.1]), -1, 1)

    one_hand = np.eye(10)[rng.integers(10, size=count)]
    return relative_points(np.choose(kind, [usual, perturbed, invented, one_hand]))
