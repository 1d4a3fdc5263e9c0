"""One file of snapshots is what Python must send and what the JavaScript tests draw.

After a change to snapshots, write it anew with: python -m tests.widgets.test_fixture
"""

import json
import os
import tempfile
from pathlib import Path

import pokersol_widget as ps
from pokersol_widget.views.board import card_shapes
from tests.widgets.front_end import ENDING, do

FIXTURE = Path(__file__).parent.parent / "samples" / "snapshots.json"


def snapshots():
    """Only exact positions, so that new weights leave the file as it is."""
    unseen = ps.play(seed=7, allow_help=False)
    floating = ps.play(seed=7, grid="floating")
    found = {"fresh": ps.play(seed=7).snapshot, "floating": floating.snapshot}
    do(floating, "place", square="E5")
    do(floating, "place", square="C6")
    found["floating, two down"] = floating.snapshot
    random = ps.play()
    do(random, "place", square="A1")
    do(random, "tab", name="Options")
    found["options"] = found["fresh"] | {name: random.snapshot[name] for name in ("panels", "questions")}
    found["class"] = unseen.snapshot
    w = ps.play(ps.Position(ENDING, card="9d"), seed=7, show_odds=True)
    for name, kind, fields in [
        ("odds", "odds_line", {"line": "row 1"}),
        ("hint", "hint", {}),
        ("explained", "explain", {}),
        ("tree", "step", {"step": 6}),
        ("played", "place", {"square": "A5"}),
    ]:
        do(w, kind, **fields)
        found[name] = w.snapshot
    explorer = ps.explore("5h 6h 7h 8h", seen="2c")
    found["explore"] = explorer.snapshot
    found["art"] = {name: card_shapes(ps.Card.parse(name)) for name in ("Ts", "Qh")}
    return found


def test_the_fixture_is_what_the_widgets_send():
    assert json.loads(FIXTURE.read_text(encoding="utf-8")) == snapshots()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["POKERSOL_HOME"]:
        lines = [f"{json.dumps(name)}: {json.dumps(snapshot)}" for name, snapshot in snapshots().items()]
    FIXTURE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
