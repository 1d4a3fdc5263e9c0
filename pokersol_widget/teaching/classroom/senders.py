"""How chat programs mark the sender of a message."""

import re
from typing import NamedTuple, TypeAlias

from .answers import find_codes, is_only_a_code

#: A sender and a time fit in this much of a line. Looking no further keeps long lines quick.
HEAD = 200

_TIME = (
    r"(?:上午|下午|午前|午後|오전 |오후 )?(?:[01]?\d|2[0-3])[:.][0-5]\d(?:[:.]\d\d)?"
    r"(?: ?[ap]\.? ?m\b\.?| uhr)?"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"(?:today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_DATE = (
    r"(?:\d{1,4}[/.\-]\d{1,2}(?:[/.\-]\d{1,4})?\.?"
    rf"|{_MONTH} \d{{1,2}}(?:st|nd|rd|th)?(?:,? \d{{4}})?|\d{{1,2}} {_MONTH}(?: \d{{4}})?|{_DAY})"
)
_WHEN = rf"(?:{_DATE},? (?:at )?)?{_TIME}(?:,? {_DATE})?"
_AGO = r"just now|\d+ ?(?:m|mins?|minutes?|h|hours?|days?) ago"
STAMP = rf"(?:[\[(]{_WHEN}[\])]|{_WHEN}|{_AGO})"
_AUDIENCE = r" to (?:(?-i:Everyone|Me)|all panelists|hosts? and panelists|.*\((?:direct message|privately)\))"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


#: Lines that open with the time and the sender, and may go on to the message.
_OPENERS = (
    _pattern(rf"{_WHEN} from (?P<name>[^:]+) to [^:]+:"),  # Zoom
    _pattern(rf"{_WHEN} from (?P<name>[^:]+?) ?:"),
    _pattern(rf"\[{_WHEN}\] (?P<name>[^:]+?) ?:(?= |$)"),  # WhatsApp on an iPhone
    _pattern(rf"{_WHEN} (?:- )?(?P<name>[^:,;]+?(?:, [^:,;]+?)?) ?:(?= |$)"),  # on Android; Zoom's recordings
    _pattern(rf"\[{_WHEN}\] (?P<name>[^:]+)$"),  # Teams
)
#: Slack, Discord, Telegram and Zoom's window put the sender first, then the time.
_BANNER = _pattern(
    rf"(?P<name>.+?)(?: [—–•·] \D{{0,20}}?|,? (?:- )?)(?!\d\d?\.\d\d$){STAMP}(?: \(?edited\)?)?:?"
)
_LONE_TIME = _pattern(rf"(?:[—–] )?(?:(?:mon|tue|wed|thu|fri|sat|sun) )?(?:{STAMP}|{_DAY})(?: \(?edited\)?)?")
_ADDRESSED = _pattern(rf"(?:from )?(?P<name>.+?){_AUDIENCE}")
_SENTENCE = _pattern(r".* (?:at|by|until|till|before|after|around|is|was|took|it|finished|done)")
_STATUS = _pattern(r"(?: ?:[\w+\-]+:)+$")


class Line(NamedTuple):
    number: int
    #: The line with its runs of white space made single spaces.
    text: str
    indent: int


class Turn(NamedTuple):
    """A line that is not all message: who starts to speak there, if anyone, and the rest of it."""

    sender: str = ""
    text: str = ""


#: By the index of the line.
Turns: TypeAlias = dict[int, Turn]


def time_first(lines: list[Line]) -> Turns:
    """The turns of a chat that gives the time and then the sender."""
    turns = {}
    for at, line in enumerate(lines):
        found = next(filter(None, (opener.match(line.text[:HEAD]) for opener in _OPENERS)), None)
        if found and not find_codes(found["name"]):
            turns[at] = Turn(found["name"].lstrip("~ "), line.text[found.end() :].strip())
    return turns


def sender_first(lines: list[Line]) -> Turns:
    """The turns of a chat that gives the sender and then the time, on one line or on two."""
    named = {at: turn for at, line in enumerate(lines) if (turn := _banner(line.text))}
    times = [at for at, line in enumerate(lines[:-1]) if _LONE_TIME.fullmatch(line.text[:HEAD])]
    turns = dict.fromkeys(times, Turn())
    # Slack gives a sender's later messages a bare or bracketed time with no name above it,
    # so a bare time follows a name only in a chat that has no other kind.
    dressed = [
        at
        for at in times
        if lines[at].indent > lines[at + 1].indent or re.search("[A-Za-z—]", lines[at].text)
    ]
    for at in dressed if dressed or len(named) > len(times) // 4 else times:
        above = at - 1 - bool(at > 1 and _STATUS.fullmatch(lines[at - 1].text[:HEAD]))
        is_free = above >= 0 and above not in turns and not find_codes(lines[above].text)
        if is_free and not lines[at].text.startswith("["):
            named.setdefault(above, Turn(_sender(lines[above].text)))
    for at, turn in named.items():
        turns[at] = turn
        # Teams heads each message with a preview: its first words, "by" and the sender.
        if at and lines[at - 1].text.endswith(f" by {turn.sender}"):
            turns[at - 1] = Turn()
    return turns


def _banner(line: str) -> Turn | None:
    if len(line) > HEAD or _LONE_TIME.fullmatch(line):
        return None
    head, _, last = line.rpartition(" ")
    banner, text = (head, last) if is_only_a_code(last) else (line, "")
    found = _BANNER.fullmatch(banner) or _ADDRESSED.fullmatch(banner.removesuffix(":"))
    if not found or _LONE_TIME.fullmatch(banner) or find_codes(banner) or _SENTENCE.fullmatch(found["name"]):
        return None
    return Turn(_sender(found["name"]), text)


def _sender(text: str) -> str:
    name = _STATUS.sub("", text[:HEAD]).removesuffix(":")
    addressed = _ADDRESSED.fullmatch(name)
    return addressed["name"] if addressed else name
