"""Deciding which rows count, for games and homework alike, and listing the rest with their causes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar

from ...engine.errors import ParseError
from ...engine.formats.checked_code import bare_code
from .intake.hand_ins import HandIn, HandIns

T = TypeVar("T")

Kind: TypeAlias = Literal[
    "no code", "no name", "mistyped", "another deal", "another table", "another homework", "second entry"
]


@dataclass(frozen=True, slots=True, repr=False)
class Uncounted:
    """A row that does not count. Its number is the spreadsheet's row, or the chat's line."""

    row: int
    name: str
    kind: Kind
    cause: str

    def __str__(self) -> str:
        return f"Row {self.row}{f' ({self.name})' if self.name else ''}: {self.cause}"

    def __repr__(self) -> str:
        return f"<{self}>"


class UncountedRows(tuple[Uncounted, ...]):
    """A report's ``problems``, which show as a table."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from ...views.results.class_report import problems_html

        return problems_html(self)


class Checker:
    """Goes through a class's hand-ins. Each is accepted or refused, so that none is dropped silently."""

    def __init__(self, hand_ins: HandIns) -> None:
        self._hand_ins = hand_ins
        self._accepted: dict[str, HandIn] = {}
        self._refused: list[Uncounted] = []

    @property
    def uncounted(self) -> UncountedRows:
        return UncountedRows(sorted(self._refused, key=lambda each: each.row))

    def readable(self, read: Callable[[str], T]) -> Iterator[tuple[HandIn, T]]:
        """Each hand-in that has a name and a code, with what ``read`` makes of the code."""
        for hand_in in self._hand_ins.items:
            if hand_in.fault:
                self.refuse(hand_in, "no code", hand_in.fault)
                continue
            try:
                contents = read(hand_in.code)
            except ParseError as error:
                self.refuse(hand_in, "mistyped", str(error))
                continue
            if hand_in.name:
                yield hand_in._replace(code=bare_code(hand_in.code)), contents
            else:
                cause = "This code has no name. Its student can type one on the board, and send the new code."
                self.refuse(hand_in, "no name", cause)

    def refuse(self, hand_in: HandIn, kind: Kind, cause: str) -> None:
        self._refused.append(Uncounted(hand_in.row, hand_in.name, kind, cause))

    def accept_first(self, hand_in: HandIn, student: str) -> bool:
        """Accept a hand-in, unless this student has one that counts already."""
        first = self._accepted.setdefault(student, hand_in)
        if first is hand_in:
            return True
        if hand_in.code == first.code:
            cause = f"This is a second entry, with the same code as row {first.row}."
        else:
            advice = (
                "choose a column that tells them apart with name="
                if self._hand_ins.has_columns
                else "make the names differ"
            )
            cause = f"This is a second entry, so row {first.row} counts. If these are two students, {advice}."
        self.refuse(hand_in, "second entry", cause)
        return False
