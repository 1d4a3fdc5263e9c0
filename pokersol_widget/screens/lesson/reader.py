"""The reader's requests, answered in one place for ``study`` and for the editor's preview."""

from ...engine.errors import ParseError
from ...teaching.lessons.notes import Ask
from ...teaching.lessons.reading import Reading
from ..base import never_stale
from .reader_snapshot import ReaderView, reading_json


class Reader(Reading):
    """A reading that a front end can drive. A screen lists it among its parts, and shows its ``view``."""

    def view(self) -> ReaderView:
        return reading_json(self)

    @never_stale
    def _request_next(self, held: bool = False) -> None:
        """A key that is held down stops at a question, and a press skips it."""
        if not (held and self.is_open):
            self.take("next")

    @never_stale
    def _request_back(self) -> None:
        self.take("back")

    @never_stale
    def _request_enter(self) -> None:
        self.take("enter")

    @never_stale
    def _request_leave(self) -> None:
        self.take("leave")

    @never_stale
    def _request_show(self, step: int) -> None:
        self.show(step)

    @never_stale
    def _request_go(self, move: int | None = None, chapter: int | None = None) -> None:
        self.go(move, chapter)

    def _request_restart(self) -> None:
        self.restart()

    def _request_answer(self, square: str = "", text: str = "") -> None:
        """Text that is no number gets its reply beside the question."""
        try:
            self.answer(square or text)
        except ParseError:
            if not isinstance(self.step.question, Ask):
                raise
            self.note_unreadable(text)

    def _request_reveal(self) -> None:
        self.reveal()

    def _request_hint(self) -> None:
        self.hint()
