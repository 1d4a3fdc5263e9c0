"""The slips that several kinds of problem share, and the check that a slip can be told from the answer."""

from dataclasses import replace
from fractions import Fraction
from math import floor, log10

from ..questions import Figure, Slip
from .problem import Problem

_WRONG_MEANING = "mixing up the meanings of chance"


def seen_cards(wrong: Figure) -> Slip:
    return Slip(
        wrong,
        "forgetting seen cards",
        "That leaves out what the rest of the board shows. A card that is already down cannot come again.",
    )


def whole_deck(wrong: Figure) -> Slip:
    return Slip(
        wrong,
        "drawing from the whole deck",
        "That draws from all 52 cards. The cards on the board have left the deck, so use only the unseen ones.",
    )


def replacement(wrong: Figure) -> Slip:
    return Slip(
        wrong,
        "drawing with replacement",
        "That would be right if each card went back into the deck. It does not, so the counts change "
        "after every card.",
    )


def straight_flush(wrong: Figure) -> Slip:
    return Slip(
        wrong,
        "counting a straight flush as a flush",
        "That includes a straight flush. A line counts as one hand only, and a straight flush is a hand "
        "of its own.",
    )


def filled_at_random(wrong: Figure) -> Slip:
    return Slip(
        wrong,
        _WRONG_MEANING,
        "That is the answer if the line is *filled at random*, with whatever comes next. Here every card "
        "still to be dealt is another chance.",
    )


def comes_at_all(wrong: Figure) -> Slip:
    return Slip(
        wrong,
        _WRONG_MEANING,
        "That is the answer if the line can wait for what it needs to *come at all*. Here it is *filled at "
        "random*: it has to take whatever comes next.",
    )


def opposite(answer: Fraction) -> Slip:
    return Slip(
        1 - answer, "giving the complement", "That is the chance that it does *not* happen. One step is left."
    )


def ignoring_the_condition(wrong: Figure) -> Slip:
    reply = "That is the answer before you know anything. The news rules some outcomes out, so count only those left."
    return Slip(wrong, "ignoring the condition", reply)


def missed_case(wrong: Figure) -> Slip:
    return Slip(wrong, "missing a case", "That leaves out a case. List all the ways that it can happen.")


def equal_cases(wrong: Figure) -> Slip:
    reply = "That is a plain average. The cases are not equally likely, so weight each one by its chance."
    return Slip(wrong, "taking cases as equally likely", reply)


def overlap_twice(wrong: Figure) -> Slip:
    reply = "That adds the chances of events that can happen together, so their overlap is counted twice."
    return Slip(wrong, "adding chances that overlap", reply)


def as_if_independent(wrong: Figure) -> Slip:
    reply = "That would be right if they were independent. Here one changes the chances of the other."
    return Slip(wrong, "multiplying as if independent", reply)


def is_distinct(wrong: Figure, answer: Figure) -> bool:
    """Answers may be rounded to two figures, so a slip has to differ by more than one in the second figure."""
    if wrong == answer or (isinstance(wrong, int) and isinstance(answer, int)):
        return wrong != answer
    larger = max(abs(Fraction(wrong)), abs(Fraction(answer)))
    return abs(Fraction(wrong) - answer) > Fraction(10) ** (floor(log10(larger)) - 1)


def with_distinct_slips(problem: Problem) -> Problem | None:
    """The problem with one slip for each wrong number; or None if one could pass for the answer."""
    answer = problem.answer
    if isinstance(answer, tuple | str):
        return problem
    by_number: dict[Figure, dict[str, Slip]] = {}
    for slip in problem.slips:
        assert isinstance(slip.wrong, int | Fraction)
        if not is_distinct(slip.wrong, answer):
            return None
        by_number.setdefault(slip.wrong, {}).setdefault(slip.name, slip)
    slips = tuple(_as_one(*named.values()) for named in by_number.values())
    return problem.replace(question=replace(problem.question, slips=slips))


def _as_one(*slips: Slip) -> Slip:
    """Where different mistakes give the same number, there is no telling which was made."""
    if len(slips) == 1:
        return slips[0]
    reply = "More than one mistake gives that number. " + " Or: ".join(slip.reply for slip in slips)
    return Slip(slips[0].wrong, ", or ".join(slip.name for slip in slips), reply)
