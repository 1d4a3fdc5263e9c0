"""Splitting text into a table, and separating its heading from the students' rows."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ....engine.errors import ParseError
from .codes import find_codes, is_only_a_code
from .hand_ins import name_key
from .headings import NAMING, Meaning, meaning_of

MOMENT = re.compile(r"\d:\d\d|\d[/.\-]\d\d?[/.\-]\d")
NUMBER = re.compile(r"[+\-]?(?:0|[1-9]\d*)(?:[.,]\d+)?")

_DELIMITERS = "\t|;,"
_PLAIN_HEADING = re.compile(r"(?:(?:your|result|game|the) )?\w+(?: \d+)?\W*", re.IGNORECASE)
#: A ruled line, or the row of field names that Qualtrics puts under its headings.
_RULE = re.compile(r'[\-:=`\s]*|\{"ImportId".*')


class Row(NamedTuple):
    """A row, numbered as a spreadsheet numbers it: a quoted line break starts no new row."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def split_rows(lines: list[str]) -> list[Row]:
    """The rows that are not empty. The delimiter is the one that most lines have outside quotation marks."""
    unquoted = re.sub(r'"[^"]*"', "", "\n".join(lines)).split("\n")
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in unquoted))
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    try:
        for number, cells in enumerate(reader, start=1):
            later_lines = (line for cell in cells for line in cell.split("\n")[1:])
            if any(delimiter in line and find_codes(line) for line in later_lines):
                raise _open_quotation(number)
            rows.append(Row(number, [cell.strip() for cell in cells]))
    except csv.Error:
        raise _open_quotation(len(rows) + 1) from None
    return [row for row in rows if any(row.cells)]


def _open_quotation(row: int) -> ParseError:
    return ParseError(
        f"A cell in row {row} is too long, or opens a quotation mark that swallows the rows below it. "
        "Shorten the cell or delete the mark."
    )


class Table:
    """Rows that hold at least one code: a heading, which may be empty, and the rows under it.

    ``asked`` are the columns that the user named, which show where the heading is if nothing else does.
    """

    def __init__(self, rows: list[Row], asked: Sequence[str] = ()) -> None:
        places = {row.number: [at for at, cell in enumerate(row.cells) if find_codes(cell)] for row in rows}
        self.code_counts = Counter(at for columns in places.values() for at in columns)
        #: The column with the most codes.
        self.codes = max(sorted(self.code_counts), key=self.code_counts.__getitem__)
        #: The rows with a code.
        self.coded = [row for row in rows if places[row.number]]
        self.times = [
            at
            for at, cell in enumerate(self.coded[-1].cells)
            if at != self.codes and MOMENT.search(cell) and self.mostly(at, MOMENT.search)
        ]
        self.heading = self._find_heading(rows, {name_key(column) for column in asked})
        self.coded = [row for row in self.coded if row is not self.heading] or self.coded
        self._meanings = dict(enumerate(map(meaning_of, self.heading.cells)))
        self.rows = [
            row
            for row in rows
            if (places[row.number] or (row.number > self.heading.number and row.cells != self.heading.cells))
            and not all(map(_RULE.fullmatch, row.cells))
        ]
        self.width = max(len(row.cells) for row in (self.heading, *self.rows))

    @property
    def is_regular(self) -> bool:
        """Whether this is truly a table, and not a typed list that happens to have commas."""
        alone = 2 * sum(is_only_a_code(row.cell(self.codes)) for row in self.coded) > len(self.coded)
        # A tab before a code may be only an indent.
        if not self.heading.cells and all(sum(map(bool, row.cells)) == 1 for row in self.coded):
            return False
        if self.width == 1:
            return bool(self.heading.cells) and alone and len(self.coded) == len(self.rows)
        # With no heading, only rows of one shape make a table. "Smith, Jo, PS1…" among "Ada, PS1…" is a list.
        shapes = {len(row.cells) for row in self.coded}
        return len(self.heading.cells) > 1 or (alone and (shapes == {2} or min(shapes) > 2))

    def meaning(self, column: int) -> Meaning | None:
        return self._meanings.get(column)

    def values(self, column: int) -> list[str]:
        """A column's cells in the rows with a code, whatever their letter case and spacing."""
        return [name_key(row.cell(column)) for row in self.coded]

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        values = [value for value in self.values(column) if value]
        return 2 * sum(bool(test(value)) for value in values) > len(values)

    def _find_heading(self, rows: list[Row], asked: set[str]) -> Row:
        """The row that asks for names and codes. Failing that, one that asks for either or heads the times."""
        # A row with a time is a student's, and one with nothing over the codes is a title.
        top = [
            row
            for row in rows
            if row.number <= self.coded[0].number
            and not is_only_a_code(row.cell(self.codes))
            and not _RULE.fullmatch(row.cell(self.codes))
            and not (self.times and all(MOMENT.search(row.cell(at)) for at in self.times))
        ]
        # A heading may hold a code, as an example. Such a row is taken for one only if it asks for names and codes.
        above = [row for row in top if row is not self.coded[0]]
        headings = (
            [row for row, below in pairwise(rows) if below.cell(self.codes).startswith('{"ImportId"')]
            or [row for row in above if asked & set(map(name_key, row.cells))]
            or [row for row in top if self._asks_for_names(row) and self._asks_for_codes(row)]
            or [row for row in above if self._asks_for_names(row) or self._is_plain_heading(row)]
            or [row for row in above if any(map(row.cell, self.times))]
        )
        # Of two heading rows the lower has the questions. But with no times, the lower may be a student's.
        return headings[-1 if self.times else 0] if headings else Row(0, [])

    def _asks_for_names(self, row: Row) -> bool:
        return any(meaning_of(cell) in NAMING for at, cell in enumerate(row.cells) if at != self.codes)

    def _asks_for_codes(self, row: Row) -> bool:
        return meaning_of(row.cell(self.codes)) in ("code", "answer")

    def _is_plain_heading(self, row: Row) -> bool:
        """Whether a row is "Code", "ID, Name and code" or "Who?, Paste it", and not "Ada, forgot code"."""
        over_codes, beside = row.cell(self.codes), row.cell(0 if self.codes else 1)
        return (
            (self._asks_for_codes(row) and bool(_PLAIN_HEADING.fullmatch(over_codes)))
            or (
                meaning_of(beside) in ("other", "number")
                and meaning_of(over_codes) in ("code", "answer", "name")
            )
            or beside.endswith("?")
        )
