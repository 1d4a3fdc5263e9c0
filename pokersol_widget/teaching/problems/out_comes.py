"""The chance that an out comes at all, by the complement rule.

Level 1 goes card by card. Level 2 counts sets of cards. Level 3 has many cards to come, and goes out by out.
"""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from ...analysis.chance.odds import chance_to_draw
from ...engine.position import Position
from ..questions import Slip
from . import slips
from .lines import Draw, draws
from .notation import chance_of, choose, falling, frac, paragraphs, working
from .problem import Problem

CARDS_DOWN = {1: range(21, 23), 2: range(17, 21), 3: range(11, 18)}

#: With more outs than this, the product that is taken over the outs is too long.
_FEW = 3


def out_comes(position: Position, rng: Random, level: int) -> Iterator[Problem]:
    """The chance that an out comes at all, by the complement rule."""
    return (_problem(draw, level) for draw in draws(position, rng) if level < 3 or draw.count <= _FEW)


def _problem(draw: Draw, level: int) -> Problem:
    line, outs = draw.line, draw.count
    unseen, to_come, answer = line.unseen, line.to_come, line.comes(outs)
    if level == 1:
        reason = (
            f"No out comes if all {to_come} cards are among the {unseen - outs} that are not outs. "
            "Each card that is dealt leaves one fewer of those, in a deck that is one smaller:"
        )
        product = falling(unseen - outs, unseen, to_come)
    elif level == 2:
        reason = (
            f"Every set of {to_come} of them is equally likely to be dealt. No out comes if the whole set is "
            f"among the {unseen - outs} cards that are not outs:"
        )
        product = frac(choose(unseen - outs, to_come), choose(unseen, to_come))
    else:
        reason = (
            f"The game deals {to_come} of them and leaves {unseen - to_come} in the deck. No out comes if each "
            f"out lies in one of those {unseen - to_come} places. Take the outs one at a time:"
        )
        product = falling(unseen - to_come, unseen, outs)
    wrong = [
        slips.replacement(1 - (1 - Fraction(outs, unseen)) ** to_come),
        slips.filled_at_random(Fraction(outs, unseen)),
        slips.opposite(answer),
        Slip(
            Fraction(outs * to_come, unseen),
            "adding chances that overlap",
            "That adds up the chance for each card, so a deal with two outs in it is counted twice. It is the "
            "*expected number* of outs that come.",
        ),
        *draw.seen_card_slips(lambda outs, unseen: chance_to_draw(outs=outs, unseen=unseen, draws=to_come)),
    ]
    return line.problem(
        ask=f"The game has {to_come} more cards to deal. What is the chance that at least one of them would "
        f"complete {draw.hand.phrase} in {line.name}?",
        answer=answer,
        hint="Count the outs. Then find the chance that *none* of them comes, and take it from 1.",
        solution=paragraphs(
            draw.counting_words,
            f"{line.unseen_words} {reason}",
            working(chance_of("no out"), product, value=1 - answer),
            "By the complement rule,",
            working(chance_of("an out comes"), f"1 - {chance_of('no out')}", value=answer),
        ),
        slips=wrong,
    )
