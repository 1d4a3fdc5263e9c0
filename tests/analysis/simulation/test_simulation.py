import importlib
import pickle
import random
import statistics
import subprocess
import sys
import threading
from collections import Counter

import joblib
import numpy as np
import pytest

import pokersol_widget as ps
from pokersol_widget.analysis import progress_bars
from pokersol_widget.analysis.intervals import t_critical

ENDGAME = "5h 6s 8d 9c -- / Kh Ks Kd 2c 2d / Qh Qs 4d 4c -- / Jh Js Jd Ac 3s / -- Ts Ad Tc 3c"

# Each is run as a notebook runs a cell, so that its function cannot be imported by a worker.
CELLS = {
    "module": "import random\ndef mine(p): return random.choice(p.legal)",
    "both names": (
        "import random\nfrom random import choice\n"
        "def mine(p): return choice(p.legal) if random.random() < 0.5 else p.legal[0]"
    ),
    "own generator": "import random\nrng = random.Random(3)\ndef mine(p): return rng.choice(p.legal)",
    "numpy": "from numpy.random import randint\ndef mine(p): return p.legal[randint(len(p.legal))]",
    "numpy generator": (
        "import numpy as np\nrng = np.random.default_rng()\n"
        "def mine(p): return p.legal[rng.integers(len(p.legal))]"
    ),
    "two generators": (
        "import random\na, b = random.Random(), random.Random()\n"
        "def mine(p): return b.choice(p.legal) if a.random() < 0.5 else p.legal[0]"
    ),
    "rollouts": (
        "import pokersol_widget as ps\ndef mine(p):\n"
        "    if p.board.count != 20: return p.legal[0]\n"
        "    return p.legal[int(ps.simulate(ps.strategies.random, start=p, games=2, jobs=2).mean) % 5]"
    ),
}


def from_cell(source):
    names = {"__name__": "__main__"}
    exec(source, names)
    return names["mine"]


def first_free(position):
    return position.legal[0]


def played_by_hand(strategy, game):
    while not game.is_over:
        game.place(strategy(game.position))
    return game


@pytest.mark.parametrize("grid", ["fixed", "floating"])
@pytest.mark.parametrize("name", ["flush_columns", "expert"])
def test_game_i_is_the_game_of_seed_slash_i(name, grid):
    strategy = getattr(ps.strategies, name)
    run = ps.simulate(strategy, games=6, seed=" Stats  101", scoring="english", grid=grid)
    games = [played_by_hand(strategy, ps.Game(f"stats 101/{i}", "english", grid)) for i in range(6)]
    made = Counter(hand for game in games for hand in game.board.hands.values())
    assert run.scores.tolist() == [game.score for game in games]
    assert dict(run.hands) == pytest.approx({hand: made[hand] / 6 for hand in ps.Hand})
    assert [run.game(i).to_text() for i in range(6)] == [game.to_text() for game in games]
    assert run.best_game.to_text() == max(games, key=lambda game: game.score).to_text()
    assert run.worst_game.to_text() == min(games, key=lambda game: game.score).to_text()
    assert run.rescore("american").scores.tolist() == [game.board.score("american") for game in games]
    assert run.rescore("american").best_game.score == max(game.board.score("american") for game in games)


def test_the_interval_is_students():
    run = ps.simulate(first_free, games=10, seed=1)
    scores = run.scores.tolist()
    margin = 2.262157 * statistics.stdev(scores) / 10**0.5
    assert (run.mean, run.sd) == pytest.approx((statistics.mean(scores), statistics.stdev(scores)))
    assert run.interval == pytest.approx((run.mean - margin, run.mean + margin), abs=1e-3)


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.7062), (4, 2.7764), (7, 2.3646), (8, 2.3060), (30, 2.0423), (1000, 1.9623)]
)
def test_students_t_matches_the_printed_table(freedom, tabled):
    assert t_critical(freedom) == pytest.approx(tabled, abs=1e-4)


def test_one_game_claims_no_precision():
    run = ps.simulate(first_free, games=1, seed=1)
    assert run.interval == (-np.inf, np.inf)
    assert "unknown" in run._repr_html_()


def test_a_run_with_no_seed_is_fresh_and_can_be_repeated():
    run = ps.simulate(first_free, games=30)
    assert run.seed != ps.simulate(first_free, games=1).seed
    assert ps.simulate(first_free, games=30, seed=run.seed).scores.tolist() == run.scores.tolist()


def test_the_largest_points_do_not_overflow():
    run = ps.simulate(first_free, games=5, seed=1, scoring=dict.fromkeys(ps.Hand, -1_000_000))
    assert run.scores.tolist() == [-10_000_000] * 5


