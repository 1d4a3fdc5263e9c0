"""The games that a chapter can start from, in the editor."""

import re
import secrets

from ....engine.board import Board
from ....engine.errors import ParseError
from ....engine.formats.board_text import split_position
from ....engine.game import Game
from ....engine.position import Position
from ....engine.scoring import Scoring
from ....engine.text import tidy
from ..moves import Moves


def with_random_card(line: Moves) -> Moves:
    """A card in hand, if there is room for one and none is there. The author can retype it."""
    end = line.end
    return line if end.card or end.board.is_full else line.holding(secrets.choice(end.unseen))


def read_game(text: str, table: Scoring) -> Moves:
    """A pasted position, saved game or result code, or an empty grid of the kind named.

    A bare board gets ``table``, and a card at random.
    """
    words = tidy(text, "a game").lower().split()
    if not words:
        raise ParseError("The box is empty. Paste a board, a position, a saved game or a result code.")
    if words[0] == "poker":
        return Moves.of(Game.from_text(text))
    if words in (["fixed"], ["floating"]):
        return with_random_card(Moves.of(Position(Board(grid=words[0]), None, table)))
    if re.match(r"ps(?!\.)", words[0]) or (len(words) == 1 and not set(text) & set(",;/|")):
        return Moves.of(Game.from_code(text))
    if split_position(text).table is not None:
        return Moves.of(Position(text))
    return with_random_card(Moves.of(Position(text, None, table)))
