"""The lists that a class's report and its marks share: the students, and the rows to look at."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ... import wording
from ...views import blocks
from ...views.blocks import Block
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
        return blocks.still(blocks.text(_not_counted(self)), _problems_table(self) if self else None)


_LONGEST_NAME = 40


#: A quoted code is one long word, which would push the rest of its cause out of sight. Its start is enough.
_QUOTED_CODE = re.compile(r"'(\w{12})\w{12,}…?'?")


def problems_fold(problems: Sequence[Flagged]) -> Block | None:
    return blocks.fold("problems", _not_counted(problems), [_problems_table(problems)]) if problems else None


def students_fold(how_read: str, head: Sequence[str], rows: Sequence[blocks.TableRow]) -> Block:
    left = [at for at, heading in enumerate(head) if heading == "Note"]
    table = blocks.table(head, rows, left=left, whole="to_frame()")
    return blocks.fold("scores", counted(len(rows), "student"), [blocks.note(how_read), table])


def _not_counted(problems: Sequence[Flagged]) -> str:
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


def _problems_table(problems: Sequence[Flagged]) -> Block:
    rows = [
        blocks.row(each.row, short_name(each.name), _QUOTED_CODE.sub(r"'\1…'", each.cause))
        for each in problems
    ]
    return blocks.table(["Row", "Name", "Cause"], rows, left=(1, 2), whole="list(report.problems)")


def short_name(name: str) -> str:
    return wording.shortened(name, _LONGEST_NAME)
