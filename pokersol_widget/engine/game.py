"""A game. It changes with each move, while everything else in the engine is immutable."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..wording import counted
from .board import Board, BoardLike
from .cards import Card, CardsLike, parse_cards, require_distinct
from .deal import deal, fresh_seed, normal_seed
from .errors import IllegalMoveError, ParseError, PokerSolitaireError, quote
from .position import Position
from .scoring import AMERICAN, Scoring, ScoringLike
from .squares import SQUARES_IN_GRID, Grid, Square, SquareLike, parse_grid
from .watching import LOCK, Watched


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """One card put on one square. Its number is the cards on the board before it, plus one."""

    number: int
    card: Card
    square: Square

    def __repr__(self) -> str:
        return f"<Move {self.number}: {self.card} on {self.square}>"


class Game(Watched):
    """A deal, and the moves made with it so far.

    Give a ``seed``, or the ``cards`` in order, or neither for a random deal. ``start`` is a board or a
    position to play on from. The table is American and the grid is fixed, unless ``start`` has its own.

    >>> game = Game(seed=7)
    >>> game.place("C3")
    >>> game.board["C3"] == game.moves[0].card
    True
    """

    def __init__(
        self,
        seed: object = None,
        scoring: ScoringLike | None = None,
        grid: str | None = None,
        *,
        cards: CardsLike | None = None,
        start: Position | BoardLike | None = None,
    ) -> None:
        opening = _opening(start, grid)
        if cards is not None and seed is not None:
            raise PokerSolitaireError("A game is dealt from a seed or from cards. Give one, not both.")
        self._scoring = opening.scoring if scoring is None else Scoring.parse(scoring)
        self._seed = None if cards is not None else fresh_seed() if seed is None else normal_seed(seed)
        self._seed_is_secret = seed is None
        self._cards = deal(self._seed, opening) if cards is None else _checked_deal(cards, opening)
        self._boards = [opening.board]
        self._moves: list[Move] = []
        self._undone: list[Square] = []
        self._assisted = self._seen_before = False
        super().__init__()

    @staticmethod
    def restore(
        cards: CardsLike, start: Board, scoring: Scoring, *, seed: str | None = None, assisted: bool = False
    ) -> Game:
        """A stored game before its first move. A seed must be the one that deals these cards."""
        game = Game(cards=cards, start=start, scoring=scoring)
        # The first card may have been in hand already, in the position that play started from.
        if seed is not None and deal(seed, game.position) != game.cards:
            raise ParseError(f"The seed {quote(seed)} does not deal these cards. Remove one or the other.")
        game._seed, game._assisted = seed and normal_seed(seed), assisted
        return game

    @property
    def seed(self) -> str | None:
        """The seed of the deal, or None if the cards were given."""
        return self._seed

    @property
    def shown_seed(self) -> str | None:
        """The seed, unless it would give away cards that the player has yet to see."""
        return None if self._seed_is_secret and not self.is_over else self._seed

    @property
    def cards(self) -> tuple[Card, ...]:
        """The whole deal from the starting board on, cards to come included."""
        return self._cards

    @property
    def start(self) -> Board:
        """The board before the first move."""
        return self._boards[0]

    @property
    def grid(self) -> Grid:
        return self.start.grid

    @property
    def scoring(self) -> Scoring:
        """The point table. Changing it rescores the cards, and makes the game assisted."""
        return self._scoring

    @scoring.setter
    def scoring(self, scoring: ScoringLike) -> None:
        table = Scoring.parse(scoring)
        with LOCK:
            if table != self._scoring:
                self._scoring, self._assisted = table, True
                self._changed()

    @property
    def board(self) -> Board:
        return self._boards[-1]

    @property
    def card(self) -> Card | None:
        """The card in hand, or None at the end."""
        return self.position.card

    @property
    def position(self) -> Position:
        with LOCK:
            return self._position_after(len(self._moves))

    @property
    def positions(self) -> tuple[Position, ...]:
        """The position before each move made, and then the present one."""
        with LOCK:
            return tuple(self._position_after(made) for made in range(len(self._boards)))

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def undone(self) -> tuple[Square, ...]:
        """The squares that ``redo`` would play, the next one first."""
        return tuple(reversed(self._undone))

    @property
    def score(self) -> int:
        return self.board.score(self._scoring)

    @property
    def is_over(self) -> bool:
        return self.board.is_full

    @property
    def assisted(self) -> bool:
        """Whether an undo, a change of table or advice has had a part in this game."""
        return self._assisted

    @property
    def seen_before(self) -> bool:
        """Whether a board had shown the player some of this deal already, in another game on the same device."""
        return self._seen_before

    def place(self, square: SquareLike) -> None:
        """Put the card in hand on an empty square."""
        with LOCK:
            self._play(square)
            self._undone.clear()
            self._changed()

    def undo(self) -> None:
        """Take the last card back. The game is assisted from then on."""
        with LOCK:
            if not self._moves:
                raise IllegalMoveError("There is no move to undo.")
            self._boards.pop()
            self._undone.append(self._moves.pop().square)
            self._assisted = True
            self._changed()

    def redo(self) -> None:
        """Play again the move that was last undone."""
        with LOCK:
            if not self._undone:
                raise IllegalMoveError("There is no move to redo. Redo follows an undo.")
            self._play(self._undone.pop())
            self._changed()

    def mark_assisted(self) -> None:
        """Note that advice was taken. Advice on a finished game changes nothing."""
        with LOCK:
            if not self._assisted and not self.is_over:
                self._assisted = True
                self._changed()

    def mark_seen_before(self) -> None:
        """Note that the player knows cards that are to come. It changes nothing once the game is over."""
        with LOCK:
            if not self._seen_before and not self.is_over:
                self._seen_before = True
                self._changed()

    def to_text(self) -> str:
        """The game as text that ``from_text`` reads. It holds the whole deal, cards to come included."""
        from .formats.game_text import write_game

        with LOCK:
            return write_game(self)

    @staticmethod
    def from_text(text: str) -> Game:
        """The game that ``to_text`` wrote, finished or not."""
        from .formats.game_text import read_game

        return read_game(text)

    def to_code(self, name: str | None = None) -> str:
        """A finished game as one word, to hand in. It can hold the player's name, of up to 60 characters."""
        from .formats.result_code import write_code

        with LOCK:
            return write_code(self, name)

    @staticmethod
    def from_code(code: str) -> Game:
        """The finished game that a result code holds."""
        from .formats.result_code import read_code

        return read_code(code)

    def __reduce__(self) -> tuple[Callable[[str], Game], tuple[str]]:
        return Game.from_text, (self.to_text(),)

    def __repr__(self) -> str:
        state = "finished" if self.is_over else f"move {self.board.count + 1}, {self.card} in hand"
        return (
            f"<Game: {state}, {counted(self.score, 'point')}, {self._scoring.label} table, {self.grid} grid>"
        )

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        return self.position._repr_mimebundle_(**options)

    def _position_after(self, made: int) -> Position:
        card = self._cards[made] if made < len(self._cards) else None
        return Position.unchecked(self._boards[made], card, self._scoring)

    def _play(self, square: SquareLike) -> None:
        board, card = self.board, self.card
        if card is None:
            raise IllegalMoveError(f"The game is over, so nothing can go on {Square.parse(square)}.")
        square = board.require_legal(square)
        self._moves.append(Move(board.count + 1, card, square))
        self._boards.append(board.with_card(square, card))


def _opening(start: Position | BoardLike | None, grid: str | None) -> Position:
    if start is None:
        return Position.unchecked(Board(grid="fixed" if grid is None else grid), None, AMERICAN)
    opening = Position.parse(start)
    if grid is not None and parse_grid(grid) != opening.board.grid:
        raise PokerSolitaireError(
            f"The starting board is {opening.board.grid}, not {grid!r}. Leave the grid out."
        )
    return opening


def _checked_deal(cards: CardsLike, opening: Position) -> tuple[Card, ...]:
    found = parse_cards(cards)
    wanted = SQUARES_IN_GRID - opening.board.count
    if len(found) != wanted:
        raise PokerSolitaireError(
            f"This game needs {counted(wanted, 'card')} in order, and got {len(found)}."
        )
    require_distinct(opening.board.cards + found, "the starting board and the deal")
    if opening.card and found[0] != opening.card:
        raise PokerSolitaireError(
            f"The deal must begin with the card in hand, {opening.card}, not {found[0]}."
        )
    return found
