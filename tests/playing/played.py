"""Putting finished games into the history."""

import pokersol_widget as ps
from pokersol_widget.playing import history


def played(seed, strategy=ps.strategies.flush_columns, *, assisted=False, **options):
    game = ps.Game(seed, **options)
    if assisted:
        game.mark_assisted()
    while not game.is_over:
        game.place(strategy(game.position))
    history.add(game, counts=False)
    return game
