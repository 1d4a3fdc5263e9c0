"""What the editor's buttons and squares do to a lesson."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...engine.board import Board
from ...engine.cards import Card
from ...engine.errors import ParseError, PokerSolitaireError
from ...engine.formats.board_text import split_position
from ...engine.game import Game
from ...engine.position import Position
from ...engine.scoring import Scoring
from ...engine.squares import Square
from ...engine.text import tidy
from ...views.blocks import Request
from ..answers import Number
from ..lessons import from_review
from ..lessons.authoring import Chapter
from ..lessons.content import Branch, ChapterContent, Place
from ..lessons.lesson import Lesson
from ..lessons.moves import Moves
from ..lessons.notes import is_same_question, read_title, with_question
from ..lessons.variations import with_variation
from ..questions import Choice, Quiz, make_ask, read_choice
from .fields import choices_in, question_at, question_parts, with_parts
from .pages import Page


def with_random_card(line: Moves) -> Moves:
    """A card in hand, if there is room for one and none is there. The author can retype it."""
    end = line.end
    return line if end.card or end.board.is_full else line.holding(secrets.choice(end.unseen))


def read_game(text: str, table: Scoring) -> Moves:
    """A pasted position, saved game or result code, or an empty grid of the kind named.

    A bare board gets ``table``, and a card at random.
    """
    words = tidy(text, "a game").lower().split()
    if not words:
        raise ParseError("The box is empty. Paste a board, a position, a saved game or a result code.")
    if words[0] == "poker":
        return Moves.of(Game.from_text(text))
    if words in (["fixed"], ["floating"]):
        return with_random_card(Moves.of(Position(Board(grid=words[0]), None, table)))
    if re.match(r"ps(?!\.)", words[0]) or (len(words) == 1 and not set(text) & set(",;/|")):
        return Moves.of(Game.from_code(text))
    if split_position(text).table is not None:
        return Moves.of(Position(text))
    return with_random_card(Moves.of(Position(text, None, table)))


def edit(change: str, fields: Mapping[str, str] | None = None, **arguments: object) -> Request:
    """The request for one of the ``Actions``. ``fields`` names the fields that give its other arguments.

    A field whose name starts with "new/" is not in the lesson, so only such a request sends its text.
    """
    return {"type": "edit", "action": change, "from": fields or {}, **arguments}


class Actions:
    """Changes made from one page. Afterwards ``page`` is the page to show, and ``focus`` the field to type in."""

    def __init__(self, lesson: Lesson, page: Page) -> None:
        self._lesson, self._content, self._place = lesson, lesson.content, page.place
        self._branch = lesson.content.branch(page.place)
        self.page, self.focus = page, ""

    def mark(self, mark: str) -> None:
        self._lesson.at(self._place).annotate(self.page.number, mark=mark)

    def highlight(self, name: str) -> None:
        names = _toggled(self.page.note(self._content).highlight, name)
        self._lesson.at(self._place).annotate(self.page.number, highlight=names)

    def place(self, square: str) -> None:
        """Make the chapter's next move."""
        if self._branch.line.played(self.page.number):
            raise PokerSolitaireError(f"Move {self.page.number} has been played. Take it back first.")
        line = with_random_card(self._branch.line.placing(square))
        self._put(self._branch.with_line(line))
        self.page = Page(self._place, line.numbers[-1])

    def variation(self, number: int, card: Card, square: str) -> None:
        """Play a card at a move, and go to that move. It is added to the tree unless the tree has it."""
        content, place = with_variation(self._content, self._place, number, [(card, Square.parse(square))])
        self._lesson.change(lambda _: content)
        self.page = Page(place, number)
        if place != self._place:
            self.focus = f"{self.page}/comment"

    def take_back(self) -> None:
        line = self._branch.line.shortened()
        self._put(self._branch.with_line(line))
        self.page = Page(self._place, line.numbers[-1])

    def cut(self) -> None:
        """Remove a variation's move and those after it. Another variation of that move takes its place."""
        number, line = self.page.number, self._branch.line
        if number == line.numbers.start:
            self._lesson.at(self._place.parent).remove(number, variation=str(self._branch.first))
            return
        notes = {at: note for at, note in self._branch.notes.items() if at < number}
        line = Moves((line.start,)).playing(*line.moves[: number - line.numbers.start])
        kept = Branch(line, notes)
        if others := self._branch.note(number).branches:
            kept = Branch(line.playing(*others[0].line.moves), {**notes, **others[0].notes})
            kept = kept.with_note(number, branches=others[1:])
        self._put(kept)

    def quiz(self) -> None:
        if not any(isinstance(question, Quiz) for question in self.page.note(self._content).questions):
            self._chapter().quiz(self.page.number)
            self._focus_last_question("prompt")

    def ask(self, prompt: str, answer: str, choices: str | None = None) -> None:
        new = make_ask(prompt, answer, None, None, "", None if choices is None else choices_in(choices))
        questions = self.page.note(self._content).questions
        if any(is_same_question(old, new) for old in questions):
            raise PokerSolitaireError(f"Move {self.page.number} asks just this already. Change the wording.")
        self._put(self._branch.with_note(self.page.number, questions=with_question(questions, new)))
        self._focus_last_question("answer")

    def accept(self, question: int, square: str | None) -> None:
        """Add a square to a quiz's list or take it off. With no square, go back to the engine's choice."""
        listed = tuple(map(str, self._parts(question)["accept"]))
        self._change_question(question, accept=_toggled(listed, square) if square else [], within=None)

    def feedback(self, question: int, square: str = "", wrong: str = "") -> None:
        if isinstance(asked := question_at(self._content, self.page, question), Choice):
            key = read_choice(wrong, asked.choices)
        else:
            key = str(Square.parse(square)) if square else Number.parse(wrong).text
        texts = self._parts(question)["feedback"]
        self._change_question(question, feedback=texts | {key: texts.get(key, "")})
        self.focus = f"{self.page}/question/{question}/feedback/{key}"

    def remove_feedback(self, question: int, wrong: str) -> None:
        texts = self._parts(question)["feedback"]
        self._change_question(question, feedback={key: texts[key] for key in texts if key != wrong})

    def remove(self, variation: str | None = None, question: int | None = None) -> None:
        self._lesson.at(self._place).remove(self.page.number, variation=variation, question=question)

    def scoring(self, value: str) -> None:
        self._put(self._branch.with_line(self._branch.line.rescored(value)))

    def draft(self) -> None:
        self._lesson.change(lambda content: from_review.with_draft(content, self._place.chapter))

    def start(self, text: str) -> None:
        """Follow another game in this chapter."""
        self._put(self._branch.with_game(read_game(text, self._branch.line.start.scoring)))

    def add_chapter(self, text: str | None = None, title: str = "") -> None:
        """Add a chapter after the last: of a game given as text, or else of this page's position."""
        position = self.page.position(self._content)
        line = with_random_card(Moves.of(position)) if text is None else read_game(text, position.scoring)
        chapters = (*self._content.chapters, ChapterContent(line, title=read_title(title, "")))
        self._lesson.change(lambda content: replace(content, chapters=chapters))
        self.page = Page(Place(len(chapters) - 1))
        self.focus = f"{self.page}/{'introduction' if title else 'title'}"

    def move_chapter(self, by: int) -> None:
        chapters, at = list(self._lesson.chapters), self._place.chapter
        to = min(max(at + by, 0), len(chapters) - 1)
        chapters.insert(to, chapters.pop(at))
        self._lesson.chapters = chapters
        self.page = Page(Place(to))

    def remove_chapter(self) -> None:
        self._lesson.chapters = [one for one in self._lesson.chapters if one != self._chapter()]

    def _focus_last_question(self, part: str) -> None:
        self.focus = f"{self.page}/question/{len(self.page.note(self._lesson.content).questions)}/{part}"

    def _chapter(self) -> Chapter:
        return self._lesson.chapters[self._place.chapter]

    def _put(self, branch: Branch) -> None:
        self._lesson.change(lambda content: content.with_branch(self._place, branch))

    def _parts(self, question: int) -> dict[str, Any]:
        return question_parts(question_at(self._content, self.page, question))

    def _change_question(self, question: int, **parts: Any) -> None:
        self._lesson.change(lambda content: with_parts(content, self.page, question, **parts))


def _toggled(names: tuple[str, ...], name: str) -> list[str]:
    return [other for other in names if other != name] if name in names else [*names, name]
