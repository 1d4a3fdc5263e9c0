"""A problem: a position, and one question about it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...analysis.chance.events import Event, Variable
from ...analysis.chance.probability import Estimated
from ...engine.board import BoardLike
from ...engine.errors import PokerSolitaireError, quote
from ...engine.position import Position
from ...engine.squares import Square, SquareLike
from ...views.board import picture
from ...views.markdown import markdown_html
from ...wording import shortened
from ..answers import MAX_LENGTH, Number, NumberLike, Verdict
from ..lessons.content import ChapterContent, Content
from ..lessons.lesson import Lesson
from ..lessons.moves import Moves
from ..lessons.notes import read_title
from ..prose import python_prose
from ..questions import (
    Ask,
    Choice,
    Figure,
    Question,
    Quiz,
    Slip,
    accepted,
    judge,
    prompt_html,
    read_choice,
    read_choices,
    read_highlight,
    read_squares,
)

_LONGEST_NAME = 50


class UnsuitableError(PokerSolitaireError):
    """This board does not make a fair problem, though another may. A topic passes it over."""


@dataclass(frozen=True, init=False, repr=False)
class Problem:
    """A question about a position. Its texts are Markdown, with LaTeX between dollar signs."""

    position: Position
    question: Question
    topic: str
    #: From 1, the easiest of its topic, to 3.
    level: int

    def __init__(
        self,
        position: Position | BoardLike,
        prompt: str,
        answer: NumberLike | SquareLike | Sequence[SquareLike],
        *,
        solution: str = "",
        hint: str = "",
        slips: Mapping[Any, str] | Iterable[Slip] = (),
        choices: Sequence[str] | None = None,
        highlight: SquareLike | Iterable[SquareLike] = (),
        topic: str = "",
        level: int = 1,
    ) -> None:
        """``answer`` is a number, one of ``choices``, or the right squares. ``slips`` is {wrong answer: reply}."""
        position, prompt = Position.parse(position), python_prose(prompt, "question")
        if not prompt:
            raise PokerSolitaireError("The question is empty. Say what the student is to work out.")
        rest = (
            python_prose(solution, "solution"),
            python_prose(hint, "hint"),
            read_highlight(highlight, position.board),
        )
        question: Question
        if choices is not None:
            texts = read_choices(choices)
            chosen = read_choice(answer, texts)
            question = Choice(
                prompt, chosen, texts, _slips(slips, partial(read_choice, choices=texts), [chosen]), *rest
            )
        elif isinstance(answer, tuple | list | Square) or re.fullmatch(r"[A-Za-z]\d", str(answer)):
            squares = read_squares(answer, position)  # type: ignore[arg-type]
            if not squares or position.card is None:
                raise PokerSolitaireError(
                    "A question about where a card goes needs at least one right square, and a card in hand: "
                    "ps.Position(board, card)."
                )
            question = Quiz(
                prompt, None, squares, _slips(slips, position.board.require_legal, squares), *rest
            )
        else:
            number = _number(answer)
            question = Ask(prompt, number, None, _slips(slips, _figure, [number.value]), *rest)
        vars(self).update(position=position, question=question, topic=topic, level=level)

    @staticmethod
    def about(subject: Variable, *, given: Event | None = None) -> Problem:
        """A problem that asks for an event's chance or a variable's expected value, with its solution and slips.

        >>> from pokersol_widget import space
        >>> s = space("Ah Kh 7h -- -- / -- -- -- -- -- / -- -- -- -- -- / -- -- -- -- -- / -- -- -- -- --")
        >>> Problem.about(s.card(2).has("hearts"), given=s.card(1).has("hearts")).answer
        Fraction(3, 16)
        """
        from .about import about

        return about(subject, given)

    @property
    def prompt(self) -> str:
        return self.question.prompt

    @property
    def answer(self) -> Any:
        """A count, an exact fraction, the right choice, or the right squares."""
        if isinstance(self.question, Choice):
            return self.question.answer
        if isinstance(self.question, Quiz):
            return accepted(self.question, self.position)
        number = self.question.answer
        return int(number.value) if number.is_count else number.value

    @property
    def choices(self) -> tuple[str, ...]:
        """What there is to choose from. It is empty if the answer is a number or a square."""
        return self.question.choices if isinstance(self.question, Choice) else ()

    @property
    def hint(self) -> str:
        return self.question.hint

    @property
    def solution(self) -> str:
        return self.question.explanation

    @property
    def highlight(self) -> tuple[str, ...]:
        """The lines that the prompt speaks of."""
        return self.question.highlight

    @property
    def slips(self) -> tuple[Slip, ...]:
        return self.question.slips

    def check(self, given: NumberLike | SquareLike) -> tuple[Verdict, Slip | None]:
        """The verdict on an answer, and the slip behind it if it is a known one."""
        return judge(self.question, self.position, given)

    def replace(self, **fields: Any) -> Problem:
        """A copy with another question, topic or level."""
        twin = copy(self)
        vars(twin).update(fields)
        return twin

    def __repr__(self) -> str:
        about = f" on {self.topic}, level {self.level}" if self.topic else ""
        return f"<Problem{about}: {self.prompt!r}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": problem_html(self), "text/plain": repr(self)}


def _number(given: Any) -> Number:
    if isinstance(given, Estimated):
        raise PokerSolitaireError(
            f"A problem needs an exact answer, and this is an estimate: {given!r}. "
            "Use a space with no player, and ask about fewer lines or cards."
        )
    if isinstance(given, Variable):
        raise PokerSolitaireError(f"'{given}' is not a number. Use ps.P or ps.E of it, or ps.Problem.about.")
    try:
        return Number.parse(given)
    except PokerSolitaireError:
        raise PokerSolitaireError(
            f"{quote(given)} is not a number of up to {MAX_LENGTH} characters. Give a count or a fraction. "
            "For an answer in words, list the choices, as in choices=['yes', 'no']."
        ) from None


def _figure(given: Any) -> Figure:
    value = _number(given).value
    return int(value) if value.denominator == 1 else value


def _slips(
    given: Mapping[Any, str] | Iterable[Slip], read: Callable[[Any], Any], right: Sequence[object]
) -> tuple[Slip, ...]:
    if not isinstance(given, Mapping):
        slips = tuple(given) if isinstance(given, Iterable) else (given,)
        if all(isinstance(slip, Slip) for slip in slips):
            return slips
        raise PokerSolitaireError(
            f"The slips cannot be {quote(given)}. Give a dict of wrong answers, each with its reply, "
            "as in {9: 'Two hearts have gone.'}."
        )
    replies = [(read(wrong), python_prose(reply, "reply")) for wrong, reply in given.items()]
    for wrong, _ in replies:
        if wrong in right:
            raise UnsuitableError(f"The slip {quote(str(wrong))} is the right answer. Give only wrong ones.")
    # A teacher's slip is known by its reply, so that the marks can count it.
    return tuple(
        Slip(wrong, shortened(" ".join(reply.split()), _LONGEST_NAME), reply) for wrong, reply in replies
    )


def as_lesson(problems: Iterable[Problem], title: str) -> Lesson:
    """A lesson with a chapter for each problem, called "Problem 1", "Problem 2" and so on."""
    chapters = tuple(
        ChapterContent(Moves.of(problem.position), title=f"Problem {number}").with_note(
            problem.position.board.count + 1, questions=(problem.question,)
        )
        for number, problem in enumerate(problems, start=1)
    )
    return Lesson.holding(Content(chapters, read_title(title)))


def problem_html(problem: Problem, *, folds: bool = True) -> str:
    """The board and the question, and beneath them, if ``folds``, the hint and the solution folded away."""
    position = problem.position
    board = picture(position.board, card=position.card, scoring=position.scoring, highlight=problem.highlight)
    folded = "".join(
        f'<details><summary style="cursor:pointer">{label}</summary>{markdown_html(text)}</details>'
        for label, text in (("Hint", problem.hint), ("Solution", problem.solution))
        if folds and text
    )
    opening = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:44em">'
    return f"{board['text/html']}{opening}{prompt_html(problem.question)}{folded}</div>"
