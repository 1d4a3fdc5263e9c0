"""Problems that ask where the card goes: for a principle, or for a move that the player once got wrong."""

from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from ... import wording
from ...analysis.hints.comparison import avoiding
from ...analysis.hints.hint import Hint, hint_at
from ...analysis.hints.principles import Principle
from ...analysis.hints.sentences import fault
from ...engine.board import Board
from ...engine.cards import SUITS, Card
from ...engine.game import Game
from ...engine.position import Position
from ...engine.squares import SIDE, TABLE, Square
from ..problems.notation import paragraphs
from ..problems.problem import Problem
from ..questions import Slip
from .past_games import Mistake, PastGame

#: Positions for the principles. Some principles decide only one move in thousands, so these are found beforehand.
POSITIONS = Path(__file__).with_name("positions.txt")
#: In a position for a principle, the best squares lead all others by this many times the estimate's margin.
CLEAR = 3


class Shuffle(NamedTuple):
    """New suits for old, and rows and columns in a new order. No hand and no chance is changed by it."""

    suits: list[str]
    rows: list[int]
    columns: list[int]
    is_turned: bool

    @staticmethod
    def drawn(rng: Random) -> "Shuffle":
        rows, columns = (rng.sample(range(SIDE), SIDE) for _ in range(2))
        return Shuffle(rng.sample(SUITS, len(SUITS)), rows, columns, rng.choice((True, False)))

    def card(self, card: Card) -> Card:
        return Card(card.rank, self.suits[SUITS.index(card.suit)])

    def square(self, square: Square) -> Square:
        """A floating grid's square comes out on a fixed grid."""
        y, x = self.rows[square.y % SIDE], self.columns[square.x % SIDE]
        return TABLE[x][y] if self.is_turned else TABLE[y][x]

    def position(self, position: Position) -> Position:
        board = Board()
        for square, card in position.board.items():
            board = board.with_card(self.square(square), self.card(card))
        return Position(board, position.card and self.card(position.card), position.scoring)


@cache
def positions_for(principle: Principle) -> list[str]:
    """Each is a card in hand and then a board, as text. A table other than the American follows a semicolon."""
    lines = (line.partition(" ") for line in POSITIONS.read_text(encoding="utf-8").splitlines())
    return [text for name, _, text in lines if name == principle.name]


def is_clear(hint: Hint) -> bool:
    """Whether the best squares are too few to find by luck, and lead by far more than the estimate can be out."""
    behind = [loss for loss in map(hint.loss, hint.expected) if loss]
    return 2 * len(behind) > len(hint.expected) and min(behind) >= CLEAR * hint.margin


def runner_up(hint: Hint) -> Square:
    """The best of the worse squares. The principle that it breaks is the one that settles the move."""
    return next(filter(hint.loss, hint.expected))


def for_principle(principle: Principle, text: str, rng: Random) -> Problem | None:
    """One of a principle's positions, shuffled. It is None if the hint does not bear the position out."""
    cards, _, table = text.partition("; ")
    card, _, board = cards.partition(" ")
    hint = hint_at(Shuffle.drawn(rng).position(Position(board, card, table or "american")))
    if not is_clear(hint) or hint.principles(runner_up(hint))[:1] != (principle,):
        return None
    return Problem(
        topic=principle.label,
        position=hint.position,
        prompt=f"Where does the {hint.card.symbol} go{f' under the {table.capitalize()} table' * bool(table)}?",
        answer=hint.best_squares,
        hint=_rule(principle),
        solution=paragraphs(hint.why(runner_up(hint)), f"*{principle.rule}*"),
    )


def for_mistake(topic: str, game: PastGame, mistake: Mistake, rng: Random) -> Problem | None:
    """The position of a past mistake, shuffled. It is None if the hint no longer finds fault with the move."""
    replay, shuffle = Game.from_text(game.text), Shuffle.drawn(rng)
    at = mistake.number - replay.moves[0].number
    hint, played = hint_at(shuffle.position(replay.positions[at])), shuffle.square(replay.moves[at].square)
    if not hint.is_mistake(played):
        return None
    broken = hint.principles(played)[:1]
    return Problem(
        topic=topic,
        position=hint.position,
        prompt=f"You lost points at move {mistake.number} of a game that you finished "
        f"{wording.local_time(game.finished)}. Here is that position, with its suits and lines shuffled. "
        f"Where does the {hint.card.symbol} go?",
        answer=avoiding(hint, played),
        hint=_rule(*broken)
        if broken
        else "For each square, ask what its row and its column would gain or give up.",
        solution=paragraphs(
            f"In the game you chose the square that is now {played}.",
            hint.why(played),
            *(f"*{principle.rule}*" for principle in broken),
        ),
        slips=(
            Slip(played, "repeating the move", f"That is what you chose in the game. {fault(hint, played)}"),
        ),
    )


def _rule(principle: Principle) -> str:
    return f"**{principle.label}.** {principle.rule}"
