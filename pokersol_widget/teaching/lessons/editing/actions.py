"""What the editor's buttons and squares do to a lesson. Each is a request's name and its arguments."""

import secrets
from collections.abc import Callable
from typing import Any

from ....engine.board import Board
from ....engine.errors import ParseError, PokerSolitaireError, quote
from ....engine.game import Game
from ....engine.position import Position
from ....engine.squares import Square
from ...answers import Number
from .. import from_review
from ..content import Place
from ..lesson import Lesson
from ..main_line import MainLine
from ..notes import Ask
from .fields import question_at, question_parts, with_parts

ACTIONS: dict[str, Callable[..., None]] = {}


def _action(function: Callable[..., None]) -> Callable[..., None]:
    ACTIONS[function.__name__] = function
    return function


def with_random_card(line: MainLine) -> MainLine:
    """A card in hand, if there is room for one and none is there. The author can retype it."""
    end = line.end
    return line if end.card or end.board.is_full else line.holding(secrets.choice(end.unseen))


@_action
def mark(lesson: Lesson, move: int, mark: str) -> None:
    lesson.annotate(move, mark=mark)


@_action
def highlight(lesson: Lesson, move: int, square: str = "", line: str = "") -> None:
    lesson.annotate(move, highlight=_toggled(lesson.content.chapters[0].note(move).highlight, square or line))


@_action
def variation(lesson: Lesson, move: int, square: str) -> None:
    if square not in dict(lesson.content.chapters[0].note(move).variations):
        lesson.variation(move, square)


@_action
def quiz(lesson: Lesson, move: int) -> None:
    if all(isinstance(question, Ask) for question in lesson.content.chapters[0].note(move).questions):
        lesson.quiz(move)


@_action
def ask(lesson: Lesson, move: int, prompt: str, answer: str) -> None:
    asked = [question.prompt for question in lesson.content.chapters[0].note(move).questions if isinstance(question, Ask)]
    if prompt.strip() in asked:
        raise PokerSolitaireError(f"Move {move} asks just this already. Change the wording.")
    lesson.ask(move, prompt, answer)


@_action
def accept(lesson: Lesson, move: int, question: int, square: str | None) -> None:
    """Add a square to a quiz's list or take it off. With no square, go back to the engine's choice."""
    listed = [str(one) for one in _parts(lesson, move, question)["accept"]]
    squares = _toggled(tuple(listed), square) if square else []
    lesson.change(lambda content: with_parts(content, move, question, accept=squares, within=None))


@_action
def feedback(lesson: Lesson, move: int, question: int, square: str = "", wrong: str = "") -> None:
    texts = _parts(lesson, move, question)["feedback"]
    texts.setdefault(str(Square.parse(square)) if square else Number.parse(wrong).text, "")
    lesson.change(lambda content: with_parts(content, move, question, feedback=texts))


@_action
def remove_feedback(lesson: Lesson, move: int, question: int, wrong: str) -> None:
    texts = {key: text for key, text in _parts(lesson, move, question)["feedback"].items() if key != wrong}
    lesson.change(lambda content: with_parts(content, move, question, feedback=texts))


@_action
def remove(lesson: Lesson, move: int, variation: str | None = None, question: int | None = None) -> None:
    lesson.remove(move, variation=variation, question=question)


@_action
def place(lesson: Lesson, move: int, square: str) -> None:
    if lesson.content.chapters[0].line.played(move):
        raise PokerSolitaireError(f"Move {move} has been played. Take it back first.")
    lesson.change(lambda content: content.with_branch(Place(), content.chapters[0].with_line(with_random_card(content.chapters[0].line.placing(square)))))


@_action
def take_back(lesson: Lesson) -> None:
    lesson.change(lambda content: content.with_branch(Place(), content.chapters[0].with_line(content.chapters[0].line.shortened())))


@_action
def scoring(lesson: Lesson, value: str) -> None:
    lesson.change(lambda content: content.with_branch(Place(), content.chapters[0].with_line(content.chapters[0].line.rescored(value))))


@_action
def start(lesson: Lesson, text: str) -> None:
    """Follow a pasted board, saved game or result code, or start on an empty grid of the kind named."""
    words, table = text.lower().split(), lesson.content.chapters[0].line.start.scoring
    if not words:
        raise ParseError(f"{quote(text)} is empty. Paste a board, a saved game or a result code.")
    if words[0] == "poker":
        line = MainLine.of(Game.from_text(text))
    elif len(words) == 1 and words[0] not in ("fixed", "floating") and not set(text) & set(",;/|"):
        line = MainLine.of(Game.from_code(text))
    else:
        board = Board(grid=words[0]) if words in (["fixed"], ["floating"]) else Board.parse(text)
        line = with_random_card(MainLine.of(Position(board, None, table)))
    lesson.change(lambda content: content.with_branch(Place(), content.chapters[0].with_game(line)))


@_action
def draft(lesson: Lesson) -> None:
    lesson.change(from_review.with_draft)


def _parts(lesson: Lesson, move: int, question: int) -> dict[str, Any]:
    return question_parts(question_at(lesson.content, move, question))


def _toggled(names: tuple[str, ...], name: str) -> list[str]:
    return [other for other in names if other != name] if name in names else [*names, name]
