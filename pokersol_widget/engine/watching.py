"""How the things that change, games and lessons, tell the screens that show them."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from weakref import WeakMethod

#: Held during every change. Some kernels handle clicks on one thread while a cell runs on another.
#: Games and screens call each other, so they share one lock. With a lock each, they could deadlock.
LOCK = threading.RLock()


class Watched:
    def __init__(self) -> None:
        self._watchers: list[WeakMethod[Callable[[], None]]] = []

    def watch(self, method: Callable[[], None]) -> None:
        """Call a bound method after each change, for as long as its object lives."""
        with LOCK:
            self._watchers.append(WeakMethod(method))

    def unwatch(self, method: Callable[[], None]) -> None:
        with LOCK:
            self._watchers = [watcher for watcher in self._watchers if watcher() not in (None, method)]

    def _changed(self) -> None:
        """Tell every watcher, even if one raises: the change has been made."""
        with ExitStack() as calls:
            for watcher in reversed(self._watchers):
                if method := watcher():
                    calls.callback(method)
