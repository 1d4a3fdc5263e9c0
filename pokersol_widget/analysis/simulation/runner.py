"""Playing many games with a strategy, here or in other processes."""

from __future__ import annotations

import pickle
import time
import warnings
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from math import ceil
from operator import itemgetter
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...engine.board import Board
from ...engine.errors import IllegalMoveError, PokerSolitaireError, quote
from ...engine.hands import HANDS, classify
from ...engine.position import Position
from ...engine.squares import LINES, SQUARES_IN_GRID, TABLE, Square, SquareLike
from ..progress_bars import bars_are_off
from .deals import Deals
from .seeding import RandomGenerator, in_a_game, reseed, states_restored

Strategy: TypeAlias = Callable[[Position], SquareLike]

#: A record of moves holds each square as its place in this list.
SQUARES = tuple(square for row in TABLE for square in row)
#: A run shows its progress once it has lasted this long.
QUIET_SECONDS = 2.0

_GAMES_IN_LOCKSTEP = 128
_GAMES_BETWEEN_UPDATES = 10
_MOST_GAMES_SENT = 500
_LINE_GETTERS = [itemgetter(*line) for line in LINES]
_HAND_NUMBER = {hand: number for number, hand in enumerate(HANDS)}


class Record(NamedTuple):
    """What is kept of some games: 35 bytes each, so that millions fit."""

    hands: NDArray[np.uint8]  #: (games, 10): how many lines made each hand
    squares: NDArray[np.uint8]  #: (games, moves)

    @staticmethod
    def blank(deals: Deals) -> Record:
        moves = SQUARES_IN_GRID - deals.opening.board.count
        return Record(np.zeros((len(deals), len(HANDS)), np.uint8), np.zeros((len(deals), moves), np.uint8))

    def write(self, game: int, board: Board, squares: Sequence[Square]) -> None:
        counts = [0] * len(HANDS)
        for cards_in in _LINE_GETTERS:
            counts[_HAND_NUMBER[classify(cards_in(board.slots))]] += 1
        self.hands[game] = counts
        self.squares[game] = [square.y * len(TABLE) + square.x for square in squares]


@dataclass(frozen=True)
class Player:
    """A strategy and its generators, pickled together so that a worker seeds the ones that its copy uses."""

    strategy: Strategy
    generators: Sequence[RandomGenerator]

    def play(self, deals: Deals) -> Record:
        if hasattr(self.strategy, "choose_many"):
            # After a failure, playing one by one finds the game that it came from.
            with suppress(Exception):
                return _in_lockstep(self.strategy.choose_many, deals)
        record, scoring = Record.blank(deals), deals.opening.scoring
        with states_restored(self.generators):
            for game in range(len(deals)):
                reseed(self.generators, deals.seed_of(game))
                board, squares = deals.opening.board, []
                for card in deals.cards_of(game):
                    squares.append(self._choose(Position.unchecked(board, card, scoring), deals, game))
                    board = board.with_card(squares[-1], card)
                record.write(game, board, squares)
        return record

    def _choose(self, position: Position, deals: Deals, game: int) -> Square:
        try:
            choice = self.strategy(position)
        except Exception as error:
            fault = f"raised {type(error).__name__}: {error}"
            raise PokerSolitaireError(self._report(fault, position, deals, game)) from error
        try:
            return position.board.require_legal(choice)
        except PokerSolitaireError as error:
            why = "Does every path through it end in a return?" if choice is None else error
            fault = f"returned {quote(str(choice) if isinstance(choice, Square) else choice)}. {why}"
            raise IllegalMoveError(self._report(fault, position, deals, game)) from None

    def _report(self, fault: str, position: Position, deals: Deals, game: int) -> str:
        name = name_of(self.strategy)
        source = f"deals[{deals.numbers[game]}]" if deals.given else f"seed {deals.seed_of(game)!r}"
        return (
            f"At move {position.board.count + 1} of game {deals.numbers[game]} ({source}), {name} {fault}\n\n"
            f"{position}\n\nA strategy must return one of position.legal. To replay this move:\n\n"
            f"    position = ps.{position!r}\n    {name if name.isidentifier() else 'strategy'}(position)"
        )


