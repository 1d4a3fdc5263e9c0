"""The widgets for playing: the board, the explainer, the explorer and Rearrange."""

from __future__ import annotations

from typing import Any

import traitlets

from ..analysis.chance.odds import Odds, odds_html
from ..analysis.hints.hint import Hint, hint
from ..engine.board import Board
from ..engine.cards import Card, CardsLike, spell
from ..engine.errors import PokerSolitaireError
from ..engine.game import Game
from ..engine.hands import Hand
from ..engine.position import Position
from ..engine.scoring import AMERICAN, Scoring, ScoringLike
from ..engine.squares import Square, SquareLike
from ..engine.text import Keyed
from ..playing import preferences, records
from ..playing.explainer.screen import ExplainScreen
from ..playing.explore import ExploreScreen
from ..playing.rearrange import RearrangeScreen
from ..playing.screen import PlayScreen
from ..views.board import picture
from ..wording import counted
from .shell import ScreenWidget


def _deck(four_color: bool | None) -> bool:
    return preferences.is_on("four_color", four_color)


class Explanation(ScreenWidget[ExplainScreen]):
    """One hint, step by step. Make one with ``explain``."""

    def __init__(self, advice: Hint, *, four_color: bool | None = None, played: Square | None = None) -> None:
        super().__init__(ExplainScreen(advice, four_color=_deck(four_color), played=played))

    @property
    def step(self) -> int:
        """The step on show, from 1 to 6, or 0 while a guess is asked for. It can be set."""
        return self._screen.explainer.step

    @step.setter
    def step(self, step: int) -> None:
        with self._screen.one_change():
            self._screen.explainer.go_to(step)

    @property
    def square(self) -> Square:
        """The square that is being explained. Setting it is the same as clicking it."""
        return self._screen.explainer.square

    @square.setter
    def square(self, square: SquareLike) -> None:
        with self._screen.one_change():
            self._screen.explainer.pick_square(square)

    def _picture(self) -> dict[str, str]:
        position = self._screen.explainer.hint.position
        return picture(
            position.board, card=position.card, scoring=position.scoring, four_color=self._screen.four_color
        )

    def __repr__(self) -> str:
        position = self._screen.explainer.hint.position
        return f"<Explanation: move {position.board.count + 1}, {position.card} in hand, step {self.step}>"


def explain(game: Game | Position, *, four_color: bool | None = None) -> Explanation:
    """Explain the hint for the card in hand, in six steps. Explaining an unfinished ``Game`` makes it assisted.

    >>> explain(Position("Ah Kh Qh Jh -- /" + " -- -- -- -- -- /" * 4, card="Th"))
    <Explanation: move 5, Th in hand, step 0>
    """
    return Explanation(hint(game), four_color=four_color)


class Explorer(ScreenWidget[ExploreScreen]):
    """One line, the cards seen, and the exact odds. Make one with ``explore``."""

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
    line: CardsLike = "", *, seen: CardsLike = "", seed: object = None, four_color: bool | None = None
) -> Explorer:
    """Pick cards into a line, or mark them as seen, and watch the odds move. A seed fixes the random deals.

    >>> w = explore("Ah Kh 7h 2h")
    >>> w.seen = "3h 4h"
    >>> w.odds["flush"]
    Fraction(7, 46)
    """
    return Explorer(ExploreScreen(line, seen, seed, _deck(four_color)))


class Rearrangement(ScreenWidget[RearrangeScreen]):
    """Twenty-five cards to swap about. Make one with ``rearrange``."""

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
    game: Game | Position | Board | CardsLike,
    scoring: ScoringLike | None = None,
    *,
    four_color: bool | None = None,
) -> Rearrangement:
    """Swap the cards of a game, or any 25, and try to match the best arrangement found.

    >>> w = rearrange(Game(seed=7).cards)
    >>> w.swap("A1", "B1")
    >>> str(w.board["B1"])
    '3s'
    """
    return Rearrangement(RearrangeScreen(game, scoring, four_color=_deck(four_color)))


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

    _if_still = (
        "If you were in the middle of a game, ps.resume() carries on with it.",
        *ScreenWidget._if_still,
    )

    # None of these is synced: the front end sees them in the snapshot, and so cannot overwrite them.
    score = traitlets.Int(0, read_only=True, help="The points of the finished lines.")
    best = traitlets.Int(None, allow_none=True, read_only=True, help="The Best for this grid and table.")
    scoring = _Table(help="The point table. A new one rescores the same cards.")
    show_odds = traitlets.Bool(False, help="Whether choosing a line shows its odds.")
    coach = traitlets.Bool(False, help="Whether the board says what each move cost.")
    four_color = traitlets.Bool(False, help="Whether each suit has a colour of its own.")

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
        four_color: bool | None = None,
        **options: Any,
    ) -> None:
        settings = {"show_odds": show_odds, "coach": coach, "four_color": _deck(four_color)}
        screen = PlayScreen(
            game, seed=seed, scoring=scoring, grid=grid, allow_help=allow_help, in_notebook=True, **settings
        )
        self._state = screen.state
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
        return picture(game.board, card=game.card, scoring=game.scoring, four_color=self.four_color)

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
    four_color: bool | None = None,
) -> PokerSolitaire:
    """A board to play on: with a fresh deal, a game that you hold, or a position to play on from.

    The table is American, the grid is fixed and the deck is the one last chosen, unless you say otherwise.
    With ``allow_help=False`` the board has no hint, coach or undo, and ends with a result code to hand in.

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
