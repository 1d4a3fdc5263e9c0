"""Clear mistakes from real games, for measuring the reasons that hints give."""

import pokersol_widget as ps
from pokersol_widget.analysis.hints.comparison import rival
from pokersol_widget.analysis.hints.hint import hints_for

TABLES = ("american", "english")
#: The last two are the best of the clearly wrong squares, and the most tempting, at each move of the expert's games.
SOURCES = ("flush_columns", "greedy", "best wrong square", "tempting square")


def mistakes(source, scoring, seeds):
    """Each clear mistake in the games of some seeds, as a hint and a square."""
    strategy = getattr(ps.strategies, source, ps.strategies.expert)
    for seed in seeds:
        game = ps.Game(seed=seed, scoring=scoring)
        while not game.is_over:
            game.place(strategy(game.position))
        for hint, move in zip(hints_for(game.positions[:-1]), game.moves, strict=True):
            wrong = next(filter(hint.is_mistake, hint.expected), None)
            square = {"best wrong square": wrong, "tempting square": rival(hint)}.get(source, move.square)
            if square and hint.is_mistake(square):
                yield hint, square
