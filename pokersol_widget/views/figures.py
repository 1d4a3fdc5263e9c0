"""The figures of the companion notebooks, kept here so that their cells hold only the mathematics."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from statistics import NormalDist
from typing import TYPE_CHECKING, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from ..engine.hands import HANDS, Hand, HandLike
from ..engine.scoring import AMERICAN, ENGLISH, Scoring
from ..wording import number, one_in, percent
from .plot import GOLD, GREEN, INK, MUTED, RED, Plot, describe, label, new_plot, sideways

if TYPE_CHECKING:
    from ..analysis.intervals import Estimate
    from ..analysis.simulation.compare import Comparison
    from ..analysis.simulation.simulate import Simulation

    Result = Simulation | Comparison | Estimate

_POINTS_MARKED = (1, 2, 5, 10, 20, 50, 100)
_TOO_RARE_TO_SEE = 0.0005


def distributions(laws: Mapping[str, Mapping[int, Fraction]], *, title: str, x: str) -> Plot:
    """Some distributions of a count, as bars side by side. Values too rare to see are left off the ends."""
    plot, (axes,) = new_plot()
    width, shifts = _side_by_side(len(laws))
    for shift, (name, law) in zip(shifts, laws.items(), strict=True):
        shown = {value: float(chance) for value, chance in law.items() if chance > _TOO_RARE_TO_SEE}
        axes.bar(np.array(list(shown)) + shift, list(shown.values()), width, label=name)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.xaxis.set_major_locator(MaxNLocator(16, integer=True))
    label(axes, title, x, "Probability")
    peaks = {name: max(law.items(), key=lambda item: item[1]) for name, law in laws.items()}
    describe(axes, {name: f"highest at {at}, with {percent(top)}" for name, (at, top) in peaks.items()})
    return plot


def bell_curves(samples: Mapping[str, NDArray[np.float64]], *, x: str) -> Plot:
    """A histogram of each sample, under the normal curve that has the same mean and standard deviation."""
    plot, panels = new_plot(1, len(samples), size=(10, 3))
    for axes, (name, values) in zip(panels, samples.items(), strict=True):
        normal = NormalDist(values.mean(), values.std())
        low, high = normal.mean - 3.5 * normal.stdev, normal.mean + 4.5 * normal.stdev
        # Scores come in steps. Each bar must span a whole number of them, or the bars would be ragged.
        step = np.diff(np.unique(values.round(9))).min()
        width = step * max(1, round(normal.stdev / 4 / step))
        edges = np.arange(values.min() - step / 2, values.max() + width, width)
        axes.hist(values, edges.tolist(), density=True, color=GOLD)
        along = np.linspace(low, high, 200)
        axes.plot(along, [normal.pdf(value) for value in along], color=INK, linestyle="--")
        axes.set(xlim=(low, high), yticks=[])
        label(axes, name, x)
        middle = {"Median": np.median(values), "mean": normal.mean, "standard deviation": normal.stdev}
        describe(axes, {what: number(value, 1) for what, value in middle.items()})
    return plot


def points_against(frequency: Mapping[HandLike, Fraction | float], *, x: str) -> Plot:
    """Each table's points against how often a hand comes, with the rarest on the right."""
    often = {Hand.parse(hand): float(value) for hand, value in frequency.items() if value}
    hands = sorted((hand for hand in often if AMERICAN[hand]), key=lambda hand: -often[hand])
    commonest, rarest = often[hands[0]], often[hands[-1]]
    # The axis runs on past both ends, to leave room for the labels.
    limits = commonest * (commonest / rarest) ** 0.08, rarest / (commonest / rarest) ** 0.33
    if commonest < 1:
        ticks = {10.0**-power: one_in(10.0**-power) for power in (1, 3, 5)}
    else:
        ticks = {count: f"{count:g}" for count in (10, 5, 2, 1, 0.5, 0.2, 0.1)}
    plot, panels = new_plot(1, 2, size=(10, 4))
    for axes, table in zip(panels, (AMERICAN, ENGLISH), strict=True):
        _join_hands(axes, {hand.label: (often[hand], table[hand]) for hand in hands})
        axes.set(xscale="log", yscale="log")
        axes.set_xticks(list(ticks), list(ticks.values()))
        axes.set_yticks(_POINTS_MARKED, list(map(str, _POINTS_MARKED)))
        axes.set(xlim=limits, ylim=(0.8, 200))  # The legend goes above the line at 100.
        axes.minorticks_off()
        label(axes, f"{table.label} table", f"{x} (rarer to the right)", "Points")
        describe(axes, {"Commonest first": ", ".join(f"{hand.label} {table[hand]}" for hand in hands)})
    return plot


