"""Naming a hand, importing, and opening a board."""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import treys

import pokersol_widget as ps
from tests.benchmarks.harness import Result, ms, seconds

ROOT = Path(__file__).parents[2]
TIMED = "import time\n{setup}\nstart = time.perf_counter()\n{code}\nprint(time.perf_counter() - start)"


def in_fresh_python(codes, setup="", envs=None, repeat=9):
    """The median time of each piece of code, each in new processes, taking turns."""
    times = [[] for _ in codes]
    for _ in range(repeat):
        for code, env, record in zip(codes, envs or [{}] * len(codes), times, strict=True):
            command = [sys.executable, "-c", TIMED.format(setup=setup, code=code)]
            record.append(float(subprocess.check_output(command, env=os.environ | env)))
    return [sorted(record)[repeat // 2] for record in times]


def naming():
    chance = random.Random(1)
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    hands = [chance.sample(deck, 5) for _ in range(50_000)]
    our_hands = [list(ps.parse_cards(hand)) for hand in hands]
    their_hands = [[treys.Card.new(card) for card in hand] for hand in hands]
    evaluator = treys.Evaluator()
    ours = seconds(lambda: [ps.classify(hand) for hand in our_hands]) / len(hands)
    theirs = seconds(
        lambda: [evaluator.get_rank_class(evaluator.evaluate(hand, [])) for hand in their_hands]
    ) / len(hands)
    return Result(
        "Naming a hand", f"{ours * 1e6:.2f} µs", f"treys: {theirs * 1e6:.2f} µs", "as fast", ours <= theirs
    )


def importing():
    # pip compiles what it installs. A checkout may never be compiled, so both sides get the same fresh cache.
    with tempfile.TemporaryDirectory() as cache:
        env = {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        ours, bare = in_fresh_python(
            ["from pokersol_widget import play", "import anywidget, numpy"], envs=[env, env], repeat=15
        )
    return Result(
        "Import",
        f"{ms(ours)} ({ours / bare:.2f}×)",
        f"anywidget and NumPy: {ms(bare)}",
        "1.3×",
        ours <= 1.3 * bare,
    )


def opening(files):
    record = json.loads((ROOT / "tests/samples/history-1.jsonl").read_text().split("\n")[1])
    with tempfile.TemporaryDirectory() as home:
        (Path(home) / "history").mkdir()
        for file in range(files):
            lines = (json.dumps(record | {"score": game % 200}) for game in range(10_000 // files))
            (Path(home) / "history" / f"{file}.jsonl").write_text("\n\n".join(lines))
        full, empty = in_fresh_python(
            ["play()"] * 2, "from pokersol_widget import play", [{"POKERSOL_HOME": home}, {}], 5
        )
    what = f"A kernel's first board, with 10,000 games from {files:,} kernels"
    return Result(what, ms(full), f"no history: {ms(empty)}", "200 ms", full < 0.2)


def size():
    total = sum(file.stat().st_size for file in (ROOT / "pokersol_widget/static").glob("widgets.*"))
    return Result("Script and style of a widget", f"{total / 1000:.0f} kB", "", "100 kB", total <= 100_000)


def run():
    yield naming()
    yield importing()
    yield opening(1_000)
    yield opening(10_000)
    yield size()
