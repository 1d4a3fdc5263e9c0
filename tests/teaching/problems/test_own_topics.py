from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.practice.screen import PracticeScreen
from pokersol_widget.teaching.problems import catalogue
from pokersol_widget.views.markdown import markdown_html
from tests.widgets.front_end import do
from tools.site.topics import check_topics

from .brute_force import share

BOARD = ps.Board.parse("Ah Kh 7h -- -- / 2c 2d 9s -- -- / -- -- -- -- -- / -- -- -- -- -- / -- -- -- -- --")


def two_lines(position, rng):
    s = ps.space(position)
    return ps.Problem.about(s["row 1"].makes("flush"), given=s["column C"].makes("pair"))


def herzen(position, rng, level):
    left = sum(card.suit == "h" for card in position.unseen)
    return ps.Problem(
        position, f"Wie viele Herzen fehlen, mal {level}?", left * level, slips={13 * level: "Zu viele."}
    )


def slips_of(problem):
    return {slip.name: slip.wrong for slip in problem.slips}


def test_about_an_event_has_the_answer_and_the_slips_that_listing_the_deals_gives():
    s, deals = ps.space(BOARD), list(permutations(ps.Position(BOARD).unseen, 2))
    heart, red = s.card(1).has("hearts"), s.next(2).count("red") == 2

    def a(deal):
        return deal[0].suit == "h"

    def b(deal):
        return all(card.suit in "dh" for card in deal)

    p, q, both = share(deals, a), share(deals, b), share(deals, lambda deal: a(deal) and b(deal))
    given = ps.Problem.about(red, given=heart)
    assert given.answer == share(deals, b, a)
    assert (
        "Given that the first card is a heart, what is the chance that the next 2 cards have" in given.prompt
    )
    assert slips_of(given) == {
        "giving the complement": 1 - both / p,
        "turning the condition round": share(deals, a, b),
        "ignoring the condition": q,
        "giving the joint chance": both,
    }
    assert slips_of(ps.Problem.about(heart & red))["multiplying as if independent"] == p * q
    assert slips_of(ps.Problem.about(heart | red))["adding chances that overlap"] == p + q


@pytest.mark.parametrize(
    ("ask", "answer", "shown"),
    [
        (lambda s: s.card(1).has("ace"), Fraction(3, 46), "with 3 cards: A♣"),
        (lambda s: s["row 1"].makes("flush"), Fraction(45, 1035), "flush"),
        (lambda s: ~s.next(2).has("hearts"), Fraction(36 * 35, 46 * 45), "<table"),
        (lambda s: s.first("ace"), Fraction(47, 4), "<table"),
        (lambda s: s.next(3).count("hearts") + s["C3"].has("ace"), Fraction(33, 46), "independent"),
    ],
)
def test_about_writes_a_solution_that_needs_no_picture(ask, answer, shown):
    one = ps.Problem.about(ask(ps.space(BOARD)))
    page = markdown_html(one.solution)
    assert one.answer == answer
    assert shown in page
    assert "<svg" not in page
    assert "ps-unread" not in page


def test_a_prompt_holds_all_that_the_answer_depends_on():
    one = ps.Problem.about(ps.space(BOARD, seen="Qh", scoring="english")["row 1"].points)
    assert "The Q♥ is set aside" in one.prompt
    assert "a flush scores 5" in one.prompt
    assert one.highlight == ("row 1",)
    assert "an ace's 14" in ps.Problem.about(ps.space(BOARD).card(1).rank).prompt


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"prompt": " "}, "question is empty"),
        ({"prompt": "$\frac{1}{2}$"}, "Put an r before"),
        ({"answer": "yes"}, "list the choices"),
        ({"answer": ps.space().card(1).has("ace")}, "Use ps.P"),
        ({"answer": "C3"}, "card in hand"),
        ({"answer": "maybe", "choices": ["yes", "no"]}, "not one of the choices"),
        ({"slips": {3: "Oops."}}, "is the right answer"),
        ({"slips": [4]}, "Give a dict"),
        ({"highlight": "row 9"}, "row"),
    ],
)
def test_a_problem_says_what_is_wrong_with_its_parts(changes, cause):
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        ps.Problem(**{"position": BOARD, "prompt": "How many?", "answer": 3} | changes)


