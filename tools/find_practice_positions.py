"""Find positions in which one principle clearly decides the move, and write them for practice to use.

Run it after a change to the model or to the principles: python tools/find_practice_positions.py [GAMES]
It keeps the positions that still hold, and looks for more in new games.
"""

import sys
from random import Random

from pokersol_widget import Position, Principle
from pokersol_widget.analysis.hints.hint import estimated
from pokersol_widget.analysis.progress_bars import with_progress
from pokersol_widget.teaching.practice.placing import (
    POSITIONS,
    for_principle,
    is_clear,
    positions_for,
    runner_up,
)
from pokersol_widget.teaching.problems.catalogue import played

EACH = 40
#: With a lead of more margins than this, the move is too plain to be worth asking.
PLAIN = 12
#: A position must hold under so many shuffles, since the order of the squares settles ties between reasons.
SHUFFLES = 3


def holds(principle, text, rng):
    return all(for_principle(principle, text, rng) for _ in range(SHUFFLES))


def main(games=1000):
    rng = Random()
    found = {one: [text for text in positions_for(one) if holds(one, text, rng)] for one in Principle}
    for game in with_progress(range(int(games)), "Searching", "games"):
        # A principle that seldom decides a move under the American table is made up from the English.
        table = "american" if 2 * game < int(games) else "english"
        boards = played(rng)[3:20]
        for hint in estimated([Position(one, rng.choice(Position(one).unseen), table) for one in boards]):
            if not is_clear(hint) or min(filter(None, map(hint.loss, hint.expected))) > PLAIN * hint.margin:
                continue
            text = f"{hint.card} {hint.position.board.one_line()}" + "; english" * (table == "english")
            for principle in hint.principles(runner_up(hint))[:1]:
                if len(found[principle]) < EACH and holds(principle, text, rng):
                    found[principle].append(text)
    lines = [f"{principle.name} {text}\n" for principle, texts in found.items() for text in texts]
    POSITIONS.write_text("".join(lines), encoding="utf-8")
    for principle, texts in found.items():
        print(f"{len(texts):3} {principle}")


if __name__ == "__main__":
    main(*sys.argv[1:])
