"""A board as a figure for a slide or a page."""

from collections.abc import Iterable, Mapping
from typing import Any

from .. import wording
from ..engine.board import Board, BoardLike
from ..engine.errors import PokerSolitaireError, quote
from ..engine.formats.board_text import split_position
from ..engine.game import Game
from ..engine.position import Position
from ..engine.scoring import Scoring, ScoringLike
from ..engine.squares import SquareLike, split_names
from ..views.board import PALETTES, board_svg, describe
from ..views.drawing import Drawing
from .hints.hint import Hint

MAX_NOTE = 12


def diagram(
    subject: BoardLike | Position | Game | Hint,
    *,
    highlight: Iterable[SquareLike] | SquareLike | None = None,
    notes: Mapping[Any, object] | None = None,
    scoring: ScoringLike | None = None,
    background: str = "felt",
    four_color: bool = False,
) -> Drawing:
    """Draw a board, a position, a game as it stands, or a hint with each square's value.

    ``highlight`` names squares and lines, and ``notes`` writes a few characters on them. A bare board shows
    points only if it is given a ``scoring``. For print, use ``background="white"``.

    >>> figure = diagram(Game(seed=7), highlight=["row 5"], notes={"E1": "?"})
    >>> ">?</text>" in figure.svg
    True
    """
    if not isinstance(background, str) or background not in PALETTES:
        raise PokerSolitaireError(f"{quote(background)} is not a background. Use 'felt' or 'white'.")
    if notes is not None and not isinstance(notes, Mapping):
        raise PokerSolitaireError(f"Cannot use {quote(notes)} as notes. Give a dict, as in {{'E1': '?'}}.")
    position = subject.position if isinstance(subject, Game | Hint) else Position.parse(subject)
    board = position.board
    is_bare = not split_position(subject).table if isinstance(subject, str) else isinstance(subject, Board)
    table = position.scoring if position.card or not is_bare else None
    written: dict[object, str] = {}
    if isinstance(subject, Hint):
        if scoring is not None and Scoring.parse(scoring) != table:
            raise PokerSolitaireError("A hint's values belong to its own table. Leave scoring out.")
        written |= {
            square: wording.points(value, position.scoring) for square, value in subject.expected.items()
        }
        highlight = subject.best_squares if highlight is None else highlight
    written |= {board.require_shown(str(name)): _note(note) for name, note in (notes or {}).items()}
    return Drawing(
        board_svg(
            board,
            card=position.card,
            scoring=table if scoring is None else Scoring.parse(scoring),
            notes={place: note for place, note in written.items() if note},
            highlight=[
                board.require_shown(name) for name in split_names(() if highlight is None else highlight)
            ],
            four_color=four_color,
            background=background,
        ),
        describe(board, position.card),
    )


def _note(note: object) -> str:
    text = " ".join(str(note).split())
    if len(text) > MAX_NOTE or not text.isprintable():
        raise PokerSolitaireError(
            f"The note {quote(note)} does not fit on a square. Use up to {MAX_NOTE} printable characters."
        )
    return text
