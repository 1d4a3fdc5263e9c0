from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image

import pokersol_widget as ps
from tests.widgets.front_end import ENDING

POSITION = ps.Position(ENDING, card="9d")


def texts(figure):
    return [element.text for element in fromstring(figure.svg).iter("{http://www.w3.org/2000/svg}text")]


def colour(path, x, y):
    """The colour at a point given in the drawing's own units."""
    with Image.open(path) as picture:
        return picture.convert("RGB").getpixel((3 * x, 3 * y))


def test_a_hint_shows_each_squares_value_and_notes_stay_text():
    # 49579/406, 97467/812 and 46439/406.
    assert {"122.1", "120.0", "114.4"} <= set(texts(ps.diagram(ps.hint(POSITION))))
    assert {"<b>&$x$", "a 7?", "3"} <= set(
        texts(ps.diagram(POSITION, notes={"e1": "<b>&$x$", "Row 1": "a 7?", "B2": 3}))
    )


def test_a_png_has_the_cards_the_background_and_the_highlight_in_their_places(tmp_path):
    felt, white = tmp_path / "felt.PNG", tmp_path / "white.png"
    ps.diagram(POSITION, highlight="row 5, E1", notes={"E3": r"$\x$"}).save(felt)
    ps.diagram(POSITION, background="white").save(white)
    heart_on_a1, spade_on_b1, empty_a5, empty_e3, edge = (62, 90), (130, 90), (62, 440), (334, 225), (3, 250)
    assert colour(felt, *heart_on_a1) == colour(white, *heart_on_a1) == (0xC8, 0x20, 0x2F)
    assert colour(felt, *spade_on_b1) == (0x1B, 0x21, 0x27)
    assert colour(felt, *empty_a5) != colour(felt, *empty_e3)
    assert colour(white, *edge) == (255, 255, 255) != colour(felt, *edge)


def test_each_kind_of_file_is_what_its_name_says(tmp_path):
    game = ps.Game(seed=7, grid="floating")
    for name, start in {"a.svg": b"<svg", "a.pdf": b"%PDF", "a.png": b"\x89PNG"}.items():
        ps.diagram(game).save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    with pytest.raises(ps.PokerSolitaireError, match=r"\.svg, \.png or \.pdf"):
        ps.diagram(game).save(tmp_path / "a.jpg")
    assert not (tmp_path / "a.jpg").exists()
    assert not game.assisted


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"highlight": ["row 6"]}, "'row 6' is off the grid"),
        ({"highlight": "F1"}, "'F1' is off the grid"),
        ({"highlight": ["middle"]}, "not a square or a line"),
        ({"notes": {"E1": "far too long for a square"}}, "12"),
        ({"notes": ["E1"]}, "dict"),
        ({"background": "blue"}, "'white'"),
    ],
)
def test_what_cannot_be_drawn_is_named(options, cause):
    with pytest.raises(ps.PokerSolitaireError, match=cause):
        ps.diagram(POSITION, **options)
