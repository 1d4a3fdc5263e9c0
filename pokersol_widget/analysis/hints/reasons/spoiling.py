"""Reasons of the other kind: the card spoils less on the best square than on the other."""

from collections.abc import Iterator, Sequence
from operator import sub
from typing import NamedTuple

from ....engine.cards import DECK, SUIT_NAMES, Card
from ....engine.hands import HANDS, Hand
from ....engine.squares import SIDE
from ....wording import counted, listed
from ...chance.outs import hand_so_far, open_runs
from ..comparison import ANY_FLUSH, ANY_STRAIGHT, BIG_SETS, FAMILIES, SETS, Change, Contrast, family_of
from ..line_forecasts import Line
from ..line_phrases import in_words, symbols
from ..principles import Principle
from .reason import Reason, contrast, objection, ways_left

#: A draw that the best square ends is not mentioned if it costs less than this share of the other's.
_TRIFLE = 0.15
#: One draw is called dearer than another only if ending it costs this many times as much.
_CLEARLY = 1.1
#: The cards that serve both lines of a square are only some of those that it could take, so they are
#: credited with this share of what filling it costs.
_CROSSING_SHARE = 0.5
_MOST_CARDS_NAMED = 3


class SpoiledDraw(NamedTuple):
    """A hand that a line could make, and that the card would rule out."""

    hand: Hand
    #: The line as it stands without the card.
    line: Line
    #: What the card costs the line, in that family of hands.
    cost: float
    #: The hands of other families that the card rules out in the same line.
    others: Sequence[Hand] = ()
    #: Every better hand that the card rules out there, named or not.
    ruled_out: Sequence[Hand] = ()

    @property
    def lost(self) -> str:
        return listed(hand.phrase for hand in (self.hand, *self.others))

    @property
    def ending(self) -> str:
        cards, name = self.line.cards, self.line.name
        if self.hand is Hand.FLUSH and len(cards) > 1:
            return f"breaks up the {in_words(len(cards))} {SUIT_NAMES[cards[0].suit]} in {name}"
        return f"rules out {self.lost} in {name} ({symbols(cards)})"

    @property
    def chance(self) -> float:
        """The chance of the hand if the line were filled at random, which a reader can check by counting."""
        return self.line.ways[self.hand] / self.line.ways_to(HANDS)

    @property
    def is_two_odd_cards(self) -> bool:
        """Whether the draw is only that two unmatched cards leave room for a full house."""
        return self.hand in SETS and len(self.line.cards) == 2 and self.line.made is Hand.HIGH_CARD


def _draws_ended(side: Sequence[Change]) -> list[SpoiledDraw]:
    """The draws that the card would end in lines of two cards or more, one for each family, dearest first."""
    draws = []
    for change in side:
        line, without = change
        better = [hand for hand in without.gains if line.scoring[hand] > line.scoring[line.made]]
        lost = [hand for hand in better if without.ways[hand] and not line.ways[hand]]
        for family in FAMILIES.values() if len(line.held) > 1 else ():
            if hand := next((hand for hand in lost if hand in family), None):
                others = [each for each in lost if family is SETS and each in (Hand.FLUSH, Hand.STRAIGHT)]
                draws.append(SpoiledDraw(hand, without, -change.gain(family), others, lost))
    return sorted(draws, key=lambda draw: -draw.cost)


def _ending_a_draw(both: Contrast) -> Iterator[Reason]:
    ours = _draws_ended(both.ours)
    for dear in _draws_ended(both.theirs):
        weight = both.support(family_of(dear.hand), dear.cost)
        if ours and ours[0].cost >= _TRIFLE * dear.cost:
            yield from _cheaper_draw(both, weight, ours[0], dear)
        elif dear.is_two_odd_cards:
            yield _third_rank(both, weight, dear)
        else:
            yield objection(both, Principle.PROTECT_DRAWS, weight, dear.ending, "keeps that draw alive")


def _third_rank(both: Contrast, weight: float, draw: SpoiledDraw) -> Reason:
    spared = "leaves that line with two"
    for line, _ in both.ours:
        if line.held and len({card.rank for card in line.cards}) == 2 and line.ways[Hand.FULL_HOUSE]:
            spared = f"puts it with the {symbols(line.held)}, in a line of only two ranks"
    fault = (
        f"gives {draw.line.name} ({symbols(draw.line.cards)}) a third different rank, ruling out {draw.lost}"
    )
    return objection(both, Principle.GATHER_RANKS, weight, fault, spared)


