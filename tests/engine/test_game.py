import copy
import hashlib
import threading
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokersol_widget as ps

SAMPLES = Path(__file__).parent.parent / "samples"
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
ENDING = "5h 6s 8d 9c -- / Kh Ks Kd 2c 2d / Qh Qs 4d 4c -- / Jh Js Jd Ac 3s / -- Ts Ad Tc 3c"


def order_of(seed):
    return sorted(DECK, key=lambda card: hashlib.sha256(f"pokersol/1/{seed}/{card}".encode()).hexdigest())


def state(game):
    return game.cards, game.seed, game.start, game.position, game.moves, game.undone, game.assisted


@pytest.mark.parametrize(
    ("seed", "normal"),
    [(7, "7"), (0, "0"), ("  Stats \t 101\n", "stats 101"), ("Cafe\u0301", "caf\xe9"), ("Straße", "strasse")],
)
def test_a_seed_deals_the_deck_in_the_order_of_its_digests(seed, normal):
    assert list(ps.Game(seed=seed).cards) == order_of(normal)[:25]


def test_play_from_a_position_draws_in_the_seeds_order_less_the_cards_seen():
    game = ps.Game(seed=3, start=ps.Position(ENDING, card="9d", scoring="english"))
    assert list(game.cards) == ["9d", *[card for card in order_of(3) if card not in f"{ENDING} 9d"][:2]]
    game.place("E1")
    assert (game.moves[0].number, game.scoring) == (23, ps.ENGLISH)


def test_a_game_of_known_cards_has_the_score_worked_out_by_hand():
    game = ps.Game(cards="Ah Kh Qh Jh Th  As Ks Qs Js 9s  Ad Kd Qd 2d 2c  Ac 3c 4c 5c 6d  7h 7s 7d 8c 8h")
    while not game.is_over:
        game.place(game.position.legal[0])
    rows, columns = 100 + 20 + 2 + 0 + 25, 50 + 10 + 10 + 2 + 0
    assert (game.score, game.card, game.assisted) == (rows + columns, None, False)
    with pytest.raises(ps.IllegalMoveError, match="over"):
        game.place("A1")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"cards": "Ah Kh"}, "needs 25 cards"),
        ({"cards": DECK[:25], "seed": 1}, "not both"),
        ({"seed": ps.Position(ENDING)}, "not a seed"),
        ({"grid": "round"}, "'fixed' or 'floating'"),
        ({"seed": "x" * 2000}, "too long"),
        ({"seed": "\ud800"}, "broken character"),
        ({"start": ENDING, "grid": "floating"}, "starting board is fixed"),
        ({"start": ENDING, "cards": "Kh 7c 7d"}, "king of hearts"),
    ],
)
def test_a_game_that_cannot_be_dealt_says_why(arguments, cause):
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        ps.Game(**arguments)


def test_an_error_changes_nothing():
    game = ps.Game(seed=1)
    game.place("C3")
    before = state(game)
    for mistake in (
        lambda: game.place("C3"),
        lambda: game.place("Z9"),
        game.redo,
        lambda: setattr(game, "scoring", "x"),
    ):
        with pytest.raises(ps.PokerSolitaireError):
            mistake()
        assert state(game) == before


def test_an_undo_or_another_table_makes_a_game_assisted_for_good():
    undone, rescored, untouched = ps.Game(), ps.Game(), ps.Game()
    undone.place("A1")
    undone.undo()
    undone.redo()
    rescored.scoring = "english"
    rescored.scoring = "american"
    untouched.scoring = "American"
    assert [game.assisted for game in (undone, rescored, untouched)] == [True, True, False]


def test_what_a_game_shows_holds_no_card_to_come_and_no_seed():
    game = ps.Game()
    twin = ps.Game(cards=[game.card, *[card for card in DECK if card != game.card][:24]])
    assert repr(game) == repr(twin)
    assert game._repr_mimebundle_() == twin._repr_mimebundle_()


def test_threads_that_race_for_squares_lose_no_card():
    game = ps.Game(seed=1)

    def fill():
        for square in ps.Board().legal:
            try:
                game.place(square)
            except ps.IllegalMoveError:
                continue

    threads = [threading.Thread(target=fill) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [game.board[move.square] for move in game.moves] == order_of(1)[:25]


steps = st.lists(st.integers(0, 80) | st.sampled_from(["undo", "redo"]), max_size=45)
grids = st.sampled_from(["fixed", "floating"])


@given(grids, steps)
def test_undo_and_redo_walk_the_positions_that_were_played(grid, steps):
    game = ps.Game(seed=5, grid=grid)
    past, future = [game.position], []
    for step in steps:
        if step == "undo" and len(past) > 1:
            game.undo()
            future.append(past.pop())
        elif step == "redo" and future:
            game.redo()
            past.append(future.pop())
        elif isinstance(step, str):
            with pytest.raises(ps.IllegalMoveError):
                getattr(game, step)()
        elif legal := past[-1].legal:
            game.place(legal[step % len(legal)])
            past, future = [*past, game.position], []
        assert game.position == past[-1]
        assert len(game.moves) == len(past) - 1


@given(
    st.none() | st.integers() | st.text(max_size=12),
    st.sampled_from(["american", "british", ps.Scoring(), ps.Scoring(high_card=-3, flush=1000)]),
    st.sampled_from([None, ps.Board(grid="floating"), ENDING, ps.Position(ENDING, card="9d")]),
    steps,
)
def test_game_text_gives_back_the_same_game(seed, scoring, start, steps):
    game = ps.Game(seed, scoring, start=start)
    for step in steps:
        if step == "undo" and game.moves:
            game.undo()
        elif isinstance(step, int) and not game.is_over:
            game.place(game.position.legal[step % len(game.position.legal)])
    text = game.to_text()
    assert state(ps.Game.from_text(text)) == state(copy.deepcopy(game)) == state(game)
    assert ps.Game.from_text(text).to_text() == text


@pytest.mark.parametrize(
    "retype",
    [
        str,
        str.upper,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \n\n   "),
    ],
)
def test_format_1_opens_however_it_was_saved(retype):
    game = ps.Game.from_text(retype((SAMPLES / "game-1.txt").read_text(encoding="utf-8")))
    assert list(game.cards) == order_of("stats 101")[:25]
    assert [move.square for move in game.moves] == ["E5", "D4", "H8"]
    assert (game.grid, game.scoring, game.assisted, game.undone) == ("floating", ps.ENGLISH, True, ("F5",))
    assert not game.seen_before


def test_format_2_says_that_the_deal_was_seen_before():
    text = (SAMPLES / "game-2.txt").read_text(encoding="utf-8")
    game = ps.Game.from_text(text)
    assert (game.seen_before, game.assisted, game.to_text()) == (True, False, text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format 1", "format 3", "Upgrade"),
        ("Poker Solitaire game", "Shopping list", "not a saved game"),
        ("H8", "E5", "Line 6: E5 already holds"),
        ("stats 101", "stats 102", "Line 4: .* does not deal these cards"),
        ("grid:", "gird:", "Line 2: cannot read"),
        ("undone:", "moves:", "Line 7: 'moves:' is on line 6 too"),
        ("yes", "maybe", "Line 8: 'maybe' must be yes or no"),
    ],
)
def test_bad_game_text_is_an_error_with_its_line(old, new, cause):
    with pytest.raises(ps.ParseError, match=cause):
        ps.Game.from_text((SAMPLES / "game-1.txt").read_text(encoding="utf-8").replace(old, new))
