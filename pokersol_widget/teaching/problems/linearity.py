"""Indicators and linearity.

Level 1 has an indicator for each card, level 2 one for each line, and level 3 one for each two cards.
"""

from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

from ...analysis.chance.probability import E, P
from ...analysis.chance.space import space
from ...engine.position import Position
from ...wording import counted, listed
from ..questions import Slip
from . import slips
from .kinds import OF_A_SUIT, OF_SOME_RANKS, Kind
from .lines import Draw, draws
from .notation import choose, frac, paragraphs, times, unseen_words, working
from .problem import Problem

_LINEARITY = "The indicators need not be independent for their expected values to add:"


def linearity(position: Position, rng: Random, level: int) -> Problem | None:
    """Indicators and linearity: an expected count, without its distribution."""
    to_come = 25 - position.board.count
    if level == 2:
        found = list(draws(position, rng))[:3]
        return _lines(position, found) if len(found) == 3 else None
    if to_come < 4:
        return None
    if level == 1:
        return _cards(position, rng.choice(OF_A_SUIT + OF_SOME_RANKS), to_come)
    return _pairs(position, to_come)


def _one_indicator(wrong: Fraction) -> Slip:
    return Slip(
        wrong, "stopping at one indicator", "That is the expected value of one indicator. Add them all."
    )


def _cards(position: Position, kind: Kind, to_come: int) -> Problem:
    cards, left, unseen = space(position).next(to_come), len(kind.left(position)), len(position.unseen)
    answer = Fraction(E(cards.count(kind)))
    return Problem(
        position,
        f"The game has {to_come} more cards to deal. What is the expected number of {kind.several} among them?",
        answer,
        hint=f"Give each card to come an indicator: 1 if it is {kind.one}, and 0 if not. What is its mean?",
        solution=paragraphs(
            f"{kind.words(position)} {unseen_words(position)}",
            f"Let $I_k$ be 1 if card $k$ is {kind.one}, and 0 if not. Each card is as likely as the first to be one, "
            f"so $E[I_k] = {frac(left, unseen)}$. The count $X$ is their sum. {_LINEARITY}",
            working("E[X]", times(to_come, frac(left, unseen)), value=answer),
        ),
        slips=[
            _one_indicator(answer / to_come),
            slips.seen_cards(Fraction(to_come * len(kind.cards), 52)),
            Slip(
                Fraction(P(cards.has(kind))),
                "giving a chance for a mean",
                "That is the chance of at least one.",
            ),
        ],
    )


def _lines(position: Position, found: list[Draw]) -> Problem:
    unseen = len(position.unseen)
    answer = Fraction(sum(draw.count for draw in found), unseen)
    return Problem(
        position,
        f"{' '.join(draw.line.holds for draw in found)} You hope for {listed(draw.aim for draw in found)}. Suppose "
        "that the empty squares are *filled at random*. What is the expected number of those hopes that come true?",
        answer,
        hint="Give each line an indicator: 1 if it makes its hand, and 0 if not. Its expected value is a chance.",
        solution=paragraphs(
            *(draw.counting_words for draw in found),
            f"{unseen_words(position)} Give each line an indicator, which is 1 if it makes its hand and 0 if not. Its "
            f"expected value is the chance that its square gets an out. The count $X$ is their sum. {_LINEARITY}",
            working("E[X]", " + ".join(frac(draw.count, unseen) for draw in found), value=answer),
        ),
        slips=[
            Slip(answer / 3, "averaging the indicators", "That is the average for one line. Add the three."),
            slips.seen_cards(Fraction(sum(len(draw.fitting) for draw in found), unseen)),
        ],
        highlight=[draw.line.name for draw in found],
    )


def _pairs(position: Position, to_come: int) -> Problem:
    unseen, copies = len(position.unseen), Counter(card.rank for card in position.unseen)
    ranks = sorted(Counter(left for left in copies.values() if left > 1).items(), reverse=True)
    matching, total = sum(count * comb(left, 2) for left, count in ranks), comb(unseen, 2)
    one = Fraction(matching, total)
    answer = comb(to_come, 2) * one
    held = listed(f"{counted(count, 'rank')} with {left} cards" for left, count in ranks)
    return Problem(
        position,
        f"The game has {to_come} more cards to deal. Any two of them with the same rank are a *match*, so three of "
        "one rank make three matches. What is the expected number of matches?",
        answer,
        hint="Give each set of two cards to come an indicator. What is the chance that two unseen cards match?",
        solution=paragraphs(
            f"{unseen_words(position)} Among them are {held}. So any two cards to come match with chance",
            working(
                "p",
                frac(" + ".join(times(count, choose(left, 2)) for left, count in ranks), choose(unseen, 2)),
                frac(matching, total),
                value=one,
            ),
            "Give each set of two cards to come an indicator, which is 1 if they match and so has expected value $p$. "
            f"The count $X$ is their sum. {_LINEARITY}",
            working("E[X]", times(choose(to_come, 2), frac(matching, total)), value=answer),
        ),
        slips=[
            _one_indicator(one),
            Slip(2 * answer, "counting order", "That counts each match twice, once for each of its cards."),
            slips.seen_cards(comb(to_come, 2) * Fraction(3, 51)),
        ],
    )
