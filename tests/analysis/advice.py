"""Positions that the tests of hints, reviews and the expert share."""

import random

import pokersol_widget as ps
from pokersol_widget.analysis.model.expert import expert

#: A gutshot, a full-house draw and a flush draw, of which the nine of diamonds must spoil one.
TABLES_DISAGREE = "5h 6s 8d 9c -- / Kh Ks Kd 2c 2d / Qh Qs 4d 4c -- / Jh Js Jd Ac 3s / -- Ts Ad Tc 3c"
ODD_TABLE = "high_card=3, pair=-2, two_pair=7, straight=40, flush=1, four_of_a_kind=-5"


def played(seed, moves, *, careless=1.0, **options):
    """A game after some moves, of which a share are random and the rest the expert's."""
    rng, game = random.Random(seed), ps.Game(seed=seed, **options)
    for _ in range(moves):
        position = game.position
        game.place(rng.choice(position.legal) if rng.random() < careless else expert(position))
    return game


def board(*rows):
    """A board from its first rows, each of which may stop short."""
    full = [(row.split() + ["--"] * 5)[:5] for row in (*rows, *[""] * 5)[:5]]
    return ps.Board.parse(" / ".join(" ".join(row) for row in full))
