from fractions import Fraction

import pytest

import pokersol_widget as ps
from tests.analysis.advice import ODD_TABLE, TABLES_DISAGREE, played


@pytest.mark.parametrize(
    "options", [{}, {"grid": "floating", "scoring": "english"}, {"scoring": ODD_TABLE}, {"careless": 0}]
)
def test_baseline_plus_luck_less_loss_is_the_score(options):
    game = played(1, 25, **options)
    review = ps.review(game)
    assert review.baseline + review.luck - review.loss == pytest.approx(game.score, abs=1e-9)
    assert all(move.loss >= 0 for move in review.moves)
    assert [move.exact for move in review.moves] == [False] * 20 + [True] * 5
    assert [(m.number, m.card, m.square) for m in review.moves] == [
        (m.number, m.card, m.square) for m in game.moves
    ]
    assert not game.assisted


def test_each_move_is_judged_by_the_hint_for_its_position():
    game = played(2, 25)
    for move, position in list(zip(ps.review(game).moves, game.positions, strict=False))[::3]:
        hint = ps.hint(position)
        assert move.position == position
        assert move.loss == pytest.approx(hint.loss(move.square), abs=1e-9)
        assert move.best_square in hint.best_squares


def test_a_move_that_ties_for_best_loses_nothing_and_is_its_own_best_square():
    game = ps.Game(seed=1)
    game.place("D4")
    (move,) = ps.review(game).moves
    assert (move.loss, move.best_square, move.is_mistake) == (0, "D4", False)


@pytest.mark.parametrize("moves", [21, 23])
def test_exact_luck_sums_to_zero_over_all_next_cards(moves):
    start = played(3, moves).board
    unseen, total = ps.Position(start).unseen, 0
    for card in unseen:
        game = ps.Game(cards=[card, *[other for other in unseen if other != card][: 24 - moves]], start=start)
        game.place(start.legal[0])
        total += ps.review(game).moves[0].luck
    assert total == 0
    assert isinstance(total, Fraction)


def test_a_game_from_a_position_is_split_exactly():
    game = ps.Game(cards="9d 7c 4h", start=ps.Position(TABLES_DISAGREE, "9d"))
    for square in ("E3", "E1", "A5"):
        game.place(square)
    review = ps.review(game)
    first = review.moves[0]
    assert (first.number, first.best_square) == (23, "E1")
    assert first.loss == Fraction(49579, 406) - Fraction(97467, 812)
    assert review.exact
    assert review.baseline + review.luck - review.loss == game.score
    assert f"a score of {game.score}" in review.summary()


def test_an_unfinished_game_sums_to_its_expected_score_and_becomes_assisted():
    game = played(4, 10)
    review, hint = ps.review(game), ps.hint(game.positions[-2])
    assert review.baseline + review.luck - review.loss == pytest.approx(hint.expected[game.moves[-1].square])
    assert "an expected final score" in review.summary()
    assert game.assisted


def test_a_game_with_no_moves_has_only_a_baseline():
    review = ps.review(ps.Game(seed=1))
    assert (review.moves, review.luck, review.loss) == ((), 0, 0)
    assert review.baseline == pytest.approx(126.06, abs=0.5)  # the mean of 10,000 games


def test_a_position_cannot_be_reviewed():
    with pytest.raises(ps.PokerSolitaireError, match="Pass a Game"):
        ps.review(ps.Game(seed=1).position)
