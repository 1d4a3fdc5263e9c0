"""A strategy playing games, and the report of a move that it fails to make."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeAlias

from ...engine.errors import IllegalMoveError, PokerSolitaireError, quote
from ...engine.position import Position
from ...engine.squares import Square, SquareLike
from .deals import Deals
from .record import Record
from .seeding import find_generators, reseed, states_restored

Strategy: TypeAlias = Callable[[Position], SquareLike]


class FailedMoveError(Exception):
    """Says what a strategy did in place of giving a legal square. If it raised an error, that is the cause."""


class Player:
    """A strategy, and the generators that it uses in this process."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy, self.generators = strategy, find_generators(strategy)

    def play(self, deals: Deals) -> Record:
        """Play every deal, and stop at the first move that fails."""
        if hasattr(self.strategy, "choose_many"):
            # After a failure, playing one by one finds the game that it came from.
            with suppress(Exception):
                return _in_lockstep(self.strategy.choose_many, deals)
        record = Record.blank(deals)
        with states_restored(self.generators):
            for game in range(len(deals)):
                try:
                    self.play_game(deals, game, record)
                except FailedMoveError as failure:
                    position = record.replay(deals, game).position
                    report = failure_report(name_of(self.strategy), str(failure), position, deals, game)
                    kind = PokerSolitaireError if failure.__cause__ else IllegalMoveError
                    raise kind(report) from failure.__cause__
        return record

    def play_game(self, deals: Deals, game: int, record: Record) -> None:
        """Play one deal. Each move is recorded as it is made, so the record shows where a failed game stood."""
        reseed(self.generators, deals.seed_of(game))
        board, scoring = deals.opening.board, deals.opening.scoring
        for move, card in enumerate(deals.cards_of(game)):
            square = self._choose(Position.unchecked(board, card, scoring))
            record.write_move(game, move, square)
            board = board.with_card(square, card)
        record.write_hands(game, board)

    def _choose(self, position: Position) -> Square:
        try:
            choice = self.strategy(position)
        except Exception as error:
            raise FailedMoveError(f"raised {type(error).__name__}: {error}") from error
        try:
            return position.board.require_legal(choice)
        except PokerSolitaireError as error:
            why = "Does every path through it end in a return?" if choice is None else error
            shown = quote(str(choice) if isinstance(choice, Square) else choice)
            raise FailedMoveError(f"returned {shown}. {why}") from None


def name_of(strategy: object) -> str:
    """What to call a strategy in tables and messages."""
    name = str(getattr(getattr(strategy, "func", strategy), "__name__", type(strategy).__name__))
    return "the strategy" if name == "<lambda>" else name


def failure_report(name: str, fault: str, position: Position, deals: Deals, game: int, call: str = "") -> str:
    """What went wrong and where, and the code that replays it. ``call`` is code that gives the strategy."""
    source = f"deals[{deals.numbers[game]}]" if deals.given else f"seed {deals.seed_of(game)!r}"
    call = call or (name if name.isidentifier() else "strategy")
    return (
        f"At move {position.board.count + 1} of game {deals.numbers[game]} ({source}), {name} {fault}\n\n"
        f"{position}\n\nA strategy must return one of position.legal. To replay this move:\n\n"
        f"    position = ps.{position!r}\n    {call}(position)"
    )


def _in_lockstep(choose_many: Callable[[list[Position]], Sequence[Square]], deals: Deals) -> Record:
    record, scoring = Record.blank(deals), deals.opening.scoring
    boards = [deals.opening.board] * len(deals)
    for move, cards in enumerate(zip(*map(deals.cards_of, range(len(deals))), strict=True)):
        positions = [
            Position.unchecked(board, card, scoring) for board, card in zip(boards, cards, strict=True)
        ]
        for game, (card, choice) in enumerate(zip(cards, choose_many(positions), strict=True)):
            square = boards[game].require_legal(choice)
            record.write_move(game, move, square)
            boards[game] = boards[game].with_card(square, card)
    for game, board in enumerate(boards):
        record.write_hands(game, board)
    return record
