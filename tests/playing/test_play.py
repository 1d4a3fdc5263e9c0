import json
import random
import re

import ipywidgets
import pytest
import traitlets

import pokersol_widget as ps
from tests.widgets.front_end import ENDING, ask, blocks, do, finish, panel, requests_in, rows, words

ROYAL_FIRST = "Ah Kh Qh Jh Th  As Ks Qs Js 9s  Ad Kd Qd 2d 2c  Ac 3c 4c 5c 6d  7h 7s 7d 8c 8h"


def test_clicks_and_calls_act_on_one_game_and_every_board_follows():
    game = ps.Game(cards=ROYAL_FIRST)
    first, second = ps.play(game), ps.play(game)
    label = ipywidgets.IntText()
    ipywidgets.dlink((second, "score"), (label, "value"))
    for square in ("A1", "B1", "C1", "D1"):
        game.place(square)
    do(first, "place", square="E1")
    assert label.value == 100
    assert second.snapshot["board"]["results"] == {"row 1": {"hand": "royal flush", "points": 100}}
    assert second.snapshot["announcement"] == (
        "Ten of hearts on E1. Row 1 is a royal flush, 100 points. Score 100. In hand: ace of spades."
    )
    first.scoring = "english"
    assert (second.scoring, label.value, game.assisted) == (ps.ENGLISH, 50, True)


def test_a_stale_request_is_dropped():
    w = ps.play(seed=1)
    stale = w.snapshot["number"]
    do(w, "place", square="A1")
    w._handle_custom_msg({"type": "place", "square": "B1", "snapshot": stale}, [])
    assert len(w.game.moves) == 1


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("place", {"square": "Z9"}, "'Z9' is not a square"),
        ("place", {}, "TypeError"),
        ("undo", {}, "no move to undo"),
        ("review", {}, "until the game is over"),
        ("open_move", {"number": 1}, "without the coach"),
        ("dance", {}, "no request called 'dance'"),
    ],
)
def test_any_refusal_or_exception_comes_back_on_the_board(kind, fields, cause):
    w = ps.play()
    assert cause in ask(w, kind, **fields)
    assert (w.game.moves, w.game.assisted) == ((), False)


def test_an_observer_that_raises_is_reported_and_the_board_still_follows():
    w = ps.play(ps.Game(cards=ROYAL_FIRST))
    twin = ps.play(w.game)
    w.observe(lambda change: 1 / 0, "score")
    for square in ("A1", "B1", "C1", "D1"):
        do(w, "place", square=square)
    assert "ZeroDivisionError" in ask(w, "place", square="E1")
    assert w.snapshot["score"] == twin.snapshot["score"] == 100


def test_the_game_is_never_read_back_from_the_front_end():
    w = ps.play(seed=1)
    number = w.snapshot["number"]
    w.set_state({"snapshot": {"number": 99}, "score": 99})
    w._handle_custom_msg({"type": "place", "square": "A1", "snapshot": number}, [])
    assert (w.score, list(w.snapshot["board"]["cards"])) == (0, ["A1"])
    with pytest.raises(traitlets.TraitError):
        w.score = 5


def test_until_the_end_nothing_shown_holds_the_seed_or_a_card_to_come():
    w = ps.play()
    while not w.game.is_over:
        shown = json.dumps(w.snapshot) + repr(w)
        assert w.game.seed not in shown
        assert set(re.findall(r'"([2-9TJQKA][cdhs])"', shown)) == set(w.game.position.seen)
        do(w, "place", square=str(w.game.position.legal[0]))
    assert blocks(panel(w, "summary"), "copy")[0]["text"] == w.game.seed


def test_a_random_unassisted_game_sets_best_and_goes_into_history_once():
    w = ps.play()
    twin = ps.play(w.game)
    assert w.best is None
    finish(w)
    score = w.score
    assert w.best == twin.best == ps.play().best == score
    assert "New Best" in words(panel(w, "summary"))
    assert ps.play(grid="floating").best is ps.play(scoring="english").best is None
    do(w, "undo")
    do(w, "redo")
    ps.play(w.game)
    assert ps.history()["score"].tolist() == [score]


