"""Simulations, comparisons and tournaments as plots."""

from __future__ import annotations

from math import ceil
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullFormatter, StrMethodFormatter
from numpy.typing import NDArray

from ...engine.errors import PokerSolitaireError, quote
from ...engine.hands import HANDS
from ...views.figures import hands_in_words, intervals
from ...views.plot import (
    GOLD,
    GREEN,
    INK,
    MUTED,
    PAPER,
    RED,
    Plot,
    describe,
    label,
    legend,
    new_plot,
    sideways,
)
from ...wording import counted, listed, number, shortened
from ..intervals import estimate, t_critical

if TYPE_CHECKING:
    from .compare import Comparison
    from .simulate import Simulation
    from .tournament import Tournament

KINDS = ("scores", "mean", "hands")

_MOST_BARS = 30
_POINTS_ON_A_CURVE = 500

_LONGEST_NAME = 32


def simulation_plot(run: Simulation, kind: str, exact: float | None) -> Plot:
    """One of the three panels, or all of them."""
    if kind not in (*KINDS, "all"):
        raise PokerSolitaireError(
            f"There is no plot of {quote(kind)}. Use {listed(map(repr, (*KINDS, 'all')), 'or')}."
        )
    if exact is not None and not isinstance(exact, Real):
        raise PokerSolitaireError(f"exact cannot be {quote(exact)}. Give the known mean, as a number.")
    kinds = KINDS if kind == "all" else (kind,)
    plot, panels = new_plot(1, len(kinds), size=(10, 3.5) if kind == "all" else (7, 3.6))
    for name, axes in zip(kinds, panels, strict=True):
        if name == "scores":
            _histogram(axes, run.scores)
            label(axes, "Scores", "Final score", "Games")
        elif name == "mean":
            _running_mean(axes, run.scores, None if exact is None else (float(exact), "Exact mean"))
            label(axes, "The mean so far", "Games played", "Points")
        else:
            _hands(axes, run)
    _caption(plot, run.name, run)
    return plot


def comparison_plot(result: Comparison) -> Plot:
    """The differences, and whether their mean has come clear of zero."""
    plot, (left, right) = new_plot(1, 2, size=(9, 3.5))
    _histogram(left, result.differences)
    left.axvline(0, color=RED, linewidth=1.2, linestyle="--")
    label(left, "Deal by deal", "Difference in score", "Deals")
    _running_mean(right, result.differences, (0, "No difference"))
    label(right, "The mean difference so far", "Deals played", "Points")
    _caption(plot, " minus ".join(result.names), result.first)
    return plot


def _caption(plot: Plot, name: str, run: Simulation) -> None:
    text = f"{name}: {counted(run.games, 'game')}, {run.scoring.label} table"
    plot.suptitle(text, x=0.01, ha="left", color=MUTED, fontsize=10, parse_math=False)


def _histogram(axes: Axes, values: NDArray[np.int64]) -> None:
    low, high = int(values.min()), int(values.max())
    width = ceil((high - low + 1) / _MOST_BARS)
    # Most American points are multiples of five, and bars of other widths would show that as a false ripple.
    width = width if width <= 2 else 5 * ceil(width / 5)
    counts, edges = np.histogram(values, np.arange(low - low % width, high + width + 1, width) - 0.5)
    axes.bar(edges[:-1], counts, width, align="edge", color=GREEN, edgecolor=PAPER, linewidth=0.6)
    found = estimate(values)
    axes.axvline(found.mean, ymax=0.86, color=GOLD, linewidth=2, label=f"Mean {found.text(found.places)}")
    describe(
        axes, {"Lowest": number(low), "median": number(float(np.median(values))), "highest": number(high)}
    )
    axes.set_ylim(0, 1.2 * counts.max())
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))


def _running_mean(axes: Axes, values: NDArray[np.int64], mark: tuple[float, str] | None) -> None:
    games = np.unique(np.geomspace(1, len(values), _POINTS_ON_A_CURVE).round().astype(np.int64))
    centre = values.mean()
    drift = np.cumsum(values - centre)[games - 1] / games
    squares = np.cumsum((values - centre) ** 2)[games - 1]
    errors = np.sqrt(np.maximum(squares - games * drift**2, 0) / np.maximum(games - 1, 1) / games)
    margins = errors * [t_critical(count - 1) if count > 1 else np.nan for count in games.tolist()]
    means = centre + drift
    quoted = {0, len(games) // 2, len(games) - 1}
    describe(axes, {f"After {number(games[at])}": number(means[at], 1) for at in sorted(quoted)})
    axes.plot(games, means, color=GREEN, linewidth=1.6, marker="o", markersize=4, markevery=[-1])
    if mark:
        text = f"{mark[1]} {number(mark[0], 2)}" if mark[0] else mark[1]
        axes.axhline(mark[0], color=RED, linewidth=1.2, linestyle="--", label=text)
    # The first few intervals are so wide that they would flatten the rest, so they may run off the panel.
    low, high = axes.get_ylim()
    room = max(0.15 * (high - low), 1.5 * float(np.nan_to_num(margins[-1])))
    band = means - margins, means + margins
    axes.fill_between(games, *band, color=GREEN, alpha=0.16, linewidth=0, label="95% interval")
    axes.set(xscale="log", xlim=(1, 1.15 * max(len(values), 10)), ylim=(low - room, high + room))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.xaxis.set_minor_formatter(NullFormatter())


def _hands(axes: Axes, run: Simulation) -> None:
    found = list(run.hand_estimates.values())
    bars = axes.barh(
        [hand.label.capitalize() for hand in HANDS],
        [each.mean for each in found],
        xerr=[each.margin for each in found] if run.games > 1 else None,
        color=GREEN,
        error_kw={"ecolor": INK, "linewidth": 1},
    )
    texts = ["<0.01" if 0 < each.mean < 0.005 else number(each.mean, 2 if each.mean else 0) for each in found]
    axes.bar_label(bars, texts, padding=3, color=MUTED, fontsize=8.5)
    axes.set_xlim(0, 1.15 * axes.get_xlim()[1])
    sideways(axes)
    label(axes, "Hands made", "Lines a game")
    describe(axes, {"Means": hands_in_words(run)})


def league_plot(league: Tournament) -> Plot:
    runs = league.runs
    rows = {name: row for row, name in enumerate(runs)}
    title = f"{counted(league.games, 'game')} each, {league.scoring.label} table"
    plot = intervals(runs, title=title, x="Mean score")
    plot.set_figwidth(9)
    (axes,) = plot.axes
    statuses = {each.name: "" if each.status == "ok" else f" ({each.status})" for each in league.outcomes}
    labels = [shortened(name, _LONGEST_NAME) + statuses[name] for name in runs]
    axes.set_yticks(range(len(runs)), labels, parse_math=False)
    for at, pair in enumerate(league.too_close):
        means, heights = [runs[name].mean for name in pair], [rows[name] for name in pair]
        axes.plot(
            means, heights, color=GOLD, linewidth=2, zorder=1, label=None if at else "Too close to tell apart"
        )
    legend(axes)
    return plot
