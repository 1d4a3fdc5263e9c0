"""Setting homework: versions drawn from the practice problems, and the files that go to the class."""

from __future__ import annotations

import os
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING

from ...analysis.arguments import whole_number
from ...analysis.progress_bars import with_progress
from ...engine.deal import normal_seed
from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.formats.checked_code import clean_name
from ...files import (
    OverwriteGuard,
    PathLike,
    as_path,
    as_text,
    data_folder,
    read_bytes,
    warn_of_copy,
    write_file,
)
from ...views.html import table
from ...wording import counted, number
from ..answers import MAX_LENGTH
from ..problems import catalogue
from ..problems.problem import Problem, as_lesson
from ..problems.topic import Topic, TopicLike, by_name
from .homework_formats import Stored, Versions, coded, file_bytes, read_file, version_number, write_code
from .marks import Marks, mark
from .names import PLAIN_LETTERS, account_key
from .roster import Roster, read_roster

if TYPE_CHECKING:
    from ..lessons.lesson import Lesson

MAX_PROBLEMS = 40
MAX_VERSIONS = 500
_MAX_TITLE = 100
_MAX_BYTES = 200_000_000
#: The levels that a topic's problems take, in the order in which they are added. Level 1 has the fewest answers.
_LEVELS = (2, 3, 1)
#: A homework takes these before the other topics. They span a first course, and their answers are hard to guess.
_FIRST_TOPICS = (
    "random line", "out comes", "addition rule", "conditional", "independence",
    "total probability", "bayes", "linearity", "variance", "binomial",
)  # fmt: skip


