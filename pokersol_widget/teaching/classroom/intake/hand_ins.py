"""What every reader makes of a class's answers: who sent which code, on which row."""

import unicodedata
from collections.abc import Callable
from typing import NamedTuple


class HandIn(NamedTuple):
    """A code and who sent it. If there is no code, ``fault`` says why."""

    row: int
    name: str
    code: str = ""
    fault: str = ""
    #: The student's ID or address, if the table has one.
    id: str = ""


class HandIns(NamedTuple):
    items: list[HandIn]
    #: Where the names and codes were found, in a sentence for the teacher to check.
    how_read: str
    #: Whether they were in a table, where the teacher can choose another column.
    has_columns: bool = False
    #: Whether the text round the codes gave names.
    has_names: bool = True


def name_key(name: str) -> str:
    """What two spellings of one name share."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())


def told_apart(hand_ins: HandIns, key: Callable[[str], str] = name_key) -> HandIns:
    """Where students with different IDs share a name, add the ID to it: "Ada Lee (4411)"."""
    ids: dict[str, set[str]] = {}
    for each in hand_ins.items:
        if each.name and each.id:
            ids.setdefault(key(each.name), set()).add(name_key(each.id))
    items = [
        each._replace(name=f"{each.name} ({each.id or 'no ID'})")
        if len(ids.get(key(each.name), ())) > 1
        else each
        for each in hand_ins.items
    ]
    return hand_ins._replace(items=items)
