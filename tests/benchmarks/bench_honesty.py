"""How far the estimates can be trusted: against played games, exact endgames and a look one card ahead."""

import numpy as np

import pokersol_widget as ps
from pokersol_widget.analysis.hints.hint import estimated
from pokersol_widget.analysis.model.features import table_scale
from pokersol_widget.analysis.model.forecast import board_chances, move_values
from tests.analysis.advice import played

from .harness import Result
from .selfplay import interval, play

CUSTOM = ps.Scoring(pair=3, two_pair=4, three_of_a_kind=-5, straight=30, flush=8, full_house=12)
TABLES = (ps.AMERICAN, ps.ENGLISH, CUSTOM)
#: The share of moves made at random.
PLAY = {"expert": 0, "weak": 0.3, "random": 1}
BANDS = (0, 0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
GAMES = 1_000
ENDGAMES = 50
LOOK_AHEAD_GAMES = 100


def calibration(scoring, random_moves):
    """Forecasts of the boards from which the expert plays on, against the hands that those games made."""
    games = play(f"honesty {random_moves}", GAMES, scoring, random_moves)
    stages = [random_moves] if random_moves else range(1, 25, 2)
    chances = np.array([board_chances(games.boards[stage], games.points) for stage in stages])
    made = np.broadcast_to(games.hands(), chances.shape)
    unsettled = (chances > 0) & (chances < 1)
    band = np.digitize(chances[unsettled], BANDS) - 1
    said, happened = (np.bincount(band, values[unsettled]) / np.bincount(band) for values in (chances, made))
    who = f"{scoring.label}, " + (f"after {random_moves} random moves" if random_moves else "expert play")
    worst = np.abs(said - happened).argmax()
    yield Result(
        f"Calibration, {who}: mean gap over {len(said)} bands",
        f"{100 * np.abs(said - happened).mean():.1f} points of percentage",
        f"worst band said {said[worst]:.1%}, made {happened[worst]:.1%} of {np.bincount(band)[worst]:,}",
        "",
        None,
    )
    value = (board_chances(games.boards[random_moves], games.points) * games.points[:, None]).sum(axis=(1, 2))
    bias = value - (games.scores() - games.luck(random_moves))
    yield Result(
        f"Value less the score played out, {who}",
        interval(bias, sign="+"),
        f"mean value {value.mean():.1f}",
        "",
        None,
    )


def against_exact(scoring, name):
    """Estimates with six squares empty, the last stage at which a hint uses them."""
    positions = [
        played(f"exact {n}", 19, careless=PLAY[name], scoring=scoring).position for n in range(ENDGAMES)
    ]
    errors, gaps, costs, wrong_calls = [], [], [], 0
    for guess in estimated(positions):
        truth = ps.hint(guess.position, exact=True)
        error = [value - truth.expected[square] for square, value in guess.expected.items()]
        errors += error
        gaps.append(abs(error[0] - error[1]))
        costs.append(float(truth.loss(guess.square)))
        wrong_calls += guess.is_mistake(truth.square) and truth.loss(guess.square) > 0
    yield Result(
        f"Against {ENDGAMES} exact endgames, {scoring.label}, {name} play",
        f"bias {np.mean(errors):+.2f}, RMS {np.sqrt(np.mean(np.square(errors))):.2f}; "
        f"error of the top gap, 90% under {np.quantile(gaps, 0.9):.2f}; "
        f"a move costs {np.mean(costs):.3f}; {wrong_calls} wrong calls",
        f"margin {guess.margin}",
        "",
        None,
    )


def luck_bias(scoring, random_moves):
    """A move's mean luck over every card that could have come: zero, if the estimates were consistent."""
    games = play("luck", LOOK_AHEAD_GAMES, scoring, random_moves)
    scale, floor = table_scale(games.points[0]), 10 * games.points[0, 0]
    bias = np.zeros((20, LOOK_AHEAD_GAMES))
    for move, boards in enumerate(games.boards[:20].astype(np.intp)):
        game, card = np.nonzero((boards[:, :, None] != np.arange(52)).all(axis=1))
        best = move_values(boards[game], card, games.points[game], "float32").max(axis=1) * scale + floor
        value = (board_chances(boards, games.points) * games.points[:, None]).sum(axis=(1, 2))
        bias[move] = best.reshape(len(boards), -1).mean(axis=1) - value
    yield Result(
        f"Bias of a review's luck over 20 moves, {scoring.label}, {'random' if random_moves else 'expert'} play",
        interval(bias.sum(axis=0), sign="+"),
        f"RMS on one move {np.sqrt(np.mean(bias**2)):.2f}",
        "",
        None,
    )


def run():
    for scoring in TABLES:
        for random_moves in (0, 8, 16):
            yield from calibration(scoring, random_moves)
    for scoring in TABLES:
        for name in PLAY:
            yield from against_exact(scoring, name)
    for scoring in TABLES[:2]:
        for random_moves in (0, 25):
            yield from luck_bias(scoring, random_moves)
