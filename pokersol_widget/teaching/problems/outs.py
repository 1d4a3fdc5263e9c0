"""Counting outs.

Level 1 is a flush draw. Level 2 is a draw to a straight, two pair or a full house. Level 3 is a flush draw
that could make a straight flush.
"""

from collections.abc import Iterator
from random import Random

from ...engine.hands import Hand
from ...engine.position import Position
from ..questions import Slip
from . import slips
from .lines import ONE_HAND_ONLY, draws
from .problem import Problem

CARDS_DOWN = {1: range(15, 23), 2: range(12, 21), 3: range(13, 23)}


def outs(position: Position, rng: Random, level: int) -> Iterator[Problem]:
    """Counting outs: the unseen cards that complete a hand."""
    hands = (Hand.STRAIGHT, Hand.FULL_HOUSE, Hand.TWO_PAIR) if level == 2 else (Hand.FLUSH,)
    for draw in draws(position, rng, *hands, with_straight_flush=level == 3):
        wrong = [slips.seen_cards(len(draw.fitting))]
        if draw.better:
            wrong.append(slips.straight_flush(draw.count + len(draw.better)))
            wrong.append(slips.seen_cards(len(draw.fitting) - len(draw.better)))
        for rank in sorted({card.rank for card in draw.outs}):
            of_one_rank = sum(card.rank == rank for card in draw.outs)
            if level == 2 and of_one_rank < draw.count:
                wrong.append(
                    Slip(
                        of_one_rank, "missing a case", "Too few. More than one rank would complete the hand."
                    )
                )
        yield draw.line.problem(
            ask=f"How many outs does it have for {draw.hand.phrase}? An *out* is an unseen card that would "
            f"make exactly that hand. {ONE_HAND_ONLY if draw.better else ''}".strip(),
            answer=draw.count,
            hint=f"The line needs {draw.needs}. Count those in a full deck, then look over the whole board "
            f"for the ones that have gone.{' Would any make a better hand?' if draw.better else ''}",
            solution=draw.counting_words + draw.near_miss_words,
            slips=wrong,
        )
