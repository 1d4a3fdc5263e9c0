"""Exact chances: of what a line becomes if it is filled at random, and that a needed card comes at all."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import TypeAlias

from ...engine.board import Board
from ...engine.cards import DECK, Card, CardsLike, parse_cards, spell
from ...engine.errors import PokerSolitaireError, quote
from ...engine.hands import HANDS, Hand, HandLike, classify
from ...engine.position import Position
from ...engine.scoring import Scoring, ScoringLike
from ...engine.squares import SIDE
from ...engine.text import Keyed
from ...views.board import cards_html
from ...views.html import paragraph, table
from ...wording import capital, counted, listed, number, one_in, percent
from ..arguments import whole_number
from .counting import card_set, count_ways
from .orders import count_orders

MAX_UNSEEN = 1_000

Event: TypeAlias = Callable[[tuple[Card, ...]], object] | HandLike


class Odds(Mapping[Hand, Fraction]):
    """The chance of each of the ten hands, if a line is filled at random from the unseen cards.

    >>> draw = odds("5h 6h 7h 8h")
    >>> draw["flush"], draw.ways["straight flush"], draw.total
    (Fraction(7, 48), 2, 48)
    """

    def __init__(self, line: tuple[Card, ...], unseen: tuple[Card, ...]) -> None:
        self._line, self._unseen = line, unseen
        self._ways = Keyed(zip(HANDS, count_ways(card_set(line), card_set(unseen)), strict=True), Hand.parse)

    @property
    def line(self) -> tuple[Card, ...]:
        """The cards already in the line."""
        return self._line

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that could fill it, from the twos up."""
        return self._unseen

    @property
    def ways(self) -> Keyed[Hand, int]:
        """For each hand, how many sets of unseen cards finish the line as that hand."""
        return self._ways

    @property
    def total(self) -> int:
        """How many sets of unseen cards finish the line. All are equally likely."""
        return comb(len(self._unseen), SIDE - len(self._line))

    @property
    def possible(self) -> tuple[Hand, ...]:
        """The hands that the line can still become, from the royal flush down."""
        return tuple([hand for hand in reversed(HANDS) if self._ways[hand]])

    def outs(self, hand: HandLike) -> tuple[Card, ...]:
        """The unseen cards that are in at least one way to make a hand.

        >>> spell(odds("5c 6d 8h 9s", seen="7c").outs("straight"))
        '7d 7h 7s'
        """
        index = Hand.parse(hand).index
        return tuple([card for card, ways in self._ways_with if ways[index]])

    def mean(self, scoring: ScoringLike = "american") -> Fraction:
        """The line's expected points.

        >>> odds("Ah Kh 7h 2h").mean("american")
        Fraction(17, 4)
        """
        return self._moment(scoring, 1)

    def variance(self, scoring: ScoringLike = "american") -> Fraction:
        """The variance of the line's points.

        >>> odds("Ah Kh 7h 2h").variance("american")
        Fraction(927, 16)
        """
        return self._moment(scoring, 2) - self._moment(scoring, 1) ** 2

    def chance(self, event: Event, *, given: Event | None = None) -> Fraction:
        """The chance of an event: a hand, or a function that is true of some tuples of five cards.

        The tuple has the line's cards, and then the others as they come. Every order is equally likely.

        >>> def all_red(cards):
        ...     return all(card.suit in "dh" for card in cards)
        >>> odds("Ah Kh 7h 2h").chance("flush", given=all_red)
        Fraction(9, 22)
        >>> odds("Ah Kh 7h").chance(lambda cards: cards[3].suit == "h")
        Fraction(10, 49)
        """
        if given is None and isinstance(event, Hand | str):
            return self[Hand.parse(event)]
        happens, allowed = _as_function(event), None if given is None else _as_function(given)
        hits, cases = count_orders(
            self._line,
            self._unseen,
            lambda cards: bool(happens(cards)) if allowed is None or allowed(cards) else None,
        )
        if not cases:
            raise PokerSolitaireError(
                f"The condition {quote(getattr(given, '__name__', given))} never holds in the "
                f"{counted(self.total, 'way')} to finish this line, so no chance can be given it. "
                "Use a condition that can happen."
            )
        return Fraction(hits, cases)

    def __getitem__(self, hand: HandLike) -> Fraction:
        return Fraction(self._ways[hand], self.total)

    def __iter__(self) -> Iterator[Hand]:
        return iter(HANDS)

    def __len__(self) -> int:
        return len(HANDS)

    def __hash__(self) -> int:
        return hash(tuple(self.values()))

    def __repr__(self) -> str:
        ways = ", ".join(f"{hand.label} {number(count)}" for hand, count in self._ways.items() if count)
        return (
            f"<Odds of {spell(self._line) or 'an empty line'}, filled at random from "
            f"{len(self._unseen)} unseen: {ways}, of {counted(self.total, 'way')}>"
        )

    def _repr_html_(self) -> str:
        return odds_html(self)

    @cached_property
    def _ways_with(self) -> list[tuple[Card, tuple[int, ...]]]:
        """Each unseen card, with the ways to each hand that include it."""
        if len(self._line) == SIDE:
            return []
        line, unseen = card_set(self._line), card_set(self._unseen)
        return [(card, count_ways(line | 1 << card.index, unseen ^ 1 << card.index)) for card in self._unseen]

    def _moment(self, scoring: ScoringLike, power: int) -> Fraction:
        pairs = zip(self._ways.values(), Scoring.parse(scoring).points, strict=True)
        return Fraction(sum(ways * points**power for ways, points in pairs), self.total)


