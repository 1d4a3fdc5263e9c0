"""A tournament of strategies, and its league table."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from math import comb, inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ...engine.deal import fresh_seed, normal_seed
from ...engine.errors import PokerSolitaireError, quote
from ...engine.scoring import Scoring, ScoringLike
from ...engine.squares import SQUARES_IN_GRID
from ...files import PathLike
from ...spreadsheet import save_rows
from ...views.html import paragraph, table
from ...wording import capital, counted, number
from .. import strategies
from ..arguments import whole_number
from ..intervals import p_value
from ..progress_bars import progress_bar
from .deals import Deals, read_deals, read_opening
from .entries import MOST_RESTARTS, EntriesLike, Entry, EntryProblem, Outcome, read_entries, read_limits
from .entry_process import play_here
from .player import Strategy, name_of
from .simulate import Simulation, read_jobs, run

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MAX_GAMES = 100_000
COLUMNS = ("name", "mean", "low", "high", "status", "ms_per_move", "lead_over_next", "problem")

_BENCHMARKS: tuple[Strategy, ...] = (
    strategies.random,
    strategies.greedy,
    strategies.flush_columns,
    strategies.expert,
)

_HEADINGS = ["", "Entry", "Mean", "95% interval", "Lead over the next", "Time per move", "Status"]


class Tournament:
    """The league table that ``tournament`` gives. Its means are estimates, from this sample of deals."""

    def __init__(self, outcomes: Iterable[Outcome], deals: Deals) -> None:
        #: Best first, and then those with no score.
        self.outcomes = tuple(
            sorted(outcomes, key=lambda each: (-each.run.mean if each.run else inf, each.name))
        )
        self._deals = deals

    @property
    def games(self) -> int:
        """How many deals each entry played."""
        return len(self._deals)

    @property
    def seed(self) -> str:
        """The seed that repeats this tournament, and that gives ``simulate`` the same deals."""
        return self._deals.seed

    @property
    def scoring(self) -> Scoring:
        return self._deals.opening.scoring

    @property
    def runs(self) -> Mapping[str, Simulation]:
        """The games of each entry that has a score, best first."""
        return {each.name: each.run for each in self.outcomes if each.run}

    @property
    def problems(self) -> tuple[EntryProblem, ...]:
        """Each way in which each entry failed."""
        return tuple(problem for each in self.outcomes for problem in each.problems)

    @cached_property
    def too_close(self) -> tuple[tuple[str, str], ...]:
        """The neighbours in the table that these games cannot tell apart.

        Any two entries could have ended as neighbours, so the 5% chance of a false lead is shared among all pairs.
        """
        runs = self.runs
        level = 0.05 / max(comb(len(runs), 2), 1)
        return tuple(
            (above, below)
            for above, below in pairwise(runs)
            if p_value(runs[above].scores - runs[below].scores) >= level
        )

    def place(self, name: str) -> int:
        """An entry's place in the table, from 1. Equal means share a place."""
        runs = self.runs
        return 1 + sum(run.mean > runs[name].mean for run in runs.values())

    def lead(self, name: str) -> str:
        """Whether an entry's lead over the next is "clear" or "too close"; nothing if it leads no one."""
        return self._leads.get(name, "")

    @cached_property
    def _leads(self) -> dict[str, str]:
        return {pair[0]: "too close" if pair in self.too_close else "clear" for pair in pairwise(self.runs)}

    def to_frame(self) -> pd.DataFrame:
        """A row for each entry, best first. ``low`` and ``high`` are the ends of the mean's 95% interval."""
        import pandas as pd

        figures = dict.fromkeys(("mean", "low", "high", "ms_per_move"), float)
        return pd.DataFrame(self._rows(), columns=list(COLUMNS)).astype(figures)

    def plot(self) -> Figure:
        """Draw each mean with its interval, and join the neighbours that cannot be told apart."""
        from .plots import league_plot

        if not self.runs:
            raise PokerSolitaireError("No entry has a score, so there is nothing to plot. See its problems.")
        return league_plot(self)

    def save(self, path: PathLike) -> None:
        """Write the table as a .csv or an .xlsx file."""
        rows = [[round(cell, 3) if isinstance(cell, float) else cell for cell in row] for row in self._rows()]
        save_rows(path, [COLUMNS, *rows], "league table", ", ".join(sorted(str(row[0]) for row in rows)))

    def _rows(self) -> list[list[object]]:
        return [
            [
                name,
                run and run.mean,
                *(run.interval if run and run.games > 1 else (None, None)),
                status,
                seconds and 1000 * seconds,
                self.lead(name),
                "; ".join(problem.cause for problem in problems),
            ]
            for name, status, run, seconds, problems in self.outcomes
        ]

    def __repr__(self) -> str:
        leader = self.outcomes[0]
        lead = f"{leader.name} leads with {leader.run.estimate.text()}" if leader.run else "no scores"
        return (
            f"<Tournament of {number(len(self.outcomes))}, {counted(self.games, 'game')} each: {lead}; "
            f"{counted(len(self.problems), 'problem')}>"
        )

    def _repr_html_(self) -> str:
        caption = (
            f"Every entry played the same {counted(self.games, 'deal')} (seed “{self.seed}”), "
            f"scored by the {self.scoring.label} table."
        )
        rows = [_row(self, outcome) for outcome in self.outcomes]
        html = table(_HEADINGS, rows, caption=caption, left=(1, 4, 6))
        if self.too_close:
            html += paragraph(
                "“Too close” means that these games cannot tell an entry from the one below it. The two are compared "
                "deal by deal, allowing for the number of comparisons. More games may separate them."
            )
        if self.problems:
            rule = (
                f"A failed game scores {number(10 * min(self.scoring.points))}. An entry is stopped after "
                f"{MOST_RESTARTS} games in which it died or ran out of time or memory. To see a problem's "
                "position and the code that replays it, print it, as in print(t.problems[0])."
            )
            rows = [_problem_row(at, problem) for at, problem in enumerate(self.problems)]
            html += table(
                ["Problem", "Entry", "Cause", "Games", "First seen"], rows, caption=rule, left=(0, 1, 2, 4)
            )
        return html


