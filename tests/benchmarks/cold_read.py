"""Write reasons beside their boards and figures, for a reader who has not seen the code to judge.

python -m tests.benchmarks.cold_read CASES.md [FIRST_SEED]
"""

import random
import sys
from pathlib import Path

from pokersol_widget.analysis.hints.comparison import compare
from pokersol_widget.analysis.hints.phrases import rough, symbols

from .mistakes import SOURCES, TABLES, mistakes

CASES, GAMES = 100, 8
INSTRUCTIONS = """\
# Are these reasons apt?

In Poker Solitaire each row and column of a five by five grid scores as a poker hand. An ace is high or low. Each case
gives a board (`--` is an empty square, and T is a ten), the card in hand, and a reason for preferring one square to
another. Below it is the forecast for the lines through those squares, and for any other that the reason names: each
line's cards, its expected points and its likeliest hands, with the card on each square.

Read each reason against its board and figures, as a first-year student would. Give it one verdict.

- **apt**: true, and a sensible ground for the choice, which the figures bear out.
- **beside the point**: true, but not what decides the matter.
- **misleading**: true to the letter, but it leaves a wrong belief, or the figures argue against it.
- **false**: it says something untrue of the board or the figures.

| Table | Pair | Two pair | Three | Straight | Flush | Full house | Four | Straight flush | Royal flush |
|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|
| American | 2 | 5 | 10 | 15 | 20 | 25 | 50 | 75 | 100 |
| English | 1 | 3 | 6 | 12 | 5 | 10 | 16 | 30 | 50 |
"""


def forecast(line):
    likeliest = sorted(line.chances, key=lambda hand: -line.points_from([hand]))[:3]
    hands = ", ".join(f"{hand.label} {rough(line, hand)}" for hand in likeliest if line.points_from([hand]))
    return f"{symbols(line.cards) or 'empty'}: **{line.points:.1f}** ({hands or 'nothing'})"


def case(number, hint, square):
    both = compare(hint, square)
    named = both.reason.lines if both.reason else ()
    shown = [
        line for line in both.lines.values() if line in named or line.name in both.best.lines + square.lines
    ]
    rest = [sum(line[at].points for line in both.lines.values() if line not in shown) for at in (0, 1)]
    rows = "".join(f"| {line.name} | {forecast(line.best)} | {forecast(line.other)} |\n" for line in shown)
    return (
        f"## {number}\n\n```\n{hint.position.board}\n```\n"
        f"{hint.position.scoring.label} table. In hand: {hint.card.symbol}.\n\n> {hint.why(square)}\n\n"
        f"| Line | On {both.best} | On {square} |\n|---|---|---|\n{rows}| the rest | {rest[0]:.1f} | {rest[1]:.1f} |\n"
    )


def write(path, first_seed=8300):
    seeds = range(int(first_seed), int(first_seed) + GAMES)
    found = [each for table in TABLES for source in SOURCES for each in mistakes(source, table, seeds)]
    distinct = {(hint.position, square): (hint, square) for hint, square in found}
    drawn = random.Random(1).sample(list(distinct.values()), CASES)
    pages = [case(number, *each) for number, each in enumerate(drawn, start=1)]
    Path(path).write_text("\n".join([INSTRUCTIONS, *pages]), encoding="utf-8")


if __name__ == "__main__":
    write(*sys.argv[1:])
