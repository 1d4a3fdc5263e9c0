"""Batches of boards, laid out for the network.

A board is 25 slots of card indices, row by row, with -1 for an empty slot. Its lines are numbered as in the
engine's ``LINES``.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ...engine.squares import LINES, LINES_THROUGH
from .features import CARD_BITS, DECK, Array, Lines, describe

#: The first so many of a line's wants are compared with those of the lines that cross it.
OVERLAPPING = 4
LINE_SLOTS = np.array(LINES)
LINES_OF_SLOTS = np.array(LINES_THROUGH)
#: (10, 5): the line that crosses each line at each of its squares.
_CROSSING = LINES_OF_SLOTS[LINE_SLOTS].sum(axis=2) - np.arange(len(LINES))[:, None]


class Inputs(NamedTuple):
    """B boards, as NumPy arrays or as tensors. Boards that differ by one move share most of their lines."""

    features: Any  #: (lines, features)
    places: Any  #: (B, 10): where each board's lines are in `features` and `wants`
    wants: Any  #: (lines, wants, 52): 1 for each wanted card, in the order of the cards' bits
    overlaps: Any  #: (5, B, 10, overlaps): cards wanted by both a line and the nth line that crosses it
    empty: Any  #: (B, 10, 5): 1 where a line's nth square is empty
    prior: Any  #: (B, 10, 10)


class Boards(NamedTuple):
    """B boards with their lines described: the compact form, from which `Inputs` are spread out."""

    lines: Lines
    places: Array  #: (B, 10): where each board's lines are in `lines`
    empty: Array  #: (B, 25)

    def part(self, part: slice) -> Boards:
        """Some consecutive boards, without the lines that only the others need."""
        places = self.places[part]
        low, high = places.min(), places.max() + 1
        features, wants, prior = self.lines
        lines = Lines(features[low:high], wants[:, low:high], prior[low:high])
        return Boards(lines, places - low, self.empty[part])

    def inputs(self, deck: int = 52) -> Inputs:
        """The network's inputs, with counts and flags still in bytes. The deck may be padded to 64."""
        features, wants, prior = self.lines
        as_bytes = np.ascontiguousarray(wants.T, dtype="<u8").view(np.uint8).reshape(len(features), -1, 8)
        cards = np.unpackbits(as_bytes, bitorder="little").reshape(len(features), -1, 64)[..., :deck]
        own = wants[:OVERLAPPING].take(self.places, axis=1)
        crossing = wants[:OVERLAPPING].take(self.places[:, _CROSSING].transpose(2, 0, 1), axis=1)
        overlaps = np.bitwise_count(own[:, None, None] & crossing).reshape(-1, *crossing.shape[1:])
        return Inputs(
            features,
            self.places,
            cards,
            overlaps.transpose(1, 2, 3, 0),
            self.empty[:, LINE_SLOTS],
            prior[self.places],
        )


def as_they_stand(slots: Array, points: Array) -> Boards:
    """Describe (B, 25) boards, each under its own row of relative points."""
    cards, unseen = _card_sets(slots)
    lines = describe(cards.ravel(), unseen.repeat(10), points.repeat(10, axis=0))
    return Boards(lines, np.arange(cards.size).reshape(-1, 10), slots < 0)


def after_moves(slots: Array, card: Array, points: Array, position: Array, slot: Array) -> Boards:
    """Describe the boards that come of putting `card[position]` on `slot`, for each (position, slot).

    However many squares are tried, a position has only twenty lines: ten without its card and ten with.
    """
    cards, unseen = _card_sets(slots)
    bit = CARD_BITS[card]
    moves = np.arange(len(slot))
    places = 20 * position[:, None] + np.arange(10)
    places[moves[:, None], LINES_OF_SLOTS[slot]] += 10
    used = np.zeros(20 * len(slots), dtype=np.bool_)
    used[places] = True
    owner = np.flatnonzero(used) // 20
    variants = np.concatenate([cards, cards | bit[:, None]], axis=1).ravel()
    lines = describe(variants[used], (unseen & ~bit)[owner], points[owner])
    empty = slots[position] < 0
    empty[moves, slot] = False
    return Boards(lines, (used.cumsum() - 1)[places], empty)


def stand_ins(slots: Array) -> Array:
    """(B, 25): the first slot that is the same move as each, since empty rows are alike, as are columns."""
    blank = (slots[:, LINE_SLOTS] < 0).all(axis=2).reshape(-1, 2, 5)
    line = np.where(blank, blank.argmax(axis=2)[..., None], np.arange(5))
    first: Array = (5 * line[:, 0, :, None] + line[:, 1, None, :]).reshape(-1, 25)
    return first


def distinct_moves(slots: Array) -> Array:
    """(B, 25): the empty slots, less those that an earlier slot stands in for."""
    distinct: Array = (slots < 0) & (stand_ins(slots) == np.arange(25))
    return distinct


def _card_sets(slots: Array) -> tuple[Array, Array]:
    cards = CARD_BITS[slots[:, LINE_SLOTS]].sum(axis=2, dtype=np.uint64)
    return cards, DECK - cards[:, :5].sum(axis=1, dtype=np.uint64)
