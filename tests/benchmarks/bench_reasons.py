"""How many clear mistakes get a principle, and how short the reasons are."""

import re
import statistics

from pokersol_widget.analysis.hints.comparison import compare

from .harness import Result
from .mistakes import SOURCES, TABLES, mistakes

#: The principles were not written from these games. ``flush_columns`` makes the fewest mistakes, so it plays more.
FIRST_SEED = 5000
GAMES = {"flush_columns": 72, "greedy": 36, "best wrong square": 36, "tempting square": 36}
#: A number that is not part of the name of a card, a square or a row.
FIGURE = re.compile(r"(?<!row )\b\d[\d,.]*\b(?![♣♦♥♠])")


def run():
    texts, every = [], []
    for scoring in TABLES:
        for source in SOURCES:
            found = list(mistakes(source, scoring, range(FIRST_SEED, FIRST_SEED + GAMES[source])))
            named = [(hint, square) for hint, square in found if hint.principles(square)]
            every += [compare(hint, square) for hint, square in found]
            share = len(named) / len(found)
            points = sum(hint.loss(square) for hint, square in named) / sum(h.loss(s) for h, s in found)
            yield Result(
                f"Mistakes given a principle: {source}, {scoring.capitalize()}",
                f"{share:.1%} of {len(found)}, with {points:.0%} of the points lost",
                "the release names none",
                "90%",
                share >= 0.9,
            )
            if source == "tempting square":
                texts += [hint.why() for hint, _ in found]
    share = statistics.mean(bool(both.principles) for both in every)
    yield Result("Mistakes given a principle: all", f"{share:.1%} of {len(every):,}", "", "90%", share >= 0.9)
    share = statistics.mean(bool(both.reason) for both in every)
    yield Result("Reasons that name lines", f"{share:.1%}", "", "80%", share >= 0.8)
    words, figures = [len(text.split()) for text in texts], [len(FIGURE.findall(text)) for text in texts]
    median = statistics.median(words)
    yield Result(
        f"Words in why(), {len(texts)} positions",
        f"median {median:.0f}, most {max(words)}",
        "the release: median 103",
        "median 45",
        median <= 45,
    )
    measured = f"median {statistics.median(figures):.0f}, most {max(figures)}"
    yield Result("Figures in why()", measured, "the release: median 9", "4", max(figures) <= 4)
