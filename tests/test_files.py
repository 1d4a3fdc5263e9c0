import errno
import os
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget.files import OverwriteGuard, as_text, page_path, read_bytes, write_atomically

WESTERN = ["José", "Zoë", "Müller", "François", "Åsa", "Søren", "Nuñez", "O’Brien", "Šárka", "Íñigo", "Ann"]
OTHERS = ["李明", "Иван", "محمد", "Łukasz", "Γιώργος", "김민수", "Thảo", "😀"]
SHORT_FILES = ["{},PS1-ABCD-EFGH-2345", "name;code\r\n{};PS1-ABCD-EFGH-2345\r\n", "# {}\n\n€5 × $\\frac12$\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_short_file_keeps_its_accented_names(encoding):
    for name in WESTERN if encoding == "cp1252" else WESTERN + OTHERS:
        for shape in SHORT_FILES:
            assert as_text(shape.format(name).encode(encoding), "class.csv") == shape.format(name)


def test_utf_8_is_read_as_such_whatever_it_says_or_holds():
    for text in ("\u200e[10:11] José: PS1-ABCD\x1a", "coding: cp1252\nZoë", "€", ""):
        assert as_text(text.encode(), "chat.txt") == text


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(ps.ParseError, match=r"'photo\.jpg' is not text"):
        as_text(b"\x81\x8d\x8f", "photo.jpg")


@pytest.fixture
def old(tmp_path):
    """A file that must come through the test whole, and alone in its folder."""
    path = tmp_path / "work.md"
    path.write_bytes(b"old")
    yield path
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("work.md", b"old")]


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    for write in (write_atomically, OverwriteGuard().write):
        with pytest.raises(ps.PokerSolitaireError, match="is read-only"):
            write(old, b"new")


@pytest.mark.parametrize(
    ("owner", "step", "number", "message"),
    [
        (os, "fsync", errno.ENOSPC, "The disk is full"),
        (os, "fsync", errno.EDQUOT, "share of the disk is full"),
        (Path, "replace", errno.EACCES, "open in another program"),
        (Path, "open", errno.EACCES, "folder that you can write to"),
    ],
)
def test_a_failed_write_gives_its_own_cause(old, owner, step, number, message):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, step, fail)
        with pytest.raises(ps.PokerSolitaireError, match=message):
            write_atomically(old, b"new")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("", "is a folder"),
        ("none/a.md", "Make the folder"),
        ("a" * 300, "shorter"),
        ("a\results", "backslash"),
    ],
)
def test_a_name_that_cannot_be_written_gives_its_own_cause(old, name, message):
    with pytest.raises(ps.PokerSolitaireError, match=message):
        write_atomically(old.parent / name, b"new")


def test_a_name_may_start_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_atomically("~draft.md", b"new")
    assert read_bytes("~draft.md") == (tmp_path / "~draft.md").read_bytes() == b"new"


@pytest.mark.parametrize("name", ["x.pdf", "x.PNG", "a.txt", "a.md", "a.docx", "lesson"])
def test_a_web_page_does_not_take_the_name_of_another_kind_of_file(tmp_path, name):
    (tmp_path / "lesson").write_text("<!-- Poker Solitaire lesson, format 1 -->")
    with pytest.raises(ps.PokerSolitaireError, match=r"Use '\w+\.html'"):
        page_path(tmp_path / name)
    assert page_path(tmp_path / "Week 3.1").name == "Week 3.1"
