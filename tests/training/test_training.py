"""The training command. The tests that need PyTorch run only where the extra `train` is installed."""

import json
import subprocess
import sys

import numpy as np
import pytest

from pokersol_widget.analysis.model.features import relative_points
from pokersol_widget.analysis.model.forecast import SHIPPED, board_chances, load_weights, slots_of
from pokersol_widget.analysis.model.inputs import as_they_stand
from tests.analysis.advice import played
from tools.training.settings import Settings
from tools.training.tables import AMERICAN, sample_tables


def train(*options):
    command = [sys.executable, "-m", "tools.training", *map(str, options)]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_shipped_weights_were_made_with_the_default_settings():
    with np.load(SHIPPED) as file:
        assert Settings(**json.loads(str(file["settings"]))) == Settings()


def test_training_meets_tables_with_zeros_and_negatives():
    tables = sample_tables(np.random.default_rng(1), 2000)
    assert np.isfinite(tables).all()
    assert (tables < 0).any(axis=1).mean() > 0.03
    assert (tables[:, 1:] == 0).any(axis=1).mean() > 0.03


def test_a_run_too_short_to_learn_is_refused_before_it_writes(tmp_path):
    done = train("--games", 5, "--out", tmp_path / "weights.npz")
    assert "less than one batch" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("bfloat16", "rounding"), [(True, 0.03), (False, 0.001)])
def test_pytorch_and_numpy_make_the_same_forecasts(bfloat16, rounding):
    torch = pytest.importorskip("torch")
    from tools.training import learner

    slots = slots_of([position.board for position in played(1, 25, careless=0.2).positions])
    points = np.tile(AMERICAN, (len(slots), 1))
    weights = {name: torch.from_numpy(value) for name, value in load_weights().items()}
    inputs = learner.tensors(as_they_stand(slots, relative_points(points)), Settings(bfloat16=bfloat16))
    log_chances, _ = learner.forecast(weights, inputs)
    assert log_chances.exp().numpy() == pytest.approx(board_chances(slots, points), abs=rounding)


def test_one_seed_gives_one_set_of_weights(tmp_path):
    pytest.importorskip("torch")
    paths = [tmp_path / "first.npz", tmp_path / "second.npz"]
    for path in paths:
        train("--games", 32, "--games-at-once", 16, "--test-games", 1, "--no-compile", "--out", path)
    first, second = map(load_weights, paths)
    assert first.keys() == load_weights().keys()
    assert all(np.array_equal(first[name], second[name]) for name in first)
