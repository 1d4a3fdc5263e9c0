"""Choosing a table's columns of names and of codes, and reading each student's row."""

import re
from collections.abc import Sequence
from math import inf
from string import ascii_uppercase

from ....engine.errors import ParseError, quote
from ....engine.formats.checked_code import contents_if_valid
from ....wording import counted, listed
from .codes import find_codes, name_in
from .hand_ins import HandIn, HandIns, name_key
from .headings import NAMING
from .lists import name_beside_code
from .tables import MOMENT, NUMBER, Row, Table

_MOST_LISTED = 12


def read_table(table: Table, name: Sequence[str] | None, code: str | None, *, hold_names: bool) -> HandIns:
    """A code or a fault for every row. ``name`` and ``code`` are the user's choice of columns."""
    codes = _code_column(table) if code is None else _asked_column(table, code)
    try:
        names = _name_columns(table, codes) if name is None else [_asked_column(table, each) for each in name]
    except ParseError:
        # Codes that hold names do not need a column of them.
        if name is not None or not hold_names:
            raise
        names = []
    ids = _id_column(table, [] if hold_names and not name else names)
    hand_ins = []
    for row in _by_attempt(table):
        who = " ".join(
            filter(None, (_name_in_cell(row.cell(at)) if at == codes else row.cell(at) for at in names))
        )
        own = HandIn(row.number, who, id="" if ids is None else row.cell(ids))
        found = [each.code for each in find_codes(row.cell(codes))]
        if hold_names and not found and not name and code is None:
            found = [each.code for cell in row.cells for each in find_codes(cell) if name_in(each.code)]
        needs_names = bool(name) or not (hold_names and found and name_in(found[0]))
        if fault := _fault(table, row, found, names if needs_names else [], codes):
            hand_ins.append(own._replace(fault=fault))
        else:
            hand_ins += [own._replace(code=text) for text in found or [row.cell(codes)]]
    whose = f", and names from {_described(table, names, 'and')}" if names else ""
    how_read = f"Codes were read from column {letter(codes)}{whose}."
    return HandIns(hand_ins, how_read, has_columns=True, has_names=bool(names))


def letter(column: int) -> str:
    """A column's letter in a spreadsheet.

    >>> letter(0), letter(26)
    ('A', 'AA')
    """
    before, last = divmod(column, len(ascii_uppercase))
    return (letter(before - 1) if before else "") + ascii_uppercase[last]


def _fault(table: Table, row: Row, found: list[str], names: list[int], codes: int) -> str:
    if row is table.heading:
        return "This row was read as the heading, so the code in it was taken for an example."
    if not found and not contents_if_valid(row.cell(codes)):
        for column, cell in enumerate(row.cells):
            if find_codes(cell):
                return f"There is a code in column {letter(column)}, but none in column {letter(codes)}."
        return f"{quote(row.cell(codes))} is not a code." if row.cell(codes) else "There is no code."
    # A comma in a name pushes the code out of its column, unless the name is last.
    last = len(table.heading.cells) - 1
    if last in names and last > codes and row.cell(last + 1):
        return f"The name may run on into column {letter(last + 1)}, which has no heading."
    return ""


def _by_attempt(table: Table) -> list[Row]:
    """The rows with first attempts first. Canvas lists the latest attempt first."""
    attempts = [column for column in range(table.width) if table.meaning(column) == "attempt"]

    def attempt(row: Row) -> float:
        number = re.search(r"\d{1,6}", row.cell(attempts[0]))
        return int(number[0]) if number else inf

    return sorted(table.rows, key=attempt) if attempts else table.rows


def _id_column(table: Table, names: list[int]) -> int | None:
    """The column that tells apart two students with one name."""
    if any(table.meaning(column) in ("id", "account", "team") for column in names):
        return None
    # An "ID" that comes first, just before the times, numbers the responses and not the students.
    skipped = [*names, 0] if table.meaning(0) == "number" and 1 in table.times else names
    columns = [
        column
        for kind in ("id", "account", "number")
        for column in range(table.width)
        if table.meaning(column) == kind and column not in skipped
    ]
    return next((column for column in columns if len(set(table.values(column)) - {""}) > 1), None)


