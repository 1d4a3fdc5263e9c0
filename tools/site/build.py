"""Putting the site together."""

import json
import shutil
import tempfile
from pathlib import Path

from pokersol_widget import PokerSolitaireError

from . import python
from .folders import JS, digest
from .lessons import find_lessons, listed
from .notebooks import build_notebooks
from .programs import run
from .topics import check_topics

#: Only a folder that holds this file, or nothing, is ever replaced.
MARKER = "pokersol-sw.js"


def build(
    out: Path, *, own_lessons: Path | None = None, topics: Path | None = None, notebooks: bool = True
) -> None:
    """Build the site in ``out``. If that fails, an earlier build there stays as it was."""
    out = out.resolve()
    if out.exists() and not (out / MARKER).exists() and (out.is_file() or any(out.iterdir())):
        raise PokerSolitaireError(f"{out} holds something other than an earlier build. Move that away first.")
    if topics:
        check_topics(topics)
    lessons = find_lessons(own_lessons)
    listing = [listed(name, file) for name, file in lessons.items()]
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".site-") as scratch:
        site = Path(scratch) / "site"
        (site / "assets").mkdir(parents=True)
        archives, sizes = {}, {"first": 0, "rest": 0}
        for name, content in (python.runtime() | python.package(lessons, topics)).items():
            # A name that changes with the content lets a browser keep a file for good.
            archives[name] = f"{name}-{digest(content)}.bin"
            (site / "assets" / archives[name]).write_bytes(content)
            sizes["rest" if name in python.REST else "first"] += len(content)
        facts = json.dumps({"archives": archives, "bytes": sizes, "lessons": listing, "notebooks": notebooks})
        run(["node", JS / "site/bundle.mjs", site], given=facts)
        if notebooks:
            build_notebooks(site / "notebooks")
        if out.exists():
            shutil.rmtree(out)
        site.rename(out)
