"""Marking homework: a score for each student, and what went wrong on each problem."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from ...engine.errors import PokerSolitaireError, quote
from ...files import PathLike, as_path, write_file
from ...spreadsheet import save_rows
from ...views.blocks import fold, row, still, table, text
from ...views.html import plot_image
from ...wording import counted, listed, number, percent
from ..problems.problem import Problem
from .counting import Checker
from .hand_ins import read_hand_ins
from .homework_formats import decoded, read_code
from .listing import FlaggedRows, problems_fold, short_name, students_fold
from .roster import Gradebook, Person
from .sources import path_of

if TYPE_CHECKING:
    import pandas as pd

    from ...views.plot import Plot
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


class MarkedStudent(NamedTuple):
    name: str
    #: The name that the student typed on the page, which chose the version.
    typed_name: str
    #: Their account where the source has one, and their IDs on the roster.
    ids: tuple[str, ...]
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
        students: list[MarkedStudent],
        problems: FlaggedRows,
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

    @property
    def missing(self) -> list[str]:
        """The students on the roster who have no work that counts, each by the first of their IDs."""
        if not self.homework.roster:
            raise PokerSolitaireError("This homework has no roster, so it is not known who is missing.")
        return [person.ids[0] for person in _absent(self)]

    def to_frame(self) -> pd.DataFrame:
        """The gradebook: a row for each student, in the order handed in."""
        import pandas as pd

        headings, *rows = self._gradebook()
        return pd.DataFrame(rows, columns=headings)

    def by_problem(self) -> pd.DataFrame:
        """A row for each problem: the share who were right, and the commonest slip."""
        import pandas as pd

        return pd.DataFrame(self.results, columns=list(ProblemResult._fields))

    def by_slip(self) -> pd.DataFrame:
        """A row for every named slip on each problem, the commonest first."""
        import pandas as pd

        slips = Counter(
            (at, answer.slip)
            for each in self.students
            for at, answer in enumerate(each.answers)
            if answer.slip
        )
        rows = [(at + 1, self.results[at].topic, slip, count) for (at, slip), count in slips.items()]
        return pd.DataFrame(
            sorted(rows, key=lambda row: (-row[3], row)), columns=["problem", "topic", "slip", "students"]
        )

    def plot(self) -> Plot:
        """The spread of scores, and each problem's share right. It shows no names."""
        from .plots import marks_plot

        self._require_students("nothing to plot")
        return marks_plot(self)

    def save(self, path: PathLike, *, like: PathLike | None = None) -> None:
        """Write the gradebook to a .csv or an .xlsx file, with names and answers as text.

        ``like`` is the course site's own gradebook. With it the file is a .csv that the site takes back.
        """
        title, target = self.homework.title, as_path(path)
        if like is None:
            return save_rows(target, self._gradebook(), "marks", title, source=self._source)
        if target.suffix.lower() != ".csv":
            raise PokerSolitaireError(
                f"A course site takes a .csv file, and {target.name!r} is not the name of one."
            )
        if target.resolve() in (self._source, as_path(like).resolve()):
            raise PokerSolitaireError(
                f"{target.name!r} is a file that the marks are made from. Save under another name."
            )
        gradebook = Gradebook(like)
        return write_file(
            target, gradebook.with_marks(title, self.out_of, self._placed(gradebook)), "upload", title
        )

    def save_feedback(self, folder: PathLike) -> dict[str, Path]:
        """Write a page for each student, with their answers and worked solutions. It gives each name's file."""
        from .pages import export_feedback

        self._require_students("no feedback to write")
        return export_feedback(self, folder)

    def __repr__(self) -> str:
        parts = [counted(len(self.students), "student")]
        if self.students:
            parts.append(
                f"mean {number(fmean(student.score for student in self.students), 1)} of {self.out_of}"
            )
        parts.append(f"{counted(sum(not each.counts for each in self.problems), 'row')} not counted")
        if doubtful := sum(each.counts for each in self.problems):
            parts.append(f"{number(doubtful)} to check")
        return f"<Marks for {self.homework.title!r}: {', '.join(parts)}>"

    def _repr_html_(self) -> str:
        return marks_html(self)

    def _require_students(self, wanted: str) -> None:
        if not self.students:
            raise PokerSolitaireError(f"No code counts, so there is {wanted}. See marks.problems.")

    def _placed(self, gradebook: Gradebook) -> dict[int, int]:
        """Each score, by its student's place in a gradebook."""
        found: dict[int, MarkedStudent] = {}
        strangers = []
        for each in self.students:
            # An ID that a student typed stands in only for an account that the gradebook could not have.
            typed = [each.typed_name] * (not any("@" in id for id in each.ids))
            own = self.homework.roster[each.version - 1].ids if self.homework.roster else ()
            place = gradebook.roster.find([*own, *each.ids, *typed], each.name)
            if place is None:
                strangers.append(f"{quote(each.name)} (row {each.row})")
            elif (other := found.setdefault(place, each)) is not each:
                raise PokerSolitaireError(
                    f"Rows {other.row} and {each.row} match one student in the gradebook, {quote(each.name)}. "
                    "Delete one from the responses, and mark them again."
                )
        if strangers:
            more = f", and {len(strangers) - 10} more" * (len(strangers) > 10)
            raise PokerSolitaireError(
                f"No one student in the gradebook matches {listed(strangers[:10])}{more}, so nothing was saved. "
                "Correct their address or ID in the responses, or download the gradebook again."
            )
        return {place: student.score for place, student in found.items()}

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
                *(
                    each.name,
                    each.score,
                    self.out_of,
                    "".join(each.ids[:1]),
                    each.typed_name,
                    each.version,
                    each.row,
                ),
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
    checker = Checker(hand_ins, read_code, homework.roster)
    for work in checker.standing:
        answers = work.contents
        if not answers.name:
            checker.refuse(work, "mistyped", "This code holds no name, so the page did not make it.")
        elif (
            (homework.roster and work.owner is None)
            or answers.homework != homework.id_of(homework.version(answers.name))
            or len(answers.typed) != len(homework.versions[0])
        ):
            cause = f"This code is from another homework's page, or from another draw of {homework.title!r}."
            checker.refuse(work, "another homework", cause)
    students = []
    for work in checker.settle():
        version = homework.version(work.typed)
        marked = tuple(map(_marked, homework.problems(version), work.contents.typed))
        students.append(MarkedStudent(work.name, work.typed, work.accounts, version, work.row, marked))
    return Marks(homework, students, checker.problems, hand_ins.how_read, path_of(source))


