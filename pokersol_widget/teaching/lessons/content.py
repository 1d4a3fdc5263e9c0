"""A lesson as an immutable value: chapters, each a run of moves whose notes may hold more such runs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self
from uuid import uuid4

from ...engine.errors import PokerSolitaireError
from ...engine.position import Position
from ..questions import Question, Quiz, read_highlight, read_squares
from .moves import LessonMove, Moves
from .notes import with_card

MAX_CHAPTERS = 100


@dataclass(frozen=True)
class Note:
    """All that a lesson holds for one move. Its questions come before the move, and the rest after."""

    comment: str = ""
    mark: str = ""
    #: Names of squares and lines.
    highlight: tuple[str, ...] = ()
    #: The variations that start at this move.
    branches: tuple[Branch, ...] = ()
    questions: tuple[Question, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Branch:
    """A run of moves with notes. A variation is one, and a chapter's own game is one with a title."""

    line: Moves
    notes: Mapping[int, Note] = field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        """A variation's board and table are those of the move that it is a note on."""
        return isinstance(other, Branch) and (self.line.moves, self.notes) == (other.line.moves, other.notes)

    def __hash__(self) -> int:
        return hash(self.line.moves)

    def __repr__(self) -> str:
        return f"<Branch: {', '.join(map(str, self.line.moves))}>"

    @property
    def numbers(self) -> range:
        """The moves that can have notes."""
        return self.line.numbers[: len(self.line.squares)]

    @property
    def first(self) -> LessonMove:
        return self.line.moves[0]

    def note(self, number: int) -> Note:
        return self.notes.get(number, Note())

    def with_note(self, number: int, **changes: Any) -> Self:
        notes = {**self.notes, number: replace(self.note(number), **changes)}
        return replace(self, notes={at: notes[at] for at in sorted(notes) if notes[at] != Note()})

    def with_line(self, line: Moves) -> Self:
        """The same notes on other moves, if every note still makes sense."""
        moved, notes = replace(self, line=line), {}
        for number, note in self.notes.items():
            try:
                if number not in moved.numbers:
                    raise PokerSolitaireError("The game would not have that move.")
                notes[number] = _refitted(note, number, self.line, line)
            except PokerSolitaireError as error:
                raise _no_longer_fits(number, error) from None
        return replace(moved, notes=notes)

    def with_game(self, line: Moves) -> Self:
        """The same notes on another game, if each is still about the same move."""
        moved = self.with_line(line)
        for number in self.notes:
            old, new = self.line.before(number), line.before(number)
            squares = {self.line.played(number), line.played(number)} - {None}
            if old.board != new.board or old.card not in (None, new.card) or len(squares) > 1:
                raise _no_longer_fits(number, "That game has another board, card or square at that move.")
        return moved

    def variations(self) -> Iterator[Branch]:
        """Every variation below this branch, each before its own."""
        for note in self.notes.values():
            for variation in note.branches:
                yield variation
                yield from variation.variations()


@dataclass(frozen=True)
class ChapterContent(Branch):
    title: str = ""
    introduction: str = ""
    #: Tells the chapter from the others, however it is changed or moved.
    key: str = field(default_factory=lambda: uuid4().hex, compare=False, repr=False)

    @property
    def numbers(self) -> range:
        """A chapter can also have notes on the move that is still to be made."""
        return self.line.numbers


@dataclass(frozen=True)
class Place:
    """Names a branch: a chapter, counted from 0, and the first move of each variation on the way down."""

    chapter: int = 0
    forks: tuple[LessonMove, ...] = ()

    @property
    def parent(self) -> Place:
        return Place(self.chapter, self.forks[:-1])

    def into(self, first: LessonMove) -> Place:
        return Place(self.chapter, (*self.forks, first))

    def at(self, number: int) -> Place:
        """The branch that holds a move on the way to this one."""
        return Place(self.chapter, tuple(fork for fork in self.forks if fork.number <= number))


@dataclass(frozen=True)
class Content:
    """A whole lesson at one moment."""

    chapters: tuple[ChapterContent, ...]
    title: str
    introduction: str = ""
    conclusion: str = ""
    #: What another tool keeps at the top of the file. It is written back, and never shown.
    front_matter: str = ""

    def __post_init__(self) -> None:
        if not self.chapters:
            raise PokerSolitaireError("A lesson needs a chapter, so its only one cannot be removed.")
        if len(self.chapters) > MAX_CHAPTERS:
            raise PokerSolitaireError(f"A lesson can have {MAX_CHAPTERS} chapters at most. Split it in two.")

    def chapter_title(self, index: int) -> str:
        """What readers see a chapter called."""
        return self.chapters[index].title or (f"Chapter {index + 1}" if index else self.title)

    def branch(self, place: Place) -> Branch:
        if not place.forks:
            return self.chapters[place.chapter]
        fork = place.forks[-1]
        for variation in self.branch(place.parent).note(fork.number).branches:
            if variation.first == fork:
                return variation
        raise PokerSolitaireError(f"Move {fork.number} has no variation that starts with {fork}.")

    def with_branch(self, place: Place, branch: Branch) -> Content:
        """Put a changed chapter or variation in the place of the old one."""
        if place.forks:
            fork = place.forks[-1]
            siblings = self.branch(place.parent).note(fork.number).branches
            branches = tuple(branch if one.first == fork else one for one in siblings)
            return self.with_note(place.parent, fork.number, branches=branches)
        assert isinstance(branch, ChapterContent)
        at = place.chapter
        return replace(self, chapters=(*self.chapters[:at], branch, *self.chapters[at + 1 :]))

    def with_note(self, place: Place, number: int, **changes: Any) -> Content:
        return self.with_branch(place, self.branch(place).with_note(number, **changes))


def _no_longer_fits(number: int, cause: object) -> PokerSolitaireError:
    return PokerSolitaireError(
        f"The notes on move {number} would no longer fit, so remove them first. {cause}"
    )


def _refitted(note: Note, number: int, old: Moves, new: Moves) -> Note:
    """Check a note against other moves, and replay its variations from their board."""
    read_highlight(note.highlight, new.after(number))
    for question in note.questions:
        read_highlight(question.highlight, new.before(number).board)
        if isinstance(question, Quiz):
            read_squares(
                [*question.accept, *(str(slip.wrong) for slip in question.slips)], with_card(new, number)
            )
    before = new.before(number)
    branches: list[Branch] = []
    for variation in note.branches:
        first, *rest = variation.line.moves
        if first.card == old.before(number).card:
            first = first._replace(card=before.card or first.card)
        if first in (*new.moves, *(one.first for one in branches)):
            raise PokerSolitaireError(f"Its variation {first} would be there twice.")
        line = Moves((Position(before.board, None, before.scoring),)).playing(first, *rest)
        branches.append(variation.with_line(line))
    return replace(note, branches=tuple(branches))
