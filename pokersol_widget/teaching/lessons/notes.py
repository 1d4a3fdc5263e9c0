"""The checks on a lesson's titles and marks, and on the questions that one move may have."""

from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.position import Position
from ...engine.text import QUOTES, tidy
from ...wording import listed
from ..prose import prose
from ..questions import Question, Quiz
from .moves import Moves

MAX_TITLE = 200
MAX_QUESTIONS = 20

MARKS = {
    "!!": "brilliant",
    "!": "good",
    "!?": "interesting",
    "?!": "doubtful",
    "?": "mistake",
    "??": "blunder",
}


def read_title(text: object, default: str = "Untitled lesson") -> str:
    title = " ".join(prose(text, "title").split())
    if len(title) > MAX_TITLE:
        raise PokerSolitaireError(
            f"The title {quote(text)} is too long. The limit is {MAX_TITLE} characters."
        )
    return title or default


def read_mark(text: object) -> str:
    mark = "".join(tidy(text, "a mark").split()).strip(QUOTES)
    if mark and mark not in MARKS:
        raise ParseError(f"{quote(text)} is not a mark. Use {listed(MARKS, 'or')}")
    return mark


def with_card(line: Moves, number: int) -> Position:
    """The position before a move, which must have a card to place."""
    position = line.before(number)
    if position.card is None:
        raise PokerSolitaireError(
            f"Move {number} has no card in hand, so there is no square to choose. "
            "Give the position a card, or ask for a number."
        )
    return position


def with_question(questions: tuple[Question, ...], new: Question) -> tuple[Question, ...]:
    """Add a question, or put it in place of the same one, so that running a cell again adds nothing."""
    if any(is_same_question(old, new) for old in questions):
        return tuple(new if is_same_question(old, new) else old for old in questions)
    if len(questions) >= MAX_QUESTIONS:
        raise PokerSolitaireError(f"A move can have {MAX_QUESTIONS} questions at most. Use another move.")
    return (*questions, new)


def is_same_question(one: Question, other: Question) -> bool:
    """A move can have only one quiz, so any two quizzes count as the same. Others go by their wording."""
    is_quiz = isinstance(one, Quiz)
    return is_quiz == isinstance(other, Quiz) and (is_quiz or one.prompt == other.prompt)
