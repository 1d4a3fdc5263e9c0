"""The best arrangement of 25 cards that a short search can find.

The search is population annealing. Many grids try the same swap of two squares at each step. A grid keeps a swap
that gains points, and now and then one that loses some, less often as the search "cools". At intervals the better
grids are copied over the worse. Nothing here proves that the result is the best.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np

from ..engine.board import Board
from ..engine.cards import Card, CardsLike, parse_cards
from ..engine.errors import PokerSolitaireError
from ..engine.game import Game
from ..engine.hands import classify
from ..engine.position import Position
from ..engine.scoring import AMERICAN, Scoring, ScoringLike
from ..engine.squares import LINES, SIDE, SQUARES_IN_GRID, TABLE
from ..wording import counted
from .model.features import Array

_GRIDS = 512
_ROUNDS, _STEPS_IN_A_ROUND = 60, 300
#: The first temperature, in standard deviations of a random line's points, and the share of it that cooling leaves.
_HOT, _COOLED = 4.0, 0.15
#: The last rounds fall to this temperature, at which even a loss of one point is all but never kept.
_COLD, _COLD_ROUNDS = 0.1, 3
#: How strongly the better grids are favoured when they are copied.
_SELECTION = 0.15

_IN_LINE = np.array([[slot in line for line in LINES] for slot in range(SQUARES_IN_GRID)], dtype=np.intp)
#: Each pair of squares, the lines that a swap changes, and 1 for those of the first square or −1 for the second's.
_SWAPS = [
    (a, b, (signs := _IN_LINE[a] - _IN_LINE[b]).nonzero()[0], signs[signs != 0, None])
    for a, b in combinations(range(SQUARES_IN_GRID), 2)
]


def best_grid(game: Game | Position | Board | CardsLike, scoring: ScoringLike | None = None) -> Board:
    """The best arrangement found of a finished game's cards, or of any 25. The same cards give the same board.

    The table is the game's own, or else American, unless you give one.

    >>> best_grid(Game(seed=7).cards).score() > 150
    True
    """
    board, table = laid_out(game, scoring)
    return _search(tuple(sorted(board.cards)), table)


def laid_out(game: Game | Position | Board | CardsLike, scoring: ScoringLike | None) -> tuple[Board, Scoring]:
    """The 25 cards on a fixed grid, as they were played or given, and the table to score them by."""
    table = game.scoring if isinstance(game, Game | Position) else AMERICAN
    if isinstance(game, Game):
        # An unfinished game gives away its cards to come, so it is marked as assisted below.
        cards = game.board.cards + game.cards[len(game.moves) :]
    elif isinstance(game, Position):
        cards = game.board.cards
    else:
        cards = game.cards if isinstance(game, Board) else parse_cards(game)
    if len(cards) != SQUARES_IN_GRID:
        raise PokerSolitaireError(
            f"A grid takes {SQUARES_IN_GRID} cards, and this is {counted(len(cards), 'card')}. "
            "Give a game, a full board, or 25 cards."
        )
    table = table if scoring is None else Scoring.parse(scoring)
    if isinstance(game, Game):
        game.mark_assisted()
    return fixed_grid(cards), table


def fixed_grid(cards: Sequence[Card]) -> Board:
    """A board with these cards in reading order."""
    board = Board()
    for slot, card in enumerate(cards):
        board = board.with_card(TABLE[slot // SIDE][slot % SIDE], card)
    return board


@lru_cache(maxsize=32)
def _search(cards: tuple[Card, ...], scoring: Scoring) -> Board:
    # A card is one bit, so a line is the sum of its cards, and that sum looks up the line's points.
    # The table has 32 million entries, so they are as narrow as the points allow: one byte for the usual tables.
    bits = 1 << np.arange(SQUARES_IN_GRID, dtype=np.intp)
    sums = np.fromiter(map(sum, combinations(bits.tolist(), SIDE)), dtype=np.intp)
    table = np.zeros(1 << SQUARES_IN_GRID, dtype=np.min_scalar_type(-1 - max(map(abs, scoring.points))))
    points = dict(scoring)
    table[sums] = [points[classify(five)] for five in combinations(cards, SIDE)]

    hot = max(_HOT * float(table[sums].std()), _COLD)
    temperatures = np.concatenate(
        [
            np.geomspace(hot, hot * _COOLED, _ROUNDS - _COLD_ROUNDS),
            np.geomspace(hot * _COOLED, _COLD, _COLD_ROUNDS),
        ]
    )
    rng = np.random.default_rng(0)
    grids = rng.permuted(bits.repeat(_GRIDS).reshape(-1, _GRIDS), axis=0)
    allowed_losses = rng.exponential(size=(_STEPS_IN_A_ROUND, _GRIDS))
    best, best_score = grids[:, 0], -np.inf
    for done, temperature in enumerate(temperatures):
        least_gains = (-temperature * allowed_losses).astype(np.intp)
        scores = _try_swaps(grids, table, rng.integers(len(_SWAPS), size=len(allowed_losses)), least_gains)
        if scores.max() > best_score:
            best, best_score = grids[:, scores.argmax()].copy(), scores.max()
        if done >= _ROUNDS // 3 and done % 4 == 0:
            weights = np.exp((scores - scores.max()) * _SELECTION / temperature)
            grids = np.ascontiguousarray(grids[:, rng.choice(_GRIDS, _GRIDS, p=weights / weights.sum())])
        else:
            grids = np.ascontiguousarray(grids[:, rng.permutation(_GRIDS)])
    return fixed_grid([cards[int(bit).bit_length() - 1] for bit in best])


def _try_swaps(grids: Array, table: Array, swaps: Array, least_gains: Array) -> Array:
    """Try each swap on every grid, in place, and give the grids' scores.

    ``grids`` has a row for each square and a column for each grid. A grid keeps a swap if it gains at least
    that grid's entry in ``least_gains``, which is zero or negative.
    """
    lines = grids[np.array(LINES)].sum(axis=1)
    for swap, least in zip(swaps.tolist(), least_gains, strict=True):
        a, b, changed, signs = _SWAPS[swap]
        difference = grids[b] - grids[a]
        before = lines.take(changed, axis=0)
        change = signs * difference
        gains = np.subtract(table.take(before + change), table.take(before), dtype=np.intp)
        kept = np.add.reduce(gains) >= least
        difference *= kept
        grids[a] += difference
        grids[b] -= difference
        lines[changed] = before + change * kept
    scores: Array = table.take(lines).sum(axis=0)
    return scores
