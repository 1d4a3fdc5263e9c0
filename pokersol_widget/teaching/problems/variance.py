"""Variance.

Level 1 has a line that can score in two ways, and level 2 in more. Level 3 has a count of cards.
"""

from fractions import Fraction
from random import Random

from ...analysis.chance.probability import E, Var
from ...analysis.chance.space import space
from ...engine.position import Position
from ..questions import Slip
from . import slips
from .kinds import OF_A_SUIT
from .lines import AskedLine, lines
from .notation import exact, falling, frac, paragraphs, power, scores_words, times, unseen_words, working
from .problem import Problem


def variance(position: Position, rng: Random, level: int) -> Problem | None:
    """Variance: how far a result tends to be from its mean."""
    if level == 3:
        return _of_a_count(position, rng) if position.board.count <= 20 else None
    for line in lines(position, rng, gaps=1):
        if min(len(line.hands), 3) == level + 1:
            return _of_points(line)
    return None


def worked_variance(line: AskedLine) -> tuple[Fraction, Fraction, str]:
    """The mean and the variance of the points of a line that takes one card at random, and the working."""
    points, table = space(line.position)[line.name].points, line.position.scoring
    mean, spread = Fraction(E(points)), Fraction(Var(points))
    terms = [(table[hand], frac(count, line.unseen)) for hand, count in line.hands.items() if table[hand]]
    words = paragraphs(
        line.points_words,
        working("E[X]", " + ".join(times(x, chance) for x, chance in terms), value=mean),
        working(
            "E[X^2]", " + ".join(times(f"{x}^{{2}}", chance) for x, chance in terms), value=spread + mean**2
        ),
        working(
            r"\operatorname{Var}(X)",
            "E[X^2] - E[X]^2",
            f"{exact(spread + mean**2)} - {power(mean, 2)}",
            value=spread,
        ),
    )
    return mean, spread, words


def _mean(wrong: Fraction) -> Slip:
    return Slip(
        wrong, "giving the mean", "That is the mean. The variance is the mean squared distance from it."
    )


def _of_points(line: AskedLine) -> Problem:
    mean, answer, words = worked_variance(line)
    square = answer + mean**2
    return line.problem(
        ask="Suppose that it is *filled at random*: the next card dealt goes into it. What is the variance of the "
        f"number of points that it scores? {scores_words(line.position, line.hands)}",
        answer=answer,
        hint="List the scores $x$ with their chances. Find $E[X]$ and $E[X^2]$. The variance is $E[X^2] - E[X]^2$.",
        solution=words,
        slips=[
            _mean(mean),
            Slip(square, "leaving the mean in", "That is $E[X^2]$. Take away the square of the mean."),
            Slip(square - mean, "forgetting to square", "That takes away the mean. Take away its *square*."),
        ],
    )


def _of_a_count(position: Position, rng: Random) -> Problem:
    suit, to_come, unseen = rng.choice(OF_A_SUIT), 25 - position.board.count, len(position.unseen)
    left = len(suit.left(position))
    answer, p = Fraction(Var(space(position).next(to_come).count(suit))), Fraction(left, unseen)
    own, shared = p * (1 - p), p * Fraction(left - 1, unseen - 1) - p**2
    return Problem(
        position,
        f"The game has {to_come} more cards to deal. What is the variance of the number of {suit.several} among them?",
        answer,
        hint="Write the count as a sum of indicators. They are not independent, so add their covariances too.",
        solution=paragraphs(
            f"{suit.words(position)} {unseen_words(position)} Let $I_k$ be 1 if card $k$ is {suit.one}, and 0 if not. "
            "For any card, and for any two different cards,",
            working(
                r"\operatorname{Var}(I_k)", times(frac(left, unseen), frac(unseen - left, unseen)), value=own
            ),
            working(
                r"\operatorname{Cov}(I_j, I_k)", f"{falling(left, unseen, 2)} - {power(p, 2)}", value=shared
            ),
            f"The count $X$ is their sum. Its variance has a variance for each card, and a covariance for each of the "
            f"${times(to_come, to_come - 1)}$ ordered pairs of cards:",
            working(
                r"\operatorname{Var}(X)",
                f"{times(to_come, exact(own))} - {times(to_come * (to_come - 1), exact(-shared))}",
                value=answer,
            ),
        ),
        slips=[
            slips.replacement(to_come * own),
            _mean(to_come * p),
            Slip(
                answer - to_come * (to_come - 1) * shared / 2,
                "counting each covariance once",
                "That counts each pair's covariance once. It comes into the variance of a sum twice.",
            ),
        ],
    )
