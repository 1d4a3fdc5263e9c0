"""Reading the part of a link after the question mark."""

from collections.abc import Collection
from urllib.parse import parse_qsl

from ..engine.errors import ParseError, quote

LONGEST = 4000
#: Mail programs, social sites and learning platforms add these to links.
_ADDED_BY_OTHERS = ("utm_", "fbclid", "gclid", "authuser", "usp")


def read_link(query: str) -> dict[str, str]:
    """
    >>> read_link("?seed=rainy+day&Table=english&utm_source=mail")
    {'seed': 'rainy day', 'table': 'english'}
    """
    if len(query) > LONGEST:
        raise ParseError(f"It is longer than {LONGEST:,} characters.")
    try:
        pairs = parse_qsl(query.removeprefix("?"), keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise ParseError("Some of its text is garbled, perhaps because the link was cut short.") from None
    parts: dict[str, str] = {}
    for written, value in pairs:
        # A link that was copied out of a page's source has "&amp;" for each "&".
        name = written.lower().removeprefix("amp;")
        if not name.startswith(_ADDED_BY_OTHERS) and parts.setdefault(name, value) != value:
            raise ParseError(f"It gives {quote(name)} twice: as {quote(parts[name])} and as {quote(value)}.")
    return parts


def choice(name: str, value: str, choices: Collection[str]) -> str:
    """Which of some choices a link means, in any letter case."""
    for known in sorted(choices, key=lambda known: known != value):
        if known.casefold() == value.strip().casefold():
            return known
    raise ParseError(f"Its {name} is {quote(value)}, which is not one of these: {', '.join(choices)}.")
