"""What the engine says about a lesson's positions. It is given positions alone, never an author's game."""

import re
from functools import lru_cache

from ...analysis.hints import Hint, hint
from ...analysis.wording import number
from ...engine.position import Position
from ...engine.squares import Square
from .notes import Quiz


@lru_cache(maxsize=128)
def hint_at(position: Position) -> Hint:
    return hint(position)


def accepted(quiz: Quiz, position: Position) -> tuple[Square, ...]:
    """A quiz's right squares, in reading order. An estimate that is too close to call counts as a tie."""
    if quiz.accept:
        return quiz.accept
    advice, within = hint_at(position), quiz.within.value if quiz.within else 0
    return tuple(
        square for square in position.legal if advice.loss(square) <= within or _ties(advice, square)
    )


def reply(quiz: Quiz, position: Position, square: Square) -> str:
    """What a reader is told about a square. A wrong one's reason never names a right one."""
    if feedback := dict(quiz.feedback).get(square):
        return feedback
    right, advice = accepted(quiz, position), hint_at(position)
    if square in right:
        return ""
    if _ties(advice, square) or advice.loss(square) <= min(map(advice.loss, right)):
        return f"The engine has nothing against {square}, but the lesson is after another square."
    return re.sub(rf"\b{advice.square}\b", "the best square", advice.why(square))


def solution(quiz: Quiz, position: Position) -> str:
    """Why the right squares are right: the author's words, or else the engine's."""
    if quiz.explanation:
        return quiz.explanation
    advice = hint_at(position)
    return advice.why(min(accepted(quiz, position), key=advice.loss))


def value_text(position: Position, square: Square) -> str:
    """A square's expected final score, to enough places that squares which differ look different."""
    return f"{float(hint_at(position).expected[square]):,.2f}".replace("-", "−")


def loss_text(position: Position, square: Square) -> str:
    """How far a square is behind the best, in few enough characters to fit on it."""
    loss = hint_at(position).loss(square)
    if not loss:
        return "best"
    return f"−{float(loss):.2f}" if loss < 0.095 else f"−{number(loss, position.scoring)}"


def basis(position: Position) -> str:
    return "exact" if hint_at(position).exact else "estimated"


def _ties(advice: Hint, square: Square) -> bool:
    return not advice.loss(square) or advice.loss(square) < advice.margin
