"""Hints: every legal square's expected final score, and what lies behind it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from ... import wording
from ...engine.board import Board
from ...engine.cards import DECK, Card
from ...engine.errors import PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.hands import HANDS, Hand
from ...engine.position import Position
from ...engine.scoring import Scoring
from ...engine.squares import SQUARES_IN_GRID, Square, SquareLike, parse_line
from ...engine.text import Keyed
from ..model.features import table_scale
from ..model.forecast import board_chances, level_ties, move_values, slots_of
from ..model.margins import margin
from . import sentences
from .endgame import Endgame

#: A Fraction is exact, and a float is an estimate.
Value: TypeAlias = Fraction | float
Forecast: TypeAlias = Keyed[str, Keyed[Hand, Value]]

#: With so many squares empty, or fewer, a hint is exact.
EXACT_SQUARES = 5
#: The most empty squares that can be solved on request.
SOLVABLE_SQUARES = 6


class Hint:
    """Advice on one position. Its numbers are Fractions if ``exact``, and floats if they are estimates.

    >>> board = "5h 6s 8d 9c -- / Kh Ks Kd 2c 2d / Qh Qs 4d 4c -- / Jh Js Jd Ac 3s / -- Ts Ad Tc 3c"
    >>> advice = hint(Position(board, card="9d"))
    >>> str(advice.square), advice.expected["E1"], advice.forecast("E3")["row 1"]["straight"]
    ('E1', Fraction(49579, 406), Fraction(123, 812))
    """

    __slots__ = ("_card", "_exact", "_expected", "_forecasts", "_position", "_replies")

    def __init__(
        self, position: Position, by_slot: Sequence[Value] | dict[int, Value], *, exact: bool
    ) -> None:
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
                next_hint.card: (next_hint.best_squares, next_hint.expected[next_hint.square])
                for next_hint in _next_hints(self._after(square), self._position.scoring)
            }
            if not self._exact:
                replies = {card: (squares, float(value)) for card, (squares, value) in replies.items()}
            self._replies[square] = Keyed(replies, Card.parse)
        return self._replies[square]

    def headline(self) -> str:
        """The advice in one sentence."""
        return sentences.headline(self)

    def why(self, square: SquareLike | None = None) -> str:
        """A few plain sentences: why the best square, or why not the one given."""
        return sentences.why_best(self) if square is None else sentences.why_not(self, self._legal(square))

    def __repr__(self) -> str:
        value = wording.points(self._expected[self.square], self._position.scoring)
        kind = "exact" if self._exact else "estimated"
        return f"<Hint: {self._card} on {self.square} expects {value}, {kind}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from ...views.hint import hint_html

        return {"text/html": hint_html(self), "text/plain": repr(self)}

    def _legal(self, square: SquareLike | None) -> Square:
        return self.square if square is None else self._position.board.require_legal(square)

    def _after(self, square: Square) -> Board:
        return self._position.board.with_card(square, self._card)


def hint(game: Game | Position, *, exact: bool = False) -> Hint:
    """Advise on the card in hand. Advice on an unfinished ``Game`` makes it assisted.

    With five squares empty or fewer the hint is exact. ``exact=True`` also solves six, and refuses more.

    >>> hint(Position("Ah Kh Qh Jh -- /" + " -- -- -- -- -- /" * 4, card="Th")).square
    Square.parse('E1')
    """
    if not isinstance(game, Game | Position):
        raise PokerSolitaireError(
            f"Cannot give a hint for {quote(game)}. Pass a Game (a widget's is w.game), "
            "or a Position such as Position(board, card='7d')."
        )
    position = game.position if isinstance(game, Game) else game
    empty = _empty_squares(position.board)
    if not empty:
        raise PokerSolitaireError("The grid is full, so there is no move to hint at. Try review(game).")
    if position.card is None:
        raise PokerSolitaireError("This position has no card in hand. Give one: Position(board, card='7d').")
    if exact and empty > SOLVABLE_SQUARES:
        raise PokerSolitaireError(
            f"An exact hint needs {SOLVABLE_SQUARES} empty squares or fewer, and this board has {empty}. "
            "Leave out exact=True for an estimate."
        )
    if isinstance(game, Game):
        game.mark_assisted()
    return _solved(position) if exact else hints_for([position])[0]


@lru_cache(maxsize=128)
def hint_at(position: Position) -> Hint:
    """A hint that is kept a while, for widgets, which ask again with each snapshot."""
    return hint(position)


def hints_for(positions: Sequence[Position]) -> list[Hint]:
    """A hint for each position, with all the estimates made in one batch. Each must have a card in hand."""
    early = [position for position in positions if _empty_squares(position.board) > EXACT_SQUARES]
    estimates = iter(estimated(early))
    return [
        next(estimates) if _empty_squares(position.board) > EXACT_SQUARES else _solved(position)
        for position in positions
    ]


def estimated(positions: Sequence[Position]) -> list[Hint]:
    """The forecast model's hints, however few squares are empty."""
    if not positions:
        return []
    slots = slots_of([position.board for position in positions])
    cards = np.array([position.card.index for position in positions if position.card])
    points = np.array([position.scoring.points for position in positions], dtype=np.float64)
    values = level_ties(move_values(slots, cards, points)) * table_scale(points)[:, None] + 10 * points[:, :1]
    return [
        Hint(position, row, exact=False) for position, row in zip(positions, values.tolist(), strict=True)
    ]


def board_value(board: Board, scoring: Scoring) -> Value:
    """The expected final score of a board before its next card is drawn."""
    if _empty_squares(board) <= EXACT_SQUARES:
        return _endgame(board, scoring).value()
    points = np.array([scoring.points], dtype=np.float64)
    return float((board_chances(slots_of([board]), points) * points).sum())


def _solved(position: Position) -> Hint:
    assert position.card is not None
    squares = {square.slot: square for square in position.legal}
    values: dict[int, Value] = {
        slot: _endgame(position.board.with_card(square, position.card), position.scoring).value()
        for slot, square in squares.items()
    }
    return Hint(position, values, exact=True)


def _next_hints(board: Board, scoring: Scoring) -> list[Hint]:
    if _empty_squares(board) > EXACT_SQUARES:
        unseen = Position.unchecked(board, None, scoring).unseen
        return estimated([Position.unchecked(board, card, scoring) for card in unseen])
    return [
        Hint(Position.unchecked(board, DECK[card], scoring), dict(values), exact=True)
        for card, values in _endgame(board, scoring).replies().items()
    ]


def _endgame(board: Board, scoring: Scoring) -> Endgame:
    return Endgame([card.index if card else -1 for card in board.slots], scoring.points)


def _empty_squares(board: Board) -> int:
    return SQUARES_IN_GRID - board.count
