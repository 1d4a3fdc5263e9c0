"""A lesson that is being edited: its file is kept up to date, and its changes can be undone."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ....engine.errors import ParseError, PokerSolitaireError
from ..content import Content
from ..lesson import Lesson
from .autosave import Autosave

UNDO_DEPTH = 200


class OpenLesson:
    """Its owner calls ``record`` after each change to the lesson, whoever made it."""

    def __init__(self, lesson: Lesson, file: Autosave | None) -> None:
        self.lesson, self.file = lesson, file
        lesson.is_edited = True
        if file:
            lesson.folder = file.path.parent
        #: Why the last change is not in the file, if it is not.
        self.save_error = ""
        self.past: deque[Content] = deque(maxlen=UNDO_DEPTH)
        self.future: list[Content] = []
        self._present = lesson.content
        self._field = self._last_field = ""

    def record(self) -> None:
        content = self.lesson.content
        if content == self._present:
            return
        # A run of typing in one field is one change.
        if not self._field or self._field != self._last_field:
            self.past.append(self._present)
        self._present, self._last_field = content, self._field
        self.future.clear()
        self.save()

    @contextmanager
    def typing_in(self, field: str) -> Iterator[None]:
        self._field = field
        try:
            yield
        finally:
            self._field = ""

    def save(self) -> None:
        try:
            if self.file:
                self.file.save(self._present)
            self.save_error = ""
        except PokerSolitaireError as error:
            self.save_error = str(error)

    def save_as(self, path: Path) -> None:
        file = Autosave(path)
        file.create(self._present)
        self.lesson.folder = file.path.parent
        self.file, self.save_error = file, ""

    def undo(self) -> None:
        if not self.past:
            raise PokerSolitaireError("There is no change to undo.")
        self.future.append(self._present)
        self._put(self.past.pop())
        self.save()

    def redo(self) -> None:
        if not self.future:
            raise PokerSolitaireError("There is no change to redo. Redo follows an undo.")
        self.past.append(self._present)
        self._put(self.future.pop())
        self.save()

    def catch_up(self, *, strict: bool = False) -> bool:
        """Take in a change that was made to the file outside, and say whether there was one.

        If ``strict``, a change that cannot be read is an error.
        """
        if self.file is None or self.save_error or not self.file.has_changed:
            return False
        try:
            content = self.file.load()
        except ParseError:
            if strict:
                raise
            # Someone may be half way through an edit. The next save goes to a copy.
            return False
        return self._start_from(content)

    def reopen(self) -> None:
        """Go back to the file that saving had to leave. The copy stays."""
        if self.file is None or self.file.original is None:
            raise PokerSolitaireError("The editor is saving to the file that it opened.")
        file = Autosave(self.file.original)
        content = file.load()
        self.file, self.save_error = file, ""
        self._start_from(content)

    def _start_from(self, content: Content) -> bool:
        if content == self._present:
            return False
        # An undo from here would wipe out the other writer's work.
        self.past.clear()
        self.future.clear()
        self._put(content)
        return True

    def _put(self, content: Content) -> None:
        self._present, self._last_field = content, ""
        self.lesson.change(lambda _: content)
