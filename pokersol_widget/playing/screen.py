"""The playing board: its requests, and what is open beside the grid."""

from dataclasses import replace

from ..engine.board import Board
from ..engine.errors import IllegalMoveError, PokerSolitaireError
from ..engine.formats.checked_code import clean_name
from ..engine.game import Game
from ..engine.hands import Hand
from ..engine.position import Position
from ..engine.scoring import ScoringLike
from ..engine.squares import parse_line
from ..engine.watching import LOCK
from ..views.blocks import Block, action, link
from ..views.screen import Screen, never_stale
from . import preferences, records
from .odds_panel import OddsChoice, lines_in_reach
from .panels import options_panel, rules_panel
from .snapshot import Beside, PlaySnapshot, play_snapshot
from .state import Advice, PlayState, game_to_play
from .stored_games import Offer, find_offers, games_panel, stored_game, todays_seed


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
        in_notebook: bool = False,
        **settings: bool,
    ) -> None:
        super().__init__()
        self.state = PlayState(game_to_play(game, seed, scoring, grid), allow_help=bool(allow_help))
        self._game, self._position = self.state.game, self.state.game.position
        self._offers, self._declined = self._find_offers(), False
        self._tab, self._page, self._in_notebook = "", 0, in_notebook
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
            self.odds, self._tab = OddsChoice(name), ""
            self.state.set(show_odds=True)

    def receive(self, request: object) -> None:
        """A board that has fallen behind its stored game catches up, where a click would have replaced that game."""
        with LOCK:
            if later := records.played_on_elsewhere(self.state.game):
                self.take_up(later)
                self.publish("This game went on in another tab or notebook. Here it is as it stands.")
            else:
                super().receive(request)

    def _find_offers(self) -> list[Offer]:
        return find_offers(self.state.game, allow_help=self.state.allow_help)

    def _state_changed(self) -> None:
        game = self.state.game
        if game is not self._game:
            self._advice, self.odds, self._offers = Advice(), OddsChoice(), []
            self._tab = "" if self._tab == "Games" else self._tab
        elif game.position != self._position:
            self._advice, self.odds = Advice(), replace(self.odds, with_card=False)
            if game.board != self._position.board:
                self._offers, self._tab = [], ""
        self._game, self._position = game, game.position
        self.publish()

    def _build(self) -> PlaySnapshot:
        links = self._links(rearrange=True) if self.state.game.is_over else []
        return play_snapshot(
            self.state, Beside(self._advice, self.odds, self._offers, self._tab_panel(), links)
        )

    def _tab_panel(self) -> Block | None:
        if self._tab == "Games":
            return games_panel(self.state.game, self._page, self._links())
        if self._tab == "Options":
            return options_panel(self.state)
        return rules_panel(self._page, in_notebook=self._in_notebook) if self._tab == "Rules" else None

    def _links(self, *, rearrange: bool = False) -> list[Block]:
        if not self.state.allow_help:
            return []
        links = {"Rearrange": link("rearrange", code=self.state.game.to_code())} if rearrange else {}
        links |= {"Practice": link("practice"), "Progress": link("progress")}
        links |= {} if rearrange else {"Download or restore": link("games")}
        return [action(label, asks, name=label) for label, asks in links.items()]

    def _require_help(self, what: str) -> None:
        _require(self.state.allow_help, what)
        _require(not self._advice.is_looking_back(self.state.game), f"{what} while you look back at a move")

    def take_up(self, game: Game) -> None:
        """Put a stored game on the board. The coach is turned off if it would stop the game counting for Best."""
        if records.can_count(game):
            self.state.set(coach=False)
        self.state.show(game)

    def _parts(self) -> list[object]:
        return [self._advice, self._advice.explainer]

    def _request_place(self, square: str) -> None:
        # A class's deal is never begun again by a stray tap, even if it was played after this board opened.
        if not (self.state.can_deal or self._declined) and (offers := self._find_offers()):
            self._offers, self._tab = offers, ""
            raise PokerSolitaireError(
                "This deal has been played here. Go back to that game, or choose Start again."
            )
        records.entry(self.state.game).by_hand = True
        self.state.game.place(square)

    @never_stale
    def _request_undo(self) -> None:
        self._require_help("undo")
        self.state.game.undo()

    @never_stale
    def _request_redo(self) -> None:
        self._require_help("redo")
        self.state.game.redo()

    def _request_new_deal(self, value: str | None = None) -> None:
        _require(self.state.can_deal, "new deal")
        left = self.state.game
        self.state.new_game(grid=value)
        records.give_up(left)
        if value:
            preferences.keep("grid", self.state.game.grid)

    def _request_deal_seed(self, value: str) -> None:
        _require(self.state.allow_help, "other deal")
        if not value.strip():
            raise PokerSolitaireError("Type a seed first: any word or number.")
        self.state.new_game(value)

    def _request_deal_today(self) -> None:
        self._request_deal_seed(todays_seed())

    def _request_open_game(self, key: str) -> None:
        _require(self.state.allow_help, "other deal")
        self.take_up(stored_game(key))

    def _request_carry_on(self, key: str | None = None) -> None:
        # Another kernel may have played on since the offer was made.
        self._offers = self._find_offers()
        offer = next((offer for offer in self._offers if key in (None, offer.key)), None)
        if offer is None:
            raise PokerSolitaireError("That game has been finished or given up on another board.")
        name = records.entry(offer.game).name or records.entry(self.state.game).name
        records.set_name(offer.game, name)
        self.take_up(offer.game)

    @never_stale
    def _request_decline(self) -> None:
        self._offers, self._declined = [], True

    @never_stale
    def _request_name(self, value: str) -> None:
        records.set_name(self.state.game, clean_name(value))

    @never_stale
    def _request_tab(self, name: str) -> None:
        self._tab, self._page = "" if name == self._tab else name, 0
        self._advice.hint = None

    @never_stale
    def _request_page(self, by: int) -> None:
        self._page = max(0, self._page + by)

    @never_stale
    def _request_show_grid(self, whose: str) -> None:
        _require(self.state.game.is_over and self.state.can_deal, "look at another grid now")
        self._advice.show_grid(self.state.game, whose)

    def _request_replay(self) -> None:
        _require(self.state.can_deal, "replay")
        game = self.state.game
        cards = game.cards if game.seed is None else None
        self.state.deal(Game(game.seed, game.scoring, cards=cards, start=game.positions[0]))

    @never_stale
    def _request_table(self, value: str) -> None:
        _require(self.state.can_deal, "change of table")
        game = self.state.game
        if records.can_count(game) and not game.moves:
            # Choosing a table before the first move should not cost the player a game that counts.
            self.state.deal(records.deal_at_random(value, game.grid))
        else:
            game.scoring = value
        preferences.keep("table", str(self.state.game.scoring))

    def _switch(self, name: str, value: bool) -> None:
        self.state.set(None, **{name: value})
        preferences.keep(name, bool(value))

    @never_stale
    def _request_show_odds(self, value: bool) -> None:
        self._switch("show_odds", value)
        self._tab = ""

    @never_stale
    def _request_four_color(self, value: bool) -> None:
        self._switch("four_color", value)

    @never_stale
    def _request_coach(self, value: bool) -> None:
        self._switch("coach", value)

    @never_stale
    def _request_odds_line(self, line: str) -> None:
        self.show_line(line)

    def _request_odds_card(self, value: bool) -> None:
        self.odds = OddsChoice(self.odds.line, with_card=bool(value))

    @never_stale
    def _request_odds_hand(self, hand: str) -> None:
        self.odds = replace(self.odds, hand=Hand.parse(hand))

    def _request_two_events(self) -> None:
        self._require_help("look at two events")
        game = self.state.game
        game.mark_assisted()
        parts = {"card": game.card, "line": self.odds.line}
        asks = link(
            "events", position=game.board.one_line(), **{name: part for name, part in parts.items() if part}
        )
        self.follow(str(asks["link"]))

    @never_stale
    def _request_hint(self) -> None:
        self._require_help("hint")
        self._tab = ""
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
