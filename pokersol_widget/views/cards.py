"""Cards as SVG, from the art that the live widgets use too."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from ..engine.cards import Card
from .html import image

WIDTH = 60
HEIGHT = 84


@cache
def _art() -> Any:
    return json.loads(files(__package__).joinpath("card_art.json").read_text(encoding="utf-8"))


def card_shapes(card: Card, *, four_color: bool = False) -> str:
    """A card's face, as SVG shapes that fill a box of ``WIDTH`` by ``HEIGHT``."""
    art = _art()
    letter = str(card)[0]
    court = art["courts"].get(letter, "")
    return str(art["template"]).format(
        ink=art["fourInks" if four_color else "inks"][card.suit],
        rank=art["ranks"][letter],
        pip=art["pips"][card.suit],
        court=court,
        place=art["places"]["court" if court else "plain"],
    )


def svg(width: float, height: float, shapes: str, *, scale: float = 1) -> str:
    """A whole SVG document round some shapes."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width * scale:g}" height="{height * scale:g}" '
        f'font-family="system-ui,sans-serif">{shapes}</svg>'
    )


def cards_html(cards: Iterable[Card]) -> str:
    """A row of small cards."""
    row = list(cards)
    step = WIDTH + 6
    shapes = "".join(
        f'<g transform="translate({at * step})">{card_shapes(card)}</g>' for at, card in enumerate(row)
    )
    return image(svg(step * len(row), HEIGHT, shapes, scale=0.7), ", ".join(card.name for card in row))
