"""A class's report and a homework's marks as pictures. They show no names, so that they can go on a screen."""

from __future__ import annotations

from collections import Counter
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ... import wording
from ...views.plot import GOLD, GREEN, INK, MUTED, PAPER, RED, Plot, describe, label, new_plot, sideways
from ...wording import counted, number, percent

if TYPE_CHECKING:
    from .marks import Marks
    from .report import ClassReport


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
    describe(axes, {"Lowest": min(scores), "highest": max(scores)})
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
    describe(axes, {f"Move {at}": value for at, value in zip(numbers, values, strict=True) if value})
    axes.set_xticks(numbers, [f"{move.number}\n{move.card.symbol}" for move in moves], fontsize=8)
    for tick, move in zip(axes.get_xticklabels(), moves, strict=True):
        tick.set_color(RED if move.card.suit in "dh" else MUTED)
    axes.set_xlim(numbers[0] - 0.7, numbers[-1] + 0.7)
    axes.set_ylim(0, 1.15 * report.moves[0].mean_loss or 1)
    label(axes, "Where the class lost its points", "Move and card", "Mean loss (estimated)")


def marks_plot(marks: Marks) -> Plot:
    plot, [scores, problems] = new_plot(1, 2, size=(7.6, max(3.2, 1.1 + 0.22 * marks.out_of)))
    counts = Counter(student.score for student in marks.students)
    scores.bar(list(counts), list(counts.values()), color=GREEN)
    scores.set_xlim(-0.6, marks.out_of + 0.6)
    for axis in (scores.xaxis, scores.yaxis):
        axis.set_major_locator(MaxNLocator(11, integer=True, steps=[1, 2, 5, 10]))
    title = f"Scores of {counted(len(marks.students), 'student')}"
    label(scores, title, f"Score out of {marks.out_of}", "Students")

    shares = [result.right for result in marks.results]
    names = [f"{result.problem}. {result.topic}" for result in marks.results]
    bars = problems.barh(names, shares, color=GREEN)
    texts = [percent(share, rough=True) for share in shares]
    problems.bar_label(bars, texts, color=INK, fontsize=8.5, padding=3)
    describe(problems, dict(zip(names, texts, strict=True)))
    describe(scores, {f"Score {score}": counted(counts[score], "student") for score in sorted(counts)})
    problems.set(xlim=(0, 1.16), ylim=(marks.out_of - 0.4, -0.6), xticks=[0, 0.25, 0.5, 0.75, 1])
    problems.xaxis.set_major_formatter(PercentFormatter(1))
    sideways(problems)
    label(problems, "Right on each problem", "Share of students")
    return plot
