"""Which games count towards Best, and keeping each finished game once however many boards show it."""

from weakref import WeakKeyDictionary, WeakSet

from .. import storage
from ..engine.game import Game
from ..engine.scoring import ScoringLike

_dealt_at_random: WeakSet[Game] = WeakSet()
#: The games in the history, each with whether it was a new Best.
_kept: WeakKeyDictionary[Game, bool] = WeakKeyDictionary()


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
    before = storage.best(game.grid, game.scoring)
    _kept[game] = counts(game) and (before is None or game.score > before)
    storage.add(game, counts=counts(game))


def is_new_best(game: Game) -> bool:
    return _kept.get(game, False) and counts(game)
