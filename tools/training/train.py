"""The training loop, and a quick measure of the result."""

from __future__ import annotations

import time
from collections import deque
from typing import Any

import numpy as np
import torch

from pokersol_widget.analysis.intervals import Estimate, estimate
from pokersol_widget.analysis.model.features import Array, relative_points, table_scale
from pokersol_widget.analysis.model.inputs import as_they_stand
from pokersol_widget.analysis.model.network import NEXT_CARD

from . import learner
from .learner import Targets, Weights
from .selfplay import Player, boards_and_targets, exploration
from .settings import Settings
from .tables import sample_tables

_REPORTS = 20


class Trainer:
    """One seeded run, on one core."""

    def __init__(self, settings: Settings) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(settings.seed)
        self.settings = settings
        self.rng = np.random.default_rng(settings.seed)
        self.weights = learner.initial_weights(settings)
        self.average = {name: value.detach().clone() for name, value in self.weights.items()}
        self.player = Player(settings, self._fuse)
        self._loss = self._fuse(learner.loss)
        self._recent: deque[tuple[Array, Targets]] = deque(maxlen=settings.memory)
        self._optimisers = self._make_optimisers()

    def run(self) -> None:
        """Train, printing progress. The result is `self.average`."""
        settings = self.settings
        batches = settings.games // settings.games_at_once
        started, log = time.process_time(), []
        for batch in range(batches):
            progress = batch / batches
            points = sample_tables(self.rng, settings.games_at_once)
            with torch.no_grad():
                turns = self.player.play(
                    self.weights,
                    self.rng,
                    points,
                    *exploration(self.rng, settings, progress),
                    all_next_cards=settings.all_next_cards,
                )
            rate = settings.rate * min((batch + 1) / 10, 1.01 - progress)
            self._recent.append(boards_and_targets(turns, points, settings))
            parts = self._learn(rate)
            log.append([np.einsum("glh,gh->g", turns[-1].best_hands, points).clip(-20, 20).mean(), *parts])
            for name, value in self.weights.items():
                self.average[name].lerp_(value.detach(), 1 / max(settings.averaging * batches, 1))
            if (batch + 1) % max(batches // _REPORTS, 1) == 0:
                score, error, luck, move = np.mean(log, axis=0)
                print(
                    f"{(batch + 1) * settings.games_at_once:8d} games {time.process_time() - started:5.0f} s"
                    f"  relative score {score:.3f}  squared error {error:.4f}"
                    f"  luck unexplained {luck:.1%}  move loss {move:.3f}",
                    flush=True,
                )
                log = []

    def measure(self, weights: Weights, table: Array, games: int) -> Estimate:
        """The shortlist player's mean score less its predicted luck."""
        count = self.settings.games_at_once
        rng = np.random.default_rng([0, 0, 1])
        points = np.tile(relative_points(table), (count, 1))
        no_noise = np.zeros((count, 25))
        batches = []
        with torch.no_grad():
            for _ in range(-(-games // count)):
                turns = self.player.play(weights, rng, points, no_noise, no_noise > 0)
                luck = sum(turn.luck.sum(axis=1) for turn in turns) * table_scale(table)
                batches.append(turns[-1].best_hands.sum(axis=1) @ table - luck)
        return estimate(np.concatenate(batches))

    def _learn(self, rate: float) -> Array:
        settings = self.settings
        boards = np.concatenate([boards for boards, _ in self._recent])
        targets = Targets(*map(torch.cat, zip(*(targets for _, targets in self._recent), strict=True)))
        steps = round(settings.reuse * 25 * settings.games_at_once / settings.batch)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
        log = []
        for rows in np.resize(self.rng.permutation(len(boards)), (steps, settings.batch)):
            batch = Targets(*(column[rows] for column in targets))
            inputs = learner.tensors(as_they_stand(boards[rows], batch.points.numpy()), settings)
            loss, parts = self._loss(self.weights, inputs, batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.weights.values(), 2.0, foreach=True)
            for optimiser in self._optimisers:
                optimiser.step()
                optimiser.zero_grad()
            log.append(parts.numpy())
        mean: Array = np.mean(log, axis=0)
        return mean

    def _make_optimisers(self) -> list[Any]:
        """Muon for the inner matrices, and Adam for the biases and the outputs."""
        inner: list[Any] = []
        rest: list[Any] = []
        for name, value in self.weights.items():
            is_inner = value.ndim == 2 and name not in ("hands", NEXT_CARD)
            (inner if is_inner and self.settings.muon else rest).append(value)
        optimisers = [torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)]
        if inner:
            optimisers.append(
                torch.optim.Muon(inner, weight_decay=0.02, momentum=0.9, adjust_lr_fn="match_rms_adamw")
            )
        return optimisers

    def _fuse(self, function: Any) -> Any:
        return torch.compile(function) if self.settings.compile else function
