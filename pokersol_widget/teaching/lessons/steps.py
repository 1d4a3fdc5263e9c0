"""A lesson laid out as the steps that a reader takes, and where each key leads from each."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from ...engine.position import Position
from .content import Content, Note, Place
from .notes import Question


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
