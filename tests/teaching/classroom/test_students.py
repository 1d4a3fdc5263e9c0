"""Who gets the mark. "{Ada+}" stands for a code with that name and a right answer, and "{Ada-}" a wrong one."""

import csv
import re
import zipfile
from pathlib import Path

import pytest

import pokersol_widget as ps

MOODLE = """"First name","Last name","ID number",Institution,"Email address","Quiz: Week 1 (Real)"
Ada,Lee,0071,,ada@x.org,7
Zoë,Núñez,3,,zoe@x.org,-
Sam,Roe,,,sam@x.org,9
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 4 (812),Current Score
    Points Possible,,,,,10.00,(read only)
"Lee, Ada",4411,0071,ada@x.org,A,,
"Núñez, Zoë",4412,3,zoe@x.org,A,,
"Roe, Sam",4413,,sam@x.org,B,,
"Student, Test",9999,,a1b2c3,A,,
"""


def draw(**options):
    return ps.homework("Week 4", problems=1, topics="outs", seed=1, **options)


def filled(week, text):
    def code(match):
        return week.hand_in(match[1], [week.problems(match[1])[0].answer if match[2] == "+" else 99])

    return re.sub(r"\{([^{}]+)([+-])\}", code, text)


def outcome(marks):
    problems = [(each.row, each.kind, each.counts) for each in marks.problems]
    return {each.name: each.score for each in marks.students}, problems


@pytest.fixture(scope="module")
def plain():
    return draw(versions=3)


@pytest.fixture(params=[MOODLE, CANVAS], ids=["Moodle", "Canvas"])
def gradebook(request, tmp_path):
    (tmp_path / "gradebook.csv").write_text(request.param, encoding="utf-8-sig")
    return tmp_path / "gradebook.csv"


CASES = {
    "one account under two names": (
        "Email,Code\na@x,{Ada-}\nA@X,{Ada Lee+}",
        {"Ada": 0},
        [(3, "second entry", False)],
    ),
    "one code from two accounts": (
        "Email,Code\ns1@x,{Ada+}\ns2@x,{Ada+}",
        {"Ada (s1@x)": 1, "Ada (s2@x)": 1},
        [(3, "same code", True)],
    ),
    "a copy that comes first": (
        "Email,Name,Code\ns1@x,Bo,{Ada+}\ns2@x,Ada Lee,{Ada+}\ns1@x,Bo,{Bo-}",
        {"Ada Lee": 1, "Bo": 0},
        [(2, "same code", False)],
    ),
    "a poor code under a classmate's name": (
        "Email,Name,Code\ns1@x,Eve,{Ada-}\ns2@x,Ada,{Ada+}",
        {"Eve": 0, "Ada": 1},
        [(2, "another name", True)],
    ),
    "a code under a classmate's ID": (
        "Student ID,Code\n4412,{4411-}\n4411,{Ada+}",
        {"4412": 0, "Ada": 1},
        [(2, "another name", True)],
    ),
    "the same with no accounts": (
        "Name,Code\nEve,{Ada-}\nAda,{Ada+}",
        {"Ada (Eve)": 0, "Ada": 1},
        [(2, "another name", True)],
    ),
    "two students type Sam": (
        "Name,Code\nSam Lee,{Sam-}\nSam Roe,{Sam+}",
        {"Sam Lee": 0, "Sam Roe": 1},
        [(3, "same name", True)],
    ),
    "names that differ by an accent": ("{Hùng-}\n{Hưng+}", {"Hùng": 0, "Hưng": 1}, [(2, "same name", True)]),
    "one response": ("Timestamp,Sähköposti,Koodi\n10:15,a@x,{Ada+}", {"Ada": 1}, []),
    "a second row of headings": (
        "Respondent,Email Address,Paste it\n,,Open-Ended Response\n1,a@x,{Ada+}\n2,b@x,{Bo-}",
        {"Ada": 1, "Bo": 0},
        [],
    ),
    "a row for each question": (
        "Org Defined ID,Username,FirstName,LastName,Attempt #,Q #,Answer\n7,al,Ada,Lee,2,2,{Ada-}\n"
        "7,al,Ada,Lee,1,1,Yes\n7,al,Ada,Lee,1,2,{Ada+}\n8,bl,Bo,Li,1,1,No\n8,bl,Bo,Li,1,2,",
        {"Ada Lee": 1},
        [(2, "second entry", False), (5, "no code", False)],
    ),
    "a chat": ("Ada\n10:15\nwhen is it due?\n{Ada+}\nDr X\n10:16\nFriday, at noon", {"Ada": 1}, []),
}


