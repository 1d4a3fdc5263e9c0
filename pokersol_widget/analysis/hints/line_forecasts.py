"""The ten lines after a move, each with its forecast and the hand that it is after."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...engine.cards import Card
from ...engine.hands import Hand
from ...engine.scoring import Scoring
from ...engine.squares import LINES_THROUGH, Square
from ..model.features import table_scale
from ..odds.outs import hand_so_far
from .line_phrases import effect
from .valuation import Valuation, Value

#: A hand less likely than this is a long shot, and a likelier one is named in its place...
_WORTH_NAMING = 0.08
#: ...unless that adds less than this share of what the long shot adds.
_MINOR = 0.3
#: A long shot is named only if it adds this share of a typical hand's points.
_LONG_SHOT = 0.1
_DRAWN_HANDS = (Hand.FLUSH, Hand.STRAIGHT, Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH)


@dataclass(frozen=True)
class Line:
    """One line of the board after a move."""

    name: str
    #: Its cards before the move.
    held: tuple[Card, ...]
    #: Its cards after the move, the new one last.
    cards: tuple[Card, ...]
    chances: dict[Hand, Value]
    scoring: Scoring

    @cached_property
    def points(self) -> float:
        return float(sum(chance * self.scoring[hand] for hand, chance in self.chances.items()))

    @cached_property
    def aim(self) -> Hand | None:
        """The hand that the line is after: the one that adds most to what it holds, if that is worth saying."""
        floor = self.scoring[hand_so_far(self.cards)]
        gains = {hand: float(chance) * (self.scoring[hand] - floor) for hand, chance in self.chances.items()}
        ranked = sorted((hand for hand in gains if gains[hand] > 0), key=gains.__getitem__, reverse=True)
        if not ranked:
            return None
        chief = ranked[0]
        aim = next((hand for hand in ranked if self.chances[hand] >= _WORTH_NAMING), None)
        if aim is None or gains[aim] < _MINOR * gains[chief]:
            typical = table_scale(np.array(self.scoring.points))
            aim = chief if gains[chief] >= _LONG_SHOT * typical else None
        # One card says something about a suit or a run, but a pair could as well come of any rank.
        return None if len(self.cards) == 1 and aim not in _DRAWN_HANDS else aim

    @property
    def doing(self) -> str:
        """What the new card does here, as the verb phrase of a sentence."""
        return effect(self.held, self.cards[-1], self.name, self.aim)

    @property
    def is_built_on(self) -> bool:
        """Whether the new card raises the hand that the line holds, or adds to its flush or straight draw."""
        if self.scoring[hand_so_far(self.cards)] > self.scoring[hand_so_far(self.held)]:
            return True
        return bool(self.held) and self.aim in _DRAWN_HANDS


def lines_after(hint: Valuation, square: Square) -> dict[int, Line]:
    """The ten lines with the card on a square, by their place in the folded board."""
    position, forecast = hint.position, hint.forecast(square)
    after = position.board.with_card(square, hint.card)
    lines = {}
    for name, cards in after.lines.items():
        held = tuple(card for card in cards if card != hint.card)
        in_order = (*held, hint.card) if name in square.lines else held
        lines[after.line_names[name]] = Line(name, held, in_order, dict(forecast[name]), position.scoring)
    return lines


def lines_through(hint: Valuation, square: Square) -> list[Line]:
    """A square's row and column, with the card on it."""
    lines = lines_after(hint, square)
    return [lines[place] for place in LINES_THROUGH[square.slot]]


def matched_lines(hint: Valuation, first: Square, second: Square) -> list[tuple[Line, Line]]:
    """Each line after one move, beside the same line after another.

    Empty lines are interchangeable, so if the moves start different ones, those two are the same line.
    """
    ours, theirs = lines_after(hint, first), lines_after(hint, second)
    for one, other in zip(LINES_THROUGH[first.slot], LINES_THROUGH[second.slot], strict=True):
        if not ours[one].held and not theirs[other].held:
            theirs[one], theirs[other] = theirs[other], theirs[one]
    return [(ours[place], theirs[place]) for place in ours]


def is_dump(hint: Valuation, square: Square, line: Line) -> bool:
    """Whether a card that does not build on a line has gone to the weakest of it and its parallels."""
    kind = line.name.split()[0]
    others = [other for other in lines_after(hint, square).values() if other.name.startswith(kind)]
    had_a_draw = len(line.held) > 1 and len({card.suit for card in line.held}) == 1
    is_weakest = all(line.points < other.points for other in others if other.name != line.name)
    return is_weakest and len(line.held) > 1 and not had_a_draw and not line.is_built_on
