"""Simulations and comparisons as tables."""

import numpy as np
from numpy.typing import NDArray

from ...analysis.intervals import estimate
from ...analysis.simulation.compare import Comparison
from ...analysis.simulation.simulate import Simulation
from ...engine.hands import HANDS
from ...wording import counted, number
from ..html import paragraph, table

_HEADINGS = ["Strategy", "Mean", "95% interval", "SD", "Worst", "Best"]


def simulation_html(run: Simulation) -> str:
    """The scores in one row, and then the hands that earned them."""
    made = [(hand, run.hand_estimates[hand]) for hand in reversed(HANDS) if run.hands[hand]]
    places = 2 if run.games < 2_000 else 3
    rows = [
        (hand.label.capitalize(), found.text(places), number(found.mean * run.scoring[hand], 1))
        for hand, found in made
    ]
    return table(_HEADINGS, [_summary(run.name, run.scores)], caption=_setting(run)) + table(
        ["Hand made", "Lines a game (95% interval)", "Points a game"], rows
    )


def comparison_html(result: Comparison) -> str:
    """Both strategies' scores, their difference, and the verdict."""
    first, second = result.names
    rows = [
        _summary(first, result.first.scores),
        _summary(second, result.second.scores),
        _summary("Difference", result.differences),
    ]
    caption = f"Estimated from {_games(result.first)}, scored by the {result.first.scoring.label} table."
    return table(_HEADINGS, rows, caption=caption) + paragraph(result.verdict)


def _setting(run: Simulation) -> str:
    """What was played, in a sentence."""
    played = "" if run.played_for == run.scoring else f"played for the {run.played_for.label} table and "
    grid = " on the floating grid" if run.deals.opening.board.grid == "floating" else ""
    return f"Estimated from {_games(run)}{grid}, {played}scored by the {run.scoring.label} table."


def _games(run: Simulation) -> str:
    down = run.deals.opening.board.count
    source = "given deals" if run.deals.given else f"seed {run.seed}"
    start = f", starting with {counted(down, 'card')} down" if down else ""
    return f"{counted(run.games, 'game')} ({source}{start})"


def _summary(name: str, scores: NDArray[np.int64]) -> list[str]:
    found = estimate(scores)
    mean, interval = number(found.mean, found.places), found.range_text(found.places)
    spread = number(found.sd, 1) if len(scores) > 1 else "unknown"
    return [name, mean, interval, spread, number(scores.min()), number(scores.max())]
