"""Which version a name gets, and the code that a student hands in.

The students' page has no Python, so js/src/homework/code.js does the same. One table of cases tests both.
Homework that has been set depends on these rules, so they must never change.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from ...engine.errors import ParseError
from ...engine.formats.checked_code import HOMEWORK, pack, unpack

_PRIME = 2**61 - 1


class Answers(NamedTuple):
    """What a code holds."""

    name: str
    #: The ``id`` of the homework or, with a roster, of the student's own version.
    homework: str
    #: The answers as they were typed, with an empty text for each that was left out.
    typed: tuple[str, ...]


def version_number(name: str, homework: str, versions: int, letters: Mapping[str, str]) -> int:
    """The version for a clean name, from 1, whatever its letter case, spaces, apostrophes and accents.

    ``letters`` are those that count as others, such as Ø as O.
    """
    plain = re.sub("[ '’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).lower().upper())
    plain = "".join(letters.get(letter, letter) for letter in plain)
    # Cubing mixes in the id, so that two students who share a version one week do not share it the next.
    return 1 + pow(_as_number(plain) + int(homework, 16), 3, _PRIME) % versions


def hidden_id(key: str, homework: str) -> str:
    """What the page holds in place of an ID on the roster."""
    return sha256(f"{homework} {key}".encode()).hexdigest()[:12]


def write_code(name: str, homework: str, typed: Sequence[str]) -> str:
    return pack(HOMEWORK, name, _as_number("\n".join([*typed, homework])))


def read_code(text: str) -> Answers:
    contents = unpack(text, "a homework code")
    if contents.prefix != HOMEWORK:
        raise ParseError("This is the result code of a game. The homework's page gives the right code.")
    data = contents.number.to_bytes((contents.number.bit_length() + 7) // 8, "little")
    *typed, homework = data.decode("utf-8", "replace").split("\n")
    return Answers(contents.name, homework, tuple(typed))


def _as_number(text: str) -> int:
    return int.from_bytes(text.encode("utf-8", "replace"), "little")
