"""The numbers behind a hint: each square's expected final score, its forecasts, and rounding that adds up."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import TypeAlias

import numpy as np

from ... import wording
from ...engine.board import Board
from ...engine.cards import DECK, Card
from ...engine.hands import HANDS, Hand
from ...engine.position import Position
from ...engine.scoring import Scoring
from ...engine.squares import SQUARES_IN_GRID, Square, SquareLike, parse_line
from ...engine.text import Keyed
from ..model.features import table_scale
from ..model.forecast import board_chances, level_ties, margin, move_values, slots_of
from .endgame import Endgame

#: A Fraction is exact, and a float is an estimate.
Value: TypeAlias = Fraction | float
Forecast: TypeAlias = Keyed[str, Keyed[Hand, Value]]
#: The expected final score with the card on each empty square, by ``Square.slot``.
BySlot: TypeAlias = Sequence[Value] | dict[int, Value]

#: With so many squares empty, or fewer, a hint is exact.
EXACT_SQUARES = 5


class Valuation:
    """What each square is worth to the card in hand. ``Hint`` adds the words."""

    __slots__ = ("_card", "_exact", "_expected", "_forecasts", "_position", "_replies")

    def __init__(self, position: Position, by_slot: BySlot, *, exact: bool) -> None:
        assert position.card is not None
        self._position, self._card, self._exact = position, position.card, exact
        ranked = sorted(position.legal, key=lambda square: -by_slot[square.slot])
        self._expected = Keyed(((square, by_slot[square.slot]) for square in ranked), Square.parse)
        self._forecasts: dict[Square, Forecast] = {}
        self._replies: dict[Square, Keyed[Card, tuple[tuple[Square, ...], Value]]] = {}

    @property
    def position(self) -> Position:
        return self._position

    @property
    def card(self) -> Card:
        """The card in hand."""
        return self._card

    @property
    def exact(self) -> bool:
        """Whether the numbers are exact under best play, and not estimates under the expert's."""
        return self._exact

    @property
    def expected(self) -> Keyed[Square, Value]:
        """Each legal square's expected final score, best first."""
        return self._expected

    @property
    def square(self) -> Square:
        """The first of the best squares, in reading order."""
        return next(iter(self._expected))

    @property
    def best_squares(self) -> tuple[Square, ...]:
        """All the squares that tie for best, in reading order."""
        best = self._expected[self.square]
        return tuple(square for square, value in self._expected.items() if value == best)

    @property
    def margin(self) -> float:
        """A gap smaller than this many points is too close to call. It is 0 if the hint is exact."""
        return 0 if self._exact else margin(self._position.scoring)

    def is_mistake(self, square: SquareLike) -> bool:
        """Whether a square is clearly behind the best: neither tied with it nor too close to call."""
        loss = self.loss(square)
        return loss > 0 and loss >= self.margin

    def loss(self, square: SquareLike) -> Value:
        """The best square's expected score, less this square's."""
        return self._expected[self.square] - self._expected[self._legal(square)]

    def forecast(self, square: SquareLike | None = None) -> Forecast:
        """With the card on a square (by default the best), each line's chance of ending as each hand.

        These are chances that the hand is made under good play. Times the points, they add up to
        ``expected[square]``.
        """
        square = self._legal(square)
        if square not in self._forecasts:
            board, scoring = self._after(square), self._position.scoring
            chances: Sequence[Sequence[Value]]
            if self._exact:
                chances = _endgame(board, scoring).chances()
            else:
                chances = board_chances(slots_of([board]), np.array([scoring.points], dtype=float))[
                    0
                ].tolist()
            by_line = {
                name: Keyed(zip(HANDS, chances[line], strict=True), Hand.parse)
                for name, line in board.line_names.items()
            }
            self._forecasts[square] = Keyed(by_line, parse_line)
        return self._forecasts[square]

    def by_next_card(self, square: SquareLike | None = None) -> Keyed[Card, Value]:
        """With the card on a square, the expected final score for each card that could come next.

        If the hint is exact their mean is ``expected[square]``. Estimates look one card further ahead, so
        their mean is only near it.
        """
        return Keyed(((card, value) for card, (_, value) in self.replies(square).items()), Card.parse)

    def replies(self, square: SquareLike | None = None) -> Keyed[Card, tuple[tuple[Square, ...], Value]]:
        """With the card on a square, each possible next card's best squares and their value."""
        square = self._legal(square)
        if square not in self._replies:
            replies = {
                reply.card: (reply.best_squares, reply.expected[reply.square])
                for reply in _after_each_card(self._after(square), self._position.scoring)
            }
            if not self._exact:
                replies = {card: (squares, float(value)) for card, (squares, value) in replies.items()}
            self._replies[square] = Keyed(replies, Card.parse)
        return self._replies[square]

    def _legal(self, square: SquareLike | None) -> Square:
        return self.square if square is None else self._position.board.require_legal(square)

    def _after(self, square: Square) -> Board:
        return self._position.board.with_card(square, self._card)


