"""What the forecast model is told about a line: counts, and the sets of unseen cards that it wants.

Nothing here names a suit or says where a line lies, so equivalent boards look the same to the model.
A set of cards is a 52-bit integer, thirteen bits to a suit. The lines run along each array's last axis,
which keeps NumPy's inner loops long.
"""

from __future__ import annotations

from functools import cache
from itertools import combinations
from math import comb, exp
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .blas_threads import one_thread

Array = NDArray[Any]

DECK = np.uint64(2**52 - 1)
#: The bit of each card index, and no bit for -1, an empty slot.
CARD_BITS = np.array([1 << (card % 4 * 13 + card // 4) for card in range(52)] + [0], dtype=np.uint64)
#: The place of each card index among the 52 bits.
BIT_NUMBERS = np.log2(CARD_BITS[:52]).astype(np.int64)
#: The sets of unseen cards that a line may want, in the order of `Lines.wants`.
WANTS = ("single", "group", "flush", "straight", "straight flush", "two straights", "plentiful", "any")
#: Stands for the log of no chance at all.
OUT_OF_REACH = -1e4
#: Less than the log of the chance of any one way to fill a line.
LOG_RAREST = -15.0

#: For each hand that ranks alone settle, how many it has of each rank.
_SHAPES = {0: (1, 1, 1, 1, 1), 1: (1, 1, 1, 2), 2: (1, 2, 2), 3: (1, 1, 3), 6: (2, 3), 7: (1, 4)}
_ALL_RANKS = np.uint16(2**13 - 1)
_SUIT_SHIFTS = np.arange(0, 52, 13, dtype=np.uint64)[:, None]
_EVERY_SUIT = np.uint64(sum(1 << shift for shift in range(0, 52, 13)))
_RANKS = np.arange(13, dtype=np.uint16)[:, None]
#: The ten runs of five ranks, from ace-to-five up to ten-to-ace.
_RUNS = np.array([0b1_0000_0000_1111] + [0b11111 << low for low in range(9)], dtype=np.uint16)[:, None]
_CHOOSE = np.array([[comb(n, k) for k in range(6)] for n in range(14)], dtype=np.float32)
_STAGES = np.array([1, 2, 3, 5, 8, 12, 18, 25], dtype=np.float32)[:, None]
#: Roughly how often good play makes each hand; it only sets a table's scale.
TYPICAL = np.array([0, 0.15, 0.15, 0.12, 0.1, 0.25, 0.15, 0.04, 0.01, 0.003])


class Lines(NamedTuple):
    """A description of N lines."""

    features: Array  #: (N, features)
    wants: Array  #: (len(WANTS), N) sets of cards
    prior: Array  #: (N, 10): the log of each hand's chance if the line were filled at random


class _Draw(NamedTuple):
    """One family of hands, as a line sees it."""

    features: list[Array]
    wants: dict[str, Array]


def table_scale(points: Array) -> Array:
    """A typical hand's points above the high card's, for each of (N, 10) tables; 1 if all hands are alike."""
    scale = np.abs(points - points[..., :1]) @ TYPICAL
    return np.where(scale > 0, scale, 1.0)


def relative_points(points: Array) -> Array:
    """Tables with shift and scale taken out, since neither changes the best play."""
    relative: Array = (points - points[..., :1]) / table_scale(points)[..., None]
    return relative


@one_thread()
def describe(cards: Array, unseen: Array, points: Array) -> Lines:
    """Describe N lines, given each one's cards, its board's unseen cards and its (N, 10) relative points."""
    held, left = _by_suit(cards), _by_suit(unseen)
    size = _count(cards)
    draws = _count(unseen) - 27
    need = 5 - size
    ranks = _Ranks(held, left)
    suited = _count(held) == size
    straights, straight_ways = _straights(ranks, draws)
    flushes, flush_ways = _flushes(left, suited, need, draws)
    straight_flushes, runs = _straight_flushes(held, left, suited, need, draws)

    wants = {**ranks.wants(), **straights.wants, **flushes.wants, **straight_flushes.wants, "any": unseen}
    for name in ("flush", "straight", "straight flush", "two straights"):
        wants[name] = wants[name] * (size > 0)
    wanted = np.stack([wants[name] for name in WANTS]) & (unseen * (need > 0))
    outs = _count(wanted[:-1])

    # Every count is a whole number below 2**24, which single precision holds exactly.
    ways = ranks.ways()
    suited_runs = runs.sum(axis=0)
    ways[0] -= straight_ways + flush_ways - suited_runs
    ways[4], ways[5] = straight_ways - suited_runs, flush_ways - suited_runs
    ways[8], ways[9] = suited_runs - runs[-1], runs[-1]
    odds = ways / ways.sum(axis=0)
    log_odds = np.log(np.maximum(odds, exp(LOG_RAREST)))

    rows = [
        size == np.arange(6)[:, None],
        np.minimum(draws.astype(np.float32) / _STAGES, 1),
        need / np.maximum(draws, 1),
        *ranks.features(),
        *straights.features,
        *flushes.features,
        *straight_flushes.features,
        np.sqrt(outs, dtype=np.float32) / 3,
        _chance_to_come(draws, outs[:5], 1),
        _chance_to_come(draws, outs[:4], 2),
        np.sqrt(odds) * 2,
        1 - log_odds / LOG_RAREST,
        (np.sign(points) * np.log1p(np.abs(points))).T[1:],
    ]
    features = np.concatenate([np.atleast_2d(row) for row in rows], dtype=np.float32)
    return Lines(features.T, wanted, np.where(ways > 0, log_odds, np.float32(OUT_OF_REACH)).T)


class _Ranks:
    """How many of each rank a line holds and how many are unseen: two (13, N) arrays."""

    def __init__(self, held: Array, left: Array) -> None:
        self.held = ((held[:, None] >> _RANKS) & 1).sum(axis=0, dtype=np.uint8)
        self.left = ((left[:, None] >> _RANKS) & 1).sum(axis=0, dtype=np.uint8)
        #: The set of ranks that are held, and the set held more than once.
        self.holds = [_rank_set(self.held > k) for k in range(2)]

    def features(self) -> list[Array]:
        """How many ranks there are of each kind, a kind being (held, unseen)."""
        kind = self.held * np.uint8(5) + self.left
        kinds = np.array([5 * held + left for held in range(5) for left in range(5 - held)], dtype=np.uint8)
        counts = (kind == kinds[:, None, None]).sum(axis=1, dtype=np.uint8)
        return [counts[:5] / np.float32(4), counts[5:]]

    def wants(self) -> dict[str, Array]:
        one, two = self.holds
        ranks = {"single": one & ~two, "group": two, "plentiful": _rank_set(self.left >= 3) & ~one}
        return {name: _in_every_suit(wanted) for name, wanted in ranks.items()}

    def ways(self) -> Array:
        """(10, N): the ways to fill the line to each shape of equal ranks, whatever the suits and runs.

        Rank by rank, it counts the ways to reach each part of a shape, such as a pair and an odd card.
        """
        parts, source, size, target = _shape_steps()
        extra = np.arange(5, dtype=np.int8)[:, None] - self.held[:, None].astype(np.int8)
        choices = _CHOOSE.take(self.left[:, None] * np.int8(_CHOOSE.shape[1]) + extra) * (extra >= 0)
        counts = np.zeros((len(parts), self.held.shape[1]), dtype=np.float32)
        counts[parts.index(())] = 1
        for by_size in choices:
            counts = target @ (counts.take(source, axis=0) * by_size.take(size, axis=0))
        ways = np.zeros((10, counts.shape[1]), dtype=np.float32)
        ways[list(_SHAPES)] = counts[[parts.index(shape) for shape in _SHAPES.values()]]
        return ways


@cache
def _shape_steps() -> tuple[list[tuple[int, ...]], Array, Array, Array]:
    """The parts of shapes, and the steps between them: from which part, adding how many, and to which."""
    parts = sorted({part for shape in _SHAPES.values() for n in range(6) for part in combinations(shape, n)})
    steps = [
        (source, size, parts.index(grown))
        for source, part in enumerate(parts)
        for size in range(5)
        if (grown := tuple(sorted((*part, size))) if size else part) in parts
    ]
    source, size, target = np.array(steps).T
    return parts, source, size, np.eye(len(parts), dtype=np.float32)[:, target]


def _straights(ranks: _Ranks, draws: Array) -> tuple[_Draw, Array]:
    """The straight draw, and the number of ways to fill it, suited ones included."""
    one, two = ranks.holds
    fits = (one & ~_RUNS == 0) & (two == 0)
    is_held = ranks.held > 0
    ways = _over_runs(np.where(is_held, np.float32(1), ranks.left)) * fits
    comes = _over_runs(np.where(is_held, np.float32(1), _chance_to_come(draws, ranks.left, 1))) * fits
    alive = ways > 0
    once, twice = np.zeros_like(one), np.zeros_like(one)
    for missing in (_RUNS & ~one) * alive:
        twice |= once & missing
        once |= missing
    total = ways.sum(axis=0)
    features = [alive.sum(axis=0) / 3, np.log1p(total) / 4, comes.max(axis=0), np.log1p(comes.sum(axis=0))]
    wants = {"straight": _in_every_suit(once), "two straights": _in_every_suit(twice)}
    return _Draw(features, wants), total


def _flushes(left: Array, suited: Array, need: Array, draws: Array) -> tuple[_Draw, Array]:
    """The flush draw, and the number of ways to fill it, straight flushes included."""
    supply = _count(left)
    ways = _CHOOSE[supply, need] * suited
    alive = ways > 0
    drawing = alive.any(axis=0) & (need > 0)
    outs = (supply * alive).max(axis=0) * drawing
    due = draws / (draws + 27)
    features = [
        outs / 6,
        (outs * due - need) * drawing / 2,
        *(_chance_to_come(draws, outs, need + spare) * drawing for spare in (0, 1, 2, 4)),
        (np.sort(supply, axis=0) - (draws + 27) / 4) / 2,
    ]
    return _Draw(features, {"flush": _join_suits(left * alive)}), ways.sum(axis=0)


def _straight_flushes(
    held: Array, left: Array, suited: Array, need: Array, draws: Array
) -> tuple[_Draw, Array]:
    """The straight-flush draw, and the (10, N) ways to fill each run in one suit."""
    runs = _RUNS[:, None]
    alive = suited & (held & ~runs == 0) & (runs & ~(held | left) == 0)
    ways = alive.sum(axis=1, dtype=np.uint8)
    count = ways.sum(axis=0, dtype=np.float32)
    all_come = _chance_to_come(draws, need, need)
    features = [np.log1p(count), np.sqrt(count * all_come), np.sqrt(ways[-1] * all_come)]
    wanted = _join_suits(np.bitwise_or.reduce(runs * alive, axis=0))
    return _Draw(features, {"straight flush": wanted}), ways


def _over_runs(by_rank: Array) -> Array:
    """The product of (13, N) values over each of the ten runs."""
    ace_low = np.concatenate([by_rank[-1:], by_rank])
    product: Array = ace_low[:10] * ace_low[1:11] * ace_low[2:12] * ace_low[3:13] * ace_low[4:]
    return product


def _chance_to_come(draws: Array, outs: Array, at_least: Array | int) -> Array:
    chance: Array = _tail_chances().take((draws * 53 + outs) * 10 + at_least)
    return chance


@cache
def _tail_chances() -> Array:
    """[draws, outs, k]: the chance that at least k of the outs are among the cards still to be dealt."""
    exactly = np.zeros((26, 53, 26))
    for draws in range(26):
        unseen = draws + 27
        for outs in range(unseen + 1):
            ways = [comb(outs, k) * comb(unseen - outs, draws - k) for k in range(draws + 1)]
            exactly[draws, outs, : draws + 1] = np.array(ways) / comb(unseen, draws)
    return exactly[..., ::-1].cumsum(axis=-1)[..., ::-1][..., :10].astype(np.float32)


def _count(sets: Array) -> Array:
    counts: Array = np.bitwise_count(sets).astype(np.int16)
    return counts


def _by_suit(cards: Array) -> Array:
    ranks: Array = (cards >> _SUIT_SHIFTS).astype(np.uint16) & _ALL_RANKS
    return ranks


def _join_suits(ranks: Array) -> Array:
    cards: Array = np.bitwise_or.reduce(ranks.astype(np.uint64) << _SUIT_SHIFTS, axis=0)
    return cards


def _in_every_suit(ranks: Array) -> Array:
    return ranks.astype(np.uint64) * _EVERY_SUIT


def _rank_set(flags: Array) -> Array:
    ranks: Array = (flags.astype(np.uint16) << _RANKS).sum(axis=0, dtype=np.uint16)
    return ranks
