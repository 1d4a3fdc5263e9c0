"""A strategy's own random numbers, seeded afresh for each game so that no game depends on another."""

from __future__ import annotations

import random
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, TypeAlias

import numpy as np

Die: TypeAlias = "random.Random | np.random.BitGenerator"

# Threads share the global generators, and a Dask worker runs several threads.
_LOCK = threading.RLock()
_thread = threading.local()


def in_a_game() -> bool:
    """Whether the caller is itself a strategy in a simulation."""
    return bool(getattr(_thread, "depth", 0))


@contextmanager
def borrowed(dice: Sequence[Die]) -> Iterator[None]:
    """Take these generators and the global ones, and hand them back as they were."""
    with _LOCK:
        python_state, numpy_state = random.getstate(), np.random.get_state(legacy=False)
        states: list[Any] = [die.getstate() if isinstance(die, random.Random) else die.state for die in dice]
        _thread.depth = getattr(_thread, "depth", 0) + 1
        try:
            yield
        finally:
            _thread.depth -= 1
            for die, state in zip(dice, states, strict=True):
                if isinstance(die, random.Random):
                    die.setstate(state)
                else:
                    die.state = state
            random.setstate(python_state)
            np.random.set_state(numpy_state)


def reseed(dice: Sequence[Die], seed: str) -> None:
    """Seed the global generators and these, for one game."""
    number = int.from_bytes(sha256(f"strategy/{seed}".encode()).digest()[:16])
    random.seed(number)
    np.random.seed(number % 2**32)
    for offset, die in enumerate(dice, start=1):
        if isinstance(die, random.Random):
            die.seed(number + offset)
        else:
            die.state = type(die)(number + offset).state
