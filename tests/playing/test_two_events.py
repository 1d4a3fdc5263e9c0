import random
from fractions import Fraction

import pytest

import pokersol_widget as ps
from tests.widgets.front_end import ENDING, ask, blocks, do, requests_in, rows


def whole(widget):
    return {"blocks": widget.snapshot["panels"]}


def played(moves, grid="fixed"):
    game = ps.Game(3, grid=grid)
    for _ in range(moves):
        game.place(ps.strategies.flush_columns(game.position))
    return game


def test_it_opens_on_two_hearts_in_a_row():
    w = ps.two_events()
    assert {name: cells[0].split()[0] for name, cells in rows(whole(w)).items()} == {
        "P(A)": "1/4",
        "P(B)": "1/4",
        "P(A and B)": "1/17",
        "P(A or B)": "15/34",
        "P(A given B)": "4/17",
        "P(B given A)": "4/17",
    }
    assert "P(A) × P(B) is 1/16 (0.0625), but P(A and B) is 1/17 (0.0588)" in w.snapshot["announcement"]
    do(w, "asks", letter="B", value="ace")
    assert "are independent" in w.snapshot["announcement"]


@pytest.mark.parametrize(
    "board",
    [ps.Position(ENDING, "9d"), played(14), played(25), played(2, "floating"), played(12, "floating")],
    ids=["ending", "middle", "full", "unsettled", "floating"],
)
def test_the_python_on_show_gives_the_figures_on_show(board):
    w, rng = ps.two_events(board, seen="2s" * isinstance(board, ps.Position)), random.Random(1)
    for _ in range(8):
        printed, names = [], {}
        *lines, last = blocks(whole(w), "copy")[0]["text"].splitlines()
        exec("\n".join(lines), {"print": lambda *values, to=printed: to.append(values)}, names)
        shown = [cells[0].split()[0] for cells in rows(whole(w)).values() if cells[0] != "undefined"]
        for chance, words in zip(printed[0], shown, strict=True):
            assert isinstance(chance, Fraction)
            assert chance == (Fraction(words) if "/" in words else pytest.approx(float(words), rel=0.005))
        assert printed[1] == ("are independent" in blocks(whole(w), "text")[0]["text"],)
        assert eval(last, names).alt == blocks(whole(w), "picture")[0]["alt"]

        menu = rng.choice(blocks(whole(w), "menu"))
        do(w, menu["request"]["type"], letter=menu["request"]["letter"], value=rng.choice(menu["options"])[0])
        for asks in rng.sample([*requests_in([blocks(whole(w), kind) for kind in ("action", "table")])], 3):
            do(w, asks["type"], **{name: value for name, value in asks.items() if name != "type"})


def test_deals_settle_on_the_exact_chances_and_a_new_event_clears_them():
    w = ps.two_events(seed=1)
    w.choose("B", "the next 2 cards", "hearts")
    w.deal(20_000)
    assert (sum(w.counts.values()), w.counts[True, False]) == (20_000, 0)
    for exact, dealt in rows(whole(w)).values():
        assert float(dealt) == pytest.approx(Fraction(exact.split()[0]), abs=0.02)
    do(w, "about", letter="A", value="row 1")
    assert not any(w.counts.values())


def test_the_last_deals_cards_are_those_that_were_counted():
    w = ps.two_events(seed=1)
    for _ in range(12):
        before = w.counts
        w.deal()
        outcome = tuple(each["cards"][0].endswith("h") for each in blocks(whole(w), "cards"))
        assert w.counts[outcome] == before[outcome] + 1


def test_a_choice_that_is_not_on_offer_changes_nothing():
    w = ps.two_events()
    with pytest.raises(ps.PokerSolitaireError, match="'flush' is not a choice here"):
        w.choose("A", "the first card", "flush")
    assert str(w.events[0]) == "the first card is a heart"


@pytest.mark.parametrize(("grid", "line"), [("fixed", "row 2"), ("floating", "row 9")])
def test_the_odds_panel_opens_it_on_the_game_in_play_which_is_then_assisted(grid, line):
    w = ps.play(grid=grid)
    w.game.place("E5")
    w.odds_line = line
    assert ("two_events" in w.snapshot["questions"], w.game.assisted) == (True, False)
    do(w, "two_events")
    assert w.game.assisted
    assert w._beneath["snapshot"]["announcement"].startswith(f"A: {line} makes")
    assert "50 unseen cards" in str(w._beneath)


def test_a_class_board_neither_offers_nor_opens_it():
    w = ps.play(seed=1, allow_help=False, show_odds=True)
    assert {"type": "two_events"} not in list(requests_in(w.snapshot))
    assert "allows no" in ask(w, "two_events")
    assert (w._beneath, w.game.assisted) == ({}, False)


def test_the_explorer_opens_it_on_its_own_cards():
    w = ps.explore("Ah Kh 7h 2h", seen="3h 4h")
    [link] = (asks["link"] for asks in requests_in(w.snapshot) if asks["type"] == "open")
    do(w, "open", link=link)
    assert rows({"blocks": w._beneath["snapshot"]["panels"]})["P(A)"][0].startswith("7/46")
