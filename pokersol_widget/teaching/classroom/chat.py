"""Finding who sent each code in a chat, or in a list that someone typed."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from ...engine.errors import ParseError, quote
from .answers import Answer, find_codes, is_only_a_code, name_key

# A sender and a time fit in this much of a line. Looking no further keeps long lines quick.
_HEAD = 200

_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]\.? ?m\b\.?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"(?:today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_DATE = (
    r"(?:\d{1,4}[/.\-]\d{1,2}(?:[/.\-]\d{1,4})?\.?"
    rf"|{_MONTH} \d{{1,2}}(?:st|nd|rd|th)?(?:,? \d{{4}})?|\d{{1,2}} {_MONTH}(?: \d{{4}})?|{_DAY})"
)
_WHEN = rf"(?:{_DATE},? (?:at )?)?{_TIME}(?:,? {_DATE})?"
_STAMP = rf"(?:[\[(]{_WHEN}[\])]|{_WHEN})"
_AUDIENCE = r" to (?:everyone|me|all panelists|hosts? and panelists|.*\((?:direct message|privately)\))"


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
#: Slack, Discord, Telegram and Zoom's window put the sender and then the time on a line of their own.
_BANNER = _pattern(rf"(?P<name>.+?),? (?:[—–\-•·] )?{_STAMP}(?: \(?edited\)?)?")
_LONE_TIME = _pattern(rf"(?:[—–] )?{_STAMP}(?: \(?edited\)?)?")
_ADDRESSED = _pattern(rf"(?:from )?(?P<name>.+?){_AUDIENCE}")
_SENTENCE = _pattern(r".*\b(?:at|by|until|till|before|after|around|is|it's)")
_STATUS = _pattern(r"(?: ?:[\w+\-]+:)+$")
#: Zoom repeats the start of the message that is answered.
_QUOTATION = _pattern(r'(?:replying to|reacted to|reaction from) ["“][^"”]*["”]')

_BULLET = re.compile(r"^(?:[\-*•>]|\d{1,4}[.)]) ")
_LABEL = _pattern(r"^name ?[:：] ?")
_PATTER = _pattern(r"\b(?:(?:here is|here's) )?(?:my )?(?:result )?code\b(?: is)?|\bhere is mine\b")
_ROUND_A_NAME = ' :：,;|="“”`*→'


class _Line(NamedTuple):
    number: int
    #: The line with its runs of white space made single spaces.
    text: str
    indent: int


class _Message(NamedTuple):
    number: int
    sender: str
    text: str


#: By the index of a line that is not all message: who starts to speak there, if anyone, and the rest of it.
_Turns: TypeAlias = dict[int, tuple[str, str]]


class Chat:
    """Lines of text that hold at least one code, with the senders that the chat's program has marked."""

    def __init__(self, lines: list[tuple[int, str]]) -> None:
        self._lines = [
            _Line(number, " ".join(text.split()), len(text) - len(text.lstrip()))
            for number, text in lines
            if text.strip()
        ]
        coded = [line.text for line in self._lines if find_codes(line.text)]
        openers, banners = _openers(self._lines), _banners(self._lines)
        # A chat has one style, so a line in the other is only a message that looks like it.
        self._turns = max(openers, banners, key=_senders)
        marks = _senders(self._turns)
        # One line that ends in a time may be only the title of a list.
        is_sure = self._turns is openers or marks > 1 or is_only_a_code(coded[0])
        #: Whether the senders come with times, as they do in a paste and do not in a typed list.
        self.is_timed = is_sure and marks > 0 and 2 * marks >= len(coded)

    def answers(self) -> Iterator[Answer]:
        """Each code with its sender, and a fault for each sender who gave none."""
        messages = list(self._timed() if self.is_timed else self._typed())
        coded = [(message, find_codes(_QUOTATION.sub("", message.text))) for message in messages]
        heard = {name_key(message.sender) for message, found in coded if found} - {""}
        nameless = not heard
        for (number, sender, text), found in coded:
            for code, _, _ in found:
                yield Answer(number, f"Row {number}" if nameless else sender, code)
            if not found and name_key(sender) not in heard:
                yield Answer(number, sender, fault=f"There is no code in {quote(text or sender)}.")
                heard |= {name_key(sender)} - {""}

    def _timed(self) -> Iterator[_Message]:
        sender = ""
        for at, line in enumerate(self._lines):
            name, text = self._turns.get(at, ("", line.text))
            sender = name or sender
            if text and (sender or find_codes(text)):
                yield _Message(line.number, sender, text)

    def _typed(self) -> Iterator[_Message]:
        """A list with each name beside its code, or on the line above it."""
        self._require_names_first()
        above: _Message | None = None
        for number, line, _ in self._lines:
            text = _LABEL.sub("", _BULLET.sub("", line))
            found = find_codes(text)
            if not found:
                if above:
                    yield above
                above = _Message(number, _typed_name(text), text)
                continue
            name = _typed_name(text[: found[0].start]) or _typed_name(text[found[-1].end :])
            if above and name:
                yield above
            yield _Message(number, name or (above.sender if above else ""), text)
            above = None
        if above:
            yield above

    def _require_names_first(self) -> None:
        bare = [is_only_a_code(line.text) for line in self._lines]
        if len(bare) > 1 and all(bare[::2]) and not any(bare[1::2]) and not find_codes(self._lines[-1].text):
            raise ParseError(
                f"The first line is a code and the last is {quote(self._lines[-1].text)}, so each name could "
                "belong to the code above it or the one below. Put each name before its code."
            )


