"""The editor's pages: the start of a chapter, a move of its game or of a variation, and the conclusion."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal

from ...engine.cards import Card
from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.position import Position
from ...engine.squares import Square
from ..lessons.content import Content, Note, Place
from ..lessons.moves import LessonMove

_FORK = r"(\d\d?)\.(\w\w)\.(\w\w):"
_NAME = re.compile(rf"(?:c(?P<chapter>[1-9]\d*):)?(?P<forks>(?:{_FORK})*)(?P<at>start|end|\d\d?)")


@dataclass(frozen=True)
class Page:
    """Its name is such as "start", "24", "c2:24" in chapter 2, or "23.9d.E3:24" in a variation from move 23."""

    place: Place = field(default_factory=Place)
    at: int | Literal["start", "end"] = "start"

    @staticmethod
    def parse(name: object) -> Page:
        found = _NAME.fullmatch(str(name))
        if found is None:
            raise ParseError(f"{quote(name)} is not a page of the editor.")
        forks = tuple(
            LessonMove(int(number), Card.parse(card), Square.parse(square))
            for number, card, square in re.findall(_FORK, found["forks"])
        )
        place, at = Place(int(found["chapter"] or 1) - 1, forks), found["at"]
        return (
            Page(place, "start") if at == "start" else Page(at="end") if at == "end" else Page(place, int(at))
        )

    def __str__(self) -> str:
        chapter = f"c{self.place.chapter + 1}:" if self.place.chapter else ""
        forks = "".join(f"{number}.{card}.{square}:" for number, card, square in self.place.forks)
        return f"{chapter}{forks}{self.at}"

    @property
    def number(self) -> int:
        if isinstance(self.at, str):
            raise PokerSolitaireError("Choose a move in the list first.")
        return self.at

    def note(self, content: Content) -> Note:
        return content.branch(self.place).note(self.number)

    def position(self, content: Content) -> Position:
        """The position before this page's move, or at the start or the end."""
        if self.at == "end":
            return content.chapters[-1].line.end
        line = content.branch(self.place).line
        return line.start if self.at == "start" else line.before(self.at)

    def nearest(self, content: Content) -> Page:
        """This page if the lesson has it, and otherwise the last one on the way to it."""
        if self.place.chapter >= len(content.chapters):
            return Page(Place(len(content.chapters) - 1))
        if isinstance(self.at, str):
            return self
        try:
            numbers = content.branch(self.place).numbers
        except PokerSolitaireError:
            return Page(self.place.parent, self.place.forks[-1].number).nearest(content)
        earlier = [number for number in numbers if number <= self.at]
        return Page(self.place, earlier[-1]) if earlier else Page(Place(self.place.chapter))
