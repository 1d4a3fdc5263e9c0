"""The mean of many games, and its standard error.

Level 1 has a share of games. Level 2 has a mean score. Level 3 asks how many games are needed.
"""

from fractions import Fraction
from math import ceil, isqrt, sqrt
from random import Random

from ...engine.position import Position
from ..questions import Slip
from .lines import AskedLine, draws
from .notation import exact, frac, paragraphs, power, scores_words, times, working
from .problem import Problem
from .variance import worked_variance

_EACH = "each time with a fresh shuffle of the unseen cards, and put the next card in this line"
_OF_A_MEAN = (
    r"The games are independent, so the mean of $n$ of them has variance $\operatorname{Var}(X) / n$."
)


def standard_error(position: Position, rng: Random, level: int) -> Problem | None:
    """The mean of many games, and its standard error."""
    if (draw := next(draws(position, rng), None)) is None:
        return None
    line = draw.line
    if level == 1:
        spread = draw.chance * (1 - draw.chance)
        words = paragraphs(
            f"{draw.counting_words} {line.unseen_words}",
            "Let $X$ be 1 in a game that makes the hand, and 0 in any other. The share is the mean of these, and",
            working(
                r"\operatorname{Var}(X)",
                "p(1 - p)",
                times(exact(draw.chance), exact(1 - draw.chance)),
                value=spread,
            ),
        )
        return _error(
            line, rng, f"the share of the games in which it makes {draw.hand.phrase}?", spread, words
        )
    _, spread, words = worked_variance(line)
    if level == 2:
        return _error(line, rng, f"its mean score? {scores_words(position, line.hands)}", spread, words)
    return _games_needed(line, rng.choice(("0.5", "0.8", "1", "1.5", "2")), spread, words)


def _error(line: AskedLine, rng: Random, what: str, spread: Fraction, words: str) -> Problem | None:
    # Only some numbers of games make the square root a fraction, and so the answer exact.
    whole = spread.numerator * spread.denominator
    sizes = [games for games in range(20, 1001) if isqrt(whole * games) ** 2 == whole * games]
    if not sizes:
        return None
    games = rng.choice(sizes)
    answer, sd = Fraction(isqrt(whole * games), spread.denominator * games), Fraction(f"{sqrt(spread):.4g}")
    return line.problem(
        ask=f"You play on from this board {games} times, {_EACH}. What is the standard error of {what}",
        answer=answer,
        hint="Find the variance for one game. Divide it by the number of games, and take the square root.",
        solution=paragraphs(
            words,
            f"{_OF_A_MEAN} The standard error is the square root of that:",
            working(r"\text{SE}", rf"\sqrt{{{exact(spread)} \div {games}}}", value=answer),
        ),
        slips=[
            Slip(
                answer**2,
                "forgetting the square root",
                "That is the variance of the mean. Take its square root.",
            ),
            Slip(
                sd,
                "giving the spread of one game",
                "That is the standard deviation of one game. A mean varies less.",
            ),
            Slip(
                sd / games, "dividing by n", r"Divide the standard deviation by $\sqrt{n}$, and not by $n$."
            ),
            Slip(
                answer * games,
                "giving the spread of the total",
                "That is for the total. Divide by the number of games.",
            ),
        ],
    )


def _games_needed(line: AskedLine, margin: str, spread: Fraction, words: str) -> Problem | None:
    error = Fraction(margin) / 2
    least = spread / error**2
    # Away from a whole number, a variance that was rounded along the way gives the same answer.
    if not (20 < least < 100 and 0.4 < least % 1 < 0.6):
        return None
    return line.problem(
        ask=f"You play on from this board many times, {_EACH}. You want two standard errors of its mean score to come "
        f"to at most {margin}. What is the least number of games that will do? "
        f"{scores_words(line.position, line.hands)}",
        answer=ceil(least),
        hint="Find the variance for one game. How large can one standard error be, and so the variance of the mean?",
        solution=paragraphs(
            words,
            f"{_OF_A_MEAN} One standard error must be at most ${frac(margin, 2)}$, so that variance must be at most "
            "its square. So $n$ must be at least",
            working(rf"{exact(spread)} \div {power(error, 2)}", value=least),
            f"The least whole number of games is ${ceil(least)}$.",
        ),
        slips=[
            Slip(ceil(least) - 1, "rounding down", "That is just too few. Round up."),
            Slip(
                ceil(least / 4),
                "using one standard error",
                f"That makes *one* standard error {margin}, and not two.",
            ),
            Slip(
                ceil(sqrt(least)), "dividing by n", r"The standard error falls as $\sqrt{n}$, and not as $n$."
            ),
        ],
    )
