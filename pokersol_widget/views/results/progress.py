"""A player's progress as words, tables and charts. A notebook and the progress screen both show these."""

from html import escape
from math import ceil, floor, log10

from ... import wording
from ...analysis.progress.report import NO_GAMES, Progress
from ...analysis.progress.series import ASSISTED, FROM_A_POSITION, Series
from ...analysis.progress.trend import Trend
from ...wording import counted, number
from ..html import image, paragraph, table

WHAT_LOSS_IS = (
    "Points lost adds up how far each of a game's moves fell short of the best square, by the hint's estimate. "
    "It leaves out the luck of the cards, so it shows skill sooner than the score does."
)
TREND_HEAD = ["Mean, with 95% interval", "Points lost", "Score"]
COSTS_HEAD = ["Principle broken", "Mistakes", "Points a game"]
SERIES_HEAD = ["Kind of game", "Games", "Points lost", "Score"]

_WIDTH, _HEIGHT = 340, 190
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 328, 30, 156
# On a screen the colours follow its theme. As a still picture, a chart brings its own paper.
_PAPER, _INK = "var(--ps-paper,#fbfaf6)", "var(--ps-ink,#1d2622)"
_MUTED, _RULE = "var(--ps-muted,#535e58)", "var(--ps-rule,#d9d7cc)"
_LOSS, _SCORE = "var(--ps-bad,#b3232d)", "var(--ps-good,#17613f)"


def progress_html(report: Progress) -> str:
    series = report.shown
    if series is None:
        return paragraph(f"{NO_GAMES} ps.play() deals one.") + _note(unreadable_words(report))
    parts = [
        f'<h4 style="margin:.5em 0">{escape(series.name)}</h4>',
        paragraph(series.verdict),
        f"<div>{' '.join(image(svg, words) for svg, words in charts(series))}</div>",
        _note(f"{series.dates}. {chart_key(series)} {WHAT_LOSS_IS}"),
        table(TREND_HEAD, trend_rows(series)),
        paragraph(series.advice),
    ]
    if series.to_practise:
        calls = (
            f'<code>ps.practice("{topic}")</code>' for topic in (series.to_practise.principle, "my mistakes")
        )
        parts.append(f"<p>Try {' or '.join(calls)}.</p>")
    if series.costs:
        parts.append(table(COSTS_HEAD, cost_rows(series)))
    if others := [other for other in report.series if other is not series]:
        parts += [
            paragraph("Your other games are counted apart."),
            table(SERIES_HEAD, map(series_row, others)),
        ]
    for other in [other for other in others if other.kind != FROM_A_POSITION][:1]:
        call = f'ps.progress("{other.scoring}", assisted={other.kind == ASSISTED})'
        parts.append(f"<p>To see one of these in full, name it: <code>{call}</code>.</p>")
    return "".join(parts) + _note(unreadable_words(report))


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


def cost_rows(series: Series) -> list[list[str]]:
    return [
        [
            str(cost.principle or "No single principle"),
            number(cost.mistakes),
            wording.loss(cost.per_game, series.scoring),
        ]
        for cost in series.costs
    ]


def series_row(series: Series) -> list[str]:
    means = (trend.overall.text(series.places) for trend in (series.loss, series.score))
    return [series.name, number(len(series.games)), *means]


def unreadable_words(report: Progress) -> str:
    return f"Left out, because damaged: {counted(report.unreadable, 'game')}." if report.unreadable else ""


def chart_key(series: Series) -> str:
    line = f" The line is a running mean of {series.loss.window} games, and the band is its 95% interval."
    return "Each dot is a game." + line * (len(series.loss.running) > 1)


def charts(series: Series) -> list[tuple[str, str]]:
    """Points lost and scores by game: each as SVG, and in words for those who cannot see it."""
    return [
        (_chart(trend, title, colour), f"{title}, by game. The mean is {trend.overall.text(series.places)}.")
        for trend, title, colour in (
            (series.loss, "Points lost (lower is better)", _LOSS),
            (series.score, "Score", _SCORE),
        )
    ]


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


def _note(words: str) -> str:
    return f'<div style="font-size:90%;opacity:.8">{paragraph(words)}</div>' if words else ""
