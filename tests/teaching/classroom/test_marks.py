import csv
import pickle
from fractions import Fraction

import pytest
from openpyxl import load_workbook

import pokersol_widget as ps
from pokersol_widget.teaching.problems.problem import Problem
from pokersol_widget.teaching.questions import Slip


@pytest.fixture(scope="module")
def quiz(week):
    """One version, whose answers are 9, 7/46 and its best square."""
    count, chance, square = week.problems(1)
    slip = Slip(Fraction(9, 46), "forgetting seen cards", "Two of them are *gone*.")
    problems = (
        Problem(count.position, count.prompt, 9, topic=count.topic, level=count.level),
        Problem(
            chance.position,
            chance.prompt,
            Fraction(7, 46),
            slips=[slip],
            topic=chance.topic,
            level=chance.level,
            solution=chance.solution,
        ),
        square,
    )
    return ps.Homework("Quiz", (problems,))


@pytest.fixture(scope="module")
def marks(quiz):
    [best] = quiz.problems(1)[2].answer
    answers = {
        "Ada": [9, "0,152", best],
        "Bo": ["9", "9/46", None],
        "Cy": [8, "19.6%", "Z9"],
        "Di": [None, "15.2", str(best).lower()],
    }
    return quiz.mark("\n".join(quiz.hand_in(name, typed) for name, typed in answers.items()))


def test_each_right_answer_scores_one(marks):
    frame = marks.to_frame()
    assert frame[["name", "score", "mark_1", "mark_2", "mark_3", "answer_2"]].to_numpy().tolist() == [
        ["Ada", 3, 1, 1, 1, "0,152"],
        ["Bo", 1, 1, 0, 0, "9/46"],
        ["Cy", 0, 0, 0, 0, "19.6%"],
        ["Di", 1, 0, 0, 1, "15.2"],
    ]
    assert pickle.loads(pickle.dumps(marks)).students == marks.students


def test_each_problem_has_its_share_right_and_its_commonest_slip(marks):
    assert marks.by_problem()[["right", "blank", "slip", "slipped"]].to_numpy().tolist() == [
        [0.5, 1, "", 0],
        [0.25, 0, "forgetting seen cards", 2],
        [0.5, 1, "giving an answer that cannot be read", 1],
    ]
    assert [bar.get_width() for bar in marks.plot().axes[1].patches] == [0.5, 0.25, 0.5]
    assert "forgetting seen cards (2 students)" in marks._repr_html_()


def test_a_student_is_marked_on_the_version_of_the_name_in_the_code(week):
    names = [f"Student {number}" for number in range(12)]
    rows = [
        f"s{name[8:]}@x.org,{week.hand_in(name, [each.answer for each in week.problems(name)])}"
        for name in names
    ]
    frame = week.mark("\n".join(["Email,Code", *rows]), name="Email").to_frame()
    assert (set(frame["score"]), list(frame["typed_name"]), frame["name"][0]) == ({3}, names, "s0@x.org")
    assert frame["version"].nunique() > 1


def test_no_row_is_dropped_silently(week, quiz):
    game = ps.Game(seed=1)
    while not game.is_over:
        game.place(game.position.legal[0])
    blank = [None] * 3
    cells = {
        "Ada Lee": week.hand_in("Ada Lee", blank),
        "Bo": quiz.hand_in("Bo", blank),
        "Cy": week.hand_in("Cy", blank)[:-1],
        "adalee": week.hand_in("ADALEE", [1, 2, None]),
        "Di": "",
        "Ed": game.to_code("Ed"),
    }
    marks = week.mark("Name,Code\n" + "\n".join(f"{name},{code}" for name, code in cells.items()))
    assert [student.name for student in marks.students] == ["Ada Lee"]
    assert [(each.row, each.name, each.kind) for each in marks.problems] == [
        (3, "Bo", "another homework"),
        (4, "Cy", "mistyped"),
        (5, "ADALEE", "second entry"),
        (6, "Di", "no code"),
        (7, "Ed", "mistyped"),
    ]
    assert "result code of a game" in marks.problems[-1].cause


def test_the_wrong_homework_gives_empty_marks_that_say_why(week, quiz):
    marks = week.mark(quiz.hand_in("Bo", [1, 2, None]))
    assert (len(marks.to_frame()), len(marks.by_problem())) == (0, 0)
    assert "another homework" in marks._repr_html_()
    with pytest.raises(ps.PokerSolitaireError, match="No code counts"):
        marks.plot()


@pytest.mark.parametrize(
    ("name", "answers", "message"),
    [
        ("Ada", [1], "3 problems"),
        ("Ada", "123", "3 problems"),
        (" ", [1, 2, 3], "blank"),
        ("Ada", ["1" * 201] * 3, "200"),
    ],
)
def test_a_code_that_the_page_could_not_give_is_refused(week, name, answers, message):
    with pytest.raises(ps.PokerSolitaireError, match=message):
        week.hand_in(name, answers)


def test_names_and_answers_stay_text_in_the_gradebook(quiz, tmp_path):
    source = tmp_path / "answers.csv"
    source.write_text("\n".join(quiz.hand_in(name, ["=1+1", "7/46", None]) for name in ("007", "=A1")))
    marks = quiz.mark(source)
    marks.save(tmp_path / "marks.xlsx")
    marks.save(tmp_path / "marks.csv")
    sheet = load_workbook(tmp_path / "marks.xlsx").active
    assert (sheet.freeze_panes, sheet.column_dimensions["E"].width) == ("A2", len("typed_name") + 2)
    headings, row, _ = sheet.rows
    cells = {heading.value: (cell.value, cell.data_type) for heading, cell in zip(headings, row, strict=True)}
    assert [cells[column] for column in ("name", "score", "answer_1", "answer_2")] == [
        ("007", "s"),
        (1, "n"),
        ("=1+1", "s"),
        ("7/46", "s"),
    ]
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        last = list(csv.DictReader(file))[-1]
    assert (last["name"], last["answer_1"], last["answer_2"]) == ("'=A1", "'=1+1", "'7/46")
    with pytest.raises(ps.PokerSolitaireError, match="another name"):
        marks.save(source)


def test_feedback_has_the_students_own_answers_and_the_solutions(marks, tmp_path):
    page = marks.save_feedback(tmp_path / "feedback")["Bo"].read_text(encoding="utf-8")
    for words in (
        "1 of 3",
        "Your answer: 9/46",
        "<em>gone</em>",
        "Solution: 7/46 ≈ 0.152",
        "not answered",
        "<math",
    ):
        assert words in page
    assert "Ada" not in page


def test_any_name_gets_a_file_of_its_own_inside_the_folder(quiz, tmp_path):
    names = ["../up", "up", "UP!", "<b>x</b>", "CON", "李明", "𠮷" * 60, "?"]
    marks = quiz.mark("\n".join(quiz.hand_in(name, ["<i>", None, None]) for name in names))
    files = marks.save_feedback(tmp_path)
    assert set(files.values()) == set(tmp_path.iterdir())
    assert len({file.name.casefold() for file in files.values()}) == len(names)
    page = files["<b>x</b>"].read_text(encoding="utf-8")
    assert ("&lt;b&gt;x" in page, "<b>x</b>" in page, "<i>" in page) == (True, False, False)


def test_every_named_slip_is_counted(marks):
    assert marks.by_slip().to_numpy().tolist() == [
        [2, "random line", "forgetting seen cards", 2],
        [2, "random line", "leaving out the percent sign", 1],
        [3, "best square", "giving an answer that cannot be read", 1],
    ]
