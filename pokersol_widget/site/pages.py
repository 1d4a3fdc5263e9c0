"""The pages that a link opens, on the site or beneath a widget.

Each is a function from the parts of a link to a screen. To add one, write it here and list it in ``PAGES``.
Each but the first imports its own screen, so that the first board waits for no other.
"""

from collections.abc import Callable
from inspect import signature
from pathlib import Path
from typing import Any

from .. import Game, ParseError, Position
from ..engine.scoring import TABLES
from ..playing import preferences, seen
from ..playing.screen import PlayScreen
from ..views.screen import Screen
from .links import choice, read_link

LESSONS = Path(__file__).parent / "lessons"


def play(
    seed: str | None = None,
    table: str | None = None,
    grid: str | None = None,
    position: str | None = None,
    card: str | None = None,
    help: str = "yes",
) -> Screen[Any]:
    start = None if position is card is None else _position(position, card, table)
    allow_help = choice("help", help, ["yes", "no"]) == "yes"
    # A link to a set deal or a class game gives everyone the same table and grid.
    if allow_help and seed is None and start is None:
        table = table or preferences.among("table", *TABLES)
        grid = grid or preferences.among("grid", "floating")
    switches = {name: preferences.is_on(name) for name in ("show_odds", *["coach"] * allow_help)}
    return PlayScreen(start, seed=seed, scoring=table, grid=grid, allow_help=allow_help, **switches)


def explain(
    position: str | None = None, card: str | None = None, table: str | None = None, played: str | None = None
) -> Screen[Any]:
    from .. import hint
    from ..playing.explainer.screen import ExplainScreen

    advice = hint(_position(position, card, table))
    return ExplainScreen(
        advice, played=None if played is None else advice.position.board.require_legal(played)
    )


def rearrange(code: str | None = None, seed: str | None = None, table: str | None = None) -> Screen[Any]:
    from ..playing.rearrange import RearrangeScreen

    game = Game(seed) if code is None else Game.from_code(code)
    if seed or code:
        seen.add(game, len(game.cards))
    return RearrangeScreen(game.cards if code is None else game, scoring=table)


def odds(line: str = "", seen: str = "") -> Screen[Any]:
    from ..playing.explore import ExploreScreen

    return ExploreScreen(line, seen)


def events(
    position: str | None = None, card: str | None = None, seen: str = "", line: str = ""
) -> Screen[Any]:
    from .. import space
    from ..playing.two_events import TwoEventsScreen

    return TwoEventsScreen(
        space(None if position is card is None else _position(position, card, None), seen=seen), line
    )


def lesson(lesson: str = "") -> Screen[Any]:
    from .. import Lesson
    from ..teaching.lessons.study import StudyScreen

    name = choice("lesson", lesson, sorted(file.stem for file in LESSONS.glob("*.md")))
    return StudyScreen(Lesson.load(LESSONS / f"{name}.md"))


def practice(topic: str | None = None, seed: str | None = None) -> Screen[Any]:
    from ..teaching.practice.screen import PracticeScreen
    from ..teaching.problems.topic import topics_in
    from . import own_topics

    return PracticeScreen(topic, seed=seed, own=topics_in(vars(own_topics)))


def progress() -> Screen[Any]:
    from ..teaching.practice.progress import ProgressScreen

    return ProgressScreen()


def games() -> Screen[Any]:
    from .backup import BackupScreen

    return BackupScreen()


def classroom(seed: str = "", table: str = "american", grid: str = "fixed") -> Screen[Any]:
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
    "events": events,
    "lesson": lesson,
    "practice": practice,
    "progress": progress,
    "games": games,
    "class": classroom,
}
#: A link with one of these parts needs no ``page``.
IMPLIED = {"lesson": "lesson", "topic": "practice"}


def find_page(link: str) -> tuple[str, dict[str, str], list[str]]:
    """The page that a link names, the arguments for its function, and the parts that mean nothing to it."""
    parts = read_link(link)
    implied = next((page for part, page in IMPLIED.items() if part in parts), "play")
    page = choice("page", parts.pop("page", implied), PAGES)
    used = {name: value for name, value in parts.items() if name in signature(PAGES[page]).parameters}
    for name, value in used.items():
        if not value.strip():
            raise ParseError(f"Its {name} is empty, perhaps because the link was cut short.")
    return page, used, [name for name in parts if name not in used]
