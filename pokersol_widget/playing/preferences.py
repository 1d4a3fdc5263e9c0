"""What the player last chose on a screen, such as the deck's colours. An argument in a call is not kept."""

from datetime import UTC, datetime
from operator import itemgetter
from typing import Any

from .store import Store, read_time


def _parse(fields: dict[str, Any]) -> tuple[datetime, str, object] | None:
    name = fields["name"]
    return (read_time(fields["chosen"]), name, fields["value"]) if type(name) is str else None


STORE = Store("preferences", 1, _parse)


def keep(name: str, value: str | bool) -> None:
    STORE.add({"chosen": datetime.now(UTC).isoformat(), "name": name, "value": value})


def latest(name: str) -> object:
    return {each: value for _, each, value in sorted(STORE.records(), key=itemgetter(0))}.get(name)


def is_on(name: str, given: bool | None = None) -> bool:
    """A switch as it is given, or else as the player left it."""
    return latest(name) is True if given is None else bool(given)


def among(name: str, *choices: str) -> str | None:
    """The player's choice, if it is still one of these."""
    return str(chosen) if (chosen := latest(name)) in choices else None
