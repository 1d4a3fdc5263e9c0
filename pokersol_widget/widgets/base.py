"""What every widget shares: one numbered snapshot out, and requests that answer it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import anywidget
import traitlets

from ..engine.errors import PokerSolitaireError, quote
from ..engine.watching import LOCK

STATIC = Path(__file__).parent.parent / "static"

Json: TypeAlias = dict[str, Any]


class SnapshotWidget(anywidget.AnyWidget):
    """A widget whose front end draws ``snapshot`` and nothing else.

    A request ``{"type": "place", "snapshot": 4, "square": "C3"}`` calls ``_request_place(square="C3")``,
    if snapshot 4 is the latest. A subclass sets up its state and then calls ``_publish``.
    """

    # The front end can overwrite even a read-only trait, so this is never read back.
    snapshot = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, **options: Any) -> None:
        self._number = 0
        self._holding = False
        super().__init__(**options)
        self.on_msg(self._receive)

    def _build(self) -> Json:
        """All that the front end shows, built afresh."""
        raise NotImplementedError

    def _picture(self) -> dict[str, str]:
        """A display bundle to stand in where widgets cannot run."""
        raise NotImplementedError

    def _parts(self) -> list[object]:
        """Objects that answer some of the widget's requests, by ``_request_`` methods of their own."""
        return []

    def _publish(self, message: str = "") -> None:
        with LOCK:
            if self._holding:
                return
            try:
                self._shown = self._build()
            except Exception as error:
                if not self._number:
                    raise
                message = _describe(error)
            self._number += 1
            self.set_trait("snapshot", self._shown | {"number": self._number, "message": message})

    @contextmanager
    def _one_change(self) -> Iterator[None]:
        """Hold snapshots back while several things change, and send one at the end."""
        with LOCK:
            held, self._holding = self._holding, True
            try:
                yield
            finally:
                self._holding = held
                self._publish()

    def _receive(self, _widget: object, request: object, _buffers: object = None) -> None:
        with LOCK:
            if not isinstance(request, dict) or request.get("snapshot") != self._number:
                return
            fields = {name: value for name, value in request.items() if name not in ("type", "snapshot")}
            message = ""
            self._holding = True
            # Hosts show an exception from a handler nowhere, so each one goes on the board.
            try:
                name = f"_request_{request.get('type')}"
                owner = next((part for part in (self, *self._parts()) if hasattr(part, name)), None)
                if owner is None:
                    raise PokerSolitaireError(f"There is no request called {quote(request.get('type'))}.")
                getattr(owner, name)(**fields)
            except Exception as error:
                message = _describe(error)
            finally:
                self._holding = False
            self._publish(message)

    def _repr_mimebundle_(self, **options: Any) -> tuple[Json, Json] | None:
        bundle = super()._repr_mimebundle_(**options)
        if bundle is None:
            return None
        with LOCK:
            return bundle[0] | self._picture(), bundle[1]


def _describe(error: Exception) -> str:
    if isinstance(error, PokerSolitaireError):
        return str(error)
    return f"Something went wrong: {type(error).__name__}: {error}"
