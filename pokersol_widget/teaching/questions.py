"""The questions that lessons, practice and homework ask: their kinds, their one judge, and an author's checks."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from numbers import Real
from typing import Any, TypeAlias

from ..analysis.hints.hint import hint_at
from ..engine.board import Board
from ..engine.errors import ParseError, PokerSolitaireError, quote
from ..engine.position import Position
from ..engine.squares import Square, SquareLike, split_names
from ..views.markdown import markdown_html
from ..wording import listed
from .answers import Number, NumberLike, Verdict, judge_number, readings
from .prose import line_html, prose, python_prose

MAX_FEEDBACK = 100
MAX_CHOICES = 12
MAX_CHOICE_LENGTH = 200

#: An exact number: a count or a fraction.
Figure: TypeAlias = int | Fraction


@dataclass(frozen=True, slots=True, eq=False)
class Slip:
    """A wrong answer that people often give, and the feedback that it gets."""

    wrong: Figure | Number | Square | str
    #: The mistake in a few words, or nothing. It is the same in every problem, so that a class's slips can be counted.
    name: str
    reply: str

    @property
    def number(self) -> Number:
        return self.wrong if isinstance(self.wrong, Number) else Number.parse(str(self.wrong))

    def __eq__(self, other: object) -> bool:
        """Slips are equal if a lesson's file would hold the same for both."""
        return isinstance(other, Slip) and (str(self.wrong), self.reply) == (str(other.wrong), other.reply)

    def __hash__(self) -> int:
        return hash((str(self.wrong), self.reply))


@dataclass(frozen=True, slots=True)
class Quiz:
    """A question whose answer is a square: one in ``accept``, or else one ``within`` so much of the best."""

    #: If it is empty, the reader is asked where the card goes.
    prompt: str
    within: Number | None = None
    accept: tuple[Square, ...] = ()
    slips: tuple[Slip, ...] = ()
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
    slips: tuple[Slip, ...] = ()
    explanation: str = ""
    hint: str = ""
    highlight: tuple[str, ...] = ()
    #: Whether a typed fraction need only be near. Homework in format 1 is marked so.
    near_fractions: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    """A question whose answer is one of its ``choices``. Each is a line of Markdown."""

    prompt: str
    answer: str
    choices: tuple[str, ...]
    slips: tuple[Slip, ...] = ()
    explanation: str = ""
    hint: str = ""
    highlight: tuple[str, ...] = ()


Question: TypeAlias = Quiz | Ask | Choice


def judge(
    question: Question, position: Position, given: SquareLike | NumberLike
) -> tuple[Verdict, Slip | None]:
    """The verdict on an answer, and the slip behind it if it is a known one. What cannot be read is refused.

    >>> ask = make_ask("What is the chance?", "7/46", None, {"9/46": "Two hearts are gone."}, "")
    >>> start = Position(Board())
    >>> judge(ask, start, "15.2%"), judge(ask, start, "0.196")[1].reply
    (('right', None), 'Two hearts are gone.')
    """
    if isinstance(question, Quiz):
        square = position.board.require_legal(given)  # type: ignore[arg-type]
        slip = next((slip for slip in question.slips if slip.wrong == square), None)
        return ("right" if square in accepted(question, position) else "wrong"), slip
    if isinstance(question, Choice):
        chosen = read_choice(given, question.choices)
        slip = next((slip for slip in question.slips if slip.wrong == chosen), None)
        return ("right" if chosen == question.answer else "wrong"), slip
    typed = str(given) if isinstance(given, Square) else given
    known = [(slip.number, slip) for slip in question.slips]
    return judge_number(
        typed, question.answer, question.tolerance, known, near_fractions=question.near_fractions
    )


@lru_cache(maxsize=128)
def accepted(quiz: Quiz, position: Position) -> tuple[Square, ...]:
    """A quiz's right squares, in reading order. An estimate that is too close to call counts as a tie."""
    if quiz.accept:
        return quiz.accept
    advice, within = hint_at(position), quiz.within.value if quiz.within else 0
    return tuple(
        square for square in position.legal if advice.loss(square) <= within or not advice.is_mistake(square)
    )


def prompt_html(question: Question) -> str:
    """A question where nothing can be clicked: its words, and a list of any choices."""
    choices = question.choices if isinstance(question, Choice) else ()
    items = "".join(f"<li>{line_html(choice)}</li>" for choice in choices)
    return markdown_html(question.prompt) + (items and f'<ul class="choices">{items}</ul>')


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
        _slips(feedback, position.board.require_legal),
        prose(explanation, "explanation"),
    )


