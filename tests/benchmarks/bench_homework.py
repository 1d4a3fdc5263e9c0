"""Setting and marking homework. Times are processor times."""

import random
import tempfile
import time
from pathlib import Path

import pokersol_widget as ps
from pokersol_widget.teaching.classroom.homework_formats import read_code

from .harness import Result, ms


def timed(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def hand_in(week, name):
    choose = random.Random(name).choice
    answers = [
        choose([each.answer, each.answer, *(slip.wrong for slip in each.slips[:1]), None])
        for each in week.problems(name)
    ]
    return week.hand_in(name, answers)


def best_fixed_list(week):
    """The mean mark of one who knows every version's answers, but not which version is theirs."""
    right = 0
    for problems in zip(*week.versions, strict=True):
        guesses = {str(each.answer) for each in problems}
        guesses |= {f"{float(each.answer):#.{figures}g}" for each in problems for figures in (2, 3)}
        right += max(sum(each.check(guess)[0] == "right" for each in problems) for guess in guesses)
    return right / len(week.versions)


def run():
    drawing, week = timed(lambda: ps.homework("Week 3", seed="bench"))
    yield Result(
        "Draw 100 versions of 10 problems",
        ms(drawing),
        f"{ms(drawing / 1000)} a problem",
        "under 10 s",
        drawing < 10,
    )
    guessed = [
        best_fixed_list(each)
        for each in (week, ps.homework("Week 4", seed="bench"), ps.homework("Week 5", seed="bench"))
    ]
    yield Result(
        "The best fixed list of answers, in the worst of 3 homeworks",
        f"{max(guessed):.2f} of 10",
        f"{min(guessed):.2f} in the best",
        "1.3 at most",
        max(guessed) <= 1.3,
    )
    rostered, _ = timed(lambda: ps.homework("Week 3", seed="bench", roster=[f"s{at}" for at in range(1000)]))
    yield Result("Draw for a roster of 1,000", f"{rostered:.0f} s", f"{ms(drawing)} for 100", "", None)
    codes = [hand_in(week, f"Student {number}") for number in range(3000)]
    rows = ["Email,Code", *(f"s{number}@example.org,{code}" for number, code in enumerate(codes))]
    with tempfile.TemporaryDirectory() as folder:
        week.export(Path(folder, "week.html"))
        ps.Homework(week.title, week.versions[:1]).export(Path(folder, "one.html"))
        size, one = (Path(folder, name).stat().st_size / 1000 for name in ("week.html", "one.html"))
        yield Result(
            "The students' page, 100 versions",
            f"{size:.0f} kB",
            f"{one:.0f} kB for one",
            "under 1 MB",
            size < 1000,
        )

        reading, _ = timed(lambda: list(map(read_code, codes[:300])))
        small, marks = timed(lambda: week.mark("\n".join(rows[:301])))
        large, all_marks = timed(lambda: week.mark("\n".join(rows)))
        assert (len(marks.students), len(all_marks.students)) == (300, 3000)
        yield Result(
            "Mark 300 students", ms(small), f"{ms(reading)} to read the codes", "under 5 s", small < 5
        )
        measured = f"{ms(large)}, {large / small:.1f} times"
        yield Result(
            "Mark 3,000 students", measured, ms(small), "about 10 times: 12 at most", large <= 12 * small
        )
        feedback, _ = timed(lambda: marks.save_feedback(folder))
        yield Result("Write 300 pages of feedback", ms(feedback), f"{ms(small)} to mark them", "", None)
