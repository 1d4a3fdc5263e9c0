"""Reading and replacing a user's file."""

import glob
import math
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TypeAlias
from uuid import uuid4

from .engine.errors import ParseError, PokerSolitaireError, quote

PathLike: TypeAlias = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or set(str(path)) & {"\n", "\0"}:
        raise PokerSolitaireError(f"{quote(path)} is not a file's name. Give a path, as text on one line.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own raises on a name like "~draft.md"


def read_bytes(path: PathLike, limit: int = -1) -> bytes:
    """A file's bytes. If there are more than ``limit``, only one more is read."""
    source = as_path(path)
    with _explained("read", source), source.open("rb") as file:
        return file.read(limit + 1 if limit >= 0 else -1)


def as_text(data: bytes, name: str) -> str:
    """The text of the file called ``name``, which was saved as Unicode or as Windows-1252."""
    from charset_normalizer import from_bytes

    # No threshold: LaTeX and result codes would pass for noise.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise ParseError(f"{name!r} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    # The library's own ranking can put "JosÃ©" above "José". A wrong reading has more characters outside ASCII.
    return min(map(str, readings), key=lambda text: len(re.sub("[ -~]+", "", text)) / (len(text) + 1))


def write_atomically(path: PathLike, content: bytes) -> None:
    """Replace a file so that a crash leaves either the old one or the new one, whole."""
    named = as_path(path)
    with _explained("write", named):
        # Resolving writes through a link, where replacing the link itself would cut it.
        target = named.resolve()
        draft = target.with_name(f".{uuid4().hex}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


class OverwriteGuard:
    """Reads and writes files, and knows when one holds work that it neither read nor wrote."""

    def __init__(self) -> None:
        self._known: dict[Path, bytes] = {}

    def accept(self, path: Path, content: bytes) -> None:
        """Note that this content of a file has been taken in, and so may be replaced."""
        self._known[path.resolve()] = content

    def holds_other_work(self, path: Path, content: bytes = b"") -> bool:
        """Whether anything would be lost by writing ``content`` there."""
        with _explained("read", path):
            if not path.is_file():
                return False
            safe = (b"", content, self._known.get(path.resolve(), b""))
        return read_bytes(path, max(map(len, safe))) not in safe

    def write(self, path: Path, content: bytes) -> Path | None:
        """Replace a file. Other work in it is first put in a copy, whose path is returned."""
        copy = keep_copy(path) if self.holds_other_work(path, content) else None
        write_atomically(path, content)
        self.accept(path, content)
        return copy


def free_copy(path: Path) -> Path:
    """The first of draws-copy-1.md, draws-copy-2.md and so on that is not taken."""
    copies = (path.with_stem(f"{path.stem}-copy-{number}") for number in count(1))
    return next(copy for copy in copies if not copy.exists())


def keep_copy(path: Path) -> Path:
    """A copy of a file beside it, made unless there is one already."""
    content = read_bytes(path)
    for copy in sorted(path.parent.glob(f"{glob.escape(path.stem)}-copy-*{glob.escape(path.suffix)}")):
        if copy.is_file() and read_bytes(copy, len(content)) == content:
            return copy
    copy = free_copy(path)
    write_atomically(copy, content)
    return copy


@contextmanager
def _explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PokerSolitaireError(
            f"Cannot {verb} {str(path)!r}: {error.strerror}. Give a file's path that you can {verb}."
        ) from error
