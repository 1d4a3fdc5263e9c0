"""The referee: a process that starts the entries' own, watches them, and reports back.

loky starts it as a new interpreter, so it holds nothing of the caller's notebook and does not run the caller's script
again. That makes it safe to fork, which saves each entry from importing NumPy afresh. If the caller is interrupted or
dies, the referee sees its pipe close and ends the entries.
"""

from __future__ import annotations

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from tempfile import TemporaryDirectory

import loky

from ...engine.errors import PokerSolitaireError
from ..simulation.deals import Deals
from .contestant import Contestant
from .entries import Entry
from .limits import Limits
from .outcomes import Outcome

#: How the referee starts an entry. Only Linux forks safely; elsewhere each gets a new interpreter.
START_METHOD = "fork" if sys.platform == "linux" else "loky"

_SECONDS_BETWEEN_CHECKS = 0.01
#: Each entry gets one thread, so that none is charged for idle ones. A fixed hash seed makes the order of a set the
#: same in every tournament.
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
}


def play_entries(
    entries: Sequence[Entry], deals: Deals, limits: Limits, jobs: int, advance: Callable[[int], object]
) -> list[Outcome]:
    """Play every entry, ``jobs`` at a time. However this ends, it leaves none of their processes running."""
    # With more processes than cores, each would only wait for a turn.
    jobs = loky.cpu_count() if jobs < 0 else min(jobs, loky.cpu_count())
    context = loky.backend.get_context("loky")
    ours, theirs = context.Pipe()
    arguments = (entries, deals, limits, jobs, START_METHOD, theirs)
    referee = context.Process(target=_referee, args=arguments, env=_ENVIRONMENT)
    outcomes: list[Outcome] = []
    with theirs:
        referee.start()
    try:
        while len(outcomes) < len(entries):
            games, outcome = ours.recv()
            advance(games)
            outcomes += [outcome] if outcome else []
    except EOFError:
        raise PokerSolitaireError(
            "The process that runs the tournament ended early. The computer may be short of memory: try jobs=1."
        ) from None
    finally:
        ours.close()
        referee.join()
    return outcomes


def _referee(
    entries: Sequence[Entry], deals: Deals, limits: Limits, jobs: int, start_method: str, caller: Connection
) -> None:
    """Send the caller each entry's progress, as a number of games, and at its end its outcome."""
    # An interrupt is the caller's to handle. The entries inherit this, and so are never blamed for one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    waiting, context = deque(enumerate(entries)), multiprocessing.get_context(start_method)
    running: list[Contestant] = []
    with suppress(ConnectionError), ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        # The caller never writes, so its pipe can be read only once it has closed.
        while (waiting or running) and not caller.poll():
            if waiting and len(running) < jobs:
                place, entry = waiting.popleft()
                running.append(Contestant(entry, deals, limits, folder / str(place), context))
                stack.callback(running[-1].kill)
                running[-1].start()
            wait([each.connection for each in running], _SECONDS_BETWEEN_CHECKS)
            for each in list(running):
                before, outcome = each.game, each.check()
                if outcome:
                    running.remove(each)
                if outcome or each.game > before:
                    caller.send(((len(deals) if outcome else each.game) - before, outcome))