def is_endgame(board: Board) -> bool:
    """Whether so few squares are empty that a hint is exact."""
    return SQUARES_IN_GRID - board.count <= EXACT_SQUARES


def estimate(positions: Sequence[Position]) -> list[list[float]]:
    """The forecast model's values for each position, made in one batch."""
    if not positions:
        return []
    slots = slots_of([position.board for position in positions])
    cards = np.array([position.card.index for position in positions if position.card])
    points = np.array([position.scoring.points for position in positions], dtype=np.float64)
    values = level_ties(move_values(slots, cards, points)) * table_scale(points)[:, None] + 10 * points[:, :1]
    return list(values.tolist())


def solve(position: Position) -> BySlot:
    """The exact values of a position, under best play."""
    assert position.card is not None
    return {
        square.slot: _endgame(position.board.with_card(square, position.card), position.scoring).value()
        for square in position.legal
    }


def board_value(board: Board, scoring: Scoring) -> Value:
    """The expected final score of a board before its next card is drawn."""
    if is_endgame(board):
        return _endgame(board, scoring).value()
    points = np.array([scoring.points], dtype=np.float64)
    return float((board_chances(slots_of([board]), points) * points).sum())


def _after_each_card(board: Board, scoring: Scoring) -> list[Valuation]:
    """The valuation of a board with each unseen card in hand."""
    if is_endgame(board):
        return [
            Valuation(Position.unchecked(board, DECK[card], scoring), dict(values), exact=True)
            for card, values in _endgame(board, scoring).replies().items()
        ]
    unseen = Position.unchecked(board, None, scoring).unseen
    positions = [Position.unchecked(board, card, scoring) for card in unseen]
    return [Valuation(*each, exact=False) for each in zip(positions, estimate(positions), strict=True)]


def _endgame(board: Board, scoring: Scoring) -> Endgame:
    return Endgame([card.index if card else -1 for card in board.slots], scoring.points)


def rounded(value: Value, places: int) -> Fraction:
    """The number that ``wording.number`` would show."""
    return Fraction(f"{float(value):.{places}f}")


def adding_up(parts: Sequence[Value], total: Value, places: int) -> list[Fraction]:
    """Round each part down or up, so that they add to the rounded total. The largest remainders go up.

    >>> [float(part) for part in adding_up([0.26, 0.27, 0.47], 1, places=1)]
    [0.2, 0.3, 0.5]
    """
    units = [Fraction(part) * 10**places for part in parts]
    whole = [floor(each) for each in units]
    short = int(rounded(total, places) * 10**places) - sum(whole)
    for index in sorted(range(len(parts)), key=lambda index: whole[index] - units[index])[:short]:
        whole[index] += 1
    return [Fraction(each, 10**places) for each in whole]


def loss_places(loss: Value, scoring: Scoring) -> int:
    """The decimal places for figures that must add up to a loss, as ``wording.loss`` shows it."""
    return max(wording.places(scoring), len(wording.loss(loss, scoring).partition(".")[2]))
