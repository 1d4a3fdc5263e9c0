"""A topic: a function that makes a problem from a position and a random generator."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from inspect import isfunction, signature
from random import Random
from typing import TypeAlias

from ...analysis.arguments import whole_number
from ...engine.errors import PokerSolitaireError, quote
from ...engine.position import Position
from ...engine.text import tidy
from ...wording import capital
from .problem import Problem, UnsuitableError

TopicFunction: TypeAlias = Callable[..., Problem | Iterator[Problem] | None]
TopicLike: TypeAlias = str | TopicFunction

#: Two problems of one topic and one level take the same method, and about the same work.
LEVELS = (1, 2, 3)
_CARDS_DOWN = dict.fromkeys(LEVELS, range(8, 24))


class Topic:
    """A function, with the name, the levels and the description that its definition gives it."""

    def __init__(
        self, function: TopicFunction, title: str = "", cards_down: Mapping[int, range] = _CARDS_DOWN
    ) -> None:
        self.function, self.cards_down = function, cards_down
        name = getattr(function, "__name__", "")
        if not name.isidentifier() or not name.strip("_"):
            raise PokerSolitaireError(
                "A topic is known by its function's name, and this has none. Write it with def, "
                "as in def two_lines(position, rng)."
            )
        self.name = " ".join(name.replace("_", " ").split())
        self.title = title or capital(self.name)
        self.about = (function.__doc__ or "").strip().partition("\n")[0].removesuffix(".")
        self.levels = LEVELS if "level" in signature(function).parameters else LEVELS[:1]
        #: For each level, how often each answer came up in a sample.
        self.guesses: dict[int, Counter[str]] = {}

    def level(self, asked: int) -> int:
        """A topic with no levels has only level 1, whichever is asked for."""
        return min(whole_number("level", asked, LEVELS[0], LEVELS[-1]), self.levels[-1])

    def problems(self, position: Position, rng: Random, level: int) -> Iterator[Problem]:
        """What the function returns or yields for one board."""
        try:
            made = self.function(position, rng, **({"level": level} if self.levels[1:] else {}))
            for each in made if isinstance(made, Iterator) else [made]:
                if isinstance(each, Problem):
                    yield each
                elif each is not None:
                    raise TypeError(
                        f"it gave {quote(each)}. Return a ps.Problem, or None to pass a board over"
                    )
        except UnsuitableError:
            raise
        except Exception as error:
            cause = error if isinstance(error, PokerSolitaireError) else f"{type(error).__name__}: {error}."
            raise PokerSolitaireError(
                f"The topic {self.name!r}, called with a position and a generator, failed on the board "
                f"{position.board.one_line()!r}. {cause}"
            ) from error


def by_name(*topics: Topic) -> dict[str, Topic]:
    """Each topic once. Records and saved homework know a topic by its name alone."""
    found: dict[str, Topic] = {}
    for topic in topics:
        if found.setdefault(topic.name, topic).function != topic.function:
            raise PokerSolitaireError(
                f"Two topics are called {topic.name!r}. Give one function another name."
            )
    return found


def topics_in(names: Mapping[str, object]) -> list[TopicFunction]:
    """Among a file's names, the functions of ``position`` and ``rng`` that do not begin with an underscore."""
    return [
        each
        for name, each in names.items()
        if isfunction(each) and name[0] != "_" and list(signature(each).parameters)[:2] == ["position", "rng"]
    ]


def plain_name(text: str) -> str:
    return " ".join(re.findall(r"[^\s_+?'’-]+", tidy(text, "a topic").lower()))
