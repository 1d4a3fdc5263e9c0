"""Whether long runs may show a progress bar."""

import os


def bars_are_off() -> bool:
    """tqdm's own switch, which its notebook bar overlooks."""
    return bool(os.environ.get("TQDM_DISABLE"))