def test_play_from_a_position_keeps_its_card_and_table():
    position = ps.Position(ENDGAME, card="9d", scoring="english")
    run = ps.simulate(first_free, start=position, games=1500, seed=1)
    assert run.best_game.start == position.board
    assert run.worst_game.board["E1"] == "9d"
    # With the nine on E1, first_free fills the other two squares at random, which is worth 41.
    assert run.interval[0] < 41 < run.interval[1]


def test_play_from_a_board_draws_in_the_seeds_order():
    run = ps.simulate(first_free, start=ENDGAME, games=20, seed=2)
    games = [played_by_hand(first_free, ps.Game(f"2/{i}", start=ENDGAME)) for i in range(20)]
    assert run.scores.tolist() == [game.score for game in games]


def test_given_deals_are_played_in_order_in_any_form():
    games = [ps.Game(seed) for seed in range(3)]
    run = ps.simulate(first_free, deals=iter([games[0], games[1].cards, " ".join(map(str, games[2].cards))]))
    assert run.scores.tolist() == [played_by_hand(first_free, game).score for game in games]
    assert run.best_game.cards == max(games, key=lambda game: game.score).cards


def test_the_frame_has_a_row_of_ten_lines_for_each_game():
    run = ps.simulate(first_free, games=20, seed=1)
    frame = run.to_frame()
    hands = frame.drop(columns="score")
    assert (hands.sum(axis=1) == 10).all()
    assert (hands @ [ps.AMERICAN[hand] for hand in hands]).tolist() == frame.score.tolist()
    with pytest.raises(ValueError, match="read-only"):
        run.scores[0] = 0


@pytest.mark.parametrize("cell", CELLS.values(), ids=CELLS)
def test_results_are_the_same_for_any_jobs(cell):
    mine = from_cell(cell)
    one, again, two = (ps.simulate(mine, games=25, seed=1, jobs=jobs).scores.tolist() for jobs in (1, 1, 2))
    assert one == again == two
    assert one != ps.simulate(first_free, games=25, seed=1).scores.tolist()


#: Each keeps a generator somewhere else.
FILES = {
    "a_global": "rng = Random()\ndef mine(p): return rng.choice(p.legal)",
    "a_method": "pick = Random().choice\ndef mine(p): return pick(p.legal)",
    "a_default": "def mine(p, rng=Random()): return rng.choice(p.legal)",
    "a_helper": "import a_global\ndef mine(p): return a_global.mine(p)",
    "a_late_import": "def mine(p):\n    import a_method\n    return a_method.mine(p)",
    "a_class": (
        "class Mine:\n    lock, rng = Lock(), Random()\n"
        "    def __call__(self, p): return self.rng.choice(p.legal)\nmine = Mine()"
    ),
    "a_cache": "rng = Random()\n@lru_cache(0)\ndef mine(p): return [rng.choice(p.legal) for _ in 'a'][0]",
}


@pytest.mark.parametrize("name", FILES)
def test_a_strategy_from_a_file_plays_as_it_does_from_a_cell(name, tmp_path, monkeypatch):
    imports = "from functools import lru_cache\nfrom random import Random\nfrom threading import Lock\n"
    for module, source in FILES.items():
        (tmp_path / f"{module}.py").write_text(imports + source)
    monkeypatch.syspath_prepend(tmp_path)
    mine, twin = importlib.import_module(name).mine, from_cell(CELLS["own generator"])
    one, again, expected = (ps.simulate(each, games=9, seed=1).scores.tolist() for each in (mine, mine, twin))
    assert one == again == expected


