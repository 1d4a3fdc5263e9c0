"""The search for the best grid, beside one five times as long."""

import statistics
import time
from unittest.mock import patch

import pokersol_widget as ps
from pokersol_widget.analysis import hindsight
from pokersol_widget.analysis.intervals import estimate
from tests.benchmarks.harness import Result

DEALS = [(ps.Game(seed=f"hindsight/{n}").cards, ("american", "english")[n % 2]) for n in range(6)]


def search():
    hindsight._search.cache_clear()
    scores, times = [], []
    for cards, table in DEALS:
        start = time.process_time()
        scores.append(ps.best_grid(cards, table).score(table))
        times.append(time.process_time() - start)
    return scores, statistics.median(times)


def run():
    expert = ps.simulate(ps.strategies.expert, games=60, seed="hindsight")
    found = estimate([ps.best_grid(expert.game(number)).score() for number in range(expert.games)])
    yield Result(
        "The best grid's score, 60 deals", found.text(0), f"the expert: {expert.estimate.text(0)}", "", None
    )
    scores, taken = search()
    with patch.object(hindsight, "_STEPS_IN_A_ROUND", 5 * hindsight._STEPS_IN_A_ROUND):
        longer, longer_taken = search()
    matched = sum(ours >= theirs for ours, theirs in zip(scores, longer, strict=True))
    yield Result(
        "The best grid",
        f"{taken:.2f} s; as good on {matched} deals of {len(DEALS)}",
        f"five times the steps: {longer_taken:.1f} s",
        "about a second",
        taken < 1.5 and matched == len(DEALS),
    )