def _cheaper_draw(both: Contrast, weight: float, cheap: SpoiledDraw, dear: SpoiledDraw) -> Iterator[Reason]:
    """Both squares end a draw: ours may have fewer outs, or pay less, or be harder to make."""
    hand, scoring = dear.hand, dear.line.scoring
    are_alike = cheap.hand is hand and len(cheap.line.cards) == len(dear.line.cards)
    if are_alike and cheap.line.ways[hand] < dear.line.ways[hand]:
        # The ways are those of one hand, so no other is named.
        cheap, dear = cheap._replace(others=()), dear._replace(others=())
        merit = f"{cheap.ending}, which has only {ways_left(cheap.line, [hand])}"
        fault = f"{dear.ending}, which has {ways_left(dear.line, [hand])}"
        yield contrast(both, Principle.COUNT_OUTS, weight, merit, fault)
    elif _CLEARLY * cheap.cost < dear.cost and not (are_alike and cheap.chance == dear.chance):
        # Where both squares rule out the same hand, like is set against like.
        if hand in cheap.ruled_out and hand not in cheap.others:
            cheap = cheap._replace(hand=hand)
        if all(scoring[hand] > scoring[each] for each in (cheap.hand, *cheap.others)):
            edge = "pays more"
        elif dear.chance > 2 * cheap.chance and not cheap.others:
            edge = "is much easier to make"
        else:
            edge = "is worth more on average"
        fault = f"{dear.ending}, a draw that {edge}"
        yield contrast(both, Principle.CHEAPEST_DRAW, weight, cheap.ending, fault)._replace(fault=dear.ending)


def _is_unrelated(change: Change) -> bool:
    *held, card = change.line.cards
    return bool(held) and all(card.suit != each.suit and card.rank != each.rank for each in held)


def _unrelated_cards(both: Contrast) -> Iterator[Reason]:
    """The other square joins a card or two that the card does not match, while the best starts a new line."""
    card, position = both.hint.card, both.hint.position
    fresh, rival_fresh = both.sides(lambda change: not change.line.held)
    ours, theirs = both.sides(_is_unrelated)
    if ours or len(fresh) <= len(rival_fresh):
        return
    for change in theirs:
        line, held = change.line, change.line.held
        if len(held) > 2:
            continue
        harmed = [
            hands
            for hands in FAMILIES.values()
            if change.without.points_from(hands) > 0 and (hands is SETS or not line.ways_to(hands))
        ]
        weight = min(both.loss, sum(max(both.gap(hands), 0) for hands in harmed))
        if len(both.theirs) > 1:
            # The two other lines differ as well, so only this line's part is counted.
            weight = min(weight, fresh[0].gain(HANDS) - change.gain(HANDS))
        avoids_both = len(held) == 1 and not any(
            held[0] in cards for cards in position.board.lines_through(both.best)
        )
        words = (
            f"The {card.symbol} shares neither suit nor rank with the {listed((each.symbol for each in held), 'or')}, "
            f"so keep it out of {'that card’s row and column' if avoids_both else line.name}."
        )
        fault = f"joins the {symbols(held)} in {line.name}, with which it shares neither suit nor rank"
        yield Reason(Principle.KEEP_APART, weight, words, fault)


def _lone_cards(both: Contrast) -> Iterator[Reason]:
    """The other square ends the flush or the straight that a single card could have begun."""
    for principle, hands in ((Principle.KEEP_SUITS, ANY_FLUSH), (Principle.BUILD_STRAIGHTS, ANY_STRAIGHT)):
        hand = hands[0]
        ours, theirs = (
            [SpoiledDraw(hand, change.without, -change.gain([hand])) for change in side if change.ends(hands)]
            for side in (both.ours, both.theirs)
        )
        for draw in theirs:
            cards = draw.line.cards
            if len(cards) != 1 or not (clash := _clash(cards[0], both.hint.card, hand)):
                continue
            weight = both.support([hand], draw.cost)
            if len(ours) < len(theirs):
                fault = f"{clash} the {symbols(cards)}, ruling out {hand.phrase} in {draw.line.name}"
                yield objection(both, principle, weight, fault, "leaves that line open")
            elif len(ours) == 1 and ours[0].line.cards:
                yield from _cheaper_draw(both, weight, ours[0], draw)


