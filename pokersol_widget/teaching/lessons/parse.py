"""Reading a lesson from Markdown that may have been edited by hand."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ...engine.board import Board
from ...engine.cards import Card
from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.formats.board_text import split_position
from ...engine.position import Position
from ...engine.scoring import Scoring
from ...engine.squares import Square
from ...engine.text import QUOTES
from ...wording import listed
from ..answers import Number
from ..prose import prose
from ..questions import (
    Question,
    make_ask,
    make_quiz,
    read_choice,
    read_choices,
    read_highlight,
    read_squares,
    read_tolerance,
    read_within,
    read_wrong_choice,
    read_wrong_number,
)
from . import notes
from .content import ChapterContent, Content, Place
from .moves import Moves
from .syntax import (
    KEEP_AS_TEXT,
    LineError,
    Section,
    on_line,
    plain,
    split_front_matter,
    split_sections,
    title_in,
)
from .variations import already_played, read_moves, with_variation
from .write import move_text

_SETTING = re.compile(r"(?:[-*+•–—] ?)?([a-z][a-z ]+?) ?: ?(.*)", re.IGNORECASE)
_NUMBERED = re.compile(r"(\d{1,3})[.)] ?(.*)")
_MOVE = re.compile(r"(.+?)(?:[ ,]+(?:on |at |to |-> |→ )?([a-z]\d+)| in hand)?\.?", re.IGNORECASE)
_FENCE = ("```", "~~~")

K = TypeVar("K")

_MOVE_HEADING = re.compile(r"(?i:move)? ?#? ?(\d{1,9})\b[ :.,(–—-]*(.*?)\)?")
_LEAD_IN = re.compile(r"^(?:(?:for|on|at|if|to|the|square|answer):? )+", re.IGNORECASE)
_PARENTS = {
    "quiz": ("move",),
    "ask": ("move",),
    "variation": ("move",),
    "then": ("variation",),
    "hint": ("quiz", "ask"),
    "feedback": ("quiz", "ask"),
    "explanation": ("quiz", "ask"),
}
_JOIN = "Join the two, or remove one."
_EXAMPLES = {"move": "'## Move 12'", "variation": "'### Variation C5 D3'", "quiz": "'### Quiz' or '### Ask'"}

#: A section, and those under it.
Nested = tuple[Section, list["Nested"]]


def _read_game(section: Section) -> Moves:
    rows, moves = _sort_lines(section)
    with section.setting("grid") as value:
        start = _position(rows) if rows else Position(Board(grid=value or "fixed"))
        if value and Board(grid=value).grid != start.board.grid:
            raise ParseError(f"The grid is given as {value}, but the board below is {start.board.grid}.")
    with section.setting("scoring") as value:
        scoring = Scoring.parse(value or start.scoring)
        if scoring != start.scoring and split_position(_joined(rows)).table:
            raise ParseError(f"The table is given as {value}, but the position below has {start.scoring}.")
    line = Moves((Position(start.board, start.card, scoring),))
    for at, (number, stated, text) in enumerate(moves):
        with on_line(number):
            due = line.end.board.count + 1
            if at and line.end.card:
                raise ParseError(f"Move {due} has no square. Only the last card can stay in hand.")
            # In Markdown any item of a list may be numbered 1.
            if stated not in (due, 1):
                raise ParseError(
                    f"This is move {due}, not {stated}: a move's number is the cards on the board plus one."
                )
            card, square = _read_move(text)
            if line.end.card not in (None, card):
                raise ParseError(f"The position above has {line.end.card} in hand, not {card}.")
            line = line.holding(card).placing(square) if square else line.holding(card)
    return line


def _read_move(text: str) -> tuple[Card, Square | None]:
    """Read "7d on C3" or "7d in hand"."""
    found = _MOVE.fullmatch(text.strip(QUOTES))
    try:
        return Card.parse(found[1] if found else text), Square.parse(found[2]) if found and found[2] else None
    except ParseError as error:
        raise ParseError(
            f"A move reads like '7d on C3' or '7d in hand', not {quote(text)}. {error}"
        ) from None


def _sort_lines(section: Section) -> tuple[list[tuple[int, str]], list[tuple[int, int, str]]]:
    """Note the settings, and give the board's lines and the moves."""
    rows, moves, fenced = [], [], False
    for number, line in section.lines:
        text = plain(line)
        if text.startswith(_FENCE):
            fenced = not fenced
        elif not fenced and (move := _NUMBERED.fullmatch(text)):
            moves.append((number, int(move[1]), move[2]))
        elif not fenced and (setting := _SETTING.fullmatch(text)) and setting[1].lower() != "in hand":
            if setting[1].lower() not in ("scoring", "grid"):
                raise LineError(
                    number, f"A game has 'scoring:' and 'grid:', but no {quote(setting[1] + ':')}."
                )
            section.set(setting[1].lower(), setting[2].strip(QUOTES), number)
        elif text and moves:
            raise LineError(
                number,
                f"Cannot read {quote(text)}. A move reads like '12. 7d on C3', "
                "and a comment goes under a heading like '## Move 12'.",
            )
        elif text:
            rows.append((number, line))
    if fenced:
        raise LineError(section.number, "The board's fence is never closed. Put ``` on the line after it.")
    return rows, moves


