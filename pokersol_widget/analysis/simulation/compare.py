"""Two strategies on the same deals."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ...engine.board import BoardLike
from ...engine.cards import CardsLike
from ...engine.errors import PokerSolitaireError
from ...engine.game import Game
from ...engine.position import Position
from ...engine.scoring import ScoringLike
from ...views.html import paragraph, table
from ...wording import counted, listed, number
from ..intervals import estimate
from .player import Strategy
from .simulate import HEADINGS, Simulation, games_text, require_strategy, run, simulate, summary_row

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

#: With fewer games than this, a few large scores can upset Student's interval.
FEW_GAMES = 30


class Comparison:
    """Two simulations, paired deal by deal.

    >>> from pokersol_widget import strategies
    >>> result = compare(strategies.greedy, strategies.random, games=50, seed=1)
    >>> result.interval[0] > 0
    True
    """

    def __init__(self, first: Simulation, second: Simulation) -> None:
        if not first.deals.has_same_cards(second.deals):
            raise PokerSolitaireError(
                f"These simulations were played on different deals ({counted(first.games, 'game')} of seed "
                f"{first.seed!r}, and {number(second.games)} of {second.seed!r}), so they cannot be paired. "
                "Give both the same games and seed, or the same deals, and start them with the same cards."
            )
        if first.scoring != second.scoring:
            raise PokerSolitaireError(
                f"These simulations are scored by different tables ({first.scoring}; {second.scoring}). "
                "Use rescore on one of them."
            )
        self._first, self._second = first, second
        self.estimate = estimate(self.differences)

    @property
    def first(self) -> Simulation:
        return self._first

    @property
    def second(self) -> Simulation:
        return self._second

    @property
    def differences(self) -> NDArray[np.int64]:
        """On each deal, the first score minus the second."""
        return self._first.scores - self._second.scores

    @property
    def difference(self) -> float:
        """The first mean minus the second."""
        return self.estimate.mean

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the difference, from the paired scores."""
        return self.estimate.interval

    @property
    def names(self) -> tuple[str, str]:
        """Names that tell the two apart."""
        ways = zip(_ways_to_name(self._first, "first"), _ways_to_name(self._second, "second"), strict=True)
        return next((first, second) for first, second in ways if first != second)

    @property
    def verdict(self) -> str:
        """In words, whether the difference is larger than chance."""
        games, (first, second), found = self._first.games, self.names, self.estimate
        if games == 1:
            return "One deal cannot tell skill from chance. Play more games."
        if not self.differences.any():
            return f"On all {number(games)} deals, {first} and {second} scored the same."
        low, high = self.interval
        text = (
            f"On the same {number(games)} deals, {first} averaged {number(abs(found.mean), found.places)} points "
            f"{'more' if found.mean >= 0 else 'less'} than {second} (95% interval of the difference: "
            f"{found.range_text(found.places)}). "
        )
        if low > 0 or high < 0:
            text += "That is larger than chance would explain."
        else:
            text += "That is too small to tell from chance with this many games."
        return text + (" With so few games the interval is only rough." if games < FEW_GAMES else "")

    def to_frame(self) -> pd.DataFrame:
        """A row for each deal: the first score, the second, and their difference."""
        import pandas as pd

        columns = {"first": self._first.scores, "second": self._second.scores, "difference": self.differences}
        return pd.DataFrame(columns).rename_axis("game")

    def plot(self) -> Figure:
        """Draw the differences deal by deal, and their mean as it runs."""
        from .plots import comparison_plot

        return comparison_plot(self)

    def __repr__(self) -> str:
        return (
            f"<Comparison: {' minus '.join(self.names)} is {self.estimate.text(self.estimate.places)} in "
            f"{counted(self._first.games, 'game')}, {self._first.scoring.label} table>"
        )

    def _repr_html_(self) -> str:
        """Both strategies' scores, their difference, and the verdict."""
        first, second = self.names
        rows = [
            summary_row(first, self.first.scores),
            summary_row(second, self.second.scores),
            summary_row("Difference", self.differences),
        ]
        caption = f"Estimated from {games_text(self.first)}, scored by the {self.first.scoring.label} table."
        return table(HEADINGS, rows, caption=caption) + paragraph(self.verdict)


def compare(
    first: Strategy | Simulation,
    second: Strategy | Simulation,
    *,
    games: int | None = None,
    seed: object = None,
    scoring: ScoringLike | None = None,
    grid: str | None = None,
    jobs: int = 1,
    deals: Iterable[CardsLike | Game] | None = None,
    start: Position | BoardLike | None = None,
) -> Comparison:
    """Play two strategies on the same deals. The options are those of ``simulate``.

    Either may be a simulation that has been run already, and then its deals and table are used.

    >>> from pokersol_widget import strategies
    >>> compare(strategies.flush_columns, strategies.greedy, games=50, seed=1)
    <Comparison: flush_columns minus greedy is ... in 50 games, American table>
    """
    finished = [side for side in (first, second) if isinstance(side, Simulation)]
    for side in (first, second):
        if not isinstance(side, Simulation):
            require_strategy(side)
    options = {"games": games, "seed": seed, "scoring": scoring, "grid": grid, "deals": deals, "start": start}
    if finished and (given := [name for name, value in options.items() if value is not None]):
        raise PokerSolitaireError(
            f"A simulation has its own deals and table already. Leave out {listed(given)}, "
            "or pass two strategies."
        )
    if not finished and not isinstance(first, Simulation):
        first = simulate(
            first, games=games, seed=seed, scoring=scoring, grid=grid, jobs=jobs, deals=deals, start=start
        )
        finished = [first]
    return Comparison(_played(first, finished[0], jobs), _played(second, finished[0], jobs))


def _played(side: Strategy | Simulation, like: Simulation, jobs: int) -> Simulation:
    return side if isinstance(side, Simulation) else run(side, like.deals.under(like.scoring), jobs)


def _ways_to_name(side: Simulation, place: str) -> list[str]:
    return [
        side.name,
        f"{side.name} playing for the {side.played_for.label} table",
        f"{side.name} on the {side.deals.opening.board.grid} grid",
        f"{side.name} ({place})",
    ]
