"""Bayes' rule.

Level 1 has a witness who can be wrong. Level 2 asks which card it was that came. Level 3 asks which kind of
player made the hand.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random

from ...analysis.chance.odds import chance_to_draw
from ...engine.position import Position
from ..questions import Slip
from . import slips
from .lines import Draw, draws
from .notation import exact, falling, frac, paragraphs, times, working
from .problem import Problem

CARDS_DOWN = {1: range(11, 21), 2: range(21, 23), 3: range(21, 23)}


def bayes(position: Position, rng: Random, level: int) -> Iterator[Problem]:
    """Bayes' rule: from what happened back to its cause."""
    for draw in draws(position, rng):
        if level == 1:
            yield _witness(draw, right=rng.choice((Fraction(3, 4), Fraction(4, 5), Fraction(9, 10))))
        elif level == 2:
            yield _first_card(draw)
        else:
            yield _two_players(draw, waits=Fraction(1, rng.choice((3, 4, 5))))


def _witness(draw: Draw, right: Fraction) -> Problem:
    line = draw.line
    return _by_bayes(
        draw,
        ask=f"A friend peeks at the next card, and says that it would complete {draw.hand.phrase} there. Whatever "
        f"the card, such a peek gives the right answer with probability {right} and the wrong one "
        "otherwise. What is the chance that the card really would complete it?",
        events="Let $A$ be the event that the card is an out, and $B$ the event that the friend says so.",
        reasons="The friend says so rightly if it is an out, and wrongly if it is not.",
        chances=lambda outs: (Fraction(outs, line.unseen), right, 1 - right),
    )


def _first_card(draw: Draw) -> Problem:
    line = draw.line
    later, unseen = line.to_come - 1, line.unseen - 1
    return _by_bayes(
        draw,
        ask=f"It is waiting for {draw.hand.phrase}, with {line.to_come} cards still to be dealt. "
        f"{draw.out_words} Later you hear that at least one of those {line.to_come} cards was an out. "
        "What is the chance that the first of them was an out?",
        events="Let $A$ be the event that the first card is an out, and $B$ the event that at least one card is.",
        reasons=f"If the first card is an out then $B$ is certain. If not, the other {later} cards come from "
        f"{unseen}, and at least one is an out with probability $1 - {falling(unseen - draw.count, unseen, later)}$.",
        chances=lambda outs: (
            Fraction(outs, line.unseen),
            Fraction(1),
            chance_to_draw(outs=outs, unseen=unseen, draws=later),
        ),
    )


def _two_players(draw: Draw, waits: Fraction) -> Problem:
    line, phrase = draw.line, draw.hand.phrase
    return _by_bayes(
        draw,
        ask=f"In a class, {waits} of the students would keep its last square open until an out for {phrase} "
        f"comes. {draw.out_words} The other students would put the very next card there. "
        f"A student chosen at random plays the last {line.to_come} cards, and {line.name} ends as {phrase}. "
        "What is the chance that this student is one who waits?",
        events="Let $A$ be the event that the student waits, and $B$ the event that the hand is made.",
        reasons="One who waits makes the hand if an out *comes at all*, which has probability "
        f"$1 - {falling(line.unseen - draw.count, line.unseen, line.to_come)}$. For the others the line is "
        "*filled at random*, so the very next card must be an out.",
        chances=lambda outs: (waits, line.comes(outs), Fraction(outs, line.unseen)),
    )


def _posterior(prior: Fraction, if_so: Fraction, if_not: Fraction) -> Fraction:
    return prior * if_so / (prior * if_so + (1 - prior) * if_not)


def _by_bayes(
    draw: Draw,
    *,
    ask: str,
    events: str,
    reasons: str,
    chances: Callable[[int], tuple[Fraction, Fraction, Fraction]],
) -> Problem:
    """``chances`` gives P(A), P(B | A) and P(B | not A) for a number of outs."""
    prior, if_so, if_not = chances(draw.count)
    answer, joint = _posterior(prior, if_so, if_not), prior * if_so
    return draw.line.problem(
        ask=ask,
        answer=answer,
        hint=rf"{events} Find $P(A)$, $P(B \mid A)$ and $P(B \mid A^c)$. You want $P(A \mid B)$.",
        solution=paragraphs(
            f"{draw.counting_words} {draw.line.unseen_words}",
            rf"{events} {reasons} So $P(A) = {prior}$, $P(B \mid A) = {if_so}$ and "
            rf"$P(B \mid A^c) = {if_not}$. By the law of total probability,",
            working(
                "P(B)",
                f"{times(exact(prior), exact(if_so))} + {times(exact(1 - prior), exact(if_not))}",
                value=joint / answer,
            ),
            "and by Bayes' rule,",
            working(
                r"P(A \mid B)",
                frac(r"P(A) \, P(B \mid A)", "P(B)"),
                rf"{exact(joint)} \div {exact(joint / answer)}",
                value=answer,
            ),
        ),
        slips=[
            Slip(
                if_so,
                "turning the condition round",
                "That is the chance of the news, given the cause. The question asks for the reverse.",
            ),
            Slip(
                prior,
                "ignoring the condition",
                "That is the chance before the news. The news makes it more likely.",
            ),
            Slip(
                joint,
                "giving the joint chance",
                "That is the chance of the cause *and* the news. Divide it by the chance of the news.",
            ),
            Slip(
                if_so / (if_so + if_not),
                "ignoring the prior",
                "That takes the two causes to be equally likely at the start, and they are not.",
            ),
            slips.seen_cards(_posterior(*chances(len(draw.fitting)))),
        ],
    )