def _senders(turns: _Turns) -> int:
    return sum(bool(name) for name, _ in turns.values())


def _openers(lines: list[_Line]) -> _Turns:
    turns = {}
    for at, line in enumerate(lines):
        found = next(filter(None, (opener.match(line.text[:_HEAD]) for opener in _OPENERS)), None)
        if found and not find_codes(found["name"]):
            turns[at] = found["name"].lstrip("~ "), line.text[found.end() :].strip()
    return turns


def _banners(lines: list[_Line]) -> _Turns:
    names = {at: name for at, line in enumerate(lines) if (name := _banner(line.text))}
    times = [at for at, line in enumerate(lines[:-1]) if _LONE_TIME.fullmatch(line.text[:_HEAD])]
    turns = dict.fromkeys(times, ("", ""))
    # Slack gives a sender's later messages a bare time with no name above it, so bare times
    # follow a name only in a chat that has no other kind.
    dressed = [
        at
        for at in times
        if lines[at].indent > lines[at + 1].indent or re.search("[A-Za-z—]", lines[at].text)
    ]
    for at in dressed if dressed or len(names) > len(times) // 4 else times:
        above = at - 1 - bool(at > 1 and _STATUS.fullmatch(lines[at - 1].text[:_HEAD]))
        is_follow_up = lines[at].text.startswith("[") and above not in names
        if above >= 0 and above not in turns and not is_follow_up and not find_codes(lines[above].text):
            names.setdefault(above, _sender(lines[above].text))
    for at, name in names.items():
        turns[at] = name, ""
        # Teams heads each message with a preview: its first words, "by" and the sender.
        if at and lines[at - 1].text.endswith(f" by {name}"):
            turns[at - 1] = "", ""
    return turns


def _banner(text: str) -> str:
    if len(text) > _HEAD or _LONE_TIME.fullmatch(text) or find_codes(text):
        return ""
    found = _BANNER.fullmatch(text) or _ADDRESSED.fullmatch(text.removesuffix(":"))
    return _sender(found["name"]) if found and not _SENTENCE.fullmatch(found["name"]) else ""


def _sender(text: str) -> str:
    name = _STATUS.sub("", text[:_HEAD]).removesuffix(":")
    addressed = _ADDRESSED.fullmatch(name)
    return addressed["name"] if addressed else name


def _typed_name(text: str) -> str:
    speaker = re.split("[:：](?!\\d)", re.sub(rf"(?i)^{_STAMP}(?: -)? ", "", text[:_HEAD]))[0]
    name = re.sub(r"(?:^| )[\-–—>'‘’(\[<.=]+(?= |$)|^[)\]>'’.]+ ", "", _PATTER.split(speaker)[0])
    return name.strip(_ROUND_A_NAME)
