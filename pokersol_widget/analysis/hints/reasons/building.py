"""Reasons of one kind: the card builds more on the best square than on the other."""

from collections.abc import Iterator, Sequence

from ....engine.cards import suit_name
from ....engine.hands import Hand
from ....engine.squares import SIDE, Square
from ....wording import counted, listed, number
from ...chance.outs import open_runs
from ..comparison import (
    ANY_FLUSH,
    ANY_STRAIGHT,
    BIG_SETS,
    SETS,
    STRAIGHT_FLUSHES,
    Change,
    Contrast,
    family_of,
)
from ..line_forecasts import Line
from ..line_phrases import in_words, ordinal, symbols
from ..principles import Principle
from .reason import Reason, contrast, objection, ways_left

_DRAWS = (
    (Principle.KEEP_SUITS, ANY_FLUSH),
    (Principle.BUILD_STRAIGHTS, ANY_STRAIGHT),
    (Principle.SUITED_NEIGHBOURS, STRAIGHT_FLUSHES),
)


def _sure_points(both: Contrast) -> Iterator[Reason]:
    ours, theirs = both.sides(lambda change: change.line.is_full and change.line.added > 0)
    if _added(ours) <= _added(theirs):
        return
    fault = _lesser(theirs, ours) if theirs else "completes no new hand"
    for change in ours:
        line, family = change.line, family_of(change.line.made)
        merit = f"completes {line.made.phrase} in {line.name}, for a sure {number(line.scoring[line.made])}"
        yield contrast(both, Principle.SURE_POINTS, both.support(family, change.gain(family)), merit, fault)


def _scarcer_hand(both: Contrast) -> Iterator[Reason]:
    """The card completes a hand on either square, and the best spends it on the one with fewer other outs."""
    ours, theirs = both.sides(lambda change: change.line.is_full and change.line.added > 0)
    if len(ours) == len(theirs) == 1 and _other_outs(ours[0]) < _other_outs(theirs[0]):
        merit, fault = (
            f"completes {change.line.made.phrase} in {change.line.name}, "
            f"as {counted(_other_outs(change), 'other card') if _other_outs(change) else 'no other card'} would do"
            for change in (*ours, *theirs)
        )
        family = family_of(ours[0].line.made)
        yield contrast(both, Principle.COUNT_OUTS, both.support(family, ours[0].gain(family)), merit, fault)


def _other_outs(change: Change) -> int:
    return change.without.ways[change.line.made]


def _equal_ranks(both: Contrast) -> Iterator[Reason]:
    ours, theirs = both.sides(lambda change: change.line.made in SETS and change.line.added > 0)
    if all(change.line.is_full for change in ours):
        return
    merit, fault = (listed(change.line.doing for change in side) for side in (ours, theirs))
    roomy = [hand for hand in BIG_SETS for change in ours if change.line.ways[hand]]
    if not theirs:
        fault = "pairs nothing more" if both.shared and both.shared.added else "pairs nothing"
    elif _added(ours) > _added(theirs):
        fault = _lesser(theirs, ours)
    elif roomy and not any(change.line.ways_to(BIG_SETS) for change in theirs):
        merit, fault = (
            f"{merit}, with room for {roomy[0].phrase}",
            f"{fault}, where {roomy[0].phrase} is ruled out",
        )
    else:
        return
    weight = both.support(SETS, sum(change.gain(SETS) for change in ours))
    yield contrast(both, Principle.GATHER_RANKS, weight, merit, fault)


def _draws(both: Contrast) -> Iterator[Reason]:
    """The card adds to a flush, straight or straight flush draw, and on the other square to none as good."""
    for principle, hands in _DRAWS:
        ours, theirs = (_adding_to(side, hands) for side in (both.ours, both.theirs))
        for change in ours:
            family = family_of(hands[0])
            weight = both.support(family, change.gain(family))
            if change.line.is_full:
                continue
            if not theirs:
                merit, fault = _joins(change.line, hands[0]), f"adds to no {hands[0].label} draw"
                if both.shared and both.shared.ways_to(hands):
                    fault = f"adds only to the draw in {both.shared.name}, which both squares share"
                yield contrast(both, principle, weight, merit, fault)
            else:
                yield from _better_draw(both, principle, weight, hands, change.line, theirs[0].line)


