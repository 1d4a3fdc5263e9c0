"""An author's Markdown, with its formulas, as HTML that can run nothing and fetch nothing.

Markdown would read a formula's line as a bullet and its bar as the end of a table cell. So, as in Jupyter,
formulas are masked before the Markdown is parsed, and drawn afterwards.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

from .maths import mathml
from .pictures import placeholder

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

_WEB_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_INLINE_IMAGE = re.compile(r"data:image/(?:png|gif|jpeg|webp);base64,[A-Za-z0-9+/=]+")
_EMBED = re.compile(r"!\[\[([^\[\]|#\n]++)[^\[\]|\n]*+\|?+([^\[\]\n]*+)\]\]")
#: Obsidian's way to size a picture, at the end of its words: "|300" or "|300x200".
_WIDTH = re.compile(r"\| *([1-9]\d{0,3})(?:x\d+)? *\Z")
# The two private characters are the ends of a masked formula.
_FACTOR_END = re.compile(r"[A-Za-z0-9)!%\ue001]\Z")
_FACTOR_START = re.compile(r"[A-Za-z0-9(\ue000]|\.\d")
_RED_CARD = re.compile(r"(?:\b(?:10|[2-9TJQKA]))?[♥♦]")
#: The page's own headings come first, so an author's start this far down.
_TOP_HEADING = 3


def _mask_formulas(text: str) -> str:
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


def _unmask(text: str, draw: Callable[[str], str] = str) -> str:
    """Put each formula back: as it was typed, or as ``draw`` makes it from that."""
    return _MASK.sub(lambda found: draw(bytes.fromhex(found[1]).decode("utf-8", "replace")), text)


def _read_formula(source: str) -> tuple[str, bool]:
    r"""The LaTeX inside a formula's delimiters, and whether it goes on a line of its own.

    >>> _read_formula("$x$"), _read_formula(r"\[ x \]")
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


@lru_cache(maxsize=512)
def markdown_html(text: str) -> str:
    """Raw HTML is shown as typed, links other than to the web or mail are dropped, and no image is fetched.

    >>> markdown_html("<b>*Two* [outs](javascript:go())")
    '<p>&lt;b&gt;<em>Two</em> <span>outs</span></p>'
    """
    return str(_parser().render(_mask_formulas(text))).strip()


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        # Every link is parsed, so that a refused one can keep its words and lose its address.
        return True

    def normalizeLink(self, url: str) -> str:
        return super().normalizeLink(_unmask(url))


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.inline.ruler.after("image", "embed", _embed)
    rules = {
        "text": _text,
        "link_open": _link_open,
        "link_close": _link_close,
        "image": _image,
        "heading_open": _heading,
        "heading_close": _heading,
        "fence": _fence,
        "code_block": _code,
        "code_inline": _code,
    }
    for name, rule in rules.items():
        parser.add_render_rule(name, rule)
    return parser


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark's rule, but that the asterisks of 52*51*50 or n*p*q are multiplication signs."""
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    left, right = state.src[max(start - 2, 0) : start], state.src[state.pos : state.pos + 2]
    is_within_word = len(left + right) == 4 and (left + right).isalpha()
    if _FACTOR_END.search(left) and _FACTOR_START.match(right) and not is_within_word:
        for delimiter in state.delimiters[known:]:
            delimiter.open = False
            delimiter.close = delimiter.close and not right[0].isdigit()
    return True


def _embed(state: StateInline, silent: bool) -> bool:
    """A picture as Obsidian writes it: ![[tree.png]], with any words or size after a bar."""
    found = _EMBED.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        image = state.push("image", "img", 0)
        image.attrs["src"] = quote(_unmask(found[1]).strip(" \\"), errors="replace")
        image.content = f"|{found[2]}"
    state.pos = found.end()
    return True


def _text(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    words = _RED_CARD.sub(r'<span class="ps-red-suit">\g<0></span>', escape(tokens[at].content, quote=False))
    return _unmask(words, _formula)


def _formula(source: str) -> str:
    latex, is_block = _read_formula(source)
    return mathml(latex, block=is_block)


def _anchor(address: object) -> str:
    if not _WEB_LINK.match(str(address)):
        return ""
    return f'<a href="{escape(str(address))}" target="_blank" rel="noopener noreferrer">'


def _link_open(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return _anchor(tokens[at].attrs["href"]) or "<span>"


def _link_close(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    opening = next(tokens[back] for back in range(at, -1, -1) if tokens[back].type == "link_open")
    return "</a>" if _anchor(opening.attrs["href"]) else "</span>"


def _image(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    words, *size = _WIDTH.split(_unmask(tokens[at].content))
    source, words = str(tokens[at].attrs["src"]), escape(words.removeprefix("|").strip())
    if _INLINE_IMAGE.fullmatch(source):
        return f'<img src="{source}" alt="{words}">'
    label = f"[image: {words}]" if words else "[image]"
    if anchor := _anchor(source):
        return f"{anchor}{label}</a>"
    return placeholder(source, label, size[0] if size else "")


def _heading(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    level = max(int(tokens[at].tag[1]), _TOP_HEADING)
    return f"<h{level}>" if tokens[at].nesting > 0 else f"</h{level}>\n"


def _fence(renderer: Any, tokens: Sequence[Token], at: int, *_: Any) -> str:
    if tokens[at].info.lower().split()[:1] != ["math"]:
        return _code(renderer, tokens, at)
    return f"<p>{mathml(_unmask(tokens[at].content).strip(), block=True)}</p>\n"


def _code(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    code = f"<code>{escape(_unmask(tokens[at].content))}</code>"
    return f"<pre>{code}</pre>\n" if tokens[at].block else code
