"""An author's Markdown as HTML that can run nothing and fetch nothing."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

from .formulas import mask_formulas, read_formula, unmask
from .maths import mathml
from .pictures import placeholder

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


@lru_cache(maxsize=512)
def markdown_html(text: str) -> str:
    """Raw HTML is shown as typed, links other than to the web or mail are dropped, and no image is fetched.

    >>> markdown_html("<b>*Two* [outs](javascript:go())")
    '<p>&lt;b&gt;<em>Two</em> <span>outs</span></p>'
    """
    return str(_parser().render(mask_formulas(text))).strip()


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        # Every link is parsed, so that a refused one can keep its words and lose its address.
        return True

    def normalizeLink(self, url: str) -> str:
        return super().normalizeLink(unmask(url))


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
        image.attrs["src"] = quote(unmask(found[1]).strip(" \\"), errors="replace")
        image.content = f"|{found[2]}"
    state.pos = found.end()
    return True


def _text(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    words = _RED_CARD.sub(r'<span class="ps-red-suit">\g<0></span>', escape(tokens[at].content, quote=False))
    return unmask(words, _formula)


def _formula(source: str) -> str:
    latex, is_block = read_formula(source)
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
    words, *size = _WIDTH.split(unmask(tokens[at].content))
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
    return f"<p>{mathml(unmask(tokens[at].content).strip(), block=True)}</p>\n"


def _code(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    code = f"<code>{escape(unmask(tokens[at].content))}</code>"
    return f"<pre>{code}</pre>\n" if tokens[at].block else code
