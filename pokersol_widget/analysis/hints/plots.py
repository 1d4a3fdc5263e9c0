"""The plot of a review."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from matplotlib.ticker import MaxNLocator

from ...views.plot import BLUE, GREEN, INK, MUTED, RED, RULE, Plot, describe, label, new_plot

if TYPE_CHECKING:
    from .review import Review


_MISTAKES_NAMED = 3
_NOTE: dict[str, Any] = {"textcoords": "offset points", "color": INK, "size": 8.5}


def review_plot(review: Review) -> Plot:
    """The expected final score through the game, above each card's luck and each move's loss."""
    plot, (course, luck, loss) = new_plot(3, size=(7, 6), sharex=True, height_ratios=[3, 2, 2])
    moves, figures = review.moves, review.figures()
    numbers = [move.number for move in moves]
    start = numbers[0] - 1 if moves else 0

    values = [float(review.baseline), *(float(move.expected) for move in moves)]
    course.axhline(values[0], color=MUTED, linewidth=1, linestyle="--", label="Baseline")
    course.plot([start, *numbers], values, color=GREEN, marker="o", markersize=3.5)
    end = (start + len(moves), values[-1])
    course.annotate(figures.expected, end, (5, -3), **_NOTE)
    course.margins(x=0.08, y=0.18)

    luck.bar(numbers, [float(move.luck) for move in moves], color=BLUE, width=0.7)
    luck.axhline(0, color=MUTED, linewidth=0.8)

    loss.bar(numbers, [float(move.loss) for move in moves], color=RED, width=0.7)
    mistakes = sorted((move for move in moves if move.is_mistake), key=lambda move: -move.loss)
    for move in mistakes[:_MISTAKES_NAMED]:
        loss.annotate(str(move.best_square), (move.number, float(move.loss)), (0, 4), ha="center", **_NOTE)
    loss.set_ylim(0, 1.25 * max([float(move.loss) for move in moves] + [0.8]))
    loss.xaxis.set_major_locator(MaxNLocator(13, integer=True))

    if exact := [move.number for move in moves if move.exact]:
        for axes in (course, luck, loss):
            name = "Exact; the rest is estimated" if axes is course and not review.exact else None
            axes.axvspan(exact[0] - 0.5, exact[-1] + 0.5, color=RULE, alpha=0.45, lw=0, zorder=0, label=name)

    named = " (above each of the costliest is the square that was best)" if mistakes else ""
    label(course, f"Expected final score, from a baseline of {figures.baseline}", y="Points")
    label(luck, f"Luck of each card: {figures.luck} in all", y="Points")
    label(loss, f"Loss of each move: {figures.loss} in all", x=f"Move{named}", y="Points")
    describe(course, {"At the end": figures.expected})
    describe(
        loss, {f"Move {move.number}": f"{move.best_square} was best" for move in mistakes[:_MISTAKES_NAMED]}
    )
    return plot
