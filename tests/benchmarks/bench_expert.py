"""The expert's speed beside the greedy strategy's, and the points that its shortlist gives up."""

import time
from statistics import median

import numpy as np

import pokersol_widget as ps
from pokersol_widget.analysis.model.features import table_scale
from pokersol_widget.analysis.model.forecast import move_values

from .harness import Result
from .selfplay import interval, play

TARGET = 330
GAMES = 200


def games_a_second(strategy, games, scoring):
    """By processor time: the median of three runs."""
    rates = []
    for seed in range(3):
        start = time.process_time()
        ps.simulate(strategy, games=games, seed=seed, scoring=scoring)
        rates.append(games / (time.process_time() - start))
    return median(rates)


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
        expert, greedy = (
            games_a_second(one, 256, table) for one in (ps.strategies.expert, ps.strategies.greedy)
        )
        what = f"The expert in `simulate`, {table.label}"
        yield Result(what, f"{expert:.0f} games/s", f"`greedy`: {greedy:.0f}", str(TARGET), expert >= TARGET)
        lost = points_given_up(table)
        what = f"Points a game that the shortlist gives up, {table.label}, {GAMES} games"
        yield Result(what, interval(lost, 3), "the hint's square", "0.1", bool(lost.mean() <= 0.1))
    alone = games_a_second(lambda position: ps.strategies.expert(position), 10, ps.AMERICAN)
    yield Result("The expert, move by move", f"{alone:.0f} games/s", "", "", None)
