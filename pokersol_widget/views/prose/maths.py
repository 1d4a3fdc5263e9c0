"""LaTeX as MathML, which browsers draw with no script and no font from the network."""

import re
from contextlib import suppress
from html import escape, unescape
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from .latex import spelt_out

MAX_FORMULA = 4_000
#: About as many characters as fit across a phone's panel.
_ONE_LINE = 24
_SUMS_AND_RELATIONS = frozenset("=≈<>≤≥≠→⇒+−")
_PRODUCTS = frozenset("×·⋅")
#: After one of these, a minus belongs to a negative number.
_AWAITS_OPERAND = _SUMS_AND_RELATIONS | _PRODUCTS | frozenset("([,")

# The converter passes \text, \href and \style through as typed, so only what is listed here gets out.
_TAG = re.compile(
    "math|menclose|mfrac|mi|mmultiscripts|mn|mo|mover|mpadded|mphantom|mprescripts|mroot|mrow|mspace|msqrt"
    "|mstyle|msub|msubsup|msup|mtable|mtd|mtext|mtr|munder|munderover"
)
_ATTRIBUTE = re.compile(
    "accent|accentunder|columnalign|depth|display|displaystyle|fence|form|height|largeop|linethickness|lspace"
    "|mathcolor|mathsize|mathvariant|maxsize|minsize|movablelimits|notation|rspace|scriptlevel|separator"
    "|stretchy|width"
)
_VALUE = re.compile(r"[\w .#%+-]{0,30}")
_CHILDREN = dict.fromkeys(("mfrac", "mover", "mroot", "msub", "msup", "munder"), 2) | {
    "msubsup": 3,
    "munderover": 3,
}


def mathml(latex: str, *, block: bool = False) -> str:
    """A formula's MathML, or its source marked as unread if it cannot be drawn.

    >>> mathml("x^2")
    '<math display="inline"><mrow><msup><mi>x</mi><mn>2</mn></msup></mrow></math>'
    """
    # The converter's errors have no common base.
    with suppress(Exception):
        if len(latex) <= MAX_FORMULA:
            math = convert_to_element(spelt_out(latex), display="block" if block else "inline")
            return _wrappable(math, block)
    return f'<code class="ps-unread" title="This formula cannot be drawn">{escape(latex)}</code>'


def _wrappable(math: Element, block: bool) -> str:
    """Browsers never break a formula, so a long one is cut into several: between terms, or else factors."""
    terms = _cut(list(math[0]), _SUMS_AND_RELATIONS)
    pieces = [piece for term in terms for piece in _cut(term, _PRODUCTS)]
    if len(pieces) == 1:
        return _markup(math)
    opening = f'<math displaystyle="{str(block).lower()}">'
    markup = "<wbr>".join(f"{opening}{''.join(map(_markup, piece))}</math>" for piece in pieces)
    return f'<span class="ps-formula">{markup}</span>' if block else markup


def _cut(row: list[Element], operators: frozenset[str]) -> list[list[Element]]:
    texts = [unescape("".join(element.itertext())) for element in row]
    if sum(map(len, texts)) <= _ONE_LINE:
        return [row]
    pieces = [row[:1]]
    for element, (before, text) in zip(row[1:], pairwise(texts), strict=True):
        if text in operators and before not in _AWAITS_OPERAND:
            element.set("form", "infix")
            pieces.append([])
        pieces[-1].append(element)
    return pieces


def _markup(element: Element) -> str:
    text = unescape(element.text or "")
    if len(element) != _CHILDREN.get(element.tag, len(element)) or element.get("linebreak"):
        raise ValueError(f"A browser would draw this {element.tag} wrongly")
    if element.tag == "mi" and len(text) > 1 and text.startswith("\\"):
        raise ValueError(f"Unknown command {text}")
    tag = element.tag if _TAG.fullmatch(element.tag) else "mrow"
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in element.attrib.items()
        if _ATTRIBUTE.fullmatch(name) and _VALUE.fullmatch(value)
    )
    return f"<{tag}{attributes}>{escape(text)}{''.join(map(_markup, element))}</{tag}>"
