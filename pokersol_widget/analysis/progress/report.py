"""The report on a player's history."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...engine.errors import PokerSolitaireError, quote
from ...engine.scoring import Scoring, ScoringLike
from ...wording import counted, listed
from .past_game import PastGame
from .series import ASSISTED, UNASSISTED, Series, split

if TYPE_CHECKING:
    import pandas as pd

    from ...views.plots.style import Plot

NO_GAMES = "There are no finished games yet. Play one to the end, and then come back."

_GAME_COLUMNS: dict[str, Any] = {
    "finished": "datetime64[us, UTC]",
    "scoring": str,
    "grid": str,
    "assisted": bool,
    "moves": "int64",
    "score": "int64",
    "luck": float,
    "loss": float,
    "mistakes": "int64",
    "text": str,
}
_COST_COLUMNS: dict[str, Any] = {
    "principle": str,
    "scoring": str,
    "mistakes": "int64",
    "loss": float,
    "loss_per_game": float,
}


class Progress:
    """A history, split into series that are never pooled. The words, the plot and the ranking are of one."""

    def __init__(
        self,
        games: Sequence[PastGame],
        scoring: ScoringLike | None = None,
        assisted: bool | None = None,
        *,
        unreadable: int = 0,
    ) -> None:
        self.games, self.series = games, split(games)
        #: How many games of the history are too damaged to review.
        self.unreadable = unreadable
        #: The series that is reported in full. It is None only if there are no games.
        self.shown = _chosen(self.series, scoring, assisted)

    def summary(self) -> str:
        """Whether the player is improving, and what to practise."""
        return NO_GAMES if self.shown is None else f"{self.shown.verdict} {self.shown.advice}"

    def to_frame(self) -> pd.DataFrame:
        """A row for every game of the history, oldest first, with the points that its moves lost as ``loss``."""
        import pandas as pd

        rows = [
            (
                game.finished.replace(microsecond=0),
                *(str(game.scoring), game.grid, game.assisted, game.review.moves, game.score),
                *(game.review.luck, game.review.loss, len(game.review.mistakes), game.text),
            )
            for game in self.games
        ]
        frame = pd.DataFrame(rows, columns=list(_GAME_COLUMNS)).astype(_GAME_COLUMNS)
        return frame.assign(finished=frame["finished"].dt.tz_convert("tzlocal()"))

    def by_principle(self) -> pd.DataFrame:
        """A row for each principle that was broken in the games on show, the costliest first."""
        import pandas as pd

        shown = self.shown
        costs = [cost for cost in shown.costs if cost.principle] if shown else []
        rows = [(cost.principle, shown and shown.scoring, *cost[1:]) for cost in costs]
        return pd.DataFrame(rows, columns=list(_COST_COLUMNS)).astype(_COST_COLUMNS)

    def plot(self) -> Plot:
        """Points lost and scores, game by game, above what each principle has cost."""
        from ...views.plots.progress import progress_plot

        return progress_plot(self.shown)

    def __repr__(self) -> str:
        shown = f"{self.shown.name}, {counted(len(self.shown.games), 'game')}. " if self.shown else ""
        return f"<Progress: {shown}{self.summary()}>"

    def _repr_html_(self) -> str:
        from ...views.results.progress import progress_html

        return progress_html(self)


def _chosen(series: Sequence[Series], scoring: ScoringLike | None, assisted: bool | None) -> Series | None:
    if assisted is not None and not isinstance(assisted, bool):
        raise PokerSolitaireError(f"assisted cannot be {quote(assisted)}. Use True or False.")
    table = None if scoring is None else Scoring.parse(scoring)
    kind = None if assisted is None else ASSISTED if assisted else UNASSISTED
    fitting = [one for one in series if table in (None, one.scoring) and kind in (None, one.kind)]
    if series and not fitting:
        under = "" if table is None else f" under the {table.label} table"
        raise PokerSolitaireError(
            f"The history has no {kind or 'finished'} game{under}. "
            f"It has these: {listed(repr(one.name) for one in series)}."
        )
    return fitting[0] if fitting else None
