"""Spaced repetition: what was missed comes back soon, and each success in a row puts it off for longer.

Time is counted in problems, not in days, so the schedule suits one long sitting as well as many short ones.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from ...playing.store import Store, read_time

Outcome: TypeAlias = Literal["right", "missed", "skipped"]

#: So many other problems come between a miss and its return.
AFTER_A_MISS = 2
#: Each success in a row makes the wait this many times as long.
_GROWTH = 4
#: After so many successes in a row, a miss is forgotten.
_SUCCESSES_TO_CLEAR = 2
_LONGEST_RUN = 6


class Item(NamedTuple):
    """Something that can be asked again in a new form: a topic's level, or a position."""

    topic: str
    case: str


class Attempt(NamedTuple):
    time: datetime
    item: Item
    outcome: Outcome


class Standing(NamedTuple):
    """How an item has gone."""

    #: The number of attempts, at anything, after which it should come back.
    due: int = 0
    #: Successes in a row.
    run: int = 0
    #: Whether it has a miss that later successes have not yet cleared.
    was_missed: bool = False


def standings(attempts: Sequence[Attempt]) -> dict[Item, Standing]:
    found: dict[Item, Standing] = {}
    for count, (_, item, outcome) in enumerate(attempts, start=1):
        _, run, was_missed = found.get(item, Standing())
        if outcome != "skipped":
            run = min(run + 1, _LONGEST_RUN) if outcome == "right" else 0
            was_missed = outcome == "missed" or (was_missed and run < _SUCCESSES_TO_CLEAR)
        found[item] = Standing(
            count + AFTER_A_MISS * _GROWTH ** max(run, outcome == "skipped"), run, was_missed
        )
    return found


def next_item(pool: Sequence[Item], attempts: Sequence[Attempt]) -> Item:
    """A miss that is due; or else the first item that is new; or else the one that is due soonest.

    Misses take turns with new items, so that a bad run does not shut out all the rest.
    """
    known, last = standings(attempts), attempts[-1].item if attempts else None
    new = [item for item in pool if item not in known]
    old = sorted((item for item in pool if item in known and item != last), key=lambda item: known[item].due)
    due = [item for item in old if known[item].was_missed and known[item].due <= len(attempts)]
    was_a_return = last in [attempt.item for attempt in attempts[:-1]]
    return [*(new + due if was_a_return else due + new), *old, *pool][0]


def _parse(fields: dict[str, Any]) -> Attempt | None:
    item, outcome = Item(fields["topic"], fields["case"]), fields["outcome"]
    sound = type(item.topic) is type(item.case) is str and outcome in get_args(Outcome)
    return Attempt(read_time(fields["time"]), item, outcome) if sound else None


STORE = Store("practice", 1, _parse)


def add(item: Item, outcome: Outcome) -> None:
    STORE.add({"time": datetime.now(UTC).isoformat(), **item._asdict(), "outcome": outcome})


def attempts() -> list[Attempt]:
    """Every attempt, oldest first."""
    return sorted(STORE.records(), key=attrgetter("time"))
