"""Stored games, other deals and the end of a game, on the board."""

import datetime
import shutil
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget.analysis import hindsight
from pokersol_widget.engine.formats.checked_code import unpack
from pokersol_widget.playing import records
from tests.playing.test_unfinished import begun, restart
from tests.widgets.front_end import ENDING, ask, blocks, do, finish, panel, requests_in, words

CLASS = {"seed": "stats 101", "allow_help": False}


def code_in(shown):
    return blocks(shown, "copy")[0]["text"]


def listed(w):
    return blocks(panel(w, "Games"), "table")[0]["rows"]


def press(w, request):
    do(w, request["type"], **{name: value for name, value in request.items() if name != "type"})


def test_a_fresh_board_offers_to_carry_on_and_the_coach_does_not_cost_that_game_its_best():
    text = begun(12).game.to_text()
    restart()
    w = ps.play(coach=True)
    assert "12 cards down" in words(panel(w, "offer"))
    do(w, "carry_on")
    assert (w.game.to_text(), w.coach, panel(w, "offer")) == (text, False, None)


def test_an_offer_ends_with_the_first_move_and_takes_the_game_as_it_now_stands():
    first, second, third = begun(), ps.play(), ps.play()
    first.game.place("E5")
    do(second, "carry_on")
    assert second.game is first.game
    do(third, "place", square="A1")
    assert panel(third, "offer") is None


@pytest.mark.parametrize(
    ("stored", "fresh"),
    [
        ({}, {"seed": 7}),
        ({"seed": 7}, {"seed": 7, "scoring": "english"}),
        (CLASS, {}),
        (CLASS, {"seed": "stats 101"}),
        (CLASS, {"allow_help": False}),
        ({"seed": "stats 101"}, CLASS),
    ],
)
def test_a_set_deal_offers_only_its_own_game_and_a_class_game_never_gains_help(stored, fresh):
    begun(**stored)
    assert panel(ps.play(**fresh), "offer") is None


def test_a_class_board_run_again_carries_on_and_then_shows_the_code_with_the_name():
    do(begun(**CLASS), "name", value=" Zoë  李 ")
    restart()
    w = ps.play(**CLASS)
    do(w, "carry_on")
    finish(w)
    code = code_in(panel(w, "summary"))
    assert (unpack(code).name, ps.Game.from_code(code).board) == ("Zoë 李", w.game.board)
    restart()
    again = ps.play(**CLASS)
    assert "choose Start again" in ask(again, "place", square="A1")
    do(again, "carry_on")
    assert code_in(panel(again, "summary")) == ps.history()["code"][0] == code
    assert not ps.Game.from_code(code).seen_before


def test_every_try_at_a_class_deal_can_be_got_back_on_a_shared_computer():
    codes = []
    for name in ("Ada", "Bo"):
        w = ps.play(**CLASS)
        do(w, "decline")
        do(w, "name", value=name)
        finish(w)
        codes.append(code_in(panel(w, "summary")))
    assert "seen before" in words(panel(w, "summary"))
    begun(1, **CLASS)
    restart()
    rows = blocks(panel(ps.play(**CLASS), "offer"), "table")[0]["rows"]
    assert [row["cells"][0] for row in rows] == ["Ada", "Bo (seen before)", "No name (seen before)"]
    for row, code in zip(rows, codes, strict=False):
        press(w := ps.play(**CLASS), row["request"])
        assert code_in(panel(w, "summary")) == code


def test_the_code_of_a_random_class_game_can_be_got_back():
    w = ps.play(allow_help=False)
    do(w, "name", value="Ada")
    finish(w)
    restart()
    again = ps.play(allow_help=False)
    do(again, "carry_on")
    assert code_in(panel(again, "summary")) == code_in(panel(w, "summary"))


def test_a_class_board_that_opened_before_the_game_was_played_does_not_start_it_again():
    waiting = ps.play(**CLASS)
    begun(**CLASS)
    assert "has been played" in ask(waiting, "place", square="A1")
    do(waiting, "carry_on")
    assert (len(waiting.game.moves), waiting.game.seen_before) == (3, False)


@pytest.mark.parametrize("more", [5, 22])
def test_a_click_in_a_tab_that_has_fallen_behind_catches_up_and_loses_nothing(more, monkeypatch):
    behind = begun(**CLASS)
    with monkeypatch.context() as other_tab:
        other_tab.setattr(records, "_entries", {})
        ahead = ps.resume().game
        for _ in range(more):
            ahead.place(ahead.position.legal[-1])
    assert "another tab" in ask(behind, "place", square="D1")
    finish(behind)
    assert (behind.game.moves[: 3 + more], behind.game.seen_before) == (ahead.moves, False)
    assert len(ps.history()) == 1


def test_a_name_may_be_typed_after_the_game_and_even_after_a_restart():
    w = ps.play(**CLASS)
    finish(w)
    assert "Type your name" in words(panel(w, "summary"))
    assert "PS1" not in str(w.snapshot)
    restart()
    w = ps.play(**CLASS)
    assert "PS1" not in str(w.snapshot)
    do(w, "carry_on")
    do(w, "name", value="Ada Lee")
    assert "limit is 60" in ask(w, "name", value="x" * 61)
    assert ps.history()["code"].tolist() == [code_in(panel(w, "summary"))] == [w.game.to_code(name="Ada Lee")]


