"""What this device has shown of each deal.

The history and the unfinished games tell most of it. The store here keeps the rest, such as a game that was given up.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from ..engine.cards import spell
from ..engine.errors import PokerSolitaireError
from ..engine.formats.game_text import may_hold_deal
from ..engine.game import Game
from . import history, unfinished
from .store import Store


class _Sight(NamedTuple):
    id: str
    seed: str | None
    cards: str
    #: How many of the cards were shown.
    shown: int


def _parse(fields: dict[str, Any]) -> _Sight | None:
    sight = _Sight(*(fields[name] for name in _Sight._fields))
    return sight if type(sight.cards) is str and type(sight.shown) is int else None


STORE = Store("seen", 1, _parse)


def cards_shown(game: Game) -> int:
    """How far into its deal a game has gone, with the card in hand and the moves that were undone."""
    return min(len(game.moves) + len(game.undone) + 1, len(game.cards))


def add(game: Game, shown: int, game_id: str = "") -> None:
    """Note that the first cards of a deal were shown. The very first is no secret, since every board shows it."""
    if shown > 1 and not set(map(str, game.cards[1:shown])) <= set(_shown(game, STORE.records())):
        STORE.add(_Sight(game_id, game.seed, spell(game.cards), shown)._asdict())


def has_shown_more(game: Game, shown: int, game_id: str) -> bool:
    """Whether some game has shown a card of this deal that comes after the first ``shown``."""
    texts = [record.text for record in history.games()] + [record.text for record in unfinished.games()]
    sights = [sight for sight in STORE.records() if sight.id != game_id]
    for text in filter(may_hold_deal(game), texts):
        with suppress(PokerSolitaireError):
            sights.append(_sight_in(text))
    return not set(map(str, game.cards[shown:])).isdisjoint(_shown(game, sights))


def _shown(game: Game, sights: list[_Sight]) -> Iterator[str]:
    """The cards that were shown of a game's deal. A seed gives its order away from any starting position."""
    cards = spell(game.cards)
    for sight in sights:
        if sight.cards == cards or (sight.seed is not None and sight.seed == game.seed):
            yield from sight.cards.split()[: sight.shown]


@lru_cache(maxsize=256)
def _sight_in(text: str) -> _Sight:
    game = Game.from_text(text)
    return _Sight("", game.seed, spell(game.cards), cards_shown(game))
