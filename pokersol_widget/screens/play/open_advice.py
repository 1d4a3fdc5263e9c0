"""The hint, the review and the explainer that are open over one position of a board."""

from ...analysis.hindsight import best_grid
from ...analysis.hints.hint import Hint, hint_at
from ...analysis.hints.review import Review, review
from ...engine.board import Board
from ...engine.game import Game
from ..base import never_stale
from ..explain.explainer import ANSWER, LINES, Explainer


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
        # The search takes about a second, so it waits until it is asked for.
        if whose == "best" and self.best_grid is None:
            self.best_grid = best_grid(game)
        self.grid_shown = whose

    def toggle_hint(self, game: Game) -> None:
        self.hint, self.explainer = None if self.hint else hint_at(game.position), None
        game.mark_assisted()

    def open_review(self, game: Game) -> None:
        self.review, self.grid_shown = review(game), "player"

    def open_move(self, game: Game, number: int) -> None:
        made = [move.number for move in game.moves].index(number)
        self.explainer = Explainer(hint_at(game.positions[made]), step=ANSWER, played=game.moves[made].square)
        self.opened = number

    def _request_explain(self) -> None:
        if self.hint:
            self.explainer = Explainer(self.hint, step=LINES)

    @never_stale
    def _request_close(self) -> None:
        if self.explainer:
            self.explainer = None
        else:
            self.hint = self.review = None
