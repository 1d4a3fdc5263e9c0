"""The ten lines after a move, each with its forecast and the hand that it is playing for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ...engine.cards import Card
from ...engine.hands import HANDS, Hand
from ...engine.scoring import Scoring
from ...engine.squares import SIDE, Square
from ..chance.odds import Odds
from ..chance.outs import hand_so_far, open_runs, outs
from ..model.features import table_scale
from .valuation import Valuation, Value

#: A hand less likely than this is a long shot, and a likelier one is named in its place...
_WORTH_NAMING = 0.08
#: ...unless that adds less than this share of what the long shot adds.
_MINOR = 0.3
#: A long shot is named only if it adds this share of a typical hand's points.
_LONG_SHOT = 0.1
#: A line wants the cards for any hand that adds this share of what its best prospect adds.
_WANTED = 0.4
_DRAWN_HANDS = (Hand.FLUSH, Hand.STRAIGHT, Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH)


@dataclass(frozen=True)
class Line:
    """One line of the board after a move."""

    name: str
    #: Its cards before the move.
    held: tuple[Card, ...]
    #: Its cards after the move, the new one last.
    cards: tuple[Card, ...]
    #: The chance that good play makes each hand.
    chances: Mapping[Hand, Value]
    scoring: Scoring
    unseen: tuple[Card, ...]

    @cached_property
    def points(self) -> float:
        return float(sum(chance * self.scoring[hand] for hand, chance in self.chances.items()))

    def points_from(self, hands: Iterable[Hand]) -> float:
        """The expected points that some hands bring, over what a line with no hand scores."""
        points = self.scoring.points
        return sum(float(self.chances[hand]) * (points[hand.index] - points[0]) for hand in hands)

    @cached_property
    def ways(self) -> Mapping[Hand, int]:
        """How many sets of unseen cards finish the line as each hand."""
        return Odds(self.cards, self.unseen).ways

    def ways_to(self, hands: Iterable[Hand]) -> int:
        return sum(self.ways[hand] for hand in hands)

    def chance_of(self, hands: Iterable[Hand]) -> float:
        return float(sum(self.chances[hand] for hand in hands))

    def outs(self, hand: Hand) -> list[Card]:
        return outs(self.cards, hand, self.unseen)

    @property
    def runs(self) -> int:
        """How many different straights the line could still make."""
        return len(open_runs(self.cards, Hand.STRAIGHT, self.unseen)) if self.ways[Hand.STRAIGHT] else 0

    @property
    def ranks(self) -> int:
        return len({card.rank for card in self.cards})

    @property
    def direction(self) -> str:
        """Either "row" or "column"."""
        return self.name.split()[0]

    @property
    def is_full(self) -> bool:
        return len(self.cards) == SIDE

    @cached_property
    def made(self) -> Hand:
        """The hand that the line holds so far."""
        return hand_so_far(self.cards)

    @property
    def added(self) -> int:
        """The points that the new card adds at once to what the line held."""
        return self.scoring[self.made] - self.scoring[hand_so_far(self.held)]

    @cached_property
    def gains(self) -> dict[Hand, float]:
        """What each better hand is expected to add to the points that the line holds, largest first."""
        floor = self.scoring[self.made]
        gains = {hand: float(self.chances[hand]) * (self.scoring[hand] - floor) for hand in HANDS}
        return {
            hand: gains[hand]
            for hand in sorted(gains, key=gains.__getitem__, reverse=True)
            if gains[hand] > 0
        }

    @cached_property
    def aim(self) -> Hand | None:
        """The hand that the line is playing for: the one that adds most, if that is worth saying."""
        gains = self.gains
        if not gains:
            return None
        chief = next(iter(gains))
        aim = next((hand for hand in gains if self.chances[hand] >= _WORTH_NAMING), None)
        if aim is None or gains[aim] < _MINOR * gains[chief]:
            typical = table_scale(np.array(self.scoring.points))
            aim = chief if gains[chief] >= _LONG_SHOT * typical else None
        # One card says something about a suit or a run, but a pair could as well come of any rank.
        return None if len(self.cards) == 1 and aim not in _DRAWN_HANDS else aim

    @cached_property
    def wanted(self) -> set[Card]:
        """The unseen cards that build on what the line holds, towards a hand that the forecast takes seriously."""
        if not self.cards or self.is_full or not self.gains:
            return set()
        hands = [hand for hand, gain in self.gains.items() if gain >= _WANTED * max(self.gains.values())]
        # Nearly any card is a second towards a straight, and a quarter of them towards a flush.
        hands = [hand for hand in hands if hand not in _DRAWN_HANDS or len(self.cards) > 1]
        return {card for hand in hands for card in self.outs(hand)}


@lru_cache(maxsize=64)
def lines_after(hint: Valuation, square: Square) -> Mapping[int, Line]:
    """The ten lines with the card on a square, by their numbers in ``squares.LINES``."""
    position, forecast = hint.position, hint.forecast(square)
    after, unseen = position.board.with_card(square, hint.card), position.unseen
    lines = {}
    for name, cards in after.lines.items():
        held = tuple(card for card in cards if card != hint.card)
        in_order = (*held, hint.card) if name in square.lines else held
        lines[after.line_names[name]] = Line(
            name, held, in_order, dict(forecast[name].items()), position.scoring, unseen
        )
    return lines
