"""Entries that misbehave. Each does so in a small and bounded way, in case the referee fails to stop it."""

import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import pokersol_widget as ps

GAMES = 6
#: Each entry misbehaves only on this position: move 4 of game 2.
TRIGGER = f"[*map(str, position.seen)] == {[*map(str, ps.Game('1/2').cards[:4])]}"
#: What an entry does there, and the cause that it should be given.
IN_A_GAME = {
    "raises": ("{}['x']", r"raised KeyError: 'x' (line 4)"),
    "returns a full square": ("return 'A1'", "returned 'A1'. A1 already holds"),
    "returns nothing": ("return", "returned None"),
    "exits": ("sys.exit()", "called exit (line 4)"),
    "interrupts": ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
    "dies": ("os._exit(7)", "died with exit code 7"),
    "asks": ("input('Where?')", "waited for input"),
    "thinks": ("any(time.process_time() > 30 for _ in range(10**9))", "ran out of time, after 2 s"),
    "eats memory": ("held = b'x' * 250_000_000; time.sleep(30)", "used more than 200 MB"),
}
WHILE_LOADING = {
    "broken": ("def strategy(position)\n", "did not load: it raised SyntaxError"),
    "needs a library": ("import no_such_library", "No module named 'no_such_library' (line 1)"),
    "misnamed": ("def mine(position): pass", "defines no function called strategy"),
    "asks first": ("name = input()", "waited for input"),
    "dies first": ("import os; os._exit(3)", "did not load: it died with exit code 3"),
}


def entry(misdeed, when=TRIGGER):
    return f"""import os, sys, time
def strategy(position):
    if {when}:
        {misdeed}
    return position.legal[0]
"""


def first_free(position):
    return position.legal[0]


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    folder = tmp_path_factory.mktemp("entries")
    sources = {name: entry(misdeed) for name, (misdeed, _) in IN_A_GAME.items()}
    sources |= {name: source for name, (source, _) in WHILE_LOADING.items()}
    sources |= {"sound": entry("pass"), "always dies": entry("os._exit(1)", when=True)}
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source)
    return ps.tournament(folder, games=GAMES, seed=1, seconds=2, megabytes=200)


def problem_of(league, name):
    (problem,) = [problem for problem in league.problems if problem.name == name]
    return problem


def status_of(league, name):
    return league.to_frame().set_index("name").status[name]


@pytest.mark.parametrize("name", IN_A_GAME)
def test_a_failure_costs_one_game_of_one_entry_and_is_listed_with_its_position(league, name):
    scores = ps.simulate(first_free, games=GAMES, seed=1)
    assert league.runs["sound"].scores.tolist() == scores.scores.tolist()
    assert scores.scores[2] > 0
    assert league.runs[name].scores.tolist() == [0 if at == 2 else s for at, s in enumerate(scores.scores)]
    problem = problem_of(league, name)
    assert IN_A_GAME[name][1] in problem.cause
    assert (problem.games, problem.position) == ((2,), scores.game(2).positions[3])
    assert league.runs[name].game(2).position == problem.position
    assert status_of(league, name) == "failed 1 game"


@pytest.mark.parametrize("name", WHILE_LOADING)
def test_an_entry_that_does_not_load_is_listed_with_no_score(league, name):
    assert WHILE_LOADING[name][1] in problem_of(league, name).cause
    assert status_of(league, name) == "did not load"
    assert name not in league.runs


def test_an_entry_that_keeps_losing_its_process_is_stopped(league):
    assert problem_of(league, "always dies").games == (0, 1, 2, 3, 4)
    assert status_of(league, "always dies") == "stopped"
    assert league.to_frame()["mean"].isna().tolist() == [False] * 10 + [True] * 6


def test_a_problem_gives_the_code_that_replays_it(league):
    code = str(problem_of(league, "raises")).partition("To replay this move:")[2]
    with pytest.raises(KeyError, match="x"):
        exec("\n".join(map(str.strip, code.splitlines())), {"ps": ps})


