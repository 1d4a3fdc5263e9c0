"""Which lines of a lesson's file are structure, and which are an author's text.

The reader and the writer share these rules. A line of text that they would take for structure is written
with a backslash before it. Changing them changes what stored files mean, so it needs a new format number.
"""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from ...engine.text import MAX_TEXT, tidy
from .notes import QUOTES

FORMAT = 1
FIRST_LINE = f"<!-- Poker Solitaire lesson, format {FORMAT} -->"

#: The settings that each kind of section may have. The game's section holds no text, and is read apart.
SETTINGS = {"move": ("mark", "highlight"), "quiz": ("within", "accept"), "ask": ("answer", "tolerance")}

_ALL_SETTINGS = [name for names in SETTINGS.values() for name in names]
#: What follows each section's name in a heading. With anything else after it, the heading is an author's own.
_ALONE = "(?::.*)?"
_AFTER_NAME = {
    "game": _ALONE,
    "move": r"(?:#? ?\d.*)?",
    "quiz": _ALONE,
    "ask": _ALONE,
    "variation": r"(?::.*|(?:on )?\W?[a-z] ?\d.*)?",
    "feedback": r"(?::.*|(?:for |on )?\W*[a-z]? ?\d.*)?",
    "explanation": _ALONE,
    "conclusion": _ALONE,
}
_HEADING = re.compile(r"#{1,6} ?([a-z]+) ?(.*)", re.IGNORECASE)
_SETTING = re.compile(r"([-*+•–—] ?)?([a-z]+) ?: ?(.*)", re.IGNORECASE)


class Marker(NamedTuple):
    """A heading or a setting."""

    is_heading: bool
    name: str
    value: str
    #: The name as typed, if it only comes close to ``name``.
    misspelt: str = ""


def plain(line: str) -> str:
    return " ".join(tidy(line[:MAX_TEXT], "a line").split())


def marker(line: str, expected: Collection[str] = ()) -> Marker | None:
    """What a line marks, if anything. The ``expected`` settings are known even with no bullet."""
    text = plain(line)
    if heading := _HEADING.fullmatch(text.rstrip("# ")):
        return _heading(heading[1], heading[2])
    if setting := _SETTING.fullmatch(text):
        bullet, word, value = setting[1], setting[2].lower(), setting[3].strip(QUOTES)
        if word in (_ALL_SETTINGS if bullet else expected):
            return Marker(False, word, value)
        if bullet and (close := get_close_matches(word, expected, 1, 0.75)):
            return Marker(False, close[0], value, setting[2])
    return None


def escaped(line: str, expected: Collection[str]) -> str:
    return "\\" + line if marker(line.lstrip("\\"), expected) else line


def unescaped(line: str, expected: Collection[str]) -> str:
    return line.removeprefix("\\") if marker(line.lstrip("\\"), expected) else line


def _heading(word: str, rest: str) -> Marker | None:
    for name in get_close_matches(word.lower(), _AFTER_NAME, 1, 0.75):
        if not re.fullmatch(_AFTER_NAME[name], rest.lower()):
            break
        if name == word.lower():
            return Marker(True, name, rest.strip(": "))
        # "More", "Task" and "Name" are good headings. A slip in those three sections shows in other ways.
        if name not in ("game", "ask", "move") or (name == "move" and rest):
            return Marker(True, name, rest, word)
    return None
