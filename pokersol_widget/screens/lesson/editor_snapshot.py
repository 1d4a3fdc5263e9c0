"""One page of a lesson, as the editor's form takes it."""

from ...engine.position import Position
from ...teaching.lessons import advice
from ...teaching.lessons.editing.fields import Page, fields_of
from ...teaching.lessons.notes import MARKS, Content, Question, Quiz
from ...views.markdown import markdown_html
from .reader_snapshot import Json, losses_json, position_json

_NOT_MARKDOWN = ("title", "within", "answer", "tolerance", "card")


def form_json(content: Content, page: Page) -> Json:
    line = content.line
    fields = {
        name: {"value": text, "html": "" if name.rpartition("/")[2] in _NOT_MARKDOWN else markdown_html(text)}
        for name, text in fields_of(content, page).items()
    }
    form = {
        "page": page,
        "fields": fields,
        "moves": [_entry(content, number) for number in line.numbers],
        "scoring": str(line.start.scoring),
        "has_moves": bool(line.squares),
    }
    if isinstance(page, str):
        return form | {"position": position_json(line.start if page == "introduction" else line.end)}
    before, played, note = line.before(page), line.played(page), content.note(page)
    return form | {
        "position": position_json(before),
        "after": position_json(Position(line.after(page), None if played else before.card, before.scoring)),
        "square": played and str(played),
        "is_last_played": played is not None and line.played(page + 1) is None,
        "losses": losses_json(before) if before.card else {},
        "basis": advice.basis(before) if before.card else "",
        "mark": note.mark,
        "marks": MARKS,
        "highlight": list(note.highlight),
        "variations": [str(square) for square, _ in note.variations],
        "questions": [_question(question, before) for question in note.questions],
    }


def _entry(content: Content, number: int) -> Json:
    card, square = content.line.before(number).card, content.line.played(number)
    return {
        "number": number,
        "card": card and str(card),
        "square": square and str(square),
        "mark": content.note(number).mark,
        "asks": bool(content.note(number).questions),
        "noted": number in content.notes,
    }


def _question(question: Question, position: Position) -> Json:
    if not isinstance(question, Quiz):
        return {"asks": "number", "feedback": [wrong.text for wrong, _ in question.feedback]}
    return {
        "asks": "square",
        "listed": bool(question.accept),
        "right": [str(square) for square in advice.accepted(question, position)],
        "feedback": [str(square) for square, _ in question.feedback],
    }
