"""Downloading a player's games, and restoring them on another device."""

import json
from base64 import b64encode

import pytest

import pokersol_widget as ps
from pokersol_widget.playing import unfinished
from pokersol_widget.site.backup import BackupScreen
from tests.playing.test_unfinished import SAMPLES, begun, restart
from tests.widgets.front_end import do, finish, words

SAMPLE = (SAMPLES / "games-1.json").read_bytes()


def download():
    screen = BackupScreen()
    screen.receive({"type": "download"})
    return screen.snapshot["panels"][0]["blocks"][2]["blocks"][0]["file"].encode()


def restore(content):
    screen = BackupScreen()
    screen.receive({"type": "restore", "name": "mine.json", "value": b64encode(content).decode()})
    assert screen.snapshot["message"] == ""
    return words(screen.snapshot["panels"][0])


def stored():
    games = [ps.Game.from_text(record.text) for record in unfinished.games()]
    return sorted(" ".join(str(move.square) for move in game.moves) for game in games)


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    def move_to(device):
        monkeypatch.setenv("POKERSOL_HOME", str(tmp_path / device))
        restart()

    return move_to


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_restores_whole(encoding):
    said = restore(SAMPLE.decode().encode(encoding))
    assert "Added 1 finished game, 1 unfinished game and 1 practice answer." in said
    assert json.loads(download())["records"] == json.loads(SAMPLE)["records"]
    assert stored() == ["C3 A1"]
    assert ps.play().four_color
    assert ps.play(seed=3).game.seen_before


def test_restoring_adds_to_the_games_here_and_a_second_time_adds_nothing(move_to):
    finish(first := ps.play())
    begun(2)
    file = download()
    move_to("phone")
    finish(second := ps.play())
    begun(1)
    restore(file)
    assert "adds no game" in restore(file)
    assert ps.history()["score"].tolist() == [first.score, second.score]
    assert ps.play().best == max(first.score, second.score)
    assert stored() == ["A1", "A1 B1"]


@pytest.mark.parametrize(
    ("here", "there", "kept"),
    [
        ("B2 B3", "", ["A1 B2 B3"]),
        ("", "B2 B3", ["A1 B2 B3"]),
        ("B2 B3", "B2", ["A1 B2 B3"]),
        ("B2 B3", "E5", ["A1 B2 B3", "A1 E5"]),
    ],
)
def test_a_game_that_went_on_in_two_places_loses_no_move_and_counts_once(move_to, here, there, kept):
    begun(1)
    file = download()
    for device, squares in (("here", here), ("there", there)):
        move_to(device)
        restore(file)
        for square in squares.split():
            ps.resume().game.place(square)
    file = download()
    move_to("here")
    for _ in range(2):
        restore(file)
        assert stored() == kept
    assert sum(record.random for record in unfinished.games()) == 1


def test_an_old_copy_does_not_wash_help_away_or_reopen_a_finished_game():
    w = begun()
    file = download()
    do(w, "hint")
    restore(file)
    restart()
    finish(ps.resume())
    restore(file)
    assert (ps.history()["counts"].tolist(), stored()) == ([False], [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a file of games"),
        (b"\x89PNG\r\n", "not a file of games"),
        (b"[" * 100_000, "not a file of games"),
        ((SAMPLES / "homework-2.json").read_bytes(), "not a file of games"),
        (SAMPLE[:-200], "cut short"),
        (b'{"kind": "pokersol games", "format": 1, "records": {"history": 3}}', "damaged"),
        (SAMPLE.replace(b'"format": 1', b'"format": 2', 1), "newer release"),
        (SAMPLE + b" " * 7_000_000, "limit of 7 MB"),
    ],
    ids=range(8),
)
def test_a_wrong_file_is_refused_with_its_cause_and_changes_nothing(home, content, cause):
    said = restore(content)
    assert "Nothing was changed: 'mine.json'" in said
    assert cause in said
    assert list(home.iterdir()) == []


def test_damaged_records_are_counted_and_the_rest_restored(home):
    whole = json.loads(SAMPLE)
    whole["records"]["history"] += [None, {"format": 1}]
    whole["records"]["other"] = [{"format": 1}]
    said = restore(json.dumps(whole).encode())
    assert "Added 1 finished game" in said
    assert "damaged: 3 records" in said
    assert not (home / "other").exists()
