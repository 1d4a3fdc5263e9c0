"""The principles that a hint cites, held against the cards and against the forecast."""

import re
import statistics
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget import Principle
from pokersol_widget.analysis.hints.sentences import fault
from tests.analysis.advice import ODD_TABLE, board, played
from tests.benchmarks.bench_reasons import FIGURE

PAGE = (Path(__file__).parents[3] / "docs" / "principles.md").read_text(encoding="utf-8")
EXAMPLE = re.compile(
    r"## (?P<label>.+)\n\n\*\*(?P<rule>[^*]+)\*\*\n\n```text\n(?P<position>[^`]+)```\n\n"
    r"`hint.why\(\"(?P<square>..)\"\)`: (?P<words>(?:.+\n)+)"
)
SETS = ["pair", "two_pair", "three_of_a_kind", "full_house", "four_of_a_kind"]
#: The hands that must bring the best square more points, if a principle is to be cited.
SUPPORTED_BY = {
    Principle.KEEP_SUITS: ["flush"],
    Principle.GATHER_RANKS: SETS,
    Principle.BUILD_STRAIGHTS: ["straight"],
    Principle.SUITED_NEIGHBOURS: ["straight_flush", "royal_flush"],
}


@pytest.fixture(scope="module")
def mistakes():
    found = []
    for seed in range(96):
        scoring, grid = ["american", "english", ODD_TABLE][seed % 3], "floating" if seed % 5 == 0 else "fixed"
        hint = ps.hint(played(seed, 1 + seed % 23, careless=0.3, scoring=scoring, grid=grid).position)
        wrong = [square for square in hint.expected if hint.is_mistake(square)]
        found += [(hint, square) for square in dict.fromkeys(wrong[:1] + wrong[-1:])]
    return found


def test_the_page_of_principles_shows_each_as_the_engine_gives_it():
    examples = list(EXAMPLE.finditer(PAGE))
    assert [example["label"] for example in examples] == [principle.label for principle in Principle]
    for example, principle in zip(examples, Principle, strict=True):
        hint = ps.hint(ps.Position.parse(example["position"]))
        assert example["rule"].split() == principle.rule.split()
        assert hint.principles(example["square"])[0] is principle
        assert hint.why(example["square"]).split() == example["words"].split()


def test_a_five_of_hearts_is_kept_away_from_a_seven_of_diamonds():
    hint = ps.hint(ps.Position(board("7d"), "5h"))
    assert (
        "shares neither suit nor rank with the 7♦, so keep it out of that card’s row and column" in hint.why()
    )
    assert hint.principles("B1")[0] is hint.principles()[0] is Principle.KEEP_APART
    assert hint.principles("B2") == hint.principles("E5") == ()


def test_a_bigger_hand_on_the_other_square_is_not_called_the_lesser():
    cards = "9h 9s 9d 4c -- / Kh Ks -- Kc 2d / 3h 5s Qd Qc Qs / Jh Js 6d 7c 8h / -- 2s Ad Ac Td"
    # The full house pays 25, in a row whose three nines had 10 already.
    why = ps.hint(ps.Position(cards, "4h")).why("E1")
    assert "for a sure 20; on E1 it completes a full house in row 1, but that adds only 15." in why


@pytest.mark.parametrize(
    "case",
    [
        "4c -- 8c Ac -- / 4d 9d Qd 5d 2d / 3s -- -- -- 6s / -- Th Qh Ah 6h / -- Jd Qc -- 6d;"
        "2h;american;E1;on E1 it completes a full house in column E, but so would 2 other cards",
        "5s 9s 8s 6s Ks / -- Ad -- 2d Td / 5c Qc 8c -- -- / Jh -- 8h 7h Th / Jc As -- 7d --;"
        "2h;american;B4;on B4 it completes a flush in row 4",
        "-- Qd Th Ts -- / 4c -- -- 3s -- / -- 8d -- 6s -- / Ac Jd -- As -- / -- -- 5h -- --;"
        "Td;american;B5;fourth diamond in column B, one card from a straight flush",
        "5c 2d -- 5s -- / -- Ad -- -- -- / -- -- -- 8s -- / -- -- 7h -- -- / -- -- Th -- --;"
        "Ks;english;D2;on D2 it is the third spade in column D",
        "4c 9d 4d -- -- / 6s Qd 6h Qc Qh / 5d Th -- 6d -- / 8c -- 3s Ac -- / -- Jd 2d Ah --;"
        "2h;english;E3;E5 also pairs the two in row 5",
    ],
)
def test_a_reason_admits_what_either_square_plainly_does_well(case):
    *position, square, said = case.split(";")
    assert said in ps.hint(ps.Position(*position)).why(square)


def test_a_draw_is_not_said_to_pay_more_than_a_line_that_loses_the_same_hand():
    # E5 and E3 each rule out three of a kind in their rows.
    cards = "8c Qd Th Ts Qs / 4c 5d 3h 3s Qh / 6c 8d Ah 6s -- / Ac Jd Jh As Ad / -- Td 5h Ks --"
    why = ps.hint(ps.Position(cards, "2h", "english")).why("E3")
    assert "rules out three of a kind in row 3" in why
    assert "pays more" not in why


