"""The referee: a process that starts each entry's own, checks its moves and holds it to the limits.

loky starts it as a new interpreter, so it holds nothing of the caller's notebook and does not run the caller's script
again. That makes it safe to fork, which saves each entry from importing NumPy afresh. If the caller is interrupted or
dies, the referee sees its pipe close and ends the entries.
"""

from __future__ import annotations

import multiprocessing
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import loky
import psutil

from ...engine.errors import PokerSolitaireError
from ...wording import number
from .deals import Deals
from .entries import CLOCK_FACTOR, MOST_RESTARTS, Entry, Limits, Outcome
from .entry_process import LOADED, Failure, map_games, outcome_of, play_entry

_SECONDS_BETWEEN_CENSUSES = 0.25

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


class _Meter:
    """The processor time of a process and of those that it starts."""

    def __init__(self, pid: int) -> None:
        self._pid, self._next_census = pid, 0.0
        self._family: list[psutil.Process] = []
        self._used: dict[psutil.Process, float] = {}

    def read(self) -> float:
        if time.monotonic() >= self._next_census:
            self._next_census = time.monotonic() + _SECONDS_BETWEEN_CENSUSES
            with suppress(psutil.Error):
                root = psutil.Process(self._pid)
                self._family = [root, *root.children(recursive=True)]
        for process in self._family:
            with suppress(psutil.Error):
                self._used[process] = sum(process.cpu_times()[:2])
        return sum(self._used.values())


class _Contestant:
    """One entry as the referee sees it: its process, the game that it has reached, and its failures."""

    def __init__(self, entry: Entry, deals: Deals, limits: Limits, path: Path, context: Any) -> None:
        self._entry, self._deals, self._limits, self._path = entry, deals, limits, path
        self._games = map_games(path, create=len(deals))
        self._context = context
        self._failures: list[Failure] = []
        self._process: Any = None
        self._restarts = 0
        self.game = 0

    def start(self) -> None:
        self.connection, theirs = self._context.Pipe()
        arguments = (self._entry, self._deals, self.game, self._path, theirs)
        self._process = self._context.Process(target=play_entry, args=arguments)
        with theirs:
            self._process.start()
        self._loaded, self._since = False, time.monotonic()
        self._meter, self._used_before = _Meter(self._process.pid), 0.0

    def kill(self) -> None:
        """End the process, and any that it has started."""
        if self._process is not None and self._process.is_alive():
            with suppress(psutil.NoSuchProcess):
                root = psutil.Process(self._process.pid)
                for process in [root, *root.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
            self._process.join()
        # Letting go of the process closes its pipes, of which hundreds would be too many.
        self._process = None

    def check(self) -> Outcome | None:
        """See how the entry is getting on, and deal with an overrun. The outcome comes once it has ended."""
        # The meter is read first, so that a game is never charged for the ones after it.
        used = self._meter.read()
        self._catch_up()
        if not self._has_ended() and (overrun := self._overrun(used - self._used_before)):
            self.kill()
            self._catch_up()
            self._lose_game(*overrun)
            if not self._has_ended():
                self.connection.close()
                self.start()
        if not self._has_ended():
            return None
        self.kill()
        self.connection.close()
        return outcome_of(self._entry, self._deals, self._games[: self.game], self._failures)

    def _catch_up(self) -> None:
        # The file comes first: a game's message is sent before the game is marked as over.
        game, over = self.game, self._games["over"]
        while game < len(over) and over[game]:
            game += 1
        progressed, self.game = game > self.game, game
        with suppress(EOFError, OSError):
            while self.connection.poll():
                message, progressed = self.connection.recv(), True
                if message == LOADED:
                    self._loaded = True
                else:
                    self._failures.append(message)
        if progressed:
            self._since, self._used_before = time.monotonic(), self._meter.read()

    def _overrun(self, used: float) -> Failure | None:
        """Why the present game cannot go on; None while all is well."""
        seconds, load_seconds, megabytes, least_clock_seconds = self._limits
        if not self._process.is_alive():
            self._catch_up()
            code = self._process.exitcode
            return Failure(
                self.game, "died", f"died with {f'signal {-code}' if code < 0 else f'exit code {code}'}."
            )
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(self._process.pid).memory_info().rss > megabytes * 1e6:
                return Failure(self.game, "memory", f"used more than {number(megabytes)} MB of memory.")
        allowed = seconds if self._loaded else load_seconds
        if used > allowed:
            advice = "" if self._loaded else ' Put any trial runs in an if __name__ == "__main__" block.'
            return Failure(self.game, "time", f"ran out of time, after {allowed:g} s.{advice}")
        if time.monotonic() - self._since > (clock := max(CLOCK_FACTOR * allowed, least_clock_seconds)):
            return Failure(self.game, "wait", f"was still waiting after {clock:g} s by the clock.")
        return None

    def _lose_game(self, game: int | None, kind: str, cause: str) -> None:
        if not self._loaded:
            self._failures.append(Failure(None, kind, f"did not load: it {cause}"))
            return
        self._restarts += 1
        # If the game ended just before the process did, it stands.
        if game == self.game < len(self._deals):
            self._failures.append(Failure(game, kind, cause))
            self._games["squares"][game, -1] = 0
            self.game += 1

    def _has_ended(self) -> bool:
        return self.game == len(self._deals) or self._restarts == MOST_RESTARTS or self._failed_to_load()

    def _failed_to_load(self) -> bool:
        return bool(self._failures) and self._failures[-1].game is None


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
    running: list[_Contestant] = []
    with suppress(ConnectionError), ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        # The caller never writes, so its pipe can be read only once it has closed.
        while (waiting or running) and not caller.poll():
            if waiting and len(running) < jobs:
                place, entry = waiting.popleft()
                running.append(_Contestant(entry, deals, limits, folder / str(place), context))
                stack.callback(running[-1].kill)
                running[-1].start()
            wait([each.connection for each in running], _SECONDS_BETWEEN_CHECKS)
            for each in list(running):
                before, outcome = each.game, each.check()
                if outcome:
                    running.remove(each)
                if outcome or each.game > before:
                    caller.send(((len(deals) if outcome else each.game) - before, outcome))
