"""A lesson's outline, for static display."""

from ...teaching.lessons.content import Content, Note
from ...teaching.lessons.notes import Quiz
from ...wording import counted
from ..html import paragraph, table


def outline_html(content: Content) -> str:
    """The author's view of a lesson: what each move has. A column with nothing in it is left out."""
    rows = [
        {
            "Chapter": content.chapter_title(at) if len(content.chapters) > 1 else "",
            "Move": number,
            "Card": card.symbol if (card := chapter.line.before(number).card) else "",
            "Square": chapter.line.played(number) or "",
            "Mark": note.mark,
            "Notes": _contents(note),
        }
        for at, chapter in enumerate(content.chapters)
        for number, note in chapter.notes.items()
    ]
    if not rows:
        return paragraph(f"{content.title}: no notes yet.")
    names = [name for name in rows[0] if any(row[name] for row in rows)]
    cells = [[row[name] for name in names] for row in rows]
    return table(names, cells, caption=content.title, left=range(len(names)))


def _contents(note: Note) -> str:
    quizzes = sum(isinstance(question, Quiz) for question in note.questions)
    asks = len(note.questions) - quizzes
    parts = [
        "comment" if note.comment else "",
        "highlight" if note.highlight else "",
        counted(asks, "number question") if asks else "",
        "quiz" if quizzes else "",
        *(f"variation {' '.join(map(str, other.line.squares))}" for other in note.branches),
    ]
    return ", ".join(filter(None, parts))
