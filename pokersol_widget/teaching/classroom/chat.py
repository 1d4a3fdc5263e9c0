"""Finding who sent each code in a chat, or in a list that someone typed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...engine.errors import ParseError, quote
from .answers import Answer, Answers, find_codes, is_only_a_code, name_key
from .senders import HEAD, STAMP, Line, Turn, Turns, sender_first, time_first

#: Zoom and Teams repeat the message that is answered.
_QUOTATION = re.compile(r'(?i)^(?:replying to|reacted to) ["“]?[^"”]*?(?:["”]|\.\.\.|…)|^begin quote,.*')
_LEAD = re.compile(rf"(?i)^(?:(?:[\-*•>]|\d{{1,4}}[.)]|{STAMP}(?: -)?) |\[{STAMP}\]|name ?[:：] ?)")
_PATTER = re.compile(r"(?i)\b(?:here is |here['’]s )?(?:my )?(?:result )?code\b|\bhere(?: is|['’]s) mine\b")
_LOOSE_MARKS = re.compile(r"(?:^| )[ \-–—>'‘’(\[<.=]+$|^[)\]>'’.]* ?[\-–—]* ")
_ROUND_A_NAME = ' :：,;|="“”`*→'


class _Message(NamedTuple):
    row: int
    sender: str
    text: str


class Chat:
    """Lines of text that hold at least one code."""

    def __init__(self, lines: list[tuple[int, str]]) -> None:
        self._lines = [
            Line(number, " ".join(text.split()), len(text) - len(text.lstrip()))
            for number, text in lines
            if text.replace("`", "").strip()
        ]
        coded = [line.text for line in self._lines if find_codes(line.text)]
        opened = time_first(self._lines)
        # A chat has one style, so a line in the other is only a message that looks like it.
        self._turns = max(opened, sender_first(self._lines), key=_senders)
        marks = _senders(self._turns)
        # One line that ends in a time may be only the title of a list.
        is_sure = self._turns is opened or marks > 1 or is_only_a_code(coded[0])
        #: Whether the senders come with times, as they do in a paste and do not in a typed list.
        self.is_timed = is_sure and marks > 0 and 2 * marks >= len(coded)

    def answers(self) -> Answers:
        """Each code with its sender, and a fault for each sender who gave none."""
        messages = list(self._timed() if self.is_timed else self._typed())
        coded = [(message, find_codes(_QUOTATION.sub("", message.text))) for message in messages]
        heard = {name_key(message.sender) for message, found in coded if found} - {""}
        is_named = bool(heard)
        answers = []
        for (row, sender, text), found in coded:
            answers += [Answer(row, sender if is_named else f"Row {row}", each.code) for each in found]
            if not found and name_key(sender) not in heard:
                fault = (
                    "This sender gave no code." if self.is_timed else f"There is no code in {quote(text)}."
                )
                answers.append(Answer(row, sender, fault=fault))
                heard |= {name_key(sender)} - {""}
        if not is_named:
            return Answers(answers, "No names were found, so each code goes by its line.")
        if self.is_timed:
            return Answers(_echoes_last(answers), "Read as a chat, with each code under its sender's name.")
        return Answers(answers, "Read as a list, with each name beside its code or above it.")

    def _timed(self) -> Iterator[_Message]:
        sender = ""
        for at, line in enumerate(self._lines):
            turn = self._turns.get(at, Turn(text=line.text))
            sender = turn.sender or sender
            if sender or find_codes(turn.text):
                yield _Message(line.number, sender, turn.text)

    def _typed(self) -> Iterator[_Message]:
        bare = [is_only_a_code(line.text) for line in self._lines]
        self._require_names_first(bare)
        # Where most names are above their codes, words after a code are a remark.
        names_are_above = 2 * sum(bare) >= sum(bool(find_codes(line.text)) for line in self._lines)
        above: _Message | None = None
        for row, text, _ in self._lines:
            sent = list(_named_codes(row, text, may_follow=not (above and names_are_above)))
            if above and sent and not sent[0].sender:
                sent = [message._replace(sender=message.sender or above.sender) for message in sent]
            elif above:
                yield above
            yield from sent
            above = None if sent else _Message(row, _typed_name(text), text)
        if above:
            yield above

    def _require_names_first(self, bare: list[bool]) -> None:
        last = self._lines[-1].text
        if all(bare[::2]) and not any(bare[1::2]) and not find_codes(last):
            raise ParseError(
                f"The first line is a code and the last is {quote(last)}, so each name could belong to "
                "the code above it or the one below. Put each name before its code."
            )


def _senders(turns: Turns) -> int:
    return sum(bool(turn.sender) for turn in turns.values())


def _named_codes(row: int, text: str, *, may_follow: bool) -> Iterator[_Message]:
    """The codes on a typed line. The names come before their codes if the first does, and otherwise after."""
    found = find_codes(text)
    starts, ends = [0, *(each.end for each in found)], [*(each.start for each in found), len(text)]
    names = [_typed_name(text[start:end]) for start, end in zip(starts, ends, strict=True)]
    sender = ""
    for each, name in zip(found, names[1:] if may_follow and not names[0] else names, strict=False):
        sender = name or sender
        yield _Message(row, sender, each.code)


def _typed_name(text: str) -> str:
    speaker = re.split(r"[:：](?!\d)", _LEAD.sub("", text[:HEAD]))[0]
    return _LOOSE_MARKS.sub("", _PATTER.split(speaker)[0].rstrip(_ROUND_A_NAME)).strip(_ROUND_A_NAME)


def _echoes_last(answers: list[Answer]) -> list[Answer]:
    """Put last each code that someone sent before, so that a quotation cannot displace a sender's own."""
    first_sent: dict[str, Answer] = {}
    return sorted(
        answers, key=lambda answer: first_sent.setdefault(answer.code.upper(), answer) is not answer
    )