@pytest.mark.parametrize("case", CASES)
def test_each_mark_reaches_its_student_and_each_conflict_is_listed(plain, case):
    text, *expected = CASES[case]
    assert list(outcome(plain.mark(filled(plain, text)))) == expected


def test_an_account_is_kept_and_a_letter_that_a_keyboard_lacks_changes_no_version(plain):
    assert list(plain.mark(filled(plain, "Email,Code\na@x,{Ada+}")).to_frame()["id"]) == ["a@x"]
    many = draw(versions=40)
    assert many.version("Søren") == many.version("Soren")


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("31 December 2026  12:43 AM", "31 December 2026  11:05 AM"),
        ("Thursday, 30 April 2026, 9:15 PM", "Friday, 1 May 2026, 8:15 AM"),
        ("2026/01/05 9:15:02 AM GMT+1", "2026/01/05 10:15:02 AM GMT+1"),
        ("12/31/2026 9:15", "1/2/2027 8:15"),
        ("46035.427083", "46035.5"),
        ("31.01.26 10:15", "01.02.26 09:15"),
        ("2026-01-05 10:15:02 UTC", "2026-01-05 10:15:10 UTC"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_the_first_by_time_counts_in_any_order_of_rows(plain, early, late, step):
    rows = [f'"{early}",a@x,{{Ada+}}', f'"{late}",a@x,{{Ada-}}'][::step]
    assert outcome(plain.mark(filled(plain, "\n".join(["Started,Email,Code", *rows]))))[0] == {"Ada": 1}


def test_dates_that_can_be_read_in_two_ways_are_pointed_out(plain):
    marks = plain.mark(filled(plain, "Time,Email,Code\n1/2/26 9:00,a@x,{Ada+}\n2/1/26 9:00,a@x,{Ada-}"))
    assert "day or with the month" in marks.problems[0].cause


def test_a_report_says_which_code_page_it_read(plain, tmp_path):
    (tmp_path / "a.csv").write_bytes(filled(plain, "Name,Code\nŁukasz Wałęsa,{Łukasz+}").encode("cp1250"))
    marks = plain.mark(tmp_path / "a.csv")
    assert (marks.students[0].name, "Windows-1250" in marks.how_read) == ("Łukasz Wałęsa", True)


def test_each_student_on_a_roster_has_a_version_under_any_of_their_ids(gradebook):
    week = draw(roster=gradebook)
    assert [week.version(each) for each in ("ADA@x.org", "0071", "71.0", "3", "sam@x.org")] == [1, 1, 1, 2, 3]
    assert len(set(week.versions)) == 3
    with pytest.raises(ps.PokerSolitaireError, match="not on the roster"):
        week.version("Ada Lee")


def test_on_a_roster_nobody_can_take_a_classmates_place(gradebook):
    week = draw(roster=gradebook)
    rows = "Email,Code\nzoe@x.org,{71-}\neve@home,{71-}\nada@x.org,{0071+}\nsam@home,{sam@x.org+}"
    marks = week.mark(filled(week, rows))
    scores, problems = outcome(marks)
    assert scores in ({"Ada Lee": 1, "Sam Roe": 1}, {"Lee, Ada": 1, "Roe, Sam": 1})
    assert problems == [
        (2, "another name", False),
        (3, "second entry", False),
        (5, "not on the roster", True),
    ]
    assert marks.missing == ["zoe@x.org"]


def test_a_late_student_changes_nobody_elses_problems_or_codes(tmp_path):
    week = draw(roster=["ada@x", "zoe@x"])
    code = filled(week, "{zoe@x+}")
    week.save(tmp_path / "week.json")
    for later in (
        draw(roster=["ada@x", "bo@x", "zoe@x"]),
        ps.Homework.load(tmp_path / "week.json").with_students(["bo@x", "ada@x"]),
    ):
        assert outcome(later.mark(code)) == ({"zoe@x": 1}, [])
        assert sorted(later.mark(code).missing) == ["ada@x", "bo@x"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"roster": []}, "0 students"),
        ({"roster": range(1001)}, "1,001 students"),
        ({"roster": 7}, "roster cannot be"),
        ({"roster": "Name,Year\nAda,1\n"}, "no column of addresses"),
        ({"roster": "Name,Email\nAda,a@x\nBo,\n"}, "'Bo' would have no ID"),
        ({"roster": "Name,Email\nAda,a@x\nBo,a@x\n"}, "'Ada' and 'Bo'"),
        ({"roster": ["a@x"], "versions": 5}, "Leave versions out"),
    ],
)
def test_a_roster_that_cannot_serve_is_refused(options, message):
    with pytest.raises(ps.PokerSolitaireError, match=message):
        draw(**options)


