"""Random completions of one line, tallied as they are dealt."""

import random
from collections import Counter

from ...analysis.odds.odds import Odds
from ...engine.cards import Card
from ...engine.hands import Hand, classify
from ...engine.squares import SIDE

#: The tally is noted each time that the deals have grown by this factor: evenly, on a log scale.
_GROWTH = 1.08


class Trials:
    def __init__(self, odds: Odds) -> None:
        self._odds = odds
        self._notes: list[tuple[int, Counter[Hand]]] = []
        self.counts: Counter[Hand] = Counter()
        self.total = 0
        self.last: list[Card] = []

    def deal(self, times: int, rng: random.Random) -> None:
        line, unseen = self._odds.line, self._odds.unseen
        for _ in range(times):
            self.last = rng.sample(unseen, SIDE - len(line))
            self.counts[classify([*line, *self.last])] += 1
            self.total += 1
            if not self._notes or self.total >= self._notes[-1][0] * _GROWTH:
                self._notes.append((self.total, self.counts.copy()))

    def running(self, hand: Hand) -> list[list[float]]:
        """The hand's frequency as it went: pairs of deals and share."""
        return [[total, counts[hand] / total] for total, counts in [*self._notes, (self.total, self.counts)]]
