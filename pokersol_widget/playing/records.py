"""Storing the games that are being played, each once however many boards show it, and opening stored ones."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from typing import NamedTuple
from uuid import uuid4
from weakref import WeakKeyDictionary

from ..engine.errors import PokerSolitaireError
from ..engine.formats.game_text import may_hold_deal
from ..engine.game import Game
from ..engine.position import Position
from ..engine.scoring import ScoringLike
from ..engine.watching import LOCK
from . import history, names, seen, unfinished
from .unfinished import Unfinished


class Ending(NamedTuple):
    """How a game went into the history. An undo or a new table after that does not change it."""

    position: Position
    counted: bool
    was_new_best: bool = False


@dataclass
class GameFacts:
    """What is stored about a game, besides the game itself."""

    id: str = field(default_factory=lambda: uuid4().hex)
    #: Whether a board dealt it at random.
    random: bool = False
    allow_help: bool = True
    #: The student's name, on a class board.
    name: str = ""
    ending: Ending | None = None
    #: How often this process has stored the unfinished game, and what it stored last.
    saves: int = 0
    text: str = ""
    #: How many of its cards a board has shown.
    shown: int = 0
    by_hand: bool = False


_entries: WeakKeyDictionary[Game, GameFacts] = WeakKeyDictionary()


def entry(game: Game) -> GameFacts:
    if game not in _entries:
        _entries[game] = GameFacts()
    return _entries[game]


def deal_at_random(scoring: ScoringLike | None, grid: str | None) -> Game:
    """A fresh game that can count towards Best."""
    game = Game(scoring=scoring, grid=grid)
    entry(game).random = True
    return game


def can_count(game: Game) -> bool:
    """Whether a game will count towards Best, if it is finished with no help."""
    return entry(game).random and not game.assisted and entry(game).ending is None


def is_new_best(game: Game) -> bool:
    ending = entry(game).ending
    return ending is not None and ending.was_new_best and ending.position == game.position


def note_shown(game: Game) -> None:
    """Call this when a board takes up a game and after each change, ahead of ``keep``.

    The game is marked if the player could have known a card to come, either now or when choosing the last move.
    """
    kept = entry(game)
    before, kept.shown = kept.shown, seen.cards_shown(game)
    if kept.ending:
        return
    if not (before or kept.text):
        seen.add(game, kept.shown, kept.id)
    elif kept.shown < before:
        seen.add(game, before, kept.id)
    in_doubt = before != kept.shown and not (kept.random or game.seen_before)
    if in_doubt and seen.has_shown_more(game, before or kept.shown, kept.id):
        game.mark_seen_before()


def keep(game: Game) -> None:
    """Store a game as it now stands: in the history if it is over, and otherwise for ``resume``."""
    with LOCK:
        kept = entry(game)
        if kept.ending:
            return
        if game.is_over:
            counts = can_count(game) and all(record.id != kept.id for record in history.games())
            before = history.best(game.grid, game.scoring) if counts else None
            kept.ending = Ending(game.position, counts, counts and (before is None or game.score > before))
            history.add(game, counts=counts, game_id=kept.id)
            unfinished.forget(kept.id)
        elif (game.moves or game.undone) and (text := game.to_text()) != kept.text:
            record = Unfinished(datetime.now(UTC), kept.id, kept.random, kept.allow_help, text, kept.by_hand)
            unfinished.save(record, kept.saves)
            kept.saves, kept.text = kept.saves + 1, text


def merge_unfinished(others: list[Unfinished]) -> None:
    """Take in another device's records.

    Where one game has gone two ways, the other's becomes a game of its own, which cannot count for Best.
    """
    for other in others:
        own = unfinished.find(other.id)
        if own is None or (_leads_to(own, other) and not _leads_to(other, own)):
            unfinished.save(other)
        elif not _leads_to(other, own):
            apart = sha256(ascii((other.id, other.text)).encode()).hexdigest()[:32]
            merge_unfinished([other._replace(id=apart, random=False)])


def _leads_to(earlier: Unfinished, later: Unfinished) -> bool:
    """Whether one record of a game has every move of another, and any mark that help was had."""
    with suppress(PokerSolitaireError):
        one, other = Game.from_text(earlier.text), Game.from_text(later.text)
        is_marked = other.assisted >= one.assisted and other.seen_before >= one.seen_before
        return is_marked and other.moves[: len(one.moves)] == one.moves
    return earlier.text == later.text


def give_up(game: Game) -> None:
    """Stop offering a game. It is stored again if it is played on."""
    seen.add(game, seen.cards_shown(game))
    unfinished.forget(entry(game).id)


def set_name(game: Game, name: str) -> None:
    if name != entry(game).name:
        entry(game).name = name
        names.add(entry(game).id, name)


def unfinished_games(
    on_deal_of: Game | None = None, *, own_first: bool = False
) -> Iterator[tuple[Unfinished, Game]]:
    """Each stored game that can be carried on, the latest first. Given a game, it skips other deals.

    ``own_first`` puts games that were played by hand ahead of the rest, and among those the random deals.
    """
    named, wanted = names.by_game(), on_deal_of and may_hold_deal(on_deal_of)
    for record in sorted(
        unfinished.games(), key=lambda each: own_first and (not each.by_hand, not each.random)
    ):
        if not wanted or wanted(record.text):
            with suppress(PokerSolitaireError):
                if not (game := _opened(record, named)).is_over:
                    yield record, game


def played_on_elsewhere(game: Game) -> Game | None:
    """A game as it now stands, if another tab or kernel has changed it since this one stored it."""
    kept = entry(game)
    if kept.ending or not kept.text:
        return None
    with suppress(PokerSolitaireError):
        if record := unfinished.find(kept.id):
            return None if record.text == kept.text else _opened(record, names.by_game())
        return next((finished_game(past) for past in history.games() if past.id == kept.id), None)
    return None


def _opened(record: Unfinished, named: dict[str, str]) -> Game:
    """A stored game. One that is still open here is that game."""
    with LOCK:
        for game, kept in _entries.items():
            if (kept.id, kept.text) == (record.id, record.text) and not game.is_over:
                return game
        game = Game.from_text(record.text)
        name = named.get(record.id, "")
        _entries[game] = GameFacts(
            record.id, record.random, record.allow_help, name, text=record.text, by_hand=record.by_hand
        )
        return game


def finished_game(record: history.FinishedGame) -> Game:
    """A game from the history, which will not go into it again."""
    game, key = Game.from_text(record.text), record.key
    ending = Ending(game.position, record.counts)
    _entries[game] = GameFacts(key, record.counts, name=names.by_game().get(key, ""), ending=ending)
    return game
