"""Reading a board's rows, and a position's card and table, from typed or pasted text."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ...wording import counted
from ..cards import Card, scan_cards
from ..errors import ParseError, quote
from ..squares import COLUMNS, TABLE_SIDE
from ..text import tidy

Row: TypeAlias = list[Card | None]

_SIDES = tuple(TABLE_SIDE.values())
_EMPTY = re.compile(r"[\-–—−_.·•*?#□☐⬜∅🂠]+|x{1,2}|0{1,2}|o|\[\]|\(\)|empty|none|nan|null|n/a", re.IGNORECASE)
_DECORATION = re.compile(r"\s*(?:```.*|~~~.*|#+ +\w{3,}.*|sep=.|[+┌├└][\-=─+┬┼┴┐┤┘]+)\s*")
_MARKDOWN_RULE = re.compile(r"[\s|]*:?-+:?(?:\s*\|\s*:?-+:?)+[\s|]*")
_REPR = re.compile(
    r"\s*(?:ps\.)?(?:Board\.parse|Position)\(\s*'(?P<rows>[^']*)'"
    r"(?:,\s*card=(?:None|'(?P<card>[^']*)'))?(?:,\s*scoring='(?P<table>[^']*)')?,?\s*\)\s*"
)
_IN_HAND = re.compile(r"\bin hand:(.*?)(?:[.,;]|$|(?=\btable:))", re.IGNORECASE | re.MULTILINE)
_TABLE = re.compile(r"\btable:(.*)", re.IGNORECASE)
_GAME = re.compile(r"\s*(?:<Game:|<PokerSolitaire:|Poker Solitaire game)")
_POINTS = r"[\-−]?\d+"
_TOTALS = re.compile(rf"(?:{_POINTS} ){{5}}(?:{_POINTS} total|total:? {_POINTS})", re.IGNORECASE)
_SHAPE = "A board is five rows of five, or nine of nine if it is floating, with -- for an empty square."


class Parts(NamedTuple):
    """A board's text, and whatever it says of the card in hand and the point table."""

    rows: str
    card: str | None
    table: str | None


def split_position(text: str) -> Parts:
    """Take apart a board or a position, as ``str`` or ``repr`` gives it."""
    plain = tidy(text, "a board")
    if _GAME.match(plain):
        raise ParseError(
            f"{quote(text)} describes a game, and is not a board. For its board, print game.position. "
            "For the whole game, print game.to_text(), which Game.from_text reads."
        )
    if printed := _REPR.fullmatch(re.sub('["‘’“”]', "'", plain)):
        return Parts(**printed.groupdict())
    cards, tables = _IN_HAND.findall(plain), _TABLE.findall(plain)
    if len(cards) > 1 or len(tables) > 1:
        raise ParseError(f"{quote(text)} gives the card in hand or the table twice. Give one position.")
    card = cards[0].strip() if cards else "nothing"
    return Parts(
        _TABLE.sub("", _IN_HAND.sub("", plain)),
        None if card.lower() in ("nothing", "none") else card,
        tables[0].strip().removesuffix(".") if tables else None,
    )


def read_rows(text: str) -> list[Row]:
    """The cards and empty squares in a text, as a square table of side five or nine."""
    plain = split_position(text).rows.replace("│", "|")
    lines = [line for line in plain.splitlines() if line.strip(" ") and not _DECORATION.fullmatch(line)]
    if len(lines) == 1:
        lines = _break_up(lines[0])
    delimiter = next((mark for mark in "|\t;," if _separates_cells(mark, lines)), None)
    if delimiter is None:
        table = [_loose_cells(line) for line in lines if line.strip()]
    else:
        table = _delimited_cells(lines, delimiter)
    table = _without_points(_without_labels(_without_totals(table)))
    if delimiter:
        table = _without_margins(table, pad=delimiter == "\t")
    if len(table) not in _SIDES:
        raise ParseError(f"{quote(text)} has {counted(len(table), 'row')}. {_SHAPE}")
    return [_read_row(cells, number, len(table), delimiter) for number, cells in enumerate(table, start=1)]


def _break_up(line: str) -> list[str]:
    """Find the rows of a board that is typed on one line."""
    for mark in "/;|":
        rows = line.strip().strip(mark).split(mark)
        if len(rows) in _SIDES:
            return rows
    cells = _loose_cells(line)
    for side in _SIDES:
        if len(cells) == side * side:
            return [" ".join(cells[at : at + side]) for at in range(0, len(cells), side)]
    return [line]


