"""What a fresh board knows of its player."""

import shutil

import pytest

import pokersol_widget as ps
from tests.playing.test_unfinished import SAMPLES, begun, restart
from tests.widgets.front_end import do, panel


@pytest.mark.parametrize(
    ("own", "clicks"),
    [({}, ""), ({}, "E5"), ({"seed": "rainy day"}, "")],
    ids=["random", "clicked", "seeded"],
)
def test_the_game_played_by_hand_is_offered_and_not_a_later_demonstration(own, clicks):
    mine = ps.play(**own)
    do(mine, "place", square="C3")
    demonstration = begun(2, seed=7)
    for square in clicks.split():
        do(demonstration, "place", square=square)
    restart()
    do(w := ps.play(), "carry_on")
    assert w.game.to_text() == mine.game.to_text()


def test_a_demonstration_is_offered_only_on_its_own_deal():
    begun(2, seed=7)
    restart()
    assert panel(ps.play(), "offer") is None
    assert panel(ps.play(seed=7), "offer")


def test_a_fresh_widget_has_the_deck_that_was_chosen_unless_its_call_names_one():
    assert ps.play(four_color=True).four_color
    w = ps.play()
    assert not w.four_color
    do(w, "four_color", value=True)
    do(w, "coach", value=True)
    restart()
    assert all(make().snapshot["four_color"] for make in (ps.play, ps.explore, ps.practice))
    assert not ps.play(four_color=False).snapshot["four_color"]
    assert not ps.play().coach


def test_preferences_in_format_1_open(home):
    (home / "preferences").mkdir()
    shutil.copy(SAMPLES / "preferences-1.jsonl", home / "preferences")
    assert ps.play().four_color


@pytest.mark.parametrize("options", [{}, {"seed": 7, "allow_help": False}, {"grid": "floating"}])
def test_an_empty_board_states_the_goal(options):
    assert "Make poker hands in the rows and columns." in ps.play(**options).snapshot["status"]
