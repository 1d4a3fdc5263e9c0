"""A player's progress: the report, its layout and its screen."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from math import ceil, floor, log10
from typing import TYPE_CHECKING, Any

from ... import wording
from ...engine.errors import PokerSolitaireError, quote
from ...engine.scoring import Scoring, ScoringLike
from ...views import blocks
from ...views.blocks import Block, Panels, link
from ...views.screen import Screen
from ...wording import counted, listed, number
from . import schedule
from .past_games import PastGame, Reviews
from .results import TopicResult, by_topic, is_ours, practice_words
from .series import ASSISTED, FROM_A_POSITION, NO_GAMES, UNASSISTED, Series, Trend, split
from .syllabus import MY_MISTAKES, title_of

if TYPE_CHECKING:
    import pandas as pd

    from ...views.plot import Plot


_GAME_COLUMNS: dict[str, Any] = {
    "finished": "datetime64[us, UTC]",
    "scoring": str,
    "grid": str,
    "assisted": bool,
    "moves": "int64",
    "score": "int64",
    "luck": float,
    "loss": float,
    "mistakes": "int64",
    "text": str,
}
_COST_COLUMNS: dict[str, Any] = {
    "principle": str,
    "scoring": str,
    "mistakes": "int64",
    "loss": float,
    "loss_per_game": float,
}


class Progress:
    """A history, split into series that are never pooled. The words, the plot and the ranking are of one."""

    def __init__(
        self,
        games: Sequence[PastGame],
        scoring: ScoringLike | None = None,
        assisted: bool | None = None,
        *,
        unreadable: int = 0,
        attempts: Sequence[schedule.Attempt] = (),
    ) -> None:
        self.games, self.series = games, split(games)
        self.practice = by_topic(attempts)
        #: How many games of the history are too damaged to review.
        self.unreadable = unreadable
        #: The series that is reported in full. It is None only if there are no games.
        self.shown = _chosen(self.series, scoring, assisted)

    def summary(self) -> str:
        """Whether the player is improving, and what to practise."""
        games = f"{self.shown.verdict} {self.shown.advice}" if self.shown else ""
        return f"{games} {practice_words(self.practice)}".strip() or NO_GAMES

    def to_frame(self) -> pd.DataFrame:
        """A row for every game of the history, oldest first, with the points that its moves lost as ``loss``."""
        import pandas as pd

        rows = [
            (
                game.finished.replace(microsecond=0),
                *(str(game.scoring), game.grid, game.assisted, game.review.moves, game.score),
                *(game.review.luck, game.review.loss, len(game.review.mistakes), game.text),
            )
            for game in self.games
        ]
        frame = pd.DataFrame(rows, columns=list(_GAME_COLUMNS)).astype(_GAME_COLUMNS)
        return frame.assign(finished=frame["finished"].dt.tz_convert("tzlocal()"))

    def by_principle(self) -> pd.DataFrame:
        """A row for each principle that was broken in the games on show, the costliest first."""
        import pandas as pd

        shown = self.shown
        costs = [cost for cost in shown.costs if cost.principle] if shown else []
        rows = [(cost.principle, shown and shown.scoring, *cost[1:]) for cost in costs]
        return pd.DataFrame(rows, columns=list(_COST_COLUMNS)).astype(_COST_COLUMNS)

    def by_topic(self) -> pd.DataFrame:
        """A row for each topic that has been tried in practice, the one that needs most work first."""
        import pandas as pd

        return pd.DataFrame(self.practice, columns=list(TopicResult._fields))

    def plot(self) -> Plot:
        """Points lost and scores, game by game, above what each principle has cost."""
        from .plots import progress_plot

        return progress_plot(self.shown)

    def __repr__(self) -> str:
        shown = f"{self.shown.name}, {counted(len(self.shown.games), 'game')}. " if self.shown else ""
        return f"<Progress: {shown}{self.summary()}>"

    def _repr_html_(self) -> str:
        return blocks.still(*_panels(self, self.shown))


def progress(scoring: ScoringLike | None = None, *, assisted: bool | None = None) -> Progress:
    """Report on the games finished on a board: the points lost in each, the trend, and what to practise.
    It also says how practice has gone, topic by topic.

    Tables are never pooled, and assisted games are set apart. By default the report is on the unassisted
    games under the table of the latest, and it lists the rest.

    >>> progress()
    <Progress: There are no finished games yet. Play one to the end, and then come back.>
    """
    reviews = Reviews()
    reviews.review()
    return Progress(
        reviews.games(), scoring, assisted, unreadable=reviews.unreadable, attempts=schedule.attempts()
    )


def _chosen(series: Sequence[Series], scoring: ScoringLike | None, assisted: bool | None) -> Series | None:
    if assisted is not None and not isinstance(assisted, bool):
        raise PokerSolitaireError(f"assisted cannot be {quote(assisted)}. Use True or False.")
    table = None if scoring is None else Scoring.parse(scoring)
    kind = None if assisted is None else ASSISTED if assisted else UNASSISTED
    fitting = [one for one in series if table in (None, one.scoring) and kind in (None, one.kind)]
    if series and not fitting:
        under = "" if table is None else f" under the {table.label} table"
        raise PokerSolitaireError(
            f"The history has no {kind or 'finished'} game{under}. "
            f"It has these: {listed(repr(one.name) for one in series)}."
        )
    return fitting[0] if fitting else None


WHAT_LOSS_IS = (
    "Points lost adds up how far each of a game's moves fell short of the best square, by the hint's estimate. "
    "It leaves out the luck of the cards, so it shows skill sooner than the score does."
)
TREND_HEAD = ["Mean, with 95% interval", "Points lost", "Score"]
COSTS_HEAD = ["Principle broken", "Mistakes", "Points a game"]
PRACTICE_HEAD = ["Topic", "Right first time", "Level passed"]
SERIES_HEAD = ["Kind of game", "Games", "Points lost", "Score"]

_WIDTH, _HEIGHT = 340, 190
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 328, 30, 156
# On a screen the colours follow its theme. As a still picture, a chart brings its own paper.
_PAPER, _INK = "var(--ps-paper,#fbfaf6)", "var(--ps-ink,#1d2622)"
_MUTED, _RULE = "var(--ps-muted,#535e58)", "var(--ps-rule,#d9d7cc)"
_LOSS, _SCORE = "var(--ps-bad,#b3232d)", "var(--ps-good,#17613f)"


def trend_rows(series: Series) -> list[list[str]]:
    trends, places, half = (series.loss, series.score), series.places, number(series.loss.half)
    count = len(series.games)
    rows = [
        [f"All {number(count)} games" if count > 1 else "One game", *(t.overall.text(places) for t in trends)]
    ]
    if series.loss.can_compare:
        rows += [
            [f"First {half}", *(trend.earlier.text(places) for trend in trends)],
            [f"Latest {half}", *(trend.later.text(places) for trend in trends)],
            ["Change", *("+" * (round(t.change.mean, places) > 0) + t.change.text(places) for t in trends)],
        ]
    return rows


def _chart(trend: Trend, title: str, colour: str) -> str:
    count = len(trend.values)
    step = _round_step(max(trend.values.max(), 1) - min(trend.values.min(), 0))
    low, high = (
        step * floor(min(trend.values.min(), 0) / step),
        step * ceil(max(trend.values.max(), 1) / step),
    )

    def x(game: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (game - 0.5) / count, 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (min(max(value, low), high) - low) / (high - low), 1)

    shapes = [_text(10, 19, title, "start", f"fill:{_INK};font-weight:700;font-size:13px")]
    for value in range(low, high + 1, step):
        shapes.append(f'<path d="M{_LEFT} {y(value)}H{_RIGHT}" style="stroke:{_RULE}"/>')
        shapes.append(_text(_LEFT - 5, y(value) + 4, _tick(value), "end"))
    every = _round_step(count)
    shapes += [
        _text(x(game), _BOTTOM + 15, number(game)) for game in sorted({1, *range(every, count + 1, every)})
    ]
    shapes.append(_text((_LEFT + _RIGHT) / 2, _HEIGHT - 5, "Game"))
    dots = "".join(f"M{x(game)} {y(value)}h0" for game, value in enumerate(trend.values.tolist(), start=1))
    size = 6 if count <= 60 else 3
    shapes.append(
        f'<path d="{dots}" style="stroke:{colour};stroke-width:{size};stroke-linecap:round;opacity:.45"/>'
    )
    if len(trend.running) > 1:
        means, lows, highs = (
            [f"{x(game)},{y(mean.mean + side * mean.margin)}" for game, mean in trend.running.items()]
            for side in (0, -1, 1)
        )
        shapes.append(f'<polygon points="{" ".join(lows + highs[::-1])}" style="fill:{colour};opacity:.18"/>')
        shapes.append(
            f'<polyline points="{" ".join(means)}" style="fill:none;stroke:{colour};stroke-width:2"/>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{_WIDTH}" '
        f'height="{_HEIGHT}" font-family="system-ui,sans-serif" font-size="11">'
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="8" style="fill:{_PAPER}"/>{"".join(shapes)}</svg>'
    )


def _round_step(span: float) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers a span in five steps."""
    power: int = 10 ** max(floor(log10(span / 5)), 0)
    return next(power * factor for factor in (1, 2, 5, 10) if 5 * power * factor >= span)


