"""The lessons on the site: those that ship, after any of the teacher's own."""

import re
import shutil
import sys
from pathlib import Path
from typing import TypedDict

from pokersol_widget import Lesson, PokerSolitaireError
from pokersol_widget.teaching.lessons.study import StudyScreen
from pokersol_widget.teaching.lessons.write import write_lesson
from pokersol_widget.views.markdown import markdown_html
from pokersol_widget.views.pictures import Pictures

from .folders import ROOT

SHIPPED = ROOT / "notebooks/lessons"


class Listed(TypedDict):
    """A lesson in the site's list."""

    name: str
    title: str
    #: The first paragraph of its introduction.
    html: str
    is_own: bool


def find_lessons(own: Path | None) -> dict[str, Path]:
    """Each lesson's file, by the name that a link gives it. A teacher's file replaces ours of the same name."""
    lessons = {} if own is None else _lessons_in(own)
    if own is not None and not lessons:
        cause = "holds no .md file" if own.is_dir() else "is not a folder"
        raise PokerSolitaireError(f"{own} {cause}. Give the folder that your lessons are saved in.")
    return lessons | {name: file for name, file in _lessons_in(SHIPPED).items() if name not in lessons}


def listed(name: str, file: Path) -> Listed:
    """Opening each lesson now means that a faulty one stops the build, and not a class."""
    try:
        lesson = Lesson.load(file)
        StudyScreen(lesson).close()
    except PokerSolitaireError as error:
        raise PokerSolitaireError(f"{file} does not open as a lesson. {error}") from None
    opening = re.sub(":$", ".", lesson.introduction.split("\n\n")[0])
    return {
        "name": name,
        "title": lesson.title or name,
        "html": markdown_html(opening),
        "is_own": file.parent != SHIPPED,
    }


def copy_lesson(file: Path, target: Path) -> None:
    """Copy a lesson, with the pictures that it shows beside it."""
    pictures = Pictures(file.parent)
    pictures.fill(markdown_html(write_lesson(Lesson.load(file).content)))
    for problem in pictures.problems.values():
        print(f"{file}: {problem}", file=sys.stderr)
    shutil.copyfile(file, target)
    for name in pictures.found:
        (target.parent / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file.parent / name, target.parent / name)


def _lessons_in(folder: Path) -> dict[str, Path]:
    files = sorted(folder.glob("*.[mM][dD]"))
    return {file.stem: file for file in files if not file.name.startswith(".")}
