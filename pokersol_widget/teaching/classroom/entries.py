"""Replaying the codes, and deciding which of them count."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from ...engine.board import Board
from ...engine.cards import Card, spell
from ...engine.deal import deal
from ...engine.formats.checked_code import bare_code
from ...engine.formats.result_code import read_code
from ...engine.game import Game
from ...engine.scoring import Scoring
from ...engine.squares import Grid
from .counting import Checker
from .hand_ins import HandIns
from .listing import FlaggedRows
from .names import name_key

H = TypeVar("H", bound=Hashable)


class _Deal(NamedTuple):
    #: None for an empty board, since the two grids are the same game.
    start: Board | None
    cards: tuple[Card, ...]


class ClassEntry(NamedTuple):
    """What a replay showed. The game itself is not kept: thousands of them slow the garbage collector."""

    code: str
    deal: _Deal
    scoring: Scoring
    grid: Grid
    assisted: bool
    seen_before: bool
    score: int
    row: int = 0
    name: str = ""

    def replay(self) -> Game:
        return read_code(self.code)


def choose_entries(
    hand_ins: HandIns, seed: str | None, scoring: Scoring | None
) -> tuple[list[ClassEntry], FlaggedRows]:
    """Each student's first game on the class's deal and table, and the cause for every other row."""
    checker = Checker(hand_ins, _entry)
    entries = [work.contents._replace(name=work.name) for work in checker.standing]
    wanted = commonest(entries, lambda entry: entry.deal) if seed is None else _Deal(None, deal(seed))
    on_deal = [entry for entry in entries if entry.deal == wanted]
    table = commonest(on_deal, lambda entry: entry.scoring) if scoring is None else scoring
    for work in checker.standing:
        entry = work.contents
        if wanted and entry.deal != wanted:
            checker.refuse(work, "another deal", _other_deal(entry.deal, wanted, seed))
        elif table is not None and entry.scoring != table:
            cause = f"This is another table: {_table_name(entry.scoring)}, not {_table_name(table)}."
            checker.refuse(work, "another table", cause)
    return [
        work.contents._replace(row=work.row, name=work.name) for work in checker.settle()
    ], checker.problems


def commonest(entries: list[ClassEntry], feature: Callable[[ClassEntry], H]) -> H | None:
    """What most names have, or the earliest of those that tie. Sending a code again adds no vote."""
    votes = dict.fromkeys((name_key(entry.name), feature(entry)) for entry in entries)
    return next((value for value, _ in Counter(value for _, value in votes).most_common(1)), None)


def _entry(code: str) -> ClassEntry:
    game = read_code(code)
    dealt = _Deal(game.start if game.start.count else None, game.cards)
    return ClassEntry(
        bare_code(code), dealt, game.scoring, game.grid, game.assisted, game.seen_before, game.score
    )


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
