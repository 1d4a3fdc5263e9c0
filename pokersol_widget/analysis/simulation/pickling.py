"""Copying a strategy for another process, and finding the random generators that it carries."""

import os
import random
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO, Any

import cloudpickle
import numpy as np

from .seeding import RandomGenerator


def _global_generator(library: str) -> object:
    draw: Any = random.random if library == "python" else np.random.random
    return draw.__self__


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self.generators: list[RandomGenerator] = []

    def reducer_override(self, value: object) -> Any:
        # Otherwise ``from random import choice`` would get its own generator, which ``random.seed`` misses.
        for library in ("python", "numpy"):
            if value is _global_generator(library):
                return _global_generator, (library,)
        if (
            isinstance(value, random.Random | np.random.BitGenerator)
            and type(value) is not random.SystemRandom
        ):
            self.generators.append(value)
        return super().reducer_override(value)


def pack(value: object) -> bytes:
    """Pickle anything that a notebook cell can define."""
    buffer = BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()


def find_generators(strategy: object) -> list[RandomGenerator]:
    """The generators of its own that a copy of the strategy would take along."""
    with Path(os.devnull).open("wb") as nowhere:
        pickler = _Pickler(nowhere)
        # A strategy that cannot be copied can still be played here.
        with suppress(Exception):
            pickler.dump(strategy)
    return pickler.generators
