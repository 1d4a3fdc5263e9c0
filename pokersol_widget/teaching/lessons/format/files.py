"""A lesson's file as bytes: its name, its copies, its size and its encoding."""

import glob
import os
from itertools import count
from pathlib import Path

from ....engine.errors import ParseError, PokerSolitaireError, quote
from ....files import as_text, write_atomically
from ..notes import Content
from .parse import read_lesson
from .write import write_lesson

MAX_BYTES = 1_000_000
MAX_LINES = 20_000

_LIMIT = f"{MAX_BYTES:,} bytes and {MAX_LINES:,} lines"


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or set(str(path)) & {"\n", "\0"}:
        raise PokerSolitaireError(f"{quote(path)} is not a file's name. Give one such as 'lesson.md'.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own raises on a name like "~draft.md"


def lesson_path(path: object) -> Path:
    """A name to save a lesson under."""
    target = as_path(path)
    if target.suffix.lower() in (".html", ".htm", ".ipynb"):
        raise PokerSolitaireError(
            f"A lesson is saved as Markdown, and {target.name!r} is not the name of such a file. "
            f"Use {target.with_suffix('.md').name!r}, or export the lesson for a web page."
        )
    return target


def free_copy(path: Path) -> Path:
    """The first of draws-copy-1.md, draws-copy-2.md and so on that is not taken."""
    copies = (path.with_stem(f"{path.stem}-copy-{number}") for number in count(1))
    return next(copy for copy in copies if not copy.exists())


def keep_copy(path: Path) -> Path:
    """A copy of a file beside it, made unless there is one already."""
    pattern = f"{glob.escape(path.stem)}-copy-*{glob.escape(path.suffix)}"
    try:
        data = path.read_bytes()
        for copy in sorted(path.parent.glob(pattern)):
            if copy.is_file() and copy.read_bytes() == data:
                return copy
    except OSError as error:
        raise PokerSolitaireError(
            f"Cannot keep a copy of {str(path)!r}: {error.strerror}. Save under another name."
        ) from error
    copy = free_copy(path)
    write_atomically(copy, data)
    return copy


def read_bytes(path: object) -> bytes:
    """A file's bytes, or one more than the limit if it is longer than that."""
    source = as_path(path)
    try:
        with source.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PokerSolitaireError(
            f"Cannot read {str(source)!r}: {error.strerror}. Give the path of a lesson's Markdown file."
        ) from error


def decode(data: bytes, name: str) -> Content:
    if _is_too_large(data):
        raise ParseError(
            f"{name!r} is larger than a lesson may be, which is {_LIMIT}. "
            "Check that it is the right file, or split the lesson."
        )
    text = as_text(data, name)
    try:
        return read_lesson(text)
    except ParseError as error:
        raise ParseError(f"Cannot read {name!r}. {error}") from None


def encode(content: Content) -> bytes:
    data = write_lesson(content).encode("utf-8")
    if _is_too_large(data):
        raise PokerSolitaireError(
            f"This lesson is too large to save: the limit is {_LIMIT}. Shorten or split it."
        )
    return data


def _is_too_large(data: bytes) -> bool:
    return len(data) > MAX_BYTES or max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES
