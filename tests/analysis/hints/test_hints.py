import random
from fractions import Fraction
from statistics import mean

import pytest

import pokersol_widget as ps
from pokersol_widget.analysis.hints.hint import estimated
from tests.analysis.advice import ODD_TABLE, TABLES_DISAGREE, board, played

STAGES = [0, 1, 4, 11, 19, 20, 22, 24]


@pytest.mark.parametrize("grid", ["fixed", "floating"])
@pytest.mark.parametrize("table", ["american", ODD_TABLE])
@pytest.mark.parametrize("moves", STAGES)
def test_a_forecasts_points_add_up_to_the_squares_value(moves, table, grid):
    position = played(moves, moves, scoring=table, grid=grid).position
    hint = ps.hint(position)
    assert sorted(hint.expected) == list(position.legal)
    assert list(hint.expected.values()) == sorted(hint.expected.values(), reverse=True)
    assert hint.exact == (moves >= 20)
    assert all(type(value) is (Fraction if hint.exact else float) for value in hint.expected.values())
    for square in (position.legal[0], position.legal[-1]):
        forecast = hint.forecast(square)
        assert list(forecast) == list(position.board.place(square, position.card).lines)
        assert all(sum(line.values()) == pytest.approx(1, abs=1e-12) for line in forecast.values())
        points = sum(p * position.scoring[hand] for line in forecast.values() for hand, p in line.items())
        assert points == (
            hint.expected[square] if hint.exact else pytest.approx(hint.expected[square], abs=1e-9)
        )


def test_a_forecast_gives_no_chance_to_a_hand_that_a_line_cannot_make():
    position = played(5, 16, grid="floating").position
    hint = ps.hint(position)
    after = position.board.place(hint.square, position.card)
    for name, cards in after.lines.items():
        odds = ps.odds(cards, seen=after.cards)
        assert {hand: chance > 0 for hand, chance in hint.forecast()[name].items()} == {
            hand: odds[hand] > 0 for hand in ps.Hand
        }


def test_the_undealt_cards_change_nothing():
    cards = list(ps.Game(seed=3).cards)
    others = [card for card in ps.Position(ps.Board()).unseen if card not in cards]
    games = [ps.Game(cards=cards), ps.Game(cards=cards[:11] + others[:14])]
    for game in games:
        for square in ps.Board().legal[::2][:10]:
            game.place(square)
    first, second = map(ps.hint, games)
    assert dict(first.expected) == dict(second.expected)
    assert first.why() == second.why()


@pytest.mark.parametrize("moves", [6, 15, 21])
def test_suits_line_order_and_transposition_change_no_value(moves):
    position, rng = played(8, moves).position, random.Random(moves)
    suits = dict(zip("cdhs", "hsdc", strict=True))
    rows, columns = rng.sample(range(1, 6), 5), rng.sample("ABCDE", 5)

    def moved(square):
        return f"{columns[square.y]}{rows[square.x]}"

    twin = ps.Board()
    for square, card in position.board.items():
        twin = twin.place(moved(square), ps.Card(card.rank, suits[card.suit]))
    other = ps.hint(ps.Position(twin, ps.Card(position.card.rank, suits[position.card.suit])))
    for square, value in ps.hint(position).expected.items():
        assert other.expected[moved(square)] == pytest.approx(value, abs=1e-9)


def test_equivalent_squares_tie_exactly():
    assert ps.hint(ps.Game(seed=1).position).best_squares == ps.Board().legal
    beside = ps.hint(ps.Position(board("7h"), "7d"))
    assert beside.best_squares == ("B1", "C1", "D1", "E1", "A2", "A3", "A4", "A5")
    assert beside.square == "B1"
    other_suits = ps.hint(ps.Position(board("7h", "7s"), "Kd")).expected
    assert other_suits["B1"] == other_suits["E2"] != other_suits["B3"]


@pytest.mark.parametrize("moves", [7, 21])
def test_a_floating_grid_has_the_values_of_the_fixed_grid_with_the_same_lines(moves):
    position = played(4, moves, grid="floating").position
    fixed = ps.Board()
    for square, card in position.board.items():
        fixed = fixed.place(ps.Board().legal[square.slot], card)
    twin = ps.hint(ps.Position(fixed, position.card)).expected
    assert all(twin[ps.Board().legal[s.slot]] == value for s, value in ps.hint(position).expected.items())


