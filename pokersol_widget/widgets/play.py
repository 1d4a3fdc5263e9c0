"""The playing board."""

from __future__ import annotations

from dataclasses import replace
from typing import Any
from weakref import WeakSet

import traitlets

from ..engine.board import Board
from ..engine.errors import IllegalMoveError, ParseError, PokerSolitaireError, quote
from ..engine.game import Game
from ..engine.hands import Hand
from ..engine.position import Position
from ..engine.scoring import AMERICAN, Scoring, ScoringLike
from ..engine.squares import parse_line
from ..engine.watching import LOCK
from ..screens.play.odds_panel import OddsChoice, lines_in_reach
from ..screens.play.open_advice import Advice
from ..screens.play.snapshot import Settings, play_snapshot
from ..storage import history, records
from ..views.board import picture
from .base import STATIC, Json, SnapshotWidget

_open_boards: WeakSet[PokerSolitaire] = WeakSet()


class _Table(traitlets.TraitType[Scoring, ScoringLike]):
    default_value = AMERICAN

    def validate(self, _owner: object, value: ScoringLike) -> Scoring:
        return Scoring.parse(value)


class PokerSolitaire(SnapshotWidget):
    """A board to play on. It takes the same arguments as ``play``.

    Clicks and Python calls act on the same ``game``, and each side follows the other at once.
    """

    _esm = STATIC / "play.js"
    _css = STATIC / "play.css"

    # None of these is synced: the front end sees them in the snapshot, and so cannot overwrite them.
    score = traitlets.Int(0, read_only=True, help="The points of the finished lines.")
    best = traitlets.Int(None, allow_none=True, read_only=True, help="The Best for this grid and table.")
    scoring = _Table(help="The point table. A new one rescores the same cards.")
    show_odds = traitlets.Bool(False, help="Whether choosing a line shows its odds.")
    coach = traitlets.Bool(False, help="Whether the board says what each move cost.")
    four_color = traitlets.Bool(False, help="Whether each suit has a colour of its own.")

    def __init__(
        self,
        game: Game | Position | Board | str | None = None,
        *,
        seed: object = None,
        scoring: ScoringLike | None = None,
        grid: str | None = None,
        allow_help: bool = True,
        show_odds: bool = False,
        coach: bool = False,
        four_color: bool = False,
        **options: Any,
    ) -> None:
        self._game = _game_for(game, seed, scoring, grid)
        self._allow_help = bool(allow_help)
        self._advice = Advice()
        self._odds = OddsChoice()
        self._custom_table: Scoring | None = None
        super().__init__(show_odds=show_odds, coach=coach, four_color=four_color, **options)
        self._show(self._game)
        _open_boards.add(self)
        self.observe(self._setting_changed, ["scoring", "show_odds", "coach", "four_color"])

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self._game

    @property
    def odds_line(self) -> str | None:
        """The line whose odds are on show. Setting it turns ``show_odds`` on."""
        return self._odds.line if self.show_odds else None

    @odds_line.setter
    def odds_line(self, line: str) -> None:
        with self._one_change():
            name = parse_line(line)
            if name not in lines_in_reach(self._game.board):
                raise PokerSolitaireError(f"This grid has no {name}. Choose a line that is on the board.")
            self._odds, self.show_odds = OddsChoice(name), True

    def new_game(self, seed: object = None, grid: str | None = None) -> None:
        """Deal again, under the same table: at random unless a seed is given, and on the same grid or another."""
        self._show(_game_for(None, seed, self.scoring, self._game.grid if grid is None else grid))

    def close(self) -> None:
        if hasattr(self, "_game"):
            self._game.unwatch(self._game_changed)
        _open_boards.discard(self)
        super().close()

    def _show(self, game: Game) -> None:
        with self._one_change():
            self._game.unwatch(self._game_changed)
            self._game, self._odds = game, OddsChoice()
            self._position, self._advice = game.position, Advice()
            game.watch(self._game_changed)
            self._follow(read_best=True)

    def _game_changed(self) -> None:
        with self._one_change():
            game, before = self._game, self._position
            self._position = game.position
            if self._position != before:
                self._advice, self._odds = Advice(), replace(self._odds, with_card=False)
            finished = game.is_over and not before.board.is_full
            if finished:
                records.keep(game)
                for other in _open_boards - {self}:
                    other._read_best()
            self._follow(read_best=finished or game.scoring != before.scoring)

    def _follow(self, *, read_best: bool) -> None:
        """Bring the traits in line with the game."""
        game = self._game
        if self.coach:
            game.mark_assisted()
        if game.scoring.name == "custom":
            self._custom_table = game.scoring
        # Observers run once all three are set, so none sees a new score beside an old table.
        with self.hold_trait_notifications():
            self.scoring = game.scoring
            self.set_trait("score", game.score)
            if read_best:
                self._read_best()

    def _read_best(self) -> None:
        best = history.best(self._game.grid, self._game.scoring)
        if best != self.best:
            with self._one_change():
                self.set_trait("best", best)

    @traitlets.validate("coach")
    def _check_coach(self, proposal: Any) -> bool:
        if proposal.value and not self._allow_help:
            raise PokerSolitaireError("The coach is help, and this board allows no help.")
        return bool(proposal.value)

    def _setting_changed(self, change: Any) -> None:
        with self._one_change():
            if change.name == "scoring":
                self._game.scoring = self.scoring
            if self.coach:
                self._game.mark_assisted()

    @property
    def _can_deal(self) -> bool:
        """With no help allowed, a set deal is the class's: the board cannot leave it or start it again."""
        return self._allow_help or records.was_dealt_at_random(self._game)

    def _require(self, allowed: bool, what: str) -> None:
        if not allowed:
            raise IllegalMoveError(f"This board allows no {what}.")

    def _request_place(self, square: str) -> None:
        self._game.place(square)

    def _request_undo(self) -> None:
        self._require(self._allow_help, "undo")
        self._game.undo()

    def _request_redo(self) -> None:
        self._require(self._allow_help, "redo")
        self._game.redo()

    def _request_new_deal(self, value: str | None = None) -> None:
        self._require(self._can_deal, "new deal")
        self.new_game(grid=value)

    def _request_replay(self) -> None:
        self._require(self._can_deal, "replay")
        game = self._game
        cards = game.cards if game.seed is None else None
        self._show(Game(game.seed, game.scoring, cards=cards, start=game.positions[0]))

    def _request_table(self, value: str) -> None:
        self._require(self._can_deal, "change of table")
        game = self._game
        if records.counts(game) and not game.moves:
            # Choosing a table before the first move should not cost the player a game that counts.
            self._show(records.deal_at_random(value, game.grid))
        else:
            self.scoring = value

    def _request_show_odds(self, value: bool) -> None:
        self.show_odds = value
        self._advice.explainer = None

    def _request_four_color(self, value: bool) -> None:
        self.four_color = value

    def _request_coach(self, value: bool) -> None:
        self.coach = value

    def _request_odds_line(self, line: str) -> None:
        self.odds_line = line

    def _request_odds_card(self, value: bool) -> None:
        self._odds = OddsChoice(self._odds.line, with_card=bool(value))

    def _request_odds_hand(self, hand: str) -> None:
        self._odds = replace(self._odds, hand=Hand.parse(hand))

    def _request_hint(self) -> None:
        self._require(self._allow_help, "hint")
        self._advice.toggle_hint(self._game)

    def _request_review(self) -> None:
        self._require(self._game.is_over, "review until the game is over")
        self._advice.open_review(self._game)

    def _request_open_move(self, number: int) -> None:
        self._require(self._game.is_over or self.coach, "look back without the coach")
        self._advice.open_move(self._game, number)

    def _parts(self) -> list[object]:
        return [self._advice, self._advice.explainer]

    def _build(self) -> Json:
        settings = Settings(
            allow_help=self._allow_help,
            can_deal=self._can_deal,
            coach=self.coach,
            four_color=self.four_color,
            show_odds=self.show_odds,
            odds=self._odds,
            custom_table=self._custom_table,
        )
        return play_snapshot(self._game, self.best, self._advice, settings)

    def _picture(self) -> dict[str, str]:
        game = self._game
        return picture(game.board, card=game.card, scoring=game.scoring, four_color=self.four_color)

    def __repr__(self) -> str:
        with LOCK:
            return repr(self._game).replace("Game", "PokerSolitaire", 1)


