"""Keeping the model's matrix products on one thread.

They are too small to gain from more, and BLAS's spare threads spin, which stalls everyone on a busy server.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

# The limit belongs to the whole process. Without a lock, two callers at once could restore the wrong setting.
_LOCK = threading.RLock()


@contextmanager
def one_thread() -> Iterator[None]:
    """Hold BLAS to one thread, and then put back the user's setting. It serves as a decorator too."""
    pools = _pools()
    with _LOCK, pools.limit(limits=1, user_api="blas") if pools else nullcontext():
        yield


@cache
def _pools() -> Any:
    """None where threadpoolctl is missing or cannot start, and in a browser, which has one thread anyway."""
    if sys.platform == "emscripten":
        return None
    try:
        from threadpoolctl import ThreadpoolController

        return ThreadpoolController()
    except Exception:
        return None