def test_a_topic_passes_over_boards_on_which_there_is_nothing_to_work_out():
    for seed in range(3):
        one = ps.problem(two_lines, seed)
        assert (one.topic, one.level, set(one.highlight)) == ("two lines", 1, {"row 1", "column C"})
        assert 0 < one.answer < 1
    assert ps.problem(two_lines, 2, level=3) == one


def raises(position, rng):
    return 1 / 0


def never(position, rng):
    return None


def estimates(position, rng):
    s = ps.space(position, player=ps.strategies.greedy, deals=100)
    return ps.Problem(position, "What is the mean score?", ps.E(s.score))


def forgets(position, rng):
    return 3


def outs(position, rng):
    return ps.Problem(position, "How many?", 3)


@pytest.mark.parametrize(
    ("topic", "cause"),
    [
        (raises, "'raises'.*ZeroDivisionError"),
        (never, "'never' made no problem"),
        (estimates, "'estimates'.*is an estimate"),
        (forgets, "'forgets'.*Return a ps.Problem"),
        (outs, "'outs' already"),
        (lambda position, rng: None, "Write it with def"),
    ],
)
def test_a_faulty_topic_is_named(topic, cause, monkeypatch):
    monkeypatch.setattr(catalogue, "_MOST_BOARDS", 50)
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        ps.problem(topic, 1)


def test_a_saved_homework_is_marked_without_its_functions_and_needs_them_only_to_draw_more(tmp_path):
    week = ps.homework("Week 4", 2, ["outs", herzen], seed=1, roster=["s1", "s2"])
    week.save(tmp_path / "week.json")
    saved, (first, second) = ps.Homework.load(tmp_path / "week.json"), week.problems("s1")
    marks = saved.mark(week.hand_in("s1", [first.answer, 26]))
    assert (second.topic, second.level, marks.students[0].score) == ("herzen", 2, 1)
    assert list(marks.by_slip()["slip"]) == ["Zu viele."]
    with pytest.raises(ps.PokerSolitaireError, match=r"topics=\[herzen\]"):
        saved.with_students(["s3"])
    late = saved.with_students(["s3"], topics=herzen)
    assert (late.versions[:2], late.problems("s3")[1].topic) == (week.versions, "herzen")


def test_a_homework_holds_a_common_answer_less_often_than_its_topic_gives_it():
    def mostly_five(position, rng):
        return ps.Problem(position, "How many?", 5 if rng.random() < 0.6 else rng.randrange(6, 40))

    week = ps.homework("Week 4", 1, mostly_five, seed=1)
    assert Counter(one.answer for (one,) in week.versions)[5] < 30


def test_practice_on_a_topic_of_ones_own_is_recorded_and_needs_no_function_later():
    w = ps.practice(herzen)
    assert w.snapshot["heading"] == "Problem 1: Herzen (easy)"
    assert w.answer(w.problem.answer)
    do(w, "subject", value="outs")
    do(w, "subject", value="herzen")
    assert w.problem.level == 2
    assert ps.practice().problem.topic == "outs"
    assert ps.progress().by_topic().values.tolist() == [["herzen", 1, 1, 1, False]]


def test_a_screen_offers_the_topics_that_it_is_given():
    assert PracticeScreen("Two-Lines", own=[two_lines]).problem.topic == "two lines"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("def mine(position, rng):\n    return 1 / 0", "'mine'.*ZeroDivisionError"),
        ("def helper(cards):\n    pass", "no function such as"),
        ("import pandas", "imports pandas"),
        ("def mine(", "SyntaxError"),
    ],
)
def test_a_faulty_file_of_topics_stops_the_sites_build(tmp_path, text, cause):
    (tmp_path / "mine.py").write_text(text, encoding="utf-8")
    with pytest.raises(ps.PokerSolitaireError, match=f"mine.py.*{cause}"):
        check_topics(tmp_path / "mine.py")
