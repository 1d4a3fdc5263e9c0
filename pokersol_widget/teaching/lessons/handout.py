"""A lesson as one HTML file: the reader on screen, and plain diagrams on paper or where scripts do not run."""

import os
from pathlib import Path
from typing import Any, TypeAlias

from ...files import read_bytes
from ...views.markdown import markdown_html
from ...views.page import SIGNATURE, render_page
from ...views.pictures import Pictures
from ..answers import Number
from ..questions import Ask, Choice
from . import advice
from .content import Content
from .reader import moves_json, points_text, solution_json, step_json
from .reading import Route, Step, position_at
from .worksheet import worksheet

Json: TypeAlias = dict[str, Any]


def handout(
    content: Content, folder: Path | None = None, *, answers: bool = True, instructions: str = ""
) -> tuple[str, list[str]]:
    """The page, and what its author should know: the pictures and the quizzes that are left out."""
    route, problems = (Route(content), []) if answers else worksheet(content, instructions)
    script, pictures = script_json(route, answers=answers), Pictures(folder)
    page = render_page(
        "teaching/lessons/handout.html",
        "handout",
        pictures.fill(script),
        title=content.title,
        steps=script["steps"],
        chapters=script["chapters"],
        sections=_sections(script["steps"][: script["length"]]),
        answers=answers,
        drawn=sorted({card for step in script["steps"] for card in step["board"]["cards"].values()}),
    )
    return Pictures(folder).fill(page), [*problems, *pictures.problems.values()]


def is_worksheet(path: Path) -> bool:
    """Whether a file is an exported page with a blank for an answer."""
    page = read_bytes(path) if os.path.isfile(path) else b""  # noqa: PTH113 - Path's own raises on a long name
    return SIGNATURE.encode("ascii") in page and b'<p class="blank">' in page


def script_json(route: Route, *, answers: bool) -> Json:
    """All that js/src/lesson/offline.js needs to take a reader through a lesson."""
    content = route.content
    return {
        "title": content.title,
        "checks": answers,
        "length": route.length,
        "steps": [
            {**step_json(route, at), "links": route.links[at], **_key(content, step, answers)}
            for at, step in enumerate(route.steps)
        ],
        "chapters": [
            {
                "title": content.chapter_title(index),
                "points": points_text(chapter.line.start.scoring),
                "steps": route.chapters[index],
                "moves": moves_json(route, index),
            }
            for index, chapter in enumerate(content.chapters)
        ],
    }


def _key(content: Content, step: Step, answers: bool) -> Json:
    question, position = step.question, position_at(content, step)
    if question is None:
        return {}
    if not answers:
        return {"has_hint": False}
    if isinstance(question, Ask):
        key: Json = {
            "answer": _number(question.answer),
            "tolerance": float(question.tolerance.value) if question.tolerance else None,
            "feedback": [[_number(slip.number), markdown_html(slip.reply)] for slip in question.slips],
        }
    elif isinstance(question, Choice):
        key = {"replies": [[slip.wrong, markdown_html(slip.reply)] for slip in question.slips]}
    else:
        replies = {str(square): advice.reply(question, position, square) for square in position.legal}
        key = {"replies": [[square, markdown_html(text)] for square, text in replies.items()]}
    return {"key": key, "hint": markdown_html(question.hint), "solution": solution_json(question, position)}


def _number(number: Number) -> Json:
    return {
        "value": float(number.value),
        "ratio": str(number.value),
        "unit": float(number.unit),
        "figures": number.figures,
        "count": number.is_count,
        "exact": number.is_exact,
    }


def _sections(steps: list[Json]) -> list[list[Json]]:
    """The steps to print, in sections. A move's questions share one, and no diagram comes twice in a row."""
    sections: list[list[Json]] = []
    has_chapters = steps[-1]["chapter"] > 0
    for step in steps:
        last, kind = sections[-1][0] if sections else {}, step["kind"]
        is_same = all(last.get(name) == step[name] for name in ("chapter", "board"))
        is_lit_alike = step.get("highlight", []) in ([], last.get("highlight"))
        if kind == last.get("kind") == "question" and is_same and is_lit_alike:
            sections[-1].append(step)
        elif kind in ("introduction", "chapter"):
            is_first_of_many = kind == "introduction" and has_chapters
            sections.append([step | {"pictured": bool(step["board"]["cards"]) and not is_first_of_many}])
        elif any(map(step.get, ("html", "mark", "highlight", "variations"))) or (
            kind == "end" and not is_same
        ):
            # A question keeps its diagram, since the last one may be on another page.
            if kind == "question" and is_same and last["kind"] != "question" and not last.get("highlight"):
                last["pictured"] = last["kind"] == "move" and last["pictured"]
            is_new = not (is_same and is_lit_alike and (last["pictured"] or last["kind"] == "move"))
            sections.append([step | {"pictured": kind == "question" or is_new}])
    return sections
