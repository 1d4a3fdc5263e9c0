"""A lesson's texts by name, as an editor reads and writes them one at a time.

The lesson has "title", "introduction" and "conclusion". Other names begin with a page's: "c2:start/title",
"23/comment", "23/card", "23/question/1/prompt" (or another of its parts) and "23/question/1/feedback/A5".
"""

from dataclasses import replace
from typing import Any, TypedDict

from ...engine.errors import ParseError, PokerSolitaireError
from ..answers import Number
from ..lessons import notes
from ..lessons.content import Content
from ..prose import prose
from ..questions import Choice, Question, Quiz, make_ask, make_quiz, read_choices, read_highlight
from .files import OpenLesson
from .pages import Page


def page_of(name: str) -> Page:
    """The page that has a field. A page's own name gives that page."""
    if name in ("title", "introduction"):
        return Page()
    return Page(at="end") if name == "conclusion" else Page.parse(name.partition("/")[0])


def fields_of(content: Content, page: Page) -> dict[str, str]:
    if page.at == "end":
        return {"conclusion": content.conclusion}
    chapter = content.chapters[page.place.chapter]
    if page.at == "start":
        own = {f"{page}/title": chapter.title, f"{page}/introduction": chapter.introduction}
        return own | {"title": content.title, "introduction": content.introduction}
    note = page.note(content)
    fields = {"comment": note.comment}
    if not content.branch(page.place).line.played(page.at):
        fields["card"] = str(chapter.line.end.card or "")
    for at, question in enumerate(note.questions, start=1):
        parts = question_parts(question)
        texts = {name: parts[name] for name in parts if name not in ("accept", "feedback")}
        texts |= {f"feedback/{wrong}": text for wrong, text in parts["feedback"].items()}
        fields |= {f"question/{at}/{name}": text for name, text in texts.items()}
    return {f"{page}/{name}": text for name, text in fields.items()}


def read_field(content: Content, name: str) -> str | None:
    """A field's text, or None if the lesson has no such field."""
    try:
        return fields_of(content, page_of(name).nearest(content)).get(name)
    except ParseError:
        return None


def write_field(content: Content, name: str, text: str) -> Content:
    """Change a field that ``read_field`` finds."""
    page = page_of(name)
    place, chapter = page.place, content.chapters[page.place.chapter]
    match name.split("/", 4):
        case ["title"]:
            return replace(content, title=notes.read_title(text))
        case ["introduction"]:
            return replace(content, introduction=prose(text, name))
        case ["conclusion"]:
            return replace(content, conclusion=prose(text, name))
        case [_, "title"]:
            return content.with_branch(place, replace(chapter, title=notes.read_title(text, "")))
        case [_, "introduction"]:
            return content.with_branch(place, replace(chapter, introduction=prose(text, "introduction")))
        case [_, "comment"]:
            return content.with_note(place, page.number, comment=prose(text, "comment"))
        case [_, "card"]:
            return content.with_branch(place, chapter.with_line(chapter.line.holding(text.strip() or None)))
        case [_, "question", at, "feedback", wrong]:
            feedback = question_parts(question_at(content, page, int(at)))["feedback"]
            return with_parts(content, page, int(at), feedback=feedback | {wrong: text})
        case [_, "question", at, part]:
            return with_parts(content, page, int(at), **{part: text})
    raise PokerSolitaireError(f"A lesson has no field called {name!r}.")


def question_at(content: Content, page: Page, at: int) -> Question:
    questions = page.note(content).questions
    if at not in range(1, len(questions) + 1):
        raise PokerSolitaireError(f"Move {page.number} has no question {at}.")
    return questions[at - 1]


