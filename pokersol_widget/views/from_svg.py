"""This package's own SVG as a PNG or a PDF, drawn by Matplotlib so that no SVG library need be installed.

It knows only what our drawings use: paths, rectangles, circles, text, and groups that are moved and scaled.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from io import BytesIO
from typing import Literal
from xml.etree.ElementTree import Element, fromstring

import numpy as np
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.shapes import PathBuilder
from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

#: One unit of the SVG is one point of the figure.
_POINTS_PER_INCH = 72
_STEPS = {"moveTo": Path.MOVETO, "lineTo": Path.LINETO, "qCurveTo": Path.CURVE3, "curveTo": Path.CURVE4}
_ANCHORS: dict[str, Literal["left", "center", "right"]] = {
    "start": "left",
    "middle": "center",
    "end": "right",
}
#: With no date or version in them, the same diagram gives the same bytes.
_METADATA: dict[str, dict[str, None]] = {"png": {"Software": None}, "pdf": {"CreationDate": None}}


def convert(svg: str, kind: str, *, scale: float = 3) -> bytes:
    """An SVG as the bytes of a "png", with ``scale`` pixels to each of its units, or of a "pdf"."""
    root = fromstring(svg)
    width, height = map(float, root.attrib["viewBox"].split()[2:])
    figure = Figure(figsize=(width / _POINTS_PER_INCH, height / _POINTS_PER_INCH))
    page = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + figure.transFigure
    for layer, artist in enumerate(_artists(root, {}, Affine2D(), page)):
        artist.set_zorder(layer)
        figure.add_artist(artist)
    buffer = BytesIO()
    figure.savefig(
        buffer, format=kind, dpi=scale * _POINTS_PER_INCH, transparent=True, metadata=_METADATA[kind]
    )
    return buffer.getvalue()


def _artists(
    element: Element, inherited: Mapping[str, str], outer: Affine2D, page: Transform
) -> Iterator[Artist]:
    tag, style = element.tag.rpartition("}")[2], {**inherited, **element.attrib}
    place = Affine2D(outer.get_matrix() @ _transform(element.attrib.pop("transform", "")).get_matrix())
    if tag == "text":
        yield Text(
            float(style["x"]),
            float(style["y"]),
            element.text or "",
            color=style["fill"],
            size=float(style["font-size"]),
            weight=int(style.get("font-weight", 400)),
            horizontalalignment=_ANCHORS[style.get("text-anchor", "start")],
            parse_math=False,
            transform=place + page,
        )
    elif tag in ("path", "rect", "circle"):
        builder = PathBuilder()
        builder.add_path_from_element(element)
        yield PathPatch(
            _outline(builder.paths[0]),
            facecolor=to_rgba(style.get("fill", "black"), float(style.get("fill-opacity", 1))),
            edgecolor=style.get("stroke", "none"),
            linewidth=float(style.get("stroke-width", 1)) * place.get_matrix()[0, 0],
            capstyle="round",
            joinstyle="round",
            snap=False,
            transform=place + page,
        )
    for child in element:
        yield from _artists(child, style, place, page)


def _transform(text: str) -> Affine2D:
    transform = Affine2D()
    for name, arguments in reversed(re.findall(r"(translate|scale)\((.*?)\)", text)):
        x, *y = map(float, arguments.split())
        transform = transform.scale(x) if name == "scale" else transform.translate(x, y[0] if y else 0)
    return transform


@lru_cache(maxsize=256)
def _outline(description: str) -> Path:
    pen = RecordingPen()
    parse_path(description, pen)
    steps: list[tuple[tuple[float, float], np.uint8]] = []
    for name, points in pen.value:
        steps += [((0, 0), Path.CLOSEPOLY)] if name == "closePath" else [(at, _STEPS[name]) for at in points]
    return Path([at for at, _ in steps], [code for _, code in steps])
