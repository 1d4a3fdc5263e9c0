"""A class list, and the course site's gradebook that it usually comes from."""

from __future__ import annotations

import csv
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from io import StringIO
from numbers import Integral
from typing import NamedTuple

from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.formats.checked_code import clean_name
from ...files import PathLike
from ...spreadsheet import without_formula
from ...wording import listed, number
from .names import account_key, name_key
from .sources import open_source
from .tables import ACCOUNTS, ADDRESS, NAMES, Row, Table, meaning, split_rows

MAX_STUDENTS = 1000
#: Rows that Canvas adds to a gradebook, which are no student's.
_POINTS, _TEST_STUDENT = "Points Possible", ("Student, Test", "Test Student")


class Person(NamedTuple):
    name: str
    #: Any of these says who they are: an address, a username, an ID.
    ids: tuple[str, ...]


class Roster(tuple[Person, ...]):
    @cached_property
    def places(self) -> dict[str, int]:
        """Each ID's place on the list. One that two students have, in different columns, is left out."""
        return _unshared((account_key(each), at) for at, person in enumerate(self) for each in person.ids)

    @cached_property
    def _named(self) -> dict[str, int]:
        return _unshared((_any_order(person.name), at) for at, person in enumerate(self) if person.name)

    def find(self, ids: Iterable[str], name: str = "") -> int | None:
        """The place of the student with one of these IDs or, failing that, of the only one with this name."""
        if not self:
            return None
        ids = list(ids)
        found = [self.places[key] for key in map(account_key, ids) if key in self.places]
        # An address that the list lacks is someone else's, whatever name comes with it.
        is_other = any("@" in each for each in ids) and self._has_addresses
        return found[0] if found else None if is_other else self._named.get(_any_order(name))

    @cached_property
    def _has_addresses(self) -> bool:
        return any("@" in key for key in self.places)

    def __add__(self, other: object) -> Roster:
        """These students, and then those of the other list who are new."""
        assert isinstance(other, Roster)
        return _checked([*self, *(person for person in other if self.find(person.ids[:1]) is None)])


def read_roster(source: PathLike | Iterable[object]) -> Roster:
    """The students in a gradebook, in any table with addresses or IDs, or in a list of those."""
    if isinstance(source, str | os.PathLike):
        gradebook = Gradebook(source)
        return _checked([person for person in gradebook.roster if person.name not in _TEST_STUDENT])
    if not isinstance(source, Iterable) or hasattr(source, "columns"):
        raise PokerSolitaireError(
            f"The roster cannot be {quote(source)}. Give a file's path, or a list of IDs or addresses."
        )
    ids = [clean_name(str(each) if isinstance(each, Integral) else each) for each in source]
    return _checked([Person("", (each,)) for each in ids if each])


class Gradebook:
    """A course site's own table of its students."""

    def __init__(self, path: PathLike) -> None:
        opened = open_source(path, None, any_sheet=True)
        rows = [] if isinstance(opened, list) else opened.rows or split_rows(opened.lines)
        top = next((row for row in rows if any(meaning(cell) in ACCOUNTS for cell in row.cells)), None)
        if top:
            self._points = any(row.cell(0) == _POINTS for row in rows)
            columns = [at for at, cell in enumerate(top.cells) if meaning(cell) in ACCOUNTS]
            known = [row for row in rows if row.number > top.number and any(map(row.cell, columns))]
        else:
            self._points = False
            known = [row for row in rows if any(map(ADDRESS.fullmatch, row.cells))]
            # A plain list of IDs is a table too, if each has a digit to tell it from a heading or a name.
            if rows and all(len(row.cells) == 1 and re.search(r"[\d@]", row.cells[0]) for row in rows):
                known = rows
        if not known:
            raise ParseError(
                f"{quote(str(path))} has no column of addresses, usernames or IDs. "
                "Head one 'Email address', 'Username' or 'ID number'."
            )
        self._table = table = Table(rows, known)
        self._accounts = table.headed(*ACCOUNTS) or table.addresses[:1] or [0]
        names = [at for at in table.name_columns() if table.meanings[at] in NAMES]
        self._rows = [
            row for row in table.rows if row.cell(0) != _POINTS and any(map(row.cell, self._accounts + names))
        ]
        self._rows = list({tuple(map(row.cell, self._accounts + names)): row for row in self._rows}.values())
        self.roster = Roster(
            Person(
                " ".join(filter(None, map(row.cell, names))),
                tuple(dict.fromkeys(filter(None, map(row.cell, self._accounts)))),
            )
            for row in self._rows
        )

    def with_marks(self, title: str, out_of: int, marks: Mapping[int, int]) -> bytes:
        """The site's identifying columns, and a last one with the marks, which are by place on the roster."""
        heading = self._table.heading
        kept = [
            at
            for at, cell in enumerate(heading.cells)
            if meaning(cell) in (*ACCOUNTS, *NAMES) or cell in ("Integration ID", "Section")
        ] or self._accounts
        # Canvas puts its number after an assignment's title, and makes a new assignment if that is missing.
        own = next(
            (cell for cell in heading.cells if re.fullmatch(rf"{re.escape(title)} \(\d+\)", cell)), title
        )

        def cells(row: Row) -> list[object]:
            return [row.cell(at) if at in self._accounts else without_formula(row.cell(at)) for at in kept]

        text = StringIO()
        write = csv.writer(text).writerow
        write([*(heading.cell(at) or "ID" for at in kept), without_formula(own)])
        if self._points:
            write([_POINTS, *[""] * (len(kept) - 1), out_of])
        for at, row in enumerate(self._rows):
            write([*cells(row), marks.get(at, "")])
        # Canvas trips on a byte order mark.
        return text.getvalue().encode("utf-8", "replace")


def _checked(people: list[Person]) -> Roster:
    roster = Roster(dict.fromkeys(people))
    if not 1 <= len(roster) <= MAX_STUDENTS:
        raise PokerSolitaireError(
            f"The roster has {number(len(roster))} students. It can have from 1 to {number(MAX_STUDENTS)}."
        )
    found = set(roster.places.values())
    if lost := [quote(person.name or person.ids[0]) for at, person in enumerate(roster) if at not in found]:
        raise ParseError(
            f"On the roster, {listed(lost[:10])} would have no ID or address of their own to type. Give each one."
        )
    return roster


def _any_order(name: str) -> str:
    return " ".join(sorted(map(name_key, name.replace(",", " ").split())))


def _unshared(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    distinct = set(pairs)
    uses = Counter(key for key, _ in distinct)
    return {key: place for key, place in distinct if uses[key] == 1}
