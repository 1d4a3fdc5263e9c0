import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget.playing import history

SAMPLE = Path(__file__).parents[1] / "samples" / "history-1.jsonl"
KERNEL = """
import sys
import pokersol_widget as ps
from pokersol_widget.playing import history
for number in range(int(sys.argv[2])):
    game = ps.Game(seed=f"{sys.argv[1]}/{number}")
    while not game.is_over:
        game.place(game.position.legal[0])
    history.add(game, counts=True)
    print(number, flush=True)
"""


def finished(seed, **options):
    game = ps.Game(seed=seed, **options)
    while not game.is_over:
        game.place(game.position.legal[0])
    return game


def kernel(name, games):
    return subprocess.Popen([sys.executable, "-c", KERNEL, name, str(games)], stdout=subprocess.PIPE)


@pytest.fixture
def sample(home):
    (home / "history").mkdir()
    return Path(shutil.copy(SAMPLE, home / "history"))


def test_format_1_opens_whole(sample):
    frame = ps.history()
    assert frame[["scoring", "grid", "seed", "assisted", "counts"]].values.tolist() == [
        ["american", "fixed", "1", False, True],
        ["pair=3, flush=-1", "floating", "two", True, False],
    ]
    assert [ps.Game.from_text(text).score for text in frame["text"]] == frame["score"].tolist()


def test_best_is_kept_per_grid_and_points_and_only_for_games_that_count():
    assert history.best("fixed", ps.AMERICAN) is None
    games = sorted((finished(seed) for seed in range(6)), key=lambda game: game.score)
    for game in games:
        history.add(game, counts=game.score < games[-1].score)
    second = max(game.score for game in games if game.score < games[-1].score)
    assert history.best("fixed", ps.Scoring.parse(dict(ps.AMERICAN))) == second
    assert history.best("floating", ps.AMERICAN) is None
    assert history.best("fixed", ps.AMERICAN.replace(pair=3)) is None


def test_kernels_at_once_lose_no_game_even_if_one_is_killed():
    steady, doomed = [kernel(name, 40) for name in "ab"], kernel("doomed", 10**6)
    for _ in range(20):
        doomed.stdout.readline()
    doomed.kill()
    for process in (*steady, doomed):
        process.communicate()
    seeds = ps.history()["seed"].tolist()
    assert len(seeds) == len(set(seeds))
    assert set(seeds) >= {
        f"{name}/{n}" for name, games in [("a", 40), ("b", 40), ("doomed", 20)] for n in range(games)
    }


def test_a_write_cut_off_at_any_byte_costs_only_its_own_game(home):
    history.add(finished("first"), counts=True)
    (own,) = (home / "history").iterdir()
    whole = own.read_bytes()
    for cut in range(1, len(whole) - 1, 37):
        own.write_bytes(whole + whole[:cut])
        history.add(finished("next"), counts=True)
        assert ps.history()["seed"].tolist() == ["first", "next"]


def test_damaged_and_newer_records_are_skipped_and_kept(sample):
    good = json.loads(SAMPLE.read_text().split("\n")[1])
    changes = [{"format": 2}, {"score": "999"}, {"score": 10**30}, {"points": [1]}, {"points": [[1]] * 10}]
    changes += [{"finished": "soon"}, {"finished": "2026-01-01"}, {"grid": []}, {"counts": None}]
    bad = [json.dumps(good | {"score": 999} | change).encode() for change in changes]
    damaged = b"\n".join([*bad, b"\xff\x00\xfe", b"[]", b"7", b"{}", b"[" * 100_000, sample.read_bytes()])
    sample.write_bytes(damaged)
    (sample.parent / "folder.jsonl").mkdir()
    history.add(finished(9), counts=False)
    assert len(ps.history()) == 3
    assert history.best("fixed", ps.AMERICAN) == good["score"]
    assert sample.read_bytes() == damaged


def test_a_home_that_is_a_file_still_lets_a_game_end_and_the_board_says_so(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("POKERSOL_HOME", str(home / "file"))
    w = ps.play()
    [w.game.place(square) for square in ps.Board().legal]
    assert w.best == w.score
    assert "Not saved" in w.snapshot["status"]
