"""The strategy that plays by the forecast model."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...engine.game import Game
from ...engine.position import Position
from ...engine.squares import Square
from ..arguments import card_in_hand
from .features import Array, relative_points
from .forecast import ROUNDING, move_values, slots_of
from .inputs import distinct_moves

#: Single precision is quick, but its rounding depends on the size of the batch. A lead smaller than this
#: share of the table's largest value is looked at again in double precision.
_SINGLE_PRECISION_ERROR = 5e-5


class Expert:
    """Put the card where the forecast model expects the highest final score.

    Of squares that tie it takes the first in reading order. It does not solve endgames, as a hint does.

    >>> from pokersol_widget import Position
    >>> str(expert(Position("Ah Kh Qh Jh -- /" + " -- -- -- -- -- /" * 4, card="Th")))
    'E1'
    """

    __name__ = "expert"

    def __call__(self, position: Position) -> Square:
        return self.choose_many([position])[0]

    def choose_many(self, positions: Sequence[Position]) -> list[Square]:
        """The square for each position: the same as one by one, and much quicker."""
        cards = np.array([card_in_hand(position).index for position in positions], dtype=np.intp)
        if not len(cards):
            return []
        slots = slots_of([position.board for position in positions])
        points = np.array([position.scoring.points for position in positions], dtype=np.float64)
        return [
            next(square for square in position.legal if is_best[square.slot])
            for position, is_best in zip(positions, best_slots(slots, cards, points).tolist(), strict=True)
        ]

    def __repr__(self) -> str:
        return "<strategy expert>"

    def __reduce__(self) -> str:
        return "expert"


expert = Expert()


def best_slots(slots: Array, cards: Array, points: Array) -> Array:
    """(P, 25): whether each slot is among the best for its position's card."""
    distinct = distinct_moves(slots)
    values = np.where(slots < 0, 0.0, -np.inf)
    open_choice = distinct.sum(axis=1) > 1
    values[open_choice] = move_values(slots[open_choice], cards[open_choice], points[open_choice], "float32")
    error = _SINGLE_PRECISION_ERROR * np.abs(relative_points(points)).max(axis=1, keepdims=True)
    close = (distinct & (values >= values.max(axis=1, keepdims=True) - error)).sum(axis=1) > 1
    values[close] = move_values(slots[close], cards[close], points[close], "float64")
    is_best: Array = values >= values.max(axis=1, keepdims=True) - ROUNDING
    return is_best


def expert_game(game: Game) -> Game:
    """The expert's finished game on the same deal, from the same start and under the same table.

    >>> expert_game(Game(seed=7)).is_over
    True
    """
    replay = Game(cards=game.cards, start=game.start, scoring=game.scoring)
    while not replay.is_over:
        replay.place(expert(replay.position))
    return replay
