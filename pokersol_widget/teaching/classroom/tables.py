"""A table of students, such as a form's responses or a gradebook: its heading, and whose each row is."""

import csv
import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from ...engine.errors import ParseError, quote
from ...wording import listed
from .codes import find_codes
from .names import plain_words

#: What known headings stand over. Of the kinds of account, the first that a row has is its student's.
_HEADINGS = {
    "address": "email, e mail, email address, e mail address, e mail adresse, adresse e mail, adresse de courriel, "
    "correo, correo electronico, direccion de correo, direccion de correo electronico",
    "login": "username, user name, login, login id, sis login id, netid, net id, benutzername, nom dutilisateur, "
    "nombre de usuario",
    "id": "id, id number, number, user id, sis id, sis user id, org defined id, identifier, matrikelnummer",
    "first": "first name, firstname, given name, forename, vorname, prenom",
    "last": "last name, lastname, family name, surname, nachname, nom de famille, apellido, apellidos",
    "name": "name, name of student, votre nom, student, pupil, player, participant, "
    "first and last name, last name first name, nom, nombre, nome, "
    "naam, navn, namn, nimi, nom et prenom, nombre y apellidos, имя, фио, 姓名, 名前, 氏名, 이름",
    "team": "team, team name, group, group name",
    "attempt": "attempt, attempt number, versuch, tentative, intento",
    "other": "code, result code, homework code, answer, response, online text, comment, comments, section",
    "time": "time, timestamp, date, started, started on, start time, submitted, completed",
}
_MEANINGS = {
    " ".join(plain_words(heading)): meaning
    for meaning, headings in _HEADINGS.items()
    for heading in headings.split(", ")
}
_FILLER = re.compile(
    r"^(?:(?:\d+|WHAT IS|WHATS|PLEASE|ENTER|TYPE|PASTE|YOUR|FULL|SCHOOL|STUDENTS?) )+| ?\d+$"
)
ACCOUNTS, NAMES = ("address", "login", "id"), ("name", "first", "last")
ADDRESS = re.compile(r"[^\s@]+@[^\s@]+")
_TIME = re.compile(r"\d:\d\d|^\d+[/.\-]\d\d?[/.\-]\d+")


class UnclearColumnError(ParseError):
    """The message says which argument chooses a column. ``by_editing`` is for those who can only paste a table."""

    by_editing = ""

    @classmethod
    def of(cls, doubt: str, argument: str, column: int, otherwise: str = "") -> "UnclearColumnError":
        error = cls(
            f"{doubt} Choose by heading or by letter, as in {argument}={letter(column)!r}{otherwise}."
        )
        error.by_editing = (
            f"{doubt} Paste just two columns, the students’ names and their codes, headed Name and Code."
        )
        return error


