"""A board as the front end's grid takes it."""

from typing import Any

from ..engine.board import Board
from ..engine.scoring import Scoring


def board_json(board: Board, scoring: Scoring) -> dict[str, Any]:
    rows = board.reach.rows()
    return {
        "grid": board.grid,
        "rows": [row[0].row for row in rows],
        "columns": [square.column for square in rows[0]],
        "cards": {str(square): str(card) for square, card in board.items()},
        "legal": [str(square) for square in board.legal],
        "results": {
            line: {"hand": hand.label, "points": scoring[hand]} for line, hand in board.hands.items()
        },
    }
