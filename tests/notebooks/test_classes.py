import re
from functools import cache
from math import inf

import pytest
from bs4 import BeautifulSoup
from nbconvert import SlidesExporter

from pokersol_widget.analysis.intervals import estimate
from pokersol_widget.teaching.exercises import RIGHT, WRONG
from tests.notebooks.claims import CLAIMS, IN_A_SHORT_RUN, NOTEBOOKS, cells_of, holds, run_code
from tests.notebooks.minutes import minutes_by_part

NAMES = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))
#: The first notebook is for playing, and the last is for teachers.
LABS = NAMES[1:-1]
SLIDES = SlidesExporter()
BLANK = re.compile(r"(?m)^(answer_\d) = \.\.\..*$")


@cache
def short_run(name):
    return run_code(name, games=45)


@pytest.mark.parametrize("name", CLAIMS)
def test_a_short_run_bears_out_the_large_effects_in_the_prose(name):
    claims = list(CLAIMS[name](short_run(name)))
    for opening in IN_A_SHORT_RUN[name]:
        chosen = [(claim, *rest) for claim, *rest in claims if claim.startswith(opening)]
        assert chosen, opening
        for claim, found, low, high in chosen:
            assert holds(found, low, high), f"{claim}: {found.text(2)}"


def test_a_claim_fails_on_no_effect_however_few_the_games():
    assert holds(estimate([9, 10, 11]), 0, inf)
    assert not holds(estimate([-20, 0, 20]), 0, inf)
    assert not holds(estimate([0, 0, 0]), 0, inf)


@pytest.mark.parametrize("name", LABS)
def test_each_exercise_takes_its_folded_solution_and_not_a_wrong_answer(name, capsys):
    names, cells = dict(short_run(name)), cells_of(name)
    exercises = [
        at for at, cell in enumerate(cells) if cell.cell_type == "code" and BLANK.search(cell.source)
    ]
    assert len(exercises) >= 4
    for at in exercises:
        (solution,) = re.findall(r"<details>.*?```python\n(.*?)```.*?</details>", cells[at + 1].source, re.S)
        exec(solution + BLANK.sub("", cells[at].source), names)
        assert capsys.readouterr().out.splitlines()[-1] == RIGHT, solution
        exec(BLANK.sub(r"\1 = -1", cells[at].source), names)
        assert capsys.readouterr().out.startswith(WRONG)


@pytest.mark.parametrize("name", LABS)
def test_no_name_is_defined_twice(name):
    code = "\n".join(cell.source for cell in cells_of(name) if cell.cell_type == "code")
    defined = re.findall(r"(?m)^(?:def (\w+)|(\w+) = )", code)
    defined = ["".join(groups) for groups in defined]
    assert len(defined) == len(set(defined))


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_fits_a_class_takes_the_time_that_it_states_and_is_under_a_megabyte(name):
    (stated,) = re.findall(r"takes about (\d+) minutes", cells_of(name)[0].source)
    minutes = sum(minutes_by_part(name).values())
    assert minutes == pytest.approx(int(stated), abs=3)
    assert max(round(minutes), int(stated)) <= (25 if name == "01-play" else 50)
    assert (NOTEBOOKS / f"{name}.ipynb").stat().st_size < 1_000_000


@pytest.mark.parametrize("name", NAMES)
def test_a_predictions_answer_is_out_of_sight(name):
    for cell in cells_of(name):
        if cell.cell_type == "code" and "ps.predict(" in cell.source:
            assert cell.metadata.jupyter.source_hidden
            assert "answer=" not in cell.source.splitlines()[0], (
                "JupyterLab shows a hidden cell's first line."
            )
            assert "<details><summary>Answer" in cell.outputs[0].data["text/html"]


@pytest.mark.parametrize("name", NAMES)
def test_each_heading_starts_a_slide_and_each_picture_has_a_text_alternative(name):
    html, _ = SLIDES.from_filename(NOTEBOOKS / f"{name}.ipynb")
    page = BeautifulSoup(html, "html.parser")
    for heading in page.select(".jp-RenderedMarkdown h2"):
        assert heading.find_parent("section").find(["h1", "h2", "p"]) is heading, heading.text
    for picture in page.select("img"):
        assert picture["alt"]
        assert not picture["alt"].startswith("No description")
    assert "ps.predict(" not in "".join(code.text for code in page.select(".jp-CodeCell .jp-InputArea"))
