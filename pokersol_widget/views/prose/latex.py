"""Rewriting LaTeX in the plain form that the MathML converter reads rightly.

Left to itself, the converter takes "52" for one argument, ends a text at its first brace, and ignores a line
break. What cannot be rewritten is a ValueError, so that it is shown as typed and never drawn wrongly.
"""

import re
from collections import deque

_TOKEN = re.compile(
    r"\\(?:begin|end)\s*\{[^{}]*\}|\\\\\*?(?:\[[\d. ]+[a-z]{2}\])?|\\[a-zA-Z]+|\\?.", re.DOTALL
)
_ONE_ARGUMENT = re.compile(
    r"\\(?:sqrt|math[a-z]{2,4}|boldsymbol|[bx]?cancel|boxed|(?:wide)?(?:hat|tilde)|bar|vec|d?dot"
    r"|(?:over|under)(?:line|brace)|[hv]?phantom|pmod)"
)
_TWO_ARGUMENTS = re.compile(r"\\(?:[cdt]?frac|[dt]?binom|(?:over|under)set|stackrel)")
_TEXT = re.compile(r"\\(?:text(?:bf|it|rm|sf|tt|normal)?|[hm]box)")
_SPACES = ("~", r"\ ", r"\,", r"\;", r"\:", r"\quad", r"\qquad")
# A few macros that call each other can expand for ever.
_DEFINITION = re.compile(r"\\(?:(?:re)?new(?:command|environment)|[gex]?def|let|DeclareMathOperator)")
#: Environments that the converter draws, and the names that it knows others by.
_DRAWN = re.compile(r"array|cases|split|(?:small|[pbBvV])?matrix\*?")
_ALIGNED = re.compile(r"align(?:ed|\*)?|flalign\*?")
_LINES = re.compile(r"equation\*?|gather(?:ed|\*)?|multline\*?")
_NUMBERING = (r"\nonumber", r"\notag")


def spelt_out(latex: str) -> str:
    r"""The same formula, with nothing left for the converter to guess.

    >>> print(spelt_out(r"\binom52"))
    \binom{5}{2}
    """
    return _lines(_until(deque(_TOKEN.findall(latex)), None))


def _until(tokens: deque[str], closing: str | None) -> list[str]:
    """Take the pieces of a formula as far as a closing token, or else to its end."""
    pieces = []
    while tokens and tokens[0].replace(" ", "") != closing:
        pieces.append(_piece(tokens))
    if closing is not None:
        _take(tokens)
    return pieces


def _take(tokens: deque[str]) -> str:
    if not tokens:
        raise ValueError("The formula ends too soon")
    return tokens.popleft()


def _piece(tokens: deque[str]) -> str:
    """Take one token, with its arguments."""
    token = _take(tokens)
    if token == "}" or token.startswith(r"\end") or _DEFINITION.fullmatch(token):
        raise ValueError(f"{token} is out of place")
    if token == "{":
        return "{" + "".join(_until(tokens, "}")) + "}"
    if token.startswith(r"\begin"):
        return _environment(token.partition("{")[2][:-1], tokens)
    if _TEXT.fullmatch(token):
        return _text(token, tokens)
    if token == r"\sqrt" and tokens and tokens[0] == "[":
        token += "".join(_until(tokens, "]")) + "]"
        return token + _argument(tokens)
    if _ONE_ARGUMENT.fullmatch(token):
        return token + _argument(tokens)
    if _TWO_ARGUMENTS.fullmatch(token):
        return token + _argument(tokens) + _argument(tokens)
    if token.startswith("\\\\"):
        return "\\\\"
    # To LaTeX a bare percent sign starts a comment, which no author of a lesson means.
    return r"\%" if token == "%" else "" if token in _NUMBERING else token


def _skip_spaces(tokens: deque[str]) -> None:
    while tokens and tokens[0].isspace():
        tokens.popleft()


def _argument(tokens: deque[str]) -> str:
    _skip_spaces(tokens)
    piece = _piece(tokens)
    return piece if piece.startswith("{") else f"{{{piece}}}"


def _environment(name: str, tokens: deque[str]) -> str:
    pieces = _until(tokens, rf"\end{{{name}}}")
    if _LINES.fullmatch(name):
        return _lines(pieces)
    if _ALIGNED.fullmatch(name):
        name = "align*"
    elif not _DRAWN.fullmatch(name):
        raise ValueError(f"{name} cannot be drawn")
    return rf"\begin{{{name}}}{''.join(pieces)}\end{{{name}}}"


def _lines(pieces: list[str]) -> str:
    """Lines go one under another: lined up at each & if there is any, and otherwise centred."""
    latex = "".join(pieces)
    if "&" in pieces:
        return rf"\begin{{align*}}{latex}\end{{align*}}"
    return rf"\displaylines{{{latex}}}" if "\\\\" in pieces else latex


def _text(command: str, tokens: deque[str]) -> str:
    """Take a text command's argument. It may hold escaped signs, braces, and formulas between dollar signs."""
    _skip_spaces(tokens)
    if tokens and tokens[0] != "{":
        tokens.insert(1, "}")
        tokens.appendleft("{")
    _take(tokens)
    parts = [command, "{"]
    while (token := _take(tokens)) != "}":
        if token == "$":
            parts += ["}", *_until(tokens, "$"), command, "{"]
        elif token == "{":
            tokens.appendleft(token)
            parts += ["}", _text(command, tokens), command, "{"]
        elif _TEXT.fullmatch(token):
            parts += ["}", _text(token, tokens), command, "{"]
        elif token in _SPACES or token.isspace():
            parts.append(" ")
        elif re.fullmatch(r"\\?[$%&#_{}]", token):
            parts.append(f"&#{ord(token[-1])};")
        elif token.startswith("\\"):
            raise ValueError(f"{token} cannot be drawn in a text")
        else:
            parts.append(token)
    return "".join([*parts, "}"]).replace(f"{command}{{}}", "") or "{}"
