"""Finding each code in what a class handed in, with whatever the source says of who sent it."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.formats.checked_code import contents_if_valid
from ...files import PathLike, as_text
from ...submissions import Submission
from ...wording import listed
from .codes import find_codes, is_only_a_code, name_in
from .sources import Source, open_source
from .tables import ACCOUNTS, NAMES, Row, Table, UnclearColumnError, letter, meaning, split_rows

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_LISTED = re.compile(r"\s*([^:\[\]<>]{1,80}?)\s*:\s+(.*)")
_NO_NAMES = (
    "These codes hold no names, and no column gives any. Put each name on its code's line, as in 'Ada: PS1…', with "
    "no other lines. A class board puts the name in the code, which can then be read from any text."
)


class HandIn(NamedTuple):
    """A code and who sent it. If there is no code, or it is out of its place, ``fault`` says so."""

    row: int
    code: str = ""
    fault: str = ""
    #: The name that the form or the course site has, which may not be the one in the code.
    name: str = ""
    #: The sender's address, username and IDs. The first is who they are.
    accounts: tuple[str, ...] = ()
    #: Its place in time. It has two if the dates can be read with the day or with the month first.
    order: tuple[tuple[int, ...], ...] = ((),)


class HandIns(NamedTuple):
    items: list[HandIn]
    #: Where the students and codes were found, in a sentence for the teacher to check.
    how_read: str
    #: Whether the teacher chose the column of names, so that it comes before the name in a code.
    is_chosen: bool = False


def read_hand_ins(
    source: PathLike, what: str, *, name: str | Sequence[str] | None, code: str | None, sheet: str | None
) -> HandIns:
    """``what`` is the kind of code that is wanted, for the message if there is none."""
    names: list[Any] = [] if name is None else list(name) if isinstance(name, list | tuple) else [name]
    for column in names if code is None else [*names, code]:
        if not isinstance(column, str):
            raise PokerSolitaireError(
                f"{quote(column)} does not name a column. Give its heading or its letter, as in name='B'."
            )
    opened = open_source(source, sheet)
    found = (
        _submitted(opened)
        if isinstance(opened, list)
        else _read(opened, None if name is None else names, code)
    )
    if not any(each.code for each in found.items):
        raise ParseError(
            f"There is no {what} in {quote(str(source))}. A code is one long word that starts with PS."
        )
    return found


def _submitted(submissions: list[Submission]) -> HandIns:
    items = []
    for row, each in enumerate(submissions, start=1):
        # Moodle's number is not the student's ID. Its grading worksheet writes it in this way.
        is_moodle = any("_assignsubmission_" in file.path for file in each.files)
        accounts = ("Participant " * is_moodle + each.account,) if each.from_site else ()
        own, text = HandIn(row, name=each.name, accounts=accounts), ""
        for file in each.files:
            with suppress(ParseError):
                text += re.sub("<[^<>]*>|&nbsp;", " ", as_text(file.content, file.name)) + "\n\n\n\n\n"
        codes = dict.fromkeys(found.code for found in find_codes(text))
        where = listed(quote(file.name) for file in each.files) or "this folder"
        items += [own._replace(code=code) for code in codes] or [
            own._replace(fault=f"There is no code in {where}.")
        ]
    return HandIns(items, "Each folder or file was read as the work of the student that it is named after.")


def _read(source: Source, name: list[str] | None, code: str | None) -> HandIns:
    codes = [
        HandIn(at, found.code) for at, line in enumerate(source.lines, start=1) for found in find_codes(line)
    ]
    if not codes:
        return HandIns([], "")
    has_names = any(name_in(each.code) for each in codes)
    table = _table(source, [*(name or ()), *filter(None, [code])], has_names=has_names)
    found = _tabled(table, name, code, has_names=has_names) if table else _listed(source.lines, codes)
    guess = f" The file is not in Unicode, and was read as {source.code_page}." * bool(source.code_page)
    return found._replace(how_read=found.how_read + guess)


def _table(source: Source, asked: list[str], *, has_names: bool) -> Table | None:
    """The table that a text is, if it is one. A chat has commas too."""
    try:
        rows = source.rows or split_rows(source.lines)
    except ParseError:
        if has_names and not any(map(meaning, re.split("[,;\t]", source.lines[0]))):
            return None
        raise
    coded = [row for row in rows if any(map(find_codes, row.cells))]
    # A question may give a code as an example.
    if (
        len(coded) > 1
        and sum(meaning(cell) in (*NAMES, *ACCOUNTS) for cell in coded[0].cells)
        and coded[0] is rows[0]
        and not any(map(is_only_a_code, coded[0].cells))
    ):
        del coded[0]
    if not coded:
        return None
    table = Table(rows, coded, asked)
    is_plain = 2 * sum(any(map(is_only_a_code, row.cells)) for row in coded) > len(coded)
    if table.width == 1:
        return table if any(table.meanings) and is_plain and table.rows == coded else None
    is_headed = (
        any(table.meanings)
        and len(table.heading.cells) > 1
        and 2 * sum(len(row.cells) > 1 for row in coded) > len(coded)
    )
    is_regular = (
        is_plain
        and all(len(row.cells) > 1 for row in table.rows)
        and (bool(table.addresses) or not has_names)
    )
    return table if asked or is_headed or is_regular else None


def _listed(lines: list[str], codes: list[HandIn]) -> HandIns:
    """Text that is no table. Only "Ada: PS1…" on every line can stand in for the name in a code."""
    valid = [contents for each in codes if (contents := contents_if_valid(each.code))]
    shapes = {at: _LISTED.fullmatch(line) for at, line in enumerate(lines, start=1) if line.strip()}
    items = [
        HandIn(at, found[0].code, name=shape[1])
        if found
        else HandIn(at, "", f"There is no code in {quote(shape[0].strip())}.", shape[1])
        for at, shape in shapes.items()
        if shape
        and not meaning(shape[1])
        and (not (found := find_codes(shape[0])) or is_only_a_code(shape[2]))
    ]
    if len(items) == len(shapes) and not all(each.name for each in valid):
        return HandIns(items, "Read as a list, with a name before each code.")
    if valid and not any(each.name for each in valid):
        raise ParseError(_NO_NAMES)
    return HandIns(
        codes, "Only the codes were read, with the names in them, so a student who sent none is not listed."
    )


def _tabled(table: Table, name: list[str] | None, code: str | None, *, has_names: bool) -> HandIns:
    codes = _code_column(table) if code is None else table.column(code)
    names = table.name_columns() if name is None else [table.column(each) for each in name]
    # A chosen column says who the student is, unless it is only a name and there is an account beside it.
    is_account = bool(name) and not (
        table.headed(*ACCOUNTS) and all(table.meanings[at] in NAMES for at in names)
    )
    accounts = [
        at for at in (table.headed(*ACCOUNTS) if name is not None else table.account_columns()) if at != codes
    ]
    if name is None and not (names or has_names) and not (accounts and table.heading.cells):
        names = _unheaded_names(table, codes)
    elif name is None and not (accounts or has_names):
        table.only(
            sorted({str(table.values(at)).casefold(): at for at in table.headed("name")}.values()), "name"
        )
    attempts = table.headed("attempt")
    time = next((at for at in (*table.times, *table.headed("time")) if at != codes), table.width)
    items = []
    for row, moments in zip(table.rows, _moments([row.cell(time) for row in table.rows]), strict=True):
        who = " ".join(filter(None, (row.cell(at) for at in names if at != codes)))
        ids = filter(None, (who * is_account, *(row.cell(at) for at in accounts)))
        attempt = [int(digits) for at in attempts for digits in re.findall(r"\d{1,6}", row.cell(at))]
        order = tuple((*attempt, *moment) for moment in moments)
        own = HandIn(
            row.number,
            name=who,
            accounts=tuple(dict.fromkeys(each for each in ids if each != "anonymous")),
            order=order,
        )
        if not (who or accounts or names or has_names):
            own = own._replace(name=f"Row {row.number}")
        items += _row_codes(table, row, own, codes, names)
    whose = [
        f"{what} from {table.described(columns)}"
        for what, columns in (("names", names), ("accounts", accounts))
        if columns
    ]
    rest = (
        ""
        if whose
        else " The names are those in the codes."
        if has_names
        else " Each student is called by their row."
    )
    return HandIns(items, f"Codes were read from column {listed([letter(codes), *whose])}.{rest}", bool(name))


def _code_column(table: Table) -> int:
    """The one with the most codes, unless most of its rows have a code in another too."""
    places = [[at for at, cell in enumerate(row.cells) if find_codes(cell)] for row in table.rows]
    counts = Counter(at for columns in places for at in columns)
    most = max(sorted(counts), key=lambda at: (counts[at], table.meanings[at] == "other"))
    beside = Counter(at for columns in places if most in columns for at in columns)
    return table.only([at for at in sorted(beside) if 2 * beside[at] > counts[most]], "code")[0]


def _unheaded_names(table: Table, codes: int) -> list[int]:
    """The one column that can hold the names. Under an unknown heading it could hold anything."""
    others = [
        at
        for at in range(table.width)
        if at != codes
        and table.values(at)
        and not table.meanings[at]
        and at not in table.times + table.addresses
    ]
    words = [at for at in others if not all(map(str.isdigit, table.values(at)))] or others
    if not words and not any(map(is_only_a_code, table.values(codes))):
        raise ParseError(_NO_NAMES)
    if words and table.heading.cells:
        doubt = f"No heading asks for a name, though the names could be in {table.described(words, 'or')}."
        raise UnclearColumnError.of(doubt, "name", words[0], ", or give name=[] if the form took no names")
    return table.only(words, "name")


def _row_codes(table: Table, row: Row, own: HandIn, codes: int, names: list[int]) -> list[HandIn]:
    cell, last = row.cell(codes), len(table.heading.cells) - 1
    found = [each.code for each in find_codes(cell)] or [cell] * bool(contents_if_valid(cell))
    # A comma in a name pushes the cells after it out of their columns.
    strays = [
        (at, each.code) for at, other in enumerate(row.cells) if at != codes for each in find_codes(other)
    ]
    if not found and strays and name_in(strays[0][1]) and not own.accounts:
        return [own._replace(code=strays[0][1], name="")]
    if not found and strays:
        fault = f"There is a code in column {letter(strays[0][0])}, but none in column {letter(codes)}."
    elif not found:
        fault = f"{quote(cell)} is not a code." if cell.strip("-") else "There is no code."
    elif last in names and row.cell(last + 1):
        fault = f"The name may run on into column {letter(last + 1)}, which has no heading."
    else:
        return [own._replace(code=each) for each in found]
    return [own._replace(fault=fault, code="".join([*found, *(code for _, code in strays)][:1]))]


def _moments(cells: list[str]) -> list[list[tuple[int, ...]]]:
    """Each time, as numbers that sort, under each order of day and month that fits the whole column."""
    readings = []
    for day_first in (True, False):
        with suppress(ValueError):
            readings.append([_moment(cell.lower(), day_first=day_first) for cell in cells])
    return [list(each) for each in zip(*readings, strict=True)] or [[()]] * len(cells)


def _moment(text: str, *, day_first: bool) -> tuple[int, ...]:
    # A spreadsheet may have turned a time into its count of days.
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return (round(float(text.replace(",", ".")) * 86_400),)
    numbers = [int(digits) for digits in re.findall(r"\d{1,4}", re.sub(r"(gmt|utc).*", "", text))]
    if len(numbers) < 2:
        return (sys.maxsize,)
    if month := next((at for at, name in enumerate(_MONTHS, start=1) if re.search(rf"\b{name}", text)), 0):
        numbers[:2] = max(numbers[:2]), month, min(numbers[:2])
    elif re.match(r"\d\d?:", text):
        numbers[:0] = 1, 1, 1
    elif numbers[0] < 100:
        one, other, year = numbers[:3]
        numbers[:3] = (year, other, one) if day_first else (year, one, other)
    year, month, day, hour, minute, second = [*numbers, 0, 0, 0, 0][:6]
    if half := re.search(r"(?<![a-z])([ap])\.? ?m\b", text):
        hour = hour % 12 + 12 * (half[1] == "p")
    return datetime(year, month, day, hour, minute, second).timetuple()[:6]
