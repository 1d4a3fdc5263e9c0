import json
from pathlib import Path

import pytest

import pokersol_widget as ps

#: Ten deals, with the best scores that a far longer search by another program found.
DEALS = json.loads((Path(__file__).parents[1] / "samples" / "best_grids.json").read_text())
HIGH_CARDS = [rank + suit for rank in "TJQKA" for suit in "cdhs"] + ["2c", "3c", "4c", "5c", "7d"]


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: f"{deal['scoring']} {deal['score']}")
def test_the_search_matches_a_far_longer_one(deal):
    board = ps.best_grid(deal["cards"], deal["scoring"])
    assert sorted(board.cards) == sorted(ps.parse_cards(deal["cards"]))
    assert board.score(deal["scoring"]) >= deal["score"]


@pytest.mark.parametrize(
    ("table", "most"),
    [({"royal_flush": 1_000_000}, 4_000_000), ({"four_of_a_kind": 128}, 5 * 128), ({"high_card": -128}, 0)],
)
def test_a_custom_table_gets_the_most_that_the_cards_allow(table, most):
    assert ps.best_grid(HIGH_CARDS, table).score(table) == most


def test_a_game_brings_its_table_and_the_order_of_the_cards_does_not_matter():
    deal = DEALS[1]
    game = ps.Game(cards=deal["cards"], scoring=deal["scoring"], grid="floating")
    while not game.is_over:
        game.place(game.position.legal[0])
    assert ps.best_grid(game) == ps.best_grid(game.cards[::-1], "english") == ps.best_grid(game.position)
    assert not game.assisted


def test_a_look_at_the_cards_to_come_is_help():
    game = ps.Game(cards=DEALS[0]["cards"])
    assert ps.best_grid(game).score() >= DEALS[0]["score"]
    assert game.assisted


@pytest.mark.parametrize("cards", ["Ah Kh", ps.Board(), [*HIGH_CARDS, "8d"], [*HIGH_CARDS[:24], "Tc"], 7])
def test_anything_but_25_different_cards_is_refused(cards):
    with pytest.raises(ps.PokerSolitaireError, match="card"):
        ps.best_grid(cards)
