"""Pairing names with codes in what people type: a list, or one answer that holds both."""

import re
from typing import NamedTuple

from ....engine.errors import ParseError, quote
from .codes import find_codes
from .hand_ins import HandIn, HandIns
from .headings import meaning_of
from .shapes import BRACKETED, TO_EVERYONE

#: Stands for the code, and for any quotation marks round it, in the patterns below.
_CODE = "\0"
_QUOTED_CODE = re.compile(rf"[\"'`‘“(\[<*]*{_CODE}[\"'`’”)\]>*.!]*")
_LONGEST_LINE = 300
_LEAD = r"(?:(?:[\-*•>]|\d{1,4}[.)]) )?(?:name ?[:：] ?)?"
#: A name has no time or date in it, and a colon only in brackets.
_NAME = (
    rf"(?P<name>(?=[^{_CODE}]*\w)(?>{BRACKETED}|(?!\d(?:[:h]\d\d|\.\d\d\b|/\d))[^:：<>{{}}{_CODE}]){{1,80}}?)"
)

_NAME_AND_COLON = re.compile(rf"{_LEAD}{_NAME} ?[:：](?!//).*", re.IGNORECASE)
_NAME_THEN_CODE = re.compile(rf"{_LEAD}{_NAME} ?[\-–—,;|=→]? ?{_CODE}", re.IGNORECASE)
_CODE_THEN_NAME = re.compile(rf"{_LEAD}{_CODE} ?[\-–—,;|:]? ?{_NAME}", re.IGNORECASE)
_NAME_ALONE = re.compile(rf"{_LEAD}{_NAME}[:：]?", re.IGNORECASE)
_CODE_ALONE = re.compile(rf"{_LEAD}{_CODE}", re.IGNORECASE)

_LABEL = re.compile(r"(?i)(?:here(?: is|[’']s) )?(?:(?:my|the) )?(?:result |homework )?\w+(?: is)?")

_ADVICE = (
    "Put each name on its code's line, as in 'Ada: PS1…', or keep just one line, the name, above each code. "
    "A code that holds the student's name can be read from any text."
)


class _Line(NamedTuple):
    number: int
    text: str
    codes: list[str]
    #: Empty for a code alone, and None if the line has none of the shapes.
    name: str | None


def read_list(text: list[str]) -> HandIns:
    """Each code under the name beside it or above it, and a fault for each line that is left over."""
    lines = [_line(number, each) for number, each in enumerate(text, start=1) if each.strip("` \t")]
    lines = [line for line in lines if line.codes or line.name != ""]
    coded = {at: line for at, line in enumerate(lines) if line.codes}
    for line in coded.values():
        # With nothing but a space before the code, "here you go" is as likely as a name.
        is_remark = (
            re.search(r"(?:^| )[a-z]+$", line.name or "") and f"{line.name} {line.codes[0]}" in line.text
        )
        if line.name is None or is_remark:
            raise _unknown_shape(line)
    # For each code that has one, the line above it with no code.
    above = {at: lines[at - 1] for at in coded if at and at - 1 not in coded}
    names_above = {at: line for at, line in above.items() if not coded[at].name}
    spare = {at: line for at, line in enumerate(lines) if at not in coded and at + 1 not in names_above}
    if names_above:
        _require_no_other_name(coded, names_above, spare)
    elif 2 * len(above) > len(coded) and not all(_NAME_AND_COLON.fullmatch(coded[at].text) for at in above):
        at = min(above)
        raise _ambiguous(coded[at], above[at], coded[at])
    elif spare and not any(line.name for line in coded.values()):
        raise _ambiguous(coded[max(coded)], spare[min(spare)], None)
    is_named = bool(names_above) or any(line.name for line in coded.values())
    hand_ins = []
    for at, line in enumerate(lines):
        name = names_above.get(at, line).name or ""
        hand_ins += [HandIn(line.number, name, code) for code in line.codes]
        if at in spare:
            hand_ins.append(HandIn(line.number, name, fault=f"There is no code in {quote(line.text)}."))
    how = ", with each name beside its code or above it" if is_named else " of codes"
    return HandIns(hand_ins, f"Read as a list{how}.", has_names=is_named)


def name_beside_code(text: str) -> str:
    """The name in an answer that holds a code too, if there is one."""
    return _line(0, text).name or ""


def _line(number: int, typed: str) -> _Line:
    text = masked = " ".join(typed.split())
    found = find_codes(text)
    codes = [each.code for each in found]
    for each in reversed(found[:2]):
        masked = masked[: each.start] + _CODE + masked[each.end :]
    if len(masked) > _LONGEST_LINE or len(found) > 1:
        return _Line(number, text, codes, None)
    masked = _QUOTED_CODE.sub(_CODE, masked)
    if _CODE_ALONE.fullmatch(masked):
        return _Line(number, text, codes, "")
    shapes = (_NAME_AND_COLON, _NAME_THEN_CODE, _CODE_THEN_NAME) if found else (_NAME_ALONE, _NAME_AND_COLON)
    name = next(
        (match["name"].strip('"“”* ') for shape in shapes if (match := shape.fullmatch(masked))), None
    )
    if name and TO_EVERYONE.match(name):
        name = None
    elif name and meaning_of(name) == "code":
        # "My code is" is a label. Other words beside it may or may not be a name.
        name = "" if _LABEL.fullmatch(name) else None
    return _Line(number, text, codes, name)


def _require_no_other_name(coded: dict[int, _Line], names: dict[int, _Line], spare: dict[int, _Line]) -> None:
    """A title, a remark and a student with no code all look like names, so no line may be left over."""
    if 0 in coded and not coded[0].name and 2 in names:
        raise _ambiguous(coded[0], names[2], None)
    for at, line in spare.items():
        if at + 1 in coded:
            raise _ambiguous(coded[at + 1], line, coded[at + 1])
        if nearest := next((each for each in (at + 2, at - 1) if each in names), None):
            raise _ambiguous(coded[nearest], *sorted((names[nearest], line)))
    for line in names.values():
        if not line.name or not _NAME_ALONE.fullmatch(line.text):
            raise _unknown_shape(line)
    # The only name above a code, at the top of the list, may be its title.
    if list(names) == [1] and len(coded) > 2:
        raise _ambiguous(coded[1], names[1], None)


def _unknown_shape(line: _Line) -> ParseError:
    return ParseError(
        f"Line {line.number}, {quote(line.text)}, is not in a known shape of chat or list, so its sender "
        f"could be misread. {_ADVICE}"
    )


def _ambiguous(line: _Line, one: _Line, other: _Line | None) -> ParseError:
    first, second = (
        f"{quote(each.name or each.text)} (line {each.number})" if each else "someone who gave no name"
        for each in (one, other)
    )
    return ParseError(f"The code on line {line.number} could belong to {first} or to {second}. {_ADVICE}")