def test_a_pair_that_both_squares_make_is_credited_to_neither():
    hint = ps.hint(ps.Position(board("5s Ad Kd 6c 7c", "Js 8s"), "8c", "english"))
    assert hint.square == "B3"
    assert "pairs the eight" not in hint.why("C2")


def test_a_count_of_ways_stands_beside_the_one_hand_that_it_counts():
    cards = board("3h 6d 2h", "7h 6h -- -- 9h", "Kd Qs Jd Td Ah", "Kc 6s", "3d -- 2d")
    # Two twos and two threes are unseen, which fill a full house in 2 × 2 ways. The flush has 35.
    why = ps.hint(ps.Position(cards, "As", "english")).why("E5")
    assert "rules out a full house in row 5 (2♦ 3♦), which has 4 ways" in why


def test_the_next_card_that_decides_the_matter_is_named():
    hint = ps.hint(ps.Position(board("-- -- -- 7s", "4c 4d -- 4s", "Jc", "3c 3d", "-- -- -- 8s"), "6h"))
    lead = hint.by_next_card("C3")["6s"] - hint.by_next_card("C1")["6s"]
    assert f"the 6♠: if it comes next, that lead grows to {lead:.1f}" in hint.why("C1")


def test_a_principle_is_cited_only_where_the_forecast_supports_it(mistakes):
    def points(hint, square, hands):
        table = hint.position.scoring
        lines = hint.forecast(square).values()
        return sum(line[hand] * (table[hand] - table["high_card"]) for line in lines for hand in hands)

    cited = [(*mistake, each) for mistake in mistakes for each in mistake[0].principles(mistake[1])]
    assert {principle for *_, principle in cited} >= set(Principle) - {Principle.SUITED_NEIGHBOURS}
    for hint, square, principle in cited:
        if hands := SUPPORTED_BY.get(principle):
            assert points(hint, hint.square, hands) > points(hint, square, hands), hint.why(square)


def test_what_a_reason_says_of_a_line_is_true_of_its_cards(mistakes):
    checked = 0
    for hint, square in mistakes:
        text, position = hint.why(square), hint.position
        for hands, name, shown in re.findall(r"rules out ([a-z ,]+) in (\w+ \w) \((.+?)\)", text):
            held = position.board.lines[name]
            assert set(ps.parse_cards(shown)) == set(held), text
            for hand in re.split(", | and ", hands):
                assert ps.odds(held, seen=position).ways[hand.removeprefix("a ")], text
                assert not ps.odds([*held, hint.card], seen=position).ways[hand.removeprefix("a ")], text
            checked += 1
        for hand, name in re.findall(r"completes (?:a )?([a-z ]+) in (\w+ \w)", text):
            assert ps.classify([*position.board.lines[name], hint.card]).label == hand, text
            checked += 1
        for shown in re.findall(r"neither suit nor rank with the (.+?),", text):
            for card in ps.parse_cards(shown.replace(" or", "")):
                assert card.suit != hint.card.suit, text
                assert card.rank != hint.card.rank, text
            checked += 1
    assert checked > 30


def test_a_table_that_pays_nothing_for_flushes_never_advises_keeping_a_suit():
    for seed in range(12):
        hint = ps.hint(played(seed, 4 + seed, scoring="pair=2, two_pair=5, full_house=25").position)
        assert all("flush" not in hint.why(square).split(". ")[0] for square in hint.expected)
        assert all(Principle.KEEP_SUITS not in hint.principles(square) for square in hint.expected)


def test_with_no_principle_the_words_say_so(mistakes):
    assert {bool(hint.principles(square)) for hint, square in mistakes} == {True, False}
    for hint, square in mistakes:
        assert ("No single rule" in hint.why(square)) == (not hint.principles(square))


def test_a_reason_is_short_and_has_few_figures(mistakes):
    texts = [text for hint, square in mistakes for text in (hint.why(), hint.why(square))]
    assert statistics.median(len(text.split()) for text in texts) <= 45
    for text in texts:
        assert len(text.split()) <= 70, text
        assert len(FIGURE.findall(text)) <= 3, text
        assert "/" not in text


def test_a_quiz_is_told_what_is_wrong_without_being_given_the_answer(mistakes):
    for hint, square in mistakes:
        text = fault(hint, square)
        assert set(re.findall(r"\b[A-I][1-9]\b", text)) == {square}, text
        assert set(re.findall(r"row \d|column [A-I]\b", text)) <= set(square.lines), text


def test_a_reviewed_move_has_the_principles_of_the_square_played():
    game = ps.Game(cards=["5h", *ps.Position(board("7d 5h")).unseen[:23]], start=board("7d"))
    game.place("B1")
    assert ps.review(game).moves[0].principles[0] is Principle.KEEP_APART
