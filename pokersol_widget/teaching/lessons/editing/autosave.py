"""A lesson's file while an editor has it open. Whatever else writes to it is never written over."""

from pathlib import Path

from ....engine.errors import PokerSolitaireError
from ....files import write_atomically
from ..format.files import decode, encode, free_copy, read_bytes
from ..notes import Content


class Autosave:
    def __init__(self, path: Path) -> None:
        # A later change of the working folder must not move the file.
        self.path = path.absolute()
        #: The file that was left alone, if saving had to move to a copy.
        self.original: Path | None = None
        #: The file's bytes when it was last read or written here.
        self._known: bytes | None = None

    @property
    def has_changed(self) -> bool:
        """Whether the file holds something that was neither read nor written here."""
        return self._on_disk() not in (None, self._known)

    def load(self) -> Content:
        data = read_bytes(self.path)
        content = decode(data, self.path.name)
        self._known = data
        return content

    def save(self, content: Content) -> None:
        """Write the file, or a new one beside it if it has changed outside."""
        data, found = encode(content), self._on_disk()
        if found not in (None, self._known, data):
            original = self.original or self.path
            self.path, self.original = free_copy(original), original
        if found != data:
            write_atomically(self.path, data)
        self._known = data

    def create(self, content: Content) -> None:
        """Write the file, unless one with something else in it has its name."""
        if self._on_disk() not in (None, encode(content)):
            raise PokerSolitaireError(
                f"There is a file called {self.path.name!r} already. Choose another name."
            )
        self.save(content)

    def _on_disk(self) -> bytes | None:
        return read_bytes(self.path) if self.path.exists() else None
