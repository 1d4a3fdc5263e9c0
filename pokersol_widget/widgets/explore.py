"""A widget for the odds of one line, with no game."""

from ..analysis.odds.odds import Odds
from ..engine.cards import Card, CardsLike, spell
from ..engine.hands import Hand
from ..engine.text import Keyed
from ..screens.explore.screen import ExploreScreen
from ..views.results.odds import odds_html
from ..wording import counted
from .shell import STATIC, ScreenWidget


class Explorer(ScreenWidget[ExploreScreen]):
    """One line, the cards seen, and the exact odds. Make one with ``explore``."""

    _esm = STATIC / "explore.js"
    _css = STATIC / "explore.css"

    @property
    def odds(self) -> Odds:
        """The exact odds on show."""
        return self._screen.odds

    @property
    def line(self) -> tuple[Card, ...]:
        """The cards in the line. Setting them clears the deals."""
        return self._screen.line

    @line.setter
    def line(self, cards: CardsLike) -> None:
        self._screen.choose(cards, self.seen)

    @property
    def seen(self) -> tuple[Card, ...]:
        """The cards seen outside the line. Setting them clears the deals."""
        return self._screen.seen

    @seen.setter
    def seen(self, cards: CardsLike) -> None:
        self._screen.choose(self.line, cards)

    @property
    def counts(self) -> Keyed[Hand, int]:
        """How often each hand has been dealt."""
        return Keyed({hand: self._screen.trials.counts[hand] for hand in Hand}, Hand.parse)

    def deal(self, times: int = 1) -> None:
        """Fill the line at random, so many times, and add the hands to the tally."""
        self._screen.deal(times)

    def _picture(self) -> dict[str, str]:
        return {"text/html": odds_html(self._screen.odds)}

    def __repr__(self) -> str:
        line, seen = spell(self.line) or "an empty line", len(self.seen)
        return f"<Explorer: {line}, {seen} seen, {counted(self._screen.trials.total, 'deal')}>"


def explore(
    line: CardsLike = "", *, seen: CardsLike = "", seed: object = None, four_color: bool = False
) -> Explorer:
    """Pick cards into a line, or mark them as seen, and watch the odds move. A seed fixes the random deals.

    >>> w = explore("Ah Kh 7h 2h")
    >>> w.seen = "3h 4h"
    >>> w.odds["flush"]
    Fraction(7, 46)
    """
    return Explorer(ExploreScreen(line, seen, seed, four_color))
