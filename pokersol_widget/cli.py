"""The ``pokersol`` command: copy the notebooks to a folder, and open JupyterLab there."""

import argparse
import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import IO

import nbformat
from nbformat.sign import NotebookNotary

from .engine.errors import PokerSolitaireError
from .files import write_atomically
from .wording import counted

FIRST_NOTEBOOK = "01-play.ipynb"
SOLUTION = "<details><summary>Solution"
#: The same fold in any file made from a notebook, where its sign may have been escaped.
_ANY_SOLUTION = re.compile(rb"summary(?:>|\\u003[eE]|&gt;)\s*Solution")


def shipped_notebooks() -> Path:
    """The notebooks are inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"


def without_solutions(content: bytes) -> bytes:
    """A notebook less the cells that fold an exercise's solution away."""
    notebook = json.loads(content)
    notebook["cells"] = [
        cell for cell in notebook["cells"] if not "".join(cell["source"]).startswith(SOLUTION)
    ]
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()


def files_with_solutions(folder: Path, seen: set[str]) -> Iterator[Path]:
    """Whatever would carry a solution if the folder were posted: of any name, hidden, linked to, or in a zip."""
    seen.add(os.path.realpath(folder))
    for path in sorted(folder.iterdir(), key=lambda path: (path.is_dir(), path)):
        if path.is_dir() and os.path.realpath(path) not in seen:
            yield from files_with_solutions(path, seen)
        elif path.is_file():
            with path.open("rb") as file:
                if _holds_solution(file, path.name):
                    yield path


def _holds_solution(file: IO[bytes], name: str) -> bool:
    if not name.lower().endswith(".zip"):
        return any(map(_ANY_SOLUTION.search, file))
    try:
        with zipfile.ZipFile(file) as archive:
            return any(_holds_solution(archive.open(inner), inner) for inner in archive.namelist())
    except (zipfile.BadZipFile, RuntimeError) as error:
        raise PokerSolitaireError(f"{name} cannot be checked for solutions ({error}). Move it out.") from None


def copy_notebooks(folder: Path, *, solutions: bool = True) -> tuple[dict[Path, bytes], list[Path]]:
    """Copy what the folder lacks. Give what was written, and the files that differ and were left alone."""
    if not solutions and folder.is_dir() and (found := list(islice(files_with_solutions(folder, set()), 20))):
        names = "".join(f"\n    {path.relative_to(folder)}" for path in found)
        raise PokerSolitaireError(
            f"It already holds solutions, in files such as these:\n{names}\n\n"
            "Nothing was changed. Give the students' edition a new folder, as in:\n\n"
            f'    pokersol --no-solutions --no-launch "{folder.resolve()}-students"'
        )
    source = shipped_notebooks()
    copied, kept = {}, []
    for file in sorted([*source.glob("[!.]*.ipynb"), *source.glob("lessons/[!.]*.md")]):
        name = file.relative_to(source)
        target, content = folder / name, file.read_bytes()
        if file.suffix == ".ipynb" and not solutions:
            content = without_solutions(content)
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
        "A file that is already there is never replaced.",
        epilog="Options after -- go to JupyterLab, as in: pokersol class -- --port 8890",
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, default="poker-solitaire", help="default: %(default)s"
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy the notebooks")
    parser.add_argument(
        "--no-solutions",
        action="store_true",
        help="leave out the exercises' solutions, and refuse a folder that has any",
    )
    words = list(sys.argv[1:] if arguments is None else arguments)
    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:split])
    folder = options.folder.expanduser()
    try:
        copied, kept = copy_notebooks(folder, solutions=not options.no_solutions)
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
    sys.stdout.flush()
    return 0 if options.no_launch else open_lab(folder, words[split + 1 :])


if __name__ == "__main__":
    sys.exit(main())
