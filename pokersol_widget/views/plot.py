"""The look that all plots share. Nothing here touches pyplot, whose global state is not safe in handlers."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from .html import plot_image

PAPER = "#fbfaf6"
INK = "#1d2622"
MUTED = "#5a655f"
RULE = "#dedcd2"
GREEN = "#1b6b4a"
GOLD = "#b07400"
RED = "#c22b35"
BLUE = "#2563b8"
#: The colours of a plot's series, in order. They differ in lightness as well as in hue.
SERIES = (GREEN, GOLD, BLUE, RED, MUTED)

_DPI = 100
_MARGIN_INCHES = 0.1


class Plot(Figure):
    """A figure that shows itself in a notebook, whether or not pyplot is loaded.

    A stored picture cannot follow the reader's theme, so it brings its own background and reads the same in any.
    """

    def savefig(self, *arguments: Any, **options: Any) -> None:
        # A dark Matplotlib style would otherwise put the dark text on black, or on nothing.
        if not options.get("transparent"):
            options = {"facecolor": PAPER, "transparent": False} | options
        super().savefig(*arguments, **options)

    def png(self) -> bytes:
        """The figure at twice its size on the page, to stay sharp on dense screens."""
        buffer = BytesIO()
        self.savefig(buffer, format="png", dpi=2 * _DPI, metadata={"Software": None})
        return buffer.getvalue()

    @property
    def alt(self) -> str:
        """The figure in words: each panel's title, axes and legend, and the values given to `describe`."""
        parts = [self.get_suptitle()]
        for axes in self.axes:
            scales = " against ".join(filter(None, [axes.get_ylabel(), axes.get_xlabel()]))
            series = ", ".join(axes.get_legend_handles_labels()[1])
            parts += [axes.get_title("left"), scales, series and f"Legend: {series}", str(axes.get_label())]
        return " ".join(f"{part.rstrip('.')}." for part in parts if part)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, bytes | str], dict[str, Any]]:
        # Hosts prefer the HTML, and only that can carry a text alternative. A PDF export needs the bare picture.
        png, width = self.png(), round(self.get_figwidth() * _DPI)
        return {"image/png": png, "text/html": plot_image(self, self.alt, png)}, {
            "image/png": {"width": width}
        }

    def __repr__(self) -> str:
        titles = [self.get_suptitle()] + [axes.get_title("left") for axes in self.axes]
        return f"<Plot: {'; '.join(filter(None, titles)) or 'untitled'}>"


def new_plot(
    rows: int = 1, columns: int = 1, *, size: tuple[float, float] = (7, 3.6), **options: Any
) -> tuple[Plot, list[Axes]]:
    """A figure and its axes in reading order. Options go to ``Figure.subplots``."""
    layout = ConstrainedLayoutEngine(w_pad=_MARGIN_INCHES, h_pad=_MARGIN_INCHES)
    plot = Plot(figsize=size, dpi=_DPI, facecolor=PAPER, layout=layout)
    panels: list[Axes] = list(plot.subplots(rows, columns, squeeze=False, **options).flat)
    for axes in panels:
        axes.set_facecolor(PAPER)
        axes.set_prop_cycle(color=SERIES)
        axes.set_axisbelow(True)
        axes.grid(axis="y", color=RULE, linewidth=0.8)
        axes.tick_params(which="both", color=RULE, labelcolor=MUTED, labelsize=9)
        for side, spine in axes.spines.items():
            spine.set(visible=side == "bottom", color=MUTED)
    return plot, panels


def label(axes: Axes, title: str, x: str = "", y: str = "") -> None:
    """Title a panel and its axes, and add a legend if any series is labelled."""
    axes.set_title(title, loc="left", color=INK, fontsize=11, fontweight="bold", parse_math=False)
    axes.set_xlabel(x, color=MUTED, fontsize=9.5, parse_math=False)
    axes.set_ylabel(y, color=MUTED, fontsize=9.5, parse_math=False)
    legend(axes)


def describe(axes: Axes, values: Mapping[str, object]) -> None:
    """Give a panel's main values, for a reader who cannot see it."""
    axes.set_label("; ".join(f"{name}: {value}" for name, value in values.items()))


def legend(axes: Axes) -> None:
    if axes.get_legend_handles_labels()[0]:
        for text in axes.legend(frameon=False, fontsize=9, labelcolor=INK).get_texts():
            text.set_parse_math(False)


def sideways(axes: Axes) -> None:
    """Turn the grid for a panel whose values run across."""
    axes.grid(visible=False, axis="y")
    axes.grid(axis="x", color=RULE, linewidth=0.8)
    axes.tick_params(axis="y", length=0, labelcolor=INK)
