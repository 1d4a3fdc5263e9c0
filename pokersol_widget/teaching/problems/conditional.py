"""A conditional chance.

Level 1 is given a card's colour. Level 2 is given a run of misses. Level 3 is given that at least one of two
cards fits.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from random import Random

from ...analysis.chance.odds import chance_to_draw
from ...engine.cards import DECK, suit_name
from ...engine.hands import Hand
from ...engine.position import Position
from ..questions import Slip
from . import slips
from .lines import AskedLine, Draw, draws, suited_lines
from .notation import chance_of, choose, falling, frac, paragraphs, working
from .problem import Problem

CARDS_DOWN = {1: range(11, 20), 2: range(16, 20), 3: range(9, 18)}

_COLOURS = {"c": "black", "d": "red", "h": "red", "s": "black"}


def conditional(position: Position, rng: Random, level: int) -> Iterator[Problem]:
    """Conditional probability: how news changes a chance."""
    if level == 1:
        return map(_given_colour, draws(position, rng, Hand.FLUSH))
    if level == 2:
        return (_given_misses(draw, last=rng.choice((2, 3, 4))) for draw in draws(position, rng))
    return map(_given_at_least_one, suited_lines(position, rng, gaps=2))


def _given_colour(draw: Draw) -> Problem:
    line, colour = draw.line, _COLOURS[draw.line.suit]
    same = sum(_COLOURS[card.suit] == colour for card in line.position.unseen)
    in_deck, answer = len(DECK) // 2, Fraction(draw.count, same)
    return line.problem(
        ask=f"You catch a glimpse of the next card, and see only that it is {colour}. Given that, what is the "
        f"chance that it would complete a flush in {line.name}?",
        answer=answer,
        hint=f"Only the unseen {colour} cards are still possible. How many are there, and how many of them are outs?",
        solution=paragraphs(
            draw.counting_words,
            f"{line.unseen_words} The board shows {in_deck - same} of the {in_deck} {colour} cards, so {same} "
            f"of the unseen cards are {colour}. Every out is one of them, so",
            working(
                chance_of("out", given=colour),
                frac(chance_of(f"out and {colour}"), chance_of(colour)),
                frac(f"{draw.count}/{line.unseen}", f"{same}/{line.unseen}"),
                value=answer,
            ),
        ),
        slips=[
            slips.ignoring_the_condition(Fraction(draw.count, line.unseen)),
            slips.seen_cards(Fraction(draw.count, in_deck)),
            slips.seen_cards(Fraction(len(draw.fitting), same)),
            Slip(
                Fraction(1, 2),
                "taking cases as equally likely",
                f"There are two {colour} suits, but they do not have equally many cards left.",
            ),
        ],
    )


def _given_misses(draw: Draw, last: int) -> Problem:
    line, outs = draw.line, draw.count
    misses = line.to_come - last
    left = line.unseen - misses
    answer = chance_to_draw(outs=outs, unseen=left, draws=last)
    return line.problem(
        ask=f"You keep its last square open for {draw.hand.phrase}, with {line.to_come} cards still to be dealt. "
        f"{draw.out_words} Given that none of the next {misses} cards is an out, what is the chance that "
        f"at least one of the last {last} is?",
        answer=answer,
        hint=f"Picture the deck after those {misses} cards. How many cards does it hold, and how many outs?",
        solution=paragraphs(
            draw.counting_words,
            f"{line.unseen_words} Let $M$ be the event that the next {misses} cards all miss. Given $M$, the deck "
            f"holds {line.unseen} − {misses} = {left} cards, and all {outs} outs are still in it. "
            "By the complement rule,",
            working(
                r"P(\text{an out comes} \mid M)", f"1 - {falling(left - outs, left, last)}", value=answer
            ),
        ),
        slips=[
            Slip(
                line.comes(outs),
                "counting cards that have missed",
                f"That is the chance of an out in all {line.to_come} cards. Only the last {last} can still bring one.",
            ),
            slips.opposite(answer),
            slips.seen_cards(chance_to_draw(outs=len(draw.fitting), unseen=left, draws=last)),
            Slip(
                chance_to_draw(outs=outs, unseen=line.unseen, draws=last),
                "ignoring the condition",
                f"That is the chance for the last {last} cards before you know anything. Once the {misses} misses "
                "have been dealt, the deck is smaller.",
            ),
            Slip(
                line.comes(outs) - chance_to_draw(outs=outs, unseen=line.unseen, draws=misses),
                "giving the joint chance",
                f"That is the chance that {misses} cards miss *and* then an out comes. The misses are given.",
            ),
        ],
    )


def _given_at_least_one(line: AskedLine) -> Problem:
    suit, left, unseen = suit_name(line.suit), line.suit_left, line.unseen
    total, both = comb(unseen, 2), comb(left, 2)
    some = total - comb(unseen - left, 2)
    answer = Fraction(both, some)
    return line.problem(
        ask=f"The next two cards are dealt into it face down. A friend looks at both. You ask whether "
        f"at least one is a {suit}, and the answer is yes. Given that, what is the chance that both are {suit}s?",
        answer=answer,
        hint=f"Count the sets of two unseen cards that hold at least one {suit}. How many of those hold two?",
        solution=paragraphs(
            f"{line.suit_words} {line.unseen_words}",
            f"Let $A$ be the event that both cards are {suit}s, and $B$ the event that at least one is. Of the "
            f"${choose(unseen, 2)} = {total}$ equally likely sets of two cards, "
            f"${choose(left, 2)} = {both}$ hold two {suit}s and ${choose(unseen - left, 2)} = {total - some}$ "
            f"hold none. So {total} − {total - some} = {some} hold at least one. If $A$ happens then so does $B$, so",
            working(
                r"P(A \mid B)",
                frac(r"P(A \cap B)", "P(B)"),
                frac(f"{both}/{total}", f"{some}/{total}"),
                value=answer,
            ),
        ),
        slips=[
            slips.ignoring_the_condition(Fraction(both, total)),
            Slip(
                Fraction(left - 1, unseen - 1),
                "conditioning on the wrong event",
                f"That would be right if you knew that the *first* card is a {suit}. "
                "You know less: it could be either.",
            ),
            slips.seen_cards(
                Fraction(comb(line.suit_outside, 2), total - comb(unseen - line.suit_outside, 2))
            ),
        ],
    )
