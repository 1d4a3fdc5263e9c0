"""Events against enumeration and icepool, in processor time. Each call starts with its caches empty."""

import random
import re
import subprocess
import sys
import time
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import combinations
from pathlib import Path

import icepool

import pokersol_widget as ps
from pokersol_widget.analysis.chance import counting, two_lines
from pokersol_widget.engine.cards import DECK

from . import harness
from .harness import Result, ms

seconds = partial(harness.seconds, clock=time.process_time)
ROOT = Path(__file__).parents[2]
ASKING = ("P", "E", "Var", "Cov", "independent", "distribution", "joint", "tree", "venn")
LARGEST = {
    "a hand and a count": "ps.P(s['row 1'].makes('flush') & s['row 1'].has('ace'))",
    "your own function": "ps.P(s['row 1'].apply(lambda cards: len({card.suit for card in cards})) == 2)",
}


def forget():
    for module in (counting, two_lines):
        for each in vars(module).values():
            getattr(each, "cache_clear", int)()


def cold(ask, board=None):
    forget()
    return ask(ps.space(board))


def questions_in_the_docs():
    """The time of each question that the events page asks, exact and estimated."""
    times = {True: [], False: []}

    class Timed:
        def __getattr__(self, name):
            return partial(timed, name) if name in ASKING else getattr(ps, name)

    def timed(name, first, *rest, **options):
        def ask():
            forget()
            first.space._counted.clear()
            first.space._dealt = "", ()
            return getattr(ps, name)(first, *rest, **options)

        times[first.space.player is None].append(seconds(lambda: getattr(ask(), "svg", None), 3))
        return ask()

    names = {"ps": Timed()}
    for code in re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/events.md").read_text(encoding="utf-8")):
        exec(re.sub(r"import pokersol_widget as ps|.*\.save\(.*", "", code), names)
    return times


class Hands(icepool.MultisetEvaluator):
    """The hands of two lines, for a deck of (rank, suit). The first draw goes to both lines if they cross."""

    def __init__(self, *lines):
        self.held = [{(card.rank, card.suit) for card in line} for line in lines]

    def extra_outcomes(self, outcomes):
        return sorted(set.union(*self.held))

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        # A line's matching pairs, its cards of this rank, its one suit, and its ranks while they could be a straight.
        return ((0, 0, "", ()),) * 2

    def next_state(self, state, order, outcome, counts):
        (rank, suit), (shared, *own) = outcome, counts
        grown = []
        for (pairs, run, suits, ranks), held, count in zip(state, self.held, own, strict=True):
            if shared or count or outcome in held:
                pairs, run, suits = pairs + run, run + 1, suit if suits in ("", suit) else "mixed"
                fits = ranks is not None and not pairs and (not ranks or rank - ranks[0] < 5 or rank == 14)
                ranks = (*ranks, rank) if fits else None
            grown.append((pairs, 0 if suit == "s" else run, suits, ranks))
        return tuple(grown)

    def final_outcome(self, state, order, outcomes, *sizes):
        return tuple(self.name(*line) for line in state)

    @staticmethod
    def name(pairs, _run, suits, ranks):
        if pairs:
            return {1: "pair", 2: "two pair", 3: "three of a kind", 4: "full house", 6: "four of a kind"}[
                pairs
            ]
        is_run = bool(ranks) and (ranks[-1] - ranks[0] == 4 or ranks == (2, 3, 4, 5, 14))
        if suits == "mixed":
            return "straight" if is_run else "high card"
        return "flush" if not is_run else "royal flush" if ranks[0] == 10 else "straight flush"


def crossing(s):
    return ps.joint(s["row 1"].hand, s["column A"].hand)


def by_icepool(board):
    lines = board.lines["row 1"], board.lines["column A"]
    unseen = [(card.rank, card.suit) for card in DECK if card not in board.cards]
    found = Hands(*lines).evaluate(icepool.Deck(unseen).deal((1, *(4 - len(line) for line in lines))))
    return {tuple(map(ps.Hand, key)): found.probability(key) for key in found.outcomes()}


