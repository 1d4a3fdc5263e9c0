"""A still picture of a board, for wherever a widget cannot run."""

from collections.abc import Collection, Mapping
from html import escape

from ..engine.board import Board
from ..engine.cards import Card
from ..engine.scoring import Scoring
from ..engine.squares import Square
from .cards import HEIGHT, WIDTH, card_shapes, svg
from .html import image

_FELT, _CHALK, _GOLD = "#17573d", "#d5e8dc", "#ffd873"
_STEP_X, _STEP_Y = WIDTH + 8, HEIGHT + 8
_MARGIN = 32
_RESULTS = 64
_SIDE_PANEL = 104


def board_svg(
    board: Board,
    *,
    card: Card | None = None,
    scoring: Scoring | None = None,
    notes: Mapping[Square, str] | None = None,
    highlight: Collection[Square] = (),
    four_color: bool = False,
) -> str:
    """Draw a board, with the card in hand and the points if they are given.

    ``notes`` are a few characters to write on empty squares, and ``highlight`` rings squares in gold.
    """
    rows = board.reach.rows()
    right, bottom = _MARGIN + len(rows[0]) * _STEP_X, _MARGIN + len(rows) * _STEP_Y
    width = right + _RESULTS + (_SIDE_PANEL if scoring is not None or card else 0)
    height = bottom + (52 if board.hands else 16)
    shapes = [f'<rect width="{width}" height="{height}" rx="14" fill="{_FELT}"/>']
    for y, row in enumerate(rows):
        middle = _MARGIN + y * _STEP_Y + HEIGHT / 2
        shapes.append(_text(17, middle + 4, str(row[0].row)))
        shapes.append(_result(board, row[0].lines[0], scoring, right + 26, middle - 6))
        for x, square in enumerate(row):
            held = board[square]
            face = card_shapes(held, four_color=four_color) if held else _empty((notes or {}).get(square, ""))
            ring = _ring() if square in highlight else ""
            shapes.append(_at(_MARGIN + x * _STEP_X, _MARGIN + y * _STEP_Y, face + ring))
    for x, square in enumerate(rows[0]):
        middle = _MARGIN + x * _STEP_X + WIDTH / 2
        shapes.append(_text(middle, 22, square.column))
        shapes.append(_result(board, square.lines[1], scoring, middle, bottom + 12))
    middle = right + _RESULTS + _SIDE_PANEL / 2 - 4
    if card:
        shapes.append(_text(middle, 22, "In hand"))
        shapes.append(_at(middle - WIDTH / 2, _MARGIN, card_shapes(card, four_color=four_color)))
    if scoring is not None:
        top = _MARGIN + (_STEP_Y if card else 0) + 24
        shapes.append(_text(middle, top, "Score"))
        shapes.append(_text(middle, top + 30, str(board.score(scoring)), size=28, bold=True))
        shapes.append(_text(middle, top + 50, f"{scoring.name.capitalize()} table", size=11))
    return svg(width, height, "".join(shapes), scale=0.8 if len(rows) <= 6 else 0.62)


def describe(board: Board, card: Card | None = None) -> str:
    """A board in words, for those who cannot see its picture."""
    placed = "; ".join(f"{square}, {held.name}" for square, held in board.items()) or "empty"
    return f"Poker Solitaire board: {placed}." + (f" In hand: {card.name}." if card else "")


def picture(
    board: Board, *, card: Card | None = None, scoring: Scoring | None = None, four_color: bool = False
) -> dict[str, str]:
    """The picture as a display bundle, in both of the forms that hosts fall back on."""
    drawn = board_svg(board, card=card, scoring=scoring, four_color=four_color)
    return {"image/svg+xml": drawn, "text/html": image(drawn, describe(board, card))}


def _result(board: Board, line: str, scoring: Scoring | None, x: float, y: float) -> str:
    hand = board.hands.get(line)
    if hand is None:
        return ""
    points = "" if scoring is None else _text(x, y, str(scoring[hand]), size=16, bold=True)
    words = (
        hand.label.replace("of a kind", "of\xa0a\xa0kind").split(" ") if len(hand.label) > 9 else [hand.label]
    )
    return points + "".join(_text(x, y + 13 + 11 * at, word, size=11) for at, word in enumerate(words))


def _empty(note: str) -> str:
    slot = f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#0002" stroke="#fff4"/>'
    return slot + (_text(WIDTH / 2, HEIGHT / 2 + 5, note, size=15, bold=True) if note else "")


def _ring() -> str:
    size = f'width="{WIDTH + 4}" height="{HEIGHT + 4}"'
    return f'<rect x="-2" y="-2" {size} rx="8" fill="none" stroke="{_GOLD}" stroke-width="3"/>'


def _at(x: float, y: float, shapes: str) -> str:
    return f'<g transform="translate({x:g} {y:g})">{shapes}</g>'


def _text(x: float, y: float, text: str, *, size: int = 13, bold: bool = False) -> str:
    style = f'fill="{_GOLD}" font-weight="700"' if bold else f'fill="{_CHALK}"'
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" text-anchor="middle" {style}>{escape(text)}</text>'
