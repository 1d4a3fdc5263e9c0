"""The widget that writes a lesson by clicking."""

from __future__ import annotations

from hashlib import sha256
from pathlib import Path
from typing import Any

from ..engine.board import Board
from ..engine.errors import ParseError, PokerSolitaireError, quote
from ..engine.game import Game
from ..engine.position import Position
from ..engine.watching import LOCK
from ..teaching.lessons.editing.actions import ACTIONS, with_random_card
from ..teaching.lessons.editing.autosave import Autosave
from ..teaching.lessons.editing.fields import Page, read_field, write_field
from ..teaching.lessons.editing.open_lesson import Desk
from ..teaching.lessons.format.files import as_path, lesson_path, read_bytes
from ..teaching.lessons.lesson import Lesson, PathLike
from ..teaching.lessons.main_line import MainLine
from ..teaching.lessons.notes import Content
from ..teaching.lessons.progress import Reading
from ..wording import listed
from .base import STATIC, Json, SnapshotWidget
from .study import answer_typed

#: Whatever else follows a dot is part of the name, as in "Week 3.1".
_SUFFIXES = (".md", ".markdown", ".txt", ".html", ".htm", ".ipynb")


class Editor(SnapshotWidget):
    """A form for each move of ``lesson``. A change made here or in Python shows at once, and is saved.

    >>> w = edit(Lesson(Game(seed=7), title="The deck"))
    >>> w.lesson.annotate(1, comment="Anywhere will do.")
    >>> w.undo()
    >>> len(w.lesson.notes)
    0
    """

    _esm = STATIC / "edit.js"
    _css = STATIC / "edit.css"

    def __init__(self, lesson: Lesson, file: Autosave | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._desk = Desk(lesson, file)
        self._page: Page = "introduction"
        self._preview: Reading | None = None
        self._receipt: Json = {}
        self._news = self._doubt = ""
        self._seen = lesson.content
        self._first_identity = (lesson.title, lesson.content.line)
        self._publish()
        lesson.watch(self._lesson_changed)
        lesson._exporting.watch(self._before_export)

    @property
    def lesson(self) -> Lesson:
        return self._desk.lesson

    @property
    def path(self) -> Path | None:
        """The file that each change is saved to."""
        return self._desk.file.path if self._desk.file else None

    def save_as(self, path: PathLike) -> None:
        """Save to a new file, now and after each change."""
        with self._one_change():
            self._desk.save_as(lesson_path(path))

    def undo(self) -> None:
        with self._one_change():
            self._desk.undo()

    def redo(self) -> None:
        with self._one_change():
            self._desk.redo()

    def close(self) -> None:
        if hasattr(self, "_desk"):
            self.lesson.unwatch(self._lesson_changed)
            self.lesson._exporting.unwatch(self._before_export)
        super().close()

    def __repr__(self) -> str:
        return (
            f"<Editor of {self.lesson.title!r}: {f'saving to {self.path.name}' if self.path else 'no file'}>"
        )

    def _build(self) -> Json:
        from ..screens.lesson.editor_snapshot import form_json
        from ..screens.lesson.reader_snapshot import reading_json

        desk, content = self._desk, self.lesson.content
        if isinstance(self._page, int) and self._page not in content.line.numbers:
            self._page = "introduction"
        file = desk.file and {
            "name": desk.file.path.name,
            "exists": desk.file.path.exists(),
            "original": desk.file.original and desk.file.original.name,
            "export": desk.file.path.with_suffix(".html").name,
        }
        return {
            "title": content.title,
            "form": form_json(content, self._page),
            "preview": self._preview and reading_json(self._preview),
            "file": file,
            "trouble": desk.trouble,
            "news": self._news,
            "doubt": self._doubt,
            "can": {"undo": bool(desk.past), "redo": bool(desk.future)},
            "shelf": self._shelf(),
            "receipt": dict(self._receipt),
        }

    def _shelf(self) -> str:
        """The name under which the browser keeps unsaved text, for the next editor of the same lesson."""
        identity = self.path.resolve() if self.path else self._first_identity
        return sha256(ascii(identity).encode("ascii")).hexdigest()[:16]

    def _picture(self) -> dict[str, str]:
        from ..screens.lesson.reader_snapshot import outline_html

        return {"text/html": outline_html(self.lesson.content)}

    def _lesson_changed(self) -> None:
        with self._one_change():
            self._desk.record()
            self._doubt = _doubt(self._seen, self.lesson.content) or self._doubt
            self._seen = self.lesson.content
            if self._preview:
                self._preview.follow(self.lesson.content)

    def _before_export(self) -> None:
        with self._one_change():
            try:
                self._catch_up(strict=True)
            except ParseError as error:
                raise ParseError(f"Nothing was exported, since the file has changed. {error}") from None

    def _catch_up(self, *, strict: bool = False) -> bool:
        changed = self._desk.catch_up(strict=strict)
        if changed and self.path:
            self._news = f"{self.path.name} was changed outside this editor, which now shows that version."
        return changed

    def _request_edit(self, ticket: str, action: str, **arguments: Any) -> None:
        """Every request comes this way, so that the front end learns what became of each."""
        if ticket == self._receipt.get("ticket"):
            return
        self._receipt, self._news = {"ticket": ticket, "error": "It was not done."}, ""
        try:
            # Text is checked against what it replaces. A click may have meant something that has moved.
            if self._catch_up() and action not in ("set", "page", "preview", "export"):
                raise PokerSolitaireError("The lesson has just changed. Look it over, and try again.")
            if action in ACTIONS:
                ACTIONS[action](self.lesson, **arguments)
            else:
                getattr(self, f"_edit_{action}")(**arguments)
        except PokerSolitaireError as error:
            self._receipt["error"] = str(error)
            return
        self._receipt |= {"error": "", "saved": not self._desk.trouble}
        if action == "place":
            numbers = self.lesson.content.line.numbers
            self._page = "end" if self.lesson.content.line.played(numbers[-1]) else numbers[-1]
        elif action == "take_back":
            self._page = self.lesson.content.line.numbers[-1]

    def _edit_set(self, field: str, value: str, base: str) -> None:
        """Change a text, unless it is no longer the one that the author was looking at."""
        content = self.lesson.content
        current = read_field(content, field)
        changed = None if current is None else write_field(content, field, value)
        if changed is None or (current != base and changed != content):
            self._receipt["clash"] = True
            raise PokerSolitaireError("This text was changed or removed elsewhere while you typed.")
        with self._desk.typing_in(field):
            self.lesson.change(lambda _: changed)
        if self._desk.trouble:
            self._desk.save()
        self._receipt["value"] = read_field(changed, field)

    def _edit_page(self, page: Page) -> None:
        self._page = page if page in ("introduction", "end") else self.lesson.content.line.require(page)

    def _edit_checked(self) -> None:
        self._doubt = ""

    def _edit_undo(self) -> None:
        self.undo()

    def _edit_redo(self) -> None:
        self.redo()

    def _edit_reopen(self) -> None:
        self._desk.reopen()

    def _edit_save_as(self, name: str) -> None:
        self.save_as(self._beside(name, ".md"))

    def _edit_export(self, name: str, answers: bool) -> None:
        from ..screens.lesson.handout import SIGNATURE

        target = self._beside(name, ".html")
        if target.exists() and SIGNATURE.encode("ascii") not in read_bytes(target)[:500]:
            raise PokerSolitaireError(f"{target.name!r} exists and is not an export. Choose another name.")
        self.lesson.export(target, answers=answers)
        done = f"Exported {target.name}, {'with' if answers else 'without'} the answers."
        self._news = f"{self._news} {done}".strip()

    def _edit_preview(self, on: bool) -> None:
        if on:
            self._preview = Reading(self.lesson.content)
            if isinstance(self._page, int):
                self._preview.go(self._page)
            elif self._page == "end":
                self._preview.show(len(self._preview.steps))
        elif self._preview:
            step, self._preview = self._preview.step, None
            self._page = step.number or ("end" if step.kind == "end" else "introduction")

    def _edit_read(self, request: Json) -> None:
        """Pass on a click in the preview."""
        if self._preview is None:
            return
        match request:
            case {"type": "show", "step": step}:
                self._preview.show(step)
            case {"type": "go", "move": number}:
                self._preview.go(number)
            case {"type": "variation", "square": square}:
                self._preview.vary(square)
            case {"type": "answer", "square": given} | {"type": "answer", "text": given}:
                answer_typed(self._preview, given)
            case {"type": "reveal"}:
                self._preview.reveal()
            case {"type": "restart"}:
                self._preview.restart()

    def _beside(self, name: str, suffix: str) -> Path:
        """A typed name, as a file in the lesson's folder."""
        path = as_path(name.strip())
        if path.suffix.lower() not in _SUFFIXES:
            path = Path(f"{path}{suffix}")
        return self.path.parent / path if self.path else path


def _doubt(old: Content, new: Content) -> str:
    """What to tell an author whose notes have stayed while the table or a card changed under them."""
    kept = [number for number in new.notes if number in old.notes]
    if old.line.start.scoring != new.line.start.scoring and (kept or new.introduction or new.conclusion):
        return "The point table has changed. Recheck the notes: their numbers, marks and answers may be wrong now."
    if moved := [str(at) for at in kept if old.line.before(at).card not in (None, new.line.before(at).card)]:
        return f"The card has changed. Recheck the notes on move {listed(moved)}."
    return ""


def edit(lesson: Lesson | PathLike) -> Editor:
    """Edit a lesson by clicking. Given a path it saves each change there; a new path starts a new lesson.

    >>> edit(Lesson(Game(seed=7), title="The deck"))
    <Editor of 'The deck': no file>
    """
    if isinstance(lesson, Game | Position):
        raise PokerSolitaireError(
            f"{quote(lesson)} is not a lesson yet. Pass Lesson(game), or a file's path."
        )
    with LOCK:
        if isinstance(lesson, Lesson):
            return Editor(lesson)
        file = Autosave(as_path(lesson))
        if file.path.exists() or not file.path.parent.is_dir():
            return Editor(Lesson.holding(file.load()), file)
        lesson_path(file.path)
        blank = Content(with_random_card(MainLine.of(Board())), "Untitled lesson")
        return Editor(Lesson.holding(blank), file)
