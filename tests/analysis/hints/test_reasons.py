"""The principles that a hint cites, held against the cards and against the forecast."""

import re
import statistics
from collections import Counter
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget import Principle
from pokersol_widget.analysis.hints.comparison import rival
from pokersol_widget.analysis.hints.sentences import fault
from tests.analysis.advice import ODD_TABLE, board, played
from tests.benchmarks.bench_reasons import FIGURE

PAGE = (Path(__file__).parents[3] / "docs" / "principles.md").read_text(encoding="utf-8")
EXAMPLE = re.compile(
    r"## (?P<label>.+)\n\n\*\*(?P<rule>[^*]+)\*\*\n\n```text\n(?P<position>[^`]+)```\n\n"
    r"`hint.why\(\"(?P<square>..)\"\)`: (?P<words>(?:.+\n)+)"
)
LINE = re.compile(r"row \d|column [A-I]\b")


@pytest.fixture(scope="module")
def mistakes():
    found = []
    for seed in range(150):
        scoring = ["american", "english", "american", "english", ODD_TABLE][seed % 5]
        grid = "floating" if seed % 3 == 0 else "fixed"
        hint = ps.hint(played(7000 + seed, 1 + seed % 23, careless=0.3, scoring=scoring, grid=grid).position)
        wrong = [square for square in hint.expected if hint.is_mistake(square)]
        found += [
            (hint, square) for square in dict.fromkeys([*wrong[:1], *wrong[-1:], rival(hint)]) if square
        ]
    return found


def chances(hint, played, name):
    """A line's public forecast after a move. On a floating grid, lines five apart are the same line."""
    forecast = hint.forecast(played)
    return next(
        forecast[each] for each in forecast if each[0] == name[0] and (ord(each[-1]) - ord(name[-1])) % 5 == 0
    )


def lead(hint, square, names):
    """What some lines expect after the best move, less what they expect after another."""
    return sum(
        sign * chance * hint.position.scoring[hand]
        for sign, played in ((1, hint.square), (-1, square))
        for name in names
        for hand, chance in chances(hint, played, name).items()
    )


def named(hint, square):
    """The lines that a reason names. "The other four rows" brings in all five."""
    text = hint.why(square)
    for direction in re.findall("the other four (row|column)s", text):
        return {name for name in hint.forecast() if name.startswith(direction)}
    return set(LINE.findall(text))


def clauses(hint, square):
    """What a reason says of each square: the words, their line, its gain, and its chances with the card and without."""
    for at, words in re.findall(r"\b[Oo]n ([A-I]\d) (?:it|the \S+) (.+?)(?:;|\.(?!\d))", hint.why(square)):
        here, there = (square, hint.square) if at == str(square) else (hint.square, square)
        name = re.search(r"row \d|column [A-I]\b|its (row|column)", words)
        name = here.lines[name[1] == "column"] if name[1] else name[0]
        gain = lead(hint, square, [name]) * (1 if here == hint.square else -1)
        yield words, here, gain, chances(hint, here, name), chances(hint, there, name)


def test_the_page_of_principles_shows_each_as_the_engine_gives_it():
    examples = list(EXAMPLE.finditer(PAGE))
    assert [example["label"] for example in examples] == [principle.label for principle in Principle]
    for example, principle in zip(examples, Principle, strict=True):
        hint = ps.hint(ps.Position.parse(example["position"]))
        assert example["rule"].split() == principle.rule.split()
        assert hint.principles(example["square"])[0] is principle
        assert hint.why(example["square"]).split() == example["words"].split()


def test_the_lines_that_a_reason_names_carry_a_quarter_of_the_gap_or_more(mistakes):
    cases = [(hint, square, named(hint, square)) for hint, square in mistakes]
    for hint, square, names in cases:
        assert names or not hint.principles(square)
        assert not names or lead(hint, square, names) >= hint.loss(square) / 4 - 1e-9, hint.why(square)
    assert statistics.mean(bool(names) for *_, names in cases) >= 0.8


def test_a_card_said_to_help_or_harm_a_hand_does_so_in_the_forecast(mistakes):
    hand = "(?:a )?(" + "|".join(sorted((each.label for each in ps.Hand), key=len, reverse=True)) + ")"
    claims = {
        rf"towards {hand}(?! or even)|or even {hand}|makes {hand} likelier": 1,
        rf"cut\w+ (?:the|\w+ \w's) chance of {hand}|makes {hand} less likely|rul\w+ out {hand}|% chance of {hand}": -1,
    }
    checked = Counter()
    for hint, square in mistakes:
        for words, _, _, after, before in clauses(hint, square):
            for pattern, sign in claims.items():
                for name in map("".join, re.findall(pattern, words)):
                    assert sign * (after[name] - before[name]) > 0, hint.why(square)
                    checked[sign] += 1
    assert min(checked[1], checked[-1]) > 50


