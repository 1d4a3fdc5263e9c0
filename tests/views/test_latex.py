from html import escape
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokersol_widget.views.maths import mathml

NOTATION = Path(__file__).with_name("notation.txt").read_text(encoding="utf-8").splitlines()
#: The elements of MathML Core, each with the number of children that it must have.
CORE = dict.fromkeys(["math", "mrow", "mstyle", "msqrt", "mphantom", "mtable", "mtr", "mtd"])
CORE |= dict.fromkeys(["mi", "mn", "mo", "mtext", "mspace"], 0) | dict.fromkeys(["msubsup", "munderover"], 3)
CORE |= dict.fromkeys(["mfrac", "mroot", "msub", "msup", "munder", "mover"], 2)


def drawn(latex):
    return fromstring(f"<mrow>{mathml(latex).replace('<wbr>', '')}</mrow>")


def assert_core(formula):
    for element in formula.iter():
        assert CORE[element.tag] in (None, len(element))
        assert element.get("mathvariant", "normal") == "normal"


def test_a_first_courses_notation_is_drawn_with_only_what_chromium_has():
    for latex in NOTATION:
        assert "ps-unread" not in mathml(latex)
        assert_core(drawn(latex))


@settings(max_examples=200)
@given(st.sampled_from(NOTATION), st.sampled_from(NOTATION), st.integers(0, 40), st.integers(0, 40))
def test_a_mistyped_formula_is_well_formed_or_else_marked(first, second, end, start):
    formula = drawn(first[:end] + second[start:])
    if formula.find("code") is None:
        assert_core(formula)


@pytest.mark.parametrize(
    ("latex", "characters"),
    [
        (r"\not= \not\in \not\subseteq \not\mid \not\sim", "≠∉⊈∤≁"),
        (r"\mathbb{1} \mathbb R \mathbb{E}", "𝟙ℝ𝔼"),
        (r"\boldsymbol{\mu\Sigma x2} \mathbf{x}", "𝝁𝚺𝒙𝟐𝐱"),
        (r"\mathcal{FN} \mathfrak R \mathit h", "ℱ𝒩ℜℎ"),
        (r"{\bf p} q \mathbf{a\mathrm{b}c}", "𝐩q𝐚b𝐜"),
        (r"\{x\} \sim A' - \setminus", "{x}∼A′−∖"),
    ],
)
def test_a_style_or_a_negation_is_in_the_character_itself(latex, characters):
    assert "".join(drawn(latex).itertext()) == characters


def test_an_array_has_its_rules_where_they_were_typed():
    table = drawn(r"\begin{array}{c|cc|}a&b&c\\\hline d\\\hline\end{array}")
    edges = [
        "".join(
            edge[0] for edge in ("left", "top", "right", "bottom") if f"border-{edge}" in cell.get("style")
        )
        for cell in table.iter("mtd")
    ]
    assert edges == ["", "l", "r", "tb", "ltb", "trb"]


@pytest.mark.parametrize(
    "latex",
    [
        *[r"\frac{1}", r"\binom5", r"{a\\b}", r"\begin{foo}a\end{foo}", r"\text{\no}", "x^2^3", r"\left(x"],
        *[r"\mathbb{\mu}", r"\mathcal{1}", r"\not{AB}", r"\overparen{AB}", r"\sideset{}{'}\sum", "X\u0305"],
        *[r"\begin{array}{c@{.}c}1&2\end{array}", r"\begin{array}{c}1\\\cline{1-1}\end{array}", r"a\hline"],
        *[r"\color{nosuch}x", r"\operatorname{\frac12}", r"\left x\right)", "&" * 30 + r"\\" * 30],
    ],
)
def test_whatever_is_not_known_to_be_drawn_rightly_is_marked_and_shown_as_typed(latex):
    assert mathml(latex).startswith('<code class="ps-unread"')
    assert mathml(latex).endswith(f">{escape(latex)}</code>")
