from fractions import Fraction

import pytest

import pokersol_widget as ps
from tests.widgets.front_end import ENDING, ask, blocks, do, rows, words


@pytest.fixture
def w():
    widget = ps.explain(ps.Position(ENDING, card="9d"))
    do(widget, "square", square="E3")
    return widget


def at(widget, step):
    do(widget, "step", step=step)
    return widget.snapshot["panels"][0]


def test_the_answer_stays_hidden_until_after_the_guess():
    w = ps.explain(ps.Position(ENDING, card="9d"))
    assert w.snapshot["marks"]["squares"] == {}
    assert "E1" not in str(w.snapshot["panels"])
    w.square = "E3"
    assert "Your choice, E3, is not the best: E1 is." in words(w.snapshot["panels"][0])


def test_step_1_starts_from_the_reason_and_counts_what_a_line_is_playing_for(w):
    assert "chance of a full house in row 3" in words(w.snapshot["panels"][0])
    assert rows(w.snapshot["panels"][0])["Row 1"] == [
        "5♥ 6♠ 8♦ 9♣ 9♦\npair, 2 points",
        "5♥ 6♠ 8♦ 9♣\nstraight 15%",
    ]
    do(w, "line", line="row 1")
    # 5h 6s 8d 9c: of the 29 unseen cards, four are sevens and eleven make a pair.
    table = rows(w.snapshot["panels"][0])
    assert (table["Straight"], table["Pair"][:2]) == (["15", "4", "15%"], ["2", "11"])
    assert w.snapshot["marks"]["lines"]["row 1"] == {"figure": "15%", "text": "straight", "lit": True}


def test_step_1_offers_no_hand_that_the_card_in_hand_rules_out():
    game = ps.Game(seed=7)
    for _ in range(24):
        game.place(ps.strategies.flush_columns(game.position))
    w = ps.explain(game.position)
    at(w, 1)
    game.place(game.position.legal[0])
    shown = {name: mark["text"] for name, mark in w.snapshot["marks"]["lines"].items()}
    assert shown == {name: hand.label for name, hand in game.board.hands.items()}


def test_step_2_shows_the_hands_that_differ_and_their_outs(w):
    assert rows(at(w, 2))["Row 1 makes a straight"] == ["0%", "15%"]
    assert "four sevens towards a straight in row 1" in words(at(w, 2))
    assert w.snapshot["marks"]["squares"] == {"E1": {"note": "E1"}, "E3": {"ghost": "9d", "ring": True}}


def test_step_3_multiplies_exact_chances_where_they_are_short(w):
    at(w, 3)
    do(w, "line", line="row 1")
    table = rows(w.snapshot["panels"][0])
    assert table["Straight"] == ["0.0", "123/812 × 15 = 2.3"]
    assert table["Pair"][0] == "1 × 2 = 2.0"


def test_step_5_writes_each_value_on_its_square(w):
    assert rows(at(w, 5))["All ten lines"] == ["122.1", "120.0"]
    squares = w.snapshot["marks"]["squares"]
    assert {name: mark["note"] for name, mark in squares.items()} == {
        "E1": "122.1",
        "E3": "120.0",
        "A5": "114.4",
    }
    assert (squares["E1"]["tag"], squares["E3"]["tag"]) == ("best", "yours")


def test_the_trees_branches_add_up_to_their_root(w):
    shown = at(w, 6)
    assert len(blocks(shown, "deck")[0]["values"]) == 29
    do(w, "detail", value=True)
    shown = w.snapshot["panels"][0]
    (opened,) = (branch for branch in blocks(shown, "tree")[0]["branches"] if "children" in branch)
    values = [
        (Fraction(each["label"]), Fraction(each["value"].split(": ")[1].split()[0]))
        for each in opened["children"]
    ]
    assert sum(chance for chance, _ in values) == 1
    assert sum(chance * value for chance, value in values) == Fraction(97467, 812)


def test_each_step_says_whether_it_is_exact(w):
    early = ps.explain(ps.Game(seed=1).position)
    for step in range(1, 7):
        assert blocks(at(w, step), "title")[0]["badge"] == "exact"
        assert blocks(at(early, step), "title")[0]["badge"] == "estimated"


def test_the_last_card_can_be_explained():
    board = ps.Board.parse(ENDING).place("E1", "7c").place("E3", "Qd")
    w = ps.explain(ps.Position(board, card="2h"))
    # Rows of 15, 25, 25, 10 and 2; four flushes and a pair in the columns.
    assert "the game ends on 159" in [words(at(w, step)) for step in range(1, 7)][-1]


def test_a_step_or_a_square_that_is_not_there_is_refused(w):
    assert "already holds" in ask(w, "square", square="A1")
    with pytest.raises(ps.PokerSolitaireError, match="step"):
        w.step = 7
    assert (w.step, w.square) == (1, "E3")


@pytest.mark.parametrize(("button", "presses", "step"), [(-1, 4, 5), (-1, 9, 6), (0, 3, 0)])
def test_quick_presses_on_next_and_back_all_count_and_stop_at_the_ends(w, button, presses, step):
    action = blocks(w.snapshot["panels"][0], "steps")[0]["blocks"][button]
    press = action["request"] | {"snapshot": w.snapshot["number"]}
    for _ in range(presses):
        w._handle_custom_msg(press, [])
    assert (w.step, w.snapshot["message"]) == (step, "")
