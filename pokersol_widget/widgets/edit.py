"""The widget that writes a lesson by clicking."""

from pathlib import Path
from typing import Any

from ..engine.board import Board
from ..engine.errors import PokerSolitaireError, quote
from ..engine.game import Game
from ..engine.position import Position
from ..engine.watching import LOCK
from ..files import PathLike, as_path
from ..screens.lesson.editor.screen import EditorScreen
from ..teaching.lessons.content import ChapterContent, Content
from ..teaching.lessons.editing.autosave import Autosave
from ..teaching.lessons.editing.games import with_random_card
from ..teaching.lessons.format.files import lesson_path
from ..teaching.lessons.lesson import Lesson
from ..teaching.lessons.moves import Moves
from ..teaching.lessons.notes import read_title
from ..views.results.lesson import outline_html
from .shell import STATIC, ScreenWidget


class Editor(ScreenWidget[EditorScreen]):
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
        super().__init__(EditorScreen(lesson, file), **options)

    @property
    def lesson(self) -> Lesson:
        return self._screen.lesson

    @property
    def path(self) -> Path | None:
        """The file that each change is saved to."""
        return self._screen.path

    def save_as(self, path: PathLike) -> None:
        """Save to a new file, now and after each change."""
        with self._screen.one_change():
            self._screen.opened.save_as(lesson_path(path))

    def undo(self) -> None:
        with self._screen.one_change():
            self._screen.opened.undo()

    def redo(self) -> None:
        with self._screen.one_change():
            self._screen.opened.redo()

    def __repr__(self) -> str:
        return (
            f"<Editor of {self.lesson.title!r}: {f'saving to {self.path.name}' if self.path else 'no file'}>"
        )

    def _picture(self) -> dict[str, str]:
        return {"text/html": outline_html(self.lesson.content)}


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
        if not file.is_new:
            return Editor(Lesson.holding(file.load()), file)
        lesson_path(file.path)
        blank = Content((ChapterContent(with_random_card(Moves.of(Board()))),), read_title(""))
        return Editor(Lesson.holding(blank), file)
