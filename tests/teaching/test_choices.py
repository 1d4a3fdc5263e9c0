import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.problems.problem import Problem
from pokersol_widget.teaching.questions import Slip

START = ps.Game(seed=7).position


def test_a_problem_with_choices_judges_the_text_whatever_its_capitals():
    slip = Slip("yes", "guessing", "They share a deck.")
    problem = Problem(START, "Independent?", "No", choices=["yes", "no"], slips=[slip])
    assert (problem.answer, problem.choices) == ("no", ("yes", "no"))
    assert (problem.check(" NO"), problem.check("yes")) == (("right", None), ("wrong", slip))
    with pytest.raises(ps.ParseError, match=r"'maybe' is not one of the choices\. Give 'yes' or 'no'"):
        problem.check("maybe")
    assert Problem(START, "How many?", 4).choices == ()


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ("yes, no", "Give a list"),
        ({"yes", "no"}, "Give a list"),
        (["no"], "Give a list"),
        (["no", " no"], "twice"),
        (["no", ""], "from 1 to"),
        (["up", "down"], "not one of the choices"),
        (["no", "$\frac12$"], "backslash"),
    ],
)
def test_choices_that_cannot_work_are_refused_with_the_cause(choices, cause):
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        Problem(START, "Independent?", "no", choices=choices)
