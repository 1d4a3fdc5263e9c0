"""A hint, for static display."""

from ... import wording
from ...analysis.hints.hint import Hint
from ..board import board_svg, describe
from ..html import image, paragraph


def hint_html(hint: Hint) -> str:
    """The board with each square's expected final score written on it, above the reasons."""
    position, scoring = hint.position, hint.position.scoring
    notes = {square: wording.points(value, scoring) for square, value in hint.expected.items()}
    drawn = board_svg(
        position.board, card=hint.card, scoring=scoring, notes=notes, highlight=hint.best_squares
    )
    values = "; ".join(f"{square}, {note}" for square, note in notes.items())
    kind = "exact under best play, and rounded" if hint.exact else "estimated under good play"
    best = "The best is" if len(hint.best_squares) == 1 else "The best are"
    return (
        image(drawn, f"{describe(position.board, hint.card)} Expected final scores: {values}.")
        + paragraph(f"Each square shows its expected final score, {kind}. {best} ringed.")
        + paragraph(hint.why())
    )
