from fractions import Fraction
from hashlib import sha256

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import pokersol_widget as ps
from pokersol_widget.teaching.exercises import CLOSE, PROMPT, RIGHT, WRONG, check, check_that, fingerprint


@pytest.mark.parametrize("blank", [..., None])
def test_an_unanswered_exercise_gets_a_prompt_and_runs_no_test(blank, capsys):
    check(blank, fingerprint(1))
    check_that(blank, lambda answer: 1 / 0)
    assert capsys.readouterr().out.splitlines() == [PROMPT, PROMPT]


@pytest.mark.parametrize(
    ("right", "spellings"),
    [
        (Fraction(7, 46), [7 / 46, 0.152, "7/46", " 15.2 % ", "0,152", "7 in 46", np.float32(7 / 46)]),
        (5108, [5108.0, "5,108", np.int64(5108), Fraction(10216, 2), 5108.000000000001]),
        (126.04, [126, "126", "126,0"]),
        ([126.04, 3], [(126, 3)]),
        (ps.Square.parse("C3"), ["c3"]),
        (ps.Hand.FULL_HOUSE, ["Full house"]),
        ({"A1", "B2"}, [{"b2", "a1"}]),
    ],
)
def test_a_right_answer_passes_in_any_spelling(right, spellings, capsys):
    for answer in spellings:
        check(answer, fingerprint(right))
    assert capsys.readouterr().out.splitlines() == [RIGHT] * len(spellings)


@pytest.mark.parametrize(
    "answer", [0.153, 7, "1/0", float("nan"), float("inf"), "", len, np.arange(3), 10**400]
)
def test_a_wrong_answer_of_any_kind_gets_the_nudge(answer, capsys):
    check(answer, fingerprint("7/46"), nudge="Count the hearts.")
    assert capsys.readouterr().out == f"{WRONG} Count the hearts.\n"


def test_a_likely_mistake_gets_its_own_reply(capsys):
    check(9 / 46, fingerprint("7/46"), nudge="Count.", slips={fingerprint("9/46"): "Two hearts are gone."})
    assert capsys.readouterr().out == f"{WRONG} Two hearts are gone.\n"


@pytest.mark.parametrize("answer", [0.15, "15%", 15.2, 15])
def test_an_answer_that_is_only_too_rough_is_not_told_that_its_method_is_wrong(answer, capsys):
    check(answer, fingerprint("7/46"), nudge="Count again.")
    assert capsys.readouterr().out == f"{CLOSE}\n"


def test_a_rough_answer_that_is_wrong_is_not_called_close(capsys):
    check(0.16, fingerprint("7/46"), nudge="Count again.")
    assert capsys.readouterr().out == f"{WRONG} Count again.\n"


def test_a_zero_worked_out_in_floats_is_zero():
    assert fingerprint(0.1 + 0.2 - 0.3) == fingerprint(0)


def test_a_test_that_raises_is_reported_and_stops_nothing(capsys):
    check_that(0, lambda answer: 1 / answer)
    check_that(1, lambda answer: 1 / answer)
    assert capsys.readouterr().out.splitlines() == [
        f"{WRONG} Checking your answer raised ZeroDivisionError: division by zero",
        RIGHT,
    ]


@pytest.mark.parametrize(("answer", "right"), [("1,5", 15), ("1 1/2", 5.5), (1.081, 1081), (126.04, 126)])
def test_a_number_is_not_taken_for_another_with_the_same_digits(answer, right, capsys):
    check(answer, fingerprint(right))
    assert capsys.readouterr().out == f"{WRONG}\n"


@pytest.mark.parametrize(
    ("answer", "canonical"),
    [
        (Fraction(7, 46), "1.52e-01"),
        (Fraction(10**70, 3 * 10**70 + 1), "3.33e-01"),
        ("5,108", "5108"),
        ("1.5/3", "5.00e-01"),
        (True, "true"),
        (ps.Hand.FULL_HOUSE, "full house"),
        ({"B2", "A1"}, "a1, b2"),
    ],
)
def test_a_fingerprint_hides_the_text_that_it_always_has(answer, canonical):
    assert fingerprint(answer) == sha256(canonical.encode()).hexdigest()[:8]


def test_a_check_is_true_only_for_a_right_answer_and_adds_nothing_to_a_notebook():
    results = [check(answer, fingerprint("7/46")) for answer in (7 / 46, 0.15, 1, ...)]
    results += [check_that(answer, lambda x: 1 / x > 1) for answer in (0.5, 2, 0, ...)]
    assert list(map(bool, results)) == [True, False, False, False] * 2
    assert DisplayFormatter().format(results[0]) == ({}, {})
