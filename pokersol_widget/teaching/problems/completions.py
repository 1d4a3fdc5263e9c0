"""Counting the sets of cards that finish a line with two gaps or more, by cases, as a person would."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import comb, prod
from random import Random

from ...engine.cards import SUITS, Card, suit_name
from ...engine.hands import STRAIGHTS, Hand
from ...engine.position import Position
from ...wording import counted, listed
from .lines import AskedLine, lines, suited_lines
from .notation import a_rank, choose, of_rank, paragraphs, symbols, times


@dataclass(frozen=True)
class Completions:
    line: AskedLine
    hand: Hand
    count: int
    #: The reasoning, and the sum in LaTeX that it leads to.
    words: str
    formula: str
    #: What the count would be if the rest of the board were overlooked.
    count_ignoring_board: int
    #: How many more sets would make a straight flush.
    straight_flushes: int = 0
    #: The count in each case, if there are several.
    cases: tuple[int, ...] = ()

    @property
    def short_counts(self) -> list[int]:
        """What one who misses some of the cases would count."""
        return sorted({short for case in self.cases for short in (case, self.count - case)})


def flushes(
    position: Position, rng: Random, *, gaps: int, with_straight_flush: bool
) -> Iterator[Completions]:
    for line in suited_lines(position, rng, gaps=gaps):
        held, unseen = {card.rank for card in line.cards}, position.unseen
        runs = [[Card(rank, line.suit) for rank in sorted(run - held)] for run in STRAIGHTS if held <= run]
        live = [cards for cards in runs if all(card in unseen for card in cards)]
        if bool(live) != with_straight_flush:
            continue
        words = f"The line needs {gaps} more {suit_name(line.suit)}s. {line.suit_words}"
        formula = choose(line.suit_left, gaps)
        if live:
            words += (
                f" Any {gaps} of them will do, except for {counted(len(live), 'set')} that would make a "
                f"straight flush: {'; '.join(map(symbols, live))}."
            )
            formula += f" - {len(live)}"
        else:
            words += f" Any {gaps} of them will do, since none can make a straight flush here."
        count = comb(line.suit_left, gaps) - len(live)
        count_ignoring_board = comb(line.suit_outside, gaps) - len(runs)
        yield Completions(line, Hand.FLUSH, count, words, formula, count_ignoring_board, len(live))


def by_ranks(position: Position, rng: Random) -> Iterator[Completions]:
    """Straights and full houses that lack two cards, and can be made in two or three different ways."""
    for line in lines(position, rng, gaps=2):
        held = Counter(card.rank for card in line.cards)
        if len(held) == 2:
            (paired, _), (single, _) = held.most_common()
            hand, cases = Hand.FULL_HOUSE, [Counter([paired, single]), Counter([single, single])]
        else:
            hand = Hand.STRAIGHT
            cases = [Counter(sorted(run - set(held))) for run in STRAIGHTS if set(held) <= run]
        if len(held) == 1 or line.suit or len(cases) < 2:
            continue
        left = Counter(card.rank for card in position.unseen)
        ranks = sorted({rank for case in cases for rank in case})
        counts = [prod(comb(left[rank], taken) for rank, taken in case.items()) for case in cases]
        count_ignoring_board = sum(
            prod(comb(len(SUITS) - held[rank], taken) for rank, taken in case.items()) for case in cases
        )
        if all(counts) and sum(counts) < count_ignoring_board:
            words = paragraphs(
                f"The unseen cards include {listed(of_rank(left[rank], rank) for rank in ranks)}. "
                f"There are {len(cases)} separate cases that make {hand.phrase}:",
                "\n".join(_case(case, left, count) for case, count in zip(cases, counts, strict=True)),
            )
            formula = " + ".join(map(str, counts))
            yield Completions(
                line, hand, sum(counts), words, formula, count_ignoring_board, cases=tuple(counts)
            )


def _case(case: Counter[int], left: Counter[int], count: int) -> str:
    cards = listed(a_rank(rank) if taken == 1 else of_rank(taken, rank) for rank, taken in case.items())
    factors = [left[rank] if taken == 1 else choose(left[rank], taken) for rank, taken in case.items()]
    return f"- {cards}, in ${times(*factors)} = {count}$ {'way' if count == 1 else 'ways'}"
