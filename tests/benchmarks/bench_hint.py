"""How long advice takes."""

import tracemalloc
from fractions import Fraction

import pokersol_widget as ps
from tests.analysis.advice import board, played

from .harness import Result, ms, seconds

#: Six empty squares with five in one line, which needs the largest arrays.
EMPTY_ROW = board("2h 9h Kh Jh 4h", "5c 6d 8s 9c 7c", "Qs Qd 3c 3d 3s", "As Ts 4s 2s")


def recursion(cards, card, scoring):
    """The best value of a card, the slow and obvious way."""

    def value(after):
        if after.is_full:
            return after.score(scoring)
        unseen = ps.Position(after).unseen
        return Fraction(sum(recursion(after, other, scoring) for other in unseen), len(unseen))

    return max(value(cards.with_card(square, card)) for square in cards.legal)


def slowest(call, positions, repeat):
    return max(seconds(lambda position=position: call(position), repeat) for position in positions)


def peak_megabytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run():
    games = [played(seed, 25, careless=seed % 2) for seed in range(6)]
    early = games[1].positions[:20]
    greedy = f"greedy's move {ms(slowest(ps.strategies.greedy, early, 5))}"
    took = slowest(ps.hint, early, 5)
    yield Result("Estimated hint, slowest of 20 moves", ms(took), greedy, "20 ms", took <= 0.02)
    took = slowest(lambda position: ps.hint(position).why(), early, 5)
    yield Result("The same, with why()", ms(took), greedy, "50 ms", took <= 0.05)
    took = slowest(lambda position: ps.hint(position).by_next_card(), early, 1)
    yield Result("The same, with by_next_card()", ms(took), greedy, "", None)

    three = games[0].positions[22]
    took = seconds(lambda: recursion(three.board, three.card, three.scoring), 1)
    plain = f"plain recursion, three squares: {ms(took)}"
    fives = [game.positions[20] for game in games] + [ps.Position(EMPTY_ROW.place("E4", "6s"), "Kd")]
    took = slowest(ps.hint, fives, 5)
    yield Result("Exact hint, five squares, slowest of 7", ms(took), plain, "100 ms", took <= 0.1)
    took = slowest(lambda position: ps.hint(position).why(), fives, 5)
    yield Result("The same, with why()", ms(took), plain, "", None)
    sixes = [game.positions[19] for game in games] + [ps.Position(EMPTY_ROW, "Kd")]
    took = slowest(lambda position: ps.hint(position, exact=True), sixes, 1)
    yield Result("Exact hint, six squares, slowest of 7", ms(took), plain, "2,000 ms", took <= 2)
    peak = max(peak_megabytes(lambda position=position: ps.hint(position, exact=True)) for position in sixes)
    every_deal = f"one array of every deal: {32**5 * 8 / 1e6:.0f} MB"
    yield Result("The same, most memory allocated", f"{peak:.0f} MB", every_deal, "500 MB", peak <= 500)

    took = slowest(ps.review, games, 3)
    apart = slowest(lambda game: [ps.hint(position) for position in game.positions[:-1]], games, 3)
    yield Result("Review, slowest of 6 games", ms(took), f"25 hints {ms(apart)}", "1,000 ms", took <= 1)
