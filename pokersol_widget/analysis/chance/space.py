"""The experiment: the unseen cards are shuffled, and the game is played to its end."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from hashlib import sha256
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from ...engine.board import Board, BoardLike
from ...engine.cards import (
    DECK,
    RANK_LETTERS,
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    Card,
    CardsLike,
    parse_cards,
    rank_name,
    suit_name,
)
from ...engine.deal import fresh_seed, normal_seed
from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.hands import Hand, HandLike
from ...engine.position import Position
from ...engine.scoring import Scoring, ScoringLike
from ...engine.squares import LINES, SIDE, SQUARES_IN_GRID, TABLE, SquareLike, split_names
from ...wording import counted, listed
from ..arguments import whole_number
from ..progress_bars import with_progress
from .events import MAX_DEALS, Event, Values, Variable
from .measures import FIRST_DRAW, Applied, Dealt, HandOf, Measure, Tally, Wait, called
from .odds import cards_seen
from .outcomes import TooManyOutcomesError, Ways, count_outcomes

if TYPE_CHECKING:
    from ..simulation.player import Strategy

V = TypeVar("V", bound=Variable)
#: A suit, a rank, "red", "black", "face", some named cards, or a function of one card.
Wanted: TypeAlias = CardsLike | int | Callable[[Card], object]

_DEALS, _GAMES = 100_000, 1_000
_DEALS_AT_ONCE = 10_000
_SLOTS = np.array([0, *(square.slot for row in TABLE for square in row)])


class _Kind(NamedTuple):
    """Some of the deck's cards, and the words for one of them and for several."""

    cards: frozenset[Card]
    one: str
    several: str


def _kind(noun: str, test: Callable[[Card], object], plural: str = "") -> _Kind:
    return _Kind(
        frozenset(filter(test, DECK)), f"{'an' if noun[0] in 'ae' else 'a'} {noun}", plural or f"{noun}s"
    )


_SUIT_OF = {
    word: suit for suit, name in SUIT_NAMES.items() for word in (suit, name, name[:-1], SUIT_SYMBOLS[suit])
}
_RANK_OF = {
    word: rank
    for rank in RANKS
    for word in (str(rank), RANK_LETTERS[rank].lower(), RANK_NAMES[rank], rank_name(rank, 2))
}
_KINDS = {
    **{
        word: _kind(suit_name(suit), partial(lambda suit, card: card.suit == suit, suit))
        for word, suit in _SUIT_OF.items()
    },
    **{
        word: _kind(RANK_NAMES[rank], partial(lambda rank, card: card.rank == rank, rank), rank_name(rank, 2))
        for word, rank in _RANK_OF.items()
    },
    "red": _kind("red card", lambda card: card.suit in "dh"),
    "black": _kind("black card", lambda card: card.suit in "cs"),
    "face": _kind("face card", lambda card: 10 < card.rank < 14),
}


def _read_kind(wanted: Wanted) -> _Kind:
    if callable(wanted):
        name = getattr(wanted, "__name__", "<").replace("_", " ")
        noun = "chosen card" if name.startswith("<") else f"“{name}” card"
        return _kind(noun, partial(called, wanted))
    word = str(wanted).strip().lower().removesuffix(" cards").removesuffix(" card")
    if isinstance(wanted, str | Integral) and word in _KINDS:
        return _KINDS[word]
    try:
        cards = parse_cards(wanted)  # type: ignore[arg-type]
    except PokerSolitaireError:
        cards = ()
    if not cards:
        raise ParseError(
            f"{quote(wanted)} names no cards. Give a suit, a rank, 'red', 'black', 'face', cards such as 'Ah Kh', "
            "or a function of one card. For a hand, use makes()."
        )
    symbols = [card.symbol for card in cards]
    return _Kind(frozenset(cards), f"the {listed(symbols, 'or')}", f"of the {listed(symbols)}")


def _read(table: dict[str, Any], what: str, example: str, text: object) -> Hashable:
    if (found := table.get(str(text).strip().lower())) is None:
        raise ParseError(f"{quote(text)} is not a {what}. Give one such as {example}.")
    return found  # type: ignore[no-any-return]


