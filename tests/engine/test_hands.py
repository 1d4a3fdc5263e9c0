from collections import Counter
from itertools import combinations

import pytest
from phevaluator import evaluate_cards

import pokersol_widget as ps
from pokersol_widget import Hand

KNOWN_COUNTS = {
    Hand.ROYAL_FLUSH: 4,
    Hand.STRAIGHT_FLUSH: 36,
    Hand.FOUR_OF_A_KIND: 624,
    Hand.FULL_HOUSE: 3_744,
    Hand.FLUSH: 5_108,
    Hand.STRAIGHT: 10_200,
    Hand.THREE_OF_A_KIND: 54_912,
    Hand.TWO_PAIR: 123_552,
    Hand.PAIR: 1_098_240,
    Hand.HIGH_CARD: 1_302_540,
}
# phevaluator ranks hands from 1, the royal flush, to 7462. These are the sizes of its classes.
CLASS_SIZES = [1, 9, 156, 156, 1277, 10, 858, 858, 2860, 1277]


def test_all_hands_agree_with_another_evaluator_and_with_the_known_counts():
    by_strength = [None] + [
        hand for hand, size in zip(KNOWN_COUNTS, CLASS_SIZES, strict=True) for _ in range(size)
    ]
    deck = [ps.Card.parse(rank + suit) for rank in "23456789TJQKA" for suit in "cdhs"]
    ours = list(map(ps.classify, combinations(deck, 5)))
    theirs = [by_strength[evaluate_cards(*numbers)] for numbers in combinations(range(52), 5)]
    assert sum(one is not other for one, other in zip(ours, theirs, strict=True)) == 0
    assert Counter(ours) == KNOWN_COUNTS


@pytest.mark.parametrize(
    ("cards", "hand"),
    [
        ("As 2d 3c 4h 5s", Hand.STRAIGHT),
        ("Ac 2c 3c 4c 5c", Hand.STRAIGHT_FLUSH),
        ("Qs Kd Ac 2h 3s", Hand.HIGH_CARD),
        ("8s 9d 10c Jh Qs", Hand.STRAIGHT),
        ("Ah Kh Qh Jh Th", Hand.ROYAL_FLUSH),
    ],
)
def test_hands_that_other_evaluators_have_got_wrong(cards, hand):
    assert ps.classify(cards) is hand
    assert ps.classify(cards.split()) is hand


def test_a_repeated_card_is_an_error_that_names_it():
    names = ["Kh", "Kh", "2c", "5d", "9s"]
    for cards in (" ".join(names), names, [ps.Card.parse(name) for name in names]):
        with pytest.raises(ps.ParseError, match="king of hearts"):
            ps.classify(cards)


@pytest.mark.parametrize("cards", ["", "Ah Kh Qh Jh", "Ah Kh Qh Jh Th 9h"])
def test_only_five_cards_are_a_hand(cards):
    with pytest.raises(ps.PokerSolitaireError, match="A hand is five cards"):
        ps.classify(cards)


def test_hands_have_no_order():
    with pytest.raises(TypeError):
        sorted([Hand.FLUSH, Hand.STRAIGHT])


def test_the_named_tables_are_those_of_the_rule_books():
    assert [ps.AMERICAN[hand] for hand in KNOWN_COUNTS] == [100, 75, 50, 25, 20, 15, 10, 5, 2, 0]
    assert [ps.ENGLISH[hand] for hand in KNOWN_COUNTS] == [50, 30, 16, 10, 5, 12, 6, 3, 1, 0]
    assert ps.Scoring.parse(" British ") == ps.ENGLISH.replace(royal_flush=30)


def test_a_custom_table_scores_0_for_a_hand_that_it_does_not_name():
    table = ps.Scoring(pair=1, flush=-4)
    assert (table["One Pair"], table[Hand.FLUSH], table["full-house"]) == (1, -4, 0)
    assert ps.Scoring.parse({"flush": -4, Hand.PAIR: 1}) == ps.Scoring.parse("Pair: 1; flush = −4") == table
    assert ps.Scoring.parse(str(ps.Scoring())) == ps.Scoring()


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"pair": 1.5}, "whole number"),
        ({"pair": "2"}, "whole number"),
        ({"pair": True}, "whole number"),
        ({"pair": float("nan")}, "whole number"),
        ({"pair": 10**7}, "1,000,000"),
        ({"flushh": 1}, "'flushh' is not a hand"),
        ({"pair": 1, "one pair": 2}, "second time"),
        ("pair=1, pair=2", "twice"),
        ("pair=1.5", "not a point table"),
        ("royal=1,000", "not a point table"),
        ("french", "'american', 'english'"),
        (None, "not text"),
    ],
)
def test_a_bad_table_is_an_error_that_names_the_cause(table, cause):
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        ps.Scoring.parse(table)
