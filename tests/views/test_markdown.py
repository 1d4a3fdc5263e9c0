import re
from html import unescape
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokersol_widget.views.markdown import markdown_html

PIECES = [
    *[
        "<script>x</script>",
        "<img src=x onerror=x>",
        "<style>",
        "<!--",
        "</math>",
        "&lt;b&gt;",
        "&#60;b&#62;",
    ],
    *[
        "[a](javascript:x)",
        "[a](JaVa&#x53;cript:x)",
        "<javascript:x>",
        "[a](data:text/html,x)",
        "[a](//host)",
    ],
    *["[a][r]\n\n[r]: vbscript:x", '[a](https://h/"onclick="x)', "[a](file:///x)", "![a](https://h/a.png)"],
    *["![a](data:image/svg+xml;base64,AA)", '!["><b>](a.png)', '```"><b>\n', "|a|\n|:-:|\n|b|\n"],
    *[
        r"$\text{<b>}$",
        r"$\text{&lt;b&gt;}$",
        r"$\href{javascript:x}{a}$",
        r"$\style{background:url(//h)}{a}$",
    ],
    *[r'$\color{red" onclick="x}{a}$', r"$\class{ps-notice}{a}$", r"$\unicode{x3c}b$", r"$\hspace{url(x)}$"],
    *["$", "$$", "\n", "\n\n", "`", "[", "](", ")", "{", "}", " ", "\\", "\\(", "\\)", "\\[", "\\]", "%"],
]
SAFE_TAGS = {
    "p",
    "a",
    "span",
    "code",
    "pre",
    "em",
    "strong",
    "br",
    "wbr",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
}


def elements(text):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markdown_html(text))
    return found


def assert_harmless(text):
    for tag, attributes in elements(text):
        assert tag in SAFE_TAGS or (tag.startswith("m") and tag not in ("meta", "mglyph", "marquee"))
        assert not [name for name in attributes if name.startswith("on") or name in ("src", "id")]
        assert attributes.get("href", "https://").startswith("https://")
        assert tag.startswith("m") or attributes.get("style", "text-align:center") == "text-align:center"
        assert attributes.get("class", "ps-unread") in ("ps-unread", "ps-formula")
        assert not [
            name for name, value in attributes.items() if "url(" in value and name not in ("href", "title")
        ]


@pytest.mark.parametrize("text", PIECES)
def test_text_can_run_nothing_and_fetch_nothing(text):
    assert_harmless(text)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_nor_can_any_mixture_of_such_texts(text):
    assert_harmless(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<b>bold</b>", "<p>&lt;b&gt;bold&lt;/b&gt;</p>"),
        ("[rules](https://example.org/a)", '<a href="https://example.org/a" target="_blank" rel="noopener'),
        ("![a tree](https://example.org/a.png)", "[image: a tree]</a>"),
        ("![dot](data:image/png;base64,AAAA)", '<img src="data:image/png;base64,AAAA" alt="dot">'),
        ("# Top", "<h3>Top</h3>"),
        ("$5 or $10", "<p>$5 or $10</p>"),
        ("`$x$`", "<code>$x$</code>"),
        ("the 10♦", '<span class="ps-red-suit">10♦</span>'),
        (r"$\frac{4}{29}$", "<mfrac><mn>4</mn><mn>29</mn></mfrac>"),
        (r"$26.1% \approx 5\%$", "<mn>26.1</mn><mi>%</mi><mo>≈</mo><mn>5</mn><mi>%</mi></math>"),
        (r"$\text{5% or 6\%} x$", "<mtext>5%\xa0or\xa06%</mtext><mi>x</mi>"),
        (r"So \(x\).", 'So <math display="inline"><mi>x</mi></math>.'),
        ("So \\[\nx\n\\] too", '<math display="block"><mi>x</mi></math> too'),
        (r"`\(x\)` \[", r"<code>\(x\)</code> ["),
        ("$a<b$", "<mi>a</mi><mo>&lt;</mo><mi>b</mi>"),
        ("$$\nx\n$$", '<math display="block">'),
        (r"$$\begin{aligned}a&=b\\c&=d\end{aligned}$$", "</mtr><mtr>"),
        ("\\begin{equation}\nx\n\\end{equation}", '<math display="block"><mi>x</mi>'),
    ],
)
def test_ordinary_markdown_and_maths_are_drawn(text, expected):
    assert expected in re.sub(r' (?:style|[lr]space|stretchy|mathvariant)="[^"]*"', "", markdown_html(text))


@pytest.mark.parametrize(
    "latex", [r"\frac{1", "x^", r"\nosuch x", r"\def\a{\a\a}\a", "{" * 1500 + "}" * 1500, "x+" * 3000 + "x"]
)
def test_a_formula_that_cannot_be_drawn_is_shown_as_typed(latex):
    assert f">{latex}</code>" in markdown_html(f"${latex}$")


