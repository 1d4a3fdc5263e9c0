"""The games that a simulation plays: where they start, and the cards of each."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from ...engine.board import BoardLike
from ...engine.cards import DECK, Card, CardsLike, parse_cards
from ...engine.deal import deal
from ...engine.errors import PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.position import Position
from ...engine.scoring import Scoring, ScoringLike
from ...wording import number
from ..arguments import whole_number

DEFAULT_GAMES = 1_000
MAX_GAMES = 10_000_000
MAX_GIVEN = 1_000_000


@dataclass(frozen=True, slots=True)
class Deals:
    """Some numbered games from one opening. ``given`` has each game's card indices, if no seed deals them."""

    opening: Position
    seed: str
    numbers: range
    given: tuple[bytes, ...] | None = None

    def __len__(self) -> int:
        return len(self.numbers)

    def part(self, start: int, stop: int) -> Deals:
        return replace(self, numbers=self.numbers[start:stop], given=self.given and self.given[start:stop])

    def under(self, scoring: Scoring) -> Deals:
        return replace(self, opening=Position.unchecked(self.opening.board, self.opening.card, scoring))

    def seed_of(self, game: int) -> str:
        return f"{self.seed}/{self.numbers[game]}"

    def cards_of(self, game: int) -> tuple[Card, ...]:
        if self.given:
            return tuple([DECK[index] for index in self.given[game]])
        return deal(self.seed_of(game), self.opening)

    def new_game(self, game: int, scoring: Scoring) -> Game:
        if self.given:
            return Game(cards=self.cards_of(game), start=self.opening, scoring=scoring)
        return Game(self.seed_of(game), scoring, start=self.opening)

    def has_same_cards(self, other: Deals) -> bool:
        """Whether each game here draws the same cards as the game of the same number there."""
        mine, theirs = (
            (deals.given or (deals.seed, deals.numbers), deals.opening.card, set(deals.opening.seen))
            for deals in (self, other)
        )
        return mine == theirs


def read_opening(
    start: Position | BoardLike | None, scoring: ScoringLike | None, grid: str | None
) -> Position:
    """The position that every game starts from, by the same rules as a ``Game``'s."""
    if isinstance(start, Game):
        raise PokerSolitaireError("A simulation starts from a board or a position. Pass game.position.")
    opening = None if start is None else Position.parse(start)
    game = Game(0, scoring, grid, start=opening)
    return Position.unchecked(game.start, opening.card if opening else None, game.scoring)


def read_deals(
    opening: Position, seed: str, games: int | None, given: Iterable[CardsLike | Game] | None
) -> Deals:
    """So many games from a seed, or else the given deals, each checked."""
    if given is None:
        count = DEFAULT_GAMES if games is None else whole_number("games", games, 1, MAX_GAMES)
        return Deals(opening, seed, range(count))
    if games is not None:
        raise PokerSolitaireError("One game is played on each of the deals. Give games or deals, not both.")
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise PokerSolitaireError(
            f"deals cannot be {quote(given)}. Give a list, each entry a game or its cards in order."
        )
    entries = list(islice(given, MAX_GIVEN + 1))
    if not 1 <= len(entries) <= MAX_GIVEN:
        raise PokerSolitaireError(
            f"There are {'too many' if entries else 'no'} deals. Give from 1 to {number(MAX_GIVEN)}, or use games=."
        )
    checked = tuple(_checked(entry, at, opening) for at, entry in enumerate(entries))
    return Deals(opening, seed, range(len(checked)), checked)


def _checked(entry: CardsLike | Game, at: int, opening: Position) -> bytes:
    try:
        game = Game(cards=entry.cards if isinstance(entry, Game) else parse_cards(entry), start=opening)
    except PokerSolitaireError as error:
        raise type(error)(f"deals[{at}]: {error} For a seed's deal, give Game(seed=...).") from None
    return bytes(card.index for card in game.cards)
