"""Marking homework: a score for each student, and what went wrong on each problem."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from ...engine.errors import PokerSolitaireError
from ...files import PathLike
from ...spreadsheet import save_rows
from ...wording import counted, number
from ..classroom.intake.hand_ins import told_apart
from ..classroom.intake.read import read_hand_ins
from ..classroom.intake.sources import path_of
from ..classroom.uncounted import Checker, UncountedRows
from ..problems.problem import Problem
from .code import plain_name, read_code

if TYPE_CHECKING:
    import pandas as pd

    from ...views.plots.style import Plot
    from .homework import Homework

#: The slips that any problem can have, by the verdict on the answer: a name, and a word to the student.
_GENERAL_SLIPS = {
    "rough": ("giving too few figures", "That is near, but it needs more figures."),
    "percent": ("leaving out the percent sign", "A chance is at most 1, so a percentage needs its % sign."),
    "unreadable": (
        "giving an answer that cannot be read",
        "That cannot be read as an answer to this problem.",
    ),
}


class Marked(NamedTuple):
    """One student's answer to one problem."""

    typed: str
    is_right: bool
    #: The name of the mistake if it is a known one, and a word about it in Markdown.
    slip: str = ""
    reply: str = ""


class Student(NamedTuple):
    name: str
    #: The name that the student typed on the page, which chose the version.
    typed_name: str
    #: The ID or address beside the code, if the table had one.
    id: str
    version: int
    row: int
    answers: tuple[Marked, ...]

    @property
    def score(self) -> int:
        return sum(answer.is_right for answer in self.answers)


class ProblemResult(NamedTuple):
    """How the class did on the problem in one place of every version."""

    problem: int
    topic: str
    level: int
    #: The share of the students who were right, from 0 to 1.
    right: float
    #: How many left it out.
    blank: int
    #: The commonest slip that has a name, and how many made it.
    slip: str
    slipped: int


class Marks:
    """What ``Homework.mark`` found: each student's marks, and the rows that do not count."""

    def __init__(
        self,
        homework: Homework,
        students: list[Student],
        problems: UncountedRows,
        how_read: str,
        source: Path | None,
    ) -> None:
        self.homework, self.students, self.problems = homework, tuple(students), problems
        #: Where the names and codes were found, in a sentence.
        self.how_read = how_read
        #: The number of problems, each of which is worth one mark.
        self.out_of = len(homework.versions[0])
        #: How the class did on each problem. It is empty if no student counts.
        self.results = tuple(self._result(at) for at in range(self.out_of) if students)
        self._source = source and source.resolve()

    def to_frame(self) -> pd.DataFrame:
        """The gradebook: a row for each student, in the order handed in."""
        import pandas as pd

        headings, *rows = self._gradebook()
        return pd.DataFrame(rows, columns=headings)

    def by_problem(self) -> pd.DataFrame:
        """A row for each problem: the share who were right, and the commonest slip."""
        import pandas as pd

        return pd.DataFrame(self.results, columns=list(ProblemResult._fields))

    def plot(self) -> Plot:
        """The spread of scores, and each problem's share right. It shows no names."""
        from ...views.plots.homework import marks_plot

        self._require_students("nothing to plot")
        return marks_plot(self)

    def save(self, path: PathLike) -> None:
        """Write the gradebook to a .csv or an .xlsx file, with names and answers as text."""
        save_rows(path, self._gradebook(), "marks", self.homework.title, source=self._source)

    def save_feedback(self, folder: PathLike) -> dict[str, Path]:
        """Write a page for each student, with their answers and worked solutions. It gives each name's file."""
        from ...screens.homework.pages import export_feedback

        self._require_students("no feedback to write")
        return export_feedback(self, folder)

    def __repr__(self) -> str:
        parts = [counted(len(self.students), "student")]
        if self.students:
            parts.append(
                f"mean {number(fmean(student.score for student in self.students), 1)} of {self.out_of}"
            )
        parts.append(f"{counted(len(self.problems), 'row')} not counted")
        return f"<Marks for {self.homework.title!r}: {', '.join(parts)}>"

    def _repr_html_(self) -> str:
        from ...views.results.homework import marks_html

        return marks_html(self)

    def _require_students(self, wanted: str) -> None:
        if not self.students:
            raise PokerSolitaireError(f"No code counts, so there is {wanted}. See marks.problems.")

    def _result(self, at: int) -> ProblemResult:
        problem, answers = self.homework.versions[0][at], [student.answers[at] for student in self.students]
        slips = Counter(answer.slip for answer in answers if answer.slip)
        [(slip, slipped)] = slips.most_common(1) or [("", 0)]
        right, blank = fmean(each.is_right for each in answers), sum(not each.typed for each in answers)
        return ProblemResult(at + 1, problem.topic, problem.level, right, blank, slip, slipped)

    def _gradebook(self) -> list[list[object]]:
        numbers = range(1, self.out_of + 1)
        headings = ["name", "score", "out_of", "id", "typed_name", "version", "row"]
        rows: list[list[object]] = [
            [
                *(each.name, each.score, self.out_of, each.id, each.typed_name, each.version, each.row),
                *(int(answer.is_right) for answer in each.answers),
                *(answer.typed for answer in each.answers),
            ]
            for each in self.students
        ]
        return [[*headings, *(f"mark_{at}" for at in numbers), *(f"answer_{at}" for at in numbers)], *rows]


def mark(
    homework: Homework,
    source: PathLike,
    *,
    name: str | Sequence[str] | None,
    code: str | None,
    sheet: str | None,
) -> Marks:
    hand_ins = read_hand_ins(source, "homework code", name=name, code=code, sheet=sheet)
    # To the page "Zoë Lee" and "zoelee" are one student, so they are here too, unless their IDs differ.
    checker, students = Checker(told_apart(hand_ins, plain_name)), []
    for hand_in, answers in checker.readable(read_code):
        if answers.homework != homework.id or len(answers.typed) != len(homework.versions[0]):
            cause = f"This code is from another homework's page, or from another draw of {homework.title!r}."
            checker.refuse(hand_in, "another homework", cause)
        elif not answers.name:
            checker.refuse(hand_in, "mistyped", "This code holds no name, so the page did not make it.")
        elif checker.accept_first(hand_in, plain_name(hand_in.name)):
            marked = tuple(map(_marked, homework.problems(answers.name), answers.typed))
            version = homework.version(answers.name)
            students.append(Student(hand_in.name, answers.name, hand_in.id, version, hand_in.row, marked))
    students.sort(key=lambda student: student.row)
    return Marks(homework, students, checker.uncounted, hand_ins.how_read, path_of(source))


def _marked(problem: Problem, typed: str) -> Marked:
    if not typed:
        return Marked(typed, is_right=False)
    try:
        verdict, slip = problem.check(typed)
    except PokerSolitaireError:
        return Marked(typed, False, *_GENERAL_SLIPS["unreadable"])
    named = (slip.name, slip.reply) if slip else _GENERAL_SLIPS.get(verdict, ())
    return Marked(typed, verdict == "right", *named)
