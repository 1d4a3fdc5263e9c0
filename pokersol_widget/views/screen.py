"""What every screen shares: one numbered snapshot out, and requests that answer it back."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from ..engine.errors import PokerSolitaireError, quote
from ..engine.watching import LOCK, Watched

Shown = TypeVar("Shown", bound=Mapping[str, object])
Handler = TypeVar("Handler", bound=Callable[..., Any])


def never_stale(handler: Handler) -> Handler:
    """Mark a request that means the same whichever snapshot was on show, so that quick presses all count."""
    handler.never_stale = True  # type: ignore[attr-defined]
    return handler


class Screen(Watched, Generic[Shown]):
    """A screen's state. Its front end draws ``snapshot`` and nothing else, and its watchers hear of each new one.

    A request ``{"type": "place", "snapshot": 4, "square": "C3"}`` calls ``_request_place(square="C3")``,
    if snapshot 4 is the latest. A subclass sets up its state and then calls ``publish``.
    """

    def __init__(self) -> None:
        super().__init__()
        #: What ``_build`` last gave, with its ``number`` and a ``message`` that says why a request failed.
        self.snapshot: Mapping[str, object] = {}
        #: Whatever shows the screen sets this, to open the page that a ``blocks.link`` names.
        self.follow: Callable[[str], object] = lambda _link: None
        self._number = 0
        self._holding = False

    def _build(self) -> Shown:
        """All that the front end shows, built afresh."""
        raise NotImplementedError

    def _parts(self) -> list[object]:
        """Objects that answer some of the screen's requests, by ``_request_`` methods of their own."""
        return []

    def close(self) -> None:
        """Stop following whatever game or lesson is on show."""

    @never_stale
    def _request_open(self, link: str) -> None:
        self.follow(link)

    def publish(self, message: str = "") -> None:
        with LOCK:
            if self._holding:
                return
            try:
                shown: Mapping[str, object] = self._build()
            except Exception as error:
                if not self._number:
                    raise
                shown, message = self.snapshot, _describe(error)
            self._number += 1
            self.snapshot = {**shown, "number": self._number, "message": message}
            self._changed()

    def amend(self) -> None:
        """Send the snapshot again with a figure filled in. Its number stays, so a click on its way still counts."""
        with LOCK:
            self._number -= 1
            self.publish(str(self.snapshot["message"]))

    @contextmanager
    def one_change(self) -> Iterator[None]:
        """Hold snapshots back while several things change, and send one at the end."""
        with LOCK:
            held, self._holding = self._holding, True
            try:
                yield
            finally:
                self._holding = held
                self.publish()

    def accepts(self, request: Mapping[str, object]) -> bool:
        """A request that was made on an older snapshot is dropped, unless it is never stale."""
        return request.get("snapshot") == self._number or hasattr(self._handler(request), "never_stale")

    def _handler(self, request: Mapping[str, object]) -> Callable[..., object] | None:
        name = f"_request_{request.get('type')}"
        return next((getattr(part, name) for part in (self, *self._parts()) if hasattr(part, name)), None)

    def receive(self, request: object) -> None:
        """Answer a request from the front end."""
        with LOCK:
            if not isinstance(request, dict) or not self.accepts(request):
                return
            handler, message, self._holding = self._handler(request), "", True
            # A notebook does not show an exception from a handler, so each one goes on the screen.
            try:
                if handler is None:
                    raise PokerSolitaireError(f"There is no request called {quote(request.get('type'))}.")
                handler(**{key: value for key, value in request.items() if key not in ("type", "snapshot")})
            except Exception as error:
                message = _describe(error)
            finally:
                self._holding = False
            self.publish(message)


def _describe(error: Exception) -> str:
    if isinstance(error, PokerSolitaireError):
        return str(error)
    return f"Something went wrong: {type(error).__name__}: {error}"
