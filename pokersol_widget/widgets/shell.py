"""The anywidget that carries a screen: its snapshots go out in a trait, and requests come back as messages."""

from pathlib import Path
from typing import Any, Generic, TypeVar

import anywidget
import traitlets

from ..engine.watching import LOCK
from ..playing import preferences
from ..views.blocks import still
from ..views.html import paragraph
from ..views.screen import Screen
from .stand_in import show_stand_in

STATIC = Path(__file__).parent.parent / "static"

S = TypeVar("S", bound=Screen[Any])


class ScreenWidget(anywidget.AnyWidget, Generic[S]):
    """Shows any screen, and beneath it the page that a link on it has opened. A subclass adds Python's ways in."""

    # anywidget follows a path for changes, and that keeps a closed widget in memory. Text is not followed.
    _esm = (STATIC / "widgets.js").read_text(encoding="utf-8")
    _css = (STATIC / "widgets.css").read_text(encoding="utf-8")

    # The front end can overwrite even a read-only trait, so these are never read back.
    snapshot = traitlets.Dict(read_only=True).tag(sync=True)
    _screen_name = traitlets.Unicode().tag(sync=True)
    _beneath = traitlets.Dict().tag(sync=True)

    # ipywidgets 7 shows a widget by this method, which would leave out the still picture.
    _ipython_display_ = None

    #: The paragraphs under the still picture.
    _if_still: tuple[str, ...] = ("This is a still picture. Run the cell to get the live version.",)

    #: The screen beneath, the name of its page, and how many have been opened.
    _opened: Screen[Any] | None = None
    _page, _visit = "", 0

    def __init__(self, screen: S, **options: Any) -> None:
        self._screen = screen
        # A screen that names no deck has the player's.
        self._deck = {"four_color": True} if preferences.is_on("four_color") else {}
        super().__init__(_screen_name=type(screen).__name__, **options)
        self._send_snapshot()
        screen.watch(self._send_snapshot)
        screen.follow = self._open
        self.on_msg(self._receive)

    def close(self) -> None:
        # A widget whose constructor failed is closed too, when it is collected.
        if hasattr(self, "_screen"):
            self._close_beneath()
            self._screen.unwatch(self._send_snapshot)
            self._screen.close()
        super().close()

    def _picture(self) -> dict[str, str]:
        """A display bundle to stand in where widgets cannot run."""
        shown: Any = self._screen.snapshot
        return {"text/html": still(*shown["panels"])}

    def _send_snapshot(self) -> None:
        self.set_trait("snapshot", {**self._deck, **self._screen.snapshot})

    def _receive(self, _widget: object, message: object, _buffers: object = None) -> None:
        match message:
            case {"visit": self._visit, "request": request} if self._opened:
                self._opened.receive(request)
            case {"visit": self._visit, "close": True}:
                self._close_beneath()
            case {"type": _}:
                self._screen.receive(message)

    def _open(self, link: str) -> None:
        from ..site.pages import PAGES, find_page

        page, parts, _ = find_page(link)
        opened = PAGES[page](**parts)
        with self.hold_sync():
            self._close_beneath()
            self._opened, self._page, self._visit = opened, page, self._visit + 1
            opened.follow = self._open
            opened.watch(self._send_beneath)
            self._send_beneath()

    def _send_beneath(self) -> None:
        if opened := self._opened:
            names = {"page": self._page, "screen": type(opened).__name__}
            self._beneath = {"visit": self._visit, **names, "snapshot": opened.snapshot}

    def _close_beneath(self) -> None:
        if self._opened:
            self._opened.unwatch(self._send_beneath)
            self._opened.close()
            self._opened, self._beneath = None, {}

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**options)
        if bundle is None:
            return None
        with LOCK:
            picture = self._picture()
        show_stand_in(picture["text/html"])
        words = "".join(map(paragraph, self._if_still))
        return bundle[0] | picture | {"text/html": picture["text/html"] + words}, bundle[1]
