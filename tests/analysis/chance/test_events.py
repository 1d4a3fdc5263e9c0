import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import icepool
import pytest

import pokersol_widget as ps
from pokersol_widget import Cov, E, P, Var
from pokersol_widget.analysis.chance.probability import weigh
from pokersol_widget.engine.cards import DECK

KINDS = {
    "hearts": lambda card: card.suit == "h",
    "red": lambda card: card.suit in "dh",
    "face": lambda card: card.rank in (11, 12, 13),
    "ace": lambda card: card.rank == 14,
    "Ts Jh 2h": lambda card: str(card) in ("Ts", "Jh", "2h"),
}


def small_world(rng, gaps, spare, deck=DECK):
    """A board with some gaps, the names of its squares, and a deck cut down to a few unseen cards."""
    unseen = rng.sample(deck, gaps + spare)
    others = [card for card in DECK if card not in unseen]
    rng.shuffle(others)
    squares = [column + row for row in "12345" for column in "ABCDE"]
    # Gaps near one corner share lines.
    empty = rng.sample([each for each in squares if each[0] in "ABC" and each[1] in "123"], gaps)
    down = dict(zip([each for each in squares if each not in empty], others, strict=False))
    board = "/".join(
        " ".join(str(down.get(each, "--")) for each in squares[at : at + 5]) for at in range(0, 25, 5)
    )
    return ps.space(board, seen=others[len(down) :]), down, empty, unseen


def random_variable(rng, s, unseen):
    """A variable, and the same as a plain function of a finished grid and the deck's order."""
    line, count, number = rng.choice("123ABC"), rng.randint(1, len(unseen)), rng.randint(1, len(unseen))
    square, pair = rng.choice(["A1", "B2", "C1"]), rng.sample(["A1", "A2", "B1", "B3", "C2"], 2)
    in_line = s[line], lambda grid, deck: [card for name, card in grid.items() if line in name]
    five = rng.choice([in_line, in_line, (s.next(5), lambda grid, deck: deck[:5])])
    one = rng.choice(
        [
            (s[square], lambda grid, deck: [grid[square]]),
            (s.card(number), lambda grid, deck: [deck[number - 1]]),
        ]
    )
    some = rng.choice(
        [
            five,
            one,
            (s.next(count), lambda grid, deck: deck[:count]),
            (s[pair], lambda grid, deck: [grid[each] for each in pair]),
        ]
    )
    kind, wanted = rng.choice(list(KINDS)), rng.sample(unseen, 2)
    return rng.choice(
        [
            (some[0].count(kind), lambda *deal: sum(map(KINDS[kind], some[1](*deal)))),
            (some[0].has(kind), lambda *deal: any(map(KINDS[kind], some[1](*deal)))),
            (five[0].points, lambda *deal: ps.AMERICAN[ps.classify(five[1](*deal))]),
            (five[0].makes("pair", "flush"), lambda *deal: ps.classify(five[1](*deal)) in ("pair", "flush")),
            (one[0].rank, lambda *deal: one[1](*deal)[0].rank),
            (one[0].rank >= "nine", lambda *deal: one[1](*deal)[0].rank >= 9),
            (one[0].suit == "spades", lambda *deal: one[1](*deal)[0].suit == "s"),
            (some[0].apply(lambda cards: max(cards).rank), lambda *deal: max(some[1](*deal)).rank),
            (s.first(wanted), lambda grid, deck: 1 + min(map(deck.index, wanted))),
        ]
    )


@pytest.mark.parametrize("seed", range(120))
def test_every_exact_answer_agrees_with_trying_every_deal(seed):
    rng = random.Random(seed)
    gaps = rng.choice([0, 1, 2, 3, 3])
    s, down, empty, unseen = small_world(rng, gaps, 5 - gaps + (gaps < 3))
    deals = [
        (down | dict(zip(order, deck, strict=False)), deck)
        for deck in permutations(unseen)
        for order in permutations(empty)
    ]
    (x, plain_x), (y, plain_y), (z, plain_z) = (random_variable(rng, s, unseen) for _ in range(3))
    join, level = rng.choice([operator.add, operator.sub, operator.mul]), plain_z(*rng.choice(deals))
    kept = [deal for deal in deals if plain_z(*deal) >= level]
    pairs = [(join(plain_x(*deal), 2 * plain_y(*deal)), plain_y(*deal)) for deal in kept]
    w, given = join(x, 2 * y), z >= level

    weights, is_exact = weigh([w, y], given)
    total = sum(weights.values())
    assert is_exact
    assert {key: Fraction(each, total) for key, each in weights.items()} == {
        key: Fraction(count, len(kept)) for key, count in Counter(pairs).items()
    }
    first, second = (Fraction(sum(pair[at] for pair in pairs), len(pairs)) for at in (0, 1))
    assert E(w, given=given) == first
    assert Cov(w, y, given=given) == sum((a - first) * (b - second) for a, b in pairs) / len(pairs)


