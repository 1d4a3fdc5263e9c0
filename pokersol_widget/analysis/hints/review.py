"""A game split, move by move, into the luck of the cards and the points that its moves lost."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from ... import wording
from ...engine.cards import Card
from ...engine.errors import PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.position import Position
from ...engine.scoring import Scoring
from ...engine.squares import Square
from ...engine.watching import LOCK
from ...views.html import paragraph, table
from ...wording import counted
from .hint import Hint, hints_for
from .principles import Principle
from .valuation import Value, board_value, loss_places, rounded

if TYPE_CHECKING:
    from ...views.plot import Plot


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class ReviewedMove:
    """One move, with what its card brought and what its square cost."""

    number: int
    card: Card
    square: Square
    #: The best value with this card, less the last chosen value (or the baseline).
    luck: Value
    #: The hint for the position before the move.
    hint: Hint

    @property
    def position(self) -> Position:
        """The position before the move."""
        return self.hint.position

    @property
    def exact(self) -> bool:
        """Whether the move's values and loss are exact. Its luck is too, if the value before it was."""
        return self.hint.exact

    @property
    def expected(self) -> Value:
        """The expected final score after the move."""
        return self.hint.expected[self.square]

    @property
    def loss(self) -> Value:
        """The best value, less the chosen one. It is never negative."""
        return self.hint.loss(self.square)

    @property
    def best_square(self) -> Square:
        """The square played if it was among the best, and otherwise the first of the best."""
        return self.hint.square if self.loss else self.square

    @property
    def is_mistake(self) -> bool:
        """Whether the loss is beyond the error of the estimate."""
        return self.hint.is_mistake(self.square)

    @property
    def principles(self) -> tuple[Principle, ...]:
        """What the best square follows and the one played breaks, weightiest first."""
        return self.hint.principles(self.square)

    def __repr__(self) -> str:
        scoring = self.position.scoring
        return (
            f"<Move {self.number}: {self.card} on {self.square}, "
            f"luck {wording.points(self.luck, scoring, signed=True)}, loss {wording.loss(self.loss, scoring)}>"
        )


class Figures(NamedTuple):
    baseline: str
    luck: str
    loss: str
    expected: str


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Review:
    """Where a score came from: ``baseline + luck - loss`` equals ``expected``.

    For a finished game ``expected`` is the score. For an unfinished one it is the expected final score
    after the last move; the card in hand is not counted.
    """

    #: The starting board's value, before any card is drawn.
    baseline: Value
    moves: tuple[ReviewedMove, ...]
    scoring: Scoring
    #: The points of the finished lines.
    score: int
    is_over: bool

    @property
    def luck(self) -> Value:
        """What the cards brought, over all moves."""
        return sum((move.luck for move in self.moves), Fraction(0))

    @property
    def loss(self) -> Value:
        """What the moves cost, in all."""
        return sum((move.loss for move in self.moves), Fraction(0))

    @property
    def expected(self) -> Value:
        return self.moves[-1].expected if self.moves else self.baseline

    @property
    def exact(self) -> bool:
        """Whether every number is exact, as it is for a game that starts in an endgame."""
        return isinstance(self.baseline, Fraction)

    def figures(self) -> Figures:
        """The sum as it is shown. The luck takes up the rounding, so that the figures add."""
        places = loss_places(self.loss, self.scoring)
        baseline, loss, expected = (
            rounded(value, places) for value in (self.baseline, self.loss, self.expected)
        )
        return Figures(
            wording.number(baseline, places),
            wording.number(expected - baseline + loss, places, signed=True),
            wording.loss(self.loss, self.scoring),
            wording.number(expected, places),
        )

    def luck_figures(self) -> list[str]:
        """Each move's luck as it is shown: less its loss, it leads from one rounded value to the next."""
        places = wording.places(self.scoring)
        values = [
            rounded(value, places) for value in (self.baseline, *(move.expected for move in self.moves))
        ]
        return [
            wording.number(after - before + rounded(move.loss, places), places, signed=True)
            for move, (before, after) in zip(self.moves, pairwise(values), strict=True)
        ]

    def summary(self) -> str:
        """The sum in words."""
        baseline, luck, loss, expected = self.figures()
        luck = f"took away {luck[1:]}" if luck.startswith("−") else f"added {luck.removeprefix('+')}"
        outcome = f"an expected final score of {expected}"
        if self.is_over:
            outcome = f"a score of {wording.number(self.score)}"
        kind = "These are exact values, rounded." if self.exact else "The split is an estimate."
        return (
            f"Good play expects {baseline} from the start. "
            f"The cards {luck} and the moves lost {loss}, which makes {outcome}. {kind}"
        )

    def plot(self) -> Plot:
        """The expected final score through the game, above each move's luck and loss."""
        from .plots import review_plot

        return review_plot(self)

    def __repr__(self) -> str:
        baseline, luck, loss, _ = self.figures()
        return (
            f"<Review of {counted(len(self.moves), 'move')}: baseline {baseline}, "
            f"luck {luck}, loss {loss}, "
            f"{'exact' if self.exact else 'estimated'}>"
        )

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": _review_html(self), "text/plain": repr(self)}


def review(game: Game) -> Review:
    """Split a game into luck and points lost. Reviewing an unfinished game makes it assisted.

    >>> game = Game(seed=7)
    >>> while not game.is_over:
    ...     game.place(game.position.legal[0])
    >>> result = review(game)
    >>> round(result.baseline + result.luck - result.loss) == game.score
    True
    """
    if not isinstance(game, Game):
        raise PokerSolitaireError(
            f"Cannot review {quote(game)}: a review needs a game's moves. Pass a Game (a widget's is w.game)."
        )
    with LOCK:
        game.mark_assisted()
        positions, moves, scoring = game.positions, game.moves, game.scoring
    baseline = chosen = board_value(positions[0].board, scoring)
    reviewed = []
    for move, hint in zip(moves, hints_for(positions[:-1]), strict=True):
        luck = hint.expected[hint.square] - chosen
        reviewed.append(ReviewedMove(move.number, move.card, move.square, luck, hint))
        chosen = hint.expected[move.square]
    board = positions[-1].board
    return Review(baseline, tuple(reviewed), scoring, board.score(scoring), board.is_full)


def _review_html(review: Review) -> str:
    """The sum in words, above a row for each move."""
    scoring = review.scoring
    rows = [
        (
            move.number,
            move.card.symbol,
            move.square,
            luck,
            wording.loss(move.loss, scoring),
            wording.points(move.expected, scoring),
            _verdict(move),
            move.principles[0].label if move.principles else "No single rule" if move.is_mistake else "",
            wording.basis(move.exact),
        )
        for move, luck in zip(review.moves, review.luck_figures(), strict=True)
    ]
    headings = ["Move", "Card", "Square", "Luck", "Loss", "Expects", "Best square", "Principle", "Values"]
    return paragraph(review.summary()) + (table(headings, rows, left=(1, 2, 6, 7, 8)) if rows else "")


def _verdict(move: ReviewedMove) -> str:
    if not move.loss:
        return "as played"
    return str(move.best_square) if move.is_mistake else f"{move.best_square} (too close to call)"
