"""The teacher's file. It holds every problem whole, so that marking never depends on drawing them again."""

import json
import re
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from ...engine.errors import ParseError
from ...engine.position import Position
from ...engine.squares import Square
from ..classroom.roster import Person, Roster
from ..problems.problem import Figure, Problem, Slip

FORMAT = 2
_KIND = "pokersol homework"

Versions: TypeAlias = tuple[tuple[Problem, ...], ...]


class Stored(NamedTuple):
    title: str
    versions: Versions
    id: str
    roster: Roster
    letters: dict[str, str]


def file_bytes(title: str, versions: Versions, id: str, roster: Roster, letters: dict[str, str]) -> bytes:
    stored = {
        "kind": _KIND,
        "format": FORMAT,
        "title": title,
        "id": id,
        "letters": letters,
        "roster": [person._asdict() for person in roster],
        "versions": [[_stored(problem) for problem in version] for version in versions],
    }
    return json.dumps(stored, ensure_ascii=False, indent=1).encode("utf-8") + b"\n"


def read_file(text: str, name: str) -> Stored:
    """The homework in the file called ``name``."""
    if _KIND not in text[:1000] and not text.lstrip().startswith("{"):
        raise ParseError(f"{name!r} is not a homework. Load the .json file that the homework's save() wrote.")
    try:
        return _contents(json.loads(text), name)
    except _NewerFormatError:
        raise
    except (ValueError, LookupError, TypeError, ZeroDivisionError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise ParseError(f"{name!r} is damaged, or is not a homework: {cause}. Load another copy.") from None


class _NewerFormatError(ParseError):
    pass


def _contents(stored: Any, name: str) -> Stored:
    if stored["kind"] != _KIND:
        raise ValueError(f"it holds {stored['kind']!r}")
    if not isinstance(stored["format"], int) or stored["format"] < 1:
        raise ValueError(f"its format is {stored['format']!r}, which is not a format's number")
    if stored["format"] > FORMAT:
        raise _NewerFormatError(
            f"{name!r} is in format {stored['format']}, and this release reads up to format {FORMAT}. "
            "Upgrade pokersol_widget."
        )
    versions = tuple(tuple(map(_problem, version)) for version in stored["versions"])
    if len({len(version) for version in versions}) != 1 or not versions[0]:
        raise ValueError("its versions do not all have the same number of problems")
    if not re.fullmatch("[0-9a-f]{8}", stored["id"]):
        raise ValueError("its id has been changed")
    later = stored if stored["format"] > 1 else {"roster": [], "letters": {}}
    roster = Roster(Person(str(each["name"]), tuple(map(str, each["ids"]))) for each in later["roster"])
    if roster and len(roster) != len(versions):
        raise ValueError("its roster does not have a student for each version")
    return Stored(str(stored["title"]), versions, stored["id"], roster, dict(later["letters"]))


def _stored(problem: Problem) -> dict[str, object]:
    position, answer = problem.position, problem.answer
    return {
        "topic": problem.topic,
        "level": problem.level,
        "board": position.board.one_line(),
        "card": position.card and str(position.card),
        "table": str(position.scoring),
        "prompt": problem.prompt,
        "highlight": problem.highlight,
        "answer": [str(square) for square in answer] if isinstance(answer, tuple) else str(answer),
        "hint": problem.hint,
        "solution": problem.solution,
        "slips": [
            {"wrong": str(slip.wrong), "name": slip.name, "reply": slip.reply} for slip in problem.slips
        ],
    }


def _problem(stored: Any) -> Problem:
    answer = stored["answer"]
    read_wrong = Square.parse if isinstance(answer, list) else _figure
    return Problem(
        topic=str(stored["topic"]),
        level=int(stored["level"]),
        position=Position(stored["board"], stored["card"], stored["table"]),
        prompt=str(stored["prompt"]),
        highlight=tuple(map(str, stored["highlight"])),
        answer=tuple(map(Square.parse, answer)) if isinstance(answer, list) else _figure(answer),
        hint=str(stored["hint"]),
        solution=str(stored["solution"]),
        slips=tuple(
            Slip(read_wrong(slip["wrong"]), str(slip["name"]), str(slip["reply"])) for slip in stored["slips"]
        ),
    )


def _figure(text: str) -> Figure:
    return Fraction(text) if "/" in text else int(text)
