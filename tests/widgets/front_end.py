"""Standing in for the browser: making requests of a widget, and reading its snapshot."""

ENDING = "5h 6s 8d 9c -- / Kh Ks Kd 2c 2d / Qh Qs 4d 4c -- / Jh Js Jd Ac 3s / -- Ts Ad Tc 3c"


def ask(widget, kind, **fields):
    """Make a request by the path that a click takes, and give the message that comes back."""
    widget._handle_custom_msg({"type": kind, "snapshot": widget.snapshot["number"], **fields}, [])
    return widget.snapshot["message"]


def do(widget, kind, **fields):
    assert ask(widget, kind, **fields) == ""


def finish(widget):
    while not widget.game.is_over:
        do(widget, "place", square=widget.snapshot["board"]["legal"][0])


def panel(widget, key):
    return next((each for each in widget.snapshot["panels"] if each["key"] == key), None)


def blocks(shown, kind):
    inside = shown.get("blocks", [])
    return [
        found for block in inside for found in ([block] if block["kind"] == kind else blocks(block, kind))
    ]


def words(shown):
    return " ".join(
        f"{block['text']} {block.get('badge', '')}" for block in shown["blocks"] if "text" in block
    )


def rows(shown):
    """The first table's cells, by the first cell of each row."""
    return {row["cells"][0]: row["cells"][1:] for row in blocks(shown, "table")[0]["rows"]}


def requests_in(value):
    """Every request that the buttons in a snapshot can make."""
    if isinstance(value, dict):
        if value.get("request") and not value.get("off"):
            yield value["request"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from requests_in(item)
