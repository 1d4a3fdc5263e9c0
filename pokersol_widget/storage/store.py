"""Records in the user's data folder, one JSON object to a line.

Homes on a JupyterHub are often on NFS, where locks fail. So each process appends to files of its own,
and reads the others'. A line that is damaged, or from a newer release, is skipped and kept.
"""

import json
import os
import warnings
from codecs import BOM_UTF8
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar
from uuid import uuid4

from ..engine.watching import LOCK
from ..files import data_folder

Record = TypeVar("Record")


class _Home:
    """A data folder, as one process sees it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.own_name = f"{datetime.now(UTC):%Y%m%d}-{uuid4().hex}.jsonl"
        #: The records in each file that has been read, with the file's size and time then.
        self.read: dict[str, tuple[tuple[int, int], list[Any]]] = {}
        #: The records that could not be written, by folder and then by file.
        self.unsaved: dict[str, dict[str, list[Any]]] = {}


@cache
def _home_at(_setting: str, _process: int) -> _Home:
    return _Home(data_folder())


def _home() -> _Home:
    # A forked child must not share its parent's files.
    return _home_at(os.environ.get("POKERSOL_HOME", ""), os.getpid())


def is_in_memory() -> bool:
    """Whether a record could not be written, and will be gone when this process ends."""
    return bool(_home().unsaved)


def read_time(text: str) -> datetime:
    """A stored time, which must have its offset."""
    time = datetime.fromisoformat(text)
    if time.tzinfo is None:
        raise ValueError(text)
    return time


class Store(Generic[Record]):
    """One kind of record, in a folder of its own.

    ``parse`` makes a record from a line's fields. If they are not sound, it gives None or raises a
    ValueError, a LookupError or a TypeError.
    """

    def __init__(self, folder: str, version: int, parse: Callable[[dict[str, Any]], Record | None]) -> None:
        self._folder, self._version, self._parse = folder, version, parse

    def add(self, fields: Mapping[str, object], *, prefix: str = "") -> None:
        """Append a record to this process's file. Each ``prefix`` has a file of its own."""
        line = json.dumps({"format": self._version, **fields}).encode("ascii")
        with LOCK:
            home = _home()
            path = home.path / self._folder / (prefix + home.own_name)
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("ab") as file:
                    # The first newline ends whatever a failed write may have left.
                    file.write(b"\n" + line + b"\n")
            except OSError as error:
                first = not home.unsaved
                home.unsaved.setdefault(self._folder, {}).setdefault(path.name, []).extend(
                    self._records(line)
                )
                if first:
                    warnings.warn(
                        f"Cannot write to {path.parent} ({error.strerror}), so games and Best last only until "
                        "this kernel stops. Set POKERSOL_HOME to a folder that you can write to.",
                        stacklevel=3,
                    )

    def records(self) -> list[Record]:
        """Every process's records. Only those from one file are in order."""
        return [record for records in self.by_file().values() for record in records]

    def by_file(self) -> dict[str, list[Record]]:
        """The records under the name of each file. A file is read again only when it has changed."""
        with LOCK:
            home, found = _home(), {}
            with suppress(OSError), os.scandir(home.path / self._folder) as listing:
                found = {
                    file.name: self._read(home, file) for file in listing if file.name.endswith(".jsonl")
                }
            for name, records in home.unsaved.get(self._folder, {}).items():
                found[name] = found.get(name, []) + records
            return found

    def remove(self, name: str) -> None:
        """Delete a file whose records are no longer wanted. If it cannot be deleted, it stays."""
        with LOCK, suppress(OSError):
            home = _home()
            path = home.path / self._folder / name
            home.read.pop(str(path), None)
            home.unsaved.get(self._folder, {}).pop(name, None)
            path.unlink()

    def _read(self, home: _Home, file: os.DirEntry[str]) -> list[Record]:
        try:
            status = file.stat()
            stamp = status.st_size, status.st_mtime_ns
            if file.path not in home.read or home.read[file.path][0] != stamp:
                with open(file, "rb", buffering=0) as opened:  # noqa: PTH123 (pathlib doubles the time per file)
                    home.read[file.path] = stamp, self._records(opened.read())
        except OSError:
            return []
        return home.read[file.path][1]

    def _records(self, content: bytes) -> list[Record]:
        records = []
        for line in filter(None, content.removeprefix(BOM_UTF8).splitlines()):
            try:
                fields = json.loads(line.decode())
                if fields["format"] == self._version and (record := self._parse(fields)) is not None:
                    records.append(record)
            except (ValueError, LookupError, TypeError, RecursionError):
                continue
        return records
