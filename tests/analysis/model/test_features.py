"""The model's inputs against slow, obvious twins: with a few of them wrong, nothing else would complain."""

import random
from collections import Counter
from itertools import combinations
from math import comb, log, log1p, prod, sqrt

import numpy as np
import pytest

import pokersol_widget as ps
from pokersol_widget.analysis.model.features import CARD_BITS, WANTS, describe, relative_points
from pokersol_widget.analysis.model.inputs import after_moves, as_they_stand
from pokersol_widget.engine.cards import DECK

RUNS = [{14, 2, 3, 4, 5}] + [set(range(low, low + 5)) for low in range(2, 11)]
POINTS = relative_points(np.array([ps.AMERICAN.points], dtype=float))


def lines(count, sizes):
    """Lines drawn from few ranks or one suit, so that rare hands are common, each with its unseen cards."""
    rng = random.Random(1)
    for _ in range(count):
        run, ranks, suit = rng.choice(RUNS), rng.sample(range(2, 15), 2), rng.choice("cdhs")
        pool = rng.choice(
            [
                DECK,
                [card for card in DECK if card.rank in ranks],
                [card for card in DECK if card.rank in run],
                [card for card in DECK if card.suit == suit],
                [card for card in DECK if card.suit == suit and card.rank in run],
            ]
        )
        held = rng.sample(pool, rng.choice(sizes))
        rest = sorted(set(DECK) - set(held), key=lambda card: card.index)
        rest.sort(key=lambda card: rng.random() - 0.3 * (card in pool))
        yield held, rest[rng.randint(0, 20) :]


def bits(cards):
    return sum(int(CARD_BITS[card.index]) for card in cards)


def described(held, unseen):
    return describe(np.array([bits(held)], np.uint64), np.array([bits(unseen)], np.uint64), POINTS)


def open_runs(held, available):
    ranks = {card.rank for card in held}
    reach = ranks | {card.rank for card in available}
    return [run for run in RUNS if len(ranks) == len(held) and ranks <= run <= reach]


def slow_wants(held, unseen):
    if len(held) == 5:
        return dict.fromkeys(WANTS, ())
    ranks, left = Counter(card.rank for card in held), Counter(card.rank for card in unseen)
    suited = [card for card in unseen if held and all(card.suit == other.suit for other in held)]
    fits = Counter(rank for run in open_runs(held, unseen) for rank in run if held and rank not in ranks)
    return {
        "single": [card for card in unseen if ranks[card.rank] == 1],
        "group": [card for card in unseen if ranks[card.rank] > 1],
        "flush": suited if len(suited) >= 5 - len(held) else [],
        "straight": [card for card in unseen if fits[card.rank]],
        "straight flush": [c for c in suited if any(c.rank in run for run in open_runs(held, suited))],
        "two straights": [card for card in unseen if fits[card.rank] > 1],
        "plentiful": [card for card in unseen if not ranks[card.rank] and left[card.rank] >= 3],
        "any": unseen,
    }


def slow_features(held, unseen, odds):
    need, draws = 5 - len(held), len(unseen) - 27
    ranks, left = Counter(card.rank for card in held), Counter(card.rank for card in unseen)

    def comes(outs, at_least):
        ways = sum(comb(outs, k) * comb(len(unseen) - outs, draws - k) for k in range(at_least, draws + 1))
        return ways / comb(len(unseen), draws)

    kinds = Counter((ranks[rank], left[rank]) for rank in range(2, 15))
    missing = [run - set(ranks) for run in open_runs(held, unseen)]
    chances = [prod(comes(left[rank], 1) for rank in gaps) for gaps in missing]
    suits = [[card for card in unseen if card.suit == suit] for suit in "cdhs"]
    mine = [cards for suit, cards in zip("cdhs", suits, strict=True) if all(c.suit == suit for c in held)]
    flush = max((len(cards) for cards in mine if len(cards) >= need > 0), default=0)
    suited_runs = [run for cards in mine for run in open_runs(held, cards)]
    outs = [len(slow_wants(held, unseen)[name]) for name in WANTS]
    return [
        *(len(held) == size for size in range(6)),
        *(min(draws / stage, 1) for stage in (1, 2, 3, 5, 8, 12, 18, 25)),
        need / max(draws, 1),
        *(kinds[0, count] / 4 for count in range(5)),
        *(kinds[have, count] for have in range(1, 5) for count in range(5 - have)),
        len(missing) / 3,
        log1p(sum(prod(left[rank] for rank in gaps) for gaps in missing)) / 4,
        max(chances, default=0),
        log1p(sum(chances)),
        flush / 6,
        flush and (flush * draws / len(unseen) - need) / 2,
        *(flush and comes(flush, need + spare) for spare in (0, 1, 2, 4)),
        *((count - len(unseen) / 4) / 2 for count in sorted(map(len, suits))),
        log1p(len(suited_runs)),
        sqrt(len(suited_runs) * comes(need, need)),
        sqrt(suited_runs.count(RUNS[-1]) * comes(need, need)),
        *(sqrt(count) / 3 for count in outs[:7]),
        *(comes(count, 1) for count in outs[:5]),
        *(comes(count, 2) for count in outs[:4]),
        *(2 * sqrt(chance) for chance in odds),
        *(chance and 1 + log(chance) / 15 for chance in odds),
        *map(log1p, POINTS[0, 1:]),
    ]


def test_the_prior_is_the_share_of_all_fillings_that_make_each_hand():
    for held, unseen in [*lines(300, [3, 4, 4, 5]), *lines(15, [2])]:
        made = Counter(ps.classify([*held, *rest]) for rest in combinations(unseen, 5 - len(held)))
        shares = [made[hand] / made.total() for hand in ps.Hand]
        assert np.exp(described(held, unseen).prior[0]).tolist() == pytest.approx(shares, rel=1e-5), held


def test_a_short_lines_prior_is_its_exact_odds():
    for held, unseen in lines(30, [0, 1]):
        odds = ps.odds(held, seen=[card for card in DECK if card not in unseen])
        shares = [float(odds[hand]) for hand in ps.Hand]
        assert np.exp(described(held, unseen).prior[0]).tolist() == pytest.approx(shares, rel=1e-5), held


def test_wanted_cards_match_their_plain_definitions():
    for held, unseen in lines(400, range(6)):
        wanted = slow_wants(held, unseen)
        assert described(held, unseen).wants[:, 0].tolist() == [bits(wanted[name]) for name in WANTS], held


def test_every_feature_matches_its_plain_definition():
    for held, unseen in lines(200, range(6)):
        found = described(held, unseen)
        expected = slow_features(held, unseen, np.exp(found.prior[0]))
        assert found.features[0].tolist() == pytest.approx([*map(float, expected)], abs=1e-5), held


def test_sharing_lines_between_moves_changes_no_input():
    cards = np.random.default_rng(2).permutation(52)
    slots = np.where(np.arange(25) % 3 == 0, -1, cards[:25])[None]
    empty = np.flatnonzero(slots[0] < 0)
    boards = slots.repeat(len(empty), axis=0)
    boards[np.arange(len(empty)), empty] = cards[25]
    shared = after_moves(slots, cards[25:26], POINTS, np.zeros_like(empty), empty).inputs()
    apart = as_they_stand(boards, POINTS.repeat(len(empty), axis=0)).inputs()
    assert np.array_equal(shared.features[shared.places], apart.features[apart.places])
    assert np.array_equal(shared.wants[shared.places], apart.wants[apart.places])
    assert all(np.array_equal(one, other) for one, other in zip(shared[3:], apart[3:], strict=True))
