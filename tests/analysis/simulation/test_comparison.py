import pickle
import statistics
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget.analysis.strategies import flush_columns, random


def first_free(position):
    return position.legal[0]


def test_the_difference_is_first_minus_second_paired_by_deal():
    result = ps.compare(random, flush_columns, games=31, seed=4, scoring="english")
    first, second = (ps.simulate(s, games=31, seed=4, scoring="english") for s in (random, flush_columns))
    gaps = (first.scores - second.scores).tolist()
    mean, margin = statistics.mean(gaps), 2.04227 * statistics.stdev(gaps) / 31**0.5
    assert result.difference == pytest.approx(mean)
    assert result.interval == pytest.approx((mean - margin, mean + margin), abs=1e-3)
    assert result.to_frame().difference.tolist() == gaps
    assert f"random averaged {-mean:.1f} points less than flush_columns" in result.verdict
    assert result.verdict.endswith("larger than chance would explain.")


def test_two_blind_strategies_cannot_be_told_apart():
    assert "too small to tell from chance" in ps.compare(random, first_free, games=200, seed=1).verdict


def test_both_get_the_same_deals_even_with_no_seed_or_a_spent_iterator():
    for options in ({"games": 20}, {"deals": (ps.Game(seed) for seed in range(20))}):
        verdict = ps.compare(first_free, first_free, **options).verdict
        assert verdict == "On all 20 deals, first_free (first) and first_free (second) scored the same."


def test_a_verdict_on_few_games_says_so():
    assert "only rough" in ps.compare(flush_columns, random, games=10, seed=1).verdict
    assert "One deal cannot tell" in ps.compare(flush_columns, random, games=1, seed=1).verdict


def test_a_finished_simulation_stands_in_for_its_strategy():
    first, second = (ps.simulate(s, games=20, seed=1).rescore("english") for s in (flush_columns, random))
    expected = ps.compare(flush_columns, random, games=20, seed=1, scoring="english").interval
    for sides in ((first, second), (first, random), (flush_columns, second)):
        assert ps.compare(*sides).interval == expected


def test_runs_of_one_strategy_are_named_by_what_differs():
    fixed = ps.simulate(random, games=2, seed=1)
    floating = ps.simulate(random, games=2, seed=1, grid="floating")
    english = ps.simulate(random, games=2, seed=1, scoring="english").rescore("american")
    assert ps.compare(fixed, floating).names[1] == "random on the floating grid"
    assert ps.compare(fixed, english).names[1] == "random playing for the English table"


@pytest.mark.parametrize(
    ("other", "options", "cause"),
    [
        ({"seed": 2}, {}, "different deals"),
        ({"games": 3}, {}, "different deals"),
        ({"start": ps.Board().place("A1", "Ah")}, {}, "different deals"),
        ({"scoring": "english"}, {}, "Use rescore"),
        ({}, {"games": 5, "seed": 1}, "Leave out games and seed"),
    ],
)
def test_runs_that_cannot_be_paired_are_refused(other, options, cause):
    first, second = (ps.simulate(random, **{"games": 2, "seed": 1} | change) for change in ({}, other))
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        ps.compare(first, second, **options)


def test_a_bad_second_strategy_is_refused_before_the_first_is_played():
    with pytest.raises(ps.PokerSolitaireError, match="'greedy' is not a strategy"):
        ps.compare(lambda position: 1 / 0, "greedy")


def test_what_release_0_2_0_pickled_still_opens():
    run, comparison = pickle.loads(
        (Path(__file__).parents[2] / "samples/simulation-0.2.0.pickle").read_bytes()
    )
    assert run.scores.tolist() == [run.game(at).score for at in range(3)] == [54, 64, 72]
    assert comparison.estimate.mean == pytest.approx(-103 / 3)
    assert "greedy" in comparison._repr_html_()