def test_only_a_higher_score_is_a_new_best():
    w, highest = ps.play(), None
    for _ in range(4):
        finish(w)
        assert ("New Best" in words(panel(w, "summary"))) == (highest is None or w.score > highest)
        highest = max(w.score, highest or 0)
        assert w.best == highest
        do(w, "new_deal")


HELP = {
    "undo": lambda w: w.game.undo(),
    "table": lambda w: do(w, "table", value="english"),
    "coach": lambda w: setattr(w, "coach", True),
    "hint button": lambda w: do(w, "hint"),
    "hint": lambda w: ps.hint(w.game),
    "explain": lambda w: ps.explain(w.game),
    "review": lambda w: ps.review(w.game),
}


@pytest.mark.parametrize("take", HELP.values(), ids=HELP)
def test_help_takes_a_game_out_of_best_and_the_board_says_so(take):
    w = ps.play()
    do(w, "place", square="A1")
    take(w)
    assert "no longer counts" in w.snapshot["status"]
    w.coach = False
    finish(w)
    assert w.best is None
    assert ps.history()[["assisted", "counts"]].values.tolist() == [[True, False]]


def test_odds_a_hint_on_a_position_and_a_table_chosen_first_do_not_spoil_a_game():
    w = ps.play(show_odds=True)
    do(w, "table", value="english")
    do(w, "odds_line", line="row 1")
    ps.hint(w.game.position)
    finish(w)
    assert (w.scoring, w.best) == (ps.ENGLISH, w.score)


@pytest.mark.parametrize("options", [{"seed": 7}, {"game": ENDING}])
def test_a_deal_that_the_board_did_not_draw_does_not_count(options):
    w = ps.play(**options)
    finish(w)
    assert (w.best, len(ps.history())) == (None, 1)


@pytest.mark.parametrize("game", [None, ps.Position(ENDING, card="9d"), ps.Game(cards=ROYAL_FIRST)])
def test_a_replay_has_the_same_cards(game):
    w = ps.play(game)
    finish(w)
    played = w.game
    do(w, "replay")
    assert (w.game.cards, w.game.start, w.game.moves) == (played.cards, played.start, ())
    assert "does not count" in w.snapshot["status"]


def test_a_new_game_keeps_the_table_and_lets_the_old_game_go():
    w = ps.play(scoring=ps.Scoring(pair=3))
    old = w.game
    w.new_game(seed=7, grid="floating")
    old.place("A1")
    assert (w.game.cards, w.scoring, w.snapshot["board"]["legal"]) == (
        ps.Game(7).cards,
        "pair=3",
        ["E5"],
    )


def test_a_class_board_refuses_help_and_ends_with_a_code():
    w = ps.play(seed="stats 101", allow_help=False)
    do(w, "place", square="A1")
    for kind in ("undo", "redo", "hint", "new_deal", "replay"):
        assert "allows no" in ask(w, kind)
    assert "allows no" in ask(w, "coach", value=True)
    assert "allows no" in ask(w, "table", value="english")
    do(w, "name", value="Ada")
    finish(w)
    handed_in = ps.Game.from_code(blocks(panel(w, "summary"), "copy")[0]["text"])
    assert (handed_in.board, handed_in.assisted) == (w.game.board, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": 7}, r"play\(seed="),
        ({"game": "stats 101"}, r"play\(seed='stats 101'\)"),
        ({"game": ps.Game(), "seed": 1}, "Pass it alone"),
        ({"coach": True, "allow_help": False}, "coach is help"),
    ],
)
def test_arguments_that_do_not_fit_say_what_would(arguments, cause):
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        ps.play(**arguments)


def test_the_odds_panel_tells_filled_at_random_from_comes_at_all():
    w = ps.play(ps.Position(ENDING, card="9d"), show_odds=True)
    do(w, "odds_line", line="row 1")
    shown = panel(w, "odds")
    # Four sevens in 29 unseen cards: 4/29 for the next card, and 53/203 in two draws.
    assert rows(shown)["Straight"] == ["4", "13.8%", "26.1%"]
    outs = {card for card, state in w.snapshot["tracker"]["states"].items() if state == "out"}
    assert outs == {"7c", "7d", "7h", "7s"}
    do(w, "odds_card", value=True)
    assert "That is a pair, for 2 points" in words(panel(w, "odds"))