class Cards:
    """The cards that end up on some squares, with those already down; or some of the cards to come."""

    def __init__(self, space: Space, words: str, places: Iterable[int], *, is_plural: bool = False) -> None:
        slots = [*space.position.board.slots, *[None] * len(DECK)]
        self._space, self._words, self._is_plural, every = space, words, is_plural, sorted(set(places))
        self._places = tuple(place for place in every if slots[place] is None)
        self._down = tuple(card for place in every if (card := slots[place]))

    def count(self, wanted: Wanted) -> Variable:
        """How many are of a suit or a rank, "red", "black" or "face", among some named cards, or pass a test."""
        kind = _read_kind(wanted)
        down = len(kind.cards.intersection(self._down))
        tally = Tally(
            self._places,
            tuple(int(card in kind.cards) for card in DECK),
            tuple(range(down, down + len(self._places) + 1)),
        )
        variable = Variable(
            self._space, f"the number {'of ' * (kind.several[:3] != 'of ')}{kind.several} in {self}", tally
        )
        single = kind.one.partition(" ")[2] if kind.several[:3] != "of " else kind.several
        variable.counted = lambda amount, number: self._has(
            f"{amount} {number} {single if number == '1' else kind.several}"
        )
        return variable

    def has(self, wanted: Wanted) -> Event:
        """The event that at least one is of that kind."""
        one = _read_kind(wanted).one
        event: Event = self.count(wanted) >= 1
        return event.worded(
            *((f"{self} is {one}", f"{self} is not {one}") if len(self) == 1 else self._has(one))
        )

    @property
    def hand(self) -> Variable:
        if len(self) != SIDE:
            raise PokerSolitaireError(
                f"A hand is five cards, and {self} {'are' if self._is_plural else 'is'} {counted(len(self), 'card')}. "
                "Ask about a whole line or next(5), or use count(), has() or apply()."
            )
        variable = Variable(self._space, f"the hand in {self}", HandOf(self._places, self._down), "hand")
        variable.read = Hand.parse
        return variable

    @property
    def points(self) -> Variable:
        return Variable.of(self._space.position.scoring.__getitem__, (self.hand,), f"the score of {self}")

    def makes(self, hand: HandLike, *others: HandLike) -> Event:
        """The event that the hand is one of these. Five cards are only one hand, so a full house is not a pair."""
        hands = dict.fromkeys(map(Hand.parse, (hand, *others)))
        which, ending = listed((each.phrase for each in hands), "or"), "" if self._is_plural else "s"
        event = Event.of(hands.__contains__, (self.hand,), "")
        return event.worded(f"{self} make{ending} {which}", f"{self} do{ending and 'es'} not make {which}")

    @property
    def rank(self) -> Variable:
        """Of one card: from 2 to 14, which is an ace."""
        return self._of_card("rank", "number", partial(_read, _RANK_OF, "rank", "7, or 'ace', which is 14"))

    @property
    def suit(self) -> Variable:
        """Of one card: "c", "d", "h" or "s"."""
        return self._of_card("suit", "suit", partial(_read, _SUIT_OF, "suit", "'hearts'"))

    def apply(self, function: Callable[[frozenset[Card]], Hashable]) -> Variable:
        """Your own variable, from a function of the set of these cards. If it gives True or False, it is an event."""
        if not callable(function):
            raise PokerSolitaireError(
                f"{quote(function)} is not a function. Give one that takes a set of cards."
            )
        name = getattr(function, "__name__", "<").replace("_", " ")
        words = f"{'a function' if name.startswith('<') else f'“{name}”'} of {self}"
        # A fresh object, so that nothing counted for an earlier version of the function is used again.
        own = partial(function)
        own.__name__ = name  # type: ignore[attr-defined]
        unseen = self._space.unseen
        variable = self._applied(own, words)
        if isinstance(called(own, frozenset(self._down + unseen[: len(self._places)])), bool):
            return Event.of(_as_truth, (variable,), "").worded(f"{words} is true", f"{words} is false")
        return variable

    def _applied(self, function: Callable[[frozenset[Card]], Hashable], words: str) -> Variable:
        if len(self._places) != 1:
            return Variable(self._space, words, Applied(self._places, self._down, function), "")
        values = {card: called(function, frozenset((*self._down, card))) for card in self._space.unseen}
        spare = next(iter(values.values()))
        return Variable(
            self._space, words, Tally.of_card(self._places[0], [values.get(card, spare) for card in DECK]), ""
        )

    def _of_card(self, what: str, kind: str, read: Callable[[str], Hashable]) -> Variable:
        if len(self) != 1:
            raise PokerSolitaireError(f"Only one card has a {what}. For {self}, use count() or has().")
        tally = (
            Tally((), (0,) * len(DECK), (getattr(self._down[0], what),))
            if self._down
            else Tally.of_card(self._places[0], [getattr(card, what) for card in DECK])
        )
        variable = Variable(self._space, f"the {what} of {self}", tally, kind)
        variable.read = read
        return variable

    def _has(self, what: str) -> tuple[str, str]:
        has, lacks = ("have", "do not have") if self._is_plural else ("has", "does not have")
        return f"{self} {has} {what}", f"{self} {lacks} {what}"

    def __eq__(self, other: object) -> bool:
        raise PokerSolitaireError(
            f"'{self}' cannot be compared whole. Ask with has('As'), makes('flush'), rank or suit."
        )

    __hash__ = object.__hash__

    def __len__(self) -> int:
        return len(self._places) + len(self._down)

    def __str__(self) -> str:
        return self._words

    def __repr__(self) -> str:
        return f"<Cards: {self}>"


