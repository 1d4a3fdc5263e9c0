"""Which lines of a lesson's file are structure and which are text, and the sections that they make.

The reader and the writer share these rules. A line of text that they would take for structure is written
with a backslash before it, and so is one that only comes close. Which lines get a backslash is part of what
stored files mean, so a change to that needs a new format number.

What other editors add to a file, such as front matter or doubled backslashes, is also taken off here.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import SequenceMatcher, get_close_matches
from typing import Literal, NamedTuple

from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.text import MAX_TEXT, QUOTES, tidy

_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_FRONT_MATTER = re.compile(r"\s*(---[ \t]*\n(?:.*\n)*?(?:---|\.\.\.))[ \t]*$", re.MULTILINE)
_TITLE = re.compile(r"^title:[ \t]*([^\s>|].*)", re.MULTILINE)
_CELL_MARK = re.compile(r"^<!-- #(?:end)?region\b.*-->$", re.MULTILINE)
_CODE_OR_FORMULA = re.compile(r"(?<!`)(`{1,4})(?!`).+?\1|\$\$[^$`]+\$\$|\$[^$`]+\$(?!\d)", re.DOTALL)
_COMMAND = re.compile(r"(?<!\\)(?:\\\\)*\\[a-zA-Z]")
# One or two letters after two backslashes may well start a formula's next row.
_DOUBLED_COMMAND = re.compile(r"\\\\(?:[a-zA-Z]{3}|(?:[lgn]e|in|to|mu|pi|ln|Pr)(?![a-zA-Z]))")
_ESCAPE = re.compile(r"\\([\\*_<>\[\]&])")

NEWEST_FORMAT = 3
FIRST_LINE = f"<!-- Poker Solitaire lesson, format {NEWEST_FORMAT} -->"

#: The settings that each kind of section may have. The game's section holds no text, and is read apart.
_NOTE_SETTINGS = ("mark", "highlight")
_FORMAT_1_SETTINGS = {"move": _NOTE_SETTINGS, "quiz": ("within", "accept"), "ask": ("answer", "tolerance")}
SETTINGS = {
    **dict.fromkeys(("move", "variation", "then"), _NOTE_SETTINGS),
    "quiz": ("within", "accept", "highlight"),
    "ask": ("answer", "tolerance", "highlight", "choice"),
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
    "'- tolerance:' for a number, '- choice:' for each choice (in format 3), '#### Feedback for A5' and "
    "'#### Explanation'."
)

KEEP_AS_TEXT = "If the line is part of your text, put a backslash before it."

_VERSION = re.compile(r"\W*poker solitaire lesson\W+format\W*(\d{1,9})\W*", re.IGNORECASE)
_CHAPTER = re.compile(r"\s*#+\s?chapter\s?\d*\s?[:.–—-]?(.*)", re.IGNORECASE | re.DOTALL)
_UNDERLINE = re.compile(r" {0,3}(?:=+|--+)\s*")
#: How many calls up the stack the user's own code is, so that a warning points at it.
_CALLER_OF_LOAD = 6


def split_front_matter(text: str) -> tuple[str, str]:
    """A file's YAML front matter, and the rest without a terminal's colours or Jupytext's marks round cells."""
    text = _COLOUR.sub("", re.sub("\r\n?", "\n", text))
    found = _FRONT_MATTER.match(text)
    rest = "\n" * found[0].count("\n") + text[found.end() :] if found else text
    if found or _CELL_MARK.match(rest):
        rest = _CELL_MARK.sub("", rest)
    return found[1] if found else "", rest


def title_in(front_matter: str) -> str:
    found = _TITLE.search(front_matter)
    return found[1].strip().strip(QUOTES) if found else ""


def _with_formulas_restored(text: str) -> str:
    r"""A formatter that knows no maths doubles the backslash of every command.

    >>> print(_with_formulas_restored(r"$\\frac{1}{2}$ and $$x=1\\y=2$$"))
    $\frac{1}{2}$ and $$x=1\\y=2$$
    """

    def restored(found: re.Match[str]) -> str:
        is_escaped = not found[1] and _DOUBLED_COMMAND.search(found[0]) and not _COMMAND.search(found[0])
        return _ESCAPE.sub(r"\1", found[0]) if is_escaped else found[0]

    return _CODE_OR_FORMULA.sub(restored, text)


class _Marker(NamedTuple):
    """A heading or a setting, or a line that only comes close to being one."""

    kind: Literal["heading", "setting", "refused", "text"]
    name: str = ""
    value: str = ""
    #: Why the line is refused, or why it deserves a warning.
    remark: str = ""


def plain(line: str) -> str:
    return " ".join(tidy(line[:MAX_TEXT], "a line").split())


