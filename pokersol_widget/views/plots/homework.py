"""A homework's marks as one picture. It shows no names, so that it can go on the classroom's screen."""

from collections import Counter

from matplotlib.ticker import MaxNLocator, PercentFormatter

from ...teaching.homework.marks import Marks
from ...wording import counted, percent
from .style import GREEN, INK, Plot, label, new_plot, sideways


def marks_plot(marks: Marks) -> Plot:
    plot, [scores, problems] = new_plot(1, 2, size=(7.6, max(3.2, 1.1 + 0.22 * marks.out_of)))
    counts = Counter(student.score for student in marks.students)
    scores.bar(list(counts), list(counts.values()), color=GREEN)
    scores.set_xlim(-0.6, marks.out_of + 0.6)
    for axis in (scores.xaxis, scores.yaxis):
        axis.set_major_locator(MaxNLocator(11, integer=True, steps=[1, 2, 5, 10]))
    title = f"Scores of {counted(len(marks.students), 'student')}"
    label(scores, title, f"Score out of {marks.out_of}", "Students")

    shares = [result.right for result in marks.results]
    names = [f"{result.problem}. {result.topic}" for result in marks.results]
    bars = problems.barh(names, shares, color=GREEN)
    problems.bar_label(
        bars, [percent(share, rough=True) for share in shares], color=INK, fontsize=8.5, padding=3
    )
    problems.set(xlim=(0, 1.16), ylim=(marks.out_of - 0.4, -0.6), xticks=[0, 0.25, 0.5, 0.75, 1])
    problems.xaxis.set_major_formatter(PercentFormatter(1))
    sideways(problems)
    label(problems, "Right on each problem", "Share of students")
    return plot
