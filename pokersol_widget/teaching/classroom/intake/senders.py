"""How chat programs mark the sender of a message."""

import re
from collections import Counter
from typing import NamedTuple, TypeAlias

from .codes import find_codes, is_only_a_code

#: A sender and a time fit in this much of a line. Looking no further keeps long lines quick.
HEAD = 200

_TIME = (
    r"(?:上午|下午|午前|午後|오전 |오후 )?(?:[01]?\d|2[0-3])[:.][0-5]\d(?:[:.]\d\d)?"
    r"(?: ?[ap]\.? ?m\b\.?| uhr)?"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"(?:today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_WEEKDAY = r"(?-i:Mon|Tue|Wed|Thu|Fri|Sat|Sun)"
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
    # WhatsApp on Android, and the chat of a Zoom recording
    _pattern(rf"{_WHEN}(?: -|(?<=:\d\d:\d\d)) (?P<name>[^:,;]+?(?:, [^:,;]+?)?) ?:(?= |$)"),
    _pattern(rf"\[{_WHEN}\] (?P<name>[^:]+)$"),  # Teams
)
#: Slack, Discord, Telegram and Zoom's window put the sender first, then the time.
_BANNER = _pattern(
    r"(?P<name>.+?)(?P<joint> [—–•·] \D{0,20}?|,? (?:- )?|(?<=[^\d\s:./\-\[(])(?=\d))(?!\d\d?\.\d\d$)"
    rf"(?P<stamp>(?:(?<=, ){_WEEKDAY} )?{STAMP}|(?:(?<=, )|(?<=— ))(?:now|\d+ (?:mins?|hrs?)))"
    r"(?:,? \(?edited\)?)?:?"
)
#: Discord puts a sender's role and a dash between the name and the time.
_ROLE = r"role icon, [^—]*"
_LONE_TIME = _pattern(rf"(?:(?:{_ROLE})?[—–] )?(?:{_WEEKDAY} )?(?:{STAMP}|{_DAY})(?: \(?edited\)?)?")
_ORNAMENT = _pattern(rf"[—–•·]|{_ROLE}|(?: ?:[\w+\-]+:)+")
_CLOCK = _pattern(r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)? ?(?:(?P<half>[ap])\.? ?m)?")
_ADDRESSED = _pattern(rf"(?:from )?(?P<name>.+?){_AUDIENCE}")
_SENTENCE = _pattern(r".* (?:at|by|until|till|before|after|around|is|was|took|it|finished|done)")
_STATUS = _pattern(rf"(?: ?:[\w+\-]+:)+$| ?{_ROLE}$")
#: A time further back than this many minutes is taken to be on a later day.
_SAME_SITTING = 180


class Line(NamedTuple):
    number: int
    #: The line with its runs of white space made single spaces.
    text: str
    indent: int


class Turn(NamedTuple):
    """A line that is not all message: who starts to speak there, if anyone, and the rest of it."""

    sender: str = ""
    text: str = ""
    #: What parts the sender from the time, and the time, where the sender comes first.
    joint: str = ""
    stamp: str = ""
    #: Whether the line may be only a message that ends in a time.
    is_unsure: bool = False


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
        if lines[at].indent > lines[at + 1].indent
        or re.search("[A-Za-z—]", lines[at].text)
        or lines[at - 1].text == "—"
    ]
    has_banners = len(named) > len(times) // 4 and (len(named) > 1 or min(named) < min(times, default=0))
    for at in dressed if dressed or has_banners else times:
        above = at - 1
        while above > 0 and _ORNAMENT.fullmatch(lines[above].text[:HEAD]):
            above -= 1
        is_free = above >= 0 and above not in turns and not find_codes(lines[above].text)
        if is_free and not lines[at].text.startswith("["):
            named.setdefault(above, Turn(_sender(lines[above].text), joint="\n", stamp=lines[at].text))
            turns |= dict.fromkeys(range(above + 1, at), Turn())
    for at, turn in _without_messages(named, turns).items():
        turns[at] = turn
        # Teams heads each message with a preview: its first words, "by" and the sender.
        if at and lines[at - 1].text.endswith(f" by {turn.sender}"):
            turns[at - 1] = Turn()
    return turns


def _without_messages(named: Turns, silent: Turns) -> Turns:
    """Weed out the messages that end in a time, as "got here 10:05" does.

    One sign is a style unlike the other senders'. Another is a place straight after a sender, or a time
    before that sender's. A line with both is a message, and a line with one is in doubt.
    """
    styles = Counter(map(_style, named.values()))
    kept: Turns = {}
    for at, turn in sorted(named.items()):
        kept_turn = turn
        if kept and turn.joint in ("", " ", ", ") and turn.stamp[:1].isalnum():
            last = next(reversed(kept))
            usual, count = styles.most_common(1)[0]
            # "5 min" stands beside either kind of clock.
            is_odd = turn.joint != usual[0] or {_style(turn)[1], usual[1]} == {12, 24}
            is_next = not kept[last].text and all(between in silent for between in range(last + 1, at))
            is_misplaced = is_next or _is_earlier(turn.stamp, kept[last].stamp)
            if is_odd and is_misplaced and count > styles[_style(turn)]:
                continue
            kept_turn = turn._replace(is_unsure=is_odd or is_misplaced)
        kept[at] = kept_turn
    return kept


def _style(turn: Turn) -> tuple[str, int | None]:
    """What comes before a sender's time, and the hours on its clock."""
    clock = _CLOCK.search(turn.stamp)
    return turn.joint, (12 if clock["half"] else 24) if clock else None


def _is_earlier(stamp: str, other: str) -> bool:
    clocks = [clock for each in (stamp, other) if (clock := _CLOCK.match(each))]
    minutes = [60 * int(clock["hour"]) + int(clock["minute"]) for clock in clocks]
    return len(minutes) == 2 and 0 < (minutes[1] - minutes[0]) % (12 * 60) < _SAME_SITTING


def _banner(line: str) -> Turn | None:
    if len(line) > HEAD or _LONE_TIME.fullmatch(line):
        return None
    head, _, last = line.rpartition(" ")
    banner, text = (head, last) if is_only_a_code(last) else (line, "")
    found = _BANNER.fullmatch(banner) or _ADDRESSED.fullmatch(banner.removesuffix(":"))
    if not found or _LONE_TIME.fullmatch(banner) or find_codes(banner) or _SENTENCE.fullmatch(found["name"]):
        return None
    if _ADDRESSED.fullmatch(found["name"]) or found.re is _ADDRESSED:
        return Turn(_sender(found["name"]), text, joint=" to ")
    return Turn(_sender(found["name"]), text, found["joint"], found["stamp"])


def _sender(text: str) -> str:
    name = _STATUS.sub("", text[:HEAD]).removesuffix(":")
    addressed = _ADDRESSED.fullmatch(name)
    return addressed["name"] if addressed else name
