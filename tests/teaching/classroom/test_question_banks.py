"""Each bank is read back as its site would read it, and set against the package's own judge."""

import zipfile
from decimal import Decimal
from fractions import Fraction
from xml.etree.ElementTree import fromstring, parse, tostring

import pytest

import pokersol_widget as ps

BOARD = "5h 6s 8d 9c -- / Kh Ks Kd 2c 2d / Qh Qs 4d 4c -- / Jh Js Jd Ac 3s / -- Ts Ad Tc 3c"


@pytest.fixture(scope="module")
def course():
    return ps.homework("Week 4/5 <b>", problems=len(ps.topics), topics=list(ps.topics), versions=2, seed=1)


def in_order(homework):
    return [problem for versions in zip(*homework.versions, strict=True) for problem in versions]


def moodle(homework, folder):
    homework.export_moodle(folder / "bank.xml")
    return parse(folder / "bank.xml").getroot()


def canvas(homework, folder):
    homework.export_canvas(folder / "bank.zip")
    with zipfile.ZipFile(folder / "bank.zip") as archive:
        [file] = fromstring(archive.read("imsmanifest.xml")).findall(
            ".//{*}resource[@type='imsqti_xmlv1p2']/{*}file"
        )
        return fromstring(archive.read(file.get("href")))


def moodle_marks(question, typed):
    """Whether the first answer that matches is right, and its feedback."""
    for answer in question.findall("answer"):
        if abs(Decimal(answer.findtext("text")) - typed) <= Decimal(answer.findtext("tolerance")):
            return answer.get("fraction") == "100", answer.findtext("feedback/text")
    return False, ""


def canvas_marks(item, typed):
    return any(Decimal(low.text) <= typed <= Decimal(high.text) for low, high in item.findall(".//{*}and"))


def near(value):
    """A number rounded to from two to six figures, and the neighbours of each."""
    for figures in range(2, 7):
        rounded = Decimal(f"{float(value):.{figures - 1}e}")
        yield from (rounded + step * Decimal(10) ** (rounded.adjusted() + 1 - figures) for step in (-1, 0, 1))


def test_both_sites_accept_what_our_judge_accepts_and_no_slip(course, tmp_path):
    questions = moodle(course, tmp_path).findall("question[name]")
    items = canvas(course, tmp_path).findall(".//{*}item")
    checked = 0
    for problem, question, item in zip(in_order(course), questions, items, strict=True):
        assert max(len(tostring(question, "utf-8")), len(tostring(item, "utf-8"))) < 20_000
        if question.get("type") != "numerical":
            continue
        for typed in near(problem.answer):
            if problem.check(f"{typed:f}")[0] == "right":
                checked += 1
                assert (moodle_marks(question, typed)[0], canvas_marks(item, typed)) == (True, True)
        far = [slip.number.value for slip in problem.slips]
        for typed in (Decimal(f"{float(each):.6g}") for each in far):
            is_right, reply = moodle_marks(question, typed)
            assert (is_right, bool(reply), canvas_marks(item, typed)) == (False, True, False)
        assert not canvas_marks(item, Decimal(f"{float(problem.answer * Fraction(107, 100)) + 1e-3:.6g}"))
    assert checked > 100


def test_each_student_draws_one_version_of_each_problem(course, tmp_path):
    count = len(course.versions[0])
    paths = [each.text for each in moodle(course, tmp_path).findall("question/category/text")]
    assert paths == [f"$course$/top/Week 4//5 <b>/Problem {number}" for number in range(1, count + 1)]
    groups = canvas(course, tmp_path).findall(".//{*}section/{*}section")
    assert [(each.findtext(".//{*}selection_number"), len(each.findall("{*}item"))) for each in groups] == [
        ("1", 2)
    ] * count


def test_squares_and_choices_become_multiple_choice_and_text_stays_text(tmp_path):
    position = ps.Position(BOARD, "9d")
    problems = (
        ps.Problem(position, "Where? <script>]]>", (ps.Square("E3"),), solution="Half is $\\frac12$."),
        ps.Problem(position, "Größer?", "nein <i>", choices=["ja", "nein <i>"]),
    )
    week = ps.Homework("Week", (problems,))
    first, second = moodle(week, tmp_path).findall("question[@type='multichoice']")
    assert [
        (each.findtext("text"), each.get("fraction"))
        for each in (*first.iter("answer"), *second.iter("answer"))
    ] == [
        ("E1", "0"),
        ("E3", "100"),
        ("A5", "0"),
        ("ja", "0"),
        ("nein &lt;i&gt;", "100"),
    ]
    text = first.findtext("questiontext/text")
    assert ("<script" in text, 'aria-label="five of hearts"' in text, "nine of diamonds" in text) == (
        False,
        True,
        True,
    )
    assert "<mfrac>" in first.findtext("generalfeedback/text")
    assert [each.text for each in canvas(week, tmp_path).findall(".//{*}varequal")] == ["2", "2"]
