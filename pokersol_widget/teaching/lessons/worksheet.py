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
from .main_line import MainLine
from .notes import Ask, Question, Quiz
from .steps import Step, main_steps, position_at


class Worksheet(NamedTuple):
    content: Content
    steps: list[Step]
    #: A sentence for each question whose answer can still be seen, saying where.
    leaks: list[str]


@dataclass(frozen=True)
class _Secret:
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
            is_telling = not answer.is_count or answer.figures > 2
            return is_telling and bool(re.search(rf"(?<![\d./]){re.escape(answer.text)}(?![\d/]|\.\d)", text))
        card = self.position.card
        assert card is not None
        return any(
            re.search(rf"\b(?:{card}\b|{card.symbol}|(?i:{card.name}))", sentence)
            and re.search(rf"\b(?:{'|'.join(map(str, self.right))})\b", sentence)
            for sentence in re.split(r"[.?!]\s|\n\n", text)
        )


def worksheet(content: Content) -> Worksheet:
    """Keep every question, and what comes before a chapter's first question unless it shows an answer."""
    secrets = list(_secrets(content))
    if not secrets:
        return Worksheet(content, main_steps(content), [])
    named = [replace(one, title=content.chapter_title(at)) for at, one in enumerate(content.chapters)]
    chapters = tuple(filter(None, (_bare_chapter(chapter, secrets) for chapter in named)))
    bare = Content(chapters, content.title, _unless_telling(content.introduction, secrets))
    asked: set[int] = set()
    steps = []
    for step in main_steps(bare):
        if step.question:
            asked.add(step.place.chapter)
        if step.kind != "move" or step.place.chapter not in asked:
            steps.append(step)
    return Worksheet(bare, steps, list(filter(None, (_leak(secret, bare, steps) for secret in secrets))))


def _secrets(content: Content) -> Iterator[_Secret]:
    for step in main_steps(content):
        if question := step.question:
            position, is_quiz = position_at(content, step), isinstance(question, Quiz)
            right = advice.accepted(question, position) if isinstance(question, Quiz) else ()
            # Where every square is right there is nothing to give away.
            right = right if len(right) < len(position.legal) else ()
            name = f"The {'quiz' if is_quiz else 'question'} at {_where(content, step)}"
            yield _Secret(name, question, position, right)


def _bare_chapter(chapter: ChapterContent, secrets: list[_Secret]) -> ChapterContent | None:
    line = chapter.line
    asked = [number for number, note in chapter.notes.items() if note.questions]
    stop = next((number for number in chapter.numbers if _shows(chapter, number, secrets)), None)
    if not asked and (stop == chapter.numbers.start or any(one.is_on(line.start.board) for one in secrets)):
        return None
    notes = {
        number: _bare_note(note, secrets)
        for number, note in chapter.notes.items()
        if not stop or number < stop
    }
    for number in asked:
        notes[number] = Note(questions=chapter.notes[number].questions)
    if stop:
        kept = max([stop, *asked]) - chapter.numbers.start
        line = MainLine(line.positions[: kept + 1], line.squares[:kept])
    return replace(
        chapter, line=line, notes=notes, introduction=_unless_telling(chapter.introduction, secrets)
    )


def _bare_note(note: Note, secrets: list[_Secret]) -> Note:
    branches = tuple(
        variation
        for variation in note.branches
        if not any(_gives_away(part, secrets) for part in (variation, *variation.variations()))
    )
    return replace(note, comment=_unless_telling(note.comment, secrets), branches=branches)


def _gives_away(variation: Branch, secrets: list[_Secret]) -> bool:
    """Whether a variation tells an answer, or on any board plays a quiz's card on a right square."""
    return any(
        (card == secret.position.card and square in secret.right)
        or secret.is_at(variation.line.before(number))
        or _tells(variation.note(number).comment, secret)
        for number, card, square in variation.line.moves
        for secret in secrets
    )


def _shows(branch: Branch, number: int, secrets: list[_Secret]) -> bool:
    before, after = branch.line.before(number), branch.line.after(number)
    return any(secret.is_at(before) or secret.is_on(after) for secret in secrets)


def _tells(text: str, secret: _Secret) -> bool:
    return bool(text and (secret.right or isinstance(secret.question, Ask))) and secret.is_in(text)


def _unless_telling(text: str, secrets: list[_Secret]) -> str:
    """A text without the paragraphs that give an answer."""
    return "\n\n".join(part for part in text.split("\n\n") if not any(_tells(part, one) for one in secrets))


def _leak(secret: _Secret, bare: Content, steps: list[Step]) -> str:
    """What a later question cannot do without may still show an answer."""
    for step in steps:
        if step.question and step.question is not secret.question:
            opening, other = f"{secret.name} cannot be protected", f"the question at {_where(bare, step)}"
            if secret.is_on(position_at(bare, step).board):
                return f"{opening}: the board of {other} shows its answer."
            if _tells(step.question.prompt, secret):
                return f"{opening}: the wording of {other} seems to give its answer."
    return ""


def _where(content: Content, step: Step) -> str:
    chapter = f" of {content.chapter_title(step.place.chapter)!r}" if len(content.chapters) > 1 else ""
    return f"move {step.number}{chapter}"