def _marker(line: str, version: int, section: str = "", is_first: bool = False) -> _Marker | None:
    """What a line marks, if anything. ``is_first`` says that no text has come yet, so a setting needs no bullet."""
    text, in_question = plain(line), section in _QUESTION
    known = [name for name in _ALL_SETTINGS if version > 2 or name != "choice"]
    own = (SETTINGS if version > 1 else _FORMAT_1_SETTINGS).get(section, ()) if is_first else ()
    expected = [name for name in own if name in known]
    stray = _Marker("refused", remark=f"{quote(text)} {_QUESTION_PARTS}") if in_question else None
    if heading := _HEADING.fullmatch(text.rstrip("# ")):
        word, rest = heading[1].lower(), heading[2]
        # In any format, a hint must not become part of the prompt above it.
        has_hints = in_question if version > 1 else section in _PROMPT
        is_new = has_hints if word == "hint" else version > 1 and word in _AFTER_NEW_NAME
        if is_new and re.fullmatch(_AFTER_NEW_NAME[word], rest.lower()):
            return _Marker("heading", word, rest.strip(": "))
        if version > 2 and in_question and word == "feedback" and re.match(r"for\b", rest.lower()):
            return _Marker("heading", word, rest.strip(": "))
        if found := _heading(heading[1], rest):
            # Nor must an answer, for one slip in its heading.
            is_hidden = section in (*_PROMPT, "hint") and found.name in ("feedback", "explanation")
            return found._replace(kind="heading", value=rest.strip(": ")) if is_hidden else found
    if setting := _SETTING.fullmatch(text):
        bullet, word, value = setting[1], setting[2].lower(), setting[3].strip(QUOTES)
        if word in (known if bullet else expected):
            return _Marker("setting", word, value)
        if bullet and expected and in_question:
            return stray
        if bullet and (close := get_close_matches(word, expected, 1, 0.75)):
            return _near_miss(setting[2], close[0])
    elif in_question and _ANY_HEADING.match(text):
        if section != "explanation" and _KEY_LABEL.match(f"{text.strip('#: ')}:"):
            return stray
        if section not in _PROMPT:
            return _Marker("text")
        return _Marker("text", remark=f"{quote(text)} is shown with the question.")
    return stray if section in _PROMPT and _KEY_LABEL.match(text) else None


def escaped(line: str, section: str, is_first: bool) -> str:
    return "\\" + line if _marker(line.lstrip("\\"), NEWEST_FORMAT, section, is_first) else line


def _unescaped(line: str, version: int, section: str, is_first: bool) -> str:
    return line.removeprefix("\\") if _marker(line.lstrip("\\"), version, section, is_first) else line


def _heading(word: str, rest: str) -> _Marker | None:
    for name in get_close_matches(word.lower(), _AFTER_NAME, 1, 0.75):
        if not re.fullmatch(_AFTER_NAME[name], rest.lower()):
            break
        if name == "question":
            advice = "A question is '### Quiz' for a square, or '### Ask' for a number."
            return _Marker("text", remark=advice if name == word.lower() else "")
        if name == word.lower():
            if name == "quiz" and rest[:1].isalpha():
                return _Marker("text", remark="A quiz's heading is '### Quiz' alone.")
            is_numbered = name in ("quiz", "ask") and re.fullmatch(r"#?\d+[.:]?", rest)
            return _Marker("heading", name, "" if is_numbered else rest.strip(": "))
        # "Name", "Task", "More" and "Quit early" are spelt like these, but are an author's own headings.
        if {"game": False, "ask": False, "move": rest, "quiz": not rest[:1].isalpha()}.get(name, True):
            return _near_miss(word, name)
    return None


def _near_miss(word: str, name: str) -> _Marker:
    """Text, with a warning if it looks like a slip of the fingers."""
    typed = word.lower()
    is_slip = sorted(typed) == sorted(name) or SequenceMatcher(None, typed, name).ratio() >= 0.85
    return (
        _Marker("text", name, remark=f"Is {quote(word)} meant to be {name!r}?")
        if is_slip
        else _Marker("text")
    )


class LineError(ParseError):
    """An error that already says which line it is on."""

    def __init__(self, number: int, problem: object) -> None:
        super().__init__(f"Line {number}: {problem}")


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Put a line's number on any error that has none."""
    try:
        yield
    except LineError:
        raise
    except PokerSolitaireError as error:
        raise LineError(number, error) from None


