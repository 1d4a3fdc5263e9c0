"""A lesson as one HTML file: the reader on screen, and plain diagrams on paper or where scripts do not run."""

import gzip
import json
from base64 import b64encode
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any, TypeAlias

from jinja2 import Environment, StrictUndefined, Template

from ...engine.cards import DECK
from ...teaching.answers import Number
from ...teaching.lessons import advice
from ...teaching.lessons.main_line import MainLine
from ...teaching.lessons.notes import Ask, Content, Note
from ...teaching.lessons.progress import Step, position_at, steps_of
from ...views.cards import card_shapes
from ...views.markdown import markdown_html
from .reader_snapshot import moves_json, points_text, solution_json, step_json

Json: TypeAlias = dict[str, Any]

#: Every export says this near its start, so that an editor can tell one from a page that it must not replace.
SIGNATURE = '<meta name="generator" content="pokersol_widget">'


def handout(content: Content, *, answers: bool = True) -> str:
    script = script_json(content, answers=answers)
    code = _packaged("static/handout.js")
    sections = _sections(script["steps"])
    # Packed, the steps take a tenth of the room, and no text in them can close their element.
    packed = gzip.compress(json.dumps(script, separators=(",", ":")).encode("ascii"), mtime=0)
    return _template().render(
        signature=SIGNATURE,
        title=content.title,
        points=script["points"],
        sections=sections,
        moves=script["moves"] if answers else [],
        cards={str(card): card for card in DECK},
        drawn=sorted({card for step, *_ in sections for card in step["board"]["cards"].values()}),
        shapes=card_shapes,
        style=_packaged("static/handout.css"),
        code=code,
        code_hash=b64encode(sha256(code.encode("utf-8")).digest()).decode("ascii"),
        script=b64encode(packed).decode("ascii"),
    )


def script_json(content: Content, *, answers: bool) -> Json:
    """All that js/src/lesson/offline.js needs to take a reader through a lesson."""
    if not answers:
        content = _without_answers(content)
    steps = steps_of(content)
    if not answers:
        steps = [
            step for step in steps if step.kind != "move" or not content.note(step.number or 0).questions
        ]
    return {
        "title": content.title,
        "points": points_text(content.line.start.scoring),
        "checks": answers,
        "steps": [{**step_json(content, step), **(_key(content, step) if answers else {})} for step in steps],
        "moves": moves_json(content, steps),
    }


def _without_answers(content: Content) -> Content:
    """Drop what is written on a move with a question, and any later moves that have no notes."""
    asked = [number for number, note in content.notes.items() if note.questions]
    if not asked:
        return content
    notes = {**content.notes, **{number: Note(questions=content.notes[number].questions) for number in asked}}
    line, last = content.line, max(notes)
    kept = last - line.numbers.start
    line = MainLine(line.positions[: kept + 1], line.squares[:kept])
    if last not in asked and (square := content.line.played(last)):
        line = line.placing(square)
    return replace(content, line=line, notes=notes, conclusion="")


def _key(content: Content, step: Step) -> Json:
    question, position = step.question, position_at(content, step)
    if question is None:
        return {}
    if isinstance(question, Ask):
        key: Json = {
            "answer": _number(question.answer),
            "tolerance": float(question.tolerance.value) if question.tolerance else None,
            "feedback": [[_number(wrong), markdown_html(text)] for wrong, text in question.feedback],
        }
    else:
        replies = {str(square): advice.reply(question, position, square) for square in position.legal}
        key = {"replies": {square: markdown_html(text) for square, text in replies.items()}}
    return {"key": key, "solution": solution_json(question, position)}


def _number(number: Number) -> Json:
    return {
        "value": float(number.value),
        "unit": float(number.unit),
        "figures": number.figures,
        "count": number.is_count,
    }


def _sections(steps: list[Json]) -> list[list[Json]]:
    """The steps that are worth paper. A move's questions share a section, and no diagram comes twice running."""
    sections: list[list[Json]] = []
    for step in steps:
        last = sections[-1][0] if sections else None
        repeats = last is not None and last["board"] == step["board"] and not step.get("highlight")
        if last and step["kind"] == last["kind"] == "question" and step["move"] == last["move"]:
            sections[-1].append(step)
        elif step["kind"] == "introduction":
            sections.append([step | {"pictured": bool(step["board"]["cards"])}])
        elif any(map(step.get, ("html", "mark", "highlight", "variations"))) or (
            step["kind"] == "end" and not repeats
        ):
            # A question keeps its diagram, since the last one may be on another page.
            sections.append([step | {"pictured": step["kind"] == "question" or not repeats}])
    if (
        len(sections) > 1
        and sections[1][0]["kind"] == "question"
        and sections[1][0]["board"] == steps[0]["board"]
    ):
        sections[0][0]["pictured"] = False
    return sections


def _packaged(name: str) -> str:
    return files("pokersol_widget").joinpath(name).read_text(encoding="utf-8")


@cache
def _template() -> Template:
    environment = Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    return environment.from_string(_packaged("screens/lesson/handout.html"))
