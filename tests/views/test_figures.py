import pokersol_widget as ps
from pokersol_widget.analysis.intervals import estimate
from pokersol_widget.views import figures
from pokersol_widget.views.plot import RED


def test_only_a_rarer_hand_that_pays_less_is_marked():
    american, english = figures.points_against(ps.odds(""), x="Chance").axes
    assert [line for line in american.lines if line.get_color() == RED] == []
    (fall,) = [line for line in english.lines if line.get_color() == RED]
    assert fall.get_xydata().tolist() == [[10200 / 2598960, 12], [5108 / 2598960, 5]]


def test_a_whisker_spans_its_interval_beside_its_name():
    run, other = ps.simulate(ps.strategies.random, games=9, seed=1), estimate([1, 2, 3])
    (axes,) = figures.intervals({"run": run, "other": other}, title="", x="").axes
    spans = [tuple(bar.get_segments()[0][:, 0]) for bar in axes.collections]
    assert spans == [run.interval, other.interval]
    assert [text.get_text() for text in axes.get_yticklabels()] == ["run", "other"]


def test_a_plot_is_shown_with_its_titles_and_values_in_words():
    plot = figures.intervals({"<mine>": estimate([4, 4, 4])}, title="Three games", x="Mean score")
    data, _ = plot._repr_mimebundle_()
    assert 'alt="Three games. Mean score, with 95% intervals. &lt;mine&gt;: 4' in data["text/html"]
