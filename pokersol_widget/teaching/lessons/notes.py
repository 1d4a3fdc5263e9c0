"""A lesson's questions, and the checks on the texts, marks and highlights that an author gives."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

from ... import wording
from ...engine.board import Board
from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.position import Position
from ...engine.squares import Square, SquareLike, split_names
from ...engine.text import QUOTES, tidy
from ...wording import listed
from ..answers import Number, NumberLike
from .moves import Moves

#: A formula between \( and \), or \[ and \].
_BRACKETED = r"\\\((?:[^\\]|\\[^()])+\\\)|\\\[(?:[^\\]|\\[^\[\]])+\\\]"

_FORMULA = re.compile(rf"\$\$[^$]+\$\$|\$[^$]+\$(?!\d)|{_BRACKETED}|```math[^`]+```")
_ANYWHERE = re.compile("\frac|\binom|\begin{|\approx|\alpha|\times|\text{|\right[])]")
# Tabs and line ends have honest uses in a formula, so they count only before the rest of a command.
_IN_FORMULA = re.compile(
    "[\a\b\f\v][a-zA-Z]+"
    "|(?:\t(?:anh?|au|binom|ext[a-z]*|frac|h(?:eta|erefore)|ilde|imes|o|op|riangle|ag)"
    "|\r(?:angle|brace|ceil|floor|ho|ight[a-z]*|m|vert)"
    "|\n(?:abla|eg|eq|geq|leq|mid|ot|otin))(?![a-zA-Z])"
)
# A line of a displayed formula may well start with e, i or u. So may any line that follows a relation.
_IN_INLINE_FORMULA = re.compile("\n[eiu](?![a-zA-Z])")
_BREAK_AFTER_RELATION = re.compile(r"(?:[=<>,]|\\(?:[lg]eq?|neq?|approx|in|sim|mid))[ \t]*\n(?=[ei])")


def eaten_command(text: str) -> str | None:
    """The first command whose backslash was taken for an escape."""
    if found := _ANYWHERE.search(text):
        return found[0]
    for formula in _FORMULA.findall(text):
        is_inline = not formula.startswith(("$$", "\\[", "```"))
        if found := _IN_FORMULA.search(formula):
            return found[0]
        if is_inline and (found := _IN_INLINE_FORMULA.search(_BREAK_AFTER_RELATION.sub(" ", formula))):
            return found[0]
    return None


K = TypeVar("K")

MAX_PROSE = 50_000
MAX_TITLE = 200
MAX_QUESTIONS = 20
MAX_FEEDBACK = 100

MARKS = {
    "!!": "brilliant",
    "!": "good",
    "!?": "interesting",
    "?!": "doubtful",
    "?": "mistake",
    "??": "blunder",
}


@dataclass(frozen=True, slots=True)
class Quiz:
    """A question whose answer is a square: one in ``accept``, or else one ``within`` so much of the best."""

    #: If it is empty, the reader is asked where the card goes.
    prompt: str
    within: Number | None = None
    accept: tuple[Square, ...] = ()
    feedback: tuple[tuple[Square, str], ...] = ()
    explanation: str = ""
    #: Shown if the reader asks for it.
    hint: str = ""
    #: Squares and lines that are lit while the question is asked.
    highlight: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Ask:
    """A question whose answer is a number."""

    prompt: str
    answer: Number
    tolerance: Number | None = None
    feedback: tuple[tuple[Number, str], ...] = ()
    explanation: str = ""
    hint: str = ""
    highlight: tuple[str, ...] = ()


Question: TypeAlias = Quiz | Ask


def prose(text: object, what: str) -> str:
    """Markdown as it is kept: with LF line ends, and no blank lines round it."""
    if not isinstance(text, str):
        raise PokerSolitaireError(f"The {what} must be text, not {quote(text)}.")
    if len(text) > MAX_PROSE:
        raise PokerSolitaireError(
            f"The {what} {quote(text)} has {wording.number(len(text))} characters "
            f"and the limit is {wording.number(MAX_PROSE)}."
        )
    if re.search("[\ud800-\udfff]", text):
        raise PokerSolitaireError(f"The {what} {quote(text)} holds a broken character. Type it again.")
    lines = re.split("\r\n|\r|\n", text.rstrip())
    first = next((at for at, line in enumerate(lines) if line.strip()), 0)
    return "\n".join(lines[first:])


def python_prose(text: object, what: str) -> str:
    """Markdown from a Python string, in which a backslash may have been lost."""
    if isinstance(text, str) and len(text) <= MAX_PROSE and (eaten := eaten_command(text)):
        raise PokerSolitaireError(
            f"The {what} holds {eaten!r}, a LaTeX command whose backslash Python took for an escape. "
            'Put an r before the quotes, as in r"$\\frac{1}{2}$".'
        )
    return prose(text, what)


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


def read_highlight(names: SquareLike | Iterable[SquareLike], board: Board) -> tuple[str, ...]:
    """Squares and lines, by their canonical names, each once."""
    return tuple(dict.fromkeys(map(board.require_shown, split_names(names))))


def read_squares(names: SquareLike | Iterable[SquareLike], position: Position) -> tuple[Square, ...]:
    """Squares that the card in hand could go on, in reading order."""
    return tuple(sorted({position.board.require_legal(name) for name in split_names(names)}))


def read_allowance(amount: NumberLike | Number | None, what: str) -> Number | None:
    if amount is None or (isinstance(amount, str) and not amount.strip()):
        return None
    number = Number.parse(amount)
    if number.value < 0:
        raise PokerSolitaireError(f"'{what}' cannot be {quote(amount)}. Use 0 or more.")
    return number


def read_tolerance(amount: NumberLike | Number | None, answer: Number) -> Number | None:
    tolerance = read_allowance(amount, "tolerance")
    if tolerance is None or not tolerance.value or "%" in tolerance.text or "%" not in answer.text:
        return tolerance
    # Beside an answer in percent, a bare 0.1 is ten percentage points, which is more than anyone means.
    if tolerance.value >= min(abs(answer.value), Fraction(1, 10)):
        raise PokerSolitaireError(
            f"A tolerance of {quote(tolerance.text)} is {float(100 * tolerance.value):g} percentage points "
            f"either side of {answer.text}. Give it a percent sign, as in '{tolerance.text}%'."
        )
    return tolerance


def read_within(amount: NumberLike | Number | None) -> Number | None:
    points = read_allowance(amount, "within")
    if points and "%" in points.text:
        raise PokerSolitaireError(f"'within' cannot be {quote(amount)}. Give it in points, such as 0.25.")
    return points if points and points.value else None


def read_wrong_number(wrong: NumberLike | Number, answer: Number) -> Number:
    number = Number.parse(wrong)
    if number.value == answer.value:
        raise PokerSolitaireError(
            f"{quote(number.text)} is the right answer, and feedback is for wrong ones. "
            "Put its text in the explanation."
        )
    return number


def with_card(line: Moves, number: int) -> Position:
    """The position before a move, which must have a card to place."""
    position = line.before(number)
    if position.card is None:
        raise PokerSolitaireError(
            f"Move {number} has no card in hand, so there is no square to choose. "
            "Give the position a card, or ask for a number."
        )
    return position


def make_quiz(
    position: Position,
    prompt: str,
    within: NumberLike | Number | None,
    accept: SquareLike | Iterable[SquareLike],
    feedback: Mapping[Any, str] | None,
    explanation: str,
) -> Quiz:
    points, squares = read_within(within), read_squares(accept, position)
    if points and squares:
        raise PokerSolitaireError(
            "A quiz accepts the squares that you list, or those within some points of the best. "
            "Give 'accept' or 'within', not both."
        )
    return Quiz(
        prose(prompt, "question"),
        points,
        squares,
        _feedback(feedback, position.board.require_legal),
        prose(explanation, "explanation"),
    )


def make_ask(
    prompt: str,
    answer: NumberLike | Number,
    tolerance: NumberLike | Number | None,
    feedback: Mapping[Any, str] | None,
    explanation: str,
) -> Ask:
    text, right = prose(prompt, "question"), Number.parse(answer)
    if not text:
        raise PokerSolitaireError("The question is empty. Say what the reader is to work out.")
    return Ask(
        text,
        right,
        read_tolerance(tolerance, right),
        _feedback(feedback, lambda wrong: read_wrong_number(wrong, right)),
        prose(explanation, "explanation"),
    )


def with_question(questions: tuple[Question, ...], new: Question) -> tuple[Question, ...]:
    """Add a question, or put it in place of the same one, so that running a cell again adds nothing."""
    if any(is_same_question(old, new) for old in questions):
        return tuple(new if is_same_question(old, new) else old for old in questions)
    if len(questions) >= MAX_QUESTIONS:
        raise PokerSolitaireError(f"A move can have {MAX_QUESTIONS} questions at most. Use another move.")
    return (*questions, new)


def is_same_question(one: Question, other: Question) -> bool:
    """A move can have only one quiz, so any two quizzes count as the same. Number questions go by their wording."""
    return type(one) is type(other) and (isinstance(one, Quiz) or one.prompt == other.prompt)


def _feedback(feedback: Mapping[Any, str] | None, read: Callable[[Any], K]) -> tuple[tuple[K, str], ...]:
    if feedback is None:
        return ()
    if not isinstance(feedback, Mapping) or len(feedback) > MAX_FEEDBACK:
        raise PokerSolitaireError(
            f"Feedback cannot be {quote(feedback)}. "
            f"Give a dict of up to {MAX_FEEDBACK} wrong answers, each with the text that it gets."
        )
    found: dict[K, str] = {}
    for answer, text in feedback.items():
        if (key := read(answer)) in found:
            raise PokerSolitaireError(f"There is feedback for {quote(answer)} twice. Keep one.")
        found[key] = prose(text, "feedback")
    return tuple(found.items())
