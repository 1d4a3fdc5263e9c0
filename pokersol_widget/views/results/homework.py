"""A homework and its marks as HTML."""

from statistics import fmean

from ...teaching.homework.homework import Homework
from ...teaching.homework.marks import Marks, ProblemResult
from ...teaching.problems.catalogue import topics
from ...wording import counted, number, percent
from ..html import fold, paragraph, plot_image, table
from .class_report import problems_fold, short_name, students_fold


def homework_html(homework: Homework) -> str:
    first = homework.versions[0]
    rows = [
        (at, each.topic, each.level, topics.get(each.topic, "")) for at, each in enumerate(first, start=1)
    ]
    return table(
        ["Problem", "Topic", "Level", "Practises"],
        rows,
        caption=f"“{homework.title}” has {counted(len(homework.versions), 'version')}, each with these topics. "
        "Keep the answers with save(), and make the students' page with export().",
        left=(1, 3),
    )


def marks_html(marks: Marks) -> str:
    if not marks.students:
        return paragraph("No code counts. The causes are below.") + problems_fold(marks.problems)
    scores = [student.score for student in marks.students]
    summary = (
        f"{counted(len(scores), 'student')} handed in “{marks.homework.title}”. "
        f"The mean score is {number(fmean(scores), 1)} of {marks.out_of}."
    )
    results = [
        (each.problem, each.topic, percent(each.right, rough=True), number(each.blank), _slip(each))
        for each in marks.results
    ]
    roster = marks.homework.roster
    done = {student.version - 1 for student in marks.students}
    missing = [[person.name, person.ids[0]] for at, person in enumerate(roster) if at not in done]
    absent = f"{counted(len(missing), 'student')} on the roster with no work that counts"
    by_problem = table(["Problem", "Topic", "Right", "Left out", "Commonest slip"], results, left=(1, 4))
    students = [[short_name(each.name), number(each.score), str(each.version)] for each in marks.students]
    return "".join(
        [
            paragraph(summary),
            plot_image(marks.plot(), "The spread of scores, and the share who were right on each problem"),
            problems_fold(marks.problems),
            fold(absent, table(["Name", "ID"], missing, left=(0, 1)), len(missing)) if missing else "",
            fold("Problem by problem", by_problem, len(results)),
            students_fold(marks.how_read, (["Name", "Score", "Version"], students)),
        ]
    )


def _slip(result: ProblemResult) -> str:
    return result.slip and f"{result.slip} ({counted(result.slipped, 'student')})"
