"""How an entry did in a tournament, and the ways in which it failed."""

from dataclasses import dataclass
from typing import NamedTuple

from ...engine.position import Position
from ...wording import counted
from ..simulation.simulate import Simulation


@dataclass(frozen=True, repr=False)
class Problem:
    """One way in which an entry failed. ``print`` shows the first position, and the code that replays it."""

    name: str
    cause: str
    #: The numbers of the games that failed in this way. There are none if the entry never played.
    games: tuple[int, ...] = ()
    position: Position | None = None
    report: str = ""

    def __str__(self) -> str:
        return self.report or f"{self.name} {self.cause}"

    def __repr__(self) -> str:
        where = f" in {counted(len(self.games), 'game')}" if self.games else ""
        return f"<Problem{where}: {self.name} {self.cause}>"


class Outcome(NamedTuple):
    """How one entry did. It has no run unless it got to the end of the deals."""

    name: str
    status: str
    run: Simulation | None = None
    seconds_a_move: float | None = None
    problems: tuple[Problem, ...] = ()
