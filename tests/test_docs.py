"""The Python in the docs gives the right results, and their links lead somewhere.

Examples with prompts run as doctests. The others run here, a page at a time. A page either asserts its own results, or
has a check below, which is given the variables that its examples made and what they printed.
"""

import re
from pathlib import Path
from statistics import mean

import pytest

import pokersol_widget as ps

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
#: An example that asks for hundreds of games or more plays this many.
GAMES = 20


def examples(page):
    blocks = re.findall(
        r"^( *)```python\n(.*?)^\1```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )
    return [re.sub(f"(?m)^{indent}", "", code) for indent, code in blocks if ">>>" not in code]


def played(strategy, seed):
    game = ps.Game(seed)
    while not game.is_over:
        game.place(strategy(game.position))
    return game


def adas_game():
    return played(ps.strategies.greedy, "stats 101")


def check_api(names, printed):
    game = names["w"].game
    assert (game.scoring, game.grid, game.board["E5"]) == (ps.ENGLISH, "floating", ps.Game(7).cards[0])


def check_class_report(names, printed):
    assert names["report"].to_frame()[["name", "score"]].to_numpy().tolist() == [["Ada", adas_game().score]]


def check_teaching(names, printed):
    check_class_report(names, printed)
    problems = ps.Homework.load("week1.json").problems("ada@example.org")
    assert sorted(problem.topic for problem in problems) == ["out comes"] * 2 + ["random line"] * 2
    assert "ada@example.org" not in Path("week1.html").read_text(encoding="utf-8")


def check_lessons(names, printed):
    assert ps.Lesson.load("draws.md").title == "Three draws"
    assert "53/203" in Path("draws.md").read_text(encoding="utf-8")
    assert "Where does the nine go?" in Path("draws.html").read_text(encoding="utf-8")


def check_simulation(names, printed):
    mine, greedy = (
        [played(each, f"1/{n}").score for n in range(GAMES)] for each in (names["mine"], ps.strategies.greedy)
    )
    assert names["run"].scores.tolist() == mine
    assert f"mine averaged {mean(greedy) - mean(mine):.1f} points less than greedy" in printed


CHECKS = {
    "api": check_api,
    "lessons": check_lessons,
    "simulation": check_simulation,
    "teaching": check_teaching,
}


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.stem)
def test_a_pages_examples_give_the_right_results(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("responses.csv").write_text(f"Name,Result code\nAda,{adas_game().to_code()}\n")
    Path("gradebook.csv").write_text("First name,Last name,Email address\nAda,Lee,ada@example.org\n")
    names = {"ps": ps}
    for code in examples(page):
        exec(re.sub(r"games=[\d_]{3,}", f"games={GAMES}", code), names)
    if page.stem in CHECKS:
        CHECKS[page.stem](names, capsys.readouterr().out)
    else:
        assert re.search(r"(?m)^assert ", "".join(examples(page))), "Assert a result there, or add to CHECKS."


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_pages_links_lead_somewhere(page):
    # What looks like a link inside code is only an example of one.
    prose = re.sub(r"(?s)(`+).+?\1", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_every_public_name_is_on_the_api_page():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in ps.__all__ if not re.search(rf"ps\.{name}\b", page)] == []


def test_the_six_week_plan_sets_every_topic_and_names_only_real_labs():
    weeks = re.findall(r"(?m)^\| \d \|(.*)\|(.*)\|$", (ROOT / "docs/teaching.md").read_text(encoding="utf-8"))
    labs, topics = (set(re.findall(r"`(.+?)`", "".join(column))) for column in zip(*weeks, strict=True))
    assert len(weeks) == len(labs) == 6
    assert labs <= {path.stem for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert topics == set(ps.topics)
