"""The addition rule.

Level 1 has a suit and some ranks. Level 2 has two lines that share an out. Level 3 has three events.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations
from math import comb, prod
from random import Random

from ...analysis.chance.probability import P
from ...analysis.chance.space import space
from ...engine.cards import DECK, Card
from ...engine.position import Position
from ...wording import listed
from ..questions import Slip
from . import slips
from .kinds import OF_A_SUIT, OF_SOME_RANKS
from .lines import draws
from .notation import choose, frac, paragraphs, symbols, unseen_words, working
from .problem import Problem


def addition_rule(position: Position, rng: Random, level: int) -> Problem | None:
    """The addition rule, and inclusion–exclusion: the chance of one event or another."""
    if level == 3:
        return _three_suits(position, rng)
    if level == 1:
        suit, ranks = rng.choice(OF_A_SUIT), rng.choice(OF_SOME_RANKS)
        return _either(
            position,
            f"What is the chance that the next card is {suit.one}, or {ranks.one}, or both?",
            f"Let $A$ be the event that it is {suit.one}, and $B$ the event that it is {ranks.one}. "
            f"{suit.words(position)} {ranks.words(position)}",
            (suit.left(position), ranks.left(position)),
            slips.seen_cards(Fraction(len(suit.cards | ranks.cards), len(DECK))),
        )
    for one, other in combinations(draws(position, rng), 2):
        if problem := _either(
            position,
            f"{one.line.holds} {other.line.holds} What is the chance that the next card would complete "
            f"{one.aim}, or {other.aim}, or both?",
            paragraphs(
                one.counting_words,
                other.counting_words,
                f"Let $A$ be the event that the card is an out for {one.line.name}, and $B$ the same for "
                f"{other.line.name}.",
            ),
            (frozenset(one.outs), frozenset(other.outs)),
            slips.seen_cards(Fraction(len({*one.fitting, *other.fitting}), one.line.unseen)),
            (one.line.name, other.line.name),
        ):
            return problem
    return None


def _either(
    position: Position,
    prompt: str,
    counting: str,
    cards: tuple[frozenset[Card], frozenset[Card]],
    slip: Slip,
    highlight: Iterable[str] = (),
) -> Problem | None:
    (one, other), unseen = cards, len(position.unseen)
    both, answer = one & other, Fraction(len(one | other), unseen)
    if not both or both in cards:
        return None
    return Problem(
        position,
        prompt,
        answer,
        hint="Count the unseen cards for each event. Is any card in both counts?",
        solution=paragraphs(
            f"{counting} Both happen with the {symbols(sorted(both), 'or')}.",
            f"{unseen_words(position)} By the addition rule,",
            working(
                r"P(A \cup B)",
                r"P(A) + P(B) - P(A \cap B)",
                f"{frac(len(one), unseen)} + {frac(len(other), unseen)} - {frac(len(both), unseen)}",
                value=answer,
            ),
        ),
        slips=[
            slips.overlap_twice(Fraction(len(one) + len(other), unseen)),
            Slip(
                Fraction(len(one ^ other), unseen),
                "leaving the overlap out",
                "That is the chance that exactly one happens. A card that does both counts too, once.",
            ),
            Slip(
                Fraction(len(both), unseen), "giving the joint chance", "That is the chance of both at once."
            ),
            slip,
        ],
        highlight=highlight,
    )


def _three_suits(position: Position, rng: Random) -> Problem | None:
    suits, dealt, unseen = rng.sample(OF_A_SUIT, 3), rng.randint(4, 7), len(position.unseen)
    if position.board.count > 18:
        return None
    cards, left = space(position).next(dealt), [len(suit.left(position)) for suit in suits]
    first, second, third = (cards.has(suit) for suit in suits)
    answer, total = Fraction(P(first & second & third)), comb(unseen, dealt)
    others = [[unseen - sum(some) for some in combinations(left, size)] for size in (1, 2, 3)]
    ones, twos, three = (sum(comb(count, dealt) for count in counts) for counts in others)
    sums = [" + ".join(choose(count, dealt) for count in counts) for counts in others]
    return Problem(
        position,
        f"What is the chance that the next {dealt} cards include at least one card of each of these suits: "
        f"{listed(suit.several for suit in suits)}?",
        answer,
        hint="Find the chance that at least one of the three suits is *missing*, by inclusion–exclusion.",
        solution=paragraphs(
            " ".join([*(suit.words(position) for suit in suits), unseen_words(position)]),
            f"There are ${choose(unseen, dealt)} = {total}$ equally likely sets of {dealt} cards. A set lacks some "
            "suits if it is chosen from the other cards. Add up the sets that lack",
            f"- each suit: ${sums[0]} = {ones}$\n- each two suits: ${sums[1]} = {twos}$\n"
            f"- all three: ${sums[2]} = {three}$",
            "By inclusion–exclusion, add the first, take away the second and add the third. That counts each set "
            "that lacks a suit once. By the complement rule,",
            working(r"P(\text{all three})", f"1 - {frac(f'{ones} - {twos} + {three}', total)}", value=answer),
        ),
        slips=[
            slips.opposite(answer),
            slips.overlap_twice(1 - Fraction(ones, total)),
            slips.as_if_independent(Fraction(prod(map(P, (first, second, third))))),
        ],
    )
