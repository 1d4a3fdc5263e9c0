"""A lesson that is open in the editor: its undo, its file, and what it exports. No other work is written over."""

from __future__ import annotations

import re
import warnings
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...engine.errors import ParseError, PokerSolitaireError
from ...files import OverwriteGuard, as_path, free_copy, page_path
from ...views.blocks import Block, action, buttons, field, group, note, text, title
from ..lessons.content import Content
from ..lessons.file import encode, lesson_path, load
from ..lessons.lesson import Lesson
from ..lessons.worksheet import INSTRUCTIONS


def on_screen() -> warnings.catch_warnings[list[warnings.WarningMessage]]:
    """Collect warnings for the editor to show, since a notebook does not show those that a click causes."""
    return warnings.catch_warnings(record=True, action="always", category=UserWarning)


class Autosave:
    def __init__(self, path: Path) -> None:
        # A later change of the working folder must not move the file.
        self.path = path.absolute()
        #: The file that was left alone, if saving had to move to a copy.
        self.original: Path | None = None
        #: What the author should know of how the file was read, and of what was kept.
        self.notices: list[str] = []
        self._guard = OverwriteGuard()

    @property
    def is_new(self) -> bool:
        """Whether the name is free, in a folder that exists. If that cannot be told, reading will say why."""
        with suppress(OSError):
            return not self.path.exists() and self.path.parent.is_dir()
        return False

    @property
    def has_changed(self) -> bool:
        return self._guard.holds_other_work(self.path)

    def load(self) -> Content:
        with on_screen() as caught:
            content = load(self.path, self._guard)
        self.notices = [str(one.message) for one in caught]
        return content

    def save(self, content: Content) -> None:
        """Write the file, or a new one beside it if it has changed outside."""
        data = encode(content)
        if self._guard.holds_other_work(self.path, data):
            self.original = self.original or self.path
            self.path = free_copy(self.original)
        if copy := self._guard.write(self.path, data):
            self.notices.append(
                f"{self.path.name!r} is now in UTF-8. The file as it was is in {copy.name!r}."
            )

    def create(self, content: Content) -> None:
        """Write the file, unless one with something else in it has its name."""
        if self._guard.holds_other_work(self.path, encode(content)):
            raise PokerSolitaireError(
                f"There is a file called {self.path.name!r} already. Choose another name."
            )
        self.save(content)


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


#: What is typed after a dot is part of the name, as in "Week 3.1" or "draws.v2", unless it is a kind of file.
_SUFFIX = re.compile(r"\.(?:md|[a-z]{3,8})", re.IGNORECASE)


class Files:
    def __init__(self, opened: OpenLesson) -> None:
        self._opened = opened
        #: What the last export left out, or moved to a copy.
        self._problems: list[str] = []

    def save_status(self) -> str:
        file = self._opened.file
        if file is None:
            return "Not in a file. Choose File to save it."
        if self._opened.save_error:
            return "Not saved"
        name = file.path.name
        return f"Saved in {name}" if file.path.exists() else f"Your first change will create {name}."

    def panel(self) -> Block:
        label = "Save under another name" if self._opened.file else "Save as"
        return group(
            "panel",
            title("Save and export"),
            group(
                "beside",
                field("new/file/name", label, placeholder="lesson.md"),
                action("Save", {"type": "save_as", "name": "lesson.md", "from": {"name": "new/file/name"}}),
            ),
            self._export_row("Export", "One web page, with the answers", answers=True),
            self._export_row("Export without answers", "A worksheet", answers=False),
            field(
                "new/file/instructions", "Instructions for the worksheet", rows=3, placeholder=INSTRUCTIONS
            ),
            note(f"Files go in {self._folder()}."),
            label="File",
        )

    def warnings(self) -> list[Block]:
        file, found = self._opened.file, []
        if self._opened.save_error:
            found.append(group("warning", text(f"Your last change is not saved. {self._opened.save_error}")))
        if file and file.original:
            name = file.original.name
            words = f"{name} was changed elsewhere, and is left as it is. Your work is in {file.path.name}."
            reopen = action(f"Open {name} again", {"type": "edit", "action": "reopen"})
            found.append(group("warning", text(words), buttons(reopen)))
        if notices := [*(file.notices if file else []), *self._problems]:
            seen = buttons(action("Close", {"type": "dismiss"}))
            found.append(group("warning", *(text(notice) for notice in notices), seen))
        return found

    def dismiss(self) -> None:
        self._problems = []
        if self._opened.file:
            self._opened.file.notices = []

    def save_as(self, name: str) -> str:
        """Save under a typed name from now on, and say where."""
        target = lesson_path(self._beside(name, ".md"))
        self._opened.save_as(target)
        return f"Saved in {target}."

    def export(self, name: str, *, answers: bool, instructions: str) -> str:
        """Export under a typed name, and say what was done."""
        target = page_path(self._beside(name, ".html"))
        with on_screen() as problems:
            self._opened.lesson.export(target, answers=answers, instructions=instructions)
        self._problems = [str(one.message) for one in problems]
        return f"Exported {target.name if target.parent == self._folder() else target}, {_kind(answers)}."

    def _export_row(self, verb: str, label: str, *, answers: bool) -> Block:
        stem = self._opened.file.path.stem if self._opened.file else "lesson"
        name, default = (
            ("new/file/page", f"{stem}.html") if answers else ("new/file/worksheet", f"{stem}-worksheet.html")
        )
        fields = {"name": name} | ({} if answers else {"instructions": "new/file/instructions"})
        request = {"type": "export", "answers": answers, "name": default, "from": fields}
        return group("beside", field(name, label, placeholder=default), action(verb, request))

    def _folder(self) -> Path:
        return self._opened.file.path.parent if self._opened.file else Path.cwd()

    def _beside(self, name: str, suffix: str) -> Path:
        """A typed name, as a file in the lesson's folder."""
        path = as_path(name.strip())
        return self._folder() / (path if _SUFFIX.fullmatch(path.suffix) else f"{path}{suffix}")


def _kind(answers: bool) -> str:
    return f"{'with' if answers else 'without'} the answers"
