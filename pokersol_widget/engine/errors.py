"""The errors that bad input raises."""

QUOTE_LENGTH = 60


class PokerSolitaireError(ValueError):
    """Something that cannot be done. Whatever raised it is left as it was."""


class ParseError(PokerSolitaireError):
    """Text that cannot be read as what was asked for."""


class IllegalMoveError(PokerSolitaireError):
    """A move, an undo or a redo that the rules do not allow."""


class MissingKeyError(PokerSolitaireError, KeyError):
    """A key that a table of results does not hold."""

    __str__ = ValueError.__str__


def quote(value: object) -> str:
    """Show a piece of input in a message, cut short if it is long."""
    text = repr(value[: QUOTE_LENGTH + 1] if isinstance(value, str) else value)
    return text if len(text) <= QUOTE_LENGTH else text[:QUOTE_LENGTH] + "…"
