"""What a card does for a line, and which cards the line needs next, as parts of sentences."""

from collections import Counter

from ...engine.cards import SUIT_NAMES, Card, rank_name, suit_name
from ...engine.hands import Hand
from ...wording import counted, listed
from ..chance.outs import Cards, hand_so_far, outs

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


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
            return f"{counted(len(found), 'out')} in {suit}"
        left = sum(card.suit == found[0].suit for card in unseen)
        return f"it needs {_NUMBERS[5 - len(cards)]} of the {left} unseen {suit}"
    ranks = Counter(card.rank for card in found)
    if hand in (Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH) or len(found) == 1:
        named = listed(card.symbol for card in found)
    else:
        named = listed(of_rank(count, rank) for rank, count in ranks.items())
    if len(ranks) > 4:
        return f"{len(found)} {'outs' if len(cards) == 4 else 'unseen cards help'}"
    if len(cards) == 4:
        return f"{counted(len(found), 'out')}: {named}"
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
            return f"finishes {line} as {after.phrase}"
        return f"completes {after.phrase} in {line}"
    if after is Hand.PAIR and same_rank == 2:
        return f"pairs the {rank_name(card.rank)} in {line}"
    if same_rank > 1:
        made = of_rank(same_rank, card.rank) if same_rank > 2 else after.phrase
        return f"makes {made} in {line}"
    if aim is Hand.STRAIGHT:
        return f"is the {ordinal(len(cards))} card towards a straight in {line}"
    if all(other.suit == card.suit for other in held):
        return f"is the {ordinal(len(cards))} {suit_name(card.suit)} in {line}"
    if len(held) > 2 and len({other.suit for other in held}) == 1:
        return f"breaks up the {SUIT_NAMES[held[0].suit]} in {line}"
    if before is not Hand.HIGH_CARD:
        rank, count = Counter(other.rank for other in held).most_common(1)[0]
        return f"sits beside the {of_rank(count, rank)} in {line}"
    return f"pairs nothing in {line}"


def symbols(cards: Cards) -> str:
    """Cards in order of rank, as they are printed."""
    return " ".join(card.symbol for card in sorted(cards))


def in_words(count: int) -> str:
    return _NUMBERS[count]


def ordinal(count: int) -> str:
    return _ORDINALS[count - 1]


def of_rank(count: int, rank: int) -> str:
    return f"{_NUMBERS[count]} {rank_name(rank, count)}"
