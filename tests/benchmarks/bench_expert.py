"""The expert's speed beside release 0.2.0's, which it takes from git, and the points that its shortlist gives up."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import pokersol_widget as ps
from pokersol_widget.analysis.model.features import table_scale
from pokersol_widget.analysis.model.forecast import move_values

from .harness import Result
from .selfplay import interval, play

ROOT = Path(__file__).parents[2]
RELEASE = "70ceec9"
TARGET = 1.5
TIMED = """import sys, time, pokersol_widget as ps
ps.simulate(ps.strategies.expert, games=8)
start = time.process_time()
run = ps.simulate(ps.strategies.expert, games=512, scoring=sys.argv[1], seed=sys.argv[2])
print(run.games / (time.process_time() - start), run.mean)"""
GAMES = 200


def timed(folder, table, seed):
    """Games a second of processor time, and their mean score, for the package in a folder."""
    command = [sys.executable, "-c", TIMED, table.name, str(seed)]
    done = subprocess.check_output(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(folder)})
    return [float(figure) for figure in done.split()]


def beside_release(table):
    """The median speed and the mean score of this expert and then the release's, which take three turns each."""
    with tempfile.TemporaryDirectory() as release:
        archive = subprocess.check_output(["git", "archive", RELEASE, "pokersol_widget"], cwd=ROOT)
        subprocess.run(["tar", "-xC", release], input=archive, check=True)
        runs = np.array([[timed(folder, table, seed) for folder in (ROOT, release)] for seed in range(3)])
    return np.median(runs[..., 0], axis=0), runs[..., 1].mean(axis=0)


def points_given_up(scoring):
    """For each game, how far the expert's squares were behind the model's best."""
    games, lost = play("shortlist", GAMES, scoring), np.zeros(GAMES)
    for move in range(25):
        before = games.boards[move].astype(np.intp)
        values = move_values(before, games.cards[:, move], games.points)
        lost += values.max(axis=1) - values[before != games.boards[move + 1]]
    return lost * table_scale(games.points)


def run():
    for table in (ps.AMERICAN, ps.ENGLISH):
        (speed, old_speed), (mean, old_mean) = beside_release(table)
        yield Result(
            f"The expert in `simulate`, {table.label}",
            f"{speed:.0f} games/s ({speed / old_speed:.2f}×), mean {mean:.2f}",
            f"release 0.2.0: {old_speed:.0f}, mean {old_mean:.2f}",
            f"{TARGET}×, and no weaker",
            bool(speed >= TARGET * old_speed and mean >= old_mean),
        )
        lost = points_given_up(table)
        what = f"Points a game that the shortlist gives up, {table.label}, {GAMES} games"
        yield Result(what, interval(lost, 3), "the hint's square", "0.1", bool(lost.mean() <= 0.1))
    start = time.process_time()
    ps.simulate(lambda position: ps.strategies.expert(position), games=30, seed=0)
    yield Result(
        "The expert, move by move", f"{30 / (time.process_time() - start):.0f} games/s", "", "", None
    )
