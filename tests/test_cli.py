import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from pokersol_widget import cli

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def test_the_notebooks_are_copied_but_never_over_an_edited_file(tmp_path, capsys):
    folder = tmp_path / "my class" / "week 1"
    assert cli.main([str(folder), "--no-launch"]) == 0
    assert sorted(path.name for path in folder.glob("*.ipynb")) == sorted(
        p.name for p in NOTEBOOKS.glob("*.ipynb")
    )
    edited, deleted = sorted(folder.glob("*.ipynb"))[:2]
    edited.write_text("my work")
    deleted.unlink()
    assert cli.main([str(folder), "--no-launch"]) == 0
    assert edited.read_text() == "my work"
    assert deleted.read_bytes() == (NOTEBOOKS / deleted.name).read_bytes()
    assert f"Kept your {edited.name}" in capsys.readouterr().out


def test_only_the_notebooks_just_copied_are_trusted(tmp_path):
    def is_trusted(name):
        return NotebookNotary().check_signature(nbformat.read(tmp_path / name, as_version=4))

    foreign = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("print('from a stranger')")])
    for name in ("01-play.ipynb", "other.ipynb"):
        nbformat.write(foreign, tmp_path / name)
    assert cli.main([str(tmp_path), "--no-launch"]) == 0
    assert is_trusted("02-hand-probabilities.ipynb")
    assert not is_trusted("01-play.ipynb")
    assert not is_trusted("other.ipynb")


def test_the_students_edition_keeps_every_exercise_and_no_solution(tmp_path, capsys):
    for _ in range(2):
        assert cli.main([str(tmp_path), "--no-launch", "--no-solutions"]) == 0
    assert "Kept" not in capsys.readouterr().out
    removed = 0
    for path in NOTEBOOKS.glob("*.ipynb"):
        full, edition = (nbformat.read(each, as_version=4) for each in (path, tmp_path / path.name))
        assert NotebookNotary().check_signature(edition)
        assert not [cell for cell in edition.cells if "<details" in cell.source]
        sources = [cell.source for cell in edition.cells]
        assert sources == [cell.source for cell in full.cells if "Solution</summary>" not in cell.source]
        asked = False
        for cell in edition.cells:
            asked = asked or "ps.predict(" in cell.source or "answer_1" in cell.source
            assert not (asked and cell.get("outputs"))
            assert "<details><summary" not in str(cell.get("outputs"))
        removed += len(full.cells) - len(edition.cells)
    assert removed > 10
    assert "This is a still picture" in (tmp_path / "01-play.ipynb").read_text(encoding="utf-8")


def test_nbgraders_edition_has_an_answer_cell_and_a_locked_check_for_each_exercise(tmp_path):
    assert cli.main([str(tmp_path), "--nbgrader"]) == 0
    for path in NOTEBOOKS.glob("*.ipynb"):
        exercises = path.read_text(encoding="utf-8").count('"<details><summary>Solution')
        source = tmp_path / "source" / path.stem / path.name
        assert source.exists() == bool(exercises)
        cells = nbformat.read(source, as_version=4).cells if exercises else []
        graded = [cell for cell in cells if "nbgrader" in cell.metadata]
        assert len(graded) == 2 * exercises
        assert not [cell for cell in cells if cell.get("outputs") or "<details" in cell.source]
        for answer, check in zip(graded[::2], graded[1::2], strict=True):
            assert "### BEGIN SOLUTION" in answer.source
            assert check.metadata.nbgrader.locked
            assert check.source.startswith("assert check")
            compile(f"{answer.source}\n{check.source}", path.name, "exec")


def test_a_former_releases_notebooks_are_set_aside_whole_and_only_its_unedited_lessons_are_replaced(tmp_path):
    unedited, edited = "lessons/5-the-english-table.md", "lessons/1-flush-columns.md"
    former = {
        "01-play.ipynb": b"Go on to 07-distributions. My notes.",
        "05-strategy-lab.ipynb": b"My strategy",
    }
    lessons = {
        unedited: (Path(__file__).parent / "samples/lesson-shipped-0.2.0.md").read_bytes(),
        edited: b"Mine",
    }
    own = {"mine.ipynb": b"From 05-strategy-lab", "earlier-notebooks/01-play.ipynb": b"Older still"}
    for name, content in (former | lessons | own).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    shipped = [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("lessons/*.md")]
    expected = {path.relative_to(NOTEBOOKS): path.read_bytes() for path in shipped} | own | {edited: b"Mine"}
    expected |= {f"earlier-notebooks-copy-1/{name}": content for name, content in (former | lessons).items()}
    for _ in range(2):
        assert cli.main([str(tmp_path), "--no-launch"]) == 0
        assert contents(tmp_path) == {tmp_path / name: content for name, content in expected.items()}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "name",
    [
        *["02-hand-probabilities.ipynb", ".ipynb_checkpoints/02-checkpoint.ipynb", "old/week 2/mine.ipynb"],
        *["02.ipynb.bak", "escaped.ipynb", "last year.zip", "linked/02.ipynb"],
    ],
)
def test_the_students_edition_refuses_a_folder_that_holds_solutions(tmp_path, capsys, name):
    folder, full = tmp_path / "class", (NOTEBOOKS / "02-hand-probabilities.ipynb").read_bytes()
    for made in (folder, tmp_path / "elsewhere"):
        made.mkdir()
    (folder / "linked").symlink_to(tmp_path / "elsewhere")
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    if name.endswith(".zip"):
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("week 2/02.ipynb", full)
    else:
        (folder / name).write_bytes(full.replace(b">", rb"\u003e") if "escaped" in name else full)
    before = contents(tmp_path)
    assert cli.main([str(folder), "--no-launch", "--no-solutions"]) == 1
    assert contents(tmp_path) == before
    said = capsys.readouterr().err
    assert name in said
    assert "a new folder" in said


def test_a_students_folder_that_has_been_worked_in_is_not_refused(tmp_path):
    command = [str(tmp_path), "--no-launch", "--no-solutions"]
    assert cli.main(command) == 0
    worked = nbformat.read(tmp_path / "02-hand-probabilities.ipynb", as_version=4)
    worked.cells.append(nbformat.v4.new_markdown_cell("Solution: `answer_1 = Fraction(9 - 2, 48)`"))
    nbformat.write(worked, tmp_path / "02-hand-probabilities.ipynb")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "broken").symlink_to(tmp_path / "gone")
    assert cli.main(command) == 0


def test_without_jupyterlab_it_says_how_to_get_it(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    assert cli.main([str(tmp_path)]) == 1
    assert "pip install jupyterlab" in capsys.readouterr().err
    assert (tmp_path / "01-play.ipynb").exists()


def test_a_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert cli.main([str(tmp_path / "taken"), "--no-launch"]) == 1
    assert "taken" in capsys.readouterr().err


def test_todays_notebooks_are_not_taken_for_a_former_releases_once_they_are_worked_in(tmp_path):
    for path in NOTEBOOKS.glob("*.ipynb"):
        (tmp_path / path.name).write_bytes(path.read_bytes() + b"\n")
    assert cli.main([str(tmp_path), "--no-launch"]) == 0
    assert not (tmp_path / "earlier-notebooks").exists()