def _game_for(game: object, seed: object, scoring: ScoringLike | None, grid: str | None) -> Game:
    if game is None:
        return records.deal_at_random(scoring, grid) if seed is None else Game(seed, scoring, grid)
    if isinstance(game, Game):
        if seed is None and scoring is None and grid is None:
            return game
        raise PokerSolitaireError("A game has its own seed, table and grid. Pass it alone: play(game).")
    if isinstance(game, str):
        try:
            game = Position.parse(game)
        except ParseError as error:
            raise ParseError(f"{error} If you meant a seed, write play(seed={quote(game)}).") from None
    if isinstance(game, Position | Board):
        return Game(seed, scoring, grid, start=game)
    raise PokerSolitaireError(
        f"Cannot play {quote(game)}. Pass a Game, a Position or a board; for a seed, write play(seed=...)."
    )


def play(
    game: Game | Position | Board | str | None = None,
    *,
    seed: object = None,
    scoring: ScoringLike | None = None,
    grid: str | None = None,
    allow_help: bool = True,
    show_odds: bool = False,
    coach: bool = False,
    four_color: bool = False,
) -> PokerSolitaire:
    """A board to play on: with a fresh deal, a game that you hold, or a position to play on from.

    The table is American and the grid is fixed, unless you say otherwise. With ``allow_help=False`` the
    board has no hint, coach or undo, and ends with a result code to hand in.

    >>> w = play(seed=7, scoring="english")
    >>> w.game.place("C3")
    >>> w.score, len(w.game.moves)
    (0, 1)
    """
    return PokerSolitaire(
        game,
        seed=seed,
        scoring=scoring,
        grid=grid,
        allow_help=allow_help,
        show_odds=show_odds,
        coach=coach,
        four_color=four_color,
    )