@pytest.mark.parametrize("seed", range(30))
def test_two_lines_agree_with_listing_their_cards(seed):
    rng = random.Random(seed)
    # A narrow deck makes straights, flushes and full houses common.
    low, suits = rng.choice([2, 2, 8]), rng.choice(["hs", "hs", "hsd"])
    deck = [card for card in DECK if card.suit in suits and (low <= card.rank < low + 7 or card.rank == 14)]
    rng.shuffle(deck)
    other = rng.choice(["column A", "row 2"])
    squares = (
        [f"{column}1" for column in "ABCDE"],
        [f"A{row}" if "A" in other else f"{'ABCDE'[row - 1]}2" for row in range(1, 6)],
    )
    every = sorted({*squares[0], *squares[1]})
    hand = sorted(deck, key=lambda card: card.suit) if seed % 2 else deck
    down = dict(zip(rng.sample(every, len(every) - 4), hand, strict=False))
    board = ps.Board()
    for square, card in down.items():
        board = board.place(square, card)
    unseen = [card for card in deck if card not in down.values()][:9]
    gaps = [each for each in every if each not in down]
    expected = Counter(
        tuple(
            ps.classify([(down | dict(zip(gaps, cards, strict=True)))[each] for each in line])
            for line in squares
        )
        for cards in permutations(unseen, len(gaps))
    )
    for square, card in zip(
        [each for each in board.legal if each not in every],
        (card for card in DECK if card not in deck),
        strict=False,
    ):
        board = board.place(square, card)
    s = ps.space(board, seen=[card for card in DECK if card not in unseen])
    weights, _ = weigh([s["row 1"].hand, s[other].hand])
    assert {key: Fraction(each, sum(weights.values())) for key, each in weights.items()} == {
        key: Fraction(each, expected.total()) for key, each in expected.items()
    }


@pytest.mark.parametrize("grid", ["fixed", "floating"])
def test_the_textbooks_answers(grid):
    s, three = ps.space(ps.Board(grid=grid)), ps.space(seen="Ah Kh 7h")
    aces = s.next(13).count("aces")
    assert P(three.card(2).has("hearts"), given=three.card(1).suit == "h") == Fraction(9, 48)
    assert P(aces >= 2, given=aces >= 1) == Fraction(5359, 14498)
    assert P(aces >= 2, given=s.next(13).has("As")) == Fraction(11686, 20825)
    assert E(s.first("ace")) == Fraction(53, 5)
    assert Var(aces) == 13 * Fraction(4, 52) * Fraction(48, 52) * Fraction(39, 51)
    assert P(s["row 5"].makes("full house")) == Fraction(3744, 2598960)


def test_the_score_has_the_variance_that_a_separate_count_gave():
    s = ps.space()
    assert P(s["row 2"].makes("pair"), given=s["row 1"].makes("pair")) == Fraction(216721, 511313)
    assert P(s["column A"].makes("flush"), given=s["row 1"].makes("flush")) == Fraction(443464, 1138860525)
    assert Cov(s["row 1"].points, s["column A"].points) == Fraction(-514267091436643, 5019929145831600)
    assert Var(s.score) == E((s.score - E(s.score)) ** 2) == Fraction(125155210103668333, 2158569532707588)


def test_a_hand_and_a_count_in_one_line_are_exact():
    s = ps.space()
    assert P(s["row 1"].makes("flush") & (s["row 1"].count("hearts") == 5)) == Fraction(1287 - 10, 2598960)


def test_a_wait_is_exact_beside_single_cards():
    s = ps.space()
    wait = s.first("ace")
    assert E(wait, given=s.card(1).rank == 7) == 1 + Fraction(52, 5)
    assert ps.independent(wait, s.card(1).suit)


def test_icepool_agrees_on_two_hands_from_one_deck():
    s = ps.space(seen="Ah Kh")
    deal = icepool.Deck({1: 11, 0: 39}).deal((5, 5))
    theirs = icepool.multiset_function(lambda hands: (hands[0].sum(), hands[1].sum()))(deal)
    weights, _ = weigh([s["row 1"].count("hearts"), s["row 2"].count("hearts")])
    assert {key: Fraction(each, sum(weights.values())) for key, each in weights.items()} == {
        tuple(key): theirs.probability(key) for key in theirs.outcomes()
    }


def test_independence_is_exact_and_is_mutual():
    s = ps.space()
    first, second = s.card(1), s.card(2)
    assert ps.independent(first.has("ace"), first.has("hearts"))
    assert ps.independent(first.rank, first.suit)
    assert not ps.independent(first.has("ace"), second.has("ace"))
    events = (
        first.has("red"),
        (first.suit == "h") | (first.suit == "s"),
        (first.suit == "h") | (first.suit == "c"),
    )
    assert all(ps.independent(*pair) for pair in combinations(events, 2))
    assert not ps.independent(*events)


