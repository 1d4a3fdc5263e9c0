"""The blocks that screens and reports are made of.

``js/src/panels/blocks.js`` draws them live, and ``still`` as plain HTML. All text in them stays text.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from html import escape
from typing import Any, Literal, NamedTuple, NotRequired, TypeAlias, TypedDict, Unpack
from urllib.parse import urlencode

from ..engine.cards import Card
from . import html
from .grid import BoardJson, GridMarks, LineMark, SquareMark

#: What a button asks of its screen: a ``type``, and the arguments of that type's handler.
Request: TypeAlias = Mapping[str, object]
#: A ``kind``, and the fields that the function of that name gives it. Where a block may stand, None is left out.
Block: TypeAlias = Mapping[str, Any]

_MOST_STILL_ROWS = 400


class Panels(TypedDict):
    """The snapshot of a screen that needs no JavaScript of its own: panels, alone or beside a board."""

    #: What a screen reader calls the screen, and what it says of this snapshot.
    label: str
    announcement: str
    panels: list[Block]
    board: NotRequired[BoardJson]
    marks: NotRequired[GridMarks]
    #: The card in hand, and the labels and values that stand beside it.
    card: NotRequired[str]
    figures: NotRequired[list[list[str | int]]]
    #: Whether those should shrink, to make room for the panels.
    longPanel: NotRequired[bool]
    four_color: NotRequired[bool]
    #: A request for the front end to make at once, so that a long job is shown as it goes.
    next: NotRequired[Request]


class Scene(NamedTuple):
    """Some blocks, and the marks on the grid that go with them."""

    blocks: Sequence[Block | None]
    squares: Mapping[str, SquareMark] = {}
    lines: Mapping[str, LineMark] = {}


def request(kind: str, **fields: object) -> Request:
    return {"type": kind, **fields}


def link(page: str, **parts: object) -> Request:
    """The request to open one of ``site.pages``: beneath the widget in a notebook, and in its place on the site."""
    return request("open", link=urlencode({"page": page, **parts}))


def group(
    kind: Literal["panel", "warning", "beside", "gallery", "buttons", "steps", "marks"],
    *blocks: Block | None,
    label: str = "",
) -> Block:
    """The left and right arrow keys press the first and the last button of "steps"."""
    shown = [block for block in blocks if block]
    # A row is known by its field, which must keep the focus when other rows come and go.
    key = label or next((block["name"] for block in shown if block["kind"] == "field"), "")
    return {"kind": kind, "key": key, "label": label, "blocks": shown}


def panel(key: str, label: str, blocks: Iterable[Block | None]) -> Block:
    return {**group("panel", *blocks, label=label), "key": key}


def fold(key: str, label: str, blocks: Iterable[Block | None]) -> Block:
    """A panel with its label for a title. As still HTML, the title opens and closes it."""
    return {**panel(key, label, [title(label), *blocks]), "folds": True}


def buttons(*actions: Block | None, label: str = "") -> Block:
    return group("buttons", *actions, label=label)


def title(words: str, badge: str = "", *, card: Card | None = None, rest: str = "") -> Block:
    """A card follows the words after a colon, and ``rest`` follows the card."""
    more = {"card": str(card), "rest": rest} if card else {}
    return {"kind": "title", "text": words, "badge": badge, **more}


def text(words: str) -> Block | None:
    return {"kind": "text", "text": words} if words else None


def note(words: str) -> Block | None:
    return {"kind": "note", "text": words} if words else None


def summary(words: str) -> Block:
    """One line, cut short if it does not fit."""
    return {"kind": "summary", "text": words}


def in_python(words: str) -> Block:
    """What still HTML says in place of a button, with `code` in backticks. A live screen leaves it out."""
    return {"kind": "in_python", "words": words}


def cards(label: str, shown: Iterable[Card]) -> Block | None:
    names = [str(card) for card in shown]
    return {"kind": "cards", "label": label, "cards": names} if names else None


def copy(label: str, words: str, *, primary: bool = False) -> Block:
    return {"kind": "copy", "label": label, "text": words, "primary": primary}


def picture(svg: str, alt: str) -> Block:
    """The SVG goes into the page as it is, so escape any text in it. It may use the colours of theme.css."""
    return {"kind": "picture", "svg": svg, "alt": alt}


def meter(label: str, done: int, total: int) -> Block:
    return {"kind": "meter", "label": label, "done": done, "total": total}


class ActionLook(TypedDict, total=False):
    #: A tooltip, and what a screen reader calls the button, where its label would not be enough.
    name: str
    primary: bool
    pressed: bool
    expanded: bool
    off: bool
    #: Whether each click of a double click counts.
    repeat: bool


def action(label: str, asks: Request, **look: Unpack[ActionLook]) -> Block:
    return {"kind": "action", "label": label, "request": asks, **look}


def menu(label: str, asks: Request, value: str, options: Mapping[str, str]) -> Block:
    """``options`` has the words for each value. Like a tick and a box, a menu adds its ``value`` to the request."""
    pairs = [list(option) for option in options.items()]
    return {"kind": "menu", "label": label, "request": asks, "value": value, "options": pairs}


def tick(label: str, asks: Request, value: bool) -> Block:
    return {"kind": "tick", "label": label, "request": asks, "value": value}


def box(label: str, asks: Request, submit: str, *others: Block) -> Block:
    """A line to type in, a button that says ``submit`` and sends it, and any other buttons."""
    return {"kind": "box", "label": label, "request": asks, "submit": submit, "blocks": list(others)}


def field(name: str, label: str, *, rows: int | None = None, placeholder: str | None = None) -> Block:
    """The editor's text, which is kept as it is typed. With no rows, it is one line."""
    return {"kind": "field", "name": name, "label": label, "rows": rows, "placeholder": placeholder}


