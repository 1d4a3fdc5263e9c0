"""The package as it is shipped: its names, what it loads, its notebooks, and a wheel away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import pokersol_widget as ps

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PUBLIC = """
    AMERICAN Board Card ENGLISH Game Hand Homework IllegalMoveError Lesson ParseError PokerSolitaire
    PokerSolitaireError Position Principle Problem Scoring Square best_grid chance_to_draw classify collect compare
    diagram edit explain explore hint history homework odds parse_cards play practice predict problem progress
    rearrange resume review simulate strategies study topics tournament
    Cov E P Var distribution independent joint space tree two_events venn
"""
SMOKE = """
import pokersol_widget as ps
from pokersol_widget.cli import main
assert "installed" in ps.__file__
w = ps.play(seed=1)
w.game.place(ps.hint(w.game).square)
for widget in (w, ps.explain(w.game), ps.explore("Ah")):
    assert len(widget._esm) > 10_000 and len(widget._css) > 1_000 and widget._repr_mimebundle_()
assert main(["class", "--no-launch"]) == 0
lesson = ps.Lesson.load(next(Path("class/lessons").glob("*.md")))
ps.study(lesson), ps.edit(lesson), lesson.export("handout.html")
"""


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_public_names_are_the_released_ones():
    assert sorted(ps.__all__) == sorted(PUBLIC.split())
    assert all(getattr(ps, name).__doc__ for name in ps.__all__)


def test_importing_and_opening_a_board_loads_nothing_heavy():
    watch = "import sys; sys.addaudithook(lambda event, args: event == 'open' and print(args[0]))"
    loaded = python(
        "-c", f"{watch}; import pokersol_widget as ps; ps.play(); print(*sys.modules, sep='\\n')"
    ).split("\n")
    assert "numpy" in loaded
    assert not {"matplotlib", "pandas", "joblib", "torch", "jinja2", "tqdm"} & set(loaded)
    assert not [path for path in loaded if path.endswith(".npz")]


def test_the_sites_screens_import_neither_pandas_nor_matplotlib_nor_a_widget_library():
    layers = ("site", "teaching", "playing")
    files = [file for layer in layers for file in (ROOT / "pokersol_widget" / layer).rglob("[a-z]*.py")]
    screens = sorted(file for file in files if file.name != "plots.py")
    modules = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in screens]
    absent = ["anywidget", "ipywidgets", "traitlets", "IPython", "pandas", "matplotlib", "joblib"]
    played = python(
        "-c",
        f"import sys; sys.modules.update(dict.fromkeys({absent})); import {', '.join(modules)}\n"
        "from pokersol_widget.playing.screen import PlayScreen\n"
        "screen = PlayScreen(seed=7)\n"
        "for request in {'type': 'place', 'square': 'C3'}, {'type': 'hint'}, {'type': 'explain'}:\n"
        "    screen.receive(request | {'snapshot': screen.snapshot['number']})\n"
        "    assert not screen.snapshot['message']\n"
        "print(screen.state.game.moves[0].square, screen.snapshot['panels'][0]['key'])",
    )
    assert played.split() == ["C3", "explainer"]


def test_a_wheel_is_pure_python_and_works_away_from_the_checkout(tmp_path):
    python("-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
        (entry_points,) = (name for name in archive.namelist() if name.endswith("entry_points.txt"))
        assert b"pokersol = pokersol_widget.cli:main" in archive.read(entry_points)
    # No Node on the path, and an ASCII locale, which shows any file that is read without naming UTF-8.
    plain = {"PATH": "", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    env = os.environ | plain | {"PYTHONPATH": str(tmp_path / "installed")}
    python("-c", "from pathlib import Path" + SMOKE, cwd=tmp_path, env=env)
    assert sorted(path.name for path in (tmp_path / "class").glob("*.ipynb")) == [
        path.name for path in NOTEBOOKS
    ]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_stored_as_run_from_top_to_bottom_with_no_widget_state(path):
    text = path.read_text(encoding="utf-8")
    notebook = json.loads(text)
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert "widgets" not in notebook["metadata"]
    assert "widget-view" not in text
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    assert not [output for cell in cells for output in cell["outputs"] if output["output_type"] == "error"]
    assert "site-packages" not in text
