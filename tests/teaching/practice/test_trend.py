import numpy as np
import pytest

from pokersol_widget.teaching.practice.series import Trend


def test_the_change_has_welchs_interval():
    # By hand: the variances are 2.5 and 40, the error is 2.9155, and 4.5 degrees of freedom round down to 4.
    change = Trend([1, 2, 3, 4, 5, 999, 2, 6, 10, 14, 18]).change
    assert (change.mean, change.margin) == pytest.approx((7, 2.776 * 2.9155), rel=1e-3)


@pytest.mark.parametrize("games", [6, 20, 200])
def test_a_player_who_does_not_change_is_told_so_nineteen_times_in_twenty(games):
    skewed = np.random.default_rng(1).gamma(3, 10, size=(1500, games))
    assert np.mean([Trend(losses).has_changed for losses in skewed]) < 0.06


def test_a_real_improvement_is_usually_noticed():
    losses = np.random.default_rng(1).normal(np.linspace(50, 20, 20), 10, size=(300, 20))
    assert np.mean([Trend(each).has_changed for each in losses]) > 0.75


def test_too_few_games_or_equal_ones_show_no_change():
    assert not Trend([50, 51, 9, 1, 2]).has_changed
    assert not Trend([0] * 10).has_changed
    assert Trend([3]).running == {}


def test_the_running_mean_is_of_the_games_up_to_each():
    running = Trend(range(1, 9)).running
    assert {game: mean.mean for game, mean in running.items()} == {5: 3, 6: 4, 7: 5, 8: 6}
    assert max(Trend(range(1000)).running) == 1000
