from collections import Counter

import pytest

import pokersol_widget as ps
from pokersol_widget.analysis.strategies import flush_columns, greedy, monte_carlo, random

EMPTY_ROW = " / -- -- -- -- --"


def position(*rows, card, scoring="american"):
    return ps.Position(" / ".join(rows) + EMPTY_ROW * (5 - len(rows)), card=card, scoring=scoring)


@pytest.mark.parametrize("grid", ["fixed", "floating"])
@pytest.mark.parametrize("strategy", [random, greedy, flush_columns])
def test_a_strategy_is_a_pure_function_of_the_position(strategy, grid):
    game = ps.simulate(strategy, games=3, seed=1, grid=grid).best_game
    for before, move in reversed(list(zip(game.positions, game.moves, strict=False))):
        assert strategy(ps.Position(str(before.board), card=str(before.card))) == move.square


@pytest.mark.parametrize("strategy", [random, greedy, flush_columns])
def test_a_strategy_needs_a_position_with_a_card(strategy):
    with pytest.raises(ps.PokerSolitaireError, match=r"game\.position"):
        strategy(ps.Game(1))
    with pytest.raises(ps.PokerSolitaireError, match="no card in hand"):
        strategy(ps.Position(ps.Board()))


def test_random_favours_no_square():
    boards = [ps.Board().place("A1", card) for card in ps.odds("").unseen]
    counts = Counter(random(ps.Position(b, card=card)) for b in boards for card in ps.Position(b).unseen)
    expected = 52 * 51 / 24
    # The 99.9% point of chi-squared with 23 degrees of freedom.
    assert sum((counts[square] - expected) ** 2 / expected for square in boards[0].legal) < 49.7


def test_random_play_averages_the_exact_mean_of_a_random_grid():
    run = ps.simulate(random, games=2000, seed=2)
    assert run.mean == pytest.approx(936605 / 64974, abs=3 * run.sd / 2000**0.5)


def test_greedy_takes_the_most_points_now_under_the_positions_table():
    rows = ("2h 5h 9h Jh --", "3c 4d 5s 6c --")
    assert greedy(position(*rows, card="7h")) == "E1"
    assert greedy(position(*rows, card="7h", scoring="english")) == "E2"
    assert greedy(position("7c -- -- -- --", "-- 7d 7s -- --", card="7h")) == "A2"


def test_flush_columns_dumps_a_card_whose_column_is_full():
    rows = [f"{rank}c -- -- -- --" for rank in "2468T"]
    assert flush_columns(position(*rows, card="Kc")).column == "E"


@pytest.mark.parametrize("grid", ["fixed", "floating"])
def test_flush_columns_averages_at_least_105(grid):
    assert ps.simulate(flush_columns, games=1000, seed=1, grid=grid).interval[0] > 105


def test_monte_carlo_is_a_pure_function_of_the_position_on_either_grid():
    for grid in ("fixed", "floating"):
        game = ps.simulate(monte_carlo(2), games=1, seed=1, grid=grid).best_game
        assert [monte_carlo(2)(before) for before in game.positions[:-1]] == [m.square for m in game.moves]


def test_monte_carlo_finds_the_exact_best_square_when_the_last_card_has_no_choice():
    rows = ("5h 6s 8d 9c --", "Kh Ks Kd 2c 2d", "Qh Qs 4d 4c 9d", "Jh Js Jd Ac 3s", "-- Ts Ad Tc 3c")
    for card, table in (("7h", "american"), ("7h", "english"), ("6c", "american")):
        two_left = position(*rows, card=card, scoring=table)
        assert monte_carlo(500)(two_left) == ps.hint(two_left).square


def test_monte_carlo_beats_random_play():
    assert ps.compare(monte_carlo(10), random, games=20, seed=1).interval[0] > 0


def test_monte_carlo_says_how_to_call_it():
    with pytest.raises(ps.PokerSolitaireError, match=r"Call it first"):
        ps.simulate(monte_carlo, games=1)
    with pytest.raises(ps.PokerSolitaireError, match="rollouts cannot be 0"):
        monte_carlo(0)
