from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokersol_widget as ps
from pokersol_widget.analysis.chance import orders
from pokersol_widget.analysis.chance.outs import outs as helpful_cards
from pokersol_widget.engine.cards import DECK
from pokersol_widget.playing.odds_panel import OddsChoice, odds_scene

HAND_COUNTS = (1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4)

# Line, seen, the hands that are possible, and the mean under the American, English and British tables.
WORKED = [
    ("Ah Kh 7h 2h", "", "high_card 9/16 pair 1/4 flush 3/16", "17/4 19/16 19/16"),
    ("Ah Kh 7h 2h", "3h 4h", "high_card 27/46 pair 6/23 flush 7/46", "82/23 47/46 47/46"),
    ("Ah Kh 7h 2h", "3c 4d", "high_card 25/46 pair 6/23 flush 9/46", "102/23 57/46 57/46"),
    (
        "5h 6h 7h 8h",
        "",
        "high_card 7/16 pair 1/4 straight 1/8 flush 7/48 straight_flush 1/24",
        "101/12 179/48 179/48",
    ),
    (
        "Ts Js Qs Ks",
        "",
        "high_card 7/16 pair 1/4 straight 1/8 flush 7/48 straight_flush 1/48 royal_flush 1/48",
        "143/16 199/48 179/48",
    ),
    ("5c 6d 8h 9s", "7c Kd Kh", "high_card 2/3 pair 4/15 straight 1/15", "23/15 16/15 16/15"),
    ("Ac 2d 3h 4s", "", "high_card 2/3 pair 1/4 straight 1/12", "7/4 5/4 5/4"),
    ("Qc Kd Ah 2s", "", "high_card 3/4 pair 1/4", "1/2 1/4 1/4"),
    ("8c 8d Kh Ks", "8h 2c", "two_pair 43/46 full_house 3/46", "145/23 159/46 159/46"),
    (
        "7c 7d 7h",
        "2s 2d Kc",
        "three_of_a_kind 926/1035 full_house 64/1035 four_of_a_kind 1/23",
        "38/3 6916/1035 6916/1035",
    ),
]
TABLES = ("american", "english", "british")


@st.composite
def lines_and_unseen(draw):
    """Small decks, often of few suits or near ranks, so that the rare hands turn up."""
    suits = draw(st.sampled_from(["h", "hs", "cdhs"]))
    ranks = draw(st.sampled_from([range(2, 15), range(9, 15), (14, 2, 3, 4, 5, 6)]))
    pool = draw(st.permutations([card for card in DECK if card.suit in suits and card.rank in ranks]))
    held = draw(st.integers(0, 5))
    return tuple(pool[:held]), sorted(pool[held : draw(st.integers(5, 15))])


def enumerated(line, unseen):
    ways, outs = Counter(), {hand: set() for hand in ps.Hand}
    for rest in combinations(unseen, 5 - len(line)):
        hand = ps.classify(line + rest)
        ways[hand] += 1
        outs[hand].update(rest)
    return ways, outs


def assert_matches_enumeration(line, unseen):
    odds = ps.odds(line, seen=[card for card in DECK if card not in unseen])
    ways, outs = enumerated(line, unseen)
    assert odds.ways == {hand: ways[hand] for hand in ps.Hand}
    assert odds.total == ways.total()
    assert {hand: odds.outs(hand) for hand in ps.Hand} == {hand: tuple(sorted(outs[hand])) for hand in outs}


@given(lines_and_unseen())
def test_ways_and_outs_match_enumeration_on_small_decks(case):
    assert_matches_enumeration(*case)


@pytest.mark.parametrize("text", ["Ah Kh", "As 2s", "9c 9d", "5h 6d 9s", "Ac Ad Ah As", "Td Jd Qd Kd Ad"])
def test_ways_and_outs_match_enumeration_on_a_whole_deck(text):
    line = ps.parse_cards(text)
    assert_matches_enumeration(line, [card for card in DECK if card not in line])


def test_an_empty_line_has_the_textbook_counts():
    odds = ps.odds("")
    assert tuple(odds.ways.values()) == HAND_COUNTS
    assert odds.total == 2598960
    assert sum(odds.values()) == 1


@pytest.mark.parametrize(("line", "seen", "chances", "means"), WORKED)
def test_worked_lines_have_their_chances_and_means(line, seen, chances, means):
    odds, words = ps.odds(line, seen=seen), chances.split()
    possible = {str(hand): str(chance) for hand, chance in odds.items() if chance}
    assert possible == dict(zip(words[::2], words[1::2], strict=True))
    assert [str(odds.mean(table)) for table in TABLES] == means.split()


