"""What stands in for a widget on the site: it opens the screen that a link asks for, and carries its messages."""

import json
from collections.abc import Callable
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


class Host:
    """Messages are JSON both ways. Each carries the number of the visit, which counts the links followed.

    In come ``{visit, query, kept}`` and ``{visit, request}``. Out go ``{visit, page, screen, warning, snapshot}``
    for a link that opens, ``{visit, error}`` for one that does not, ``{visit, snapshot}`` for each change, and
    ``{visit, go}`` when a screen asks for another page. Some snapshots come with a text, ``kept``, which
    the tab gives back after a reload: a board's is the id of its game, and a lesson's is the requests made so far.
    """

    def __init__(self, post: Callable[[str], object]) -> None:
        self._post = post
        self._visit = 0
        self._shown: Screen[Any] | None = None
        # Screens stay open, so that a game or a lesson is as it was on the way back to it.
        self._screens: dict[object, Screen[Any]] = {}
        self._lesson_requests: dict[Screen[Any], list[Request]] = {}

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
