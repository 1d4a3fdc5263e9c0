"""The names of squares, lines and grids."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from .errors import ParseError, PokerSolitaireError, quote
from .text import QUOTES, TextValue, tidy

COLUMNS = "ABCDEFGHI"
SIDE = 5
SQUARES_IN_GRID = SIDE * SIDE

_ROWS = tuple(tuple(range(first, first + SIDE)) for first in range(0, SQUARES_IN_GRID, SIDE))
#: The ten lines, each as its five places in ``Board.slots``. Lines 0 to 4 are rows, and 5 to 9 are columns.
LINES: tuple[tuple[int, ...], ...] = (*_ROWS, *zip(*_ROWS, strict=True))
#: For each slot, the numbers of its row and its column in ``LINES``.
LINES_THROUGH = tuple(
    tuple(number for number, line in enumerate(LINES) if slot in line) for slot in range(SQUARES_IN_GRID)
)

Grid: TypeAlias = Literal["fixed", "floating"]
TABLE_SIDE: dict[Grid, int] = {"fixed": SIDE, "floating": len(COLUMNS)}


@dataclass(frozen=True, slots=True, init=False, eq=False, repr=False)
class Square(TextValue):
    """A square, named as in a spreadsheet. Squares sort in reading order.

    >>> square = Square("c3")
    >>> str(square), square.row, square.column
    ('C3', 3, 'C')
    """

    column: str
    row: int
    x: int = field(init=False)
    y: int = field(init=False)
    #: Where the square falls in ``Board.slots``: its row and its column are both taken modulo 5. Five rows
    #: side by side always have different remainders, so no two cards of a floating grid share a slot.
    slot: int = field(init=False)
    _text: str = field(init=False)

    def __init__(self, column: SquareLike, row: int | None = None) -> None:
        if row is None:
            named = Square.parse(column)
            column, row = named.column, named.row
        if (
            not isinstance(column, str)
            or column not in tuple(COLUMNS)
            or row not in range(1, len(COLUMNS) + 1)
        ):
            raise PokerSolitaireError(
                f"No square has column {quote(column)} and row {quote(row)}. Columns run from 'A' to 'I', "
                "and rows from 1 to 9, as in Square('C', 3) or Square('C3')."
            )
        x, y = COLUMNS.index(column), int(row) - 1
        object.__setattr__(self, "column", column)
        for name, value in (("row", y + 1), ("x", x), ("y", y), ("slot", y % SIDE * SIDE + x % SIDE)):
            object.__setattr__(self, name, value)
        object.__setattr__(self, "_text", f"{self.column}{self.row}")

    @staticmethod
    def parse(text: SquareLike) -> Square:
        """Read a square's name: a column letter, then a row number."""
        if isinstance(text, Square):
            return text
        if isinstance(text, str):
            square = _BY_NAME.get(text) or _BY_NAME.get(
                re.sub(r"[\s$,\-]", "", tidy(text, "a square").upper())
            )
            if square:
                return square
        raise ParseError(
            f"{quote(text)} is not a square. Give a column letter and then a row number, as in 'C3'."
        )

    @property
    def lines(self) -> tuple[str, str]:
        """The names of the square's row and column."""
        return f"row {self.row}", f"column {self.column}"

    def __lt__(self, other: Square) -> bool:
        return (self.y, self.x) < (other.y, other.x) if isinstance(other, Square) else NotImplemented

    def __repr__(self) -> str:
        return f"Square.parse({self._text!r})"


SquareLike: TypeAlias = Square | str

#: The nine by nine table, as ``TABLE[y][x]``. A fixed grid is its top left corner.
TABLE = tuple(tuple(Square(column, row) for column in COLUMNS) for row in range(1, len(COLUMNS) + 1))
CENTRE = TABLE[4][4]
_BY_NAME = {str(square): square for row in TABLE for square in row}

_LINE = re.compile(r"(?:row|r)?[\s_\-]*([1-9])|(?:column|col\.?)?[\s_\-]*([a-i])")
_NAME_IN_A_LIST = re.compile(r"(?:row|col(?:umn|\.)?)\s*\w+|[^\s,;]+", re.IGNORECASE)


def parse_line(text: str) -> str:
    """Read a line's name.

    >>> parse_line("Col c"), parse_line("ROW3")
    ('column C', 'row 3')
    """
    found = _LINE.fullmatch(tidy(text, "a line").strip().lower())
    if found is None:
        raise ParseError(f"{quote(text)} is not a line. Lines are named like 'row 3' and 'column C'.")
    return f"row {found[1]}" if found[1] else f"column {found[2].upper()}"


def parse_square_or_line(text: str) -> str:
    """Read a name that may be a square's or a line's."""
    for parse in (Square.parse, parse_line):
        with suppress(ParseError):
            return str(parse(text))
    raise ParseError(f"{quote(text)} is not a square or a line. Name them like 'C3', 'row 5' and 'column B'.")


def split_names(names: SquareLike | Iterable[SquareLike]) -> list[str]:
    """The names of squares and lines, one by one, from a list of them or from one text.

    >>> split_names("C3, row 5 and col. b")
    ['C3', 'row 5', 'col. b']
    """
    if isinstance(names, Square) or not isinstance(names, Iterable):
        return [str(names)]
    if isinstance(names, str):
        words = _NAME_IN_A_LIST.findall(re.sub(rf"[{QUOTES}\[\]]", "", tidy(names, "squares")))
        return [word for word in words if word.lower() != "and"]
    return [str(name) for name in names]


def parse_grid(text: str) -> Grid:
    """Read the name of a kind of grid."""
    name = tidy(text, "a grid").strip().lower()
    for grid in TABLE_SIDE:
        if name == grid:
            return grid
    raise ParseError(f"{quote(text)} is not a grid. Use 'fixed' or 'floating'.")
