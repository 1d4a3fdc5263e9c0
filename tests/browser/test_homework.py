"""The students' page, opened from a file with no server."""

import gzip
import re
from base64 import b64decode

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.problems.problem import Problem
from tests.teaching.lessons.examples import BOARD

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
BOX = ".ps-answer input"


@pytest.fixture(scope="module")
def week():
    return ps.homework(
        "<b>Week 3", problems=3, topics=["outs", "random line", "best square"], versions=5, seed=1
    )


@pytest.fixture(params=[{}, PHONE], ids=["desktop", "phone"])
def page(request, browser, week, tmp_path):
    week.export(tmp_path / "week.html")
    with browser.new_context(**request.param) as context:
        page = context.new_page()
        page.goto((tmp_path / "week.html").as_uri())
        yield page


def start(page, name):
    page.fill("#name", name)
    page.keyboard.press("Enter")


def go_on(page, heading):
    page.click('[data-key="next"]')
    page.get_by_text(heading, exact=True).wait_for()


def test_a_student_answers_reloads_and_hands_in(page, week):
    count, chance, square = (each.answer for each in week.problems("Zoë Lee"))
    start(page, " ZOË  lee")
    page.fill(BOX, "many")
    go_on(page, "Problem 2 of 3")
    page.fill(BOX, str(chance))
    page.reload()
    assert page.input_value(BOX) == str(chance)
    go_on(page, "Problem 3 of 3")
    page.click(f'#reader [data-square="{square[0]}"]')
    go_on(page, "“many” is not a number")
    assert page.locator("code").count() == 0

    page.get_by_role("button", name="Problem 1").click()
    page.fill(BOX, str(count))
    page.get_by_role("button", name="Finish").click()
    code = page.inner_text("code")
    assert code == week.hand_in("ZOË lee", [count, chance, square])
    assert week.mark(code).students[0].score == 3
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.emulate_media(media="print")
    assert page.locator("#paper h1").inner_text() == "<b>Week 3"
    assert page.locator("#paper .blank").all_inner_texts() == [
        f"Answer: {each}" for each in (count, chance, square[0])
    ]


def test_the_feedback_the_sheets_and_the_key_show_on_a_screen(browser, week, tmp_path):
    week.export_sheets(tmp_path / "sheets.html", 1)
    week.export_key(tmp_path / "key.html", 1)
    feedback = week.mark(week.hand_in("Ada", [None] * 3)).save_feedback(tmp_path)["Ada"]
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        for path in (tmp_path / "sheets.html", tmp_path / "key.html", feedback):
            page.goto(path.as_uri())
            assert page.get_by_text("Problem 3").is_visible(), path.name


def test_two_students_at_one_computer_keep_their_own_answers(page):
    start(page, "Ada")
    page.fill(BOX, "7")
    for name, kept in (("Bo", ""), ("ADA", "7")):
        page.get_by_role("button", name="Change name").click()
        start(page, name)
        assert page.input_value(BOX) == kept


def test_two_tabs_keep_each_others_answers_and_a_new_one_asks_who_is_there(page, week):
    start(page, "Ada")
    newer = page.context.new_page()
    newer.goto(page.url)
    assert newer.get_by_label("Your name or student ID").input_value() == ""
    start(newer, "Ada")
    newer.fill(BOX, "7")
    go_on(newer, "Problem 2 of 3")
    go_on(page, "Problem 2 of 3")
    page.fill(BOX, "1/4")
    for tab in (page, newer):
        tab.get_by_role("button", name="Finish").click()
        tab.get_by_role("button", name="Show my code anyway").click()
        assert tab.inner_text("code") == week.hand_in("Ada", [7, "1/4", None])


def test_with_a_roster_the_page_knows_its_students_and_holds_none_of_them(browser, tmp_path):
    roster = "Name,Email,ID\nAda Lee,ada@example.org,0020260071\nBo Roe,bo@example.org,20260072\n"
    week = ps.homework("Week 4", problems=1, topics="outs", roster=roster)
    week.export(tmp_path / "week.html")
    source = (tmp_path / "week.html").read_text(encoding="utf-8")
    source += gzip.decompress(b64decode(re.search(r'<script id="steps"[^>]*>([^<]*)', source)[1])).decode()
    assert not re.search("Ada Lee|example|2026007", source, re.IGNORECASE)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "week.html").as_uri())
        start(page, "20260073")
        assert "not on the class list" in page.inner_text(".ps-fault")
        start(page, "ADA@example.org")
        page.fill(BOX, str(week.problems(1)[0].answer))
        page.get_by_role("button", name="Change ID").click()
        start(page, "20260071")
        page.click('[data-key="next"]')
        [student] = week.mark(page.inner_text("code")).students
    assert (student.name, student.score) == ("Ada Lee", 1)


def test_a_choice_and_some_working_are_handed_in_beside_the_unseen_cards(browser, tmp_path):
    position = ps.Position(BOARD, "9d")
    problems = (
        Problem(position, "独立?", "いいえ", choices=["はい", "いいえ"]),
        Problem(position, "Ways?", 28),
    )
    week = ps.Homework("Week 5", (problems,))
    week.export(tmp_path / "week.html")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "week.html").as_uri())
        start(page, "Ada")
        deck = page.get_by_role("table", name="Unseen cards")
        assert deck.get_by_role("cell", name=", unseen").count() == 52 - 23
        page.get_by_role("button", name="いいえ").click()
        go_on(page, "Problem 2 of 2")
        page.fill(BOX, "8C2")
        go_on(page, "28")
        assert week.mark(page.inner_text("code")).students[0].score == 2


def test_ten_problems_are_printed_on_two_pages(browser, tmp_path):
    week = ps.homework("Week 6", versions=2, seed=1)
    week.export_sheets(tmp_path / "sheets.html")
    week.export(tmp_path / "week.html")
    with browser.new_context() as context:
        sheets, own = context.new_page(), context.new_page()
        sheets.goto((tmp_path / "sheets.html").as_uri())
        own.goto((tmp_path / "week.html").as_uri())
        start(own, "Ada")
        own.wait_for_selector("#paper section", state="attached")
        for paper in ("A4", "Letter"):
            counts = [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for page in (sheets, own)]
            assert counts == [4, 2], paper
