"""The simulator's speed and memory, and the strength of the simple strategies."""

import resource
import sys
import time

import pokersol_widget as ps

from .harness import Result

LONG_RUN = 300_000


def first_free(position):
    return position.legal[0]


def games_a_second(play, games):
    start = time.perf_counter()
    play(games)
    return games / (time.perf_counter() - start)


def through_game(games):
    for number in range(games):
        game = ps.Game(f"1/{number}")
        while not game.is_over:
            game.place(first_free(game.position))
        assert game.score >= 0


def simulated(jobs):
    return lambda games: ps.simulate(first_free, games=games, seed=1, jobs=jobs)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )


def run():
    idle = peak_megabytes()
    one, loop = games_a_second(simulated(1), LONG_RUN), games_a_second(through_game, 2_000)
    yield Result(
        "`simulate`, a trivial strategy",
        f"{one:,.0f} games/s",
        f"{loop:,.0f} games/s in a loop over `Game`",
        "1,500 games/s",
        one >= 1_500,
    )
    two = games_a_second(simulated(2), LONG_RUN)
    yield Result(
        f"Two jobs on {LONG_RUN:,} games, start-up included",
        f"{two:,.0f} games/s, {two / one:.2f} times",
        f"{one:,.0f} games/s with one",
        "1.7 times",
        two >= 1.7 * one,
    )
    simulated(1)(1_000_000)._repr_html_()
    peak = peak_megabytes()
    yield Result(
        "Peak memory, a million games", f"{peak:.0f} MB", f"{idle:.0f} MB idle", "300 MB", peak <= 300
    )
    blind = ps.simulate(ps.strategies.random, games=5_000, seed=1)
    for strategy, target in ((ps.strategies.greedy, None), (ps.strategies.flush_columns, 105)):
        found = ps.compare(strategy, blind).first
        yield Result(
            f"`{found.name}`, American table, 5,000 games",
            found.estimate.text(),
            f"{blind.estimate.text()} at random",
            str(target or ""),
            target and found.interval[0] >= target,
        )
