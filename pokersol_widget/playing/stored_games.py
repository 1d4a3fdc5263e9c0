"""Stored games on the board: what a fresh board offers, and the Games tab."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from ..engine.errors import PokerSolitaireError
from ..engine.formats.game_text import may_hold_deal
from ..engine.game import Game
from ..engine.scoring import Scoring
from ..views import blocks
from ..views.blocks import Block, TableRow, action, request
from ..wording import capital, counted, local_time, minus
from . import history, names, records

GAMES_PER_PAGE = 6


class Offer(NamedTuple):
    """A stored game that the player of a fresh board may have come back for."""

    game: Game
    played: datetime

    @property
    def key(self) -> str:
        return records.entry(self.game).id


def todays_seed() -> str:
    return date.today().isoformat()


def find_offers(fresh: Game, *, allow_help: bool) -> list[Offer]:
    """For a set deal, the latest game on that deal. For a random deal, the player's own latest game.

    That is one that was dealt at random, if there is any, and never a set deal on which only a program has moved.

    A class's game is offered only on a board that allows no help. There a finished game is offered too, for its
    code, and on a set deal so is every other try, since it may be another student's.
    """
    if fresh.moves or fresh.undone:
        return []
    random = records.entry(fresh).random
    going = (
        Offer(game, record.saved)
        for record, game in records.unfinished_games(None if random else fresh, own_first=random)
        if record.allow_help == allow_help
        and (record.random or (allow_help and record.by_hand) if random else _same_deal(game, fresh))
    )
    if allow_help:
        return list(islice(going, 1))
    if random:
        named = names.by_game()
        ended = [past for past in history.games() if past.counts and named.get(past.key)]
        return list(islice(chain(going, _finished(reversed(ended))), 1))
    alike = may_hold_deal(fresh)
    tries = _finished(past for past in history.games() if alike(past.text))
    return sorted([*going, *(one for one in tries if _same_deal(one.game, fresh))], key=attrgetter("played"))


def _finished(ended: Iterable[history.FinishedGame]) -> Iterator[Offer]:
    for past in ended:
        with suppress(PokerSolitaireError):
            yield Offer(records.finished_game(past), past.finished)


def _same_deal(one: Game, other: Game) -> bool:
    return (one.cards, one.start, one.scoring) == (other.cards, other.start, other.scoring)


def offer_panel(offers: list[Offer], *, must_choose: bool) -> Block:
    """With ``must_choose``, the board is a class's, where to pass the offers over is to play the deal again."""
    game, name = offers[0].game, records.entry(offers[0].game).name
    played = f"Played{f' by {name}' if name else ''} {local_time(offers[0].played)}"
    take = request("carry_on", key=offers[0].key)
    decline = action("Start again" if must_choose else "Not now", request("decline"))
    shown: list[Block | None]
    if len(offers) > 1:
        shown = [
            blocks.title("This deal has been played here"),
            blocks.table(["Choose your game", "Played", "Score"], map(_offer_row, offers)),
            blocks.buttons(decline),
        ]
    elif game.is_over:
        shown = [
            blocks.title("This deal has been played here" if must_choose else "Your last game"),
            blocks.text(f"{played}, for {counted(game.score, 'point')}."),
            blocks.buttons(action("Show its code", take, primary=True), decline),
        ]
    else:
        counts = " It still counts for Best." if records.can_count(game) else ""
        shown = [
            blocks.title("Carry on with your unfinished game?"),
            blocks.text(f"{played}: {_cards_down(game)}, {counted(game.score, 'point')}.{counts}"),
            blocks.buttons(action("Carry on", take, primary=True), decline),
        ]
    if must_choose:
        shown.append(
            blocks.note("If you start again, your new code will say that this deal was seen before.")
        )
    return blocks.panel("offer", "A stored game", shown)


def _offer_row(offer: Offer) -> TableRow:
    game = offer.game
    return blocks.row(
        (records.entry(game).name or "No name") + " (seen before)" * game.seen_before,
        capital(local_time(offer.played).removeprefix("on ")),
        minus(game.score) if game.is_over else _cards_down(game),
        request=request("carry_on", key=offer.key),
    )


def stored_game(key: str) -> Game:
    """The game that a row of the Games tab stands for."""
    for record, game in records.unfinished_games():
        if record.id == key and record.allow_help:
            return game
    for past in history.games():
        if past.key == key:
            return records.finished_game(past)
    raise PokerSolitaireError("That game is no longer stored.")


class _Listed(NamedTuple):
    key: str
    played: datetime
    scoring: Scoring
    grid: str
    result: str


def games_panel(present: Game, page: int, links: list[Block]) -> Block:
    """A box for a seed, and one page of the stored games, the latest first."""
    games = [
        _Listed(record.id, record.saved, game.scoring, game.grid, _cards_down(game))
        for record, game in records.unfinished_games()
        if record.allow_help and game is not present
    ]
    games += [
        _Listed(
            past.key, past.finished, past.scoring, past.grid, "assisted, " * past.assisted + str(past.score)
        )
        for past in history.games()
    ]
    games.sort(key=lambda game: game.played, reverse=True)
    first = page * GAMES_PER_PAGE
    rows = [
        blocks.row(
            capital(local_time(game.played).removeprefix("on ")),
            game.scoring.title + ", floating" * (game.grid == "floating"),
            minus(game.result),
            request=request("open_game", key=game.key),
        )
        for game in games[first : first + GAMES_PER_PAGE]
    ]
    newer = action("Newer", request("page", by=-1), name="Newer", off=page == 0, repeat=True)
    older = action(
        "Older", request("page", by=1), name="Older", off=first + len(rows) >= len(games), repeat=True
    )
    today = action("Today’s deal", request("deal_today"))
    return blocks.panel(
        "Games",
        "Games",
        [
            blocks.box("Seed", request("deal_seed"), "Deal", today),
            blocks.note("A seed is any word or number. Everyone who types it gets the same cards."),
            blocks.table(["Carry on, review or replay", "Table", "Score"], rows)
            if games
            else blocks.text("The games that you play will be listed here, to review or replay."),
            blocks.buttons(*([newer, older] if len(games) > GAMES_PER_PAGE else []), *links),
        ],
    )


def _cards_down(game: Game) -> str:
    return f"{counted(game.board.count, 'card')} down"
