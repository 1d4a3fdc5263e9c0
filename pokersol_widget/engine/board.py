"""A board: cards on squares, and where the next may go."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from .cards import Card, CardLike, require_distinct
from .errors import IllegalMoveError, ParseError, PokerSolitaireError, quote
from .formats.board_text import read_rows
from .hands import Hand, classify
from .scoring import Scoring, ScoringLike
from .squares import (
    CENTRE,
    COLUMNS,
    LINES,
    LINES_THROUGH,
    SIDE,
    SQUARES_IN_GRID,
    TABLE,
    TABLE_SIDE,
    Grid,
    Square,
    SquareLike,
    parse_grid,
    parse_line,
    parse_square_or_line,
)
from .text import Keyed


class Bounds(NamedTuple):
    """A rectangle of the table, counted from 0, with its edges inside it."""

    top: int
    left: int
    bottom: int
    right: int

    def holds(self, square: Square) -> bool:
        return self.top <= square.y <= self.bottom and self.left <= square.x <= self.right

    def including(self, square: Square) -> Bounds:
        top, left, bottom, right = self
        return Bounds(min(top, square.y), min(left, square.x), max(bottom, square.y), max(right, square.x))

    def rows(self) -> list[tuple[Square, ...]]:
        return [row[self.left : self.right + 1] for row in TABLE[self.top : self.bottom + 1]]


@cache
def _reach(span: Bounds) -> Bounds:
    slack = SIDE - 1
    return Bounds(span.bottom - slack, span.right - slack, span.top + slack, span.left + slack)


@cache
def _within_reach(span: Bounds) -> tuple[Square, ...]:
    return tuple(square for row in _reach(span).rows() for square in row)


#: For each line, a function that picks its five places out of ``Board.slots``.
LINE_GETTERS = [itemgetter(*line) for line in LINES]
_FIRST_SPAN = {"fixed": Bounds(0, 0, 4, 4), "floating": Bounds(CENTRE.y, CENTRE.x, CENTRE.y, CENTRE.x)}


class Board:
    """Cards on a fixed or a floating grid. A board never changes: ``place`` gives a new one.

    >>> board = Board().place("C3", "7d")
    >>> str(board["C3"]), board.score("american")
    ('7d', 0)
    """

    __slots__ = ("_count", "_grid", "_slots", "_span")

    def __init__(self, text: None = None, /, *, grid: str = "fixed") -> None:
        if text is not None:
            raise PokerSolitaireError(
                f"Board({quote(text)}) is not how a board is made. Write Board.parse(text) to read one, "
                "or Board() or Board(grid='floating') for an empty one."
            )
        self._grid = parse_grid(grid)
        self._slots: tuple[Card | None, ...] = (None,) * SQUARES_IN_GRID
        self._span = _FIRST_SPAN[self._grid]
        self._count = 0

    @staticmethod
    def parse(text: BoardLike) -> Board:
        """Read five rows of five, or nine of nine for a floating grid. ``--`` is an empty square."""
        if isinstance(text, Board):
            return text
        rows = read_rows(text)
        cards = {TABLE[y][x]: card for y, row in enumerate(rows) for x, card in enumerate(row) if card}
        require_distinct(cards.values(), "this board")
        board = Board(grid="fixed" if len(rows) == SIDE else "floating")
        if board.grid == "floating" and cards and CENTRE not in cards:
            raise ParseError(f"A floating grid's first card goes on {CENTRE}, and this board has none there.")
        for square in sorted(cards, key=lambda square: square != CENTRE):
            try:
                board = board.place(square, cards[square])
            except IllegalMoveError:
                raise ParseError(
                    f"With {cards[square]} on {square}, the cards span more than five rows or columns."
                ) from None
        return board

    @property
    def grid(self) -> Grid:
        """Either "fixed" or "floating"."""
        return self._grid

    @property
    def slots(self) -> tuple[Card | None, ...]:
        """The board folded onto five by five, row by row: see ``Square.slot``."""
        return self._slots

    @property
    def count(self) -> int:
        """How many cards are down."""
        return self._count

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that are down, in reading order."""
        return tuple(card for _, card in self.items())

    @property
    def is_full(self) -> bool:
        return self._count == SQUARES_IN_GRID

    @property
    def reach(self) -> Bounds:
        """The part of the table that can still be in the final grid."""
        return _reach(self._span)

    @property
    def legal(self) -> tuple[Square, ...]:
        """Where the next card may go, in reading order."""
        if not self._count and self._grid == "floating":
            return (CENTRE,)
        slots = self._slots
        return tuple([square for square in _within_reach(self._span) if slots[square.slot] is None])

    @property
    def line_names(self) -> Keyed[str, int]:
        """The ten lines' names, each with its number in ``LINES``."""
        return _line_names(self._span.top, self._span.left)

    @property
    def lines(self) -> Keyed[str, tuple[Card, ...]]:
        """The cards in each of the ten lines."""
        return Keyed({name: self._line(number) for name, number in self.line_names.items()}, parse_line)

    @property
    def hands(self) -> Keyed[str, Hand]:
        """The hand in each finished line."""
        made = {name: classify(cards) for name, cards in self.lines.items() if len(cards) == SIDE}
        return Keyed(made, parse_line)

    def lines_through(self, square: SquareLike) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """The cards already in a square's row, and those in its column."""
        square = self._on_table(square)
        top, left, bottom, right = self._span
        row, column = LINES_THROUGH[square.slot]
        return (
            self._line(row) if top <= square.y <= bottom else (),
            self._line(column) if left <= square.x <= right else (),
        )

    def score(self, scoring: ScoringLike = "american") -> int:
        """The points of the finished lines. An unfinished line scores 0."""
        table = Scoring.parse(scoring)
        return sum(table[hand] for hand in self.hands.values())

    def place(self, square: SquareLike, card: CardLike) -> Board:
        """A new board, with one more card."""
        square, card = self.require_legal(square), Card.parse(card)
        if card.index in [other.index for other in self._slots if other]:
            where = next(other for other, held in self.items() if held == card)
            raise IllegalMoveError(f"The {card.name} is already on {where}. A deck has one of each card.")
        return self.with_card(square, card)

    def require_legal(self, square: SquareLike) -> Square:
        """Read a square, and say why if the next card may not go there."""
        square = Square.parse(square)
        if self._grid == "floating" and not self._count and square != CENTRE:
            raise IllegalMoveError(f"A floating grid's first card goes on {CENTRE}, not on {square}.")
        reach = _reach(self._span)
        if not reach.holds(square):
            why = "is off the grid" if self._grid == "fixed" else "would spread the cards past five by five"
            first, last = TABLE[reach.top][reach.left], TABLE[reach.bottom][reach.right]
            raise IllegalMoveError(f"{square} {why}. Choose an empty square from {first} to {last}.")
        if held := self._slots[square.slot]:
            advice = (
                f"Choose an empty square, such as {self.legal[0]}." if self.legal else "The grid is full."
            )
            raise IllegalMoveError(f"{square} already holds the {held.name}. {advice}")
        return square

    def require_shown(self, name: str) -> str:
        """Read the name of a square or a line, and say so if it is not on this board."""
        found, shown = parse_square_or_line(name), [square for row in self.reach.rows() for square in row]
        if not any(found in (square, *square.lines) for square in shown):
            raise PokerSolitaireError(
                f"{quote(name)} is off the grid, which at this move runs from {shown[0]} to {shown[-1]}."
            )
        return found

    def with_card(self, square: Square, card: Card) -> Board:
        """``place`` with no checks, for loops that have made them already."""
        slots = list(self._slots)
        slots[square.slot] = card
        board = Board.__new__(Board)
        board._grid, board._slots, board._count = self._grid, tuple(slots), self._count + 1
        board._span = self._span if self._grid == "fixed" else self._span.including(square)
        return board

    def items(self) -> Iterator[tuple[Square, Card]]:
        """Each filled square with its card, in reading order."""
        for row in self._span.rows():
            for square in row:
                if card := self._slots[square.slot]:
                    yield square, card

    def one_line(self) -> str:
        """The board as text on one line, with a slash between rows."""
        return " / ".join(self._rows_as_text())

    def __getitem__(self, square: SquareLike) -> Card | None:
        square = self._on_table(square)
        return self._slots[square.slot] if self._span.holds(square) else None

    # Without this, Python would iterate by asking for square 0. Use ``cards`` or ``items``.
    __iter__ = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self._grid, self._span, self._slots) == (other._grid, other._span, other._slots)

    def __hash__(self) -> int:
        return hash((self._grid, self._span, self._slots))

    def __str__(self) -> str:
        rows = self._rows_as_text()
        heading = "   " + "  ".join(COLUMNS[: len(rows)])
        return "\n".join([heading, *(f"{number}  {row}" for number, row in enumerate(rows, start=1))])

    def __repr__(self) -> str:
        return f"Board.parse({self.one_line()!r})"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from ..views.board import picture

        return picture(self)

    def _on_table(self, square: SquareLike) -> Square:
        square = Square.parse(square)
        if self._grid == "fixed" and (square.x >= SIDE or square.y >= SIDE):
            raise PokerSolitaireError(f"{square} is off the grid. A fixed grid runs from A1 to E5.")
        return square

    def _line(self, number: int) -> tuple[Card, ...]:
        """A line's cards in reading order. On a floating grid the first of them may be in any of the line's slots."""
        held = LINE_GETTERS[number](self._slots)
        first = self._span.left if number < SIDE else self._span.top
        return tuple(filter(None, held[first:] + held[:first] if first else held))

    def _rows_as_text(self) -> list[str]:
        side = TABLE_SIDE[self._grid]
        return [" ".join(str(self[square] or "--") for square in row[:side]) for row in TABLE[:side]]


BoardLike: TypeAlias = Board | str


@cache
def _line_names(top: int, left: int) -> Keyed[str, int]:
    diagonal = [TABLE[top + step][left + step] for step in range(SIDE)]
    rows, columns = ({on.lines[kind]: LINES_THROUGH[on.slot][kind] for on in diagonal} for kind in (0, 1))
    return Keyed(rows | columns, parse_line)
