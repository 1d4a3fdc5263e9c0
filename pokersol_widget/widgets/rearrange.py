"""Poker Shuffle, as a widget."""

from ..engine.board import Board
from ..engine.cards import CardsLike
from ..engine.game import Game
from ..engine.position import Position
from ..engine.scoring import ScoringLike
from ..engine.squares import SquareLike
from ..screens.rearrange import RearrangeScreen
from ..views.board import picture
from ..wording import counted
from .shell import STATIC, ScreenWidget


class Rearrangement(ScreenWidget[RearrangeScreen]):
    """Twenty-five cards to swap about. Make one with ``rearrange``."""

    _esm = STATIC / "rearrange.js"
    _css = STATIC / "rearrange.css"

    @property
    def board(self) -> Board:
        """The cards as they are arranged now."""
        return self._screen.board

    @property
    def score(self) -> int:
        return self.board.score(self._screen.scoring)

    @property
    def best_found(self) -> Board:
        """The arrangement to match."""
        return self._screen.best_found

    def swap(self, first: SquareLike, second: SquareLike) -> None:
        """Swap the cards on two squares."""
        self._screen.swap(first, second)

    def undo(self) -> None:
        self._screen.undo()

    def restart(self) -> None:
        """Put the cards back as they were at first. This can be undone too."""
        self._screen.restart()

    def _picture(self) -> dict[str, str]:
        return picture(self.board, scoring=self._screen.scoring, four_color=self._screen.four_color)

    def __repr__(self) -> str:
        return f"<Rearrangement: {counted(self.score, 'point')}>"


def rearrange(
    game: Game | Position | Board | CardsLike, scoring: ScoringLike | None = None, *, four_color: bool = False
) -> Rearrangement:
    """Swap the cards of a game, or any 25, and try to match the best arrangement found.

    >>> w = rearrange(Game(seed=7).cards)
    >>> w.swap("A1", "B1")
    >>> str(w.board["B1"])
    '3s'
    """
    return Rearrangement(RearrangeScreen(game, scoring, four_color=four_color))
