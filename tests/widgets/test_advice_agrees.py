"""The hint, the coach and the review say the same about one move."""

import pokersol_widget as ps
from tests.widgets.front_end import do, panel, rows, words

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
