"""Still pictures of cards and of a board, as SVG, from the art that the live widgets use too."""

import json
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any, NamedTuple

from ..engine.board import Board
from ..engine.cards import Card
from ..engine.scoring import Scoring
from ..wording import number
from .html import image

WIDTH = 60
HEIGHT = 84


@cache
def _art() -> Any:
    return json.loads(files(__package__).joinpath("card_art.json").read_text(encoding="utf-8"))


def card_shapes(card: Card, *, four_color: bool = False) -> str:
    """A card's face, as SVG shapes that fill a box of ``WIDTH`` by ``HEIGHT``."""
    art = _art()
    letter = str(card)[0]
    court = art["courts"].get(letter, "")
    return str(art["template"]).format(
        ink=art["fourInks" if four_color else "inks"][card.suit],
        rank=art["ranks"][letter],
        pip=art["pips"][card.suit],
        court=court,
        place=art["places"]["court" if court else "plain"],
    )


def svg(width: float, height: float, shapes: str, *, scale: float = 1) -> str:
    """A whole SVG document round some shapes."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width * scale:g}" height="{height * scale:g}" '
        f'font-family="system-ui,sans-serif">{shapes}</svg>'
    )


def cards_html(cards: Iterable[Card]) -> str:
    """A row of small cards."""
    row = list(cards)
    step = WIDTH + 6
    shapes = "".join(
        f'<g transform="translate({at * step})">{card_shapes(card)}</g>' for at, card in enumerate(row)
    )
    return image(svg(step * len(row), HEIGHT, shapes, scale=0.7), ", ".join(card.name for card in row))


class Palette(NamedTuple):
    """Solid colours only, since the programs that make slides do not all read transparency."""

    ground: str
    slot: str
    outline: str
    lit: str
    text: str
    accent: str


PALETTES = {
    "felt": Palette("#17573d", "#144b35", "#538169", "#4f7d4b", "#d5e8dc", "#ffd873"),
    "white": Palette("#ffffff", "#ffffff", "#8a938e", "#fbeab8", "#1d2622", "#8a5a00"),
}

_GAP = 8
_STEP_X, _STEP_Y = WIDTH + _GAP, HEIGHT + _GAP
_MARGIN = 32
_RESULTS = 64
_SIDE_PANEL = 104
#: The width of a wide character, as a share of its size.
_LETTER = 0.64


def board_svg(
    board: Board,
    *,
    card: Card | None = None,
    scoring: Scoring | None = None,
    notes: Mapping[Any, str] | None = None,
    highlight: Collection[object] = (),
    four_color: bool = False,
    background: str = "felt",
) -> str:
    """Draw a board, with the card in hand and the points if they are given.

    ``notes`` are a few characters for a square or for the end of a line. ``highlight`` holds squares and lines.
    """
    colors, notes, rows = PALETTES[background], notes or {}, board.reach.rows()
    right, bottom = _MARGIN + len(rows[0]) * _STEP_X, _MARGIN + len(rows) * _STEP_Y
    width = right + _RESULTS + (_SIDE_PANEL if scoring is not None or card else 0)
    column_ends = board.hands or any(square.lines[1] in notes for square in rows[0])
    height = bottom + (52 if column_ends else 16)

    def label(x: float, y: float, words: object, size: int = 13) -> str:
        return _text(x, y, str(words), colors.text, size)

    def figure(x: float, y: float, words: str, size: int, room: int = WIDTH) -> str:
        return _text(x, y, words, colors.accent, min(size, room / _LETTER / len(words)), bold=True)

    def end_of(line: str, x: float, y: float) -> str:
        hand = board.hands.get(line)
        if line in notes:
            return figure(x, y + 8, notes[line], 15)
        if hand is None:
            return ""
        points = "" if scoring is None else figure(x, y, number(scoring[hand]), 16)
        words = hand.label.split(" ", 1) if len(hand.label) > 9 else [hand.label]
        return points + "".join(label(x, y + 13 + 11 * at, word, 11) for at, word in enumerate(words))

    bands, shapes = [], []
    for y, row in enumerate(rows):
        top, line = _MARGIN + y * _STEP_Y, row[0].lines[0]
        if line in highlight:
            bands.append(_box(6, top - _GAP / 2, right - 6, _STEP_Y, colors.lit))
        shapes += [
            label(17, top + HEIGHT / 2 + 4, row[0].row),
            end_of(line, right + 28, top + HEIGHT / 2 - 6),
        ]
        for x, square in enumerate(row):
            held, note = board[square], notes.get(square)
            lit = any(name in highlight for name in square.lines)
            face = _box(0, 0, WIDTH, HEIGHT, colors.lit if lit else colors.slot, colors.outline)
            if held:
                face = card_shapes(held, four_color=four_color)
            if note and held:
                face += _box(1, HEIGHT - 23, WIDTH - 2, 22, colors.ground, colors.accent)
            if note:
                face += figure(WIDTH / 2, HEIGHT - 7 if held else HEIGHT / 2 + 5, note, 15, WIDTH - 6)
            if square in highlight:
                face += _box(-2, -2, WIDTH + 4, HEIGHT + 4, "none", colors.accent, thickness=3)
            shapes.append(_at(_MARGIN + x * _STEP_X, top, face))
    for x, square in enumerate(rows[0]):
        left, line = _MARGIN + x * _STEP_X, square.lines[1]
        if line in highlight:
            bands.append(_box(left - _GAP / 2, 6, _STEP_X, bottom - 6, colors.lit))
        shapes += [label(left + WIDTH / 2, 22, square.column), end_of(line, left + WIDTH / 2, bottom + 15)]
    middle = right + _RESULTS + _SIDE_PANEL / 2 - 4
    if card:
        shapes.append(label(middle, 22, "In hand"))
        shapes.append(_at(middle - WIDTH / 2, _MARGIN, card_shapes(card, four_color=four_color)))
    if scoring is not None:
        top = _MARGIN + (_STEP_Y if card else 0) + 24
        shapes.append(label(middle, top, "Score"))
        shapes.append(figure(middle, top + 30, number(board.score(scoring)), 28, _SIDE_PANEL - 12))
        shapes.append(label(middle, top + 50, f"{scoring.title} table", 11))
    ground = f'<rect width="{width}" height="{height}" rx="14" fill="{colors.ground}"/>'
    return svg(width, height, "".join([ground, *bands, *shapes]), scale=0.8 if len(rows) <= 6 else 0.62)


def describe(board: Board, card: Card | None = None) -> str:
    """A board in words, for those who cannot see its picture."""
    placed = "; ".join(f"{square}, {held.name}" for square, held in board.items()) or "empty"
    return f"Poker Solitaire board: {placed}." + (f" In hand: {card.name}." if card else "")


def picture(board: Board, *, card: Card | None = None, **options: Any) -> dict[str, str]:
    """The picture as a display bundle, in both of the forms that hosts fall back on."""
    drawn = board_svg(board, card=card, **options)
    return {"image/svg+xml": drawn, "text/html": image(drawn, describe(board, card))}


def _box(
    x: float, y: float, width: float, height: float, fill: str, outline: str = "none", *, thickness: int = 1
) -> str:
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<rect {place} rx="6" fill="{fill}" stroke="{outline}" stroke-width="{thickness}"/>'


def _at(x: float, y: float, shapes: str) -> str:
    return f'<g transform="translate({x:g} {y:g})">{shapes}</g>'


def _text(x: float, y: float, words: str, color: str, size: float, *, bold: bool = False) -> str:
    style = f'font-size="{size:.3g}" text-anchor="middle" fill="{color}"' + ' font-weight="700"' * bold
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(words)}</text>'
