"""Seeds and the deals that they give: the same on every machine and in every release."""

import secrets
import unicodedata
from collections.abc import Mapping
from hashlib import sha256

from ..wording import number
from .board import Board
from .cards import DECK, Card
from .errors import PokerSolitaireError, quote
from .position import Position
from .scoring import AMERICAN
from .squares import SQUARES_IN_GRID

MAX_SEED = 1_000

_SPELLINGS = [str(card).encode() for card in DECK]
# No vowels, so that a seed spells no word, and nothing that is easily misread as another character.
_SEED_CHARACTERS = "23456789bcdfghjkmnpqrstvwxz"


def normal_seed(seed: object) -> str:
    """A seed in the one spelling that is hashed.

    >>> normal_seed("  Stats   101 "), normal_seed(7)
    ('stats 101', '7')
    """
    if advice := _meant_instead(seed):
        raise PokerSolitaireError(f"{quote(seed)} is not a seed, which is a word or a number. {advice}")
    text = str(seed)
    if len(text) > MAX_SEED:
        raise PokerSolitaireError(
            f"The seed {quote(text)} is too long. The limit is {number(MAX_SEED)} characters."
        )
    if not text.isascii() and any(unicodedata.category(character) == "Cs" for character in text):
        raise PokerSolitaireError(f"The seed {quote(text)} holds a broken character. Type it again.")
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _meant_instead(seed: object) -> str:
    """Advice for a value that was put in the seed's place by mistake. Unchecked, it would just be hashed."""
    if isinstance(seed, str | int):
        return ""
    if isinstance(seed, Position | Board) or hasattr(seed, "position"):
        return "To play on from a position, write Game(start=position)."
    if isinstance(seed, Mapping) and seed and all(hand in AMERICAN for hand in seed):
        return "Give a point table by name, as in Game(scoring=table)."
    items = list(seed) if isinstance(seed, list | tuple | set) else [seed]
    if items and all(isinstance(item, Card | str) and item in DECK for item in items):
        return "To deal given cards in order, write Game(cards=cards)."
    # These print as an address in memory, so their deal would differ from run to run.
    return "Name each argument, as in seed=7." if " at 0x" in str(seed) else ""


def fresh_seed() -> str:
    """A random seed that is short enough to read out."""
    return "-".join("".join(secrets.choice(_SEED_CHARACTERS) for _ in range(4)) for _ in range(2))


def deal(seed: object, start: Position | None = None) -> tuple[Card, ...]:
    """The cards that fill the grid, in order: 25, or from a position its card in hand and then the rest."""
    prefix = f"pokersol/1/{normal_seed(seed)}/".encode()
    digests = [sha256(prefix + spelling).digest() for spelling in _SPELLINGS]
    order = sorted(range(len(DECK)), key=digests.__getitem__)
    if start is None:
        return tuple([DECK[index] for index in order[:SQUARES_IN_GRID]])
    seen = {card.index for card in start.seen}
    cards = ([start.card] if start.card else []) + [DECK[index] for index in order if index not in seen]
    return tuple(cards[: SQUARES_IN_GRID - start.board.count])
