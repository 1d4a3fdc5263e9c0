from pathlib import Path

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


def test_without_jupyterlab_it_says_how_to_get_it(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    assert cli.main([str(tmp_path)]) == 1
    assert "pip install jupyterlab" in capsys.readouterr().err
    assert (tmp_path / "01-play.ipynb").exists()


def test_a_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert cli.main([str(tmp_path / "taken"), "--no-launch"]) == 1
    assert "taken" in capsys.readouterr().err
