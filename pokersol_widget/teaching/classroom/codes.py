"""Spotting a code of any kind among other words."""

import re
from typing import NamedTuple

from ...engine.formats.checked_code import ALPHABET, PREFIX, SHORTEST, contents_if_valid

_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_LONG_WORD = re.compile(r"[A-Za-z0-9]{12,}")
_NEXT_PIECE = re.compile(r"[\s\-\u200c\u200d]{1,4}[A-Za-z0-9]+")
_CAPITALS = re.compile(rf"{PREFIX.pattern}[{ALPHABET}]+")
_MOST_PIECES = 4


class Found(NamedTuple):
    """Something meant as a code, and where it is in its text."""

    code: str
    start: int
    end: int


def find_codes(text: str) -> list[Found]:
    """The words in a text that are meant as codes, mistyped ones too."""
    text = text if text.isascii() else text.translate(_NARROW)
    found: list[Found] = []
    for word in _LONG_WORD.finditer(text):
        if _looks_like_a_code(word[0]) and not (found and word.start() < found[-1].end):
            start, end = _extent(text, word)
            found.append(Found(text[start:end], start, end))
    return found


def is_only_a_code(text: str) -> bool:
    """Whether a text is one code, with at most quotes and punctuation round it."""
    found = find_codes(text)
    return len(found) == 1 and not re.search(r"[^\W_]", text[: found[0].start] + text[found[0].end :])


def name_in(code: str) -> str:
    """The name that a code holds. It is empty if there is none, or if the code is mistyped."""
    contents = contents_if_valid(code)
    return contents.name if contents else ""


def _looks_like_a_code(word: str) -> bool:
    # A student number such as PS2026001234 is no code.
    if PREFIX.match(word):
        return not word[3:].isdigit()
    # A code that has lost its start is still told from a link or a hash by its lack of vowels.
    return (
        len(word) > SHORTEST * 2 // 3
        and not word.isdigit()
        and len(set(word)) > 8
        and sum(character in ALPHABET for character in word.upper()) >= 0.9 * len(word)
    )


def _extent(text: str, word: re.Match[str]) -> tuple[int, int]:
    """Where a code is: it may be stuck to a word on either side, or broken by a space or a hyphen."""
    prefix = PREFIX.search(text, *word.span())
    start, ends = prefix.start() if prefix else word.start(), [word.end()]
    while len(ends) <= _MOST_PIECES and (piece := _NEXT_PIECE.match(text, ends[-1])):
        ends.append(piece.end())
    if (capitals := _CAPITALS.match(text, start)) and capitals.end() < word.end() - 1:
        ends.append(capitals.end())
    if (start, ends) == (word.start(), [word.end()]):
        return word.span()
    return next(((start, end) for end in ends if contents_if_valid(text[start:end])), word.span())
