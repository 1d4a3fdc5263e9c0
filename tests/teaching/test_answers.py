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
        (0.1, "1/10", Fraction(1, 10)),
        (1 - 253 / 899, "646/899", Fraction(646, 899)),
        (2**0.5, "1.4142135623730951", Fraction("1.4142135623730951")),
        (Fraction(47, 52) ** 80, f"{47**80}/{52**80}", Fraction(47**80, 52**80)),
        ("0.5 × 0.3", "0.5*0.3", Fraction(3, 20)),
        ("905 in 1,081", "905/1081", Fraction(905, 1081)),
        (1081.0, "1081", 1081),
        ("1.081", "1.081", Fraction(1081, 1000)),
        (1.5e-06, "3/2000000", Fraction(3, 2_000_000)),
        (np.float64(0.25), "1/4", Fraction(1, 4)),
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

    def is_right(value):
        return judge_number(Decimal(value.numerator) / value.denominator, number, tolerance)[0] == "right"

    assert all(map(is_right, [low + hair, high - hair] if low < high else [low]))
    assert not any(map(is_right, (low - hair, high + hair)))


@pytest.mark.parametrize("answer", ["1/8", "2/3", "53/203", "-53/203", "1/10", "1099/10000"])
@pytest.mark.parametrize("figures", [2, 3])
def test_the_range_for_so_many_figures_holds_every_such_decimal_that_is_right(answer, figures):
    number = Number.parse(answer)
    low, high = accepted_range(number, figures=figures)
    steps = [(10**places, round(number.value * 10**places)) for places in range(figures, 6)]
    typed = [Decimal(near + off).scaleb(1 - len(str(scale))) for scale, near in steps for off in range(-3, 4)]
    right = [one for one in typed if judge_number(one, number)[0] == "right"]
    assert right
    assert all(low <= one <= high for one in right)


def test_an_authors_float_is_exact_and_their_decimal_text_is_rounded():
    verdicts = [judge_number("13/51", Number.parse(answer))[0] for answer in (1 / 4, "0.25")]
    assert verdicts == ["wrong", "right"]


def test_homework_in_format_1_still_takes_a_near_fraction_after_it_is_saved_again(tmp_path):
    week = ps.Homework.load(ROOT / "tests/samples/homework-1.json")
    week.save(tmp_path / "again.json")
    for each in (week, ps.Homework.load(tmp_path / "again.json")):
        problem = next(one for one in each.versions[0] if isinstance(one.answer, Fraction))
        near = problem.answer * Fraction(10_001, 10_000)
        assert problem.check(near)[0] == "right"
        assert judge_number(near, problem.question.answer)[0] == "wrong"
