import errno
import io
from contextlib import contextmanager
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget.playing import history, names, store
from pokersol_widget.teaching.practice import past_games as reviews
from pokersol_widget.teaching.practice import schedule as practice
from pokersol_widget.teaching.practice.schedule import Item
from tests.playing.played import played
from tests.playing.test_unfinished import SQUARES, begun, restart
from tests.widgets.front_end import ENDING, do, finish


@contextmanager
def full_disk(room=0):
    """Each append fails after so many bytes. Reading and deleting still work."""
    really_open = Path.open

    class Full(io.FileIO):
        def write(self, data):
            super().write(data[:room])
            raise OSError(errno.ENOSPC, "No space left on device")

    def opened(path, mode="r", *args, **options):
        return Full(path, mode) if mode == "ab" else really_open(path, mode, *args, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", opened)
        yield


@pytest.mark.parametrize(
    "act",
    [finish, lambda w: do(w, "new_deal"), lambda w: (restart(), ps.resume().game.undo())],
    ids=["finish", "give up", "resume"],
)
def test_nothing_is_deleted_until_what_replaces_it_is_written(act):
    w = begun(24)
    text = w.game.to_text()
    with full_disk():
        act(w)
        restart()
    assert ps.resume().game.to_text() == text


def test_the_board_says_that_it_cannot_save_until_it_can(home):
    w = begun(24)
    with full_disk():
        finish(w)
    assert "(No space left on device)" in w.snapshot["status"]
    do(w, "tab", name="Rules")
    assert "Not saved" not in w.snapshot["status"]
    restart()
    assert [record.text for record in history.games()] == [w.game.to_text()]
    assert list((home / "unfinished").iterdir()) == []


def test_a_failed_write_does_not_hide_the_moves_after_it():
    w = begun()
    with full_disk(40):
        w.game.place(SQUARES[3])
    for square in SQUARES[4:14]:
        w.game.place(square)
    assert len(ps.resume().game.moves) == 14
    restart()
    assert len(ps.resume().game.moves) == 14


@pytest.mark.parametrize("room", [0, 30, -1])
def test_every_store_writes_what_it_owes_once_there_is_room_and_only_once(room):
    with full_disk(room):
        played(1, start=ENDING)
        names.add("a1", "Ada")
        practice.add(Item("outs", "1"), "right")
        reviews.Reviews().review()
    assert store.trouble() == ""
    restart()
    assert (len(history.games()), names.by_game(), len(practice.attempts())) == (1, {"a1": "Ada"}, 1)
    assert reviews.Reviews().waiting == {}
