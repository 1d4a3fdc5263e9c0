"""Collecting a class, beside replaying the same codes with no file to read. Times are processor times."""

import csv
import random
import tempfile
import time
from pathlib import Path
from statistics import fmean, median

from openpyxl import Workbook

import pokersol_widget as ps

from .harness import Result, ms

SEED = "stats 101"


def answers(count):
    rows = [("Timestamp", "Email", "Name", "Result code")]
    for student in range(count):
        game, choose = ps.Game(seed=SEED), random.Random(student).choice
        while not game.is_over:
            game.place(choose(game.position.legal))
        rows.append(
            (
                "2026-01-05 10:15:00",
                f"s{student}@example.org",
                f"Student {student}",
                game.to_code(f"Student {student}"),
            )
        )
    return rows


def save(rows, path):
    if path.suffix == ".xlsx":
        workbook = Workbook()
        for row in rows:
            workbook.active.append(row)
        workbook.save(path)
    elif path.suffix == ".txt":
        path.write_text("".join(f"10:15:00 From {row[2]} to Everyone:\n\t{row[3]}\n" for row in rows[1:]))
    else:
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    return path


def collect_time(path, count):
    start = time.process_time()
    assert len(ps.collect(path, seed=SEED, review=False).to_frame()) == count
    return time.process_time() - start


def paired_times(small, large):
    """Median processor times, taken in turns so that a busy spell falls on both sizes alike."""
    collect_time(small, 300)
    pairs = [(fmean(collect_time(small, 300) for _ in range(5)), collect_time(large, 3000)) for _ in range(5)]
    return map(median, zip(*pairs, strict=True))


def run():
    rows = answers(3000)
    start = time.process_time()
    for row in rows[1:]:
        assert ps.Game.from_code(row[3]).score >= 0
    replay = (time.process_time() - start) / 10
    with tempfile.TemporaryDirectory() as folder:
        for kind, file in (("CSV", "class.csv"), (".xlsx", "class.xlsx"), ("chat", "class.txt")):
            small, large = paired_times(
                save(rows[:301], Path(folder, file)), save(rows, Path(folder, f"big-{file}"))
            )
            baseline = f"{ms(replay)} to replay the codes alone"
            yield Result(f"Collect 300 students, {kind}", ms(small), baseline, "under 5 s", small < 5)
            measured = f"{ms(large)}, {large / small:.1f} times"
            yield Result(
                f"Collect 3,000 students, {kind}",
                measured,
                ms(small),
                "10 times at most",
                large <= 10 * small,
            )
        path = save(rows[:31], Path(folder, "class.csv"))
        start = time.process_time()
        ps.collect(path, seed=SEED)
        reviewed = time.process_time() - start
        yield Result(
            "Collect and review 30 students",
            ms(reviewed),
            f"{ms(collect_time(path, 30))} unreviewed",
            "",
            None,
        )
