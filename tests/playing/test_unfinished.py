import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget.playing import records, store, unfinished
from tests.widgets.front_end import do, finish

SAMPLES = Path(__file__).parents[1] / "samples"
SQUARES = [str(square) for square in ps.Board().legal]
# It resumes the latest game, and finishes it in a given order once it is told to.
KERNEL = """
import sys
from pokersol_widget.playing.screen import PlayScreen
screen = PlayScreen()
screen.receive({"type": "carry_on", "snapshot": screen.snapshot["number"]})
game = screen.state.game
print(len(game.moves), flush=True)
input()
while not game.is_over:
    game.place(game.position.legal[int(sys.argv[1])])
"""


def begun(moves=3, **options):
    w = ps.play(**options)
    for square in SQUARES[:moves]:
        w.game.place(square)
    return w


def restart():
    """Forget all that a kernel holds about its games."""
    records._entries.clear()
    store._home_at.cache_clear()


@pytest.mark.parametrize("options", [{}, {"seed": "a b"}, {"scoring": "pair=3"}])
def test_a_game_is_resumed_as_it_stood_and_counts_if_it_did(options):
    text = begun(12, **options).game.to_text()
    restart()
    w = ps.resume()
    assert w.game.to_text() == text
    assert w.game.seed not in json.dumps(w.snapshot)
    finish(w)
    assert ps.history()["counts"].tolist() == ["seed" not in options]
    with pytest.raises(ps.PokerSolitaireError, match="no unfinished game"):
        ps.resume()


@pytest.mark.parametrize("spoil", [ps.hint, ps.Game.undo, lambda game: setattr(game, "scoring", "english")])
def test_a_restart_does_not_wash_help_away(spoil):
    spoil(begun(1).game)
    restart()
    finish(ps.resume())
    assert ps.history()[["assisted", "counts"]].values.tolist() == [[True, False]]


def test_a_game_that_is_still_open_is_resumed_as_the_same_game():
    w = begun()
    assert ps.resume().game is w.game


def test_two_kernels_that_finish_one_game_count_it_once(home):
    begun(12)
    kernels = [
        subprocess.Popen([sys.executable, "-c", KERNEL, end], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        for end in ("0", "-1")
    ]
    assert [int(kernel.stdout.readline()) for kernel in kernels] == [12, 12]
    for kernel in kernels:
        kernel.stdin.write(b"\n")
        kernel.stdin.flush()
    for kernel in kernels:
        kernel.communicate()
    played = ps.history()
    assert played["counts"].tolist() == [True, False]
    assert ps.play().best == played["score"][0]
    assert unfinished.games() == []


def test_endings_written_at_the_same_moment_still_count_once(home):
    finish(ps.play())
    (own,) = (home / "history").iterdir()
    first = json.loads(own.read_text())
    later = first | {"finished": "2999-01-01T00:00:00+00:00"}
    lines = [later, later | {"score": 999, "text": first["text"].replace("A1 B1", "B1 A1")}]
    (own.parent / "other.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert ps.history()["counts"].tolist() == [True, False]
    assert ps.play().best == first["score"]


def test_no_game_is_dropped_for_later_ones():
    text = begun(20, seed="stats 101", allow_help=False).game.to_text()
    for seed in range(55):
        game = ps.Game(seed)
        game.place("A1")
        records.keep(game)
    assert unfinished.games()[55].text == text


def test_a_game_has_one_file_which_does_not_grow_without_limit(home):
    game = begun(1).game
    for _ in range(130):
        game.undo()
        game.redo()
    (file,) = (home / "unfinished").iterdir()
    assert file.read_text().count("Poker Solitaire game") <= 100


def test_a_write_that_is_cut_off_costs_one_move(home):
    begun(5)
    (file,) = (home / "unfinished").iterdir()
    file.write_bytes(file.read_bytes()[:-40])
    restart()
    assert len(ps.resume().game.moves) == 4


def test_format_1_opens_and_what_is_damaged_or_newer_is_skipped_and_kept(home):
    for folder in ("unfinished", "names"):
        (home / folder).mkdir()
        shutil.copy(SAMPLES / f"{folder}-1.jsonl", home / folder)
    good = json.loads((SAMPLES / "unfinished-1.jsonl").read_text().split("\n")[1])
    changes = [{"format": 2}, {"id": "../x"}, {"text": "?"}, {"random": 1}, {"saved": "2999-01-01"}]
    for number, change in enumerate(changes):
        record = good | {"id": f"bad{number}", "saved": "2999-01-01T00:00:00+00:00"} | change
        (home / "unfinished" / f"{number}.jsonl").write_text(json.dumps(record))
    w = ps.resume()
    assert [str(move.square) for move in w.game.moves] == ["C3", "A1"]
    assert (w.game.seed, w.snapshot["name"], w.snapshot["can"]["help"]) == ("stats 101", "Zoë Lee", False)
    finish(w)
    assert len(list((home / "unfinished").iterdir())) == len(changes)


def test_giving_a_game_up_forgets_it_but_leaving_it_does_not():
    w = begun()
    do(w, "new_deal")
    assert unfinished.games() == []
    do(w, "place", square="A1")
    left = w.game
    do(w, "deal_today")
    assert ps.resume().game is left


def test_with_no_folder_to_write_to_a_game_is_still_resumed_in_this_kernel(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("POKERSOL_HOME", str(home / "file"))
    w = begun()
    assert ps.resume().game is w.game
    assert w.snapshot["after_restart"] == "Run the cell again."
