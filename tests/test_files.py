import errno
import os
import warnings
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget.files import OverwriteGuard, as_text, page_path, read_bytes, write_atomically
from pokersol_widget.spreadsheet import save_rows

WESTERN = ["José", "Zoë", "Müller", "François", "Åsa", "Søren", "Nuñez", "O’Brien", "Šárka", "Íñigo", "Ann"]
OTHERS = ["李明", "Иван", "محمد", "Łukasz", "Γιώργος", "김민수", "Thảo", "😀"]
SHORT_FILES = ["{},PS1-ABCD-EFGH-2345", "name;code\r\n{};PS1-ABCD-EFGH-2345\r\n", "# {}\n\n€5 × $\\frac12$\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_short_file_keeps_its_accented_names(encoding):
    for name in WESTERN + OTHERS:
        for shape in SHORT_FILES:
            assert as_text(shape.format(name).encode(encoding), "class.csv") == shape.format(name)


@pytest.mark.parametrize(
    ("names", "page"),
    [
        (["João Gonçalves", "Conceição Simões"], 1252),
        (["Łukasz Wałęsa"], 1250),
        (["Иван Петров"], 1251),
        (["山田太郎", "佐藤花子"], 932),
    ],
)
def test_a_code_page_is_read_and_named(names, page):
    text = "Name,Code\n" + "".join(f"{name},PS1ABCDEFGH2345\n" for name in names)
    read = as_text(text.encode(f"cp{page}"), "class.csv")
    assert (read, read.code_page) == (text, f"Windows-{page}")


def test_utf_8_is_read_as_such_whatever_it_says_or_holds():
    for text in ("\u200e[10:11] José: PS1-ABCD\x1a", "coding: cp1252\nZoë", "€", "", "a" * 300_000 + "é"):
        assert as_text(text.encode(), "chat.txt") == text


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(ps.ParseError, match=r"'photo\.jpg' is not text"):
        as_text(b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01\0", "photo.jpg")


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


def lesson(title="Draws", comment="One"):
    made = ps.Lesson(ps.Game(seed=7), title=title)
    made.annotate(1, comment=comment)
    return made


def week(title="Week 3"):
    return ps.homework(title, problems=1, topics="outs", versions=2, seed=1)


def marks(title="Week 3", answer="1"):
    return week(title).mark(week(title).hand_in("Ada", [answer]))


def report(seed, name):
    game = ps.Game(seed=seed)
    while not game.is_over:
        game.place(game.position.legal[0])
    return ps.collect(game.to_code(name), review=False)


# Each is given a path, a title, and a detail that a user might change between two runs of a cell.
WRITERS = {
    "lesson.md": lambda path, title, detail: lesson(title, detail).save(path),
    "lesson.html": lambda path, title, detail: lesson(title, detail).export(path),
    "week.json": lambda path, title, detail: week(title).save(path),
    "week.html": lambda path, title, detail: week(title).export(path),
    "sheets.html": lambda path, title, detail: week(title).export_sheets(path, int(detail)),
    "marks.csv": lambda path, title, detail: marks(title, detail + title[-1]).save(path),
    "marks.xlsx": lambda path, title, detail: marks(title, detail + title[-1]).save(path),
    "class.xlsx": lambda path, title, detail: report(title, detail).save(path),
    "slide.svg": lambda path, title, detail: ps.diagram(ps.Board(), notes={"A1": detail}).save(path),
}


def contents(folder):
    return [file.read_bytes() for file in folder.iterdir()]


@pytest.mark.parametrize("name", WRITERS)
def test_running_a_cell_again_leaves_no_copy_and_no_warning(tmp_path, name):
    with warnings.catch_warnings(action="error"):
        for detail in "112":
            WRITERS[name](tmp_path / name, "Week 3", detail)
    assert len(contents(tmp_path)) == 1


@pytest.mark.parametrize("name", WRITERS)
def test_output_that_someone_has_changed_survives(tmp_path, name):
    WRITERS[name](tmp_path / name, "Week 3", "1")
    changed = (tmp_path / name).read_bytes() + b" and my own work"
    (tmp_path / name).write_bytes(changed)
    with pytest.warns(UserWarning, match="-copy-1"):
        WRITERS[name](tmp_path / name, "Week 3", "1")
    assert changed in contents(tmp_path)


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "slide.svg"])
def test_output_with_another_title_survives(tmp_path, name):
    WRITERS[name](tmp_path / name, "Week 3", "1")
    earlier = (tmp_path / name).read_bytes()
    with pytest.warns(UserWarning, match="-copy-1"):
        WRITERS[name](tmp_path / name, "Week 4", "1")
    assert earlier in contents(tmp_path)


def test_two_weeks_of_feedback_share_a_folder(tmp_path):
    with warnings.catch_warnings(action="error"):
        pages = {marks(title).save_feedback(tmp_path)["Ada"] for title in ("Week 3", "Week 4", "Week 4")}
    assert len(pages) == len(contents(tmp_path)) == 2


@pytest.mark.parametrize("write", [week().export, lambda path: lesson().export(path, answers=False)])
def test_a_key_never_takes_the_name_of_a_page_for_students(tmp_path, write):
    write(tmp_path / "page.html")
    before = contents(tmp_path)
    with pytest.raises(ps.PokerSolitaireError, match="another name"):
        week().export_key(tmp_path / "page.html")
    assert contents(tmp_path) == before


def test_a_first_draft_never_replaces_what_was_written_by_hand(tmp_path):
    path = tmp_path / "draws.md"
    lesson().save(path)
    path.write_text(path.read_text().replace("One", "Typed by hand"))
    ps.Lesson.load(path).save(path)
    with pytest.warns(UserWarning, match="-copy-1"):
        lesson().save(path)
    assert any(b"Typed by hand" in content for content in contents(tmp_path))


def test_a_file_that_was_not_unicode_is_kept(tmp_path):
    path = tmp_path / "draws.md"
    lesson(comment="Zoë").save(path)
    damaged = path.read_bytes().replace("ë".encode(), "ë".encode() + b"\x92")
    path.write_bytes(damaged)
    with pytest.warns(UserWarning, match="read as Windows-"):
        loaded = ps.Lesson.load(path)
    with pytest.warns(UserWarning, match="-copy-1"):
        loaded.save(path)
    assert damaged in contents(tmp_path)


def test_a_csv_file_guards_text_that_a_spreadsheet_would_convert(tmp_path):
    converted = ["7/46", "1.5", "15.2%", "007", "1-2", "1e5", "3 March", "10 1/2", "1234567890123456"]
    plain = ["4411", "0", "C3", "May", "Ada 2", "2021abc@example.edu", ""]
    save_rows(tmp_path / "a.csv", [[cell] for cell in converted + plain], "marks", "")
    cells = [line.strip('"') for line in (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()]
    assert cells == [f"'{cell}" for cell in converted] + plain
