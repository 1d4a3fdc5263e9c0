"""Telling a chat from a table from a typed list, and reading whichever it is."""

import re
from collections.abc import Sequence
from typing import Any

from ....engine.errors import ParseError, PokerSolitaireError, quote
from ....files import PathLike
from .chat import read_chat
from .codes import find_codes, name_in
from .columns import read_table
from .hand_ins import HandIn, HandIns, told_apart
from .lists import read_list
from .sources import SAVE_AGAIN, open_source
from .tables import Table, split_rows

_MARKUP = re.compile(r'\s*(?:<(?:!doctype|html|table|\?xml)|\{\s*"|\[\s*(?:\[\s*)*[{"])', re.IGNORECASE)


def read_hand_ins(
    source: PathLike, what: str, *, name: str | Sequence[str] | None, code: str | None, sheet: str | None
) -> HandIns:
    """Every code in a source with its student, and a fault for each student who gave none.

    ``what`` is the kind of code that is wanted, for the message if there is none.
    """
    names: list[Any] = [] if name is None else list(name) if isinstance(name, list | tuple) else [name]
    asked = names if code is None else [*names, code]
    for column in asked:
        if not isinstance(column, str):
            raise PokerSolitaireError(
                f"{quote(column)} does not name a column. Give its heading or its letter, as in name='B'."
            )
    lines, rows = open_source(source, sheet)
    codes = [
        HandIn(at, "", found.code) for at, line in enumerate(lines, start=1) for found in find_codes(line)
    ]
    hold_names = any(name_in(each.code) for each in codes)
    is_markup = bool(_MARKUP.match("\n".join(lines[:20])[:200]))
    if is_markup and not hold_names:
        raise ParseError(f"{quote(str(source))} is a web page, XML or JSON, and not a table. {SAVE_AGAIN}")
    if not codes:
        raise ParseError(
            f"There is no {what} in {quote(str(source))}. A code is one long word that starts with PS."
        )
    found: Table | HandIns
    if rows or asked or name is not None:
        found = Table(rows or split_rows(lines), asked)
    elif hold_names:
        found = (not is_markup and _read_if_known(lines)) or HandIns(
            codes, "Only the codes were read, so a student who sent none is not listed.", has_names=False
        )
    else:
        found = _read_text(lines)
    if isinstance(found, Table):
        found = read_table(found, None if name is None else names, code, hold_names=hold_names)
    return told_apart(found if names else _named(found, hold_names=hold_names))


def _read_text(lines: list[str]) -> Table | HandIns:
    if chat := read_chat(lines):
        return chat
    table = Table(split_rows(lines))
    return table if table.is_regular else read_list(lines)


def _read_if_known(lines: list[str]) -> Table | HandIns | None:
    """Codes that hold names need no help from the text. It is read only to list the students who sent none."""
    try:
        return _read_text(lines)
    except ParseError:
        return None


def _named(found: HandIns, *, hold_names: bool) -> HandIns:
    """The name in a code comes before any other. If there are no names at all, each row stands for one."""
    if hold_names:
        items = [each._replace(name=name_in(each.code) or each.name) for each in found.items]
        whose = (
            "Where a code holds the name that its student typed, that name is used instead."
            if found.has_names
            else "The names are those that the students typed, which the codes hold."
        )
    elif found.has_names:
        return found
    else:
        items = [each._replace(name=f"Row {each.row}") for each in found.items]
        whose = "There are no names, so each student is called by their row."
    return found._replace(items=items, how_read=f"{found.how_read} {whose}")
