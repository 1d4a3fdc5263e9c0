import pokersol_widget as ps
from pokersol_widget.widgets.table_designer import TableDesigner


def test_a_slider_makes_the_expert_play_the_same_deals_for_the_new_table():
    earlier = ps.simulate(ps.strategies.expert, games=4, seed=3)
    designer = TableDesigner(ps.Scoring(pair=-5, flush=200), beside=earlier, games=4)
    picture = designer.children[-1].value
    designer.sliders["straight"].value = 90
    expected = ps.simulate(ps.strategies.expert, games=4, seed=3, scoring="pair=-5, flush=200, straight=90")
    assert designer.run.scores.tolist() == expected.scores.tolist()
    assert designer.children[-1].value != picture


def test_a_reader_with_no_kernel_gets_the_plot():
    designer = TableDesigner("flush=1", beside=ps.simulate(ps.strategies.random, games=2, seed=1), games=2)
    data, _ = designer._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
    assert data["text/plain"] == "<TableDesigner: flush=1>"