def test_every_comparison_in_a_reason_is_true_of_the_forecast(mistakes):
    checked = Counter()
    for hint, square in mistakes:
        text = hint.why(square)
        ahead = lead(hint, square, named(hint, square))
        for words, here, gain, *_ in clauses(hint, square):
            figure = re.search(r"(adding|netting|losing) (?:only )?([\d.]+)", words)
            claims = {
                "counts for less": abs(gain) < ahead,
                "loses nothing|does little": gain >= 0,
                "does not help|to lose$": gain < 0 or "little" in words,
                "^(loses|breaks up|cuts|blocks|crowds|ties)": gain < 0 or here == hint.square,
                r"(adding|netting|losing) (only )?\d": figure
                and abs(float(figure[2]) * (-1) ** (figure[1] == "losing") - gain) < 0.051,
            }
            for pattern, holds in claims.items():
                if re.search(pattern, words):
                    assert holds, (pattern, text)
                    checked[pattern] += 1
    assert len(checked) == len(claims)


def test_a_heading_fits_what_the_card_does(mistakes):
    for hint, square in mistakes:
        heading, _, text = hint.why(square).partition(". ")
        held = hint.position.board.lines_through(hint.square)
        if heading == "Gather equal ranks":
            assert any(card.rank == hint.card.rank for cards in held for card in cards), text
        if heading == "Keep unrelated cards apart":
            assert "towards" not in text.split(". ")[0], text
        if heading == "Use the dump line":
            assert re.search(f"[Oo]n {hint.square} (it|the \\S+) goes in", text), text


def test_with_no_rule_the_trade_is_shown_and_a_trifle_is_called_one():
    cards = "9h Qd Kc Jd --/3d 7c 5c 3s 3c/9d -- -- Js --/9s 7d 5s Jc 6s/9c 7h -- Jh 2c"
    assert ps.hint(ps.Position(cards, "Ac", "english")).why("C5").startswith("It is all but level")
    why = ps.hint(ps.Position(board("Qd", "-- 8d"), "Tc", "english")).why("C2")
    assert re.search(r"No single rule.*joins the Q♦.*adding 2\.\d.*joins the 8♦.*adding only 1\.\d", why)


def test_a_line_that_gains_by_being_started_is_set_against_the_four_beside_it():
    hint = ps.hint(ps.Position(board("5c", "-- 8h Kc"), "Jd", "english"))
    gain, loss = re.search(
        r"column D, adding ([\d.]+) expected points there but taking ([\d.]+) from the other four columns",
        hint.why("D3"),
    ).groups()
    assert -lead(hint, "D3", ["column D"]) == pytest.approx(float(gain), abs=0.051)
    assert lead(hint, "D3", [f"column {each}" for each in "ABCE"]) == pytest.approx(float(loss), abs=0.051)


def test_a_five_of_hearts_is_kept_away_from_a_seven_of_diamonds():
    hint = ps.hint(ps.Position(board("7d"), "5h"))
    assert "joins the 7♦ in row 1, sharing neither suit nor rank" in hint.why()
    assert hint.principles("B1")[0] is hint.principles()[0] is Principle.KEEP_APART
    assert hint.principles("B2") == hint.principles("E5") == ()


def test_a_line_that_the_worse_square_improves_is_not_blamed_alone():
    cards = "-- -- 8h Qs --/-- -- 7h 9s --/-- Kd -- 6s --/5c -- 9h -- --/3c -- -- -- --"
    hint = ps.hint(ps.Position(cards, "6c", "english"))
    assert lead(hint, "C3", ["column C"]) < 0 < lead(hint, "C3", ["column A", "column C"])
    assert LINE.findall(hint.why("C3")) == ["column A", "column C"]


def test_a_square_that_builds_a_straight_is_not_called_a_sacrifice():
    hint = ps.hint(ps.Position(board("3s 2c 5h 7d 5c", "3c 2h 6d 6s Qs", "Jh Td"), "9d"))
    assert hint.principles("B4")[0] is Principle.PROTECT_DRAWS
    assert "on C3 it helps its row towards a straight" in hint.why("B4")