def test_a_random_line_has_the_worked_mean_and_variance():
    odds = ps.odds("")
    assert [str(10 * odds.mean(table)) for table in TABLES] == [
        "936605/64974",
        "166251/21658",
        "498733/64974",
    ]
    assert [str(odds.variance(table)) for table in TABLES] == [
        "104303853443/16886482704",
        "87149521059/46906896400",
        "783326055251/422162067600",
    ]


def test_seen_cards_may_repeat_the_line_or_be_a_board_or_a_position():
    board = ps.Board().place("A1", "Ah").place("B2", "3h")
    assert len(ps.odds("Ah Kh", seen="Ah Kh 3h").unseen) == 49
    assert len(ps.odds("Ah Kh", seen=board).unseen) == 49
    assert len(ps.odds("Ah Kh", seen=ps.Position(board, card="4h")).unseen) == 48


def test_equal_odds_hash_alike():
    assert len({ps.odds("Ah Kh"), ps.odds("kh, ah"), ps.odds("Ah Ks")}) == 2


def test_an_event_is_counted_among_the_ways_that_meet_its_condition():
    def has_ace(cards):
        return any(card.rank == 14 for card in cards)

    odds = ps.odds("Kh Kd 2c")
    assert odds.chance(has_ace) == 1 - Fraction(comb(45, 2), comb(49, 2))
    # With an ace, two pair is either two aces or an ace and a two.
    assert odds.chance("two pair", given=has_ace) == Fraction(6 + 4 * 3, comb(49, 2) - comb(45, 2))
    assert odds.chance(has_ace, given="full house") == 0
    assert odds.chance("four of a kind") == Fraction(1, comb(49, 2))


def test_every_order_of_the_cards_to_come_is_equally_likely():
    odds = ps.odds("Ah Kh 7h")
    assert odds.chance(lambda c: c[3].suit == "h") == Fraction(10, 49)
    assert odds.chance(lambda c: c[4].suit == "h", given=lambda c: c[3].suit == "h") == Fraction(9, 48)


#: Each reads the cards in a different way.
EVENTS = [
    lambda c: c[4].suit == "h",
    lambda c: [card.rank for card in c] == sorted(card.rank for card in c),
    lambda c: any(card.rank == 14 and card.suit == "h" for card in c[2:]),
    lambda c: c[3].rank > c[4].rank or c[2].suit == "s",
    lambda c: "Ah" in c,
    lambda c: c[3] != ps.Card("Ks"),
    lambda c: c[2] < c[4],
    lambda c: str(next(reversed(c))) in {"Ah", "2s"},
    lambda c: ps.classify(c) == "pair" and c[3].rank == c[4].rank,
    lambda c: ps.classify(list(c)) == "high_card",
    lambda c: True,
]


@given(lines_and_unseen(), st.sampled_from(EVENTS), st.sampled_from(EVENTS))
def test_any_event_matches_a_count_of_every_order(case, event, condition):
    line, unseen = case[0], case[1][-7:]
    deals = [line + rest for rest in permutations(unseen, 5 - len(line))]
    if cases := [*filter(condition, deals)]:
        odds = ps.odds(line, seen=[card for card in DECK if card not in unseen])
        assert odds.chance(event, given=condition) == Fraction(sum(map(event, cases)), len(cases))


@pytest.mark.parametrize(
    "event", [lambda c: c[0].suit == "h", lambda c: "2c" in c, lambda c: ps.classify(c) == "pair"]
)
def test_an_event_that_reads_little_is_not_tried_on_every_order(event):
    calls = []
    ps.odds("", seen=DECK[20:]).chance(lambda c: calls.append(0) or event(c))
    assert len(calls) < comb(20, 5) * 120 / 10


def test_of_too_many_orders_only_an_event_that_depends_on_them_is_refused(monkeypatch):
    monkeypatch.setattr(orders, "MAX_ORDERS", 100)
    odds = ps.odds("", seen=DECK[7:])
    assert odds.chance(lambda c: min(c) == "2c") == Fraction(5, 7)
    with pytest.raises(ps.PokerSolitaireError, match="2,520 orders are too many"):
        odds.chance(lambda c: c[0] < c[1])


