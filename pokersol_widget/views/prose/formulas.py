"""Finding the formulas in an author's text, and telling them from sums of money.

Markdown would read a formula's line as a bullet and its bar as the end of a table cell. So, as in Jupyter,
formulas are masked before the Markdown is parsed, and drawn afterwards.
"""

import re
from collections.abc import Callable

_ENVIRONMENT = r"(?:equation|multline|gather|align(?:at)?|flalign|eqnarray|[pbBvV]?matrix)\*?"
_NO_BLANK_LINE = r"(?!\n[ \t>]*\n)"
_GITHUB = rf"\$`(?:{_NO_BLANK_LINE}[^`])++`\$"
_FORMULA_OR_CODE = re.compile(
    rf"""
      ^[ \t>]*(?P<fence>`{{3,}}+(?!.*`)|~{{3,}}+) (?s:.*?) (?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)
    | (?P<ticks>`++) (?:(?:{_NO_BLANK_LINE}(?s:.))*? (?<!`)(?P=ticks)(?!`))?
    | \]\([^\s()\[\]]*+\) | <https?://[^\s<>]*+>
    | (?P<formula>
          {_GITHUB}
        | \$\$ (?s:\\.|[^$\\]|\$(?!\$))++ \$\$
        | \$ (?:\\text[a-z]*\{{(?:[^{{}}\n]|\{{[^{{}}\n]*+\}})*+\}}|(?s:\\.)|{_NO_BLANK_LINE}[^$\\`])++
          (?!{_GITHUB}) \$
        | \\\( (?:{_NO_BLANK_LINE}[^\\]|\\[^()])++ \\\)
        | \\\[ (?:{_NO_BLANK_LINE}[^\\]|\\[^\[\]])++ \\\]
        | \\begin\{{(?P<name>{_ENVIRONMENT})\}} (?s:(?!\\(?:begin|end)\{{(?P=name)\}}).)*+ \\end\{{(?P=name)\}}
      )
    | \\.
    """,
    re.VERBOSE | re.MULTILINE,
)
# A mask is the formula in hexadecimal, between two characters that Unicode leaves for private use.
_MASK = re.compile("\ue000((?:[0-9a-f]{2})+)\ue001")
_DELIMITER = re.compile(r"\$[$`]?|\\[(\[]|")


def mask_formulas(text: str) -> str:
    parts, copied, at = [], 0, 0
    while found := _FORMULA_OR_CODE.search(text, at):
        at = found.end()
        if not found["formula"]:
            continue
        line_start = text.rfind("\n", 0, found.start()) + 1
        before = text[line_start : found.start()]
        if _is_prose(before, found[0], text[at : at + 2]):
            at = found.start() + (2 if found[0].startswith("$$") else 1)
            continue
        is_quoted = before.lstrip().startswith(">")
        source = re.sub(r"\n[ >]*>", "\n", found[0]) if is_quoted else found[0]
        if source.startswith("$`") and before.lstrip().startswith("|"):
            # In one of GitHub's tables, every bar has to be escaped.
            source = source.replace(r"\|", "|")
        parts += [text[copied : found.start()], f"\ue000{source.encode('utf-8', 'replace').hex()}\ue001"]
        copied = at
    return "".join(parts) + text[copied:]


def unmask(text: str, draw: Callable[[str], str] = str) -> str:
    """Put each formula back: as it was typed, or as ``draw`` makes it from that."""
    return _MASK.sub(lambda found: draw(bytes.fromhex(found[1]).decode("utf-8", "replace")), text)


def read_formula(source: str) -> tuple[str, bool]:
    r"""The LaTeX inside a formula's delimiters, and whether it goes on a line of its own.

    >>> read_formula("$x$"), read_formula(r"\[ x \]")
    (('x', False), ('x', True))
    """
    opening = next(_DELIMITER.finditer(source))[0]
    return source[len(opening) : len(source) - len(opening)].strip(), opening not in ("$", "$`", r"\(")


def _is_prose(before: str, source: str, after: str) -> bool:
    """Whether two dollar signs only seem to hold a formula. ``before`` is the line as far as the first."""
    if source.startswith("$$"):
        # One stray pair must not swallow the paragraphs up to the next formula.
        has_own_lines = not before.strip(" \t>") and not after.partition("\n")[0].strip()
        return not has_own_lines and bool(re.search(r"\n *\n", source))
    if not source.startswith("$") or source.startswith("$`"):
        return False
    body = source[1:-1]
    has_loose_end, is_amount = body != body.strip(), bool(re.match(r" ?[-−]?\.?\d", body))
    # As in "Prize ($) and cost ($)", and in two cells of a table.
    if re.match(r"\s*\Z|[),;]|\.(?!\d)", body):
        return True
    if before.lstrip().startswith("|") and " | " in body and (has_loose_end or is_amount):
        return True
    # The second sign opens something of its own, as in "$5 with chance $p$" and "in $, it is $5".
    ends_midway = body[-1].isspace() or (is_amount and body[-1] in '([/*_=+-–,:"“')
    if ends_midway and re.match(r"[^\W_]|[\\(|{$-]" if is_amount else r"\d", after):
        return True
    if re.search(r"[\\^_]", body):
        return False
    # As in "US$5 or US$10", "5$/10$" and "5 $ or 10 $".
    if (is_amount and after[:1].isdigit()) or (before[-1:].isdigit() and body[-1].isdigit()):
        return True
    has_word = bool(re.search(r"(?<!\S)[^\W\d]{2,}[,.;:]?(?!\S)", body))
    return has_word and has_loose_end and (is_amount or before.rstrip()[-1:].isdigit())
