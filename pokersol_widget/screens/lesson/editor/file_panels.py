"""The editor's dealings with files: where it saves, and what it exports."""

import re
from pathlib import Path

from ....files import as_path, page_path
from ....teaching.lessons.editing.autosave import on_screen
from ....teaching.lessons.editing.open_lesson import OpenLesson
from ....teaching.lessons.format.files import lesson_path
from ....teaching.lessons.worksheet import INSTRUCTIONS
from .controls import Control, button, edit, field, group, text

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

    def panel(self) -> Control:
        label = "Save under another name" if self._opened.file else "Save as"
        return group(
            "panel",
            text("title", "Save and export"),
            group(
                "beside",
                field("new/file/name", label, placeholder="lesson.md"),
                button("Save", {"type": "save_as", "name": "lesson.md", "from": {"name": "new/file/name"}}),
            ),
            self._export_row("Export", "One web page, with the answers", answers=True),
            self._export_row("Export without answers", "A worksheet", answers=False),
            field(
                "new/file/instructions", "Instructions for the worksheet", rows=3, placeholder=INSTRUCTIONS
            ),
            text("note", f"Files go in {self._folder()}."),
            label="File",
        )

    def warnings(self) -> list[Control]:
        file, found = self._opened.file, []
        if self._opened.save_error:
            found.append(
                group("warning", text("body", f"Your last change is not saved. {self._opened.save_error}"))
            )
        if file and file.original:
            name = file.original.name
            words = f"{name} was changed elsewhere, and is left as it is. Your work is in {file.path.name}."
            reopen = button(f"Open {name} again", edit("reopen"))
            found.append(group("warning", text("body", words), group("buttons", reopen)))
        if notices := [*(file.notices if file else []), *self._problems]:
            seen = group("buttons", button("Close", {"type": "dismiss"}))
            found.append(group("warning", *(text("body", notice) for notice in notices), seen))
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

    def _export_row(self, action: str, label: str, *, answers: bool) -> Control:
        stem = self._opened.file.path.stem if self._opened.file else "lesson"
        name, default = (
            ("new/file/page", f"{stem}.html") if answers else ("new/file/worksheet", f"{stem}-worksheet.html")
        )
        fields = {"name": name} | ({} if answers else {"instructions": "new/file/instructions"})
        request = {"type": "export", "answers": answers, "name": default, "from": fields}
        return group("beside", field(name, label, placeholder=default), button(action, request))

    def _folder(self) -> Path:
        return self._opened.file.path.parent if self._opened.file else Path.cwd()

    def _beside(self, name: str, suffix: str) -> Path:
        """A typed name, as a file in the lesson's folder."""
        path = as_path(name.strip())
        return self._folder() / (path if _SUFFIX.fullmatch(path.suffix) else f"{path}{suffix}")


def _kind(answers: bool) -> str:
    return f"{'with' if answers else 'without'} the answers"