def _tick(value: int) -> str:
    return f"{number(value / 1000)}k" if abs(value) >= 10_000 else number(value)


def _text(x: float, y: float, words: str, anchor: str = "middle", style: str = f"fill:{_MUTED}") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" style="{style}">{escape(words)}</text>'


def _panels(report: Progress, series: Series | None) -> list[Block]:
    """The report with one series in full, as both the screen and a notebook show it."""
    damaged = blocks.note(
        f"Left out, because damaged: {counted(report.unreadable, 'game')}." * bool(report.unreadable)
    )
    if series is None:
        shown = [blocks.title("Progress"), blocks.text(NO_GAMES), blocks.in_python("`ps.play()` deals one.")]
        return [*_practice(report.practice), blocks.panel("trend", "Progress", [*shown, damaged])]
    others = [_all_series(report, series)] if len(report.series) > 1 else []
    return [_trend(series, damaged), _costs(series), *_practice(report.practice), *others]


def _practice(results: Sequence[TopicResult]) -> list[Block]:
    rows = [
        blocks.row(
            title_of(each.topic),
            f"{number(each.right)} of {number(each.tried)}",
            each.level or "–",
            bar=each.right / each.tried,
            request=link("practice", topic=each.topic) if is_ours(each.topic) else None,
        )
        for each in results
    ]
    shown = [
        blocks.title("Practice"),
        blocks.text(practice_words(results)),
        blocks.table(PRACTICE_HEAD, rows),
    ]
    return [blocks.panel("practice", "Practice", shown)] if results else []