def question_parts(question: Question) -> dict[str, Any]:
    """The arguments that would make a question again, as text."""
    parts = {
        "prompt": question.prompt,
        "explanation": question.explanation,
        "hint": question.hint,
        "highlight": ", ".join(question.highlight),
        "feedback": {str(slip.wrong): slip.reply for slip in question.slips},
    }
    if isinstance(question, Quiz):
        return parts | {"within": _text(question.within), "accept": question.accept}
    if isinstance(question, Choice):
        return parts | {"answer": question.answer, "choices": "\n".join(question.choices), "tolerance": ""}
    return parts | {"answer": question.answer.text, "tolerance": _text(question.tolerance)}


def choices_in(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def _with_choices(old: Choice, parts: dict[str, Any]) -> dict[str, Any]:
    """A choice that is reworded keeps its feedback, and stays the answer if it was."""
    choices = read_choices(choices_in(parts["choices"]))
    gone = [one for one in old.choices if one not in choices]
    come = [one for one in choices if one not in old.choices]
    renamed = dict(zip(gone, come, strict=True)) if len(gone) == len(come) == 1 else {}
    return parts | {
        "choices": choices,
        "answer": renamed.get(parts["answer"], parts["answer"]),
        "feedback": {renamed.get(wrong, wrong): text for wrong, text in parts["feedback"].items()},
    }


def with_parts(content: Content, page: Page, at: int, **changes: Any) -> Content:
    """Change some parts of a move's question, counted from 1."""
    old, position = question_at(content, page, at), page.position(content)
    parts = question_parts(old) | changes
    hint, lit = prose(parts.pop("hint"), "hint"), read_highlight(parts.pop("highlight"), position.board)
    if isinstance(old, Choice):
        parts = _with_choices(old, parts)
    new = make_quiz(position, **parts) if isinstance(old, Quiz) else make_ask(**parts)
    questions = list(page.note(content).questions)
    if any(notes.is_same_question(new, other) for other in questions if other is not old):
        raise PokerSolitaireError(f"Move {page.number} asks just this already. Change the wording.")
    questions[at - 1] = replace(new, hint=hint, highlight=lit)
    return content.with_note(page.place, page.number, questions=tuple(questions))


def _text(number: Number | None) -> str:
    return number.text if number else ""


class TypedText(TypedDict):
    """The last text that came for a field."""

    text: str
    #: What the author saw in the field before typing.
    base: str
    #: What the field held afterwards, or None if it was changed elsewhere and the text has no place.
    held: str | None
    #: Why the text was refused, if it was.
    error: str


class Typing:
    def __init__(self, opened: OpenLesson) -> None:
        self._opened = opened
        self._last: dict[str, TypedText] = {}

    def put(self, field: str, text: str, base: str) -> None:
        """Change a field, unless it holds something that the author has neither seen nor typed."""
        lesson, earlier = self._opened.lesson, self._last.get(field)
        held = read_field(lesson.content, field)
        typed = self._last[field] = TypedText(text=text, base=base, held=None, error="")
        if held is None:
            return
        is_known = held == base or (earlier is not None and held == earlier["held"])
        try:
            changed = write_field(lesson.content, field, text)
        except PokerSolitaireError as error:
            typed.update({"held": held if is_known else None, "error": str(error)})
            return
        if is_known or changed == lesson.content:
            with self._opened.typing_in(field):
                lesson.change(lambda _: changed)
            if self._opened.save_error:
                self._opened.save()
            typed["held"] = read_field(changed, field)

    def refusal(self, field: str) -> str:
        """Why the text that a field shows is not in the lesson, if it was refused."""
        typed = self.outcomes().get(field)
        return typed["error"] if typed and typed["held"] is not None else ""

    def forget(self, field: str) -> None:
        self._last.pop(field, None)

    def outcomes(self) -> dict[str, TypedText]:
        """By field. Text that was taken is forgotten once the field changes in some other way."""
        for field, typed in list(self._last.items()):
            if typed["held"] not in (None, read_field(self._opened.lesson.content, field)):
                if typed["error"]:
                    typed["held"] = None
                else:
                    del self._last[field]
        return {field: typed.copy() for field, typed in self._last.items()}
