"""The plot of a player's progress."""

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ... import wording
from ...views.plot import GREEN, INK, RED, Plot, describe, label, new_plot
from .series import NO_GAMES, Series, Trend

_MOST_BARS = 8


def progress_plot(series: Series | None) -> Plot:
    """Points lost and scores, game by game, above what each principle has cost."""
    if series is None:
        plot, (empty,) = new_plot(size=(7, 0.6))
        empty.set_axis_off()
        label(empty, NO_GAMES)
        return plot
    costs = [cost for cost in series.costs if cost.principle][:_MOST_BARS]
    heights = [2.2, 2.2, 0.6 + 0.22 * len(costs)] if costs else [2.2, 2.2]
    plot, (lost, scored, *rest) = new_plot(len(heights), size=(7, sum(heights) + 1), height_ratios=heights)
    plot.suptitle(series.name, color=INK, fontsize=12, parse_math=False)
    loss, score = (trend.overall.text(series.places) for trend in (series.loss, series.score))
    _draw(lost, series.loss, RED, f"Points lost: {loss} a game", with_legend=True)
    _draw(scored, series.score, GREEN, f"Score: {score} a game")
    for axes in rest:
        bars = axes.barh(range(len(costs)), [cost.per_game for cost in costs], color=RED, height=0.7)
        names = [f"{wording.loss(cost.per_game, series.scoring)}  {cost.principle}" for cost in costs]
        axes.bar_label(bars, names, padding=4, color=INK, fontsize=9)
        axes.set(yticks=[], xlim=(0, 1.6 * costs[0].per_game), ylim=(len(costs) - 0.5, -0.5))
        label(axes, "The costliest principles", x="Points lost a game")
        describe(axes, {"Costliest first": ", ".join(names)})
    return plot


def _draw(axes: Axes, trend: Trend, colour: str, title: str, *, with_legend: bool = False) -> None:
    count, means = len(trend.values), trend.running.values()
    axes.scatter(
        range(1, count + 1), trend.values, s=18 if count <= 60 else 6, color=colour, alpha=0.45, lw=0
    )
    axes.margins(y=0.3 if with_legend else 0.1)
    axes.set_ylim(min(0, axes.get_ylim()[0]) if trend.values.min() < 0 else 0, axes.get_ylim()[1])
    if len(means) > 1:
        key = f"Mean of {trend.window} games, with its 95% interval" if with_legend else None
        lows, highs = zip(*(mean.interval for mean in means), strict=True)
        axes.fill_between(list(trend.running), lows, highs, color=colour, alpha=0.18, lw=0)
        axes.plot(list(trend.running), [mean.mean for mean in means], color=colour, label=key)
    axes.set_xlim(0.5, count + 0.5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    label(axes, title, x="Game", y="Points")
