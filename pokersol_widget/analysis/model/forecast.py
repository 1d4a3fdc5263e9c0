"""The learned forecast: each line's chance of each final hand, with the weights and the margin of error."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, Literal

import numpy as np

from ...engine.board import Board
from ...engine.scoring import Scoring
from ...files import write_atomically
from .blas_threads import one_thread
from .features import CARD_BITS, WANTS, Array, relative_points, table_scale
from .inputs import LINES_OF_SLOTS, Boards, Inputs, after_moves, as_they_stand, distinct_moves, stand_ins
from .network import NEXT_CARD, Network

SHIPPED = Path(__file__).with_name("weights.npz")
#: Raised whenever the features or the layers change their meaning.
VERSION = 1

#: In relative points. With six squares empty, about nine in ten leads are nearer than this to the exact lead.
_USUAL_MARGIN = 0.04
#: The model is less sure of tables that it has seldom met.
_CUSTOM_MARGIN = 0.12

Precision = Literal["float32", "float64"]

#: Values closer than this, in relative points, differ only by rounding.
ROUNDING = 1e-9
#: Boards sent through the network at once: few enough for its arrays to stay in the processor's cache.
_CHUNK = 128
#: Positions described at once, which bounds the memory of a large batch.
_POSITIONS = 256


def save_weights(path: Path, weights: Mapping[str, Array], settings: Mapping[str, object]) -> None:
    """Write the weights beside the settings that made them, replacing the file atomically."""
    arrays: dict[str, Any] = {name: value.astype(np.float32) for name, value in weights.items()}
    archive = BytesIO()
    np.savez_compressed(archive, version=VERSION, settings=json.dumps(settings), **arrays)
    write_atomically(path, archive.getvalue())


def load_weights(path: Path = SHIPPED) -> dict[str, Array]:
    with np.load(path, allow_pickle=False) as file:
        if file["version"] != VERSION:
            raise RuntimeError(
                f"{path} has weights of version {file['version']}, not {VERSION}: retrain them."
            )
        return {name: file[name] for name in file.files if name not in ("version", "settings")}


def margin(scoring: Scoring) -> float:
    """The margin in points, to one significant figure."""
    scale = float(table_scale(np.array(scoring.points, dtype=np.float64)))
    return float(f"{scale * (_CUSTOM_MARGIN if scoring.name == 'custom' else _USUAL_MARGIN):.1g}")


def slots_of(boards: Sequence[Board]) -> Array:
    """(B, 25) card indices, with -1 for an empty slot."""
    return np.array([[card.index if card else -1 for card in board.slots] for board in boards], dtype=np.intp)


def board_chances(slots: Array, points: Array) -> Array:
    """(B, 10, 10): the forecasts of (B, 25) boards under (B, 10) tables, before their next cards come."""
    return _chances(as_they_stand(slots, relative_points(points)), "float64")


def move_values(
    slots: Array, cards: Array, points: Array, precision: Precision = "float64", tried: Array | None = None
) -> Array:
    """(P, 25): the expected final score, in relative points, of putting each card on each slot of its board.

    ``tried`` marks the distinct moves to value, if not all of them. The other slots get minus infinity.
    """
    relative, tried = relative_points(points), distinct_moves(slots) if tried is None else tried
    values = np.full(slots.shape, -np.inf)
    for part in _parts(len(slots), _POSITIONS):
        position, slot = np.nonzero(tried[part])
        chances = _chances(after_moves(slots[part], cards[part], relative[part], position, slot), precision)
        values[part][position, slot] = np.einsum("blh,bh->b", chances, relative[part][position])
    return np.take_along_axis(values, stand_ins(slots), axis=1)


@one_thread()
def move_appeal(slots: Array, cards: Array, points: Array, precision: Precision) -> Array:
    """(P, 25): the network's guess at each card's best slot, as a log of odds.

    It looks only at the board before the move, so all the slots together cost as much as valuing one.
    """
    model, relative = network(precision), relative_points(points)
    bids = []
    for part in _parts(len(slots), _POSITIONS):
        boards = as_they_stand(slots[part], relative[part])
        wanted = boards.lines.wants.T[boards.places] & CARD_BITS[cards[part], None, None] != 0
        states = np.concatenate([model.states(inputs) for inputs in _chunks(boards, precision)])
        bids.append((model.layer(NEXT_CARD, states)[..., : len(WANTS)] * wanted).sum(axis=2))
    appeal: Array = np.concatenate(bids)[:, LINES_OF_SLOTS].sum(axis=2)
    return appeal


def level_ties(values: Array) -> Array:
    """Make (P, 25) values that differ only by rounding equal, to the highest of them."""
    near = values[:, None, :] <= values[:, :, None] + ROUNDING
    levelled: Array = np.where(near, values[:, None, :], -np.inf).max(axis=2)
    return levelled


@one_thread()
def _chances(boards: Boards, precision: Precision) -> Array:
    model = network(precision)
    parts = [
        model.logits(model.states(inputs), inputs).reshape(-1, 10) for inputs in _chunks(boards, precision)
    ]
    # With the hands on the first axis, each reduction is a few long loops and not many short ones.
    logits = np.ascontiguousarray(np.concatenate(parts).T)
    odds = np.exp(logits - logits.max(axis=0))
    chances: Array = (odds / odds.sum(axis=0)).T.reshape(-1, 10, 10)
    return chances


def _chunks(boards: Boards, precision: Precision) -> Iterator[Inputs]:
    for part in _parts(len(boards.places), _CHUNK):
        yield as_numbers(boards.part(part).inputs(), precision)


def _parts(count: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))


def as_numbers(inputs: Inputs, precision: Precision) -> Inputs:
    return inputs._replace(
        features=inputs.features.astype(precision, copy=False),
        wants=inputs.wants.astype(precision),
        overlaps=np.sqrt(inputs.overlaps, dtype=precision),
        empty=inputs.empty.astype(precision),
    )


@cache
def network(precision: Precision) -> Network:
    # This array is freed at once. After that, glibc keeps freed memory for reuse, and so stops asking the system
    # afresh for each chunk's scratch arrays.
    np.empty(30_000_000, dtype=np.uint8)
    return Network({name: value.astype(precision) for name, value in load_weights().items()})
