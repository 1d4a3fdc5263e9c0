"""Where the build reads from, and what it keeps between runs."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
JS = ROOT / "js"
PYODIDE = JS / "node_modules/pyodide"
CACHE = ROOT / "build/site-cache"


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def cached(name: str, inputs: list[Path], fill: Callable[[Path], object]) -> Path:
    """A folder that ``fill`` fills only once for the same input files. An interrupted run leaves none."""
    folder = CACHE / f"{name}-{digest(*(file.read_bytes() for file in inputs))}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            fresh = Path(scratch) / name
            fresh.mkdir()
            fill(fresh)
            fresh.rename(folder)
    return folder
