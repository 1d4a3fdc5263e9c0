"""Poker Solitaire as a Jupyter teaching widget. Start with ``play()``."""

from importlib import import_module
from typing import TYPE_CHECKING

from .analysis import strategies
from .analysis.chance.odds import chance_to_draw, odds
from .analysis.hints.hint import hint
from .analysis.hints.review import review
from .engine.board import Board
from .engine.cards import Card, parse_cards
from .engine.errors import IllegalMoveError, ParseError, PokerSolitaireError
from .engine.game import Game
from .engine.hands import Hand, classify
from .engine.position import Position
from .engine.scoring import AMERICAN, ENGLISH, Scoring
from .engine.squares import Square
from .playing.history import history

__version__ = "0.2.0"

# These load when they are first used, so that the import is quick and needs no widget library.
_LATER = {
    "Homework": ".teaching.classroom.homework",
    "Lesson": ".teaching.lessons.lesson",
    "PokerSolitaire": ".widgets.board",
    "Principle": ".analysis.hints.principles",
    "best_grid": ".analysis.hindsight",
    "collect": ".teaching.classroom.report",
    "compare": ".analysis.simulation.compare",
    "diagram": ".analysis.diagram",
    "edit": ".widgets.lessons",
    "explain": ".widgets.board",
    "explore": ".widgets.board",
    "homework": ".teaching.classroom.homework",
    "play": ".widgets.board",
    "practice": ".widgets.lessons",
    "problem": ".teaching.problems.catalogue",
    "progress": ".teaching.practice.past_games",
    "rearrange": ".widgets.board",
    "resume": ".widgets.board",
    "simulate": ".analysis.simulation.simulate",
    "study": ".widgets.lessons",
    "topics": ".teaching.problems.catalogue",
    "tournament": ".analysis.simulation.tournament",
}

if TYPE_CHECKING:
    from .analysis.diagram import diagram
    from .analysis.hindsight import best_grid
    from .analysis.hints.principles import Principle
    from .analysis.simulation.compare import compare
    from .analysis.simulation.simulate import simulate
    from .analysis.simulation.tournament import tournament
    from .teaching.classroom.homework import Homework, homework
    from .teaching.classroom.report import collect
    from .teaching.lessons.lesson import Lesson
    from .teaching.practice.past_games import progress
    from .teaching.problems.catalogue import problem, topics
    from .widgets.board import PokerSolitaire, explain, explore, play, rearrange, resume
    from .widgets.lessons import edit, practice, study
else:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LATER[name], __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "AMERICAN",
    "ENGLISH",
    "Board",
    "Card",
    "Game",
    "Hand",
    "Homework",
    "IllegalMoveError",
    "Lesson",
    "ParseError",
    "PokerSolitaire",
    "PokerSolitaireError",
    "Position",
    "Principle",
    "Scoring",
    "Square",
    "best_grid",
    "chance_to_draw",
    "classify",
    "collect",
    "compare",
    "diagram",
    "edit",
    "explain",
    "explore",
    "hint",
    "history",
    "homework",
    "odds",
    "parse_cards",
    "play",
    "practice",
    "problem",
    "progress",
    "rearrange",
    "resume",
    "review",
    "simulate",
    "strategies",
    "study",
    "topics",
    "tournament",
]
