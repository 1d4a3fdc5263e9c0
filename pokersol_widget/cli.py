"""The ``pokersol`` command: copy the notebooks to a folder, and open JupyterLab there."""

import argparse
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from hashlib import sha256
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from . import editions
from .engine.errors import PokerSolitaireError
from .files import free_copy, write_atomically
from .wording import counted, listed

FIRST_NOTEBOOK = "01-play.ipynb"
#: Names that only releases up to 0.2.0 used. Their first two notebooks have today's names, but refer to these.
_FORMER_NAME = re.compile(
    "03-two-scoring-tables|04-hint-explainer|05-strategy-lab|06-writing-lessons|07-distributions"
)
#: How the SHA-256 begins of each lesson that was once shipped.
_FORMER_LESSONS = (
    "0de910bd",
    "36798fe6",
    "3f75fbb6",
    "45e4f72e",
    "79b2a436",
    "d0f487ca",
    "e6938cb1",
    "ebb38912",
    "535ff75a",
)


def refuse_solutions(folder: Path) -> None:
    if folder.is_dir() and (found := list(islice(editions.files_with_solutions(folder, set()), 20))):
        names = "".join(f"\n    {path.relative_to(folder)}" for path in found)
        raise PokerSolitaireError(
            f"It already holds solutions, in files such as these:\n{names}\n\n"
            "Nothing was changed. Give the students' edition a new folder, as in:\n\n"
            f'    pokersol --no-solutions --no-launch "{folder.resolve()}-students"'
        )


def set_aside_former_release(folder: Path, edition: editions.Edition) -> None:
    """Move its notebooks to a folder of their own, with a copy of the lessons, and drop its unedited lessons."""
    differing = {
        path: content
        for path in sorted([*folder.glob("*.ipynb"), *folder.glob("lessons/*.md")])
        if path.is_file() and (content := path.read_bytes()) != edition.get(path.relative_to(folder))
    }
    ours = {path: content for path, content in differing.items() if path.relative_to(folder) in edition}
    former = [path for path in differing if _FORMER_NAME.fullmatch(path.stem)]
    former += [
        path for path in ours if path.suffix == ".ipynb" and _FORMER_NAME.search(ours[path].decode("latin-1"))
    ]
    if former:
        aside = folder / "earlier-notebooks"
        aside = free_copy(aside) if aside.exists() else aside
        aside.mkdir()
        if (folder / "lessons").is_dir():
            shutil.copytree(folder / "lessons", aside / "lessons", ignore_dangling_symlinks=True)
        for path in former:
            path.rename(aside / path.name)
        names = listed(sorted(path.stem for path in former))
        print(f"The course has new notebooks. Moved {names} to {aside}, with any work of yours in them.")
    for path, content in ours.items():
        if sha256(content).hexdigest().startswith(_FORMER_LESSONS):
            path.unlink()


def copy_notebooks(
    folder: Path, edition: editions.Edition | None = None
) -> tuple[editions.Edition, list[Path]]:
    """Copy what the folder lacks. Give what was written, and the files that differ and were left alone."""
    copied, kept = {}, []
    for name, content in (edition or editions.in_full()).items():
        target = folder / name
        if not target.exists() and not target.is_symlink():
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, content)
            copied[name] = content
        elif not target.is_file() or target.read_bytes() != content:
            kept.append(name)
    return copied, kept


def trust(notebooks: Iterable[bytes]) -> None:
    """Sign notebooks, as ``jupyter trust`` does. In an unsigned one, a reload turns a live board into a picture."""
    try:
        notary = NotebookNotary()
        with closing(notary.store):
            for content in notebooks:
                notary.sign(nbformat.reads(content.decode(), as_version=4))
    except (OSError, sqlite3.Error) as error:
        print(
            f"Jupyter cannot mark the notebooks as trusted ({error}). Run all of a notebook's cells to do so."
        )


def open_lab(folder: Path, options: Sequence[str]) -> int:
    if find_spec("jupyterlab") is None:
        print(
            "JupyterLab is not installed here. Get it with\n\n"
            f'    "{sys.executable}" -m pip install jupyterlab\n\n'
            f"and run pokersol again, or open {folder / FIRST_NOTEBOOK} in the Jupyter that you have.",
            file=sys.stderr,
        )
        return 1
    lab = subprocess.Popen([sys.executable, "-m", "jupyterlab", FIRST_NOTEBOOK, *options], cwd=folder)
    # Ctrl+C reaches JupyterLab too, which asks before it stops. A plain kill must be passed on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
    return lab.wait()


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="pokersol",
        description="Copy the Poker Solitaire notebooks to a folder, and open JupyterLab there. "
        "A file that you have changed is never replaced.",
        epilog="Options after -- go to JupyterLab, as in: pokersol class -- --port 8890",
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, default="poker-solitaire", help="default: %(default)s"
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy the notebooks")
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "--no-solutions",
        action="store_true",
        help="leave out the solutions and the outputs that give answers, and refuse a folder that has solutions",
    )
    which.add_argument("--nbgrader", action="store_true", help="only write the labs as an nbgrader course")
    words = list(sys.argv[1:] if arguments is None else arguments)
    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:split])
    folder = options.folder.expanduser()
    try:
        if options.nbgrader:
            edition = editions.for_nbgrader()
        else:
            if options.no_solutions:
                refuse_solutions(folder)
            edition = editions.for_students() if options.no_solutions else editions.in_full()
            set_aside_former_release(folder, edition)
        copied, kept = copy_notebooks(folder, edition)
    except (OSError, PokerSolitaireError) as error:
        print(f"Cannot copy the notebooks to {folder}: {error}", file=sys.stderr)
        return 1
    print(
        f"Copied {counted(len(copied), 'file')} to {folder}." if copied else f"The notebooks are in {folder}."
    )
    for name in kept:
        print(f"Kept your {name}, which differs. Rename or delete it to get a fresh copy.")
    # Only what was written just now is signed. Any other file in the folder could have come from anyone.
    trust(content for name, content in copied.items() if name.suffix == ".ipynb")
    if options.nbgrader:
        print("To set a lab, run there: nbgrader generate_assignment 02-hand-probabilities")
        return 0
    sys.stdout.flush()
    return 0 if options.no_launch else open_lab(folder, words[split + 1 :])


if __name__ == "__main__":
    sys.exit(main())
