"""A tournament as a league table, with its problems below."""

from ...analysis.tournament.limits import MOST_RESTARTS
from ...analysis.tournament.outcomes import Outcome, Problem
from ...analysis.tournament.tournament import Tournament
from ...wording import capital, counted, number
from ..html import paragraph, table

_HEADINGS = ["", "Entry", "Mean", "95% interval", "Lead over the next", "Time per move", "Status"]


def tournament_html(league: Tournament) -> str:
    caption = (
        f"Every entry played the same {counted(league.games, 'deal')} (seed “{league.seed}”), "
        f"scored by the {league.scoring.label} table."
    )
    rows = [_row(league, outcome) for outcome in league.outcomes]
    html = table(_HEADINGS, rows, caption=caption, left=(1, 4, 6))
    if league.too_close:
        html += paragraph(
            "“Too close” means that these games cannot tell an entry from the one below it. The two are compared "
            "deal by deal, allowing for the number of comparisons. More games may separate them."
        )
    if league.problems:
        rule = (
            f"A failed game scores {number(10 * min(league.scoring.points))}. An entry is stopped after "
            f"{MOST_RESTARTS} games in which it died or ran out of time or memory. To see a problem's "
            "position and the code that replays it, print it, as in print(t.problems[0])."
        )
        rows = [_problem_row(at, problem) for at, problem in enumerate(league.problems)]
        html += table(
            ["Problem", "Entry", "Cause", "Games", "First seen"], rows, caption=rule, left=(0, 1, 2, 4)
        )
    return html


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


def _problem_row(at: int, problem: Problem) -> list[str]:
    row = [f"problems[{at}]", problem.name, capital(problem.cause)]
    if problem.position is None:
        return [*row, "", ""]
    return [
        *row,
        number(len(problem.games)),
        f"Game {problem.games[0]}, move {problem.position.board.count + 1}",
    ]
