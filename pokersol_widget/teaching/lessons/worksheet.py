"""A lesson without its answers, and the questions whose answers it cannot hide."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...engine.board import Board
from ...engine.position import Position
from ...engine.squares import Square
from . import advice
from .content import Branch, ChapterContent, Content, Note
from .moves import Moves
from .notes import Ask, Question, Quiz
from .steps import Step, main_steps, position_at


class Worksheet(NamedTuple):
    content: Content
    steps: list[Step]
    #: A sentence for each question whose answer can still be seen, saying where.
    leaks: list[str]


@dataclass(frozen=True)
class _Key:
    """A question's answer, which the worksheet must not show."""

    name: str
    question: Question
    position: Position
    #: A quiz's right squares.
    right: tuple[Square, ...]

    def is_on(self, board: Board) -> bool:
        """Whether a board grew from the quiz's, and has its card on a right square."""
        cards = set(board.items())
        is_placed = any((square, self.position.card) in cards for square in self.right)
        return is_placed and cards.issuperset(self.position.board.items())

    def is_at(self, position: Position) -> bool:
        """Whether a position is the question's own, under any table."""
        return (position.board, position.card) == (self.position.board, self.position.card)

    def is_in(self, text: str) -> bool:
        """Whether a text has a number's answer, or a sentence with both a quiz's card and a right square."""
        if isinstance(self.question, Ask):
            answer, text = self.question.answer, re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text)
            # A short count is too common to mean anything.
            is_distinctive = not answer.is_count or answer.figures > 2
            return is_distinctive and bool(
                re.search(rf"(?<![\d./]){re.escape(answer.text)}(?![\d/]|\.\d)", text)
            )
        card = self.position.card
        assert card is not None
        return bool(self.right) and any(
            re.search(rf"\b(?:{card}\b|{card.symbol}|(?i:{card.name}))", sentence)
            and re.search(rf"\b(?:{'|'.join(map(str, self.right))})\b", sentence)
            for sentence in re.split(r"[.?!]\s|\n\n", text)
        )


def worksheet(content: Content) -> Worksheet:
    """Keep every question, and what comes before a chapter's first question unless it shows an answer."""
    keys = list(_keys(content))
    if not keys:
        return Worksheet(content, main_steps(content), [])
    named = [replace(one, title=content.chapter_title(at)) for at, one in enumerate(content.chapters)]
    chapters = tuple(filter(None, (_chapter_without_answers(chapter, keys) for chapter in named)))
    stripped = Content(chapters, content.title, _text_without_answers(content.introduction, keys))
    asked: set[int] = set()
    steps = []
    for step in main_steps(stripped):
        if step.question:
            asked.add(step.place.chapter)
        if step.kind != "move" or step.place.chapter not in asked:
            steps.append(step)
    return Worksheet(stripped, steps, list(filter(None, (_leak(key, stripped, steps) for key in keys))))


def _keys(content: Content) -> Iterator[_Key]:
    for step in main_steps(content):
        if question := step.question:
            position = position_at(content, step)
            right = advice.accepted(question, position) if isinstance(question, Quiz) else ()
            # Where every square is right there is nothing to give away.
            right = right if len(right) < len(position.legal) else ()
            name = f"the {'quiz' if isinstance(question, Quiz) else 'question'} at {_where(content, step)}"
            yield _Key(name, question, position, right)


def _chapter_without_answers(chapter: ChapterContent, keys: list[_Key]) -> ChapterContent | None:
    line = chapter.line
    asked = [number for number, note in chapter.notes.items() if note.questions]
    stop = next((number for number in chapter.numbers if _shows(chapter, number, keys)), None)
    if not asked and (stop == chapter.numbers.start or any(one.is_on(line.start.board) for one in keys)):
        return None
    notes = {
        number: _note_without_answers(note, keys)
        for number, note in chapter.notes.items()
        if not stop or number < stop
    }
    for number in asked:
        notes[number] = Note(questions=chapter.notes[number].questions)
    if stop:
        kept = max([stop, *asked]) - chapter.numbers.start
        line = Moves(line.positions[: kept + 1], line.squares[:kept])
    return replace(
        chapter, line=line, notes=notes, introduction=_text_without_answers(chapter.introduction, keys)
    )


def _note_without_answers(note: Note, keys: list[_Key]) -> Note:
    branches = tuple(
        variation
        for variation in note.branches
        if not any(_gives_away(part, keys) for part in (variation, *variation.variations()))
    )
    return replace(note, comment=_text_without_answers(note.comment, keys), branches=branches)


def _gives_away(variation: Branch, keys: list[_Key]) -> bool:
    """Whether a variation's comments give an answer, or it plays a quiz's card on a right square."""
    return any(
        (card == key.position.card and square in key.right)
        or key.is_at(variation.line.before(number))
        or key.is_in(variation.note(number).comment)
        for number, card, square in variation.line.moves
        for key in keys
    )


def _shows(branch: Branch, number: int, keys: list[_Key]) -> bool:
    before, after = branch.line.before(number), branch.line.after(number)
    return any(key.is_at(before) or key.is_on(after) for key in keys)


def _text_without_answers(text: str, keys: list[_Key]) -> str:
    """A text without the paragraphs that give an answer."""
    return "\n\n".join(part for part in text.split("\n\n") if not any(key.is_in(part) for key in keys))


def _leak(key: _Key, stripped: Content, steps: list[Step]) -> str:
    """A warning if another question's board or wording, which has to stay, shows this answer."""
    for step in steps:
        if step.question and step.question is not key.question:
            other = f"the question at {_where(stripped, step)}"
            if key.is_on(position_at(stripped, step).board):
                return (
                    f"The worksheet gives away {key.name}: the board for {other} has its card on a right square. "
                    "To hide it, remove one of the two questions."
                )
            if key.is_in(step.question.prompt):
                return f"The worksheet may give away {key.name}: {other} seems to state its answer. Reword that one."
    return ""


def _where(content: Content, step: Step) -> str:
    chapter = f" of {content.chapter_title(step.place.chapter)!r}" if len(content.chapters) > 1 else ""
    return f"move {step.number}{chapter}"
