"""A tournament's entries, read from a folder or a dict."""

from __future__ import annotations

import os
import pickle
import runpy
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from ...engine.errors import PokerSolitaireError, quote
from ...files import PathLike, as_path
from ..simulation.pickling import pack
from ..simulation.player import Strategy, name_of
from .outcomes import Problem

EntriesLike: TypeAlias = PathLike | Mapping[str, Strategy]

MAX_ENTRIES = 500


@dataclass(frozen=True)
class Entry:
    name: str
    #: A Python file, or a pickled function.
    source: Path | bytes
    #: Code that gives the strategy, for replaying a move.
    code: str

    def load(self) -> object:
        """The entry's ``strategy``, or None. This runs its code, so only its own process calls it."""
        if isinstance(self.source, bytes):
            return pickle.loads(self.source)
        # Last on the path, so that an entry called random.py hides no library.
        sys.path.append(str(self.source.parent))
        return runpy.run_path(str(self.source), run_name="entry").get("strategy")


def read_entries(entries: EntriesLike) -> list[Entry | Problem]:
    """Each entry, or the reason why it cannot be one."""
    if isinstance(entries, Mapping):
        _require_count(len(entries), "The dict has")
        return [_from_function(name, strategy) for name, strategy in entries.items()]
    if isinstance(entries, str | os.PathLike):
        return _from_folder(as_path(entries))
    raise PokerSolitaireError(
        f"{quote(entries)} is not a set of entries. Give a folder of .py files, or {{name: function}}."
    )


def _from_function(name: object, strategy: object) -> Entry | Problem:
    if not isinstance(name, str) or not name.strip():
        raise PokerSolitaireError(f"An entry cannot be called {quote(name)}. Give each a name, as text.")
    if not callable(strategy):
        return Problem(name, f"is {quote(strategy)}, which is not a function.")
    try:
        packed = pack(strategy)
    except Exception as error:
        return Problem(name, f"cannot be copied to a process of its own: {error}")
    return Entry(name, packed, name_of(strategy) if name_of(strategy).isidentifier() else "strategy")


def _from_folder(folder: Path) -> list[Entry | Problem]:
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__", "~")))
        found = [each for path in paths if (each := _from_path(path))]
    except OSError as error:
        raise PokerSolitaireError(
            f"Cannot read the folder {str(folder)!r}: {error.strerror}. Give the folder that holds the .py files."
        ) from error
    strays = [each for each in found if isinstance(each, Problem)]
    if strays and len(strays) == len(found):
        raise PokerSolitaireError(f"The folder {str(folder)!r} has no .py files. {strays[0]}")
    _require_count(len(found), f"The folder {str(folder)!r} has")
    return found


def _from_path(path: Path) -> Entry | Problem | None:
    """Work of the wrong kind is listed as a problem, so that no student is left out unnoticed."""
    if path.is_dir():
        holds_python = any(path.glob("*.py"))
        return (
            Problem(f"{path.name}/", "is a folder. Move its .py file up beside it.") if holds_python else None
        )
    if path.suffix == ".py":
        code = f"from runpy import run_path\n    run_path({str(path)!r})['strategy']"
        return Entry(path.stem, path.absolute(), code)
    if path.suffix.lower() == ".zip":
        return Problem(path.name, "is an archive. Unpack its .py file into the folder.")
    if {".py", ".ipynb"} & {suffix.lower() for suffix in path.suffixes}:
        return Problem(path.name, "is not a .py file. Save its code under a name that ends in .py.")
    return None


def _require_count(count: int, subject: str) -> None:
    if not 1 <= count <= MAX_ENTRIES:
        raise PokerSolitaireError(
            f"{subject} {count or 'no'} entries. Give from 1 to {MAX_ENTRIES}: each a function, or a .py file "
            "that defines strategy."
        )
