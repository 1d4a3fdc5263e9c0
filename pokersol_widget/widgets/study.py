"""The widget that takes a reader through a lesson."""

from __future__ import annotations

from typing import Any

from ..engine.errors import PokerSolitaireError, quote
from ..engine.game import Game
from ..engine.position import Position
from ..engine.squares import SquareLike
from ..engine.watching import LOCK
from ..files import PathLike
from ..screens.lesson.study import StudyScreen
from ..teaching.answers import NumberLike
from ..teaching.lessons.lesson import Lesson
from ..views.board import picture
from ..views.html import paragraph
from .shell import STATIC, ScreenWidget


class Study(ScreenWidget[StudyScreen]):
    """A lesson, one step at a time. Each button has a method of the same name.

    >>> lesson = Lesson(Game(seed=7), title="The deck")
    >>> lesson.ask(1, "What is the chance that the next card is the ace of spades?", answer="1/51")
    >>> w = study(lesson)
    >>> w.next()
    >>> w.answer("1.96%"), w.tally["first_try"]
    (True, 1)
    """

    _esm = STATIC / "study.js"
    _css = STATIC / "study.css"

    def __init__(self, lesson: Lesson, **options: Any) -> None:
        super().__init__(StudyScreen(lesson), **options)
        self._reader = self._screen.reader

    @property
    def lesson(self) -> Lesson:
        return self._screen.lesson

    @property
    def position(self) -> Position:
        """The position in view."""
        return (self.game or self._reader).position

    @property
    def game(self) -> Game | None:
        """The reader's own game, after ``play_on``."""
        return self._reader.game

    @property
    def tally(self) -> dict[str, int]:
        """How many questions were right at the first try or a later one, revealed, and skipped."""
        return self._reader.tally()

    def next(self) -> None:
        """Go one step on, skipping a question that is still open."""
        with self._screen.one_change():
            self._reader.take("next")

    def back(self) -> None:
        with self._screen.one_change():
            self._reader.take("back")

    def go(self, number: int | None = None, *, chapter: int | None = None) -> None:
        """Go to a move of the chapter in view, or to another chapter, counted from 1.

        If the move has a question that is still open, that comes first.
        """
        with self._screen.one_change():
            self._reader.go(number, chapter)

    def restart(self) -> None:
        """Go back to the introduction, with every question open again."""
        with self._screen.one_change():
            self._reader.restart()

    def answer(self, answer: SquareLike | NumberLike) -> bool:
        """Answer the question in view with a square or a number, and say whether that is right."""
        with self._screen.one_change():
            self._reader.answer(answer)
            return self._reader.attempt.verdict == "right"

    def hint(self) -> None:
        """Show the author's hint for the question in view."""
        with self._screen.one_change():
            self._reader.hint()

    def reveal(self) -> None:
        """Show the answer to the question in view."""
        with self._screen.one_change():
            self._reader.reveal()

    def variation(self, square: SquareLike | None) -> None:
        """Step into the variation that starts with a square, or with None step out of the one in view."""
        with self._screen.one_change():
            self._reader.vary(square)

    def play_on(self, *, seed: object = None) -> Game:
        """Play from the lesson's position with freshly shuffled cards. Any step returns to the lesson."""
        return self._screen.play_on(seed)

    def __repr__(self) -> str:
        route = self._reader.route
        return f"<Study {self.lesson.title!r}: step {route.main(self._reader.at) + 1} of {route.length}>"

    def _picture(self) -> dict[str, str]:
        position = self.position
        bundle = picture(position.board, card=position.card, scoring=position.scoring)
        return bundle | {"text/html": paragraph(self.lesson.title) + bundle["text/html"]}


def study(lesson: Lesson | PathLike) -> Study:
    """Step through a lesson, or a lesson's file, and answer its questions.

    >>> study(Lesson(Game(seed=7), title="The deck"))
    <Study 'The deck': step 1 of 2>
    """
    if isinstance(lesson, Game | Position):
        raise PokerSolitaireError(
            f"{quote(lesson)} is not a lesson yet. Pass Lesson(game), or a file's path."
        )
    with LOCK:
        return Study(lesson if isinstance(lesson, Lesson) else Lesson.load(lesson))
