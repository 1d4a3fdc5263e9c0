"""What a board holds: its game, Best and settings, and the advice that is open over it.

Advice is imported when it is first asked for, so that the site can deal before NumPy has downloaded.
"""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakSet

from ..engine.board import Board
from ..engine.errors import ParseError, PokerSolitaireError, quote
from ..engine.game import Game
from ..engine.position import Position
from ..engine.scoring import Scoring, ScoringLike
from ..engine.watching import LOCK, Watched
from ..views.screen import never_stale
from . import history, records

if TYPE_CHECKING:
    from ..analysis.hints.hint import Hint
    from ..analysis.hints.review import Review
    from .explainer.screen import Explainer

_open_boards: WeakSet[PlayState] = WeakSet()


class PlayState(Watched):
    """It follows its game, and stores it as it goes. Its watchers hear of every change."""

    def __init__(self, game: Game, *, allow_help: bool) -> None:
        super().__init__()
        self.game, self.allow_help = game, allow_help
        self.show_odds = self.coach = self.four_color = False
        self.best: int | None = None
        #: The last table of the player's own, which stays in the list of tables.
        self.custom_table: Scoring | None = None
        #: While this is set, the end of a game leaves out the expert's score, which is slow to work out.
        self.expert_waits = False
        self.show(game)
        _open_boards.add(self)

    @property
    def can_deal(self) -> bool:
        """With no help allowed, a set deal is the class's: the board cannot leave it or start it again."""
        return self.allow_help or records.entry(self.game).random

    def show(self, game: Game) -> None:
        """Put another game on the board."""
        with LOCK:
            self.game.unwatch(self._game_changed)
            self.game, self._position = game, game.position
            records.entry(game).allow_help &= self.allow_help
            records.note_shown(game)
            game.watch(self._game_changed)
            self._read_best()
            self._follow()

    def new_game(self, seed: object = None, grid: str | None = None) -> None:
        self.deal(game_to_play(None, seed, self.game.scoring, self.game.grid if grid is None else grid))

    def deal(self, game: Game) -> None:
        """Start another game for the same player."""
        records.set_name(game, records.entry(self.game).name)
        self.show(game)

    def set(self, scoring: Scoring | None = None, **settings: bool) -> None:
        """Turn ``show_odds``, ``coach`` or ``four_color`` on or off, and change the table if one is given."""
        with LOCK:
            self.check(coach=settings.get("coach", False))
            for name, value in settings.items():
                setattr(self, name, bool(value))
            if scoring is not None:
                self.game.scoring = scoring
            self._follow()

    def check(self, *, coach: bool) -> None:
        if coach and not self.allow_help:
            raise PokerSolitaireError("The coach is help, and this board allows no help.")

    def close(self) -> None:
        self.game.unwatch(self._game_changed)
        _open_boards.discard(self)

    def _game_changed(self) -> None:
        game, before = self.game, self._position
        self._position = game.position
        records.note_shown(game)
        # A game that was already over when it came to the board was not played here.
        if not (game.is_over and before.board.is_full):
            records.keep(game)
        if game.is_over and not before.board.is_full:
            for board in _open_boards:
                if board._read_best() and board is not self:
                    board._changed()
        elif game.scoring != before.scoring:
            self._read_best()
        self._follow()

    def _follow(self) -> None:
        if self.game.scoring.name == "custom":
            self.custom_table = self.game.scoring
        if self.coach:
            self.game.mark_assisted()
        self._changed()

    def _read_best(self) -> bool:
        """Read Best from the history, and say whether it has changed."""
        before, self.best = self.best, history.best(self.game.grid, self.game.scoring)
        return self.best != before


def game_to_play(game: object, seed: object, scoring: ScoringLike | None, grid: str | None) -> Game:
    """The game that the arguments of ``play`` ask for."""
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


class Advice:
    """Any change to the position closes it all: the board then makes a new one."""

    def __init__(self) -> None:
        self.hint: Hint | None = None
        self.review: Review | None = None
        self.explainer: Explainer | None = None
        #: The move that was last explained, where the keyboard returns to in the review.
        self.opened: int | None = None
        #: Whose grid is on show at the end of the game: "player", "expert" or "best".
        self.grid_shown = "player"
        self.best_grid: Board | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.hint or self.review or self.explainer)

    def is_looking_back(self, game: Game) -> bool:
        """Whether the grid shows an earlier move of the game."""
        return self.explainer is not None and self.explainer.hint.position != game.position

    def show_grid(self, game: Game, whose: str) -> None:
        from ..analysis.hindsight import best_grid

        # The search takes about a second, so it waits until it is asked for.
        if whose == "best" and self.best_grid is None:
            self.best_grid = best_grid(game)
        self.grid_shown = whose

    def toggle_hint(self, game: Game) -> None:
        from ..analysis.hints.hint import hint_at

        self.hint, self.explainer = None if self.hint else hint_at(game.position), None
        game.mark_assisted()

    def open_review(self, game: Game) -> None:
        from ..analysis.hints.review import review

        self.review, self.grid_shown = review(game), "player"

    def open_move(self, game: Game, number: int) -> None:
        from ..analysis.hints.hint import hint_at
        from .explainer.screen import ANSWER, Explainer

        made = [move.number for move in game.moves].index(number)
        self.explainer = Explainer(hint_at(game.positions[made]), step=ANSWER, played=game.moves[made].square)
        self.opened = number

    def _request_explain(self) -> None:
        from .explainer.screen import LINES, Explainer

        if self.hint:
            self.explainer = Explainer(self.hint, step=LINES)

    @never_stale
    def _request_close(self) -> None:
        if self.explainer:
            self.explainer = None
        else:
            self.hint = self.review = None
