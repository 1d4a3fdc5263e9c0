"""The topics, and a fresh problem on any of them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random
from types import ModuleType

from ...analysis.arguments import whole_number
from ...engine.deal import fresh_seed, normal_seed
from ...engine.errors import ParseError, quote
from ...engine.position import Position
from ...engine.text import tidy
from ...wording import listed
from .boards import played
from .kinds import (
    at_least,
    bayes,
    best_square,
    conditional,
    expected_points,
    out_comes,
    outs,
    random_line,
    ways,
)
from .problem import Problem
from .slips import with_distinct_slips

_KINDS = {
    "outs": outs,
    "random line": random_line,
    "ways": ways,
    "out comes": out_comes,
    "at least": at_least,
    "conditional": conditional,
    "bayes": bayes,
    "expected points": expected_points,
    "best square": best_square,
}

#: What each topic practises, from the easiest to the hardest.
topics: dict[str, str] = {name: kind.ABOUT for name, kind in _KINDS.items()}
TITLES: dict[str, str] = {name: kind.TITLE for name, kind in _KINDS.items()}
#: Two problems of one topic and one level take the same method, and about the same work.
LEVELS = (1, 2, 3)

#: A chance outside these limits is too near to certain, or to impossible, to be worth working out.
_LEAST, _MOST = Fraction(1, 200), Fraction(95, 100)


def problem(topic: str | None = None, seed: object = None, *, level: int | None = None) -> Problem:
    """A fresh problem. The same topic, seed and level always give the same one.

    Whichever of them is left out is chosen at random: the topic and the level by the seed.

    >>> problem("outs", seed=3).topic
    'outs'
    """
    seed = fresh_seed() if seed is None else normal_seed(seed)
    name = Random(f"topic/{seed}").choice(list(_KINDS)) if topic is None else parse_topic(topic)
    if level is None:
        level = Random(f"level/{name}/{seed}").choice(LEVELS)
    level = whole_number("level", level, LEVELS[0], LEVELS[-1])
    offered = _offered(_KINDS[name], level, Random(f"{name}/{level}/{seed}"))
    fair = filter(None, map(with_distinct_slips, filter(_is_worth_asking, offered)))
    return replace(next(fair), topic=name, level=level)


def parse_topic(text: str) -> str:
    """Read a topic's name or its title, in any case, with spaces, hyphens or underscores."""
    for name, title in TITLES.items():
        if plain_name(text) in (name, plain_name(title)):
            return name
    raise ParseError(f"{quote(text)} is not a topic. The topics are {listed(map(repr, _KINDS))}.")


def plain_name(text: str) -> str:
    return " ".join(re.findall(r"[^\s_+?'’-]+", tidy(text, "a topic").lower()))


def _offered(kind: ModuleType, level: int, rng: Random) -> Iterator[Problem]:
    """The problems on the boards of one game after another, without end."""
    sizes = kind.CARDS_DOWN[level]
    while True:
        boards = played(rng)
        for size in rng.sample(sizes, len(sizes)):
            yield from kind.problems(Position(boards[size]), level, rng)


def _is_worth_asking(problem: Problem) -> bool:
    answer = problem.answer
    return isinstance(answer, tuple) or answer > 1 or _LEAST <= answer <= _MOST
