"""All that can be practised, and the next problem on any of it."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TypeAlias

from ...analysis.hints.principles import Principle
from ...analysis.model.forecast import margin
from ...engine.errors import ParseError, quote
from ...wording import capital, listed
from ..problems.catalogue import LEVELS, TITLES, plain_name, problem, topics
from ..problems.problem import Problem
from . import placing
from .past_games import PastGame
from .schedule import Attempt, Item, next_item

MIXED = "mixed"
WHERE = "where does it go?"
MY_MISTAKES = "my mistakes"
#: "My mistakes" draws on this many of the costliest moves.
MOST_MISTAKES = 50

#: For each item, in the order in which new ones are asked, a function that makes a problem of it.
_Pool: TypeAlias = dict[Item, Callable[[], Problem | None]]

_PRINCIPLES = {principle.label: principle for principle in Principle}
#: Each subject, with what a menu calls it.
SUBJECTS = {
    name: TITLES.get(name, capital(name)) for name in (MIXED, *topics, WHERE, MY_MISTAKES, *_PRINCIPLES)
}
_BY_NAME = {plain_name(words): name for name, title in SUBJECTS.items() for words in (name, title)} | {
    plain_name(principle.name): principle.label for principle in Principle
}


def parse_subject(subject: str | Principle | None) -> str:
    """Read a topic, a principle, "mixed", "where does it go?" or "my mistakes". None is "mixed"."""
    if subject is None or isinstance(subject, Principle):
        return str(subject or MIXED)
    if plain_name(subject) not in _BY_NAME:
        raise ParseError(
            f"There is no practice called {quote(subject)}. Choose from "
            f"{listed(map(repr, (MIXED, *topics, WHERE, MY_MISTAKES)), 'or')}, or name a principle, "
            f"such as {next(iter(_PRINCIPLES))!r}."
        )
    return _BY_NAME[plain_name(subject)]


def next_problem(
    subject: str, attempts: Sequence[Attempt], games: Sequence[PastGame], rng: Random
) -> tuple[Item, Problem] | None:
    """What the schedule asks for next. It is None if the subject is the player's mistakes, and there are none."""
    if subject == MY_MISTAKES:
        pool = _mistakes(games, rng)
    elif subject == MIXED or subject in topics:
        pool = _levels(subject, attempts, rng)
    else:
        pool = _positions(subject, rng)
    while pool:
        item = next_item(list(pool), attempts)
        if made := pool.pop(item)():
            return item, made
    return None


def _levels(subject: str, attempts: Sequence[Attempt], rng: Random) -> _Pool:
    """A level is asked only once the one below it has been got right, or skipped."""
    seed, passed = rng.getrandbits(64), {attempt.item for attempt in attempts if attempt.outcome != "missed"}
    return {
        Item(topic, f"level {level}"): partial(problem, topic, seed, level=level)
        for level in LEVELS
        for topic in topics
        if subject in (MIXED, topic) and (level == LEVELS[0] or Item(topic, f"level {level - 1}") in passed)
    }


def _positions(subject: str, rng: Random) -> _Pool:
    principles = list(Principle) if subject == WHERE else [_PRINCIPLES[subject]]
    cases = [(principle, text) for principle in principles for text in placing.positions_for(principle)]
    return {
        Item(principle.name, text): partial(placing.for_principle, principle, text, rng)
        for principle, text in rng.sample(cases, len(cases))
    }


def _mistakes(games: Sequence[PastGame], rng: Random) -> _Pool:
    # Each table has points of its own size, so a loss is measured in margins.
    margins = {scoring: margin(scoring) or 1 for scoring in {game.scoring for game in games}}
    moves = [
        (game, mistake)
        for game in {game.key: game for game in games}.values()
        for mistake in game.review.mistakes
    ]
    moves.sort(key=lambda move: -move[1].loss / margins[move[0].scoring])
    return {
        Item(MY_MISTAKES, f"{game.key} {mistake.number}"): partial(
            placing.for_mistake, MY_MISTAKES, game, mistake, rng
        )
        for game, mistake in moves[:MOST_MISTAKES]
    }
