"""Write a test of whether reasons are apt: can a reader pick the better square from the reason alone?

    python -m tests.benchmarks.cold_read QUESTIONS.md KEY.txt

Each case shows a board, the card, two squares and the reason, with the names of squares and lines hidden.
The key has a line for each case: its number, the better square, and the principle.
"""

import random
import re
import sys
from pathlib import Path

from pokersol_widget.analysis.hints.sentences import reason

from .mistakes import SOURCES, TABLES, mistakes

CASES = 100
SEEDS = range(8300, 8306)
INSTRUCTIONS = """\
# Pick the square from the reason

In Poker Solitaire each row and column of a five by five grid scores as a poker hand. Each case gives a board
(`--` is an empty square, and T is a ten), the card in hand, two squares, and a reason for preferring one of them.
In the reason the preferred square is called GOOD and the other BAD, and the names of rows, columns and any third
square are hidden.

Decide which square is GOOD from what the reason says about the board, and not from your own view of the best move.
Answer `?` if the reason does not tell the two apart. Then say whether the reason is apt: true of the board, and a
sensible ground for the choice. Write one line for each case, such as `17 C3 apt` or `18 B2 not apt: why`.

| Table | Pair | Two pair | Three | Straight | Flush | Full house | Four | Straight flush |
|---|--:|--:|--:|--:|--:|--:|--:|--:|
| American | 2 | 5 | 10 | 15 | 20 | 25 | 50 | 75 |
| English | 1 | 3 | 6 | 12 | 5 | 10 | 16 | 30 |
"""


def hidden(hint, square):
    names = {str(hint.square): "GOOD", str(square): "BAD"}
    text = re.sub(r"\b[A-E][1-5]\b", lambda name: names.get(name[0], "[a square]"), reason(hint, square))
    return re.sub(r"\b(row [1-5]|column [A-E])\b", "[a line]", text)


def write(questions, key):
    chance = random.Random(1)
    found = [each for table in TABLES for source in SOURCES for each in mistakes(source, table, SEEDS)]
    drawn = chance.sample([(hint, square) for hint, square in found if hint.principles(square)], CASES)
    pages, answers = [INSTRUCTIONS], []
    for number, (hint, square) in enumerate(drawn, start=1):
        first, second = chance.sample([hint.square, square], 2)
        pages.append(
            f"## {number}\n\n```\n{hint.position.board}\n```\n"
            f"{hint.position.scoring.label} table. In hand: {hint.card.symbol}. Squares: {first} or {second}.\n\n"
            f"> {hidden(hint, square)}\n"
        )
        answers.append(f"{number} {hint.square} {hint.principles(square)[0].name}\n")
    Path(questions).write_text("\n".join(pages), encoding="utf-8")
    Path(key).write_text("".join(answers), encoding="utf-8")


if __name__ == "__main__":
    write(*sys.argv[1:])
