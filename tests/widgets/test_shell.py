"""What every widget does alike."""

import gc
import weakref

import pytest
from IPython.core.formatters import DisplayFormatter

import pokersol_widget as ps

GAME = ps.Game(seed=7)
LESSON = ps.Lesson(GAME, title="The deck")
WIDGETS = {
    "play": lambda: ps.play(GAME),
    "explain": lambda: ps.explain(GAME.position),
    "explore": lambda: ps.explore("Ah"),
    "study": lambda: ps.study(LESSON),
    "edit": lambda: ps.edit(LESSON),
    "rearrange": lambda: ps.rearrange(GAME.cards),
}
every_widget = pytest.mark.parametrize("make", WIDGETS.values(), ids=WIDGETS)


@every_widget
def test_a_closed_widget_is_freed(make):
    widget = make()
    held = [weakref.ref(widget), weakref.ref(widget._screen)]
    widget.close()
    del widget
    gc.collect()
    assert [reference() for reference in held] == [None, None]


@every_widget
def test_a_displayed_widget_carries_a_still_picture_that_says_it_is_one(make):
    data, _ = DisplayFormatter().format(make())
    assert "application/vnd.jupyter.widget-view+json" in data
    assert "still picture" in data["text/html"]
