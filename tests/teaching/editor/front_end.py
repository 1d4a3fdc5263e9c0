"""Standing in for the editor's front end: pressing what a snapshot shows, and reading it."""

from tests.widgets.front_end import ask


def controls(w, items=None):
    if items is None:
        items = [item for part in ("toolbar", "alerts", "panels") for item in w.snapshot[part]]
    for item in items:
        yield item
        yield from controls(w, item.get("blocks", []))


def words(w):
    return " ".join(item.get("text") or item["label"] for item in controls(w))


def send(w, kind, **fields):
    """Make a request, and give the message that comes back."""
    page = {"page": w.snapshot["page"]} if kind in ("edit", "square") else {}
    message = ask(w, kind, **page | fields)
    assert "went wrong" not in message
    return message


def press(w, label, **typed):
    """Press the first button of this name, or use the select. ``typed`` is the text that it takes."""
    request = next(
        dict(item["request"])
        for item in controls(w)
        if "request" in item and (item.get("name") or item["label"]) == label
    )
    blank = dict.fromkeys(request.pop("from", {}), "")
    return send(w, request.pop("type"), **blank | request | typed)


def go(w, page):
    assert send(w, "page", page=page) == ""


def click(w, *squares):
    return "".join(send(w, "square", **{"line" if " " in name else "square": name}) for name in squares)


def type_in(w, field, value, base=""):
    assert send(w, "set", field=field, value=value, base=base) == ""
    return w.snapshot["typed"][field]


def retype(w, label, value):
    field = next(item for item in controls(w) if item["kind"] == "field" and item["label"] == label)
    return type_in(w, field["name"], value, field["value"])
