"""What the engine says about a lesson's positions. It is given positions alone, never an author's game."""

from ... import wording
from ...analysis.hints.hint import hint_at
from ...analysis.hints.sentences import fault
from ...engine.position import Position
from ...engine.squares import Square
from ..questions import Quiz, accepted, judge
from .content import Content, Place


def reply(quiz: Quiz, position: Position, square: Square) -> str:
    """What a reader is told about a square. A wrong one's reason never names a right one."""
    verdict, slip = judge(quiz, position, square)
    if slip and slip.reply:
        return slip.reply
    if verdict == "right":
        return ""
    right, advice = accepted(quiz, position), hint_at(position)
    if not advice.is_mistake(square) or advice.loss(square) <= min(map(advice.loss, right)):
        return f"The engine has nothing against {square}, but the lesson is after another square."
    return fault(advice, square)


def solution(quiz: Quiz, position: Position) -> str:
    """Why the right squares are right: the author's words, or else the engine's."""
    if quiz.explanation:
        return quiz.explanation
    advice = hint_at(position)
    return advice.why(min(accepted(quiz, position), key=advice.loss))


def variation_value(content: Content, place: Place, number: int) -> str:
    """What the engine expects after a move of a variation. Its first move is set against the one it replaces."""
    line, parent = content.branch(place).line, content.branch(place.parent).line
    before, (_, card, square) = line.before(number), line.moves[number - line.numbers.start]
    if line.after(number).is_full:
        return f"The final score is {wording.number(line.after(number).score(before.scoring))}."
    name, versus = str(square), ""
    if number == line.numbers.start and (other := parent.before(number)).card:
        played = parent.played(number)
        instead = str(played or "the best square")
        if other.card != card:
            name, instead = f"{card.symbol} on {square}", f"{other.card.symbol} on {instead}"
        versus = f", against {_value(other, played or hint_at(other).square)} for {instead}"
        if not played and other.card == card and not hint_at(other).loss(square):
            versus = ", and no square does better"
    return f"{name} expects {_value(before, square)} points{versus} ({basis(before)})."


def _value(position: Position, square: Square) -> str:
    """A square's expected final score. An exact one is given to two decimal places."""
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
    return wording.basis(hint_at(position).exact)