def test_an_estimate_says_so_repeats_under_a_seed_and_covers_the_truth():
    def estimate(seed):
        s = ps.space(seed=seed, deals=4000)
        return E(abs(s.score))

    found = estimate(1)
    assert (type(found.real), found.deals, found == estimate(1) != estimate(2)) == (float, 4000, True)
    assert "95% interval" in str(found)
    assert found.interval[0] < E(ps.space().score) < found.interval[1]


def test_a_player_places_the_card_in_hand_and_then_the_cards_to_come():
    position = ps.Position("Ah Kh Qh Jh --/" + "-- -- -- -- --/" * 3 + "-- -- -- -- --", "Th")
    s = ps.space(position, player=lambda position: position.legal[0], deals=100)
    royal = P(s["row 1"].makes("royal flush") & (s["A2"].rank == s.card(1).rank))
    assert (royal, royal.interval[0] < 1) == (1.0, True)
    assert P(ps.space(position)["row 1"].makes("royal flush")) == 0


def test_samples_of_one_space_are_of_the_same_deals():
    s = ps.space(seed=1)
    red, black = s["row 1"].count("red"), s["row 1"].count("black")
    assert (red.sample(50) + black.sample(200)[:50]).tolist() == [5] * 50
    assert red.sample(50, seed=2).tolist() != red.sample(50).tolist()


def test_events_and_variables_say_what_they_are():
    s = ps.space()
    flush, hearts = s["row 1"].makes("flush"), s.next(5).count("hearts")
    x, f = hearts.called("X"), flush.called("F")
    for made, words in [
        (~flush, "row 1 does not make a flush"),
        (hearts >= 2, "the next 5 cards have at least 2 hearts"),
        (s["C3"].has(7), "the card on C3 is a seven"),
        (~(f & (x > 1)), "not (F and X is more than 1)"),
        (f & (f | ~f), "F and (F or not F)"),
        (2 * (x + 1) - flush, "2 × (X + 1) − (row 1 makes a flush)"),
        (x - (x - 1), "X − (X − 1)"),
        (sum([f, x]), "F + X"),
        (s.card(7).suit == "h", "the suit of card 7 is hearts"),
        (flush != f, "(row 1 makes a flush) is not F"),
    ]:
        assert str(made) == words
    assert repr(f) == "<Event F: row 1 makes a flush>"
    assert repr(x > 1) == "<Event: X is more than 1; X: the number of hearts in the next 5 cards>"


@pytest.mark.parametrize(
    ("slip", "lesson"),
    [
        ("A and A", "Write A & B"),
        ("not A", "~A for not"),
        ("1 < X < 3", r"\(1 < X\) & \(X < 3\)"),
        ("X >= 1 & A", "brackets round each comparison"),
        ("A | X >= 1", "brackets round each comparison"),
        ("X >= 1 & X <= 2", "brackets round each comparison"),
        ("~X", "is for an event"),
        ("s.next(3).hand", "five cards, and the next 3 cards are 3"),
        ("A & ps.space()['row 2'].makes('pair')", "another space"),
        ("P(A, given=X > 5)", "cannot happen"),
        ("P(X)", "Compare it"),
        ("P('flush')", "takes an event"),
        ("E(s['row 1'].hand)", r"Use \.points"),
        ("s['row 1'].hand >= 'flush'", "no order"),
        ("s['row 1'].hand == 5", "never equal"),
        ("s['row 1'].hand == 'flash'", "not a hand"),
        ("s.card(1) == 'As'", "has"),
        ("s.next(5).count('heats')", "names no cards"),
        ("s.card(1).rank == 1", "'ace', which is 14"),
        ("s.next(5).has('flush')", "use makes"),
        ("s.next(53)", "1 to 52"),
        ("s['row 7']", "off the grid"),
        ("E(1 / X)", "divide by zero"),
        ("s['row 1'].apply(lambda cards: cards[0])", "failed on the set of cards"),
        ("ps.independent(A, s.score > 20)", "no sample can show"),
        ("P(s.score > 20, given=s['row 1'].makes('royal flush'))", "too few"),
        ("ps.space(seen='Ac Ad Ah As').first('ace')", "never end"),
    ],
)
def test_a_slip_gets_an_error_that_teaches(slip, lesson):
    s = ps.space(seed=1, deals=1000)
    names = {"ps": ps, "P": P, "E": E, "s": s, "A": s["row 1"].makes("flush"), "X": s.next(5).count("hearts")}
    with pytest.raises(ps.PokerSolitaireError, match=lesson):
        eval(slip, names)
