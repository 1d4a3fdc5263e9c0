"""A lesson's texts by name, as an editor reads and writes them one at a time.

Names are "title", "introduction", "conclusion", "23/comment", "23/card", "23/variation/E3",
"23/question/1/prompt" (or within, answer, tolerance, explanation) and "23/question/1/feedback/A5".
"""

from dataclasses import replace
from typing import Any, Literal, TypeAlias

from ....engine.errors import PokerSolitaireError
from ....engine.squares import Square
from ...answers import Number
from .. import notes
from ..content import Content, Place
from ..notes import Question, Quiz, prose
from ..variations import find_variation

Page: TypeAlias = int | Literal["introduction", "end"]


def fields_of(content: Content, page: Page) -> dict[str, str]:
    if page == "introduction":
        return {"title": content.title, "introduction": content.introduction}
    if page == "end":
        return {"conclusion": content.conclusion}
    note = content.chapters[0].note(page)
    fields = {"comment": note.comment} | {f"variation/{square}": text for square, text in note.variations}
    if not content.chapters[0].line.played(page):
        fields["card"] = str(content.chapters[0].line.end.card or "")
    for at, question in enumerate(note.questions, start=1):
        parts = question_parts(question)
        texts = {name: parts[name] for name in parts if name not in ("accept", "feedback")}
        texts |= {f"feedback/{wrong}": text for wrong, text in parts["feedback"].items()}
        fields |= {f"question/{at}/{name}": text for name, text in texts.items()}
    return {f"{page}/{name}": text for name, text in fields.items()}


def read_field(content: Content, name: str) -> str | None:
    """A field's text, or None if the lesson has no such field."""
    first = name.partition("/")[0]
    if not first.isdecimal():
        return (fields_of(content, "introduction") | fields_of(content, "end")).get(name)
    return fields_of(content, int(first)).get(name) if int(first) in content.chapters[0].line.numbers else None


def write_field(content: Content, name: str, text: str) -> Content:
    """Change a field that ``read_field`` finds."""
    match name.split("/", 4):
        case ["title"]:
            return replace(content, title=notes.read_title(text))
        case ["introduction"]:
            return replace(content, introduction=prose(text, name))
        case ["conclusion"]:
            return replace(content, conclusion=prose(text, name))
        case [number, "comment"]:
            return content.with_note(Place(), int(number), comment=prose(text, "comment"))
        case [_, "card"]:
            return content.with_branch(Place(), content.chapters[0].with_line(content.chapters[0].line.holding(text.strip() or None)))
        case [number, "variation", square]:
            first = find_variation(content.chapters[0], int(number), square).first
            return content.with_note(Place().into(first), int(number), comment=prose(text, "comment"))
        case [number, "question", at, "feedback", wrong]:
            feedback = question_parts(question_at(content, int(number), int(at)))["feedback"]
            return with_parts(content, int(number), int(at), feedback=feedback | {wrong: text})
        case [number, "question", at, part]:
            return with_parts(content, int(number), int(at), **{part: text})
    raise PokerSolitaireError(f"A lesson has no field called {name!r}.")


def question_at(content: Content, number: int, at: int) -> Question:
    questions = content.chapters[0].note(number).questions
    if at not in range(1, len(questions) + 1):
        raise PokerSolitaireError(f"Move {number} has no question {at}.")
    return questions[at - 1]


def question_parts(question: Question) -> dict[str, Any]:
    """The arguments that would make a question again, as text."""
    parts = {"prompt": question.prompt, "explanation": question.explanation}
    if isinstance(question, Quiz):
        feedback = {str(square): text for square, text in question.feedback}
        return parts | {"within": _text(question.within), "accept": question.accept, "feedback": feedback}
    feedback = {wrong.text: text for wrong, text in question.feedback}
    return parts | {
        "answer": question.answer.text,
        "tolerance": _text(question.tolerance),
        "feedback": feedback,
    }


def with_parts(content: Content, number: int, at: int, **changes: Any) -> Content:
    """Change some parts of a move's question, counted from 1."""
    old = question_at(content, number, at)
    parts = question_parts(old) | changes
    new = (
        notes.make_quiz(content.chapters[0].line.before(number), **parts)
        if isinstance(old, Quiz)
        else notes.make_ask(**parts)
    )
    questions = list(content.chapters[0].note(number).questions)
    if any(notes.is_twin(new, other) for other in questions if other is not old):
        raise PokerSolitaireError(f"Move {number} asks just this already. Change the wording.")
    questions[at - 1] = replace(new, hint=old.hint, highlight=old.highlight)
    return content.with_note(Place(), number, questions=tuple(questions))


def _text(number: Number | None) -> str:
    return number.text if number else ""