def test_a_history_with_no_codes_gains_them(home):
    (home / "history").mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples" / "history-1.jsonl", home / "history")
    played = ps.history()
    assert [ps.Game.from_code(code).score for code in played["code"]] == played["score"].tolist()


def test_the_board_asks_only_before_what_would_cost_best():
    w = ps.play()
    do(w, "tab", name="Options")
    assert set(w.snapshot["questions"]) == {"coach"}
    do(w, "place", square="A1")
    do(w, "tab", name="Options")
    assert set(w.snapshot["questions"]) == {"coach", "table", "new_deal"}
    do(w, "coach", value=True)
    assert set(w.snapshot["questions"]) == {"new_deal"}


def test_a_typed_seed_and_todays_deal_are_the_deals_of_those_seeds():
    w = ps.play(scoring="english")
    assert "Type a seed" in ask(w, "deal_seed", value=" ")
    do(w, "deal_seed", value=" Stats 101")
    assert (w.game.cards, w.scoring) == (ps.Game("stats 101").cards, ps.ENGLISH)
    do(w, "deal_today")
    assert w.game.cards == ps.Game(f"{datetime.datetime.now():%Y-%m-%d}").cards
    assert "Today’s deal" in w.snapshot["status"]


def test_past_games_are_listed_latest_first_and_open_without_being_stored_again():
    w, scores = ps.play(), []
    for _ in range(7):
        finish(w)
        scores.insert(0, str(w.score))
        do(w, "new_deal")
    do(w, "tab", name="Games")
    assert [row["cells"][-1] for row in listed(w)] == scores[:6]
    do(w, "page", by=1)
    press(w, listed(w)[0]["request"])
    assert (str(w.score), w.game.is_over) == (scores[-1], True)
    do(w, "undo")
    do(w, "redo")
    assert len(ps.history()) == 7
    do(w, "replay")
    assert w.game.cards == ps.Game.from_text(ps.history()["text"][0]).cards


def test_the_end_shows_three_grids_and_searches_only_when_asked(monkeypatch):
    searched, search = [], ps.best_grid
    monkeypatch.setattr(hindsight, "best_grid", lambda game: searched.append(game) or search(game))
    w = ps.play(seed=7)
    finish(w)
    assert searched == []
    expert = ps.Game(seed=7)
    while not expert.is_over:
        expert.place(ps.strategies.expert(expert.position))
    grids = {"player": w.game.board, "expert": expert.board, "best": search(w.game)}
    for whose, grid in grids.items():
        do(w, "show_grid", whose=whose)
        assert w.snapshot["board"]["cards"] == {str(square): str(card) for square, card in grid.items()}
    figures = [score["figure"] for score in blocks(panel(w, "summary"), "scores")[0]["scores"]]
    assert figures == [str(grid.score()) for grid in grids.values()]
    assert w.score == grids["player"].score()


def test_a_class_board_gives_away_no_other_grid_or_deal():
    w = ps.play(**CLASS)
    finish(w)
    assert [request["type"] for request in requests_in(w.snapshot)] == ["review"]
    assert "allows no" in ask(w, "show_grid", whose="expert")
    assert "allows no" in ask(w, "deal_seed", value="stats 101")


def test_looking_back_at_a_move_survives_odds_and_takes_no_move_back():
    w = ps.play(ps.Position(ENDING, card="9d"), seed=1)
    finish(w)
    do(w, "review")
    do(w, "open_move", number=23)
    do(w, "show_odds", value=True)
    assert "while you look back" in ask(w, "undo")
    assert (w.game.is_over, w.game.assisted, w.snapshot["can"]["undo"]) == (True, False, False)
    assert panel(w, "explainer")


def test_each_link_at_the_end_of_a_game_opens_its_page_beneath_the_board_and_closes_with_it():
    w = ps.play(scoring="pair=3")
    finish(w)
    opened = []
    for request in [each for each in requests_in(w.snapshot) if each["type"] == "open"]:
        do(w, "open", link=request["link"])
        opened.append(w.get_state()["_beneath"])
    assert [each["screen"] for each in opened] == ["RearrangeScreen", "PracticeScreen", "ProgressScreen"]
    assert opened[0]["snapshot"]["board"]["results"] == w.snapshot["board"]["results"]
    w.close()
    assert w._beneath == {}


def test_a_request_for_a_page_that_has_been_replaced_reaches_no_other():
    w = ps.play()
    do(w, "open", link="page=practice")
    do(w, "open", link="page=odds")
    pick = {"type": "pick", "card": "Ah", "snapshot": w._beneath["snapshot"]["number"]}
    for visit, line in (1, []), (2, ["Ah"]):
        w._handle_custom_msg({"visit": visit, "request": pick}, [])
        assert w._beneath["snapshot"]["line"] == line