def test_format_2_keeps_its_roster_and_its_marks():
    week = ps.Homework.load(Path(__file__).parents[2] / "samples/homework-2.json")
    marks = week.mark("PSH1222222222222222222222222225PFMB5WBBBH6RW8H5326XRSWB3C4")
    assert (outcome(marks), marks.missing) == (({"Ada Lee": 1}, []), ["zoe@x.org", "sam@x.org"])


DOWNLOADS = {
    "Moodle": {
        "Ada Lee_3_assignsubmission_onlinetext/onlinetext.html": "<p>Mine:&nbsp;<b>{71+}</b></p>",
        "Zoë Núñez_4_assignsubmission_file/my code.txt": "{zoe@x.org-}",
        "Sam Roe_5_assignsubmission_file/photo.jpg": "no",
    },
    "Canvas": {
        "leeada_4411_text.html": "<h1>Week 4: Ada Lee</h1><p>{71+}</p>",
        "nunezzoe_LATE_4412_902_code.txt": "{zoe@x.org-}",
        "roesam_4413_903_photo.jpg": "no",
    },
}


@pytest.mark.parametrize("site", DOWNLOADS)
@pytest.mark.parametrize("form", ["zip", "unpacked", "folder of zips"])
def test_a_download_is_marked_and_goes_back_in_the_sites_own_layout(tmp_path, site, form):
    gradebook, archive = tmp_path / "gradebook.csv", tmp_path / "zips/all.zip"
    gradebook.write_text(MOODLE if site == "Moodle" else CANVAS, encoding="utf-8")
    week = draw(roster=gradebook)
    archive.parent.mkdir()
    with zipfile.ZipFile(archive, "w") as download:
        for name, text in DOWNLOADS[site].items():
            download.writestr(name, filled(week, text))
        download.extractall(tmp_path / "all")
    marks = week.mark({"zip": archive, "unpacked": tmp_path / "all", "folder of zips": archive.parent}[form])
    assert [(each.kind, "photo.jpg" in each.cause) for each in marks.problems] == [("no code", True)]
    marks.save(tmp_path / "upload.csv", like=gradebook)
    assert (tmp_path / "upload.csv").read_text(encoding="utf-8").splitlines() == {
        "Moodle": [
            "First name,Last name,ID number,Email address,Week 4",
            "Ada,Lee,0071,ada@x.org,1",
            "Zoë,Núñez,3,zoe@x.org,0",
            "Sam,Roe,,sam@x.org,",
        ],
        "Canvas": [
            "Student,ID,SIS User ID,SIS Login ID,Section,Week 4 (812)",
            "Points Possible,,,,,1",
            '"Lee, Ada",4411,0071,ada@x.org,A,1',
            '"Núñez, Zoë",4412,3,zoe@x.org,A,0',
            '"Roe, Sam",4413,,sam@x.org,B,',
            '"Student, Test",9999,,a1b2c3,A,',
        ],
    }[site]


def test_with_no_roster_marks_go_by_account_and_a_stranger_is_an_error(plain, gradebook, tmp_path):
    upload = tmp_path / "upload.csv"
    with pytest.raises(ps.PokerSolitaireError, match=r"matches 'Sam Roe' \(row 3\)"):
        plain.mark(filled(plain, "Email,Code\nzoe@x.org,{Ada Lee+}\nsam@home,{Sam Roe+}")).save(
            upload, like=gradebook
        )
    assert not upload.exists()
    marks = plain.mark(filled(plain, "Email,Code\nzoe@x.org,{Ada Lee+}"))
    marks.save(upload, like=gradebook)
    rows = list(csv.reader(upload.read_text(encoding="utf-8").splitlines()))
    assert ["zoe@x.org" in row for row in rows if row[-1] == "1" and row[0] != "Points Possible"] == [True]
    with pytest.raises(ps.PokerSolitaireError, match="another name"):
        marks.save(gradebook, like=gradebook)


def test_saving_after_a_late_student_leaves_no_copy_but_dropping_one_does(tmp_path):
    week, path = draw(roster=["ada@x"]), tmp_path / "week.json"
    week.save(path)
    week.with_students(["bo@x"]).save(path)
    assert list(tmp_path.iterdir()) == [path]
    with pytest.warns(UserWarning, match="week-copy-1.json"):
        week.save(path)
