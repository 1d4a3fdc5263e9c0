"""The explainer as a widget of its own."""

from ..analysis.hints.hint import Hint, hint
from ..engine.game import Game
from ..engine.position import Position
from ..engine.squares import Square, SquareLike
from ..screens.blocks import spoken
from ..screens.explain.explainer import GUESS, Explainer
from ..screens.grid import board_json
from ..views.board import picture
from ..views.html import paragraph
from .base import STATIC, Json, SnapshotWidget


class Explanation(SnapshotWidget):
    """One hint, step by step. Make one with ``explain``."""

    _esm = STATIC / "explain.js"
    _css = STATIC / "explain.css"

    def __init__(self, advice: Hint, *, four_color: bool = False) -> None:
        super().__init__()
        self._explainer = Explainer(advice, step=GUESS)
        self._four_color = bool(four_color)
        self._publish()

    @property
    def step(self) -> int:
        """The step on show, from 1 to 6, or 0 while a guess is asked for. It can be set."""
        return self._explainer.step

    @step.setter
    def step(self, step: int) -> None:
        with self._one_change():
            self._explainer.go_to(step)

    @property
    def square(self) -> Square:
        """The square that is being explained. Setting it is the same as clicking it."""
        return self._explainer.square

    @square.setter
    def square(self, square: SquareLike) -> None:
        with self._one_change():
            self._explainer.pick_square(square)

    def _parts(self) -> list[object]:
        return [self._explainer]

    def _build(self) -> Json:
        position = self._explainer.hint.position
        panel, marks = self._explainer.show()
        return {
            "board": board_json(position.board, position.scoring),
            "marks": marks,
            "card": str(position.card),
            "figures": [
                ["Score", position.board.score(position.scoring)],
                ["Move", position.board.count + 1],
                ["Table", position.scoring.name.capitalize()],
            ],
            "panel": panel,
            "four_color": self._four_color,
            "announcement": spoken(panel),
        }

    def _picture(self) -> dict[str, str]:
        position = self._explainer.hint.position
        still = picture(
            position.board, card=position.card, scoring=position.scoring, four_color=self._four_color
        )
        caption = paragraph("Run this cell to guess the best square, and then step through the reasons.")
        return still | {"text/html": still["text/html"] + caption}

    def __repr__(self) -> str:
        position = self._explainer.hint.position
        return f"<Explanation: move {position.board.count + 1}, {position.card} in hand, step {self.step}>"


def explain(game: Game | Position, *, four_color: bool = False) -> Explanation:
    """Explain the hint for the card in hand, in six steps. Explaining an unfinished ``Game`` makes it assisted.

    >>> explain(Position("Ah Kh Qh Jh -- /" + " -- -- -- -- -- /" * 4, card="Th"))
    <Explanation: move 5, Th in hand, step 0>
    """
    return Explanation(hint(game), four_color=four_color)
