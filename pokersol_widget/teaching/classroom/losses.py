"""Reviewing a class's games: what each student lost, and where the class lost most."""

from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from ...analysis.hints.review import review
from ...analysis.progress_bars import with_progress
from ...engine.cards import Card
from ...engine.position import Position
from ...engine.squares import Square
from ...wording import loss
from .entries import Entry


class MoveLoss(NamedTuple):
    """The little of a reviewed move that is kept, so that a large class stays small in memory."""

    loss: float
    is_mistake: bool
    best_square: Square


@dataclass(frozen=True, slots=True, repr=False)
class ClassMove:
    """One card of the deal, and what placing it cost. Each student met it on a board of their own."""

    number: int
    card: Card
    #: The mean of the points that the students lost on this move.
    mean_loss: float
    #: How many of them lost more than the error of the estimate.
    mistakes: int
    #: The student who lost most on it. The other fields are that student's.
    name: str
    position: Position
    square: Square
    best_square: Square
    loss: float

    def __repr__(self) -> str:
        cost = loss(self.mean_loss, self.position.scoring)
        return f"<Move {self.number}: {self.card} cost the class {cost} a student>"


def review_all(entries: list[Entry]) -> list[list[MoveLoss]]:
    """Each entry's losses, move by move."""
    return [
        [
            MoveLoss(float(move.loss), move.is_mistake, move.best_square)
            for move in review(entry.replay()).moves
        ]
        for entry in with_progress(entries, "Reviewing", "games")
    ]


def class_moves(entries: list[Entry], losses: list[list[MoveLoss]]) -> tuple[ClassMove, ...]:
    """Every move of the deal, the costliest first."""
    moves = []
    for at, reviewed in enumerate(zip(*losses, strict=True)):
        worst, entry = max(zip(reviewed, entries, strict=True), key=lambda pair: pair[0].loss)
        game = entry.replay()
        played = game.moves[at]
        moves.append(
            ClassMove(
                number=played.number,
                card=played.card,
                mean_loss=fmean(move.loss for move in reviewed),
                mistakes=sum(move.is_mistake for move in reviewed),
                name=entry.name,
                position=game.positions[at],
                square=played.square,
                best_square=worst.best_square,
                loss=worst.loss,
            )
        )
    return tuple(sorted(moves, key=lambda move: -move.mean_loss))
