"""All that a player can know at one move."""

from __future__ import annotations

from typing import Any

from .board import Board, BoardLike
from .cards import DECK, Card, CardLike
from .errors import PokerSolitaireError
from .formats.board_text import split_position
from .scoring import AMERICAN, Scoring, ScoringLike
from .squares import Square


class Position:
    """A board, the card in hand and the point table. It knows nothing of the cards to come.

    A printed position brings its own card and table, unless you give others. The table is otherwise American.

    >>> position = Position(Board().place("A1", "Kd"), card="7d")
    >>> len(position.legal), len(position.unseen)
    (24, 50)
    """

    __slots__ = ("_board", "_card", "_legal", "_scoring")

    def __init__(
        self, board: BoardLike, card: CardLike | None = None, scoring: ScoringLike | None = None
    ) -> None:
        if isinstance(board, str):
            printed = split_position(board)
            card = printed.card if card is None else card
            scoring = printed.table if scoring is None else scoring
        self._board = Board.parse(board)
        self._card = None if card is None else Card.parse(card)
        self._scoring = AMERICAN if scoring is None else Scoring.parse(scoring)
        self._legal: tuple[Square, ...] | None = None
        if self._card is None:
            return
        if self._board.is_full:
            raise PokerSolitaireError(
                f"The board is full, so there is no square for {self._card}. Use card=None."
            )
        for square, held in self._board.items():
            if held == self._card:
                raise PokerSolitaireError(
                    f"The {held.name} is on {square}, so it cannot be in hand too. Choose an unseen card."
                )

    @staticmethod
    def parse(start: Position | BoardLike) -> Position:
        """A board as a position with no card in hand, or a position as ``print`` shows it."""
        return start if isinstance(start, Position) else Position(start)

    @staticmethod
    def unchecked(board: Board, card: Card | None, scoring: Scoring) -> Position:
        """A position from parts that are known to fit, for loops where speed matters."""
        position = Position.__new__(Position)
        position._board, position._card, position._scoring, position._legal = board, card, scoring, None
        return position

    @property
    def board(self) -> Board:
        return self._board

    @property
    def card(self) -> Card | None:
        """The card in hand, or None if there is none."""
        return self._card

    @property
    def scoring(self) -> Scoring:
        return self._scoring

    @property
    def legal(self) -> tuple[Square, ...]:
        """Where the card may go, in reading order."""
        if self._legal is None:
            self._legal = self._board.legal
        return self._legal

    @property
    def seen(self) -> tuple[Card, ...]:
        """The cards on the board, and the one in hand."""
        return self._board.cards + ((self._card,) if self._card else ())

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that are neither on the board nor in hand, from the twos up."""
        seen = {card.index for card in (*self._board.slots, self._card) if card}
        return tuple([card for card in DECK if card.index not in seen])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (self._board, self._card, self._scoring) == (other._board, other._card, other._scoring)

    def __hash__(self) -> int:
        return hash((self._board, self._card, self._scoring))

    def __str__(self) -> str:
        return f"{self._board}\nIn hand: {self._card or 'nothing'}. Table: {self._scoring}."

    def __repr__(self) -> str:
        card = self._card and str(self._card)
        return f"Position({self._board.one_line()!r}, card={card!r}, scoring={str(self._scoring)!r})"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from ..views.board import picture

        return picture(self._board, card=self._card, scoring=self._scoring)
