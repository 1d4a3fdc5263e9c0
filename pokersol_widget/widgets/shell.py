"""The anywidget that carries a screen: its snapshots go out in a trait, and requests come back as messages."""

from pathlib import Path
from typing import Any, Generic, TypeVar

import anywidget
import traitlets

from ..engine.watching import LOCK
from ..views.html import paragraph
from ..views.screen import Screen

STATIC = Path(__file__).parent.parent / "static"
_STILL = "This is a still picture. Run the cell to get the live version."

S = TypeVar("S", bound=Screen[Any])


class ScreenWidget(anywidget.AnyWidget, Generic[S]):
    # The front end can overwrite even a read-only trait, so this is never read back.
    snapshot = traitlets.Dict(read_only=True).tag(sync=True)

    # ipywidgets 7 shows a widget by this method, which would leave out the still picture.
    _ipython_display_ = None

    def __init_subclass__(cls, **options: Any) -> None:
        # anywidget follows a path for changes, and that keeps a closed widget in memory. Text is not followed.
        for name in ("_esm", "_css"):
            if isinstance(bundle := vars(cls).get(name), Path):
                setattr(cls, name, bundle.read_text(encoding="utf-8"))
        super().__init_subclass__(**options)

    def __init__(self, screen: S, **options: Any) -> None:
        self._screen = screen
        super().__init__(**options)
        self._send_snapshot()
        screen.watch(self._send_snapshot)
        self.on_msg(self._receive)

    def close(self) -> None:
        # A widget whose constructor failed is closed too, when it is collected.
        if hasattr(self, "_screen"):
            self._screen.unwatch(self._send_snapshot)
            self._screen.close()
        super().close()

    def _picture(self) -> dict[str, str]:
        """A display bundle to stand in where widgets cannot run."""
        raise NotImplementedError

    def _send_snapshot(self) -> None:
        self.set_trait("snapshot", self._screen.snapshot)

    def _receive(self, _widget: object, request: object, _buffers: object = None) -> None:
        self._screen.receive(request)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**options)
        if bundle is None:
            return None
        with LOCK:
            picture = self._picture()
        return bundle[0] | picture | {"text/html": picture["text/html"] + paragraph(_STILL)}, bundle[1]
