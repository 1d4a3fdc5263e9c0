import shutil

import pytest

import pokersol_widget as ps
from tests.playing.played import played
from tests.playing.test_unfinished import SAMPLES, begun, restart
from tests.widgets.front_end import ENDING, do, finish

SEED = "stats 101"
CLASS = {"seed": SEED, "allow_help": False}


def finished_elsewhere():
    game = ps.Game(SEED)
    while not game.is_over:
        game.place(game.position.legal[0])
    return ps.Game.from_code(game.to_code())


EARLIER = {
    "finished": lambda: played(SEED),
    "unfinished": lambda: begun(1, **CLASS),
    "given up": lambda: do(begun(1, seed=SEED), "new_deal"),
    "undone": lambda: begun(1, seed=SEED).game.undo(),
    "another table": lambda: begun(1, seed=" Stats  101", scoring="english"),
    "another grid": lambda: ps.play(seed=SEED, grid="floating").game.place("E5"),
    "the same cards": lambda: begun(1, game=ps.Game(cards=ps.Game(SEED).cards)),
    "from a position": lambda: ps.play(ENDING, seed=SEED).game.place("E1"),
    "a classmate's code": lambda: ps.play(finished_elsewhere()),
}


@pytest.mark.parametrize("earlier", EARLIER)
def test_a_deal_that_a_board_has_shown_is_marked_and_the_student_is_told(earlier):
    EARLIER[earlier]()
    restart()
    w = ps.play(**CLASS)
    do(w, "decline")
    assert w.game.seen_before
    assert "Your code will say that this deal was seen before" in w.snapshot["status"]


def test_a_first_try_is_not_marked_however_often_it_is_opened_and_resumed():
    played("stats 10")
    ps.play(seed=SEED)
    do(ps.play(**CLASS), "name", value="Ada")
    w = begun(**CLASS)
    ps.play(w.game, allow_help=False)
    do(w, "place", square="E5")
    restart()
    do(ps.resume(), "place", square="D5")
    # A second try that has gone less far shows the first nothing.
    begun(2, **CLASS)
    restart()
    w = ps.play(**CLASS)
    do(w, "carry_on")
    finish(w)
    assert (w.game.moves[4].square, w.game.seen_before) == ("D5", False)


def test_a_game_is_marked_when_another_board_looks_ahead_of_it():
    w = begun(**CLASS)
    ahead = begun(10, seed=SEED).game
    for _ in range(10):
        ahead.undo()
    ahead.place("E5")
    assert not w.game.seen_before
    do(w, "place", square="E5")
    restart()
    assert ps.resume().game.seen_before


def test_taking_moves_back_is_not_another_game():
    game = begun(5, seed=SEED).game
    for _ in range(3):
        game.undo()
    game.place("E5")
    restart()
    w = ps.resume()
    finish(w)
    assert not w.game.seen_before


def test_format_1_opens(home):
    (home / "seen").mkdir()
    shutil.copy(SAMPLES / "seen-1.jsonl", home / "seen")
    assert [ps.play(seed=seed).game.seen_before for seed in (SEED, 7)] == [True, False]
