"""The finished games, and Best."""

from __future__ import annotations

from datetime import UTC, datetime
from functools import cache
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import uuid4

from ..engine.errors import PokerSolitaireError
from ..engine.game import Game
from ..engine.hands import HANDS
from ..engine.scoring import MAX_POINTS, Scoring
from . import names
from .store import Store, read_time

if TYPE_CHECKING:
    import pandas as pd


class FinishedGame(NamedTuple):
    """One finished game. ``counts`` says whether it counts towards Best."""

    finished: datetime
    score: int
    scoring: Scoring
    grid: str
    seed: str | None
    assisted: bool
    counts: bool
    text: str
    #: The result code with no name in it, if the record has it.
    code: str | None
    #: The same for every copy of a game, however often it was resumed. It may be empty.
    id: str

    @property
    def key(self) -> str:
        """What tells this record from all others."""
        return self.id or self.finished.isoformat()


_FIELDS = itemgetter("finished", "score", "points", "grid", "seed", "assisted", "counts", "text")


def _parse(fields: dict[str, Any]) -> FinishedGame | None:
    finished, score, points, grid, seed, assisted, counts, text = _FIELDS(fields)
    code, game_id = fields.get("code"), fields.get("id", "")
    sound = (
        type(score) is int
        and abs(score) <= 10 * MAX_POINTS
        and grid in ("fixed", "floating")
        and (seed is None or type(seed) is str)
        and (code is None or type(code) is str)
        and type(assisted) is type(counts) is bool
        and type(text) is type(game_id) is str
    )
    if not sound:
        return None
    scoring = _table(tuple(points))
    return FinishedGame(
        read_time(finished), score, scoring, grid, seed, assisted, counts, text, code, game_id
    )


@cache
def _table(points: tuple[int, ...]) -> Scoring:
    return Scoring.parse(dict(zip(HANDS, points, strict=True)))


STORE = Store("history", 1, _parse)


def add(game: Game, *, counts: bool, game_id: str | None = None) -> None:
    """Keep a finished game."""
    STORE.add(
        {
            "finished": datetime.now(UTC).isoformat(),
            "score": game.score,
            "points": game.scoring.points,
            "grid": game.grid,
            "seed": game.seed,
            "assisted": game.assisted,
            "counts": counts,
            "text": game.to_text(),
            "code": game.to_code(),
            "id": game_id or uuid4().hex,
        }
    )


def games() -> list[FinishedGame]:
    """Every finished game, oldest first.

    Two kernels may resume one game and both finish it. Only the first ending can count, and a second
    that is just like it is left out.
    """
    found: list[FinishedGame] = []
    first_text: dict[str, str] = {}
    for record in sorted(STORE.records(), key=attrgetter("finished")):
        if record.id not in first_text:
            found.append(record)
            if record.id:
                first_text[record.id] = record.text
        elif record.text != first_text[record.id]:
            found.append(record._replace(counts=False, id=""))
    return found


def best(grid: str, scoring: Scoring) -> int | None:
    """The highest score that counts on this grid with these points."""
    table = _table(scoring.points)
    return max((r.score for r in games() if r.counts and r.scoring is table and r.grid == grid), default=None)


def history() -> pd.DataFrame:
    """Every game finished on a board, oldest first. ``Game.from_text`` opens a row's ``text``.

    ``code`` is the game's result code, with the name that was typed on a class board.

    >>> list(history().columns)
    ['finished', 'score', 'scoring', 'grid', 'seed', 'assisted', 'counts', 'text', 'code']
    """
    import pandas as pd

    named = names.by_game()
    rows = [(*r[:2], str(r.scoring), *r[3:-2], _code(r, named.get(r.key))) for r in games()]
    frame = pd.DataFrame(rows, columns=FinishedGame._fields[:-1])
    # In nanoseconds, which pandas 2 would choose, a time from a badly set clock can overflow.
    return frame.astype(
        {"finished": "datetime64[us, UTC]", "score": "int64", "assisted": bool, "counts": bool}
    )


def _code(record: FinishedGame, name: str | None) -> str | None:
    return record.code if record.code and not name else _code_of_text(record.text, name or None)


@cache
def _code_of_text(text: str, name: str | None) -> str | None:
    try:
        return Game.from_text(text).to_code(name=name)
    except PokerSolitaireError:
        return None
