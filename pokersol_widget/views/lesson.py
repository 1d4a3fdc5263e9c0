"""A lesson's outline, for static display."""

from ..teaching.lessons.notes import Content, Quiz
from ..wording import counted
from .html import paragraph, table


def outline_html(content: Content) -> str:
    """The author's view of a lesson: what each move has."""
    rows = []
    for number, note in content.notes.items():
        card, square = content.line.before(number).card, content.line.played(number)
        quizzes = sum(isinstance(question, Quiz) for question in note.questions)
        asks = len(note.questions) - quizzes
        parts = [
            "comment" if note.comment else "",
            "highlight" if note.highlight else "",
            counted(asks, "number question") if asks else "",
            "quiz" if quizzes else "",
            *(f"variation {other}" for other, _ in note.variations),
        ]
        rows.append(
            (number, card.symbol if card else "", square or "", note.mark, ", ".join(filter(None, parts)))
        )
    if not rows:
        return paragraph(f"{content.title}: no notes yet.")
    return table(["Move", "Card", "Square", "Mark", "Notes"], rows, caption=content.title, left=(1, 2, 3, 4))
