"""Setting homework: versions drawn from the practice problems, and the files that go to the class."""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from numbers import Integral
from typing import TYPE_CHECKING

from ...analysis.arguments import whole_number
from ...analysis.progress_bars import with_progress
from ...engine.deal import normal_seed
from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.formats.checked_code import clean_name
from ...files import PathLike, as_path, as_text, read_bytes, write_file
from ...wording import counted, number
from ..answers import MAX_LENGTH
from ..problems import catalogue
from ..problems.problem import Problem, as_lesson
from .code import version_number, write_code
from .file import Versions, file_bytes, read_file
from .marks import Marks, mark

if TYPE_CHECKING:
    from ..lessons.lesson import Lesson

MAX_PROBLEMS = 40
MAX_VERSIONS = 500
_MAX_TITLE = 100
_MAX_BYTES = 200_000_000
#: The levels that a topic's problems take, in the order in which they are added. Level 1 has the fewest answers.
_LEVELS = (2, 3, 1)


class Homework:
    """The versions of one homework, with their answers. ``ps.homework`` makes one."""

    def __init__(self, title: str, versions: Versions, id: str | None = None) -> None:
        self.title, self.versions = title, versions
        # It is made only of what the students see, so it says nothing of the seed or the answers.
        seen = [title, *(f"{each.position}{each.prompt}" for version in versions for each in version)]
        #: Eight characters, which every code holds, so that a code for another homework is noticed.
        self.id = id or sha256("\n".join(seen).encode("utf-8")).hexdigest()[:8]

    def version(self, name: str | int) -> int:
        """The number of the version that a name or an ID gets. A whole number stands for that version."""
        if isinstance(name, Integral) and not isinstance(name, bool):
            if not 1 <= name <= len(self.versions):
                raise PokerSolitaireError(
                    f"There is no version {name}: they run from 1 to {len(self.versions)}. "
                    f"For a student's ID, put it in quotes: '{name}'."
                )
            return int(name)
        return version_number(_required_name(name), self.id, len(self.versions))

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
        return write_code(_required_name(name), self.id, typed)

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
        # Students may have the earlier draw of this title already, so only the same draw is replaced.
        write_file(target, file_bytes(self.title, self.id, self.versions), "homework", self.id)

    @staticmethod
    def load(path: PathLike) -> Homework:
        """Read a file that ``save`` wrote."""
        name, content = as_path(path).name, read_bytes(path, _MAX_BYTES)
        if len(content) > _MAX_BYTES:
            raise ParseError(f"{name!r} is over {number(_MAX_BYTES)} bytes, which no homework is.")
        title, stored_id, versions = read_file(as_text(content, name), name)
        return Homework(title, versions, stored_id)

    def export(self, path: PathLike) -> None:
        """Write the students' one HTML file. It holds every version, and no answer."""
        from ...screens.homework.pages import export_page

        export_page(self, path)

    def export_sheets(self, path: PathLike, count: int | None = None) -> None:
        """Write versions 1 to ``count`` as numbered sheets to print. By default it writes them all."""
        from ...screens.homework.pages import export_sheets

        export_sheets(self, path, self._first(count))

    def export_key(self, path: PathLike, count: int | None = None) -> None:
        """Write the answers to those sheets, as a table to print."""
        from ...screens.homework.pages import export_key

        export_key(self, path, self._first(count))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Homework):
            return NotImplemented
        return (self.title, self.id, self.versions) == (other.title, other.id, other.versions)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        size = f"{counted(len(self.versions[0]), 'problem')}, {counted(len(self.versions), 'version')}"
        return f"<Homework {self.title!r}: {size}>"

    def _repr_html_(self) -> str:
        from ...views.results.homework import homework_html

        return homework_html(self)

    def _first(self, count: int | None) -> Versions:
        if count is None:
            return self.versions
        return self.versions[: whole_number("count", count, 1, len(self.versions))]


def homework(
    title: str,
    problems: int = 10,
    topics: str | Iterable[str] | None = None,
    versions: int = 100,
    seed: object = None,
    *,
    level: int | None = None,
) -> Homework:
    """Draw a homework. Every version has the same topics and levels, in the same order.

    The problems are shared among ``topics``, by default all of ``ps.topics``. The same arguments give the same
    homework again, so keep the seed from the students. With no seed, one is drawn that nobody can guess.

    >>> week = homework("Week 3", problems=2, topics=["outs"], versions=3, seed="keep this secret")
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
    numbers = range(whole_number("versions", versions, 1, MAX_VERSIONS))
    secret = secrets.token_hex() if seed is None else normal_seed(seed)

    def draw(version: int, at: int) -> Problem:
        own_seed = sha256(f"{secret}\n{title}\n{version}\n{at}".encode()).hexdigest()[:32]
        return catalogue.problem(plan[at][0], own_seed, level=plan[at][1])

    drawn = tuple(
        tuple(draw(version, at) for at in range(len(plan)))
        for version in with_progress(numbers, "Drawing", "versions")
    )
    return Homework(title, drawn)


def _plan(count: int, topics: str | Iterable[str] | None, level: int | None) -> list[tuple[str, int]]:
    """Each problem's topic and level. A topic's problems come together, the easiest first."""
    asked = [topics] if isinstance(topics, str) or not isinstance(topics, Iterable) else topics
    names = list(catalogue.topics) if topics is None else [catalogue.parse_topic(name) for name in asked]  # type: ignore[arg-type]
    if not names or (topics is not None and len(names) > count):
        raise PokerSolitaireError(
            f"{counted(count, 'problem')} cannot be shared among {counted(len(names), 'topic')}. "
            "Give at least one topic, and at least one problem for each."
        )
    shares = Counter(names[at % len(names)] for at in range(count))
    levels = _LEVELS if level is None else (level,)
    return [
        (name, each)
        for name, share in shares.items()
        for each in sorted(levels[at % len(levels)] for at in range(share))
    ]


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
