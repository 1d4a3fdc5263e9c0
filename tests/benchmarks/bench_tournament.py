"""What a tournament's processes cost, and how well Monte Carlo plays."""

import resource
import time

import pokersol_widget as ps

from .harness import Result

ENTRIES = 30
GAMES = 1_000
#: Rollouts, and the games played with that many.
MONTE_CARLO = {1: 200, 5: 200, 20: 100, 100: 30}


def timed(call):
    """Seconds on the clock, and seconds of processor time here and in child processes."""

    def now():
        usage = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return time.perf_counter(), sum(each.ru_utime + each.ru_stime for each in usage)

    before = now()
    call()
    return [end - start for start, end in zip(before, now(), strict=True)]


def overhead():
    entries = {f"entry {n}": lambda position: position.legal[0] for n in range(ENTRIES)}
    together, cpu = timed(lambda: ps.tournament(entries, games=GAMES, seed=1))
    apart, cpu_apart = timed(lambda: [ps.simulate(each, games=GAMES, seed=1) for each in entries.values()])
    yield Result(
        f"A tournament of {ENTRIES} trivial entries, {GAMES:,} games each",
        f"{together:.1f} s, {together / apart:.2f} times; {cpu:.1f} s of CPU",
        f"{ENTRIES} calls of `simulate`: {apart:.1f} s; {cpu_apart:.1f} s of CPU",
        "1.5 times",
        together <= 1.5 * apart,
    )


def monte_carlo():
    greedy = ps.simulate(ps.strategies.greedy, games=200, seed=1)
    for rollouts, games in MONTE_CARLO.items():
        start = time.process_time()
        found = ps.simulate(ps.strategies.monte_carlo(rollouts), games=games, seed=1)
        measured = f"{found.estimate.text()}, {(time.process_time() - start) / games:.3f} s a game"
        yield Result(
            f"`{found.name}`, {games} games", measured, f"greedy: {greedy.estimate.text()}", "", None
        )


def run():
    yield from overhead()
    yield from monte_carlo()
