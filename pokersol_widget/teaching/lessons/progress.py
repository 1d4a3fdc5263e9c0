"""One reader's way through a lesson: the step in view, and how each question has gone.

An exported lesson has no Python, so js/src/lesson/offline.js does the same.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from ...engine.errors import PokerSolitaireError
from ...engine.game import Game
from ...engine.position import Position
from ...engine.squares import Square, SquareLike
from ..answers import NumberLike, judge
from . import advice
from .notes import Content, Note, Question, Quiz

Verdict = Literal["", "right", "wrong", "rough", "percent", "unreadable", "revealed"]
OUTCOMES = ("first_try", "later_try", "revealed", "skipped")


@dataclass(frozen=True, slots=True)
class Step:
    """One screen of a lesson. A move's questions are steps of their own, before the move's."""

    kind: Literal["introduction", "question", "move", "end"]
    number: int | None = None
    question: Question | None = None


@dataclass(frozen=True, slots=True)
class Attempt:
    """How a question stands."""

    verdict: Verdict = ""
    given: str = ""
    reply: str = ""
    wrong: tuple[str, ...] = ()
    #: One of the first three ``OUTCOMES``, once the question is closed.
    outcome: str = ""


def steps_of(content: Content) -> list[Step]:
    steps = [Step("introduction")]
    for number in content.line.numbers:
        note = content.note(number)
        steps += [Step("question", number, question) for question in note.questions]
        if content.line.played(number) or replace(note, questions=()) != Note():
            steps.append(Step("move", number))
    return [*steps, Step("end")]


def position_at(content: Content, step: Step) -> Position:
    """What a step shows. After a move the next card is not yet dealt."""
    line = content.line
    if step.number is None:
        return line.start if step.kind == "introduction" else line.end
    if step.kind == "move" and line.played(step.number):
        return Position(line.after(step.number), None, line.start.scoring)
    return line.before(step.number)


class Reading:
    def __init__(self, content: Content) -> None:
        self.content, self.steps = content, steps_of(content)
        self.restart()

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    @property
    def attempt(self) -> Attempt:
        return self.attempts.get(self.step, Attempt())

    @property
    def is_open(self) -> bool:
        """Whether the step in view is a question that waits for its answer."""
        return self.step.question is not None and not self.attempt.outcome

    @property
    def position(self) -> Position:
        """The lesson's position in view, which may be a variation's."""
        if self.variation is None or self.step.number is None:
            return position_at(self.content, self.step)
        before = self.content.line.before(self.step.number)
        assert before.card is not None
        return Position(before.board.with_card(self.variation, before.card), None, before.scoring)

    def restart(self) -> None:
        self.at = self.furthest = 0
        self.attempts: dict[Step, Attempt] = {}
        self.variation: Square | None = None
        #: The reader's own game, from ``play_on`` until the next step.
        self.game: Game | None = None

    def follow(self, content: Content) -> None:
        """Take up an edited lesson, at the same move, with the answers to unchanged questions."""
        step, furthest = self.step, self.steps[self.furthest]
        same_game = content.line == self.content.line
        self.content, self.steps = content, steps_of(content)
        game = self.game
        if same_game:
            self.furthest = self._index(furthest)
            self.show(self._index(step))
        else:
            self.restart()
        self.game = game

    def show(self, index: int) -> None:
        self.at = min(max(index, 0), len(self.steps) - 1)
        self.furthest = max(self.furthest, self.at)
        self.variation = self.game = None

    def next(self) -> None:
        self.show(self.at + 1)

    def back(self) -> None:
        self.show(self.at - 1)

    def go(self, number: int) -> None:
        """Show a move, or the first of its questions that is still open."""
        number = self.content.line.require(number)
        own = [at for at, step in enumerate(self.steps) if step.number == number] or [len(self.steps) - 1]
        self.show(next((at for at in own if not self.outcome(at)), own[-1]))

    def vary(self, square: SquareLike | None) -> None:
        chosen = None if square is None else Square.parse(square)
        note = self.content.note(self.step.number or 0) if self.step.kind == "move" else Note()
        if chosen is not None and chosen not in dict(note.variations):
            raise PokerSolitaireError(f"There is no variation on {chosen} at this step.")
        self.variation, self.game = chosen, None

    def play_on(self, seed: object = None) -> Game:
        if self.position.board.is_full:
            raise PokerSolitaireError("The grid is full here. Go back a move to play on.")
        self.game = Game(seed, start=self.position)
        return self.game

    def answer(self, given: SquareLike | NumberLike) -> None:
        question = self._open_question()
        if isinstance(question, Quiz):
            square = self.position.board.require_legal(given)  # type: ignore[arg-type]
            right = square in advice.accepted(question, self.position)
            self._note(
                "right" if right else "wrong", str(square), advice.reply(question, self.position, square)
            )
        else:
            verdict, reply = judge(given, question.answer, question.tolerance, question.feedback)  # type: ignore[arg-type]
            self._note(verdict, str(given).strip(), reply)

    def note_unreadable(self, given: str) -> None:
        self._note("unreadable", given.strip(), "")

    def reveal(self) -> None:
        self._open_question()
        self._note("revealed", "", "")

    def outcome(self, index: int) -> str:
        return self.attempts.get(self.steps[index], Attempt()).outcome

    def tally(self) -> dict[str, int]:
        outcomes = [
            self.outcome(at) or ("skipped" if at < self.furthest else "")
            for at, step in enumerate(self.steps)
            if step.question
        ]
        return {outcome: outcomes.count(outcome) for outcome in OUTCOMES}

    def _open_question(self) -> Question:
        if self.step.question is None or self.attempt.outcome:
            raise PokerSolitaireError("No question is open at this step. Go on to the next one.")
        return self.step.question

    def _note(self, verdict: Verdict, given: str, reply: str) -> None:
        wrong = self.attempt.wrong + ((given,) if verdict == "wrong" else ())
        # A reader who skipped ahead and came back has seen the move.
        first = not wrong and self.at == self.furthest
        outcome = {"right": "first_try" if first else "later_try", "revealed": "revealed"}.get(verdict, "")
        self.attempts[self.step] = Attempt(verdict, given, reply, wrong, outcome)
        self.game = None

    def _index(self, step: Step) -> int:
        if step in self.steps:
            return self.steps.index(step)
        later = (at for at, other in enumerate(self.steps) if (other.number or 0) >= (step.number or 0))
        return next(later, len(self.steps) - 1)
