"""The widget that takes a reader through a lesson."""

from __future__ import annotations

from typing import Any

from ..engine.errors import ParseError, PokerSolitaireError, quote
from ..engine.game import Game
from ..engine.position import Position
from ..engine.squares import SquareLike
from ..engine.watching import LOCK
from ..teaching.answers import NumberLike
from ..teaching.lessons.lesson import Lesson, PathLike
from ..teaching.lessons.notes import Ask
from ..teaching.lessons.progress import Reading
from .base import STATIC, Json, SnapshotWidget


class Study(SnapshotWidget):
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
        super().__init__(**options)
        self._lesson = lesson
        self._reading = Reading(lesson.content)
        self._game: Game | None = None
        self._publish()
        lesson.watch(self._lesson_changed)

    @property
    def lesson(self) -> Lesson:
        return self._lesson

    @property
    def position(self) -> Position:
        """The position in view."""
        return self._game.position if self._game else self._reading.position

    @property
    def game(self) -> Game | None:
        """The reader's own game, after ``play_on``."""
        return self._game

    @property
    def tally(self) -> dict[str, int]:
        """How many questions were right at the first try or a later one, revealed, and skipped."""
        return self._reading.tally()

    def next(self) -> None:
        """Go one step on, skipping a question that is still open."""
        self._show(self._reading.at + 1)

    def back(self) -> None:
        self._show(self._reading.at - 1)

    def go(self, number: int) -> None:
        """Go to a move, or to the first of its questions that is still open."""
        with self._one_change():
            self._reading.go(number)
            self._leave_game()

    def restart(self) -> None:
        """Go back to the introduction, with every question open again."""
        with self._one_change():
            self._reading.restart()
            self._leave_game()

    def answer(self, answer: SquareLike | NumberLike) -> bool:
        """Answer the question in view with a square or a number, and say whether that is right."""
        with self._one_change():
            self._reading.answer(answer)
            self._leave_game()
            return self._reading.attempt.verdict == "right"

    def reveal(self) -> None:
        """Show the answer to the question in view."""
        with self._one_change():
            self._reading.reveal()
            self._leave_game()

    def variation(self, square: SquareLike | None) -> None:
        """Show one of this move's variations on the board, or with None the move itself."""
        with self._one_change():
            self._reading.vary(square)
            self._leave_game()

    def play_on(self, *, seed: object = None) -> Game:
        """Play from the lesson's position with freshly shuffled cards. Any step returns to the lesson."""
        with self._one_change():
            position = self._reading.position
            if position.board.is_full:
                raise PokerSolitaireError("The grid is full here. Go back a move to play on.")
            game = Game(seed, start=position)
            self._leave_game()
            self._game = game
            game.watch(self._publish)
            return game

    def close(self) -> None:
        if hasattr(self, "_reading"):
            self._lesson.unwatch(self._lesson_changed)
            self._leave_game()
        super().close()

    def __repr__(self) -> str:
        return f"<Study {self._lesson.title!r}: step {self._reading.at + 1} of {len(self._reading.steps)}>"

    def _build(self) -> Json:
        from ..screens.lesson.reader_snapshot import position_json, reading_json

        game, playing = self._game, None
        if game:
            last = str(game.moves[-1].square) if game.moves else None
            playing = position_json(game.position) | {"last": last}
        return reading_json(self._reading) | {"can_play": True, "playing": playing}

    def _picture(self) -> dict[str, str]:
        from ..views.board import picture
        from ..views.html import paragraph

        position = self.position
        bundle = picture(position.board, card=position.card, scoring=position.scoring)
        return bundle | {"text/html": paragraph(self._lesson.title) + bundle["text/html"]}

    def _show(self, index: int) -> None:
        with self._one_change():
            self._reading.show(index)
            self._leave_game()

    def _leave_game(self) -> None:
        if self._game:
            self._game.unwatch(self._publish)
        self._game = None

    def _lesson_changed(self) -> None:
        with self._one_change():
            self._reading.follow(self._lesson.content)

    def _own_game(self) -> Game:
        if self._game is None:
            raise PokerSolitaireError("Press Play on first.")
        return self._game

    def _request_show(self, step: int) -> None:
        self._show(step)

    def _request_go(self, move: int) -> None:
        self.go(move)

    def _request_restart(self) -> None:
        self.restart()

    def _request_answer(self, square: str = "", text: str = "") -> None:
        answer_typed(self._reading, square or text)

    def _request_reveal(self) -> None:
        self.reveal()

    def _request_variation(self, square: str | None) -> None:
        self.variation(square)

    def _request_play_on(self) -> None:
        self.play_on()

    def _request_leave_game(self) -> None:
        self._leave_game()

    def _request_place(self, square: str) -> None:
        self._own_game().place(square)

    def _request_undo(self) -> None:
        self._own_game().undo()


def answer_typed(reading: Reading, text: str) -> None:
    """Answer from the front end, where text that is no number gets its reply beside the question."""
    try:
        reading.answer(text)
    except ParseError:
        if not isinstance(reading.step.question, Ask):
            raise
        reading.note_unreadable(text)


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
