"""The hint, the coach and the review say the same about one move."""

import re
from fractions import Fraction

import pytest

import pokersol_widget as ps
from tests.analysis.advice import ODD_TABLE, played
from tests.widgets.front_end import ENDING, blocks, do, panel, rows, words

LINE = re.compile(r"row \d|column [A-I]\b")
#: With the nine of diamonds in hand, E1 loses 8/203 of a point.
NEARLY_LEVEL = "2c 2d Kh Qs -- / 6c 5d 5h 5s 9c / 4c Ad Ah As -- / 3c 6d 2h 8s 8h / 5c 7d 7h Js --"
SPREAD = "6d 3c -- 2c --/6s -- 7s 8s --/-- 9c Kc -- Qc/Td -- Kd Ac --/-- -- -- -- --"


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


@pytest.mark.parametrize("seed", range(36))
def test_the_explainers_words_and_tables_agree_and_add_up(seed):
    scoring, grid = ["american", "english", ODD_TABLE][seed % 3], "floating" if seed % 5 == 0 else "fixed"
    position = played(seed, 1 + seed % 23, careless=0.3, scoring=scoring, grid=grid).position
    hint = ps.hint(position)
    for square in {hint.square, position.legal[seed % len(position.legal)]}:
        w = ps.explain(position)
        w.square = square
        *lines, (_, totals) = rows(shown(w, 4)).items()
        squares = [head.split()[-1] for head in blocks(shown(w, 4), "table")[0]["head"][1:]]
        assert square in squares
        for at, each in enumerate(squares):
            assert sum(figure(cells[at]) for _, cells in lines) == figure(totals[at])
            assert figure(totals[at]) == pytest.approx(hint.expected[each], abs=0.051)
        for name, cells in lines[seed % 5 :: 5]:
            table = rows(shown(w, 3, kind="line", line=name))
            products = list(table.values())[: list(table).index(name)]
            assert [sum(map(figure, column)) for column in zip(*products, strict=True)] == list(
                map(figure, cells)
            )
        named = set(LINE.findall(hint.why(square)))
        if not named:
            continue
        *held, together = rows(shown(w, 1)).items()
        assert {name[0].lower() + name[1:] for name, _ in held} == named
        for direction in re.findall("the other four (row|column)s", hint.why(square)):
            named = {name[0].lower() + name[1:] for name, _ in lines if direction in name.lower()}
            assert together[0] == f"The five {direction}s expect"
        assert figure(together[1][0]) > figure(together[1][1])
        *above, (_, (best, other)) = rows(shown(w, 3)).items()
        assert (
            len(named) in (1, 5) or {name[0].lower() + name[1:] for name, _ in above[-len(named) :]} == named
        )
        assert figure(best) > figure(other)
        for step in (2, 5):
            table = rows(shown(w, step))
            (together,) = (
                label for label in table if re.fullmatch(r"(Row|Column|The five) .*expects?", label)
            )
            assert (
                len(named) == 5
                if "five" in together
                else set(LINE.findall(together[0].lower() + together[1:])) == named
            )
            best, other = map(figure, table[together])
            assert best > other
        bold = [row["cells"][0] for row in blocks(shown(w, 4), "table")[0]["rows"] if row.get("pressed")]
        assert {name[0].lower() + name[1:] for name in bold} == named


def test_a_card_kept_out_of_a_column_is_shown_with_the_column_that_it_starts():
    game = ps.Game(seed="qa2", grid="floating")
    for _ in range(3):
        game.place(ps.hint(game).square)
    named = set(LINE.findall(ps.hint(game).why()))
    table = rows(shown(ps.explain(game), 3))
    *above, (_, (best, other)) = table.items()
    assert len(named) > 1
    assert {name[0].lower() + name[1:] for name, _ in above[-len(named) :]} == named
    assert figure(best) > figure(other)


@pytest.mark.parametrize(
    ("cards", "card", "table", "square", "total"),
    [
        (
            "3h Qh -- -- --/-- -- 8d -- --" + "/-- -- -- -- --" * 3,
            "Kc",
            "american",
            "C3",
            "The five columns expect",
        ),
        (SPREAD, "Ts", "english", "A3", "All ten lines"),
    ],
)
def test_many_lines_are_shown_in_few_rows_and_still_add_up(cards, card, table, square, total):
    w = ps.explain(ps.Position(cards, card, table))
    w.square = square
    shown_rows = rows(shown(w, 3))
    labels = list(shown_rows)
    first = next(at for at, label in enumerate(labels) if label.startswith(("Row", "Column")))
    *parts, together = list(shown_rows.values())[first:]
    assert labels[-1] == total
    assert len(parts) <= 3
    assert [sum(map(figure, column)) for column in zip(*parts, strict=True)] == list(map(figure, together))


def test_a_played_move_is_compared_with_the_best_whichever_of_the_two_is_tried():
    game = ps.Game(cards="9d 7c 2h", start=ENDING)
    w = ps.PokerSolitaire(game, coach=True)
    do(w, "place", square="A5")
    do(w, "open_move", number=23)
    for square in ("A5", "E1"):
        do(w, "square", square=square)
        assert blocks(panel(w, "explainer"), "table")[0]["head"][1:] == ["On E1", "On A5"]
        assert "E1 beats A5" in words(panel(w, "explainer"))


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
