import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokersol_widget as ps
from pokersol_widget.engine.formats import checked_code

FOUR_HEARTS = "Ah Kh Qh Jh -- /" + " -- -- -- -- -- /" * 4
CHARACTERS = "23456789BCDFGHJKMNPQRSTVWXZ"


def finished(game, choose=min):
    while not game.is_over:
        game.place(choose(game.position.legal))
    return game


def facts(game):
    return game.start, game.moves, game.scoring, game.grid, game.assisted, game.seen_before, game.score


def assisted_from_a_board():
    game = ps.Game(seed=7, scoring="pair=1, flush=-4", start=FOUR_HEARTS)
    game.mark_assisted()
    return finished(game)


# Codes that have been handed out. These may never change.
FORMAT_1 = {
    "PS12222222222222222222DK3KH9Q4X4XVTF939P5DCNCZJP5BV37JD3DK": finished(ps.Game(seed=7)),
    "PS12MJ8X6Z7BQH269T4HT72VGRQM53DG4RWCZJFMXPM98J3W8BWWX54RGB": finished(
        ps.Game(seed=7, scoring="english", grid="floating"), max
    ),
    "PS12MJ8X6Z7BQH269T4HV8QDJHKQ5QV3F92HVS72QN5RCBJP5BV3TXRKGD": finished(
        ps.Game(seed=7, scoring="british")
    ),
    "PS1FMWF8B4XZ5RP37RHNBTVHPW69W6V7HZ3HD492VQW8D35RN72Q4TXB46VZXQ": assisted_from_a_board(),
}
FORMAT_2 = {
    "PS2222223S3JVQRT2WHNQT2N4ZPFFBXTJSFPV8BMHRGGT99MM82HWXRXGB": "Ada Lee",
    "PS2QQRQQQGRH49P4DFG6ZR57WWWNR3X2GV2GJ8ZW9DT7Z4H3C5NNNN5PR8T": "李明 Zoë",
}
FORMAT_3 = {
    "PS3222223S3JVQRT2WHNQT2N4ZPFFBXTJSFPV8BMHRGGT99MM82HJM8NGT": "Ada Lee",
    "PS3222222222222222225Q4RWVZ46S43DXJRT6QV47FPNP4TJXFHRR2GPH": "",
}
CODE = list(FORMAT_1)[1]


@pytest.mark.parametrize("code", FORMAT_1)
def test_released_codes_keep_their_meaning(code):
    assert facts(ps.Game.from_code(code)) == facts(FORMAT_1[code])
    assert FORMAT_1[code].to_code() == code


@given(
    seed=st.integers(0, 10**6),
    grid=st.sampled_from(["fixed", "floating"]),
    laid=st.sampled_from([0, 0, 1, 12, 24, 25]),
    assisted=st.booleans(),
    scoring=st.sampled_from(["american", "english", "british"])
    | st.dictionaries(st.sampled_from(list(ps.Hand)), st.integers(-(10**6), 10**6)),
)
def test_a_code_is_one_word_that_gives_back_the_game(seed, grid, laid, assisted, scoring):
    choose = random.Random(seed).choice
    start = finished(ps.Game(seed=seed, grid=grid), choose).positions[laid].board
    game = ps.Game(seed=seed + 1, scoring=scoring, start=start)
    if assisted:
        game.mark_assisted()
    code = finished(game, choose).to_code()
    assert re.fullmatch(f"PS1[{CHARACTERS}]+", code)
    assert len(code) == 58 or game.scoring.name == "custom"
    assert facts(ps.Game.from_code(code)) == facts(game)


@pytest.mark.parametrize("points", [0, 10**6, -(10**6)])
def test_the_most_extreme_tables_fit(points):
    game = finished(ps.Game(seed=1, scoring=dict.fromkeys(ps.Hand, points), grid="floating"), max)
    assert ps.Game.from_code(game.to_code()).score == 10 * points