def odds(line: CardsLike = "", *, seen: CardsLike | Board | Position = "") -> Odds:
    """The exact odds of a line of up to five cards, if it is filled at random.

    ``seen`` are cards that cannot come, or a board or position that shows them. They may repeat the line's.

    >>> odds("Ah Kh 7h 2h", seen="3h 4h")["flush"]
    Fraction(7, 46)
    """
    cards = parse_cards(line)
    if len(cards) > SIDE:
        raise PokerSolitaireError(
            f"A line holds at most five cards, and {quote(spell(cards))} is {len(cards)}. "
            "Give the cards that lie elsewhere as seen=."
        )
    gone = card_set(cards) | card_set(cards_seen(seen))
    unseen = tuple([card for card in DECK if not gone >> card.index & 1])
    if len(unseen) < SIDE - len(cards):
        raise PokerSolitaireError(
            f"The line {quote(spell(cards))} needs {counted(SIDE - len(cards), 'more card')}, and the "
            f"deck has {len(unseen)} unseen. Give fewer seen cards."
        )
    return Odds(cards, unseen)


def chance_to_draw(*, outs: int, unseen: int, draws: int, at_least: int = 1) -> Fraction:
    """The exact chance that at least so many outs come, in some draws from the unseen cards.

    >>> chance_to_draw(outs=4, unseen=33, draws=6)
    Fraction(779, 1364)
    """
    unseen = whole_number("unseen", unseen, 0, MAX_UNSEEN)
    outs = whole_number("outs", outs, 0, MAX_UNSEEN)
    draws = whole_number("draws", draws, 0, MAX_UNSEEN)
    at_least = whole_number("at_least", at_least, 0, MAX_UNSEEN)
    for name, count in (("outs", outs), ("draws", draws)):
        if count > unseen:
            raise PokerSolitaireError(
                f"{name}={count} is more than unseen={unseen}, and {name} come from the unseen cards. "
                f"Use at most {unseen}."
            )
    hits = range(at_least, min(outs, draws) + 1)
    return Fraction(sum(comb(outs, n) * comb(unseen - outs, draws - n) for n in hits), comb(unseen, draws))


def cards_seen(seen: CardsLike | Board | Position) -> tuple[Card, ...]:
    if isinstance(seen, Position):
        return seen.seen
    return seen.cards if isinstance(seen, Board) else parse_cards(seen)


def _as_function(event: Event) -> Callable[[tuple[Card, ...]], object]:
    if isinstance(event, Hand | str):
        hand = Hand.parse(event)
        return lambda cards: classify(cards) is hand
    if not callable(event):
        raise PokerSolitaireError(
            f"{quote(event)} is not an event. Give a hand's name, or a function that takes five cards "
            "and returns True or False."
        )
    return event


_MOST_OUTS_LISTED = 9


def odds_html(odds: Odds) -> str:
    """The line's cards, and a row for each hand that it can still become."""
    wanted = SIDE - len(odds.line)
    picture = cards_html(odds.line) if odds.line else ""
    if not wanted:
        return picture + paragraph(f"The line is finished: {odds.possible[0].label}.")
    headings = ["Hand", "Ways", "Fraction", "Chance", "How often", *(["Outs"] if wanted == 1 else [])]
    caption = (
        f"Filled at random: {counted(wanted, 'card')} from the {len(odds.unseen)} unseen, in "
        f"C({len(odds.unseen)}, {wanted}) = {counted(odds.total, 'equally likely way')}."
    )
    rows = [_row(odds, hand)[: len(headings)] for hand in odds.possible]
    return picture + table(headings, rows, caption=caption, left=(0, 5)) + paragraph(exclusive_note(odds))


def exclusive_note(odds: Odds) -> str:
    """Say that hands are exclusive, and name the ways that a reader might have counted twice."""
    note = "A line counts as one hand only, so the chances add up to 1."
    better = [hand for hand in (Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH) if odds.ways[hand]]
    if not better:
        return note
    ways = sum(odds.ways[hand] for hand in better)
    return (
        f"{note} The {counted(ways, 'way')} to {listed((f'a {hand.label}' for hand in better), 'or')} "
        f"{'is' if ways == 1 else 'are'} not counted again under flush or straight."
    )


def _row(odds: Odds, hand: Hand) -> list[str]:
    chance, outs = odds[hand], odds.outs(hand)
    return [
        capital(hand.label),
        f"{number(odds.ways[hand])} of {number(odds.total)}",
        str(chance),
        percent(chance),
        one_in(chance),
        " ".join(card.symbol for card in outs) if len(outs) <= _MOST_OUTS_LISTED else f"{len(outs)} cards",
    ]
