"""LaTeX as MathML, which browsers draw with no script and no font from the network."""

from collections.abc import Callable
from html import escape
from xml.etree.ElementTree import tostring

from ...wording import number
from .latex import Node, node, read_latex

MAX_FORMULA = 4_000
#: About as many characters as fit across a phone's panel.
_ONE_LINE = 24
#: Brackets grow only in a font made for mathematics, and a browser looks for just one of them by itself.
_FONTS = "font-family:Latin Modern Math,STIX Two Math,Cambria Math,Noto Sans Math,DejaVu Math TeX Gyre,math"


def mathml(latex: str, *, block: bool = False) -> str:
    """A formula's MathML, or its source marked as unread if it cannot be drawn.

    >>> mathml("x^2")
    '<math display="inline" ...><msup><mi>x</mi><mn>2</mn></msup></math>'
    """
    try:
        if len(latex) > MAX_FORMULA:
            raise ValueError(f"It has over {number(MAX_FORMULA)} characters")
        return _wrappable(read_latex(latex), block)
    except (ValueError, RecursionError) as error:
        cause = escape(str(error)) if isinstance(error, ValueError) else "It is nested too deeply"
        return (
            f'<code class="ps-unread" title="This formula cannot be drawn. {cause}.">{escape(latex)}</code>'
        )


def _wrappable(row: list[Node], block: bool) -> str:
    """Browsers never break a formula, so a long one is cut into several: between terms, or else factors."""
    terms = _cut(row, lambda part: part.kind == "relation" or part.text in ("+", "−"))
    pieces = [piece for term in terms for piece in _cut(term, lambda part: part.kind == "binary")]
    if len(pieces) == 1:
        return _markup(row, display="block" if block else "inline")
    markup = "<wbr>".join(_markup(piece, displaystyle=str(block).lower()) for piece in pieces)
    return f'<span class="ps-formula">{markup}</span>' if block else markup


def _cut(row: list[Node], starts_piece: Callable[[Node], bool]) -> list[list[Node]]:
    if sum(len(text) for part in row for text in part.itertext()) <= _ONE_LINE:
        return [row]
    pieces = [row[:1]]
    for part in row[1:]:
        if starts_piece(part) and part.kind != "sign" and pieces[-1][-1].kind not in ("relation", "space"):
            pieces.append([])
        pieces[-1].append(part)
    return pieces


def _markup(row: list[Node], **attributes: str) -> str:
    return tostring(node("math", row, **attributes, style=_FONTS), "unicode", short_empty_elements=False)
