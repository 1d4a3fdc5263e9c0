"""The hint, the review and the explainer that are open over one position of a board."""

from ...analysis.hints.hint import Hint, hint_at
from ...analysis.hints.review import Review, review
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

    @property
    def is_open(self) -> bool:
        return bool(self.hint or self.review or self.explainer)

    def toggle_hint(self, game: Game) -> None:
        self.hint, self.explainer = None if self.hint else hint_at(game.position), None
        game.mark_assisted()

    def open_review(self, game: Game) -> None:
        self.review = review(game)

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
