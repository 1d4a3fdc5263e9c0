"""The teacher's page: a link to a class game, and a report on the codes that come back."""

from functools import lru_cache
from typing import TypedDict
from urllib.parse import urlencode

from .. import Game, PokerSolitaireError
from ..teaching.classroom.report import ClassReport, collect, report_panels
from ..teaching.classroom.tables import UnclearColumnError
from ..views.blocks import Block
from ..views.screen import Screen, never_stale
from .links import choice

#: The first of each is the usual one, which a link can leave out.
CHOICES = {"table": ("american", "english"), "grid": ("fixed", "floating")}


#: A teacher who comes back from the explainer should not wait for the same review again.
_collect = lru_cache(maxsize=2)(collect)


class ClassSnapshot(TypedDict):
    game: dict[str, str]
    #: What follows the question mark in the class's link. It is empty until there is a sound seed.
    query: str
    #: Why the seed will not do.
    problem: str
    report: list[Block]
    #: Whether the scores are in, and the slow search for mistakes is still to be asked for.
    awaits_review: bool


class ClassScreen(Screen[ClassSnapshot]):
    def __init__(self, seed: str, table: str, grid: str) -> None:
        super().__init__()
        self._pasted = ""
        self._request_game(
            seed, choice("table", table, CHOICES["table"]), choice("grid", grid, CHOICES["grid"])
        )
        self.publish()

    @never_stale
    def _request_game(self, seed: str, table: str, grid: str) -> None:
        self._game = {"seed": seed, "table": table, "grid": grid}
        self._seed, self._problem = None, ""
        self._report: ClassReport | None = None
        try:
            self._seed = Game(seed).seed if seed.strip() else None
        except PokerSolitaireError as error:
            self._problem = str(error)

    @never_stale
    def _request_collect(self, text: str) -> None:
        self._pasted, self._report = text, None
        if not text.strip():
            raise PokerSolitaireError("Paste the students’ codes into the box first.")
        try:
            self._report = self._collect(review=False)
        except UnclearColumnError as error:
            raise PokerSolitaireError(error.by_editing) from None

    @never_stale
    def _request_review(self) -> None:
        if self._report and not self._report.reviewed:
            self._report = self._collect(review=True)

    def _collect(self, *, review: bool) -> ClassReport:
        """With no deal named, the deal and the table are those that most of the class played."""
        table = self._seed and self._game["table"]
        return _collect(self._pasted + "\n", self._seed, table, review=review)

    def _build(self) -> ClassSnapshot:
        unusual = {name: self._game[name] for name, each in CHOICES.items() if self._game[name] != each[0]}
        report = self._report
        return {
            "game": self._game,
            "query": urlencode({"seed": self._seed, **unusual, "help": "no"}) if self._seed else "",
            "problem": self._problem,
            "report": report_panels(report) if report else [],
            "awaits_review": bool(report and report.students and not report.reviewed),
        }