class Homework:
    """The versions of one homework, with their answers. ``ps.homework`` makes one."""

    def __init__(
        self,
        title: str,
        versions: Versions,
        id: str | None = None,
        roster: Roster | None = None,
        letters: dict[str, str] = PLAIN_LETTERS,
    ) -> None:
        self.title, self.versions, self.letters = title, versions, letters
        #: The student who has each version. It is empty if names choose the versions.
        self.roster = roster or Roster()
        #: Eight characters, which every code holds, so that a code for another homework is noticed.
        self.id = id or _digest(title, versions)

    def id_of(self, version: int) -> str:
        """What a version's codes hold. With a roster it is the version's own, which a late student leaves alone."""
        return _digest(self.title, self.versions[version - 1 : version]) if self.roster else self.id

    def with_students(
        self, roster: PathLike | Iterable[object], *, topics: TopicLike | Iterable[TopicLike] = ()
    ) -> Homework:
        """The same homework, with a version for each student in ``roster`` who has none. The others keep theirs.

        If it has topics of your own, give their functions again as ``topics``.
        """
        if not self.roster:
            raise PokerSolitaireError("This homework has no roster, so any student can take it as it is.")
        everyone = self.roster + read_roster(roster)
        known = catalogue.BUILT_IN | by_name(*_read_topics(topics))
        if missing := dict.fromkeys(each.topic for each in self.versions[0] if each.topic not in known):
            functions = ", ".join(name.replace(" ", "_") for name in missing)
            raise PokerSolitaireError(
                "A homework keeps the problems of your own topics, but not the functions that draw more. "
                f"Give them again: with_students(..., topics=[{functions}])."
            )
        plan = [(known[each.topic], each.level) for each in self.versions[0]]
        added = _draw(self.title, plan, _own_secret(), _labels(everyone)[len(self.roster) :])
        return Homework(self.title, self.versions + added, roster=everyone)

    def version(self, name: str | int) -> int:
        """The number of the version that a name or an ID gets. A whole number stands for that version."""
        if isinstance(name, Integral) and not isinstance(name, bool):
            if not 1 <= name <= len(self.versions):
                raise PokerSolitaireError(
                    f"There is no version {name}: they run from 1 to {len(self.versions)}. "
                    f"For a student's ID, put it in quotes: '{name}'."
                )
            return int(name)
        if not self.roster:
            return version_number(_required_name(name), self.id, len(self.versions), self.letters)
        if (place := self.roster.find([_required_name(name)])) is None:
            raise PokerSolitaireError(
                f"{quote(name)} is not on the roster. Give one of the student's IDs, or their address."
            )
        return place + 1

    def problems(self, name: str | int) -> tuple[Problem, ...]:
        """The problems for a name, or those of a numbered version."""
        return self.versions[self.version(name) - 1]

    def sheet(self, name: str | int) -> Lesson:
        """The same problems as a lesson, with their solutions."""
        return as_lesson(self.problems(name), f"{self.title}, version {self.version(name)}")

    def hand_in(self, name: str, answers: Iterable[object]) -> str:
        """The code that the page gives a student for these answers. None leaves one out."""
        is_list = isinstance(answers, Iterable) and not isinstance(answers, str)
        typed = list(map(_typed, answers)) if is_list else []
        if len(typed) != len(self.versions[0]):
            raise PokerSolitaireError(
                f"This homework has {counted(len(self.versions[0]), 'problem')}. Give a list with an answer "
                f"for each, or None to leave one out, and not {quote(answers)}."
            )
        typed = list(map(coded, self.problems(name), typed))
        return write_code(_required_name(name), self.id_of(self.version(name)), typed)

    def mark(
        self,
        source: PathLike,
        *,
        name: str | Sequence[str] | None = None,
        code: str | None = None,
        sheet: str | None = None,
    ) -> Marks:
        """Mark the codes in a file or in pasted text. The arguments are those of ``ps.collect``."""
        return mark(self, source, name=name, code=code, sheet=sheet)

    def save(self, path: PathLike) -> None:
        """Write the teacher's file, with the answers. Another homework under that name is kept in a copy."""
        target = as_path(path)
        if target.suffix.lower() != ".json":
            raise PokerSolitaireError(
                f"Cannot save a homework as {target.name!r}. End the name with .json. "
                "For the students' page, use export()."
            )
        # Students may have an earlier draw of this title, so only one that this holds all of is replaced.
        guard, content = OverwriteGuard(), file_bytes(*self._stored())
        with suppress(PokerSolitaireError):
            if self.roster and guard.holds_other_work(target, content):
                earlier = Homework.load(target)
                if earlier.roster and earlier._by_student() <= self._by_student():
                    guard.accept(target, read_bytes(target))
        warn_of_copy(target, guard.write(target, content, f"homework: {self.id}"))

    @staticmethod
    def load(path: PathLike) -> Homework:
        """Read a file that ``save`` wrote."""
        name, content = as_path(path).name, read_bytes(path, _MAX_BYTES)
        if len(content) > _MAX_BYTES:
            raise ParseError(f"{name!r} is over {number(_MAX_BYTES)} bytes, which no homework is.")
        return Homework(*read_file(as_text(content, name), name))

    def export(self, path: PathLike) -> None:
        """Write the students' one HTML file. It holds every version, and no answer."""
        from .pages import export_page

        export_page(self, path)

    def export_sheets(self, path: PathLike, count: int | None = None) -> None:
        """Write versions 1 to ``count`` as numbered sheets to print. By default it writes them all."""
        from .pages import export_sheets

        export_sheets(self, path, self._first(count))

    def export_key(self, path: PathLike, count: int | None = None) -> None:
        """Write the answers to those sheets, as a table to print."""
        from .pages import export_key

        export_key(self, path, self._first(count))

    def export_moodle(self, path: PathLike) -> None:
        """Write a question bank in Moodle XML, with the answers: a category for each problem's versions."""
        from .question_banks import moodle_xml

        write_file(_named(path, ".xml", "Moodle"), moodle_xml(self), "Moodle bank", self.title)

    def export_canvas(self, path: PathLike) -> None:
        """Write a quiz that Canvas imports, with the answers. Each student draws one version of each problem."""
        from .question_banks import canvas_zip

        write_file(_named(path, ".zip", "Canvas"), canvas_zip(self), "Canvas quiz", self.title)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Homework):
            return NotImplemented
        return self._stored() == other._stored()

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        size = f"{counted(len(self.versions[0]), 'problem')}, {counted(len(self.versions), 'version')}"
        return f"<Homework {self.title!r}: {size}>"

    def _repr_html_(self) -> str:
        return homework_html(self)

    def _by_student(self) -> set[object]:
        return {(self.title, *each) for each in zip(self.roster, self.versions, strict=True)}

    def _stored(self) -> Stored:
        return Stored(self.title, self.versions, self.id, self.roster, self.letters)

    def _first(self, count: int | None) -> Versions:
        if count is None:
            return self.versions
        return self.versions[: whole_number("count", count, 1, len(self.versions))]


def homework(
    title: str,
    problems: int = 10,
    topics: TopicLike | Iterable[TopicLike] | None = None,
    versions: int | None = None,
    seed: object = None,
    *,
    level: int | None = None,
    roster: PathLike | Iterable[object] | None = None,
) -> Homework:
    """Draw a homework. Every version has the same topics and levels, in the same order.

    The problems are shared among ``topics``, which are names or your own functions. By default each is on a
    different one of ``ps.topics``. With a ``roster`` each student has a version of their own, and otherwise there
    are 100. With no seed, the same call gives the same homework only on this computer and in this folder.

    >>> week = homework("Week 3", problems=2, topics=["outs"], versions=3)
    >>> code = week.hand_in("Ada Lee", [problem.answer for problem in week.problems("Ada Lee")])
    >>> week.mark(code)
    <Marks for 'Week 3': 1 student, mean 2.0 of 2, 0 rows not counted>
    """
    if not isinstance(title, str) or not title.strip() or len(title) > _MAX_TITLE:
        raise PokerSolitaireError(
            f"The title cannot be {quote(title)}. Give text of up to {_MAX_TITLE} characters, such as 'Week 3'."
        )
    title = " ".join(title.split())
    plan = _plan(whole_number("problems", problems, 1, MAX_PROBLEMS), topics, level)
    secret = _own_secret() if seed is None else normal_seed(seed)
    if roster is None:
        count = whole_number("versions", 100 if versions is None else versions, 1, MAX_VERSIONS)
        return Homework(title, _draw(title, plan, secret, [str(at) for at in range(count)]))
    if versions is not None:
        raise PokerSolitaireError(
            "With a roster each student has a version of their own. Leave versions out."
        )
    students = read_roster(roster)
    return Homework(title, _draw(title, plan, secret, _labels(students)), roster=students)


