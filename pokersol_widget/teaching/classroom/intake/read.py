"""Telling a chat from a table from a typed list, and reading whichever it is."""

from collections.abc import Sequence
from typing import Any

from ....engine.errors import PokerSolitaireError, quote
from ....files import PathLike
from .chat import Chat
from .columns import read_table
from .hand_ins import HandIns
from .sources import open_source
from .tables import Table, split_rows


def read_hand_ins(
    source: PathLike, *, name: str | Sequence[str] | None, code: str | None, sheet: str | None
) -> HandIns:
    """Every code in a source with its sender, and a fault for each sender who gave none."""
    names: list[Any] | None = (
        None if name is None else list(name) if isinstance(name, list | tuple) else [name]
    )
    asked = [*(names or []), *([] if code is None else [code])]
    for column in asked:
        if not isinstance(column, str):
            raise PokerSolitaireError(
                f"{quote(column)} does not name a column. Give its heading or its letter, as in name='B'."
            )
    lines, rows = open_source(source, sheet)
    if rows or asked or names is not None:
        return read_table(Table(rows or split_rows(lines), asked), names, code)
    chat = Chat(lines)
    if not chat.is_timed and (table := Table(split_rows(lines))).is_regular:
        return read_table(table, None, None)
    return chat.hand_ins()
