"""History and Best: the only code that touches the user's data folder.

Homes on a JupyterHub are often on NFS, where locks fail. So each process appends to a file of its own,
one JSON record to a line, and reads the others'. Nothing here ever rewrites or removes a file.
"""

from __future__ import annotations

import json
import os
import warnings
from codecs import BOM_UTF8
from datetime import UTC, datetime
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import uuid4

from ..engine.game import Game
from ..engine.hands import HANDS
from ..engine.scoring import MAX_POINTS, Scoring
from ..engine.watching import LOCK

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1


class Record(NamedTuple):
    """One finished game. ``counts`` says whether it counts towards Best."""

    finished: datetime
    score: int
    points: tuple[int, ...]
    grid: str
    seed: str | None
    assisted: bool
    counts: bool
    text: str


_FIELDS = itemgetter(*Record._fields)


class _Folder:
    """The history in one data folder, as one process sees it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._own = path / f"{datetime.now(UTC):%Y%m%d}-{uuid4().hex}.jsonl"
        self._read: dict[str, tuple[tuple[int, int], list[Record]]] = {}
        self.unsaved: list[Record] = []

    def add(self, record: Record) -> None:
        fields = {"format": FORMAT, **record._asdict(), "finished": record.finished.isoformat()}
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with self._own.open("ab") as file:
                # The first newline ends whatever a failed write may have left.
                file.write(f"\n{json.dumps(fields)}\n".encode("ascii"))
        except OSError as error:
            self.unsaved.append(record)
            if len(self.unsaved) == 1:
                warnings.warn(
                    f"Cannot write to {self.path} ({error.strerror}), so history and Best last only until "
                    "this kernel stops. Set POKERSOL_HOME to a folder that you can write to.",
                    stacklevel=3,
                )

    def records(self) -> list[Record]:
        try:
            with os.scandir(self.path) as listing:
                files = [entry for entry in listing if entry.name.endswith(".jsonl")]
        except OSError:
            files = []
        return [record for file in files for record in self._records_in(file)] + self.unsaved

    def _records_in(self, file: os.DirEntry[str]) -> list[Record]:
        try:
            status = file.stat()
            stamp = status.st_size, status.st_mtime_ns
            if file.name not in self._read or self._read[file.name][0] != stamp:
                with open(file, "rb", buffering=0) as opened:  # noqa: PTH123 (pathlib doubles the time per file)
                    lines = opened.read().removeprefix(BOM_UTF8).splitlines()
                self._read[file.name] = stamp, [record for line in lines if line and (record := _parse(line))]
        except OSError:
            return []
        return self._read[file.name][1]


def _parse(line: bytes) -> Record | None:
    """A line's record, or None if it is damaged or from a newer release."""
    try:
        fields: dict[str, Any] = json.loads(line.decode())
        if fields["format"] != FORMAT:
            return None
        finished, score, points, *rest = _FIELDS(fields)
        record = Record(datetime.fromisoformat(finished), score, tuple(points), *rest)
        sound = (
            record.finished.tzinfo is not None
            and type(score) is int
            and abs(score) <= 10 * MAX_POINTS
            and _table(record.points) is not None
            and record.grid in ("fixed", "floating")
            and (record.seed is None or type(record.seed) is str)
            and type(record.assisted) is type(record.counts) is bool
            and isinstance(record.text, str)
        )
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return record if sound else None


@cache
def _table(points: tuple[int, ...]) -> Scoring:
    return Scoring.parse(dict(zip(HANDS, points, strict=True)))


@cache
def _folder_at(home: str, _process: int) -> _Folder:
    if not home:
        from platformdirs import user_data_dir

        home = user_data_dir("pokersol_widget", appauthor=False)
    return _Folder(Path(home).expanduser().absolute() / "history")


def _folder() -> _Folder:
    # A forked child must not share its parent's file.
    return _folder_at(os.environ.get("POKERSOL_HOME", ""), os.getpid())


def add(game: Game, *, counts: bool) -> None:
    """Keep a finished game."""
    with LOCK:
        now, points = datetime.now(UTC), game.scoring.points
        _folder().add(
            Record(now, game.score, points, game.grid, game.seed, game.assisted, counts, game.to_text())
        )


def is_in_memory() -> bool:
    """Whether a game could not be written, and will be gone when this process ends."""
    return bool(_folder().unsaved)


def best(grid: str, scoring: Scoring) -> int | None:
    """The highest score that counts on this grid with these points."""
    with LOCK:
        records = _folder().records()
    points = scoring.points
    return max((r.score for r in records if r.counts and r.grid == grid and r.points == points), default=None)


def history() -> pd.DataFrame:
    """Every game finished on a board, oldest first. ``Game.from_text`` opens a row's ``text``.

    >>> list(history().columns)
    ['finished', 'score', 'scoring', 'grid', 'seed', 'assisted', 'counts', 'text']
    """
    import pandas as pd

    with LOCK:
        records = sorted(_folder().records(), key=lambda record: record.finished)
    columns = ["scoring" if name == "points" else name for name in Record._fields]
    frame = pd.DataFrame([(*r[:2], str(_table(r.points)), *r[3:]) for r in records], columns=columns)
    frame["finished"] = pd.to_datetime(frame["finished"], utc=True)
    return frame.astype({"score": "int64", "assisted": bool, "counts": bool})
