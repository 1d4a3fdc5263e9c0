"""Practice: the lesson reader on one problem at a time, with a menu of subjects and a tally."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import TypedDict

from ...analysis.hints.principles import Principle
from ...engine.deal import fresh_seed, normal_seed
from ...playing.store import trouble
from ...views.screen import Screen
from ...wording import counted
from ..lessons.reader import Reader, ReaderView
from ..lessons.reading import OUTCOMES, main_steps
from ..problems.problem import as_lesson
from ..problems.topic import TopicFunction
from . import schedule as record
from .past_games import Reviews
from .schedule import Outcome, standings
from .syllabus import MIXED, MY_MISTAKES, WHERE, Subject, Syllabus, title_of

#: Before each of the player's mistakes, so many games that lack a review get one. More would keep a click waiting.
_REVIEWED_AT_A_TIME = 5
_NO_MISTAKES = "Your finished games hold no mistakes to practise yet, so here are positions from other games."


class MenuGroup(TypedDict):
    label: str
    #: Each is a subject and its label.
    options: list[tuple[str, str]]


class PracticeView(ReaderView):
    subject: str
    menu: list[MenuGroup]
    heading: str
    #: Why this problem was chosen, if that needs saying.
    remark: str
    score: str


class PracticeScreen(Screen[PracticeView]):
    def __init__(
        self, subject: Subject = None, seed: object = None, own: Iterable[TopicFunction] = ()
    ) -> None:
        super().__init__()
        self.syllabus = Syllabus(own)
        self._rng = Random(fresh_seed() if seed is None else normal_seed(seed))
        self._earlier: Counter[str] = Counter()
        self._run = 0
        self._ask(self.syllabus.read(subject))
        self.publish()

    def tally(self) -> dict[str, int]:
        """How the problems on this screen have gone."""
        return {
            outcome: self._earlier[outcome] + (self.reader.attempt.outcome == outcome) for outcome in OUTCOMES
        }

    def next(self, subject: Subject = None) -> None:
        """Go on to another problem, on the same subject unless one is given."""
        with self.one_change():
            chosen, attempt = (
                self.subject if subject is None else self.syllabus.read(subject),
                self.reader.attempt,
            )
            # To change the subject before trying the problem is not to skip it.
            if chosen == self.subject or attempt.outcome or attempt.wrong:
                self._keep_outcome("skipped")
                self._earlier[attempt.outcome or "skipped"] += 1
            self._ask(chosen)

    def publish(self, message: str = "") -> None:
        """Every change passes through here, so this is where an answer goes on record."""
        attempt = self.reader.attempt
        if attempt.outcome or attempt.wrong:
            self._keep_outcome("right" if attempt.outcome == "first_try" else "missed")
        super().publish(message or trouble())

    def _ask(self, subject: str) -> None:
        attempts, games, remark = record.attempts(), [], ""
        if subject == MY_MISTAKES:
            reviews = Reviews()
            reviews.review(_REVIEWED_AT_A_TIME)
            games = reviews.games()
        chosen = self.syllabus.next_problem(subject, attempts, games, self._rng)
        if chosen is None:
            chosen, remark = self.syllabus.next_problem(WHERE, attempts, games, self._rng), _NO_MISTAKES
        assert chosen is not None
        self.subject, (self._item, self.problem) = subject, chosen
        standing = standings(attempts).get(self._item)
        self._remark = remark or (
            "You missed one like this before." if standing and standing.was_missed else ""
        )
        content = as_lesson([self.problem], "Practice").content
        self.reader = Reader(content, [step for step in main_steps(content) if step.question])
        self._is_kept = False

    def _keep_outcome(self, outcome: Outcome) -> None:
        """Only the first thing that happens to a problem counts."""
        if not self._is_kept:
            record.add(self._item, outcome)
            self._is_kept, self._run = True, self._run + 1 if outcome == "right" else 0

    def _build(self) -> PracticeView:
        return {
            **self.reader.view(),
            "subject": self.subject,
            "menu": [_group("Probability", MIXED, *self.syllabus.topics), *_PLAY_MENU],
            "heading": f"Problem {self._earlier.total() + 1}: {self.syllabus.heading(self.problem)}",
            "remark": self._remark,
            "score": _score(self.tally(), self._run),
        }

    def _parts(self) -> list[object]:
        return [self.reader]

    def _request_next(self, held: bool = False) -> None:
        """A key that is held down does nothing, or it would run through problems unread."""
        if not held:
            self.next()

    def _request_subject(self, value: str) -> None:
        self.next(value)


def _score(tally: dict[str, int], run: int) -> str:
    done = sum(tally.values())
    if not done:
        return "What you miss comes back sooner."
    others = {"later_try": "right in the end", "revealed": "revealed", "skipped": "skipped"}
    parts = [f"{tally['first_try']} of {counted(done, 'problem')} right first time"]
    parts += [f"{tally[outcome]} {words}" for outcome, words in others.items() if tally[outcome]]
    return ", ".join(parts) + "." + f" {run} in a row!" * (run > 2)


def _group(label: str, *subjects: str) -> MenuGroup:
    return {"label": label, "options": [(subject, title_of(subject)) for subject in subjects]}


_PLAY_MENU = [
    _group("Play", MY_MISTAKES, WHERE),
    _group("One principle", *(principle.label for principle in Principle)),
]
