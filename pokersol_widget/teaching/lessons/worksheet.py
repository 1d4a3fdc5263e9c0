"""A lesson's worksheet, built from what may be in it: the title, instructions, and each question with its board."""

from itertools import groupby
from typing import NamedTuple

from ...engine.board import Board
from ...engine.position import Position
from ..questions import Quiz, accepted
from .content import ChapterContent, Content, Place
from .moves import Moves
from .reading import Route, Step, main_steps, position_at

INSTRUCTIONS = (
    "Cards come one at a time from a shuffled deck, and each goes on an empty square for good. "
    "Every row and column then scores as a poker hand. Answer each question from its own board."
)


class Worksheet(NamedTuple):
    route: Route
    #: What its author should be told.
    problems: list[str]


def worksheet(content: Content, instructions: str = "") -> Worksheet:
    left_out = given_away(content)
    asked = [step for step in main_steps(content) if step.question and step not in left_out]
    chapters: list[ChapterContent] = []
    steps = [Step("introduction", Place())]
    for index, group in groupby(asked, lambda step: step.place.chapter):
        own, line = list(group), content.chapters[index].line
        first, last = (line.positions.index(position_at(content, step)) for step in (own[0], own[-1]))
        steps += [Step("question", Place(len(chapters)), step.number, step.question) for step in own]
        between = Moves(line.positions[first : last + 1], line.squares[first:last])
        chapters.append(ChapterContent(between, title=f"Chapter {index + 1}"))
    problems = [
        f"The worksheet leaves out the quiz at {_where(content, quiz)}, since the board for "
        f"{_where(content, other)} shows its answer. To keep it, remove the questions there."
        for quiz, other in reversed(left_out.items())
    ]
    if not asked:
        chapters.append(ChapterContent(Moves((content.chapters[0].line.start,))))
        problems.append("This lesson has no questions, so its worksheet has none. Add a quiz or a question.")
    sheet = Content(tuple(chapters), content.title, instructions or INSTRUCTIONS)
    return Worksheet(Route(sheet, [*steps, Step("end", Place(len(chapters) - 1))]), problems)


def given_away(content: Content) -> dict[Step, Step]:
    """The quizzes that a worksheet must leave out, each with a question whose board shows its answer."""
    positions = {step: position_at(content, step) for step in main_steps(content) if step.question}
    kept: list[Step] = []
    found = {}
    # The fullest boards come first, since one that is left out gives nothing away.
    for step, position in sorted(positions.items(), key=lambda entry: -entry[1].board.count):
        if shown := [other for other in kept if _answers(positions[other].board, step, position)]:
            found[step] = shown[-1]
        else:
            kept.append(step)
    return found


def _answers(board: Board, step: Step, position: Position) -> bool:
    """Whether a board grew from a quiz's, and has its card on a right square."""
    cards = set(board.items())
    if not isinstance(step.question, Quiz) or not cards > set(position.board.items()):
        return False
    right = accepted(step.question, position)
    # Where every square is right there is nothing to give away.
    return len(right) < len(position.legal) and any((one, position.card) in cards for one in right)


def _where(content: Content, step: Step) -> str:
    chapter = f" of {content.chapter_title(step.place.chapter)!r}" if len(content.chapters) > 1 else ""
    return f"move {step.number}{chapter}"
