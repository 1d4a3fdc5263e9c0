"""Poker Solitaire as a Jupyter teaching widget. Start with ``play()``."""

from .analysis.odds import chance_to_draw, odds
from .engine.board import Board
from .engine.cards import Card, parse_cards
from .engine.errors import IllegalMoveError, ParseError, PokerSolitaireError
from .engine.game import Game
from .engine.hands import Hand, classify
from .engine.position import Position
from .engine.scoring import AMERICAN, ENGLISH, Scoring
from .engine.squares import Square

__all__ = [
    "AMERICAN",
    "ENGLISH",
    "Board",
    "Card",
    "Game",
    "Hand",
    "IllegalMoveError",
    "ParseError",
    "PokerSolitaireError",
    "Position",
    "Scoring",
    "Square",
    "chance_to_draw",
    "classify",
    "odds",
    "parse_cards",
]
