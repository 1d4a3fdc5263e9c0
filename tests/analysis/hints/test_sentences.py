"""What a hint says, held against the cards and against its own numbers."""

import re

import pytest

import pokersol_widget as ps
from pokersol_widget import wording
from pokersol_widget.analysis.hints.effects import Effect
from pokersol_widget.analysis.hints.hint import Hint
from pokersol_widget.analysis.hints.lines import lines_after
from pokersol_widget.analysis.hints.phrases import doing, some
from tests.analysis.advice import ODD_TABLE, TABLES_DISAGREE, board, played

TABLES = ["american", "english", ODD_TABLE, "pair=1", "pair=0", "royal_flush=1000000, high_card=-1000000"]


@pytest.fixture(scope="module")
def hints():
    return [
        ps.hint(played(seed, seed % 25, careless=seed % 2, scoring=TABLES[seed % 6], grid=grid).position)
        for seed, grid in enumerate(["fixed"] * 30 + ["floating"] * 25)
    ]


def test_the_worked_ending_is_explained_by_its_lines_hands_and_outs():
    hint = ps.hint(ps.Position(TABLES_DISAGREE, "9d", "english"))
    assert hint.headline().startswith("Put the 9♦ on E3")
    assert hint.why("E3") == hint.why()


def test_every_text_is_whole_sentences_about_real_squares(hints):
    for hint in hints:
        for text in (hint.headline(), hint.why(), hint.why(hint.position.legal[-1])):
            assert re.fullmatch(r"[A-Z].*\.", text), text
            assert not re.search(r"None|nan|  |\(\)| [,.]|[a-z](column|row) \w\b|[ −]0\.0+ |-\d", text), text
            assert set(re.findall(r"\b[A-I][1-9]\b", text)) <= set(hint.position.legal), text
        assert ". " not in hint.headline()


def test_a_tie_gets_no_reason_but_the_true_one():
    hint = ps.hint(ps.Position(board("7h"), "7d"))
    assert hint.why("C1").endswith("They are the same move, since empty columns are interchangeable.")
    assert hint.why("A2").endswith("There is nothing to choose between them.")
    assert "gives up" not in hint.why("C1") + hint.why("A2")
    flat = ps.hint(played(1, 12, scoring="pair=0").position)
    assert flat.why().endswith("There is nothing to choose between them.")
    assert "anywhere" in flat.headline()


@pytest.mark.parametrize(("share", "is_close"), [(0.9, True), (1.1, False)])
def test_a_gap_inside_the_margin_is_too_close_to_call(share, is_close):
    position = ps.Position(board("2h", "9h"), "Kh")
    real = ps.hint(position)
    first, second, *_ = real.best_squares
    values = {square.slot: 96.0 for square in position.legal}
    values |= {first.slot: 100.0, second.slot: 100 - share * real.margin}
    hint = Hint(position, values, exact=False)
    for text in (hint.headline(), hint.why(second)):
        assert ("too close to call" in text) == is_close


def test_a_short_reason_goes_on_to_name_the_squares_that_are_too_close_to_call(hints):
    named = [
        (hint, at)
        for hint in hints
        for at in re.findall(r"(\w\d) (?:is|are) too close to call\.$", hint.why())
    ]
    assert named
    assert all(0 < hint.loss(square) < hint.margin for hint, square in named)


def test_a_line_is_after_the_hand_that_holds_its_points_however_unlikely():
    hint = ps.hint(ps.Position(board("Ah Kh"), "Qh", ps.Scoring(royal_flush=10**6, pair=1)))
    assert lines_after(hint, ps.Square.parse("C1"))[0].aim is ps.Hand.ROYAL_FLUSH


def test_an_exact_gap_is_never_too_close_to_call(hints):
    assert not any("too close" in hint.why() for hint in hints if hint.exact)


@pytest.mark.parametrize(
    ("held", "card", "words"),
    [
        ("6c", "6d", "pairs the six in row 1"),
        ("6c 6h", "6d", "makes three sixes in row 1"),
        ("6c 6h Kd", "Ks", "makes two pair in row 1"),
        ("6c 6h Kd", "2s", "gives row 1 (6♣ 6♥ K♦) a third rank, ending a"),
        ("2h 9h", "Kh", "is the third heart in row 1"),
        ("2h 9h Kh", "3s", "breaks up the three hearts in row 1"),
        ("5c 6d", "8s", "joins the 5♣ 6♦ in row 1, towards a straight"),
        ("6c 6h Kd Kh", "Ks", "completes a full house in row 1"),
        ("6c 6h Kd Qh", "Ks", "finishes row 1 as two pair"),
    ],
)
def test_what_a_card_does_is_read_off_the_cards(held, card, words):
    hint = ps.hint(ps.Position(board(held), card))
    line, without = (lines_after(hint, ps.Square.parse(square))[0] for square in ("E1", "E5"))
    assert doing(Effect(line, without), chances=True).startswith(words)


@pytest.mark.parametrize(
    ("cards", "hand", "words"),
    [
        ("7d 7h 7s", "straight", "three sevens"),
        ("2h 3h Kh", "flush", "three hearts"),
        ("4h 9h", "straight_flush", "the 4♥ and 9♥"),
        ("8s Kc Kd", "full_house", "one eight and two kings"),
        ("2c 3c 4c 4d", "two_pair", "four cards"),
    ],
)
def test_outs_are_named_in_a_few_words(cards, hand, words):
    assert some(ps.parse_cards(cards), ps.Hand.parse(hand)) == words


def test_rounding_never_makes_a_certainty_or_a_negative_zero():
    chances = [0, 0.004, 0.005, 0.3, 0.995, 1]
    assert [wording.percent(chance, rough=True) for chance in chances] == [
        "0%",
        "under 1%",
        "under 1%",
        "30%",
        "over 99%",
        "100%",
    ]
    assert [wording.points(v, ps.AMERICAN, signed=True) for v in (-0.01, -1.26, 2)] == ["0.0", "−1.3", "+2.0"]
