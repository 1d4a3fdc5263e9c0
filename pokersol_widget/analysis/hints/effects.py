"""What the card does to a line, and the principle that describes what it does to two."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.hands import HANDS, Hand
from ...engine.squares import SIDE
from .lines import Line
from .principles import Principle

Family = Sequence[Hand]

SETS = (Hand.PAIR, Hand.TWO_PAIR, Hand.THREE_OF_A_KIND, Hand.FULL_HOUSE, Hand.FOUR_OF_A_KIND)
STRAIGHT_FLUSHES = (Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH)
_BIG_HANDS = (Hand.STRAIGHT, Hand.FLUSH, Hand.FULL_HOUSE, Hand.FOUR_OF_A_KIND, *STRAIGHT_FLUSHES)
#: The families of hands, each with the principle of building it.
FAMILIES: dict[Family, Principle] = {
    SETS: Principle.GATHER_RANKS,
    (Hand.FLUSH,): Principle.KEEP_SUITS,
    (Hand.STRAIGHT,): Principle.BUILD_STRAIGHTS,
    STRAIGHT_FLUSHES: Principle.SUITED_NEIGHBOURS,
}

#: A draw is spoken of if it is this likely, or holds so many cards that nobody could miss it.
_LIVE = 0.1
_PLAIN_DRAWS = {Hand.FLUSH: 3, Hand.STRAIGHT: 4, Hand.FULL_HOUSE: 4, Hand.FOUR_OF_A_KIND: 4}
#: Where the gap lies, it is enough that the card takes this much from its chance.
_CUT = 0.03
#: A second hand that the card rules out is named if it is worth this share of the first.
_SECOND = 0.4
#: Outs are the reason only if one draw has this many times as many as the other.
_MORE = 1.25


class Effect(NamedTuple):
    """A line with the card in it, beside the same line when the card goes on the other square."""

    line: Line
    without: Line
    #: The hand that the card makes, or brings nearer.
    builds: Hand | None
    #: The hands that it rules out, or if there are none, the hand that it only makes less likely.
    ends: tuple[Hand, ...]
    cuts: Hand | None

    def rise(self, hands: Family) -> float:
        return self.line.points_from(hands) - self.without.points_from(hands)

    @property
    def cost(self) -> float:
        """What the hands that it rules out were expected to add."""
        return sum(self.without.gains[hand] for hand in self.ends)

    @property
    def is_dump(self) -> bool:
        """Whether the line has no pair and no draw to speak of, so that it has little to lose."""
        line = self.without
        is_weak = line.made is Hand.HIGH_CARD and line.chance_of(_BIG_HANDS) < _LIVE / 2
        return len(line.cards) > 1 and is_weak and not (self.builds or line.ways[Hand.FLUSH])

    @property
    def is_second_rank(self) -> bool:
        """Whether the card gives a pair or three of a kind a second rank, and so a better chance of a full house."""
        line, hand = self.line, Hand.FULL_HOUSE
        is_one_rank = len(line.held) > 1 and len({card.rank for card in line.held}) == 1
        return is_one_rank and not self.builds and line.chances[hand] - self.without.chances[hand] >= _CUT

    @property
    def is_far(self) -> bool:
        """Whether the card is so far in rank from a line's only card that it leaves a straight or two."""
        return len(self.line.held) == 1 and 0 < self.line.runs <= 2 < self.without.runs

    @property
    def is_unrelated(self) -> bool:
        card = self.line.cards[-1]
        return not self.builds and all(card.suit != each.suit for each in self.line.held)


def effect(line: Line, without: Line, family: Family = (), least: float = 0) -> Effect:
    """What a reader would notice, and any harm of ``least`` points to the family of hands in which the gap lies."""
    plain = Effect(line, without, None, (), None)
    if not line.held:
        return plain
    rising = [each for each in FAMILIES if plain.rise(each) > 0 or line.cards == without.cards]
    live = [family, SETS, *(each for each in rising if line.chance_of(each) >= _LIVE)]
    built = [each for each in FAMILIES if each in live and _fits(line, each)]
    builds = None
    if built:
        best = family if family in built else max(built, key=plain.rise)
        builds = line.made if best is SETS or line.is_full else next(hand for hand in best if line.ways[hand])
    better = [hand for hand in without.gains if line.scoring[hand] > line.scoring[line.made]]
    # Two pair does rule out three of a kind, but nobody thinks of that as a loss.
    better = [hand for hand in better if builds not in SETS or hand not in SETS]
    fallen = [
        hand
        for hand in better
        if without.chances[hand] - line.chances[hand] >= _CUT or hand in STRAIGHT_FLUSHES
    ]
    harmed = [hand for hand in fallen if hand in family and -plain.rise([hand]) >= least]
    seen = [
        hand
        for hand in better
        if without.chances[hand] >= _LIVE or len(line.held) >= _PLAIN_DRAWS.get(hand, SIDE)
    ]
    lost = [hand for hand in dict.fromkeys(harmed + seen) if not line.ways[hand]]
    ends = tuple(hand for hand in lost[:2] if without.gains[hand] >= _SECOND * without.gains[lost[0]])
    cuts = None if builds or ends else next((hand for hand in harmed if hand not in STRAIGHT_FLUSHES), None)
    return Effect(line, without, builds, ends, cuts)


