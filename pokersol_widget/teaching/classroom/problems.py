"""The rows that do not count, and why."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["no code", "no name", "mistyped", "another deal", "another table", "second entry"]


@dataclass(frozen=True, slots=True, repr=False)
class Problem:
    """A row that does not count. Its number is the spreadsheet's row, or the chat's line."""

    row: int
    name: str
    kind: Kind
    cause: str

    def __str__(self) -> str:
        return f"Row {self.row}{f' ({self.name})' if self.name else ''}: {self.cause}"

    def __repr__(self) -> str:
        return f"<{self}>"


class Problems(tuple[Problem, ...]):
    """Problems in the order of their rows, which show as a table."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from ...views.class_report import problems_html

        return problems_html(self)
