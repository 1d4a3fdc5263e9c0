from fractions import Fraction
from math import comb
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

import pokersol_widget as ps
from pokersol_widget.views.drawing import text_width
from pokersol_widget.views.markdown import markdown_html

S = ps.space(seed=1, deals=1000)
FIRST, SECOND, THIRD = (S.card(number).has("hearts") for number in (1, 2, 3))
HEARTS, HIGH = S.next(5).count("hearts"), S.score > 20
ODD = (FIRST | SECOND).called("<b>$1 | *2* & a name that is far too long for any branch\0")
PICTURES = {
    "counts": lambda: ps.distribution(HEARTS / 5 - 1, given=FIRST),
    "hands": lambda: ps.distribution(S["row 1"].hand),
    "waits": lambda: ps.distribution(S.first("ace")),
    "scores": lambda: ps.distribution(S.score),
    "one value": lambda: ps.distribution(0 * HEARTS),
    "mixed values": lambda: ps.distribution(
        S.card(1).apply(lambda cards: min(cards) if max(cards).rank > 3 else None)
    ),
    "table": lambda: ps.joint(S.first("ace"), S.card(1).suit),
    "tree": lambda: ps.tree(HEARTS > 5, ODD, THIRD),
    "venn": lambda: ps.venn(ODD, HIGH, THIRD),
}


def texts(picture):
    return [each.text for each in fromstring(picture.svg).findall(".//{*}text")]


def test_a_distribution_is_the_textbooks():
    found = ps.distribution(HEARTS)
    assert found == {k: Fraction(comb(13, k) * comb(39, 5 - k), comb(52, 5)) for k in range(6)}
    assert (list(found), found[6], 6 in found) == ([0, 1, 2, 3, 4, 5], 0, False)
    assert (found.cdf(-1), found.cdf(1.5), found.cdf(5)) == (0, found[0] + found[1], 1)


def test_hands_and_suits_are_looked_up_and_shown_by_name():
    suits = ps.distribution(S.card(2).suit, given=FIRST)
    assert suits["hearts"] == suits["h"] == Fraction(12, 51)
    assert {"hearts", "4/17", "Given: the first card is a heart"} <= set(texts(suits))
    assert ps.distribution(S["row 1"].hand)["Full House"] == Fraction(3744, 2598960)


def test_a_table_has_its_margins():
    assert ps.joint(FIRST, SECOND).markdown.splitlines()[2:] == [
        "|  | B | not B | Total |",
        "| --- | --- | --- | --- |",
        "| A | 1/17 (0.0588) | 13/68 (0.191) | 1/4 (0.250) |",
        "| not A | 13/68 (0.191) | 19/34 (0.559) | 3/4 (0.750) |",
        "| Total | 1/4 (0.250) | 3/4 (0.750) | 1 |",
    ]


def test_a_tree_multiplies_along_its_branches():
    tree = ps.tree(FIRST, SECOND, THIRD)
    assert tree[True, False, True] == Fraction(13 * 39 * 12, 52 * 51 * 50)
    assert "1/4 × 13/17 × 6/25 = 39/850" in texts(tree)
    assert "39/850" in tree.alt


def test_a_branch_that_cannot_be_reached_has_no_chance():
    assert texts(ps.tree(HEARTS > 5, FIRST)).count("undefined") == 2
    assert texts(ps.tree(S.score > 900, FIRST)).count("too few deals") == 2


def test_each_figure_of_a_venn_diagram_lies_in_its_own_region():
    events = FIRST, S.card(2).has("ace"), S.next(3).has("face")
    venn = ps.venn(*events)
    root = fromstring(venn.svg)
    circles = [[float(each.get(name)) for name in ("cx", "cy", "r")] for each in root.findall(".//{*}circle")]
    found = {
        tuple(
            abs(complex(float(each.get("x")) - x, float(each.get("y")) - y)) < r for x, y, r in circles
        ): Fraction(each.text)
        for each in root.findall(".//{*}text")
        if each.text.replace("/", "").isdigit()
    }
    assert found == venn
    assert found[True, False, True] == ps.P(events[0] & ~events[1] & events[2])


@pytest.mark.parametrize("draw", [ps.joint, ps.tree, ps.venn, lambda a, b: ps.distribution(a + b)])
def test_an_estimate_is_never_shown_as_exact(draw):
    picture = draw(HIGH, FIRST)
    assert not picture.exact
    assert all(each.deals == 1000 for each in picture.values())
    for shown in " ".join(texts(picture)), picture.alt, picture.markdown:
        assert ("Estimated from 1,000 deals" in shown, "≈" in shown, "/" in shown, "=" in shown) == (
            True,
            True,
            False,
            False,
        )


def test_every_letter_in_a_picture_stands_for_one_thing():
    shown = texts(ps.venn(HEARTS.called("A") > 1, FIRST.called("F"), SECOND.called("F")))
    assert shown[:4] == [
        "B: A is more than 1",
        "C: F (the first card is a heart)",
        "D: F (the second card is a heart)",
        "A: the number of hearts in the next 5 cards",
    ]


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_holds_its_words_and_they_stay_text(name):
    picture = PICTURES[name]()
    root = fromstring(picture.svg)
    assert sum(picture.values()) == pytest.approx(1)
    for each in root.findall(".//{*}text"):
        width = text_width(each.text, float(each.get("font-size")))
        left = float(each.get("x")) - width * {"start": 0, "middle": 0.5, "end": 1}[each.get("text-anchor")]
        assert -16 <= left <= float(root.get("width")) - 16 - width
    page = markdown_html(picture.markdown)
    assert ("<table>" in page, "<b>" in page, "<em>" in page, "<math" in page) == (True, False, False, False)


@pytest.mark.parametrize(("kind", "start"), [("svg", b"<svg"), ("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_a_picture_saves(kind, start, tmp_path):
    ps.venn(FIRST, SECOND).save(tmp_path / f"venn.{kind}")
    assert (tmp_path / f"venn.{kind}").read_bytes().startswith(start)


def test_the_tree_in_the_docs_is_the_one_that_their_code_draws():
    s = ps.space(seen="Ah Kh 7h")
    tree = ps.tree(s.card(1).has("hearts"), s.card(2).has("hearts"))
    assert (Path(__file__).parents[3] / "docs/tree.svg").read_text(encoding="utf-8") == tree.svg


@pytest.mark.parametrize(
    ("slip", "lesson"),
    [
        (lambda: ps.tree(HEARTS), "Compare it"),
        (lambda: ps.venn(FIRST, FIRST, FIRST, FIRST), "two or three events"),
        (lambda: ps.distribution(S["row 1"]), "count"),
        (lambda: ps.distribution(S["row 1"].hand).cdf("pair"), "no order"),
        (lambda: ps.distribution(S["row 1"].hand)[2], "not a value"),
        (lambda: ps.joint(FIRST, SECOND)[True], "Give 2 values"),
        (lambda: ps.tree(FIRST, given=HEARTS > 5), "cannot happen"),
    ],
)
def test_a_slip_gets_an_error_that_teaches(slip, lesson):
    with pytest.raises(ps.PokerSolitaireError, match=lesson):
        slip()
