"""What the card does to a line, and the principle that describes what it does to two."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...engine.cards import Card
from ...engine.hands import HANDS, Hand
from ...engine.squares import SIDE
from ..chance.outs import hand_so_far
from .lines import Line
from .principles import Principle

Family = Sequence[Hand]

SETS = (Hand.PAIR, Hand.TWO_PAIR, Hand.THREE_OF_A_KIND, Hand.FULL_HOUSE, Hand.FOUR_OF_A_KIND)
STRAIGHT_FLUSHES = (Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH)
_DRAWS = (Hand.STRAIGHT, Hand.FLUSH, *STRAIGHT_FLUSHES)
#: The families of hands, each with the principle of building it.
FAMILIES: dict[Family, Principle] = {
    SETS: Principle.GATHER_RANKS,
    (Hand.FLUSH,): Principle.KEEP_SUITS,
    (Hand.STRAIGHT,): Principle.BUILD_STRAIGHTS,
    STRAIGHT_FLUSHES: Principle.SUITED_NEIGHBOURS,
}

#: Lines are named only if they carry this share of the gap. So much of theirs must lie in the line that a principle
#: is about.
REAL_SHARE = 0.25
#: A draw is spoken of if it is this likely.
LIVE = 0.1
#: The card helps or harms a hand only if it moves its chance by this much.
_CUT = 0.03
#: A second hand that the card rules out is named if it is worth this share of the first.
_SECOND = 0.6
#: Outs are the reason only if one draw has this many times as many as the other.
_MORE = 1.25


@dataclass(frozen=True)
class Effect:
    """A line with the card in it, beside the same line when the card goes on the other square."""

    line: Line
    without: Line
    #: Whether a straight flush is what sets this line apart, though a commoner hand gains more.
    is_suited_run: bool = False

    def rise(self, hands: Family) -> float:
        return self.line.points_from(hands) - self.without.points_from(hands)

    @property
    def gain(self) -> float:
        """What the card adds to the line's expected points."""
        return self.line.points - self.without.points

    @property
    def weight(self) -> float:
        """The same, but points that the card scores at once are the plainest to see, so they count for more."""
        return self.gain * (1.5 if self.line.added > 0 else 1)

    def lift(self, hand: Hand) -> float:
        """The change in a hand's chance, where 1 is the least that anyone would notice."""
        before, after = float(self.without.chances[hand]), float(self.line.chances[hand])
        return (after - before) / (max(before / 5, _CUT / 5) if hand in STRAIGHT_FLUSHES else _CUT)

    @cached_property
    def builds(self) -> Hand | None:
        """The hand that the card makes, or else the live draw that it fits."""
        line = self.line
        if line.made is not hand_so_far(line.held):
            return line.made
        draws = [
            hand
            for hand in (STRAIGHT_FLUSHES if self.is_suited_run else _DRAWS)
            if line.held and hand in line.gains
            if self.is_suited_run or line.chances[hand] >= (LIVE / 2 if hand in STRAIGHT_FLUSHES else LIVE)
            # A line of several cards is plainly a draw already, so the card need only do it no harm.
            if self.lift(hand) >= (1 if len(line.held) == 1 or hand in STRAIGHT_FLUSHES else -1)
        ]
        return max(draws, key=lambda hand: self.rise([hand]), default=None)

    @cached_property
    def family(self) -> Family:
        return next((family for family in FAMILIES if self.builds in family), ())

    @cached_property
    def spoils(self) -> tuple[Hand, ...]:
        """The hand that falls most, if the line is the worse for the card or loses a draw that anyone can see."""
        line, without = self.line, self.without
        fallen = [hand for hand in without.gains if line.scoring[hand] > line.scoring[line.made]]
        fallen = sorted((hand for hand in fallen if self.rise([hand]) < 0), key=lambda one: self.rise([one]))
        if self.gain >= 0:
            # A card that builds a draw always costs its line some pairs, which nobody needs telling.
            lost = [hand for hand in fallen[:1] if not (line.ways[hand] or (self.builds and hand in SETS))]
            fallen = [hand for hand in lost if -self.rise([hand]) > max(self.gain, without.points / 3)]
        if not fallen:
            return ()
        first, *others = fallen
        if line.ways[first]:
            return (first,) if self.lift(first) <= -1 else ()
        lost = [
            hand
            for hand in others
            if not line.ways[hand] and self.rise([hand]) <= _SECOND * self.rise([first])
        ]
        return first, *lost[:1]

    @property
    def ends(self) -> tuple[Hand, ...]:
        """The hands that it spoils, if they can no longer be made."""
        return tuple(hand for hand in self.spoils if not self.line.ways[hand])

    @cached_property
    def prospect(self) -> Hand | None:
        """The hand that gains most, if the card makes it plainly likelier."""
        hand = max(HANDS, key=lambda hand: self.rise([hand]))
        return hand if self.lift(hand) >= 1 and self.gain > 0 else None

    @property
    def rivals(self) -> int:
        """If the card finishes the line, how many unseen cards would do that at least as well."""
        scoring = self.line.scoring
        return self.without.ways_to(hand for hand in HANDS if scoring[hand] >= scoring[self.line.made])

    @property
    def is_telling(self) -> bool:
        """Whether there is anything to say of it."""
        return bool(self.builds or self.spoils or self.prospect or not self.line.held)

    @property
    def is_dump(self) -> bool:
        """Whether the line has no pair and no draw to speak of, so that it has little to lose."""
        line = self.without
        is_weak = line.made is Hand.HIGH_CARD and line.chance_of((*_DRAWS, *SETS[3:])) < LIVE / 2
        return len(line.cards) > 1 and is_weak and not (self.builds or line.ways[Hand.FLUSH])

    @property
    def is_second_rank(self) -> bool:
        """Whether the card gives a line of one rank a second, and so a better chance of a full house."""
        return self.without.ranks == 1 and not self.builds and self.prospect is Hand.FULL_HOUSE

    @property
    def is_third_rank(self) -> bool:
        return self.line.ranks == 3 and not self.line.is_full and self.ends[:1] == (Hand.FULL_HOUSE,)

    @property
    def distance(self) -> int:
        """How far the card is in rank from a line's only card, or else 0. An ace is high or low."""
        if len(self.line.held) != 1:
            return 0
        held, card = ({each.rank, each.rank % 13 or 13} for each in self.line.cards)
        return min(abs(one - two) for one in held for two in card)

    @property
    def is_far(self) -> bool:
        return self.distance > 3 and self.spoils == (Hand.STRAIGHT,)

    @property
    def is_unrelated(self) -> bool:
        card = self.line.cards[-1]
        return not self.builds and all(card.suit != each.suit for each in self.line.held)


