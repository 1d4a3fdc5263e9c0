"""``make nbgrader`` runs this in a Python of its own, because nbgrader adds itself to JupyterLab's menus."""

import csv
import re
import subprocess
import sys

import nbformat

from pokersol_widget import cli
from tests.test_cli import NOTEBOOKS


def test_nbgrader_gives_a_mark_for_each_right_answer_and_none_for_a_wrong_or_missing_one(tmp_path):
    def nbgrader(*words):
        subprocess.run([sys.executable, "-m", "nbgrader", *words], cwd=tmp_path, check=True)

    lab, name = "02-hand-probabilities", "02-hand-probabilities.ipynb"
    assert cli.main([str(tmp_path), "--nbgrader"]) == 0
    nbgrader("generate_assignment", "*")
    full = (NOTEBOOKS / name).read_text(encoding="utf-8")
    folds = [cell.source for cell in nbformat.reads(full, 4).cells if "Solution</summary>" in cell.source]
    solutions = [fold.split("```python\n")[1].split("```")[0].strip() for fold in folds]
    for student, answers in {"right": solutions, "wrong": ["answer_1 = -1"]}.items():
        notebook = nbformat.read(tmp_path / "release" / lab / name, as_version=4)
        assert not [each for each in solutions for cell in notebook.cells if each in cell.source]
        blanks = [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("solution")]
        for cell, answer in zip(blanks, answers, strict=False):
            cell.source = re.sub(r"answer_\d = \.\.\.", answer.replace("\\", r"\\"), cell.source)
        (handed_in := tmp_path / "submitted" / student / lab).mkdir(parents=True)
        nbformat.write(notebook, handed_in / name)
    nbgrader("autograde", lab)
    nbgrader("export")
    rows = csv.DictReader((tmp_path / "grades.csv").read_text().splitlines())
    rows = [row for row in rows if row["assignment"] == lab]
    out_of = full.partition("## If you have time")[0].count("Solution</summary>")
    marks = {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}
    assert marks == {"right": (out_of, out_of), "wrong": (0, out_of)}
