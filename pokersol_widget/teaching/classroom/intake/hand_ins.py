"""What every reader makes of a class's answers: who sent which code, on which row."""

import unicodedata
from typing import NamedTuple


class HandIn(NamedTuple):
    """A code and who sent it. If there is no code, ``fault`` says why."""

    row: int
    name: str
    code: str = ""
    fault: str = ""


class HandIns(NamedTuple):
    items: list[HandIn]
    #: Where the names and codes were found, in a sentence for the teacher to check.
    how_read: str
    #: Whether they were in a table, where the teacher can choose another column.
    has_columns: bool = False


def name_key(name: str) -> str:
    """What two spellings of one name share."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())
