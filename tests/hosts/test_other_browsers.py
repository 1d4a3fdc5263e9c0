"""The site, the exported pages and the editor in Firefox and in WebKit, which is Safari's engine."""

import json
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

import pokersol_widget as ps
from pokersol_widget.widgets.shell import STATIC
from tests.site.static_host import hosting
from tools.site.build import build

PATIENCE = 20
#: Pyodide starts slowly in WebKitGTK.
PATIENCE_AT_START = 180
EDITOR_PAGE = """<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="widgets.css"><body>
<script type="module">
import editor from "./widgets.js";
editor.render({ el: document.body, model: { get: (name) => (%s)[name], on() {}, off() {}, send() {} } });
</script>"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Page:
    def __init__(self, driver, address, folder):
        self.driver, self.address, self.folder = driver, address, folder

    def open(self, path):
        self.driver.get(self.address + path)
        self.until(lambda: self.driver.find_elements(By.CSS_SELECTOR, ".pokersol"), PATIENCE_AT_START)

    def until(self, condition, patience=PATIENCE):
        return WebDriverWait(self.driver, patience, poll_frequency=0.05).until(lambda _: condition())

    def find(self, selector):
        """The first element on show, by CSS or, for a selector that starts with a slash, by XPath."""
        by = By.XPATH if selector.startswith("/") else By.CSS_SELECTOR
        return self.until(
            lambda: next((e for e in self.driver.find_elements(by, selector) if e.is_displayed()), None)
        )

    def button(self, name):
        return self.find(f'//button[normalize-space()="{name}"]')

    def press(self, element):
        """Click, and wait for the snapshot that answers."""
        root = self.find(".pokersol")
        before = root.get_attribute("data-snapshot")
        element.click()
        self.until(lambda: root.get_attribute("data-snapshot") != before)

    def square(self, name):
        return self.find(f'.pokersol [data-square="{name}"]')

    def fits(self):
        return self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("browsers") / "site", notebooks=False)
    return folder


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request, site):
    with hosting(site) as web, request.param() as driver:
        driver.set_window_size(1200, 900)
        yield Page(driver, web.url, site)


@pytest.fixture
def page(browser, tmp_path):
    yield browser
    browser.driver.save_screenshot(tmp_path / "end.png")


def test_a_game_with_the_explainer_and_a_reload(page):
    page.open("?seed=7")
    game = ps.Game(seed=7)
    for square in game.position.legal:
        game.place(square)
        page.press(page.square(square))
        if len(game.moves) == 22:
            page.open("?seed=7")
            for name in ("Hint", "Explain", *["Next"] * 5):
                page.press(page.button(name))
                assert page.fits()
            page.press(page.button("Close"))
    assert page.find('[data-figure="Score"] b').text == str(game.score)
    # One click selects a whole seed or result code.
    page.find("code").click()
    assert page.driver.execute_script("return String(getSelection())").strip() == page.find("code").text


def test_an_exported_lesson_draws_its_maths_and_judges_an_answer(page):
    lesson = ps.Lesson(ps.Game(seed=7), title="Maths")
    lesson.ask(1, r"Work out $\frac{\binom{4}{1}}{52}$.", answer="1/13")
    lesson.export(page.folder / "lesson.html")
    page.open("lesson.html")
    page.button("Next").click()
    above, below = (page.find(f'//*[@id="reader"]//*[local-name()="mn"][.="{n}"]').rect for n in (1, 52))
    assert above["y"] + above["height"] <= below["y"] + 1
    page.find("#reader input").send_keys("4/52", Keys.ENTER)
    assert page.find(".ps-verdict").text.startswith("Right")


def test_the_homework_page_gives_a_code_that_python_marks(page):
    week = ps.homework("Week 3", problems=2, topics=["outs", "best square"], versions=3, seed=1)
    week.export(page.folder / "week.html")
    count, squares = (problem.answer for problem in week.problems("Ada Lee"))
    page.open("week.html")
    page.find("#reader input").send_keys("Ada Lee", Keys.ENTER)
    page.find(".ps-answer input").send_keys(str(count))
    page.find('[data-key="next"]').click()
    page.find('//*[text()="Problem 2 of 2"]')
    page.square(squares[0]).click()
    page.find('[data-key="next"]').click()
    [student] = week.mark(page.find("#reader code").text).students
    assert (student.name, student.score) == ("Ada Lee", 2)


def test_the_editors_boxes_grow_with_their_text(page):
    state = ps.edit(ps.Lesson(ps.Game(seed=7))).get_state(["snapshot", "_screen_name", "_beneath"])
    for name in ("widgets.js", "widgets.css"):
        shutil.copy(STATIC / name, page.folder)
    (page.folder / "editor.html").write_text(EDITOR_PAGE % json.dumps(state), encoding="utf-8")
    page.open("editor.html")
    box = page.find("textarea")
    box.send_keys(f"A line.{Keys.ENTER}" * 10)
    assert box.get_property("value").count("\n") == 10
    assert box.get_property("scrollHeight") <= box.get_property("clientHeight") + 2
