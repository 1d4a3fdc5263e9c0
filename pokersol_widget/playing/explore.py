"""The explorer: one line's exact odds, beside random deals that settle on them."""

import random
from collections import Counter
from collections.abc import Callable
from math import log
from typing import TypedDict

from ..analysis.arguments import whole_number
from ..analysis.chance.odds import Odds, exclusive_note, odds
from ..analysis.chance.outs import hand_so_far
from ..engine.board import Board
from ..engine.cards import DECK, Card, CardsLike, parse_cards, spell
from ..engine.deal import normal_seed
from ..engine.errors import PokerSolitaireError
from ..engine.hands import Hand, classify
from ..engine.squares import SIDE
from ..engine.watching import LOCK
from ..views import blocks
from ..views.blocks import Block, Request, action, request
from ..views.screen import Screen, never_stale
from ..wording import capital, counted, number, one_in, percent

#: The tally is noted each time that the deals have grown by this factor: evenly, on a log scale.
_GROWTH = 1.08


class Trials:
    def __init__(self, odds: Odds) -> None:
        self._odds = odds
        self._notes: list[tuple[int, Counter[Hand]]] = []
        self.counts: Counter[Hand] = Counter()
        self.total = 0
        self.last: list[Card] = []

    def deal(self, times: int, rng: random.Random) -> None:
        line, unseen = self._odds.line, self._odds.unseen
        for _ in range(times):
            self.last = rng.sample(unseen, SIDE - len(line))
            self.counts[classify([*line, *self.last])] += 1
            self.total += 1
            if not self._notes or self.total >= self._notes[-1][0] * _GROWTH:
                self._notes.append((self.total, self.counts.copy()))

    def running(self, hand: Hand) -> list[list[float]]:
        """The hand's frequency as it went: pairs of deals and share."""
        return [[total, counts[hand] / total] for total, counts in [*self._notes, (self.total, self.counts)]]


#: The axis reaches this many times the exact chance, at least.
_HEADROOM = 2.5
#: Labels closer than this share of the axis would overlap.
_LABEL_HEIGHT = 0.12


class Tick(TypedDict):
    share: float
    label: str


class Settling(TypedDict):
    """A chart of a hand's frequency, as the deals go on, against its exact chance."""

    kind: str
    label: str
    exact: float
    #: The top of the axis. An earlier frequency that is higher runs off the chart.
    top: float
    #: The frequencies to mark on the axis, each with its label.
    ticks: list[Tick]
    points: list[list[float]]


def odds_panel(line_odds: Odds, trials: Trials, followed: Hand) -> Block:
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


def settling(label: str, exact: float, points: list[list[float]], write: Callable[[float], str]) -> Settling:
    """The axis holds the exact chance, and every frequency since a tenth of the deals were made."""
    recent = max(share for deals, share in points if 10 * deals >= points[-1][0])
    top = min(1.0, float(f"{max(_HEADROOM * exact, 1.1 * recent):.2g}")) or 1.0
    marked = [exact, *(edge for edge in (0.0, top) if abs(edge - exact) > _LABEL_HEIGHT * top)]
    ticks = [Tick(share=share, label=write(share)) for share in marked]
    return Settling(kind="settling", label=label, exact=exact, top=top, ticks=ticks, points=points)


def deal_buttons(dealt: int) -> Block:
    deals = [
        action(f"Deal {number(times)}", request("deal", times=times), repeat=True)
        for times in (1, 100, 10_000)
    ]
    return blocks.buttons(*deals, action("Reset", request("reset"), off=not dealt))


def trials_panel(line_odds: Odds, trials: Trials, hand: Hand) -> Block:
    shown: list[Block | None] = [deal_buttons(trials.total)]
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
        settling(words, float(exact), trials.running(hand), percent),
        blocks.text(words),
        blocks.note(
            f"The last deal made {classify([*line_odds.line, *trials.last]).phrase}. Choose any hand to follow it."
        ),
    ]
    return blocks.panel("trials", "Deals", shown)


MAX_DEALS = 1_000_000

_ALL_HANDS = odds().total


class SampleSpace(TypedDict):
    total: str
    words: str
    #: Its size against that of all five-card hands, on a log scale.
    share: float


