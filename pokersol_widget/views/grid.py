"""A board, and the marks on it, as ``js/src/board/grid.js`` takes them."""

from typing import TypedDict

from ..engine.board import Board
from ..engine.scoring import Scoring


class LineResult(TypedDict):
    hand: str
    points: int


class BoardJson(TypedDict):
    grid: str
    #: The rows and columns that can still be in the final grid.
    rows: list[int]
    columns: list[str]
    #: The card on each filled square.
    cards: dict[str, str]
    legal: list[str]
    #: What each finished line made.
    results: dict[str, LineResult]


class SquareMark(TypedDict, total=False):
    ring: bool
    #: A word on the square's top edge, such as "best".
    tag: str
    #: A few characters in an empty square.
    note: str
    #: How strongly to tint the square, from 0 to 1.
    heat: float
    #: A card shown as if it were placed here.
    ghost: str


class LineMark(TypedDict, total=False):
    lit: bool
    #: A figure and a few words to show in place of the line's result.
    figure: str
    text: str


class GridMarks(TypedDict, total=False):
    squares: dict[str, SquareMark]
    lines: dict[str, LineMark]
    #: The card that a legal square shows under the pointer or the focus.
    preview: str | None
    #: The square just played.
    last: str | None
    #: The type of request that a square makes, and the type that a line's end makes.
    onSquare: str | None
    onLine: str | None
    #: Whether the ends of unfinished lines invite a look at their odds.
    invite: bool
    #: Whether filled squares make the request too.
    anySquare: bool


def board_json(board: Board, scoring: Scoring) -> BoardJson:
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
