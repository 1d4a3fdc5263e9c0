"""What the benchmarks share.

A ``bench_*.py`` module has a generator ``run()`` of ``Result``s. ``make bench`` runs them all, each in a
process of its own, and ``make bench ONLY=odds`` runs one.
"""

import statistics
import time
from typing import NamedTuple


class Result(NamedTuple):
    what: str
    measured: str
    baseline: str
    target: str
    met: bool | None  # None where there is no target


def seconds(call, repeat=15, clock=time.perf_counter):
    """The median time of a call, after one to warm up."""
    call()
    times = []
    for _ in range(repeat):
        start = clock()
        call()
        times.append(clock() - start)
    return statistics.median(times)


def ms(duration):
    return f"{duration * 1000:,.{2 if duration < 0.01 else 0}f} ms"
