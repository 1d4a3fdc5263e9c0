"""Reading a lesson from Markdown that may have been edited by hand. docs/lessons.md describes the format."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ....engine.errors import ParseError, quote
from ...answers import Number
from .. import notes
from ..main_line import MainLine
from ..notes import Content, Question, prose
from .game_section import read_game, read_move
from .sections import KEEP_AS_TEXT, LineError, Section, on_line, split_sections
from .write import move_text

K = TypeVar("K")

_MOVE_HEADING = re.compile(r"#? ?(\d{1,9})\b[ :.,(–—-]*(.*?)\)?")
_LEAD_IN = re.compile(r"^(?:(?:for|on|at|if|to|the|square|answer):? )+", re.IGNORECASE)
_PARENTS = {
    "quiz": ("move",),
    "ask": ("move",),
    "variation": ("move",),
    "feedback": ("quiz", "ask"),
    "explanation": ("quiz", "ask"),
}

#: A section, and those under it.
Branch = tuple[Section, list["Branch"]]


def read_lesson(text: str) -> Content:
    (opening, _), *branches = _nested(split_sections(text))
    game, conclusion = _only(branches, "game"), _only(branches, "conclusion")
    if game is None:
        raise LineError(opening.number, "This lesson has no game. Add a '## Game' heading, and its moves.")
    with on_line(opening.number):
        title, introduction = notes.read_title(opening.argument), prose(opening.text, "introduction")
    content = Content(read_game(game), title, introduction, _text(conclusion, "conclusion"))
    met: dict[int, int] = {}
    for section, parts in branches:
        if section.name == "move":
            with on_line(section.number):
                number = _move_number(section.argument, content.line)
                _once(met, number, section, f"Move {number}")
                content = _with_move(content, number, section, parts)
    return content


def _nested(sections: list[Section]) -> list[Branch]:
    top: list[Branch] = []
    path: list[Branch] = []
    for section in sections:
        if section.argument and section.name in ("game", "quiz", "ask", "explanation", "conclusion"):
            raise LineError(
                section.number,
                f"Put {quote(section.argument)} on a line below the heading. {KEEP_AS_TEXT}",
            )
        parents = _PARENTS.get(section.name, ())
        while path and path[-1][0].name not in parents:
            path.pop()
        if parents and not path:
            needed = "'## Move 12'" if "move" in parents else "'### Quiz' or '### Ask'"
            raise LineError(
                section.number,
                f"'{section.name.capitalize()}' belongs under a heading like {needed}. {KEEP_AS_TEXT}",
            )
        branch: Branch = (section, [])
        (path[-1][1] if path else top).append(branch)
        path.append(branch)
    return top


def _only(branches: list[Branch], name: str) -> Section | None:
    met: dict[str, int] = {}
    found = [section for section, _ in branches if section.name == name]
    for section in found:
        _once(met, name, section, f"'{name.capitalize()}'")
    return found[0] if found else None


def _once(met: dict[K, int], key: K, section: Section, what: str) -> None:
    if met.setdefault(key, section.number) != section.number:
        raise LineError(section.number, f"{what} is on line {met[key]} too. Join the two, or remove one.")


def _text(section: Section | None, what: str) -> str:
    if section is None:
        return ""
    with on_line(section.number):
        return prose(section.text, what)


def _move_number(argument: str, line: MainLine) -> int:
    heading = _MOVE_HEADING.fullmatch(argument)
    if heading is None:
        raise ParseError(f"A move's heading needs its number, as in '## Move 12'. {KEEP_AS_TEXT}")
    number = line.require(int(heading[1]))
    try:
        agrees = not heading[2] or read_move(heading[2]) == (line.before(number).card, line.played(number))
    except ParseError:
        agrees = False
    if not agrees:
        raise ParseError(
            f"In the game, move {number} is {move_text(line, number) or 'still to come'}, not "
            f"{quote(heading[2])}. Correct one of them, or cut the heading to '## Move {number}'."
        )
    return number


def _with_move(content: Content, number: int, section: Section, parts: list[Branch]) -> Content:
    line = content.line
    with section.setting("mark") as value:
        mark = notes.read_mark(value)
    with section.setting("highlight") as value:
        highlight = notes.read_highlight(value, line.after(number))
    questions: tuple[Question, ...] = ()
    for part, details in parts:
        if part.name != "variation":
            with on_line(part.number):
                question = _quiz(part, details, line, number) if part.name == "quiz" else _ask(part, details)
                if any(notes.is_twin(question, earlier) for earlier in questions):
                    what = "a quiz" if part.name == "quiz" else "this question"
                    raise ParseError(f"Move {number} has {what} already. Remove one, or use another move.")
                explanation = _text(_only(details, "explanation"), "explanation")
                questions = notes.with_question(questions, replace(question, explanation=explanation))
    variations = _keyed(parts, "variation", lambda square: notes.read_variation(square, line, number))
    return content.with_note(
        number,
        comment=_text(section, "comment"),
        mark=mark,
        highlight=highlight,
        variations=tuple(variations.items()),
        questions=questions,
    )


def _quiz(section: Section, details: list[Branch], line: MainLine, number: int) -> Question:
    position = notes.with_card(line, number)
    with section.setting("within") as value:
        within = notes.read_within(value)
    with section.setting("accept") as value:
        accept = notes.read_squares(value, position)
    feedback = _keyed(details, "feedback", position.board.require_legal)
    return notes.make_quiz(position, section.text, within, accept, feedback, "")


def _ask(section: Section, details: list[Branch]) -> Question:
    with section.setting("answer") as value:
        if not value:
            raise ParseError("This question has no answer. Add a line like '- answer: 7/46'.")
        answer = Number.parse(value)
    with section.setting("tolerance") as value:
        tolerance = notes.read_tolerance(value, answer)
    feedback = _keyed(details, "feedback", lambda wrong: notes.read_wrong_number(wrong, answer))
    return notes.make_ask(section.text, answer, tolerance, feedback, "")


def _keyed(branches: list[Branch], name: str, read: Callable[[str], K]) -> dict[K, str]:
    """The texts of the sections whose headings name a square or a number."""
    met: dict[K, int] = {}
    texts: dict[K, str] = {}
    for section, _ in branches:
        if section.name == name:
            argument = _LEAD_IN.sub("", section.argument).strip(notes.QUOTES)
            with on_line(section.number):
                key = read(argument)
            _once(met, key, section, f"{name.capitalize()} {quote(argument)}")
            texts[key] = _text(section, name)
    return texts
