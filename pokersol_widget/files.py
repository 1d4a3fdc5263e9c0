"""Reading a user's file, and the one way to write one."""

import errno
import glob
import os
import re
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import TypeAlias
from uuid import uuid4

from .engine.errors import ParseError, PokerSolitaireError, quote

PathLike: TypeAlias = str | os.PathLike[str]

#: A longer list makes the guess worse for the commonest files.
_CODE_PAGES = ["cp1252", "cp1250", "cp1251", "cp932"]
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *_CODE_PAGES]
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


def data_folder() -> Path:
    """Where the package keeps what it remembers."""
    if not (setting := os.environ.get("POKERSOL_HOME")):
        from platformdirs import user_data_dir

        setting = user_data_dir("pokersol_widget", appauthor=False)
    return Path(setting).expanduser().absolute()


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


class Text(str):
    """A file's text."""

    #: The code page that it was taken to be in, such as "Windows-1250". It is empty for Unicode, which is no guess.
    code_page = ""


def as_text(data: bytes, name: str) -> Text:
    """The text of the file called ``name``."""
    from chardet import detect

    found = detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)
    # It finds none for text with many control characters, such as a terminal's colours.
    encoding = found["encoding"] or "utf-8"
    try:
        text = Text(data.decode(encoding))
    except UnicodeError:
        raise ParseError(f"{name!r} is not text in a known encoding. Save it again as UTF-8.") from None
    text.code_page = (
        encoding.replace("cp", "Windows-") if encoding in _CODE_PAGES and not text.isascii() else ""
    )
    return text


def write_file(path: PathLike, content: bytes, kind: str, title: str = "") -> None:
    """Save or export. It replaces only the package's own unchanged output of this kind and title.

    Anything else under that name moves to a copy, and a warning says where.
    """
    target = as_path(path)
    warn_of_copy(target, OverwriteGuard().write(target, content, f"{kind}: {title}"))


def warn_of_copy(path: Path, copy: Path | None) -> None:
    if copy:
        warnings.warn(f"{path.name!r} held something else, which is now in {copy.name!r}.", stacklevel=4)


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
        self._guessed: set[bytes] = set()

    def accept(self, path: Path, content: bytes, *, guessed: bool = False) -> None:
        """Note that this content of a file has been taken in, and so may be replaced.

        If its encoding was ``guessed`` the text may be garbled, so the bytes will be kept.
        """
        self._known[path.resolve()] = content
        if guessed:
            self._guessed.add(content)

    def holds_other_work(self, path: Path, content: bytes = b"") -> bool:
        """Whether a file holds something that is neither ``content`` nor what was last read or written."""
        with _explained("read", path):
            if not path.is_file():
                return False
            safe = (b"", content, self._known.get(path.resolve(), b""))
        return read_bytes(path, max(map(len, safe))) not in safe

    def write(self, path: Path, content: bytes, output: str = "") -> Path | None:
        """Replace a file. Other work in it is first put in a copy, whose path is returned.

        ``output`` names the kind and title of what a program made, and can make again. Without it the content is
        someone's own work, which no later program may replace.
        """
        _require_replaceable(path)
        if self.holds_other_work(path, content):
            must_keep = not (output and _is_output(path, output))
        else:
            must_keep = path.is_file() and read_bytes(path) in self._guessed
        copy = _keep_copy(path) if must_keep else None
        write_atomically(path, content)
        self.accept(path, content)
        # With no receipt, the next write keeps a copy.
        with suppress(OSError):
            receipt = _receipt(path)
            if output:
                receipt.parent.mkdir(parents=True, exist_ok=True)
                receipt.write_bytes(_digest(output, content))
            else:
                receipt.unlink()
        return copy


def _receipt(path: Path) -> Path:
    """The note of what the package last wrote under a name. A CSV file or a picture has no room for one inside."""
    return data_folder() / "written-1" / sha256(os.fsencode(path.resolve())).hexdigest()[:32]


def _digest(output: str, content: bytes) -> bytes:
    return sha256(output.encode("utf-8", "replace") + b"\0" + content).hexdigest().encode("ascii")


def _is_output(path: Path, output: str) -> bool:
    with suppress(OSError):
        return _receipt(path).read_bytes() == _digest(output, read_bytes(path))
    return False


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