def _as_truth(value: object) -> bool:
    if value not in (True, False):
        raise ValueError(f"it gives True or False for some cards, and {quote(value)} for others")
    return bool(value)


class Space:
    """All the ways that a game can go on from one position. ``ps.space`` makes one."""

    def __init__(
        self, position: Position, unseen: tuple[Card, ...], player: Strategy | None, seed: str, deals: int
    ) -> None:
        self.position, self.unseen, self.player, self.seed = position, unseen, player, seed
        #: How many deals an estimate rests on.
        self.deals = deals
        self._empty = [slot for slot, card in enumerate(position.board.slots) if card is None]
        #: None where the outcomes proved too many to count.
        self._counted: dict[tuple[Measure, ...], Ways | None] = {}
        self._dealt: tuple[str, Dealt] = "", np.zeros((0, 0), np.uint8)

    def __getitem__(self, names: SquareLike | Iterable[SquareLike]) -> Cards:
        """The cards that end up in a line, on a square, or on several of either: "row 1", "C3", "A1 B2 C3"."""
        board, slots = self.position.board, set[int]()
        parts = list(dict.fromkeys(map(board.require_shown, split_names(names))))
        for name in parts:
            slots |= {square.slot for row in TABLE for square in row if name in (square, *square.lines)}
        if not parts:
            raise PokerSolitaireError(
                f"{quote(names)} names no square. Give one such as 'C3', or a line such as 'row 1'."
            )
        words = (
            listed(parts) if " " in "".join(parts) else f"the card{'s' * (len(parts) > 1)} on {listed(parts)}"
        )
        return Cards(self, words, slots, is_plural=len(parts) > 1)

    def next(self, count: int = 1) -> Cards:
        """So many of the cards to come. They may go on past the end of the game, to the end of the deck."""
        count = whole_number("The number of cards to come", count, 1, len(self.unseen))
        words = f"the next {count} cards" if count > 1 else "the next card"
        return Cards(self, words, range(FIRST_DRAW, FIRST_DRAW + count), is_plural=count > 1)

    def card(self, number: int) -> Cards:
        """One of the cards to come, counted from 1."""
        number = whole_number("The card's number", number, 1, len(self.unseen))
        ordinals = ("first", "second", "third", "fourth", "fifth")
        words = f"the {ordinals[number - 1]} card" if number <= len(ordinals) else f"card {number}"
        return Cards(self, words, [FIRST_DRAW + number - 1])

    def first(self, wanted: Wanted) -> Variable:
        """How many cards come, up to and including the first of that kind."""
        kind = _read_kind(wanted)
        left = len(kind.cards.intersection(self.unseen))
        if not left:
            raise PokerSolitaireError(f"No unseen card is {kind.one}, so the wait would never end.")
        places = tuple(range(FIRST_DRAW, FIRST_DRAW + len(self.unseen) - left + 1))
        return Variable(
            self, f"the wait for {kind.one}", Wait(places, tuple(int(card in kind.cards) for card in DECK))
        )

    @property
    def score(self) -> Variable:
        """The final score: the points of all ten lines."""
        first, *rest = (Cards(self, "", line).points for line in LINES)
        return sum(rest, first).worded("the final score")

    def require_own(self, variable: V) -> V:
        if variable.space is not self:
            raise PokerSolitaireError(
                f"'{variable}' is from another space, which is another experiment. Call s = ps.space(...) once, "
                "and make every event and variable of a question from that s."
            )
        return variable

    def count(self, measures: tuple[Measure, ...]) -> Ways:
        if measures not in self._counted:
            try:
                self._counted[measures] = count_outcomes(measures, self.unseen, self._empty)
            except TooManyOutcomesError:
                self._counted[measures] = None
        if (ways := self._counted[measures]) is None:
            raise TooManyOutcomesError
        return ways

    def observe(self, measures: Sequence[Measure], deals: int, seed: object = None) -> dict[Measure, Values]:
        """What each measure shows in the first so many deals of a seed."""
        seed = self.seed if seed is None else normal_seed(seed)
        if self._dealt[0] != seed or len(self._dealt[1]) < deals:
            self._dealt = seed, self._deal(seed, deals)
        cards = self._dealt[1][:deals]
        return {each: meanings(each, each.codes(cards[:, list(each.places)]).tolist()) for each in measures}

    def _deal(self, seed: str, deals: int) -> Dealt:
        """A row for each deal, with the card in every place."""
        entropy = int.from_bytes(sha256(seed.encode("utf-8", "replace")).digest())
        shuffle, scatter = (np.random.default_rng([entropy, part]) for part in (0, 1))
        deck, gaps = np.array([card.index for card in self.unseen], np.uint8), len(self._empty)
        cards = np.zeros((deals, FIRST_DRAW + len(deck)), np.uint8)
        for start in with_progress(range(0, deals, _DEALS_AT_ONCE), "Dealing", "batches"):
            part = cards[start : start + _DEALS_AT_ONCE]
            part[:, FIRST_DRAW:] = shuffle.permuted(np.tile(deck, (len(part), 1)), axis=1)
            part[:, self._empty] = scatter.permuted(part[:, FIRST_DRAW : FIRST_DRAW + gaps], axis=1)
        if self.player and gaps:
            self._play(self.player, seed, cards)
        return cards

    def _play(self, player: Strategy, seed: str, cards: Dealt) -> None:
        from ..simulation.deals import Deals
        from ..simulation.runner import play_all

        held = [self.position.card.index] if self.position.card else []
        in_hand = np.tile(np.array(held, np.uint8), (len(cards), 1))
        played = np.hstack([in_hand, cards[:, FIRST_DRAW:]])[:, : len(self._empty)]
        record = play_all(player, Deals(self.position, seed, range(len(cards)), tuple(map(bytes, played))), 1)
        np.put_along_axis(cards, _SLOTS[record.squares], played, axis=1)

    def __repr__(self) -> str:
        how = f"by {getattr(self.player, '__name__', 'the player')}" if self.player else "at random"
        gaps = counted(len(self._empty), "empty square")
        return f"<Space: {gaps}, filled {how} from {counted(len(self.unseen), 'unseen card')}>"


