"""A problem: a position, and one question about it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from ...engine.position import Position
from ...engine.squares import Square, SquareLike
from ...views.board import picture
from ...views.markdown import markdown_html
from ..answers import Number, NumberLike, Verdict
from ..lessons.content import ChapterContent, Content
from ..lessons.lesson import Lesson
from ..lessons.moves import Moves
from ..lessons.notes import read_title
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
)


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
        position: Position,
        prompt: str,
        answer: Figure | str | tuple[Square, ...],
        *,
        solution: str = "",
        hint: str = "",
        slips: Iterable[Slip] = (),
        choices: Sequence[str] | None = None,
        highlight: tuple[str, ...] = (),
        topic: str = "",
        level: int = 1,
    ) -> None:
        shared = tuple(slips), solution, hint, highlight
        question: Question
        if choices is not None:
            texts = read_choices(choices)
            question = Choice(prompt, read_choice(answer, texts), texts, *shared)
        elif isinstance(answer, tuple):
            question = Quiz(prompt, None, answer, *shared)
        else:
            question = Ask(prompt, Number.parse(answer), None, *shared)
        vars(self).update(position=position, question=question, topic=topic, level=level)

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
        return f"<Problem on {self.topic}, level {self.level}: {self.prompt!r}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": problem_html(self), "text/plain": repr(self)}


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
        if folds
    )
    opening = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:44em">'
    return f"{board['text/html']}{opening}{prompt_html(problem.question)}{folded}</div>"
