"""A problem: a position, a question about it, and all that is needed to mark and explain an answer."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from ...engine.position import Position
from ...engine.squares import Square, SquareLike
from ...views.board import picture
from ...views.markdown import markdown_html
from ..answers import Number, NumberLike, Verdict, judge
from ..lessons.content import ChapterContent, Content
from ..lessons.lesson import Lesson
from ..lessons.moves import Moves
from ..lessons.notes import Ask, Question, Quiz, read_title

Figure: TypeAlias = int | Fraction


@dataclass(frozen=True, slots=True)
class Slip:
    """A wrong answer that people often give."""

    wrong: Figure | Square
    #: The mistake in a few words. It is the same in every problem, so that a class's slips can be counted.
    name: str
    reply: str


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Problem:
    """A question about a position. Its texts are Markdown, with LaTeX between dollar signs."""

    topic: str = ""
    #: From 1, the easiest of its topic, to 3.
    level: int = 1
    position: Position
    prompt: str
    #: A count, an exact fraction, or the right squares.
    answer: Figure | tuple[Square, ...]
    hint: str
    solution: str
    #: The lines that the prompt speaks of.
    highlight: tuple[str, ...] = ()
    slips: tuple[Slip, ...] = ()

    @property
    def question(self) -> Question:
        """The problem as a lesson asks it."""
        words = self.solution, self.hint, self.highlight
        if isinstance(self.answer, tuple):
            squares = tuple((Square.parse(str(slip.wrong)), slip.reply) for slip in self.slips)
            return Quiz(self.prompt, None, self.answer, squares, *words)
        numbers = tuple((Number.parse(str(slip.wrong)), slip.reply) for slip in self.slips)
        return Ask(self.prompt, Number.parse(self.answer), None, numbers, *words)

    def check(self, given: NumberLike | SquareLike) -> tuple[Verdict, Slip | None]:
        """The verdict on an answer, and the slip behind it if it is a known one."""
        if isinstance(self.answer, tuple):
            square = self.position.board.require_legal(str(given))
            slip = next((slip for slip in self.slips if slip.wrong == square), None)
            return ("right" if square in self.answer else "wrong"), slip
        by_text = {str(slip.wrong): slip for slip in self.slips}
        known = [(Number.parse(text), text) for text in by_text]
        typed = str(given) if isinstance(given, Square) else given
        verdict, text = judge(typed, Number.parse(self.answer), None, known)
        return verdict, by_text.get(text)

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
    return f"{board['text/html']}{opening}{markdown_html(problem.prompt)}{folded}</div>"
