"""A lesson laid out as steps, and one reader's way through them.

An exported lesson has no Python, so js/src/lesson/offline.js does the same.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, TypedDict

from ...engine.errors import PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.position import Position
from ...engine.squares import SquareLike
from ...wording import counted
from ..answers import NumberLike
from ..questions import Choice, Question, Quiz, judge, read_choice
from . import advice
from .content import Content, Note, Place
from .variations import find_variation, read_moves

Verdict = Literal["", "right", "wrong", "rough", "percent", "unreadable", "revealed"]
OUTCOMES = ("first_try", "later_try", "revealed", "skipped")


@dataclass(frozen=True, slots=True)
class Step:
    """One screen of a lesson. A move's questions are steps of their own, before the move's."""

    kind: Literal["introduction", "chapter", "question", "move", "end"]
    place: Place
    number: int | None = None
    question: Question | None = None


class Links(TypedDict):
    """The steps that can follow one, by index. Where there is nowhere to go, it is the step itself."""

    next: int
    back: int
    #: The move's first variation, then its second, and so on round to the move itself.
    enter: int
    #: The move that this variation stands in for.
    leave: int


class Route:
    """The first ``length`` steps run from the introduction to the end. The moves of variations follow."""

    def __init__(self, content: Content, steps: list[Step] | None = None) -> None:
        self.content, self.steps = content, list(steps or main_steps(content))
        self.length = len(self.steps)
        #: Each chapter's steps. The introduction is in the first, and the end is in the last.
        self.chapters: list[list[int]] = [[] for _ in content.chapters]
        for at, step in enumerate(self.steps):
            self.chapters[step.place.chapter].append(at)
        self.links = [
            Links(next=min(at + 1, self.length - 1), back=max(at - 1, 0), enter=at, leave=at)
            for at in range(self.length)
        ]
        for at in range(self.length):
            self._add_variations(at)
        self._moves = {
            (step.place, step.number): at for at, step in enumerate(self.steps) if step.kind == "move"
        }

    def move(self, place: Place, number: int) -> int:
        """The step that shows a move of a variation."""
        return self._moves[place, number]

    def main(self, at: int) -> int:
        """A step, or the step of the game's own moves that its variation left."""
        return at if at < self.length else self.main(self.links[at]["leave"])

    def _add_variations(self, fork: int) -> None:
        step, last_entered = self.steps[fork], fork
        if step.kind != "move" or step.number is None:
            return
        for variation in self.content.branch(step.place).note(step.number).branches:
            own = range(len(self.steps), len(self.steps) + len(variation.numbers))
            self.steps += [Step("move", step.place.into(variation.first), at) for at in variation.numbers]
            self.links += [Links(next=at + 1, back=at - 1, enter=at, leave=fork) for at in own]
            self.links[own[0]] |= {"back": self.links[fork]["back"], "enter": fork}
            self.links[own[-1]]["next"] = self.links[fork]["next"]
            self.links[last_entered]["enter"], last_entered = own[0], own[0]
            for at in own:
                self._add_variations(at)


def main_steps(content: Content) -> list[Step]:
    steps = [Step("introduction", Place())]
    for index, chapter in enumerate(content.chapters):
        place, own = Place(index), []
        for number in chapter.numbers:
            note = chapter.note(number)
            own += [Step("question", place, number, question) for question in note.questions]
            if chapter.line.played(number) or note != Note(questions=note.questions):
                own.append(Step("move", place, number))
        # The introduction shows the first chapter's board, and a question shows its own.
        is_shown = not index or (own and own[0].kind == "question")
        steps += own if is_shown and not chapter.introduction else [Step("chapter", place), *own]
    return [*steps, Step("end", Place(len(content.chapters) - 1))]


def position_at(content: Content, step: Step) -> Position:
    """What a step shows. After a move the next card is not yet dealt."""
    line = content.branch(step.place).line
    if step.number is None:
        return line.end if step.kind == "end" else line.start
    if step.kind == "move" and line.played(step.number):
        return Position(line.after(step.number), None, line.start.scoring)
    return line.before(step.number)


@dataclass(frozen=True, slots=True)
class QuestionState:
    """How a question stands."""

    verdict: Verdict = ""
    given: str = ""
    reply: str = ""
    wrong: tuple[str, ...] = ()
    #: One of the first three ``OUTCOMES``, once the question is closed.
    outcome: str = ""
    hinted: bool = False


