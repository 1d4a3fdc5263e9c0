"""Poker Solitaire as a Jupyter teaching widget. Start with ``play()``."""

from importlib import import_module
from typing import TYPE_CHECKING

from .analysis import strategies
from .analysis.hints.hint import hint
from .analysis.hints.review import review
from .analysis.odds.odds import chance_to_draw, odds
from .engine.board import Board
from .engine.cards import Card, parse_cards
from .engine.errors import IllegalMoveError, ParseError, PokerSolitaireError
from .engine.game import Game
from .engine.hands import Hand, classify
from .engine.position import Position
from .engine.scoring import AMERICAN, ENGLISH, Scoring
from .engine.squares import Square
from .storage.history import history

__version__ = "0.2.0"

# These load when they are first used, so that the import is quick and needs no widget library.
_LATER = {
    "Homework": ".teaching.homework.homework",
    "Lesson": ".teaching.lessons.lesson",
    "PokerSolitaire": ".widgets.play",
    "Principle": ".analysis.hints.principles",
    "best_grid": ".analysis.hindsight",
    "collect": ".teaching.classroom.report",
    "compare": ".analysis.simulation.compare",
    "diagram": ".views.diagram",
    "edit": ".widgets.edit",
    "explain": ".widgets.explain",
    "explore": ".widgets.explore",
    "homework": ".teaching.homework.homework",
    "play": ".widgets.play",
    "practice": ".widgets.practice",
    "problem": ".teaching.problems.catalogue",
    "progress": ".storage.reviews",
    "rearrange": ".widgets.rearrange",
    "resume": ".widgets.play",
    "simulate": ".analysis.simulation.simulate",
    "study": ".widgets.study",
    "topics": ".teaching.problems.catalogue",
    "tournament": ".analysis.tournament.tournament",
}

if TYPE_CHECKING:
    from .analysis.hindsight import best_grid
    from .analysis.hints.principles import Principle
    from .analysis.simulation.compare import compare
    from .analysis.simulation.simulate import simulate
    from .analysis.tournament.tournament import tournament
    from .storage.reviews import progress
    from .teaching.classroom.report import collect
    from .teaching.homework.homework import Homework, homework
    from .teaching.lessons.lesson import Lesson
    from .teaching.problems.catalogue import problem, topics
    from .views.diagram import diagram
    from .widgets.edit import edit
    from .widgets.explain import explain
    from .widgets.explore import explore
    from .widgets.play import PokerSolitaire, play, resume
    from .widgets.practice import practice
    from .widgets.rearrange import rearrange
    from .widgets.study import study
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
