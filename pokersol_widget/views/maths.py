"""LaTeX as MathML, which browsers draw with no script and no font of ours.

Only what is listed here and in ``symbols`` is read. Anything else is a ValueError, so it is never drawn wrongly.
Rules and bars are inline styles, since a formula also goes where no style sheet of ours does.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable
from html import escape
from xml.etree.ElementTree import Element, tostring

from ..wording import number
from .symbols import ALPHABETS, styled, symbol

MAX_CELLS = 500

_TOKEN = re.compile(
    r"\\(?:begin|end)\s*\{[^{}]*\}|\\\\\*?(?:\[-?[\d. ]+[a-z]{2}\])?|\\(?:operatorname|tag)\*|\\[a-zA-Z]+|\\?.",
    re.DOTALL,
)
_BREAK = "\\\\"
_CELL_ENDS = ("&", _BREAK)
_FUNCTION = re.compile(r"\\(?:(?:arc)?(?:sin|cos|tan)h?|cot|sec|csc|exp|log|ln|lg|arg|deg|dim|ker)")
_LIMIT = re.compile(r"\\(?:lim(?:inf|sup)?|(?:arg)?(?:max|min)|inf|sup|det|gcd|Pr)")
_COLOUR = "red|green|blue|orange|purple|teal|magenta|cyan|brown|olive|violet|gr[ae]y|#[0-9a-fA-F]{6}"
#: Mixed with the text's own, a colour can be read on a dark page too.
_TINT = "color:color-mix(in srgb,{} 55%,currentColor)"
_DELIMITERS = "()[]{}⟨⟩⌊⌋⌈⌉|‖/"
_BIG = re.compile(r"\\([bB]igg?)[lmr]?")
_HEIGHTS = {"big": "1.2em", "Big": "1.8em", "bigg": "2.4em", "Bigg": "3em"}
_SPACES = {r"\,": 0.17, r"\:": 0.22, r"\>": 0.22, r"\;": 0.28, "\\ ": 0.33, "~": 0.33, r"\!": -0.17}
_SPACES |= {r"\thinspace": 0.17, r"\enspace": 0.5, r"\quad": 1, r"\qquad": 2}
_DISPLAY = {"displaystyle": "true", "scriptlevel": "0"}
_INLINE = {"displaystyle": "false", "scriptlevel": "0"}
_SMALL = {"displaystyle": "false", "scriptlevel": "1"}
_SIZES = {r"\displaystyle": _DISPLAY, r"\textstyle": _INLINE, r"\scriptstyle": _SMALL}
_TEXTS = dict.fromkeys((r"\text", r"\textrm", r"\textnormal", r"\mbox", r"\hbox"), "") | {
    r"\textbf": "font-weight:bold;",
    **dict.fromkeys((r"\textit", r"\emph"), "font-style:italic;"),
    r"\textsf": "font-family:sans-serif;",
    r"\texttt": "font-family:monospace;",
}
_NAMED = {r"\operatorname": "function", r"\operatorname*": "limit", r"\mathop": "limit"}

# No font can be relied on to stretch a bar, a brace, a hat or a tilde, so these are painted.
_PAINT = "print-color-adjust:exact;-webkit-print-color-adjust:exact;background:"
_STROKE = "#0000 calc(50% - .7px),currentColor 50% calc(50% + .3px),#0000 calc(50% + 1px)"
_RISING, _FALLING = (f"linear-gradient(to top {side},{_STROKE})" for side in ("left", "right"))
_BAR = "border-top:1px solid;padding-top:.12em;margin:0 .05em"
_BRACE = "border-{0}:1.5px solid;border-radius:.45em;padding:0 .15em;padding-{0}:.3em"
_ABOVE = f"padding-top:.4em;{_PAINT}{{}};background-repeat:no-repeat"
_HAT = _ABOVE.format(f"{_RISING} 0 0/50% .3em,{_FALLING} 100% 0/50% .3em")
_TILDE = _ABOVE.format(f"{_RISING} 0 0/25% .25em,{_FALLING} 50% 0/50% .25em,{_RISING} 100% 0/25% .25em")
#: The mark over one letter, and the style that paints it over more.
_ACCENTS = {
    **dict.fromkeys((r"\bar", r"\overline"), ("¯", _BAR)),
    **dict.fromkeys((r"\hat", r"\widehat"), ("ˆ", _HAT)),
    **dict.fromkeys((r"\tilde", r"\widetilde"), ("˜", _TILDE)),
    **dict.fromkeys((r"\vec", r"\overrightarrow"), ("→", "")),
    r"\dot": ("˙", ""),
    r"\ddot": ("¨", ""),
    r"\check": ("ˇ", ""),
}
_ENCLOSURES = {
    r"\underline": "border-bottom:1px solid;padding-bottom:.1em",
    r"\boxed": "border:1px solid;padding:.2em",
    r"\cancel": _PAINT + _RISING,
    r"\bcancel": _PAINT + _FALLING,
    r"\xcancel": f"{_PAINT}{_RISING},{_FALLING}",
}
#: Each environment's columns, which repeat, and its delimiters.
_ENVIRONMENTS = {
    **dict.fromkeys(("align", "aligned", "flalign", "split"), ("rl", "", "")),
    **dict.fromkeys(("gather", "gathered", "multline", "matrix", "smallmatrix", "array"), ("c", "", "")),
    **{
        f"{name}matrix": ("c", *ends)
        for name, ends in zip("pbBvV", ("()", "[]", "{}", "||", "‖‖"), strict=True)
    },
    **dict.fromkeys(("cases", "dcases"), ("l", "{", "")),
}
_SIDES = {"l": "left", "c": "center", "r": "right"}
_RULES = ("", "1px solid", "3px double")
#: After one of these kinds, a minus belongs to a negative number.
_AWAITS_OPERAND = ("binary", "relation", "opening", "comma", "sum", "integral", "function", "limit", "sign")

MAX_FORMULA = 4_000
#: About as many characters as fit across a phone's panel.
_ONE_LINE = 24
#: Brackets grow only in a font made for mathematics, and a browser looks for just one of them by itself.
_FONTS = "font-family:Latin Modern Math,STIX Two Math,Cambria Math,Noto Sans Math,DejaVu Math TeX Gyre,math"


class Node(Element):
    """An element of MathML, with the kind of symbol that it counts as."""

    kind = "plain"


def node(tag: str, inside: str | Iterable[Element] = "", kind: str = "plain", **attributes: str) -> Node:
    made = Node(tag, attributes)
    made.kind = kind
    if isinstance(inside, str):
        made.text = inside
    else:
        made.extend(inside)
    return made


def _read_latex(latex: str) -> list[Node]:
    r"""A formula's elements, from left to right.

    >>> [part.text for part in _read_latex(r"12 \not= x")]
    ['12', '≠', 'x']
    """
    return _lines(_Reader(latex).rows(""))


class _Reader:
    def __init__(self, latex: str) -> None:
        tokens = _TOKEN.findall(unicodedata.normalize("NFC", re.sub(r"\s", " ", latex)))
        self.tokens = deque(
            _BREAK if token.startswith(_BREAK) else token.replace(" {", "{") for token in tokens
        )
        self.alphabet = ""

    def peek(self) -> str:
        """The next token that is not a space, or "" at the end."""
        while self.tokens and self.tokens[0] == " ":
            self.tokens.popleft()
        return self.tokens[0] if self.tokens else ""

    def take(self, expected: str | None = None) -> str:
        token = self.peek()
        if token != expected and not token:
            raise ValueError("It ends too soon")
        if expected not in (None, token):
            raise ValueError(f"{token} is out of place")
        return self.tokens.popleft() if token else ""

    def skip(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def word(self, pattern: str) -> str:
        """An argument that is not mathematics, such as a colour."""
        self.take("{")
        word = "".join(iter(self.take, "}"))
        if not re.fullmatch(pattern, word):
            raise ValueError(f"{{{word}}} is unknown")
        return word

    def row(self, *ends: str) -> list[Node]:
        """Everything before one of these tokens."""
        parts: list[Node] = []
        outer = self.alphabet
        while (token := self.peek()) not in (*ends, ""):
            if token in (r"\over", r"\choose"):
                parts = [_fraction(self.take(), _group(parts), _group(self.row(*ends)))]
            elif token in _SIZES:
                parts.append(node("mstyle", **_SIZES[self.take()]))
                parts[-1].extend(_spaced(self.row(*ends)))
            elif self.skip(r"\color"):
                colour = _TINT.format(self.word(_COLOUR))
                parts.append(node("mstyle", _spaced(self.row(*ends)), style=colour))
            elif token in (r"\rm", r"\it", r"\bf", r"\cal", r"\sf", r"\tt"):
                self.alphabet = ALPHABETS[self.take()]
            elif not (self.skip(r"\nonumber") or self.skip(r"\notag")):
                base = node("mrow") if token in "^_" else self.number() if token.isdigit() else self.atom()
                parts.append(self.scripted(base))
        self.alphabet = outer
        return parts

    def rows(self, end: str) -> list[list[list[Node]]]:
        """The cells of each row of a table. A rule above a row is an element at the start of its first cell."""
        rows: list[list[list[Node]]] = []
        while not rows or self.skip(_BREAK):
            rules = [node("hline") for _ in iter(lambda: self.skip(r"\hline"), False)]
            rows.append([rules + self.row(end, *_CELL_ENDS)])
            while self.skip("&"):
                rows[-1].append(self.row(end, *_CELL_ENDS))
        self.take(end)
        return rows

    def number(self) -> Node:
        digits = ""
        while self.peek().isdigit() or (
            self.peek() == "." and len(self.tokens) > 1 and self.tokens[1].isdigit()
        ):
            digits += self.take()
        return node("mn", "".join(styled(digit, self.alphabet or "UPRIGHT") for digit in digits))

    def scripted(self, base: Node) -> Node:
        """Add any subscript and superscript."""
        is_stacked = base.kind in ("sum", "limit", "brace")
        if self.peek() in (r"\limits", r"\nolimits"):
            is_stacked = self.take() == r"\limits"
            base.set("movablelimits", "false")
        scripts: dict[str, Node] = {}
        while self.peek() in ("_", "^"):
            if (mark := self.take()) in scripts:
                raise ValueError(f"{mark} comes twice")
            scripts[mark] = _tight(self.argument())
        if not scripts:
            return base
        tags = ("munder", "mover", "munderover") if is_stacked else ("msub", "msup", "msubsup")
        tag = tags[2 if len(scripts) == 2 else "^" in scripts]
        return node(tag, [base, *(scripts[mark] for mark in "_^" if mark in scripts)], base.kind)

    def argument(self, alphabet: str = "") -> Node:
        outer, self.alphabet = self.alphabet, alphabet or self.alphabet
        if self.skip("{"):
            parts = self.row("}")
            self.take("}")
        else:
            parts = [self.atom()]
        self.alphabet = outer
        return _group(parts)

    def atom(self) -> Node:
        """One symbol, one group, or one command with its arguments."""
        if self.peek() == "{":
            # In braces a lone operator has no spaces, as in 2{,}598.
            group = self.argument()
            return node("mrow", [group if len(group) else _tight(group)])
        token = self.take()
        if token in _SPACES:
            width = _SPACES[token]
            return node(
                "mspace", "", "space", width=f"{max(width, 0)}em", style=f"margin-left:{min(width, 0)}em"
            )
        if token in ALPHABETS:
            return self.argument(ALPHABETS[token])
        if token in _TEXTS:
            return _group(self.text(_TEXTS[token]))
        if token in _ACCENTS:
            return _accented(token, self.argument())
        if token in _ENCLOSURES:
            return node("mrow", [self.argument()], style=_ENCLOSURES[token])
        if token in _NAMED:
            inside = self.argument("UPRIGHT")
            parts = inside if len(inside) else [inside]
            if (inside.tag != "mrow" and len(inside)) or inside.get("style") or any(map(len, parts)):
                raise ValueError(f"{token} takes only letters and symbols")
            return _operator("".join(part.text or "\u2009" for part in parts), _NAMED[token])
        if _FUNCTION.fullmatch(token) or _LIMIT.fullmatch(token):
            name = re.sub("(?<=lim|arg)(?=.)", "\u2009", token[1:])
            return _operator(name, "limit" if _LIMIT.fullmatch(token) else "function")
        if big := _BIG.fullmatch(token):
            return self.delimiter(minsize=_HEIGHTS[big[1]], maxsize=_HEIGHTS[big[1]])
        if token.startswith(r"\begin{"):
            return self.environment(token[7:-1])
        return self.command(token)

    def command(self, token: str) -> Node:
        match token[1:] if token[0] == "\\" else "":
            case "frac" | "dfrac" | "tfrac" | "cfrac" | "binom" | "dbinom" | "tbinom":
                return _fraction(token, self.argument(), self.argument())
            case "sqrt":
                index = self.option()
                return node("mroot" if index else "msqrt", [self.argument(), *index])
            case "overset" | "stackrel" | "underset":
                script, base = _tight(self.argument()), self.argument()
                base.attrib.pop("movablelimits", None)
                return node("munder" if "under" in token else "mover", [base, script], base.kind)
            case "overbrace" | "underbrace":
                tag, brace, edge = ("mover", "⏞", "top") if "over" in token else ("munder", "⏟", "bottom")
                braced = node("mrow", [self.argument()], style=_BRACE.format(edge))
                tip = node(
                    "mo", brace, stretchy="false", style="font-size:0;padding-top:4px;border-left:1px solid"
                )
                return node(tag, [braced, tip], "brace", accent="true", accentunder="true")
            case "xrightarrow" | "xleftarrow":
                arrow = node("mo", "→" if "right" in token else "←", stretchy="true")
                labels = [*(self.option() or [node("mrow")]), self.argument()]
                padded = [node("mrow", [_tight(label)], style="padding:0 .5em") for label in labels]
                return node("munderover", [arrow, *padded], "relation")
            case "left":
                parts = [self.delimiter("opening"), *self.row(r"\middle", r"\right")]
                while self.skip(r"\middle"):
                    parts += [self.delimiter("relation"), *self.row(r"\middle", r"\right")]
                self.take(r"\right")
                return node("mrow", _spaced([*parts, self.delimiter("closing")]))
            case "not":
                self.skip(r"\!")
                return _negated(self.argument())
            case "mathrel" | "mathbin":
                space = ".28em" if "rel" in token else ".22em"
                return node("mrow", [_tight(self.argument())], style=f"margin:0 {space}")
            case "textcolor":
                colour = _TINT.format(self.word(_COLOUR))
                return node("mstyle", [self.argument()], style=colour)
            case "phantom":
                return node("mphantom", [self.argument()])
            case "hspace":
                return node("mspace", "", "space", width=self.word(r"\d?\.?\d+(?:em|ex|pt|mm|cm)"))
            case "label":
                self.word(".*")
                return node("mspace", "", "space")
            case "substack":
                self.take("{")
                return node("mstyle", [_tight(_table(self.rows("}"), "c", "0"))], scriptlevel="1")
            case "bmod" | "mod":
                return _operator("mod", "binary")
            case "pmod":
                return _group([node("mtext", "\u2002(mod\xa0"), self.argument(), node("mtext", ")")])
            case "tag" | "tag*":
                opening, closing = ("", "") if "*" in token else ("(", ")")
                return _group(
                    [node("mtext", f"\u2003\u2003{opening}"), *self.text(""), node("mtext", closing)]
                )
        character, kind = symbol(token)
        if kind not in ("letter", "plain"):
            return _operator(character, kind)
        if self.alphabet:
            character, kind = styled(character, self.alphabet), "plain"
        if token.isdigit():
            return node("mn", character)
        return node("mi", character) if kind == "letter" else node("mi", character, mathvariant="normal")

    def option(self) -> list[Node]:
        """An argument in square brackets, if there is one."""
        if not self.skip("["):
            return []
        parts = self.row("]")
        self.take("]")
        return [_group(parts)]

    def delimiter(self, kind: str = "", **size: str) -> Node:
        token = self.take()
        character, own_kind = symbol({"<": "⟨", ">": "⟩", r"\mid": "|"}.get(token, token))
        if character not in f".{_DELIMITERS}":
            raise ValueError(f"{token} cannot be stretched")
        return _fence(character.strip("."), kind or own_kind, **size)

    def environment(self, name: str) -> Node:
        end, name = rf"\end{{{name}}}", name.removesuffix("*")
        if name == "equation":
            return _group(_lines(self.rows(end)))
        if name not in _ENVIRONMENTS or (end.endswith("matrix*}") and self.peek() == "["):
            raise ValueError(f"{name} is unknown")
        columns, opening, closing = _ENVIRONMENTS[name]
        if name == "array":
            columns = self.word(r"(?:\|{0,2}[lcr])+\|{0,2}")
        is_display = name.startswith(("align", "flalign", "split", "gather", "multline", "dcases"))
        table = _table(self.rows(end), columns, "aligned" if is_display and columns == "rl" else ".2em .5em")
        table.attrib |= _DISPLAY if is_display else _SMALL if name == "smallmatrix" else {}
        return node("mrow", [_fence(opening), table, _fence(closing)]) if opening else table

    def text(self, style: str) -> list[Node]:
        """A text's argument. It may hold escaped signs, groups, and formulas between dollar signs."""
        if not self.skip("{"):
            self.tokens.extendleft(["}", self.take()])
        parts: list[Node] = []
        words = None
        while (token := self.tokens.popleft() if self.tokens else self.take()) != "}":
            if token == "$":
                parts.append(_group(self.row("$")))
                self.take("$")
            elif token == "{" or token in _TEXTS:
                self.tokens.extendleft(token if token == "{" else "")
                parts += self.text(style + _TEXTS.get(token, ""))
            else:
                if not parts or parts[-1] is not words:
                    parts.append(words := node("mtext", **{"style": style} if style else {}))
                parts[-1].text = f"{parts[-1].text}{_in_text(token)}"
        return parts


