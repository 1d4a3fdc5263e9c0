"""Replaying the answers, and deciding which of them count."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from ...engine.board import Board
from ...engine.cards import Card, spell
from ...engine.codes import read_code
from ...engine.deal import deal
from ...engine.errors import ParseError
from ...engine.game import Game
from ...engine.scoring import Scoring
from .answers import Answer, name_key
from .problems import Kind, Problem, Problems

H = TypeVar("H", bound=Hashable)


class Entry(NamedTuple):
    row: int
    name: str
    game: Game


class _Deal(NamedTuple):
    #: None for an empty board, since the two grids are the same game.
    start: Board | None
    cards: tuple[Card, ...]


def sift(answers: list[Answer], seed: str | None, scoring: Scoring | None) -> tuple[list[Entry], Problems]:
    """Each name's first game on the class's deal and table, and a problem for every other answer."""
    problems: list[Problem] = []

    def refuse(entry: Answer | Entry, kind: Kind, cause: str) -> None:
        problems.append(Problem(entry.row, entry.name, kind, cause))

    replayed = []
    for answer in answers:
        if answer.fault:
            refuse(answer, "no code", answer.fault)
        elif not answer.name:
            refuse(answer, "no name", "There is a code but no name. Add the name, and it will count.")
        else:
            try:
                replayed.append(Entry(answer.row, answer.name, read_code(answer.code)))
            except ParseError as error:
                refuse(answer, "mistyped", str(error))

    wanted = commonest(replayed, _deal_of) if seed is None else _Deal(None, deal(seed))
    on_deal = [entry for entry in replayed if _deal_of(entry.game) == wanted]
    table = commonest(on_deal, lambda game: game.scoring) if scoring is None else scoring
    counting: dict[str, Entry] = {}
    for entry in replayed:
        if wanted and _deal_of(entry.game) != wanted:
            refuse(entry, "another deal", _other_deal(_deal_of(entry.game), wanted, seed))
        elif table is not None and entry.game.scoring != table:
            played = _table_name(entry.game.scoring)
            refuse(entry, "another table", f"This is another table: {played}, not {_table_name(table)}.")
        elif first := counting.get(name_key(entry.name)):
            refuse(entry, "second entry", _second_entry(entry, first))
        else:
            counting[name_key(entry.name)] = entry
    entries = sorted(counting.values(), key=lambda entry: entry.row)
    return entries, Problems(sorted(problems, key=lambda problem: problem.row))


def commonest(entries: list[Entry], feature: Callable[[Game], H]) -> H | None:
    """What most names have, or the earliest of those that tie. Sending a code again adds no vote."""
    votes = dict.fromkeys((name_key(entry.name), feature(entry.game)) for entry in entries)
    return next((value for value, _ in Counter(value for _, value in votes).most_common(1)), None)


def _deal_of(game: Game) -> _Deal:
    return _Deal(game.start if game.start.count else None, game.cards)


def _other_deal(played: _Deal, wanted: _Deal, seed: str | None) -> str:
    if played.start != wanted.start:
        return "This is another deal: the game began from a different board."
    whose = "the class's deal" if seed is None else f"the seed {seed!r}"
    at = next(at for at, card in enumerate(played.cards) if card != wanted.cards[at])
    where = f"from card {at + 1} it runs" if at else "it begins"
    return (
        f"This is another deal: {where} {spell(played.cards[at : at + 3])}, "
        f"where {whose} has {spell(wanted.cards[at : at + 3])}."
    )


def _table_name(scoring: Scoring) -> str:
    return f"custom ({scoring})" if scoring.name == "custom" else scoring.label


def _second_entry(entry: Entry, first: Entry) -> str:
    if entry.game.moves == first.game.moves:
        return f"This is a second entry, with the same game as row {first.row}."
    return (
        f"This is a second entry, so row {first.row} counts. If these are two students, make the names "
        "differ, or choose another column with name=."
    )