@given(lines_and_unseen())
def test_a_card_helps_only_if_some_way_to_the_hand_has_it(case):
    line, unseen = case
    if 0 < len(line) < 5:
        for hand, in_a_way in enumerated(line, unseen)[1].items():
            helpful = set(helpful_cards(line, hand, unseen))
            if len(line) == 4 or "straight" in str(hand) or "flush" in str(hand):
                assert helpful == in_a_way
            else:
                assert helpful == {card for card in in_a_way if card.rank in [held.rank for held in line]}


def test_the_panel_does_not_ring_the_last_king_for_three_of_a_kind():
    board = "4s 7h 5d 7c --/Ks 9h Td 5c --/6s -- Jd Kc --/-- -- Kd -- --/-- -- Qd -- --"
    _, ringed = odds_scene(ps.Position(board, card="2c"), OddsChoice("row 3", ps.Hand.THREE_OF_A_KIND))
    assert sorted(ringed) == list(ps.parse_cards("6c 6d 6h Jc Jh Js"))


@pytest.mark.parametrize(
    ("outs", "unseen", "draws", "at_least", "chance"),
    [
        (1, 52, 25, 1, "25/52"),
        (4, 33, 6, 1, "779/1364"),
        (1, 33, 6, 1, "2/11"),
        (13, 52, 25, 5, "9795133/11269096"),
        (4, 52, 25, 4, "506/10829"),
        (np.int64(4), 33.0, 6, 1, "779/1364"),
    ],
)
def test_chance_to_draw_has_the_worked_answers(outs, unseen, draws, at_least, chance):
    assert ps.chance_to_draw(outs=outs, unseen=unseen, draws=draws, at_least=at_least) == Fraction(chance)


def test_chance_to_draw_matches_enumeration_at_every_edge():
    for unseen in range(6):
        for outs, draws, at_least in np.ndindex(unseen + 1, unseen + 1, unseen + 2):
            hits = [sum(card < outs for card in drawn) for drawn in combinations(range(unseen), draws)]
            expected = Fraction(sum(count >= at_least for count in hits), len(hits))
            assert ps.chance_to_draw(outs=outs, unseen=unseen, draws=draws, at_least=at_least) == expected


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ps.odds("2c 3c 4c 5c 6c 7c"), "at most five cards"),
        (lambda: ps.odds("Ah Ah"), "appears twice"),
        (lambda: ps.odds("Ah", seen="1x"), "'1x'"),
        (lambda: ps.odds("Ah", seen=DECK[3:]), "needs 4 more cards, and the deck has 3 unseen"),
        (lambda: ps.odds("Ah")["flash"], "'flash' is not a hand"),
        (lambda: ps.odds("Ah").outs("flash"), "'flash' is not a hand"),
        (lambda: ps.odds("Ah").mean("french"), "not a point table"),
        (lambda: ps.odds("Ah").chance(True), "True is not an event"),
        (lambda: ps.odds("Ah Ad 2c 3c").chance("pair", given="flush"), "'flush' never holds"),
        (lambda: ps.chance_to_draw(outs=9, unseen=8, draws=1), "outs=9 is more than unseen=8"),
        (lambda: ps.chance_to_draw(outs=1, unseen=8, draws=9), "draws=9 is more than unseen=8"),
        (lambda: ps.chance_to_draw(outs=-1, unseen=8, draws=1), "outs cannot be -1"),
        (lambda: ps.chance_to_draw(outs=1, unseen=8, draws=1.5), "draws cannot be 1.5"),
        (lambda: ps.chance_to_draw(outs=1, unseen=10**9, draws=1), "0 to 1,000"),
        (
            lambda: ps.chance_to_draw(outs=1, unseen=8, draws=1, at_least=float("nan")),
            "at_least cannot be nan",
        ),
    ],
)
def test_an_impossible_argument_gets_an_error_that_names_the_cause(call, cause):
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        call()


def test_the_display_shows_unreduced_ways_and_says_that_hands_are_exclusive():
    html = ps.odds("5h 6h 7h 8h")._repr_html_()
    for text in ("Filled at random", "2 of 48", "1/24", "4.2%", "1 in 24", "4♥ 9♥", "7 of 48"):
        assert text in html
    assert "The 2 ways to a straight flush are not counted again" in html
    assert "Full house" not in html


def test_a_finished_line_is_named():
    odds = ps.odds("Ah Ad 2c 2d 2s")
    assert "The line is finished: full house." in odds._repr_html_()
    assert repr(odds) == "<Odds of Ah Ad 2c 2d 2s, filled at random from 47 unseen: full house 1, of 1 way>"
