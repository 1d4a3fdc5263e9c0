import csv
import pickle
import threading
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest

import pokersol_widget as ps
from pokersol_widget.analysis.intervals import p_value
from pokersol_widget.analysis.simulation import referee
from pokersol_widget.analysis.simulation.deals import read_deals, read_opening
from pokersol_widget.analysis.simulation.entries import Outcome
from pokersol_widget.analysis.simulation.record import Record
from pokersol_widget.analysis.simulation.simulate import Simulation
from pokersol_widget.analysis.simulation.tournament import Tournament

FIRST_FREE = "def strategy(position):\n    return position.legal[0]\n"
AT_RANDOM = """
import random
rng = random.Random()
def strategy(position):
    return rng.choice(position.legal) if random.random() < 0.5 else position.legal[0]
"""


def from_cell(source):
    names = {"__name__": "__main__"}
    exec(source, names)
    return names["strategy"]


@pytest.fixture(scope="module")
def entries():
    return {"=Ada <b>": from_cell(AT_RANDOM), "greedy": ps.strategies.flush_columns}


@pytest.fixture(scope="module")
def league(entries):
    return ps.tournament(entries, games=30, seed="Secret", seconds=30, benchmarks=True)


def test_an_entrys_games_are_those_of_simulate(league, entries):
    for name, strategy in [*entries.items(), ("greedy (built in)", ps.strategies.greedy)]:
        alone = ps.simulate(strategy, games=30, seed="secret")
        assert league.runs[name].scores.tolist() == alone.scores.tolist()
        assert league.runs[name].best_game.to_text() == alone.best_game.to_text()


def test_the_table_is_best_first_with_intervals_and_times(league):
    frame = league.to_frame()
    assert list(frame.columns[:5]) == ["name", "mean", "low", "high", "status"]
    assert frame.name.tolist()[:4] == ["expert", "flush_columns", "greedy", "greedy (built in)"]
    assert frame.status.tolist()[:3] == ["benchmark", "benchmark", "ok"]
    assert (frame["mean"][2], frame.low[2], frame.high[2]) == (
        league.runs["greedy"].mean,
        *league.runs["greedy"].interval,
    )
    assert frame.lead_over_next.tolist()[1:4] == ["too close", "clear", "clear"]
    assert (frame.ms_per_move > 0).all()
    assert [league.place(name) for name in frame.name[:4]] == [1, 2, 2, 4]
    assert not league.problems


def test_names_stay_text_in_the_display_the_plot_and_the_files(league, tmp_path):
    assert "=Ada &lt;b&gt;" in league._repr_html_()
    (axes,) = league.plot().axes
    assert "=Ada <b>" in [label.get_text() for label in axes.get_yticklabels()]
    assert "Too close to tell apart" in axes.get_legend_handles_labels()[1]
    league.save(tmp_path / "league.xlsx")
    league.save(tmp_path / "league.csv")
    cells = {row[0].value: row for row in openpyxl.load_workbook(tmp_path / "league.xlsx").active.iter_rows()}
    assert cells["=Ada <b>"][0].data_type == "s"
    assert cells["expert"][1].value == pytest.approx(league.runs["expert"].mean, abs=1e-3)
    with (tmp_path / "league.csv").open(encoding="utf-8-sig") as file:
        assert "'=Ada <b>" in [row["name"] for row in csv.DictReader(file)]


def test_a_tournament_can_be_pickled(league):
    assert pickle.loads(pickle.dumps(league)).to_frame().equals(league.to_frame())


