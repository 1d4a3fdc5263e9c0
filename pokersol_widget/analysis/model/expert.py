"""The strategy that plays by the forecast model."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from ...engine.game import Game
from ...engine.position import Position
from ...engine.scoring import AMERICAN, ENGLISH
from ...engine.squares import Square
from ..arguments import card_in_hand
from .features import Array, relative_points
from .forecast import ROUNDING, Precision, move_appeal, move_values, slots_of
from .inputs import distinct_moves, stand_ins

#: A square is shortlisted if its appeal, a log of odds, is within this much of the top one's.
_REACH = 3.5
#: The guess is poorer under tables that training seldom met, so their shortlists are longer.
_CUSTOM_REACH = 6.0
_USUAL_TABLES = np.array([AMERICAN.points, ENGLISH.points])
#: Bounds on single precision's rounding error: in appeal, and in value as a share of the table's largest points.
_APPEAL_ERROR = 3e-4
_VALUE_ERROR = 5e-5


class Expert:
    """Put the card where the forecast model expects the highest final score.

    To be quick, it values only the squares that the model guesses could be best, and of those that tie it takes
    the first in reading order. A hint values every square and solves endgames, so now and then the two differ.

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
    """(P, 25): whether each slot is among the best of the shortlist for its position's card."""
    shortlist = distinct_moves(slots)

    def appeal(rows: Array, precision: Precision) -> Array:
        return move_appeal(slots[rows], cards[rows], points[rows], precision)

    def value(rows: Array, precision: Precision) -> Array:
        return move_values(slots[rows], cards[rows], points[rows], precision, shortlist[rows])

    is_usual = (points[:, None] == _USUAL_TABLES).all(axis=2).any(axis=1)
    scale = np.abs(relative_points(points)).max(axis=1)
    shortlist = _near_the_top(shortlist, appeal, np.where(is_usual, _REACH, _CUSTOM_REACH), _APPEAL_ERROR)
    best = _near_the_top(shortlist, value, np.full(len(slots), ROUNDING), _VALUE_ERROR * scale[:, None])
    return np.take_along_axis(best, stand_ins(slots), axis=1)


def _near_the_top(
    candidates: Array, measure: Callable[[Array, Precision], Array], reach: Array, error: Array | float
) -> Array:
    """(P, 25): the candidates that measure within each position's ``reach`` of its best one.

    Single precision is quick, but its rounding depends on the batch. So a position in which rounding could
    change the answer is measured again in double precision, and gets the same answer in any batch.
    """
    slack = np.where(candidates, reach[:, None], -np.inf)
    rows = candidates.sum(axis=1) > 1
    for precision in ("float32", "float64"):
        if rows.any():
            found = np.where(candidates[rows], measure(rows, precision), -np.inf)
            slack[rows] = found - found.max(axis=1, keepdims=True) + reach[rows, None]
            rows &= ((np.abs(slack) < error) & (np.arange(25) != slack.argmax(axis=1)[:, None])).any(axis=1)
    return slack >= 0


def expert_game(game: Game) -> Game:
    """The expert's finished game on the same deal, from the same start and under the same table.

    >>> expert_game(Game(seed=7)).is_over
    True
    """
    replay = Game(cards=game.cards, start=game.start, scoring=game.scoring)
    while not replay.is_over:
        replay.place(expert(replay.position))
    return replay
