"""The widget for two events."""

from ..analysis.chance.events import Event
from ..analysis.chance.space import space
from ..engine.board import BoardLike
from ..engine.cards import CardsLike
from ..engine.game import Game
from ..engine.position import Position
from ..playing.two_events import TwoEventsScreen
from .shell import ScreenWidget


class TwoEvents(ScreenWidget[TwoEventsScreen]):
    """Two events, their exact chances, and deals that settle on them. Make one with ``two_events``."""

    @property
    def events(self) -> tuple[Event, Event]:
        """A and B."""
        return self._screen.events

    @property
    def counts(self) -> dict[tuple[bool, bool], int]:
        """How many deals gave each outcome of A and B."""
        return self._screen.counts

    def choose(self, letter: str, about: str, asks: str) -> None:
        """Set an event, as in ``choose("A", "row 1", "flush")``. This clears the deals."""
        self._screen.choose(letter, about, asks)

    def show(self, picture: str) -> None:
        """Show the "table", the "tree" or the "venn"."""
        self._screen.show(picture)

    def deal(self, times: int = 1) -> None:
        self._screen.deal(times)

    def _picture(self) -> dict[str, str]:
        return self._screen.drawing()._repr_mimebundle_()

    def __repr__(self) -> str:
        return "<TwoEvents: {}; {}>".format(*self.events)


def two_events(
    board: Position | BoardLike | Game | None = None, *, seen: CardsLike = "", seed: object = None
) -> TwoEvents:
    """Choose two events by clicking, and see their chances. Passing an unfinished ``Game`` makes it assisted.

    >>> two_events()
    <TwoEvents: the first card is a heart; the second card is a heart>
    """
    return TwoEvents(TwoEventsScreen(space(board, seen=seen, seed=seed)))
