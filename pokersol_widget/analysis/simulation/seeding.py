"""A strategy's own random numbers, seeded afresh for each game so that no game depends on another."""

from __future__ import annotations

import random
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, TypeAlias

import numpy as np

RandomGenerator: TypeAlias = "random.Random | np.random.RandomState | np.random.BitGenerator"

# Threads share the global generators, so they take turns to play.
_LOCK = threading.RLock()
_thread = threading.local()


def in_a_game() -> bool:
    """Whether the caller is itself a strategy in a simulation."""
    return bool(getattr(_thread, "depth", 0))


@contextmanager
def states_restored(generators: Sequence[RandomGenerator]) -> Iterator[None]:
    """Let a block reseed these generators and the global ones, and then put back the states that they had."""
    with _LOCK:
        python_state, numpy_state = random.getstate(), np.random.get_state(legacy=False)
        states: list[Any] = [rng.__getstate__() for rng in generators]
        _thread.depth = getattr(_thread, "depth", 0) + 1
        try:
            yield
        finally:
            _thread.depth -= 1
            for rng, state in zip(generators, states, strict=True):
                rng.__setstate__(state)  # type: ignore[union-attr]
            random.setstate(python_state)
            np.random.set_state(numpy_state)


def reseed(generators: Sequence[RandomGenerator], seed: str) -> None:
    """Seed the global generators and these, for one game."""
    number = int.from_bytes(sha256(f"strategy/{seed}".encode()).digest()[:16])
    random.seed(number)
    np.random.seed(number % 2**32)
    for offset, rng in enumerate(generators, start=1):
        if isinstance(rng, random.Random):
            rng.seed(number + offset)
        elif isinstance(rng, np.random.RandomState):
            rng.seed((number + offset) % 2**32)
        else:
            rng.state = type(rng)(number + offset).state
