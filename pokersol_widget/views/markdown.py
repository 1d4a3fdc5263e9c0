"""An author's Markdown as HTML that can run nothing and fetch nothing."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..teaching.lessons.escapes import BRACKETED
from .maths import mathml

_WEB_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_INLINE_IMAGE = re.compile(r"data:image/(?:png|gif|jpeg|webp);base64,[A-Za-z0-9+/=]+")
_BRACKETED = re.compile(BRACKETED)
_RED_CARD = re.compile(r"(?:\b(?:10|[2-9TJQKA]))?[♥♦]")
#: The page's own headings come first, so an author's start this far down.
_TOP_HEADING = 3


@lru_cache(maxsize=512)
def markdown_html(text: str) -> str:
    """Raw HTML is shown as typed, links other than to the web or mail are dropped, and no image is fetched.

    >>> markdown_html("<b>*Two* [outs](javascript:go())")
    '<p>&lt;b&gt;<em>Two</em> <span>outs</span></p>'
    """
    return str(_parser().render(text)).strip()


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        # Every link is parsed, so that a refused one can keep its words and lose its address.
        return True


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # A digit beside the dollar sign means money, as in "$5 or $10".
    parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
    parser.use(amsmath_plugin)
    parser.inline.ruler.before("escape", "math_bracketed", _bracketed)
    rules = {
        "text": _text,
        "link_open": _link_open,
        "link_close": _link_close,
        "image": _image,
        "heading_open": _heading,
        "heading_close": _heading,
        "fence": _code,
        "code_block": _code,
        **dict.fromkeys(("math_inline", "math_inline_double", "math_block", "amsmath"), _maths),
    }
    for name, rule in rules.items():
        parser.add_render_rule(name, rule)
    return parser


def _bracketed(state: StateInline, silent: bool) -> bool:
    # The texmath plugin finds a displayed formula only at the start of a paragraph.
    found = _BRACKETED.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        kind = "math_inline" if found[0][1] == "(" else "math_inline_double"
        state.push(kind, "math", 0).content = found[0][2:-2]
    state.pos = found.end()
    return True


def _text(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return _RED_CARD.sub(r'<span class="ps-red-suit">\g<0></span>', escape(tokens[at].content, quote=False))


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
    source, words = str(tokens[at].attrs["src"]), escape(tokens[at].content)
    if _INLINE_IMAGE.fullmatch(source):
        return f'<img src="{source}" alt="{words}">'
    label = f"[image: {words}]" if words else "[image]"
    return f"{anchor}{label}</a>" if (anchor := _anchor(source)) else label


def _heading(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    level = max(int(tokens[at].tag[1]), _TOP_HEADING)
    return f"<h{level}>" if tokens[at].nesting > 0 else f"</h{level}>\n"


def _code(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return f"<pre><code>{escape(tokens[at].content)}</code></pre>\n"


def _maths(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return mathml(tokens[at].content.strip(), block=tokens[at].type != "math_inline")