@pytest.mark.parametrize(
    "pasted",
    [
        CODE.lower(),
        CODE.capitalize(),
        f" “{CODE}”.\n",
        f"`{CODE}`",
        f"{CODE[:30]}-\n{CODE[30:]}",
        f"\u200e{CODE[:9]}\u00ad{CODE[9:]}",
        "".join(chr(ord(character) + 0xFEE0) for character in CODE),
    ],
)
def test_a_code_survives_being_pasted(pasted):
    assert ps.Game.from_code(pasted).to_code() == CODE


@pytest.mark.parametrize("code", [*FORMAT_1, *FORMAT_2, *FORMAT_3])
def test_every_wrong_missing_extra_or_swapped_character_is_caught(code):
    slips = set()
    for at in range(len(code)):
        before, here, after = code[:at], code[at], code[at + 1 :]
        slips |= {before + after, before + after[:1] + here + after[1:]}
        for other in CHARACTERS + "0O":
            slips |= {before + other + after, before + here + other + after}
    assert [slip for slip in slips if checked_code.contents_if_valid(slip)] == [code]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "not a result code"),
        (CODE[:40], "40 characters"),
        (CODE * 3, "more than any code"),
        (CODE[:-1] + "O", "no code has 'O'"),
        (CODE[:-1] + "Z", "checksum"),
        ("PS2" + CODE[3:], "checksum"),
        ("PS4" + CODE[3:], "format 4.*upgrade"),
        (checked_code.pack("PSH1", "Ada", 7), "homework code"),
        (None, "not text"),
        ("PS1" + "2" * 30_000, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_code_is_refused_with_its_cause(text, cause):
    with pytest.raises(ps.ParseError, match=cause):
        ps.Game.from_code(text)


def test_a_right_checksum_does_not_make_a_game_legal():
    # The frame digit says floating, from A1, and every pick is the first: the first card is not on E5.
    with pytest.raises(ps.ParseError, match="not hold a legal game"):
        ps.Game.from_code(checked_code.pack("PS1", "", 2))


def test_an_unfinished_game_has_no_code():
    with pytest.raises(ps.PokerSolitaireError, match="25 cards still to place"):
        ps.Game(seed=7).to_code()


@pytest.mark.parametrize(("code", "name"), FORMAT_2.items())
def test_released_codes_with_a_name_keep_their_meaning(code, name):
    game = finished(ps.Game(seed=7))
    assert (facts(ps.Game.from_code(code)), checked_code.unpack(code).name) == (facts(game), name)
    assert game.to_code(name=name) == code


@pytest.mark.parametrize(("code", "name"), FORMAT_3.items())
def test_a_code_says_that_its_deal_was_seen_before(code, name):
    game = ps.Game(seed=7)
    game.mark_seen_before()
    finished(game)
    assert ps.Game.from_code(code).seen_before
    assert (facts(ps.Game.from_code(code)), checked_code.unpack(code).name) == (facts(game), name)
    assert game.to_code(name=name) == code


@pytest.mark.parametrize("name", ["007", "=1+1", "محمد", "می\u200cخواهم", "𠮷" * 60, "Bo (he/him): x"])
def test_a_name_in_any_script_fits_beside_the_longest_table(name):
    game = finished(ps.Game(seed=1, scoring=dict.fromkeys(ps.Hand, 10**6), grid="floating"), max)
    code = game.to_code(name=f" {name}\n")
    assert re.fullmatch(f"PS2[{CHARACTERS}]+", code)
    assert (facts(ps.Game.from_code(code)), checked_code.unpack(code).name) == (facts(game), name)


def test_a_blank_name_is_no_name():
    assert FORMAT_1[CODE].to_code(name=" \u200b") == CODE


@pytest.mark.parametrize(
    ("name", "cause"),
    [("x" * 61, "61 characters.*60"), (7, "as text"), ("a\x07", "shown"), ("\ud800", "shown")],
)
def test_a_name_that_cannot_be_held_is_refused(name, cause):
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        FORMAT_1[CODE].to_code(name=name)
