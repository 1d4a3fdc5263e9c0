"""Calls that a newcomer makes by analogy. Each either works or says what does."""

import copy
import pickle

import pytest

import pokersol_widget as ps

GAME = ps.Game(seed=7)


def test_a_constructor_reads_the_text_that_parse_reads():
    assert ps.Card("Ah") == ps.Card(14, "h") == ps.Card(ps.Card("ace of hearts")) == "Ah"
    assert ps.Square("c3") == ps.Square("C", 3) == ps.Square(ps.Square("C3")) == "C3"
    assert ps.Hand("Flush") is ps.Hand.FLUSH
    assert ps.Hand("Three of a kind") is ps.Hand.THREE_OF_A_KIND
    assert ps.Scoring("english") == ps.ENGLISH
    assert ps.Scoring({"pair": 1}).points == (0, 1, 0, 0, 0, 0, 0, 0, 0, 0)
    assert ps.Scoring("english", flush=9).points == (0, 1, 3, 6, 12, 9, 10, 16, 30, 50)
    values = [ps.Card("Ah"), ps.Square("C3"), ps.Hand("pair"), ps.Scoring("english")]
    assert pickle.loads(pickle.dumps(values)) == copy.deepcopy(values) == values


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: ps.Game(GAME.cards), "cards="),
        (lambda: ps.Game([str(card) for card in GAME.cards]), "cards="),
        (lambda: ps.Game(GAME.card), "cards="),
        (lambda: ps.Game(ps.ENGLISH), "scoring="),
        (lambda: ps.Game({"pair": 1}), "scoring="),
        (lambda: ps.Game(GAME), "start="),
        (lambda: ps.Game(GAME.board), "start="),
        (lambda: ps.Game(GAME.position), "start="),
        (lambda: ps.Game(iter(GAME.cards)), "seed=7"),
        (lambda: ps.play(seed=ps.ENGLISH), "scoring="),
        (lambda: ps.simulate(ps.strategies.greedy, games=1, seed=ps.strategies.random), "seed=7"),
        (lambda: ps.Card("A", "h"), "Card..Ah"),
        (lambda: ps.Card(14), "Card..Ah"),
        (lambda: ps.Card("Ax"), "'Ah'"),
        (lambda: ps.Square(3, 3), "'C3'"),
        (lambda: ps.Square(3), "'C3'"),
        (lambda: ps.Hand("Flosh"), "flush"),
        (lambda: ps.Scoring("french"), "'english'"),
        (lambda: ps.Board("floating"), "grid="),
        (lambda: ps.Board(str(GAME.board)), "Board.parse"),
    ],
)
def test_a_slip_is_told_what_would_work(call, advice):
    with pytest.raises(ps.PokerSolitaireError, match=advice):
        call()


@pytest.mark.parametrize("seed", [("class", 3), [1, 2], 1.5, {"week": 3}, "english", ()])
def test_other_values_are_seeds_by_their_text(seed):
    assert ps.Game(seed).cards == ps.Game(str(seed)).cards
