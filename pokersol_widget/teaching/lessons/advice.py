"""What the engine says about a lesson's positions. It is given positions alone, never an author's game."""

import re
from functools import lru_cache

from ... import wording
from ...analysis.hints.hint import hint_at
from ...analysis.hints.line_forecasts import lines_through
from ...engine.position import Position
from ...engine.squares import Square
from ...wording import listed
from .notes import Quiz


@lru_cache(maxsize=128)
def accepted(quiz: Quiz, position: Position) -> tuple[Square, ...]:
    """A quiz's right squares, in reading order. An estimate that is too close to call counts as a tie."""
    if quiz.accept:
        return quiz.accept
    advice, within = hint_at(position), quiz.within.value if quiz.within else 0
    return tuple(
        square for square in position.legal if advice.loss(square) <= within or not advice.is_mistake(square)
    )


def reply(quiz: Quiz, position: Position, square: Square) -> str:
    """What a reader is told about a square. A wrong one's reason never names a right one."""
    if feedback := dict(quiz.feedback).get(square):
        return feedback
    right, advice = accepted(quiz, position), hint_at(position)
    if square in right:
        return ""
    if not advice.is_mistake(square) or advice.loss(square) <= min(map(advice.loss, right)):
        return f"The engine has nothing against {square}, but the lesson is after another square."
    doings = listed(line.doing for line in lines_through(advice, square))
    gap = wording.loss(advice.loss(square), position.scoring)
    opening = f"{square} is {'' if advice.exact else 'about '}{gap} points behind the best square."
    hidden = re.compile("|".join(map(str, (*right, advice.square))))
    costs = [part for part in re.split(r"(?<=\.) ", advice.why(square)) if not hidden.search(part)]
    return " ".join([opening, f"There the {advice.card.symbol} {doings}.", *costs])


def solution(quiz: Quiz, position: Position) -> str:
    """Why the right squares are right: the author's words, or else the engine's."""
    if quiz.explanation:
        return quiz.explanation
    advice = hint_at(position)
    return advice.why(min(accepted(quiz, position), key=advice.loss))


def value_text(position: Position, square: Square) -> str:
    """A square's expected final score. An exact one earns two places."""
    advice = hint_at(position)
    value = advice.expected[square]
    return wording.number(value, 2) if advice.exact else wording.points(value, position.scoring)


def loss_text(position: Position, square: Square) -> str:
    """How far a square is behind the best, in few enough characters to fit on it."""
    loss = hint_at(position).loss(square)
    if not loss:
        return "best"
    return wording.minus(f"-{wording.loss(loss, position.scoring)}")


def basis(position: Position) -> str:
    return "exact" if hint_at(position).exact else "estimated"
