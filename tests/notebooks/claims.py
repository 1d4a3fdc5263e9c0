"""What the notebooks' prose says about estimates, as ranges.

A claim holds only if its whole 95% interval lies inside its range, so too few games fail it and never excuse it.
``make bench ONLY=notebooks`` checks every claim at the notebook's full size. The tests play far fewer games, so they
check only the large effects that `IN_A_SHORT_RUN` names.
"""

import re
from contextlib import redirect_stdout
from io import StringIO
from itertools import permutations
from math import inf
from pathlib import Path

import nbformat

from pokersol_widget.analysis.intervals import estimate

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
#: A number of games that a short run replaces.
SIZE = re.compile(r"(?m)(?<=^GAMES = )\d+$")


def cells_of(name):
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4).cells


def run_code(name, games=None):
    """The notebook's variables, after running its code here."""
    names = {"__name__": "__main__"}
    with redirect_stdout(StringIO()):
        for cell in cells_of(name):
            if cell.cell_type == "code":
                exec(SIZE.sub(str(games), cell.source) if games else cell.source, names)
    return names


def gap(first, second):
    return estimate(first.scores - second.scores)


def share(points, run):
    return estimate(points / run.mean)


def holds(found, low, high):
    return low < found.interval[0] and found.interval[1] < high


def many_games(nb):
    """Each claim, with its estimate and the ends of its range."""
    yield "A little under 95% of intervals contain the mean", estimate(nb["caught"]), 0.9, 0.96
    outside = abs(nb["samples"][0] - nb["samples"][0].mean()) > nb["margin"](nb["samples"][0])
    yield "Most single games fall outside the interval", estimate(outside), 0.5, inf


def two_tables(nb):
    american, english, alone = nb["american"].to_frame(), nb["english"].to_frame(), nb["alone"]
    yield (
        "Over ten flushes to a straight, American",
        estimate(american.flush - 10 * american.straight),
        0,
        inf,
    )
    yield "Straights by far, English", estimate(english.straight - 3 * english.flush), 0, inf
    yield "A flush is a little easier than a set", gap(alone["flush"], alone["three of a kind"]), 0, 1
    yield "A flush is clearly easier than a straight", gap(alone["flush"], alone["straight"]), 0.3, inf
    yield "A straight is easier than a full house", gap(alone["straight"], alone["full house"]), 0, inf
    for right, wrong in permutations([nb["american"], nb["english"]]):
        cost = share(right.scores - wrong.rescore(right.scoring).scores, right)
        yield f"The mix-up costs about a fifth, {right.scoring.label}", cost, 0.13, 0.27


def the_hint(nb):
    value = nb["advice"].expected[nb["advice"].square]
    yield "The games played bear out the forecast", nb["played"].estimate, value - 5, value + 5


def strategy_lab(nb):
    first_try, american, english = nb["first_try"], *nb["straights"].values()
    yield "suits_only averages about 80", first_try.estimate, 70, 90
    flushes = first_try.to_frame().flush
    yield "Three or four flushes in nearly every game", estimate(flushes.isin([3, 4])), 0.85, inf
    x, y = (run.scores - run.mean for run in (nb["flexible_run"], nb["same_deals"]))
    # This share of Var(X) + Var(Y) is a ratio of two means, so its interval is by the delta method.
    shared, both = 2 * x * y, x**2 + y**2
    ratio = shared.mean() / both.mean()
    removed = estimate(ratio + (shared - ratio * both) / both.mean())
    yield "Pairing removes about two thirds of the variance", removed, 0.55, 0.8
    yield "The dump gains over 10 points", nb["dumping"].estimate, 10, inf
    yield "Straights are worth a few points at most, American", american.estimate, -inf, 5
    yield "Ignoring straights costs points, English", english.estimate, 0, inf
    yield "Straights are worth about a fifth, English", share(english.differences, english.first), 0.13, 0.27


CLAIMS = {
    "05-many-games": many_games,
    "06-two-scoring-tables": two_tables,
    "07-the-hint": the_hint,
    "08-strategy-lab": strategy_lab,
}

#: How the claims begin that a run of 45 games can settle. The rest are checked by the benchmark alone.
IN_A_SHORT_RUN = {
    "05-many-games": ["A little under 95%", "Most single games"],
    "06-two-scoring-tables": ["Straights by far", "A straight is easier"],
    "07-the-hint": ["The games played"],
    "08-strategy-lab": ["suits_only averages", "The dump gains", "Ignoring straights costs"],
}
