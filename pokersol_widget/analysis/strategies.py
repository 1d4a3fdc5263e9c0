"""Strategies to play against and to learn from. Each is a pure function from a position to a square.

Where squares tie, each takes the first in reading order, as ``max`` does.
"""

from collections.abc import Callable
from hashlib import sha256
from random import Random

from ..engine.board import Board
from ..engine.cards import SUITS, spell
from ..engine.errors import PokerSolitaireError
from ..engine.hands import classify
from ..engine.position import Position
from ..engine.squares import CENTRE, LINES, SIDE, Square
from .arguments import card_in_hand, whole_number
from .chance.outs import hand_so_far
from .model.expert import expert

__all__ = ["expert", "flush_columns", "greedy", "monte_carlo", "random"]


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


def monte_carlo(rollouts: int = 20) -> Callable[[Position], Square]:
    """Make a strategy that tries each square, fills the rest of the grid at random, and takes the best mean score.

    It fills the grid ``rollouts`` times, and judges every square by the same fillings.

    >>> position = Position("Ah Kh Qh Jh -- /" + " -- -- -- -- -- /" * 4, card="Th")
    >>> str(monte_carlo(rollouts=20)(position))
    'E1'
    """
    if isinstance(rollouts, Position):
        raise PokerSolitaireError(
            "monte_carlo makes a strategy. Call it first, as in monte_carlo(rollouts=20)."
        )
    rollouts = whole_number("rollouts", rollouts, 1, 100_000)

    def strategy(position: Position) -> Square:
        card, slots, unseen = card_in_hand(position), position.board.slots, position.unseen
        rng = Random(spell([card, *slots]))
        totals = dict.fromkeys(position.legal, 0)
        for _ in range(rollouts):
            drawn = rng.sample(unseen, slots.count(None))
            filled = [held or drawn.pop() for held in slots]
            for square in totals:
                grid = [*filled[: square.slot], card, *filled[square.slot + 1 :]]
                totals[square] += sum(position.scoring[classify([grid[at] for at in line])] for line in LINES)
        return max(position.legal, key=lambda square: totals[square])

    strategy.__name__ = f"monte_carlo({rollouts})"
    return strategy


def _suit_kept(board: Board, square: Square) -> str | None:
    """Clubs, diamonds, hearts and spades have columns A to D. The dump has no suit."""
    column = square.x
    if board.grid == "floating" and (first := board[CENTRE]):
        # The first card had no choice of square, so its column becomes its suit's.
        column += SUITS.index(first.suit) - CENTRE.x
    return (*SUITS, None)[column % SIDE]
