"""A player's progress as panels. Games are reviewed a few at a time, so that a page can show how far it is."""

from collections.abc import Callable
from typing import TypedDict

from ...analysis.progress.report import NO_GAMES, Progress
from ...analysis.progress.series import Series
from ...storage.reviews import Reviews
from ...teaching.practice.syllabus import MY_MISTAKES
from ...views.results import progress as words
from ...wording import number
from .. import blocks
from ..base import Screen
from ..blocks import Block, Panel

_GAMES_AT_A_TIME = 2


class Chart(Block):
    #: SVG that holds no text of a user's. ``text`` describes it.
    svg: str


class ProgressView(TypedDict):
    panels: list[Panel]
    #: How many games are reviewed, and of how many. Until it is None, the front end keeps asking for "review".
    reviewing: tuple[int, int] | None
    announcement: str


class ProgressScreen(Screen[ProgressView]):
    """``on_practice`` is called with a topic when the player asks to practise it."""

    def __init__(self, on_practice: Callable[[str], object] = lambda _topic: None) -> None:
        super().__init__()
        self._on_practice, self._reviews = on_practice, Reviews()
        self._to_review, self._chosen = len(self._reviews.waiting), 0
        self.publish()

    def _build(self) -> ProgressView:
        if waiting := len(self._reviews.waiting):
            done = self._to_review - waiting
            count = f"{number(done)} of {number(self._to_review)} done. Each game is reviewed only once."
            panel = blocks.panel(
                "reviewing", "Reviewing", [blocks.title("Reviewing your games"), blocks.text(count)]
            )
            return {"panels": [panel], "reviewing": (done, self._to_review), "announcement": ""}
        report = Progress(self._reviews.games(), unreadable=self._reviews.unreadable)
        damaged = blocks.note(words.unreadable_words(report))
        if not report.series:
            panel = blocks.panel(
                "trend", "Progress", [blocks.title("Progress"), blocks.text(NO_GAMES), damaged]
            )
            return {"panels": [panel], "reviewing": None, "announcement": NO_GAMES}
        series = report.series[self._chosen]
        panels = [_trend(series, damaged), _costs(series)]
        if len(report.series) > 1:
            panels.append(_all_series(report, series))
        return {"panels": panels, "reviewing": None, "announcement": series.verdict}

    def _request_review(self) -> None:
        self._reviews.review(_GAMES_AT_A_TIME)

    def _request_series(self, index: int) -> None:
        self._chosen = range(len(Progress(self._reviews.games()).series))[index]

    def _request_practice(self, topic: str) -> None:
        self._on_practice(topic)


def _trend(series: Series, damaged: Block | None) -> Panel:
    return blocks.panel(
        "trend",
        "Progress",
        [
            blocks.title("Progress", series.name),
            blocks.text(series.verdict),
            *(Chart(kind="chart", svg=svg, text=described) for svg, described in words.charts(series)),
            blocks.table(words.TREND_HEAD, [blocks.row(*cells) for cells in words.trend_rows(series)]),
            blocks.note(f"{series.dates}. {words.chart_key(series)} {words.WHAT_LOSS_IS}"),
            damaged,
        ],
    )


def _costs(series: Series) -> Panel:
    shown: list[Block | None] = [blocks.title("What to practise"), blocks.text(series.advice)]
    if series.to_practise:
        shown.append(
            blocks.buttons(
                blocks.action("Practise it", _practise(series.to_practise.principle), primary=True),
                blocks.action("My mistakes", _practise(MY_MISTAKES), name="Practise my mistakes"),
            )
        )
    if series.costs:
        most = max(cost.loss for cost in series.costs)
        rows = [
            blocks.row(*cells, bar=cost.loss / most)
            | ({"request": _practise(cost.principle)} if cost.principle else {})
            for cost, cells in zip(series.costs, words.cost_rows(series), strict=True)
        ]
        shown.append(blocks.table(words.COSTS_HEAD, rows))
    return blocks.panel("costs", "What to practise", shown)


def _all_series(report: Progress, shown: Series) -> Panel:
    rows = [
        blocks.row(
            *words.series_row(series), request=blocks.request("series", index=index), pressed=series is shown
        )
        for index, series in enumerate(report.series)
    ]
    return blocks.panel("series", "All your games", [blocks.table(words.SERIES_HEAD, rows)])


def _practise(topic: object) -> blocks.Request:
    return blocks.request("practice", topic=str(topic))