def _clash(first: Card, second: Card, hand: Hand) -> str:
    """Why two cards can never be in one flush, or in one straight. It is empty if they can."""
    if hand is Hand.FLUSH:
        return "" if first.suit == second.suit else "mixes suits with"
    return "" if open_runs([first, second], hand, DECK) else "is too far in rank from"


def _straights_open(change: Change) -> tuple[int, int]:
    """How many different straights a line could make without the card, and how many with it."""
    before, after = (len(open_runs(line.cards, Hand.STRAIGHT, line.unseen)) for line in reversed(change))
    return before, after if change.line.ways_to(ANY_STRAIGHT) else 0


def _narrowing_a_straight(both: Contrast) -> Iterator[Reason]:
    """The other square leaves a line fewer different straights, and the best takes fewer from any line."""
    lost = [
        sub(*_straights_open(change))
        for change in both.ours
        if change.without.ways_to(ANY_STRAIGHT) and change.line.held
    ]
    gained = max((change.gain([Hand.STRAIGHT]) for change in both.ours), default=0)
    for change in both.theirs:
        line, (before, after) = change.line, _straights_open(change)
        if line.held and after and before - after > max(lost, default=0):
            fault = (
                f"cuts the straights open to the {symbols(line.held)} in {line.name} "
                f"from {in_words(before)} to {in_words(after)}"
            )
            # A longer draw is worth more even when it is narrower, so the cost is what the card does elsewhere.
            cost = -change.gain([Hand.STRAIGHT]) + (gained if len(both.ours) == 1 else 0)
            yield objection(
                both, Principle.BUILD_STRAIGHTS, both.support([Hand.STRAIGHT], cost), fault, "keeps them all"
            )


def _crowding(both: Contrast) -> Iterator[Reason]:
    """The other square puts a new rank beside one rank, in the room that more of that rank would need."""

    def crowds(change: Change) -> bool:
        ranks = {card.rank for card in change.line.held}
        return len(ranks) == 1 and both.hint.card.rank not in ranks and bool(change.without.ways_to(BIG_SETS))

    ours, theirs = both.sides(crowds)
    # Where the best square only starts new lines, the card's worth there is part of what crowding costs.
    apart = min((0 if change.line.held else change.gain(SETS) for change in both.ours), default=0)
    for change in theirs:
        line = change.line
        if any(len(each.line.held) >= len(line.held) for each in ours) or not line.ways_to(BIG_SETS):
            continue
        beside = f"beside the {symbols(line.held)} in {line.name}"
        weight = both.support(SETS, apart - change.gain(SETS))
        if len(line.held) > 1:
            fault = f"takes one of the {in_words(SIDE - len(line.held))} squares left {beside}"
            yield objection(both, Principle.GATHER_RANKS, weight, fault, "leaves them room to grow")
        elif not _is_unrelated(change):
            fault = f"puts a second rank {beside}"
            yield objection(both, Principle.GATHER_RANKS, weight, fault, "leaves that line to one rank")


def _blocking_matches(both: Contrast) -> Iterator[Reason]:
    """The card matches neither of two like lines, and the best square blocks the one with fewer matches to come."""
    ours, theirs = both.sides(lambda change: len(change.line.held) > 1 and change.gain(SETS) < 0)
    if len(ours) != 1 or len(theirs) != 1 or any(change.line.added for change in (*ours, *theirs)):
        return
    cheap, dear = ours[0].without, theirs[0].without
    few, many = (
        sum(card.rank in {held.rank for held in line.cards} for card in line.unseen) for line in (cheap, dear)
    )
    if len(cheap.cards) == len(dear.cards) and cheap.made is dear.made and few < many:
        merit = f"blocks {cheap.name} ({symbols(cheap.cards)}), whose ranks have only {counted(few, 'unseen card')}"
        fault = f"blocks {dear.name} ({symbols(dear.cards)}), whose ranks have {counted(many, 'unseen card')}"
        weight = both.support(SETS, ours[0].gain(SETS) - theirs[0].gain(SETS))
        yield contrast(both, Principle.COUNT_OUTS, weight, merit, fault)