def _code_column(table: Table) -> int:
    counts = table.code_counts
    most = counts[table.codes]
    headed = {column for column in counts if table.meaning(column) == "code"}
    full = {
        column
        for column, count in counts.items()
        if count == most or (2 * count >= most and table.meaning(column) not in NAMING)
    }
    return _only(table, sorted(headed if len(headed) == 1 and headed <= full else headed | full), "code")


def _name_columns(table: Table, codes: int) -> list[int]:
    """The column of names, or those of first and last names. There are none if the form took no names."""
    # Microsoft Forms writes "anonymous" where it has no account to name.
    filled = [
        column
        for column in range(table.width)
        if column != codes
        and 2 * table.code_counts[column] <= len(table.coded)
        and set(table.values(column)) - {"", "anonymous"}
    ]
    headed = {kind: [column for column in filled if table.meaning(column) == kind] for kind in NAMING}
    first, last, whole = headed["first"], headed["last"], _distinct(table, headed["name"])
    if first and last:
        return [_only(table, first, "name"), _only(table, last, "name")]
    # Beside "Prénom" or "Surname", a plain "Nom" or "Name" is the other half, unless it holds the whole.
    if len(whole) == len(first + last) == 1 and not _holds(table, whole[0], (first + last)[0]):
        return first + whole + last
    if columns := whole or next(filter(None, headed.values()), []):
        return [_only(table, columns, "name")]
    has_words = 2 * sum(bool(_name_in_cell(row.cell(codes))) for row in table.coded) > len(table.coded)
    if has_words and table.meaning(codes) in NAMING:
        return [codes]
    columns = _like_names(table, filled) or [codes] * has_words
    if any(map(table.heading.cell, columns)):
        raise ParseError(
            f"No heading asks for a name, though the names could be in {_described(table, columns, 'or')}. "
            f"Choose by heading or by letter, as in name={letter(columns[0])!r}, "
            "or give name=[] if the form took no names."
        )
    return [_only(table, columns, "name")] if columns else []


def _like_names(table: Table, filled: list[int]) -> list[int]:
    """With no heading to go by: the columns that are not times, and of those the likeliest kind."""
    columns = [at for at in filled if table.meaning(at) is None and not table.mostly(at, MOMENT.search)]
    varied = [column for column in columns if len(set(table.values(column))) > 1] or columns
    words = [column for column in varied if not table.mostly(column, NUMBER.fullmatch)]
    plain = [column for column in words if not table.mostly(column, lambda value: "@" in value)]
    return _distinct(table, plain or words or varied)


def _holds(table: Table, whole: int, part: int) -> bool:
    pairs = zip(table.values(whole), table.values(part), strict=True)
    return 2 * sum(piece in name for name, piece in pairs) > len(table.coded)


def _distinct(table: Table, columns: list[int]) -> list[int]:
    return sorted({tuple(table.values(column)): column for column in reversed(columns)}.values())


def _only(table: Table, columns: list[int], argument: str) -> int:
    if len(columns) == 1:
        return columns[0]
    example = f"{argument}={letter(columns[0])!r}"
    if argument == "name":
        example += f", or join two with name={[letter(column) for column in columns[:2]]!r}"
    raise ParseError(
        f"The {argument}s could be in {_described(table, columns, 'or')}. "
        f"Choose by heading or by letter, as in {example}."
    )


def _asked_column(table: Table, asked: str) -> int:
    key = name_key(asked)
    headed = [column for column, cell in enumerate(table.heading.cells) if key and name_key(cell) == key]
    if len(headed) > 1:
        raise ParseError(f"{quote(asked)} heads {_described(table, headed, 'and')}. Give a letter instead.")
    if columns := headed or [column for column in range(table.width) if letter(column) == key.upper()]:
        return columns[0]
    raise ParseError(
        f"There is no column {quote(asked)}. Give the heading or the letter of "
        f"{_described(table, range(table.width), 'or')}."
    )


def _described(table: Table, columns: Sequence[int], joint: str) -> str:
    shown = [
        f"column {letter(column)} ({quote(table.heading.cell(column) or table.coded[0].cell(column))})"
        for column in columns[:_MOST_LISTED]
    ]
    if len(columns) > _MOST_LISTED:
        shown.append(counted(len(columns) - _MOST_LISTED, "other"))
    return listed(shown, joint)


def _name_in_cell(text: str) -> str:
    return name_beside_code(text) if find_codes(text) else text
