"""Result codes: a finished game as one word. docs/formats.md sets out the format."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from ...wording import counted
from ..board import Board, Bounds
from ..cards import DECK
from ..errors import ParseError, PokerSolitaireError, quote
from ..game import Game
from ..hands import HANDS
from ..scoring import TABLES, Scoring
from ..squares import CENTRE, SIDE, SQUARES_IN_GRID, Square
from .checked_code import GAME, HOMEWORK, NAMED_GAME, SEEN_GAME, clean_name, pack, unpack

T = TypeVar("T")

_TABLE_NAMES = ("american", "english", "british", "custom")
_POINT_WIDTHS = 22


def write_code(game: Game, name: str | None = None) -> str:
    """A finished game's code, which holds the player's name unless that is blank.

    >>> game = Game(seed=7)
    >>> while not game.is_over:
    ...     game.place(game.position.legal[0])
    >>> read_code(write_code(game).lower()).board == game.board
    True
    """
    if not game.is_over:
        raise PokerSolitaireError(
            f"This game has {counted(SQUARES_IN_GRID - game.board.count, 'card')} still to place, and only a "
            "finished game has a result code. Finish it, or save it with to_text()."
        )
    number = 0
    for value, radix in reversed(list(_fields(game))):
        number = number * radix + value
    cleaned = "" if name is None else clean_name(name)
    return pack(SEEN_GAME if game.seen_before else NAMED_GAME if cleaned else GAME, cleaned, number)


def read_code(text: str) -> Game:
    """Replay a code. Letter case, spaces and punctuation in or round it do not matter."""
    contents = unpack(text, "a result code")
    if contents.prefix == HOMEWORK:
        raise ParseError(
            f"{quote(text)} is a homework code, and holds no game. The homework's mark() reads it."
        )
    fields = _Unpacker(contents.number)
    try:
        game = _replay(fields, seen_before=contents.prefix == SEEN_GAME)
    except PokerSolitaireError as error:
        raise ParseError(f"{quote(text)} does not hold a legal game. {error}") from None
    if fields.rest:
        raise ParseError(f"{quote(text)} holds more than a game. Copy the code again from the board.")
    return game


def _fields(game: Game) -> Iterator[tuple[int, int]]:
    """The digits of the code's number, lowest first, each with its radix."""
    top, left = game.board.reach[:2]
    # A floating grid's first card must be on the centre, so a starting board is laid from there.
    laid = sorted(game.start.items(), key=lambda item: item[0] != CENTRE)
    placed = laid + [(move.square, move.card) for move in game.moves]
    yield int(game.assisted), 2
    yield 0 if game.grid == "fixed" else 1 + SIDE * top + left, 1 + SQUARES_IN_GRID
    yield len(laid), 1 + SQUARES_IN_GRID
    yield from _picks([card for _, card in placed], DECK)
    yield from _picks([square for square, _ in placed], _frame(top, left))
    yield _TABLE_NAMES.index(game.scoring.name), len(_TABLE_NAMES)
    if game.scoring.name == "custom":
        unsigned = [2 * points if points >= 0 else -2 * points - 1 for points in game.scoring.points]
        width = max(unsigned).bit_length()
        yield width, _POINT_WIDTHS
        yield from ((points, 2**width) for points in unsigned)


def _picks(chosen: Sequence[T], pool: Sequence[T]) -> Iterator[tuple[int, int]]:
    left = list(pool)
    for item in chosen:
        at = left.index(item)
        yield at, len(left)
        del left[at]


class _Unpacker:
    """Takes a number's digits off it, in the order of ``_fields``."""

    def __init__(self, number: int) -> None:
        self.rest = number

    def take(self, radix: int) -> int:
        self.rest, digit = divmod(self.rest, radix)
        return digit

    def picks(self, pool: Sequence[T]) -> list[T]:
        left = list(pool)
        return [left.pop(self.take(len(left))) for _ in range(SQUARES_IN_GRID)]

    def scoring(self) -> Scoring:
        name = _TABLE_NAMES[self.take(len(_TABLE_NAMES))]
        if name != "custom":
            return TABLES[name]
        radix = 2 ** self.take(_POINT_WIDTHS)
        unsigned = {hand: self.take(radix) for hand in HANDS}
        return Scoring.parse({hand: -(n + 1) // 2 if n % 2 else n // 2 for hand, n in unsigned.items()})


def _replay(fields: _Unpacker, *, seen_before: bool) -> Game:
    assisted = bool(fields.take(2))
    frame = fields.take(1 + SQUARES_IN_GRID)
    laid = fields.take(1 + SQUARES_IN_GRID)
    cards = fields.picks(DECK)
    squares = fields.picks(_frame(*divmod(max(frame - 1, 0), SIDE)))
    start = Board(grid="floating" if frame else "fixed")
    for square, card in zip(squares[:laid], cards, strict=False):
        start = start.place(square, card)
    game = Game.restore(cards[laid:], start, fields.scoring(), assisted=assisted)
    if seen_before:
        game.mark_seen_before()
    for square in squares[laid:]:
        game.place(square)
    return game


def _frame(top: int, left: int) -> list[Square]:
    return [square for row in Bounds(top, left, top + SIDE - 1, left + SIDE - 1).rows() for square in row]
