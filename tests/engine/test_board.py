import textwrap

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import pokersol_widget as ps
from pokersol_widget.teaching.editor.actions import read_game
from pokersol_widget.teaching.lessons.parse import read_lesson

ROWS = [
    ["--", "6s", "8d", "9c", "--"],
    ["Kh", "Ks", "Kd", "2c", "2d"],
    ["--", "--", "--", "--", "--"],
    ["Jh", "Js", "Jd", "Tc", "3s"],
    ["--", "Ts", "--", "--", "--"],
]
TABLE = [f"{column}{row}" for row in range(1, 10) for column in "ABCDEFGHI"]


def typed(between=" ", empty="--", before="", after="", newline="\n", rows=ROWS):
    return newline.join(before + between.join(empty if c == "--" else c for c in row) + after for row in rows)


NUMBERED = [[str(number), *row] for number, row in enumerate(ROWS, start=1)]
SPELLINGS = {
    "plain": typed(),
    "indented": "\n" + textwrap.indent(typed(), "    ") + "\n   ",
    "indented by tabs": textwrap.indent(typed(), "\t"),
    "blank lines": typed(newline="\n\n"),
    "BOM and CRLF": "\ufeff" + typed(newline="\r\n") + "\r\n",
    "no separator": typed(""),
    "symbols": typed().replace("T", "10").replace("h", "♥️").replace("s", " ♠"),
    "a stray comma": typed().replace("Ks ", "Ks, "),
    "one line": typed(newline=" "),
    "slashes": typed(newline=" / "),
    "spreadsheet": typed("\t", "", newline="\r\n") + "\r\n",
    "spreadsheet, ends trimmed": "\n".join(row.rstrip() or "\t" for row in typed("\t", "").split("\n")),
    "spreadsheet, indented": typed("\t", "", before="\t"),
    "spreadsheet, labelled": "\tA\tB\tC\tD\tE\n" + typed("\t", "", rows=NUMBERED),
    "CSV": typed(",", ""),
    "CSV, quoted": typed('","', "", '"', '"'),
    "semicolons": typed(";", ""),
    "commas, trailing": typed(", ", after=","),
    "Python lists": typed("', '", before="['", after="'],"),
    "Markdown": "| A | B | C | D | E |\n|---|---|---|---|---|\n" + typed(" | ", "", "| ", " |"),
    "Markdown, labelled": "| | A | B | C | D | E |\n|:-|:-:|-|-|-|-|\n"
    + typed(" | ", "--", "| ", " |", rows=NUMBERED),
    "Markdown, no heading": typed(" | ", "", "| ", " |").replace("\n", "\n|---|---|---|---|---|\n", 1),
    "Markdown, blank heading": "| | | | | |\n|-|-|-|-|-|\n" + typed(" | ", "", "| ", " |"),
    "with points": typed("  ", before=" ", after="  10") + "\n  0   2 -15   0  25  62 Total\n",
    "with points, CRLF": typed(after=" 0", newline="\r\n") + "\r\n0 0 0 0 0 0 Total\r\n",
    "with the rows' points alone": typed(after=" -5"),
    "with points, in a spreadsheet": typed("\t", "", after="\t2") + "\n0\t0\t0\t0\t0\t10\tTotal",
    "fenced": f"```text\n{typed()}\n```",
    **{
        f"empty as {mark}": typed(empty=mark)
        for mark in [".", "..", "-", "_", "__", "—", "·", "?", "x", "XX", "[ ]", "*"]
    },
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_a_board_is_read_as_people_type_and_paste_it(text):
    board = ps.Board.parse(text)
    assert [[str(board[f"{column}{row}"] or "--") for column in "ABCDE"] for row in range(1, 6)] == ROWS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (typed(rows=ROWS[:4]), "4 rows"),
        (typed().replace("Ks ", ""), "Row 2, .* has 4 squares"),
        (typed(",").replace("Ks,", ""), "Row 2, .* has 4 squares"),
        (typed().replace("Ks", "Ks Qs"), "Row 2, .* has 6 squares"),
        (typed().replace("Js", "Jx"), "Row 4: .*'jx'"),
        (typed().replace("Js", "Kh"), "king of hearts .* twice"),
        ("", "0 rows"),
        (None, "not text"),
    ],
)
def test_a_bad_board_is_an_error_that_names_the_place(text, cause):
    with pytest.raises(ps.ParseError, match=cause):
        ps.Board.parse(text)


@pytest.mark.parametrize(
    ("cards", "cause"), [({"A1": "Ah"}, "E5"), ({"E5": "Ah", "A5": "2h", "F5": "3h"}, "span")]
)
def test_a_typed_floating_board_keeps_the_rules(cards, cause):
    with pytest.raises(ps.ParseError, match=cause):
        ps.Board.parse(" ".join(cards.get(square, "--") for square in TABLE))


def test_only_finished_rows_and_columns_score():
    board = ps.Board.parse(typed())
    assert board.score("american") == 25 + 10
    assert board.score("english") == 10 + 6
    assert board.place("B3", "2s").score() == 25 + 10 + 20
    assert (
        ps.Board.parse("Ah Kh Qh Jh -- /" + " -- -- -- -- -- /" * 4).score({"high card": 1, "royal": 9}) == 0
    )


def test_lines_are_named_and_hold_their_cards_in_order():
    board = ps.Board.parse(typed())
    assert list(board.lines) == [f"row {row}" for row in "12345"] + [f"column {column}" for column in "ABCDE"]
    assert board.lines["Col b"] == ("6s", "Ks", "Js", "Ts")
    assert board.lines_through("a1") == (("6s", "8d", "9c"), ("Kh", "Jh"))
    with pytest.raises(ps.PokerSolitaireError, match="no 'row 6'"):
        board.lines["row 6"]


