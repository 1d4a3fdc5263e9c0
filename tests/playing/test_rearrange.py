import pytest

import pokersol_widget as ps
from tests.widgets.front_end import ask, do, words

#: Row 1 is one heart short of a flush, and that heart is on A2.
CARDS = "2h 5h 9h Jh 3c  Kh 4d 7s Tc Qd  6c 8d As 3s 7d  9c Js 2d 6s 8s  Ts Qc 4c Ad 5d"


def test_two_presses_swap_two_cards_and_the_lines_are_scored_again():
    w = ps.rearrange(CARDS)
    assert w.score == 0
    do(w, "square", square="E1")
    assert list(w.snapshot["marks"]["squares"]) == ["E1"]
    do(w, "square", square="A2")
    assert (w.board["E1"], w.board["A2"], w.score) == ("Kh", "3c", 20)
    assert w.snapshot["board"]["results"]["row 1"] == {"hand": "flush", "points": 20}
    assert "gained 20 points" in words(w.snapshot["panels"][0])
    do(w, "restart")
    assert w.score == 0
    do(w, "undo")
    assert w.score == 20


def test_the_same_card_twice_and_a_bad_square_change_nothing():
    w = ps.rearrange(CARDS)
    for _ in range(2):
        do(w, "square", square="E1")
    with pytest.raises(ps.PokerSolitaireError, match="off the grid"):
        w.swap("A1", "F1")
    assert w.board.cards == ps.parse_cards(CARDS)
    assert "squares" not in w.snapshot["marks"]
    assert "no swap" in ask(w, "undo")


def test_the_best_found_can_be_looked_at_and_then_matched():
    w = ps.rearrange(CARDS)
    do(w, "show_best", value=True)
    shown = w.snapshot["board"]["cards"]
    assert w.board.cards == ps.parse_cards(CARDS)
    for square, card in shown.items():
        w.swap(square, next(at for at, held in w.board.items() if held == card))
    assert w.board == ps.best_grid(CARDS)
    assert "matched" in words(w.snapshot["panels"][0])
