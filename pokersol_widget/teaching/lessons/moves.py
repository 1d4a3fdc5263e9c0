"""The moves that a chapter or a variation follows."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import NamedTuple

from ...engine.board import Board
from ...engine.cards import Card, CardLike
from ...engine.errors import PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.position import Position
from ...engine.scoring import ScoringLike
from ...engine.squares import Square, SquareLike
from ...engine.watching import LOCK


class LessonMove(NamedTuple):
    """A move with its number, which is how a lesson names it."""

    number: int
    card: Card
    square: Square

    def __str__(self) -> str:
        return f"{self.card} on {self.square}"


@dataclass(frozen=True)
class Moves:
    """A branch's own moves, such as a copy of a game as far as it went. It holds no seed or undealt card."""

    #: The position before each move, and then the last one.
    positions: tuple[Position, ...]
    squares: tuple[Square, ...] = ()

    @staticmethod
    def of(game: Game | Position | Board | Moves) -> Moves:
        if isinstance(game, Moves):
            return game
        if isinstance(game, Game):
            with LOCK:
                return Moves(game.positions, tuple(move.square for move in game.moves))
        if isinstance(game, Position | Board):
            return Moves((game if isinstance(game, Position) else Position(game),))
        raise PokerSolitaireError(
            f"Cannot make a lesson of {quote(game)}. Pass a Game (a widget's is w.game) or a Position, "
            "or open a file with Lesson.load(path)."
        )

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def end(self) -> Position:
        return self.positions[-1]

    @property
    def numbers(self) -> range:
        """The moves that can have notes: those made, and the next one if the board has room for it."""
        return range(self.start.board.count + 1, self.end.board.count + (1 if self.end.board.is_full else 2))

    @cached_property
    def moves(self) -> tuple[LessonMove, ...]:
        played = zip(self.numbers, self.positions, self.squares, strict=False)
        return tuple(
            LessonMove(number, before.card, square) for number, before, square in played if before.card
        )

    def require(self, number: object) -> int:
        """Check a move's number."""
        numbers = self.numbers
        if isinstance(number, Integral) and not isinstance(number, bool) and int(number) in numbers:
            return int(number)
        if not numbers:
            advice = "Its board is full from the start, so it has only an introduction and a conclusion."
        elif len(numbers) == 1:
            advice = f"Its only move is {numbers[0]}: the cards on the board, plus one."
        else:
            advice = f"Its moves are numbered {numbers[0]} to {numbers[-1]}."
        raise PokerSolitaireError(f"This lesson has no move {quote(number)}. {advice}")

    def before(self, number: int) -> Position:
        return self.positions[number - self.numbers.start]

    def played(self, number: int) -> Square | None:
        """Where a move's card went, or None if the lesson ends before it is placed."""
        at = number - self.numbers.start
        return self.squares[at] if at < len(self.squares) else None

    def after(self, number: int) -> Board:
        """The board once a move is made, or as it stands if the move never is."""
        return self.before(number + 1 if self.played(number) else number).board

    def holding(self, card: CardLike | None) -> Moves:
        """The same moves, with another card in hand at the end."""
        last = Position(self.end.board, card, self.end.scoring)
        return Moves((*self.positions[:-1], last), self.squares)

    def placing(self, square: SquareLike) -> Moves:
        """One move longer, and with no card in hand."""
        if self.end.card is None:
            raise PokerSolitaireError(f"There is no card in hand to put on {square}. Give the card first.")
        last = Position(self.end.board.place(square, self.end.card), None, self.end.scoring)
        return Moves((*self.positions, last), (*self.squares, Square.parse(square)))

    def playing(self, *moves: LessonMove) -> Moves:
        line = self
        for move in moves:
            line = line.holding(move.card).placing(move.square)
        return line

    def shortened(self) -> Moves:
        """With the last card placed back in hand."""
        if not self.squares:
            raise PokerSolitaireError("There is no move to take back.")
        return Moves(self.positions[:-1], self.squares[:-1])

    def rescored(self, scoring: ScoringLike) -> Moves:
        return Moves(tuple(Position(one.board, one.card, scoring) for one in self.positions), self.squares)
