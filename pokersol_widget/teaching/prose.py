"""An author's Markdown as it is kept, and the check that Python has not eaten a formula's backslash."""

import re

from .. import wording
from ..engine.errors import PokerSolitaireError, quote
from ..views.markdown import markdown_html

MAX_PROSE = 50_000

#: A formula between \( and \), or \[ and \].
_BRACKETED = r"\\\((?:[^\\]|\\[^()])+\\\)|\\\[(?:[^\\]|\\[^\[\]])+\\\]"

_FORMULA = re.compile(rf"\$\$[^$]+\$\$|\$[^$]+\$(?!\d)|{_BRACKETED}|```math[^`]+```")
_ANYWHERE = re.compile("\frac|\binom|\begin{|\approx|\alpha|\times|\text{|\right[])]")
# Tabs and line ends have honest uses in a formula, so they count only before the rest of a command.
_IN_FORMULA = re.compile(
    "[\a\b\f\v][a-zA-Z]+"
    "|(?:\t(?:anh?|au|binom|ext[a-z]*|frac|h(?:eta|erefore)|ilde|imes|o|op|riangle|ag)"
    "|\r(?:angle|brace|ceil|floor|ho|ight[a-z]*|m|vert)"
    "|\n(?:abla|eg|eq|geq|leq|mid|ot|otin))(?![a-zA-Z])"
)
# A line of a displayed formula may well start with e, i or u. So may any line that follows a relation.
_IN_INLINE_FORMULA = re.compile("\n[eiu](?![a-zA-Z])")
_BREAK_AFTER_RELATION = re.compile(r"(?:[=<>,]|\\(?:[lg]eq?|neq?|approx|in|sim|mid))[ \t]*\n(?=[ei])")


def prose(text: object, what: str) -> str:
    """Markdown as it is kept: with LF line ends, and no blank lines round it."""
    if not isinstance(text, str):
        raise PokerSolitaireError(f"The {what} must be text, not {quote(text)}.")
    if len(text) > MAX_PROSE:
        raise PokerSolitaireError(
            f"The {what} {quote(text)} has {wording.number(len(text))} characters "
            f"and the limit is {wording.number(MAX_PROSE)}."
        )
    if re.search("[\ud800-\udfff]", text):
        raise PokerSolitaireError(f"The {what} {quote(text)} holds a broken character. Type it again.")
    lines = re.split("\r\n|\r|\n", text.rstrip())
    first = next((at for at, line in enumerate(lines) if line.strip()), 0)
    return "\n".join(lines[first:])


def python_prose(text: object, what: str) -> str:
    """Markdown from a Python string, in which a backslash may have been lost."""
    if isinstance(text, str) and len(text) <= MAX_PROSE and (eaten := _eaten_command(text)):
        raise PokerSolitaireError(
            f"The {what} holds {eaten!r}, a LaTeX command whose backslash Python took for an escape. "
            'Put an r before the quotes, as in r"$\\frac{1}{2}$".'
        )
    return prose(text, what)


def line_html(text: str) -> str:
    """One line of Markdown, to go within a sentence or on a button. It starts no list, quotation or heading.

    >>> line_html("> *5*")
    '&gt; <em>5</em>'
    """
    return markdown_html(f". {text}").removeprefix("<p>. ").removesuffix("</p>")


def _eaten_command(text: str) -> str | None:
    """The first command whose backslash was taken for an escape."""
    if found := _ANYWHERE.search(text):
        return found[0]
    for formula in _FORMULA.findall(text):
        is_inline = not formula.startswith(("$$", "\\[", "```"))
        if found := _IN_FORMULA.search(formula):
            return found[0]
        if is_inline and (found := _IN_INLINE_FORMULA.search(_BREAK_AFTER_RELATION.sub(" ", formula))):
            return found[0]
    return None