def make_ask(
    prompt: str,
    answer: NumberLike | Number,
    tolerance: NumberLike | Number | None,
    feedback: Mapping[Any, str] | None,
    explanation: str,
    choices: Sequence[object] | None = None,
) -> Ask | Choice:
    text, explanation = prose(prompt, "question"), prose(explanation, "explanation")
    if not text:
        raise PokerSolitaireError("The question is empty. Say what the reader is to work out.")
    if choices is None:
        right = Number.parse(answer)
        slips = _slips(feedback, lambda wrong: read_wrong_number(wrong, right))
        return Ask(text, right, read_tolerance(tolerance, right), slips, explanation)
    if tolerance not in (None, ""):
        raise PokerSolitaireError("A question with choices has no tolerance. Leave one of them out.")
    texts = read_choices(choices)
    chosen = read_choice(answer, texts)
    slips = _slips(feedback, lambda wrong: read_wrong_choice(wrong, chosen, texts))
    return Choice(text, chosen, texts, slips, explanation)


def read_choices(choices: Sequence[object]) -> tuple[str, ...]:
    """An author's choices, each on one line, in the order given."""
    if isinstance(choices, str) or not isinstance(choices, Sequence) or not 2 <= len(choices) <= MAX_CHOICES:
        raise PokerSolitaireError(
            f"The choices cannot be {quote(choices)}. Give a list of 2 to {MAX_CHOICES}, such as ['yes', 'no']."
        )
    texts = tuple(map(_choice_text, choices))
    for text in texts:
        if not 0 < len(text) <= MAX_CHOICE_LENGTH:
            raise PokerSolitaireError(
                f"A choice cannot be {quote(text)}. Give it from 1 to {MAX_CHOICE_LENGTH} characters."
            )
        if texts.count(text) > 1:
            raise PokerSolitaireError(f"{quote(text)} is among the choices twice. Keep one.")
    return texts


def read_choice(given: object, choices: tuple[str, ...]) -> str:
    """The choice that is meant. Capitals matter only where two choices differ in nothing else.

    >>> read_choice(" The  Same", ("up", "down", "the same"))
    'the same'
    """
    text = _choice_text(given)
    found = [text] if text in choices else [one for one in choices if one.casefold() == text.casefold()]
    if len(found) != 1:
        raise ParseError(
            f"{quote(given)} is not one of the choices. Give {listed(map(quote, choices), 'or')}."
        )
    return found[0]


def _choice_text(choice: object) -> str:
    text = python_prose(str(choice) if isinstance(choice, Real) else choice, "choice")
    return unicodedata.normalize("NFC", " ".join(text.split()))


def read_highlight(names: SquareLike | Iterable[SquareLike], board: Board) -> tuple[str, ...]:
    """Squares and lines, by their canonical names, each once."""
    return tuple(dict.fromkeys(map(board.require_shown, split_names(names))))


def read_squares(names: SquareLike | Iterable[SquareLike], position: Position) -> tuple[Square, ...]:
    """Squares that the card in hand could go on, in reading order."""
    return tuple(sorted({position.board.require_legal(name) for name in split_names(names)}))


def _allowance(amount: NumberLike | Number | None, what: str) -> Number | None:
    if amount is None or (isinstance(amount, str) and not amount.strip()):
        return None
    # An allowance keeps the decimals that it was written in.
    number = readings(amount)[0] if isinstance(amount, float) else Number.parse(amount)
    if number.value < 0:
        raise PokerSolitaireError(f"'{what}' cannot be {quote(amount)}. Use 0 or more.")
    return number


def read_tolerance(amount: NumberLike | Number | None, answer: Number) -> Number | None:
    tolerance = _allowance(amount, "tolerance")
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
    points = _allowance(amount, "within")
    if points and "%" in points.text:
        raise PokerSolitaireError(f"'within' cannot be {quote(amount)}. Give it in points, such as 0.25.")
    return points if points and points.value else None


def read_wrong_number(wrong: NumberLike | Number, answer: Number) -> Number:
    number = Number.parse(wrong)
    if number.value == answer.value:
        raise _is_right(number.text)
    return number


def read_wrong_choice(wrong: object, answer: str, choices: tuple[str, ...]) -> str:
    if (chosen := read_choice(wrong, choices)) == answer:
        raise _is_right(chosen)
    return chosen


def _is_right(answer: str) -> PokerSolitaireError:
    return PokerSolitaireError(
        f"{quote(answer)} is the right answer, and feedback is for wrong ones. Put its text in the explanation."
    )


def _slips(
    feedback: Mapping[Any, str] | None, read: Callable[[Any], Number | Square | str]
) -> tuple[Slip, ...]:
    if feedback is None:
        return ()
    if not isinstance(feedback, Mapping) or len(feedback) > MAX_FEEDBACK:
        raise PokerSolitaireError(
            f"Feedback cannot be {quote(feedback)}. "
            f"Give a dict of up to {MAX_FEEDBACK} wrong answers, each with the text that it gets."
        )
    found: dict[Number | Square | str, Slip] = {}
    for answer, text in feedback.items():
        if (wrong := read(answer)) in found:
            raise PokerSolitaireError(f"There is feedback for {quote(answer)} twice. Keep one.")
        found[wrong] = Slip(wrong, "", prose(text, "feedback"))
    return tuple(found.values())
