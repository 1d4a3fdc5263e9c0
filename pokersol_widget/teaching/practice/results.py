"""How practice has gone, topic by topic."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...wording import counted
from ..problems.catalogue import BUILT_IN
from ..problems.topic import LEVELS
from .schedule import Attempt, standings
from .syllabus import MY_MISTAKES, WHERE, item_for, title_of


class TopicResult(NamedTuple):
    topic: str
    #: Skipped problems are not counted.
    tried: int
    #: Right at the first try, with no hint.
    right: int
    #: The highest level that has been got right, or 0.
    level: int
    #: Whether it has a miss that later successes have not yet cleared.
    to_practise: bool


def by_topic(attempts: Sequence[Attempt]) -> list[TopicResult]:
    """The topics to practise come first, and among them the one with the least share right."""
    known, groups = standings(attempts), defaultdict(list)
    for attempt in attempts:
        topic = attempt.item.topic
        has_a_row = topic == MY_MISTAKES or attempt.item in [item_for(topic, level) for level in LEVELS]
        if attempt.outcome != "skipped":
            groups[topic if has_a_row else WHERE].append(attempt)
    results = []
    for topic, tried in groups.items():
        right = [attempt.item for attempt in tried if attempt.outcome == "right"]
        level = max((level for level in LEVELS if item_for(topic, level) in right), default=0)
        is_weak = any(known[attempt.item].was_missed for attempt in tried)
        results.append(TopicResult(topic, len(tried), len(right), level, is_weak))
    return sorted(results, key=lambda each: (not each.to_practise, each.right / each.tried, -each.tried))


def is_ours(topic: str) -> bool:
    """A record holds only the name of a teacher's topic, which is not enough to ask it again."""
    return topic in (*BUILT_IN, WHERE, MY_MISTAKES)


def practice_words(results: Sequence[TopicResult]) -> str:
    if not results:
        return ""
    right, tried, weakest = (
        sum(each.right for each in results),
        sum(each.tried for each in results),
        results[0],
    )
    advice = (
        f"“{title_of(weakest.topic)}” needs the most work, with {weakest.right} of {weakest.tried}."
        if weakest.to_practise
        else "Nothing that you missed is waiting to come back."
    )
    return f"In practice you got {right} of {counted(tried, 'problem')} right first time. {advice}"