def _draw(title: str, plan: list[tuple[Topic, int]], secret: str, labels: list[str]) -> Versions:
    """A version for each label, which no other label has a bearing on."""

    def draw(label: str, at: int) -> Problem:
        own_seed = sha256(f"{secret}\n{title}\n{label}\n{at}".encode()).hexdigest()[:32]
        return catalogue.draw_varied(*plan[at], own_seed)

    return tuple(
        tuple(draw(label, at) for at in range(len(plan)))
        for label in with_progress(labels, "Drawing", "versions")
    )


def _labels(roster: Roster) -> list[str]:
    return [next(key for key in map(account_key, person.ids) if key in roster.places) for person in roster]


def _own_secret() -> str:
    """A seed that nobody has seen, and that lets a cell be run again. Next year's folder has another."""
    path, secret = data_folder() / "homework-secret", secrets.token_hex()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:  # noqa: PTH123
            file.write(secret)
    with suppress(OSError):
        secret = path.read_text() or secret
    return f"{secret} {Path.cwd()}"


def _digest(title: str, versions: Versions) -> str:
    """It is made only of what the students see, so it says nothing of the seed or the answers."""
    problems = [each for version in versions for each in version]
    seen = [title, *("\n".join([f"{each.position}{each.prompt}", *each.choices]) for each in problems)]
    return sha256("\n".join(seen).encode("utf-8")).hexdigest()[:8]


def _read_topics(topics: TopicLike | Iterable[TopicLike]) -> list[Topic]:
    asked = [topics] if isinstance(topics, str) or not isinstance(topics, Iterable) else topics
    read = list(map(catalogue.read_topic, asked))
    known = by_name(*read)
    return [known[topic.name] for topic in read]


def _plan(
    count: int, topics: TopicLike | Iterable[TopicLike] | None, level: int | None
) -> list[tuple[Topic, int]]:
    """Each problem's topic and level. A topic's problems come together, the easiest first."""
    if topics is None:
        taken = list(dict.fromkeys([*_FIRST_TOPICS, *catalogue.topics]))[:count]
        topics = [name for name in catalogue.topics if name in taken]
    chosen = _read_topics(topics)
    if not 0 < len(chosen) <= count:
        raise PokerSolitaireError(
            f"{counted(count, 'problem')} cannot be shared among {counted(len(chosen), 'topic')}. "
            "Give at least one topic, and at least one problem for each."
        )
    shares = Counter(chosen[at % len(chosen)] for at in range(count))
    levels = _LEVELS if level is None else (level,)
    return [
        (topic, each)
        for topic, share in shares.items()
        for each in sorted(topic.level(levels[at % len(levels)]) for at in range(share))
    ]


def _named(path: PathLike, suffix: str, site: str) -> Path:
    target = as_path(path)
    if target.suffix.lower() != suffix:
        raise PokerSolitaireError(
            f"{site} imports a {suffix} file, and {target.name!r} is not the name of one."
        )
    return target


def _required_name(name: object) -> str:
    if cleaned := clean_name(name):
        return cleaned
    raise PokerSolitaireError("The name is blank. Give a student's name or ID, such as 'Ada Lee'.")


def _typed(answer: object) -> str:
    # A problem's own answer lists all its right squares, and any one of them will do.
    given = answer[0] if isinstance(answer, tuple) and answer else answer
    text = "" if given is None else " ".join(str(given).split())
    if len(text) > MAX_LENGTH:
        raise PokerSolitaireError(f"The answer {quote(text)} is over the limit of {MAX_LENGTH} characters.")
    return text


def homework_html(homework: Homework) -> str:
    first = homework.versions[0]
    rows = [
        (at, each.topic, each.level, catalogue.topics.get(each.topic, ""))
        for at, each in enumerate(first, start=1)
    ]
    return table(
        ["Problem", "Topic", "Level", "Practises"],
        rows,
        caption=f"“{homework.title}” has {counted(len(homework.versions), 'version')}, each with these topics. "
        "Keep the answers with save(), and make the students' page with export().",
        left=(1, 3),
    )
