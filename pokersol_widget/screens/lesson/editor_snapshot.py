"""The editor's snapshot, and one page of a lesson as its form takes it."""

from typing import NotRequired, TypedDict

from ...engine.position import Position
from ...teaching.lessons import advice
from ...teaching.lessons.editing.autosave import Autosave
from ...teaching.lessons.editing.fields import Page, fields_of
from ...teaching.lessons.editing.typed_text import TypedText
from ...teaching.lessons.content import Content, Place
from ...teaching.lessons.notes import MARKS, Question, Quiz
from ...views.markdown import markdown_html
from .reader_snapshot import PositionJson, ReaderView, losses_json, name_of, position_json

_NOT_MARKDOWN = ("title", "within", "answer", "tolerance", "card")


class FieldJson(TypedDict):
    value: str
    html: str


class EntryJson(TypedDict):
    number: int
    card: str | None
    square: str | None
    mark: str
    asks: bool
    noted: bool


class QuestionJson(TypedDict):
    asks: str
    feedback: list[str]
    #: A quiz's right squares, and whether the author listed them.
    right: NotRequired[list[str]]
    listed: NotRequired[bool]


class FormJson(TypedDict):
    page: Page
    fields: dict[str, FieldJson]
    moves: list[EntryJson]
    scoring: str
    has_moves: bool
    position: PositionJson


class MoveFormJson(FormJson):
    after: PositionJson
    square: str | None
    is_last_played: bool
    losses: dict[str, str]
    basis: str
    mark: str
    marks: dict[str, str]
    highlight: list[str]
    variations: list[str]
    questions: list[QuestionJson]


class FileJson(TypedDict):
    name: str
    exists: bool
    #: The file that was left alone, if saving had to move to a copy.
    original: str | None
    export: str


class EditorView(TypedDict):
    title: str
    form: FormJson
    preview: ReaderView | None
    file: FileJson | None
    save_error: str
    #: What just happened to a file.
    status: str
    #: Why the notes may no longer be true.
    recheck: str
    can_undo: bool
    can_redo: bool
    #: The name under which the browser keeps unsaved text, for the next editor of the same lesson.
    storage_key: str
    typed: dict[str, TypedText]
    #: The button's request that this snapshot answers, if it succeeded.
    done: dict[str, object] | None


def file_json(file: Autosave) -> FileJson:
    return {
        "name": file.path.name,
        "exists": file.path.exists(),
        "original": file.original.name if file.original else None,
        "export": file.path.with_suffix(".html").name,
    }


def form_json(content: Content, page: Page) -> FormJson | MoveFormJson:
    line = content.chapters[0].line
    before = line.start if page == "introduction" else line.end if page == "end" else line.before(page)
    form: FormJson = {
        "page": page,
        "fields": {name: _field(name, text) for name, text in fields_of(content, page).items()},
        "moves": [_entry(content, number) for number in line.numbers],
        "scoring": str(line.start.scoring),
        "has_moves": bool(line.squares),
        "position": position_json(before),
    }
    if isinstance(page, str):
        return form
    played, note = line.played(page), content.chapters[0].note(page)
    move: MoveFormJson = {
        **form,
        "after": position_json(Position(line.after(page), None if played else before.card, before.scoring)),
        "square": name_of(played),
        "is_last_played": played is not None and line.played(page + 1) is None,
        "losses": losses_json(before) if before.card else {},
        "basis": advice.basis(before) if before.card else "",
        "mark": note.mark,
        "marks": MARKS,
        "highlight": list(note.highlight),
        "variations": [str(square) for square, _ in note.variations],
        "questions": [_question(question, before) for question in note.questions],
    }
    return move


def _field(name: str, text: str) -> FieldJson:
    return {"value": text, "html": "" if name.rpartition("/")[2] in _NOT_MARKDOWN else markdown_html(text)}


def _entry(content: Content, number: int) -> EntryJson:
    return {
        "number": number,
        "card": name_of(content.chapters[0].line.before(number).card),
        "square": name_of(content.chapters[0].line.played(number)),
        "mark": content.chapters[0].note(number).mark,
        "asks": bool(content.chapters[0].note(number).questions),
        "noted": number in content.chapters[0].notes,
    }


def _question(question: Question, position: Position) -> QuestionJson:
    if not isinstance(question, Quiz):
        return {"asks": "number", "feedback": [wrong.text for wrong, _ in question.feedback]}
    return {
        "asks": "square",
        "listed": bool(question.accept),
        "right": [str(square) for square in advice.accepted(question, position)],
        "feedback": [str(square) for square, _ in question.feedback],
    }
