"""What stands in for a widget on the site: it opens the screen that a link asks for, and carries its messages."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from .. import PokerSolitaireError
from ..engine.deal import fresh_seed
from ..engine.errors import quote
from ..playing import preferences, records
from ..playing.screen import PlayScreen
from ..views.blocks import Request
from ..views.screen import Screen
from .pages import PAGES, find_page

#: The pages that come back after a reload by making their requests again, each with those that it leaves out.
#: A game played on from a lesson has random cards.
_REPLAYED = {"lesson": ("open", "play_on", "place", "undo", "leave_game"), "rearrange": (), "explain": ()}
#: These read what is stored only when they are made.
_MADE_AFRESH = ("progress", "games")
#: What a board with no coach can answer before NumPy and the other libraries have downloaded.
EARLY = (
    *("place", "undo", "redo", "new_deal", "deal_seed", "deal_today", "replay", "decline", "name"),
    *("tab", "page", "table", "four_color", "show_odds", "odds_line", "odds_card", "odds_hand"),
)


class Host:
    """Messages are JSON both ways. Each carries the number of the visit, which counts the links followed.

    In come ``{visit, query, kept}`` and ``{visit, request}``. Out go ``{visit, page, screen, warning, snapshot}``
    for a link that opens, ``{visit, error}`` for one that does not, ``{visit, missing}`` for one whose download
    failed, ``{visit, snapshot}`` for each change, and ``{visit, go}`` when a screen asks for another page.
    Some snapshots come with a text, ``kept``, which the tab gives back after a reload: a board's is the id of its
    game, and a replayed page's is the requests made so far. A snapshot has an ``address`` when its link no longer
    says what is on show.
    """

    def __init__(self, post: Callable[[str], object]) -> None:
        self._post = post
        self._visit = 0
        self._shown: Screen[Any] | None = None
        # Screens stay open, so that a game or a lesson is as it was on the way back to it.
        self._screens: dict[object, Screen[Any]] = {}
        self._requests: dict[Screen[Any], list[Request]] = {}
        #: The page on show, the parts of its link, and what each of its snapshots gets besides.
        self._page, self._parts = "", dict[str, str]()
        self._added: dict[str, object] = {}

    def needs_libraries(self, text: str) -> bool:
        """Whether a message must wait for the rest of the download. A new game can be played without it."""
        message, board = json.loads(text), self._shown
        if "request" in message:
            is_plain = isinstance(board, PlayScreen) and not board.state.coach
            return not (is_plain and message["request"]["type"] in EARLY)
        with suppress(PokerSolitaireError):
            page, used, _ = find_page(message["query"])
            return (
                page != "play"
                or "position" in used
                or bool(message.get("kept"))
                or preferences.is_on("coach")
            )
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
        if (
            screen in self._requests
            and request["type"] not in _REPLAYED[self._page]
            and screen.accepts(request)
        ):
            self._requests[screen].append(request)
        if self._page == "practice" and request["type"] == "subject" and screen.accepts(request):
            # The screen no longer answers to its old link, which must open the subject that it names.
            preferences.keep("subject", subject := str(request["value"]))
            del self._screens[self._key()]
            self._readdress(topic=subject)
            self._screens[self._key()] = screen
        if isinstance(screen, PlayScreen) and request["type"] == "place" and not screen.state.game.is_over:
            screen.state.expert_waits = True
        screen.receive(request)

    def _key(self) -> object:
        # The teacher's page rewrites its own address, and is still the same page.
        return self._page if self._page == "class" else (self._page, frozenset(self._parts.items()))

    def _readdress(self, **parts: str) -> None:
        self._parts |= parts
        self._added["address"] = "?" + urlencode({"page": self._page, **self._parts})

    def _fill_in(self) -> None:
        """Settle what a bare link leaves open, so that a reload finds the same."""
        if self._page == "rearrange" and not {"seed", "code"} & set(self._parts):
            self._readdress(seed=fresh_seed())
        elif self._page == "practice" and not self._parts and (subject := preferences.latest("subject")):
            from ..teaching.practice.syllabus import Syllabus

            with suppress(PokerSolitaireError):
                self._readdress(topic=Syllabus().read(str(subject)))

    def _open(self, query: str, kept: str | None) -> None:
        page, used, ignored = find_page(query)
        self._page, self._parts, self._added = page, used, {}
        self._fill_in()
        if (key := self._key()) not in self._screens or page in _MADE_AFRESH:
            screen = self._screens[key] = PAGES[page](**self._parts)
            screen.follow = lambda link: self._send(go=link)
            if isinstance(screen, PlayScreen) and kept:
                _carry_on(screen, kept)
            elif page in _REPLAYED:
                self._requests[screen] = []
                for request in json.loads(kept or "[]"):
                    self._pass_on(screen, {**request, "snapshot": screen.snapshot["number"]})
        shown = self._shown = self._screens[key]
        if isinstance(shown, PlayScreen):
            shown.state.set(four_color=preferences.is_on("four_color"))
        else:
            self._added["four_color"] = preferences.is_on("four_color")
        shown.watch(self._send_snapshot)
        unused = ", ".join(map(quote, ignored))
        warning = unused and f"Part of this link means nothing on this page, and was left out: {unused}."
        self._send_snapshot(page=page, screen=type(shown).__name__, warning=warning)

    def _send_snapshot(self, **fields: object) -> None:
        if isinstance(self._shown, PlayScreen):
            fields["kept"] = records.entry(self._shown.state.game).id
        elif self._shown in self._requests:
            fields["kept"] = json.dumps(self._requests[self._shown])
        if self._shown is not None:
            self._send(snapshot={**self._shown.snapshot, **self._added}, **fields)

    def _send(self, **fields: object) -> None:
        self._post(json.dumps({"visit": self._visit, **fields}))


def _carry_on(board: PlayScreen, game_id: str) -> None:
    """Bring back this tab's own game, if it is still unfinished. For any other, the board asks first."""
    for record, game in records.unfinished_games():
        if record.id == game_id:
            board.take_up(game)
