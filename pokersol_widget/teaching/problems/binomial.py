"""The binomial and waiting times.

Level 1 is binomial. Level 2 is a geometric wait. Level 3 is a wait in one deck, without replacement.
"""

from fractions import Fraction
from math import comb
from random import Random

from ...engine.position import Position
from ..questions import Slip
from . import slips
from .lines import Draw, draws
from .notation import choose, exact, frac, paragraphs, power, times, working
from .problem import Problem


def binomial(position: Position, rng: Random, level: int) -> Problem | None:
    """Repeated tries: the binomial distribution, and the wait for a success."""
    if (draw := next(draws(position, rng), None)) is None:
        return None
    if level == 1:
        return _successes(draw, rng.randint(4, 6), rng.randint(1, 2))
    return _first_success(draw, rng.randint(3, 6)) if level == 2 else _wait(draw)


def _tries(draw: Draw) -> str:
    return (
        "In one *try*, you shuffle all the unseen cards and turn up the top one. The try succeeds if that card "
        f"would complete {draw.aim}. Then the card goes back."
    )


def _one_try(draw: Draw) -> str:
    return (
        f"{draw.counting_words} {draw.line.unseen_words} So each try succeeds with chance "
        f"${frac(draw.count, draw.line.unseen)}$, independently of the others."
    )


def _successes(draw: Draw, tries: int, hits: int) -> Problem:
    p = draw.chance
    chances = [comb(tries, got) * p**got * (1 - p) ** (tries - got) for got in range(tries + 1)]
    return draw.line.problem(
        ask=f"{_tries(draw)} What is the chance of success in exactly {hits} of {tries} tries?",
        answer=chances[hits],
        hint="Find the chance of one order of successes and failures. How many such orders are there?",
        solution=paragraphs(
            _one_try(draw),
            "The number of successes, $X$, is binomial. Choose which tries succeed, and multiply the chances:",
            working(
                f"P(X = {hits})",
                times(choose(tries, hits), power(p, hits), power(1 - p, tries - hits)),
                value=chances[hits],
            ),
        ),
        slips=[
            Slip(
                chances[hits] / comb(tries, hits),
                "counting one order only",
                "That is the chance of one order. Multiply by the number of orders.",
            ),
            Slip(comb(tries, hits) * p**hits, "forgetting the failures", "The other tries have to fail."),
            Slip(
                1 - sum(chances[:hits]),
                "taking exactly for at least",
                f"That is the chance of *at least* {hits}.",
            ),
        ],
    )


def _first_success(draw: Draw, turn: int) -> Problem:
    p = draw.chance
    answer = (1 - p) ** (turn - 1) * p
    return draw.line.problem(
        ask=f"{_tries(draw)} You try until you succeed. What is the chance that this takes exactly {turn} tries?",
        answer=answer,
        hint="What must happen in each try before the last, and in the last?",
        solution=paragraphs(
            _one_try(draw),
            f"The number of tries, $T$, is geometric. The first {turn - 1} must fail, and the next must succeed:",
            working(f"P(T = {turn})", times(power(1 - p, turn - 1), exact(p)), value=answer),
        ),
        slips=[
            Slip(
                p, "forgetting the failures", "That is the chance for one try. The earlier ones have to fail."
            ),
            Slip(
                turn * answer,
                "counting order",
                "That lets the one success come in any try. It must come last.",
            ),
            Slip(answer * (1 - p), "counting one try too many", f"Only {turn - 1} tries fail."),
            Slip(
                1 - (1 - p) ** turn,
                "taking exactly for at most",
                f"That is the chance of *at most* {turn} tries.",
            ),
        ],
    )


def _wait(draw: Draw) -> Problem:
    outs, misses = draw.count, draw.line.unseen - draw.count
    answer = 1 + Fraction(misses, outs + 1)
    return draw.line.problem(
        ask="You turn up the shuffled unseen cards one by one, past the end of the game if need be, until one would "
        f"complete {draw.hand.phrase} there. What is the expected number of cards that you turn up, with that one?",
        answer=answer,
        hint="Take any one card that is not an out. What is the chance that it comes before all the outs?",
        solution=paragraphs(
            f"{draw.counting_words} {draw.line.unseen_words}",
            f"No card goes back, so the wait $T$ is not geometric. Each of the {misses} other cards is turned up if it "
            f"comes before all {outs} outs. Of those {outs + 1} cards, each is equally likely to be first. Add an "
            "indicator for each such card, and 1 for the out itself:",
            working("E[T]", f"1 + {times(misses, frac(1, outs + 1))}", value=answer),
        ),
        slips=[
            slips.replacement(1 / draw.chance),
            Slip(
                answer - 1, "leaving out the last card", "That counts the misses. The out is turned up too."
            ),
            slips.seen_cards(Fraction(draw.line.unseen + 1, len(draw.fitting) + 1)),
        ],
    )