def test_the_display_names_every_problem(league):
    html = league._repr_html_()
    assert all(
        text in html for text in [*IN_A_GAME, *WHILE_LOADING, "Game 2, move 4", "A failed game scores 0."]
    )


def test_a_flood_of_output_goes_nowhere_and_a_loop_is_stopped(tmp_path, capfd):
    loop = "for _ in iter(lambda end=time.time() + 30: time.time() < end, False): print('x' * 99); os.write(2, b'y')"
    (tmp_path / "floods.py").write_text(entry(loop))
    (problem,) = ps.tournament(tmp_path, games=3, seed=1, seconds=1).problems
    assert (problem.games, problem.cause) == ((2,), "ran out of time, after 1 s.")
    assert capfd.readouterr() == ("", "")


def test_a_file_that_python_cannot_decode_is_told_so(tmp_path):
    for encoding in ("utf-16", "cp1252"):
        (tmp_path / f"{encoding}.py").write_text("name = 'José'", encoding=encoding)
    assert ["not in UTF-8" in problem.cause for problem in ps.tournament(tmp_path).problems] == [True, True]


def test_waiting_costs_an_entry_nothing_until_a_much_longer_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("pokersol_widget.analysis.simulation.entries.CLOCK_SECONDS", 3)
    (tmp_path / "held up.py").write_text(entry("time.sleep(0.5)"))
    (tmp_path / "asleep.py").write_text(entry("time.sleep(30)"))
    (problem,) = ps.tournament(tmp_path, games=3, seed=1, seconds=0.15).problems
    assert f"{problem.name} {problem.cause}" == "asleep was still waiting after 3 s by the clock."


def test_an_entry_is_charged_for_the_processes_that_it_starts(tmp_path):
    busy = "import time\\nwhile time.process_time() < 20: pass"
    (tmp_path / "ada.py").write_text(
        entry(f"import subprocess; subprocess.run([sys.executable, '-c', '{busy}'])")
    )
    (problem,) = ps.tournament(tmp_path, games=3, seed=1, seconds=0.3).problems
    assert problem.cause == "ran out of time, after 0.3 s."


def test_an_entry_may_print_what_the_teachers_console_cannot_take(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    (tmp_path / "ada.py").write_text(entry("print(position.card.symbol)"))
    assert ps.tournament(tmp_path, games=3, seed=1).problems == ()


def test_loading_has_a_limit_too(tmp_path, monkeypatch):
    monkeypatch.setattr("pokersol_widget.analysis.simulation.entries.LOAD_SECONDS", 1)
    (tmp_path / "slow.py").write_text("import time\nwhile time.process_time() < 30: pass")
    [problem] = ps.tournament(tmp_path).problems
    assert "did not load: it ran out of time" in problem.cause
    assert "__main__" in problem.cause


def test_failing_gains_nothing_under_a_table_with_penalties():
    league = ps.tournament({"quits": lambda position: None}, games=2, seconds=30, scoring="pair=-3, flush=5")
    assert league.runs["quits"].scores.tolist() == [-30, -30]


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_script_that_is_interrupted_or_killed_leaves_no_entry_running(tmp_path, ending):
    folder, pid_file = tmp_path / "entries", tmp_path / "pid"
    folder.mkdir()
    (folder / "waits.py").write_text(
        entry(f"print(os.getpid(), file=open({str(pid_file)!r}, 'w')); time.sleep(40)", True)
    )
    # It has no guard on __main__, which Python's own spawn would need.
    (tmp_path / "script.py").write_text(
        "import multiprocessing, signal\nmultiprocessing.set_start_method('spawn')\n"
        "import pokersol_widget as ps\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"ps.tournament({str(folder)!r}, games=1, seconds=60)"
    )
    deadline = time.monotonic() + 30
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], stderr=subprocess.DEVNULL) as script:
        while not (pid_file.exists() and pid_file.read_text()) and time.monotonic() < deadline:
            time.sleep(0.05)
        script.send_signal(getattr(signal, ending))
    while is_running(int(pid_file.read_text())):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert script.returncode == -getattr(signal, ending)
