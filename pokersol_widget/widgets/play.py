"""The playing board, as a widget."""

from __future__ import annotations

from typing import Any

import ipywidgets
import traitlets

from ..engine.board import Board
from ..engine.errors import PokerSolitaireError
from ..engine.game import Game
from ..engine.position import Position
from ..engine.scoring import AMERICAN, Scoring, ScoringLike
from ..screens.play.screen import PlayScreen
from ..storage import records
from ..views.board import picture
from ..views.html import paragraph
from .shell import STATIC, ScreenWidget

_SETTINGS = ("show_odds", "coach", "four_color")


# TraitType takes no type arguments in traitlets 5.7, which Colab has.
class _Table(traitlets.TraitType):  # type: ignore[type-arg]
    default_value = AMERICAN

    def validate(self, _owner: object, value: ScoringLike) -> Scoring:
        return Scoring.parse(value)


class PokerSolitaire(ScreenWidget[PlayScreen]):
    """A board to play on. It takes the same arguments as ``play``.

    Clicks and Python calls act on the same ``game``, and each side follows the other at once.
    """

    _esm = STATIC / "play.js"
    _css = STATIC / "play.css"

    # None of these is synced: the front end sees them in the snapshot, and so cannot overwrite them.
    score = traitlets.Int(0, read_only=True, help="The points of the finished lines.")
    best = traitlets.Int(None, allow_none=True, read_only=True, help="The Best for this grid and table.")
    scoring = _Table(help="The point table. A new one rescores the same cards.")
    show_odds = traitlets.Bool(False, help="Whether choosing a line shows its odds.")
    coach = traitlets.Bool(False, help="Whether the board says what each move cost.")
    four_color = traitlets.Bool(False, help="Whether each suit has a colour of its own.")

    # The id of a widget for the front end to show beneath the board. A click cannot display one in the cell.
    _beneath = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        game: Game | Position | Board | str | None = None,
        *,
        seed: object = None,
        scoring: ScoringLike | None = None,
        grid: str | None = None,
        allow_help: bool = True,
        show_odds: bool = False,
        coach: bool = False,
        four_color: bool = False,
        **options: Any,
    ) -> None:
        settings = {"show_odds": show_odds, "coach": coach, "four_color": four_color}
        screen = PlayScreen(
            game,
            seed=seed,
            scoring=scoring,
            grid=grid,
            allow_help=allow_help,
            open_page=self._open_page,
            **settings,
        )
        self._state = screen.state
        self._opened: list[ipywidgets.Widget] = []
        super().__init__(screen, **options)
        self._follow()
        self._state.watch(self._follow)
        self.observe(self._trait_changed, ["scoring", *_SETTINGS])

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self._state.game

    @property
    def odds_line(self) -> str | None:
        """The line whose odds are on show. Setting it turns ``show_odds`` on."""
        return self._screen.odds.line if self.show_odds else None

    @odds_line.setter
    def odds_line(self, line: str) -> None:
        self._screen.show_line(line)

    def new_game(self, seed: object = None, grid: str | None = None) -> None:
        """Deal again, under the same table: at random unless a seed is given, and on the same grid or another."""
        self._state.new_game(seed, grid)

    def close(self) -> None:
        self._close_page()
        super().close()

    def _open_page(self, page: str, topic: str | None = None) -> None:
        from .practice import practice
        from .progress import ProgressPanel
        from .rearrange import rearrange

        shown: ipywidgets.Widget
        if page == "progress":
            shown = ProgressPanel(lambda topic: self._open_page("practice", topic))
        elif page == "practice":
            shown = practice(topic)
        else:
            shown = rearrange(self.game, four_color=self.four_color)
        self._close_page()
        button = ipywidgets.Button(description=f"Close {page}")
        button.on_click(self._close_page)
        self._opened = [button, shown, ipywidgets.VBox([shown, button])]
        self._beneath = self._opened[-1].model_id

    def _close_page(self, _button: object = None) -> None:
        if getattr(self, "_opened", None):
            self._beneath = ""
            while self._opened:
                self._opened.pop().close()

    def _follow(self) -> None:
        """Bring the traits in line with the board."""
        state = self._state
        values = {"scoring": state.game.scoring, "score": state.game.score, "best": state.best}
        values |= {name: getattr(state, name) for name in _SETTINGS}
        if changed := [name for name, value in values.items() if getattr(self, name) != value]:
            # Observers run once all are set, so none sees a new score beside an old table.
            with self.hold_trait_notifications():
                for name in changed:
                    self.set_trait(name, values[name])

    @traitlets.validate("coach")
    def _check_coach(self, proposal: Any) -> bool:
        self._state.check(coach=proposal.value)
        return bool(proposal.value)

    def _trait_changed(self, _change: object) -> None:
        self._state.set(self.scoring, **{name: getattr(self, name) for name in _SETTINGS})

    def _picture(self) -> dict[str, str]:
        game = self.game
        shown = picture(game.board, card=game.card, scoring=game.scoring, four_color=self.four_color)
        kept = paragraph("If you were in the middle of a game, ps.resume() carries on with it.")
        return shown | {"text/html": shown["text/html"] + kept}

    def __repr__(self) -> str:
        return repr(self.game).replace("Game", "PokerSolitaire", 1)


def play(
    game: Game | Position | Board | str | None = None,
    *,
    seed: object = None,
    scoring: ScoringLike | None = None,
    grid: str | None = None,
    allow_help: bool = True,
    show_odds: bool = False,
    coach: bool = False,
    four_color: bool = False,
) -> PokerSolitaire:
    """A board to play on: with a fresh deal, a game that you hold, or a position to play on from.

    The table is American and the grid is fixed, unless you say otherwise. With ``allow_help=False`` the
    board has no hint, coach or undo, and ends with a result code to hand in.

    >>> w = play(seed=7, scoring="english")
    >>> w.game.place("C3")
    >>> w.score, len(w.game.moves)
    (0, 1)
    """
    return PokerSolitaire(
        game,
        seed=seed,
        scoring=scoring,
        grid=grid,
        allow_help=allow_help,
        show_odds=show_odds,
        coach=coach,
        four_color=four_color,
    )


def resume() -> PokerSolitaire:
    """A board with the latest unfinished game, from this kernel or from one that has stopped.

    The game counts for Best if it did before, and a class's game comes back on a board that allows no help.
    """
    for record, game in records.unfinished_games():
        return PokerSolitaire(game, allow_help=record.allow_help)
    raise PokerSolitaireError(
        "There is no unfinished game to resume. A game is stored from its first move on a board: ps.play() deals one."
    )
