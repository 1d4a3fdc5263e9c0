"""The chance of a hand when a line is filled at random.

Level 1 lacks one card. Level 2 lacks two of a suit, and takes the multiplication rule. Level 3 lacks two, and
takes a sum over cases.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from random import Random

from ...engine.cards import DECK, suit_name
from ...engine.hands import Hand
from ...engine.position import Position
from ..questions import Slip
from . import slips
from .completions import Completions, by_ranks, flushes
from .lines import AskedLine, Draw, draws
from .notation import chance_of, choose, falling, frac, paragraphs, working
from .problem import Problem

CARDS_DOWN = {1: range(10, 21), 2: range(8, 18), 3: range(8, 18)}


def random_line(position: Position, rng: Random, level: int) -> Iterator[Problem]:
    """The chance of a hand, when a line is filled at random."""
    if level == 1:
        return map(_one_card, draws(position, rng))
    if level == 2:
        return map(_two_of_a_suit, flushes(position, rng, gaps=2, with_straight_flush=False))
    return map(_two_by_cases, by_ranks(position, rng))


def _ask(line: AskedLine, hand: Hand) -> str:
    cards = "the next card dealt goes" if line.gaps == 1 else f"the next {line.gaps} cards dealt go"
    return f"Suppose that it is *filled at random*: {cards} into it. What is the chance that it makes {hand.phrase}?"


def _one_card(draw: Draw) -> Problem:
    line, answer = draw.line, Fraction(draw.count, draw.line.unseen)
    against = Fraction(draw.count, line.unseen - draw.count)
    return line.problem(
        ask=_ask(line, draw.hand),
        answer=answer,
        hint="Every unseen card is equally likely to be next. How many are unseen, and how many of those would do?",
        solution=paragraphs(
            draw.counting_words,
            f"{line.unseen_words} Each is equally likely to be next, so",
            working(chance_of(draw.hand.label), frac(draw.count, line.unseen), value=answer),
        ),
        slips=[
            *draw.seen_card_slips(Fraction),
            slips.comes_at_all(line.comes(draw.count)),
            Slip(
                against,
                "giving odds for a chance",
                "That sets the outs against the misses. A chance sets them against *all* the unseen cards.",
            ),
        ],
    )


def _two_of_a_suit(ways: Completions) -> Problem:
    line, suit = ways.line, suit_name(ways.line.suit)
    left, answer = line.suit_left, Fraction(ways.count, comb(line.unseen, 2))
    return line.problem(
        ask=_ask(line, ways.hand),
        answer=answer,
        hint=f"Find the chance that the first card is a {suit}. If it is, how many {suit}s and how many cards "
        "are left for the second?",
        solution=paragraphs(
            f"{ways.words} {line.unseen_words}",
            f"Let $A$ be the event that the first card is a {suit}, and $B$ the event that the second is. "
            f"Once $A$ has happened, there is one {suit} fewer among one card fewer. By the multiplication rule,",
            working(chance_of("flush"), r"P(A) \, P(B \mid A)", falling(left, line.unseen, 2), value=answer),
        ),
        slips=[
            slips.replacement(Fraction(left, line.unseen) ** 2),
            slips.comes_at_all(line.comes(left, at_least=2)),
            Slip(
                Fraction(left, line.unseen),
                "stopping after one card",
                f"That is the chance for the first card alone. The second must be a {suit} too.",
            ),
            *_seen_card_slips(ways),
        ],
    )


def _two_by_cases(ways: Completions) -> Problem:
    line = ways.line
    total = comb(line.unseen, 2)
    answer = Fraction(ways.count, total)
    return line.problem(
        ask=_ask(line, ways.hand),
        answer=answer,
        hint=f"List the ranks that the two cards could have for {ways.hand.phrase}, and count the sets of cards "
        "in each case. Then divide by the number of all sets of two unseen cards.",
        solution=paragraphs(
            ways.words,
            f"{line.unseen_words} They form ${choose(line.unseen, 2)} = {total}$ sets of two, all "
            "equally likely, so",
            working(
                chance_of(ways.hand.label), frac(ways.formula, total), frac(ways.count, total), value=answer
            ),
        ),
        slips=[
            *(slips.missed_case(Fraction(count, total)) for count in ways.short_counts),
            Slip(
                answer / 2,
                "counting order on one side only",
                "That counts the two cards in one order only. They can come in either order.",
            ),
            *_seen_card_slips(ways),
        ],
    )


def _seen_card_slips(ways: Completions) -> list[Slip]:
    decks = (ways.line.unseen, len(DECK) - len(ways.line.cards))
    return [
        *(slips.seen_cards(Fraction(ways.count_ignoring_board, comb(deck, 2))) for deck in decks),
        slips.whole_deck(Fraction(ways.count, comb(len(DECK), 2))),
    ]
