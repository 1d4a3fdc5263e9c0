"""What stands in for a widget on the site: it opens the screen that a link asks for, and carries its messages."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .. import PokerSolitaireError
from ..engine.errors import quote
from ..playing import records
from ..playing.screen import PlayScreen
from ..views.blocks import Request
from ..views.screen import Screen
from .pages import PAGES, find_page

#: A game played on from a lesson has random cards, so its requests could not be made again.
_PLAYING_ON = ("play_on", "place", "undo", "leave_game")
#: What a board with no coach can answer before NumPy and the other libraries have downloaded.
EARLY = (
    *("place", "undo", "redo", "new_deal", "deal_seed", "deal_today", "replay", "decline", "name"),
    *("tab", "page", "table", "four_color", "show_odds", "odds_line", "odds_card", "odds_hand"),
)


class Host:
    """Messages are JSON both ways. Each carries the number of the visit, which counts the links followed.

    In come ``{visit, query, kept}`` and ``{visit, request}``. Out go ``{visit, page, screen, warning, snapshot}``
    for a link that opens, ``{visit, error}`` for one that does not, ``{visit, missing}`` for one whose download
    failed, ``{visit, snapshot}`` for each change, and ``{visit, go}`` when a screen asks for another page. Some
    snapshots come with a text, ``kept``, which the tab gives back after a reload: a board's is the id of its game,
    and a lesson's is the requests made so far.
    """

    def __init__(self, post: Callable[[str], object]) -> None:
        self._post = post
        self._visit = 0
        self._shown: Screen[Any] | None = None
        # Screens stay open, so that a game or a lesson is as it was on the way back to it.
        self._screens: dict[object, Screen[Any]] = {}
        self._lesson_requests: dict[Screen[Any], list[Request]] = {}

    def needs_libraries(self, text: str) -> bool:
        """Whether a message must wait for the rest of the download. A new game can be played without it."""
        message, board = json.loads(text), self._shown
        if "request" in message:
            is_plain = isinstance(board, PlayScreen) and not board.state.coach
            return not (is_plain and message["request"]["type"] in EARLY)
        with suppress(PokerSolitaireError):
            page, used, _ = find_page(message["query"])
            return page != "play" or "position" in used or bool(message.get("kept"))
        return False

    def refuse(self, text: str) -> None:
        """Answer a message whose libraries have failed to download. The game goes on, and it can be sent again."""
        message, cause = json.loads(text), "Part of the game did not load. Check your connection."
        if "query" in message:
            self._post(json.dumps({"visit": message["visit"], "missing": cause}))
        elif self._shown is not None:
            self._shown.publish(f"{cause} Then try again.")

    @property
    def owes_expert(self) -> bool:
        """Whether a final score is on show without the expert's, which ``add_expert`` then gives."""
        board = self._shown
        return isinstance(board, PlayScreen) and board.state.expert_waits and board.state.game.is_over

    def add_expert(self) -> None:
        if isinstance(self._shown, PlayScreen) and self.owes_expert:
            self._shown.state.expert_waits = False
            self._shown.amend()

    def receive(self, text: str) -> None:
        message = json.loads(text)
        if "query" in message:
            if self._shown is not None:
                self._shown.unwatch(self._send_snapshot)
            self._visit, self._shown = message["visit"], None
            try:
                self._open(message["query"], message.get("kept"))
            except PokerSolitaireError as error:
                self._send(error=str(error))
        elif self._shown is not None and message["visit"] == self._visit:
            self._pass_on(self._shown, message["request"])

    def _pass_on(self, screen: Screen[Any], request: Request) -> None:
        if screen in self._lesson_requests and request["type"] not in _PLAYING_ON and screen.accepts(request):
            self._lesson_requests[screen].append(request)
        if isinstance(screen, PlayScreen) and request["type"] == "place" and not screen.state.game.is_over:
            screen.state.expert_waits = True
        screen.receive(request)

    def _open(self, query: str, kept: str | None) -> None:
        page, used, ignored = find_page(query)
        # The teacher's page rewrites its own address, and is still the same page.
        key = page if page == "class" else (page, frozenset(used.items()))
        # Progress reads the history only when it is made.
        if key not in self._screens or page == "progress":
            screen = self._screens[key] = PAGES[page](**used)
            screen.follow = lambda link: self._send(go=link)
            if isinstance(screen, PlayScreen) and kept:
                _carry_on(screen, kept)
            elif page == "lesson":
                self._lesson_requests[screen] = []
                for request in json.loads(kept or "[]"):
                    self._pass_on(screen, {**request, "snapshot": screen.snapshot["number"]})
        shown = self._shown = self._screens[key]
        shown.watch(self._send_snapshot)
        unused = ", ".join(map(quote, ignored))
        warning = unused and f"Part of this link means nothing on this page, and was left out: {unused}."
        self._send_snapshot(page=page, screen=type(shown).__name__, warning=warning)

    def _send_snapshot(self, **fields: object) -> None:
        if isinstance(self._shown, PlayScreen):
            fields["kept"] = records.entry(self._shown.state.game).id
        elif self._shown in self._lesson_requests:
            fields["kept"] = json.dumps(self._lesson_requests[self._shown])
        if self._shown is not None:
            self._send(snapshot=self._shown.snapshot, **fields)

    def _send(self, **fields: object) -> None:
        self._post(json.dumps({"visit": self._visit, **fields}))


def _carry_on(board: PlayScreen, game_id: str) -> None:
    """Bring back this tab's own game, if it is still unfinished. For any other, the board asks first."""
    for record, game in records.unfinished_games():
        if record.id == game_id:
            board.state.show(game)
