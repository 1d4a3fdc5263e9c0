"""A homework as a course site's own quiz: a question bank for Moodle or for Canvas."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from html import escape
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ...engine.cards import SUIT_NAMES, Card
from ...engine.position import Position
from ...engine.squares import Square
from ...spreadsheet import NOT_XML
from ...views.markdown import markdown_html
from ..answers import accepted_range
from ..lessons.reader import points_text
from ..problems.problem import Problem
from ..prose import line_html
from ..questions import Ask

if TYPE_CHECKING:
    from .homework import Homework

_CELL = "border:1px solid #888;padding:6px;min-width:2.6em;text-align:center"


class _Option(NamedTuple):
    """An answer that the site should know: a choice as HTML, or a decimal with its tolerance."""

    text: str
    is_right: bool
    reply: str = ""
    tolerance: str | None = None


def moodle_xml(homework: Homework) -> bytes:
    """A category for each problem, with a question for each version."""
    quiz = Element("quiz")
    for number, versions in enumerate(zip(*homework.versions, strict=True), start=1):
        # A slash in a category's name is written twice.
        path = f"$course$/top/{homework.title.replace('/', '//').strip('/')}/Problem {number}"
        _add(_add(quiz, "question", type="category"), "category/text", path)
        for version, problem in enumerate(versions, start=1):
            options = _options(problem)
            is_number = options[0].tolerance is not None
            question = _add(quiz, "question", type="numerical" if is_number else "multichoice")
            _add(question, "name/text", f"{homework.title}, problem {number}, version {version}")
            _add(_add(question, "questiontext", format="html"), "text", _question_html(problem))
            _add(_add(question, "generalfeedback", format="html"), "text", _prose(problem.solution))
            settings = (
                {"showunits": "3"}
                if is_number
                else {"single": "true", "shuffleanswers": "false", "answernumbering": "none"}
            )
            for name, value in {"defaultgrade": "1", **settings}.items():
                _add(question, name, value)
            # Moodle takes the first number that matches, so the right ones come first.
            for option in options:
                answer = _add(
                    question,
                    "answer",
                    fraction=str(100 * option.is_right),
                    format="moodle_auto_format" if is_number else "html",
                )
                _add(answer, "text", option.text)
                _add(_add(answer, "feedback", format="html"), "text", _prose(option.reply))
                if option.tolerance is not None:
                    _add(answer, "tolerance", option.tolerance)
    return _xml(quiz)


def canvas_zip(homework: Homework) -> bytes:
    """A QTI 1.2 package: one quiz, which draws one version of each problem."""
    name = f"pokersol_{homework.id}"
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    top = _add(_add(root, "assessment", ident=name, title=homework.title), "section", ident="root_section")
    for number, versions in enumerate(zip(*homework.versions, strict=True), start=1):
        section = _add(top, "section", ident=f"{name}_{number}", title=f"Problem {number}")
        selection = _add(section, "selection_ordering/selection")
        _add(selection, "selection_number", "1")
        _add(selection, "selection_extension/points_per_item", "1")
        for version, problem in enumerate(versions, start=1):
            _fill_item(
                _add(
                    section,
                    "item",
                    ident=f"{name}_{number}_{version}",
                    title=f"Problem {number}, version {version}",
                ),
                problem,
            )
    manifest = Element(
        "manifest", identifier=f"{name}_manifest", xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    )
    _add(manifest, "organizations")
    resource = _add(
        manifest, "resources/resource", identifier=name, type="imsqti_xmlv1p2", href=f"{name}.xml"
    )
    _add(resource, "file", href=f"{name}.xml")
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for file, element in (("imsmanifest.xml", manifest), (f"{name}.xml", root)):
            archive.writestr(ZipInfo(file), _xml(element), ZIP_DEFLATED)
    return packed.getvalue()


def _fill_item(item: Element, problem: Problem) -> None:
    options = _options(problem)
    is_number = options[0].tolerance is not None
    metadata = _add(item, "itemmetadata/qtimetadata")
    kind = "numerical_question" if is_number else "multiple_choice_question"
    for label, entry in (("question_type", kind), ("points_possible", "1")):
        field = _add(metadata, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", entry)
    shown = _add(item, "presentation")
    _add(shown, "material/mattext", _question_html(problem), texttype="text/html")
    response = _add(
        shown, "response_str" if is_number else "response_lid", ident="response1", rcardinality="Single"
    )
    if is_number:
        _add(_add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    else:
        choices = _add(response, "render_choice")
        for at, option in enumerate(options, start=1):
            _add(
                _add(choices, "response_label", ident=str(at)),
                "material/mattext",
                option.text,
                texttype="text/html",
            )
    marking = _add(item, "resprocessing")
    _add(marking, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    always = _add(marking, "respcondition", **{"continue": "Yes"})
    _add(always, "conditionvar/other")
    _add(always, "displayfeedback", feedbacktype="Response", linkrefid="general_fb")
    # Canvas takes every number that it is given for a right one, so the slips are left out.
    for at, option in enumerate(options, start=1):
        if option.is_right:
            condition = _add(marking, "respcondition", **{"continue": "No"})
            test = _add(condition, "conditionvar/or" if is_number else "conditionvar")
            _add(test, "varequal", option.text if is_number else str(at), respident="response1")
            if option.tolerance is not None:
                within, middle, gap = _add(test, "and"), Decimal(option.text), Decimal(option.tolerance)
                _add(within, "vargte", f"{middle - gap:f}", respident="response1")
                _add(within, "varlte", f"{middle + gap:f}", respident="response1")
            _add(condition, "setvar", "100", action="Set", varname="SCORE")
    _add(
        _add(item, "itemfeedback", ident="general_fb"),
        "flow_mat/material/mattext",
        _prose(problem.solution),
        texttype="text/html",
    )


def _options(problem: Problem) -> list[_Option]:
    question = problem.question
    if not isinstance(question, Ask):
        verdicts = {str(each): problem.check(each) for each in problem.choices or problem.position.legal}
        return [
            _Option(line_html(text), verdict == "right", slip.reply if slip else "")
            for text, (verdict, slip) in verdicts.items()
        ]
    answer, wrong = question.answer.value, [slip.number.value for slip in problem.slips]
    roundings = [each for each in _roundings(answer) if problem.check(f"{each:f}")[0] == "right"]
    # The tolerance takes in three figures, but stops short of any slip. The rest of our judge's roundings stand alone.
    ends = accepted_range(question.answer, question.tolerance, figures=3)
    reach = max(abs(end - answer) for end in ends) * Fraction(1001, 1000)
    reach = min([reach, *(abs(each - answer) / 2 for each in wrong)])
    options = [_Option(_decimal(answer), True, tolerance=_decimal(reach))]
    options += [
        _Option(f"{each:f}", True, tolerance="0")
        for each in roundings
        if abs(Fraction(each) - answer) > reach
    ]
    for value, slip in zip(wrong, problem.slips, strict=True):
        gap = max(abs(Fraction(each) - value) for each in _roundings(value)) * Fraction(1001, 1000)
        options.append(
            _Option(_decimal(value), False, slip.reply, _decimal(0 if question.answer.is_count else gap))
        )
    return options


def _roundings(value: Fraction | int) -> Iterator[Decimal]:
    """To two and to three figures, with a half going either way, and cut off at three."""
    ways = [
        (3, ROUND_DOWN),
        *((figures, mode) for figures in (3, 2) for mode in (ROUND_HALF_UP, ROUND_HALF_DOWN)),
    ]
    yield from dict.fromkeys(
        Context(figures, mode).divide(value.numerator, value.denominator) for figures, mode in ways
    )


def _decimal(value: Fraction | int) -> str:
    return f"{Context(12).divide(value.numerator, value.denominator):f}"


def _question_html(problem: Problem) -> str:
    """Neither site reads a typed fraction, so the question says what to type."""
    position, answer = problem.position, problem.answer
    advice = (
        "Type a count exactly, and any other number as a decimal to three significant figures, such as 0.375."
    )
    unseen = "; ".join(
        f"{name}: {', '.join(card.symbol[:-1] for card in position.unseen if card.suit == suit) or 'none'}"
        for suit, name in SUIT_NAMES.items()
    )
    return "".join(
        [
            _board_html(position, problem.highlight),
            f"<p>In hand: the {position.card.name}.</p>" if position.card else "",
            f"<p><small>{len(position.unseen)} cards are unseen. {unseen[0].upper()}{unseen[1:]}.<br>",
            f"{escape(points_text(position.scoring))}</small></p>",
            _prose(problem.prompt),
            ""
            if isinstance(answer, tuple | str)
            else f"<p><em>{advice} Do not type a fraction or a percentage.</em></p>",
        ]
    )


def _board_html(position: Position, highlight: tuple[str, ...]) -> str:
    """A table, since Canvas strips pictures, and a screen reader can walk its rows and columns."""

    def cell(square: Square, card: Card | None) -> str:
        paper = "#fff3b0" if {str(square), *square.lines} & set(highlight) else "#fff"
        style = f"{_CELL};background:{paper};color:{'#b00020' if card and card.suit in 'dh' else '#111'}"
        return f'<td style="{style}" aria-label="{card.name if card else "empty"}">{card.symbol if card else "–"}</td>'

    board = position.board
    rows = board.reach.rows()
    head = "".join(f'<th scope="col" style="text-align:center">{square.column}</th>' for square in rows[0])
    body = "".join(
        f'<tr><th scope="row">{row[0].row}</th>{"".join(cell(each, board[each]) for each in row)}</tr>'
        for row in rows
    )
    return f'<table style="border-collapse:collapse" aria-label="The board"><tr><td></td>{head}</tr>{body}</table>'


def _prose(text: str) -> str:
    # The sites have their own fonts for formulas, and naming ours would double a solution's size.
    return re.sub(r'(<math[^<>]*?) style="font-family:[^"]*"', r"\1", markdown_html(text))


def _add(parent: Element, path: str, text: str = "", /, **attributes: str) -> Element:
    """Add the elements of a path, one inside another, and give the last."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def _xml(root: Element) -> bytes:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{NOT_XML.sub("", tostring(root, "unicode"))}\n'.encode()
