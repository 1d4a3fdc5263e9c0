"""What every reader of typed text shares, and how text stands in for a value."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from ..wording import listed, number
from .errors import MissingKeyError, ParseError, PokerSolitaireError, quote

K = TypeVar("K")
V = TypeVar("V")

MAX_TEXT = 20_000
#: The quotation marks that people type round a name or a value.
QUOTES = "\"'`‘’“”„«»"

# Pasted text often holds characters that do not show: byte order marks, zero-width marks and emoji selectors.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufe0e\ufe0f"))


def require_text(text: object, what: str) -> str:
    """Refuse anything but a string of a sensible length."""
    if not isinstance(text, str):
        raise ParseError(f"Cannot read {quote(text)} as {what}: it is not text.")
    if len(text) > MAX_TEXT:
        raise ParseError(
            f"Cannot read {quote(text)} as {what}: it has {number(len(text))} characters "
            f"and the limit is {number(MAX_TEXT)}."
        )
    return text


def tidy(text: object, what: str) -> str:
    """Drop invisible characters and make wide letters and odd spaces plain."""
    return unicodedata.normalize("NFKC", require_text(text, what).translate(_INVISIBLE))


class TextValue:
    """A value that equals its canonical text, so that ``"C3" in position.legal`` means what it says."""

    __slots__ = ()
    _text: str

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def __hash__(self) -> int:
        return hash(self._text)

    def __eq__(self, other: object) -> bool:
        if type(other) is type(self):
            return self._text == other._text
        return self._text == other if isinstance(other, str) else NotImplemented


class Keyed(Mapping[K, V], Generic[K, V]):
    """A read-only dict whose keys may also be given as text, in any spelling that ``parse`` reads."""

    __slots__ = ("_items", "_parse")

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]], parse: Callable[[Any], K]) -> None:
        self._items = dict(items)
        self._parse = parse

    def __getitem__(self, key: K | str) -> V:
        try:
            return self._items[key]  # type: ignore[index]
        except KeyError:
            pass
        try:
            return self._items[self._parse(key)]
        except PokerSolitaireError as error:
            raise MissingKeyError(str(error)) from None
        except KeyError:
            raise MissingKeyError(
                f"There is no {quote(key)} here. There is {listed(self._items) or 'nothing'}."
            ) from None

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return repr({str(key): value for key, value in self._items.items()})
