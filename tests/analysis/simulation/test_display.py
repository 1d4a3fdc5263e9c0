from io import BytesIO

import matplotlib.style
import numpy as np
import pytest
from matplotlib.image import imread

import pokersol_widget as ps
from pokersol_widget.analysis.strategies import flush_columns, random


@pytest.fixture(scope="module")
def run():
    return ps.simulate(flush_columns, games=60, seed=1)


def test_the_table_gives_the_sample_size_and_interval(run):
    html = run.rescore("english")._repr_html_()
    low, high = run.rescore("english").interval
    assert "Estimated from 60 games (seed 1), played for the American table and scored by the English" in html
    assert f"{low:.1f} to {high:.1f}" in html


def test_the_panels_draw_every_game_the_running_mean_and_the_hands(run):
    scores, mean, hands = run.plot().axes
    games, means = mean.lines[0].get_data()
    assert sum(bar.get_height() for bar in scores.patches) == 60
    assert means == pytest.approx([np.mean(run.scores[:count]) for count in games])
    assert games[-1] == 60
    assert [bar.get_width() for bar in hands.patches] == list(run.hands.values())


def test_the_band_ends_on_the_runs_interval(run):
    (axes,) = run.plot("mean", exact=108).axes
    ends = [y for x, y in axes.collections[0].get_paths()[0].vertices if x == 60]
    assert (min(ends), max(ends)) == pytest.approx(run.interval)
    assert axes.lines[1].get_ydata()[0] == 108


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("games", "scoring"), [(1, "american"), (3, "pair=0"), (5, "pair=-1000000")])
def test_a_run_with_no_spread_or_odd_points_still_draws(games, scoring):
    result = ps.compare(flush_columns, random, games=games, seed=1, scoring=scoring)
    assert result.plot().png().startswith(b"\x89PNG")
    assert len(result.first.plot().axes) == 3
    assert "nan" not in result._repr_html_()


def test_a_strategys_name_and_a_seed_stay_text():
    def mine(position):
        return position.legal[0]

    mine.__name__ = r"<b>$\oops$"
    result = ps.compare(mine, random, games=3, seed="<i>")
    for html in (result._repr_html_(), result.first._repr_html_()):
        assert "<b>" not in html
        assert "<i>" not in html
    assert result.plot().png().startswith(b"\x89PNG")


def test_an_unknown_plot_is_refused(run):
    with pytest.raises(ps.PokerSolitaireError, match="'scores', 'mean', 'hands' or 'all'"):
        run.plot("pie")


@pytest.mark.parametrize("style", ["dark_background", {"savefig.transparent": True}])
def test_a_plot_keeps_its_own_background_under_a_dark_or_transparent_style(style):
    run = ps.simulate(ps.strategies.random, games=5, seed=1)
    usual = imread(BytesIO(run.plot().png()))
    with matplotlib.style.context(style):
        styled = imread(BytesIO(run.plot().png()))
    assert usual[..., 3].min() == 1
    assert (styled == usual).all()
