"""A drawing that shows itself in a notebook and saves itself for a slide, and a sheet to make one on."""

from html import escape
from textwrap import wrap
from typing import Any
from unicodedata import east_asian_width

from ..engine.errors import PokerSolitaireError, quote
from ..files import PathLike, as_path, write_file
from .board import svg
from .html import image

PAPER, INK, MUTED, RULE, ACCENT = "#ffffff", "#1d2622", "#535e58", "#c9c7bc", "#17613f"
#: For each of those, its name in theme.css and the colour that it takes in a dark notebook.
_THEMED = {
    PAPER: ("paper", "#1a211e"),
    INK: ("ink", "#e9efeb"),
    MUTED: ("muted", "#aab8b0"),
    RULE: ("rule", "#4b5952"),
    ACCENT: ("accent", "#86d9ac"),
}
_PAINTS = ("fill", "stroke")
_MARGIN = 16


class Drawing:
    """A picture, with words for those who cannot see it."""

    def __init__(self, drawn: str, alt: str) -> None:
        #: The drawing, as the text of an SVG file.
        self.svg = drawn
        self.alt = alt

    def save(self, path: PathLike) -> None:
        """Write an .svg, .png or .pdf file, as the name says."""
        target = as_path(path)
        kind = target.suffix.lower().removeprefix(".")
        if kind == "svg":
            write_file(target, self.svg.encode("utf-8"), "diagram")
        elif kind in ("png", "pdf"):
            from .from_svg import convert

            write_file(target, convert(self.svg, kind), "diagram")
        else:
            raise PokerSolitaireError(
                f"Cannot save a diagram as {quote(target.name)}. End the name with .svg, .png or .pdf."
            )

    def __repr__(self) -> str:
        return "<Diagram>"

    def _in_notebook(self) -> str:
        return self.svg

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"image/svg+xml": self.svg, "text/html": image(self._in_notebook(), self.alt)}


def with_dark_colours(drawn: str) -> str:
    """A sheet's SVG for an ``<img>``, where it follows the page into dark mode."""
    rules = "".join(
        f'[{paint}="{light}"]{{{paint}:{dark}}}' for light, (_, dark) in _THEMED.items() for paint in _PAINTS
    )
    return drawn.replace("</svg>", f"<style>@media (prefers-color-scheme:dark){{{rules}}}</style></svg>")


def with_theme_colours(drawn: str) -> str:
    """A sheet's SVG for a screen's ``picture`` block."""
    for light, (name, _) in _THEMED.items():
        drawn = drawn.replace(f'="{light}"', f'="var(--ps-{name})"')
    return drawn


def text_width(words: str, size: float = 15) -> float:
    """Room enough for some words in a wide typeface, since an SVG cannot know which it will get."""
    return size * sum(
        0.36
        if letter in " ,.:;|/()fijlrt"
        else 1
        if letter in "mwMW%" or east_asian_width(letter) == "W"
        else 0.66
        for letter in words
    )


class Sheet:
    """Shapes on paper, which grows to the right and downwards to hold them."""

    def __init__(self) -> None:
        self._shapes: list[str] = []
        self._right = self._bottom = 0.0

    def text(
        self,
        x: float,
        y: float,
        words: str,
        *,
        size: float = 15,
        color: str = INK,
        anchor: str = "middle",
        bold: bool = False,
    ) -> None:
        if words:
            reach = {"start": 1, "middle": 0.5, "end": 0}[anchor] * text_width(words, size * (1 + bold / 10))
            style = (
                f'font-size="{size:.3g}" text-anchor="{anchor}" fill="{color}"' + ' font-weight="700"' * bold
            )
            self._add(f'<text x="{x:.1f}" y="{y:.1f}" {style}>{_escaped(words)}</text>', x + reach, y + 4)

    def line(self, *points: tuple[float, float], color: str = MUTED, thickness: float = 1.5) -> None:
        steps = "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
        shape = f'<path d="M{steps}" fill="none" stroke="{color}" stroke-width="{thickness}"/>'
        self._add(shape, *map(max, zip(*points, strict=True)))

    def box(
        self, x: float, y: float, width: float, height: float, *, tint: float = 1, outline: str = "none"
    ) -> None:
        place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
        style = f'fill="{ACCENT}" fill-opacity="{tint:.2f}" stroke="{outline}"'
        self._add(f"<rect {place} {style}/>", x + width, y + height)

    def circle(self, x: float, y: float, radius: float, color: str, tint: float = 1) -> None:
        style = f'fill="{color}" fill-opacity="{tint}" stroke="{color}" stroke-width="2"'
        self._add(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" {style}/>', x + radius, y + radius)

    def svg(self, heading: list[str], footnote: str, alt: str) -> str:
        """The whole picture, with lines of words above the shapes and below them."""
        page, width, y = Sheet(), max(self._right, 420), 0.0

        def write(words: str, size: int, color: str) -> None:
            nonlocal y
            for line in wrap(words, int(width * len(words) / text_width(words, size))):
                y += size * 1.4
                page.text(0, y - size / 2, line, size=size, color=color, anchor="start")

        for words in heading:
            write(words, 16, INK)
        y += 12 * bool(heading)
        page._add(f'<g transform="translate(0 {y:.1f})">{"".join(self._shapes)}</g>', self._right, 0)
        y += self._bottom + 12
        write(footnote, 12, MUTED)
        across, down = (round(each) + 2 * _MARGIN for each in (page._right, y - 4))
        return svg(
            across,
            down,
            f'<desc>{_escaped(alt)}</desc><rect width="{across}" height="{down}" rx="8" fill="{PAPER}"/>'
            f'<g transform="translate({_MARGIN} {_MARGIN})">{"".join(page._shapes)}</g>',
        )

    def _add(self, shape: str, right: float, bottom: float) -> None:
        self._shapes.append(shape)
        self._right, self._bottom = max(self._right, right), max(self._bottom, bottom)


def _escaped(words: str) -> str:
    # XML has no way to write a control character.
    return escape("".join(letter if letter.isprintable() else " " for letter in words))
