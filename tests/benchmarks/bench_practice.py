"""Making problems, opening a long history, and how much steadier points lost is than the score."""

import os
import statistics
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from random import Random
from unittest.mock import patch

import pokersol_widget as ps
from pokersol_widget.teaching.practice import past_games as reviews
from pokersol_widget.teaching.practice.past_games import summarise
from pokersol_widget.teaching.practice.screen import PracticeScreen
from pokersol_widget.teaching.problems.topic import LEVELS
from tests.playing.played import played

from .harness import Result, ms, seconds

GAMES = 1000
OPEN = """
import time
import pokersol_widget as ps
start = time.perf_counter()
report = ps.progress()
report._repr_html_()
print(time.perf_counter() - start, len(report.games))
"""


def timed(call):
    start = time.perf_counter()
    return call(), time.perf_counter() - start


def game_by(strategy, seed):
    game = ps.Game(seed)
    while not game.is_over:
        game.place(strategy(game.position))
    return game


def problems():
    kinds = [(topic, level) for topic in ps.topics for level in LEVELS]
    _, taken = timed(lambda: [ps.problem(t, seed, level=level) for t, level in kinds for seed in range(10)])
    each, expert = taken / (10 * len(kinds)), seconds(lambda: game_by(ps.strategies.expert, 1), 5)
    yield Result("`problem`, mean of all topics", ms(each), f"{ms(expert)} for an expert's game", "", None)
    number, square = (seconds(PracticeScreen(subject).next) for subject in ("mixed", "where does it go?"))
    yield Result(
        "Practice: next where-does-it-go problem", ms(square), f"{ms(number)} for a mixed one", "", None
    )


def long_history():
    """Each game has files of its own, as if from a sitting of its own. Ten real reviews stand for all."""
    games = [played(seed, lambda position: position.legal[0]) for seed in range(GAMES)]
    real, taken = timed(lambda: [summarise(game) for game in games[:10]])
    with patch.object(reviews, "summarise", side_effect=cycle(real)):
        ps.progress()
    for folder in ("history", "reviews"):
        (whole,) = Path(os.environ["POKERSOL_HOME"], folder).iterdir()
        for number, line in enumerate(filter(None, whole.read_text().splitlines())):
            whole.with_stem(str(number)).write_text(line)
        whole.unlink()
    opened, count = subprocess.check_output([sys.executable, "-c", OPEN], text=True).split()
    assert int(count) == GAMES
    baseline = f"{taken / 10 * GAMES:.0f} s to review them"
    yield Result(
        "`progress` of 1,000 games, in a new process", ms(float(opened)), baseline, "1 s", float(opened) <= 1
    )


def noise():
    rng = Random(1)

    def second_best_at_times(position):
        squares = list(ps.hint(position).expected)
        return squares[min(rng.random() < 0.3, len(squares) - 1)]

    for name, strategy in (
        ("`flush_columns`", ps.strategies.flush_columns),
        ("the second-best square 3 times in 10", second_best_at_times),
    ):
        whole = [ps.review(game_by(strategy, seed)) for seed in range(50)]
        loss, score = (
            statistics.stdev(float(getattr(one, part)) for one in whole) for part in ("loss", "score")
        )
        yield Result(
            f"SD of points lost: {name}, 50 games", f"{loss:.1f}", f"{score:.1f} for the score", "", None
        )


def run():
    yield from problems()
    yield from long_history()
    yield from noise()
