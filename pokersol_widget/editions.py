"""The course's files in three editions: in full, for students, and as nbgrader's source."""

import ast
import json
import os
import re
import zipfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import IO, Any

from .engine.errors import PokerSolitaireError

#: Each file's content, by its place in a folder.
Edition = dict[Path, bytes]
Cell = dict[str, Any]

_SOLUTION = "<details><summary>Solution"
_BLANK = re.compile(r"(?m)^answer_\d+ = \.\.\..*$")
#: In a cell's JSON: a prediction, an exercise, or an output with something folded away.
_QUESTION = re.compile(r"ps\.predict\(|\*\*(Predict|Your turn)\.|answer_\d+ = \.\.\.|<details><summary")
#: A solution in any file made from a notebook, where a fold's sign may have been escaped.
_ANY_SOLUTION = re.compile(rb"summary(?:>|\\u003[eE]|&gt;)\s*(?:Solution|Answer)|### BEGIN SOLUTION")
_NBGRADER_CONFIG = b"""c = get_config()
c.ClearSolutions.code_stub = {"python": "# Put your answer in place of the three dots."}
c.Execute.timeout = 600  # Seconds for a cell. If a simulation is cut short, right answers below it fail.
"""


def in_full() -> Edition:
    # The notebooks are inside the package in a wheel, and beside it in a checkout.
    package = Path(__file__).parent
    source = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    files = sorted([*source.glob("[!.]*.ipynb"), *source.glob("lessons/[!.]*.md")])
    return {file.relative_to(source): file.read_bytes() for file in files}


def for_students() -> Edition:
    """No solutions, and no outputs from a notebook's first question on."""
    files = in_full()
    for name, notebook in _notebooks(files):
        cells = notebook["cells"]
        first = next((at for at, cell in enumerate(cells) if _QUESTION.search(json.dumps(cell))), len(cells))
        files[name] = _written(notebook, cells[:first] + _unanswered(cells[first:]))
    return files


def for_nbgrader() -> Edition:
    """A course folder, with an assignment for each notebook that has exercises."""
    full, files = in_full(), {Path("nbgrader_config.py"): _NBGRADER_CONFIG}
    for name, notebook in _notebooks(full):
        cells, points = notebook["cells"][:1], 1
        for before, cell in pairwise(notebook["cells"]):
            if _source(cell).startswith("## If you have time"):
                points = 0
            if _source(cell).startswith(_SOLUTION):
                cells[-1:] = _graded(before, _source(cell), points)
            else:
                cells.append(cell)
        if any("nbgrader" in cell["metadata"] for cell in cells):
            place = Path("source", name.stem)
            files[place / name] = content = _written(notebook, _unanswered(cells))
            files |= {place / other: full[other] for other in full if _is_lesson_of(other, content)}
    return files


def _is_lesson_of(name: Path, notebook: bytes) -> bool:
    return name.suffix == ".md" and name.as_posix().encode() in notebook


def _graded(exercise: Cell, fold: str, points: int) -> list[Cell]:
    """An exercise as two cells: the student's own, and its check, which nbgrader restores before marking."""
    code = _source(exercise)
    lines, check_at = code.splitlines(), ast.parse(code).body[-1].lineno - 1
    (solution,) = re.findall(r"(?s)```python\n(.*?)```", fold)
    (blank,) = _BLANK.findall(code)
    work = "\n".join(lines[:check_at]).replace(
        blank, f"{blank}\n### BEGIN SOLUTION\n{solution}### END SOLUTION"
    )
    name = blank.split()[0]

    def cell(grade_id: str, source: str, **roles: object) -> Cell:
        unset = dict.fromkeys(["solution", "grade", "locked", "task"], False)
        metadata = {"nbgrader": {"schema_version": 3, "grade_id": grade_id, **unset, **roles}}
        return exercise | {"id": grade_id, "source": source.strip(), "metadata": metadata}

    check = "assert " + "\n".join(lines[check_at:])
    return [
        cell(name, work, solution=True),
        cell(f"check_{name}", check, grade=True, locked=True, points=points),
    ]


def _unanswered(cells: list[Cell]) -> list[Cell]:
    return [
        cell | {"outputs": [], "execution_count": None} if cell["cell_type"] == "code" else cell
        for cell in cells
        if not _source(cell).startswith(_SOLUTION)
    ]


def _notebooks(files: Edition) -> list[tuple[Path, dict[str, Any]]]:
    return [(name, json.loads(content)) for name, content in files.items() if name.suffix == ".ipynb"]


def _source(cell: Cell) -> str:
    return "".join(cell["source"])


def _written(notebook: dict[str, Any], cells: list[Cell]) -> bytes:
    return f"{json.dumps(notebook | {'cells': cells}, indent=1, ensure_ascii=False)}\n".encode()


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
