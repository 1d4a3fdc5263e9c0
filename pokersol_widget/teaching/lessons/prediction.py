"""A prediction: one question, whose first answer stands and brings out the right one."""

from dataclasses import replace

from ...views.screen import Screen
from .content import Content
from .reader import Reader, ReaderView
from .reading import Verdict, main_steps


class PredictionView(ReaderView):
    has_board: bool


class _Committing(Reader):
    def _note(self, verdict: Verdict, given: str, reply: str) -> None:
        super()._note(verdict, given, reply)
        if verdict in ("wrong", "rough"):
            self.attempts[self.step] = replace(self.attempt, outcome="revealed")


class PredictionScreen(Screen[PredictionView]):
    def __init__(self, content: Content, *, has_board: bool) -> None:
        super().__init__()
        self.reader = _Committing(content, [step for step in main_steps(content) if step.question])
        self.has_board = has_board
        self.publish()

    def _build(self) -> PredictionView:
        return {**self.reader.view(), "has_board": self.has_board}

    def _parts(self) -> list[object]:
        return [self.reader]
