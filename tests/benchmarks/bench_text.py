"""Drawing an author's text that is full of unmatched delimiters, beside a quarter as much of the same."""

from pokersol_widget.views.markdown import markdown_html
from tests.benchmarks.harness import Result, ms, seconds

AWKWARD = ["$$ a\n\n", "$5 ", "\\[ a\n\n", "\\begin{align}\n\n", "1*"]


def run():
    draw = markdown_html.__wrapped__
    for piece in AWKWARD:
        short, long = (seconds(lambda text=piece * times: draw(text), repeat=3) for times in (1000, 4000))
        baseline = f"{ms(short)} for 1,000"
        # Time in proportion to the length gives a ratio of 4, and quadratic time gives 16.
        yield Result(
            f"Draw {piece!r} 4,000 times over", ms(long), baseline, "under 8 times", long < 8 * short
        )
