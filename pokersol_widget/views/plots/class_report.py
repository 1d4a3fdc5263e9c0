"""A class's report as one picture. It shows no names, so that it can go on the classroom's screen."""

from statistics import fmean

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.ticker import MaxNLocator

from ... import wording
from ...teaching.classroom.report import ClassReport
from ...wording import counted, number
from .style import GOLD, GREEN, INK, MUTED, PAPER, RED, Plot, label, new_plot

_COSTLIEST = 5


def class_plot(report: ClassReport) -> Plot:
    if not report.moves:
        plot, [scores] = new_plot(size=(7, 3.2))
        _scores(scores, report)
        return plot
    plot, [scores, students, moves, spare] = new_plot(2, 2, size=(7.6, 5.8))
    spare.remove()
    moves.set_subplotspec(scores.get_gridspec()[1, :])  # type: ignore[index]
    _scores(scores, report)
    _students(students, report)
    _moves(moves, report)
    return plot


def _scores(axes: Axes, report: ClassReport) -> None:
    scores, expert = [student.score for student in report.students], report.expert
    low, high = min(*scores, expert.score), max(*scores, expert.score)
    # Whole, round edges, so that every bar spans the same number of possible scores.
    ticks = MaxNLocator(14, integer=True, steps=[1, 2, 5, 10]).tick_values(low, high + 2)
    counts, edges = np.histogram(scores, bins=np.asarray(ticks))
    axes.bar(edges[:-1], counts, np.diff(edges), align="edge", color=GREEN, edgecolor=PAPER)
    mean = fmean(scores)
    top = counts.max() * 1.06
    axes.vlines(
        mean, 0, top, color=INK, linestyle="--", label=f"Class mean {wording.points(mean, expert.scoring)}"
    )
    axes.vlines(expert.score, 0, top, color=GOLD, linewidth=2.5, label=f"Expert {number(expert.score)}")
    axes.set_ylim(0, counts.max() * 1.42)
    # No grid line above the bars, where the legend goes.
    heights = MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]).tick_values(0, counts.max())
    axes.set_yticks([height for height in heights if 0 <= height <= counts.max()])
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    label(
        axes,
        f"Scores of {counted(len(scores), 'student')}",
        f"Score, {expert.scoring.label} table",
        "Students",
    )


def _students(axes: Axes, report: ClassReport) -> None:
    losses = [student.loss or 0 for student in report.students]
    scores = [student.score for student in report.students]
    few = len(scores) <= 60
    axes.scatter(losses, scores, s=28 if few else 12, color=GREEN, alpha=0.8 if few else 0.45, linewidths=0)
    axes.axhline(report.expert.score, color=GOLD, linewidth=2.5, zorder=0.9)
    axes.set_xlim(left=-0.03 * max(*losses, 1), right=1.06 * max(*losses, 1))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    label(axes, "Score against points lost", "Points lost to mistakes (estimated)", "Score")


def _moves(axes: Axes, report: ClassReport) -> None:
    moves = sorted(report.moves, key=lambda move: move.number)
    costliest = {move.number for move in report.moves[:_COSTLIEST]}
    numbers = [move.number for move in moves]
    colours = [to_rgba(GREEN, 1 if move.number in costliest else 0.4) for move in moves]
    bars = axes.bar(numbers, [move.mean_loss for move in moves], color=colours)
    values = [
        wording.loss(move.mean_loss, report.expert.scoring)
        if move.number in costliest and move.mean_loss
        else ""
        for move in moves
    ]
    axes.bar_label(bars, values, color=INK, fontsize=8.5, padding=2)
    axes.set_xticks(numbers, [f"{move.number}\n{move.card.symbol}" for move in moves], fontsize=8)
    for tick, move in zip(axes.get_xticklabels(), moves, strict=True):
        tick.set_color(RED if move.card.suit in "dh" else MUTED)
    axes.set_xlim(numbers[0] - 0.7, numbers[-1] + 0.7)
    axes.set_ylim(0, 1.15 * report.moves[0].mean_loss or 1)
    label(axes, "Where the class lost its points", "Move and card", "Mean loss (estimated)")
