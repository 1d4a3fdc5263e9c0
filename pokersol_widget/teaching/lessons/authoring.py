"""The calls that write notes: on a lesson's own game, on another chapter or on a variation."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from ...engine.errors import PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.position import Position
from ...engine.squares import SquareLike
from ...engine.watching import LOCK
from ...wording import counted
from ..answers import NumberLike
from ..prose import python_prose
from ..questions import Question, make_ask, make_quiz, read_highlight
from . import notes
from .content import Branch, Note, Place
from .moves import Moves
from .variations import TypedMoves, already_played, find_variation, read_moves, with_variation

if TYPE_CHECKING:
    from .lesson import Lesson


class Annotated:
    """Some moves of a lesson, with notes by move number."""

    @property
    def lesson(self) -> Lesson:
        raise NotImplementedError

    @property
    def place(self) -> Place:
        """Where these moves are in the lesson's ``content``."""
        raise NotImplementedError

    @property
    def notes(self) -> Mapping[int, Note]:
        """By move number, each with ``comment``, ``mark``, ``highlight``, ``branches`` and ``questions``."""
        found = {number: self._branch(number).note(number) for number in self._numbers()}
        return MappingProxyType({number: note for number, note in found.items() if note != Note()})

    def position(self, number: int) -> Position:
        """The position before a move, to hand to ``hint``, ``explain`` or ``play``."""
        return self._branch(self._require(number)).line.before(number)

    def annotate(
        self,
        number: int,
        comment: str | None = None,
        *,
        mark: str | None = None,
        highlight: SquareLike | Iterable[SquareLike] | None = None,
    ) -> None:
        """Comment on a move, mark it, or highlight squares and lines. What is left out stays; "" clears."""
        with LOCK:
            number = self._require(number)
            changes: dict[str, Any] = {}
            if comment is not None:
                changes["comment"] = python_prose(comment, "comment")
            if mark is not None:
                changes["mark"] = notes.read_mark(mark)
            if highlight is not None:
                changes["highlight"] = read_highlight(highlight, self._branch(number).line.after(number))
            self._note(number, **changes)

    def variation(self, number: int, moves: TypedMoves, comment: str = "") -> Variation:
        """Show other moves from this one on, each with the engine's value.

        Give a square, or several in order, as in "C5 D3 C2". They take the cards that were dealt, unless you
        name others: "E3, 7c on E1". Variations that begin alike share their beginning, and the comment goes
        where this one parts from the rest.
        """
        with LOCK:
            number, typed = self._require(number, or_next=True), read_moves(moves)
            text, last = python_prose(comment, "comment"), number + len(typed) - 1
            content, place = with_variation(self.lesson.content, self.place.at(number), number, typed)
            if not place.forks or (place == self.place.at(last) and last <= self._last_move()):
                raise already_played(typed[0][1], number)
            if text or len(typed) == 1:
                content = content.with_note(place, max(number, place.forks[-1].number), comment=text)
            self.lesson.change(lambda _: content)
            return Variation(self.lesson, place, max(number, place.forks[0].number), last)

    def remove(
        self, number: int, *, variation: SquareLike | None = None, question: int | None = None
    ) -> None:
        """Remove one of a move's variations, or one of its questions (counted from 1), or else all its notes."""
        with LOCK:
            number = self._require(number)
            branch = self._branch(number)
            branches, questions = list(branch.note(number).branches), list(branch.note(number).questions)
            if variation is None and question is None:
                self._note(number, **vars(Note()))
                return
            if variation is not None:
                branches.remove(find_variation(branch, number, variation))
            if question is not None:
                if question not in range(1, len(questions) + 1):
                    raise PokerSolitaireError(
                        f"Move {number} has no question {quote(question)}. "
                        f"It has {counted(len(questions), 'question')}, counted from 1."
                    )
                del questions[int(question) - 1]
            self._note(number, branches=tuple(branches), questions=tuple(questions))

    def _numbers(self) -> range:
        return self.lesson.content.branch(self.place).numbers

    def _last_move(self) -> int:
        return self._numbers()[-1]

    def _require(self, number: object, *, or_next: bool = False) -> int:
        return self.lesson.content.branch(self.place).line.require(number)

    def _branch(self, number: int) -> Branch:
        return self.lesson.content.branch(self.place.at(number))

    def _note(self, number: int, **changes: Any) -> None:
        self.lesson.change(lambda content: content.with_note(self.place.at(number), number, **changes))


