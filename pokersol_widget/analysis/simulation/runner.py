"""Sharing a run's games out in parts, to be played in this process or in others."""

from __future__ import annotations

import multiprocessing
import pickle
import threading
import warnings
from collections import deque
from collections.abc import Generator
from contextlib import closing, suppress
from math import ceil

from ...engine.errors import PokerSolitaireError
from ..progress_bars import progress_bar
from .deals import Deals
from .player import Player, Strategy, name_of
from .record import Record
from .seeding import in_a_game, pack

_GAMES_IN_LOCKSTEP = 256
_GAMES_BETWEEN_UPDATES = 10
_MOST_GAMES_SENT = 500


def play_all(strategy: Strategy, deals: Deals, jobs: int) -> Record:
    """Play every deal, showing progress if that takes long."""
    player, record, nested, done = Player(strategy), Record.blank(deals), in_a_game(), 0
    parts = _in_this_process(player, deals) if jobs == 1 or nested else _in_workers(player, deals, jobs)
    with closing(parts), progress_bar(name_of(strategy), len(deals), "games", quiet=nested) as advance:
        for hands, squares in parts:
            record.hands[done : done + len(hands)], record.squares[done : done + len(hands)] = hands, squares
            done += len(hands)
            advance(len(hands))
    return record


def _in_this_process(player: Player, deals: Deals) -> Generator[Record, None, None]:
    size = _GAMES_IN_LOCKSTEP if hasattr(player.strategy, "choose_many") else _GAMES_BETWEEN_UPDATES
    for start in range(0, len(deals), size):
        yield player.play(deals.part(start, start + size))


def _in_workers(player: Player, deals: Deals, jobs: int) -> Generator[Record, None, None]:
    from joblib import Parallel, delayed, effective_n_jobs

    try:
        packed = pack(player.strategy)
    except Exception as error:
        raise PokerSolitaireError(
            f"Cannot copy {name_of(player.strategy)} to other processes: {error}. Use jobs=1."
        ) from error
    # Several parts for each job, so that the jobs end together and progress can be seen.
    size = min(_MOST_GAMES_SENT, ceil(len(deals) / (8 * effective_n_jobs(jobs))))
    parts = [deals.part(start, start + size) for start in range(0, len(deals), size)]
    failed = False
    parallel = Parallel(n_jobs=jobs, batch_size=1, return_as="generator")
    records = parallel(delayed(_try_to_play)(packed, part) for part in parts if not failed)
    try:
        for record, part in zip(records, parts, strict=True):
            # A part that failed is played again here, to raise the first game's error with its traceback.
            yield record or player.play(part)
    except PokerSolitaireError:
        # The parts under way are left to finish, since cancelling them makes joblib print errors of its own.
        failed = True
        deque(records, maxlen=0)
        raise
    finally:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", category=UserWarning, module="joblib")
            records.close()


def _try_to_play(packed: bytes, deals: Deals) -> Record | None:
    if threading.current_thread() is not threading.main_thread():
        from loky import get_reusable_executor

        # A Dask worker's other threads draw from ``random``, so the games get a process to themselves. A daemon
        # may start none, lest it be left running, but this one ends when it has been idle for some seconds.
        multiprocessing.current_process().daemon = False
        record: Record | None = get_reusable_executor(1).submit(_try_to_play, packed, deals).result()
        return record
    with suppress(PokerSolitaireError):
        return Player(pickle.loads(packed)).play(deals)
    return None
