"""What a card does for a line, and which cards the line needs next: facts read off the cards, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...engine.cards import RANK_NAMES, SUIT_NAMES, Card
from ...engine.hands import STRAIGHTS, Hand, classify
from ...wording import listed

Cards = Sequence[Card]

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_STRAIGHT_HANDS = (Hand.STRAIGHT, Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH)
_BY_SHAPE = {
    (): Hand.HIGH_CARD,
    (2,): Hand.PAIR,
    (2, 2): Hand.TWO_PAIR,
    (3,): Hand.THREE_OF_A_KIND,
    (2, 3): Hand.FULL_HOUSE,
    (4,): Hand.FOUR_OF_A_KIND,
}


def a_hand(hand: Hand) -> str:
    """A hand as a sentence has it.

    >>> a_hand(Hand.FLUSH), a_hand(Hand.TWO_PAIR)
    ('a flush', 'two pair')
    """
    bare = (Hand.HIGH_CARD, Hand.TWO_PAIR, Hand.THREE_OF_A_KIND, Hand.FOUR_OF_A_KIND)
    return hand.label if hand in bare else f"a {hand.label}"


def hand_so_far(cards: Cards) -> Hand:
    """The hand that a line already holds. Straights and flushes count only once they are complete."""
    if len(cards) == 5:
        return classify(cards)
    counts = Counter(card.rank for card in cards).values()
    return _BY_SHAPE[tuple(sorted(count for count in counts if count > 1))]


def outs(cards: Cards, hand: Hand, unseen: Cards) -> list[Card]:
    """The unseen cards that take a line a step towards a hand. With four down, those that complete it."""
    if len(cards) == 4:
        return [card for card in unseen if classify([*cards, card]) is hand]
    if hand is Hand.FLUSH:
        return [card for card in unseen if all(card.suit == held.suit for held in cards)]
    if hand in _STRAIGHT_HANDS:
        return _straight_cards(cards, hand, unseen)
    counts = Counter(card.rank for card in cards)
    most = max(counts.values(), default=0)
    if hand in (Hand.THREE_OF_A_KIND, Hand.FOUR_OF_A_KIND):
        ranks = {rank for rank, count in counts.items() if count == most}
    else:
        limit = {Hand.FULL_HOUSE: 3, Hand.HIGH_CARD: 0}.get(hand, 2)
        ranks = {rank for rank, count in counts.items() if count < limit}
    return [card for card in unseen if card.rank in ranks]


def needs(cards: Cards, hand: Hand, unseen: Cards) -> str:
    """What an unfinished line needs for a hand, or nothing if there is no short way to say it.

    >>> from pokersol_widget import parse_cards
    >>> needs(parse_cards("5h 6s 8d 9c"), Hand.STRAIGHT, parse_cards("7c 7d Ks"))
    '2 outs: two sevens'
    """
    found = outs(cards, hand, unseen)
    if not found or hand is Hand.HIGH_CARD or hand is hand_so_far(cards):
        return ""
    if hand is Hand.PAIR and len(cards) < 4:
        return ""
    if hand is Hand.FLUSH:
        suit = SUIT_NAMES[found[0].suit]
        if len(cards) == 4:
            return f"{_outs(found)} in {suit}"
        return f"it needs {_NUMBERS[5 - len(cards)]} of the {len(found)} unseen {suit}"
    ranks = Counter(card.rank for card in found)
    if hand in _STRAIGHT_HANDS[1:] or len(found) == 1:
        named = listed(card.symbol for card in found)
    else:
        named = listed(_of_rank(count, rank) for rank, count in ranks.items())
    if len(ranks) > 4:
        return f"{len(found)} {'outs' if len(cards) == 4 else 'unseen cards help'}"
    if len(cards) == 4:
        return f"{_outs(found)}: {named}"
    return f"unseen {'card that helps' if len(found) == 1 else 'cards that help'}: {named}"


def effect(held: Cards, card: Card, line: str, aim: Hand | None) -> str:
    """What a card does to a line that holds `held` and is after `aim`, as the verb phrase of a sentence.

    >>> from pokersol_widget import parse_cards
    >>> effect(parse_cards("2h 9h"), Card.parse("Kh"), "column C", Hand.FLUSH)
    'is the third heart in column C'
    """
    cards = [*held, card]
    before, after = hand_so_far(held), hand_so_far(cards)
    same_rank = sum(other.rank == card.rank for other in cards)
    if not held:
        return f"starts {line}"
    if len(cards) == 5:
        if after is Hand.HIGH_CARD:
            return f"finishes {line} with no hand"
        if after is before or after in (Hand.PAIR, Hand.TWO_PAIR, Hand.THREE_OF_A_KIND):
            return f"finishes {line} as {a_hand(after)}"
        return f"completes {a_hand(after)} in {line}"
    if after is Hand.PAIR and same_rank == 2:
        return f"pairs the {RANK_NAMES[card.rank]} in {line}"
    if same_rank > 1:
        made = _of_rank(same_rank, card.rank) if same_rank > 2 else a_hand(after)
        return f"makes {made} in {line}"
    if aim is Hand.STRAIGHT:
        return f"is the {_ORDINALS[len(held)]} card towards a straight in {line}"
    if all(other.suit == card.suit for other in held):
        return f"is the {_ORDINALS[len(held)]} {SUIT_NAMES[card.suit][:-1]} in {line}"
    if len(held) > 2 and len({other.suit for other in held}) == 1:
        return f"breaks up the {SUIT_NAMES[held[0].suit]} in {line}"
    if before is not Hand.HIGH_CARD:
        rank, count = Counter(other.rank for other in held).most_common(1)[0]
        return f"sits beside the {_of_rank(count, rank)} in {line}"
    return f"pairs nothing in {line}"


def _straight_cards(cards: Cards, hand: Hand, unseen: Cards) -> list[Card]:
    pool = unseen if hand is Hand.STRAIGHT else [card for card in unseen if card.suit == cards[0].suit]
    runs = {Hand.STRAIGHT: STRAIGHTS, Hand.STRAIGHT_FLUSH: STRAIGHTS[:-1]}.get(hand, STRAIGHTS[-1:])
    held, available = {card.rank for card in cards}, {card.rank for card in pool}
    wanted = {rank for run in runs if held <= run <= held | available for rank in run - held}
    return [card for card in pool if card.rank in wanted]


def _outs(found: Cards) -> str:
    return "1 out" if len(found) == 1 else f"{len(found)} outs"


def _of_rank(count: int, rank: int) -> str:
    name = RANK_NAMES[rank]
    return f"{_NUMBERS[count]} {name if count == 1 else 'sixes' if name == 'six' else name + 's'}"
