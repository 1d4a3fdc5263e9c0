"""Writing a homework's pages. Only the key and the feedback hold answers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape, unescape
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

from ...analysis.progress_bars import with_progress
from ...engine.errors import PokerSolitaireError
from ...files import PathLike, as_path, page_path, read_bytes, write_file
from ...views.grid import board_json
from ...views.markdown import markdown_html
from ...views.page import render_page
from ...wording import listed
from ..lessons.handout import script_json
from ..lessons.reader import points_text, with_decimal
from ..lessons.reading import Route, main_steps
from ..problems.problem import Problem, as_lesson
from ..prose import line_html
from ..questions import Ask, prompt_html
from .homework_formats import Versions, hidden_id

if TYPE_CHECKING:
    from .homework import Homework
    from .marks import Marks


_Kind: TypeAlias = Literal["students' page", "paper sheets", "key", "feedback"]

#: How every page tells students to write their numbers.
_ADVICE = (
    "Give a count exactly. Give any other number as a fraction, or to three figures: 3/8, 0.375 or 37.5%."
)
_KIND_IN_PAGE = re.compile(rb'<meta name="homework" content="([^"]*)">')


def export_page(homework: Homework, path: PathLike) -> None:
    target = _target(path, "students' page")
    data = {
        "id": homework.id,
        "advice": f"{_ADVICE} Working such as C(8,2)/C(38,2) will do too.",
        "letters": homework.letters,
        "roster": dict(
            sorted((hidden_id(key, homework.id), at + 1) for key, at in homework.roster.places.items())
        ),
        "ids": [homework.id_of(at + 1) for at in range(len(homework.roster))],
        "versions": [_script(each, homework.title) for each in homework.versions],
    }
    _write(target, "students' page", "students.html", title=homework.title, data=data)


def export_sheets(homework: Homework, path: PathLike, versions: Versions) -> None:
    target = _target(path, "paper sheets")
    sheets = [list(map(_printed, version)) for version in versions]
    drawn = _cards(problem for version in versions for problem in version)
    _write(
        target,
        "paper sheets",
        "sheets.html",
        title=homework.title,
        sheets=sheets,
        drawn=drawn,
        advice=f"{_ADVICE} {points_text(versions[0][0].position.scoring)}",
    )


def export_key(homework: Homework, path: PathLike, versions: Versions) -> None:
    answers = [list(map(_answer_html, version)) for version in versions]
    title = f"{homework.title}: key"
    _write(_target(path, "key"), "key", "key.html", title=title, problems=versions[0], answers=answers)


def export_feedback(marks: Marks, folder: PathLike) -> dict[str, Path]:
    directory = as_path(folder)
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PokerSolitaireError(f"Cannot make the folder {str(directory)!r}: {error.strerror}.") from error
    names = _file_names([student.name for student in marks.students], marks.homework.title)
    targets = [_target(directory / name, "feedback") for name in names]
    # Students who share a version share its solutions, which are slow to typeset.
    solved = cache(lambda version: list(map(_solved, marks.homework.problems(version))))
    for student, target in with_progress(list(zip(marks.students, targets, strict=True)), "Writing", "pages"):
        _write(
            target,
            "feedback",
            "feedback.html",
            title=f"{student.name}: {marks.homework.title}",
            student=student,
            solved=solved(student.version),
            typed=[
                line_html(answer.typed) if answer.typed in problem.choices else escape(answer.typed)
                for problem, answer in zip(
                    marks.homework.problems(student.version), student.answers, strict=True
                )
            ],
            replies=[markdown_html(answer.reply) for answer in student.answers],
            drawn=_cards(marks.homework.problems(student.version)),
        )
    return {student.name: target for student, target in zip(marks.students, targets, strict=True)}


def _script(problems: Sequence[Problem], title: str) -> object:
    """A version as the lesson reader takes it: the questions and an end, with nothing to check them by."""
    content = as_lesson(problems, title).content
    steps = [step for step in main_steps(content) if step.kind in ("question", "end")]
    return script_json(Route(content, steps), answers=False)


def _printed(problem: Problem) -> dict[str, object]:
    board = board_json(problem.position.board, problem.position.scoring)
    return {"board": board, "highlight": problem.highlight, "prompt": prompt_html(problem.question)}


def _solved(problem: Problem) -> dict[str, object]:
    squares = list(map(str, problem.answer)) if isinstance(problem.answer, tuple) else []
    solution = {
        "answer": _answer_html(problem),
        "squares": squares,
        "solution": markdown_html(problem.solution),
    }
    return _printed(problem) | solution


def _answer_html(problem: Problem) -> str:
    if isinstance(problem.question, Ask):
        return escape(with_decimal(problem.question.answer))
    return line_html(problem.answer) if problem.choices else listed(problem.answer, "or")


def _cards(problems: Iterable[Problem]) -> list[str]:
    return sorted({str(card) for problem in problems for card in problem.position.board.cards})


def _file_names(students: list[str], title: str) -> list[str]:
    """A file's name for each student, which any system allows and which differs from the rest in any case."""
    names: dict[str, str] = {}
    for student in students:
        # Spaces, ASCII punctuation and control characters go. The letters and marks of every script stay.
        words = re.sub(r"[\s\0-/:-@\[-`{-\x9f]+", "-", f"{title[:20]} {student[:36]}")
        stem = f"feedback-{words.strip('-')}"
        copies = (stem if copy == 1 else f"{stem}-{copy}" for copy in count(1))
        name = next(copy for copy in copies if copy.casefold() not in names)
        names[name.casefold()] = f"{name}.html"
    return list(names.values())


def _target(path: PathLike, kind: _Kind) -> Path:
    """Where to write. A key must never take the place of the page that the students are sent."""
    target = page_path(path)
    found = _KIND_IN_PAGE.search(read_bytes(target, 500)) if target.is_file() else None
    if not found and kind == "key" and target.is_file():
        raise PokerSolitaireError(f"{target.name!r} exists and is not a key. Give the key another name.")
    if found and (other := unescape(found[1].decode("utf-8", "replace"))) != kind:
        raise PokerSolitaireError(
            f"{target.name!r} holds a homework's {other}. Give the {kind} another name."
        )
    return target


def _write(target: Path, kind: _Kind, template: str, title: str, **values: object) -> None:
    page = render_page(f"teaching/classroom/{template}", "homework", kind=kind, title=title, **values)
    write_file(target, page.encode("utf-8", "replace"), kind, title)
