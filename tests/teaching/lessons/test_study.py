import json

import pytest

import pokersol_widget as ps
from tests.teaching.lessons.examples import BOARD, SAMPLE, course, played_in_reading_order, taught


def click(w, kind, **fields):
    w._handle_custom_msg({"type": kind, "snapshot": w.snapshot["number"], **fields}, [])
    return w.snapshot


def quiz(position=None, **options):
    position = position or ps.Position(BOARD, "9d")
    lesson = ps.Lesson(position)
    lesson.quiz(position.board.count + 1, **options)
    w = ps.study(lesson)
    w.next()
    return w


def right_squares(position=None, **options):
    return [
        str(square) for square in quiz(position).position.legal if quiz(position, **options).answer(square)
    ]


@pytest.mark.parametrize(
    ("options", "right"),
    [
        ({}, ["E1"]),
        ({"within": 2}, ["E1"]),
        ({"within": 2.1}, ["E1", "E3"]),
        ({"within": 8}, ["E1", "E3", "A5"]),
        ({"accept": ["a5", "E3"]}, ["E3", "A5"]),
    ],
)
def test_a_quiz_accepts_the_best_those_within_reach_or_those_listed(options, right):
    assert right_squares(**options) == right


def test_within_includes_its_limit_exactly():
    assert quiz(within=ps.hint(ps.Position(BOARD, "9d")).loss("E3")).answer("E3")


def test_a_quiz_accepts_every_square_that_ties():
    position = ps.Position(ps.Board().place("A1", "Kh").place("B2", "7s"), "7h")
    assert right_squares(position) == ["B1", "A2"]


def test_a_wrong_square_gets_the_authors_feedback_or_the_engines_reason_and_another_try():
    w = quiz(feedback={"A5": "That gives up the flush."})
    assert click(w, "answer", square="A5")["attempt"]["html"] == "<p>That gives up the flush.</p>"
    reason = click(w, "answer", square="E3")["attempt"]["html"]
    assert "2.1 points behind" in reason
    assert "full house" in reason
    assert "E1" not in reason
    assert w.snapshot["solution"] is None
    assert click(w, "answer", square="E1")["solution"]["answer"] == "E1"
    assert w.tally == {"first_try": 0, "later_try": 1, "revealed": 0, "skipped": 0}


def test_the_engine_does_not_fault_its_own_best_square_when_the_author_wants_another():
    assert "nothing against E1" in click(quiz(accept="E3"), "answer", square="E1")["attempt"]["html"]


def test_later_cards_and_answers_stay_out_of_the_snapshot_until_their_turn():
    w = ps.study(taught())
    secrets = ["53/203", "MISSES", "TWO-DRAWS", "LOST-FLUSH", "CHEAPEST", '"!"', '"4h"', '"7d"', "MORAL"]
    shown = []
    for _ in range(7):
        everything = json.dumps([w.get_state()["snapshot"], repr(w)])
        shown.append([secret for secret in secrets if secret in everything])
        w.next()
    assert shown == [
        *[[], [], []],
        ["CHEAPEST", '"!"'],
        ['"!"', '"4h"'],
        ['"!"', '"4h"', '"7d"'],
        ['"!"', '"4h"', '"7d"', "MORAL"],
    ]


def test_a_slip_in_typing_a_number_costs_no_try():
    w = ps.study(taught())
    w.next()
    verdicts = [click(w, "answer", text=text)["attempt"]["verdict"] for text in ("?", "26.1", "0.3", "0,261")]
    assert verdicts == ["unreadable", "percent", "rough", "right"]
    assert w.tally["first_try"] == 1


def test_skip_and_then_back_keeps_the_first_try():
    w = ps.study(taught())
    w.go(23)
    w.next()
    w.back()
    assert (w.answer("1 - 25/29*24/28"), w.tally["first_try"]) == (True, 1)


def test_the_tally_counts_reveals_and_skips_and_a_restart_clears_it():
    w = ps.study(taught())
    w.go(23)
    w.reveal()
    assert w.snapshot["solution"]["answer"] == "53/203 ≈ 0.261"
    w.go(25)
    assert w.tally == {"first_try": 0, "later_try": 0, "revealed": 1, "skipped": 1}
    w.go(23)
    assert w.answer("E1")
    assert w.tally == {"first_try": 1, "later_try": 0, "revealed": 1, "skipped": 0}
    w.restart()
    assert (sum(w.tally.values()), w.snapshot["at"], w.snapshot["moves"][1]["card"]) == (0, 0, None)


def test_a_variation_has_the_engines_value_beside_the_played_one():
    w = ps.study(taught())
    step = click(w, "show", step=3)["step"]
    assert step["variations"][0]["value"] == "E3 expects 120.03 points, against 122.12 for E1 (exact)."
    w.variation("E3")
    assert (w.position.board["E3"], w.position.board["E1"]) == ("9d", None)


def test_a_best_square_is_not_set_against_itself():
    lesson = ps.Lesson(taught().position(23))
    lesson.variation(23, "E1")
    [variation] = click(ps.study(lesson), "next")["step"]["variations"]
    assert variation["value"] == "E1 expects 122.12 points, and no square does better (exact)."


