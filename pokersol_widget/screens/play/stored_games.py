"""Stored games on the board: what a fresh board offers, and the Games tab."""

from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from ...engine.errors import PokerSolitaireError
from ...engine.game import Game
from ...engine.scoring import Scoring
from ...storage import history, records
from ...wording import capital, counted, local_time, minus
from .. import blocks
from ..blocks import Action, Panel, action, request
from .fields import TextBox

GAMES_PER_PAGE = 6


class Offer(NamedTuple):
    """A stored game that the player of a fresh board may have come back for."""

    game: Game
    played: datetime


def todays_seed() -> str:
    return date.today().isoformat()


def find_offer(fresh: Game, *, allow_help: bool) -> Offer | None:
    """For a random deal, the latest unfinished game. For a set deal, the latest game on that deal.

    A class's game is offered only on a board that allows no help, and only there is a finished one offered.
    """
    if fresh.moves or fresh.undone:
        return None
    random = records.entry(fresh).random
    for record, game in records.unfinished_games():
        wanted = (allow_help or record.random) if random else _same_deal(game, fresh)
        if wanted and record.allow_help == allow_help:
            return Offer(game, record.saved)
    if allow_help or random:
        return None
    alike = [record for record in history.games() if record.seed == fresh.seed]
    for past in sorted(alike, key=lambda record: (not record.assisted, record.finished), reverse=True):
        with suppress(PokerSolitaireError):
            if _same_deal(game := records.finished_game(past), fresh):
                return Offer(game, past.finished)
    return None


def _same_deal(one: Game, other: Game) -> bool:
    return (one.cards, one.start, one.scoring) == (other.cards, other.start, other.scoring)


def offer_panel(offer: Offer) -> Panel:
    game, name = offer.game, records.entry(offer.game).name
    played = f"Played{f' by {name}' if name else ''} {local_time(offer.played)}"
    take = request("carry_on")
    if game.is_over:
        shown = [
            blocks.title("This deal has been played"),
            blocks.text(f"{played}, for {counted(game.score, 'point')}."),
            blocks.copy("Result code", game.to_code(name=name)),
            blocks.buttons(action("Show that game", take), action("Play it again", request("decline"))),
        ]
    else:
        counts = " It still counts for Best." if records.can_count(game) else ""
        shown = [
            blocks.title("Carry on with your unfinished game?"),
            blocks.text(f"{played}: {_cards_down(game)}, {counted(game.score, 'point')}.{counts}"),
            blocks.buttons(action("Carry on", take, primary=True), action("Not now", request("decline"))),
        ]
    return blocks.panel("offer", "A stored game", shown)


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


def games_panel(present: Game, page: int, links: list[Action]) -> Panel:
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
            TextBox(kind="box", label="Seed", request=request("deal_seed"), submit="Deal", actions=[today]),
            blocks.note("A seed is any word or number. Everyone who types it gets the same cards."),
            blocks.table(["Carry on, review or replay", "Table", "Score"], rows)
            if games
            else blocks.text("The games that you play will be listed here, to review or replay."),
            blocks.buttons(*([newer, older] if len(games) > GAMES_PER_PAGE else []), *links),
        ],
    )


def _cards_down(game: Game) -> str:
    return f"{counted(game.board.count, 'card')} down"