def test_a_file_s_generator_is_seeded_in_each_worker(tmp_path):
    (tmp_path / "ada.py").write_text(
        "import numpy as np\nrng = np.random.RandomState()\ndef mine(p): return p.legal[rng.randint(len(p.legal))]"
    )
    program = """
import ada, pokersol_widget as ps
print(len({tuple(ps.simulate(ada.mine, games=20, seed=1, jobs=jobs).scores) for jobs in (1, 2)}))
"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True) == "1\n"


def test_a_dask_cluster_gives_the_same_results():
    from distributed import Client

    # Dask itself draws from Python's global generator, and the worker's two threads share NumPy's.
    strategies = [from_cell(CELLS[name]) for name in ("module", "own generator", "numpy")]

    def scores(jobs):
        return [ps.simulate(each, games=400, seed=1, jobs=jobs).scores.tolist() for each in strategies]

    cluster = Client(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None)
    with cluster, joblib.parallel_config(backend="dask"):
        there = scores(jobs=-1)
        assert cluster.run(lambda dask_worker: dask_worker.state.executed_count).popitem()[1] > 0
    assert there == scores(jobs=1)


def test_a_simulation_leaves_the_users_generators_as_they_were():
    rng = np.random.default_rng(1)

    def mine(position):
        return position.legal[rng.integers(len(position.legal))]

    random.seed(5)
    np.random.seed(5)
    ps.simulate(mine, games=3)
    assert random.random() == random.Random(5).random()
    assert np.random.random() == np.random.RandomState(5).random()
    assert rng.random() == np.random.default_rng(1).random()


def test_a_strategy_that_cannot_be_copied_plays_here_and_says_so_for_more_jobs():
    lock = threading.Lock()

    def mine(position):
        with lock:
            return position.legal[0]

    assert ps.simulate(mine, games=2).games == 2
    with pytest.raises(ps.PokerSolitaireError, match=r"Cannot copy mine .* Use jobs=1"):
        ps.simulate(mine, games=2, jobs=2)


def test_a_strategy_that_takes_batches_is_played_in_lockstep():
    sizes = []

    class Batched:
        __call__ = staticmethod(first_free)

        def choose_many(self, positions):
            sizes.append(len(positions))
            return [first_free(position) for position in positions]

    run = ps.simulate(Batched(), games=40, seed=1)
    assert sizes == [40] * 25
    assert run.scores.tolist() == ps.simulate(first_free, games=40, seed=1).scores.tolist()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_strategy_that_raises_gets_the_first_failing_position_and_a_way_to_replay_it(jobs):
    mine = from_cell("def mine(p): return 1 / 0 if p.card == 'As' and p.board.count > 20 else p.legal[0]")
    first = next(i for i in range(99) if "As" in ps.Game(f"1/{i}").cards[21:])
    with pytest.raises(
        ps.PokerSolitaireError, match=rf"game {first} \(seed '1/{first}'\), mine raised"
    ) as caught:
        ps.simulate(mine, games=100, seed=1, jobs=jobs)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    assert "In hand: As" in str(caught.value)
    with pytest.raises(ZeroDivisionError):
        exec("\n".join(map(str.strip, str(caught.value).splitlines()[-2:])), {"ps": ps, "mine": mine})


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("A1", "move 2 .* returned 'A1'. A1 already holds"),
        ("F6", "F6 is off the grid"),
        (None, "returned None. Does every path"),
        ((0, 0), r"\(0, 0\) is not a square"),
    ],
)
def test_a_bad_square_gets_the_position_and_the_cause(choice, cause):
    with pytest.raises(ps.IllegalMoveError, match=cause) as caught:
        ps.simulate(lambda position: choice, games=2, seed=1)
    assert "position = ps.Position(" in str(caught.value)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"strategy": "greedy"}, "'greedy' is not a strategy"),
        ({"games": 0}, "games cannot be 0"),
        ({"games": 10**12}, "1 to 10,000,000"),
        ({"games": True}, "games cannot be True"),
        ({"jobs": 0}, "jobs cannot be 0"),
        ({"deals": []}, "no deals"),
        ({"deals": "Ah Kh"}, "Give a list"),
        ({"deals": [ps.Game(1), "Ah Kh"]}, r"deals\[1\]: This game needs 25 cards"),
        ({"deals": [None]}, r"deals\[0\]"),
        ({"deals": [ps.Game(1)], "games": 1}, "not both"),
        ({"start": ps.Game(1)}, "game.position"),
        ({"start": ENDGAME, "grid": "floating"}, "board is fixed"),
    ],
)
def test_a_bad_option_gets_an_error_that_names_the_cause(options, cause):
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        ps.simulate(**{"strategy": first_free} | options)


def test_only_a_long_run_shows_progress(monkeypatch, capsys):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    monkeypatch.setattr(progress_bars, "QUIET_SECONDS", 1e9)
    ps.simulate(first_free, games=30)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress_bars, "QUIET_SECONDS", 0)
    ps.simulate(first_free, games=30)
    assert "0/30" in capsys.readouterr().err


def test_an_interrupt_stops_the_run_and_is_not_blamed_on_the_strategy():
    def interrupted(position):
        raise KeyboardInterrupt

    state = random.getstate()
    with pytest.raises(KeyboardInterrupt):
        ps.simulate(interrupted)
    assert random.getstate() == state


def test_results_can_be_pickled_after_they_have_been_read():
    run = ps.simulate(lambda position: position.legal[0], games=5, seed=1, grid="floating")
    result = ps.compare(ps.strategies.greedy, run.rescore("english"))
    shown = run._repr_html_(), result._repr_html_(), run.best_game.to_text()
    run, result = pickle.loads(pickle.dumps((run, result)))
    assert (run._repr_html_(), result._repr_html_(), run.best_game.to_text()) == shown
    assert not run.scores.flags.writeable


def test_a_failed_parallel_run_prints_nothing_but_its_error():
    # joblib's stray error comes only now and then, from killing its workers. So this checks that they live, too.
    program = """
import multiprocessing, pokersol_widget as ps
for seed in range(3):
    try:
        ps.simulate(lambda position: 1 / 0, games=100_000, seed=seed, jobs=2)
    except ps.PokerSolitaireError as error:
        print(type(error.__cause__).__name__, len(multiprocessing.active_children()))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("ZeroDivisionError 2\n" * 3, "")
