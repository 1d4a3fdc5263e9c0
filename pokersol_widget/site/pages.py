"""The site's pages. Each is a function from the parts of a link to one of the package's screens.

Its first argument, ``go``, sends the visitor to the link with the parts given.

To add a page, write its function here and name its screen's view in js/src/site/screen.js.
Each but the first imports its own screen, so that the first board waits for no other.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import Game, ParseError, Position, hint
from ..playing import seen
from ..playing.screen import PlayScreen
from ..views.screen import Screen
from .links import choice

Go = Callable[..., None]

LESSONS = Path(__file__).parent / "lessons"


def play(
    go: Go,
    seed: str | None = None,
    table: str | None = None,
    grid: str | None = None,
    position: str | None = None,
    card: str | None = None,
    help: str = "yes",
) -> Screen[Any]:
    start = None if position is card is None else _position(position, card, table)

    def open_page(page: str) -> None:
        go(page=page, **({"code": board.state.game.to_code()} if page == "rearrange" else {}))

    allow_help = choice("help", help, ["yes", "no"]) == "yes"
    board = PlayScreen(start, seed=seed, scoring=table, grid=grid, allow_help=allow_help, open_page=open_page)
    return board


def explain(
    go: Go, position: str | None = None, card: str | None = None, table: str | None = None
) -> Screen[Any]:
    from ..playing.explainer.screen import ExplainScreen

    return ExplainScreen(hint(_position(position, card, table)))


def rearrange(
    go: Go, code: str | None = None, seed: str | None = None, table: str | None = None
) -> Screen[Any]:
    from ..playing.rearrange import RearrangeScreen

    game = Game(seed) if code is None else Game.from_code(code)
    if seed or code:
        seen.add(game, len(game.cards))
    return RearrangeScreen(game.cards if code is None else game, scoring=table)


def odds(go: Go, line: str = "", seen: str = "") -> Screen[Any]:
    from ..playing.explore import ExploreScreen

    return ExploreScreen(line, seen)


def lesson(go: Go, lesson: str = "") -> Screen[Any]:
    from .. import Lesson
    from ..teaching.lessons.study import StudyScreen

    name = choice("lesson", lesson, sorted(file.stem for file in LESSONS.glob("*.md")))
    return StudyScreen(Lesson.load(LESSONS / f"{name}.md"))


def practice(go: Go, topic: str | None = None, seed: str | None = None) -> Screen[Any]:
    from ..teaching.practice.screen import PracticeScreen

    return PracticeScreen(topic, seed=seed)


def progress(go: Go) -> Screen[Any]:
    from ..teaching.practice.progress import ProgressScreen

    return ProgressScreen(on_practice=lambda topic: go(topic=topic))


def classroom(go: Go, seed: str = "", table: str = "american", grid: str = "fixed") -> Screen[Any]:
    from .teach import ClassScreen

    return ClassScreen(seed, table, grid)


def _position(board: str | None, card: str | None, table: str | None) -> Position:
    if board is None:
        raise ParseError("It gives no position. Add one, as in position=Ah+Kh+--+--+--/… with five rows.")
    given = Position.parse(board)
    return Position(given.board, card or given.card, given.scoring if table is None else table)


PAGES: dict[str, Callable[..., Screen[Any]]] = {
    "play": play,
    "explain": explain,
    "rearrange": rearrange,
    "odds": odds,
    "lesson": lesson,
    "practice": practice,
    "progress": progress,
    "class": classroom,
}
#: A link with one of these parts needs no ``page``.
IMPLIED = {"lesson": "lesson", "topic": "practice"}