def name_of(strategy: object) -> str:
    """What to call a strategy in tables and messages."""
    name = str(getattr(getattr(strategy, "func", strategy), "__name__", type(strategy).__name__))
    return "the strategy" if name == "<lambda>" else name


def play_all(strategy: Strategy, deals: Deals, jobs: int) -> Record:
    """Play every deal, showing progress if that takes long."""
    from .pickling import find_generators

    player, record, nested = Player(strategy, find_generators(strategy)), Record.blank(deals), in_a_game()
    parts = _in_this_process(player, deals) if jobs == 1 or nested else _in_workers(player, deals, jobs)
    quiet = nested or bars_are_off()
    started, done, bar = time.monotonic(), 0, None
    with closing(parts), ExitStack() as stack:
        for hands, squares in parts:
            record.hands[done : done + len(hands)], record.squares[done : done + len(hands)] = hands, squares
            done += len(hands)
            if bar is not None:
                bar.update(len(hands))
            elif not quiet and done < len(deals) and time.monotonic() - started >= QUIET_SECONDS:
                from tqdm.auto import tqdm

                bar = tqdm(
                    desc=name_of(strategy),
                    initial=done,
                    total=len(deals),
                    unit=" games",
                    leave=False,
                    disable=False,
                )
                stack.callback(bar.close)
    return record


def _in_this_process(player: Player, deals: Deals) -> Generator[Record, None, None]:
    size = _GAMES_IN_LOCKSTEP if hasattr(player.strategy, "choose_many") else _GAMES_BETWEEN_UPDATES
    for start in range(0, len(deals), size):
        yield player.play(deals.part(start, start + size))


def _in_workers(player: Player, deals: Deals, jobs: int) -> Generator[Record, None, None]:
    from joblib import Parallel, delayed, effective_n_jobs

    from .pickling import pack

    try:
        packed = pack(player)
    except Exception as error:
        raise PokerSolitaireError(
            f"Cannot copy {name_of(player.strategy)} to other processes: {error}. Use jobs=1."
        ) from error
    # Several parts for each job, so that the jobs end together and progress can be seen.
    size = min(_MOST_GAMES_SENT, ceil(len(deals) / (8 * effective_n_jobs(jobs))))
    parts = [deals.part(start, start + size) for start in range(0, len(deals), size)]
    parallel = Parallel(n_jobs=jobs, batch_size=1, return_as="generator")
    records = parallel(delayed(_try_to_play)(packed, part) for part in parts)
    try:
        for record, part in zip(records, parts, strict=True):
            # A part that failed is played again here, to raise the first game's error with its traceback.
            yield record or player.play(part)
    finally:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", category=UserWarning, module="joblib")
            records.close()


def _try_to_play(packed: bytes, deals: Deals) -> Record | None:
    player: Player = pickle.loads(packed)
    with suppress(PokerSolitaireError):
        return player.play(deals)
    return None


def _in_lockstep(choose_many: Callable[[list[Position]], Sequence[Square]], deals: Deals) -> Record:
    record, scoring = Record.blank(deals), deals.opening.scoring
    boards = [deals.opening.board] * len(deals)
    played: list[list[Square]] = [[] for _ in boards]
    for cards in zip(*map(deals.cards_of, range(len(deals))), strict=True):
        positions = [
            Position.unchecked(board, card, scoring) for board, card in zip(boards, cards, strict=True)
        ]
        for game, (card, choice) in enumerate(zip(cards, choose_many(positions), strict=True)):
            played[game].append(boards[game].require_legal(choice))
            boards[game] = boards[game].with_card(played[game][-1], card)
    for game, board in enumerate(boards):
        record.write(game, board, played[game])
    return record