class ExploreSnapshot(TypedDict):
    line: list[str]
    #: The cards that last completed the line.
    dealt: list[str]
    space: SampleSpace
    picker: list[Block | None]
    odds: Block
    trials: Block
    four_color: bool
    announcement: str


class ExploreScreen(Screen[ExploreSnapshot]):
    def __init__(
        self, line: CardsLike = "", seen: CardsLike = "", seed: object = None, four_color: bool = False
    ) -> None:
        super().__init__()
        self._rng = random.Random(None if seed is None else normal_seed(seed))
        self._four_color = bool(four_color)
        self._into_line = True
        self._hand: Hand | None = None
        self.choose(line, seen)

    @property
    def line(self) -> tuple[Card, ...]:
        return self.odds.line

    @property
    def seen(self) -> tuple[Card, ...]:
        return tuple(sorted(set(DECK) - {*self.odds.unseen, *self.odds.line}))

    def choose(self, line: CardsLike, seen: CardsLike) -> None:
        """Set the cards in the line and those seen outside it. This clears the deals."""
        with LOCK:
            self.odds: Odds = odds(line, seen=seen)
            self.trials = Trials(self.odds)
            self.publish()

    @never_stale
    def deal(self, times: int) -> None:
        with self.one_change():
            self.trials.deal(whole_number("times", times, 1, MAX_DEALS), self._rng)

    _request_deal = deal

    @never_stale
    def _request_pick(self, card: str) -> None:
        (picked,) = parse_cards(card)
        line, seen = self.line, self.seen
        if picked in line or picked in seen:
            self.choose(
                [held for held in line if held != picked], [other for other in seen if other != picked]
            )
        elif not self._into_line:
            self.choose(line, [*seen, picked])
        elif len(line) == SIDE:
            raise PokerSolitaireError("The line is full. Choose one of its cards to take it out.")
        else:
            self.choose([*line, picked], seen)

    @never_stale
    def _request_into(self, line: bool) -> None:
        self._into_line = bool(line)

    @never_stale
    def _request_clear(self) -> None:
        self.choose("", "")

    @never_stale
    def _request_hand(self, hand: str) -> None:
        self._hand = Hand.parse(hand)

    @never_stale
    def _request_reset(self) -> None:
        self.choose(self.line, self.seen)

    def _followed(self) -> Hand:
        """The hand that the reader chose, or else the likeliest that improves on the line."""
        hands = self.odds.possible
        if self._hand is not None and self._hand in hands:
            return self._hand
        return max(hands, key=lambda hand: (hand is not hand_so_far(self.line), self.odds[hand]))

    def _two_events(self) -> Request:
        """The link to the same cards, with the line as a board's first row."""
        board = Board()
        for square, card in zip(board.legal, self.line, strict=False):
            board = board.place(square, card)
        parts = {"position": board.one_line() if self.line else "", "seen": spell(self.seen)}
        return blocks.link("events", **{name: part for name, part in parts.items() if part})

    def _build(self) -> ExploreSnapshot:
        line_odds, hand = self.odds, self._followed()
        missing = SIDE - len(self.line)
        deck = blocks.deck("The deck", self.seen, pick="pick")
        deck["states"].update({str(card): "in the line" for card in self.line})
        words = (
            f"way{'s' * (line_odds.total != 1)} to choose {missing} of {len(line_odds.unseen)} unseen cards"
        )
        trials = trials_panel(line_odds, self.trials, hand)
        return {
            "line": [str(card) for card in self.line],
            "dealt": [str(card) for card in self.trials.last],
            "space": {
                "total": number(line_odds.total),
                "words": words,
                "share": log(line_odds.total, _ALL_HANDS),
            },
            "picker": [
                blocks.buttons(
                    action("Add to the line", request("into", line=True), pressed=self._into_line),
                    action("Mark as seen", request("into", line=False), pressed=not self._into_line),
                    action("Clear", request("clear"), off=len(line_odds.unseen) == len(DECK)),
                    action("Two events", self._two_events()),
                ),
                deck,
                blocks.note(
                    "Choose a card again to put it back. The gold bar is the number of ways, on a log scale."
                ),
            ],
            "odds": odds_panel(line_odds, self.trials, hand),
            "trials": trials,
            "four_color": self._four_color,
            "announcement": f"{number(line_odds.total)} {words}. {blocks.spoken(trials)}",
        }
