"""A lesson's outline, for static display."""

from ...teaching.lessons.content import ChapterContent, Content
from ...teaching.lessons.notes import Quiz
from ...wording import counted
from ..html import paragraph, table


def outline_html(content: Content) -> str:
    """The author's view of a lesson: what each move has."""
    titles = map(content.chapter_title, range(len(content.chapters)))
    return "".join(map(_chapter_html, content.chapters, titles))


def _chapter_html(chapter: ChapterContent, title: str) -> str:
    rows = []
    for number, note in chapter.notes.items():
        card, square = chapter.line.before(number).card, chapter.line.played(number)
        quizzes = sum(isinstance(question, Quiz) for question in note.questions)
        asks = len(note.questions) - quizzes
        parts = [
            "comment" if note.comment else "",
            "highlight" if note.highlight else "",
            counted(asks, "number question") if asks else "",
            "quiz" if quizzes else "",
            *(f"variation {' '.join(map(str, other.line.squares))}" for other in note.branches),
        ]
        rows.append(
            (number, card.symbol if card else "", square or "", note.mark, ", ".join(filter(None, parts)))
        )
    if not rows:
        return paragraph(f"{title}: no notes yet.")
    return table(["Move", "Card", "Square", "Mark", "Notes"], rows, caption=title, left=(1, 2, 3, 4))
