"""A widget for the odds of one line, with no game."""

import random
from math import log

from ..analysis.arguments import whole_number
from ..analysis.odds.odds import Odds, odds
from ..analysis.odds.outs import a_hand, hand_so_far
from ..engine.cards import DECK, Card, CardsLike, parse_cards, spell
from ..engine.deal import normal_seed
from ..engine.errors import PokerSolitaireError
from ..engine.hands import Hand, classify
from ..engine.squares import SIDE
from ..engine.text import Keyed
from ..screens import blocks
from ..screens.blocks import action, request
from ..screens.explore.trials import Trials
from ..screens.play.odds_panel import possible_hands
from ..views.odds import exclusive_note, odds_html
from ..wording import capital, counted, one_in, percent
from .base import STATIC, Json, SnapshotWidget

MAX_DEALS = 1_000_000

_ALL_HANDS = odds().total


class Explorer(SnapshotWidget):
    """One line, the cards seen, and the exact odds. Make one with ``explore``."""

    _esm = STATIC / "explore.js"
    _css = STATIC / "explore.css"

    def __init__(self, line: CardsLike, seen: CardsLike, seed: object, four_color: bool) -> None:
        self._chance = random.Random(None if seed is None else normal_seed(seed))
        self._four_color = bool(four_color)
        self._into_line = True
        self._hand: Hand | None = None
        self._set(odds(line, seen=seen))
        super().__init__()
        self._publish()

    @property
    def odds(self) -> Odds:
        """The exact odds on show."""
        return self._odds

    @property
    def line(self) -> tuple[Card, ...]:
        """The cards in the line. Setting them clears the deals."""
        return self._odds.line

    @line.setter
    def line(self, cards: CardsLike) -> None:
        with self._one_change():
            self._set(odds(cards, seen=self.seen))

    @property
    def seen(self) -> tuple[Card, ...]:
        """The cards seen outside the line. Setting them clears the deals."""
        return tuple(sorted(set(DECK) - {*self._odds.unseen, *self._odds.line}))

    @seen.setter
    def seen(self, cards: CardsLike) -> None:
        with self._one_change():
            self._set(odds(self.line, seen=cards))

    @property
    def counts(self) -> Keyed[Hand, int]:
        """How often each hand has been dealt."""
        return Keyed({hand: self._trials.counts[hand] for hand in Hand}, Hand.parse)

    def deal(self, times: int = 1) -> None:
        """Fill the line at random, so many times, and add the hands to the tally."""
        with self._one_change():
            self._trials.deal(whole_number("times", times, 1, MAX_DEALS), self._chance)

    def _set(self, line_odds: Odds) -> None:
        self._odds, self._trials = line_odds, Trials(line_odds)

    def _request_pick(self, card: str) -> None:
        (picked,) = parse_cards(card)
        if picked in self.line:
            self.line = [held for held in self.line if held != picked]
        elif picked in self.seen:
            self.seen = [other for other in self.seen if other != picked]
        elif not self._into_line:
            self.seen = [*self.seen, picked]
        elif len(self.line) == SIDE:
            raise PokerSolitaireError("The line is full. Click one of its cards to take it out.")
        else:
            self.line = [*self.line, picked]

    def _request_into(self, line: bool) -> None:
        self._into_line = bool(line)

    def _request_clear(self) -> None:
        self._set(odds())

    def _request_hand(self, hand: str) -> None:
        self._hand = Hand.parse(hand)

    def _request_deal(self, times: int) -> None:
        self.deal(times)

    def _request_reset(self) -> None:
        self._set(self._odds)

    def _followed(self) -> Hand:
        """The hand that the reader chose, or else the likeliest that improves on the line."""
        hands = possible_hands(self._odds)
        if self._hand is not None and self._hand in hands:
            return self._hand
        return max(hands, key=lambda hand: (hand is not hand_so_far(self.line), self._odds[hand]))

    def _build(self) -> Json:
        line_odds, hand = self._odds, self._followed()
        missing = SIDE - len(self.line)
        deck = blocks.deck("The deck", self.seen, pick="pick")
        deck["states"] |= {str(card): "in the line" for card in self.line}
        words = (
            f"way{'s' * (line_odds.total != 1)} to choose {missing} of {len(line_odds.unseen)} unseen cards"
        )
        trials = _trials_panel(line_odds, self._trials, hand)
        return {
            "line": [str(card) for card in self.line],
            "dealt": [str(card) for card in self._trials.last],
            "space": {
                "total": f"{line_odds.total:,}",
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
                blocks.note("Click a card to move it, and again to put it back. The bar is on a log scale."),
            ],
            "odds": _odds_panel(line_odds, self._trials, hand),
            "trials": trials,
            "four_color": self._four_color,
            "announcement": f"{line_odds.total:,} {words}. {blocks.spoken(trials)}",
        }

    def _picture(self) -> dict[str, str]:
        return {"text/html": odds_html(self._odds)}

    def __repr__(self) -> str:
        line, seen = spell(self.line) or "an empty line", len(self.seen)
        return f"<Explorer: {line}, {seen} seen, {counted(self._trials.total, 'deal')}>"


def _odds_panel(line_odds: Odds, trials: Trials, followed: Hand) -> Json:
    rows = [
        blocks.row(
            capital(hand.label),
            f"{line_odds.ways[hand]:,}",
            percent(line_odds[hand]),
            percent(trials.counts[hand] / trials.total) if trials.total else "–",
            bar=float(line_odds[hand]),
            request=request("hand", hand=str(hand)),
            pressed=hand is followed,
        )
        for hand in possible_hands(line_odds)
    ]
    rows.append(
        blocks.row("All", f"{line_odds.total:,}", "100%", "100%" if trials.total else "–", total=True)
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
                f"{capital(a_hand(followed))}: {ways:,} of {line_odds.total:,} ways{reduced}, or {one_in(chance)}."
            ),
            blocks.cards("Outs", line_odds.outs(followed)) if len(line_odds.line) == SIDE - 1 else None,
            blocks.note(exclusive_note(line_odds)),
        ],
    )


def _trials_panel(line_odds: Odds, trials: Trials, hand: Hand) -> Json:
    deals = [
        action(f"Deal {times:,}", request("deal", times=times), repeat=True) for times in (1, 100, 10_000)
    ]
    shown: list[Json | None] = [
        blocks.buttons(*deals, action("Reset", request("reset"), off=not trials.total))
    ]
    if not trials.total:
        shown.append(
            blocks.note("Fill the line at random, and watch the frequencies settle on the exact chances.")
        )
        return blocks.panel("trials", "Deals", shown)
    count, exact = trials.counts[hand], line_odds[hand]
    words = (
        f"{capital(a_hand(hand))} came {counted(count, 'time')} in {counted(trials.total, 'deal')}: "
        f"{percent(count / trials.total)}, against an exact {percent(exact)} (dashed)."
    )
    shown += [
        {"kind": "settling", "label": words, "exact": float(exact), "points": trials.running(hand)},
        blocks.text(words),
        blocks.note(
            f"The last deal made {a_hand(classify([*line_odds.line, *trials.last]))}. Choose any hand to follow it."
        ),
    ]
    return blocks.panel("trials", "Deals", shown)


def explore(
    line: CardsLike = "", *, seen: CardsLike = "", seed: object = None, four_color: bool = False
) -> Explorer:
    """Pick cards into a line, or mark them as seen, and watch the odds move. A seed fixes the random deals.

    >>> w = explore("Ah Kh 7h 2h")
    >>> w.seen = "3h 4h"
    >>> w.odds["flush"]
    Fraction(7, 46)
    """
    return Explorer(line, seen, seed, four_color)