@pytest.mark.parametrize(
    ("square", "card", "cause"),
    [
        ("B1", "Ah", "already holds the six of spades"),
        ("F1", "Ah", "off the grid"),
        ("A1", "Kh", "already on A2"),
    ],
)
def test_an_illegal_move_says_why(square, card, cause):
    with pytest.raises(ps.IllegalMoveError, match=cause):
        ps.Board.parse(typed()).place(square, card)


@pytest.mark.parametrize("text", ["3c", "C", "C0", "C10", "J1", (3, 3), None])
def test_what_is_not_a_square_is_refused(text):
    with pytest.raises(ps.ParseError, match="as in 'C3'"):
        ps.Square.parse(text)


def test_a_position_refuses_a_card_that_is_on_the_board():
    with pytest.raises(ps.PokerSolitaireError, match="king of hearts is on A2"):
        ps.Position(typed(), card="Kh")


def fits(squares):
    rows, columns = [int(name[1]) for name in squares], [ord(name[0]) for name in squares]
    return max(rows) - min(rows) < 5 and max(columns) - min(columns) < 5


@given(st.lists(st.integers(0, 80), min_size=25, max_size=25))
def test_a_floating_square_is_legal_just_when_the_cards_would_span_five_by_five(choices):
    board, placed = ps.Board(grid="floating"), {}
    for card, choice in zip(ps.Game(seed=1).cards, choices, strict=True):
        legal = [name for name in TABLE if name not in placed and fits([*placed, name])] if placed else ["E5"]
        assert list(board.legal) == legal
        if TABLE[choice] not in legal:
            with pytest.raises(ps.IllegalMoveError):
                board.place(TABLE[choice], card)
        square = legal[choice % len(legal)]
        board, placed[square] = board.place(square, card), card
        assert {name: board[name] for name in TABLE if board[name]} == placed
        top, left = min(int(name[1]) for name in placed), min(ord(name[0]) for name in placed)
        in_order = [name for name in TABLE if name in placed]
        lines = {
            f"row {row}": tuple(placed[n] for n in in_order if n[1] == str(row))
            for row in range(top, top + 5)
        }
        for column in map(chr, range(left, left + 5)):
            lines[f"column {column}"] = tuple(placed[name] for name in in_order if name[0] == column)
        assert board.lines == lines
    assert board.legal == ()
    assert board.score() == sum(ps.AMERICAN[ps.classify(cards)] for cards in lines.values())


TABLES = st.sampled_from(["american", "english", "british"]) | st.dictionaries(
    st.sampled_from(list(ps.AMERICAN)), st.integers(-1_000_000, 1_000_000)
)


@settings(max_examples=40)
@given(
    st.sampled_from(["fixed", "floating"]), st.lists(st.integers(0, 80), max_size=25), TABLES, st.booleans()
)
@example("floating", [0] * 25, {}, True)
def test_whatever_is_printed_reads_back_as_the_same_thing(grid, choices, table, has_card):
    game = ps.Game(seed=1, scoring=table, grid=grid)
    for choice in choices:
        game.place(game.position.legal[choice % len(game.position.legal)])
    position = game.position if has_card else ps.Position(game.board, None, table)
    for show in (str, repr):
        text = show(position)
        assert ps.Scoring.parse(show(game.scoring)) == game.scoring
        assert ps.Board.parse(show(game.board)) == ps.Board.parse(text) == game.board
        assert ps.Position(text) == ps.Position.parse(text) == position
        assert ps.Game(seed=2, start=text).position == ps.Game(seed=2, start=position).position
        assert read_game(text, ps.Scoring(pair=7)).positions == (position,)
        for block in (text, f"```\n{text}\n```"):
            lesson = read_lesson(f"<!-- Poker Solitaire lesson, format 2 -->\n## Game\n{block}")
            assert lesson.chapters[0].line.positions == (position,)
        with pytest.raises(ps.ParseError, match=r"game\.to_text\(\)"):
            read_game(show(game), ps.AMERICAN)
    for text in (game.to_text(), *([game.to_code()] if game.is_over else [])):
        assert read_game(text, ps.Scoring(pair=7)).positions == game.positions


@pytest.mark.parametrize(
    "text",
    [
        typed() + "\nIn hand: 9d. Table: english",
        typed(newline="\r\n") + "\r\nIN HAND:\xa09♦\r\nTable: English.\r\n",
        "In hand: nine of diamonds, table: English table\n" + typed(),
        typed(newline=" / ") + " In hand: 9d. Table: english.",
        f'ps.Position(\n    "{typed(newline=" / ")}",\n    card="9d",\n    scoring="english",\n)',
    ],
)
def test_a_position_that_was_retyped_keeps_its_card_and_table(text):
    assert read_game(text, ps.AMERICAN).positions == (ps.Position(typed(), "9d", "english"),)
    assert ps.Position(text, "2h", "american") == ps.Position(typed(), "2h")


@pytest.mark.parametrize(
    ("ending", "cause"),
    [("In hand: 9x.", "'9x'"), ("Table: french.", "'french'"), ("In hand: 9d.\nIn hand: 2h.", "twice")],
)
def test_a_card_or_table_that_cannot_be_read_is_never_dropped(ending, cause):
    with pytest.raises(ps.ParseError, match=cause):
        ps.Position.parse(f"{typed()}\n{ending}")
