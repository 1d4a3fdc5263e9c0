"""The explorer's two panels: the exact odds, and the random deals that settle on them."""

from typing import TypedDict

from ...analysis.odds.odds import Odds
from ...engine.hands import Hand, classify
from ...engine.squares import SIDE
from ...views.results.odds import exclusive_note
from ...wording import capital, counted, number, one_in, percent
from .. import blocks
from ..blocks import Block, Panel, action, request
from .trials import Trials

#: The axis reaches this many times the exact chance, at least.
_HEADROOM = 2.5
#: Labels closer than this share of the axis would overlap.
_LABEL_HEIGHT = 0.12


class Tick(TypedDict):
    share: float
    label: str


class Settling(Block):
    """A chart of a hand's frequency, as the deals go on, against its exact chance."""

    label: str
    exact: float
    #: The top of the axis. An earlier frequency that is higher runs off the chart.
    top: float
    #: The frequencies to mark on the axis, each with its label.
    ticks: list[Tick]
    points: list[list[float]]


def odds_panel(line_odds: Odds, trials: Trials, followed: Hand) -> Panel:
    rows = [
        blocks.row(
            capital(hand.label),
            number(line_odds.ways[hand]),
            percent(line_odds[hand]),
            percent(trials.counts[hand] / trials.total) if trials.total else "–",
            bar=float(line_odds[hand]),
            request=request("hand", hand=str(hand)),
            pressed=hand is followed,
        )
        for hand in line_odds.possible
    ]
    rows.append(
        blocks.row("All", number(line_odds.total), "100%", "100%" if trials.total else "–", total=True)
    )
    ways, chance = line_odds.ways[followed], line_odds[followed]
    reduced = f", which is {chance}" if chance.denominator != line_odds.total else ""
    return blocks.panel(
        "odds",
        "Odds",
        [
            blocks.title("If the line is filled at random", "exact"),
            blocks.table(["Hand", "Ways", "Exact", "Dealt"], rows),
            blocks.text(
                f"{capital(followed.phrase)}: {number(ways)} of {number(line_odds.total)} ways{reduced}, "
                f"or {one_in(chance)}."
            ),
            blocks.cards("Outs", line_odds.outs(followed)) if len(line_odds.line) == SIDE - 1 else None,
            blocks.note(exclusive_note(line_odds)),
        ],
    )


def _settling(label: str, exact: float, points: list[list[float]]) -> Settling:
    """The axis holds the exact chance, and every frequency since a tenth of the deals were made."""
    recent = max(share for deals, share in points if 10 * deals >= points[-1][0])
    top = min(1.0, float(f"{max(_HEADROOM * exact, 1.1 * recent):.2g}"))
    marked = [exact, *(edge for edge in (0.0, top) if abs(edge - exact) > _LABEL_HEIGHT * top)]
    ticks = [Tick(share=share, label=percent(share)) for share in marked]
    return Settling(kind="settling", label=label, exact=exact, top=top, ticks=ticks, points=points)


def trials_panel(line_odds: Odds, trials: Trials, hand: Hand) -> Panel:
    deals = [
        action(f"Deal {number(times)}", request("deal", times=times), repeat=True)
        for times in (1, 100, 10_000)
    ]
    shown: list[Block | None] = [
        blocks.buttons(*deals, action("Reset", request("reset"), off=not trials.total))
    ]
    if not trials.total:
        shown.append(
            blocks.note("Fill the line at random, and watch the frequencies settle on the exact chances.")
        )
        return blocks.panel("trials", "Deals", shown)
    count, exact = trials.counts[hand], line_odds[hand]
    words = (
        f"{capital(hand.phrase)} came {counted(count, 'time')} in {counted(trials.total, 'deal')}: "
        f"{percent(count / trials.total)}, against an exact {percent(exact)} (dashed)."
    )
    shown += [
        _settling(words, float(exact), trials.running(hand)),
        blocks.text(words),
        blocks.note(
            f"The last deal made {classify([*line_odds.line, *trials.last]).phrase}. Choose any hand to follow it."
        ),
    ]
    return blocks.panel("trials", "Deals", shown)