class RowLook(TypedDict, total=False):
    #: The length of a bar behind the first cell, from 0 to 1.
    bar: float
    request: Request | None
    pressed: bool
    total: bool


class TableRow(RowLook):
    cells: list[str]


def row(*cells: object, **look: Unpack[RowLook]) -> TableRow:
    return {"cells": [str(cell) for cell in cells], **look}


def table(
    head: Sequence[str], rows: Iterable[TableRow], *, left: Sequence[int] = (), whole: str = ""
) -> Block:
    """Columns are set right, but for the first and those in ``left``.

    If ``whole`` is the Python that gives every row, still HTML cuts a very long table short.
    """
    return {"kind": "table", "head": list(head), "rows": list(rows), "left": list(left), "whole": whole}


class CardValue(TypedDict):
    note: str
    #: From -1 to 1.
    heat: float


class DeckLook(TypedDict, total=False):
    #: Figures to show in place of the ranks.
    values: dict[str, CardValue]
    #: The type of request that a card makes.
    pick: str


def deck(label: str, seen: Collection[Card], outs: Collection[Card] = (), **look: Unpack[DeckLook]) -> Block:
    """Its ``states`` are "seen", "out" or "in the line". Other cards are unseen."""
    states = {str(card): "seen" for card in seen} | {str(card): "out" for card in outs}
    return {"kind": "deck", "label": label, "states": states, **look}


def spoken(shown: Block) -> str:
    """A panel's titles and sentences, for a screen reader."""
    parts = [
        ", ".join(filter(None, (block["text"], block["badge"]))) + "."
        if block["kind"] == "title"
        else block["text"]
        for block in shown["blocks"]
        if block["kind"] in ("title", "text")
    ]
    return " ".join(parts)


def still(*blocks: Block | None) -> str:
    """The words, tables and pictures among some blocks, as HTML that needs no script or style sheet."""
    return "".join(_still(block) for block in blocks if block)


def _still(block: Block) -> str:
    match block:
        case {"folds": True, "blocks": [_, *inside]}:
            return html.fold(block["label"], still(*inside), sum(len(one.get("rows", ())) for one in inside))
        case {"blocks": inside}:
            return f"<div>{' '.join(map(_still, inside))}</div>"
        case {"kind": "title", "text": words, "badge": badge}:
            return f'<h4 style="margin:.8em 0 .5em">{escape(f"{words}: {badge}" if badge else words)}</h4>'
        case {"kind": "note", "text": words}:
            return f'<div style="font-size:90%;opacity:.8">{html.paragraph(words)}</div>'
        case {"text": words}:
            return html.paragraph(words)
        case {"kind": "cards", "label": label, "cards": names}:
            return html.paragraph(f"{label}: {' '.join(names)}")
        case {"kind": "in_python", "words": words}:
            parts = enumerate(escape(words, quote=False).split("`"))
            return "<p>" + "".join(f"<code>{part}</code>" if at % 2 else part for at, part in parts) + "</p>"
        case {"kind": "picture", "svg": svg, "alt": alt}:
            return html.image(svg, alt)
        case {"kind": "table", "rows": rows, "whole": whole}:
            shown = [one["cells"] for one in (rows[:_MOST_STILL_ROWS] if whole else rows)]
            rest = html.paragraph(f"These are the first {len(shown)}; {whole} has them all.")
            return html.table(block["head"], shown, left=[0, *block["left"]]) + rest * (
                len(shown) < len(rows)
            )
    return ""