def _is_dump(change: Change) -> bool:
    """Whether a line of two cards or more has no draw worth keeping, and the card brings it nothing."""
    line, without = change
    has_set = hand_so_far(line.held) in SETS and without.ways_to(BIG_SETS)
    has_run = without.ways_to(ANY_STRAIGHT) and (
        len(line.held) > 2 or Hand.STRAIGHT in (without.aim, line.aim)
    )
    return len(line.held) > 1 and not (has_set or has_run or without.ways_to(ANY_FLUSH) or line.added)


def _dump_line(both: Contrast) -> Iterator[Reason]:
    ours, theirs = both.sides(_is_dump)
    if len(ours) <= len(theirs) or any(change.line.held and change not in ours for change in both.ours):
        return
    dump = ours[0]
    harmed = min(
        (change for change in both.theirs if change not in theirs), key=lambda change: change.gain(HANDS)
    )
    if -dump.gain(HANDS) > -harmed.gain(HANDS) / 2:
        return
    is_dead = not dump.without.ways_to((*ANY_STRAIGHT, *BIG_SETS))
    state = "can make no flush, straight or full house" if is_dead else "has no pair and no flush draw"
    merit = f"does little harm, since {dump.line.name} ({symbols(dump.line.held)}) {state}"
    line = harmed.line
    lost_anyway = {hand for draw in _draws_ended([dump]) for hand in draw.ruled_out}
    if draws := [draw for draw in _draws_ended([harmed]) if draw.hand not in lost_anyway]:
        fault = draws[0].ending
    else:
        fault = (
            f"takes a square from the {symbols(line.held)} in {line.name}"
            if line.held
            else f"uses up the empty {line.name}"
        )
    yield contrast(
        both, Principle.DUMP_LINE, min(both.loss, dump.gain(HANDS) - harmed.gain(HANDS)), merit, fault
    )


def _wasting_the_dump(both: Contrast) -> Iterator[Reason]:
    """The other square spends a dump line's square on a card that makes an empty line worth more."""
    if all(map(_is_dump, both.theirs)) and not any(change.line.held for change in both.ours):
        for change in both.theirs[:1]:
            line = change.line
            fault = (
                f"uses up a square of {line.name} ({symbols(line.held)}), "
                "a weak line that is better saved for cards that fit nowhere"
            )
            weight = min(both.loss, sum(change.gain(HANDS) for change in both.ours))
            yield objection(
                both, Principle.DUMP_LINE, weight, fault, "lets this card start a line of its own"
            )


def starting_the_last_line(both: Contrast) -> Iterator[Reason]:
    """The squares differ in one line only, so the whole gap comes of starting the last empty row or column."""
    if len(both.ours) == 1 and both.ours[0].line.held and not both.theirs[0].line.held:
        line = both.theirs[0].line
        parallel = [each for each in both.lines[both.other].values() if each.direction == line.direction]
        if all(each.cards for each in parallel):
            fault = (
                f"starts the last empty {line.direction}, where a card that fits nowhere could go harmlessly"
            )
            yield objection(both, Principle.DUMP_LINE, both.loss, fault, "keeps it free")


def _crossing_square(both: Contrast) -> Iterator[Reason]:
    waiting = both.serving_both(both.best, both.other)
    if len(waiting) > len(both.serving_both(both.other, both.best)):
        named = [card.symbol for card in waiting]
        cards = (
            f"the {listed(named, 'or')}"
            if len(named) <= _MOST_CARDS_NAMED
            else f"a card such as the {named[-1]}"
        )
        fault = f"takes the square where {cards} would help both its row and its column"
        weight = _CROSSING_SHARE * min(both.loss, -sum(change.gain(HANDS) for change in both.theirs))
        reason = objection(both, Principle.LEAVE_CROSSINGS, weight, fault, "leaves that square open")
        yield reason._replace(crossing=both.other)


FINDERS = (
    _ending_a_draw,
    _unrelated_cards,
    _lone_cards,
    _narrowing_a_straight,
    _crowding,
    _blocking_matches,
    _dump_line,
    _wasting_the_dump,
    _crossing_square,
)
