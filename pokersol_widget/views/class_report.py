"""A class's report as HTML."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from statistics import fmean, median

from .. import wording
from ..teaching.classroom.problems import Problem
from ..teaching.classroom.report import ClassReport, Student
from ..wording import counted, number
from .html import paragraph, table

_MOST_ROWS = 400
_ROWS_IN_VIEW = 40
_COSTLIEST = 5
_LONGEST_NAME = 40


def report_html(report: ClassReport) -> str:
    problems = _fold(_not_counted(report.problems), _problems_table(report.problems), len(report.problems))
    if not report.students:
        return paragraph("No game counts. Check the seed and the table against the causes below.") + problems
    students = _fold(counted(len(report.students), "student"), _students_table(report), len(report.students))
    parts = [paragraph(_summary(report)), _picture(report), problems * bool(report.problems), _moves(report)]
    return "".join([*parts, students])


def problems_html(problems: Sequence[Problem]) -> str:
    return paragraph(_not_counted(problems)) + _problems_table(problems)


def _summary(report: ClassReport) -> str:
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
    beaten = sum(score > expert.score for score in scores)
    return (
        f"{counted(len(scores), 'student')} played {deal} under the {expert.scoring.label} table. {spread} "
        f"The expert scores {number(expert.score)} with the same cards, seeing one at a time; "
        f"{counted(beaten, 'student') if beaten else 'nobody'} scored more."
    )


def _picture(report: ClassReport) -> str:
    plot = report.plot()
    data = b64encode(plot.png()).decode("ascii")
    alt = "The spread of scores" + ", the points lost by each student and on each move" * report.reviewed
    width = round(plot.get_figwidth() * plot.dpi)
    return f'<img src="data:image/png;base64,{data}" alt="{alt}" width="{width}" style="max-width:100%">'


def _moves(report: ClassReport) -> str:
    scoring = report.expert.scoring
    costly = [move for move in report.moves[:_COSTLIEST] if move.mean_loss]
    if not costly:
        return ""
    rows = [
        (
            move.number,
            move.card.symbol,
            wording.loss(move.mean_loss, scoring),
            f"{number(move.mistakes)} of {number(len(report.students))}",
            f"{_short(move.name)}: {move.square} lost {wording.loss(move.loss, scoring)}; {move.best_square} was best",
        )
        for move in costly
    ]
    return _fold(
        "Where the class lost most",
        table(["Move", "Card", "Mean loss", "Mistakes", "Costliest"], rows, left=(1, 4))
        + paragraph(
            "A move loses the points by which it lowers the expected final score, estimated until the last "
            f"few cards. report.explain({costly[0].number}) opens move {costly[0].number} in the explainer."
        ),
        len(rows),
    )


def _students_table(report: ClassReport) -> str:
    scoring = report.expert.scoring
    columns: dict[str, Callable[[Student], str]] = {
        "Name": lambda student: _short(student.name),
        "Score": lambda student: number(student.score),
        "Points lost": lambda student: "" if student.loss is None else wording.loss(student.loss, scoring),
        "Note": _note,
    }
    shown = {heading: cell for heading, cell in columns.items() if any(map(cell, report.students))}
    ranked = sorted(report.students, key=lambda student: -student.score)
    rows = [[cell(student) for cell in shown.values()] for student in ranked[:_MOST_ROWS]]
    left = [at for at, heading in enumerate(shown) if heading in ("Name", "Note")]
    return (
        paragraph(report.how_read)
        + table(list(shown), rows, left=left)
        + _the_rest(len(ranked), "report.to_frame()")
    )


def _note(student: Student) -> str:
    notes = ["assisted" * student.assisted, student.same_as and f"same game as {_short(student.same_as)}"]
    return ", ".join(filter(None, notes))


def _not_counted(problems: Sequence[Problem]) -> str:
    if not problems:
        return "Every answer counts."
    return f"{counted(len(problems), 'answer')} {'does' if len(problems) == 1 else 'do'} not count"


def _problems_table(problems: Sequence[Problem]) -> str:
    if not problems:
        return ""
    rows = [(problem.row, _short(problem.name), problem.cause) for problem in problems[:_MOST_ROWS]]
    return table(["Row", "Name", "Cause"], rows, left=(1, 2)) + _the_rest(
        len(problems), "list(report.problems)"
    )


def _the_rest(count: int, where: str) -> str:
    return paragraph(f"These are the first {_MOST_ROWS}; {where} has them all.") * (count > _MOST_ROWS)


def _fold(title: str, content: str, rows: int) -> str:
    return (
        f'<details{" open" * (rows <= _ROWS_IN_VIEW)} style="margin:.8em 0;max-width:50em">'
        f'<summary style="cursor:pointer;font-weight:600">{escape(title)}</summary>{content}</details>'
    )


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
