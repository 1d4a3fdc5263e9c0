"""What other Markdown tools do to a lesson's file, undone. Every line keeps its number."""

import re

from ....engine.text import QUOTES

_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_FRONT_MATTER = re.compile(r"\s*(---[ \t]*\n(?:.*\n)*?(?:---|\.\.\.))[ \t]*$", re.MULTILINE)
_TITLE = re.compile(r"^title:[ \t]*([^\s>|].*)", re.MULTILINE)
_CELL_MARK = re.compile(r"^<!-- #(?:end)?region\b.*-->$", re.MULTILINE)
_CODE_OR_FORMULA = re.compile(r"(?<!`)(`{1,4})(?!`).+?\1|\$\$[^$`]+\$\$|\$[^$`]+\$(?!\d)", re.DOTALL)
_COMMAND = re.compile(r"(?<!\\)(?:\\\\)*\\[a-zA-Z]")
# One or two letters after two backslashes may well start a formula's next row.
_DOUBLED_COMMAND = re.compile(r"\\\\(?:[a-zA-Z]{3}|(?:[lgn]e|in|to|mu|pi|ln|Pr)(?![a-zA-Z]))")
_ESCAPE = re.compile(r"\\([\\*_<>\[\]&])")


def split_front_matter(text: str) -> tuple[str, str]:
    """A file's YAML front matter, and the rest without a terminal's colours or Jupytext's marks round cells."""
    text = _COLOUR.sub("", re.sub("\r\n?", "\n", text))
    found = _FRONT_MATTER.match(text)
    rest = "\n" * found[0].count("\n") + text[found.end() :] if found else text
    if found or _CELL_MARK.match(rest):
        rest = _CELL_MARK.sub("", rest)
    return found[1] if found else "", rest


def title_in(front_matter: str) -> str:
    found = _TITLE.search(front_matter)
    return found[1].strip().strip(QUOTES) if found else ""


def with_formulas_restored(text: str) -> str:
    r"""A formatter that knows no maths doubles the backslash of every command.

    >>> print(with_formulas_restored(r"$\\frac{1}{2}$ and $$x=1\\y=2$$"))
    $\frac{1}{2}$ and $$x=1\\y=2$$
    """

    def restored(found: re.Match[str]) -> str:
        is_escaped = not found[1] and _DOUBLED_COMMAND.search(found[0]) and not _COMMAND.search(found[0])
        return _ESCAPE.sub(r"\1", found[0]) if is_escaped else found[0]

    return _CODE_OR_FORMULA.sub(restored, text)
