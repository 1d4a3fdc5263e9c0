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


def with_distinct_slips(problem: Problem) -> Problem | None:
    """The problem with each slip that applies, once; or None if one could pass for the answer.

    Answers may be rounded to two figures, so a slip has to differ by more than one in the second figure.
    """
    answer = problem.answer
    if isinstance(answer, tuple):
        return problem
    slips: dict[object, Slip] = {}
    for slip in problem.slips:
        assert isinstance(slip.wrong, int | Fraction)
        low, high = sorted((Fraction(answer), Fraction(slip.wrong)))
        second_figure = Fraction(10) ** (floor(log10(high)) - 1)
        if high - low <= (0 if isinstance(answer, int) and isinstance(slip.wrong, int) else second_figure):
            return None
        slips.setdefault(slip.wrong, slip)
    return problem.replace(question=replace(problem.question, slips=tuple(slips.values())))
