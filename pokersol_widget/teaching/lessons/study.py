"""The screen that takes a reader through a lesson, and lets them play on from it."""

from ...engine.errors import PokerSolitaireError
from ...engine.game import Game
from ...playing.records import keep
from ...playing.store import trouble
from ...views.pictures import Pictures
from ...views.screen import Screen, never_stale
from .lesson import Lesson
from .reader import Reader, ReaderView


class StudyScreen(Screen[ReaderView]):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.lesson, self.reader = lesson, Reader(lesson.content)
        self.publish()
        lesson.watch(self._lesson_changed)

    def play_on(self, seed: object = None) -> Game:
        with self.one_change():
            game = self.reader.play_on(seed)
            game.watch(self._game_changed)
            return game

    def close(self) -> None:
        self.lesson.unwatch(self._lesson_changed)
        if self.reader.game:
            self.reader.game.unwatch(self._game_changed)

    def _build(self) -> ReaderView:
        return Pictures(self.lesson.folder).fill(self.reader.view()) | {"can_play": True}

    def _parts(self) -> list[object]:
        return [self.reader]

    def publish(self, message: str = "") -> None:
        super().publish(message or trouble())

    def _lesson_changed(self) -> None:
        with self.one_change():
            self.reader.follow(self.lesson.content)

    def _game_changed(self) -> None:
        with self.one_change():
            if self.reader.game and self.reader.game.is_over:
                keep(self.reader.game)

    def _own_game(self) -> Game:
        if self.reader.game is None:
            raise PokerSolitaireError("Press Play on first.")
        return self.reader.game

    def _request_play_on(self) -> None:
        self.play_on()

    def _request_leave_game(self) -> None:
        self.reader.game = None

    def _request_place(self, square: str) -> None:
        self._own_game().place(square)

    @never_stale
    def _request_undo(self) -> None:
        self._own_game().undo()
