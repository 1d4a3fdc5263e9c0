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

#: Lines are named only if they carry this share of the gap. So much of theirs must lie in a family of hands, and in
#: the line that a principle is about.
REAL_SHARE = 0.25
#: A draw is spoken of if it is this likely, or holds so many cards that nobody could miss it.
_LIVE = 0.1
_PLAIN_DRAWS = {Hand.FLUSH: 3, Hand.STRAIGHT: 4, Hand.FULL_HOUSE: 4, Hand.FOUR_OF_A_KIND: 4}
#: The card helps or harms a hand only if it moves its chance by this much.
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
    def gain(self) -> float:
        """What the card adds to the line's expected points."""
        return self.line.points - self.without.points

    def lifts(self, hand: Hand) -> bool:
        """Whether the card makes a hand plainly likelier. A straight flush is so rare that a little counts."""
        before, after = self.without.chances[hand], self.line.chances[hand]
        return after - before >= (max(before / 5, _CUT / 10) if hand in STRAIGHT_FLUSHES else _CUT)

    @property
    def prospect(self) -> Hand | None:
        """Of the live hands that the card makes likelier, the one that gains most."""
        lifted = [
            hand
            for hand in HANDS
            if self.lifts(hand) and self.line.chances[hand] >= _LIVE and self.rise([hand]) > 0
        ]
        return max(lifted, key=lambda hand: self.rise([hand]), default=None)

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
        line = self.line
        is_one_rank = len(line.held) > 1 and len({card.rank for card in line.held}) == 1
        return is_one_rank and not self.builds and self.gain > 0 and self.lifts(Hand.FULL_HOUSE)

    @property
    def is_far(self) -> bool:
        """Whether the card is so far in rank from a line's only card that a straight becomes less likely."""
        is_cut = self.without.chances[Hand.STRAIGHT] - self.line.chances[Hand.STRAIGHT] >= _CUT
        return is_cut and len(self.line.held) == 1 and 0 < self.line.runs <= 2 < self.without.runs

    @property
    def is_unrelated(self) -> bool:
        card = self.line.cards[-1]
        return all(card.suit != each.suit and card.rank != each.rank for each in self.line.held)


def effect(line: Line, without: Line, family: Family = (), least: float = 0) -> Effect:
    """What a reader would notice, and any harm of ``least`` points to the family of hands in which the gap lies."""
    plain = Effect(line, without, None, (), None)
    if not line.held:
        return plain
    live = [family, SETS, *(each for each in FAMILIES if line.chance_of(each) >= _LIVE)]
    built = [each for each in FAMILIES if each in live and _helped(plain, each)]
    builds = None
    if built:
        best = family if family in built else max(built, key=plain.rise)
        builds = line.made if best is SETS or line.is_full else _helped(plain, best)[0]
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


def _helped(plain: Effect, family: Family) -> Family:
    """The hands of a family that the card brings nearer."""
    line = plain.line
    if family is SETS:
        return family if any(card.rank == line.cards[-1].rank for card in line.held) else ()
    # A line that gets the card from either square has nothing to be compared with.
    is_sure = line.is_full or line.cards == plain.without.cards
    return [hand for hand in family if line.ways[hand] and (is_sure or plain.lifts(hand))]


def principles(ours: Effect, theirs: Effect, family: Family) -> Iterator[Principle | None]:
    """The principles by which the card does better in one line than in another, given the hands that gain.

    One about building needs the first line to gain, and one about spoiling needs the second to lose. The one that says
    most comes first.
    """
    least = REAL_SHARE * (ours.gain - theirs.gain)
    gains, loses = ours.gain >= least, -theirs.gain >= least
    # What the card builds may make up for most of a large draw that it ends.
    is_traded = theirs.builds and theirs.gain < 0 and theirs.cost >= 2 * least
    is_harmed = (loses or is_traded) and bool({*theirs.ends, theirs.cuts} & set(family))
    is_fresh = not ours.line.held and ours.gain > 2 * theirs.gain
    # A long shot is no reason if the other line loses more than this one gains.
    is_real = ours.builds in SETS or ours.line.chance_of(family) >= _LIVE or ours.gain > -theirs.gain
    is_chief = not is_harmed or 2 * ours.rise(family) > -theirs.rise(family)
    if ours.builds in family and gains and is_real and is_chief:
        yield _building(ours, theirs, family)
    hand, few, many = blocked_outs(ours, theirs)
    if loses and (hand in family if hand else family is SETS) and len(many) >= _MORE * len(few) > 0:
        yield Principle.COUNT_OUTS
    if loses and ours.is_dump and not theirs.is_dump and (is_harmed or not theirs.builds):
        yield Principle.DUMP_LINE
    # Nobody would call an ace and a king unrelated.
    apart = [abs(card.rank - theirs.line.cards[-1].rank) > 1 for card in theirs.line.held]
    is_lone = apart == [True] and theirs.is_unrelated and not theirs.builds
    if is_fresh and ((is_lone and Hand.STRAIGHT not in family) or (theirs.is_dump and not is_harmed)):
        yield Principle.KEEP_APART
    if is_harmed:
        yield _sparing(ours, theirs, family)
    ends_flush = theirs.gain < 0 and Hand.FLUSH in set(theirs.ends) & set(family)
    if is_fresh and gains and ours.prospect is Hand.FLUSH and ends_flush:
        yield Principle.KEEP_SUITS
    if gains and family is SETS and ours.is_second_rank:
        yield Principle.GATHER_RANKS
    elif loses and Hand.STRAIGHT in family and theirs.is_far and not ours.builds:
        yield Principle.BUILD_STRAIGHTS
    elif loses and not (theirs.line.held or ours.builds) and ours.without.points < theirs.without.points:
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
        # A hand that the card makes on the best square is no part of what makes the other draw dearer.
        dear = sum(theirs.without.gains[hand] for hand in theirs.ends if hand is not ours.builds)
        return Principle.CHEAPEST_DRAW if ours.cost < dear else None
    if len(held) == 1:
        if ours.builds in family or (Hand.FLUSH in family and theirs.ends and not ours.builds):
            return FAMILIES[family]
        is_live = family is not SETS and theirs.without.chance_of(family) >= _LIVE
        return Principle.PROTECT_DRAWS if is_live else None
    is_two_odd_cards = family is SETS and theirs.without.made is Hand.HIGH_CARD and len(held) == 2
    if is_two_odd_cards:
        return Principle.GATHER_RANKS if ours.builds in SETS or Hand.FULL_HOUSE in theirs.ends else None
    return Principle.PROTECT_DRAWS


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
