import base64
import gzip
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.lessons.reading import main_steps
from pokersol_widget.teaching.problems.problem import Problem

SAMPLE = Path(__file__).parents[2] / "samples/homework-1.json"


def test_every_version_has_the_same_topics_and_levels_on_boards_of_its_own():
    week = ps.homework("Week 1", problems=5, topics=["Random-Line", "outs"], versions=4, seed=1)
    plans = {tuple((each.topic, each.level) for each in version) for version in week.versions}
    assert plans == {(("random line", 1), ("random line", 2), ("random line", 3), ("outs", 2), ("outs", 3))}
    assert len({each.position for version in week.versions for each in version}) == 20


def test_by_default_no_topic_comes_twice_and_the_easiest_is_first():
    asked = [each.topic for each in ps.homework("Some", problems=3, versions=1, seed=1).problems(1)]
    assert asked == sorted(set(asked), key=list(ps.topics).index)


def test_the_seed_and_the_title_decide_the_problems():
    def draw(title, seed):
        return ps.homework(title, problems=1, topics="outs", versions=2, seed=seed).versions

    assert draw("A", 1) == draw("A", 1)
    assert len({draw("A", 1), draw("A", 2), draw("B", 1), draw("A", None)}) == 4


def test_with_no_seed_a_cell_can_be_run_again_but_nobody_else_can_draw_the_answers(tmp_path, monkeypatch):
    def draw():
        return ps.homework("Week 1", problems=1, topics="outs", versions=2)

    mine = draw()
    assert draw() == mine
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        assert draw() != mine
    monkeypatch.setenv("POKERSOL_HOME", str(tmp_path))
    assert draw() != mine


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"title": " "}, "title cannot be"),
        ({"title": 10}, "title cannot be"),
        ({"problems": 0}, "from 1 to 40"),
        ({"versions": 10**6}, "from 1 to 500"),
        ({"topics": ["out"]}, "not a topic"),
        ({"topics": 3}, "topic"),
        ({"topics": []}, "at least one topic"),
        ({"topics": ["outs", "ways"], "problems": 1}, "one problem for each"),
        ({"level": 9}, "level cannot be"),
    ],
)
def test_a_bad_argument_is_refused(options, message):
    with pytest.raises(ps.PokerSolitaireError, match=message):
        ps.homework(**{"title": "Week 1"} | options)


def test_a_sheet_is_a_lesson_with_the_solutions(week):
    sheet = week.sheet("ada lee")
    assert isinstance(sheet, ps.Lesson)
    assert sheet == week.sheet(week.version("Ada Lee"))
    questions = [step.question for step in main_steps(sheet.content) if step.question]
    assert [each.explanation for each in questions] == [each.solution for each in week.problems("Ada Lee")]


def test_a_number_that_is_no_version_is_not_taken_for_an_id(week):
    with pytest.raises(ps.PokerSolitaireError, match="in quotes: '20260001'"):
        week.problems(20260001)


def test_a_saved_homework_comes_back_whole_without_its_seed(week, tmp_path):
    week.save(tmp_path / "week.json")
    assert ps.Homework.load(tmp_path / "week.json") == week
    assert "hush" not in (tmp_path / "week.json").read_text(encoding="utf-8")


def test_format_1_is_marked_by_the_answers_in_the_file(tmp_path):
    stored = json.loads(SAMPLE.read_text(encoding="utf-8"))
    week = ps.Homework.load(SAMPLE)
    first, second, third = (each["answer"] for each in stored["versions"][week.version("Ada") - 1])
    assert week.mark(week.hand_in("Ada", [first, second, third[0]])).students[0].score == 3
    week.save(tmp_path / "again.json")
    again = json.loads((tmp_path / "again.json").read_text(encoding="utf-8"))
    for version in stored["versions"]:
        for each in version[:2]:
            each["near_fractions"] = True
    assert again == stored | {"format": 2, "roster": [], "letters": {}}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:900], "damaged"),
        (lambda text: text.replace('"format": 1', '"format": 3'), "format 3.*Upgrade"),
        (lambda text: text.replace('"format": 1', '"format": "1"'), "damaged.*format is '1'"),
        (lambda text: text.replace('"answer"', '"x"'), "it has no 'answer'"),
        (lambda text: text.replace('"board": "', '"board": "Zz'), "damaged"),
        (lambda _: "<!doctype html>", "not a homework"),
        (lambda _: '{"cells": []}', "not a homework"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(tmp_path, change, message):
    (tmp_path / "week.json").write_text(change(SAMPLE.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(ps.ParseError, match=message):
        ps.Homework.load(tmp_path / "week.json")


def test_saving_keeps_another_homework_of_that_name(week, tmp_path):
    ps.Homework.load(SAMPLE).save(tmp_path / "week.json")
    with pytest.warns(UserWarning, match="week-copy-1.json"):
        week.save(tmp_path / "week.json")
    assert ps.Homework.load(tmp_path / "week-copy-1.json") == ps.Homework.load(SAMPLE)


def test_the_students_files_are_the_same_whatever_the_answers(week, tmp_path):
    def altered(problem):
        is_square = isinstance(problem.answer, tuple)
        answer = tuple(set(problem.position.legal) - set(problem.answer)) if is_square else Fraction(1, 999)
        shown = {name: getattr(problem, name) for name in ("highlight", "topic", "level")}
        return Problem(problem.position, problem.prompt, answer, hint="Other.", solution="Other.", **shown)

    other = ps.Homework(week.title, tuple(tuple(map(altered, version)) for version in week.versions))
    for export in (ps.Homework.export, ps.Homework.export_sheets):
        one, two = (tmp_path / f"{export.__name__}{number}.html" for number in (1, 2))
        export(week, one)
        export(other, two)
        assert one.read_bytes() == two.read_bytes()


def test_the_page_holds_every_versions_questions(week, tmp_path):
    week.export(tmp_path / "week.html")
    packed = re.search(
        r'<script id="steps"[^>]*>([^<]*)', (tmp_path / "week.html").read_text(encoding="utf-8")
    )
    data = json.loads(gzip.decompress(base64.b64decode(packed[1])))
    boards = [
        [set(step["board"]["cards"].values()) for step in each["steps"][:-1]] for each in data["versions"]
    ]
    assert boards == [
        [set(map(str, each.position.board.cards)) for each in version] for version in week.versions
    ]


def test_the_key_answers_the_numbered_sheets(week, tmp_path):
    week.export_sheets(tmp_path / "sheets.html", 4)
    week.export_key(tmp_path / "key.html", 4)
    assert re.findall(r"<small>Sheet (\d)", (tmp_path / "sheets.html").read_text(encoding="utf-8")) == list(
        "1234"
    )
    rows = re.findall(r"<tr><th>(\d)<td>(\d+)<td>(\S+) ", (tmp_path / "key.html").read_text(encoding="utf-8"))
    assert rows == [(str(at), *(str(each.answer) for each in week.problems(at)[:2])) for at in range(1, 5)]


def test_the_key_never_replaces_the_students_page(week, tmp_path):
    week.export(tmp_path / "week.html")
    week.export(tmp_path / "week.html")
    with pytest.raises(ps.PokerSolitaireError, match="students' page"):
        week.export_key(tmp_path / "week.html")
    with pytest.raises(ps.PokerSolitaireError, match="web page"):
        week.export(tmp_path / "week.json")
    with pytest.raises(ps.PokerSolitaireError, match="use export"):
        week.save(tmp_path / "week.html")
