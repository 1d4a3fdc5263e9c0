"""One page of a lesson, with the tool, the card and the folds that the author has chosen on it."""

import re
from contextlib import suppress
from dataclasses import dataclass

from ....engine.cards import Card
from ....engine.errors import PokerSolitaireError
from ....engine.position import Position
from ....teaching.lessons.content import Branch, Content, Note, Place
from ....teaching.lessons.editing.fields import fields_of
from ....teaching.lessons.editing.pages import Page
from ....teaching.lessons.notes import Quiz
from ....teaching.lessons.variations import dealt_card
from ....views.prose.markdown import markdown_html
from . import controls
from .controls import Control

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
    ) -> Control:
        """A field of the lesson. One with rows holds Markdown."""
        value = fields_of(self.content, self.page)[name]
        # Text with no markup looks the same to a reader, so it needs no preview.
        html = markdown_html(value) if rows and _MARKUP.search(value) else ""
        return controls.field(name, label, rows=rows, placeholder=placeholder) | {
            "value": value,
            "html": html,
        }

    def fold(self, label: str, name: str) -> Control:
        """A button that opens and closes a form. The form's fields have names that start with the fold's."""
        is_open = name in self.folds
        return controls.button(label, {"type": "fold", "name": name, "on": not is_open}, expanded=is_open)

    def tool_button(self, label: str, tool: str) -> Control | None:
        if tool not in self.tools:
            return None
        return controls.button(label, {"type": "tool", "tool": tool}, pressed=tool == self.tool)
