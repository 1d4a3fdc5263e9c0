"""What the notebooks' prose says about estimates, as ranges.

A claim holds only if its whole 95% interval lies inside its range, so too few games fail it and never excuse it.
``make bench ONLY=notebooks`` checks every claim at the notebook's full size. The tests play far fewer games, so they
check only the large effects that `IN_A_SHORT_RUN` names.
"""

import re
from contextlib import redirect_stdout
from io import StringIO
from math import inf
from pathlib import Path

import nbformat

import pokersol_widget as ps
from pokersol_widget.analysis.intervals import estimate

AMERICAN, ENGLISH = ps.AMERICAN, ps.ENGLISH
NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
#: A number of games that a short run replaces.
SIZE = re.compile(r"(?m)(?<=^GAMES = )\d+$|(?<=games=)10_000")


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


def gap(first, second, times=1):
    """One run's scores less a multiple of another's, on the deals that both played."""
    games = min(first.games, second.games)
    return estimate(first.scores[:games] - times * second.scores[:games])


def share(points, run):
    return estimate(points / run.mean)


def holds(found, low, high):
    return low < found.interval[0] and found.interval[1] < high


def two_tables(nb):
    """Each claim, with its estimate and the ends of its range."""
    american, english, alone = nb["american"].to_frame(), nb["english"].to_frame(), nb["single_minded"]
    fewer = estimate([nb["most_flushes"](cards) - nb["most_straights"](cards) for cards in nb["deals"]])
    yield "About one straight fewer with hindsight", fewer, 0.7, 1.3
    yield "About three flushes under the American table", estimate(american.flush), 2.5, 3.5
    yield "Hardly any flushes under the English", estimate(english.flush), -inf, 0.3
    yield "Hardly any straights under the American", estimate(american.straight), -inf, 0.3
    yield "Straights go the opposite way", estimate(english.straight), 1.5, 3
    yield "A flush is a little easier than a set", gap(alone["flush"], alone["three of a kind"]), 0, 1
    yield "A flush is clearly easier than a straight", gap(alone["flush"], alone["straight"]), 0.4, inf
    yield "A straight is easier than a full house", gap(alone["straight"], alone["full house"]), 0, inf
    yield "The expert makes most fours of a kind", alone["four of a kind"].estimate, 0.304, inf
    for mix_up in nb["mix_ups"]:
        claim = f"The mix-up costs about a fifth, {mix_up.first.scoring.label}"
        yield claim, share(mix_up.differences, mix_up.first), 0.13, 0.27
    yield "A small part of the royal flush ceiling", estimate(20 * english.royal_flush), -inf, 0.6


def strategy_lab(nb):
    ladder, (suits, ranks, flushes) = nb["ladder"], nb["halves"].values()
    expert, greedy, flexible = ladder["expert"], ladder["greedy"], ladder["flexible"]
    yield "Most of the way to the expert, American", gap(flexible[AMERICAN], expert[AMERICAN], 0.85), 0, inf
    yield "Further short, English", gap(flexible[ENGLISH], expert[ENGLISH], 0.85), -inf, 0
    yield "greedy overtakes suits_only, English", gap(greedy[ENGLISH], ladder["suits_only"][ENGLISH]), 0, inf
    yield "Columns help more, American", gap(ranks[AMERICAN].second, suits[AMERICAN].second), 0, inf
    yield "Rows help more, English", gap(suits[ENGLISH].second, ranks[ENGLISH].second), 0, inf
    yield "Flushes matter, American", flushes[AMERICAN].estimate, 15, inf
    yield "Flushes matter little or not at all, English", flushes[ENGLISH].estimate, -2, 3.5
    yield "Straights are worth a few points at most, American", nb["straights"][AMERICAN].estimate, -inf, 5
    yield "Chasing straights costs points, American", nb["chasing"].estimate, 0, inf
    straights = share(nb["straights"][ENGLISH].differences, expert[ENGLISH])
    yield "Straights are worth roughly a fifth, English", straights, 0.13, 0.27
    for table in (AMERICAN, ENGLISH):
        floor, name = float(10 * ps.odds("").mean(table)), table.label
        halfway = (floor + expert[table].mean) / 2
        big = expert[table].rescore({hand: table[hand] for hand in nb["BIG"]})
        now, ever = nb["costs"][table]
        yield (
            f"greedy is above three times random and below half way, {name}",
            greedy[table].estimate,
            3 * floor,
            halfway,
        )
        yield f"Big hands bring about a third, {name}", share(big.scores, expert[table]), 0.26, 0.41
        yield (
            f"Ignoring big hands costs less than they bring, {name}",
            nb["big_hands"][table].estimate,
            0,
            big.mean,
        )
        yield f"A dump helps, {name}", nb["dumping"][table].estimate, 0, inf
        yield f"Ignoring an inside draw for a move costs little, {name}", estimate(now), -inf, 0.6
        yield f"Ignoring it to the end costs more, {name}", estimate(ever - now), 0, inf


def hint_explainer(nb):
    value = nb["advice"].expected[nb["advice"].square]
    yield "The games played bear out the estimate", nb["played"].estimate, value - 8, value + 8
    errors = [
        float(nb["estimate"].expected[square] - exact) for square, exact in nb["truth"].expected.items()
    ]
    yield "Estimates are close to the exact values", estimate(errors), -1.5, 1.5
    for hand, chance in nb["forecast"]["row 3"].items():
        if chance > 0:
            made = estimate([each is hand for each in nb["made"]])
            yield f"Row 3 makes {hand.label} about as often as forecast", made, chance - 0.12, chance + 0.12


CLAIMS = {
    "06-two-scoring-tables": two_tables,
    "07-the-hint": hint_explainer,
    "08-strategy-lab": strategy_lab,
}

#: How the claims begin that a run of 45 games can settle. The rest are checked by the benchmark alone.
IN_A_SHORT_RUN = {
    "06-two-scoring-tables": ["About three flushes", "Hardly any", "A flush is clearly easier"],
    "07-the-hint": ["The games played", "Estimates are close", "Row 3 makes"],
    "08-strategy-lab": [
        "Columns help more",
        "Rows help more",
        "Flushes matter, American",
        "Chasing straights",
        "greedy is above",
        "A dump helps",
        "Ignoring an inside draw",
        "Ignoring it to the end costs more, English",
    ],
}
