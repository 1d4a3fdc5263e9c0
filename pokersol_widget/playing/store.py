"""Records in the user's data folder, one JSON object to a line.

Homes on a JupyterHub are often on NFS, where locks fail. So each process appends to files of its own,
and reads the others'. A line that is damaged, or from a newer release, is skipped and kept.
A line that cannot be written waits in memory and is tried again, and until then nothing is deleted.
"""

import atexit
import json
import os
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from itertools import groupby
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
        #: The records in each file that has been read, with the file's size and time then, and its reader.
        self.read: dict[str, tuple[tuple[int, int, object], list[Any]]] = {}
        #: The lines that are still to be written to each file, and the files to delete after that.
        self.unsaved: dict[Path, list[bytes]] = {}
        self.unwanted: set[Path] = set()
        #: The files that have lines which the system may still hold in memory.
        self._unsynced: set[Path] = set()
        atexit.register(self.save)

    def save(self) -> OSError | None:
        """Write all that is waiting, and only then delete. Give the failure, if there is one."""
        failure = None
        for path in list(self.unsaved):
            try:
                self._append(path)
            except OSError as error:
                failure = error
        if self.unwanted and not failure:
            with suppress(OSError):
                self._delete()
        return failure

    def _append(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = self.unsaved[path]
        while lines:
            with path.open("ab") as file:
                # The first newline ends whatever a failed write may have left.
                file.write(b"\n" + lines[0] + b"\n")
            self._unsynced.add(path)
            del lines[0]
        del self.unsaved[path]

    def _delete(self) -> None:
        for path in self._unsynced - self.unwanted:
            with suppress(FileNotFoundError), path.open("r+b") as file:
                os.fsync(file.fileno())
        self._unsynced.clear()
        while self.unwanted:
            path = self.unwanted.pop()
            self.read.pop(str(path), None)
            path.unlink(missing_ok=True)


@cache
def _home_at(_setting: str, _process: int) -> _Home:
    return _Home(data_folder())


def _home() -> _Home:
    # A forked child must not share its parent's files.
    return _home_at(os.environ.get("POKERSOL_HOME", ""), os.getpid())


def trouble() -> str:
    """Try again to write whatever is waiting. If that fails, give the words for a screen to show."""
    with LOCK:
        failure = _home().save()
    if failure is None:
        return ""
    cause = failure.strerror or failure
    return (
        f"Not saved: the data folder cannot be written ({cause}). Stopping the kernel would lose your work."
    )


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

    def add(self, fields: Mapping[str, object], *, prefix: str = "") -> str:
        """Append a record to this process's file, and give its name. Each ``prefix`` has a file of its own."""
        line = json.dumps({"format": self._version, **fields}).encode("ascii")
        with LOCK:
            home = _home()
            path = home.path / self._folder / (prefix + home.own_name)
            home.unsaved.setdefault(path, []).append(line)
            home.unwanted.discard(path)
            home.save()
        return path.name

    def records(self) -> list[Record]:
        """Every process's records. Only those from one file are in order."""
        return [record for records in self.by_file().values() for record in records]

    def read(self, fields: Any) -> Record | None:
        """The record that some fields make, if they are sound and in this format."""
        try:
            return self._parse(fields) if fields["format"] == self._version else None
        except (ValueError, LookupError, TypeError):
            return None

    def as_written(self) -> list[dict[str, Any]]:
        """The fields of each record."""
        unparsed = Store(self._folder, self._version, dict).records()
        return [fields for fields in unparsed if self.read(fields) is not None]

    def merge(self, records: Iterable[dict[str, Any]]) -> None:
        """Add those that are not here yet, from ``as_written`` in some other data folder."""
        here = {json.dumps(fields, sort_keys=True) for fields in self.as_written()}
        for fields in records:
            if (line := json.dumps(fields, sort_keys=True)) not in here:
                here.add(line)
                self.add(fields)

    def by_file(self, prefix: str = "") -> dict[str, list[Record]]:
        """The records under the name of each file. A file is read again only when it has changed."""
        with LOCK:
            home, found = _home(), {}
            folder = home.path / self._folder
            with suppress(OSError), os.scandir(folder) as listing:
                found = {
                    file.name: self._read(home, file)
                    for file in listing
                    if file.name.startswith(prefix) and file.name.endswith(".jsonl")
                }
            for path, lines in home.unsaved.items():
                if path.parent == folder and path.name.startswith(prefix):
                    found[path.name] = found.get(path.name, []) + self._records(b"\n".join(lines))
            for path in home.unwanted:
                if path.parent == folder:
                    found.pop(path.name, None)
            return found

    def remove(self, name: str) -> None:
        """Delete a file, once every record that has been added to any store is on the disk."""
        with LOCK:
            home = _home()
            home.unwanted.add(home.path / self._folder / name)
            home.save()

    def _read(self, home: _Home, file: os.DirEntry[str]) -> list[Record]:
        try:
            status = file.stat()
            stamp = status.st_size, status.st_mtime_ns, self
            if file.path not in home.read or home.read[file.path][0] != stamp:
                with open(file, "rb", buffering=0) as opened:  # noqa: PTH123 (pathlib doubles the time per file)
                    home.read[file.path] = stamp, self._records(opened.read())
        except OSError:
            return []
        return home.read[file.path][1]

    def _records(self, content: bytes) -> list[Record]:
        records = []
        # A write that failed at its very end leaves its line, which is then written again.
        for line, _ in groupby(filter(None, content.removeprefix(BOM_UTF8).splitlines())):
            with suppress(ValueError, RecursionError):
                if (record := self.read(json.loads(line.decode()))) is not None:
                    records.append(record)
        return records
