"""The explainer as a widget of its own."""

from ..analysis.hints.hint import Hint, hint
from ..engine.game import Game
from ..engine.position import Position
from ..engine.squares import Square, SquareLike
from ..screens.explain.screen import ExplainScreen
from ..views.board import picture
from .shell import STATIC, ScreenWidget


class Explanation(ScreenWidget[ExplainScreen]):
    """One hint, step by step. Make one with ``explain``."""

    _esm = STATIC / "explain.js"
    _css = STATIC / "explain.css"

    def __init__(self, advice: Hint, *, four_color: bool = False) -> None:
        super().__init__(ExplainScreen(advice, four_color=four_color))

    @property
    def step(self) -> int:
        """The step on show, from 1 to 6, or 0 while a guess is asked for. It can be set."""
        return self._screen.explainer.step

    @step.setter
    def step(self, step: int) -> None:
        with self._screen.one_change():
            self._screen.explainer.go_to(step)

    @property
    def square(self) -> Square:
        """The square that is being explained. Setting it is the same as clicking it."""
        return self._screen.explainer.square

    @square.setter
    def square(self, square: SquareLike) -> None:
        with self._screen.one_change():
            self._screen.explainer.pick_square(square)

    def _picture(self) -> dict[str, str]:
        position = self._screen.explainer.hint.position
        return picture(
            position.board, card=position.card, scoring=position.scoring, four_color=self._screen.four_color
        )

    def __repr__(self) -> str:
        position = self._screen.explainer.hint.position
        return f"<Explanation: move {position.board.count + 1}, {position.card} in hand, step {self.step}>"


def explain(game: Game | Position, *, four_color: bool = False) -> Explanation:
    """Explain the hint for the card in hand, in six steps. Explaining an unfinished ``Game`` makes it assisted.

    >>> explain(Position("Ah Kh Qh Jh -- /" + " -- -- -- -- -- /" * 4, card="Th"))
    <Explanation: move 5, Th in hand, step 0>
    """
    return Explanation(hint(game), four_color=four_color)
