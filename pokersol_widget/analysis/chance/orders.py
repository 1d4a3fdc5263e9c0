"""Trying a user's function on every order of every way to finish a line.

An empty line has 311,875,200 orders. But a function that has read only some things about five cards, such as their
suits, must do the same with any cards that agree in those. So it is given cards that note what is read, and its results
are kept in a tree of those questions. Nothing is assumed about whether it depends on order.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from itertools import combinations, permutations
from math import comb, factorial
from operator import eq
from typing import Any, TypeAlias

from ...engine.cards import Card
from ...engine.errors import PokerSolitaireError
from ...engine.hands import Hand, classify
from ...engine.squares import SIDE
from ...wording import number
from ..progress_bars import progress_bar

#: How many orders are tried one by one where order proves to matter. A line with a card in it has fewer.
MAX_ORDERS = 6_000_000
_WAYS_BETWEEN_UPDATES = 1_000

_Cards: TypeAlias = tuple[Card, ...]
#: Whether an event happens, or None if its condition fails.
Judge: TypeAlias = Callable[[_Cards], bool | None]
#: A function, the place in the line that it is asked of, and its second argument.
_Question: TypeAlias = tuple[Callable[[Any, Any], object], int, str]
_WHOLE_LINE = SIDE


def count_orders(line: _Cards, unseen: _Cards, judge: Judge) -> tuple[int, int]:
    """In how many orders of the cards to come the event happens, and in how many its condition holds."""
    gaps, hits, cases, one_by_one = SIDE - len(line), 0, 0, 0
    # Each answer leads to the next question with its own branches, or to [hits, cases].
    tree: dict[object, Any] = {}
    with progress_bar("Odds", comb(len(unseen), gaps), "ways") as advance:
        for done, rest in enumerate(combinations(unseen, gaps), start=1):
            cards = line + rest
            subjects, path, branches, answer = (*cards, cards), [], tree, None
            while type(found := branches.get(answer)) is tuple:
                question, branches = found
                path.append(question)
                answer = question[0](subjects[question[1]], question[2])
            if found is None:
                found, asked = _try_orders(line, rest, judge)
                if asked is not None:
                    for question in (each for each in asked if each not in path):
                        branches = branches.setdefault(answer, (question, {}))[1]
                        answer = question[0](subjects[question[1]], question[2])
                    branches[answer] = found
                elif any(count % factorial(gaps) for count in found):
                    one_by_one += factorial(gaps)
                    _require_few(one_by_one, comb(len(unseen), gaps) * factorial(gaps))
            hits, cases = hits + found[0], cases + found[1]
            if not done % _WAYS_BETWEEN_UPDATES:
                advance(_WAYS_BETWEEN_UPDATES)
    return hits, cases


def _require_few(tried: int, orders: int) -> None:
    if tried > MAX_ORDERS:
        raise PokerSolitaireError(
            f"This event depends on the order of the cards, and their {number(orders)} orders are too many to try. "
            "Put a card in the line, or ask about suits alone or ranks alone."
        )


def _try_orders(line: _Cards, rest: _Cards, judge: Judge) -> tuple[list[int], list[_Question] | None]:
    """The hits and cases among one way's orders, and the questions that settle them, unless those name every card."""
    asked: dict[_Question, None] = {}
    watched = [_WatchedCard(card, place, asked) for place, card in enumerate(rest, start=len(line))]
    verdicts = []
    for order in permutations(watched):
        cards = _WatchedLine(line + order)
        cards.plain, cards.asked = line + rest, asked
        verdicts.append(judge(cards))
        if len(asked) >= len(rest) and all(card.is_known for card in watched):
            verdicts = [judge(line + order) for order in permutations(rest)]
            return [verdicts.count(True), len(verdicts) - verdicts.count(None)], None
    return [verdicts.count(True), len(verdicts) - verdicts.count(None)], list(asked)


class _WatchedCard(Card):
    """A card whose fields are empty until they are first read."""

    def __init__(self, card: Card, place: int, asked: dict[_Question, None]) -> None:
        vars(self).update(_card=card, _place=place, _asked=asked, _read=set(), is_known=False)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._card, name)
        object.__setattr__(self, name, value)
        self._asked[getattr, self._place, name] = None
        self._read.add(name)
        vars(self)["is_known"] = self._read not in ({"rank"}, {"suit"})
        return value

    def __eq__(self, other: object) -> bool:
        if type(other) is not str and type(other) is not Card:
            return super().__eq__(other)
        self._asked[eq, self._place, str(other)] = None
        return bool(self._card == other)

    __hash__ = Card.__hash__


class _WatchedLine(tuple[Card, ...]):
    """Five cards. ``classify`` reads all of them, but tells its caller only the hand."""

    plain: _Cards
    asked: dict[_Question, None]

    def __iter__(self) -> Iterator[Card]:
        if sys._getframe(2).f_code is not classify.__code__:
            return super().__iter__()
        self.asked[_hand, _WHOLE_LINE, ""] = None
        return iter(self.plain)


def _hand(cards: _Cards, _: str) -> Hand:
    return classify(cards)
