"""Which lines of a lesson's file are structure, and which are an author's text.

The reader and the writer share these rules. A line of text that they would take for structure is written
with a backslash before it, and so is one that only comes close. Which lines get a backslash is part of what
stored files mean, so a change to that needs a new format number.
"""

import re
from difflib import SequenceMatcher, get_close_matches
from typing import Literal, NamedTuple

from ....engine.errors import quote
from ....engine.text import MAX_TEXT, QUOTES, tidy

NEWEST_FORMAT = 2

#: The settings that each kind of section may have. The game's section holds no text, and is read apart.
_NOTE_SETTINGS = ("mark", "highlight")
_FORMAT_1_SETTINGS = {"move": _NOTE_SETTINGS, "quiz": ("within", "accept"), "ask": ("answer", "tolerance")}
SETTINGS = {
    **dict.fromkeys(("move", "variation", "then"), _NOTE_SETTINGS),
    "quiz": ("within", "accept", "highlight"),
    "ask": ("answer", "tolerance", "highlight"),
}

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
#: The headings that format 2 adds. "Hint" is one only within a question.
_AFTER_NEW_NAME = {"chapter": r"(?:[:\d].*)?", "then": r"move ?\d.*", "hint": ":?"}
_HEADING = re.compile(r"#{1,6} ?([a-z]+) ?(.*)", re.IGNORECASE)
_SETTING = re.compile(r"([-*+•–—] ?)?([a-z]+) ?: ?(.*)", re.IGNORECASE)

#: In these sections, a mistyped heading or label that was read as text could show the reader the answer.
_PROMPT = ("quiz", "ask")
_QUESTION = (*_PROMPT, "hint", "feedback", "explanation")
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
    """A heading or a setting, or a line that only comes close to being one."""

    kind: Literal["heading", "setting", "refused", "text"]
    name: str = ""
    value: str = ""
    #: Why the line is refused, or why it deserves a warning.
    remark: str = ""


def first_line(version: int) -> str:
    return f"<!-- Poker Solitaire lesson, format {version} -->"


def plain(line: str) -> str:
    return " ".join(tidy(line[:MAX_TEXT], "a line").split())


def marker(line: str, version: int, section: str = "", is_first: bool = False) -> Marker | None:
    """What a line marks, if anything. ``is_first`` says that no text has come yet, so a setting needs no bullet."""
    text, in_question = plain(line), section in _QUESTION
    expected = (SETTINGS if version > 1 else _FORMAT_1_SETTINGS).get(section, ()) if is_first else ()
    stray = Marker("refused", remark=f"{quote(text)} {_QUESTION_PARTS}") if in_question else None
    if heading := _HEADING.fullmatch(text.rstrip("# ")):
        word, rest = heading[1].lower(), heading[2]
        # In any format, a hint must not become part of the prompt above it.
        has_hints = in_question if version > 1 else section in _PROMPT
        is_new = has_hints if word == "hint" else version > 1 and word in _AFTER_NEW_NAME
        if is_new and re.fullmatch(_AFTER_NEW_NAME[word], rest.lower()):
            return Marker("heading", word, rest.strip(": "))
        if found := _heading(heading[1], rest):
            # Nor must an answer, for one slip in its heading.
            is_hidden = section in (*_PROMPT, "hint") and found.name in ("feedback", "explanation")
            return found._replace(kind="heading", value=rest.strip(": ")) if is_hidden else found
    if setting := _SETTING.fullmatch(text):
        bullet, word, value = setting[1], setting[2].lower(), setting[3].strip(QUOTES)
        if word in (_ALL_SETTINGS if bullet else expected):
            return Marker("setting", word, value)
        if bullet and expected and in_question:
            return stray
        if bullet and (close := get_close_matches(word, expected, 1, 0.75)):
            return _near_miss(setting[2], close[0])
    elif in_question and _ANY_HEADING.match(text):
        if section != "explanation" and _KEY_LABEL.match(f"{text.strip('#: ')}:"):
            return stray
        if section not in _PROMPT:
            return Marker("text")
        return Marker("text", remark=f"{quote(text)} is shown with the question.")
    return stray if section in _PROMPT and _KEY_LABEL.match(text) else None


def escaped(line: str, version: int, section: str, is_first: bool) -> str:
    return "\\" + line if marker(line.lstrip("\\"), version, section, is_first) else line


def unescaped(line: str, version: int, section: str, is_first: bool) -> str:
    return line.removeprefix("\\") if marker(line.lstrip("\\"), version, section, is_first) else line


def _heading(word: str, rest: str) -> Marker | None:
    for name in get_close_matches(word.lower(), _AFTER_NAME, 1, 0.75):
        if not re.fullmatch(_AFTER_NAME[name], rest.lower()):
            break
        if name == "question":
            advice = "A question is '### Quiz' for a square, or '### Ask' for a number."
            return Marker("text", remark=advice if name == word.lower() else "")
        if name == word.lower():
            if name == "quiz" and rest[:1].isalpha():
                return Marker("text", remark="A quiz's heading is '### Quiz' alone.")
            is_numbered = name in ("quiz", "ask") and re.fullmatch(r"#?\d+[.:]?", rest)
            return Marker("heading", name, "" if is_numbered else rest.strip(": "))
        # "Name", "Task", "More" and "Quit early" are spelt like these, but are an author's own headings.
        if {"game": False, "ask": False, "move": rest, "quiz": not rest[:1].isalpha()}.get(name, True):
            return _near_miss(word, name)
    return None


def _near_miss(word: str, name: str) -> Marker:
    """Text, with a warning if it looks like a slip of the fingers."""
    typed = word.lower()
    is_slip = sorted(typed) == sorted(name) or SequenceMatcher(None, typed, name).ratio() >= 0.85
    return (
        Marker("text", name, remark=f"Is {quote(word)} meant to be {name!r}?") if is_slip else Marker("text")
    )
