"""The explainer as a screen of its own: one position, and the panel for the present step."""

from typing import TypedDict

from ...analysis.hints.hint import Hint
from ..base import Screen
from ..blocks import Panel, spoken
from ..grid import BoardJson, Marks, board_json
from .explainer import GUESS, Explainer


class ExplainSnapshot(TypedDict):
    board: BoardJson
    marks: Marks
    card: str
    #: The labels and values that stand beside the card in hand.
    figures: list[list[str | int]]
    panel: Panel
    four_color: bool
    announcement: str


class ExplainScreen(Screen[ExplainSnapshot]):
    def __init__(self, advice: Hint, *, four_color: bool = False) -> None:
        super().__init__()
        self.explainer = Explainer(advice, step=GUESS)
        self.four_color = bool(four_color)
        self.publish()

    def _parts(self) -> list[object]:
        return [self.explainer]

    def _build(self) -> ExplainSnapshot:
        position = self.explainer.hint.position
        panel, marks = self.explainer.show()
        return {
            "board": board_json(position.board, position.scoring),
            "marks": marks,
            "card": str(position.card),
            "figures": [
                ["Score", position.board.score(position.scoring)],
                ["Move", position.board.count + 1],
                ["Table", position.scoring.title],
            ],
            "panel": panel,
            "four_color": self.four_color,
            "announcement": spoken(panel),
        }