def test_shifting_and_scaling_a_table_shifts_and_scales_the_values():
    position = played(2, 9).position
    table = {hand: 3 * points - 4 for hand, points in ps.AMERICAN.items()}
    scaled = ps.hint(ps.Position(position.board, position.card, table)).expected
    assert dict(scaled) == pytest.approx({s: 3 * v - 40 for s, v in ps.hint(position).expected.items()})


def test_when_all_hands_score_alike_all_squares_tie():
    position = played(2, 9, scoring=dict.fromkeys(ps.Hand, 7)).position
    assert dict(ps.hint(position).expected) == dict.fromkeys(position.legal, 70)


def test_the_hint_follows_a_custom_table():
    cards = board("2h 9h Kh Jh", "5c 6d 8s 9c")
    assert ps.hint(ps.Position(cards, "7h", "flush=10")).square.row == 1
    assert ps.hint(ps.Position(cards, "7h", "straight=10")).square.row == 2


@pytest.mark.parametrize(("moves", "grid"), [(8, "floating"), (19, "fixed"), (21, "fixed"), (23, "floating")])
def test_the_next_cards_values_are_those_of_the_next_hints(moves, grid):
    position = played(6, moves, grid=grid).position
    hint = ps.hint(position)
    after, values = position.board.place(hint.square, position.card), hint.by_next_card(hint.square)
    assert tuple(values) == position.unseen
    for card in position.unseen[::10]:
        following = ps.hint(ps.Position(after, card))
        assert values[str(card)] == pytest.approx(following.expected[following.square], abs=1e-9)
        assert hint.replies(hint.square)[card][0] == following.best_squares
    expected = hint.expected[hint.square]
    assert mean(values.values()) == (expected if hint.exact else pytest.approx(expected, abs=1))


def test_nothing_comes_after_the_last_card():
    assert len(ps.hint(played(1, 24).position).by_next_card()) == 0


@pytest.mark.parametrize("careless", [0, 1])
def test_estimates_are_near_the_exact_values(careless):
    positions = [played(seed, 20, careless=careless).position for seed in range(8)]
    errors = [
        abs(value - exact.expected[square])
        for guess, exact in zip(estimated(positions), map(ps.hint, positions), strict=True)
        for square, value in guess.expected.items()
    ]
    assert mean(errors) < 0.5


def test_six_empty_squares_are_solved_on_request():
    position = played(9, 19, careless=0).position
    solved, guess = ps.hint(position, exact=True), ps.hint(position)
    assert (solved.exact, solved.margin, guess.exact) == (True, 0, False)
    assert guess.margin > 0
    assert solved.expected[guess.square] == pytest.approx(mean(guess.by_next_card().values()))


def test_only_a_hint_that_is_given_makes_a_game_assisted():
    game = played(1, 18)
    ps.hint(game.position)
    with pytest.raises(ps.PokerSolitaireError, match=r"6 empty squares or fewer.*has 7"):
        ps.hint(game, exact=True)
    assert not game.assisted
    ps.hint(game)
    assert game.assisted


@pytest.mark.parametrize(
    ("subject", "message"),
    [(ps.Board(), "Pass a Game"), (ps.Position(ps.Board()), "no card in hand"), (played(1, 25), "full")],
)
def test_what_cannot_be_hinted_at_is_refused_with_a_reason(subject, message):
    with pytest.raises(ps.PokerSolitaireError, match=message):
        ps.hint(subject)


@pytest.mark.parametrize("method", ["forecast", "by_next_card", "replies", "why", "loss"])
def test_a_square_that_is_taken_is_refused(method):
    with pytest.raises(ps.IllegalMoveError, match="A1 already holds"):
        getattr(ps.hint(ps.Position(TABLES_DISAGREE, "9d")), method)("a1")


def test_the_repr_says_whether_the_value_is_exact():
    assert repr(ps.hint(ps.Position(TABLES_DISAGREE, "9d"))) == "<Hint: 9d on E1 expects 122.1, exact>"
    assert repr(ps.hint(ps.Game(seed=1))).endswith("estimated>")
