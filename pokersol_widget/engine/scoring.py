"""Point tables."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any, TypeAlias

from .errors import MissingKeyError, ParseError, PokerSolitaireError, quote
from .hands import HANDS, Hand, HandLike
from .text import TextValue, tidy

MAX_POINTS = 1_000_000

_NAMED: dict[str, tuple[int, ...]] = {
    "american": (0, 2, 5, 10, 15, 20, 25, 50, 75, 100),
    "english": (0, 1, 3, 6, 12, 5, 10, 16, 30, 50),
    "british": (0, 1, 3, 6, 12, 5, 10, 16, 30, 30),
}
_NAME_OF = {points: name for name, points in _NAMED.items()}
#: What ``repr``, or a heading, puts round a table's text.
_WRAPPING = re.compile(r"""^(?:ps\.)?scoring(?:\.parse)?\(['"]?(.*?)['"]?\)$|^(\w+) table$""", re.DOTALL)
_ENTRY = re.compile(r"[\s,;]*([^=:,;]+)[=:]\s*([+\-−]?\d{1,12})(?![\d.]|,\d{3}\b)[\s,;]*")


class Scoring(TextValue, Mapping[Hand, int]):
    """The points for each hand. A hand that is not named scores 0.

    >>> Scoring(pair=1, flush=4)["flush"], ENGLISH.replace(straight=30)["straight"]
    (4, 30)
    >>> Scoring("english") == ENGLISH, Scoring({"pair": 1})
    (True, Scoring(pair=1))
    """

    __slots__ = ("_points", "_text")

    def __init__(self, table: ScoringLike | None = None, /, **points: int) -> None:
        by_hand = ({} if table is None else dict(Scoring.parse(table))) | _by_hand(points)
        self._points = tuple(by_hand.get(hand, 0) for hand in HANDS)
        entries = ", ".join(f"{hand}={value}" for hand, value in self.items() if value)
        self._text = _NAME_OF.get(self._points, entries or "pair=0")

    @staticmethod
    def parse(table: ScoringLike) -> Scoring:
        """Read a table's name, a dict of points, or text such as ``"pair=1, flush=4"``."""
        if isinstance(table, Scoring):
            return table
        if isinstance(table, Mapping):
            return Scoring(**{str(hand): value for hand, value in _by_hand(table).items()})
        text = _WRAPPING.sub(r"\1\2", tidy(table, "a point table").strip().lower())
        if text in TABLES:
            return TABLES[text]
        points: dict[str, int] = {}
        at = 0
        while entry := _ENTRY.match(text, at):
            hand = str(Hand.parse(entry[1]))
            if hand in points:
                raise ParseError(f"{quote(table)} gives points for {hand} twice. Keep one.")
            points[hand] = int(entry[2].replace("−", "-"))
            at = entry.end()
        if not points or at < len(text):
            raise ParseError(
                f"{quote(table)} is not a point table. Use 'american', 'english', 'british', "
                "or whole points by hand, as in 'pair=1, flush=4'."
            )
        return Scoring(**points)

    @property
    def points(self) -> tuple[int, ...]:
        """The ten hands' points, in the order of ``Hand``."""
        return self._points

    @property
    def name(self) -> str:
        """One of "american", "english", "british" and "custom", going by the points."""
        return _NAME_OF.get(self._points, "custom")

    @property
    def label(self) -> str:
        """The name as a sentence has it: "American" or "custom"."""
        return self.name if self.name == "custom" else self.title

    @property
    def title(self) -> str:
        """The name as a heading has it: "American" or "Custom"."""
        return self.name.capitalize()

    def replace(self, **points: int) -> Scoring:
        """A new table, with these hands' points changed."""
        return Scoring(self, **points)

    def __getitem__(self, hand: HandLike) -> int:
        try:
            return self._points[Hand.parse(hand).index]
        except ParseError as error:
            raise MissingKeyError(str(error)) from None

    def __iter__(self) -> Iterator[Hand]:
        return iter(HANDS)

    def __len__(self) -> int:
        return len(HANDS)

    def __repr__(self) -> str:
        return f"Scoring({self})" if self.name == "custom" else f"Scoring.parse({self.name!r})"

    def _repr_html_(self) -> str:
        from ..views.html import table

        rows = [(hand.label.capitalize(), self[hand]) for hand in reversed(HANDS)]
        return table(["Hand", "Points"], rows, caption=f"{self.title} table")


ScoringLike: TypeAlias = Scoring | str | Mapping[Any, int]


def _is_whole(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0


def _by_hand(points: Mapping[Any, Any]) -> dict[Hand, int]:
    checked: dict[Hand, int] = {}
    for name, value in points.items():
        hand = Hand.parse(name)
        if hand in checked:
            raise PokerSolitaireError(f"{quote(name)} gives points for {hand.label} a second time. Keep one.")
        if not _is_whole(value) or abs(value) > MAX_POINTS:
            raise PokerSolitaireError(
                f"Points for {hand.label} cannot be {quote(value)}. "
                f"Use a whole number from {-MAX_POINTS:,} to {MAX_POINTS:,}."
            )
        checked[hand] = int(value)
    return checked


TABLES = {name: Scoring(**dict(zip(map(str, HANDS), points, strict=True))) for name, points in _NAMED.items()}
AMERICAN = TABLES["american"]
ENGLISH = TABLES["english"]
