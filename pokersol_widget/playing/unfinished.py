"""Games in progress. Each change appends the whole game to a file, so a write that is cut off loses one move."""

from datetime import datetime
from typing import Any, NamedTuple

from . import history
from .store import Store, read_time

#: A game goes on in a new file after this many changes, so that no file grows without limit.
_CHANGES_PER_FILE = 100


class Unfinished(NamedTuple):
    saved: datetime
    id: str
    #: Whether a board dealt it at random, so that it can count towards Best.
    random: bool
    allow_help: bool
    text: str
    #: Whether any card was placed on a board, and not by a program.
    by_hand: bool


def _parse(fields: dict[str, Any]) -> Unfinished | None:
    fields = {"by_hand": True} | fields
    record = Unfinished(read_time(fields["saved"]), *(fields[name] for name in Unfinished._fields[1:]))
    sound = type(record.random) is type(record.allow_help) is bool and type(record.text) is str
    # The id goes into a file's name.
    return record if sound and type(record.id) is str and record.id.isalnum() else None


STORE = Store("unfinished", 1, _parse)


def as_written(record: Unfinished) -> dict[str, Any]:
    return {"format": 1, **record._asdict(), "saved": record.saved.isoformat()}


def save(record: Unfinished, earlier_saves: int = 0) -> None:
    """Store a game as it now stands. ``earlier_saves`` is how often this process has stored it."""
    part, line = divmod(earlier_saves, _CHANGES_PER_FILE)
    name = STORE.add(as_written(record), prefix=f"{record.id}-{part:04}-")
    if line == 0:
        forget(record.id, but=name)


def forget(game_id: str, but: str = "") -> None:
    """Delete the files of a game, which some other record has replaced."""
    for name, record in _last_in_each_file().items():
        if record.id == game_id and name != but:
            STORE.remove(name)


def find(game_id: str) -> Unfinished | None:
    """One game as it was last stored, by any process."""
    return _latest(_last_in_each_file(game_id)).get(game_id)


def games() -> list[Unfinished]:
    """Each unfinished game as it last stood, the latest first."""
    latest = _latest(_last_in_each_file())
    # Another kernel may have gone on storing its own copy of a game after that game was finished.
    finished = {record.id for record in history.games()} if latest else set()
    return [record for record in latest.values() if record.id not in finished]


def _last_in_each_file(prefix: str = "") -> dict[str, Unfinished]:
    return {name: records[-1] for name, records in STORE.by_file(prefix).items() if records}


def _latest(files: dict[str, Unfinished]) -> dict[str, Unfinished]:
    latest: dict[str, Unfinished] = {}
    for name in sorted(files, key=lambda name: (files[name].saved, name), reverse=True):
        latest.setdefault(files[name].id, files[name])
    return latest
