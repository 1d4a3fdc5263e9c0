"""Cutting a lesson's file into sections, with the line numbers that its errors need."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ....engine.errors import ParseError, PokerSolitaireError, quote
from .other_editors import with_formulas_restored
from .syntax import NEWEST_FORMAT, SETTINGS, Marker, first_line, marker, plain, unescaped

KEEP_AS_TEXT = "If the line is part of your text, put a backslash before it."

_VERSION = re.compile(r"\W*poker solitaire lesson\W+format\W*(\d{1,9})\W*", re.IGNORECASE)
_CHAPTER = re.compile(r"\s*#+\s?chapter\s?\d*\s?[:.–—-]?(.*)", re.IGNORECASE | re.DOTALL)
_UNDERLINE = re.compile(r" {0,3}(?:=+|--+)\s*")
#: How many calls up the stack the user's own code is, so that a warning points at it.
_CALLER_OF_LOAD = 6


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
    _last_set: tuple[str, int] = ("", 0)

    @property
    def text(self) -> str:
        return with_formulas_restored("\n".join(line for _, line in self.lines))

    @contextmanager
    def setting(self, name: str) -> Iterator[str]:
        """Give a setting's value, or "", and put its line number on any error that the value causes."""
        number, value = self.settings.get(name, (self.number, ""))
        with on_line(number):
            yield value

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
    if title and title[1] != "#" and (found := marker(title[0], version)) and found.kind != "text":
        title = None
    sections = [Section("introduction", title[2] if title else "", second + 1)]
    for number, line in lines[(second if title else first) + 1 :]:
        section = sections[-1]
        if not section.lines and not line.strip():
            continue
        if section.extend_setting(line, number):
            continue
        found = marker(line, version, section.name, not section.lines) or Marker("text")
        if found.kind == "text":
            section.lines.append((number, unescaped(line, version, section.name, not section.lines)))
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
            sections.append(Section(found.name, typed[1] if typed else found.value, number))
        else:
            _check_place(found, section, number)
            section.set(found.name, found.value, number)
    return sections


def _is_underlined(lines: list[tuple[int, str]], at: int) -> bool:
    return at + 1 < len(lines) and bool(_UNDERLINE.fullmatch(lines[at + 1][1]))


def _open_headings(lines: list[tuple[int, str]], title: int, version: int) -> None:
    """Write the title, and each of the format's headings that is underlined as it is, with # signs."""
    for at in range(title, len(lines)):
        number, line = lines[at]
        found = marker(f"## {line}", version, "quiz") if _is_underlined(lines, at) else None
        if at == title or (found and found.kind == "heading"):
            signs = "#" if at == title and "=" in lines[at + 1][1] else "##"
            lines[at : at + 2] = [(number, f"{signs} {line}"), (number + 1, "")]


def _version(number: int, line: str) -> int:
    found, start = _VERSION.fullmatch(plain(line)), first_line(NEWEST_FORMAT)
    if found is None:
        cause = f"{quote(line)} does not start a lesson" if line.strip() else "The file is empty"
        raise LineError(number, f"{cause}. The first line must be {start}")
    version = int(found[1])
    if not 1 <= version <= NEWEST_FORMAT:
        advice = "Upgrade pokersol_widget to open it." if version else f"Write {start}"
        raise LineError(
            number,
            f"This lesson is in format {version}, and this release reads up to {NEWEST_FORMAT}. {advice}",
        )
    return version


def _check_place(setting: Marker, section: Section, number: int) -> None:
    if (section.name, setting.name) == ("quiz", "answer"):
        raise LineError(
            number, "A quiz lists its right squares as in '- accept: E1'. 'answer:' is for '### Ask'."
        )
    if setting.name not in SETTINGS.get(section.name, ()):
        home = next(name for name, names in SETTINGS.items() if setting.name in names)
        heading = "## Move 12" if home == "move" else f"### {home.capitalize()}"
        raise LineError(number, f"'{setting.name}:' belongs under a heading like '{heading}'. {KEEP_AS_TEXT}")
