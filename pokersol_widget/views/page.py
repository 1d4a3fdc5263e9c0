"""A web page in one file, with its style, script and data inside it, so that it needs no network."""

import gzip
import json
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..engine.cards import DECK
from .board import card_shapes

#: Every export says this near its start, so that it can be told from any other page.
SIGNATURE = '<meta name="generator" content="pokersol_widget">'


def render_page(template: str, view: str, data: object = None, **values: object) -> str:
    """Fill a template that extends page.html. With ``data``, a ``view`` of js/src/entries/pages.js draws it."""
    script = None
    if data is not None:
        code = _static("pages.js")
        # Packed, the data takes a tenth of the room, and no text in it can close its element.
        packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode("ascii"), mtime=0)
        script = {
            "code": code,
            "view": view,
            "hash": b64encode(sha256(code.encode("utf-8")).digest()).decode("ascii"),
            "data": b64encode(packed).decode("ascii"),
            "digest": sha256(packed).hexdigest()[:16],
        }
    return _environment().get_template(template).render(style=_static("pages.css"), script=script, **values)


def _static(name: str) -> str:
    return files("pokersol_widget").joinpath("static", name).read_text(encoding="utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pokersol_widget", ""),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.globals.update(
        signature=SIGNATURE, cards={str(card): card for card in DECK}, shapes=card_shapes
    )
    return environment
