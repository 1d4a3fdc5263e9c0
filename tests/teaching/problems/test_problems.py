import re
from fractions import Fraction
from functools import cache
from random import Random
from statistics import mean

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.problems.catalogue import played, problem, topics
from pokersol_widget.teaching.problems.problem import as_lesson
from pokersol_widget.teaching.problems.topic import LEVELS
from pokersol_widget.views.markdown import markdown_html

from .brute_force import evaluate, solve

SEEDS = range(10)
every_kind = pytest.mark.parametrize(
    ("topic", "level"), [(topic, level) for topic in topics for level in LEVELS]
)


@cache
def problems(topic, level):
    return [problem(topic, seed, level=level) for seed in SEEDS]


def spellings(value):
    """The ways in which someone who has reached a number might type it."""
    if isinstance(value, ps.Square | int | str):
        return [str(value)]
    rounded = [f"{float(value):#.{figures}g}" for figures in (2, 3, 4)]
    return [str(value), *rounded, f"{float(100 * value):.3f}%"]


@every_kind
def test_the_answer_is_what_listing_every_deal_gives(topic, level):
    for one in problems(topic, level):
        assert one.answer == solve(one), one


@every_kind
def test_no_answer_is_trivial_and_answers_vary(topic, level):
    for one in problems(topic, level):
        if isinstance(one.answer, tuple):
            assert 0 < len(one.answer) < len(one.position.legal)
        else:
            assert one.answer not in (0, 1)
    assert len({one.position for one in problems(topic, level)}) == len(SEEDS)
    assert len({one.answer for one in problems(topic, level)}) >= 2


@every_kind
def test_the_answer_is_right_and_each_slip_is_wrong_however_they_are_rounded(topic, level):
    for one in problems(topic, level):
        for typed in spellings(one.answer[0] if isinstance(one.answer, tuple) else one.answer):
            assert one.check(typed) == ("right", None), (one, typed)
        assert one.slips
        for slip in one.slips:
            assert one.check(str(slip.wrong)) == ("wrong", slip)
            assert all(one.check(typed)[0] != "right" for typed in spellings(slip.wrong)), (one, slip)


@every_kind
def test_every_step_of_the_working_is_true_and_the_last_is_the_answer(topic, level):
    for one in problems(topic, level):
        for chain in re.findall(r"\$\$?(.+?)\$\$?", one.solution):
            exact, _, rounded = chain.partition(r"\approx")
            steps = re.sub(r"P\([XT] = [^)]+\)", "P", exact).split("=")
            values = [value for value in map(evaluate, steps) if value is not None]
            assert len(set(values)) <= 1, chain
            if rounded and values:
                assert float(rounded) == pytest.approx(values[0], rel=0.005), chain
        for terms, total in re.findall(r"(\d+(?: − \d+)+) = (\d+)", re.sub(r"\$+.+?\$+", "", one.solution)):
            first, *others = map(int, terms.split("−"))
            assert first - sum(others) == int(total)
        if topic == "outs":
            assert f"= {one.answer} outs" in one.solution
        elif topic != "best square" and not one.choices:
            last = re.split(r"=|\\approx", chain)[-1]
            assert float(evaluate(last)) == pytest.approx(one.answer, rel=0.005)


@every_kind
def test_every_formula_can_be_drawn(topic, level):
    for one in problems(topic, level)[:2]:
        page = "".join(
            map(markdown_html, [one.prompt, one.hint, one.solution, *(s.reply for s in one.slips)])
        )
        assert not re.search(r"ps-unread|[$\\]", page), one


def test_the_usual_slips_have_the_values_that_they_should():
    def wrong(one, name):
        return [slip.wrong for slip in one.slips if slip.name == name]

    for one in problems("out comes", 1):
        line, unseen = one.position.board.lines[one.highlight[0]], len(one.position.unseen)
        (share,) = wrong(one, "mixing up the meanings of chance")
        assert share in ps.odds(line, seen=one.position).values()
        assert wrong(one, "drawing with replacement") == [1 - (1 - share) ** (unseen - 27)]
    for one in problems("ways", 3):
        line = one.position.board.lines[one.highlight[0]]
        suited = ps.odds(line, seen=one.position).ways
        both = suited["flush"] + suited["straight flush"] + suited["royal flush"]
        assert wrong(one, "counting a straight flush as a flush") == [both]
        assert wrong(one, "forgetting seen cards") == [ps.odds(line).ways["flush"]]


def test_a_slip_is_named_for_what_it_is():
    misses = problem("conditional", 133, level=2)
    assert misses.check("100/187")[1].name == "ignoring the condition"
    assert (
        problem("random line", 111, level=3)
        .check("3/820")[1]
        .name.startswith("missing a case, or counting order")
    )


def test_a_prompt_says_whether_a_better_hand_is_an_out():
    assert "Another jack would make four of a kind instead" in problem("bayes", 139, level=2).prompt


@pytest.mark.parametrize("level", LEVELS)
def test_the_level_does_not_say_whether_the_most_points_now_are_right(level):
    def takes_most_now(one):
        now = {
            square: one.position.board.place(square, one.position.card).score()
            for square in one.position.legal
        }
        return max(now, key=now.get) in one.answer

    assert 2 <= sum(map(takes_most_now, problems("best square", level))) <= 8


def test_the_boards_come_from_play_that_is_better_than_a_beginners():
    # Placing at random scores about 14.
    assert mean(played(Random(seed))[-1].score() for seed in range(100)) > 90


def test_a_seed_gives_the_same_problem_however_it_and_the_topic_are_typed():
    assert problem(" Random_Line", "Week  3") == problem("random line", "week 3")
    assert problem("outs", 3) != problem("outs", 4)
    assert len({problem(seed=seed).topic for seed in range(20)}) > len(topics) / 2
    assert hash(problem("bayes", 1)) == hash(problem("Bayes'", "1"))
    assert isinstance(problem("bayes", 1).answer, Fraction)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"topic": "poker"}, "The topics are 'outs'"),
        ({"topic": 3}, "not text"),
        ({"level": 4}, "from 1 to 3"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        problem(**arguments)


def test_problems_make_a_lesson_that_saves_and_is_answered_in_the_reader(tmp_path):
    asked = [problems(topic, 2)[0] for topic in topics]
    as_lesson(asked, "Week 3").save(tmp_path / "week3.md")
    reader = ps.study(tmp_path / "week3.md")
    assert reader.lesson == as_lesson(asked, "Week 3")
    for one in asked:
        reader.next()
        assert not reader.answer(one.slips[0].wrong)
        assert reader.answer(one.answer[0] if one.topic == "best square" else one.answer)


def test_a_notebook_shows_the_question_and_folds_the_solution_away():
    page = problem("outs", 3)._repr_mimebundle_()["text/html"]
    shown, folded = page.split("<details", 1)
    assert "How many outs" in shown
    assert "That leaves" in folded
    assert "That leaves" not in shown


@pytest.mark.parametrize("topic", ["outs", "bayes", "best square"])
def test_a_problem_holds_the_question_that_a_saved_lesson_asks(topic, tmp_path):
    one = problem(topic, 1)
    as_lesson([one], "Saved").save(tmp_path / "saved.md")
    assert ps.Lesson.load(tmp_path / "saved.md").notes[one.position.board.count + 1].questions == (
        one.question,
    )