def meanings(measure: Measure, codes: Sequence[int]) -> Values:
    known = {code: measure.value(code) for code in set(codes)}
    return np.fromiter(map(known.__getitem__, codes), object, len(codes))


def space(
    board: Position | BoardLike | Game | None = None,
    *,
    seen: CardsLike | Board | Position = "",
    scoring: ScoringLike | None = None,
    player: Strategy | None = None,
    seed: object = None,
    deals: int | None = None,
) -> Space:
    """The experiment of shuffling the unseen cards and playing on from a board, which by default is empty.

    With no ``player`` each card goes on a random empty square, and a card in hand is only a seen card. With one,
    that strategy places the card in hand and the rest. ``seen`` are other cards that cannot come. ``seed`` and
    ``deals`` are for answers that have to be estimated.

    >>> s = space(seen="Ah Kh 7h")
    >>> s.card(2).has("hearts") & ~s["row 1"].makes("flush")
    <Event: the second card is a heart and row 1 does not make a flush>
    """
    position = (
        board.position if isinstance(board, Game) else Position.parse(Board() if board is None else board)
    )
    if scoring is not None:
        position = Position(position.board, position.card, Scoring.parse(scoring))
    if player is not None and not callable(player):
        raise PokerSolitaireError(
            f"{quote(player)} is not a strategy. Give a function, such as ps.strategies.expert."
        )
    gone = set(cards_seen(seen))
    unseen = tuple(card for card in position.unseen if card not in gone)
    if len(unseen) < (gaps := SQUARES_IN_GRID - position.board.count):
        raise PokerSolitaireError(
            f"The board has {counted(gaps, 'empty square')}, and only {len(unseen)} cards are unseen. "
            "Give fewer seen cards."
        )
    deals = (_GAMES if player else _DEALS) if deals is None else whole_number("deals", deals, 100, MAX_DEALS)
    made = Space(position, unseen, player, fresh_seed() if seed is None else normal_seed(seed), deals)
    if isinstance(board, Game):
        board.mark_assisted()
    return made
