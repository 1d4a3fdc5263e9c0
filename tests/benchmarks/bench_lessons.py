"""Exporting a 25-move lesson, beside the time that the engine needs for the same positions."""

import tempfile
import time
from pathlib import Path

import pokersol_widget as ps
from pokersol_widget.analysis.hints.hint import hint_at
from pokersol_widget.views.markdown import markdown_html
from tests.benchmarks.harness import Result, ms, seconds
from tests.teaching.lessons.examples import SHIPPED

COMMENT = (
    "At move {number} the card goes where it does **least harm**. Four outs in two draws come with chance "
    r"$1 - \frac{{25}}{{29}}\cdot\frac{{24}}{{28}}$, which is a little over a quarter."
)


def full_lesson(quiz_every=5):
    """A comment with a formula on every move, a variation wherever there is room, and questions."""
    game = ps.Game(seed=7)
    while not game.is_over:
        game.place(game.position.legal[0])
    lesson = ps.Lesson(game, title="A whole game")
    for number in range(1, 26):
        lesson.annotate(number, COMMENT.format(number=number), mark="!?", highlight=["row 1", "C3"])
        if number < 25:
            lesson.variation(number, "E5", f"Another idea at move {number}.")
        if (number - 1) % quiz_every == 0:
            lesson.quiz(number)
            lesson.ask(number, "What is the chance?", "53/203", feedback={"4/29": "You have two draws."})
    return lesson


def run():
    with tempfile.TemporaryDirectory() as folder:
        page, file = Path(folder, "lesson.html"), Path(folder, "lesson.md")

        def export(lesson):
            hint_at.cache_clear()
            markdown_html.cache_clear()
            lesson.export(page)

        lesson = full_lesson()
        start = time.perf_counter()
        export(lesson)
        first = time.perf_counter() - start
        hints = seconds(lambda: [ps.hint(lesson.position(number)) for number in range(1, 26)], repeat=3)
        baseline = f"{ms(hints)} for its 25 hints"
        yield Result(
            "Export 25 moves and 10 questions, first in a process", ms(first), baseline, "2 s", first < 2
        )
        for name, each in (("10 questions", lesson), ("50 questions", full_lesson(quiz_every=1))):
            took = seconds(lambda each=each: export(each), repeat=3)
            yield Result(f"Export 25 moves and {name}", ms(took), baseline, "2 s", took < 2)
            file.unlink(missing_ok=True)
            each.save(file)
            size, source = page.stat().st_size, f"{file.stat().st_size / 1000:.0f} kB as Markdown"
            yield Result(f"Its size, with {name}", f"{size / 1000:.0f} kB", source, "300 kB", size < 300_000)

        course = ps.Lesson.load(SHIPPED[0])
        took, chapters = seconds(lambda: export(course), repeat=3), len(course.chapters)
        baseline = f"{ms(hints)} for 25 hints"
        yield Result(f"Export the first lesson's {chapters} chapters", ms(took), baseline, "2 s", took < 2)