def principles(ours: Effect, theirs: Effect) -> list[Principle]:
    """The principles by which the card does better in one line than in another, the weightier first.

    One about building needs the first line to gain, and one about spoiling needs the second to lose.
    """
    building = ours.weight, _building(ours, theirs) if ours.gain > 0 else None
    sparing = -theirs.gain, _sparing(ours, theirs) if theirs.gain < 0 else None
    (_, chief), (points, lesser) = sorted([building, sparing], key=lambda each: -each[0])
    # The lesser side needs a real share, or half of that if the greater has no principle to be told by.
    has_share = points >= REAL_SHARE * (ours.gain - theirs.gain) / (1 if chief else 2)
    plainer = principles(replace(ours, is_suited_run=False), theirs) if ours.is_suited_run else []
    return [each for each in (chief, lesser if has_share else None, *plainer) if each]


def _building(ours: Effect, theirs: Effect) -> Principle | None:
    one, other, family = ours.line, theirs.line, ours.family
    needier = Principle.NEEDY_DRAW if _is_needier(ours, theirs) else None
    if not one.held:
        return needier or _apart(ours, theirs)
    if ours.is_second_rank and len(one.held) > 1:
        is_matched = theirs.without.ranks == 1 and len(other.held) > 1
        return None if is_matched else Principle.GATHER_RANKS
    if not family or (ours.rise(family) < REAL_SHARE * ours.gain and not ours.is_suited_run):
        return needier
    if one.is_full:
        if one.added > other.added or not other.is_full:
            return Principle.SURE_POINTS
        is_scarcer = ours.rivals < theirs.rivals
        return Principle.COUNT_OUTS if is_scarcer and theirs.builds and theirs.gain > 0 else None
    if theirs.family is not family:
        return FAMILIES[family]
    # The card builds the same kind of hand in both lines, so something else must tell them apart.
    is_further = one.added > other.added if family is SETS else len(one.cards) > len(other.cards)
    if is_further or has_more_room(ours, theirs) or has_more_runs(ours, theirs):
        return FAMILIES[family]
    if theirs.gain < 0 and ours.rise(ours.ends) - theirs.rise(theirs.ends) >= ours.gain - theirs.gain:
        return Principle.PROTECT_DRAWS
    if family is SETS:
        return None
    if len(one.cards) == len(other.cards) and one.ways_to(family) >= _MORE * other.ways_to(family):
        return (
            Principle.COUNT_OUTS if ours.builds is theirs.builds and len(one.cards) == SIDE - 1 else needier
        )
    is_idle = theirs.builds and theirs.lift(theirs.builds) < 1 and not ours.distance > theirs.distance > 0
    return needier or (FAMILIES[family] if is_idle else None)