def tournament(
    entries: EntriesLike,
    *,
    games: int = 1_000,
    seed: object = None,
    seconds: float = 1,
    megabytes: int = 1_000,
    benchmarks: bool = False,
    scoring: ScoringLike | None = None,
    grid: str | None = None,
    jobs: int = -1,
) -> Tournament:
    """Play every entry on the same deals: a folder or a course site's .zip of students' .py files, or {name: function}.

    A file defines ``strategy``. It has ``seconds`` of processor time for each game, and ``megabytes``. A game that it
    fails scores 0, and the cause is listed in ``problems``. ``benchmarks`` adds the built-in strategies.
    In a browser it takes only functions, and plays them in turn with no limits.

    This is not a sandbox. An entry can do whatever you can, such as read or delete your files.

    >>> league = tournament({"Ada": strategies.flush_columns, "Bo": lambda position: 1 / 0}, games=9, seconds=30)
    >>> league.to_frame().status.tolist(), league.problems[0]
    (['ok', 'failed 9 games'], <Problem in 9 games: Bo raised ZeroDivisionError: division by zero>)
    """
    in_browser = sys.platform == "emscripten"
    if in_browser and not isinstance(entries, Mapping):
        raise PokerSolitaireError(
            "Each student's file needs a process of its own, and Python in a browser cannot start one. "
            "Give {name: function} here, or run the tournament in an installed Python."
        )
    limits = read_limits(seconds, megabytes)
    if not isinstance(benchmarks, bool):
        raise PokerSolitaireError(
            f"benchmarks cannot be {quote(benchmarks)}. Use True to add the built-in strategies, or False."
        )
    seed = normal_seed(fresh_seed() if seed is None else seed)
    deals = read_deals(
        read_opening(None, scoring, grid), seed, whole_number("games", games, 1, MAX_GAMES), None
    )
    jobs = read_jobs(jobs)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        found = read_entries(entries, Path(scratch))
        playing = [each for each in found if isinstance(each, Entry)]
        with progress_bar("Tournament", len(playing) * len(deals), "games") as advance:
            if in_browser:
                outcomes = [play_here(entry, deals, advance) for entry in playing]
            else:
                from .referee import play_entries

                outcomes = play_entries(playing, deals, limits, jobs, advance)
    outcomes += [
        Outcome(each.name, "did not load", problems=(each,))
        for each in found
        if isinstance(each, EntryProblem)
    ]
    if benchmarks:
        outcomes += [_benchmark(strategy, deals, {each.name for each in found}) for strategy in _BENCHMARKS]
    return Tournament(outcomes, deals)


def _benchmark(strategy: Strategy, deals: Deals, taken: set[str]) -> Outcome:
    """A built-in strategy is trusted, so it plays in this process and with no time limit."""
    name, started = name_of(strategy), time.process_time()
    while name in taken:
        name += " (built in)"
    played = run(strategy, deals, 1)
    return Outcome(name, "benchmark", played, (time.process_time() - started) / len(deals) / SQUARES_IN_GRID)


def _row(league: Tournament, outcome: Outcome) -> list[str]:
    name, status, run, seconds, _ = outcome
    if run is None:
        return ["", name, "", "", "", "", status]
    pace = "" if seconds is None else f"{number(1000 * seconds, 3 if seconds < 1e-3 else 1)} ms"
    return [
        str(league.place(name)),
        name,
        number(run.mean, 1),
        run.estimate.range_text(),
        league.lead(name),
        pace,
        status,
    ]


def _problem_row(at: int, problem: EntryProblem) -> list[str]:
    row = [f"problems[{at}]", problem.name, capital(problem.cause)]
    if problem.position is None:
        return [*row, "", ""]
    return [
        *row,
        number(len(problem.games)),
        f"Game {problem.games[0]}, move {problem.position.board.count + 1}",
    ]
