"""What result codes and homework codes share: a prefix, one number in base 27, and a checksum.

docs/formats.md sets out the layout. js/src/homework/code.js writes the same, and shared cases test both.
"""

import re
import unicodedata
from typing import NamedTuple

from ...wording import counted
from ..errors import ParseError, PokerSolitaireError, quote
from ..text import tidy

GAME, NAMED_GAME, SEEN_GAME, HOMEWORK = "PS1", "PS2", "PS3", "PSH1"
#: How a code of any kind starts, even one from a later release.
PREFIX = re.compile(r"PSH?[0-9]", re.IGNORECASE)
# No vowels, so that a code spells no word for a chat to censor, and no 0, 1 or L to be misread.
ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
#: The most characters in a name.
MAX_NAME = 60
#: The fewest characters in a code.
SHORTEST = 58
#: Characters in pasted text that do not show. Joiners are not among them, since some scripts spell names with those.
INVISIBLE = re.compile("[\0\x1a\ufeff\u200b\u200e\u200f\u2060\u00ad\u202a-\u202e\u2066-\u2069]")

_BASE = len(ALPHABET)
_CHECK_LENGTH = 6
#: The largest prime that fits in the check characters. No change within five neighbouring
#: characters is a multiple of it, so every such slip is caught.
_MODULUS = 387_420_479
#: For each prefix, the digit that stands for it in the checksum, and the length of its longest code.
_FORMATS = {GAME: (1, 120), NAMED_GAME: (2, 520), HOMEWORK: (3, 17_000), SEEN_GAME: (4, 520)}


class Contents(NamedTuple):
    prefix: str
    #: Empty if the code holds no name.
    name: str
    number: int


def clean_name(name: object) -> str:
    """A student's name as a code holds it.

    >>> clean_name("  Ada\\n Lee ")
    'Ada Lee'
    """
    if not isinstance(name, str):
        raise PokerSolitaireError(
            f"{quote(name)} is not a name. Give it as text, such as 'Ada Lee' or '007'."
        )
    cleaned = " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", name)).split())
    if len(cleaned) > MAX_NAME:
        raise PokerSolitaireError(
            f"The name {quote(name)} has {counted(len(cleaned), 'character')}, and the limit is {MAX_NAME}."
        )
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in cleaned):
        raise PokerSolitaireError(
            f"The name {quote(name)} has a character that cannot be shown. Type it again."
        )
    return cleaned


def pack(prefix: str, name: str, number: int) -> str:
    """The code for a number and a clean name."""
    if prefix != GAME:
        encoded = name.encode("utf-8")
        number = number << 8 * (1 + len(encoded)) | int.from_bytes(bytes([len(encoded), *encoded]), "little")
    body = _spell(number, SHORTEST - len(prefix) - _CHECK_LENGTH)
    return prefix + body + _check(prefix, body)


def unpack(text: str, what: str = "a code") -> Contents:
    """What a code holds. Letter case, spaces and punctuation in or round it do not matter."""
    prefix, body = _checked(text, what)
    number = _value(body)
    if prefix == GAME:
        return Contents(prefix, "", number)
    number, length = divmod(number, 256)
    number, encoded = divmod(number, 256**length)
    try:
        return Contents(prefix, clean_name(encoded.to_bytes(length, "little").decode("utf-8")), number)
    except ValueError:
        raise ParseError(f"{quote(text)} does not hold a name that can be read. Copy it again.") from None


def contents_if_valid(text: str) -> Contents | None:
    """What a code holds, or None if it is mistyped or is no code."""
    try:
        return unpack(text)
    except ParseError:
        return None


def bare_code(text: str, what: str = "a code") -> str:
    """A code as it was written, before a paste changed its case or added spaces and punctuation."""
    return re.sub(r"[\W_]+", "", tidy(text, what)).upper()


def _checked(text: str, what: str) -> tuple[str, str]:
    code = bare_code(text, what)
    start = PREFIX.match(code)
    if start is None:
        raise ParseError(
            f"{quote(text)} is not {what}, which starts with PS and a digit or H. Copy it again."
        )
    prefix = start[0]
    if prefix not in _FORMATS:
        raise ParseError(
            f"{quote(text)} is mistyped, or is in format {prefix[-1]}, which this release cannot read. "
            "Copy it again, or upgrade pokersol_widget."
        )
    body, check = code[len(prefix) : -_CHECK_LENGTH], code[-_CHECK_LENGTH:]
    if len(code) < SHORTEST:
        cause = f"it has {counted(len(code), 'character')}, and a code has at least {SHORTEST}"
    elif len(code) > _FORMATS[prefix][1]:
        cause = f"it has {counted(len(code), 'character')}, which is more than any code of its kind has"
    elif strays := [character for character in body + check if character not in ALPHABET]:
        cause = f"no code has {strays[0]!r} after its {prefix}"
    elif check != _check(prefix, body):
        cause = "a character is wrong or missing, so its checksum does not match"
    else:
        return prefix, body
    raise ParseError(f"The code {quote(text)} is mistyped: {cause}. Copy it again.")


def _check(prefix: str, body: str) -> str:
    # A zero added at either end must change the checksum. So the prefix's digit goes in front, and the whole
    # number is made to leave a remainder of 1, not 0.
    number = _value(ALPHABET[_FORMATS[prefix][0]] + body) * _BASE**_CHECK_LENGTH
    return _spell((1 - number) % _MODULUS, _CHECK_LENGTH)


def _spell(number: int, length: int) -> str:
    digits = ""
    while number:
        number, digit = divmod(number, _BASE)
        digits = ALPHABET[digit] + digits
    return digits.rjust(length, ALPHABET[0])


def _value(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * _BASE + ALPHABET.index(digit)
    return number
