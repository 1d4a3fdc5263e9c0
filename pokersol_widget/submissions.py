"""Students' work, as a course site gives it: a zip or a folder, read as one value for each student."""

import os
import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeAlias
from zipfile import ZipFile

from .engine.errors import ParseError, PokerSolitaireError, quote
from .files import PathLike, as_path, read_bytes
from .wording import number

MAX_FILES = 20_000
MAX_BYTES = 200_000_000

_LITTER = re.compile(
    r"(^|/)(__MACOSX|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini|__pycache__|\.ipynb_checkpoints)(/|$)"
)
_MOODLE = re.compile(r"(?:.*/)?(?P<name>[^/]+?)_(?P<account>\d+)_assignsubmission_[a-z]+(?:_?/|_)(?P<own>.*)")
_CANVAS = re.compile(
    r"(?P<name>[^/_A-Z ]*)_(?:LATE_|late_)?(?P<account>\d+)_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<own>[^/]+)"
)
#: A path in the download, its size, and what reads it. A folder's path ends in a slash.
_Member: TypeAlias = tuple[str, int, Callable[[], bytes]]


class File(NamedTuple):
    name: str  #: what the student called it, with any folders of their own: "hw3/strategy.py"
    path: str  #: where the teacher finds it in the download
    content: bytes


class Submission(NamedTuple):
    name: str  #: Two students may share a name.
    account: str  #: the site's number for the student, or else the name of their folder or file
    from_site: bool
    files: tuple[File, ...]

    def unpack(self, folder: Path) -> None:
        """Write the files into a folder under the student's own names. Nothing is replaced, or put outside it."""
        for file in self.files:
            target = folder / file.name
            try:
                if not target.resolve().is_relative_to(folder.resolve()):
                    raise PokerSolitaireError(f"The name {quote(file.path)} leads out of its folder.")
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("xb") as written:
                    written.write(file.content)
            except OSError as error:
                raise PokerSolitaireError(f"Cannot unpack {quote(file.path)}: {error.strerror}.") from error


def read_submissions(source: PathLike) -> list[Submission]:
    """Each student's files, from Moodle's or Canvas's download, or from a folder or a file named after each."""
    path = as_path(source)
    contents = _read(_walk(path), path) if os.path.isdir(path) else _unzip(path)  # noqa: PTH112 - never raises
    # A folder around everything is no student's.
    wrapper = posixpath.commonpath([str(PurePosixPath(inner).parent) for inner, _ in contents] or [""])
    inside = [inner.removeprefix(f"{wrapper}/") for inner, _ in contents]
    canvas = _canvas_names(inside)
    students: dict[tuple[str, str, bool], list[File]] = {}
    for (inner, content), short in zip(contents, inside, strict=True):
        if moodle := _MOODLE.fullmatch(inner):
            student, own = (moodle["name"], moodle["account"], True), moodle["own"]
        elif short in canvas:
            name, account, own = canvas[short]
            student = (name or account, account, True)
        else:
            top, slash, own = short.partition("/")
            name = top if slash else PurePosixPath(top).stem
            student, own = (name, name, False), own if slash else top
        students.setdefault(student, []).extend([] if inner.endswith("/") else [File(own, inner, content)])
    return [Submission(*student, tuple(files)) for student, files in sorted(students.items())]


def _canvas_names(paths: list[str]) -> dict[str, tuple[str, str, str]]:
    """The student's name, their number and their own name for each file that Canvas renamed."""
    found = [match for path in paths if (match := _CANVAS.fullmatch(path))]
    uploads = [match["upload"] for match in found if match["upload"]]
    students = {(match["account"], match["name"]) for match in found}
    # Canvas gives no number twice, so ada_2026_10_a.py and bo_2026_11_a.py are not its names.
    if len(set(uploads)) < len(uploads) or len(dict(students)) < len(students):
        return {}
    # It turns a.py into a-1.py when that is handed in again. A student's part-1.py and part-2.py stay apart.
    plain = {match[0]: re.sub(r"-\d{1,2}(?=\.[^.]+$)", "", match["own"]) for match in found}
    uses = Counter((match["account"], plain[match[0]]) for match in found)
    return {
        path: (name, account, plain[path] if uses[account, plain[path]] == 1 else own)
        for path, name, account, own in (match.group(0, "name", "account", "own") for match in found)
    }


def _walk(folder: Path) -> Iterator[_Member]:
    def refuse(error: OSError) -> None:
        raise PokerSolitaireError(f"Cannot read the folder {error.filename!r}: {error.strerror}.") from error

    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        for path in (Path(parent, name) for name in folders + names):
            inner = path.relative_to(folder).as_posix() + "/" * path.is_dir()
            yield (
                (inner, path.stat().st_size, partial(read_bytes, path))
                if path.is_file()
                else (inner, 0, bytes)
            )


def _unzip(path: Path) -> list[tuple[str, bytes]]:
    if not read_bytes(path, 2).startswith(b"PK"):
        raise ParseError(f"{path.name!r} is neither a folder nor a .zip. Unpack it, and give the folder.")
    try:
        try:
            archive = ZipFile(path, metadata_encoding="utf-8")  # A Mac writes UTF-8 without saying so.
        except UnicodeDecodeError:
            archive = ZipFile(path)
        with archive:
            members = archive.infolist()
            names = [each.filename.replace("\\", "/").removeprefix("./").lstrip("/") for each in members]
            reads = [partial(archive.read, each) for each in members]
            return _read(zip(names, (each.file_size for each in members), reads, strict=True), path)
    except PokerSolitaireError:
        raise
    except Exception as error:  # A damaged archive raises whatever its decompressor raises.
        raise ParseError(
            f"{path.name!r} is damaged or locked ({quote(str(error))}). Download it again."
        ) from error


def _read(members: Iterable[_Member], source: Path) -> list[tuple[str, bytes]]:
    """Each file and each empty folder. Nothing is read until the whole is known to be within the limits."""
    kept, total = [], 0
    for path, size, read in members:
        if path and not _LITTER.search(path):
            kept.append((unicodedata.normalize("NFC", path), read))
            total += size
        if len(kept) > MAX_FILES or total > MAX_BYTES:
            raise PokerSolitaireError(
                f"{source.name or str(source)!r} holds more than {number(MAX_FILES)} files or "
                f"{MAX_BYTES // 10**6} MB. Keep only the students' work in it."
            )
    filled = {f"{parent}/" for path, _ in kept for parent in PurePosixPath(path).parents}
    return sorted((path, read()) for path, read in kept if path not in filled)