class Reading:
    def __init__(self, content: Content, steps: list[Step] | None = None) -> None:
        """It takes all the lesson's steps, unless it is given some."""
        self.route = Route(content, steps)
        #: The reader's own game, from ``play_on`` until the next step.
        self.game: Game | None = None
        self.restart()

    @property
    def content(self) -> Content:
        return self.route.content

    @property
    def step(self) -> Step:
        return self.route.steps[self.at]

    @property
    def attempt(self) -> QuestionState:
        return self.attempts.get(self.step, QuestionState())

    @property
    def is_open(self) -> bool:
        """Whether the step in view is a question that waits for its answer."""
        return self.step.question is not None and not self.attempt.outcome

    @property
    def position(self) -> Position:
        return position_at(self.content, self.step)

    def restart(self) -> None:
        self.attempts: dict[Step, QuestionState] = {}
        #: The furthest step that has been shown in each chapter.
        self.reached: dict[int, int] = {}
        self.show(0)

    def follow(self, content: Content) -> None:
        """Take up an edited lesson, at the same move, with the answers to unchanged questions."""
        old, game = self.route, self.game
        self.route = Route(content)
        games = [chapter.line for chapter in content.chapters]
        if [chapter.line for chapter in old.content.chapters] == games[: len(old.content.chapters)]:
            seen = [self._index(old, at) for at in (*self.reached.values(), self.at)]
            self.reached = {}
            for at in seen:
                self.show(at)
        else:
            self.restart()
        self.game = game

    def show(self, index: int) -> None:
        """Show a step by its index. One past the last is the end."""
        self.at = max(index, 0) if index < len(self.route.steps) else self.route.length - 1
        chapter = self.step.place.chapter
        self.reached[chapter] = max(self.reached.get(chapter, 0), self.route.main(self.at))
        self.game = None

    def take(self, link: Literal["next", "back", "enter", "leave"]) -> None:
        self.show(self.route.links[self.at][link])

    def go(self, number: int | None = None, chapter: int | None = None) -> None:
        """Show a move, or the first of its questions that is still open. Chapters are counted from 1."""
        chapters, steps = self.content.chapters, self.route.steps
        if chapter is not None and chapter not in range(1, len(chapters) + 1):
            raise PokerSolitaireError(
                f"This lesson has no chapter {quote(chapter)}. "
                f"It has {counted(len(chapters), 'chapter')}, counted from 1."
            )
        index = self.step.place.chapter if chapter is None else int(chapter) - 1
        own = self.route.chapters[index]
        if number is None:
            self.show(next((at for at in own if steps[at].kind != "introduction"), 0))
            return
        number = chapters[index].line.require(number)
        own = [at for at in own if steps[at].number == number] or own[-1:]
        self.show(next((at for at in own if not self.outcome(at)), own[-1]))

    def vary(self, first: SquareLike | None) -> None:
        """Show the first move of one of this move's variations, or with None leave the variation in view."""
        if first is None:
            self.take("leave")
            return
        step = self.step
        if step.kind != "move" or step.number is None:
            raise PokerSolitaireError(f"There is no variation on {read_moves(first)[0][1]} at this step.")
        # The variations of a variation's first move are those beside it.
        place = step.place.at(step.number - 1)
        variation = find_variation(self.content.branch(place), step.number, first)
        self.show(self.route.move(place.into(variation.first), step.number))

    def play_on(self, seed: object = None) -> Game:
        if self.position.board.is_full:
            raise PokerSolitaireError("The grid is full here. Go back a move to play on.")
        self.game = Game(seed, start=self.position)
        return self.game

    def answer(self, given: SquareLike | NumberLike) -> None:
        question, position = self._open_question(), self.position
        verdict, slip = judge(question, position, given)
        if isinstance(question, Quiz):
            square = position.board.require_legal(given)  # type: ignore[arg-type]
            self._note(verdict, str(square), advice.reply(question, position, square))
        else:
            typed = read_choice(given, question.choices) if isinstance(question, Choice) else str(given)
            self._note(verdict, typed.strip(), slip.reply if slip else "")

    def note_unreadable(self, given: str) -> None:
        self._note("unreadable", given.strip(), "")

    def hint(self) -> None:
        if not self._open_question().hint:
            raise PokerSolitaireError("This question has no hint.")
        self.attempts[self.step], self.game = replace(self.attempt, hinted=True), None

    def reveal(self) -> None:
        self._open_question()
        self._note("revealed", "", "")

    def outcome(self, index: int) -> str:
        return self.attempts.get(self.route.steps[index], QuestionState()).outcome

    def tally(self) -> dict[str, int]:
        furthest = max(self.reached.values())
        outcomes = [
            self.outcome(at) or ("skipped" if at < furthest else "")
            for at, step in enumerate(self.route.steps)
            if step.question
        ]
        return {outcome: outcomes.count(outcome) for outcome in OUTCOMES}

    def _open_question(self) -> Question:
        if self.step.question is None or self.attempt.outcome:
            raise PokerSolitaireError("No question is open at this step. Go on to the next one.")
        return self.step.question

    def _note(self, verdict: Verdict, given: str, reply: str) -> None:
        wrong, hinted = self.attempt.wrong + ((given,) if verdict == "wrong" else ()), self.attempt.hinted
        first = not wrong and not hinted
        outcome = {"right": "first_try" if first else "later_try", "revealed": "revealed"}.get(verdict, "")
        self.attempts[self.step], self.game = (
            QuestionState(verdict, given, reply, wrong, outcome, hinted),
            None,
        )

    def _index(self, old: Route, at: int) -> int:
        """Where a step is now, or else the first step at or after its move."""
        if old.steps[at] in self.route.steps:
            return self.route.steps.index(old.steps[at])
        step = old.steps[old.main(at)]
        own = self.route.chapters[step.place.chapter]
        return next(
            (one for one in own if (self.route.steps[one].number or 0) >= (step.number or 0)), own[-1]
        )