def _fits(line: Line, family: Family) -> bool:
    if family is SETS:
        return any(card.rank == line.cards[-1].rank for card in line.held)
    return bool(line.ways_to(family))


def principles(ours: Effect, theirs: Effect, family: Family) -> Iterator[Principle | None]:
    """The principles by which the card does better in one line than in another, given the hands that gain.

    The one that says most comes first.
    """
    is_harmed, is_fresh = bool({*theirs.ends, theirs.cuts} & set(family)), not ours.line.held
    if ours.builds in family and (not is_harmed or 2 * ours.rise(family) > -theirs.rise(family)):
        yield _building(ours, theirs, family)
    hand, few, many = blocked_outs(ours, theirs)
    if (hand in family if hand else family is SETS) and len(many) >= _MORE * len(few) > 0:
        yield Principle.COUNT_OUTS
    if ours.is_dump and not theirs.is_dump and (is_harmed or not theirs.builds):
        yield Principle.DUMP_LINE
    if is_fresh and theirs.is_dump and theirs.cost < ours.rise(HANDS):
        yield Principle.DUMP_LINE
    if is_fresh and len(theirs.line.held) == 1 and theirs.is_unrelated and Hand.STRAIGHT not in family:
        yield Principle.KEEP_APART
    if is_harmed:
        yield _sparing(ours, theirs, family)
    if family is SETS and ours.is_second_rank:
        yield Principle.GATHER_RANKS
    elif Hand.STRAIGHT in family and theirs.is_far and not ours.builds:
        yield Principle.BUILD_STRAIGHTS
    elif not theirs.line.held and not ours.builds:
        yield Principle.DUMP_LINE


def _building(ours: Effect, theirs: Effect, family: Family) -> Principle | None:
    one, other = ours.line, theirs.line
    if one.is_full:
        if one.added > other.added or not other.is_full:
            return Principle.SURE_POINTS
        is_scarcer = ours.without.ways[one.made] < theirs.without.ways[other.made]
        return Principle.COUNT_OUTS if is_scarcer and theirs.builds else None
    if theirs.builds not in family:
        return FAMILIES[family]
    if family is SETS:
        has_room = one.ways[Hand.FULL_HOUSE] and not other.ways[Hand.FULL_HOUSE]
        return Principle.GATHER_RANKS if one.added > other.added or has_room else None
    has_more_runs = Hand.STRAIGHT in family and one.runs > other.runs and len(one.cards) < SIDE - 1
    if len(one.cards) > len(other.cards) or has_more_runs:
        return FAMILIES[family]
    has_more = len(one.cards) == len(other.cards) and one.ways_to(family) >= _MORE * other.ways_to(family)
    return Principle.COUNT_OUTS if has_more and ours.builds is theirs.builds else None


def _sparing(ours: Effect, theirs: Effect, family: Family) -> Principle | None:
    held = theirs.line.held
    if ours.ends and theirs.ends:
        return Principle.CHEAPEST_DRAW if ours.cost < theirs.cost else None
    if len(held) == 1:
        is_plain = (
            ours.builds
            or ours.is_second_rank
            or ((theirs.ends or not ours.line.held) and family != STRAIGHT_FLUSHES)
        )
        return FAMILIES[family] if is_plain else None
    is_two_odd_cards = family is SETS and theirs.without.made is Hand.HIGH_CARD and len(held) == 2
    return Principle.GATHER_RANKS if is_two_odd_cards else Principle.PROTECT_DRAWS


def blocked_outs(ours: Effect, theirs: Effect) -> tuple[Hand | None, list[Card], list[Card]]:
    """If the card fits neither of two like lines, the cards that each is waiting for, and the hand that both lose."""
    one, other = ours.without, theirs.without
    # A last card that happens to pair is as much in the way as any other.
    fits = any(
        each.builds and not (each.line.is_full and each.builds is Hand.PAIR) for each in (ours, theirs)
    )
    if fits or len(one.cards) != len(other.cards):
        return None, [], []
    if one.made is other.made and not (ours.ends or theirs.ends or ours.builds or theirs.builds):
        return None, one.matches, other.matches
    hand = next((hand for hand in theirs.ends[:1] if hand in ours.ends), None)
    # A count of the outs for one hand must not hide a better hand that is lost with it.
    hides = one.ways_to(STRAIGHT_FLUSHES) or (one.made is not other.made and one.ways[Hand.FOUR_OF_A_KIND])
    if hand is None or hides or other.ways_to(STRAIGHT_FLUSHES):
        return None, [], []
    return hand, one.outs(hand), other.outs(hand)
