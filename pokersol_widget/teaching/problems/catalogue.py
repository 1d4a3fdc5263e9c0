"""The topics, and a fresh problem on any of them, on a board from plausible play."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from random import Random

from ...engine.board import Board
from ...engine.cards import DECK, Card
from ...engine.deal import fresh_seed, normal_seed
from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.hands import STRAIGHTS, classify
from ...engine.position import Position
from ...engine.scoring import AMERICAN
from ...engine.squares import LINES, LINES_THROUGH, SIDE, SQUARES_IN_GRID
from ...wording import counted, listed
from . import at_least, bayes, best_square, conditional, expected_points, out_comes, outs, random_line, ways
from .addition_rule import addition_rule
from .binomial import binomial
from .covariance import covariance
from .independence import independence
from .linearity import linearity
from .problem import Problem, UnsuitableError
from .slips import with_distinct_slips
from .standard_error import standard_error
from .topic import LEVELS, Topic, TopicLike, by_name, plain_name
from .total_probability import total_probability
from .variance import variance

_SQUARES = Board().legal

# Roughly what an unfinished line goes on to score: by its sets of equal ranks, or by its length as a draw.
_AS_SETS = {
    (): 7, (1,): 7, (1, 1): 5, (2,): 13, (1, 1, 1): 2, (1, 2): 11, (3,): 25,
    (1, 1, 1, 1): 1, (1, 1, 2): 4, (2, 2): 14, (1, 3): 19, (4,): 50,
}  # fmt: skip
_AS_FLUSH = {2: 8, 3: 10, 4: 14}
_AS_STRAIGHT = {2: 5, 3: 5, 4: 7}
_FOR_A_STRAIGHT_FLUSH = 2

#: A chance outside these limits is too near to certain, or to impossible, to be worth working out.
_LEAST, _MOST = Fraction(1, 200), Fraction(95, 100)
#: A topic that passes over so many boards in a row is given up.
_MOST_BOARDS = 5_000
#: So many problems show which answers are common. One that comes up no more often than this is never redrawn.
_SAMPLE, _OFTEN = 60, 4
_MOST_REDRAWS = 10

BUILT_IN = by_name(
    Topic(outs.outs, "Counting outs", outs.CARDS_DOWN),
    Topic(random_line.random_line, "A line filled at random", random_line.CARDS_DOWN),
    Topic(ways.ways, "Ways to make a hand", ways.CARDS_DOWN),
    Topic(out_comes.out_comes, "An out comes at all", out_comes.CARDS_DOWN),
    Topic(at_least.at_least, "At least k come", at_least.CARDS_DOWN),
    Topic(addition_rule, "The addition rule"),
    Topic(conditional.conditional, "Conditional chance", conditional.CARDS_DOWN),
    Topic(independence),
    Topic(total_probability),
    Topic(bayes.bayes, "Bayes' rule", bayes.CARDS_DOWN),
    Topic(expected_points.expected_points, "Expected points", expected_points.CARDS_DOWN),
    Topic(linearity, "Indicators and linearity"),
    Topic(variance),
    Topic(binomial, "Binomial and waiting times"),
    Topic(covariance),
    Topic(standard_error),
    Topic(best_square.best_square, "The best square", best_square.CARDS_DOWN),
)
CALLED = {plain_name(words): topic for topic in BUILT_IN.values() for words in (topic.name, topic.title)}

#: What each topic practises, in the order of a first course.
topics: dict[str, str] = {name: topic.about for name, topic in BUILT_IN.items()}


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


def problem(topic: TopicLike | None = None, seed: object = None, *, level: int | None = None) -> Problem:
    """A fresh problem, on one of ``topics`` or from your own function. The same arguments give the same one.

    Whichever of them is left out is chosen at random: the topic and the level by the seed.

    >>> problem("outs", seed=3).topic
    'outs'
    """
    seed = fresh_seed() if seed is None else normal_seed(seed)
    chosen = read_topic(Random(f"topic/{seed}").choice(list(topics)) if topic is None else topic)
    if level is None:
        level = Random(f"level/{chosen.name}/{seed}").choice(LEVELS)
    return draw(chosen, chosen.level(level), seed)


def draw(topic: Topic, level: int, seed: object) -> Problem:
    """The first fair problem on the boards of one game after another."""
    rng, sizes = Random(f"{topic.name}/{level}/{seed}"), topic.cards_down[level]
    is_own, why = topic.name not in BUILT_IN, "It gave None for each."
    for _ in range(_MOST_BOARDS // len(sizes)):
        boards = played(rng)
        for size in rng.sample(sizes, len(sizes)):
            try:
                for offered in topic.problems(Position(boards[size]), rng, level):
                    if not (is_own or _is_worth_asking(offered)):
                        continue
                    if fair := with_distinct_slips(offered):
                        return fair.replace(topic=topic.name, level=level)
                    why = "A slip was so near the answer that, rounded, it would be marked right."
            except UnsuitableError as error:
                why = str(error)
    raise PokerSolitaireError(
        f"The topic {topic.name!r} made no problem from about {counted(_MOST_BOARDS, 'board')}, "
        f"with {sizes[0]} to {sizes[-1]} cards down and none in hand. {why}"
    )


def draw_varied(topic: Topic, level: int, seed: str) -> Problem:
    """A problem whose answer is hard to guess: the commoner an answer, the likelier it is to be drawn again."""
    if level not in topic.guesses:
        topic.guesses[level] = Counter(_guess(draw(topic, level, at)) for at in range(_SAMPLE))
    counts, rng = topic.guesses[level], Random(seed)
    often = max(_OFTEN, min(counts.values()))
    for at in range(_MOST_REDRAWS):
        drawn = draw(topic, level, f"{seed}/{at}")
        if rng.random() * counts[_guess(drawn)] < often:
            break
    return drawn


def read_topic(topic: TopicLike) -> Topic:
    """Read a function, or a topic's name or title in any case, with spaces, hyphens or underscores."""
    if not callable(topic):
        if known := CALLED.get(plain_name(topic)):
            return known
        raise ParseError(
            f"{quote(topic)} is not a topic. The topics are {listed(map(repr, topics))}. "
            "For one of your own, give the function itself."
        )
    own = Topic(topic)
    if (known := CALLED.get(plain_name(own.name))) and known.function is not topic:
        raise PokerSolitaireError(
            f"There is a topic called {own.name!r} already. Give your function another name."
        )
    return known or own


def _is_worth_asking(problem: Problem) -> bool:
    answer = problem.answer
    return isinstance(answer, tuple | str) or abs(answer) > 1 or _LEAST <= abs(answer) <= _MOST


def _guess(problem: Problem) -> str:
    """The least that a student would have to type."""
    answer = problem.answer
    return f"{float(answer):.2g}" if isinstance(answer, Fraction) else str(answer)
