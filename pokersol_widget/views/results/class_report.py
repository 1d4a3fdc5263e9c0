"""A class's report as HTML, and as the words and tables that the web site shows."""

import re
from collections.abc import Callable, Sequence
from statistics import fmean, median
from typing import TypeAlias

from ... import wording
from ...teaching.classroom.counting import Flagged
from ...teaching.classroom.report import ClassReport, Student
from ...wording import counted, number
from ..html import fold, paragraph, plot_image, table

#: Headings, and rows of text.
Table: TypeAlias = tuple[list[str], list[list[str]]]

ABOUT_LOSSES = (
    "A move's loss is the expected points that it gives up, compared with the best square. "
    "It is an estimate until the last few cards."
)

_MOST_ROWS = 400
_COSTLIEST = 5
_LONGEST_NAME = 40
#: A quoted code is one long word, which would push the rest of its cause out of sight. Its start is enough.
_QUOTED_CODE = re.compile(r"'(\w{12})\w{12,}…?'?")


def report_html(report: ClassReport) -> str:
    if not report.students:
        advice = paragraph("No game counts. Check the seed and the table against the causes below.")
        return advice + problems_fold(report.problems)
    alt = "The spread of scores" + ", the points lost by each student and on each move" * report.reviewed
    parts = [paragraph(summary(report)), plot_image(report.plot(), alt), problems_fold(report.problems)]
    return "".join([*parts, _moves_fold(report), students_fold(report.how_read, students_table(report))])


def problems_html(problems: Sequence[Flagged]) -> str:
    return paragraph(not_counted(problems)) + (_problems(problems) if problems else "")


def problems_fold(problems: Sequence[Flagged]) -> str:
    return fold(not_counted(problems), _problems(problems), len(problems)) if problems else ""


def students_fold(how_read: str, students: Table) -> str:
    headings, rows = students
    left = [at for at, heading in enumerate(headings) if heading in ("Name", "Note")]
    return fold(
        counted(len(rows), "student"),
        paragraph(how_read) + _first_rows(students, left, "to_frame()"),
        len(rows),
    )


def summary(report: ClassReport) -> str:
    expert = report.expert
    scores = [student.score for student in report.students]
    middle = median(scores)
    deal = "one deal" if report.seed is None else f"the deal “{report.seed}”"
    spread = (
        f"Scores run from {number(min(scores))} to {number(max(scores))}, with a mean of "
        f"{wording.points(fmean(scores), expert.scoring)} and a median of {number(middle, 1 if middle % 1 else 0)}."
        if len(scores) > 1
        else f"The score is {number(scores[0])}."
    )
    seen = sum(student.seen_before for student in report.students)
    beaten = sum(score > expert.score for score in scores)
    return (
        f"{counted(len(scores), 'student')} played {deal} under the {expert.scoring.label} table. {spread} "
        f"The expert scores {number(expert.score)} with the same cards, seeing one at a time; "
        f"{counted(beaten, 'student') if beaten else 'nobody'} scored more."
        + f" {counted(seen, 'student')} played on a device that had shown this deal before."
        * bool(seen)
    )


def moves_table(report: ClassReport) -> Table:
    scoring = report.expert.scoring
    rows = [
        [
            str(move.number),
            move.card.symbol,
            wording.loss(move.mean_loss, scoring),
            f"{number(move.mistakes)} of {number(len(report.students))}",
            f"{short_name(move.name)}: {move.square} lost {wording.loss(move.loss, scoring)}; "
            f"{move.best_square} was best",
        ]
        for move in report.moves[:_COSTLIEST]
        if move.mean_loss
    ]
    return ["Move", "Card", "Mean loss", "Mistakes", "Worst mistake"], rows


def _moves_fold(report: ClassReport) -> str:
    headings, rows = moves_table(report)
    if not rows:
        return ""
    note = paragraph(f"{ABOUT_LOSSES} report.explain({rows[0][0]}) opens move {rows[0][0]} in the explainer.")
    return fold("Where the class lost most", table(headings, rows, left=(1, 4)) + note, len(rows))


def students_table(report: ClassReport) -> Table:
    scoring = report.expert.scoring
    columns: dict[str, Callable[[Student], str]] = {
        "Name": lambda student: short_name(student.name),
        "Score": lambda student: number(student.score),
        "Points lost": lambda student: "" if student.loss is None else wording.loss(student.loss, scoring),
        "Note": _note,
    }
    shown = {heading: cell for heading, cell in columns.items() if any(map(cell, report.students))}
    ranked = sorted(report.students, key=lambda student: -student.score)
    return list(shown), [[cell(student) for cell in shown.values()] for student in ranked]


def _note(student: Student) -> str:
    notes = [
        "deal seen before on that device" * student.seen_before,
        "assisted" * student.assisted,
        student.same_as and f"same game as {short_name(student.same_as)}",
    ]
    return ", ".join(filter(None, notes))


def not_counted(problems: Sequence[Flagged]) -> str:
    if not problems:
        return "Every answer counts."
    doubtful = sum(each.counts for each in problems)
    refused = len(problems) - doubtful
    parts = [
        f"{counted(refused, 'answer')} {'does' if refused == 1 else 'do'} not count" * bool(refused),
        f"{counted(doubtful, 'answer')} {'counts but needs' if doubtful == 1 else 'count but need'} a look"
        * bool(doubtful),
    ]
    return ", and ".join(filter(None, parts))


def problems_table(problems: Sequence[Flagged]) -> Table:
    rows = [
        [str(each.row), short_name(each.name), _QUOTED_CODE.sub(r"'\1…'", each.cause)] for each in problems
    ]
    return ["Row", "Name", "Cause"], rows


def _problems(problems: Sequence[Flagged]) -> str:
    return _first_rows(problems_table(problems), (1, 2), "list(report.problems)")


def _first_rows(whole: Table, left: Sequence[int], where: str) -> str:
    headings, rows = whole
    rest = paragraph(f"These are the first {_MOST_ROWS}; {where} has them all.") * (len(rows) > _MOST_ROWS)
    return table(headings, rows[:_MOST_ROWS], left=left) + rest


def short_name(name: str) -> str:
    return wording.shortened(name, _LONGEST_NAME)
