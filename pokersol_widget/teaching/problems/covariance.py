"""Joint distributions and covariance.

Level 1 asks for one joint chance. Level 2 has the covariance of two suits, and level 3 of two lines that cross.
"""

from fractions import Fraction
from math import comb
from random import Random
from typing import Any

from ...analysis.chance.events import Variable
from ...analysis.chance.pictures import distribution, joint
from ...analysis.chance.probability import Cov, E, P
from ...analysis.chance.space import space
from ...engine.hands import HANDS
from ...engine.position import Position
from ..questions import Slip
from . import slips
from .kinds import OF_A_SUIT
from .lines import lines
from .notation import choose, exact, frac, paragraphs, scores_words, table, times, unseen_words, working
from .problem import Problem


def covariance(position: Position, rng: Random, level: int) -> Problem | None:
    """Joint distributions and covariance: two variables at once."""
    if level == 3:
        return _crossing_lines(position, rng)
    if position.board.count > 20:
        return None
    suits, dealt = rng.sample(OF_A_SUIT, 2), rng.randint(4, 5) if level == 1 else 2
    cards, unseen = space(position).next(dealt), len(position.unseen)
    x, y = (cards.count(suit.several) for suit in suits)
    first, second = (len(suit.left(position)) for suit in suits)
    ask = (
        f"Among the next {dealt} cards, let $X$ be the number of {suits[0].several} "
        f"and $Y$ the number of {suits[1].several}."
    )
    counting = " ".join([*(suit.words(position) for suit in suits), unseen_words(position)])
    if level == 2:
        how = (
            f"{counting} They form ${choose(unseen, 2)} = {comb(unseen, 2)}$ equally likely sets of two. Sort the sets "
            f"by $X$ and $Y$. For example, ${times(first, second)}$ of them have one card of each suit."
        )
        return _covariance(x, y, f"{ask} What is their covariance?", how, comb(unseen, 2))
    i, j = rng.choice(((1, 1), (2, 1), (1, 2)))
    answer, others = Fraction(P((x == i) & (y == j))), unseen - first - second
    sets = choose(first, i) + choose(second, j) + choose(others, dealt - i - j)
    return Problem(
        position,
        f"{ask} What is $P(X = {i}, Y = {j})$?",
        answer,
        hint="Count the sets of cards with just that many of each suit. The rest must be of neither.",
        solution=paragraphs(
            f"{counting} Of those, {others} are of neither suit.",
            f"Every set of {dealt} cards is equally likely. Choose {i} of the {suits[0].several}, {j} of the "
            f"{suits[1].several} and {dealt - i - j} of the others:",
            working(f"P(X = {i}, Y = {j})", frac(sets, choose(unseen, dealt)), value=answer),
        ),
        slips=[
            slips.as_if_independent(Fraction(P(x == i) * P(y == j))),
            Slip(
                Fraction(P((x >= i) & (y >= j))),
                "taking exactly for at least",
                "That allows more of either suit.",
            ),
        ],
    )


def _crossing_lines(position: Position, rng: Random) -> Problem | None:
    open_lines = {line.name: line for line in lines(position, rng, gaps=1) if len(line.hands) > 1}
    square = next((square for square in position.legal if set(square.lines) <= set(open_lines)), None)
    if square is None:
        return None
    row, column = (open_lines[name] for name in square.lines)
    s, hands = space(position), [hand for hand in HANDS[::-1] if hand in row.hands | column.hands]
    return _covariance(
        s[row.name].points,
        s[column.name].points,
        f"{row.holds} {column.holds} The next card goes on {square}, and finishes both. What is the covariance of "
        f"the points that they score? {scores_words(position, hands)}",
        f"{row.unseen_words} Sort them by what each would score in the row, $X$, and in the column, $Y$.",
        row.unseen,
        *square.lines,
    )


def _covariance(x: Variable, y: Variable, prompt: str, counting: str, ways: int, *highlight: str) -> Problem:
    """``ways`` is the number of equally likely outcomes."""
    both, xs, ys, answer = joint(x, y), distribution(x), distribution(y), Fraction(Cov(x, y))
    mean_x, mean_y, product = (Fraction(E(each)) for each in (x, y, x * y))
    rows = [(f"$X = {i}$", *(ways * both[i, j] for j in ys), ways * xs[i]) for i in xs]
    rows.append(("Total", *(ways * chance for chance in ys.values()), ways))

    def total(terms: list[tuple[Any, ...]]) -> str:
        shown = [times(*values, frac(ways * chance, ways)) for *values, chance in terms if all(values)]
        return " + ".join(shown) or "0"

    return Problem(
        x.space.position,
        prompt,
        answer,
        hint=r"Make a table of the joint distribution. Then use $\operatorname{Cov}(X, Y) = E[XY] - E[X] \, E[Y]$.",
        solution=paragraphs(
            counting,
            table(("", *(f"$Y = {j}$" for j in ys), "Total"), rows),
            f"Each count over {ways} is a chance. The totals give each mean, and the inside gives $E[XY]$:",
            working("E[X]", total(list(xs.items())), value=mean_x),
            working("E[Y]", total(list(ys.items())), value=mean_y),
            working("E[XY]", total([(*values, chance) for values, chance in both.items()]), value=product),
            working(
                r"\operatorname{Cov}(X, Y)",
                r"E[XY] - E[X] \, E[Y]",
                f"{exact(product)} - {times(exact(mean_x), exact(mean_y))}",
                value=answer,
            ),
        ),
        slips=[
            slips.as_if_independent(0),
            Slip(product, "leaving the means in", "That is $E[XY]$. Take away the product of the means."),
            Slip(-answer, "turning the sign round", "Check the sign. Do the two tend to be high together?"),
        ],
        highlight=highlight,
    )