def _sparing(ours: Effect, theirs: Effect) -> Principle | None:
    held, spoilt = theirs.line.held, theirs.spoils[:1]
    _, few, many = blocked_outs(ours, theirs)
    if len(many) >= _MORE * len(few) > 0:
        return Principle.COUNT_OUTS
    if not held and spoilt == (ours.builds,) == (Hand.FLUSH,):
        return Principle.KEEP_SUITS
    if not held:
        is_spare = ours.line.held and not ours.builds and ours.without.points < theirs.without.points
        return Principle.DUMP_LINE if is_spare else None
    if ours.is_dump and ours.gain > theirs.gain / 2 and spoilt and not theirs.is_dump:
        return Principle.DUMP_LINE
    if (
        ours.line.held
        and ours.spoils
        and (ours.gain < REAL_SHARE * theirs.gain or (ours.builds and ours.ends))
    ):
        is_cheaper = not ours.builds or ours.rise(ours.spoils) > theirs.rise(theirs.spoils)
        return Principle.CHEAPEST_DRAW if spoilt and is_cheaper else None
    if len(held) == 1 and not theirs.builds:
        if apart := _apart(ours, theirs):
            return apart
        if theirs.ends[:1] == (Hand.FLUSH,):
            return Principle.KEEP_SUITS
        if theirs.is_far:
            return Principle.BUILD_STRAIGHTS
    if (
        theirs.is_third_rank
        and theirs.line.made is Hand.HIGH_CARD
        and not theirs.builds
        and ours.line.ranks <= 2
    ):
        return Principle.GATHER_RANKS
    # One card is a draw only if its hand was likely enough to miss, and is plainly less so.
    is_draw = len(held) > 1 or any(
        theirs.without.chances[hand] >= LIVE and theirs.lift(hand) <= -2 for hand in spoilt
    )
    return Principle.PROTECT_DRAWS if spoilt and is_draw else None


def _apart(ours: Effect, theirs: Effect) -> Principle | None:
    """The rule for starting a line with a card that fits nothing in the other."""
    if ours.line.held or theirs.builds:
        return None
    # Anyone would take neighbouring ranks to be related, so what parts them is their suits.
    if theirs.distance == 1 and Hand.FLUSH in theirs.ends:
        return Principle.KEEP_SUITS
    is_lone = len(theirs.line.held) == 1 and theirs.is_unrelated
    return Principle.KEEP_APART if is_lone or (theirs.is_dump and theirs.gain < ours.gain / 2) else None


def _is_needier(ours: Effect, theirs: Effect) -> bool:
    """Whether the second line's draw is well on its way without the card, which does more for the first's."""
    hand, rival = ours.prospect, theirs.builds
    if hand not in _DRAWS or rival not in _DRAWS or ours.line.chances[hand] < 2 * LIVE:
        return False
    is_ahead = theirs.without.chances[rival] >= max(3 * LIVE, ours.without.chances[hand] + LIVE)
    # If the line also loses a better hand, that is why it gains so little.
    is_whole = theirs.line.is_full or theirs.rise([rival]) - theirs.gain < (ours.gain - theirs.gain) / 2
    return is_ahead and is_whole and ours.rise([hand]) >= _MORE * theirs.gain


def has_more_room(ours: Effect, theirs: Effect) -> bool:
    """Whether the card makes as good a set in either line, and only the first can still become a full house."""
    one, other = ours.line, theirs.line
    is_alike = ours.family is theirs.family is SETS and one.added <= other.added
    return is_alike and bool(one.ways[Hand.FULL_HOUSE]) and not other.ways[Hand.FULL_HOUSE]


def has_more_runs(ours: Effect, theirs: Effect) -> bool:
    """Whether the card adds to two straight draws of one length, and the first can become more straights."""
    one, other = ours.line, theirs.line
    is_alike = ours.builds is theirs.builds is Hand.STRAIGHT and len(one.cards) == len(other.cards) < SIDE - 1
    return is_alike and one.runs > other.runs


def blocked_outs(ours: Effect, theirs: Effect) -> tuple[Hand, list[Card], list[Card]]:
    """The hand that sets two lines apart. If they are alike and the card rules it out in both, its outs in each."""
    one, other = ours.without, theirs.without
    dearer = {hand: other.gains[hand] - one.gains[hand] for hand in one.gains if hand in other.gains}
    hand = max(dearer, key=dearer.__getitem__, default=Hand.HIGH_CARD)
    is_alike = len(one.cards) == len(other.cards) > 2 and ours.gain < 0
    # A last card that happens to pair is as much in the way as any other.
    fits = any(
        each.builds and not (each.line.is_full and each.builds is Hand.PAIR) for each in (ours, theirs)
    )
    is_chief = 3 * dearer.get(hand, 0) >= ours.gain - theirs.gain
    # A count for one hand must not hide a better hand that the first line alone would lose.
    hides = any(each not in other.gains and one.scoring[each] > one.scoring[hand] for each in one.gains)
    if fits or hides or not (is_alike and is_chief) or ours.line.ways[hand] or theirs.line.ways[hand]:
        return hand, [], []
    return hand, one.outs(hand), other.outs(hand)