def formulas(text):
    """The text that a reader gets, with each drawn formula's characters between ⟨ and ⟩."""
    html = re.sub("</math>", "⟩", re.sub("<math[^>]*>", "⟨", markdown_html(text)))
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Win $5 with chance $p$.", "Win $5 with chance ⟨p⟩."),
        ("With chance $p$ win $5, else $q$ or $2.50.", "With chance ⟨p⟩ win $5, else ⟨q⟩ or $2.50."),
        (r"**$5** at $\frac12$, $3 ($q$), $1/$n$", "$5 at ⟨12⟩, $3 (⟨q⟩), $1/⟨n⟩"),
        ("Win 5$ with chance $p$.", "Win 5$ with chance ⟨p⟩."),
        ("Lose $-5 with chance $ p $.", "Lose $-5 with chance ⟨p⟩."),
        ("Pay $5:\n$$x$$", "Pay $5: ⟨x⟩"),
        ("$x$*$y$*$z$", "⟨x⟩*⟨y⟩*⟨z⟩"),
        (r"2$\times$3 and 2$+$3", "2⟨×⟩3 and 2⟨+⟩3"),
        ("$2p$, $5$, $ x + 1 $, $ 2 + 2 $ and the $5$th", "⟨2p⟩, ⟨5⟩, ⟨x+1⟩, ⟨2+2⟩ and the ⟨5⟩th"),
        ("The mean is\n$$\n20p\n+ 2q\n$$", "The mean is ⟨20p+2q⟩"),
        ("The mean is $$\n20p\n- 2q\n=\n1\n$$ or so", "The mean is ⟨20p−2q=1⟩ or so"),
        ("So\n\\[\n20p\n+ 2q\n\\]", "So ⟨20p+2q⟩"),
        ("So\n\\begin{align}\n20p\n+ 2q\n\\end{align}", "So ⟨20p+2q⟩"),
        ("> So\n> $$\n> 20p\n> + 2q\n> $$", "So ⟨20p+2q⟩"),
        ("$20p\n+ 2q$", "⟨20p+2q⟩"),
        ("$1 \\le\ni \\le 5$", "⟨1≤i≤5⟩"),
        ("$$a$$ and so\n\nprose\n\n$$b$$", "⟨a⟩ and so prose ⟨b⟩"),
        ("Big $$ prizes\n\n$$b$$", "Big $$ prizes ⟨b⟩"),
        ("| a | b |\n|-|-|\n| $P(A|B)$ | c |\n| $5 | 6$ |", "a b ⟨P(A|B)⟩ c $5 6$"),
        ("`$` and `$`\n\n```\n$a\n```\n\n    $b$\n\n$c$", "$ and $ $a $b$ ⟨c⟩"),
        ("Win $5, $`p`$ or $` 2 q `$5", "Win $5, ⟨p⟩ or ⟨2q⟩5"),
        ("$`\\$5`$, `$`x`$` and ``$`y`$``", "⟨$5⟩, $x$ and $`y`$"),
        ("| a |\n|-|\n| $`P(A\\|B)`$ |", "a ⟨P(A|B)⟩"),
        (
            "So\n```math\n20p\n\n+ 2q\n```\n- ```Math\n  x\n  ```\n\n> ~~~math\n> y\n> ~~~",
            "So ⟨20p+2q⟩ ⟨x⟩ ⟨y⟩",
        ),
        ("````\n```math\nx\n```\n````", "```math x ```"),
        (r"\$5 and \$x\$", "$5 and $x$"),
        (r"$\text{win \$5 \& \{more\}}$", "⟨win $5 & {more}⟩"),
        (r"$\text{if $x>1$ {or} \textbf{so}}$", "⟨if x>1 or so⟩"),
    ],
)
def test_formulas_are_told_from_money_and_from_markdown(text, expected):
    assert formulas(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *["52*51*50", "n*p*q", "(4/52)*(3/51)*(2/50)", "2**10 or 2**5", "5!*4!*3!", "2*outs*0.5"],
        *[
            "$5-$10",
            "US$5 or US$10",
            "5$ or 10$",
            "5$/10$",
            "5 $ or 10 $",
            "$ 5 or $ 10",
            "Win ($) or lose ($)",
        ],
    ],
)
def test_products_and_prices_stay_as_typed(text):
    assert markdown_html(text) == f"<p>{text}</p>"


def test_emphasis_still_works_beside_digits_and_within_words():
    assert markdown_html("the *n*th, **1**st, *so 5*4 it is*, un*believ*able") == (
        "<p>the <em>n</em>th, <strong>1</strong>st, <em>so 5*4 it is</em>, un<em>believ</em>able</p>"
    )


@pytest.mark.parametrize(
    ("short", "full"),
    [
        (r"\binom52", r"\binom{5}{2}"),
        (r"\tbinom 5 21", r"\tbinom{5}{2}1"),
        (r"\sqrt23", r"\sqrt{2}3"),
        (r"\sqrt[3]27", r"\sqrt[3]{2}7"),
        (r"\mathbb E", r"\mathbb{E}"),
        (r"\hat12", r"\hat{1}2"),
        (r"a&=b\\[2pt]c&=d", r"\begin{aligned}a&=b\\c&=d\end{aligned}"),
    ],
)
def test_shorthand_is_drawn_as_latex_would_draw_it(short, full):
    assert markdown_html(f"${short}$") == markdown_html(f"${full}$")
    assert "<math" in markdown_html(f"${short}$")


def test_a_line_break_in_a_formula_starts_a_row():
    assert markdown_html(r"$$a=b\\c=d$$").count("<mtr>") == 2
