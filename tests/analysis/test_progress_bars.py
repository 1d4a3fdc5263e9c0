import sys
import threading

import nbformat
import pytest
from nbclient import NotebookClient

from pokersol_widget.analysis import progress_bars
from pokersol_widget.analysis.progress_bars import with_progress


@pytest.fixture(autouse=True)
def shown_at_once(monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE")
    monkeypatch.setattr(progress_bars, "QUIET_SECONDS", 0)


def test_a_bar_needs_no_thread(monkeypatch, capsys):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("A thread was started."))
    assert list(with_progress("abc", "Reading", "letters")) == ["a", "b", "c"]
    assert "Reading" in capsys.readouterr().err


@pytest.mark.parametrize("cause", ["switched off", "no tqdm"])
def test_the_work_goes_on_with_no_bar(monkeypatch, capsys, cause):
    if cause == "no tqdm":
        monkeypatch.setitem(sys.modules, "tqdm", None)
    else:
        monkeypatch.setenv("TQDM_DISABLE", "1")
    assert list(with_progress("abc", "Reading", "letters")) == ["a", "b", "c"]
    assert capsys.readouterr() == ("", "")


def test_a_finished_bar_leaves_no_widget_and_no_text_in_a_notebook():
    source = """
from pokersol_widget.analysis import progress_bars
progress_bars.QUIET_SECONDS = 0
for _ in progress_bars.with_progress("abc", "Reading", "letters"):
    pass
"""
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])).execute()
    assert [output.data for output in notebook.cells[0].outputs] == [{"text/plain": ""}]
    assert "widgets" not in notebook.metadata
