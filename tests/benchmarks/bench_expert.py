"""The expert beside the method of version 0.1, which valued every square: its speed, and the points it gives up."""

import time
from statistics import median
from unittest.mock import patch

import numpy as np

import pokersol_widget as ps
from pokersol_widget.analysis.model import expert as expert_module
from pokersol_widget.analysis.model.features import relative_points
from pokersol_widget.analysis.model.forecast import ROUNDING, move_values
from pokersol_widget.analysis.model.inputs import distinct_moves

from .harness import Result
from .selfplay import Games, interval, play

PAIRED_GAMES = 2_000
TABLES = (ps.AMERICAN, ps.ENGLISH)


def every_square(slots, cards, points):
    """``best_slots`` as version 0.1 had it."""
    distinct = distinct_moves(slots)
    values = np.where(slots < 0, 0.0, -np.inf)
    choice = distinct.sum(axis=1) > 1
    values[choice] = move_values(slots[choice], cards[choice], points[choice], "float32")
    error = 5e-5 * np.abs(relative_points(points)).max(axis=1, keepdims=True)
    close = (distinct & (values >= values.max(axis=1, keepdims=True) - error)).sum(axis=1) > 1
    values[close] = move_values(slots[close], cards[close], points[close], "float64")
    return values >= values.max(axis=1, keepdims=True) - ROUNDING


def games_a_second(strategy, games, scoring):
    """Now, and with every square valued. The two take turns, and each gets the median of three."""
    rates = {expert_module.best_slots: [], every_square: []}
    for seed in range(3):
        for method, found in rates.items():
            with patch.object(expert_module, "best_slots", method):
                start = time.process_time()
                ps.simulate(strategy, games=games, seed=seed, scoring=scoring)
                found.append(games / (time.process_time() - start))
    return map(median, rates.values())


def speed():
    for table in TABLES:
        now, before = games_a_second(ps.strategies.expert, 256, table)
        what = f"The expert in `simulate`, {table.label}"
        measured = f"{now:.0f} games/s, {now / before:.1f} times"
        yield Result(what, measured, f"every square: {before:.0f}", "2 times; aim: 330", now >= 2 * before)
    now, before = games_a_second(lambda position: ps.strategies.expert(position), 10, ps.AMERICAN)
    yield Result("The same, move by move", f"{now:.0f} games/s", f"every square: {before:.0f}", "", None)


def points_given_up():
    for table in TABLES:
        now, before = (
            play("paired", PAIRED_GAMES, table),
            play("paired", PAIRED_GAMES, table, 0, every_square),
        )
        differ = (now.boards[-1] != before.boards[-1]).any(axis=1)
        lost = np.zeros(PAIRED_GAMES)
        for sign, (cards, boards, points) in ((1, before), (-1, now)):
            games = Games(cards[differ], boards[:, differ], points[differ])
            lost[differ] += sign * (games.scores() - games.luck())
        yield Result(
            f"Points that the shortlist gives up, {table.label}, {PAIRED_GAMES:,} paired games, less luck",
            interval(lost),
            f"every square; {differ.mean():.0%} of games differ",
            "0.1",
            bool(lost.mean() <= 0.1),
        )


def run():
    yield from speed()
    yield from points_given_up()