class AnnotatedGame(Annotated):
    """A chapter's own moves, which can also have questions."""

    def quiz(
        self,
        number: int,
        prompt: str = "",
        *,
        within: NumberLike | None = None,
        accept: SquareLike | Iterable[SquareLike] | None = None,
        feedback: Mapping[Any, str] | None = None,
        explanation: str = "",
        hint: str = "",
        highlight: SquareLike | Iterable[SquareLike] = (),
    ) -> None:
        """Ask where a move's card should go, before the move is shown.

        The best squares are right, and those ``within`` so many points of them; or else just those in
        ``accept``. A wrong square gets its ``feedback``, or the engine's reason.
        """
        with LOCK:
            number = self._require(number)
            position = notes.with_card(self._branch(number).line, number)
            squares = () if accept is None else accept
            self._add(
                number,
                make_quiz(position, prompt, within, squares, feedback, explanation),
                hint,
                highlight,
            )

    def ask(
        self,
        number: int,
        prompt: str,
        answer: NumberLike,
        *,
        choices: Sequence[str] | None = None,
        tolerance: NumberLike | None = None,
        feedback: Mapping[Any, str] | None = None,
        explanation: str = "",
        hint: str = "",
        highlight: SquareLike | Iterable[SquareLike] = (),
    ) -> None:
        """Ask for a number, or one of ``choices``, before a move is shown. Wrong answers can have ``feedback``.

        A fraction, a decimal or a percentage is right if it is the answer to two figures or more, or is
        within ``tolerance`` of it where that is given.
        """
        with LOCK:
            number = self._require(number)
            question = make_ask(prompt, answer, tolerance, feedback, explanation, choices)
            self._add(number, question, hint, highlight)

    def replace_game(self, game: Game | Position) -> None:
        """Follow other moves, or another table, and keep the notes. It is refused if a noted move changes."""
        line, place = Moves.of(game), self.place
        self.lesson.change(lambda content: content.with_branch(place, content.branch(place).with_game(line)))

    def _add(
        self, number: int, question: Question, hint: str, highlight: SquareLike | Iterable[SquareLike]
    ) -> None:
        python_prose(question.prompt, "question")
        python_prose(question.explanation, "explanation")
        for slip in question.slips:
            python_prose(slip.reply, "feedback")
        lit = read_highlight(highlight, self.position(number).board)
        question = replace(question, hint=python_prose(hint, "hint"), highlight=lit)
        self._note(
            number, questions=notes.with_question(self._branch(number).note(number).questions, question)
        )


class Chapter(AnnotatedGame):
    """One game or position of a lesson. It stays the same chapter when the chapters are put in another order."""

    def __init__(self, lesson: Lesson, index: int) -> None:
        self._lesson, self._key = lesson, lesson.content.chapters[index].key

    @property
    def lesson(self) -> Lesson:
        return self._lesson

    @property
    def place(self) -> Place:
        for index, chapter in enumerate(self._lesson.content.chapters):
            if chapter.key == self._key:
                return Place(index)
        raise PokerSolitaireError(
            "This chapter was removed, or its file was read again. Take it afresh from lesson.chapters."
        )

    @property
    def title(self) -> str:
        return self._lesson.content.chapter_title(self.place.chapter)

    @title.setter
    def title(self, text: str) -> None:
        self._change(title=notes.read_title(python_prose(text, "title"), ""))

    @property
    def introduction(self) -> str:
        """What the reader sees first, beside the chapter's starting board."""
        return self._lesson.content.chapters[self.place.chapter].introduction

    @introduction.setter
    def introduction(self, text: str) -> None:
        self._change(introduction=python_prose(text, "introduction"))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chapter) and self._lesson is other._lesson and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"<Chapter {self.place.chapter + 1}, {self.title!r}: {span(self._numbers())}>"

    def _change(self, **changes: Any) -> None:
        place = self.place
        self._lesson.change(
            lambda content: content.with_branch(place, replace(content.branch(place), **changes))
        )


class Variation(Annotated):
    """Moves that were not played. They take comments, marks, highlights and variations of their own."""

    def __init__(self, lesson: Lesson, place: Place, first: int, last: int) -> None:
        self._chapter, self._forks = Chapter(lesson, place.chapter), place.forks
        self._first, self._last = first, last

    @property
    def lesson(self) -> Lesson:
        return self._chapter.lesson

    @property
    def place(self) -> Place:
        return replace(self._chapter.place, forks=self._forks)

    def __repr__(self) -> str:
        lines = {number: self._branch(number).line for number in self._numbers()}
        moves = (f"{at}. {line.before(at).card} on {line.played(at)}" for at, line in lines.items())
        return f"<Variation: {', '.join(moves)}>"

    def _numbers(self) -> range:
        return range(self._first, super()._numbers().stop)

    def _last_move(self) -> int:
        """The last move that was given. A later one makes the variation longer, however often a cell is run."""
        return self._last

    def _require(self, number: object, *, or_next: bool = False) -> int:
        numbers = self._numbers()
        if isinstance(number, Integral) and numbers.start <= int(number) < numbers.stop + or_next:
            return int(number)
        moves = span(numbers) if len(numbers) > 1 else f"only move {numbers.start}"
        raise PokerSolitaireError(f"This variation has no move {quote(number)}. It has {moves}.")


def span(numbers: range) -> str:
    return f"moves {numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else "one position"
