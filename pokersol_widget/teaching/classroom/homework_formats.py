"""What a homework stores: the teacher's file, and the code that a student hands in.

The students' page has no Python, so js/src/homework/code.js has the same rules for codes and versions. One table
of cases tests both. Homework that has been set depends on those rules, so they must never change.
"""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256
from typing import Any, NamedTuple, TypeAlias

from ...engine.errors import ParseError
from ...engine.formats.checked_code import HOMEWORK, pack, unpack
from ...engine.position import Position
from ...engine.squares import Square
from ..answers import Number
from ..problems.problem import Problem
from ..questions import Ask, Figure, Slip
from .roster import Person, Roster

_PRIME = 2**61 - 1

FORMAT = 2
_KIND = "pokersol homework"

Versions: TypeAlias = tuple[tuple[Problem, ...], ...]


class Answers(NamedTuple):
    """What a code holds."""

    name: str
    #: The ``id`` of the homework or, with a roster, of the student's own version.
    homework: str
    #: The answers as they were typed, with an empty text for each that was left out.
    typed: tuple[str, ...]


def version_number(name: str, homework: str, versions: int, letters: Mapping[str, str]) -> int:
    """The version for a clean name, from 1, whatever its letter case, spaces, apostrophes and accents.

    ``letters`` are those that count as others, such as Ø as O.
    """
    plain = re.sub("[ '’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).lower().upper())
    plain = "".join(letters.get(letter, letter) for letter in plain)
    # Cubing mixes in the id, so that two students who share a version one week do not share it the next.
    return 1 + pow(_as_number(plain) + int(homework, 16), 3, _PRIME) % versions


def hidden_id(key: str, homework: str) -> str:
    """What the page holds in place of an ID on the roster."""
    return sha256(f"{homework} {key}".encode()).hexdigest()[:12]


def write_code(name: str, homework: str, typed: Sequence[str]) -> str:
    return pack(HOMEWORK, name, _as_number("\n".join([*typed, homework])))


def coded(problem: Problem, typed: str) -> str:
    """An answer as a code holds it. A choice is "#1", "#2" and so on, which is short in any language."""
    return f"#{problem.choices.index(typed) + 1}" if typed in problem.choices else typed


def decoded(problem: Problem, held: str) -> str:
    return {coded(problem, choice): choice for choice in problem.choices}.get(held, held)


def read_code(text: str) -> Answers:
    contents = unpack(text, "a homework code")
    if contents.prefix != HOMEWORK:
        raise ParseError("This is the result code of a game. The homework's page gives the right code.")
    data = contents.number.to_bytes((contents.number.bit_length() + 7) // 8, "little")
    *typed, homework = data.decode("utf-8", "replace").split("\n")
    return Answers(contents.name, homework, tuple(typed))


def _as_number(text: str) -> int:
    return int.from_bytes(text.encode("utf-8", "replace"), "little")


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
    usual = {"choices": [], "near_fractions": stored["format"] == 1}
    versions = tuple(tuple(_problem(usual | each) for each in version) for version in stored["versions"])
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
    position, question = problem.position, problem.question
    answer = question.answer if isinstance(question, Ask) else problem.answer
    rare = {
        "choices": problem.choices,
        "near_fractions": isinstance(question, Ask) and question.near_fractions,
    }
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
        **{name: value for name, value in rare.items() if value},
    }


def _problem(stored: Any) -> Problem:
    answer, choices = stored["answer"], stored["choices"] or None
    read: Any = Square.parse if isinstance(answer, list) else str if choices else _figure
    problem = Problem(
        topic=str(stored["topic"]),
        level=int(stored["level"]),
        position=Position(stored["board"], stored["card"], stored["table"]),
        prompt=str(stored["prompt"]),
        highlight=tuple(map(str, stored["highlight"])),
        answer=tuple(map(read, answer)) if isinstance(answer, list) else read(answer),
        choices=choices,
        hint=str(stored["hint"]),
        solution=str(stored["solution"]),
        slips=tuple(
            Slip(read(slip["wrong"]), str(slip["name"]), str(slip["reply"])) for slip in stored["slips"]
        ),
    )
    if stored["near_fractions"] and isinstance(problem.question, Ask):
        return problem.replace(question=replace(problem.question, near_fractions=True))
    return problem


def _figure(text: str) -> Figure | Number:
    """A count or a fraction. A teacher's own rounded number stays as it was written."""
    number = Number.parse(text)
    return int(text) if number.is_count else Fraction(text) if text == str(number.value) else number