def _in_text(token: str) -> str:
    if token == " " or _SPACES.get(token, 0) > 0:
        return "\xa0"
    return symbol(token)[0] if token[0] == "\\" else token


def _operator(text: str, kind: str) -> Node:
    made = node("mo", text, kind)
    if kind == "limit":
        made.set("movablelimits", "true")
    if kind in ("opening", "closing", "relation"):
        made.set("stretchy", "false")
    return made


def _fence(character: str, kind: str = "plain", **size: str) -> Node:
    return node("mo", character, kind, stretchy="true", symmetric="true", lspace="0", rspace="0", **size)


def _group(parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else node("mrow", _spaced(parts))


def _tight(script: Node) -> Node:
    for operator in script.iter("mo"):
        if not (operator.text or "").isalpha():
            operator.attrib |= {"lspace": "0", "rspace": "0"}
    return script


def _spaced(parts: list[Node]) -> list[Node]:
    """Give each operator TeX's spaces. A browser's own depend on the symbol, and would set 3 × −2 as a difference."""
    symbols = [part for part in parts if part.kind != "space"]
    kinds = ["opening", *(part.kind for part in symbols), "closing"]
    for at, part in enumerate(symbols):
        before, after = kinds[at], kinds[at + 2]
        if part.kind == "binary" and before in _AWAITS_OPERAND:
            part.kind = kinds[at + 1] = "sign"
        left = right = 0.0
        if part.kind == "binary":
            left = right = 0.22
        elif part.kind == "relation":
            left, right = (0 if side == "relation" else 0.28 for side in (before, after))
        elif part.kind == "comma":
            right = 0.17
        elif part.kind in ("sum", "integral", "function", "limit"):
            left = 0 if before in _AWAITS_OPERAND else 0.17
            right = 0 if after in ("opening", "closing", "binary", "relation", "comma") else 0.17
        core: Element = part
        while len(core) and core.tag in ("msub", "msup", "msubsup", "munder", "mover", "munderover"):
            core = core[0]
        if core.tag == "mo":
            core.attrib |= {"lspace": f"{left:g}em", "rspace": f"{right:g}em"}
    return parts


def _fraction(command: str, top: Node, bottom: Node) -> Node:
    made = node("mfrac", [top, bottom])
    if command.endswith(("binom", "choose")):
        made.set("linethickness", "0")
        made = node("mrow", [_fence("("), made, _fence(")")])
    size = {r"\df": _DISPLAY, r"\db": _DISPLAY, r"\cf": _DISPLAY, r"\tf": _INLINE, r"\tb": _INLINE}
    return node("mstyle", [made], **size[command[:3]]) if command[:3] in size else made


def _accented(command: str, base: Node) -> Node:
    character, paint = _ACCENTS[command]
    mark = node("mo", character, stretchy=str(character == "→").lower(), lspace="0", rspace="0")
    if character == "→":
        mark.set("mathsize", "70%")
    if paint and (len(base) or len(base.text or "") > 1 or paint == _BAR):
        # The mark stays, unseen, for a screen reader.
        mark.set("style", "font-size:0;opacity:0")
        base = node("mrow", [base], style=paint)
    return node("mover", [base, mark], base.kind, accent="true")


def _negated(sign: Node) -> Node:
    if not sign.text:
        raise ValueError(r"\not needs one symbol")
    struck = unicodedata.normalize("NFC", sign.text.replace("|", "∣").replace("⟹", "⇒") + "\u0338")
    if len(struck) == 1:
        return _operator(struck, "relation")
    sign.attrib |= {"style": _PAINT + _RISING, "aria-label": f"not {sign.text}"}
    return sign


def _lines(rows: list[list[list[Node]]]) -> list[Node]:
    """Lines go one under another: lined up at each & if there is any, and otherwise centred."""
    if len(rows) == len(rows[0]) == 1 and all(part.tag != "hline" for part in rows[0][0]):
        return _spaced(rows[0][0])
    table = _table(rows, *(("rl", "aligned") if any(len(row) > 1 for row in rows) else ("c", ".2em 0")))
    table.attrib |= _DISPLAY
    return [table]


def _table(rows: list[list[list[Node]]], columns: str, padding: str) -> Node:
    """``columns`` is as for an array, such as "c|cc". ``padding`` is CSS, or "aligned" for columns that meet."""
    sides = re.findall(r"(\|*)([lcr])(\|*$|)", columns)
    rules = [sum(part.tag == "hline" for part in row[0]) for row in rows]
    closing_rule = (
        rules[-1] if len(rows) > 1 and len(rows[-1]) == 1 and len(rows[-1][0]) == rules[-1] else None
    )
    rows = rows if closing_rule is None else rows[:-1]
    table = node("mtable", style="border-collapse:collapse")
    width = max(map(len, rows))
    if width * len(rows) > MAX_CELLS:
        raise ValueError(f"It has over {MAX_CELLS} cells")
    for row, rule in zip(rows, rules, strict=False):
        table.append(line := node("mtr"))
        for at, cell in enumerate([row[0][rule:], *row[1:]] + [[]] * (width - len(row))):
            left, side, right = sides[at % len(sides)]
            space = padding
            if padding == "aligned":
                space = f".2em 0 .2em {2 if at and side == 'r' else 0}em"
                cell = [node("mrow"), *cell] if side == "l" else cell
            edges = {"top": rule, "left": len(left), "right": len(right)}
            edges["bottom"] = closing_rule or 0 if row is rows[-1] else 0
            style = f"padding:{space};text-align:-webkit-{_SIDES[side]}" + "".join(
                f";border-{edge}:{_RULES[min(count, 2)]}" for edge, count in edges.items() if count
            )
            line.append(node("mtd", _spaced(cell), columnalign=_SIDES[side], style=style))
    return table


def mathml(latex: str, *, block: bool = False) -> str:
    """A formula's MathML, or its source marked as unread if it cannot be drawn.

    >>> mathml("x^2")
    '<math display="inline" ...><msup><mi>x</mi><mn>2</mn></msup></math>'
    """
    try:
        if len(latex) > MAX_FORMULA:
            raise ValueError(f"It has over {number(MAX_FORMULA)} characters")
        return _wrappable(_read_latex(latex), block)
    except (ValueError, RecursionError) as error:
        cause = escape(str(error)) if isinstance(error, ValueError) else "It is nested too deeply"
        return (
            f'<code class="ps-unread" title="This formula cannot be drawn. {cause}.">{escape(latex)}</code>'
        )


def _wrappable(row: list[Node], block: bool) -> str:
    """Browsers never break a formula, so a long one is cut into several: between terms, or else factors."""
    terms = _cut(row, lambda part: part.kind == "relation" or part.text in ("+", "−"))
    pieces = [piece for term in terms for piece in _cut(term, lambda part: part.kind == "binary")]
    if len(pieces) == 1:
        return _markup(row, display="block" if block else "inline")
    markup = "<wbr>".join(_markup(piece, displaystyle=str(block).lower()) for piece in pieces)
    return f'<span class="ps-formula">{markup}</span>' if block else markup


def _cut(row: list[Node], starts_piece: Callable[[Node], bool]) -> list[list[Node]]:
    if sum(len(text) for part in row for text in part.itertext()) <= _ONE_LINE:
        return [row]
    pieces = [row[:1]]
    for part in row[1:]:
        if starts_piece(part) and part.kind != "sign" and pieces[-1][-1].kind not in ("relation", "space"):
            pieces.append([])
        pieces[-1].append(part)
    return pieces


def _markup(row: list[Node], **attributes: str) -> str:
    return tostring(node("math", row, **attributes, style=_FONTS), "unicode", short_empty_elements=False)
