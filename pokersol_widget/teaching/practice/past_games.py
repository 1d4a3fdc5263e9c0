"""Finished games, each with the part of its review that is worth keeping, so that it is reviewed only once."""

from datetime import datetime
from functools import cache
from hashlib import sha256
from math import isfinite
from typing import Any, NamedTuple

from ...analysis.hints.principles import Principle
from ...analysis.hints.review import review
from ...analysis.model.forecast import SHIPPED
from ...analysis.progress_bars import with_progress
from ...engine.errors import PokerSolitaireError
from ...engine.game import Game
from ...engine.scoring import Scoring
from ...engine.squares import SQUARES_IN_GRID
from ...playing import history
from ...playing.store import Store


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


class _Stored(NamedTuple):
    game: str
    reviewer: str
    review: ReviewSummary


def _parse(fields: dict[str, Any]) -> _Stored | None:
    mistakes = tuple(
        Mistake(int(number), float(loss), None if name is None else Principle[name])
        for number, loss, name in fields["mistakes"]
    )
    review = ReviewSummary(int(fields["moves"]), float(fields["luck"]), float(fields["loss"]), mistakes)
    numbers = range(SQUARES_IN_GRID - review.moves + 1, SQUARES_IN_GRID + 1)
    sound = isfinite(review.luck + review.loss) and all(
        mistake.number in numbers and isfinite(mistake.loss) for mistake in mistakes
    )
    return _Stored(str(fields["game"]), str(fields["reviewer"]), review) if sound else None


_STORE = Store("reviews", 1, _parse)


@cache
def _reviewer() -> str:
    """Names the model and the principles. A release that changes them reviews the games anew, to keep one scale."""
    return sha256(SHIPPED.read_bytes() + " ".join(Principle.__members__).encode()).hexdigest()[:8]


def _key(record: history.FinishedGame) -> str:
    return sha256(record.text.encode(errors="replace")).hexdigest()[:20]


class Reviews:
    """The history as it stands now, with the reviews that it has so far."""

    def __init__(self) -> None:
        self._records = [(_key(record), record) for record in history.games()]
        self._reviews = {one.game: one.review for one in _STORE.records() if one.reviewer == _reviewer()}
        #: The texts of the games that have no review yet, by key, oldest first.
        self.waiting = {key: record.text for key, record in self._records if key not in self._reviews}
        self.unreadable = 0

    def review(self, latest: int | None = None) -> None:
        """Review the games that are waiting, or the latest few. Each is kept at once, so stopping loses none."""
        for key in with_progress(list(reversed(self.waiting))[:latest], "Reviewing", "games"):
            try:
                game = Game.from_text(self.waiting.pop(key))
            except PokerSolitaireError:
                game = None
            if game is None or not game.is_over:
                self.unreadable += 1
                continue
            review = self._reviews[key] = summarise(game)
            mistakes = [
                (number, loss, principle and principle.name) for number, loss, principle in review.mistakes
            ]
            _STORE.add({"game": key, "reviewer": _reviewer(), **review._asdict(), "mistakes": mistakes})

    def games(self) -> list[PastGame]:
        """The games that have a review, oldest first."""
        return [
            PastGame(
                key,
                one.finished,
                one.score,
                one.scoring,
                one.grid,
                one.assisted,
                one.text,
                self._reviews[key],
            )
            for key, one in self._records
            if key in self._reviews
        ]
