"""The screen that writes a lesson by clicking and typing.

No request is dropped as stale: a click often follows hard on typed text, and each names what it changes.
"""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from ...engine.errors import ParseError, PokerSolitaireError
from ...files import as_path, read_bytes
from ...teaching.lessons.editing.actions import ACTIONS
from ...teaching.lessons.editing.autosave import Autosave
from ...teaching.lessons.editing.fields import Page
from ...teaching.lessons.editing.open_lesson import OpenLesson
from ...teaching.lessons.editing.typed_text import Typing
from ...teaching.lessons.format.files import lesson_path
from ...teaching.lessons.lesson import Lesson
from ...teaching.lessons.content import Content, Place

from ...wording import listed
from ..base import Screen, never_stale
from .editor_snapshot import EditorView, file_json, form_json
from .reader import Reader

#: Whatever else follows a dot is part of the name, as in "Week 3.1".
_SUFFIXES = (".md", ".markdown", ".txt", ".html", ".htm", ".ipynb")


class EditorScreen(Screen[EditorView]):
    def __init__(self, lesson: Lesson, file: Autosave | None = None) -> None:
        super().__init__()
        self.lesson, self.opened = lesson, OpenLesson(lesson, file)
        self._typing = Typing(self.opened)
        self._page: Page = "introduction"
        self._preview: Reader | None = None
        self._done: dict[str, object] | None = None
        self._status = self._recheck = ""
        self._seen = lesson.content
        self._first_identity = (lesson.title, lesson.content.chapters[0].line)
        self.publish()
        lesson.watch(self._lesson_changed)
        lesson._exporting.watch(self._before_export)

    @property
    def path(self) -> Path | None:
        return self.opened.file.path if self.opened.file else None

    def close(self) -> None:
        self.lesson.unwatch(self._lesson_changed)
        self.lesson._exporting.unwatch(self._before_export)

    def _build(self) -> EditorView:
        opened, content = self.opened, self.lesson.content
        if isinstance(self._page, int) and self._page not in content.chapters[0].line.numbers:
            self._page = "introduction"
        identity = self.path.resolve() if self.path else self._first_identity
        done, self._done = self._done, None
        return {
            "title": content.title,
            "form": form_json(content, self._page),
            "preview": self._preview.view() if self._preview else None,
            "file": file_json(opened.file) if opened.file else None,
            "save_error": opened.save_error,
            "status": self._status,
            "recheck": self._recheck,
            "can_undo": bool(opened.past),
            "can_redo": bool(opened.future),
            "storage_key": sha256(ascii(identity).encode("ascii")).hexdigest()[:16],
            "typed": self._typing.outcomes(),
            "done": done,
        }

    def _parts(self) -> list[object]:
        return [self._preview] if self._preview else []

    def _lesson_changed(self) -> None:
        with self.one_change():
            self.opened.record()
            self._recheck = _why_recheck(self._seen, self.lesson.content) or self._recheck
            self._seen = self.lesson.content
            if self._preview:
                self._preview.follow(self.lesson.content)

    def _before_export(self) -> None:
        with self.one_change():
            try:
                self._catch_up(strict=True)
            except ParseError as error:
                raise ParseError(f"Nothing was exported, since the file has changed. {error}") from None

    def _catch_up(self, *, strict: bool = False) -> bool:
        """Take in a change that was made to the file outside, and say whether there was one."""
        self._status = ""
        changed = self.opened.catch_up(strict=strict)
        if changed and self.path:
            self._status = f"{self.path.name} was changed outside this editor, which now shows that version."
        return changed

    @never_stale
    def _request_set(self, field: str, value: str, base: str) -> None:
        self._catch_up()
        self._typing.put(field, value, base)

    @never_stale
    def _request_edit(self, action: str, fields: Sequence[str] = (), **arguments: Any) -> None:
        """A button that changes the lesson or its file. The text of ``fields`` is among its arguments."""
        if self._catch_up():
            raise PokerSolitaireError("The lesson has just changed. Look it over, and try again.")
        if action in ("undo", "redo", "reopen"):
            getattr(self.opened, action)()
        elif action == "save_as":
            self.opened.save_as(lesson_path(self._beside(arguments["name"], ".md")))
        else:
            ACTIONS[action](self.lesson, **arguments)
        if action in ("place", "take_back"):
            line = self.lesson.content.chapters[0].line
            self._page = "end" if line.played(line.numbers[-1]) else line.numbers[-1]
        self._done = {"action": action, "fields": fields, **arguments}

    @never_stale
    def _request_page(self, page: Page) -> None:
        self._catch_up()
        self._page = page if page in ("introduction", "end") else self.lesson.content.chapters[0].line.require(page)

    @never_stale
    def _request_checked(self) -> None:
        self._recheck = ""

    @never_stale
    def _request_export(self, name: str, answers: bool) -> None:
        from .handout import SIGNATURE

        target = self._beside(name, ".html")
        if target.exists() and SIGNATURE.encode("ascii") not in read_bytes(target, 500):
            raise PokerSolitaireError(f"{target.name!r} exists and is not an export. Choose another name.")
        self.lesson.export(target, answers=answers)
        done = f"Exported {target.name}, {'with' if answers else 'without'} the answers."
        self._status = f"{self._status} {done}".strip()

    @never_stale
    def _request_preview(self, on: bool) -> None:
        self._catch_up()
        if on:
            self._preview = Reader(self.lesson.content)
            if isinstance(self._page, int):
                self._preview.go(self._page)
            elif self._page == "end":
                self._preview.show(self._preview.route.length - 1)
        elif self._preview:
            step, self._preview = self._preview.step, None
            self._page = step.number or ("end" if step.kind == "end" else "introduction")

    def _beside(self, name: str, suffix: str) -> Path:
        """A typed name, as a file in the lesson's folder."""
        path = as_path(name.strip())
        if path.suffix.lower() not in _SUFFIXES:
            path = Path(f"{path}{suffix}")
        return self.path.parent / path if self.path else path


def _why_recheck(old: Content, new: Content) -> str:
    """What to tell an author whose notes have stayed while the table or a card changed under them."""
    kept = [number for number in new.chapters[0].notes if number in old.chapters[0].notes]
    if old.chapters[0].line.start.scoring != new.chapters[0].line.start.scoring and (kept or new.introduction or new.conclusion):
        return "The point table has changed. Recheck the notes: their numbers, marks and answers may be wrong now."
    if moved := [str(at) for at in kept if old.chapters[0].line.before(at).card not in (None, new.chapters[0].line.before(at).card)]:
        return f"The card has changed. Recheck the notes on move {listed(moved)}."
    return ""
