"""One page of a lesson as the editor shows it: its form, its board and its list of moves."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import TypedDict

from ...engine.cards import Card
from ...engine.errors import PokerSolitaireError
from ...engine.position import Position
from ...views import blocks
from ...views.blocks import Block, action
from ...views.grid import BoardJson, GridMarks, LineMark, SquareMark, board_json
from ...views.markdown import markdown_html
from ..lessons import advice
from ..lessons.content import Branch, Content, Note, Place
from ..lessons.reader import losses_json, name_of
from ..lessons.variations import dealt_card
from ..questions import Quiz, accepted
from .fields import fields_of
from .pages import Page

MARKDOWN = r"Markdown, with $\LaTeX$"

_MARKUP = re.compile(r"[$*_`#[|>\\~]|^ *(-|\d+\.) ", re.MULTILINE)


@dataclass
class Choices:
    """What the author has chosen on one page. It is forgotten when the page is left."""

    tool: str = ""
    #: The card to play in a variation, if it is not the one that was dealt.
    card: Card | None = None
    #: The question that is open, counted from 1, or 0 for the newest.
    question: int = 0


@dataclass(frozen=True)
class Form:
    content: Content
    page: Page
    choices: Choices
    folds: set[str]

    @property
    def chapter(self) -> Place:
        """The chapter in view. The conclusion goes with the last."""
        return Place(len(self.content.chapters) - 1 if self.page.at == "end" else self.page.place.chapter)

    @property
    def branch(self) -> Branch:
        return self.content.branch(self.page.place)

    @property
    def note(self) -> Note:
        return self.page.note(self.content)

    @property
    def position(self) -> Position:
        return self.page.position(self.content)

    @property
    def quiz(self) -> int:
        """The quiz's place among the move's questions, counted from 1, or 0."""
        return next((at for at, one in enumerate(self.note.questions, start=1) if isinstance(one, Quiz)), 0)

    @property
    def tools(self) -> list[str]:
        """What a click on the board can do here, with the usual one first."""
        if isinstance(self.page.at, str):
            return []
        line, number = self.branch.line, self.page.at
        is_variations_end = bool(self.page.place.forks) and number == self.branch.numbers[-1]
        has = {
            "place": self.position.card and not line.played(number),
            "continue": is_variations_end and not line.end.board.is_full,
            "variation": True,
            "highlight": True,
            "accept": self.quiz,
            "feedback": self.quiz,
        }
        return [tool for tool in has if has[tool]]

    @property
    def tool(self) -> str:
        return self.choices.tool if self.choices.tool in self.tools else next(iter(self.tools), "")

    @property
    def to_play(self) -> Position:
        """The board that a click plays on, with the card that it plays."""
        before = self.position
        if self.tool not in ("variation", "continue"):
            return before
        board = self.branch.line.end.board if self.tool == "continue" else before.board
        cards = (self.choices.card, self.dealt)
        return Position(
            board, next((card for card in cards if card and card not in board.cards), None), before.scoring
        )

    @property
    def dealt(self) -> Card | None:
        """The card that a variation's next move takes, unless the author chooses another."""
        with suppress(PokerSolitaireError):
            return dealt_card(self.content, self.page.place, self.page.number + (self.tool == "continue"))
        return None

    def field(
        self, name: str, label: str, *, rows: int | None = None, placeholder: str | None = None
    ) -> Block:
        """A field of the lesson. One with rows holds Markdown."""
        value = fields_of(self.content, self.page)[name]
        # Text with no markup looks the same to a reader, so it needs no preview.
        html = markdown_html(value) if rows and _MARKUP.search(value) else ""
        return {**blocks.field(name, label, rows=rows, placeholder=placeholder), "value": value, "html": html}

    def fold(self, label: str, name: str) -> Block:
        """A button that opens and closes a form. The form's fields have names that start with the fold's."""
        is_open = name in self.folds
        return action(label, {"type": "fold", "name": name, "on": not is_open}, expanded=is_open)

    def tool_button(self, label: str, tool: str) -> Block | None:
        if tool not in self.tools:
            return None
        return action(label, {"type": "tool", "tool": tool}, pressed=tool == self.tool)


_INSTRUCTIONS = {
    "place": "Click a square to play the {card} there.",
    "continue": "Click a square to go on with the {card}.",
    "variation": "Click another square for the {card} to start a variation.",
    "accept": "Click each square that the quiz should accept.",
    "feedback": "Click a square to write the feedback that it gets.",
}


class BoardView(TypedDict):
    board: BoardJson
    marks: GridMarks
    instruction: str


def board_view(form: Form) -> BoardView:
    tool = form.tool
    if not tool:
        return _view(form.position, {}, "Choose a move in the list to write about it.")
    note, line, number = form.note, form.branch.line, form.page.number
    squares: defaultdict[str, SquareMark] = defaultdict(SquareMark)
    lines: defaultdict[str, LineMark] = defaultdict(LineMark)
    marks: GridMarks = {"squares": squares, "lines": lines, "onSquare": "square"}
    if tool not in ("accept", "feedback"):
        for name in note.highlight:
            if " " in name:
                lines[name]["lit"] = True
            else:
                squares[name]["ring"] = True
    if played := line.played(number):
        squares[str(played)]["tag"] = f"{number if form.page.place.forks else 'played'} {note.mark}".strip()
    if tool != "continue":
        for variation in note.branches:
            squares[str(variation.first.square)].setdefault("tag", "variation")
    if tool == "highlight":
        after = Position(line.after(number), None, line.start.scoring)
        for name in {name for row in after.board.reach.rows() for square in row for name in square.lines}:
            if name not in after.board.hands:
                lines[name]["text"] = "clear" if name in note.highlight else "highlight"
        marks |= {"onLine": "square", "anySquare": True}
        return _view(after, marks, "Click a square, or the end of a line, to turn its highlight on or off.")
    position = form.to_play
    if position.card is None:
        return _view(position, marks, "Choose a card to play, and then click a square.")
    for square, loss in losses_json(position).items():
        squares[square]["note"] = loss
    if tool in ("accept", "feedback"):
        quiz = note.questions[form.quiz - 1]
        assert isinstance(quiz, Quiz)
        for right in quiz.accept if tool == "accept" else accepted(quiz, position):
            squares[str(right)]["ring"] = True
    else:
        marks["preview"] = name_of(position.card)
    instruction = _INSTRUCTIONS[tool].format(card=position.card.symbol)
    return _view(
        position, marks, f"{instruction} Figures are points behind the best ({advice.basis(position)})."
    )


def _view(position: Position, marks: GridMarks, instruction: str) -> BoardView:
    return {"board": board_json(position.board, position.scoring), "marks": marks, "instruction": instruction}


class ListedMove(TypedDict):
    page: str
    number: int
    card: str | None
    square: str | None
    mark: str
    asks: bool
    noted: bool
    variations: list[list["ListedMove"]]


def move_list(content: Content, place: Place) -> list[ListedMove]:
    branch = content.branch(place)
    return [
        {
            "page": str(Page(place, number)),
            "number": number,
            "card": name_of(branch.line.before(number).card),
            "square": name_of(branch.line.played(number)),
            "mark": note.mark,
            "asks": bool(note.questions),
            "noted": bool(note.comment or note.highlight),
            "variations": [move_list(content, place.into(variation.first)) for variation in note.branches],
        }
        for number, note in zip(branch.numbers, map(branch.note, branch.numbers), strict=True)
    ]
