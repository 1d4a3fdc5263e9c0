"""What Python makes of LaTeX commands in a string that is not raw."""

import re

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


def eaten_command(text: str) -> str | None:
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
