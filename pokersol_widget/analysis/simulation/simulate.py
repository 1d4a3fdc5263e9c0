"""Playing a strategy many times, and what the games say about it."""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ...engine.board import BoardLike
from ...engine.cards import CardsLike
from ...engine.deal import fresh_seed, normal_seed
from ...engine.errors import PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.hands import HANDS, Hand
from ...engine.position import Position
from ...engine.scoring import Scoring, ScoringLike
from ...engine.text import Keyed
from ...views.html import table
from ...wording import counted, number
from ..arguments import whole_number
from ..intervals import Estimate, estimate
from .deals import Deals, read_deals, read_opening
from .player import Strategy, name_of
from .record import Record
from .runner import play_all
from .seeding import in_a_game

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MAX_JOBS = 1_024

HEADINGS = ["Strategy", "Mean", "95% interval", "SD", "Worst", "Best"]


@dataclass(frozen=True, eq=False)
class Simulation:
    """The games that ``simulate`` played. Its numbers are estimates, from this sample.

    >>> run = simulate(lambda position: position.legal[0], games=100, seed=1)
    >>> low, high = run.interval
    >>> len(run.scores), low < run.mean < high, run.best_game.score == max(run.scores.tolist())
    (100, True, True)
    """

    #: The strategy's name.
    name: str
    deals: Deals
    _record: Record
    #: The table that the games are scored by.
    scoring: Scoring

    @property
    def games(self) -> int:
        """How many games were played."""
        return len(self.deals)

    @property
    def seed(self) -> str:
        """The seed that repeats this run."""
        return self.deals.seed

    @property
    def played_for(self) -> Scoring:
        """The table that the strategy saw, which ``rescore`` leaves as it was."""
        return self.deals.opening.scoring

    @cached_property
    def scores(self) -> NDArray[np.int64]:
        """Each game's final score, in a read-only array."""
        scores = np.zeros(self.games, dtype=np.int64)
        # Hand by hand, since a matrix product would first copy the record at eight times its size.
        for counts, points in zip(self._record.hands.T, self.scoring.points, strict=True):
            scores += counts * np.int64(points)
        scores.flags.writeable = False
        return scores

    @cached_property
    def estimate(self) -> Estimate:
        return estimate(self.scores)

    @property
    def mean(self) -> float:
        """The mean score."""
        return self.estimate.mean

    @property
    def sd(self) -> float:
        """The standard deviation of one game's score."""
        return self.estimate.sd

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the mean."""
        return self.estimate.interval

    @cached_property
    def hand_estimates(self) -> Keyed[Hand, Estimate]:
        return Keyed(zip(HANDS, map(estimate, self._record.hands.T), strict=True), Hand.parse)

    @property
    def hands(self) -> Keyed[Hand, float]:
        """The mean number of lines in a game that made each hand. They add up to ten."""
        return Keyed(((hand, found.mean) for hand, found in self.hand_estimates.items()), Hand.parse)

    @property
    def best_game(self) -> Game:
        """The first game with the highest score, finished, to show with ``play`` or ``review``."""
        return self.game(int(self.scores.argmax()))

    @property
    def worst_game(self) -> Game:
        """The first game with the lowest score."""
        return self.game(int(self.scores.argmin()))

    def game(self, number: int) -> Game:
        """Any one of the games, finished, counted from 0.

        >>> simulate(lambda position: position.legal[0], games=5, seed="demo").game(3).seed
        'demo/3'
        """
        number = whole_number("The game's number", number, 0, self.games - 1)
        return self._record.replay(self.deals, number, self.scoring)

    def rescore(self, scoring: ScoringLike) -> Simulation:
        """The same finished grids, scored by another table. Nothing is played again.

        >>> simulate(lambda position: position.legal[0], games=5).rescore("pair=0").mean
        0.0
        """
        return replace(self, scoring=Scoring.parse(scoring))

    def to_frame(self) -> pd.DataFrame:
        """A row for each game: its score, and how many lines made each hand."""
        import pandas as pd

        frame = pd.DataFrame(self._record.hands.astype(np.int64), columns=[str(hand) for hand in HANDS])
        frame.insert(0, "score", self.scores.copy())
        return frame.rename_axis("game")

    def plot(self, kind: str = "all", *, exact: float | None = None) -> Figure:
        """Draw "scores", "mean" (as it runs), "hands", or "all" three. ``exact`` marks a known mean."""
        from .plots import simulation_plot

        return simulation_plot(self, kind, exact)

    def __reduce__(self) -> tuple[object, ...]:
        """Only the games are pickled. The figures are worked out again from them."""
        return Simulation, (self.name, self.deals, self._record, self.scoring)

    def __repr__(self) -> str:
        return (
            f"<Simulation of {self.name}: mean {self.estimate.text(self.estimate.places)} in "
            f"{counted(self.games, 'game')}, {self.scoring.label} table>"
        )

    def _repr_html_(self) -> str:
        """The scores in one row, and then the hands that earned them."""
        made = [(hand, self.hand_estimates[hand]) for hand in reversed(HANDS) if self.hands[hand]]
        places = 2 if self.games < 2_000 else 3
        rows = [
            (hand.label.capitalize(), found.text(places), number(found.mean * self.scoring[hand], 1))
            for hand, found in made
        ]
        return table(HEADINGS, [summary_row(self.name, self.scores)], caption=_setting(self)) + table(
            ["Hand made", "Lines a game (95% interval)", "Points a game"], rows
        )


def simulate(
    strategy: Strategy,
    *,
    games: int | None = None,
    seed: object = None,
    scoring: ScoringLike | None = None,
    grid: str | None = None,
    jobs: int = 1,
    deals: Iterable[CardsLike | Game] | None = None,
    start: Position | BoardLike | None = None,
) -> Simulation:
    """Play a strategy, a function from a position to a square, on 1,000 deals or as many as ``games``.

    Game *i* has the seed ``f"{seed}/{i}"``, and with no seed the deals are fresh. ``deals`` gives each game's
    cards instead. The table is American and the grid is fixed, unless ``start`` has its own. ``jobs`` is
    the number of processes, or -1 for one on each core, and never changes the result.

    >>> def first_free(position):
    ...     return position.legal[0]
    >>> simulate(first_free, games=200, seed=1)
    <Simulation of first_free: mean ... in 200 games, American table>
    """
    if seed is None:
        # Within a game, ``random`` is seeded, so a strategy that simulates is as repeatable as any other.
        seed = random.getrandbits(64) if in_a_game() else fresh_seed()
    opening = read_opening(start, scoring, grid)
    return run(strategy, read_deals(opening, normal_seed(seed), games, deals), jobs)


def run(strategy: Strategy, deals: Deals, jobs: int) -> Simulation:
    """Play a strategy on deals that are already checked."""
    require_strategy(strategy)
    record = play_all(strategy, deals, read_jobs(jobs))
    return Simulation(name_of(strategy), deals, record, deals.opening.scoring)


def read_jobs(jobs: int) -> int:
    jobs = whole_number("jobs", jobs, -1, MAX_JOBS)
    if not jobs:
        raise PokerSolitaireError("jobs cannot be 0. Use 1 or more, or -1 for one on each core.")
    return jobs


def require_strategy(strategy: object) -> None:
    if not callable(strategy):
        raise PokerSolitaireError(
            f"{quote(strategy)} is not a strategy. Pass a function from a position to a square, with no "
            "brackets after its name, such as ps.strategies.greedy."
        )


def _setting(run: Simulation) -> str:
    """What was played, in a sentence."""
    played = "" if run.played_for == run.scoring else f"played for the {run.played_for.label} table and "
    grid = " on the floating grid" if run.deals.opening.board.grid == "floating" else ""
    return f"Estimated from {games_text(run)}{grid}, {played}scored by the {run.scoring.label} table."


def games_text(run: Simulation) -> str:
    down = run.deals.opening.board.count
    source = "given deals" if run.deals.given else f"seed {run.seed}"
    start = f", starting with {counted(down, 'card')} down" if down else ""
    return f"{counted(run.games, 'game')} ({source}{start})"


def summary_row(name: str, scores: NDArray[np.int64]) -> list[str]:
    found = estimate(scores)
    mean, interval = number(found.mean, found.places), found.range_text(found.places)
    spread = number(found.sd, 1) if len(scores) > 1 else "unknown"
    return [name, mean, interval, spread, number(scores.min()), number(scores.max())]
