"""Sliders for a point table, and the hands that the expert makes under it."""

from base64 import b64encode
from typing import Any

import ipywidgets

from ..analysis.model.expert import expert
from ..analysis.simulation.simulate import Simulation, simulate
from ..engine.hands import HANDS
from ..engine.scoring import Scoring, ScoringLike
from ..views.figures import hand_mix
from ..wording import capital, counted
from .stand_in import show_stand_in

_USUAL_MOST_POINTS = 100


class TableDesigner(ipywidgets.VBox):  # type: ignore[misc]
    """Each time a slider is let go the expert plays again, and its hands are drawn beside an earlier run's.

    >>> designer = TableDesigner("flush=20", beside=simulate(expert, games=2, seed=1), games=2)
    >>> designer.sliders["pair"].value = 3
    >>> designer.run.scoring
    Scoring(pair=3, flush=20)
    """

    def __init__(self, scoring: ScoringLike, *, beside: Simulation, games: int = 100) -> None:
        self._beside, self._games = beside, games
        self.sliders = {
            hand: ipywidgets.IntSlider(
                points,
                min=min(points, 0),
                max=max(points, _USUAL_MOST_POINTS),
                description=capital(hand.label),
                continuous_update=False,
                style={"description_width": "8em"},
            )
            for hand, points in Scoring.parse(scoring).items()
        }
        self._status = ipywidgets.Label()
        self._picture = ipywidgets.Image(format="png", layout={"width": "100%", "max_width": "800px"})
        self._play()
        for slider in self.sliders.values():
            slider.observe(self._play, "value")
        sliders = ipywidgets.Box([self.sliders[hand] for hand in HANDS], layout={"flex_flow": "row wrap"})
        super().__init__([sliders, self._status, self._picture])

    def _play(self, _change: object = None) -> None:
        self._status.value = f"The expert is playing {counted(self._games, 'game')}…"
        table = Scoring.parse({hand: slider.value for hand, slider in self.sliders.items()})
        self.run = simulate(expert, games=self._games, seed=self._beside.seed, scoring=table)
        runs = {f"{self._beside.played_for.label} table": self._beside, "Your table": self.run}
        self._plot = hand_mix(runs, title="The hands that the expert makes")
        self._picture.value = self._plot.png()
        self._status.value = f"Mean score in {counted(self._games, 'game')}: {self.run.estimate.text()}"

    def __repr__(self) -> str:
        return f"<TableDesigner: {self.run.scoring}>"

    # ipywidgets 7 shows a widget through this method, which would leave the picture out.
    _ipython_display_ = None

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The plot goes along too, for a reader with no kernel."""
        picture, sizes = self._plot._repr_mimebundle_()
        png = b64encode(self._picture.value).decode()
        show_stand_in(
            f'<img src="data:image/png;base64,{png}" width="800" alt="The hands that the expert makes">'
        )
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {"application/vnd.jupyter.widget-view+json": view, "text/plain": repr(self), **picture}, sizes
