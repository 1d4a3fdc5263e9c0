"""The hand that a line holds so far, and the cards that take it further."""

from collections import Counter
from collections.abc import Sequence

from ...engine.cards import Card
from ...engine.hands import STRAIGHTS, Hand, classify
from .counting import card_set, count_ways

Cards = Sequence[Card]

_STRAIGHT_HANDS = (Hand.STRAIGHT, Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH)
_BY_SETS = {
    (2,): Hand.PAIR,
    (2, 2): Hand.TWO_PAIR,
    (3,): Hand.THREE_OF_A_KIND,
    (4,): Hand.FOUR_OF_A_KIND,
}


def hand_so_far(cards: Cards) -> Hand:
    """The hand that a line already holds. Straights and flushes count only once they are complete."""
    if len(cards) == 5:
        return classify(cards)
    ranks = [card.rank for card in cards]
    if len(set(ranks)) == len(ranks):
        return Hand.HIGH_CARD
    return _BY_SETS[tuple(count for count in map(ranks.count, set(ranks)) if count > 1)]


def outs(cards: Cards, hand: Hand, unseen: Cards) -> list[Card]:
    """The unseen cards that take a line a step towards a hand, and leave a way to finish it as that hand."""
    if len(cards) == 4:
        return [card for card in unseen if classify([*cards, card]) is hand]
    line, left = card_set(cards), card_set(unseen)
    return [
        card
        for card in _building(cards, hand, unseen)
        if count_ways(line | 1 << card.index, left ^ 1 << card.index)[hand.index]
    ]


def _building(cards: Cards, hand: Hand, unseen: Cards) -> list[Card]:
    """The cards of a suit or a rank that a hand calls for, whether or not enough are left to finish it."""
    if hand is Hand.FLUSH:
        return [card for card in unseen if all(card.suit == held.suit for held in cards)]
    if hand in _STRAIGHT_HANDS:
        wanted = set().union(*open_runs(cards, hand, unseen)) - {card.rank for card in cards}
        return [card for card in _usable(cards, hand, unseen) if card.rank in wanted]
    counts = Counter(card.rank for card in cards)
    most = max(counts.values(), default=0)
    if hand in (Hand.THREE_OF_A_KIND, Hand.FOUR_OF_A_KIND):
        ranks = {rank for rank, count in counts.items() if count == most}
    else:
        limit = {Hand.FULL_HOUSE: 3, Hand.HIGH_CARD: 0}.get(hand, 2)
        ranks = {rank for rank, count in counts.items() if count < limit}
    return [card for card in unseen if card.rank in ranks]


def open_runs(cards: Cards, hand: Hand, unseen: Cards) -> list[frozenset[int]]:
    """The runs of five ranks that hold all of a line's ranks, and that the unseen cards can finish."""
    runs = {Hand.STRAIGHT: STRAIGHTS, Hand.STRAIGHT_FLUSH: STRAIGHTS[:-1]}.get(hand, STRAIGHTS[-1:])
    held, available = {card.rank for card in cards}, {card.rank for card in _usable(cards, hand, unseen)}
    return [run for run in runs if held <= run <= held | available]


def _usable(cards: Cards, hand: Hand, unseen: Cards) -> Cards:
    return unseen if hand is Hand.STRAIGHT else [card for card in unseen if card.suit == cards[0].suit]
