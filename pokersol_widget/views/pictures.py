"""Pictures beside a lesson's file, carried inside its HTML so that nothing has to be fetched."""

import os
import re
from base64 import b64encode
from html import escape, unescape
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar
from urllib.parse import unquote

from ..engine.errors import PokerSolitaireError
from ..files import read_bytes
from ..wording import number

MAX_PICTURE_BYTES = 2_000_000
#: For one page or screen. A picture counts each time that it is shown, and none is read once this is reached.
MAX_TOTAL_BYTES = 20_000_000

T = TypeVar("T")

_OUTSIDE = "Put it in the lesson's own folder, and give its name alone."
_NO_ROOM = (
    f"The pictures come to more than the limit of {number(MAX_TOTAL_BYTES)} bytes. Use fewer or smaller ones."
)
_PLACEHOLDER = re.compile(r'<span data-picture="([^"]*)"( width="\d+")?>\[image(?:: ([^<]*))?\]</span>')
#: How each kind of picture starts. In an img element, an SVG can run nothing and fetch nothing.
_SIGNATURES = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    "svg+xml": rb"(?:\xef\xbb\xbf)?\s*+(?:<[?!][^>]*+>\s*+)*+<svg\b",
}


def placeholder(address: str, label: str, width: str) -> str:
    """What stands for a picture in rendered Markdown, until ``Pictures`` fills it in."""
    size = f' width="{width}"' if width else ""
    return f'<span data-picture="{escape(address)}"{size}>{label}</span>'


class Pictures:
    """Fills in the pictures of one page or screen, from a lesson's folder and the folders inside it."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._room = MAX_TOTAL_BYTES
        #: Why each picture that was left out was left out, by its name.
        self.problems: dict[str, str] = {}
        #: The pictures that were shown, relative to the folder. The site publishes these, so no other file is one.
        self.found: set[Path] = set()

    def fill(self, shown: T) -> T:
        """A copy of some HTML, or of a snapshot's dicts and lists, with the pictures in each "html" and "hint"."""
        value: Any = shown
        if isinstance(value, str):
            value = _PLACEHOLDER.sub(self._image, value)
        elif isinstance(value, list | tuple):
            value = [self.fill(item) for item in value]
        elif isinstance(value, dict):
            value = {
                key: item if isinstance(item, str) and key not in ("html", "hint") else self.fill(item)
                for key, item in value.items()
            }
        filled: T = value
        return filled

    def _image(self, found: re.Match[str]) -> str:
        name = unquote(unescape(found[1]))
        try:
            return f'<img src="{self._address(name)}" alt="{found[3] or ""}"{found[2] or ""}>'
        except PokerSolitaireError as error:
            self.problems[name] = f"The picture {name!r} is left out. {error}"
            return f'<span class="ps-unread">[{escape(self.problems[name])}]</span>'

    def _address(self, name: str) -> str:
        if self._room <= 0:
            raise PokerSolitaireError(_NO_ROOM)
        content = read_bytes(self._path(name), MAX_PICTURE_BYTES)
        self._room -= len(content)
        if len(content) > MAX_PICTURE_BYTES:
            raise PokerSolitaireError(
                f"It is over the limit of {number(MAX_PICTURE_BYTES)} bytes. Make it smaller."
            )
        for kind, signature in _SIGNATURES.items():
            if re.match(signature, content, re.DOTALL):
                self.found.add(Path(*PureWindowsPath(name).parts))
                return f"data:image/{kind};base64,{b64encode(content).decode('ascii')}"
        raise PokerSolitaireError("It is not a PNG, JPEG, GIF, WebP or SVG picture.")

    def _path(self, name: str) -> Path:
        if self._folder is None:
            raise PokerSolitaireError("Save the lesson first, in the folder that has the picture.")
        relative = PureWindowsPath(name)
        # The name is checked before the disk is touched: on Windows, even a look at \\host\x goes out to it.
        if relative.anchor or ".." in relative.parts or "\0" in name:
            raise PokerSolitaireError(_OUTSIDE)
        path = Path(os.path.realpath(self._folder.joinpath(*relative.parts)))
        if not path.is_relative_to(self._folder.resolve()):
            raise PokerSolitaireError(_OUTSIDE)
        if not os.path.isfile(path):  # noqa: PTH113 - Path's own raises on a long name
            raise PokerSolitaireError("There is no such file in the lesson's folder.")
        return path
