"""A tournament's entries: where they come from, what each is allowed, and how each did."""

from __future__ import annotations

import atexit
import os
import pickle
import re
import runpy
import shutil
import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import chdir
from dataclasses import dataclass
from numbers import Real
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import NamedTuple, TypeAlias

from ...engine.errors import PokerSolitaireError, quote
from ...engine.position import Position
from ...files import PathLike, as_path
from ...submissions import File, Submission, read_submissions
from ...wording import counted, listed, number
from ..arguments import whole_number
from .player import Strategy, name_of
from .seeding import pack
from .simulate import Simulation

MAX_SECONDS = 3_600
#: An entry has this long to load, or a game's time if that is longer.
LOAD_SECONDS = 10.0
#: Time is processor time, which a busy computer does not use up. An entry that only waits is caught by the clock,
#: after this many times its allowance, or these seconds if that is longer.
CLOCK_FACTOR = 20
CLOCK_SECONDS = 30.0
#: An entry is stopped once it has lost its process in this many games.
MOST_RESTARTS = 5

EntriesLike: TypeAlias = PathLike | Mapping[str, Strategy]

MAX_ENTRIES = 500

_DEFINES_STRATEGY = re.compile(rb"(^|[\r\n]|\xef\xbb\xbf)(def +strategy\b|strategy *[:=])")
_HIDDEN = re.compile(r"\.\w|__init__$|~\$")
_MOST_FILES_NAMED = 3


class Limits(NamedTuple):
    seconds: float  #: for each game
    load_seconds: float
    megabytes: int
    least_clock_seconds: float


def read_limits(seconds: float, megabytes: int) -> Limits:
    if not isinstance(seconds, Real) or isinstance(seconds, bool) or not 0 < seconds <= MAX_SECONDS:
        raise PokerSolitaireError(
            f"seconds cannot be {quote(seconds)}. Give the time for one game: above 0, and up to {number(MAX_SECONDS)}."
        )
    megabytes = whole_number("megabytes", megabytes, 100, 1_000_000)
    return Limits(float(seconds), max(float(seconds), LOAD_SECONDS), megabytes, CLOCK_SECONDS)


@dataclass(frozen=True, repr=False)
class EntryProblem:
    """One way in which an entry failed. ``print`` shows the first position, and the code that replays it."""

    name: str
    cause: str
    #: The numbers of the games that failed in this way. There are none if the entry never played.
    games: tuple[int, ...] = ()
    position: Position | None = None
    report: str = ""

    def __str__(self) -> str:
        return self.report or f"{self.name} {self.cause}"

    def __repr__(self) -> str:
        where = f" in {counted(len(self.games), 'game')}" if self.games else ""
        return f"<Problem{where}: {self.name} {self.cause}>"


class Outcome(NamedTuple):
    """How one entry did. It has no run unless it got to the end of the deals."""

    name: str
    status: str
    run: Simulation | None = None
    seconds_a_move: float | None = None
    problems: tuple[EntryProblem, ...] = ()


class _Notebook:
    """What ``get_ipython()`` gives a script that was exported from a notebook. Timed code runs, and nothing else."""

    def run_cell_magic(self, magic: str, line: str, cell: str | None = None) -> None:
        if magic in ("time", "capture"):
            exec(line if cell is None else cell, sys._getframe(1).f_globals)

    run_line_magic = run_cell_magic

    def __getattr__(self, name: str) -> object:
        return _nothing


def _nothing(*_values: object, **_options: object) -> None:
    pass


NOTEBOOK_NAMES = {"get_ipython": _Notebook, "display": _nothing}


@dataclass(frozen=True)
class Entry:
    name: str
    #: A Python file, or a pickled function.
    source: Path | bytes
    #: Code that gives the strategy, for replaying a move.
    code: str
    #: Whether the file is in a folder of its student's own.
    alone: bool = False

    def load(self) -> object:
        """The entry's ``strategy``, or None. This runs its code, and changes the process's path and folder."""
        if isinstance(self.source, bytes):
            return pickle.loads(self.source)
        # A student's own helpers come first. A shared folder comes last, so that a random.py hides no library.
        sys.path.insert(0 if self.alone else len(sys.path), str(self.source.parent))
        if self.alone:
            os.chdir(self.source.parent)
        return runpy.run_path(str(self.source), NOTEBOOK_NAMES, "entry").get("strategy")


def read_entries(entries: EntriesLike, scratch: Path) -> list[Entry | EntryProblem]:
    """Each entry, or the reason why it cannot be one. Files that need it are unpacked into ``scratch``."""
    if isinstance(entries, Mapping):
        _require_count(len(entries), "The dict has")
        return [_from_function(name, strategy) for name, strategy in entries.items()]
    if isinstance(entries, str | os.PathLike):
        return _from_download(as_path(entries), scratch)
    raise PokerSolitaireError(
        f"{quote(entries)} is not a set of entries. Give a folder or a .zip of .py files, or {{name: function}}."
    )


