"""Which games count towards Best, and keeping each finished game once however many boards show it."""

from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from ..engine.game import Game
from ..engine.position import Position
from ..engine.scoring import ScoringLike
from . import history


class Kept(NamedTuple):
    """How a game went into the history. An undo or a new table after that does not change it."""

    position: Position
    counted: bool
    was_new_best: bool


_dealt_at_random: WeakSet[Game] = WeakSet()
_kept: WeakKeyDictionary[Game, Kept] = WeakKeyDictionary()


def deal_at_random(scoring: ScoringLike | None, grid: str | None) -> Game:
    """A fresh game that can count towards Best."""
    game = Game(scoring=scoring, grid=grid)
    _dealt_at_random.add(game)
    return game


def was_dealt_at_random(game: Game) -> bool:
    return game in _dealt_at_random


def counts(game: Game) -> bool:
    return was_dealt_at_random(game) and not game.assisted


def keep(game: Game) -> None:
    """Add a finished game to the history, unless it is there already."""
    if game in _kept:
        return
    before = history.best(game.grid, game.scoring)
    _kept[game] = Kept(game.position, counts(game), counts(game) and (before is None or game.score > before))
    history.add(game, counts=counts(game))


def is_new_best(game: Game) -> bool:
    return game in _kept and _kept[game].was_new_best and _kept[game].position == game.position


def has_counted(game: Game) -> bool:
    return game in _kept and _kept[game].counted
