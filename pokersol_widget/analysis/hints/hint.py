"""Hints: every legal square's expected final score, with the reasons in words."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ... import wording
from ...engine.errors import PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.position import Position
from ...engine.squares import SQUARES_IN_GRID, SquareLike
from ...views.board import board_svg, describe
from ...views.html import image, paragraph
from . import sentences
from .comparison import compare, rival
from .principles import Principle
from .valuation import Valuation, estimate, is_endgame, solve

#: The most empty squares that can be solved on request.
SOLVABLE_SQUARES = 6


class Hint(Valuation):
    """Advice on one position. Its numbers are Fractions if ``exact``, and floats if they are estimates.

    >>> board = "5h 6s 8d 9c -- / Kh Ks Kd 2c 2d / Qh Qs 4d 4c -- / Jh Js Jd Ac 3s / -- Ts Ad Tc 3c"
    >>> advice = hint(Position(board, card="9d"))
    >>> str(advice.square), advice.expected["E1"], advice.forecast("E3")["row 1"]["straight"]
    ('E1', Fraction(49579, 406), Fraction(123, 812))
    """

    __slots__ = ()

    def headline(self) -> str:
        """The advice in one sentence."""
        return sentences.headline(self, rival(self))

    def why(self, square: SquareLike | None = None) -> str:
        """The reason for the best square, or against the one given, and then what that is worth."""
        return sentences.why(self, self._legal(square))

    def principles(self, square: SquareLike | None = None) -> tuple[Principle, ...]:
        """What the best square follows and this one breaks, weightiest first.

        It is empty unless the square is a clear mistake, and empty too where no principle explains the gap.
        With no square, it gives those against the most tempting of the clear mistakes, as ``why()`` does.
        """
        other = rival(self) if square is None else self._legal(square)
        return compare(self, other).principles if other and self.is_mistake(other) else ()

    def __repr__(self) -> str:
        value = wording.points(self._expected[self.square], self._position.scoring)
        kind = wording.basis(self._exact)
        return f"<Hint: {self._card} on {self.square} expects {value}, {kind}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": _hint_html(self), "text/plain": repr(self)}


def hint(game: Game | Position, *, exact: bool = False) -> Hint:
    """Advise on the card in hand. Advice on an unfinished ``Game`` makes it assisted.

    With five squares empty or fewer the hint is exact. ``exact=True`` also solves six, and refuses more.

    >>> hint(Position("Ah Kh Qh Jh -- /" + " -- -- -- -- -- /" * 4, card="Th")).square
    Square.parse('E1')
    """
    if not isinstance(game, Game | Position):
        raise PokerSolitaireError(
            f"Cannot give a hint for {quote(game)}. Pass a Game (a widget's is w.game), "
            "or a Position such as Position(board, card='7d')."
        )
    position = game.position if isinstance(game, Game) else game
    empty = SQUARES_IN_GRID - position.board.count
    if not empty:
        raise PokerSolitaireError("The grid is full, so there is no move to hint at. Try review(game).")
    if position.card is None:
        raise PokerSolitaireError("This position has no card in hand. Give one: Position(board, card='7d').")
    if exact and empty > SOLVABLE_SQUARES:
        raise PokerSolitaireError(
            f"An exact hint needs {SOLVABLE_SQUARES} empty squares or fewer, and this board has {empty}. "
            "Leave out exact=True for an estimate."
        )
    if isinstance(game, Game):
        game.mark_assisted()
    return _solved(position) if exact else hints_for([position])[0]


@lru_cache(maxsize=128)
def hint_at(position: Position) -> Hint:
    """A hint that is kept a while, for widgets, which ask again with each snapshot."""
    return hint(position)


def hints_for(positions: Sequence[Position]) -> list[Hint]:
    """A hint for each position, with all the estimates made in one batch. Each must have a card in hand."""
    estimates = iter(estimated([position for position in positions if not is_endgame(position.board)]))
    return [_solved(position) if is_endgame(position.board) else next(estimates) for position in positions]


def estimated(positions: Sequence[Position]) -> list[Hint]:
    """The forecast model's hints, however few squares are empty."""
    return [Hint(*each, exact=False) for each in zip(positions, estimate(positions), strict=True)]


def _solved(position: Position) -> Hint:
    return Hint(position, solve(position), exact=True)


def _hint_html(hint: Hint) -> str:
    """The board with each square's expected final score written on it, above the reasons."""
    position, scoring = hint.position, hint.position.scoring
    notes = {square: wording.points(value, scoring) for square, value in hint.expected.items()}
    drawn = board_svg(
        position.board, card=hint.card, scoring=scoring, notes=notes, highlight=hint.best_squares
    )
    values = "; ".join(f"{square}, {note}" for square, note in notes.items())
    kind = "exact under best play, and rounded" if hint.exact else "estimated under good play"
    best = "The best is" if len(hint.best_squares) == 1 else "The best are"
    return (
        image(drawn, f"{describe(position.board, hint.card)} Expected final scores: {values}.")
        + paragraph(f"Each square shows its expected final score, {kind}. {best} ringed.")
        + paragraph(hint.why())
    )
