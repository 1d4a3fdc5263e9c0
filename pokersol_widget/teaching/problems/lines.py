"""A board's unfinished lines, and the outs of those that lack one card, with the words for both."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random

from ...analysis.chance.odds import Odds, chance_to_draw, odds
from ...analysis.chance.outs import hand_so_far, outs
from ...engine.cards import DECK, Card, rank_name, suit_name
from ...engine.hands import Hand, classify
from ...engine.position import Position
from ...engine.squares import SIDE, SQUARES_IN_GRID
from ...wording import capital, counted, listed
from ..questions import Figure, Slip
from . import slips
from .notation import a_rank, paragraphs, symbols, table, unseen_words
from .problem import Problem

ONE_HAND_ONLY = "A line counts as one hand only: the best that it makes."

#: What four cards of mixed suits are drawing to, by what they hold so far.
_NEXT_HAND = {
    Hand.HIGH_CARD: Hand.STRAIGHT,
    Hand.PAIR: Hand.TWO_PAIR,
    Hand.TWO_PAIR: Hand.FULL_HOUSE,
    Hand.THREE_OF_A_KIND: Hand.FULL_HOUSE,
}


@dataclass(frozen=True)
class AskedLine:
    """One line of a position that has no card in hand."""

    position: Position
    name: str
    cards: tuple[Card, ...]

    @property
    def gaps(self) -> int:
        return SIDE - len(self.cards)

    @property
    def unseen(self) -> int:
        return len(DECK) - self.position.board.count

    @property
    def to_come(self) -> int:
        """How many cards the game has still to deal."""
        return SQUARES_IN_GRID - self.position.board.count

    @cached_property
    def suit(self) -> str:
        """The suit of all its cards, or "" if they are mixed."""
        return self.cards[0].suit if len({card.suit for card in self.cards}) == 1 else ""

    @cached_property
    def odds(self) -> Odds:
        return odds(self.cards, seen=self.position)

    @property
    def holds(self) -> str:
        return f"{capital(self.name)} holds {' '.join(card.symbol for card in self.cards)}."

    @property
    def unseen_words(self) -> str:
        return unseen_words(self.position)

    @cached_property
    def hands(self) -> dict[Hand, int]:
        """The hands that it can make, from the best down, each with its number of ways."""
        return {hand: count for hand, count in reversed(list(self.odds.ways.items())) if count}

    @property
    def points_words(self) -> str:
        """For a line that takes one more card at random: the distribution of its points."""
        *scoring, commonest = ways = self.hands
        points = self.position.scoring
        cases = [f"- {hand.phrase} with the {symbols(self.odds.outs(hand), 'or')}" for hand in scoring]
        rows = [(capital(hand.label), points[hand], f"{count}/{self.unseen}") for hand, count in ways.items()]
        return paragraphs(
            f"{self.unseen_words} The line makes",
            "\n".join([*cases, f"- {commonest.phrase} with any of the other {ways[commonest]}"]),
            "So its points, $X$, have this distribution:",
            table(("Hand", "$x$", "$P(X = x)$"), rows),
        )

    @property
    def suit_left(self) -> int:
        """How many cards of its suit are unseen."""
        return sum(card.suit == self.suit for card in self.position.unseen)

    @property
    def suit_outside(self) -> int:
        """How many cards of its suit are not in the line: the count of one who forgets the rest of the board."""
        return sum(card.suit == self.suit for card in DECK) - len(self.cards)

    @property
    def suit_words(self) -> str:
        elsewhere = self.suit_outside - self.suit_left
        total = self.suit_outside + len(self.cards)
        return (
            f"Of the {total} {suit_name(self.suit)}s, {len(self.cards)} are in this line and {elsewhere} "
            f"{'is' if elsewhere == 1 else 'are'} elsewhere on the board, which leaves {self.suit_left}."
        )

    def comes(self, wanted: int, *, at_least: int = 1) -> Fraction:
        """The chance that at least so many of some unseen cards are dealt before the game ends."""
        return chance_to_draw(outs=wanted, unseen=self.unseen, draws=self.to_come, at_least=at_least)

    def problem(
        self, *, ask: str, answer: Figure, hint: str, solution: str, slips: Iterable[Slip]
    ) -> Problem:
        """A problem about this line. Its prompt begins by saying what the line holds."""
        return Problem(
            position=self.position,
            prompt=f"{self.holds} {ask}",
            answer=answer,
            hint=hint,
            solution=solution,
            highlight=(self.name,),
            slips=slips,
        )


@dataclass(frozen=True)
class Draw:
    """A line that is one card short of a hand."""

    line: AskedLine
    hand: Hand
    #: The cards outside the line that have the suit or a rank that it needs, seen or not.
    fitting: tuple[Card, ...]
    outs: tuple[Card, ...]
    #: The unseen cards that fit, but would make a straight flush.
    better: tuple[Card, ...]

    @property
    def count(self) -> int:
        return len(self.outs)

    @property
    def needs(self) -> str:
        if self.hand is Hand.FLUSH:
            return f"a {suit_name(self.line.suit)}"
        return listed(map(a_rank, sorted({card.rank for card in self.fitting})), "or")

    @property
    def aim(self) -> str:
        return f"{self.hand.phrase} in {self.line.name}"

    @property
    def chance(self) -> Fraction:
        """That one card is an out."""
        return Fraction(self.count, self.line.unseen)

    @property
    def near_miss_words(self) -> str:
        """For a line with a pair or better, in which one more of that rank would make a different hand."""
        ranks = [card.rank for card in self.line.cards]
        for card in self.line.position.unseen:
            if ranks.count(card.rank) > 1 and card not in self.outs:
                other = classify((*self.line.cards, card)).phrase
                return f" Another {rank_name(card.rank)} would make {other} instead, so it is not an out."
        return ""

    @property
    def out_words(self) -> str:
        return f"An *out* is an unseen card that would make exactly that hand.{self.near_miss_words}"

    @property
    def counting_words(self) -> str:
        gone = [card for card in self.fitting if card not in self.outs + self.better]
        words = (
            f"For {self.hand.phrase}, {self.line.name} needs {self.needs}. There are {len(self.fitting)} such "
            f"cards outside the line, but the {symbols(gone)} {'is' if len(gone) == 1 else 'are'} "
            "already on the board."
        )
        if self.better:
            words += f" The {symbols(self.better)} would make a straight flush, which is a different hand."
        terms = " − ".join(str(len(cards)) for cards in (self.fitting, gone, self.better) if cards)
        return f"{words} That leaves {terms} = {counted(self.count, 'out')}: {symbols(self.outs)}."

    def seen_card_slips(self, answer: Callable[[int, int], Fraction]) -> list[Slip]:
        """The slips of one who overlooks the board, given the answer as a function of outs and unseen cards."""
        return [
            slips.seen_cards(answer(len(self.fitting), self.line.unseen)),
            slips.seen_cards(answer(len(self.fitting), len(DECK) - len(self.line.cards))),
            slips.whole_deck(answer(self.count, len(DECK))),
        ]


def lines(position: Position, rng: Random, *, gaps: int) -> list[AskedLine]:
    """The lines with so many empty squares, in random order."""
    held = position.board.lines.items()
    found = [AskedLine(position, name, cards) for name, cards in held if len(cards) == SIDE - gaps]
    return rng.sample(found, len(found))


def suited_lines(position: Position, rng: Random, *, gaps: int) -> list[AskedLine]:
    """The lines of one suit that can still be flushes, with some of that suit elsewhere on the board."""
    suited = [line for line in lines(position, rng, gaps=gaps) if line.suit]
    return [line for line in suited if gaps < line.suit_left < line.suit_outside]


def draws(position: Position, rng: Random, *hands: Hand, with_straight_flush: bool = False) -> Iterator[Draw]:
    """The draws that have two outs or more, and have lost an out to the board: to these hands, or to any."""
    unseen = set(position.unseen)
    for line in lines(position, rng, gaps=1):
        hand = Hand.FLUSH if line.suit else _NEXT_HAND.get(hand_so_far(line.cards))
        if hand is None or (hands and hand not in hands):
            continue
        held = set(line.cards)
        outside = [card for card in DECK if card not in held]
        fitting = tuple(
            [card for card in outside if card.suit == line.suit] or outs(line.cards, hand, outside)
        )
        left = [card for card in fitting if card in unseen]
        live = tuple(outs(line.cards, hand, left))
        better = tuple(card for card in left if card not in live)
        if len(live) >= 2 and len(left) < len(fitting) and bool(better) == with_straight_flush:
            yield Draw(line, hand, fitting, live, better)
