"""The site's Python, run natively: what a link opens, and what the build refuses."""

import json
import re
import subprocess
import sys
from urllib.parse import urlencode

import pytest

import pokersol_widget as ps
from pokersol_widget.site import pages
from pokersol_widget.site.host import EARLY, Host
from tests.widgets.front_end import ENDING, requests_in
from tools.site.build import build
from tools.site.folders import JS, ROOT
from tools.site.lessons import SHIPPED


class Tab:
    def __init__(self, query, kept=None):
        self.heard = []
        self.host = Host(lambda text: self.heard.append(json.loads(text)))
        self.opened = self.open(query, kept)

    def open(self, query, kept=None):
        self.host.receive(json.dumps({"visit": 1, "query": query, "kept": kept}))
        return self.heard[-1]

    def ask(self, kind, **fields):
        number = self.heard[-1]["snapshot"]["number"]
        self.host.receive(json.dumps({"visit": 1, "request": {"type": kind, "snapshot": number, **fields}}))
        return self.heard[-1]


@pytest.fixture(autouse=True)
def _shipped_lessons(monkeypatch):
    monkeypatch.setattr(pages, "LESSONS", SHIPPED)


@pytest.mark.parametrize(
    ("query", "seed"),
    [
        ("?seed=rainy+day", "rainy day"),
        ("?SEED=rainy%20day&utm_source=mail&fbclid=x", "rainy day"),
        ("?grid=fixed&amp;seed=7", 7),
        ("?seed=%E9%9B%A8+%26+%3Cb%3E", "雨 & <b>"),
    ],
)
def test_a_link_deals_the_cards_that_python_deals(query, seed):
    tab = Tab(query)
    assert tab.opened["warning"] == ""
    dealt = [tab.opened["snapshot"]["card"]]
    dealt += [tab.ask("place", square=square)["snapshot"]["card"] for square in ("A1", "A2", "A3")]
    assert dealt == [str(card) for card in ps.Game(seed).cards[:4]]


def test_a_link_sets_the_table_the_grid_and_whether_there_is_help():
    tab = Tab("?seed=7&table=English&grid=floating&help=no")
    assert tab.opened["snapshot"]["board"]["legal"] == ["E5"]
    assert "English" in json.dumps(tab.opened["snapshot"])
    assert tab.ask("hint")["snapshot"]["message"] == "This board allows no hint."


@pytest.mark.parametrize("page", ["play", "explain"])
def test_a_link_sets_a_position(page):
    snapshot = Tab("?" + urlencode({"page": page, "position": ENDING, "card": "9d"})).opened["snapshot"]
    assert (snapshot["card"], len(snapshot["board"]["cards"])) == ("9d", 22)


def test_a_link_to_the_explainer_can_name_the_square_played():
    tab = Tab(
        "?"
        + urlencode(
            {
                "page": "explain",
                "position": "Ah" + " --" * 4 + "/-- -- -- -- --" * 4,
                "card": "7c",
                "played": "B1",
            }
        )
    )
    assert "Guess first" in json.dumps(tab.opened["snapshot"])
    assert "The move played, B1," in json.dumps(tab.ask("step_by", steps=1)["snapshot"])


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("?table=french", "french"),
        ("?grid=round", "round"),
        ("?seed=", "seed is empty"),
        ("?seed=a&seed=b", "twice"),
        ("?seed=%E9%9B", "cut short"),
        ("?seed=" + "a" * 5000, "longer than"),
        ("?help=maybe", "yes, no"),
        ("?card=9d", "no position"),
        ("?position=Ah+Kh", "five rows"),
        ("?page=casino", "casino"),
        ("?lesson=../pages", "1-flush-columns"),
        ("?page=rearrange&code=PS1", "code"),
        ("?page=class&table=french", "american, english"),
    ],
)
def test_a_bad_link_gets_its_cause(query, cause):
    assert cause in Tab(query).opened["error"]


def test_the_links_in_the_docs_open():
    rows = [
        line
        for line in (ROOT / "docs/site.md").read_text(encoding="utf-8").splitlines()
        if line.startswith("| `?")
    ]
    links = [link for row in rows for link in re.findall(r"`(\?[^`…]+)`", row.split("|")[1])]
    assert len(links) > 10
    assert [link for link in links if Tab(link).opened.get("warning") != ""] == []


def test_a_misspelt_part_is_not_dropped_in_silence():
    assert "'sead'" in Tab("?sead=rainy+day").opened["warning"]


def test_every_page_opens_a_screen_that_the_front_end_can_draw():
    drawn = re.findall(r"(\w+Screen):", (JS / "src/screens.js").read_text(encoding="utf-8"))
    parts = {"position": ENDING, "card": "9d", "lesson": "1-Flush-Columns"}
    opened = [Tab("?" + urlencode({"page": page, **parts})).opened for page in pages.PAGES]
    own_view = {each["screen"] for each in opened if not {"label", "panels"} <= set(each["snapshot"])}
    assert own_view <= {*drawn, "ClassScreen"}


