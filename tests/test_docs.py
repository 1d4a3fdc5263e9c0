"""The Python in the docs runs, and their links lead somewhere. Examples with prompts run as doctests."""

import re
from pathlib import Path

import pytest

import pokersol_widget as ps

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    blocks = re.findall(
        r"^( *)```python\n(.*?)^\1```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )
    return [re.sub(f"(?m)^{indent}", "", code) for indent, code in blocks if ">>>" not in code]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.stem)
def test_a_pages_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = ps.simulate(ps.strategies.greedy, deals=[ps.Game(seed="stats 101")]).best_game
    Path("responses.csv").write_text(f"Name,Result code\nAda,{game.to_code()}\n")
    names = {"ps": ps}
    for code in examples(page):
        # Thousands of games show no more than twenty do that an example runs.
        exec(re.sub(r"games=[\d_]{3,}", "games=20", code), names)
    assert names.keys() - {"ps", "__builtins__"}


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_pages_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_every_public_name_is_on_the_api_page():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in ps.__all__ if not re.search(rf"ps\.{name}\b", page)] == []
