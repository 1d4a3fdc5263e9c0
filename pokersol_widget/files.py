"""Reading and replacing a user's file."""

import errno
import glob
import math
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeAlias
from uuid import uuid4

from .engine.errors import ParseError, PokerSolitaireError, quote

PathLike: TypeAlias = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_CLOSE_IT = "If it is open in another program, such as Excel, close it and try again."
_ADVICE = {
    errno.EBUSY: _CLOSE_IT,
    errno.EDQUOT: "Your share of the disk is full. Free some space and try again.",
    errno.EISDIR: "Give a file's path.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
    errno.ENOENT: "Check the path.",
    errno.ENOSPC: "The disk is full. Free some space and try again.",
    errno.EROFS: "Choose a folder that you can write to.",
}


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip():
        raise PokerSolitaireError(f"{quote(path)} is not a file's name. Give a path, as text.")
    if re.search("[\0-\x1f]", str(path)) and not os.path.lexists(path):
        raise PokerSolitaireError(
            f"{quote(path)} is not a file's name. If you typed a backslash, Python took it for an escape: "
            "use a forward slash, or put an r before the quotes."
        )
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own raises on a name like "~draft.md"


def page_path(path: object) -> Path:
    """A name to export a web page under. It never names an existing file of another kind."""
    target = as_path(path)
    if target.suffix.lower() in (".html", ".htm"):
        return target
    # Whatever else follows a dot is part of the name, as in "Week 3.1".
    if re.fullmatch(r"\.[a-zA-Z][a-zA-Z0-9]*", target.suffix):
        printing = " For a PDF, open the page and print it." * (target.suffix.lower() == ".pdf")
        raise PokerSolitaireError(
            f"An export is a web page, and {target.name!r} is not the name of one. "
            f"Use {target.with_suffix('.html').name!r}.{printing}"
        )
    if os.path.isfile(target) and not read_bytes(target, 20).lower().startswith(b"<!doctype html"):  # noqa: PTH113
        raise PokerSolitaireError(f"{target.name!r} exists and is not a web page. Use '{target.name}.html'.")
    return target


def read_bytes(path: PathLike, limit: int = -1) -> bytes:
    """A file's bytes. If there are more than ``limit``, only one more is read."""
    source = as_path(path)
    with _explained("read", source), source.open("rb") as file:
        return file.read(limit + 1 if limit >= 0 else -1)


def as_text(data: bytes, name: str) -> str:
    """The text of the file called ``name``, which was saved as Unicode or as Windows-1252."""
    from charset_normalizer import from_bytes

    # The library's test for garbled text is turned off, since LaTeX and result codes would fail it.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise ParseError(f"{name!r} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    # The library's own ranking can put "JosÃ©" above "José". A wrong reading has more characters outside ASCII.
    return min(map(str, readings), key=lambda text: len(re.sub("[ -~]+", "", text)) / (len(text) + 1))


def write_atomically(path: PathLike, content: bytes) -> None:
    """Replace a file so that a crash leaves either the old one or the new one, whole."""
    named = as_path(path)
    _require_replaceable(named)
    # This writes through a link, where replacing the link itself would cut it.
    target = Path(os.path.realpath(named))
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        with _explained("write", named, "Choose a folder that you can write to."), draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        # Some network drives keep no permissions, and a new file has none to keep.
        with suppress(OSError):
            shutil.copymode(target, draft)
        with _explained("write", named, _CLOSE_IT):
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _require_replaceable(path: Path) -> None:
    """Refuse a folder, a device or a read-only file. Renaming a new file over it would not check."""
    with _explained("write", path, "Choose a folder that you can write to."):
        if not path.exists():
            return
        if not path.is_file():
            kind = "a folder" if path.is_dir() else "no ordinary file"
            raise PokerSolitaireError(f"Cannot write {str(path)!r}: it is {kind}. Give a file's path.")
        if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise PokerSolitaireError(
                f"Cannot write {str(path)!r}: it is read-only. Choose another name, or make it writable."
            )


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
        _require_replaceable(path)
        copy = _keep_copy(path) if self.holds_other_work(path, content) else None
        write_atomically(path, content)
        self.accept(path, content)
        return copy


def free_copy(path: Path) -> Path:
    """The first of draws-copy-1.md, draws-copy-2.md and so on that is not taken."""
    copies = (path.with_stem(f"{path.stem}-copy-{number}") for number in count(1))
    return next(copy for copy in copies if not copy.exists())


def _keep_copy(path: Path) -> Path:
    """A copy of a file beside it, made unless there is one already."""
    content = read_bytes(path)
    for copy in sorted(path.parent.glob(f"{glob.escape(path.stem)}-copy-*{glob.escape(path.suffix)}")):
        if copy.is_file() and read_bytes(copy, len(content)) == content:
            return copy
    copy = free_copy(path)
    write_atomically(copy, content)
    return copy


@contextmanager
def _explained(
    verb: str, path: Path, if_denied: str = f"Check that you may open it. {_CLOSE_IT}"
) -> Iterator[None]:
    """Turn the system's error into one with its cause and what to do."""
    try:
        yield
    except OSError as error:
        advice = if_denied if isinstance(error, PermissionError) else _ADVICE.get(error.errno or 0, "")
        if isinstance(error, FileNotFoundError) and verb == "write":
            advice = f"Make the folder {str(path.parent)!r} first."
        elif isinstance(error, FileNotFoundError) and not path.is_absolute():
            advice = f"It was looked for in {str(Path.cwd())!r}."
        cause = (error.strerror or str(error)).rstrip(".")
        raise PokerSolitaireError(f"Cannot {verb} {str(path)!r}: {cause}. {advice}".strip()) from error