def test_the_odds_count_in_a_card_that_has_to_go_in_the_line():
    board = "5h 6s 8d 9c 2h / Kh Ks Kd 2c 2d / Qh Qs 4d 4c 3d / Jh 5s Jd Ac 3s / 8s 7s -- -- --"
    w = ps.play(ps.Position(board, card="Js"))
    w.odds_line = "Row 5"
    table = rows(panel(w, "odds"))
    # With the jack the line has three ranks. Of the five unseen spades, 9 and 10 make a straight flush.
    assert "Full house" not in table
    assert (table["Straight flush"][0], table["Flush"][0]) == ("1", "9")


def test_a_short_line_lights_only_the_cards_that_build_on_it():
    w = ps.play(ps.Position("6s 6d -- -- -- /" + " -- -- -- -- -- /" * 4, card="Kh"))
    w.odds_line = "row 1"
    do(w, "odds_hand", hand="three of a kind")
    states = w.snapshot["tracker"]["states"]
    assert [card for card in states if states[card] == "out"] == ["6c", "6h"]


def test_the_odds_say_that_one_card_is_not_enough_only_when_it_is_not():
    w = ps.play(ps.Position("6s 9s -- -- -- /" + " -- -- -- -- -- /" * 4, card="Kh"))
    w.odds_line = "row 1"
    do(w, "odds_hand", hand="pair")
    assert "6 cards that would make a pair" in words(panel(w, "odds"))
    assert "more than one" not in words(panel(w, "odds"))
    do(w, "odds_hand", hand="flush")
    assert "11 cards that would build towards a flush" in words(panel(w, "odds"))
    assert "more than one" in words(panel(w, "odds"))


def test_a_hint_that_a_tab_has_covered_comes_back_at_one_press():
    w = ps.play(seed=7)
    do(w, "hint")
    do(w, "tab", name="Rules")
    assert not w.snapshot["hinting"]
    do(w, "hint")
    assert panel(w, "hint")


def test_the_pages_of_the_rules_give_every_principle_once():
    w = ps.play()
    do(w, "tab", name="Rules")
    read = ""
    while {"type": "page", "by": 1} in requests_in(panel(w, "Rules")):
        do(w, "page", by=1)
        read += words(panel(w, "Rules"))
    assert [read.count(principle.rule) for principle in ps.Principle] == [1] * len(ps.Principle)


def test_the_coach_says_so_when_the_better_square_has_left_a_floating_grid():
    cards = ps.parse_cards("8s As 9d Kc Td")
    rest = [card for card in ps.Position(ps.Board()).unseen if card not in cards][:20]
    w = ps.play(ps.Game(cards=[*cards, *rest], scoring="english", grid="floating"), coach=True)
    for square in ("E5", "F5", "D4", "E6"):
        do(w, "place", square=square)
    assert 1 not in w.snapshot["board"]["rows"]
    assert "B1, which is now out of reach, was better" in words(panel(w, "coach"))


def test_every_line_on_a_floating_table_has_odds():
    w = ps.play(seed=4, grid="floating")
    do(w, "place", square="E5")
    w.odds_line = "row 1"
    assert rows(panel(w, "odds"))["Pair"]
    do(w, "place", square="F6")
    with pytest.raises(ps.PokerSolitaireError, match="no row 1"):
        w.odds_line = "row 1"


def test_a_new_best_reaches_other_boards_and_outlasts_a_look_at_another_table():
    w, other = ps.play(), ps.play()
    finish(w)
    assert other.snapshot["best"] == other.best == w.score
    w.scoring = "english"
    assert "New Best" not in words(panel(w, "summary"))
    w.scoring = "american"
    assert "New Best" in words(panel(w, "summary"))
    assert "counted as it first ended" in w.snapshot["status"]


