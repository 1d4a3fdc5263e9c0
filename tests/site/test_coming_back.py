"""What a visitor finds after a reload, which is a new ``Tab``, and on the way back to a page."""

import json

import pytest

import pokersol_widget as ps
from tests.site.test_links import Tab
from tests.widgets.front_end import do


def panels(message):
    return [panel["key"] for panel in message["snapshot"]["panels"]]


def test_every_option_is_kept_and_the_deck_is_the_same_on_every_page():
    tab = Tab("?seed=1")
    tab.open("")
    for name in ("four_color", "show_odds", "coach"):
        tab.ask(name, value=True)
    tab.ask("table", value="english")
    tab.ask("new_deal", value="floating")
    back = Tab("").opened
    assert panels(back) == ["coach", "odds"]
    assert "English" in back["snapshot"]["status"]
    assert back["snapshot"]["board"]["grid"] == "floating"
    for link in ("", "?seed=1", "?page=odds", "?topic=outs"):
        assert tab.open(link)["snapshot"]["four_color"]


@pytest.mark.parametrize("link", ["?seed=7", "?help=no", "?table=american&grid=fixed"])
def test_a_shared_link_gives_everyone_the_same_table_and_grid(link):
    tab = Tab("")
    tab.ask("coach", value=True)
    tab.ask("table", value="english")
    tab.ask("new_deal", value="floating")
    shown = Tab(link).opened["snapshot"]
    assert ("American" in shown["status"], shown["board"]["grid"]) == (True, "fixed")


def test_the_coach_of_another_tab_does_not_cost_a_game_its_best():
    game = Tab("").ask("place", square="A1")["kept"]
    Tab("").ask("coach", value=True)
    back = Tab("", game).opened
    assert (back["snapshot"]["left"], panels(back), back["snapshot"]["status"]) == (24, [], "American table.")


def test_practice_keeps_its_subject_and_a_link_opens_the_subject_that_it_names():
    link = "?page=practice&topic=my+mistakes"
    tab = Tab(link)
    address = tab.ask("subject", value="outs")["snapshot"]["address"]
    assert tab.open(link)["snapshot"]["subject"] == "my mistakes"
    assert [Tab(each).opened["snapshot"]["subject"] for each in (address, "?page=practice")] == ["outs"] * 2


def test_rearrange_keeps_its_cards_and_its_swaps():
    tab = Tab("?page=rearrange")
    first = tab.opened["snapshot"]["board"]["cards"]
    for square in ("A1", "B1", "C1", "D1"):
        tab.ask("square", square=square)
    tab.ask("undo")
    tab.ask("square", square="E5")
    last = tab.ask("close")
    back = Tab(last["snapshot"]["address"], last["kept"]).opened["snapshot"]
    assert back["board"]["cards"] == first | {"A1": first["B1"], "B1": first["A1"]}
    assert "squares" not in back["marks"]


def test_only_a_notebooks_rules_speak_of_cells():
    do(w := ps.play(), "tab", name="Rules")
    assert "its cell" in json.dumps(w.snapshot)
    assert "its cell" not in json.dumps(Tab("").ask("tab", name="Rules"))


@pytest.mark.parametrize("heading", ["Colour,Animal,Code", ""])
def test_the_teach_page_asks_for_no_python_and_its_advice_works(heading):
    game = ps.Game(7)
    for square in ps.Board().legal:
        game.place(square)
    tab, code = Tab("?page=class"), game.to_code()
    said = tab.ask("collect", text=f"{heading}\nAda,cat,{code}\nBo,dog,{code}")["snapshot"]["message"]
    assert "headed Name and Code" in said
    assert "=" not in said
    assert tab.ask("collect", text=f"Name,Code\nAda,{code}")["snapshot"]["report"]