def _trend(series: Series, damaged: Block | None) -> Block:
    charts = [
        blocks.picture(
            _chart(trend, title, colour),
            f"{title}, by game. The mean is {trend.overall.text(series.places)}.",
        )
        for trend, title, colour in (
            (series.loss, "Points lost (lower is better)", _LOSS),
            (series.score, "Score", _SCORE),
        )
    ]
    line = f" The line is a running mean of {series.loss.window} games, and the band is its 95% interval."
    key = "Each dot is a game." + line * (len(series.loss.running) > 1)
    return blocks.panel(
        "trend",
        "Progress",
        [
            blocks.title("Progress", series.name),
            blocks.text(series.verdict),
            blocks.group("gallery", *charts),
            blocks.table(TREND_HEAD, [blocks.row(*cells) for cells in trend_rows(series)]),
            blocks.note(f"{series.dates}. {key} {WHAT_LOSS_IS}"),
            damaged,
        ],
    )


def _costs(series: Series) -> Block:
    shown = [blocks.title("What to practise"), blocks.text(series.advice)]
    if series.to_practise:
        topic = series.to_practise.principle
        shown += [
            blocks.buttons(
                blocks.action("Practise it", link("practice", topic=topic), primary=True),
                blocks.action(
                    "My mistakes", link("practice", topic=MY_MISTAKES), name="Practise my mistakes"
                ),
            ),
            blocks.in_python(f'Try `ps.practice("{topic}")` or `ps.practice("{MY_MISTAKES}")`.'),
        ]
    if series.costs:
        most = max(cost.loss for cost in series.costs)
        rows = [
            blocks.row(
                cost.principle or "No single principle",
                number(cost.mistakes),
                wording.loss(cost.per_game, series.scoring),
                bar=cost.loss / most,
                request=link("practice", topic=cost.principle) if cost.principle else None,
            )
            for cost in series.costs
        ]
        shown.append(blocks.table(COSTS_HEAD, rows))
    return blocks.panel("costs", "What to practise", shown)


def _all_series(report: Progress, shown: Series) -> Block:
    rows = [
        blocks.row(
            series.name,
            number(len(series.games)),
            *(trend.overall.text(series.places) for trend in (series.loss, series.score)),
            request=blocks.request("series", index=index),
            pressed=series is shown,
        )
        for index, series in enumerate(report.series)
    ]
    calls = [
        blocks.in_python(
            "Each kind of game is counted apart. To see another in full, name it: "
            f'`ps.progress("{other.scoring}", assisted={other.kind == ASSISTED})`.'
        )
        for other in report.series
        if other is not shown and other.kind != FROM_A_POSITION
    ]
    return blocks.panel("series", "All your games", [blocks.table(SERIES_HEAD, rows), *calls[:1]])


_GAMES_AT_A_TIME = 2


class ProgressScreen(Screen[Panels]):
    def __init__(self) -> None:
        super().__init__()
        self._reviews = Reviews()
        self._to_review, self._chosen = len(self._reviews.waiting), 0
        self.publish()

    def _build(self) -> Panels:
        label = "Poker Solitaire progress"
        if waiting := len(self._reviews.waiting):
            done = self._to_review - waiting
            shown = [
                blocks.title("Reviewing your games"),
                blocks.text(
                    f"{number(done)} of {number(self._to_review)} done. Each game is reviewed only once."
                ),
                blocks.meter("Games reviewed", done, self._to_review),
            ]
            panels = [blocks.panel("reviewing", "Reviewing", shown)]
            return Panels(label=label, panels=panels, announcement="", next=blocks.request("review"))
        report = Progress(
            self._reviews.games(), unreadable=self._reviews.unreadable, attempts=schedule.attempts()
        )
        series = report.series[self._chosen] if report.series else None
        return Panels(
            label=label,
            panels=_panels(report, series),
            announcement=series.verdict if series else report.summary(),
        )

    def _request_review(self) -> None:
        self._reviews.review(_GAMES_AT_A_TIME)

    def _request_series(self, index: int) -> None:
        self._chosen = range(len(Progress(self._reviews.games()).series))[index]