def shapes_by_icepool():
    """The time of an easier question, which icepool can answer by ranks alone."""
    start = time.process_time()
    shapes = icepool.multiset_function(lambda hands: (hands[0].all_counts(), hands[1].all_counts()))
    found = shapes(icepool.Deck(range(13), times=4).deal((5, 5)))
    duration = time.process_time() - start
    s = ps.space()
    assert found.probability(((2, 1, 1, 1),) * 2) == ps.P(s["row 1"].makes("pair") & s["row 2"].makes("pair"))
    return duration


def by_enumeration(board):
    row, column = board.lines["row 1"], board.lines["column A"]
    unseen, ways = {*DECK} - {*board.cards}, Counter()
    for shared in unseen:
        for mine in combinations(unseen - {shared}, 4 - len(row)):
            hand = ps.classify((shared, *row, *mine))
            for theirs in combinations(unseen - {shared, *mine}, 4 - len(column)):
                ways[hand, ps.classify((shared, *column, *theirs))] += 1
    return {key: Fraction(count, ways.total()) for key, count in ways.items()}


def checked(slow, board):
    """How long another way takes, having checked that it agrees."""
    start = time.process_time()
    found = slow(board)
    duration = time.process_time() - start
    assert found == cold(crossing, board)
    return duration


def random_board(rng, count):
    board = ps.Board()
    for square, card in zip(rng.sample(board.legal[1:], count), rng.sample(DECK, count), strict=True):
        board = board.place(square, card)
    return board


def in_a_new_process(question):
    code = (
        "import resource, time, pokersol_widget as ps; s = ps.space(); ps.P; start = time.process_time(); "
        f"{question}; print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)"
    )
    return map(float, subprocess.check_output([sys.executable, "-c", code], text=True).split())


def run():
    for is_exact, times in questions_in_the_docs().items():
        what = f"Slowest of the docs' {len(times)} {'exact' if is_exact else 'played'} questions"
        yield Result(what, ms(max(times)), "", "100 ms", max(times) <= 0.1)

    rng = random.Random(1)
    boards = [random_board(rng, count) for count in (0, 1, 2, 3, 4, 6, 8, 12, 16, 20)]
    slowest = max(seconds(partial(cold, crossing, board), 3) for board in boards)
    yield Result(
        f"Two crossing lines, slowest of {len(boards)} boards", ms(slowest), "", "300 ms", slowest <= 0.3
    )
    two_each = ps.Board.parse("-- 5h 6h -- --/Kd -- -- -- --/Ks -- -- -- --" + "/-- -- -- -- --" * 2)
    board = two_each.place("D1", "8h")
    quick, theirs = seconds(partial(cold, crossing, board), 3), checked(by_icepool, board)
    baseline = f"icepool: {ms(theirs)}; enumeration: {ms(checked(by_enumeration, board))}"
    yield Result(
        "The same, with four squares empty", ms(quick), baseline, "faster than icepool", quick < theirs
    )
    quick = seconds(partial(cold, lambda s: ps.joint(s["row 1"].hand, s["row 2"].hand)), 3)
    theirs = shapes_by_icepool()
    baseline = f"icepool, with no straights or flushes: {ms(theirs)}"
    yield Result("Two empty rows", ms(quick), baseline, "faster than icepool", quick < theirs)

    times = [seconds(partial(cold, lambda s: ps.Var(s.score), board), 1) for board in boards]
    yield Result("The score's variance, empty board", ms(times[0]), "", "1 s", times[0] <= 1)
    yield Result(f"The same, slowest of {len(boards)} boards", ms(max(times)), "", "1 s", max(times) <= 1)

    start = time.process_time()
    sum(ps.classify(five) == "flush" and five[-1].rank == 14 for five in combinations(DECK, 5))
    baseline = f"enumeration: {ms(time.process_time() - start)}"
    for what, question in LARGEST.items():
        took, megabytes = in_a_new_process(question)
        measured, met = f"{ms(took)}, {megabytes:.0f} MB", took <= 3 and megabytes <= 500
        yield Result(f"2,598,960 outcomes: {what}", measured, baseline, "3 s, 500 MB", met)
