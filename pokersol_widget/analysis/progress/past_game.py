"""A finished game, with the part of its review that is worth keeping."""

from datetime import datetime
from typing import NamedTuple

from ...engine.game import Game
from ...engine.scoring import Scoring
from ..hints.principles import Principle
from ..hints.review import review


class Mistake(NamedTuple):
    """A move whose loss is beyond the error of the estimate."""

    number: int
    loss: float
    #: The weightiest principle that it broke, if any explains it.
    principle: Principle | None


class ReviewSummary(NamedTuple):
    #: Fewer than 25 if the game was played on from a position.
    moves: int
    luck: float
    loss: float
    mistakes: tuple[Mistake, ...]


class PastGame(NamedTuple):
    #: Names the game's cards, moves and table.
    key: str
    finished: datetime
    score: int
    scoring: Scoring
    grid: str
    assisted: bool
    text: str
    review: ReviewSummary


def summarise(game: Game) -> ReviewSummary:
    whole = review(game)
    mistakes = tuple(
        Mistake(move.number, float(move.loss), next(iter(move.principles), None))
        for move in whole.moves
        if move.is_mistake
    )
    return ReviewSummary(len(whole.moves), float(whole.luck), float(whole.loss), mistakes)
