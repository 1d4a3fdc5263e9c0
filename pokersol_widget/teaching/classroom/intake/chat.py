"""Finding who sent each code in a chat, or in a list that someone typed."""

import re
from collections.abc import Iterator

from ....engine.errors import ParseError, quote
from .codes import find_codes, is_only_a_code
from .hand_ins import HandIn, HandIns, name_key
from .lists import Message, read_list
from .senders import Line, Turn, Turns, sender_first, time_first

#: Zoom and Teams repeat the message that is answered.
_QUOTATION = re.compile(r'(?i)^(?:replying to|reacted to) ["“]?[^"”]*?(?:["”]|\.\.\.|…)|^begin quote,.*')


class Chat:
    """Lines of text that hold at least one code."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = [
            Line(number, " ".join(text.split()), len(text) - len(text.lstrip()))
            for number, text in enumerate(lines, start=1)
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
        self.is_timed = is_sure and 2 * marks >= len(coded)

    def hand_ins(self) -> HandIns:
        """Each code with its sender, and a fault for each sender who gave none."""
        messages = list(self._timed() if self.is_timed else read_list(self._lines))
        coded = [(message, find_codes(_QUOTATION.sub("", message.text))) for message in messages]
        heard = {name_key(message.sender) for message, found in coded if found} - {""}
        is_named = bool(heard)
        hand_ins = []
        for (row, sender, text), found in coded:
            hand_ins += [HandIn(row, sender if is_named else f"Row {row}", each.code) for each in found]
            if not found and name_key(sender) not in heard:
                fault = (
                    "This sender gave no code." if self.is_timed else f"There is no code in {quote(text)}."
                )
                hand_ins.append(HandIn(row, sender, fault=fault))
                heard |= {name_key(sender)} - {""}
        if not is_named:
            return HandIns(hand_ins, "No names were found, so each code goes by its line.")
        if self.is_timed:
            return HandIns(_echoes_last(hand_ins), "Read as a chat, with each code under its sender's name.")
        return HandIns(hand_ins, "Read as a list, with each name beside its code or above it.")

    def _timed(self) -> Iterator[Message]:
        sender, unsure = "", None
        for at, line in enumerate(self._lines):
            turn = self._turns.get(at, Turn(text=line.text))
            if turn.sender:
                sender, unsure = turn.sender, line if turn.is_unsure else None
            if unsure and find_codes(turn.text):
                marked = f"{sender} — {unsure.text.removeprefix(sender).lstrip(', ')}"
                raise ParseError(
                    f"Line {unsure.number}, {quote(unsure.text)}, could be a sender or a message that ends "
                    f"in a time. Delete it if it is a message, or put a dash after the name: {quote(marked)}."
                )
            if sender or find_codes(turn.text):
                yield Message(line.number, sender, turn.text)


def _senders(turns: Turns) -> int:
    return sum(bool(turn.sender) for turn in turns.values())


def _echoes_last(hand_ins: list[HandIn]) -> list[HandIn]:
    """Put last each code that someone sent before, so that a quotation cannot displace a sender's own."""
    first_sent: dict[str, HandIn] = {}
    return sorted(
        hand_ins, key=lambda hand_in: first_sent.setdefault(hand_in.code.upper(), hand_in) is not hand_in
    )
