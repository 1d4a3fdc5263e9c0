from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from pokersol_widget import PokerSolitaireError, submissions
from pokersol_widget.submissions import read_submissions

ZOE, ADA = ("Zoë Núñez", "3", True), ("leeada", "4411", True)
LAYOUTS = {
    "Moodle's folders": {
        "Zoë Núñez_3_assignsubmission_file/_helpers.py": (ZOE, "_helpers.py"),
        "Zoë Núñez_3_assignsubmission_onlinetext/onlinetext.html": (ZOE, "onlinetext.html"),
        "Zoë Núñez_14_assignsubmission_file_/hw3/a-1.py": (("Zoë Núñez", "14", True), "hw3/a-1.py"),
    },
    "Moodle with one student": {"Zoë Núñez_3_assignsubmission_file/x.py": (ZOE, "x.py")},
    "Moodle's flat form": {
        "Zoë Núñez_3_assignsubmission_file_my_x.py": (ZOE, "my_x.py"),
        "Zoë Núñez_3_assignsubmission_onlinetext_onlinetext.html": (ZOE, "onlinetext.html"),
    },
    "Canvas": {
        "leeada_4411_902_helpers-1.py": (ADA, "helpers.py"),
        "leeada_LATE_4411_903_my_strategy.py": (ADA, "my_strategy.py"),
        "leeada_4411_904_part-1.py": (ADA, "part-1.py"),
        "leeada_4411_905_part-2.py": (ADA, "part-2.py"),
        "wubo_LATE_52_text.html": (("wubo", "52", True), "text.html"),
        "notes.txt": (("notes", "notes", False), "notes.txt"),
    },
    "folders and files": {
        "hal/hw3/strategy.py": (("hal", "hal", False), "hw3/strategy.py"),
        "hal/.env": (("hal", "hal", False), ".env"),
        "di.lee@uni.edu.txt": (("di.lee@uni.edu", "di.lee@uni.edu", False), "di.lee@uni.edu.txt"),
        "ed.7z": (("ed", "ed", False), "ed.7z"),
    },
    "numbers that are not Canvas's": {
        "hw_3_1_ada.py": (("hw_3_1_ada", "hw_3_1_ada", False), "hw_3_1_ada.py"),
        "hw_3_1_bo.py": (("hw_3_1_bo", "hw_3_1_bo", False), "hw_3_1_bo.py"),
    },
}


def zipped(folder, paths):
    with ZipFile(folder / "download.zip", "w", ZIP_DEFLATED) as archive:
        for path in paths:
            archive.writestr(path, "" if path.endswith("/") else path)
    return folder / "download.zip"


def unpacked(folder, paths):
    with ZipFile(zipped(folder, paths)) as archive:
        archive.extractall(folder / "download")
    return folder / "download"


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("top", ["", "Week 3/"])
@pytest.mark.parametrize("save", [zipped, unpacked])
def test_every_file_reaches_its_student_under_their_own_name(tmp_path, save, top, layout):
    expected = {top + path: owner for path, owner in LAYOUTS[layout].items()}
    read = read_submissions(save(tmp_path, [*expected, "__MACOSX/._x.py", f"{top}.DS_Store"]))
    assert {file.path: (each[:3], file.name) for each in read for file in each.files} == expected
    assert len(read) == len({student for student, _ in expected.values()})
    assert all(file.content == file.path.encode() for each in read for file in each.files)


@pytest.mark.parametrize("save", [zipped, unpacked])
def test_a_student_with_an_empty_folder_is_still_there(tmp_path, save):
    read = read_submissions(save(tmp_path, ["all/", "all/ada/", "all/ada/a.py", "all/bo/"]))
    assert [(each.name, len(each.files)) for each in read] == [("ada", 1), ("bo", 0)]


@pytest.mark.parametrize("name", ["Zoe\u0308".encode(), "Zoë".encode("cp437")])
def test_a_name_is_the_same_from_a_mac_and_from_windows(tmp_path, name):
    blank = "Q" * len(name)
    path = zipped(tmp_path, [f"{blank}\\a.py", "bo\\a.py"])
    path.write_bytes(path.read_bytes().replace(f"{blank}\\".encode(), name + b"\\"))
    assert [each.name for each in read_submissions(path)] == ["Zoë", "bo"]


def test_unpacking_stays_in_its_folder(tmp_path):
    ada, bo = read_submissions(zipped(tmp_path, ["ada/hw/a.py", "bo/../out.py"]))
    ada.unpack(tmp_path / "ada")
    assert (tmp_path / "ada/hw/a.py").read_text() == "ada/hw/a.py"
    with pytest.raises(PokerSolitaireError, match="leads out"):
        bo.unpack(tmp_path / "bo")
    assert not (tmp_path / "out.py").exists()


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_BYTES"])
@pytest.mark.parametrize("save", [zipped, unpacked])
def test_a_download_past_a_limit_is_refused(tmp_path, monkeypatch, save, limit):
    monkeypatch.setattr(submissions, limit, 1)
    with pytest.raises(PokerSolitaireError, match="holds more than"):
        read_submissions(save(tmp_path, ["a.py", "b.py"]))


@pytest.mark.parametrize(("content", "cause"), [(b"7z", "neither a folder nor"), (b"PK\3\4", "damaged")])
def test_what_cannot_be_opened_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "a.zip").write_bytes(content)
    with pytest.raises(PokerSolitaireError, match=cause):
        read_submissions(tmp_path / "a.zip")
