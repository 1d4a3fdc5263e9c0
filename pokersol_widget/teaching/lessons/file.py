"""A lesson's file as bytes: its name and its size."""

import warnings
from pathlib import Path

from ...engine.errors import ParseError, PokerSolitaireError
from ...files import OverwriteGuard, as_path, as_text, read_bytes
from ...wording import number
from .content import Content
from .parse import read_lesson
from .write import write_lesson

MAX_BYTES = 1_000_000
MAX_LINES = 20_000

_LIMIT = f"{number(MAX_BYTES)} bytes and {number(MAX_LINES)} lines"
_OTHER_KINDS = (
    ".html",
    ".htm",
    ".ipynb",
    ".py",
    ".pdf",
    ".png",
    ".jpg",
    ".jpeg",
    ".svg",
    ".doc",
    ".docx",
    ".pptx",
    ".xlsx",
    ".csv",
    ".json",
    ".zip",
)


def lesson_path(path: object) -> Path:
    """A name to save a lesson under."""
    target = as_path(path)
    if target.suffix.lower() in _OTHER_KINDS:
        raise PokerSolitaireError(
            f"A lesson is saved as Markdown, and {target.name!r} is not the name of such a file. "
            f"Use {target.with_suffix('.md').name!r}, or export the lesson for a web page."
        )
    return target


def load(path: Path, guard: OverwriteGuard) -> Content:
    data, name = read_bytes(path, MAX_BYTES), path.name
    if _is_too_large(data):
        raise ParseError(
            f"{name!r} is larger than a lesson may be, which is {_LIMIT}. "
            "Check that it is the right file, or split the lesson."
        )
    text = as_text(data, name)
    try:
        content = read_lesson(text)
    except ParseError as error:
        raise ParseError(f"Cannot read {name!r}. {error}") from None
    guard.accept(path, data, guessed=bool(text.code_page))
    if text.code_page:
        warnings.warn(
            f"{name!r} is not wholly in UTF-8, and was read as {text.code_page}. If its accents or suits are "
            "wrong, mend it in a text editor and save it as UTF-8. "
            "Saving over it from here keeps the file as it was, in a copy.",
            stacklevel=3,
        )
    return content


def encode(content: Content) -> bytes:
    data = write_lesson(content).encode("utf-8")
    if _is_too_large(data):
        raise PokerSolitaireError(
            f"This lesson is too large to save: the limit is {_LIMIT}. Shorten or split it."
        )
    return data


def _is_too_large(data: bytes) -> bool:
    return len(data) > MAX_BYTES or max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES
