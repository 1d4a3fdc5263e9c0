"""The still displays of a hint and of a review."""

import pytest

import pokersol_widget as ps
from tests.analysis.advice import TABLES_DISAGREE, played


def test_a_hints_picture_gives_each_squares_value_in_words_too():
    hint = ps.hint(ps.Position(TABLES_DISAGREE, "9d"))
    html = hint._repr_mimebundle_()["text/html"]
    assert "E1, 122.1; E3, 120.0; A5, 114.4" in html
    assert "exact under best play" in html
    assert hint.why() in html


def test_a_reviews_table_has_a_row_for_each_move_and_says_which_are_exact():
    html = ps.review(played(1, 22))._repr_mimebundle_()["text/html"]
    assert (html.count(">estimated</td>"), html.count(">exact</td>")) == (20, 2)


@pytest.mark.parametrize("moves", [0, 25])
def test_a_reviews_plot_draws_its_numbers(moves):
    review = ps.review(played(1, moves))
    course, luck, loss = review.plot().axes
    assert course.lines[-1].get_ydata()[-1] == float(review.expected)
    assert [bar.get_height() for bar in luck.containers[0]] == [float(move.luck) for move in review.moves]
    assert [bar.get_height() for bar in loss.containers[0]] == [float(move.loss) for move in review.moves]
