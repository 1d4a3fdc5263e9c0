"""Reading the section of a lesson's file that holds its game."""

import re

from ....engine.board import Board
from ....engine.cards import Card
from ....engine.errors import ParseError, PokerSolitaireError, quote
from ....engine.formats.board_text import split_position
from ....engine.position import Position
from ....engine.scoring import Scoring
from ....engine.squares import Square
from ....engine.text import QUOTES
from ..moves import Moves
from .sections import LineError, Section, on_line
from .syntax import plain

_SETTING = re.compile(r"(?:[-*+•–—] ?)?([a-z][a-z ]+?) ?: ?(.*)", re.IGNORECASE)
_NUMBERED = re.compile(r"(\d{1,3})[.)] ?(.*)")
_MOVE = re.compile(r"(.+?)(?:[ ,]+(?:on |at |to |-> |→ )?([a-z]\d+)| in hand)?\.?", re.IGNORECASE)
_FENCE = ("```", "~~~")


def read_game(section: Section) -> Moves:
    rows, moves = _sort_lines(section)
    with section.setting("grid") as value:
        start = _position(rows) if rows else Position(Board(grid=value or "fixed"))
        if value and Board(grid=value).grid != start.board.grid:
            raise ParseError(f"The grid is given as {value}, but the board below is {start.board.grid}.")
    with section.setting("scoring") as value:
        scoring = Scoring.parse(value or start.scoring)
        if scoring != start.scoring and split_position(_joined(rows)).table:
            raise ParseError(f"The table is given as {value}, but the position below has {start.scoring}.")
    line = Moves((Position(start.board, start.card, scoring),))
    for at, (number, stated, text) in enumerate(moves):
        with on_line(number):
            due = line.end.board.count + 1
            if at and line.end.card:
                raise ParseError(f"Move {due} has no square. Only the last card can stay in hand.")
            # In Markdown any item of a list may be numbered 1.
            if stated not in (due, 1):
                raise ParseError(
                    f"This is move {due}, not {stated}: a move's number is the cards on the board plus one."
                )
            card, square = read_move(text)
            if line.end.card not in (None, card):
                raise ParseError(f"The position above has {line.end.card} in hand, not {card}.")
            line = line.holding(card).placing(square) if square else line.holding(card)
    return line


def read_move(text: str) -> tuple[Card, Square | None]:
    """Read "7d on C3" or "7d in hand"."""
    found = _MOVE.fullmatch(text.strip(QUOTES))
    try:
        return Card.parse(found[1] if found else text), Square.parse(found[2]) if found and found[2] else None
    except ParseError as error:
        raise ParseError(
            f"A move reads like '7d on C3' or '7d in hand', not {quote(text)}. {error}"
        ) from None


def _sort_lines(section: Section) -> tuple[list[tuple[int, str]], list[tuple[int, int, str]]]:
    """Note the settings, and give the board's lines and the moves."""
    rows, moves, fenced = [], [], False
    for number, line in section.lines:
        text = plain(line)
        if text.startswith(_FENCE):
            fenced = not fenced
        elif not fenced and (move := _NUMBERED.fullmatch(text)):
            moves.append((number, int(move[1]), move[2]))
        elif not fenced and (setting := _SETTING.fullmatch(text)) and setting[1].lower() != "in hand":
            if setting[1].lower() not in ("scoring", "grid"):
                raise LineError(
                    number, f"A game has 'scoring:' and 'grid:', but no {quote(setting[1] + ':')}."
                )
            section.set(setting[1].lower(), setting[2].strip(QUOTES), number)
        elif text and moves:
            raise LineError(
                number,
                f"Cannot read {quote(text)}. A move reads like '12. 7d on C3', "
                "and a comment goes under a heading like '## Move 12'.",
            )
        elif text:
            rows.append((number, line))
    if fenced:
        raise LineError(section.number, "The board's fence is never closed. Put ``` on the line after it.")
    return rows, moves


def _joined(rows: list[tuple[int, str]]) -> str:
    return "\n".join(line for _, line in rows)


def _position(rows: list[tuple[int, str]]) -> Position:
    try:
        return Position(_joined(rows))
    except PokerSolitaireError as error:
        # The board's reader counts rows, and any heading of column letters comes before those.
        row = re.match(r"Row (\d)", str(error))
        rows = [one for one in rows if "in hand:" not in one[1].lower()] or rows
        last_rows = rows[-9 if len(rows) >= 9 else -5 :]
        at = int(row[1]) - 1 if row else 0
        raise LineError(last_rows[min(at, len(last_rows) - 1)][0], error) from None
