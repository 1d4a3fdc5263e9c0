"""The name typed for each game on a class board. It may be typed or changed after the game has ended."""

from datetime import UTC, datetime
from typing import Any

from .store import Store, read_time


def _parse(fields: dict[str, Any]) -> tuple[datetime, str, str] | None:
    game_id, name = fields["id"], fields["name"]
    return (read_time(fields["typed"]), game_id, name) if type(game_id) is type(name) is str else None


STORE = Store("names", 1, _parse)


def add(game_id: str, name: str) -> None:
    STORE.add({"typed": datetime.now(UTC).isoformat(), "id": game_id, "name": name})


def by_game() -> dict[str, str]:
    """The name last typed, by the id of each game that has one."""
    return {game_id: name for _, game_id, name in sorted(STORE.records(), key=lambda record: record[0])}
