"""The blocks that panels are made of. ``js/src/blocks.js`` draws them, and all text in them stays text."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..engine.cards import Card
from ..widgets.base import Json


class Scene(NamedTuple):
    """Some blocks, and the marks on the grid that go with them."""

    blocks: Sequence[Json | None]
    squares: Mapping[str, Json] = {}
    lines: Mapping[str, Json] = {}


def panel(key: str, label: str, blocks: Iterable[Json | None]) -> Json:
    return {"key": key, "label": label, "blocks": [block for block in blocks if block]}


def title(words: str, badge: str = "") -> Json:
    return {"kind": "title", "text": words, "badge": badge}


def text(words: str) -> Json | None:
    return {"kind": "text", "text": words} if words else None


def note(words: str) -> Json | None:
    return {"kind": "note", "text": words} if words else None


def cards(label: str, shown: Iterable[Card]) -> Json | None:
    names = [str(card) for card in shown]
    return {"kind": "cards", "label": label, "cards": names} if names else None


def copy(label: str, words: str) -> Json:
    return {"kind": "copy", "label": label, "text": words}


def request(kind: str, **fields: object) -> Json:
    return {"type": kind, **fields}


def action(label: str, asks: Json, **look: object) -> Json:
    """A button. Its look may have ``name``, ``primary``, ``pressed``, ``off`` and ``repeat``."""
    return {"label": label, "request": asks, **look}


def buttons(*actions: Json | None) -> Json:
    return {"kind": "buttons", "actions": [each for each in actions if each]}


def row(*cells: object, **look: object) -> Json:
    """A table's row. Its look may have ``bar`` (0 to 1), ``request``, ``pressed`` and ``total``."""
    return {"cells": [str(cell) for cell in cells], **look}


def table(head: Sequence[str], rows: Iterable[Json]) -> Json:
    return {"kind": "table", "head": list(head), "rows": list(rows)}


def deck(label: str, seen: Collection[Card], outs: Collection[Card] = (), **extras: object) -> Json:
    states = {str(card): "seen" for card in seen} | {str(card): "out" for card in outs}
    return {"kind": "deck", "label": label, "states": states, **extras}


def spoken(shown: Json) -> str:
    """A panel's titles and sentences, for a screen reader."""
    parts = [
        ", ".join(filter(None, (block["text"], block["badge"]))) + "."
        if block["kind"] == "title"
        else block["text"]
        for block in shown["blocks"]
        if block["kind"] in ("title", "text")
    ]
    return " ".join(parts)
