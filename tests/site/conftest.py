import pytest

import pokersol_widget as ps
from tests.site.static_host import hosting
from tools.site.build import build


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The site without its notebooks, and with one lesson of a teacher's own."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "mine").mkdir()
    lesson = ps.Lesson(
        ps.Game(seed=7), title="Week <1>", introduction="Half is $\\frac12$.\n\n![A grid](grid.svg)"
    )
    ps.diagram(ps.Board()).save(folder / "mine" / "grid.svg")
    lesson.ask(1, "What is the chance that the next card is the ace of spades?", answer="1/51")
    lesson.save(folder / "mine" / "Semaine é & 1.md")
    build(folder / "site", own_lessons=folder / "mine", notebooks=False)
    return folder / "site"


@pytest.fixture(scope="session")
def web(built):
    with hosting(built) as host:
        yield host
