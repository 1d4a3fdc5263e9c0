"""The progress bar of every long job. It is plain text, since a finished widget breaks a saved notebook."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

#: A job shows its progress once it has lasted this long.
QUIET_SECONDS = 2.0


@contextmanager
def progress_bar(
    label: str, total: int, unit: str, *, quiet: bool = False
) -> Iterator[Callable[[int], object]]:
    """Give a function to call with each amount of work done. The bar goes away when the block ends.

    Nothing is shown if ``TQDM_DISABLE`` is set, or where tqdm is not installed.
    """
    bar_class = None if quiet or os.environ.get("TQDM_DISABLE") else _bar_class()
    if bar_class is None:
        yield lambda _amount: None
        return
    options = {
        "unit": f" {unit}",
        "delay": QUIET_SECONDS,
        "leave": False,
        "disable": False,
        "miniters": 1,
        "mininterval": 0.25,
    }
    with closing(_NotebookLine()) as line:
        in_notebook = {"file": line, "ncols": 90, "ascii": False} if _in_notebook() else {}
        with bar_class(desc=label, total=total, **options, **in_notebook) as bar:
            yield bar.update


def with_progress(items: Sequence[T], label: str, unit: str) -> Iterator[T]:
    """The items in turn, under a progress bar.

    >>> list(with_progress("ab", "Reading", "letters"))
    ['a', 'b']
    """
    with progress_bar(label, len(items), unit) as advance:
        for item in items:
            yield item
            advance(1)


def _bar_class() -> Any:
    try:
        from tqdm import tqdm
    except ImportError:
        return None
    # By default tqdm starts a thread and takes a lock between processes. A browser has neither.
    return type("Bar", (tqdm,), {"monitor_interval": 0, "_lock": threading.RLock()})


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _NotebookLine:
    """A file for tqdm that shows its latest line in one notebook output, and empties that output at the end."""

    def __init__(self) -> None:
        self._output: Any = None

    def write(self, text: str) -> None:
        if not text.strip():
            return
        bundle = {"text/plain": text.strip()}
        if self._output is None:
            self._output = sys.modules["IPython"].display.display(bundle, raw=True, display_id=True)
        else:
            self._output.update(bundle, raw=True)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        if self._output is not None:
            self._output.update({"text/plain": ""}, raw=True)
