import re
from functools import cache
from math import inf

import pytest

from pokersol_widget.analysis.intervals import estimate
from pokersol_widget.teaching.exercises import RIGHT, WRONG
from tests.notebooks.claims import CLAIMS, IN_A_SHORT_RUN, NOTEBOOKS, cells_of, holds, run_code
from tests.notebooks.minutes import minutes_by_part

CLASSES = ["02-hand-probabilities", *CLAIMS, "05-many-games"]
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


@pytest.mark.parametrize("name", CLASSES)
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


@pytest.mark.parametrize("name", CLASSES)
def test_no_name_is_defined_twice(name):
    code = "\n".join(cell.source for cell in cells_of(name) if cell.cell_type == "code")
    defined = re.findall(r"(?m)^(?:def (\w+)|(\w+) = )", code)
    defined = ["".join(groups) for groups in defined]
    assert len(defined) == len(set(defined))


def test_each_piece_of_advice_has_a_heading_a_prediction_and_a_verdict():
    prose = "\n\n".join(cell.source for cell in cells_of("08-strategy-lab") if cell.cell_type == "markdown")
    _, *parts = re.split(r"(?m)^### Advice (\d)\.", prose.partition("## What survived")[0])
    assert parts[::2] == list("1234567")
    for section in parts[1::2]:
        assert (section.count("**Predict.**"), section.count("**Verdict:")) == (1, 1), section


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_takes_the_time_that_it_states_and_is_under_a_megabyte(path):
    (stated,) = re.findall(r"takes about (\d+) minutes", path.read_text(encoding="utf-8"))
    assert sum(minutes_by_part(path.stem).values()) == pytest.approx(int(stated), abs=3)
    assert path.stat().st_size < 1_000_000


def test_the_first_class_fits_in_fifty_minutes_and_each_part_in_its_own():
    parts = minutes_by_part("02-hand-probabilities")
    assert sum(parts.values()) <= 50
    for heading, minutes in list(parts.items())[1:]:
        assert minutes == pytest.approx(int(re.search(r"\((\d+) minutes\)", heading)[1]), abs=1), heading