def load_strategy(download: PathLike, name: str) -> object:
    """One student's strategy, loaded in this process, as the code that replays a problem does."""
    scratch, path, modules = mkdtemp(), sys.path.copy(), set(sys.modules)
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    entry = next((each for each in read_entries(download, Path(scratch)) if each.name == name), None)
    if not isinstance(entry, Entry) or isinstance(entry.source, bytes):
        raise PokerSolitaireError(str(entry or f"{quote(download)} has no entry called {quote(name)}."))
    try:
        with chdir(Path.cwd()):
            return entry.load()
    finally:
        # The next student's helpers may have the same names.
        sys.path[:] = path
        for module in set(sys.modules) - modules:
            if entry.source.parent in Path(getattr(sys.modules[module], "__file__", None) or "").parents:
                del sys.modules[module]


def _from_function(name: object, strategy: object) -> Entry | EntryProblem:
    if not isinstance(name, str) or not name.strip():
        raise PokerSolitaireError(f"An entry cannot be called {quote(name)}. Give each a name, as text.")
    if not callable(strategy):
        return EntryProblem(name, f"is {quote(strategy)}, which is not a function.")
    try:
        packed = pack(strategy)
    except Exception as error:
        return EntryProblem(name, f"cannot be copied to a process of its own: {error}")
    return Entry(name, packed, name_of(strategy) if name_of(strategy).isidentifier() else "strategy")


def _from_download(download: Path, scratch: Path) -> list[Entry | EntryProblem]:
    students = [each for each in read_submissions(download) if each.from_site or not _HIDDEN.match(each.name)]
    _require_count(len(students), f"{str(download)!r} has")
    namesakes = Counter(student.name for student in students)
    found: list[Entry | EntryProblem] = []
    for place, student in enumerate(students):
        name = student.name if namesakes[student.name] == 1 else f"{student.name} ({student.account})"
        try:
            found.append(_from_student(name, student, download.absolute(), scratch, place))
        except PokerSolitaireError as error:
            found.append(EntryProblem(name, str(error)))
    if not any(map(_scripts, students)):
        raise PokerSolitaireError(f"{str(download)!r} has no .py files. {found[0]}")
    return found


def _from_student(name: str, student: Submission, download: Path, scratch: Path, place: int) -> Entry:
    folder = scratch / str(place) if student.from_site else download if download.is_dir() else scratch / "all"
    # What no site has renamed keeps its layout, so that an entry finds the files that lie beside it.
    files = [file if student.from_site else file._replace(name=file.path) for file in student.files]
    if folder != download:
        try:
            student._replace(files=tuple(files)).unpack(folder)
        except PokerSolitaireError as error:
            raise PokerSolitaireError(f"did not load. {error}") from error
    script = _script(student)
    alone = student.from_site or f"/{script.path}".endswith(f"/{student.account}/{script.name}")
    code = f"from {__name__} import load_strategy\n    load_strategy({str(download)!r}, {name!r})"
    return Entry(name, folder / files[student.files.index(script)].name, code, alone)


def _scripts(student: Submission) -> list[File]:
    return [file for file in student.files if file.name.lower().endswith(".py")]


def _script(student: Submission) -> File:
    """The one file that is a student's entry. Otherwise the error says why not, in words that follow their name."""
    scripts = _scripts(student)
    if not scripts:
        others = f", only {_paths(list(student.files))}" if student.files else ""
        raise PokerSolitaireError(f"has no .py file{others}. Save or unpack the code as a .py file.")
    scripts = [file for file in scripts if _DEFINES_STRATEGY.search(file.content)] or scripts
    scripts = [file for file in scripts if PurePosixPath(file.name).name == "strategy.py"] or scripts
    if len(scripts) > 1:
        raise PokerSolitaireError(
            f"has several files that could be the entry: {_paths(scripts)}. Exactly one must define strategy."
        )
    return scripts[0]


def _paths(files: list[File]) -> str:
    more = [f"{len(files) - _MOST_FILES_NAMED} more"] * (len(files) > _MOST_FILES_NAMED)
    return listed([*(repr(file.path) for file in files[:_MOST_FILES_NAMED]), *more])


def _require_count(count: int, subject: str) -> None:
    if not 1 <= count <= MAX_ENTRIES:
        raise PokerSolitaireError(
            f"{subject} {count or 'no'} entries. Give from 1 to {MAX_ENTRIES}: each a function, or a .py file "
            "that defines strategy."
        )