@dataclass
class Section:
    """A heading, and what stands between it and the next."""

    name: str
    argument: str
    number: int
    lines: list[tuple[int, str]] = field(default_factory=list)
    settings: dict[str, tuple[int, str]] = field(default_factory=dict)
    #: Lines as they were typed, since a choice is kept letter for letter: the heading, and each setting by its name.
    heading: str = ""
    typed: dict[str, list[str]] = field(default_factory=dict)
    _last_set: tuple[str, int] = ("", 0)

    @property
    def text(self) -> str:
        return _with_formulas_restored("\n".join(line for _, line in self.lines))

    @contextmanager
    def setting(self, name: str) -> Iterator[str]:
        """Give a setting's value, or "", and put its line number on any error that the value causes."""
        number, value = self.settings.get(name, (self.number, ""))
        with on_line(number):
            yield value

    def as_typed(self, name: str) -> list[str]:
        """The value on each of a setting's lines."""
        return [
            _with_formulas_restored(re.split("[:：]", line, maxsplit=1)[-1])
            for line in self.typed.get(name, [])
        ]

    @property
    def typed_argument(self) -> str:
        return _with_formulas_restored(re.sub(r"(?i)^\W*\w+\s*(?:for\b|:)?", "", self.heading))

    def set(self, name: str, value: str, number: int) -> None:
        if name in self.settings:
            raise LineError(number, f"'{name}:' is on line {self.settings[name][0]} too. Keep one.")
        self.settings[name] = number, value
        self._last_set = name, number

    def extend_setting(self, line: str, number: int) -> bool:
        """Take a line as the rest of a list of squares or lines, if an editor has wrapped that."""
        name, last = self._last_set
        first, value = self.settings.get(name, (0, ""))
        if number != last + 1 or not line.startswith(" ") or not value.endswith((",", "row", "column")):
            return False
        self.settings[name], self._last_set = (first, f"{value} {plain(line)}"), (name, number)
        return True


def split_sections(text: str) -> list[Section]:
    """The file's sections. The first is the introduction, with the title as its argument."""
    lines = list(enumerate(text.split("\n"), start=1))
    filled = (at for at, (_, line) in enumerate(lines) if plain(line))
    first = next(filled, 0)
    version = _version(*lines[first])
    second = next(filled, first)
    # A file that was saved from here starts with '# Title', and an underlined line in that is an author's text.
    if second > first and not lines[second][1].lstrip().startswith("#") and _is_underlined(lines, second):
        _open_headings(lines, second, version)
    title = re.fullmatch(r"\s*(#+)(.*)", lines[second][1])
    if title and title[1] != "#" and (found := _marker(title[0], version)) and found.kind != "text":
        title = None
    sections = [Section("introduction", title[2] if title else "", second + 1)]
    for number, line in lines[(second if title else first) + 1 :]:
        section = sections[-1]
        if not section.lines and not line.strip():
            continue
        if section.extend_setting(line, number):
            continue
        found = _marker(line, version, section.name, not section.lines) or _Marker("text")
        if found.kind == "text":
            section.lines.append((number, _unescaped(line, version, section.name, not section.lines)))
            if found.remark:
                advice = "It was read as text. If you meant that, put a backslash before it."
                warnings.warn(f"Line {number}: {found.remark} {advice}", stacklevel=_CALLER_OF_LOAD)
        elif found.kind == "refused":
            raise LineError(number, f"{found.remark} {KEEP_AS_TEXT}")
        elif found.kind == "heading":
            if found.remark:
                warnings.warn(
                    f"Line {number}: {found.remark} It was read as that.", stacklevel=_CALLER_OF_LOAD
                )
            # A title is kept as it was typed.
            typed = _CHAPTER.fullmatch(line) or _CHAPTER.fullmatch(plain(line))
            sections.append(Section(found.name, typed[1] if typed else found.value, number, heading=line))
        else:
            _check_place(found, section, number)
            section.typed.setdefault(found.name, []).append(line)
            if found.name != "choice":
                section.set(found.name, found.value, number)
    return sections


def _is_underlined(lines: list[tuple[int, str]], at: int) -> bool:
    return at + 1 < len(lines) and bool(_UNDERLINE.fullmatch(lines[at + 1][1]))


def _open_headings(lines: list[tuple[int, str]], title: int, version: int) -> None:
    """Write the title, and each of the format's headings that is underlined as it is, with # signs."""
    for at in range(title, len(lines)):
        number, line = lines[at]
        found = _marker(f"## {line}", version, "quiz") if _is_underlined(lines, at) else None
        if at == title or (found and found.kind == "heading"):
            signs = "#" if at == title and "=" in lines[at + 1][1] else "##"
            lines[at : at + 2] = [(number, f"{signs} {line}"), (number + 1, "")]


def _version(number: int, line: str) -> int:
    found = _VERSION.fullmatch(plain(line))
    if found is None:
        cause = f"{quote(line)} does not start a lesson" if line.strip() else "The file is empty"
        raise LineError(number, f"{cause}. The first line must be {FIRST_LINE}")
    version = int(found[1])
    if not 1 <= version <= NEWEST_FORMAT:
        advice = "Upgrade pokersol_widget to open it." if version else f"Write {FIRST_LINE}"
        raise LineError(
            number,
            f"This lesson is in format {version}, and this release reads up to {NEWEST_FORMAT}. {advice}",
        )
    return version


def _check_place(setting: _Marker, section: Section, number: int) -> None:
    if (section.name, setting.name) == ("quiz", "answer"):
        raise LineError(
            number, "A quiz lists its right squares as in '- accept: E1'. 'answer:' is for '### Ask'."
        )
    if setting.name not in SETTINGS.get(section.name, ()):
        home = next(name for name, names in SETTINGS.items() if setting.name in names)
        heading = "## Move 12" if home == "move" else f"### {home.capitalize()}"
        raise LineError(number, f"'{setting.name}:' belongs under a heading like '{heading}'. {KEEP_AS_TEXT}")
