"""Counting the ways to make a hand.

Level 1 takes one binomial coefficient. Level 2 takes a sum over cases. Level 3 has straight flushes to take
away.
"""

from collections.abc import Iterator
from math import factorial
from random import Random

from ...engine.cards import suit_name
from ...engine.position import Position
from ..questions import Slip
from . import slips
from .completions import Completions, by_ranks, flushes
from .lines import ONE_HAND_ONLY
from .notation import paragraphs, working
from .problem import Problem

CARDS_DOWN = {1: range(14, 22), 2: range(8, 18), 3: range(9, 19)}


def ways(position: Position, rng: Random, level: int) -> Iterator[Problem]:
    """Counting the ways to make a hand, with combinations."""
    if level == 2:
        return map(_problem, by_ranks(position, rng))
    gaps = 2 if level == 1 else 3
    return map(_problem, flushes(position, rng, gaps=gaps, with_straight_flush=level == 3))


def _problem(ways: Completions) -> Problem:
    line = ways.line
    in_order = (
        "That counts each set once for every order that its cards could come in. Order does not matter here."
    )
    wrong = [
        slips.seen_cards(ways.count_ignoring_board),
        Slip(ways.count * factorial(line.gaps), "counting order", in_order),
        *map(slips.missed_case, ways.short_counts),
    ]
    hint = (
        "List the ranks that the two cards could have. Count the sets of unseen cards in each case, and add."
    )
    if line.suit:
        wrong.append(slips.replacement(line.suit_left**line.gaps))
        hint = (
            f"Count the unseen {suit_name(line.suit)}s. The number of ways to choose $k$ things from $n$ "
            r"is $\binom{n}{k}$."
        )
    if ways.straight_flushes:
        wrong.append(slips.straight_flush(ways.count + ways.straight_flushes))
        hint += " Then take away the choices that would make a better hand."
    return line.problem(
        ask=f"How many different sets of {line.gaps} unseen cards would complete it as {ways.hand.phrase}? "
        f"The order of the cards does not matter. {ONE_HAND_ONLY if ways.straight_flushes else ''}".strip(),
        answer=ways.count,
        hint=hint,
        solution=paragraphs(ways.words, "So the number of sets is", working(ways.formula, value=ways.count)),
        slips=wrong,
    )
