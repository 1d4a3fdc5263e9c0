"""Poker Solitaire as a Jupyter teaching widget. Start with ``play()``."""

from .analysis import strategies
from .analysis.comparison import compare
from .analysis.hints import hint
from .analysis.odds import chance_to_draw, odds
from .analysis.review import review
from .analysis.simulation import simulate
from .engine.board import Board
from .engine.cards import Card, parse_cards
from .engine.errors import IllegalMoveError, ParseError, PokerSolitaireError
from .engine.game import Game
from .engine.hands import Hand, classify
from .engine.position import Position
from .engine.scoring import AMERICAN, ENGLISH, Scoring
from .engine.squares import Square
from .storage import history
from .teaching.classroom.report import collect
from .teaching.lessons.lesson import Lesson
from .widgets.edit import edit
from .widgets.explain import explain
from .widgets.explore import explore
from .widgets.play import PokerSolitaire, play
from .widgets.study import study

__all__ = [
    "AMERICAN",
    "ENGLISH",
    "Board",
    "Card",
    "Game",
    "Hand",
    "IllegalMoveError",
    "Lesson",
    "ParseError",
    "PokerSolitaire",
    "PokerSolitaireError",
    "Position",
    "Scoring",
    "Square",
    "chance_to_draw",
    "classify",
    "collect",
    "compare",
    "edit",
    "explain",
    "explore",
    "hint",
    "history",
    "odds",
    "parse_cards",
    "play",
    "review",
    "simulate",
    "strategies",
    "study",
]
