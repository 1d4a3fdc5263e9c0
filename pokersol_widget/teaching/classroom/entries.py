"""Replaying the codes, and deciding which of them count."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from ...engine.board import Board
from ...engine.cards import Card, spell
from ...engine.deal import deal
from ...engine.errors import ParseError
from ...engine.formats.checked_code import bare_code
from ...engine.formats.result_code import read_code
from ...engine.game import Game
from ...engine.scoring import Scoring
from ...engine.squares import Grid
from .intake.hand_ins import HandIn, HandIns, name_key
from .problems import Kind, Problem, Problems

H = TypeVar("H", bound=Hashable)


class _Deal(NamedTuple):
    #: None for an empty board, since the two grids are the same game.
    start: Board | None
    cards: tuple[Card, ...]


class Entry(NamedTuple):
    """What a replay showed. The game itself is not kept: thousands of them slow the garbage collector."""

    row: int
    name: str
    code: str
    deal: _Deal
    scoring: Scoring
    grid: Grid
    assisted: bool
    score: int

    def replay(self) -> Game:
        return read_code(self.code)


def sift(hand_ins: HandIns, seed: str | None, scoring: Scoring | None) -> tuple[list[Entry], Problems]:
    """Each name's first game on the class's deal and table, and a problem for every other code."""
    problems: list[Problem] = []

    def refuse(entry: HandIn | Entry, kind: Kind, cause: str) -> None:
        problems.append(Problem(entry.row, entry.name, kind, cause))

    replayed = []
    for hand_in in hand_ins.items:
        if hand_in.fault:
            refuse(hand_in, "no code", hand_in.fault)
            continue
        try:
            entry = _replayed(hand_in)
        except ParseError as error:
            refuse(hand_in, "mistyped", str(error))
            continue
        if entry.name:
            replayed.append(entry)
        else:
            refuse(entry, "no name", "There is a code but no name. Put one beside it, as in 'Ada: PS1…'.")

    wanted = commonest(replayed, lambda entry: entry.deal) if seed is None else _Deal(None, deal(seed))
    on_deal = [entry for entry in replayed if entry.deal == wanted]
    table = commonest(on_deal, lambda entry: entry.scoring) if scoring is None else scoring
    counting: dict[str, Entry] = {}
    for entry in replayed:
        if wanted and entry.deal != wanted:
            refuse(entry, "another deal", _other_deal(entry.deal, wanted, seed))
        elif table is not None and entry.scoring != table:
            played = _table_name(entry.scoring)
            refuse(entry, "another table", f"This is another table: {played}, not {_table_name(table)}.")
        elif first := counting.get(name_key(entry.name)):
            refuse(entry, "second entry", _second_entry(entry, first, has_columns=hand_ins.has_columns))
        else:
            counting[name_key(entry.name)] = entry
    entries = sorted(counting.values(), key=lambda entry: entry.row)
    return entries, Problems(sorted(problems, key=lambda problem: problem.row))


def commonest(entries: list[Entry], feature: Callable[[Entry], H]) -> H | None:
    """What most names have, or the earliest of those that tie. Sending a code again adds no vote."""
    votes = dict.fromkeys((name_key(entry.name), feature(entry)) for entry in entries)
    return next((value for value, _ in Counter(value for _, value in votes).most_common(1)), None)


def _replayed(hand_in: HandIn) -> Entry:
    game = read_code(hand_in.code)
    dealt = _Deal(game.start if game.start.count else None, game.cards)
    code = bare_code(hand_in.code)
    return Entry(hand_in.row, hand_in.name, code, dealt, game.scoring, game.grid, game.assisted, game.score)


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


def _second_entry(entry: Entry, first: Entry, *, has_columns: bool) -> str:
    if entry.code == first.code:
        return f"This is a second entry, with the same game as row {first.row}."
    advice = "make the names differ" + (", or choose another column with name=" if has_columns else "")
    return f"This is a second entry, so row {first.row} counts. If these are two students, {advice}."
