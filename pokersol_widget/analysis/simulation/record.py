"""What is kept of the games of a run: 35 bytes each, so that millions fit."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.board import LINE_GETTERS, Board
from ...engine.game import Game
from ...engine.hands import HANDS, classify
from ...engine.scoring import Scoring
from ...engine.squares import SQUARES_IN_GRID, TABLE, Square
from .deals import Deals


class Record(NamedTuple):
    #: (games, 10): how many lines made each hand.
    hands: NDArray[np.uint8]
    #: (games, moves): each move's square, numbered in reading order from 1, or 0 for a move not made.
    squares: NDArray[np.uint8]

    @staticmethod
    def blank(deals: Deals) -> Record:
        moves = SQUARES_IN_GRID - deals.opening.board.count
        return Record(np.zeros((len(deals), len(HANDS)), np.uint8), np.zeros((len(deals), moves), np.uint8))

    def write_move(self, game: int, move: int, square: Square) -> None:
        self.squares[game, move] = 1 + square.y * len(TABLE) + square.x

    def write_hands(self, game: int, finished: Board) -> None:
        counts = [0] * len(HANDS)
        for cards_in in LINE_GETTERS:
            counts[classify(cards_in(finished.slots)).index] += 1
        self.hands[game] = counts

    def replay(self, deals: Deals, game: int, scoring: Scoring | None = None) -> Game:
        """One of the games, as far as it was played."""
        replayed = deals.new_game(game, scoring or deals.opening.scoring)
        for number in filter(None, self.squares[game].tolist()):
            y, x = divmod(number - 1, len(TABLE))
            replayed.place(TABLE[y][x])
        return replayed
