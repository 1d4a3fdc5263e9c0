"""The record of practice: how each problem went."""

from datetime import UTC, datetime
from operator import attrgetter
from typing import Any, get_args

from ..teaching.practice.schedule import Attempt, Item, Outcome
from .store import Store, read_time


def _parse(fields: dict[str, Any]) -> Attempt | None:
    item, outcome = Item(fields["topic"], fields["case"]), fields["outcome"]
    sound = type(item.topic) is type(item.case) is str and outcome in get_args(Outcome)
    return Attempt(read_time(fields["time"]), item, outcome) if sound else None


_STORE = Store("practice", 1, _parse)


def add(item: Item, outcome: Outcome) -> None:
    _STORE.add({"time": datetime.now(UTC).isoformat(), **item._asdict(), "outcome": outcome})


def attempts() -> list[Attempt]:
    """Every attempt, oldest first."""
    return sorted(_STORE.records(), key=attrgetter("time"))