def test_where_exactly_two_lines_differ_both_are_named():
    cards = "Kd -- 4d 3d --/Kc Qc Tc 7c 5c/Kh 6h 4h 8h Jh/3s Qs Ts 3h 5s/Ah 6c Th 9h 5h"
    why = ps.hint(ps.Position(cards, "4s")).why()
    # Each column has 4 outs among 28 cards, and only the fives can make four of a kind.
    assert "a 14% chance of a full house in column B" in why
    assert "a 14% chance of a full house or four of a kind in column E" in why


def test_like_draws_are_told_apart_by_their_outs():
    cards = "8h 4c 7h 7s 9d/8c 3h Ad 5d 9c/Jd 2d 2c 7d 9s/8s 3s Td Jh Ks/8d -- As -- --"
    hint = ps.hint(ps.Position(cards, "Tc"))
    assert hint.principles()[0] is Principle.COUNT_OUTS
    assert re.search("only one seven left.*two threes left", hint.why())


def test_the_best_square_is_set_against_a_tempting_one_and_not_its_twin():
    hint = ps.hint(ps.Position(board("", "-- 9h", "-- -- 9s"), "Th"))
    assert re.search("joins the 9♥.*joins the 9♠", hint.why())


def test_a_straight_flush_that_can_only_be_royal_is_called_so():
    why = ps.hint(ps.Position(board("Ah Kh Qh", "2c 7h"), "Jh")).why("B3")
    assert "towards a royal flush" in why
    assert "straight flush" not in why


def test_a_bigger_hand_on_the_other_square_is_not_called_the_lesser():
    cards = "9h 9s 9d 4c -- / Kh Ks -- Kc 2d / 3h 5s Qd Qc Qs / Jh Js 6d 7c 8h / -- 2s Ad Ac Td"
    # The full house pays more, but its row had three nines already.
    why = ps.hint(ps.Position(cards, "4h")).why("E1")
    assert re.search("no single rule.*completes a flush.*on E1 it completes a full house", why)


@pytest.mark.parametrize(
    "case",
    [
        "4c -- 8c Ac -- / 4d 9d Qd 5d 2d / 3s -- -- -- 6s / -- Th Qh Ah 6h / -- Jd Qc -- 6d;"
        "2h;american;E1;on E1 it completes a full house",
        "5s 9s 8s 6s Ks / -- Ad -- 2d Td / 5c Qc 8c -- -- / Jh -- 8h 7h Th / Jc As -- 7d --;"
        "2h;american;B4;On B4 the 2♥ completes a flush",
        "-- Qd Th Ts -- / 4c -- -- 3s -- / -- 8d -- 6s -- / Ac Jd -- As -- / -- -- 5h -- --;"
        "Td;american;B5;towards a straight flush",
        "5c 2d -- 5s -- / -- Ad -- -- -- / -- -- -- 8s -- / -- -- 7h -- -- / -- -- Th -- --;"
        "Ks;english;D2;On D2 the K♠ is the third spade",
        "4c 9d 4d -- -- / 6s Qd 6h Qc Qh / 5d Th -- 6d -- / 8c -- 3s Ac -- / -- Jd 2d Ah --;"
        "2h;english;E3;pairs the two",
    ],
)
def test_a_reason_admits_what_either_square_plainly_does_well(case):
    *position, square, said = case.split(";")
    assert said in ps.hint(ps.Position(*position)).why(square)


@pytest.mark.parametrize(
    "case",
    [
        "Ad Kc -- Qd --/-- 8d 9c 7d --/-- 8c -- -- --/-- -- -- -- --/-- -- -- -- --;9d;english;A2;a straight",
        "9c Td 9h 9s Qh/-- 5d 2h 5s 2d/-- Ad 3h 2s --/Ac 4d Ah Js 4h/8c 8d 8h 7s 6d;9d;american;E3;a flush",
    ],
)
def test_a_pair_that_costs_its_line_a_draw_is_told_with_that_draw(case):
    *position, square, draw = case.split(";")
    assert re.search(
        f"pair[^;.]*, but (rules out|loses an? \\S+ chance of) {draw}",
        ps.hint(ps.Position(*position)).why(square),
    )


