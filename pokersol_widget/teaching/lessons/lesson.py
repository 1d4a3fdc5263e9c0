"""A lesson: games and positions, with an author's notes and questions."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine.errors import PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.position import Position
from ...engine.watching import LOCK, Watched
from ...files import OverwriteGuard, PathLike, as_path, page_path, warn_of_copy, write_file
from ...views.html import paragraph, table
from ...wording import counted
from ..prose import python_prose
from ..questions import Quiz
from .authoring import AnnotatedGame, Chapter, Variation, span
from .content import ChapterContent, Content, Note, Place
from .file import encode, lesson_path, load
from .moves import Moves
from .notes import read_title

if TYPE_CHECKING:
    from ...analysis.hints.review import Review


class _Signal(Watched):
    def send(self) -> None:
        self._changed()


class Lesson(Watched, AnnotatedGame):
    """A copy of a game, finished or not, or of a position, with notes by move number.

    That game is the first chapter, and ``add_chapter`` adds others. Text is Markdown, with LaTeX between dollar
    signs. Calling a method again for the same move, square or question replaces what it wrote before, so a cell
    can be run twice.

    >>> game = Game(seed=7)
    >>> game.place("C3")
    >>> lesson = Lesson(game, title="First moves")
    >>> lesson.annotate(1, comment="All 25 squares are alike.", highlight="C3")
    >>> lesson
    <Lesson 'First moves': moves 1 to 2, notes on 1 move, 0 questions>
    """

    def __init__(
        self,
        game: Game | Position | Moves,
        title: str = "",
        *,
        introduction: str = "",
        conclusion: str = "",
    ) -> None:
        self._content = Content(
            (ChapterContent(Moves.of(game)),),
            read_title(python_prose(title, "title")),
            python_prose(introduction, "introduction"),
            python_prose(conclusion, "conclusion"),
        )
        self._guard = OverwriteGuard()
        self._loaded_from: Path | None = None
        #: Whether an editor has had it open, so that it may hold work which no cell can make again.
        self.is_edited = False
        #: Where its pictures are: the folder that it was last loaded from or saved in.
        self.folder: Path | None = None
        #: An editor watches this, to take in changes to its file first.
        self._exporting = _Signal()
        super().__init__()

    @staticmethod
    def holding(content: Content) -> Lesson:
        lesson = Lesson(content.chapters[0].line)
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
        lesson._guard, lesson.folder = guard, as_path(path).absolute().parent
        lesson._loaded_from = as_path(path).resolve()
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
        self.change(lambda content: replace(content, title=read_title(python_prose(text, "title"))))

    @property
    def introduction(self) -> str:
        """What the reader sees first, beside the starting board."""
        return self._content.introduction

    @introduction.setter
    def introduction(self, text: str) -> None:
        self.change(lambda content: replace(content, introduction=python_prose(text, "introduction")))

    @property
    def conclusion(self) -> str:
        """What the reader sees last, above the tally."""
        return self._content.conclusion

    @conclusion.setter
    def conclusion(self, text: str) -> None:
        self.change(lambda content: replace(content, conclusion=python_prose(text, "conclusion")))

    @property
    def lesson(self) -> Lesson:
        return self

    @property
    def place(self) -> Place:
        """A lesson's own calls write on its first chapter."""
        return Place()

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        """The chapters in order. To reorder or remove them, set this to a list of those that stay."""
        return tuple(Chapter(self, index) for index in range(len(self._content.chapters)))

    @chapters.setter
    def chapters(self, chapters: Iterable[Chapter]) -> None:
        with LOCK:
            kept = list(chapters) if isinstance(chapters, Iterable) else [chapters]
            if not all(one in self.chapters and kept.count(one) == 1 for one in kept):
                raise PokerSolitaireError(
                    f"The chapters cannot be {quote(chapters)}. List some of lesson.chapters, each once."
                )
            order = tuple(self._content.chapters[one.place.chapter] for one in kept)
            self.change(lambda content: replace(content, chapters=order))

    def add_chapter(self, game: Game | Position, title: str = "", *, introduction: str = "") -> Chapter:
        """Add a chapter with its own game or position, and its own table.

        If that game was added under that title before, you get the same chapter, so a cell can be run twice.

        >>> lesson = Lesson(Game(seed=7))
        >>> lesson.add_chapter(Game(seed=8, scoring="english"), "Another table")
        <Chapter 2, 'Another table': one position>
        """
        with LOCK:
            line, title = Moves.of(game), read_title(python_prose(title, "title"), "")
            text, chapters = python_prose(introduction, "introduction"), self._content.chapters
            for index, old in enumerate(chapters[1:], start=1):
                if (old.line, old.title) == (line, title):
                    self.chapters[index].introduction = text or old.introduction
                    return self.chapters[index]
            new = ChapterContent(line, title=title, introduction=text)
            self.change(lambda content: replace(content, chapters=(*chapters, new)))
            return self.chapters[-1]

    def at(self, place: Place) -> Chapter | Variation:
        """The chapter or variation at a place in the ``content``."""
        numbers = self._content.branch(place).numbers
        return (
            Variation(self, place, numbers[0], numbers[-1]) if place.forks else Chapter(self, place.chapter)
        )

    def save(self, path: PathLike) -> None:
        """Write the lesson as Markdown that ``load`` reads. Other work in that file is kept in a copy."""
        with LOCK:
            target = lesson_path(path)
            is_by_hand = self.is_edited or target.resolve() == self._loaded_from
            copy = self._guard.write(
                target, encode(self._content), "" if is_by_hand else f"lesson: {self.title}"
            )
            self.folder = target.absolute().parent
        warn_of_copy(target, copy)

    def export(self, path: PathLike, *, answers: bool = True, instructions: str = "") -> None:
        """Write one HTML file that needs no Python and no network, and prints as a handout.

        With ``answers=False`` it is a worksheet: the title, any ``instructions``, and each question with its board.
        """
        from .handout import handout, is_worksheet

        target, instructions = page_path(path), python_prose(instructions, "instructions")
        if answers and instructions:
            raise PokerSolitaireError("Instructions are for a worksheet. Add answers=False.")
        if answers and is_worksheet(target):
            raise PokerSolitaireError(
                f"{target.name!r} is a worksheet, and the answers must not take its place. Choose another name."
            )
        self._exporting.send()
        page, problems = handout(self._content, self.folder, answers=answers, instructions=instructions)
        write_file(target, page.encode("utf-8"), "handout" if answers else "worksheet", self.title)
        for problem in problems:
            warnings.warn(problem, stacklevel=2)

    def change(self, edit: Callable[[Content], Content]) -> None:
        """Make a change, whole or not at all, and tell those who watch."""
        with LOCK:
            content = edit(self._content)
            if content != self._content:
                self._content = content
                self._changed()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lesson):
            return NotImplemented
        return self._content == replace(other._content, front_matter=self._content.front_matter)

    def __reduce__(self) -> tuple[Callable[[Content], Lesson], tuple[Content]]:
        return Lesson.holding, (self._content,)

    def __repr__(self) -> str:
        chapters = self._content.chapters
        size = counted(len(chapters), "chapter") if len(chapters) > 1 else span(chapters[0].numbers)
        notes = [note for chapter in chapters for note in chapter.notes.values()]
        questions = counted(sum(len(note.questions) for note in notes), "question")
        return f"<Lesson {self.title!r}: {size}, notes on {counted(len(notes), 'move')}, {questions}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": outline_html(self._content), "text/plain": repr(self)}


def outline_html(content: Content) -> str:
    """The author's view of a lesson: what each move has. A column with nothing in it is left out."""
    rows = [
        {
            "Chapter": content.chapter_title(at) if len(content.chapters) > 1 else "",
            "Move": number,
            "Card": card.symbol if (card := chapter.line.before(number).card) else "",
            "Square": chapter.line.played(number) or "",
            "Mark": note.mark,
            "Notes": _contents(note),
        }
        for at, chapter in enumerate(content.chapters)
        for number, note in chapter.notes.items()
    ]
    if not rows:
        return paragraph(f"{content.title}: no notes yet.")
    names = [name for name in rows[0] if any(row[name] for row in rows)]
    cells = [[row[name] for name in names] for row in rows]
    return table(names, cells, caption=content.title, left=range(len(names)))


def _contents(note: Note) -> str:
    quizzes = sum(isinstance(question, Quiz) for question in note.questions)
    asks = len(note.questions) - quizzes
    parts = [
        "comment" if note.comment else "",
        "highlight" if note.highlight else "",
        counted(asks, "question") if asks else "",
        "quiz" if quizzes else "",
        *(f"variation {' '.join(map(str, other.line.squares))}" for other in note.branches),
    ]
    return ", ".join(filter(None, parts))
