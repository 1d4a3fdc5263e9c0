# The public names. __init__.py loads each from here when it is first used.

from .analysis import strategies as strategies
from .analysis.chance.odds import chance_to_draw as chance_to_draw
from .analysis.chance.odds import odds as odds
from .analysis.diagram import diagram as diagram
from .analysis.hindsight import best_grid as best_grid
from .analysis.hints.hint import hint as hint
from .analysis.hints.principles import Principle as Principle
from .analysis.hints.review import review as review
from .analysis.simulation.compare import compare as compare
from .analysis.simulation.simulate import simulate as simulate
from .analysis.simulation.tournament import tournament as tournament
from .engine.board import Board as Board
from .engine.cards import Card as Card
from .engine.cards import parse_cards as parse_cards
from .engine.errors import IllegalMoveError as IllegalMoveError
from .engine.errors import ParseError as ParseError
from .engine.errors import PokerSolitaireError as PokerSolitaireError
from .engine.game import Game as Game
from .engine.hands import Hand as Hand
from .engine.hands import classify as classify
from .engine.position import Position as Position
from .engine.scoring import AMERICAN as AMERICAN
from .engine.scoring import ENGLISH as ENGLISH
from .engine.scoring import Scoring as Scoring
from .engine.squares import Square as Square
from .playing.history import history as history
from .teaching.classroom.homework import Homework as Homework
from .teaching.classroom.homework import homework as homework
from .teaching.classroom.report import collect as collect
from .teaching.lessons.lesson import Lesson as Lesson
from .teaching.practice.progress import progress as progress
from .teaching.problems.catalogue import problem as problem
from .teaching.problems.catalogue import topics as topics
from .widgets.board import PokerSolitaire as PokerSolitaire
from .widgets.board import explain as explain
from .widgets.board import explore as explore
from .widgets.board import play as play
from .widgets.board import rearrange as rearrange
from .widgets.board import resume as resume
from .widgets.lessons import edit as edit
from .widgets.lessons import practice as practice
from .widgets.lessons import study as study

__version__: str
