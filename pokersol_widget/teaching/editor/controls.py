"""The fields, buttons and panels of the editor, as ``js/src/lesson/editor/controls.js`` draws them."""

from collections.abc import Mapping
from typing import Literal, TypedDict


class Control(TypedDict, total=False):
    #: "field", "button", "select", "title", "body", "note" or "summary"; or a group: "panel", "warning",
    #: "beside", "buttons" or "marks".
    kind: str
    label: str
    #: A field's name. One that starts with "new/" is not in the lesson, and a button submits its text.
    name: str
    #: A field's saved text, or the option that is chosen.
    value: str
    #: How the text looks to a reader, if that is not as it was typed.
    html: str
    #: In a title, a card to show after the label, and the words after that.
    card: str
    rest: str
    #: What a button or a select sends. Its "from" names the fields whose text completes it.
    request: Mapping[str, object]
    options: list[tuple[str, str]]
    attributes: Mapping[str, object]
    items: list["Control"]


def group(kind: str, *items: Control | None, label: str = "") -> Control:
    return {"kind": kind, "label": label, "items": [item for item in items if item]}


def text(kind: Literal["title", "body", "note", "summary"], label: str) -> Control:
    return {"kind": kind, "label": label}


def field(name: str, label: str, *, rows: int | None = None, placeholder: str | None = None) -> Control:
    """With no rows, it is one line."""
    attributes = {"rows": rows, "placeholder": placeholder}
    return {"kind": "field", "name": name, "label": label, "attributes": attributes}


def button(
    label: str,
    request: Mapping[str, object],
    *,
    name: str | None = None,
    primary: bool = False,
    repeats: bool = False,
    **aria: object,
) -> Control:
    """``name`` is a fuller label, for a tooltip and for screen readers. ``repeats`` lets a double click count twice.

    Other arguments are ARIA attributes, such as ``pressed``.
    """
    attributes = {"aria-label": name, "title": name, "data-primary": primary, "data-repeat": repeats}
    states = {f"aria-{state}": value for state, value in aria.items()}
    return {"kind": "button", "label": label, "request": request, "attributes": attributes | states}


def select(label: str, value: str, options: Mapping[str, str], request: Mapping[str, object]) -> Control:
    return {
        "kind": "select",
        "label": label,
        "value": value,
        "options": list(options.items()),
        "request": request,
    }


def edit(action: str, fields: Mapping[str, str] | None = None, **arguments: object) -> dict[str, object]:
    """The request for one of the ``Actions``. ``fields`` names the fields that give its other arguments."""
    return {"type": "edit", "action": action, "from": fields or {}, **arguments}