def test_a_reader_can_play_on_from_a_variation_and_come_back():
    w = ps.study(taught())
    click(w, "show", step=3)
    click(w, "enter")
    click(w, "play_on")
    click(w, "place", square="E1")
    w.game.place("A5")
    assert w.game.is_over
    assert list(ps.history()["score"]) == [w.game.score]
    assert w.snapshot["playing"]["board"]["cards"]["E3"] == "9d"
    assert w.snapshot["playing"]["score"] == w.game.score
    assert (click(w, "leave_game")["playing"], w.snapshot["at"], w.game) == (None, 7, None)


def test_playing_on_does_not_deal_the_lessons_later_cards():
    game = played_in_reading_order()
    cards = ps.study(ps.Lesson(game)).play_on().cards
    assert cards[0] == game.cards[0]
    assert cards != game.cards


def test_a_study_follows_changes_to_its_lesson_and_keeps_its_place():
    lesson = taught()
    w = ps.study(lesson)
    w.go(23)
    w.answer("53/203")
    w.go(24)
    lesson.remove(23, question=2)
    lesson.annotate(24, "Fresh")
    assert (w.snapshot["step"]["html"], w.tally["first_try"]) == ("<p>Fresh</p>", 1)


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("answer", {"square": "E1"}, "No question is open"),
        ("reveal", {}, "No question is open"),
        ("go", {"chapter": 2}, "no chapter 2"),
        ("go", {"move": 3}, "no move 3"),
        ("place", {"square": "E1"}, "Press Play on"),
    ],
)
def test_a_refusal_comes_back_as_a_message(kind, fields, message):
    snapshot = click(ps.study(SAMPLE), kind, **fields)
    assert message in snapshot["message"]
    assert snapshot["at"] == 0


def test_a_study_has_a_stable_repr_and_a_still_picture():
    data, _ = ps.study(taught())._repr_mimebundle_()
    assert data["text/plain"] == "<Study 'Three draws': step 1 of 7>"
    assert "nine of diamonds" in data["text/html"]


def test_quick_presses_of_next_and_back_all_count():
    w = ps.study(taught())
    number = w.snapshot["number"]
    for kind in ["next"] * 5 + ["back"] * 2:
        w._handle_custom_msg({"type": kind, "snapshot": number}, [])
    assert w.snapshot["at"] == 3


def test_a_key_that_is_held_down_stops_at_a_question():
    w = ps.study(taught())
    assert [click(w, "next", held=True)["at"] for _ in range(3)] == [1, 1, 1]


def where(w):
    step = w.snapshot["step"]
    return step["move"], step.get("placed"), step.get("square")


def test_keys_step_into_along_and_out_of_variations():
    w = ps.study(course())
    click(w, "show", step=3)
    walk = [
        ("enter", (23, "9d", "E3")),
        ("enter", (23, "9d", "A5")),
        ("next", (24, "7c", "E1")),
        ("enter", (24, "7c", "E3")),
        ("back", (23, "9d", "A5")),
        ("next", (24, "7c", "E1")),
        ("next", (25, "2h", "E3")),
        ("leave", (23, "9d", "E1")),
    ]
    assert [(key, click(w, key) and where(w)) for key, _ in walk] == walk
    assert w.snapshot["moves"][1]["card"] is None


def test_a_step_from_a_one_move_variation_goes_on_with_the_game():
    w = ps.study(course())
    click(w, "show", step=3)
    w.variation("A5")
    w.variation("E3")
    w.next()
    assert where(w) == (24, "4h", "E3")


def test_each_move_of_a_variation_has_the_engines_value():
    w = ps.study(course())
    click(w, "show", step=3)
    w.variation("A5")
    w.next()
    board = ps.Board.parse(BOARD).place("A5", "9d")
    expected = ps.hint(ps.Position(board, "7c")).expected["E1"]
    assert w.snapshot["step"]["value"] == f"E1 expects {float(expected):.2f} points (exact)."
    w.next()
    assert w.snapshot["step"]["value"] == f"The final score is {w.position.board.score(ps.AMERICAN)}."


def test_chapters_share_one_tally_and_can_be_taken_in_any_order():
    w = ps.study(course())
    w.go(chapter=3)
    w.go(chapter=2)
    assert [w.answer("E3"), w.snapshot["points"][:7]] == [True, "English"]
    w.go(23, chapter=1)
    w.answer("53/203")
    assert w.tally == {"first_try": 2, "later_try": 0, "revealed": 0, "skipped": 1}
    assert [(one["done"], one["asked"]) for one in w.snapshot["chapters"]] == [(1, 2), (1, 1), (0, 0)]


def test_a_hint_is_sent_on_request_and_costs_the_first_try():
    w = ps.study(course())
    w.go(chapter=2)
    assert "STRAIGHTS-PAY" not in json.dumps(w.snapshot)
    assert "STRAIGHTS-PAY" in click(w, "hint")["attempt"]["hint"]
    assert (w.answer("E3"), w.tally["later_try"]) == (True, 1)
