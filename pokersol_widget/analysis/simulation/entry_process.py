"""What runs inside an entry's process, and the outcome that is read from what it leaves.

Moves go into a file that the referee maps too. So the referee can see where a game stood even after it has had to
kill the process, and a game that goes well costs no message.
"""

from __future__ import annotations

import builtins
import os
import re
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ...engine.errors import quote
from ...engine.hands import HANDS
from ...engine.squares import LINES, SQUARES_IN_GRID
from ...wording import counted
from .deals import Deals
from .entries import NOTEBOOK_NAMES, Entry, EntryProblem, Outcome
from .player import FailedMoveError, Player, Strategy, failure_report
from .record import Record
from .seeding import reseed, states_restored
from .simulate import Simulation

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

#: A game in the shared file: its record, the time that it took, and whether it is over.
GAME = np.dtype(
    [("hands", "u1", len(HANDS)), ("squares", "u1", SQUARES_IN_GRID), ("seconds", "f8"), ("over", "?")]
)
#: The message that the strategy is ready to play. Every other message is a `Failure`.
LOADED = "loaded"

_LONGEST_CAUSE = 300
_SECONDS_TO_BE_KILLED = 60


class Failure(NamedTuple):
    game: int | None  #: None while loading
    kind: str  #: Failures of one kind make one problem.
    cause: str


def map_games(path: Path, create: int = 0) -> NDArray[Any]:
    """The shared file as an array of games. ``create`` first makes it, with that many."""
    return np.asarray(np.memmap(path, GAME, "w+", shape=create) if create else np.memmap(path, GAME, "r+"))


def play_entry(entry: Entry, deals: Deals, first_game: int, path: Path, referee: Connection) -> None:
    """Load an entry and play the deals from one game on. Then wait to be killed, with any processes it started."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    # On Windows, Python's own streams fail once their descriptors are no console. A log's may not take a ♥.
    sys.stdin = open(nowhere, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout = sys.stderr = open(nowhere, "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    vars(builtins).update(NOTEBOOK_NAMES)
    reseed([], "loading")
    try:
        strategy = entry.load()
    except BaseException as error:
        referee.send(Failure(None, "load", f"did not load: it {_cause(error, entry)}"))
    else:
        if callable(strategy):
            player = Player(strategy)
            referee.send(LOADED)
            _play(player, entry, deals, first_game, map_games(path), referee.send)
        else:
            found = "" if strategy is None else f": strategy is {quote(strategy)}"
            referee.send(Failure(None, "load", f"defines no function called strategy{found}."))
    time.sleep(_SECONDS_TO_BE_KILLED)


def play_here(entry: Entry, deals: Deals, advance: Callable[[int], object]) -> Outcome:
    """Play a function in this process, and so with no limits, for a browser's Python, which can start no other."""
    games, player = np.zeros(len(deals), GAME), Player(cast(Strategy, entry.load()))
    failures: list[Failure] = []
    for game in range(len(deals)):
        _play(player, entry, deals, game, games[: game + 1], failures.append)
        advance(1)
    return outcome_of(entry, deals, games, failures)


def _play(
    player: Player,
    entry: Entry,
    deals: Deals,
    first_game: int,
    games: NDArray[Any],
    report: Callable[[Failure], object],
) -> None:
    record, seconds, over = Record(games["hands"], games["squares"]), games["seconds"], games["over"]
    with states_restored(player.generators):
        for game in range(first_game, len(games)):
            started = time.process_time()
            try:
                player.play_game(deals, game, record)
                seconds[game] = time.process_time() - started
            except BaseException as caught:
                error = caught.__cause__ or caught if isinstance(caught, FailedMoveError) else caught
                report(Failure(game, type(error).__name__, _cause(error, entry)))
            over[game] = True


def _cause(error: BaseException, entry: Entry) -> str:
    """What the entry did, in words that follow its name."""
    if isinstance(error, FailedMoveError):
        return str(error)[:_LONGEST_CAUSE]
    if isinstance(error, SystemExit):
        cause = "called exit"
    elif isinstance(error, EOFError) and "reading a line" in str(error):
        cause = "waited for input, which nobody is there to type"
    elif isinstance(error, SyntaxError) and re.search("null bytes|'utf-8' codec", str(error)):
        cause = f"holds text that is not in UTF-8: {error}"[:_LONGEST_CAUSE]
    else:
        cause = f"raised {type(error).__name__}: {error}"[:_LONGEST_CAUSE].removesuffix(": ")
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if Path(frame.f_code.co_filename) == entry.source]
    return f"{cause} (line {lines[-1]})" if lines else cause


def outcome_of(entry: Entry, deals: Deals, games: NDArray[Any], failures: list[Failure]) -> Outcome:
    """How an entry did, given the games that it got through."""
    name, scoring = entry.name, deals.opening.scoring
    record = Record(games["hands"].copy(), games["squares"].copy())
    by_kind: dict[tuple[str, bool], list[Failure]] = {}
    for failure in failures:
        by_kind.setdefault((failure.kind, failure.game is None), []).append(failure)
    problems = tuple(_problem(entry, deals, alike, record) for alike in by_kind.values())
    if len(games) < len(deals):
        return Outcome(name, "stopped" if len(games) else "did not load", problems=problems)
    failed = sorted({failure.game for failure in failures if failure.game is not None})
    # Ten of the hand that pays least: 0 points under the usual tables, and never a gain under any other.
    record.hands[failed] = 0
    record.hands[failed, np.argmin(scoring.points)] = len(LINES)
    times = np.delete(games["seconds"], failed)
    status = f"failed {counted(len(failed), 'game')}" if failed else "ok"
    pace = float(times.mean()) / SQUARES_IN_GRID if len(times) else None
    return Outcome(name, status, Simulation(name, deals, record, scoring), pace, problems)


def _problem(entry: Entry, deals: Deals, failures: list[Failure], record: Record) -> EntryProblem:
    game, _, cause = failures[0]
    if game is None:
        return EntryProblem(entry.name, cause)
    position = record.replay(deals, game).position
    report = failure_report(entry.name, cause, position, deals, game, entry.code)
    return EntryProblem(entry.name, cause, tuple(each.game or 0 for each in failures), position, report)
