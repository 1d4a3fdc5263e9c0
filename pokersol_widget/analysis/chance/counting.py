"""Counting the ways to finish a line, without listing them.

A set of cards is an integer here, with bit ``card.index`` set for each card in it.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import comb, prod

from ...engine.cards import DECK, RANKS, SUITS, Card
from ...engine.hands import STRAIGHTS
from ...engine.squares import SIDE


def card_set(cards: Iterable[Card]) -> int:
    return sum(1 << card.index for card in cards)


_RANKS = [card_set(card for card in DECK if card.rank == rank) for rank in RANKS]
SUIT_SETS = [card_set(card for card in DECK if card.suit == suit) for suit in SUITS]
RUN_SETS = [card_set(card for card in DECK if card.rank in run) for run in STRAIGHTS]
_RUNS = [(cards, [rank - RANKS[0] for rank in run]) for cards, run in zip(RUN_SETS, STRAIGHTS, strict=True)]


def count_ways(line: int, unseen: int) -> tuple[int, ...]:
    """How many sets of unseen cards finish the line as each hand, in the order of ``Hand``."""
    wanted = SIDE - line.bit_count()
    ranks = [((line & rank).bit_count(), (unseen & rank).bit_count()) for rank in _RANKS]
    unpaired, pair, two_pair, three, full_house, _, four = _by_matching_pairs(tuple(sorted(ranks)))
    straights = flushes = straight_flushes = royals = 0
    if unpaired:
        suits = [(line | unseen) & suit for suit in SUIT_SETS if line & suit == line]
        flushes = sum(comb((suit & unseen).bit_count(), wanted) for suit in suits)
        choices = [1 if held else left for held, left in ranks]
        for run, places in _RUNS:
            if line & run == line:
                straights += prod([choices[place] for place in places])
                suited = [(suit & run).bit_count() for suit in suits].count(SIDE)
                if run == _RUNS[-1][0]:
                    royals += suited
                else:
                    straight_flushes += suited
    # So far a straight flush is counted as a straight and as a flush too, and a line is only one hand.
    both = straight_flushes + royals
    straights, flushes = straights - both, flushes - both
    high_card = unpaired - straights - flushes - both
    return high_card, pair, two_pair, three, straights, flushes, full_house, four, straight_flushes, royals


@lru_cache(maxsize=4096)
def _by_matching_pairs(ranks: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
    """The ways to five cards, by how many of their ten pairs match in rank.

    That number names the shape: 1 is a pair, 2 two pair, 3 three of a kind, 4 a full house and 6 four of a
    kind. Each rank is given as (cards in the line, cards unseen).
    """
    ways = {(SIDE - sum(held for held, _ in ranks), 0): 1}
    for held, left in ranks:
        options = [(take, comb(held + take, 2), comb(left, take)) for take in range(left + 1)]
        grown: dict[tuple[int, int], int] = defaultdict(int)
        for (wanted, matches), count in ways.items():
            for take, more_matches, choices in options[: wanted + 1]:
                grown[wanted - take, matches + more_matches] += count * choices
        ways = grown
    return tuple(ways.get((0, matches), 0) for matches in range(7))
