"""Seeds and the deals that they give: the same on every machine and in every release."""

import secrets
import unicodedata
from hashlib import sha256

from .cards import DECK, Card
from .errors import PokerSolitaireError, quote
from .position import Position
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
    text = str(seed)
    if len(text) > MAX_SEED:
        raise PokerSolitaireError(
            f"The seed {quote(text)} is too long. The limit is {MAX_SEED:,} characters."
        )
    if not text.isascii() and any(unicodedata.category(character) == "Cs" for character in text):
        raise PokerSolitaireError(f"The seed {quote(text)} holds a broken character. Type it again.")
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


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
