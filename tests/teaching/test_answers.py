import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.answers import Number, accepted_range, judge_number
from tests.teaching.lessons.examples import ROOT

CASES = json.loads((ROOT / "tests/samples/typed_numbers.json").read_text(encoding="utf-8"))


def verdict(case, typed):
    feedback = [(Number.parse(wrong), wrong) for wrong in case.get("feedback", [])]
    tolerance = Number.parse(case["tolerance"]) if "tolerance" in case else None
    try:
        found, reply = judge_number(typed, Number.parse(case["answer"]), tolerance, feedback)
    except ps.ParseError:
        return "unreadable"
    return f"known {reply}" if reply else found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["answer"])
def test_a_typed_number_gets_the_verdict_in_the_table(case):
    expected = {typed: name for name, spellings in case["verdicts"].items() for typed in spellings}
    assert {typed: verdict(case, typed) for typed in expected} == expected


@pytest.mark.parametrize(
    ("given", "text", "value"),
    [
        (Fraction(53, 203), "53/203", Fraction(53, 203)),
        ("106 / 406", "106/406", Fraction(53, 203)),
        (0.1, "0.1", Fraction(1, 10)),
        (1081.0, "1081", 1081),
        (1.081, "1.081", Fraction(1081, 1000)),
        (1.5e-06, "1.5e-6", Fraction(3, 2_000_000)),
        (np.float64(0.25), "0.25", Fraction(1, 4)),
        (np.int64(12), "12", 12),
        (Decimal("0.250"), "0.250", Fraction(1, 4)),
        ("2,598,960", "2598960", 2598960),
    ],
)
def test_an_authors_number_has_a_spelling_that_reads_back_the_same(given, text, value):
    number = Number.parse(given)
    assert (number.text, number.value) == (text, value)
    assert Number.parse(text) == number


def test_an_authors_ambiguous_comma_is_refused_with_both_meanings():
    with pytest.raises(ps.ParseError, match=r"'1,081' could be 1\.081 or 1081"):
        Number.parse("1,081")


@pytest.mark.parametrize("given", [True, None, float("nan"), [1], "1" * 30_000])
def test_what_is_no_number_is_refused(given):
    with pytest.raises(ps.ParseError, match="as a number"):
        Number.parse(given)


@pytest.mark.parametrize("answer", ["25%", "0.261", "-0.261", "53/203", "0.5", "12", "2.0", "1.5e-6"])
@pytest.mark.parametrize("tolerance", [None, Number.parse("1/100")])
def test_the_accepted_range_ends_where_the_judge_changes_its_verdict(answer, tolerance):
    number, hair = Number.parse(answer), Fraction(1, 10**15)
    low, high = accepted_range(number, tolerance)
    inside = [low + hair, high - hair] if low < high else [low]
    assert all(judge_number(value, number, tolerance)[0] == "right" for value in inside)
    assert all(judge_number(value, number, tolerance)[0] != "right" for value in (low - hair, high + hair))
