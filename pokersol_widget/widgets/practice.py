"""The widget that serves one problem after another."""

from __future__ import annotations

from typing import Any

from ..analysis.hints.principles import Principle
from ..engine.position import Position
from ..engine.squares import SquareLike
from ..screens.practice.screen import PracticeScreen
from ..storage.reviews import Reviews
from ..teaching.answers import NumberLike
from ..teaching.practice.syllabus import MY_MISTAKES, parse_subject
from ..teaching.problems.problem import Problem
from ..views.results.problem import problem_html
from .shell import STATIC, ScreenWidget


class Practice(ScreenWidget[PracticeScreen]):
    """Problems without end. Each button has a method of the same name.

    >>> w = practice("outs")
    >>> w.answer(w.problem.answer), w.tally["first_try"]
    (True, 1)
    """

    _esm = STATIC / "practice.js"
    _css = STATIC / "practice.css"

    def __init__(self, topic: str | Principle | None = None, *, seed: object = None, **options: Any) -> None:
        if parse_subject(topic) == MY_MISTAKES:
            Reviews().review()
        super().__init__(PracticeScreen(topic, seed), **options)

    @property
    def topic(self) -> str:
        """What the menu shows. Setting it brings a problem on the new topic."""
        return self._screen.subject

    @topic.setter
    def topic(self, topic: str | Principle | None) -> None:
        self._screen.next(parse_subject(topic))

    @property
    def problem(self) -> Problem:
        """The problem in view."""
        return self._screen.problem

    @property
    def position(self) -> Position:
        return self.problem.position

    @property
    def tally(self) -> dict[str, int]:
        """How many problems were right at the first try or a later one, revealed, and skipped."""
        return self._screen.tally()

    def answer(self, answer: SquareLike | NumberLike) -> bool:
        """Answer with a square or a number, and say whether that is right."""
        with self._screen.one_change():
            self._screen.reader.answer(answer)
            return self._screen.reader.attempt.verdict == "right"

    def hint(self) -> None:
        """Show the hint. A right answer after it counts as a later try."""
        with self._screen.one_change():
            self._screen.reader.hint()

    def reveal(self) -> None:
        """Show the answer and the solution."""
        with self._screen.one_change():
            self._screen.reader.reveal()

    def next(self) -> None:
        """Go on to another problem, skipping this one if it is still open."""
        self._screen.next()

    def __repr__(self) -> str:
        return f"<Practice: {self.topic}>"

    def _picture(self) -> dict[str, str]:
        return {"text/html": problem_html(self.problem, folds=False)}


def practice(topic: str | Principle | None = None, *, seed: object = None) -> Practice:
    """Practise one of ``topics``, or all of them mixed; a ``Principle``; "where does it go?"; or "my mistakes".

    >>> practice("Bayes")
    <Practice: bayes>
    """
    return Practice(topic, seed=seed)
