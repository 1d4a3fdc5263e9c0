"""Copying a strategy for another process."""

import random
from io import BytesIO
from typing import Any

import cloudpickle
import numpy as np


def global_generator(library: str) -> object:
    draw: Any = random.random if library == "python" else np.random.random
    return draw.__self__


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        # Otherwise ``from random import choice`` would get its own generator, which ``random.seed`` misses.
        for library in ("python", "numpy"):
            if value is global_generator(library):
                return global_generator, (library,)
        return super().reducer_override(value)


def pack(value: object) -> bytes:
    """Pickle anything that a notebook cell can define."""
    buffer = BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()
