import json

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.classroom.homework_formats import coded, write_code
from pokersol_widget.teaching.problems.problem import Problem
from pokersol_widget.teaching.questions import Slip
from tests.teaching.editor.front_end import go, press, retype
from tests.teaching.lessons.examples import SAMPLE, endgame
from tests.widgets.front_end import ask

START = ps.Game(seed=7).position


def test_a_problem_with_choices_judges_the_text_whatever_its_capitals():
    slip = Slip("yes", "guessing", "They share a deck.")
    problem = Problem(START, "Independent?", "No", choices=["yes", "no"], slips=[slip])
    assert (problem.answer, problem.choices) == ("no", ("yes", "no"))
    assert (problem.check(" NO"), problem.check("yes")) == (("right", None), ("wrong", slip))
    with pytest.raises(ps.ParseError, match=r"'maybe' is not one of the choices\. Give 'yes' or 'no'"):
        problem.check("maybe")
    assert Problem(START, "How many?", 4).choices == ()


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ("yes, no", "Give a list"),
        ({"yes", "no"}, "Give a list"),
        (["no"], "Give a list"),
        (["no", " no"], "twice"),
        (["no", ""], "from 1 to"),
        (["up", "down"], "not one of the choices"),
        (["no", "$\frac12$"], "backslash"),
    ],
)
def test_choices_that_cannot_work_are_refused_with_the_cause(choices, cause):
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        Problem(START, "Independent?", "no", choices=choices)


def test_format_3_means_what_it_always_has():
    lesson, half = ps.Lesson(ps.Position(ps.Board(), "7d"), "Two draws"), r"$\frac{1}{2}$ as large"
    lesson.ask(
        1,
        "How does the second chance compare?\n\n- choice: this line is text",
        half,
        choices=["the same", half, "大きい²"],
        feedback={"the same": "One card has gone."},
        explanation="Count the outs.",
    )
    assert ps.Lesson.load(SAMPLE.with_name("lesson-3.md")) == lesson


def test_in_format_2_a_line_about_a_choice_is_still_text(tmp_path):
    text = "Choice: yours.\n\n- choice: one"
    (tmp_path / "old.md").write_text(
        f"<!-- Poker Solitaire lesson, format 2 -->\n## Game\n## Move 1\n### Ask\n- answer: 1\n\n{text}"
    )
    assert ps.Lesson.load(tmp_path / "old.md").notes[1].questions[0].prompt == text


def test_choices_are_saved_letter_for_letter(tmp_path):
    choices = ["x2", "x²", "X2", "for x", "'a'", "C#", "#", ": 1", "a,", "## Game", "-", "نعم"]
    for answer in choices:
        lesson = ps.Lesson(START)
        feedback = {wrong: f"Not {at}." for at, wrong in enumerate(choices) if wrong != answer}
        lesson.ask(1, "Which?", answer, choices=choices, feedback=feedback, highlight="row 1")
        lesson.save(path := tmp_path / f"{choices.index(answer)}.md")
        assert ps.Lesson.load(path) == lesson


def test_a_worksheet_lists_the_choices_as_text_and_holds_no_answer(tmp_path):
    lesson = ps.Lesson(START)
    lesson.ask(1, "Which?", "> 5", choices=["> 5", "<b>6"], explanation="BECAUSE")
    lesson.export(tmp_path / "sheet.html", answers=False)
    page = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert "<li>&gt; 5</li><li>&lt;b&gt;6</li>" in page
    assert "BECAUSE" not in page


def test_in_the_editor_a_reworded_choice_keeps_its_part():
    w = ps.edit(ps.Lesson(START))
    go(w, "1")
    press(w, "Add choice question")
    assert press(w, "Add question", prompt="Independent?", choices="yes\n\nno\n", answer="No") == ""
    assert press(w, "Add feedback", wrong="YES") == ""
    retype(w, "Feedback for yes", "One deck.")
    for choices in ("yes\nno, never", "yes, always\nno, never", "no, never\nyes, always\nunclear"):
        assert retype(w, "Choices, one to a line", choices)["error"] == ""
    [question] = w.lesson.notes[1].questions
    assert (question.answer, question.slips) == ("no, never", (Slip("yes, always", "", "One deck."),))
    assert "not one of the choices" in retype(w, "Choices, one to a line", "yes, always\nunclear")["error"]


def test_homework_with_choices_is_saved_and_marked_from_a_short_code(tmp_path):
    long = "いいえ、独立ではありません" * 5
    problems = (
        Problem(START, "独立?", long, choices=["はい", long], slips=[Slip("はい", "guessing", "Count.")]),
        Problem(START, "Which?", "1", choices=["2", "1"]),
    )
    ps.Homework("Week 4", (problems,)).save(tmp_path / "week.json")
    week = ps.Homework.load(tmp_path / "week.json")
    assert week.versions == (problems,)
    right = write_code("Ada", week.id, [coded(each, each.answer) for each in problems])
    assert len(right) == len(write_code("Ada", week.id, ["", ""]))
    marks = week.mark(f"{right}\n{write_code('Bo', week.id, ['#1', '#1'])}")
    assert [(each.score, each.answers[0].typed, each.answers[0].slip) for each in marks.students] == [
        (2, long, ""),
        (0, "はい", "guessing"),
    ]
    week.export_sheets(tmp_path / "sheets.html")
    week.export_key(tmp_path / "key.html")
    for page in (tmp_path / "sheets.html", tmp_path / "key.html", marks.save_feedback(tmp_path)["Bo"]):
        assert long in page.read_text(encoding="utf-8")


def test_a_prediction_gives_nothing_away_until_the_first_answer_which_stands():
    w = ps.predict("How many?", 4321, explanation="BECAUSE")
    ask(w, "answer", text="lots")
    shown = json.dumps([w.get_state(), w._repr_mimebundle_(), repr(w)])
    assert "How many?" in shown
    assert "BECAUSE" not in shown
    assert w.snapshot["solution"] is None
    ask(w, "answer", text="7")
    assert w.snapshot["solution"] == {"answer": "4321", "html": "<p>BECAUSE</p>"}
    with pytest.raises(ps.PokerSolitaireError, match="No question is open"):
        w.answer(4321)


def test_a_prediction_refuses_a_full_board_in_its_own_words():
    with pytest.raises(ps.PokerSolitaireError, match="prediction's board needs an empty square"):
        ps.predict("How many?", 3, board=endgame().position)


def test_stored_output_folds_a_predictions_answer_away(monkeypatch):
    monkeypatch.setenv("POKERSOL_STORING_OUTPUTS", "1")
    w = ps.predict("Which way?", "down", choices=["up", "down"], explanation="BECAUSE", board=START)
    question, folded = w._repr_mimebundle_()[0]["text/html"].split("<details><summary>Answer</summary>")
    assert question.endswith("<li>up</li><li>down</li></ul>")
    assert folded.startswith("<p><b>down</b></p><p>BECAUSE</p></details>")
    assert w.snapshot["solution"] is None
