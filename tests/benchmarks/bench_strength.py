"""The expert's mean score, on deals that training never saw: its own come from another generator."""

import pokersol_widget as ps

from .harness import Result
from .selfplay import interval, play

GAMES = 10_000
BASELINE_GAMES = 2_000
#: The least that will do, and the aim, which is above the best published score.
TARGETS = {"american": (125.0, 126.5), "english": (53.5, 55.0)}


def run():
    for table, (least, aim) in TARGETS.items():
        scoring = ps.Scoring.parse(table)
        games = play("strength", GAMES, scoring)
        scores = games.scores()
        steadied = scores - games.luck()
        simple = ps.simulate(
            ps.strategies.flush_columns, games=BASELINE_GAMES, seed="strength", scoring=table
        )
        baseline = f"flush_columns {interval(simple.scores, 1)}"
        what = f"Expert's mean score, {scoring.label}, {GAMES:,} games"
        yield Result(what, interval(scores), baseline, f"at least {least}", bool(scores.mean() >= least))
        yield Result(
            "The same games, less luck",
            interval(steadied),
            baseline,
            f"aim: {aim}",
            bool(steadied.mean() >= aim),
        )
