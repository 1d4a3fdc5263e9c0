"""A strategy's own random numbers: finding its generators, seeding them for each game, and pickling it with them."""

from __future__ import annotations

import dis
import gc
import os
import pickle
import random
import re
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from hashlib import sha256
from importlib import import_module
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import IO, Any, TypeAlias

import cloudpickle
import numpy as np

RandomGenerator: TypeAlias = "random.Random | np.random.RandomState | np.random.BitGenerator"

# Threads share the global generators, so they take turns to play.
_LOCK = threading.RLock()
_thread = threading.local()

_STANDARD_LIBRARY = str(Path(random.__file__).parent)
_WRAPPERS = (MethodType, BuiltinMethodType, staticmethod, classmethod, property)


def _global_generator(library: str) -> object:
    draw: Any = random.random if library == "python" else np.random.random
    return draw.__self__


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        # Otherwise ``from random import choice`` would get its own generator, which ``random.seed`` misses.
        for library in ("python", "numpy"):
            if value is _global_generator(library):
                return _global_generator, (library,)
        return super().reducer_override(value)


def pack(value: object) -> bytes:
    """Pickle anything that a notebook cell can define."""
    buffer = BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()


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


def find_generators(strategy: object) -> list[RandomGenerator]:
    """The generators that a strategy holds, or that its code or its author's modules name. Libraries keep theirs."""
    with Path(os.devnull).open("wb") as nowhere, suppress(RecursionError):
        finder = _Finder(nowhere, getattr(getattr(strategy, "func", strategy), "__module__", ""))
        finder.dump(strategy)
    return finder.generators


class _Finder(pickle.Pickler):
    """Pickle walks large tables quickly and visits nothing twice, so it is given each object as a list of its parts."""

    def __init__(self, file: IO[bytes], home: str) -> None:
        super().__init__(file)
        self.generators: list[RandomGenerator] = []
        self._home = str(home).partition(".")[0]

    def reducer_override(self, value: Any) -> Any:
        if value is list:
            return NotImplemented
        parts = []
        # What cannot be looked into, such as a lock or an open file, holds no generator.
        with suppress(Exception):
            for part in self._parts(value):
                parts.append(part)
        return list, (), None, iter(parts)

    def _parts(self, value: Any) -> Iterator[object]:
        if isinstance(value, random.Random | np.random.RandomState | np.random.BitGenerator):
            is_global = value in (_global_generator("python"), _global_generator("numpy"))
            if not is_global and not isinstance(value, random.SystemRandom):
                self.generators.append(value)
        elif isinstance(value, FunctionType):
            yield from (value.__defaults__, value.__kwdefaults__, vars(value))
            yield from (gc.get_referents(cell) for cell in value.__closure__ or ())
            if self._is_authors(value.__globals__):
                yield from (value.__globals__.get(name) for name in _names_in(value.__code__, "LOAD_GLOBAL"))
                for name in _names_in(value.__code__, "IMPORT_NAME"):
                    found = find_spec(name.partition(".")[0])
                    if (
                        found
                        and found.has_location
                        and self._is_authors({"__name__": name, "__file__": found.origin})
                    ):
                        yield import_module(name)
        elif isinstance(value, ModuleType):
            if self._is_authors(vars(value)):
                yield from (part for name, part in vars(value).items() if not name.startswith("__"))
        elif isinstance(value, type):
            if value.__module__ not in sys.modules or self._is_authors(vars(sys.modules[value.__module__])):
                yield from (*value.__bases__, *(part for _, part in sorted(vars(value).items())))
        elif isinstance(value, _WRAPPERS):
            yield from (getattr(value, name, None) for name in ("__self__", "__func__", "fget"))
        elif not isinstance(value, np.ndarray) or value.dtype == object:
            yield from (type(value), vars(value) if hasattr(type(value), "cache_info") else None)
            for part in value.__reduce_ex__(4)[1:]:
                yield list(part) if isinstance(part, Iterator) else part

    def _is_authors(self, names: Mapping[str, Any]) -> bool:
        """Whether a module's names are those of a notebook, a script or the strategy's own package."""
        package, file = str(names.get("__name__")).partition(".")[0], names.get("__file__") or ""
        if package == "pokersol_widget" or package in sys.builtin_module_names:
            return False
        installed = file.startswith(_STANDARD_LIBRARY) or re.search("(site|dist)-packages", file)
        return package == self._home or not installed


@lru_cache(maxsize=1024)
def _names_in(code: CodeType, operation: str) -> list[str]:
    inner = [
        name for part in code.co_consts if isinstance(part, CodeType) for name in _names_in(part, operation)
    ]
    return [step.argval for step in dis.get_instructions(code) if step.opname == operation] + inner
