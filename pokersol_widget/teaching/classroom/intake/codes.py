"""Spotting a code among other words."""

import re
from typing import NamedTuple

from ....engine.formats.checked_code import ALPHABET, SHORTEST, sound_contents

_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_LONG_WORD = re.compile(r"[A-Za-z0-9]{12,}")
_PREFIXED = re.compile(r"PS\d", re.IGNORECASE)
_NEXT_PIECE = re.compile(r"[\s\-\u200c\u200d]{1,4}[A-Za-z0-9]{1,120}")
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
            end = _end_of_code(text, word)
            found.append(Found(text[word.start() : end], word.start(), end))
    return found


def is_only_a_code(text: str) -> bool:
    """Whether a text is one code, with at most quotes and punctuation round it."""
    found = find_codes(text)
    return len(found) == 1 and not re.search(r"[^\W_]", text[: found[0].start] + text[found[0].end :])


def _looks_like_a_code(word: str) -> bool:
    if _PREFIXED.match(word):
        return True
    # A code that has lost its start is still told from a link or a hash by its lack of vowels.
    return (
        len(word) > SHORTEST * 2 // 3
        and not word.isdigit()
        and len(set(word)) > 8
        and sum(character in ALPHABET for character in word.upper()) >= 0.9 * len(word)
    )


def _end_of_code(text: str, word: re.Match[str]) -> int:
    """Where a code ends, which is past the word if a space or a hyphen has broken it."""
    end = word.end()
    for _ in range(_MOST_PIECES):
        piece = _NEXT_PIECE.match(text, end)
        if piece is None:
            break
        end = piece.end()
        if end - word.start() >= SHORTEST and sound_contents(text[word.start() : end]):
            return end
    return word.end()