@pytest.mark.parametrize(
    "case",
    [
        # The straight's chance hardly moves.
        "Td 5s/-- 3h;Ah;english;A3;Keep close ranks",
        "Ad;Kc;american;B1;unrelated",
        # The 9♦ would serve the best square's lines as well as the 5♦ would serve the other's.
        "6c -- 5c/6s 9s -- 2s/6h -- -- -- Jh/-- -- -- -- Jd;4d;american;C4;crossing",
        "Td 5s 3h Ah 8h/9s 5d 9h 9c 8d/2h 2s 4h 7s 8c/Qh Js 4d Ac/-- 2d -- Ad;6d;english;E4;Keep a suit",
        # Column B has a third out, for four of a kind.
        "Jc -- 8c Qd 4c/As 5s 4s Qs Ks/Ah 2h 8h Qh Kh/Js 5h 2s 6s 7s/-- 5d Tc Td 6d;Kc;american;A5;Count the outs",
        # Row 3 is the better for losing its straight.
        "As -- 3h 4c/9h Qc Jh Th/-- 6h;6d;english;E3;Protect",
        # Column C gains by holding two ranks.
        "3h Qh/-- -- 8d;Kc;american;C3;unrelated",
        # Column E is worth no more with the seven.
        "5h 4h 2h 6h/-- 9d -- 6d/-- -- As -- Ts/Qh -- 2s -- Th/-- -- Ah;7d;american;A2;raising",
    ],
)
def test_a_reason_leaves_out_what_its_lines_do_not_bear_out(case):
    rows, card, scoring, square, unsaid = case.split(";")
    hint = ps.hint(ps.Position(board(*rows.split("/")), card, scoring))
    assert hint.is_mistake(square)
    assert unsaid not in hint.why(square)


def test_where_the_gap_lies_in_other_lines_the_figures_are_the_forecasts(mistakes):
    checked = Counter()
    for hint, square in mistakes:
        text = hint.why(square)
        for hand, name, *shown in re.findall(
            r"The chance of (?:a )?([a-z ]+) in (\w+ \w) is (\d+)%.*and (\d+)%", text
        ):
            actual = [100 * chances(hint, each, name)[hand] for each in (hint.square, square)]
            assert actual == pytest.approx(list(map(int, shown)), abs=0.51), text
            assert int(shown[0]) > int(shown[1]), text
            checked["one line"] += 1
        for favoured, points in re.findall(r"through those squares favour (..) by (\d+\.\d+)", text):
            ahead = lead(hint, square, {*hint.square.lines, *square.lines}) * (-1) ** (favoured == square)
            assert ahead == pytest.approx(float(points), abs=0.051), text
            checked["spread"] += 1
    assert len(checked) == 2


def test_a_draw_that_is_already_likely_is_said_to_need_the_card_less():
    hint = ps.hint(ps.Position(board("9d Ac", "7h", "-- 3h", "-- 5d"), "Jc", "english"))
    assert hint.principles("A4")[0] is Principle.NEEDY_DRAW
    assert f"already {chances(hint, hint.square, 'column A')['straight']:.0%} likely" in hint.why("A4")


def test_a_pair_that_both_squares_make_is_credited_to_both():
    hint = ps.hint(ps.Position(board("5s Ad Kd 6c 7c", "Js 8s"), "8c", "english"))
    assert hint.square == "B3"
    assert hint.why("C2").count("pairs the eight") == 2


def test_what_a_reason_says_of_a_line_is_true_of_its_cards(mistakes):
    checked = 0
    for hint, square in mistakes:
        text, position = hint.why(square), hint.position
        for hands, name, shown in re.findall(
            r"loses an? \S+ chance of ([a-z ]+) in (\w+ \w)(?: \((.+?)\))?", text
        ):
            held = position.board.lines[name]
            assert not shown or set(ps.parse_cards(shown)) == set(held), text
            for hand in hands.split(" or "):
                assert ps.odds(held, seen=position).ways[hand.removeprefix("a ")], text
                assert not ps.odds([*held, hint.card], seen=position).ways[hand.removeprefix("a ")], text
            checked += 1
        for hand, name in re.findall(r"completes (?:a |(?=four))([a-z ]+) in (row \d|column \w)", text):
            assert ps.classify([*position.board.lines[name], hint.card]).label == hand, text
            checked += 1
        for shown in re.findall(r"the (\S+) in \w+ \w, sharing neither", text):
            for card in ps.parse_cards(shown):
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
        assert ("no single rule" in hint.why(square).lower()) == (not hint.principles(square))


def test_a_reason_is_short_and_has_few_figures(mistakes):
    texts = [text for hint, square in mistakes for text in (hint.why(), hint.why(square))]
    assert statistics.median(len(text.split()) for text in texts) <= 45
    for text in texts:
        assert len(text.split()) <= 80, text
        assert len(FIGURE.findall(text)) <= 4, text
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
