"""All that can be practised, and the next problem on any of it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import TypeAlias

from ...analysis.hints.principles import Principle
from ...analysis.model.forecast import margin
from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...wording import capital, listed
from ..problems.catalogue import BUILT_IN, CALLED, draw, read_topic
from ..problems.problem import Problem
from ..problems.topic import LEVELS, Topic, TopicFunction, TopicLike, plain_name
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
LEVEL_NAMES = dict(zip(LEVELS, ("easy", "medium", "hard"), strict=True))
_BY_NAME = (
    {plain_name(name): name for name in (MIXED, WHERE, MY_MISTAKES, *_PRINCIPLES)}
    | {words: topic.name for words, topic in CALLED.items()}
    | {plain_name(principle.name): principle.label for principle in Principle}
)

Subject: TypeAlias = TopicLike | Principle | None


class Syllabus:
    """The subjects on offer: ours, and any topics of a teacher's own."""

    def __init__(self, own: Iterable[TopicFunction] = ()) -> None:
        self.topics = dict(BUILT_IN)
        for function in own:
            self.read(function)

    def read(self, subject: Subject) -> str:
        """The name of a topic, a principle, "mixed", "where does it go?" or "my mistakes". None is "mixed".

        A function joins the topics, in place of any earlier one of its name.
        """
        if subject is None or isinstance(subject, Principle):
            return str(subject or MIXED)
        if callable(subject):
            topic = read_topic(subject)
            if _BY_NAME.get(plain_name(topic.name)) not in (None, *BUILT_IN):
                raise PokerSolitaireError(
                    f"There is a practice called {topic.name!r} already. Give your function another name."
                )
            self.topics[topic.name] = topic
            return topic.name
        names = _BY_NAME | {plain_name(name): name for name in self.topics}
        if plain_name(subject) not in names:
            raise ParseError(
                f"There is no practice called {quote(subject)}. Choose from "
                f"{listed(map(repr, (MIXED, *self.topics, WHERE, MY_MISTAKES)), 'or')}, or name a principle, "
                f"such as {next(iter(_PRINCIPLES))!r}."
            )
        return names[plain_name(subject)]

    def next_problem(
        self, subject: str, attempts: Sequence[Attempt], games: Sequence[PastGame], rng: Random
    ) -> tuple[Item, Problem] | None:
        """What the schedule asks for next. It is None if the subject is the player's mistakes, and there are none."""
        if subject == MY_MISTAKES:
            pool = _mistakes(games, rng)
        elif subject == MIXED or subject in self.topics:
            pool = _levels(
                [each for each in self.topics.values() if subject in (MIXED, each.name)], attempts, rng
            )
        else:
            pool = _positions(subject, rng)
        while pool:
            item = next_item(list(pool), attempts)
            if made := pool.pop(item)():
                return item, made
        return None

    def heading(self, problem: Problem) -> str:
        if topic := self.topics.get(problem.topic):
            return topic.title + f" ({LEVEL_NAMES[problem.level]})" * (len(topic.levels) > 1)
        # To name the principle would be to give the hint.
        return title_of(MY_MISTAKES if problem.topic == MY_MISTAKES else WHERE)


def title_of(subject: str) -> str:
    return BUILT_IN[subject].title if subject in BUILT_IN else capital(subject)


def item_for(topic: str, level: int) -> Item:
    return Item(topic, f"level {level}")


def _levels(topics: Sequence[Topic], attempts: Sequence[Attempt], rng: Random) -> _Pool:
    """A level is asked only once the one below it has been got right, or skipped."""
    seed, passed = rng.getrandbits(64), {attempt.item for attempt in attempts if attempt.outcome != "missed"}
    return {
        item_for(topic.name, level): partial(draw, topic, level, seed)
        for level in LEVELS
        for topic in topics
        if level == LEVELS[0] or (level in topic.levels and item_for(topic.name, level - 1) in passed)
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
