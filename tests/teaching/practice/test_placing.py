from random import Random

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.practice.placing import Shuffle, for_principle, positions_for


@pytest.mark.parametrize("principle", ps.Principle)
def test_each_principle_has_positions_in_which_it_clearly_decides(principle):
    texts = positions_for(principle)
    made = list(filter(None, (for_principle(principle, text, Random(0)) for text in texts[:10])))
    assert len(made) >= 7, "Run tools/find_practice_positions.py."
    for problem in made:
        hint = ps.hint(problem.position)
        others = [square for square in hint.expected if square not in problem.answer]
        assert hint.loss(others[0]) >= 3 * hint.margin
        assert not any(map(hint.loss, problem.answer))
        assert hint.principles(others[0])[0] is principle


@pytest.mark.parametrize("grid", ["fixed", "floating"])
def test_a_shuffle_changes_the_picture_and_no_squares_value(grid):
    game = ps.Game(3, "english", grid)
    for _ in range(21):
        game.place(ps.strategies.greedy(game.position))
    before = ps.hint(game.position)
    for seed in range(5):
        shuffle = Shuffle.drawn(Random(seed))
        after = ps.hint(shuffle.position(game.position))
        assert after.position.board.slots != game.board.slots
        assert {shuffle.square(square): value for square, value in before.expected.items()} == after.expected
