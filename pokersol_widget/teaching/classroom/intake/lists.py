"""Pairing names with codes in what people type: a list, or one answer that holds both."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....engine.errors import ParseError, quote
from .codes import find_codes
from .senders import HEAD, STAMP, Line

_LABEL = re.compile(r"(?i)name ?[:：] ?")
_LEAD = re.compile(
    rf"(?i)^(?:(?:[\-*•>]|\d{{1,4}}[.)]|{STAMP}(?: -)?) |{STAMP}[,;]|\[{STAMP}\]|name ?[:：] ?)"
)
_PATTER = re.compile(r"(?i)\b(?:here is |here['’]s )?(?:my )?(?:result )?code\b|\bhere(?: is|['’]s) mine\b")
_LOOSE_MARKS = re.compile(r"(?:^| )[ \-–—>'‘’(\[<.=]+$|^[)\]>'’.]* ?[\-–—]* ")
_ROUND_A_NAME = ' :：,;|="“”`*→'
_SPEECH = re.compile(r"(?i)(?!name ?[:：]).+[:：] \S")


class Message(NamedTuple):
    row: int
    sender: str
    text: str


def named_codes(row: int, text: str, *, may_follow: bool = True) -> Iterator[Message]:
    """The codes on a typed line. The names come before their codes if the first does, and otherwise after."""
    found = find_codes(text)
    starts, ends = [0, *(each.end for each in found)], [*(each.start for each in found), len(text)]
    names = [_typed_name(text[start:end]) for start, end in zip(starts, ends, strict=True)]
    sender = ""
    for each, name in zip(found, names[1:] if may_follow and not names[0] else names, strict=False):
        sender = name or sender
        yield Message(row, sender, each.code)


def read_list(lines: list[Line]) -> Iterator[Message]:
    """Each code under the name beside it or above it, and each line that is left over."""
    coded: list[Line] = []
    # The lines with no code: gaps[n] are above the nth line of codes, and the last are below them all.
    gaps: list[list[Message]] = [[]]
    for line in lines:
        if find_codes(line.text):
            coded.append(line)
            gaps.append([])
        else:
            gaps[-1].append(Message(line.number, _typed_name(line.text), line.text))
    names = [[message for message in gap if message.sender] for gap in gaps]
    bare = [not next(named_codes(line.number, line.text)).sender for line in coded]
    # Where most names are above their codes, words after a code are a remark.
    names_are_above = 2 * sum(bare) >= len(coded)
    for at, line in enumerate(coded):
        above, below = names[at], names[at + 1]
        sent = list(named_codes(line.number, line.text, may_follow=not (above and names_are_above)))
        is_below_taken = at + 1 < len(coded) and (bare[at + 1] or names_are_above)
        if sent[0].sender:
            if above and names_are_above:
                raise _ambiguous(line, above[-1], sent[0])
            yield from gaps[at]
        elif above:
            if not _LABEL.match(above[-1].text):
                _require_one_name(line, above, [] if is_below_taken else below)
                # The only name above a code, at the top of the list, may be its title.
                if at == 0 and len(coded) > 2 and not any(map(all, zip(bare[1:], names[1:], strict=False))):
                    raise _ambiguous(line, above[-1], None)
            yield from (message for message in gaps[at] if message.row < above[-1].row)
            sent = [message._replace(sender=message.sender or above[-1].sender) for message in sent]
        elif below and (at == 0 or not is_below_taken):
            raise _ambiguous(line, below[0], None)
        else:
            yield from gaps[at]
        yield from sent
    yield from gaps[-1]


def _require_one_name(line: Line, above: list[Message], spare_below: list[Message]) -> None:
    """A title, a remark and a student with no code all look like names, so a spare line is a doubt."""
    if len(above) > 1:
        raise _ambiguous(line, above[-2], above[-1])
    if spare_below and not _SPEECH.match(spare_below[0].text[:HEAD]):
        raise _ambiguous(line, above[-1], spare_below[0])


def _ambiguous(line: Line, one: Message, other: Message | None) -> ParseError:
    first, second = (
        f"{quote(each.sender)} (line {each.row})" if each else "someone who gave no name"
        for each in (one, other)
    )
    return ParseError(
        f"The code on line {line.number} could belong to {first} or to {second}. Put each name on its "
        "code's line, as in 'Ada: PS1…', or keep just one line, the name, above each code."
    )


def _typed_name(text: str) -> str:
    speaker = re.split(r"[:：](?!\d)", _LEAD.sub("", text[:HEAD]))[0]
    return _LOOSE_MARKS.sub("", _PATTER.split(speaker)[0].rstrip(_ROUND_A_NAME)).strip(_ROUND_A_NAME)