def _joined(rows: list[tuple[int, str]]) -> str:
    return "\n".join(line for _, line in rows)


def _position(rows: list[tuple[int, str]]) -> Position:
    try:
        return Position(_joined(rows))
    except PokerSolitaireError as error:
        # The board's reader counts rows, and any heading of column letters comes before those.
        row = re.match(r"Row (\d)", str(error))
        rows = [one for one in rows if "in hand:" not in one[1].lower()] or rows
        last_rows = rows[-9 if len(rows) >= 9 else -5 :]
        at = int(row[1]) - 1 if row else 0
        raise LineError(last_rows[min(at, len(last_rows) - 1)][0], error) from None


def read_lesson(text: str) -> Content:
    front_matter, text = split_front_matter(text)
    (opening, _), *parts = _nested(split_sections(text))
    conclusion = _text(_only(parts, "conclusion"), "conclusion")
    with on_line(opening.number):
        title = notes.read_title(opening.argument or title_in(front_matter))
        introduction = prose(opening.text, "introduction")
    content = None
    for heading, own in _chapters(opening, parts):
        with on_line(heading.number):
            chapters = (*(content.chapters if content else ()), _chapter(heading, own))
            content = Content(chapters, title, introduction, conclusion, front_matter)
        met: dict[int, int] = {}
        for section, details in own:
            if section.name == "move":
                with on_line(section.number):
                    number = _move_number(section.argument, chapters[-1].line)
                    _once(met, number, section, f"Move {number}")
                    content = _with_move(content, Place(len(chapters) - 1), number, section, details)
    assert content is not None
    return content


def _chapters(opening: Section, parts: list[Nested]) -> list[Nested]:
    """Each chapter's heading, with its game and moves. The first needs no heading of its own."""
    chapters: list[Nested] = [(opening, [])]
    for section, details in parts:
        if section.name == "chapter":
            chapters.append((section, []))
        elif section.name != "conclusion":
            chapters[-1][1].append((section, details))
    return chapters[1:] if len(chapters) > 1 and not chapters[0][1] else chapters


def _chapter(heading: Section, parts: list[Nested]) -> ChapterContent:
    advice = "A second game needs 'format 3' in the first line, and a heading like '## Chapter 2' above it."
    game, is_headed = _only(parts, "game", advice), heading.name == "chapter"
    if game is None:
        what = "chapter" if is_headed else "lesson"
        raise ParseError(f"This {what} has no game. Add a '## Game' heading, and its moves.")
    title, text = (heading.argument, heading.text) if is_headed else ("", "")
    return ChapterContent(_read_game(game), {}, notes.read_title(title, ""), prose(text, "introduction"))


def _nested(sections: list[Section]) -> list[Nested]:
    top: list[Nested] = []
    path: list[Nested] = []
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
            needed = _EXAMPLES[parents[0]]
            raise LineError(
                section.number,
                f"'{section.name.capitalize()}' belongs under a heading like {needed}. {KEEP_AS_TEXT}",
            )
        nested: Nested = (section, [])
        (path[-1][1] if path else top).append(nested)
        path.append(nested)
    return top


def _only(parts: list[Nested], name: str, advice: str = _JOIN) -> Section | None:
    met: dict[str, int] = {}
    found = [section for section, _ in parts if section.name == name]
    for section in found:
        _once(met, name, section, f"'{name.capitalize()}'", advice)
    return found[0] if found else None


def _once(met: dict[K, int], key: K, section: Section, what: str, advice: str = _JOIN) -> None:
    if met.setdefault(key, section.number) != section.number:
        raise LineError(section.number, f"{what} is on line {met[key]} too. {advice}")


def _text(section: Section | None, what: str) -> str:
    if section is None:
        return ""
    with on_line(section.number):
        return prose(section.text, what)


def _move_number(argument: str, line: Moves) -> int:
    heading = _MOVE_HEADING.fullmatch(argument)
    if heading is None:
        raise ParseError(f"A move's heading needs its number, as in '## Move 12'. {KEEP_AS_TEXT}")
    number = line.require(int(heading[1]))
    try:
        agrees = not heading[2] or _read_move(heading[2]) == (line.before(number).card, line.played(number))
    except ParseError:
        agrees = False
    if not agrees:
        raise ParseError(
            f"In the game, move {number} is {move_text(line, number) or 'still to come'}, not "
            f"{quote(heading[2])}. Correct one of them, or cut the heading to '## Move {number}'."
        )
    return number


