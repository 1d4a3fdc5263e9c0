from math import comb, sqrt

import pytest

import pokersol_widget as ps
from tests.widgets.front_end import ask, blocks, do, rows


def test_the_sample_space_shrinks_with_each_card_picked_and_grows_back():
    w = ps.explore()
    for held, card in enumerate(["5h", "6h", "7h", "8h"], start=1):
        do(w, "pick", card=card)
        assert w.snapshot["space"]["total"] == f"{comb(52 - held, 5 - held):,}"
    assert rows(w.snapshot["odds"])["Flush"][:2] == ["7", "14.6%"]
    do(w, "into", line=False)
    do(w, "pick", card="2h")
    assert (w.seen, w.odds.ways["flush"], w.odds.total) == (("2h",), 6, 47)
    do(w, "pick", card="2h")
    do(w, "pick", card="8h")
    assert (w.line, w.seen) == (("5h", "6h", "7h"), ())


def test_frequencies_settle_on_the_exact_chance_and_a_change_clears_them():
    w = ps.explore("Ah Kh 7h 2h", seen="3h 4h", seed=1)
    do(w, "hand", hand="flush")
    for times in (1, 100, 10_000):
        do(w, "deal", times=times)
    assert sum(w.counts.values()) == 10_101
    share = w.counts["flush"] / 10_101
    assert share == pytest.approx(7 / 46, abs=4 * sqrt(7 / 46 * 39 / 46 / 10_101))
    assert blocks(w.snapshot["trials"], "settling")[0]["points"][-1] == [10_101, share]
    w.seen = "3h"
    assert sum(w.counts.values()) == 0


def test_a_sixth_card_and_too_many_deals_are_refused():
    w = ps.explore("Ah Kh Qh Jh Th")
    assert "line is full" in ask(w, "pick", card="2c")
    with pytest.raises(ps.PokerSolitaireError, match="1,000,000"):
        w.deal(10**9)
    w.deal(3)
    assert w.counts["royal flush"] == 3


def test_five_quick_presses_on_deal_all_count():
    w = ps.explore(seed=1)
    press = {"type": "deal", "times": 100, "snapshot": w.snapshot["number"]}
    for _ in range(5):
        w._handle_custom_msg(press, [])
    assert sum(w.counts.values()) == 500


def test_the_charts_axis_holds_a_frequency_far_above_a_tiny_exact_chance():
    w = ps.explore(seed=1)
    do(w, "hand", hand="royal flush")
    w.deal(100)
    assert "0.00015%" in [tick["label"] for tick in blocks(w.snapshot["trials"], "settling")[0]["ticks"]]
    w.line = "Ah Kh Qh Jh"
    while not w.counts["royal flush"]:
        do(w, "reset")
        w.deal(3)
    (chart,) = blocks(w.snapshot["trials"], "settling")
    assert chart["top"] >= chart["points"][-1][1] >= 1 / 3
