"""The chance that at least k cards of a suit come.

Level 1 needs two in a few cards. Level 2 needs two in more. Level 3 needs three.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from random import Random

from ...analysis.chance.odds import chance_to_draw
from ...engine.cards import suit_name
from ...engine.position import Position
from ...wording import listed
from ..questions import Slip
from . import slips
from .lines import AskedLine, suited_lines
from .notation import choose, frac, paragraphs, working
from .problem import Problem

CARDS_DOWN = {1: range(20, 23), 2: range(17, 20), 3: range(16, 20)}


def at_least(position: Position, rng: Random, level: int) -> Iterator[Problem]:
    """The chance that at least k cards come: the hypergeometric distribution."""
    return map(_problem, suited_lines(position, rng, gaps=3 if level == 3 else 2))


def _problem(line: AskedLine) -> Problem:
    suit, needed, left = suit_name(line.suit), line.gaps, line.suit_left
    unseen, to_come, answer = line.unseen, line.to_come, line.comes(left, at_least=needed)
    total = comb(unseen, to_come)
    too_few = [comb(left, got) * comb(unseen - left, to_come - got) for got in range(needed)]
    terms = [
        f"$$P(X = {got}) = {frac(choose(left, got) + choose(unseen - left, to_come - got), choose(unseen, to_come))}"
        f" = {frac(ways, total)}$$"
        for got, ways in enumerate(too_few)
    ]
    share, more = Fraction(left, unseen), line.comes(left, at_least=needed + 1)
    binomial = sum(comb(to_come, got) * share**got * (1 - share) ** (to_come - got) for got in range(needed))
    return line.problem(
        ask=f"It needs {needed} more {suit}s, and the game has {to_come} more cards to deal. What is the chance "
        f"that at least {needed} of those cards are {suit}s?",
        answer=answer,
        hint=f"Let $X$ be the number of {suit}s that come. Find "
        f"{listed(f'$P(X = {got})$' for got in range(needed))} by counting sets of {to_come} cards, "
        "and take them from 1.",
        solution=paragraphs(
            f"{line.suit_words} {line.unseen_words}",
            f"Let $X$ be the number of {suit}s among the {to_come} cards to come. It is hypergeometric: choose "
            f"which of the {left} {suit}s come, and which of the {unseen - left} other cards.",
            *terms,
            "By the complement rule,",
            working(rf"P(X \ge {needed})", f"1 - {frac(' + '.join(map(str, too_few)), total)}", value=answer),
        ),
        slips=[
            slips.replacement(1 - Fraction(binomial)),
            slips.opposite(answer),
            slips.seen_cards(
                chance_to_draw(outs=line.suit_outside, unseen=unseen, draws=to_come, at_least=needed)
            ),
            slips.filled_at_random(Fraction(comb(left, needed), comb(unseen, needed))),
            Slip(
                answer - more,
                "taking at least for exactly",
                f"That is the chance of *exactly* {needed}. More than {needed} will do as well.",
            ),
            Slip(
                more,
                "missing a case",
                f"That is the chance of *more than* {needed}. Exactly {needed} will do as well.",
            ),
            Slip(
                line.comes(left),
                "stopping after one card",
                f"That is the chance of at least one {suit}, and the line needs {needed}.",
            ),
        ],
    )
