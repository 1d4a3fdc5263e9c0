"""A teacher's own topics, for the site's practice."""

import ast
import runpy
import sys
from pathlib import Path

from pokersol_widget import PokerSolitaireError
from pokersol_widget.teaching.practice.syllabus import Syllabus
from pokersol_widget.teaching.problems.catalogue import draw
from pokersol_widget.teaching.problems.topic import topics_in

_ON_THE_SITE = {*sys.stdlib_module_names, "numpy", "pokersol_widget"}


def check_topics(file: Path) -> None:
    """Drawing from each topic now means that a faulty one stops the build, and not a class."""
    try:
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
        modules = [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
        modules += [node.module or "." for node in nodes if isinstance(node, ast.ImportFrom)]
        if missing := [name for name in modules if name.partition(".")[0] not in _ON_THE_SITE]:
            raise PokerSolitaireError(
                f"It imports {missing[0]}, and the site has only Python's own library, NumPy and pokersol_widget."
            )
        if not (functions := topics_in(runpy.run_path(str(file)))):
            raise PokerSolitaireError("It has no function such as def two_lines(position, rng).")
        syllabus = Syllabus()
        for topic in (syllabus.topics[syllabus.read(function)] for function in functions):
            for level in topic.levels:
                draw(topic, level, 0)
    except Exception as error:
        cause = error if isinstance(error, PokerSolitaireError) else f"{type(error).__name__}: {error}"
        raise PokerSolitaireError(f"{file} does not work as a file of topics. {cause}") from None