@pytest.mark.parametrize("start_method", sorted({referee.START_METHOD, "loky"}))
def test_a_folder_is_read_as_students_hand_it_in(tmp_path, monkeypatch, start_method):
    monkeypatch.setattr(referee, "START_METHOD", start_method)
    guarded = "import dataclasses as d\n@d.dataclass\nclass A:\n    x: 'int'\nif __name__ == '__main__':\n    1 / 0\n"
    (tmp_path / "José Li.py").write_text(f"# é\n{guarded}{FIRST_FREE}", encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "random.py").write_text(AT_RANDOM)
    for name in ("._random.py", "cy.ipynb", "di.txt", "ed.7z", "hal/hw3/strategy.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(FIRST_FREE)
    options = {"games": 5, "seed": 1, "scoring": "english", "grid": "floating"}
    league = ps.tournament(str(tmp_path), seconds=30, jobs=1, **options)
    assert {name: run.scores.tolist() for name, run in league.runs.items()} == {
        name: ps.simulate(from_cell(source), **options).scores.tolist()
        for name, source in (("José Li", FIRST_FREE), ("random", AT_RANDOM), ("hal", FIRST_FREE))
    }
    assert [problem.name for problem in league.problems] == ["cy", "di", "ed"]
    assert "has no .py file, only 'ed.7z'" in league.problems[2].cause


EXPORTED = """
get_ipython().run_line_magic('matplotlib', 'inline')
get_ipython().system('pip install nothing')
get_ipython().run_cell_magic('time', '', 'from helpers import PLACE\\n')
display(PLACE)
def strategy(position):
    return position.legal[PLACE]
"""
#: For each site, how it names a student's file, and what three students called Ada Lee are then called.
SITES = {
    "Moodle": ("Ada Lee_{0}_assignsubmission_file/{2}.py", ["Ada Lee (1)", "Ada Lee (2)", "Ada Lee (3)"]),
    "Canvas": ("leeada_LATE_{0}_{0}{1}_{2}-1.py", ["leeada (1)", "leeada (2)", "leeada (3)"]),
    "folders": ("week 3/ada{0}/{2}.py", ["ada1", "ada2", "ada3"]),
}


@pytest.mark.parametrize("site", SITES)
def test_each_student_in_a_download_plays_with_their_own_helper(tmp_path, monkeypatch, site):
    pattern, names = SITES[site]
    with ZipFile(tmp_path / "download.zip", "w") as archive:
        for account, place in enumerate((0, -1, 99), start=1):
            archive.writestr(pattern.format(account, 1, "hw3"), EXPORTED)
            archive.writestr(pattern.format(account, 2, "helpers"), f"PLACE = {place}")
    (tmp_path / "helpers.py").write_text("PLACE = 'the teacher has one too'")
    monkeypatch.syspath_prepend(tmp_path)
    league = ps.tournament(tmp_path / "download.zip", games=4, seed=1)
    for name, place in zip(names, (0, -1), strict=False):
        alone = ps.simulate(lambda position, place=place: position.legal[place], games=4, seed=1)
        assert league.runs[name].best_game.to_text() == alone.best_game.to_text()
    (problem,) = league.problems
    assert problem.name == names[2]
    with pytest.raises(IndexError):
        exec("\n".join(map(str.strip, str(problem).splitlines()[-3:])), {"ps": ps})


def test_of_two_files_that_could_be_the_entry_neither_is_guessed(tmp_path):
    for name in ("ada/new.py", "ada/old.py", "bo/strategy.py", "bo/old.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(FIRST_FREE + "1 / 0" * ("old" in name))
    (problem,) = ps.tournament(tmp_path, games=1).problems
    assert "ada has several files that could be the entry: 'ada/new.py' and 'ada/old.py'" in str(problem)


def test_a_tournament_repeats_though_an_entry_draws_as_it_loads_and_walks_a_set(tmp_path, monkeypatch):
    (tmp_path / "ada.py").write_text(
        "import random\nSKIP = random.getrandbits(60)\ndef strategy(p): return [*set(p.legal)][SKIP % len(p.legal)]"
    )
    games = set()
    for hash_seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        games.add(ps.tournament(tmp_path, games=1, seed=1).runs["ada"].best_game.to_text())
    assert len(games) == 1


def test_an_entry_that_cannot_be_sent_is_a_problem_and_not_an_error():
    lock = threading.Lock()
    league = ps.tournament({"Ada": lambda position: lock, "Bo": "C3"})
    assert [problem.cause[:16] for problem in league.problems] == ["cannot be copied", "is 'C3', which i"]
    assert "did not load" in league._repr_html_()
    with pytest.raises(ps.PokerSolitaireError, match="nothing to plot"):
        league.plot()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"entries": {}}, "no entries"),
        ({"entries": "."}, "has no entries"),
        ({"entries": "missing"}, "Cannot read 'missing'"),
        ({"entries": [print]}, "Give a folder"),
        ({"entries": {1: print}}, "cannot be called 1"),
        ({"entries": dict.fromkeys(map(str, range(501)), print)}, "from 1 to 500"),
        ({"seconds": 0}, "seconds cannot be 0"),
        ({"seconds": float("nan")}, "seconds cannot be nan"),
        ({"games": 10**6}, "1 to 100,000"),
        ({"megabytes": 1}, "megabytes cannot be 1"),
        ({"benchmarks": "expert"}, "Use True"),
    ],
)
def test_a_bad_option_gets_an_error_that_names_the_cause(options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        ps.tournament(**{"entries": {"Ada": print}} | options)


def test_a_browser_plays_functions_on_the_same_deals_and_refuses_files(monkeypatch, tmp_path):
    expected = ps.simulate(ps.strategies.random, games=5, seed=1).scores.tolist()
    monkeypatch.setattr("sys.platform", "emscripten")
    league = ps.tournament({"Ada": ps.strategies.random, "Bo": lambda position: 1 / 0}, games=5, seed=1)
    assert league.runs["Ada"].scores.tolist() == expected
    assert [each.status for each in league.outcomes] == ["ok", "failed 5 games"]
    with pytest.raises(ps.PokerSolitaireError, match="installed Python"):
        ps.tournament(tmp_path)


def league_of(scores):
    """A league with these scores, made of pairs that pay one point each."""
    scoring = ps.Scoring(pair=1)
    deals = read_deals(read_opening(None, scoring, None), "1", len(scores[0]), None)
    outcomes = []
    for name, row in enumerate(scores):
        record = Record.blank(deals)
        record.hands[:, 1] = row
        outcomes.append(Outcome(str(name), "ok", Simulation(str(name), deals, record, scoring)))
    return Tournament(outcomes, deals)


def test_neighbours_are_compared_deal_by_deal_allowing_for_the_number_of_comparisons():
    luck = np.arange(10) * 20
    # The differences have t = 3 on nine degrees of freedom: p = 0.015, which is under 5% / 3 but over 5% / 6.
    pair, far_below = [luck + 20 + np.tile([0, 2], 5), luck + 20], [luck + 10, luck]
    assert league_of(pair).too_close == ()
    assert league_of(pair + far_below[:1]).too_close == ()
    assert league_of(pair + far_below).too_close == (("0", "1"),)
    assert league_of([[5], [1]]).too_close == (("0", "1"),)


@pytest.mark.parametrize(
    ("freedom", "tabled", "chance"),
    [
        (1, 12.706, 0.05),
        (2, 31.599, 0.001),
        (3, 5.841, 0.01),
        (10, 4.587, 0.001),
        (29, 2.045, 0.05),
        (1000, 3.300, 0.001),
    ],
)
def test_p_values_match_the_printed_table_of_students_t(freedom, tabled, chance):
    spread = np.arange(freedom + 1) - freedom / 2
    sample = spread / spread.std(ddof=1) + tabled / (freedom + 1) ** 0.5
    assert p_value(sample) == p_value(-sample) == pytest.approx(chance, rel=2e-3)
