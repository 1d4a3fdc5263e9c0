"""A player's games as one file: to keep, where a browser may clear them, or to take to another device."""

import json
from base64 import b64decode
from datetime import UTC, date, datetime
from typing import Any

from ..engine.errors import ParseError, quote
from ..playing import history, names, preferences, records, seen, unfinished
from ..playing.store import Store, trouble
from ..teaching.practice import schedule
from ..views import blocks
from ..views.blocks import Panels, request
from ..views.screen import Screen, never_stale
from ..wording import counted, listed

KIND, FORMAT = "pokersol games", 1
#: In base 64 this still fits one of Jupyter's messages.
MOST_BYTES = 7_000_000
#: Reviews are left out, since they can be worked out again.
_STORES: dict[str, Store[Any]] = {
    "history": history.STORE,
    "names": names.STORE,
    "seen": seen.STORE,
    "practice": schedule.STORE,
    "preferences": preferences.STORE,
    "unfinished": unfinished.STORE,
}


def backup_text() -> str:
    kept = {folder: store.as_written() for folder, store in _STORES.items() if folder != "unfinished"}
    kept["unfinished"] = [unfinished.as_written(record) for record in unfinished.games()]
    return json.dumps(
        {"kind": KIND, "format": FORMAT, "saved": datetime.now(UTC).isoformat(), "records": kept}
    )


def restore(content: bytes, name: str) -> int:
    """Add what a file holds and the data folder lacks. Give the number of its records that are damaged."""
    damaged = 0
    for folder, given in _read(content, name).items():
        store = _STORES.get(folder)
        sound = [fields for fields in given if store and store.read(fields) is not None]
        damaged += len(given) - len(sound)
        if folder == "unfinished":
            records.merge_unfinished([*filter(None, map(unfinished.STORE.read, sound))])
        elif store:
            store.merge(sound)
    return damaged


def _read(content: bytes, name: str) -> dict[str, list[Any]]:
    try:
        whole = json.loads(content) if len(content) <= MOST_BYTES else None
    except (ValueError, RecursionError):
        whole = None
    match whole:
        case {"kind": kind, "format": int(version)} if kind == KIND and version > FORMAT:
            cause = "comes from a newer release of Poker Solitaire. Restore it there."
        case {"kind": kind, "format": version, "records": dict(kept)} if (kind, version) == (
            KIND,
            FORMAT,
        ) and all(type(each) is list for each in kept.values()):
            return kept
        case _ if len(content) > MOST_BYTES:
            cause = f"is over the limit of {MOST_BYTES // 10**6} MB for a file of games."
        case _ if KIND.encode() in content:
            cause = "is damaged, or was cut short. Try another copy of it."
        case _:
            cause = "is not a file of games. Choose one that Download made, named like poker-solitaire-games-….json."
    raise ParseError(f"Nothing was changed: {quote(name)} {cause}")


def _counts() -> dict[str, int]:
    return {
        "finished game": len(history.games()),
        "unfinished game": len(unfinished.games()),
        "practice answer": len(schedule.attempts()),
    }


def _in_words(counts: dict[str, int]) -> str:
    some = [counted(count, what) for what, count in counts.items() if count > 0]
    return listed(some) if some else ""


class BackupScreen(Screen[Panels]):
    def __init__(self) -> None:
        super().__init__()
        self._file = self._outcome = ""
        self.publish()

    @never_stale
    def _request_download(self) -> None:
        self._file, self._outcome = backup_text(), ""

    @never_stale
    def _request_restore(self, name: str, value: str) -> None:
        """``value`` is the file in base 64."""
        before, self._file = _counts(), ""
        try:
            damaged = restore(b64decode(value), name)
        except ParseError as error:
            self._outcome = str(error)
            return
        added = _in_words({what: count - before[what] for what, count in _counts().items()})
        self._outcome = f"Added {added}." if added else "That file adds no game to those here."
        self._outcome += f" Left out, because damaged: {counted(damaged, 'record')}." * bool(damaged)

    def _build(self) -> Panels:
        download = {
            "kind": "download",
            "name": f"poker-solitaire-games-{date.today()}.json",
            "file": self._file,
        }
        upload = {"kind": "upload", "limit": MOST_BYTES}
        panel = blocks.panel(
            "backup",
            "Your games",
            [
                blocks.title("Your games"),
                blocks.text(f"Stored here: {_in_words(_counts()) or 'no games yet'}."),
                blocks.buttons(
                    download | {"label": "Download", "request": request("download")},
                    upload | {"label": "Restore from a file", "request": request("restore")},
                ),
                blocks.text(outcome) if (outcome := trouble() or self._outcome) else None,
                blocks.note(
                    "A browser may clear what a site has stored, and Safari can do so after a week without a "
                    "visit. Download a copy to keep, or to take to another device. Restoring adds to the games "
                    "here, and removes none."
                ),
            ],
        )
        return {"label": "Your games", "panels": [panel], "announcement": blocks.spoken(panel)}
