"""Small pieces of HTML for static display. Every text given to them is escaped, but for a fold's content."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .plot import Plot

#: A fold with more rows than this starts closed.
_ROWS_IN_VIEW = 40


def image(svg: str, alt: str) -> str:
    """An SVG as an ``<img>``: an untrusted notebook strips inline SVG, but shows this."""
    data = b64encode(svg.encode("utf-8")).decode("ascii")
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(alt)}" style="max-width:100%">'


def plot_image(plot: "Plot", alt: str, png: bytes | None = None) -> str:
    data = b64encode(png or plot.png()).decode("ascii")
    width = round(plot.get_figwidth() * plot.dpi)
    return (
        f'<img src="data:image/png;base64,{data}" alt="{escape(alt)}" width="{width}" style="max-width:100%">'
    )


def fold(title: str, content: str, rows: int) -> str:
    """Some HTML, with so many rows in it, under a title that opens and closes it."""
    return (
        f'<details{" open" * (rows <= _ROWS_IN_VIEW)} style="margin:.8em 0;max-width:50em">'
        f'<summary style="cursor:pointer;font-weight:600">{escape(title)}</summary>{content}</details>'
    )


def paragraph(text: str) -> str:
    # Both classes keep the hosts from reading a pair of dollar signs as mathematics.
    return f'<p class="tex2jax_ignore mathjax_ignore" style="max-width:44em;margin:.5em 0">{escape(text)}</p>'


def table(
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    caption: str = "",
    left: Sequence[int] = (0,),
) -> str:
    """A table in the host's own style. Columns are set right, as numbers are, but for those in ``left``."""

    def cells(tag: str, row: Sequence[object]) -> str:
        return "".join(
            f'<{tag} style="text-align:{"left" if at in left else "right"}">{escape(str(cell))}</{tag}>'
            for at, cell in enumerate(row)
        )

    body = "".join(f"<tr>{cells('td', row)}</tr>" for row in rows)
    return (
        f"{paragraph(caption) if caption else ''}"
        '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
        '<table style="margin-left:0;table-layout:auto;font-variant-numeric:tabular-nums">'
        f"<thead><tr>{cells('th', headings)}</tr></thead><tbody>{body}</tbody></table></div>"
    )