def test_a_printed_position_is_played_with_its_card_and_table():
    position = ps.Position(ENDING, card="9d", scoring=ps.Scoring(pair=3, flush=-1))
    assert ps.play(str(position)).game.position == position


def test_the_coach_says_what_a_move_cost():
    w = ps.play(ps.Position(ENDING, card="9d"), coach=True)
    do(w, "place", square="A5")
    # 49579/406 less 46439/406.
    assert "9♦ on A5 cost 7.7 points on average. E1 was better." in words(panel(w, "coach"))
    assert ps.hint(w.game.positions[0]).principles("A5")[0].label in words(panel(w, "coach"))


def test_a_move_in_the_review_opens_its_explanation_and_closes_back():
    w = ps.play(ps.Position(ENDING, card="9d"), seed=1)
    do(w, "place", square="A5")
    finish(w)
    do(w, "review")
    why = ps.review(w.game).moves[0].principles[0].label
    assert rows(panel(w, "review"))["Move 23: 9♦"] == ["A5", "E1", why, "7.7"]
    do(w, "open_move", number=23)
    assert (w.snapshot["card"], w.snapshot["marks"]["squares"]["A5"]["tag"]) == ("9d", "played")
    do(w, "close")
    assert panel(w, "review")
    assert w.game.is_over


@pytest.mark.parametrize("seed", range(6))
def test_no_button_that_the_board_offers_ever_fails(seed):
    chance = random.Random(seed)
    scoring = ["american", ps.Scoring(), ps.Scoring(high_card=5, pair=-900_000)][seed % 3]
    w = ps.play(
        seed=seed, grid=["fixed", "floating"][seed % 2], scoring=scoring, show_odds=True, coach=seed > 2
    )
    for _ in range(170):
        snapshot = w.snapshot
        marks, board = snapshot["marks"], snapshot["board"]
        choices = [each for each in requests_in(snapshot) if each["type"] not in ("replay", "open")]
        choices = [each for each in choices if each.get("whose") != "best"]
        if board["legal"]:
            choices += [{"type": marks["onSquare"], "square": chance.choice(board["legal"])}] * 2
        if marks.get("onLine"):
            line = chance.choice(
                [f"row {n}" for n in board["rows"]] + [f"column {c}" for c in board["columns"]]
            )
            choices.append({"type": marks["onLine"], "line": line})
        if snapshot["can"]["hint"]:
            choices.append({"type": "hint"})
        request = dict(chance.choice(choices))
        do(w, request.pop("type"), **request)
        json.dumps(w.snapshot, allow_nan=False)


def test_a_picture_stands_in_where_widgets_cannot_run():
    data, _ = ps.play(ps.Position(ENDING, card="9d"))._repr_mimebundle_()
    assert (
        data["text/plain"] == "<PokerSolitaire: move 23, 9d in hand, 95 points, American table, fixed grid>"
    )
    assert data["text/html"].startswith('<img src="data:image/svg+xml;base64,')
    assert "A1, five of hearts" in data["text/html"]
    assert ">full</text>" in data["image/svg+xml"]
    assert "application/vnd.jupyter.widget-view+json" in data


def test_quick_presses_of_undo_all_count_and_a_double_click_deals_one_game():
    w = ps.play(seed=1)
    for square in ("A1", "B1", "C1", "D1", "E1"):
        do(w, "place", square=square)
    seen = w.snapshot["number"]
    for _ in range(4):
        w._handle_custom_msg({"type": "undo", "snapshot": seen}, [])
    assert len(w.game.moves) == 1
    deal = {"type": "new_deal", "snapshot": w.snapshot["number"]}
    w._handle_custom_msg(deal, [])
    dealt = w.game
    w._handle_custom_msg(deal, [])
    assert w.game is dealt


def test_traits_that_are_set_together_all_reach_the_board():
    w = ps.play()
    with w.hold_trait_notifications():
        w.scoring, w.show_odds, w.four_color = "english", True, True
    assert (w.game.scoring, w.snapshot["show_odds"], w.snapshot["four_color"]) == (ps.ENGLISH, True, True)
    assert (w.scoring, w.show_odds, w.four_color) == (ps.ENGLISH, True, True)
