"""The playing board: its requests, and what is open beside the grid."""

from dataclasses import replace

from ...engine.board import Board
from ...engine.errors import IllegalMoveError, PokerSolitaireError
from ...engine.game import Game
from ...engine.hands import Hand
from ...engine.position import Position
from ...engine.scoring import ScoringLike
from ...engine.squares import parse_line
from ...storage import records
from ..base import Screen, never_stale
from .odds_panel import OddsChoice, lines_in_reach
from .open_advice import Advice
from .snapshot import PlaySnapshot, play_snapshot
from .state import PlayState, game_to_play


class PlayScreen(Screen[PlaySnapshot]):
    """A board with no widget round it. It takes the same arguments as ``play``."""

    def __init__(
        self,
        game: Game | Position | Board | str | None = None,
        *,
        seed: object = None,
        scoring: ScoringLike | None = None,
        grid: str | None = None,
        allow_help: bool = True,
        **settings: bool,
    ) -> None:
        super().__init__()
        self.state = PlayState(game_to_play(game, seed, scoring, grid), allow_help=bool(allow_help))
        self._game: Game | None = None
        self._position: Position | None = None
        self._advice, self.odds = Advice(), OddsChoice()
        self.state.set(None, **settings)
        self.state.watch(self._state_changed)
        self._state_changed()

    def close(self) -> None:
        self.state.close()

    def show_line(self, line: str) -> None:
        """Show the odds of a line."""
        with self.one_change():
            name = parse_line(line)
            if name not in lines_in_reach(self.state.game.board):
                raise PokerSolitaireError(f"This grid has no {name}. Choose a line that is on the board.")
            self.odds = OddsChoice(name)
            self.state.set(show_odds=True)

    def _state_changed(self) -> None:
        game = self.state.game
        if game is not self._game:
            self._advice, self.odds = Advice(), OddsChoice()
        elif game.position != self._position:
            self._advice, self.odds = Advice(), replace(self.odds, with_card=False)
        self._game, self._position = game, game.position
        self.publish()

    def _build(self) -> PlaySnapshot:
        return play_snapshot(self.state, self._advice, self.odds)

    def _parts(self) -> list[object]:
        return [self._advice, self._advice.explainer]

    def _request_place(self, square: str) -> None:
        self.state.game.place(square)

    @never_stale
    def _request_undo(self) -> None:
        _require(self.state.allow_help, "undo")
        self.state.game.undo()

    @never_stale
    def _request_redo(self) -> None:
        _require(self.state.allow_help, "redo")
        self.state.game.redo()

    def _request_new_deal(self, value: str | None = None) -> None:
        _require(self.state.can_deal, "new deal")
        self.state.new_game(grid=value)

    def _request_replay(self) -> None:
        _require(self.state.can_deal, "replay")
        game = self.state.game
        cards = game.cards if game.seed is None else None
        self.state.show(Game(game.seed, game.scoring, cards=cards, start=game.positions[0]))

    @never_stale
    def _request_table(self, value: str) -> None:
        _require(self.state.can_deal, "change of table")
        game = self.state.game
        if records.counts(game) and not game.moves:
            # Choosing a table before the first move should not cost the player a game that counts.
            self.state.show(records.deal_at_random(value, game.grid))
        else:
            game.scoring = value

    @never_stale
    def _request_show_odds(self, value: bool) -> None:
        self.state.set(show_odds=value)
        self._advice.explainer = None

    @never_stale
    def _request_four_color(self, value: bool) -> None:
        self.state.set(four_color=value)

    @never_stale
    def _request_coach(self, value: bool) -> None:
        self.state.set(coach=value)

    @never_stale
    def _request_odds_line(self, line: str) -> None:
        self.show_line(line)

    def _request_odds_card(self, value: bool) -> None:
        self.odds = OddsChoice(self.odds.line, with_card=bool(value))

    @never_stale
    def _request_odds_hand(self, hand: str) -> None:
        self.odds = replace(self.odds, hand=Hand.parse(hand))

    @never_stale
    def _request_hint(self) -> None:
        _require(self.state.allow_help, "hint")
        self._advice.toggle_hint(self.state.game)

    def _request_review(self) -> None:
        _require(self.state.game.is_over, "review until the game is over")
        self._advice.open_review(self.state.game)

    def _request_open_move(self, number: int) -> None:
        _require(self.state.game.is_over or self.state.coach, "look back without the coach")
        self._advice.open_move(self.state.game, number)


def _require(allowed: bool, what: str) -> None:
    if not allowed:
        raise IllegalMoveError(f"This board allows no {what}.")
