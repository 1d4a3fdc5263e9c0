"""A review, for static display."""

from ... import wording
from ...analysis.hints.review import Review, ReviewedMove
from ..html import paragraph, table


def review_html(review: Review) -> str:
    """The sum in words, above a row for each move."""
    scoring = review.scoring
    rows = [
        (
            move.number,
            move.card.symbol,
            move.square,
            luck,
            wording.loss(move.loss, scoring),
            wording.points(move.expected, scoring),
            _verdict(move),
            move.principles[0].label if move.principles else "No single rule" if move.is_mistake else "",
            wording.basis(move.exact),
        )
        for move, luck in zip(review.moves, review.luck_figures(), strict=True)
    ]
    headings = ["Move", "Card", "Square", "Luck", "Loss", "Expects", "Best square", "Principle", "Values"]
    return paragraph(review.summary()) + (table(headings, rows, left=(1, 2, 6, 7, 8)) if rows else "")


def _verdict(move: ReviewedMove) -> str:
    if not move.loss:
        return "as played"
    return str(move.best_square) if move.is_mistake else f"{move.best_square} (too close to call)"