def _with_move(content: Content, place: Place, number: int, section: Section, parts: list[Nested]) -> Content:
    line = content.branch(place).line
    questions: tuple[Question, ...] = ()
    met: dict[Place, int] = {}
    for part, details in parts:
        with on_line(part.number):
            if part.name == "variation":
                moves = read_moves(_LEAD_IN.sub("", part.argument).strip(QUOTES))
                content, end = with_variation(content, place, number, moves)
                if end == place:
                    raise already_played(moves[0][1], number)
                _once(met, end, part, f"Variation {quote(part.argument)}")
                content = _with_variation_notes(content, end, part, details)
            else:
                question = _question(part, details, line, number)
                if any(notes.is_same_question(question, earlier) for earlier in questions):
                    what = "a quiz" if part.name == "quiz" else "this question"
                    raise ParseError(f"Move {number} has {what} already. Remove one, or use another move.")
                questions = notes.with_question(questions, question)
    return _with_comment(content, place, number, section).with_note(place, number, questions=questions)


def _with_variation_notes(content: Content, place: Place, section: Section, parts: list[Nested]) -> Content:
    variation = content.branch(place)
    met = {variation.first.number: section.number}
    for part, _ in parts:
        with on_line(part.number):
            stated = _MOVE_HEADING.fullmatch(part.argument)
            if stated and int(stated[1]) not in variation.numbers:
                own = listed(variation.numbers)
                raise ParseError(f"The variation above has no move {stated[1]} of its own, only {own}.")
            number = _move_number(part.argument, variation.line)
            _once(met, number, part, f"This variation's move {number}")
            content = _with_comment(content, place, number, part)
    return _with_comment(content, place, variation.first.number, section)


def _with_comment(content: Content, place: Place, number: int, section: Section) -> Content:
    with section.setting("mark") as value:
        mark = notes.read_mark(value)
    with section.setting("highlight") as value:
        highlight = read_highlight(value, content.branch(place).line.after(number))
    return content.with_note(place, number, comment=_text(section, "comment"), mark=mark, highlight=highlight)


def _question(section: Section, details: list[Nested], line: Moves, number: int) -> Question:
    with section.setting("highlight") as value:
        highlight = read_highlight(value, line.before(number).board)
    return replace(
        _quiz(section, details, line, number) if section.name == "quiz" else _ask(section, details),
        explanation=_text(_only(details, "explanation"), "explanation"),
        hint=_text(_only(details, "hint"), "hint"),
        highlight=highlight,
    )


def _quiz(section: Section, details: list[Nested], line: Moves, number: int) -> Question:
    position = notes.with_card(line, number)
    with section.setting("within") as value:
        within = read_within(value)
    with section.setting("accept") as value:
        accept = read_squares(value, position)
    feedback = _feedback(details, position.board.require_legal)
    return make_quiz(position, section.text, within, accept, feedback, "")


def _ask(section: Section, details: list[Nested]) -> Question:
    if section.as_typed("choice"):
        return _choice(section, details)
    with section.setting("answer") as value:
        if not value:
            raise ParseError("This question has no answer. Add a line like '- answer: 7/46'.")
        answer = Number.parse(value)
    with section.setting("tolerance") as value:
        tolerance = read_tolerance(value, answer)
    feedback = _feedback(details, lambda wrong: read_wrong_number(wrong, answer))
    return make_ask(section.text, answer, tolerance, feedback, "")


def _choice(section: Section, details: list[Nested]) -> Question:
    choices = read_choices(section.as_typed("choice"))
    if not section.as_typed("answer"):
        raise ParseError(f"This question has no answer. Add a line like '- answer: {choices[0]}'.")
    with section.setting("answer"):
        answer = read_choice(section.as_typed("answer")[0].strip(), choices)
    feedback = _feedback(details, lambda wrong: read_wrong_choice(wrong, answer, choices), as_typed=True)
    with section.setting("tolerance") as tolerance:
        return make_ask(section.text, answer, tolerance, feedback, "", choices)


def _feedback(parts: list[Nested], read: Callable[[str], K], *, as_typed: bool = False) -> dict[K, str]:
    """The feedback for each wrong square, number or choice."""
    met: dict[K, int] = {}
    texts: dict[K, str] = {}
    for section, _ in parts:
        if section.name == "feedback":
            argument = _LEAD_IN.sub("", section.argument).strip(QUOTES)
            with on_line(section.number):
                key = read(section.typed_argument.strip() if as_typed else argument)
            _once(met, key, section, f"Feedback {quote(argument)}")
            texts[key] = _text(section, "feedback")
    return texts
