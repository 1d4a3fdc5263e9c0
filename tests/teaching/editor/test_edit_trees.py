"""Chapters and variations, written by clicking."""

import random

import pytest

import pokersol_widget as ps
from pokersol_widget.playing import history
from tests.teaching.editor.front_end import click, controls, go, press, retype, send, words
from tests.teaching.lessons.examples import BOARD, endgame, played_in_reading_order


@pytest.fixture
def w():
    return ps.edit(ps.Lesson(endgame()))


def tree(moves):
    return [(move["card"], move["square"], *map(tree, move["variations"])) for move in moves]


def titles(w):
    return [chapter.title for chapter in w.lesson.chapters]


def test_another_square_starts_a_variation_that_further_clicks_play_out(w):
    go(w, 23)
    click(w, "E3")
    retype(w, "Comment on E3", "The other draw.")
    press(w, "Card to play", value="7c")
    click(w, "E1", "A5")
    go(w, "23.9d.E3:24")
    press(w, "? mistake")
    click(w, "A5")

    expected = ps.Lesson(endgame())
    line = expected.variation(23, "E3, 7c on E1, A5", "The other draw.")
    line.annotate(24, mark="?")
    line.variation(24, "7c on A5")
    assert w.lesson == expected
    assert tree(w.snapshot["moves"]) == [
        ("9d", "E1", [("9d", "E3"), ("7c", "E1", [("7c", "A5")]), ("7d", "A5")]),
        ("4h", "E3"),
        ("7d", "A5"),
    ]


def test_a_square_that_the_tree_has_is_gone_to_and_not_added(w):
    w.lesson.variation(23, "E3 E1", "Kept")
    before = w.lesson.content
    go(w, 23)
    assert click(w, "E1", "E3") == ""
    assert (w.snapshot["page"], w.lesson.content) == ("23.9d.E3:23", before)


def test_a_variation_past_the_dealt_cards_waits_for_a_card():
    w = ps.edit(ps.Lesson(ps.Position(BOARD, "9d")))
    go(w, 23)
    press(w, "Add variation")
    assert "Choose the card" in click(w, "E3", "E1")
    press(w, "Card to play", value="7c")
    assert click(w, "E1") == ""


def test_removing_a_variations_move_keeps_the_others_from_that_board_and_can_be_undone(w):
    line = w.lesson.variation(23, "E3 E1 A5")
    line.variation(24, "A5 E1", "Kept")
    before = w.lesson.content
    go(w, "23.9d.E3:24")
    press(w, "Remove from here")
    expected = ps.Lesson(endgame())
    expected.variation(23, "E3 A5 E1").annotate(24, "Kept")
    assert w.lesson == expected
    go(w, "23.9d.E3:23")
    press(w, "Remove from here")
    assert (w.snapshot["page"], dict(w.lesson.notes)) == ("23", {})
    w.undo()
    w.undo()
    assert w.lesson.content == before


def test_a_click_on_a_board_that_has_since_changed_does_nothing(w):
    go(w, 23)
    click(w, "E3")
    assert "nothing was done" in send(w, "square", page="23", square="A5")
    assert len(w.lesson.notes[23].branches) == 1


def test_a_chapter_comes_from_a_board_a_code_a_past_game_or_the_position_in_view(w):
    game = played_in_reading_order()
    history.add(game, counts=False)
    go(w, 24)
    for label, typed in (
        ("The position in view", {}),
        ("Use this", {"text": BOARD}),
        ("Use this", {"text": game.to_code()}),
        (None, {}),
    ):
        press(w, "Add chapter")
        past = next(
            item["label"] for item in controls(w) if item.get("label", "").startswith(f"{game.score} points")
        )
        assert press(w, label or past, **typed) == ""
    _, in_view, board, code, past = w.lesson.chapters
    assert in_view.position(24) == w.lesson.position(24)
    assert board.position(23).board == ps.Board.parse(BOARD)
    assert code.position(25) == past.position(25) == game.positions[24]
    assert w.snapshot["page"] == "c5:start"


def test_a_bad_board_adds_no_chapter_and_keeps_its_form_open(w):
    press(w, "Add chapter")
    assert press(w, "Use this", text="Ah Ah -- -- --")
    assert (len(w.lesson.chapters), w.snapshot["used"]) == (1, [])
    assert "A new chapter" in words(w)


def test_chapters_are_written_reordered_and_removed_with_undo(w, tmp_path):
    w.save_as(tmp_path / "a.md")
    for title in ("Two", "Three"):
        w.lesson.add_chapter(endgame("E3"), title)
    go(w, "c3:23")
    retype(w, "Comment", "In the third")
    go(w, "c3:start")
    press(w, "Move earlier")
    assert (titles(w)[1:], w.snapshot["page"]) == (["Three", "Two"], "c2:start")
    press(w, "Remove chapter")
    assert titles(w)[1:] == ["Two"]
    go(w, "start")
    press(w, "Undo")
    assert (w.lesson.chapters[1].notes[23].comment, w.snapshot["page"]) == ("In the third", "c2:start")
    press(w, "Undo")
    assert (titles(w)[1:], w.snapshot["page"]) == (["Two", "Three"], "c3:start")
    assert ps.Lesson.load(w.path) == w.lesson


def test_the_preview_opens_and_closes_on_a_variations_move(w):
    w.lesson.add_chapter(endgame(), "Again").variation(23, "E3 E1")
    go(w, "c2:23.9d.E3:24")
    press(w, "Preview")
    assert w.snapshot["preview"]["step"]["square"] == "E1"
    send(w, "back")
    press(w, "Preview")
    assert w.snapshot["page"] == "c2:23.9d.E3:23"


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_clicks_leaves_a_lesson_that_its_file_holds_and_undo_unwinds(w, seed, tmp_path):
    def pages(moves):
        return [
            page
            for move in moves
            for page in (move["page"], *(p for one in move["variations"] for p in pages(one)))
        ]

    rng, first = random.Random(seed), w.lesson.content
    w.save_as(tmp_path / "a.md")
    for _ in range(150):
        buttons = [item for item in controls(w) if item["kind"] == "action"]
        labels = [item.get("name") or item["label"] for item in buttons]
        draw = rng.random()
        if draw < 0.2:
            go(w, rng.choice([w.snapshot["start"], "end", *pages(w.snapshot["moves"])]))
        elif draw < 0.5 and w.snapshot["board"]["legal"]:
            click(w, rng.choice(w.snapshot["board"]["legal"]))
        else:
            press(w, rng.choice([one for one in labels if not one.startswith(("File", "Empty", "Draft"))]))
    assert ps.Lesson.load(w.path) == w.lesson
    while "no change" not in press(w, "Undo"):
        pass
    assert w.lesson.content == first
