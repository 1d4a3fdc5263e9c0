"""Independence.

Level 1 tests two events for it. Level 2 uses it, with two decks. Level 3 has it only given the card.
"""

from fractions import Fraction
from itertools import combinations
from random import Random

from ...engine.position import Position
from ..questions import Slip
from . import slips
from .kinds import OF_A_COLOUR, OF_A_SUIT, OF_SOME_RANKS, Kind
from .lines import Draw, draws
from .notation import chance_of, exact, frac, paragraphs, power, times, unseen_words, working
from .problem import Problem


def independence(position: Position, rng: Random, level: int) -> Problem | None:
    """Independence: when chances can be multiplied, and when they cannot."""
    if level == 1:
        return _test(position, rng)
    found = list(draws(position, rng))
    if level == 2:
        return next((_two_decks(*pair) for pair in combinations(found, 2)), None)
    return _two_peeks(found[0], Fraction(rng.choice((7, 8, 9)), 10)) if found else None


def _test(position: Position, rng: Random) -> Problem | None:
    first, unseen = rng.choice(OF_A_SUIT + OF_A_COLOUR), len(position.unseen)
    one = first.left(position)
    by_answer: dict[str, list[Kind]] = {"yes": [], "no": []}
    for kind in OF_SOME_RANKS:
        if one & (other := kind.left(position)):
            by_answer["yes" if len(one & other) * unseen == len(one) * len(other) else "no"].append(kind)
    if not all(by_answer.values()):
        return None
    answer = rng.choice(list(by_answer))
    second = rng.choice(by_answer[answer])
    other = second.left(position)
    return Problem(
        position,
        f"Let $A$ be the event that the next card is {first.one}, and $B$ the event that it is {second.one}. "
        "Are $A$ and $B$ independent?",
        answer,
        choices=list(by_answer),
        hint=r"Count the unseen cards in $A$, in $B$ and in both. Then compare $P(A \cap B)$ with $P(A) \, P(B)$.",
        solution=paragraphs(
            f"{first.words(position)} {second.words(position)} {unseen_words(position)} "
            f"Both events happen with {len(one & other)} of them, so",
            working(r"P(A \cap B)", frac(len(one & other), unseen), value=Fraction(len(one & other), unseen)),
            working(
                r"P(A) \, P(B)",
                times(frac(len(one), unseen), frac(len(other), unseen)),
                value=Fraction(len(one) * len(other), unseen**2),
            ),
            "These are equal, so the events are **independent**."
            if answer == "yes"
            else "These are not equal, so the events are **not independent**.",
        ),
        slips=[
            Slip(
                "no",
                "judging independence by eye",
                "Events that overlap can still be independent. Multiply and see.",
            )
            if answer == "yes"
            else Slip("yes", "forgetting seen cards", "In a full deck they are. Count only the unseen cards.")
        ],
    )


def _two_decks(mine: Draw, theirs: Draw) -> Problem:
    p, q, unseen = mine.chance, theirs.chance, mine.line.unseen
    answer = p * (1 - q) + (1 - p) * q
    return Problem(
        mine.line.position,
        f"{mine.line.holds} {theirs.line.holds} You and a friend each play on from this board, each with your "
        f"own shuffled deck of the unseen cards. You succeed if your next card would complete {mine.aim}, and your "
        f"friend succeeds if theirs would complete {theirs.aim}. What is the chance that exactly one of you succeeds?",
        answer,
        hint="The decks are separate, so chances multiply. There are two ways for exactly one to succeed.",
        solution=paragraphs(
            mine.counting_words,
            theirs.counting_words,
            f"{mine.line.unseen_words} Let $A$ be the event that you succeed, and $B$ the event that your friend "
            "does. The decks are separate, so these are independent, and so are their complements:",
            working(
                chance_of("exactly one"),
                r"P(A) \, P(B^c) + P(A^c) \, P(B)",
                f"{times(frac(mine.count, unseen), frac(unseen - theirs.count, unseen))} + "
                f"{times(frac(unseen - mine.count, unseen), frac(theirs.count, unseen))}",
                value=answer,
            ),
        ),
        slips=[
            Slip(
                p + q,
                "adding chances that overlap",
                "That forgets that when one succeeds, the other must fail.",
            ),
            Slip(p + q - p * q, "taking exactly for at least", "That includes the chance that both succeed."),
            Slip(p * q, "giving the joint chance", "That is the chance that both succeed."),
            slips.missed_case(p * (1 - q)),
            slips.missed_case((1 - p) * q),
        ],
        highlight=(mine.line.name, theirs.line.name),
    )


def _two_peeks(draw: Draw, right: Fraction) -> Problem:
    p = draw.chance
    answer, one_says = p * right**2 + (1 - p) * (1 - right) ** 2, p * right + (1 - p) * (1 - right)
    return draw.line.problem(
        ask=f"Two friends each peek at the next card, and say whether it would complete {draw.hand.phrase} there. "
        f"Whatever the card, each is right with probability {right}, independently of the other. "
        "What is the chance that both say that it would?",
        answer=answer,
        hint="They look at the same card. Take the case in which it is an out, and then the case in which it is not.",
        solution=paragraphs(
            f"{draw.counting_words} {draw.line.unseen_words}",
            "What they say is independent only *given the card*. If it is an out, both must be right. "
            "If not, both must be wrong. So multiply within each case, and add the cases:",
            working(
                chance_of("both say so"),
                f"{times(exact(p), power(right, 2))} + {times(exact(1 - p), power(1 - right, 2))}",
                value=answer,
            ),
        ),
        slips=[
            slips.as_if_independent(one_says**2),
            slips.missed_case(p * right**2),
            Slip(
                right**2,
                "giving a conditional chance",
                "That is the chance if the card is known to be an out.",
            ),
        ],
    )
