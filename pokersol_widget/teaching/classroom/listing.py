"""The lists that a class's report and its marks share: the students, and the rows to look at."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ... import wording
from ...views.html import fold, paragraph, table
from ...wording import counted

Kind: TypeAlias = Literal[
    "no code",
    "no name",
    "mistyped",
    "another deal",
    "another table",
    "another homework",
    "second entry",
    "same code",
    "another name",
    "same name",
    "not on the roster",
]


@dataclass(frozen=True, slots=True, repr=False)
class Flagged:
    """A row for the teacher to look at. Its number is the spreadsheet's row, or the text's line."""

    row: int
    name: str
    kind: Kind
    cause: str
    #: Whether its work counts all the same.
    counts: bool = False

    def __str__(self) -> str:
        return f"Row {self.row}{f' ({self.name})' if self.name else ''}: {self.cause}"

    def __repr__(self) -> str:
        return f"<{self}>"


class FlaggedRows(tuple[Flagged, ...]):
    """A report's ``problems``, which show as a table."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return problems_html(self)


#: Headings, and rows of text.
Table: TypeAlias = tuple[list[str], list[list[str]]]


_MOST_ROWS = 400


_LONGEST_NAME = 40


#: A quoted code is one long word, which would push the rest of its cause out of sight. Its start is enough.
_QUOTED_CODE = re.compile(r"'(\w{12})\w{12,}…?'?")


def problems_html(problems: Sequence[Flagged]) -> str:
    return paragraph(not_counted(problems)) + (_problems(problems) if problems else "")


def problems_fold(problems: Sequence[Flagged]) -> str:
    return fold(not_counted(problems), _problems(problems), len(problems)) if problems else ""


def students_fold(how_read: str, students: Table) -> str:
    headings, rows = students
    left = [at for at, heading in enumerate(headings) if heading in ("Name", "Note")]
    return fold(
        counted(len(rows), "student"),
        paragraph(how_read) + _first_rows(students, left, "to_frame()"),
        len(rows),
    )


def not_counted(problems: Sequence[Flagged]) -> str:
    if not problems:
        return "Every answer counts."
    doubtful = sum(each.counts for each in problems)
    refused = len(problems) - doubtful
    parts = [
        f"{counted(refused, 'answer')} {'does' if refused == 1 else 'do'} not count" * bool(refused),
        f"{counted(doubtful, 'answer')} {'counts but needs' if doubtful == 1 else 'count but need'} a look"
        * bool(doubtful),
    ]
    return ", and ".join(filter(None, parts))


def problems_table(problems: Sequence[Flagged]) -> Table:
    rows = [
        [str(each.row), short_name(each.name), _QUOTED_CODE.sub(r"'\1…'", each.cause)] for each in problems
    ]
    return ["Row", "Name", "Cause"], rows


def _problems(problems: Sequence[Flagged]) -> str:
    return _first_rows(problems_table(problems), (1, 2), "list(report.problems)")


def _first_rows(whole: Table, left: Sequence[int], where: str) -> str:
    headings, rows = whole
    rest = paragraph(f"These are the first {_MOST_ROWS}; {where} has them all.") * (len(rows) > _MOST_ROWS)
    return table(headings, rows[:_MOST_ROWS], left=left) + rest


def short_name(name: str) -> str:
    return wording.shortened(name, _LONGEST_NAME)
