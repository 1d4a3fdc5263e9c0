"""The explorer's state and requests: one line, the cards seen, and the deals made so far."""

import random
from math import log
from typing import TypedDict

from ...analysis.arguments import whole_number
from ...analysis.odds.odds import Odds, odds
from ...analysis.odds.outs import hand_so_far
from ...engine.cards import DECK, Card, CardsLike, parse_cards
from ...engine.deal import normal_seed
from ...engine.errors import PokerSolitaireError
from ...engine.hands import Hand
from ...engine.squares import SIDE
from ...engine.watching import LOCK
from ...wording import number
from .. import blocks
from ..base import Screen, never_stale
from ..blocks import Block, Panel, action, request
from .panels import odds_panel, trials_panel
from .trials import Trials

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
    odds: Panel
    trials: Panel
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

    def _build(self) -> ExploreSnapshot:
        line_odds, hand = self.odds, self._followed()
        missing = SIDE - len(self.line)
        deck = blocks.deck("The deck", self.seen, pick="pick")
        deck["states"] |= {str(card): "in the line" for card in self.line}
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
