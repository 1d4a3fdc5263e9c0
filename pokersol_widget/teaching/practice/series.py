"""Games that can fairly be set side by side, and the trends in them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np

from ... import wording
from ...analysis.hints.principles import Principle
from ...analysis.intervals import Estimate, estimate, t_critical
from ...engine.squares import SQUARES_IN_GRID
from ...wording import counted, number
from .past_games import PastGame

#: With fewer games than this, the two halves are too small to compare.
FEWEST_GAMES = 6
#: The running mean is over a third of the games, within these limits.
_LEAST_WINDOW, _MOST_WINDOW = 5, 100
#: The running mean is worked out at no more than this many games, which is enough to draw it.
_MOST_POINTS = 100

#: The ways in which a game may have been played. Help lowers a game's loss, and so does a late start.
KINDS = UNASSISTED, ASSISTED, FROM_A_POSITION = "unassisted", "assisted", "played on from a position"
#: The advice on what to practise goes by so many of the latest games.
RECENT = 50

NO_GAMES = "There are no finished games yet. Play one to the end, and then come back."


class Trend:
    """Whether some values have changed: their earlier half against their later.

    >>> trend = Trend([30, 34, 32, 20, 24, 22])
    >>> trend.earlier.mean, trend.later.mean, trend.change.text(), trend.has_changed
    (32.0, 22.0, '−10.0 ± 4.5', True)
    """

    def __init__(self, values: Sequence[float]) -> None:
        self.values = np.array(values, dtype=np.float64)
        self.overall = estimate(self.values)
        #: How many games are in each half. Of an odd number, the middle one is in neither.
        self.half = len(values) // 2
        self.can_compare = len(values) >= FEWEST_GAMES
        self.window = min(max(len(values) // 3, _LEAST_WINDOW), _MOST_WINDOW)

    @cached_property
    def earlier(self) -> Estimate:
        return estimate(self.values[: self.half])

    @cached_property
    def later(self) -> Estimate:
        return estimate(self.values[-self.half :])

    @cached_property
    def change(self) -> Estimate:
        """The later mean less the earlier, with Welch's interval, which lets the halves differ in spread."""
        before, after = self.earlier.sd**2, self.later.sd**2
        spread = sqrt(before + after)
        freedom = (self.half - 1) * ((before + after) ** 2 / (before**2 + after**2) if spread else 2)
        margin = t_critical(int(round(freedom, 6))) * spread / sqrt(self.half)
        return Estimate(self.later.mean - self.earlier.mean, spread, margin)

    @property
    def has_changed(self) -> bool:
        """Whether the change is larger than chance would explain."""
        return self.can_compare and abs(self.change.mean) > self.change.margin

    @cached_property
    def running(self) -> dict[int, Estimate]:
        """By a game's number, the mean of the ``window`` games that end with it."""
        count = len(self.values) - self.window + 1
        ends = np.linspace(self.window, len(self.values), min(max(count, 0), _MOST_POINTS)).round()
        return {end: estimate(self.values[end - self.window : end]) for end in map(int, ends)}


class Cost(NamedTuple):
    """What breaking one principle has cost. A mistake counts once, under its weightiest principle."""

    principle: Principle | None
    mistakes: int
    loss: float
    per_game: float


class Series:
    """The games of one kind under one table, oldest first."""

    def __init__(self, games: Sequence[PastGame]) -> None:
        self.games, self.scoring, self.kind = games, games[0].scoring, _kind_of(games[0])
        self.loss = Trend([game.review.loss for game in games])
        self.score = Trend([game.score for game in games])
        self.places = wording.places(self.scoring)

    @cached_property
    def costs(self) -> list[Cost]:
        """The costliest principle first, and last the mistakes that no principle explains."""
        return _costs(self.games)

    @cached_property
    def to_practise(self) -> Cost | None:
        """The principle that has cost most of late."""
        return next((cost for cost in _costs(self.games[-RECENT:]) if cost.principle), None)

    @property
    def name(self) -> str:
        table = f"{self.scoring.label} table" + f" ({self.scoring})" * (self.scoring.name == "custom")
        return f"{wording.capital(table)}, {self.kind}"

    @property
    def dates(self) -> str:
        first, last = (wording.local_time(game.finished) for game in (self.games[0], self.games[-1]))
        played = counted(len(self.games), "game")
        return (
            f"{played}, finished {last}"
            if first == last
            else f"{played}, the first {first} and the latest {last}"
        )

    @property
    def verdict(self) -> str:
        """Whether the points lost have changed by more than chance would explain."""
        trend, count = self.loss, len(self.games)
        if not trend.can_compare:
            lost = number(trend.overall.mean, self.places)
            return (
                f"Your moves lost {lost} points {'in your one game' if count == 1 else 'a game'}. Finish "
                f"{counted(FEWEST_GAMES - count, 'more game')}, and this will say whether that is changing."
            )
        before, after = (number(half.mean, self.places) for half in (trend.earlier, trend.later))
        figures = (
            f"Your moves lost {before} points a game in your first {number(trend.half)} games, "
            f"and {after} in your latest {number(trend.half)}."
        )
        if not trend.has_changed:
            return f"No clear change yet. {figures} Chance alone could explain that difference."
        opening, change = (
            ("You are improving", "fall") if trend.change.mean < 0 else ("You have slipped", "rise")
        )
        return f"{opening}. {figures} That {change} is larger than chance would explain."

    @property
    def advice(self) -> str:
        cost = self.to_practise
        if cost is None or cost.principle is None:
            return "No principle has cost you points lately."
        when = f" in your latest {RECENT} games" if len(self.games) > RECENT else ""
        return (
            f"Practise “{cost.principle.label}”. Breaking it has cost you most{when}: "
            f"{wording.loss(cost.per_game, self.scoring)} points a game. {cost.principle.rule}"
        )


def _kind_of(game: PastGame) -> str:
    if game.review.moves < SQUARES_IN_GRID:
        return FROM_A_POSITION
    return ASSISTED if game.assisted else UNASSISTED


def split(games: Iterable[PastGame]) -> list[Series]:
    """The unassisted series come first, and within a kind the one that was played most lately."""
    groups = defaultdict(list)
    for game in games:
        groups[game.scoring.points, _kind_of(game)].append(game)
    latest_first = sorted(groups.values(), key=lambda group: group[-1].finished, reverse=True)
    return sorted(map(Series, latest_first), key=lambda series: KINDS.index(series.kind))


def _costs(games: Sequence[PastGame]) -> list[Cost]:
    losses = defaultdict(list)
    for game in games:
        for mistake in game.review.mistakes:
            losses[mistake.principle].append(mistake.loss)
    costs = [
        Cost(principle, len(each), sum(each), sum(each) / len(games)) for principle, each in losses.items()
    ]
    return sorted(costs, key=lambda cost: (cost.principle is None, -cost.loss))