def test_a_link_on_a_screen_sends_the_visitor_to_its_page():
    tab = Tab("")
    games = tab.ask("tab", name="Games")["snapshot"]
    tab.ask("open", link=next(each["link"] for each in requests_in(games) if each["type"] == "open"))
    assert tab.open(tab.heard[-2]["go"])["screen"] == "PracticeScreen"


def test_a_game_is_as_it_was_after_another_page_and_after_a_reload():
    tab = Tab("")
    game = tab.ask("place", square="B2")["kept"]
    cards = tab.heard[-1]["snapshot"]["board"]["cards"]
    Tab("").ask("place", square="E5")
    tab.open("?page=odds")
    assert tab.open("")["snapshot"]["board"]["cards"] == cards
    assert Tab("", game).opened["snapshot"]["board"]["cards"] == cards


def test_a_deal_that_was_laid_out_to_rearrange_has_been_seen():
    Tab("?page=rearrange&seed=7")
    assert "seen before" in Tab("?seed=7&help=no").opened["snapshot"]["status"]


def test_a_lesson_keeps_its_place_and_its_answers_after_a_reload():
    link = "?lesson=3-which-draw-to-give-up"
    tab = Tab(link)
    while tab.heard[-1]["snapshot"]["step"].get("asks") != "number":
        tab.ask("next")
    tab.host.receive(json.dumps({"visit": 1, "request": {"type": "reveal", "snapshot": 0}}))
    before = tab.ask("answer", text="0.9")["snapshot"]
    kept = tab.ask("play_on")["kept"]
    after = Tab(link, kept).opened["snapshot"]
    assert (after["attempt"]["given"], after["attempt"]["verdict"]) == ("0.9", "wrong")
    assert after | {"number": 0} == before | {"number": 0}


def test_the_build_names_a_faulty_lesson_and_replaces_no_other_folder(tmp_path):
    (tmp_path / "notes.md").write_text("Buy milk")
    with pytest.raises(ps.PokerSolitaireError, match=r"notes\.md does not open as a lesson"):
        build(tmp_path / "site", own_lessons=tmp_path)
    with pytest.raises(ps.PokerSolitaireError, match="is not a folder"):
        build(tmp_path / "site", own_lessons=tmp_path / "absent")
    with pytest.raises(ps.PokerSolitaireError, match="other than an earlier build"):
        build(tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["notes.md"]


WITHOUT_LIBRARIES = """
import json, sys
sys.modules.update(dict.fromkeys(["numpy", "chardet", "markdown_it", "tqdm", "pokersol_widget.teaching"]))
from pokersol_widget.site.host import Host
heard = []
host = Host(lambda text: heard.append(json.loads(text)))
for message in json.load(sys.stdin):
    if "request" in message:
        message["request"]["snapshot"] = heard[-1]["snapshot"]["number"]
    assert not host.needs_libraries(json.dumps(message))
    host.receive(json.dumps({"visit": 1, **message}))
    assert not heard[-1]["snapshot"]["message"], heard[-1]["snapshot"]["message"]
"""


def test_every_request_that_does_not_wait_for_the_libraries_works_without_them():
    requests = [
        *({"type": kind} for kind in ("decline", "new_deal", "deal_today")),
        *({"type": kind, "value": True} for kind in ("four_color", "show_odds")),
        *({"type": kind, "value": "english"} for kind in ("name", "deal_seed", "table")),
        {"type": "odds_line", "line": "row 1"},
        {"type": "odds_card", "value": True},
        {"type": "odds_hand", "hand": "flush"},
        *({"type": "place", "square": str(square)} for square in ps.Board().legal),
        *({"type": "tab", "name": name} for name in ("Games", "Options", "Rules")),
        {"type": "page", "by": 1},
        *({"type": kind} for kind in ("undo", "redo", "replay")),
    ]
    assert {request["type"] for request in requests} == set(EARLY)
    messages = json.dumps([{"query": ""}, *({"request": request} for request in requests)])
    subprocess.run([sys.executable, "-c", WITHOUT_LIBRARIES], input=messages, text=True, check=True)


def test_the_last_card_gives_the_score_before_the_experts_and_a_click_in_between_counts():
    tab = Tab("?seed=7")
    for square in ps.Board().legal:
        first = tab.ask("place", square=str(square))["snapshot"]
    assert "The expert is playing" in json.dumps(first["panels"])
    tab.host.add_expert()
    lead = ps.simulate(ps.strategies.expert, deals=[ps.Game(7)]).scores[0] - first["score"]
    assert f"The expert scores {lead} points more" in json.dumps(tab.heard[-1]["snapshot"]["panels"])
    assert tab.ask("review", snapshot=first["number"])["snapshot"]["panels"][0]["key"] == "review"
