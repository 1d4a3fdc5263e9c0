"""Which principles explain why the best square beats another.

Each finder looks for a plain fact about the lines that the two squares do not share, and weighs it by the
points that the forecast puts behind it. A fact with too little behind it is not given as a reason.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ... import wording
from ...engine.cards import SUIT_NAMES
from ...engine.hands import HANDS, Hand
from ...engine.squares import SIDE, Square
from ...wording import counted, listed
from ..odds.outs import hand_so_far
from .comparison import SETS, STRAIGHT_FLUSHES, Change, Comparison, compare
from .line_forecasts import Line
from .line_phrases import holding, ordinal
from .principles import Principle
from .valuation import Valuation

FLUSHES = (Hand.FLUSH, *STRAIGHT_FLUSHES)
STRAIGHTS = (Hand.STRAIGHT, *STRAIGHT_FLUSHES)
BIG_SETS = (Hand.FULL_HOUSE, Hand.FOUR_OF_A_KIND)

#: A reason must account for this share of the loss, and for this share of what the weightiest accounts for.
_SUPPORT = 0.3


class Reason(NamedTuple):
    principle: Principle
    #: The points of the forecast that support it.
    weight: float
    #: A sentence that sets the two squares side by side.
    words: str
    #: What is wrong with the other square, as a verb phrase that does not give the best square away.
    fault: str


@lru_cache(maxsize=256)
def reasons(hint: Valuation, square: Square) -> tuple[Reason, ...]:
    """Why a square is clearly worse than the best: at most one reason for each principle, weightiest first."""
    if not hint.is_mistake(square):
        return ()
    both = compare(hint, square)
    found = sorted((reason for find in _FINDERS for reason in find(both)), key=lambda reason: -reason.weight)
    least = _SUPPORT * max([both.loss, *(reason.weight for reason in found)])
    first: dict[Principle, Reason] = {}
    for reason in found:
        if reason.weight >= least:
            first.setdefault(reason.principle, reason)
    return tuple(first.values())


def _contrast(both: Comparison, principle: Principle, weight: float, merit: str, fault: str) -> Reason:
    words = f"On {both.best} the {both.hint.card.symbol} {merit}; on {both.other} it {fault}."
    return Reason(principle, weight, words, fault)


def _support(both: Comparison, hands: Sequence[Hand], in_line: float) -> float:
    """Points count only if both the line itself and the ten lines together gain them."""
    return min(in_line, both.gap(hands))


def _raise(line: Line) -> int:
    """The points that the card adds at once to what a line holds."""
    return line.scoring[hand_so_far(line.cards)] - line.scoring[hand_so_far(line.held)]


def _family(hand: Hand) -> Sequence[Hand]:
    return SETS if hand in SETS else STRAIGHT_FLUSHES if hand in STRAIGHT_FLUSHES else (hand,)


def _sure_points(both: Comparison) -> Iterator[Reason]:
    ours, theirs = (
        [change for change in side if len(change.line.cards) == SIDE and _raise(change.line) > 0]
        for side in (both.ours, both.theirs)
    )
    if sum(_raise(change.line) for change in ours) <= sum(_raise(change.line) for change in theirs):
        return
    fault = f"only {theirs[0].line.doing}" if theirs else "completes no better hand"
    for change in ours:
        hand = hand_so_far(change.line.cards)
        merit = f"completes {hand.phrase} in {change.line.name}, for a sure {wording.number(change.line.scoring[hand])}"
        weight = _support(both, _family(hand), change.gain(_family(hand)))
        yield _contrast(both, Principle.SURE_POINTS, weight, merit, fault)


def _gathering(both: Comparison) -> Iterator[Reason]:
    ours, theirs = (
        [change for change in side if hand_so_far(change.line.cards) in SETS and _raise(change.line) > 0]
        for side in (both.ours, both.theirs)
    )
    more = sum(_raise(change.line) for change in ours) - sum(_raise(change.line) for change in theirs)
    for change in ours:
        line, weight = change.line, _support(both, SETS, change.gain(SETS))
        if len(line.cards) == SIDE:
            continue
        if not theirs:
            yield _contrast(both, Principle.GATHER_RANKS, weight, line.doing, "gains no such match")
        elif more > 0:
            fault = f"only {listed(each.line.doing for each in theirs)}"
            yield _contrast(
                both, Principle.GATHER_RANKS, weight, listed(each.line.doing for each in ours), fault
            )
        elif line.can_make(BIG_SETS) and not any(each.line.can_make(BIG_SETS) for each in theirs):
            big = next(hand for hand in BIG_SETS if line.ways[hand])
            fault = f"{theirs[0].line.doing}, which cannot make {big.phrase}"
            yield _contrast(
                both,
                Principle.GATHER_RANKS,
                weight,
                f"{line.doing}, which can still make {big.phrase}",
                fault,
            )


def _building(both: Comparison) -> Iterator[Reason]:
    """The best square adds to a flush, a straight or a straight flush, and the other to none as far on."""
    card = both.hint.card
    for principle, hands in (
        (Principle.KEEP_SUITS, FLUSHES),
        (Principle.BUILD_STRAIGHTS, STRAIGHTS),
        (Principle.SUITED_NEIGHBOURS, STRAIGHT_FLUSHES),
    ):
        hand, family = hands[0], _family(hands[0])
        ours, theirs = (
            [change for change in side if change.line.held and change.line.can_make(hands)]
            for side in (both.ours, both.theirs)
        )
        rival = max(
            (change.line for change in theirs),
            key=lambda line: (len(line.cards), _ways(line, hands)),
            default=None,
        )
        for change in ours:
            line, weight = change.line, _support(both, family, change.gain(family))
            if len(line.cards) == SIDE:
                continue
            merit = f"joins {_symbols(line)} in {line.name}, towards {hand.phrase}"
            if hand is Hand.FLUSH:
                merit = (
                    f"i"
                    f"s the {ordinal(len(line.cards))} {SUIT_NAMES[card.suit][:-1]} in {line.name}, towards a flush"
                )
            if rival is None:
                shared = "no other" if _shared_line_can_make(both, hands) else "no"
                yield _contrast(both, principle, weight, merit, f"adds to {shared} {hand.label} draw")
            elif len(rival.cards) < len(line.cards):
                yield _contrast(both, principle, weight, merit, f"joins only {_symbols(rival)}")
            elif len(rival.cards) == len(line.cards) and _ways(rival, hands) < _ways(line, hands):
                merit = f"joins {_symbols(line)}, leaving {_ways_in_words(line, hands)} for {hand.phrase}"
                fault = f"joins {_symbols(rival)}, leaving only {_ways_in_words(rival, hands)}"
                yield _contrast(both, Principle.COUNT_OUTS, weight, merit, fault)


def _shared_line_can_make(both: Comparison, hands: Sequence[Hand]) -> bool:
    return any(
        ours.held and both.hint.card in ours.cards and both.hint.card in theirs.cards and ours.can_make(hands)
        for ours, theirs in both.pairs
    )


def _ways(line: Line, hands: Sequence[Hand]) -> int:
    return sum(line.ways[hand] for hand in hands)


def _ways_in_words(line: Line, hands: Sequence[Hand]) -> str:
    return counted(_ways(line, hands), "out" if len(line.cards) == SIDE - 1 else "way")


def _symbols(line: Line) -> str:
    return "the " + " ".join(card.symbol for card in sorted(line.held))


class Draw(NamedTuple):
    """A hand that a line could make, and that the card would rule out."""

    hand: Hand
    #: The line as it stands without the card.
    line: Line
    #: What the card costs the line, in that family of hands.
    cost: float

    def __str__(self) -> str:
        return f"{self.hand.phrase} for {holding(self.line.cards, self.hand)} in {self.line.name}"


def _draws_ended(side: Sequence[Change]) -> list[Draw]:
    """The dearest draw that the card would end in each line of two cards or more, dearest first."""
    draws = []
    for change in side:
        line, without = change
        held = line.scoring[hand_so_far(line.cards)]
        lost = [
            hand
            for hand in without.gains
            if without.ways[hand] and not line.ways[hand] and line.scoring[hand] > held
        ]
        if lost and len(line.held) > 1:
            draws.append(Draw(lost[0], without, -change.gain(_family(lost[0]))))
    return sorted(draws, key=lambda draw: -draw.cost)


def _spoiling(both: Comparison) -> Iterator[Reason]:
    ours = _draws_ended(both.ours)
    for draw in _draws_ended(both.theirs):
        hand, line = draw.hand, draw.line
        weight, fault = _support(both, _family(hand), draw.cost), f"rules out {draw}"
        cheap = ours[0] if ours and ours[0].cost >= 0.15 * draw.cost else None
        if cheap is None:
            words = f"On {both.other} the {both.hint.card.symbol} {fault}; {both.best} keeps that draw alive."
            yield Reason(Principle.PROTECT_DRAWS, weight, words, fault)
        elif (
            cheap.hand is hand
            and len(cheap.line.cards) == len(line.cards)
            and cheap.line.ways[hand] < line.ways[hand]
        ):
            merit = f"rules out {cheap}, with only {_ways_in_words(cheap.line, [hand])}"
            fault = f"rules out {draw}, with {_ways_in_words(line, [hand])}"
            yield _contrast(both, Principle.COUNT_OUTS, weight, merit, fault)
        elif cheap.cost < draw.cost:
            words = (
                f"On {both.best} the {both.hint.card.symbol} rules out {cheap}; "
                f"on {both.other} it {fault}, which is worth more."
            )
            yield Reason(Principle.CHEAPEST_DRAW, weight, words, fault)


def _is_unrelated(line: Line) -> bool:
    card = line.cards[-1]
    return bool(line.held) and all(card.suit != held.suit and card.rank != held.rank for held in line.held)


def _fresh(side: Sequence[Change]) -> list[Change]:
    return [change for change in side if not change.line.held]


def _keeping_apart(both: Comparison) -> Iterator[Reason]:
    if len(_fresh(both.ours)) <= len(_fresh(both.theirs)):
        return
    card, board = both.hint.card, both.hint.position.board
    for change in both.theirs:
        line = change.line
        if _is_unrelated(line) and len(line.held) <= 2:
            beside_best = {held for cards in board.lines_through(both.best) for held in cards}
            where = "both its lines" if len(line.held) == 1 and line.held[0] not in beside_best else line.name
            cards = listed((f"the {held.symbol}" for held in line.held), "or")
            words = f"The {card.symbol} shares neither suit nor rank with {cards}, so keep it out of {where}."
            fault = f"joins {_symbols(line)} in {line.name}, with which it shares neither suit nor rank"
            yield Reason(Principle.KEEP_APART, min(both.loss, -change.gain(HANDS)), words, fault)


def _mixing_suits(both: Comparison) -> Iterator[Reason]:
    """The other square puts a second suit beside a single card that could have begun a flush."""
    ours, theirs = (
        [
            change
            for change in side
            if change.line.held and change.without.can_make(FLUSHES) and not change.line.can_make(FLUSHES)
        ]
        for side in (both.ours, both.theirs)
    )
    for change in theirs:
        line = change.line
        if len(line.held) == 1 and len(ours) < len(theirs):
            fault = f"mixes suits with {_symbols(line)} in {line.name}, which rules out a flush there"
            words = (
                f"On {both.other} the {both.hint.card.symbol} {fault}; "
                f"{both.best} leaves that line to {SUIT_NAMES[line.held[0].suit]}."
            )
            yield Reason(
                Principle.KEEP_SUITS, _support(both, [Hand.FLUSH], -change.gain([Hand.FLUSH])), words, fault
            )


def _crowding(both: Comparison) -> Iterator[Reason]:
    """The other square puts a new rank beside a pair or three of a kind, and so takes up the room it needs."""
    ours, theirs = (
        [
            change
            for change in side
            if hand_so_far(change.line.held) in SETS
            and not _raise(change.line)
            and change.without.can_make(BIG_SETS)
        ]
        for side in (both.ours, both.theirs)
    )
    for change in theirs:
        line = change.line
        if not ours and line.can_make(BIG_SETS):
            fault = f"takes up a square beside {holding(line.held, Hand.FULL_HOUSE)} in {line.name}"
            words = (
                f"On {both.other} the {both.hint.card.symbol} {fault}; {both.best} leaves them room to grow."
            )
            yield Reason(Principle.PROTECT_DRAWS, _support(both, SETS, -change.gain(SETS)), words, fault)


def _is_dump(change: Change) -> bool:
    line, without = change
    is_loose = hand_so_far(line.held) is Hand.HIGH_CARD or not without.can_make(BIG_SETS)
    has_run = without.can_make(STRAIGHTS) and (len(line.held) > 2 or without.aim is Hand.STRAIGHT)
    return (
        len(line.held) > 1 and is_loose and not has_run and not without.can_make(FLUSHES) and not _raise(line)
    )


def _dumping(both: Comparison) -> Iterator[Reason]:
    ours = [change for change in both.ours if _is_dump(change)]
    live = [change for change in both.theirs if not _is_dump(change)]
    if not ours or not live or len(ours) <= len(both.theirs) - len(live):
        return
    dump, harmed = (
        max(ours, key=lambda change: change.gain(HANDS)),
        min(live, key=lambda change: change.gain(HANDS)),
    )
    state = (
        "has no pair and no flush draw"
        if dump.without.can_make((*STRAIGHTS, *BIG_SETS))
        else "cannot make a flush, straight or full house"
    )
    line = harmed.line
    fault = (
        f"takes a square from {_symbols(line)} in {line.name}"
        if line.held
        else f"uses up the empty {line.name}"
    )
    merit = f"does little harm, since {dump.line.name} {state}"
    yield _contrast(
        both,
        Principle.DUMP_LINE,
        min(both.loss, dump.gain(HANDS) - harmed.gain(HANDS), -harmed.gain(HANDS)),
        merit,
        fault,
    )


def _saving_a_line(both: Comparison) -> Iterator[Reason]:
    theirs = _fresh(both.theirs)
    if len(theirs) > len(_fresh(both.ours)):
        change = min(theirs, key=lambda change: change.gain(HANDS))
        fault = f"starts the empty {change.line.name}"
        words = (
            f"On {both.other} the {both.hint.card.symbol} {fault}; "
            f"{both.best} keeps that line free for cards that go together."
        )
        yield Reason(Principle.SAVE_EMPTY_LINES, 0.6 * min(both.loss, -change.gain(HANDS)), words, fault)


def _crossing(both: Comparison) -> Iterator[Reason]:
    waiting = both.serving_both(both.best, both.other)
    if len(waiting) > len(both.serving_both(both.other, both.best)):
        cards = (
            listed((card.symbol for card in waiting), "or")
            if len(waiting) <= 3
            else f"{waiting[0].symbol}, among others,"
        )
        fault = f"takes the square where the {cards} would serve both row and column"
        words = f"On {both.other} the {both.hint.card.symbol} {fault}; {both.best} leaves that square open."
        cost = -sum(change.gain(HANDS) for change in both.theirs)
        yield Reason(Principle.LEAVE_CROSSINGS, 0.7 * min(both.loss, cost), words, fault)


_FINDERS = (
    _sure_points,
    _gathering,
    _building,
    _spoiling,
    _keeping_apart,
    _mixing_suits,
    _crowding,
    _dumping,
    _saving_a_line,
    _crossing,
)