def _better_draw(
    both: Contrast, principle: Principle, weight: float, hands: Sequence[Hand], ours: Line, theirs: Line
) -> Iterator[Reason]:
    """Both squares add to a draw of one kind: ours may be longer, more open, or less in the way of others."""
    hand, lines = hands[0], (ours, theirs)
    merit, fault = (f"joins the {symbols(line.held)} in {line.name}" for line in lines)
    runs, rival_runs = (len(open_runs(line.cards, hand, line.unseen)) for line in lines)
    if len(ours.cards) > len(theirs.cards):
        yield contrast(both, principle, weight, _joins(ours, hand), f"joins only the {symbols(theirs.held)}")
    elif hand is Hand.FLUSH or ours.held == theirs.held:
        beside = _alongside(both, both.best, ours, hands)
        if ours.direction != theirs.direction and beside > _alongside(both, both.other, theirs, hands):
            others = f"the other {hand.label} draw{'s' * (beside > 1)}"
            merit = f"builds {hand.phrase} in {ours.name}, parallel to {others}"
            fault = f"builds {hand.phrase} in {theirs.name}, at right angles to {others}"
            yield contrast(both, principle, weight, merit, fault)
    elif runs > rival_runs and len(ours.cards) < SIDE - 1:
        merit += (
            f", with {in_words(runs)} different {hand.label}{'s' if hand is Hand.STRAIGHT else 'es'} open"
        )
        yield contrast(both, principle, weight, merit, f"{fault}, with only {in_words(rival_runs)} open")
    elif len(ours.cards) == len(theirs.cards) and ours.ways_to(hands) > theirs.ways_to(hands):
        merit += f", leaving {ways_left(ours, hands)} to {hand.phrase}"
        yield contrast(
            both, Principle.COUNT_OUTS, weight, merit, f"{fault}, leaving only {ways_left(theirs, hands)}"
        )


def making_a_crossing(both: Contrast) -> Iterator[Reason]:
    """The best square leaves a crossing that some card would serve both ways, and a look ahead bears that out."""
    ours, theirs, gaps = both.crossings(both.best), both.crossings(both.other), both.next_card_gaps
    cards = [card for card in gaps if card in ours and card not in theirs and gaps[card] > 2 * both.loss]
    if cards:
        first = max(cards, key=gaps.__getitem__)
        weight = sum(gaps[card] for card in cards) / len(both.hint.position.unseen)
        helps = "would help both its row and its column"
        if ours[first] == both.other:
            fault, spared = f"takes the square where the {first.symbol} {helps}", "leaves that square open"
        else:
            fault = f"leaves no square as good for the {first.symbol}"
            spared = f"keeps {ours[first]}, where that card {helps}"
        reason = objection(both, Principle.LEAVE_CROSSINGS, weight, fault, spared)
        yield reason._replace(crossing=ours[first])


def _added(side: Sequence[Change]) -> int:
    return sum(change.line.added for change in side)


def _lesser(side: Sequence[Change], better: Sequence[Change]) -> str:
    """What the card does where it adds less. That may be the bigger hand, if its line had scored already."""
    doing = listed(change.line.doing for change in side)
    own, other = (sum(line.scoring[line.made] for line, _ in each) for each in (side, better))
    return f"only {doing}" if own < other else f"{doing}, but that adds only {number(_added(side))}"


def _adding_to(side: Sequence[Change], hands: Sequence[Hand]) -> list[Change]:
    """The lines in which the card joins others towards some hands, the furthest on first."""
    found = [change for change in side if change.line.held and change.line.ways_to(hands)]
    return sorted(
        found, key=lambda change: (len(change.line.cards), change.line.ways_to(hands)), reverse=True
    )


def _joins(line: Line, hand: Hand) -> str:
    if hand is Hand.FLUSH:
        suit = suit_name(line.cards[0].suit)
        return f"is the {ordinal(len(line.cards))} {suit} in {line.name}, towards a flush"
    return f"joins the {symbols(line.held)} in {line.name}, towards {hand.phrase}"


def _alongside(both: Contrast, played: Square, line: Line, hands: Sequence[Hand]) -> int:
    """How many other lines that are playing for the same hands run the same way as one."""
    others = [
        each
        for each in both.lines[played].values()
        if each.name != line.name and each.direction == line.direction
    ]
    return sum(each.aim in hands for each in others)


FINDERS = (_sure_points, _scarcer_hand, _equal_ranks, _draws)
