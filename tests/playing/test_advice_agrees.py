"""The hint, the coach and the review say the same about one move."""

import re
from fractions import Fraction

import pytest

import pokersol_widget as ps
from tests.analysis.advice import ODD_TABLE, played
from tests.widgets.front_end import blocks, do, panel, rows, words

#: With the nine of diamonds in hand, E1 loses 8/203 of a point.
NEARLY_LEVEL = "2c 2d Kh Qs -- / 6c 5d 5h 5s 9c / 4c Ad Ah As -- / 3c 6d 2h 8s 8h / 5c 7d 7h Js --"


def test_a_small_loss_reads_the_same_everywhere():
    game = ps.Game(cards="9d Tc Td", start=NEARLY_LEVEL)
    assert " 0.04 points" in ps.hint(game).why("E1")
    w = ps.PokerSolitaire(game, coach=True)
    do(w, "place", square="E1")
    assert " 0.04 points" in words(panel(w, "coach"))
    for _ in range(2):
        do(w, "place", square=str(ps.hint(game).square))
    do(w, "review")
    assert rows(panel(w, "review"))["Move 23: 9♦"][-1] == "0.04"
    assert "lost 0.04," in ps.review(game).summary()


def figure(text):
    """The number that ends a cell, exactly as it is shown."""
    return Fraction(text.split()[-1].replace("−", "-").replace(",", ""))


def shown(w, step, **request):
    w.step = step
    if request:
        do(w, **request)
    assert w.snapshot["message"] == ""
    return w.snapshot["panels"][0]


@pytest.mark.parametrize("seed", range(48))
def test_the_explainers_words_and_tables_agree_and_add_up(seed):
    scoring, grid = ["american", "english", ODD_TABLE][seed % 3], "floating" if seed % 5 == 0 else "fixed"
    position = played(seed, 1 + seed % 23, careless=0.3, scoring=scoring, grid=grid).position
    hint, w = ps.hint(position), ps.explain(position)
    for square in {hint.square, position.legal[seed % len(position.legal)]}:
        w.square = square
        *lines, total = rows(shown(w, 4)).items()
        assert sum(figure(cells[-1]) for _, cells in lines) == figure(total[1][-1])
        assert figure(total[1][-1]) == pytest.approx(hint.expected[square], abs=0.051)
        for name, cells in lines[seed % 5 :: 5]:
            *products, line_total = (row[-1] for row in rows(shown(w, 3, kind="line", line=name)).values())
            assert sum(map(figure, products)) == figure(line_total) == figure(cells[-1])
        for by_line in (False, True):
            step = shown(w, 5, kind="detail", value=by_line)
            for table in blocks(step, "table"):
                other, _, best = table["head"][-1].split()
                *parts, gap = (row["cells"][-1] for row in table["rows"])
                assert sum(map(figure, parts)) == figure(gap) < 0
                said = rf"({best} beats {other} by|{other} is) (about )?{gap[1:]} points"
                assert re.search(said, words(step))
                for family in re.findall(rf"{other} is better for ([a-z ]+),", words(step)) * (not by_line):
                    assert rows(step)[family.capitalize()][0] == other


@pytest.mark.parametrize("seed", range(8))
def test_the_best_next_cards_are_all_named_and_no_fraction_is_long(seed):
    position = played(seed, 19 + seed % 4).position
    w = ps.explain(position)
    values, step = ps.hint(position).by_next_card(), shown(w, 6)
    marked = {card: value["note"] for card, value in blocks(step, "deck")[0]["values"].items()}
    (top,) = {marked[card] for card in values if values[card] == max(values.values())}
    best = {card.symbol for card in values if marked[card] == top}
    (named,) = re.findall(rf"The best brings {re.escape(top)} \((.+?)\)", words(step))
    assert named == f"any of {len(best)} cards" or set(re.split(", | or ", named)) == best
    if ps.hint(position).exact:
        assert not re.search(r"/\d{4}", str(shown(w, 6, kind="detail", value=True)))


@pytest.mark.parametrize("seed", range(8))
def test_a_reviews_figures_add_up(seed):
    review = ps.review(played(seed, 25 if seed < 2 else 5 + seed, scoring=["american", "english"][seed % 2]))
    start, luck, loss, end = map(figure, re.findall(r"\d+(?:\.\d+)?", review.summary()))
    assert start + (-luck if "took away" in review.summary() else luck) - loss == end
    assert float(luck) == pytest.approx(abs(review.luck), abs=0.151)
