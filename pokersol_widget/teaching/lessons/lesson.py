"""A lesson: a game or a position, with an author's notes and questions."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from ...engine.errors import PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.position import Position
from ...engine.squares import Square, SquareLike
from ...engine.watching import LOCK, Watched
from ...files import OverwriteGuard, PathLike, as_path, write_atomically
from ...wording import counted
from ..answers import NumberLike
from . import notes
from .format.files import encode, lesson_path, load
from .main_line import MainLine
from .notes import Content, Note, Question, prose

if TYPE_CHECKING:
    from ...analysis.hints.review import Review


class _Signal(Watched):
    def send(self) -> None:
        self._changed()


class Lesson(Watched):
    """A copy of a game, finished or not, or of a position, with notes by move number.

    Text is Markdown, with LaTeX between dollar signs. Calling a method again for the same move, square or
    question replaces what it wrote before, so a cell can be run twice.

    >>> game = Game(seed=7)
    >>> game.place("C3")
    >>> lesson = Lesson(game, title="First moves")
    >>> lesson.annotate(1, comment="All 25 squares are alike.", highlight="C3")
    >>> lesson
    <Lesson 'First moves': moves 1 to 2, notes on 1, 0 questions>
    """

    def __init__(
        self, game: Game | Position, title: str = "", *, introduction: str = "", conclusion: str = ""
    ) -> None:
        self._content = Content(
            MainLine.of(game),
            notes.read_title(title),
            prose(introduction, "introduction"),
            prose(conclusion, "conclusion"),
        )
        self._guard = OverwriteGuard()
        #: An editor watches this, to take in changes to its file first.
        self._exporting = _Signal()
        super().__init__()

    @staticmethod
    def holding(content: Content) -> Lesson:
        lesson = Lesson(content.line.start)
        lesson._content = content
        return lesson

    @staticmethod
    def from_review(review: Review, *, title: str = "") -> Lesson:
        """Draft a lesson from a played game, with its turning points marked, explained and made quizzes."""
        from .from_review import draft

        return Lesson.holding(draft(review, title))

    @staticmethod
    def load(path: PathLike) -> Lesson:
        """Read a lesson's Markdown file."""
        guard = OverwriteGuard()
        lesson = Lesson.holding(load(as_path(path), guard))
        lesson._guard = guard
        return lesson

    @property
    def content(self) -> Content:
        """The whole lesson, as a value that never changes."""
        return self._content

    @property
    def title(self) -> str:
        return self._content.title

    @title.setter
    def title(self, text: str) -> None:
        self.change(lambda content: replace(content, title=notes.read_title(text)))

    @property
    def introduction(self) -> str:
        """What the reader sees first, beside the starting board."""
        return self._content.introduction

    @introduction.setter
    def introduction(self, text: str) -> None:
        self.change(lambda content: replace(content, introduction=prose(text, "introduction")))

    @property
    def conclusion(self) -> str:
        """What the reader sees last, above the tally."""
        return self._content.conclusion

    @conclusion.setter
    def conclusion(self, text: str) -> None:
        self.change(lambda content: replace(content, conclusion=prose(text, "conclusion")))

    @property
    def notes(self) -> Mapping[int, Note]:
        """By move number, each with ``comment``, ``mark``, ``highlight``, ``variations`` and ``questions``."""
        return MappingProxyType(self._content.notes)

    def position(self, number: int) -> Position:
        """The position before a move, to hand to ``hint``, ``explain`` or ``play``."""
        line = self._content.line
        return line.before(line.require(number))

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
            line = self._content.line
            number = line.require(number)
            changes: dict[str, Any] = {}
            if comment is not None:
                changes["comment"] = prose(comment, "comment")
            if mark is not None:
                changes["mark"] = notes.read_mark(mark)
            if highlight is not None:
                changes["highlight"] = notes.read_highlight(highlight, line.after(number))
            self._note(number, **changes)

    def variation(self, number: int, square: SquareLike, comment: str = "") -> None:
        """Show another square for a move's card. The reader sees the engine's value beside the played one."""
        with LOCK:
            number = self._content.line.require(number)
            variations = dict(self._content.note(number).variations)
            variations[notes.read_variation(square, self._content.line, number)] = prose(comment, "comment")
            self._note(number, variations=tuple(variations.items()))

    def quiz(
        self,
        number: int,
        prompt: str = "",
        *,
        within: NumberLike | None = None,
        accept: SquareLike | Iterable[SquareLike] | None = None,
        feedback: Mapping[Any, str] | None = None,
        explanation: str = "",
    ) -> None:
        """Ask where a move's card should go, before the move is shown.

        The best squares are right, and those ``within`` so many points of them; or else just those in
        ``accept``. A wrong square gets its ``feedback``, or the engine's reason.
        """
        with LOCK:
            number = self._content.line.require(number)
            position = notes.with_card(self._content.line, number)
            squares = () if accept is None else accept
            self._add(number, notes.make_quiz(position, prompt, within, squares, feedback, explanation))

    def ask(
        self,
        number: int,
        prompt: str,
        answer: NumberLike,
        *,
        tolerance: NumberLike | None = None,
        feedback: Mapping[Any, str] | None = None,
        explanation: str = "",
    ) -> None:
        """Ask for a number, before a move is shown. Known wrong answers get their own ``feedback``.

        A fraction, a decimal or a percentage is right if it is the answer to two figures or more, or is
        within ``tolerance`` of it where that is given.
        """
        with LOCK:
            number = self._content.line.require(number)
            self._add(number, notes.make_ask(prompt, answer, tolerance, feedback, explanation))

    def remove(
        self, number: int, *, variation: SquareLike | None = None, question: int | None = None
    ) -> None:
        """Remove one of a move's variations, or one of its questions (counted from 1), or else all its notes."""
        with LOCK:
            number = self._content.line.require(number)
            note = self._content.note(number)
            variations, questions = dict(note.variations), list(note.questions)
            if variation is None and question is None:
                self._note(number, comment="", mark="", highlight=(), variations=(), questions=())
                return
            if variation is not None and variations.pop(Square.parse(variation), None) is None:
                raise PokerSolitaireError(f"Move {number} has no variation on {Square.parse(variation)}.")
            if question is not None:
                if question not in range(1, len(questions) + 1):
                    raise PokerSolitaireError(
                        f"Move {number} has no question {quote(question)}. "
                        f"It has {counted(len(questions), 'question')}, counted from 1."
                    )
                del questions[int(question) - 1]
            self._note(number, variations=tuple(variations.items()), questions=tuple(questions))

    def replace_game(self, game: Game | Position) -> None:
        """Follow other moves, or another table, and keep the notes. It is refused if a noted move changes."""
        self.change(lambda content: content.with_game(MainLine.of(game)))

    def save(self, path: PathLike) -> None:
        """Write the lesson as Markdown that ``load`` reads. Other work in that file is kept in a copy."""
        with LOCK:
            target = lesson_path(path)
            copy = self._guard.write(target, encode(self._content))
        if copy:
            warnings.warn(
                f"{target.name!r} held something else, which is now in {copy.name!r}. "
                "To go on from a file, open it with Lesson.load or edit, and leave out this save.",
                stacklevel=2,
            )

    def export(self, path: PathLike, *, answers: bool = True) -> None:
        """Write one HTML file that needs no Python and no network, and prints as a handout."""
        from ...screens.lesson.handout import handout

        target = as_path(path)
        if target.suffix.lower() in (".md", ".ipynb"):
            raise PokerSolitaireError(
                f"An export is a web page, and {target.name!r} is not the name of one. "
                f"Use {target.with_suffix('.html').name!r}, or save() for the lesson's own file."
            )
        self._exporting.send()
        write_atomically(target, handout(self._content, answers=answers).encode("utf-8"))

    def change(self, edit: Callable[[Content], Content]) -> None:
        """Make a change, whole or not at all, and tell those who watch."""
        with LOCK:
            content = edit(self._content)
            if content != self._content:
                self._content = content
                self._changed()

    def __eq__(self, other: object) -> bool:
        return self._content == other._content if isinstance(other, Lesson) else NotImplemented

    def __reduce__(self) -> tuple[Callable[[Content], Lesson], tuple[Content]]:
        return Lesson.holding, (self._content,)

    def __repr__(self) -> str:
        numbers = self._content.line.numbers
        span = f"moves {numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else "one position"
        questions = counted(sum(len(note.questions) for note in self.notes.values()), "question")
        return f"<Lesson {self.title!r}: {span}, notes on {len(self.notes)}, {questions}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from ...views.lesson import outline_html

        return {"text/html": outline_html(self._content), "text/plain": repr(self)}

    def _note(self, number: int, **changes: Any) -> None:
        self.change(lambda content: content.with_note(number, **changes))

    def _add(self, number: int, question: Question) -> None:
        self._note(number, questions=notes.with_question(self._content.note(number).questions, question))