def intervals(results: Mapping[str, Result], *, title: str, x: str, mark: float | None = None) -> Plot:
    """Means with their 95% intervals, one above another. ``mark`` draws a line to judge them by."""
    plot, (axes,) = new_plot(size=(7, 1.1 + 0.32 * len(results)))
    _whiskers(axes, results, mark)
    label(axes, title, f"{x}, with 95% intervals")
    return plot


def intervals_by_table(
    results: Mapping[str, Mapping[Scoring, Result]], *, x: str, mark: float | None = None
) -> Plot:
    """The same, with a panel for each table. The panels have scales of their own."""
    tables = list(next(iter(results.values())))
    plot, panels = new_plot(1, len(tables), size=(10, 1.1 + 0.34 * len(results)), sharey=True)
    for axes, table in zip(panels, tables, strict=True):
        _whiskers(axes, {name: by_table[table] for name, by_table in results.items()}, mark)
        label(axes, f"{Scoring.parse(table).label} table", f"{x}, with 95% intervals")
    return plot


def hand_mix(runs: Mapping[str, Simulation], *, title: str = "Hands made") -> Plot:
    """The hands that some runs made, side by side."""
    plot, (axes,) = new_plot(size=(8, 3.6))
    width, shifts = _side_by_side(len(runs))
    places = np.arange(len(HANDS))
    for shift, (name, run) in zip(shifts, runs.items(), strict=True):
        found = run.hand_estimates.values()
        axes.bar(
            places + shift,
            [each.mean for each in found],
            width,
            yerr=[each.margin for each in found] if run.games > 1 else None,
            label=name,
            error_kw={"ecolor": INK, "linewidth": 1},
        )
    axes.set_xticks(places, [hand.label.capitalize().replace(" ", "\n", 1) for hand in HANDS])
    axes.set_ylim(bottom=0)
    label(axes, title, y="Lines a game, with 95% intervals")
    describe(axes, {name: hands_in_words(run) for name, run in runs.items()})
    return plot


def hands_in_words(run: Simulation) -> str:
    return ", ".join(f"{hand.label} {number(found.mean, 2)}" for hand, found in run.hand_estimates.items())


def _side_by_side(count: int) -> tuple[float, list[float]]:
    """For so many bars at one tick: their width, and how far each is from the tick."""
    width = 0.8 / count
    return width, [(at - (count - 1) / 2) * width for at in range(count)]


def _join_hands(axes: Axes, points: Mapping[str, tuple[float, int]]) -> None:
    """Join the hands from commonest to rarest, in red wherever the rarer pays less."""
    steps = list(pairwise(points.values()))
    falls = [at for at, (before, after) in enumerate(steps) if after[1] < before[1]]
    axes.plot(*zip(*points.values(), strict=True), color=MUTED, linewidth=0.8)
    for at in falls:
        text = "Rarer, but pays less" if at == falls[0] else None
        axes.plot(*zip(*steps[at], strict=True), color=RED, linewidth=2.5, label=text)
    axes.scatter(*zip(*points.values(), strict=True), color=GREEN, zorder=3)
    for at, (name, point) in enumerate(points.items()):
        # A red segment would run through the two labels just before it, so those go on the other side.
        _note(axes, name, point, (-7, 3) if falls and falls[0] - 1 <= at <= falls[0] else (7, -5))


def _whiskers(axes: Axes, results: Mapping[str, Result], mark: float | None) -> None:
    estimates = {name: cast("Estimate", getattr(each, "estimate", each)) for name, each in results.items()}
    describe(axes, {name: found.text(found.places) for name, found in estimates.items()})
    for row, found in enumerate(estimates.values()):
        axes.errorbar(found.mean, row, xerr=found.margin, marker="o", markersize=5, color=GREEN, linewidth=2)
        _note(axes, found.text(found.places), (found.interval[1], row), (7, 0), color=MUTED)
    if mark is not None:
        axes.axvline(mark, color=RED, linewidth=1.2, linestyle="--", zorder=1)
    low, high = axes.get_xlim()
    axes.set(xlim=(low, high + 0.22 * (high - low)), ylim=(len(results) - 0.4, -0.6))
    axes.set_yticks(range(len(results)), list(results), parse_math=False)
    sideways(axes)


def _note(
    axes: Axes, text: str, at: tuple[float, float], offset: tuple[int, int], color: object = INK
) -> None:
    axes.annotate(
        text,
        at,
        offset,
        textcoords="offset points",
        ha="right" if offset[0] < 0 else "left",
        va="center",
        color=color,
        fontsize=9,
        parse_math=False,
    )
