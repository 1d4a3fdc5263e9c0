"""The law of total probability.

Level 1 has two cases, chosen by a die. Level 2 has three kinds of player. Level 3 takes cases on the first card.
"""

from fractions import Fraction
from random import Random
from typing import NamedTuple

from ...analysis.chance.odds import chance_to_draw
from ...engine.position import Position
from ..questions import Slip
from . import slips
from .kinds import OF_A_COLOUR, OF_SOME_RANKS, Kind
from .lines import Draw, draws
from .notation import exact, falling, frac, paragraphs, table, times, working
from .problem import Problem

_SHARES = [("1/2", "1/3", "1/6"), ("3/5", "3/10", "1/10"), ("1/2", "2/5", "1/10"), ("2/3", "1/4", "1/12")]


class _Case(NamedTuple):
    words: str
    chance: Fraction
    #: The chance of the hand in this case, and the sum that gives it.
    then: Fraction
    formula: str


def total_probability(position: Position, rng: Random, level: int) -> Problem | None:
    """The law of total probability: a chance, case by case."""
    found = list(draws(position, rng))
    if not found or position.board.count > 22:
        return None
    if level == 1:
        return _die(found[0], found[1], rng.choice((2, 4, 5))) if found[1:] else None
    if level == 2:
        return _patience(found[0], [Fraction(share) for share in rng.sample(rng.choice(_SHARES), 3)])
    return _first_card(found[0], rng.choice(OF_A_COLOUR + OF_SOME_RANKS))


def _die(one: Draw, other: Draw, most: int) -> Problem:
    cases = [
        _Case(
            f"It goes in {draw.line.name}",
            Fraction(faces, 6),
            draw.chance,
            frac(draw.count, draw.line.unseen),
        )
        for draw, faces in ((one, most), (other, 6 - most))
    ]
    ask = (
        f"You roll a fair die. If it shows {most} or less, the next card goes in {one.line.name}, to try for "
        f"{one.hand.phrase}. Otherwise it goes in {other.line.name}, to try for {other.hand.phrase}. "
        "What is the chance that you make the hand that you try for?"
    )
    return _by_cases([one, other], ask, "what the die shows", cases)


def _patience(draw: Draw, shares: list[Fraction]) -> Problem:
    line = draw.line
    cases = [
        _Case(
            words,
            share,
            chance_to_draw(outs=draw.count, unseen=line.unseen, draws=cards),
            f"1 - {falling(line.unseen - draw.count, line.unseen, cards)}",
        )
        for cards, words, share in zip(
            (1, 2, 3), ("One card", "Two cards", "Three cards"), shares, strict=True
        )
    ]
    ask = (
        f"In a class, {shares[0]} of the students would try for {draw.hand.phrase} there with the next card only, "
        f"{shares[1]} would wait for up to two cards, and {shares[2]} for up to three. A student chosen at random "
        "plays on. What is the chance that a card which completes that hand comes in time?"
    )
    return _by_cases([draw], ask, "how long the student would wait", cases)


def _first_card(draw: Draw, kind: Kind) -> Problem | None:
    line, outs = draw.line, draw.count
    taken = len(kind.left(line.position))
    lost = sum(not kind(card) for card in draw.outs)
    if not 0 < lost < outs:
        return None
    counts = {
        "It goes in the line": (taken, outs - lost, taken),
        "It is an out, but is passed over": (lost, outs - 1, line.unseen - 1),
        "It is any other card": (line.unseen - taken - lost, outs, line.unseen - 1),
    }
    cases = [
        _Case(words, Fraction(count, line.unseen), Fraction(above, below), frac(above, below))
        for words, (count, above, below) in counts.items()
    ]
    ask = (
        f"If the next card is {kind.one}, it goes in this line. Otherwise the card after it does, whatever that "
        f"is. What is the chance that the line makes {draw.hand.phrase}?"
    )
    more = f" {kind.words(line.position)} Those include {outs - lost} of the outs."
    slip = Slip(
        draw.chance,
        "ignoring the rule",
        "That is the chance if the line takes the next card, whatever it is.",
    )
    return _by_cases([draw], ask, "the first card", cases, more, slip)


def _by_cases(
    found: list[Draw], ask: str, split: str, cases: list[_Case], more: str = "", *wrong: Slip
) -> Problem:
    line, answer = found[0].line, sum((case.chance * case.then for case in cases), Fraction(0))
    rows = [
        (
            case.words,
            f"${exact(case.chance)}$",
            f"${' = '.join(dict.fromkeys([case.formula, exact(case.then)]))}$",
        )
        for case in cases
    ]
    unweighted = sum((case.then for case in cases), Fraction(0))
    return Problem(
        line.position,
        " ".join([*(draw.line.holds for draw in found), ask]),
        answer,
        hint=f"Split into cases by {split}. Multiply the chance of each case by the chance of the hand in that case.",
        solution=paragraphs(
            *(draw.counting_words for draw in found),
            f"{line.unseen_words}{more} Let $H$ be the event that the hand is made, and take cases on {split}:",
            table(("Case $C$", "$P(C)$", r"$P(H \mid C)$"), rows),
            "Exactly one case happens, so by the law of total probability,",
            working(
                "P(H)",
                " + ".join(times(exact(case.chance), exact(case.then)) for case in cases),
                value=answer,
            ),
        ),
        slips=[
            slips.equal_cases(unweighted / len(cases)),
            Slip(
                unweighted,
                "adding conditional chances",
                "First multiply each chance by the chance of its case.",
            ),
            *wrong,
        ],
        highlight=[draw.line.name for draw in found],
    )
