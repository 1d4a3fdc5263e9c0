"""Play a batch of games with the network, and turn them into boards to learn from."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch

from pokersol_widget.analysis.model.features import BIT_NUMBERS, Array
from pokersol_widget.analysis.model.inputs import Inputs, after_moves, as_they_stand, distinct_moves

from . import learner
from .learner import Targets, Weights
from .settings import Settings


class Turn(NamedTuple):
    """One card of each of G games."""

    before: Array  #: (G, 25): the board
    hands: Array  #: (G, 10, 10): its forecast
    card: Array
    luck: Array  #: (G, 10): the card's predicted luck for each line
    best_slot: Array
    best_hands: Array  #: the forecast after the best move
    mean_hands: Array  #: the same, averaged over all next cards if the settings ask for that
    followed: Array  #: whether the best move was the one played


class _Boards(NamedTuple):
    """G games between two cards, and what the network made of each."""

    slots: Array
    points: Array
    state: Any
    wants: Any
    empty: Any


class _Trial(NamedTuple):
    """A card tried on T shortlisted slots of each of G boards."""

    luck: Array
    slots: Array  #: (G, T)
    inputs: Inputs
    states: Any
    hands: Array  #: (G, T, 10, 10)
    values: Array  #: (G, T)


class Player:
    """Plays games in lockstep with weights that may change between batches."""

    def __init__(self, settings: Settings, fuse: Callable[[Any], Any]) -> None:
        self.settings = settings
        self._forecast = fuse(learner.forecast)
        self._next_card = fuse(learner.next_card)

    def play(
        self,
        weights: Weights,
        rng: np.random.Generator,
        points: Array,
        noise: Array,
        blunders: Array,
        *,
        all_next_cards: bool = False,
    ) -> list[Turn]:
        """Play a game under each table.

        For each of (G, 25) moves, `noise` is the spread of the error added to the values, and `blunders`
        says whether to play a random square instead.
        """
        games, tried = np.arange(len(points)), self.settings.shortlist
        deals = rng.permuted(np.tile(np.arange(52), (len(games), 1)), axis=1)
        slots = np.full((len(games), 25), -1)
        inputs = learner.tensors(as_they_stand(slots, points), self.settings)
        log_chances, state = learner.forecast(weights, inputs)
        hands = np.exp(log_chances.numpy())
        boards = _Boards(slots, points, state, inputs.wants[inputs.places], inputs.empty)
        turns = []
        for number in range(25):
            card, blunder = deals[:, number], blunders[:, number]
            trial = self._try(weights, rng, boards, card, blunder)
            best = trial.values.argmax(axis=1)
            best_slot, best_hands = trial.slots[games, best], trial.hands[games, best]
            luck, mean_hands = trial.luck, best_hands
            if all_next_cards:
                mean_hands = self._mean_hands(weights, rng, boards, deals[:, number:])
                luck = _line_points(best_hands - mean_hands, points)
            errors = noise[:, number, None] * rng.normal(size=trial.values.shape)
            pick = np.where(blunder, tried - 1, (trial.values + errors).argmax(axis=1))
            slot = trial.slots[games, pick]
            turns.append(
                Turn(slots.copy(), hands, card, luck, best_slot, best_hands, mean_hands, slot == best_slot)
            )
            slots[games, slot] = card
            hands, kept, inputs = (
                trial.hands[games, pick],
                torch.from_numpy(games * tried + pick),
                trial.inputs,
            )
            boards = boards._replace(
                state=trial.states.index_select(0, kept),
                wants=inputs.wants.index_select(0, inputs.places[kept].flatten()).unflatten(0, (-1, 10)),
                empty=inputs.empty.index_select(0, kept),
            )
        return turns

    def _try(
        self, weights: Weights, rng: np.random.Generator, boards: _Boards, card: Array, blunder: Array
    ) -> _Trial:
        slots, points, state, wants, empty = boards
        logits, luck = self._next_card(weights, state, wants, empty, torch.from_numpy(BIT_NUMBERS[card]))
        shortlist = self._shortlist(rng, slots, logits.numpy(), blunder)
        games = np.arange(len(slots)).repeat(self.settings.shortlist)
        inputs = learner.tensors(after_moves(slots, card, points, games, shortlist.ravel()), self.settings)
        torch._dynamo.maybe_mark_dynamic(inputs.features, 0)
        log_chances, states = self._forecast(weights, inputs)
        hands = np.exp(log_chances.numpy()).reshape(*shortlist.shape, 10, 10)
        values = np.einsum("gtlh,gh->gt", hands, points)
        return _Trial(luck.numpy(), shortlist, inputs, states, hands, values)

    def _mean_hands(
        self, weights: Weights, rng: np.random.Generator, boards: _Boards, unseen: Array
    ) -> Array:
        """The forecast after the best move, averaged over each game's unseen cards."""
        games, careful = np.arange(len(unseen)), np.zeros(len(unseen), dtype=bool)
        trials = (self._try(weights, rng, boards, card, careful) for card in unseen.T)
        mean: Array = np.mean([trial.hands[games, trial.values.argmax(axis=1)] for trial in trials], axis=0)
        return mean

    def _shortlist(self, rng: np.random.Generator, slots: Array, logits: Array, blunder: Array) -> Array:
        """The likeliest slots, drawn with some chance so that a wrong guess can be found out."""
        legal = distinct_moves(slots)
        appeal = np.where(legal, logits + 0.5 * rng.gumbel(size=logits.shape), -np.inf)
        ranked = np.argsort(-appeal, axis=1)[:, : self.settings.shortlist]
        ranked = np.where(np.take_along_axis(legal, ranked, axis=1), ranked, ranked[:, :1])
        ranked[blunder, -1] = (rng.random(slots.shape) * (slots < 0)).argmax(axis=1)[blunder]
        return ranked


def exploration(rng: np.random.Generator, settings: Settings, progress: float) -> tuple[Array, Array]:
    """The noise and the blunders for a batch of training games."""
    games = settings.games_at_once
    noise = np.full((games, 25), 0.02 + 0.3 * np.exp(-progress * settings.games / 3000))
    weak = (rng.random((games, 1)) < settings.weak_games) & (np.arange(25) < rng.integers(3, 25, (games, 1)))
    carelessness = rng.uniform(0.1, 1.4, (games, 1))
    return noise, rng.random((games, 25)) < np.where(weak, carelessness, 0.025)


def _line_points(hands: Array, points: Array) -> Array:
    by_line: Array = np.einsum("glh,gh->gl", hands, points)
    return by_line


def boards_and_targets(turns: list[Turn], points: Array, settings: Settings) -> tuple[Array, Targets]:
    """Every board of the games, with its TD(lambda) targets, cut wherever the best move was not played."""
    hands = turns[-1].best_hands
    values = _line_points(hands, points)
    targets = []
    for turn in reversed(turns):
        trace = settings.trace * turn.followed[:, None]
        best_values = _line_points(turn.best_hands, points)
        hands = turn.mean_hands + trace[..., None] * (hands - turn.mean_hands)
        values = best_values + trace * (values - best_values) - settings.subtract_luck * turn.luck
        swing = best_values - _line_points(turn.hands, points)
        targets.append(Targets(points, hands, values, BIT_NUMBERS[turn.card], turn.best_slot, swing))
    columns = (torch.from_numpy(np.concatenate(column)) for column in zip(*targets, strict=True))
    boards = np.concatenate([turn.before for turn in reversed(turns)])
    return boards, Targets(*(column.float() if column.is_floating_point() else column for column in columns))
