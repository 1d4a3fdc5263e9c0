"""A tournament's league table as a plot."""

from ...analysis.tournament.tournament import Tournament
from ...wording import counted, shortened
from ..figures import intervals
from .style import GOLD, Plot, legend

_LONGEST_NAME = 32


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
