"""Finding who sent each code in a chat."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ....engine.errors import ParseError, quote
from .codes import find_codes, is_only_a_code
from .hand_ins import HandIn, HandIns, name_key
from .shapes import NAME_FIRST, SHAPES, STARTS_WITH_A_TIME, TO_EVERYONE, ZOOM_WINDOW

#: A sender and a time fit in this much of a line. Looking no further keeps long lines quick.
_HEAD = 200
#: A time further back than this many minutes is taken to be on a later day.
_SAME_SITTING = 180
#: Zoom and Teams repeat the message that is answered.
_QUOTATION = re.compile(r'(?i)^(?:replying to|reacted to) ["“]?[^"”]*?(?:["”]|\.\.\.|…)|^begin quote,.*')
_SENTENCE = re.compile(r"(?i).* (?:at|by|until|till|before|after|around|is|was|took|it|finished|done)")
_CLOCK = re.compile(r"(?i)(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)? ?(?P<half>[ap]\.? ?m)?")


class _Line(NamedTuple):
    number: int
    text: str
    indent: int


#: The lines that look like a sender's, by their index.
_Senders = dict[int, re.Match[str]]


def read_chat(text: list[str]) -> HandIns | None:
    """Each code with its sender, and a fault for each sender who gave none. None if the text is no chat."""
    lines = [
        _Line(number, re.sub(r"[^\S\t]+", " ", line).strip(), len(line) - len(line.lstrip()))
        for number, line in enumerate(text, start=1)
        if line.strip()
    ]
    senders = _find_senders(lines)
    coded = [line.text for line in lines if find_codes(line.text)]
    # One line that ends in a time may be only the title of a list.
    is_title = [found.re for found in senders.values()] == [NAME_FIRST] and not is_only_a_code(coded[0])
    if 2 * len(senders) < len(coded) or is_title:
        return None
    messages = list(_messages(lines, senders))
    heard = {name_key(sender) for _, sender, codes in messages if codes}
    if heard <= {""}:
        return None
    hand_ins = []
    for number, sender, codes in messages:
        hand_ins += [HandIn(number, sender, code) for code in codes]
        if sender and name_key(sender) not in heard:
            hand_ins.append(HandIn(number, sender, fault="This sender gave no code."))
            heard.add(name_key(sender))
    # A code that was sent before goes last, so that a quotation cannot displace the sender's own.
    first_sent: dict[str, HandIn] = {}
    hand_ins.sort(key=lambda each: first_sent.setdefault(each.code.upper(), each) is not each)
    return HandIns(hand_ins, "Read as a chat, with each code under its sender's name.")


def _find_senders(lines: list[_Line]) -> _Senders:
    senders: _Senders = {}
    free = 0
    for at, first in enumerate(lines):
        if at < free or is_only_a_code(first.text):
            continue
        head = "\n".join(line.text[:_HEAD] for line in lines[at : at + 4])
        found = next(filter(None, (shape.match(head) for shape in SHAPES)), None)
        is_sentence = found and found.re is NAME_FIRST and _SENTENCE.fullmatch(found["name"])
        if (
            found
            and not is_sentence
            and not find_codes(found["name"])
            and not TO_EVERYONE.match(found["name"])
        ):
            senders[at], free = found, at + 1 + found[0].count("\n")
    # Slack indents the time under a name. A sender's later messages have a time too, but not indented.
    indented = {
        at: lines[at + found[0].count("\n")].indent > lines[min(at + 2, len(lines) - 1)].indent
        for at, found in senders.items()
        if found[0].count("\n") == 1
    }
    later = {at for at in indented if not indented[at]} if any(indented.values()) else set()
    return {at: found for at, found in senders.items() if at not in later}


def _messages(lines: list[_Line], senders: _Senders) -> Iterator[tuple[int, str, list[str]]]:
    """Each line's number, its sender and its codes. The first sender's line sets the chat's shape."""
    first = next(iter(senders))
    shape = senders[first].re
    is_time_first = shape not in (NAME_FIRST, ZOOM_WINDOW)
    signs = _signs_of_a_message(senders) if shape is NAME_FIRST else {}
    sender, unsure = "", None
    for at, line in enumerate(lines):
        found, text = senders.get(at), line.text
        if found and found.re is shape and signs.get(at, 0) < 2:
            sender, unsure = found["name"].strip(), line if signs.get(at) else None
            text = text[found.end() :].strip()
        elif is_time_first:
            # This is a notice, or a sender in a shape that is not known. What follows is not the last sender's.
            if STARTS_WITH_A_TIME.match(text) and line.indent <= lines[first].indent:
                sender = ""
        elif found and found.re is not shape:
            sender = ""
        # Teams heads each message with a preview: its first words, "by" and the sender.
        if at + 1 in senders and text.endswith(f" by {senders[at + 1]['name']}"):
            continue
        codes = [each.code for each in find_codes(_QUOTATION.sub("", text))]
        if unsure and codes:
            marked = f"{sender} — {unsure.text.removeprefix(sender).lstrip(', ')}"
            raise ParseError(
                f"Line {unsure.number}, {quote(unsure.text)}, could be a sender or a message that ends "
                f"in a time. Delete it if it is a message, or put a dash after the name: {quote(marked)}."
            )
        yield line.number, sender, codes


def _signs_of_a_message(senders: _Senders) -> dict[int, int]:
    """How many signs each line such as "got here 10:05" gives of being a message. One leaves it unsure.

    One sign is a style unlike most senders'. The other is a place straight after a sender, or an earlier time.
    """
    named = {at: found for at, found in senders.items() if found.re is NAME_FIRST}
    styles = Counter(map(_style, named.values()))
    [(usual, _)] = styles.most_common(1)
    signs: dict[int, int] = {}
    last = next(iter(named))
    for at, found in list(named.items())[1:]:
        if found["joint"] in ("", " ", ", ") and found["stamp"][0].isalnum():
            joint, hours = _style(found)
            is_odd = joint != usual[0] or {hours, usual[1]} == {12, 24}
            is_next = at == last + 1 + named[last][0].count("\n") and not named[last][0].endswith(" ")
            signs[at] = is_odd + (is_next or _is_earlier(found["stamp"], named[last]["stamp"]))
            # Where two styles are as common as each other, neither shows what a message looks like.
            signs[at] = min(signs[at], 1 + (styles[usual] > styles[joint, hours]))
        last = last if signs.get(at) == 2 else at
    return signs


def _style(found: re.Match[str]) -> tuple[str, int | None]:
    """What comes before a sender's time, and the hours on its clock."""
    clock = _CLOCK.search(found["stamp"])
    return found["joint"], (12 if clock["half"] else 24) if clock else None


def _is_earlier(stamp: str, other: str) -> bool:
    clocks = [clock for each in (stamp, other) if (clock := _CLOCK.match(each))]
    minutes = [60 * int(clock["hour"]) + int(clock["minute"]) for clock in clocks]
    return len(minutes) == 2 and 0 < (minutes[1] - minutes[0]) % (12 * 60) < _SAME_SITTING