def _separates_cells(mark: str, lines: Sequence[str]) -> bool:
    """Whether a mark stands between cells, and does not just indent rows or end them."""
    separated = sum(
        mark in line.strip().strip(mark).lstrip("0123456789 " + mark)
        or (line.count(mark) >= 4 and len(line.split()) <= 2)
        for line in lines
    )
    # One stray comma does not make a CSV file, but a spreadsheet's rows may have lost their last tabs.
    return separated > (0 if mark == "\t" else len(lines) // 2)


def _loose_cells(line: str) -> list[str]:
    if re.fullmatch(r"\s*(?:-{10}|-{18})\s*", line):
        return re.findall("--", line)
    cells: list[str] = []
    for word in re.split(r"[\s,;|]+", re.sub(r"\[ +\]", "[]", line)):
        if _EMPTY.fullmatch(word):
            cells.append(word)
        else:
            cells.extend(part for part in re.split("(--)", word) if part)
    return cells


def _delimited_cells(lines: list[str], delimiter: str) -> list[list[str]]:
    if delimiter != "\t":
        lines = [line.strip() for line in lines if line.strip()]
    if delimiter == "|":
        # A row of empty squares looks like Markdown's ruled line. It is taken for one only if a row is left over.
        ruled = len(lines) > 1 and len(lines) not in _SIDES and _MARKDOWN_RULE.fullmatch(lines[1])
        if ruled:
            del lines[0 if len(lines) - 2 in _SIDES else 1 : 2]
        if all(line.startswith("|") for line in lines):
            lines = [line[1:].removesuffix("|") for line in lines]
    rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
    return [[cell.strip() for cell in row] for row in rows]


def _without_totals(table: list[list[str]]) -> list[list[str]]:
    """Drop a last row that holds the columns' points and the total."""
    return table[:-1] if table and _TOTALS.fullmatch(" ".join(filter(None, table[-1]))) else table


def _without_points(table: list[list[str]]) -> list[list[str]]:
    """Drop the points that end every row, where they are one cell too many to be squares."""
    scored = all(len(row) == len(table) + 1 and re.fullmatch(_POINTS, row[-1]) for row in table)
    return [row[:-1] for row in table] if scored and len(table) in _SIDES else table


def _without_labels(table: list[list[str]]) -> list[list[str]]:
    """Drop a heading of column letters, and row numbers."""
    for at, row in enumerate(table):
        heading = "".join(cell for cell in row if cell.isalpha() and len(cell) == 1).upper()
        if heading in (COLUMNS[:side] for side in _SIDES) and sum(map(bool, row)) <= len(heading) + 1:
            if not any(map(any, table[:at])):
                table = table[at + 1 :]
            break
    starts = [next((at for at, cell in enumerate(row) if cell), None) for row in table]
    labelled = [(row, at) for row, at in zip(table, starts, strict=True) if at is not None]
    labels = [row[at].strip("*.:)") for row, at in labelled]
    if len(labels) in _SIDES and labels == [str(number + 1) for number in range(len(labels))]:
        return [row[at + 1 :] for row, at in labelled]
    return table


def _without_margins(table: list[list[str]], *, pad: bool) -> list[list[str]]:
    """Drop blank rows and columns round a board, where it is clear that they are not part of it."""
    if len(table) not in _SIDES and sum(map(any, table)) in _SIDES:
        table = [row for row in table if any(row)]
    side = len(table)
    while max(map(len, table), default=0) > side and not any(row[0] for row in table if row):
        if not any(any(row[side:]) for row in table):
            break
        table = [row[1:] for row in table]
    table = [row if any(row[side:]) else row[:side] for row in table]
    # Editors strip the tabs from the end of a pasted row.
    return [row + [""] * (side - len(row)) for row in table] if pad else table


def _read_row(cells: list[str], number: int, side: int, delimiter: str | None) -> Row:
    row: Row = []
    words: list[str] = []
    try:
        for cell in cells:
            if not cell or _EMPTY.fullmatch(cell) or _EMPTY.fullmatch(cell.strip("`'\"[]") or "-"):
                row += [*scan_cards(" ".join(words)), None]
                words = []
            elif delimiter:
                row.append(Card.parse(cell))
            else:
                words.append(cell)
        row += scan_cards(" ".join(words))
    except ParseError as error:
        raise ParseError(f"Row {number}: {error}") from None
    if len(row) != side:
        shown = quote((delimiter or " ").join(cells))
        raise ParseError(
            f"Row {number}, {shown}, has {counted(len(row), 'square')} and needs {side}. {_SHAPE}"
        )
    return row
