"""Telling a table from a chat, and reading either."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import Any

from ....engine.errors import ParseError, PokerSolitaireError, quote
from ....engine.formats.result_code import PREFIX
from ....wording import listed
from .chat import Chat
from .hand_ins import Answers, Row, find_codes, is_only_a_code
from .headings import NAMING
from .sources import Sheets, Source, open_source
from .tables import Table

_DELIMITERS = "\t;,|"


def read_answers(
    source: Source, *, name: str | Sequence[str] | None, code: str | None, sheet: str | None
) -> Answers:
    """Every answer in a source, in order."""
    names: list[Any] = [] if name is None else list(name) if isinstance(name, list | tuple) else [name]
    asked = names if code is None else [*names, code]
    for column in asked:
        if not isinstance(column, str):
            raise PokerSolitaireError(
                f"{quote(column)} does not name a column. Give its heading or its letter, as in name='B'."
            )
    chosen = None if name is None else names
    content = open_source(source)
    if isinstance(content, dict):
        rows = _chosen_sheet(content, sheet, source)
        if any(sum(map(bool, row.cells)) > 1 for row in rows):
            return Table(rows, asked).answers(chosen, code)
        # A chat or a CSV file pasted into one column.
        lines = [(row.number, "".join(row.cells)) for row in rows]
    elif sheet is not None:
        raise PokerSolitaireError(f"These answers are text, with no sheet {quote(sheet)}. Leave sheet out.")
    else:
        lines = list(enumerate(content, start=1))
    if not any(find_codes(line) for _, line in lines):
        raise _no_codes(source)
    table, chat = _best_table(lines, asked), Chat(lines)
    return (
        table.answers(chosen, code) if asked or name is not None or _is_table(table, chat) else chat.answers()
    )


def _no_codes(source: Source) -> ParseError:
    return ParseError(
        f"There is no result code in {quote(str(source))}. A code is one long word that starts with {PREFIX}; "
        "the board offers it when a game ends."
    )


def _chosen_sheet(sheets: Sheets, asked: str | None, source: Source) -> list[Row]:
    coded = [title for title, rows in sheets.items() if any(find_codes(" ".join(row.cells)) for row in rows)]
    if not coded:
        raise _no_codes(source)
    chosen = [title for title in coded if asked is None or title.casefold() == str(asked).casefold()]
    if len(chosen) != 1:
        wrong = "" if asked is None else f"No sheet called {quote(asked)} has codes. "
        raise ParseError(
            f"{wrong}There are codes in {listed(map(repr, coded))}. Choose, as in sheet={coded[0]!r}."
        )
    return sheets[chosen[0]]


def _best_table(lines: list[tuple[int, str]], asked: Sequence[str]) -> Table:
    used = [delimiter for delimiter in _DELIMITERS if any(delimiter in line for _, line in lines)]
    tables = [Table(list(_split(lines, delimiter)), asked) for delimiter in used or _DELIMITERS[0]]
    return max(tables, key=lambda table: (_is_headed(table), _tidy_rows(table), len(table.heading.cells)))


def _is_headed(table: Table) -> bool:
    """Whether one heading speaks of names and another stands over codes, and not over chatter."""
    codes = table.busiest
    names = any(meaning in NAMING for at, meaning in enumerate(table.meanings) if at != codes)
    return names and (table.meaning(codes) in ("code", "answer") or _tidy_rows(table) > 0)


def _tidy_rows(table: Table) -> int:
    """How many rows have a code alone in its column, and something else in another."""
    return sum(
        is_only_a_code(row.cell(table.busiest)) and sum(map(bool, row.cells)) > 1 for row in table.coded
    )


def _is_table(table: Table, chat: Chat) -> bool:
    # A heading does not open with a time, as a teacher's request for names and codes does.
    if _is_headed(table) and not re.search(r"\d:\d\d", " ".join(table.heading.cells[:2])[:40]):
        return not chat.is_timed or 2 * _tidy_rows(table) > len(table.coded)
    if chat.is_timed:
        return False
    # A form of one question has its times beside the answers, in which no code need stand alone.
    if table.is_form:
        return True
    if table.heading.cells and not any(len(row.cells) > 1 for row in table.rows):
        return all(is_only_a_code(row.cell(0)) for row in table.coded) and len(table.coded) == len(table.rows)
    # With no heading, only rows of one shape make a table. "Smith, Jo, PS1…" among "Ada, PS1…" is a list.
    shapes = {len(row.cells) for row in table.coded}
    is_regular = bool(table.heading.cells) or len(shapes) == 1 or min(shapes) > 2
    return is_regular and 2 * _tidy_rows(table) > len(table.coded)


def _split(lines: list[tuple[int, str]], delimiter: str) -> Iterator[Row]:
    """The rows that are not empty, numbered as a spreadsheet would: a quoted line break starts no new row."""
    at = joined = 0
    while at < len(lines):
        rest = (lines[index][1] + "\n" for index in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:
            # A stray quotation mark must not swallow the rows after it.
            cells, taken = _split_leniently(lines[at][1], delimiter), 1
        cells = [cell.strip() for cell in cells]
        if any(cells):
            yield Row(lines[at][0] - joined, cells)
        at, joined = at + taken, joined + taken - 1


def _split_leniently(line: str, delimiter: str) -> list[str]:
    if line.count('"') % 2 == 0 and len(line) < csv.field_size_limit():
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip().strip('"') for cell in line.split(delimiter)]
