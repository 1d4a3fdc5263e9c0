"""Counting against enumeration. Every timed call starts with the cache of counts empty."""

import random
import time
from collections import Counter
from functools import partial
from itertools import combinations

import pokersol_widget as ps
from pokersol_widget.analysis.chance.counting import _by_matching_pairs
from pokersol_widget.engine.cards import DECK

from .harness import Result, ms, seconds


def counted(line, seen):
    _by_matching_pairs.cache_clear()
    return ps.odds(line, seen=seen)


def in_full(line, seen):
    odds = counted(line, seen)
    return [odds.outs(hand) for hand in odds], odds.mean(), odds.variance()


def enumerated(line, seen):
    """The time that it takes to name every way to fill the line, having checked that the counts agree."""
    odds, start = ps.odds(line, seen=seen), time.perf_counter()
    ways = Counter(ps.classify(line + rest) for rest in combinations(odds.unseen, 5 - len(line)))
    duration = time.perf_counter() - start
    assert ways == Counter(dict(odds.ways))
    return duration


EVENTS = {
    "all red": lambda cards: all(card.suit in "dh" for card in cards),
    "a red ace": lambda cards: any(card.rank == 14 and card.suit in "dh" for card in cards),
}


def run():
    for name, event in EVENTS.items():
        start = time.process_time()
        ps.odds("").chance(event)
        yield Result(
            f"`chance` of {name} in an empty line", f"{time.process_time() - start:.1f} s", "", "", None
        )
    rng = random.Random(1)
    decks = [(tuple(rng.sample(DECK, held + seen)), held) for held in range(6) for seen in range(0, 25, 2)]
    cases = [(cards[:held], cards[held:]) for cards, held in decks]
    for what, call in (("`odds`", counted), ("`odds` with all outs, mean and variance", in_full)):
        slowest, case = max((seconds(partial(call, *case), 5), case) for case in cases)
        baseline = f"{ms(enumerated(*case))} by enumeration"
        yield Result(
            f"{what}, slowest of {len(cases)} lines", ms(slowest), baseline, "5 ms", slowest <= 0.005
        )
    quick, slow = seconds(partial(counted, (), ())), enumerated((), ())
    measured = f"{ms(quick)}, {slow / quick:,.0f} times faster"
    yield Result(
        "`odds` of the empty line",
        measured,
        f"{ms(slow)} by enumeration",
        "1,000 times",
        slow >= 1000 * quick,
    )
