import itertools
import pickle
import unicodedata

import pytest

import pokersol_widget as ps


def spelled(text):
    return " ".join(map(str, ps.parse_cards(text)))


@pytest.mark.parametrize(
    "text",
    [
        *["Ts", "ts", "TS", "tS", "10s", "10S", " 10 s ", "s10", "ST", "10♠", "♠10", "T♤", "10♠️", "♠️10", "🂪"],
        *[
            "ten of spades",
            "Ten Of Spades",
            "10 of spades",
            "10 spades",
            "spade ten",
            "Spades 10",
            "tenofspades",
        ],
        *["ten_of_spades", "10-S", "the ten of spades", "\ufeffTs", "１０ｓ", "'Ts'", "10\xa0♠"],
    ],
)
def test_a_card_is_read_as_people_type_it(text):
    card = ps.Card.parse(text)
    assert (str(card), card.rank, card.suit) == ("Ts", 10, "s")


@pytest.mark.parametrize(
    "text",
    [
        *[
            "Ah Kd 10c 7s",
            "AhKd10c7s",
            "ahkdtc7s",
            "Ah,Kd;10c|7s",
            "Ah-Kd-Tc-7s",
            "Ah/Kd/Tc/7s",
            "Ah\nKd\r\nTc\t7s",
        ],
        *["['Ah', 'Kd', 'Tc', '7s']", "♥A♦K♣10♠7", "A♡ K♢ T♧ 7♤", "A❤️ K♦️ 10♣️ 7♠️", "🂱🃎🃚🂧", "hA dK cT s7"],
        "ace of hearts, king of diamonds, ten of clubs and seven of spades",
        ["Ah", ps.Card(13, "d"), "10♣", "7 of spades"],
    ],
)
def test_cards_take_any_usual_separator_or_none(text):
    assert spelled(text) == "Ah Kd Tc 7s"


def test_every_playing_card_character_is_read_as_unicode_names_it():
    read = set()
    for point in range(0x1F0A0, 0x1F0E0):
        name = unicodedata.name(chr(point), "").removeprefix("PLAYING CARD ").lower()
        if " of " in name and "knight" not in name:
            assert ps.Card.parse(chr(point)).name == name
            assert ps.Card.parse(name).name == name
            read.add(name)
    assert len(read) == 52


@pytest.mark.parametrize(
    "text", ["1h", "11h", "Ax", "A", "h", "kings", "aces", "tens", "🂬", "🃏", "joker", "Ahh"]
)
def test_what_is_not_a_card_is_quoted_in_the_error(text):
    with pytest.raises(ps.ParseError, match=text):
        ps.parse_cards(f"2c {text}")


@pytest.mark.parametrize("value", ["", "Ah Kh", None, 7, b"Ah"])
def test_one_card_means_exactly_one(value):
    with pytest.raises(ps.ParseError):
        ps.Card.parse(value)


def test_input_past_the_limit_is_refused():
    with pytest.raises(ps.ParseError, match="limit is 20,000"):
        ps.parse_cards("Ah " * 1_000_000)
    with pytest.raises(ps.ParseError, match="twice"):
        ps.parse_cards(itertools.repeat("Ah"))


@pytest.mark.parametrize(("rank", "suit"), [(1, "h"), (15, "h"), (5, "x"), (5, ""), ("A", "h")])
def test_there_are_only_52_cards(rank, suit):
    with pytest.raises(ps.PokerSolitaireError, match="No card"):
        ps.Card(rank, suit)


def test_values_are_immutable_hashable_and_equal_to_their_text():
    board = ps.Board().place("C3", "Ah")
    values = [
        ps.Card.parse("Ah"),
        ps.Square.parse("c3"),
        ps.Scoring(pair=3),
        board,
        ps.Position(board, card="2c"),
    ]
    for value, attribute in zip(values, ["rank", "row", "points", "grid", "card"], strict=True):
        twin = pickle.loads(pickle.dumps(value))
        assert {value: "found"}[twin] == "found"
        assert eval(repr(value), vars(ps)) == value
        with pytest.raises(AttributeError):
            setattr(value, attribute, 1)
    assert "A1" in board.legal
    assert "C3" not in board.legal
    assert "Kh" in values[-1].unseen