def _absent(marks: Marks) -> list[Person]:
    done = {student.version - 1 for student in marks.students}
    return [person for at, person in enumerate(marks.homework.roster) if at not in done]


def _marked(problem: Problem, held: str) -> Marked:
    if not (typed := decoded(problem, held)):
        return Marked(typed, is_right=False)
    try:
        verdict, slip = problem.check(typed)
    except PokerSolitaireError:
        return Marked(typed, False, *_GENERAL_SLIPS["unreadable"])
    named = (slip.name, slip.reply) if slip else _GENERAL_SLIPS.get(verdict, ())
    return Marked(typed, verdict == "right", *named)


def marks_html(marks: Marks) -> str:
    if not marks.students:
        return still(text("No code counts. The causes are below."), problems_fold(marks.problems))
    scores = [student.score for student in marks.students]
    summary = (
        f"{counted(len(scores), 'student')} handed in “{marks.homework.title}”. "
        f"The mean score is {number(fmean(scores), 1)} of {marks.out_of}."
    )
    results = [
        row(each.problem, each.topic, percent(each.right, rough=True), number(each.blank), _slip(each))
        for each in marks.results
    ]
    missing = [row(person.name, person.ids[0]) for person in _absent(marks)]
    absent = f"{counted(len(missing), 'student')} on the roster with no work that counts"
    by_problem = table(["Problem", "Topic", "Right", "Left out", "Commonest slip"], results, left=(1, 4))
    students = [row(short_name(each.name), number(each.score), each.version) for each in marks.students]
    plot = plot_image(marks.plot(), "The spread of scores, and the share who were right on each problem")
    folds = [
        problems_fold(marks.problems),
        fold("missing", absent, [table(["Name", "ID"], missing, left=[1])]) if missing else None,
        fold("results", "Problem by problem", [by_problem]),
        students_fold(marks.how_read, ["Name", "Score", "Version"], students),
    ]
    return still(text(summary)) + plot + still(*folds)


def _slip(result: ProblemResult) -> str:
    return result.slip and f"{result.slip} ({counted(result.slipped, 'student')})"
