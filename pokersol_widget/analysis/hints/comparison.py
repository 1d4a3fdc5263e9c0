"""The best square against another. Every word and table about the two is read from one ``Contrast``."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.hands import Hand
from ...engine.squares import LINES_THROUGH, Square
from .line_forecasts import Line, lines_after
from .valuation import Valuation

SETS = (Hand.PAIR, Hand.TWO_PAIR, Hand.THREE_OF_A_KIND, Hand.FULL_HOUSE, Hand.FOUR_OF_A_KIND)
STRAIGHT_FLUSHES = (Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH)
ANY_FLUSH = (Hand.FLUSH, *STRAIGHT_FLUSHES)
ANY_STRAIGHT = (Hand.STRAIGHT, *STRAIGHT_FLUSHES)
BIG_SETS = (Hand.FULL_HOUSE, Hand.FOUR_OF_A_KIND)
#: Which line ends up with which hand differs from one move to another. A total over all ten lines, for a
#: family of hands, does not depend on that.
FAMILIES = {
    "pairs and sets": SETS,
    "flushes": (Hand.FLUSH,),
    "straights": (Hand.STRAIGHT,),
    "straight flushes": STRAIGHT_FLUSHES,
}

#: One next card decides the matter if it brings this share of the gap, when the gap is averaged over next cards.
_DECISIVE = 0.2
#: It must also stand out: no other card may bring this share of what it brings.
_STANDS_OUT = 0.8
#: Estimates look a card ahead for only this many cards, since each takes as long as two hints.
_CARDS_TRIED = 4


class Change(NamedTuple):
    """A line with the card in it, and the same line when the card goes on the other square."""

    line: Line
    without: Line

    def gain(self, hands: Sequence[Hand]) -> float:
        """What the card adds to the points that the line expects from some hands."""
        return self.line.points_from(hands) - self.without.points_from(hands)

    def ends(self, hands: Sequence[Hand]) -> bool:
        """Whether the card rules out some hands, which the line could otherwise make."""
        return bool(self.without.ways_to(hands)) and not self.line.ways_to(hands)


class Contrast:
    """A gap is always the best square's expected points less the other's."""

    def __init__(self, hint: Valuation, other: Square) -> None:
        self.hint, self.best, self.other = hint, hint.square, other
        self.loss = float(hint.loss(other))
        self.lines = {square: lines_after(hint, square) for square in (self.best, other)}
        ours, theirs = self.lines[self.best], dict(self.lines[other])
        # Empty lines are interchangeable, so if the two moves start different ones, those are the same line.
        for one, two in zip(LINES_THROUGH[self.best.slot], LINES_THROUGH[other.slot], strict=True):
            if not ours[one].held and not theirs[two].held:
                theirs[one], theirs[two] = theirs[two], theirs[one]
        #: Each line after the best move, beside the same line after the other.
        self.pairs = [(ours[number], theirs[number]) for number in ours]
        #: The lines that get the card only from the best square, and those that get it only from the other.
        self.ours = [Change(a, b) for a, b in self.pairs if len(a.cards) > len(b.cards)]
        self.theirs = [Change(b, a) for a, b in self.pairs if len(a.cards) < len(b.cards)]
        #: The line that gets the card from either square, if there is one.
        self.shared = next(
            (a for a, b in self.pairs if a.held and hint.card in a.cards and hint.card in b.cards), None
        )

    def sides(self, test: Callable[[Change], bool]) -> tuple[list[Change], list[Change]]:
        """Those of ``ours``, and those of ``theirs``, that pass a test."""
        return list(filter(test, self.ours)), list(filter(test, self.theirs))

    def support(self, hands: Sequence[Hand], in_line: float) -> float:
        """How much of one line's gap in some hands is left when all ten lines are counted."""
        return min(in_line, self.gap(hands))

    def gap(self, hands: Sequence[Hand]) -> float:
        """The gap in the points that some hands bring, over all ten lines."""
        return sum(ours.points_from(hands) - theirs.points_from(hands) for ours, theirs in self.pairs)

    @cached_property
    def by_family(self) -> dict[str, float]:
        """The gap in each family of hands. They add up to the loss."""
        return {name: self.gap(hands) for name, hands in FAMILIES.items()}

    def serving_both(self, played: Square, square: Square) -> list[Card]:
        """After a move, the unseen cards that both lines of an empty square want."""
        row, column = (self.lines[played][number].wanted for number in LINES_THROUGH[square.slot])
        return sorted(row & column)

    def crossings(self, played: Square) -> dict[Card, Square]:
        """After a move, each card that would serve two lines at once, with a square where it would."""
        board = self.hint.position.board.with_card(played, self.hint.card)
        return {card: square for square in board.legal for card in self.serving_both(played, square)}

    @cached_property
    def next_card_gaps(self) -> dict[Card, float]:
        """The gap if some card comes next, largest first. An estimate tries only cards that would serve two lines."""
        hint, cards = self.hint, list(self.hint.position.unseen)
        if not hint.exact:
            ours, theirs = self.crossings(self.best), self.crossings(self.other)
            cards = [card for card in ours if ours[card] != theirs.get(card)]
            cards = sorted(cards, key=theirs.__contains__)[:_CARDS_TRIED]
        best, other = (hint.with_next(square, cards) for square in (self.best, self.other))
        gaps = {card: float(best[card] - other[card]) for card in cards}
        return dict(sorted(gaps.items(), key=lambda item: -item[1]))

    @property
    def deciding_card(self) -> Card | None:
        """The one next card on which much of the gap rests, if there is one."""
        first, second, *_ = *self.next_card_gaps.values(), 0, 0
        enough = _DECISIVE * len(self.hint.position.unseen) * self.loss
        return next(iter(self.next_card_gaps)) if first >= enough and second < _STANDS_OUT * first else None


@lru_cache(maxsize=32)
def compare(hint: Valuation, other: Square) -> Contrast:
    return Contrast(hint, other)


def family_of(hand: Hand) -> Sequence[Hand]:
    return next((hands for hands in FAMILIES.values() if hand in hands), (hand,))


def rival(hint: Valuation) -> Square | None:
    """The square that the best is explained against: the best of those that are clearly worse."""
    return next(filter(hint.is_mistake, hint.expected), None)
