"""A lesson's file while an editor has it open. Whatever else writes to it is never written over."""

import warnings
from contextlib import suppress
from pathlib import Path

from ....engine.errors import PokerSolitaireError
from ....files import OverwriteGuard, free_copy
from ..content import Content
from ..format.files import encode, load


def on_screen() -> "warnings.catch_warnings[list[warnings.WarningMessage]]":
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
