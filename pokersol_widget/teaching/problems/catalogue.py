"""The topics, and a fresh problem on any of them, on a board from plausible play."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random
from types import ModuleType

from ...analysis.arguments import whole_number
from ...engine.board import Board
from ...engine.cards import DECK, Card
from ...engine.deal import fresh_seed, normal_seed
from ...engine.errors import ParseError, quote
from ...engine.hands import STRAIGHTS, classify
from ...engine.position import Position
from ...engine.scoring import AMERICAN
from ...engine.squares import LINES, LINES_THROUGH, SIDE, SQUARES_IN_GRID
from ...engine.text import tidy
from ...wording import listed
from . import at_least, bayes, best_square, conditional, expected_points, out_comes, outs, random_line, ways
from .problem import Problem
from .slips import with_distinct_slips

_SQUARES = Board().legal

# Roughly what an unfinished line goes on to score: by its sets of equal ranks, or by its length as a draw.
_AS_SETS = {
    (): 7, (1,): 7, (1, 1): 5, (2,): 13, (1, 1, 1): 2, (1, 2): 11, (3,): 25,
    (1, 1, 1, 1): 1, (1, 1, 2): 4, (2, 2): 14, (1, 3): 19, (4,): 50,
}  # fmt: skip
_AS_FLUSH = {2: 8, 3: 10, 4: 14}
_AS_STRAIGHT = {2: 5, 3: 5, 4: 7}
_FOR_A_STRAIGHT_FLUSH = 2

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


def played(rng: Random) -> list[Board]:
    """A fresh game's boards, from the empty one to the full one.

    The player follows a rule of thumb, as a person would. It is far quicker than the expert, and its whole
    numbers give the same boards on every machine.
    """
    boards, slots = [Board()], rng.sample(range(SQUARES_IN_GRID), SQUARES_IN_GRID)
    lines: list[list[Card]] = [[] for _ in LINES]
    flushes_in_rows = rng.choice((True, False))
    promise = [_AS_SETS[()]] * len(LINES)
    for card in rng.sample(DECK, SQUARES_IN_GRID):
        with_card = [
            _promise([*line, card], (number < SIDE) == flushes_in_rows) if len(line) < SIDE else 0
            for number, line in enumerate(lines)
        ]
        gains = [after - before for after, before in zip(with_card, promise, strict=True)]
        slot = max(slots, key=lambda slot: sum(gains[number] for number in LINES_THROUGH[slot]))
        slots.remove(slot)
        for number in LINES_THROUGH[slot]:
            lines[number].append(card)
            promise[number] = with_card[number]
        boards.append(boards[-1].with_card(_SQUARES[slot], card))
    return boards


def _promise(cards: Sequence[Card], for_flushes: bool) -> int:
    if len(cards) == SIDE:
        return AMERICAN.points[classify(cards).index]
    ranks = [card.rank for card in cards]
    different = set(ranks)
    value = _AS_SETS[tuple(sorted(map(ranks.count, different)))]
    if len(cards) == 1 or len(different) < len(cards):
        return value
    in_a_run = any(different <= run for run in STRAIGHTS)
    if len({card.suit for card in cards}) == 1 and for_flushes:
        return _AS_FLUSH[len(cards)] + _FOR_A_STRAIGHT_FLUSH * in_a_run
    return _AS_STRAIGHT[len(cards)] if in_a_run else value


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
    return next(fair).replace(topic=name, level=level)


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
