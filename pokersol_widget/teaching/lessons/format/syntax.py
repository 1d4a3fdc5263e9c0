"""Which lines of a lesson's file are structure, and which are an author's text.

The reader and the writer share these rules. A line of text that they would take for structure is written
with a backslash before it. Changing them changes what stored files mean, so it needs a new format number.
"""

import re
from difflib import get_close_matches
from typing import NamedTuple

from ....engine.errors import quote
from ....engine.text import MAX_TEXT, tidy
from ..notes import QUOTES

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
    "quiz": ".*",
    "ask": r"(?:[:#\d].*)?",
    "question": r"(?:[:#\d].*)?",
    "variation": r"(?::.*|.*\b[a-z] ?\d.*)?",
    "feedback": r"(?::.*|.*\d.*)?",
    "explanation": _ALONE,
    "conclusion": _ALONE,
}
_HEADING = re.compile(r"#{1,6} ?([a-z]+) ?(.*)", re.IGNORECASE)
_SETTING = re.compile(r"([-*+•–—] ?)?([a-z]+) ?: ?(.*)", re.IGNORECASE)

#: In these a heading or a label that passed for text could give the answer away.
_QUESTION = ("quiz", "ask", "feedback", "explanation")
_ANY_HEADING = re.compile(r"#{1,6} .|#{2,6}\w")
_KEY_LABEL = re.compile(
    r"[-*+•–—_> ]*(?:the )?(?:(?:correct|right|best)(?: answers?| squares?)?|(?:answer|solution|explanation)s?"
    r"|accept(?:ed)?|feedback[^:]*)[*_ ]*:",
    re.IGNORECASE,
)
_QUESTION_PARTS = (
    "is not part of a question, which has '- accept:' or '- within:' for a quiz, '- answer:' and "
    "'- tolerance:' for a number, '#### Feedback for A5' and '#### Explanation'."
)


class Marker(NamedTuple):
    """A heading or a setting."""

    is_heading: bool
    name: str
    value: str
    #: What is wrong, if the line only comes close to being one.
    problem: str = ""


def plain(line: str) -> str:
    return " ".join(tidy(line[:MAX_TEXT], "a line").split())


def marker(line: str, section: str = "", is_first: bool = False) -> Marker | None:
    """What a line marks, if anything. Before a section's text, its settings are known even with no bullet."""
    text, expected = plain(line), SETTINGS.get(section, ()) if is_first else ()
    if (heading := _HEADING.fullmatch(text.rstrip("# "))) and (found := _heading(heading[1], heading[2])):
        return found
    is_stray = section in _QUESTION and bool(_ANY_HEADING.match(text))
    if setting := _SETTING.fullmatch(text):
        bullet, word, value = setting[1], setting[2].lower(), setting[3].strip(QUOTES)
        if word in (_ALL_SETTINGS if bullet else expected):
            return Marker(False, word, value)
        if bullet and (close := get_close_matches(word, expected, 1, 0.75)):
            return _misspelt(setting[2], close[0])
        is_stray = bool(bullet and expected) and section in _QUESTION
    if is_stray or (section in ("quiz", "ask") and _KEY_LABEL.match(text)):
        return Marker(False, "", "", f"{quote(text)} {_QUESTION_PARTS}")
    return None


def escaped(line: str, section: str, is_first: bool) -> str:
    return "\\" + line if marker(line.lstrip("\\"), section, is_first) else line


def unescaped(line: str, section: str, is_first: bool) -> str:
    return line.removeprefix("\\") if marker(line.lstrip("\\"), section, is_first) else line


def _heading(word: str, rest: str) -> Marker | None:
    for name in get_close_matches(word.lower(), _AFTER_NAME, 1, 0.75):
        if not re.fullmatch(_AFTER_NAME[name], rest.lower()):
            break
        if name == "question":
            return Marker(
                True, name, rest, "A question is '### Quiz' for a square, or '### Ask' for a number."
            )
        if name == word.lower():
            is_numbered = name in ("quiz", "ask") and re.fullmatch(r"#?\d+[.:]?", rest)
            return Marker(True, name, "" if is_numbered else rest.strip(": "))
        # "More", "Task", "Name" and "Quit early" are good headings. A slip in those sections shows in other ways.
        if {"game": False, "ask": False, "move": rest, "quiz": not rest[:1].isalpha()}.get(name, True):
            return _misspelt(word, name)
    return None


def _misspelt(word: str, name: str) -> Marker:
    return Marker(False, name, "", f"Is {quote(word)} meant to be {name!r}?")
