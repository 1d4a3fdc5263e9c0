"""The blocks that panels are made of. ``js/src/panels/blocks.js`` draws them, and all text in them stays text."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, NotRequired, TypeAlias, TypedDict, Unpack

from ..engine.cards import Card
from .grid import LineMark, SquareMark

#: What a button asks of its screen: a ``type``, and the arguments of that type's handler.
Request: TypeAlias = dict[str, object]


class Block(TypedDict):
    """A title or some words. Every other kind of block is a subclass, with fields of its own."""

    kind: str
    text: NotRequired[str]
    badge: NotRequired[str]


class Panel(TypedDict):
    key: str
    label: str
    blocks: list[Block]


class ActionLook(TypedDict, total=False):
    #: What a screen reader calls the button, where its label would not be enough.
    name: str
    primary: bool
    pressed: bool
    off: bool
    #: Whether each click of a double click counts.
    repeat: bool


class Action(ActionLook):
    label: str
    request: Request


class RowLook(TypedDict, total=False):
    #: The length of a bar behind the first cell, from 0 to 1.
    bar: float
    request: Request
    pressed: bool
    total: bool


class Row(RowLook):
    cells: list[str]


class Cards(Block):
    label: str
    cards: list[str]


class Copy(Block):
    label: str
    primary: bool


class Buttons(Block):
    actions: list[Action]


class Table(Block):
    head: list[str]
    rows: list[Row]


class CardValue(TypedDict):
    note: str
    #: From -1 to 1.
    heat: float


class DeckLook(TypedDict, total=False):
    #: Figures to show in place of the ranks.
    values: dict[str, CardValue]
    #: The type of request that a card makes.
    pick: str


class Deck(Block, DeckLook):
    label: str
    #: "seen", "out" or "in the line". Other cards are unseen.
    states: dict[str, str]


class Scene(NamedTuple):
    """Some blocks, and the marks on the grid that go with them."""

    blocks: Sequence[Block | None]
    squares: Mapping[str, SquareMark] = {}
    lines: Mapping[str, LineMark] = {}


def panel(key: str, label: str, blocks: Iterable[Block | None]) -> Panel:
    return {"key": key, "label": label, "blocks": [block for block in blocks if block]}


def title(words: str, badge: str = "") -> Block:
    return {"kind": "title", "text": words, "badge": badge}


def text(words: str) -> Block | None:
    return {"kind": "text", "text": words} if words else None


def note(words: str) -> Block | None:
    return {"kind": "note", "text": words} if words else None


def cards(label: str, shown: Iterable[Card]) -> Cards | None:
    names = [str(card) for card in shown]
    return {"kind": "cards", "label": label, "cards": names} if names else None


def copy(label: str, words: str, *, primary: bool = False) -> Copy:
    return {"kind": "copy", "label": label, "text": words, "primary": primary}


def request(kind: str, **fields: object) -> Request:
    return {"type": kind, **fields}


def action(label: str, asks: Request, **look: Unpack[ActionLook]) -> Action:
    return {"label": label, "request": asks, **look}


def buttons(*actions: Action | None) -> Buttons:
    return {"kind": "buttons", "actions": [each for each in actions if each]}


def steps(*actions: Action) -> Buttons:
    """Back, a button for each step, and Next. The left and right arrow keys press the first and the last."""
    return {"kind": "steps", "actions": list(actions)}


def row(*cells: object, **look: Unpack[RowLook]) -> Row:
    return {"cells": [str(cell) for cell in cells], **look}


def table(head: Sequence[str], rows: Iterable[Row]) -> Table:
    return {"kind": "table", "head": list(head), "rows": list(rows)}


def deck(label: str, seen: Collection[Card], outs: Collection[Card] = (), **look: Unpack[DeckLook]) -> Deck:
    states = {str(card): "seen" for card in seen} | {str(card): "out" for card in outs}
    return {"kind": "deck", "label": label, "states": states, **look}  # type: ignore[typeddict-item]


def spoken(shown: Panel) -> str:
    """A panel's titles and sentences, for a screen reader."""
    parts = [
        ", ".join(filter(None, (block["text"], block["badge"]))) + "."
        if block["kind"] == "title"
        else block["text"]
        for block in shown["blocks"]
        if block["kind"] in ("title", "text")
    ]
    return " ".join(parts)