class Row(NamedTuple):
    """A row, numbered as a spreadsheet numbers it: a quoted line break starts no new row."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@lru_cache(maxsize=1000)
def meaning(heading: str) -> str:
    """What a heading stands over, if it is a known one.

    >>> [meaning(each) for each in ("What is your name?", "Prénom", "Student ID (8 digits)", "Teacher's name")]
    ['name', 'first', 'id', '']
    """
    words = " ".join(plain_words(re.sub(r"\((?!of\b).*", "", heading[:200])))
    return _MEANINGS.get(_FILLER.sub("", words), "")


def split_rows(lines: list[str]) -> list[Row]:
    """The rows that are not empty. The delimiter is the one that most lines have outside quotation marks."""
    unquoted = re.sub(r'"[^"]*"', "", "\n".join(lines)).split("\n")
    delimiter = max("\t|;,", key=lambda mark: sum(mark in line for line in unquoted))
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    try:
        for number, cells in enumerate(reader, start=1):
            later_lines = (line for cell in cells for line in cell.split("\n")[1:])
            if any(delimiter in line and find_codes(line) for line in later_lines):
                raise csv.Error
            rows.append(Row(number, [cell.strip() for cell in cells]))
    except csv.Error:
        raise ParseError(
            f"A cell in row {len(rows) + 1} is too long, or opens a quotation mark that swallows the rows below it. "
            "Shorten the cell or delete the mark."
        ) from None
    return [row for row in rows if not all(re.fullmatch(r"[\-:=`\s]*", cell) for cell in row.cells)]


class Table:
    """A heading, which may be empty, and the students' rows under it.

    ``known`` are rows that are surely students'. ``asked`` are headings that the user has named.
    """

    def __init__(self, rows: list[Row], known: list[Row], asked: Sequence[str] = ()) -> None:
        self._known = known
        self.width = max(len(row.cells) for row in rows)
        self.addresses, self.times = self._columns_of(ADDRESS, whole=True), self._columns_of(_TIME)
        above = [row for row in rows if row.number < known[0].number and not self._has_data(row)]
        wanted = {each.casefold() for each in asked if len(each) > 1}

        def likeness(row: Row) -> tuple[int, int]:
            count = sum(bool(meaning(cell)) or cell.casefold() in wanted for cell in row.cells)
            return count, sum(map(bool, row.cells))

        # With no known word in it, a heading is told from a student's row only by the times or addresses under it.
        headings = [row for row in above if likeness(row)[0] or self.addresses or self.times]
        self.heading = max(headings, key=likeness, default=Row(0, []))
        self.meanings = [
            meaning(self.heading.cell(at)) if any(self.values(at)) else "" for at in range(self.width)
        ]
        # Microsoft Forms numbers its responses under "ID", just before the times.
        if self.heading.cell(0).upper() == "ID" and 1 in self.times:
            self.meanings[0] = "other"
        self.rows = [row for row in rows if row.number > self.heading.number and not self._is_heading(row)]

    def values(self, column: int) -> list[str]:
        # Microsoft Forms writes "anonymous" where it has no account to name.
        return [cell for row in self._known if (cell := row.cell(column)) not in ("", "anonymous")]

    def headed(self, *meanings: str) -> list[int]:
        return [at for wanted in meanings for at, found in enumerate(self.meanings) if found == wanted]

    def account_columns(self) -> list[int]:
        """Those with a known heading, or else a column of addresses under any heading."""
        return self.headed(*ACCOUNTS) or self.only(self.addresses, "name")

    def name_columns(self) -> list[int]:
        """The column of names, or those of first and last names."""
        whole, first, last = (self.headed(kind)[:1] for kind in NAMES)
        if first and last:
            return first + last
        # Beside "Prénom" or "Surname", a plain "Nom" or "Name" is the other half, unless it holds the whole.
        half, example = first + last, self._known[0]
        if whole and half and example.cell(half[0]) not in example.cell(whole[0]):
            return first + whole + last
        return whole or half or self.headed("team")[:1]

    def column(self, asked: str) -> int:
        """The column with a heading or a letter."""
        headed = [
            at
            for at, cell in enumerate(self.heading.cells)
            if cell and cell.casefold() == asked.strip().casefold()
        ]
        if len(headed) > 1:
            raise ParseError(f"{quote(asked)} heads {self.described(headed)}. Give a letter instead.")
        if columns := headed or [at for at in range(self.width) if letter(at) == asked.strip().upper()]:
            return columns[0]
        raise ParseError(
            f"There is no column {quote(asked)}. Give the heading or the letter of "
            f"{self.described(range(self.width), 'or')}."
        )

    def only(self, columns: list[int], argument: str) -> list[int]:
        """The same columns, if there are not two to choose between."""
        if len(columns) > 1:
            doubt = f"The {argument}s could be in {self.described(columns, 'or')}."
            raise UnclearColumnError.of(doubt, argument, columns[0])
        return columns

    def described(self, columns: Sequence[int], joint: str = "and") -> str:
        shown = (
            f"column {letter(at)} ({quote(self.heading.cell(at) or self._known[0].cell(at))})"
            for at in columns[:12]
        )
        return listed(shown, joint)

    def _columns_of(self, pattern: re.Pattern[str], *, whole: bool = False) -> list[int]:
        test = pattern.fullmatch if whole else pattern.search
        columns = {at: self.values(at) for at in range(self.width)}
        return [
            at
            for at, cells in columns.items()
            if 2 * sum(bool(test(cell[:200])) for cell in cells) > len(cells)
        ]

    def _has_data(self, row: Row) -> bool:
        return any("@" in row.cell(at) for at in self.addresses) or any(
            _TIME.search(row.cell(at)) for at in self.times
        )

    def _is_heading(self, row: Row) -> bool:
        """Whether a row is the heading again, as where two files were joined, or a second row of headings."""
        if row.number >= self._known[0].number:
            return row.cells == self.heading.cells
        if self.addresses or self.times:
            return bool(self.heading.cells) and not self._has_data(row)
        return any(meaning(cell) or cell.startswith('{"ImportId"') for cell in row.cells) or not any(
            row.cells[:1]
        )


def letter(column: int) -> str:
    """A column's letter in a spreadsheet.

    >>> letter(0), letter(26)
    ('A', 'AA')
    """
    before, last = divmod(column, len(ascii_uppercase))
    return (letter(before - 1) if before else "") + ascii_uppercase[last]
