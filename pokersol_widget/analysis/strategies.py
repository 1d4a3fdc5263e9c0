"""Strategies to play against and to learn from. Each is a pure function from a position to a square.

Where squares tie, each takes the first in reading order, as ``max`` does.
"""

from hashlib import sha256

from ..engine.board import Board
from ..engine.cards import SUITS, spell
from ..engine.position import Position
from ..engine.squares import CENTRE, SIDE, Square
from .arguments import card_in_hand
from .model.expert import expert
from .odds.outs import hand_so_far

__all__ = ["expert", "flush_columns", "greedy", "random"]


def random(position: Position) -> Square:
    """Take any legal square. A hash of the cards picks it, so a position always gets the same answer.

    >>> position = Position(Board(), card="7d")
    >>> random(position) in position.legal
    True
    """
    card = card_in_hand(position)
    hashed = int.from_bytes(sha256(spell([card, *position.board.slots]).encode()).digest())
    return position.legal[hashed % len(position.legal)]


def greedy(position: Position) -> Square:
    """Take each card on its own merits: put it where it adds the most points now, with no plan.

    >>> str(greedy(Position(Board().place("C3", "7h"), card="7d")))
    'C1'
    """
    card, points = card_in_hand(position), position.scoring

    def gain(square: Square) -> int:
        lines = position.board.lines_through(square)
        return sum(points[hand_so_far((*line, card))] - points[hand_so_far(line)] for line in lines)

    return max(position.legal, key=gain)


def flush_columns(position: Position) -> Square:
    """Keep a column for each suit and the fifth as a dump, and gather ranks in the rows.

    >>> str(flush_columns(Position(Board().place("C3", "7h"), card="7d")))
    'B3'
    """
    card, board = card_in_hand(position), position.board

    def merit(square: Square) -> tuple[bool, bool, int, int]:
        suit = _suit_kept(board, square)
        row, _ = board.lines_through(square)
        ranks = [other.rank for other in row]
        return suit == card.suit, suit is None, ranks.count(card.rank), -len(set(ranks))

    return max(position.legal, key=merit)


def _suit_kept(board: Board, square: Square) -> str | None:
    """Clubs, diamonds, hearts and spades have columns A to D. The dump has no suit."""
    column = square.x
    if board.grid == "floating" and (first := board[CENTRE]):
        # The first card had no choice of square, so its column becomes its suit's.
        column += SUITS.index(first.suit) - CENTRE.x
    return (*SUITS, None)[column % SIDE]
