import pickle

import numpy as np
import pytest

import pokersol_widget as ps
from pokersol_widget.analysis.hints.hint import estimated
from pokersol_widget.analysis.intervals import estimate
from pokersol_widget.analysis.model import forecast as weights
from pokersol_widget.analysis.model.expert import _near_the_top, expert, expert_game
from tests.analysis.advice import ODD_TABLE, TABLES_DISAGREE, played
from tests.benchmarks import selfplay


def mixed_positions():
    settings = [
        (0, "fixed", "american"),
        (0, "floating", "english"),
        (0.5, "floating", ODD_TABLE),
        (1, "fixed", "pair=0"),
    ]
    games = [
        played(seed, 25, careless=careless, grid=grid, scoring=table)
        for seed, (careless, grid, table) in enumerate(settings)
    ]
    return [position for game in games for position in game.positions[:-1]]


def test_the_expert_chooses_the_same_alone_and_in_any_batch():
    positions = mixed_positions()
    alone = [expert(position) for position in positions]
    assert expert.choose_many(positions * 3) == alone * 3
    assert expert.choose_many(positions[::-1]) == alone[::-1]
    assert expert.choose_many([]) == []


def test_the_expert_nearly_always_takes_the_models_best_square():
    positions = mixed_positions()
    hints = estimated(positions)
    assert (
        sum(square != hint.square for square, hint in zip(expert.choose_many(positions), hints, strict=True))
        <= 2
    )


def test_rounding_at_the_edge_of_the_shortlist_is_settled_in_double_precision():
    def measure(rows, precision):
        found = np.zeros((1, 25))
        found[0, 1] = -1 + (1e-6 if precision == "float32" else -1e-6)
        return found

    kept = _near_the_top((np.arange(25) < 2)[None], measure, np.ones(1), 1e-4)
    assert np.flatnonzero(kept).tolist() == [0]


@pytest.mark.parametrize(("table", "documented"), [(ps.AMERICAN, 126.0), (ps.ENGLISH, 54.8)], ids=str)
def test_the_experts_mean_less_luck_is_within_a_point_of_the_documented_one(table, documented):
    games = selfplay.play("floor", 200, table)
    found = estimate(games.scores() - games.luck())
    assert found.margin < 0.6
    assert found.mean == pytest.approx(documented, abs=1)


def test_the_experts_game_keeps_the_deal_start_grid_and_table():
    for game in (played(1, 3, grid="floating", scoring="english"), ps.Game(seed=2, start=TABLES_DISAGREE)):
        before, replay = game.to_text(), expert_game(game)
        assert replay.is_over
        assert (replay.cards, replay.start, replay.scoring) == (game.cards, game.start, game.scoring)
        assert [move.square for move in replay.moves] == [expert(p) for p in replay.positions[:-1]]
        assert game.to_text() == before


def test_the_expert_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(expert)) is expert


@pytest.mark.parametrize(
    ("subject", "message"), [(ps.Game(seed=1), "game.position"), (ps.Position(ps.Board()), "no card")]
)
def test_the_expert_needs_a_position_with_a_card(subject, message):
    with pytest.raises(ps.PokerSolitaireError, match=message):
        expert(subject)


def test_the_weights_file_is_small_and_holds_no_pickle():
    assert weights.SHIPPED.stat().st_size < 1_000_000
    with np.load(weights.SHIPPED, allow_pickle=False) as file:
        assert all(file[name].dtype != object for name in file.files)


def test_weights_of_another_version_are_refused(tmp_path, monkeypatch):
    path = tmp_path / "weights.npz"
    weights.save_weights(path, {"hands": np.eye(2)}, {})
    assert weights.load_weights(path)["hands"].tolist() == [[1, 0], [0, 1]]
    monkeypatch.setattr(weights, "VERSION", weights.VERSION + 1)
    with pytest.raises(RuntimeError, match="retrain"):
        weights.load_weights(path)
