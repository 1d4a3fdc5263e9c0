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
        assert attributes.get("style", "text-align:center") == "text-align:center"
        assert attributes.get("class", "ps-unread") in ("ps-unread", "ps-formula")
        assert "url(" not in "".join(value for name, value in attributes.items() if name != "href")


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
        (r"$\frac{4}{29}$", "<mfrac><mrow><mn>4</mn></mrow><mrow><mn>29</mn></mrow></mfrac>"),
        (r"$26.1% \approx 5\%$", "<mn>26.1</mn><mi>%</mi><mo>≈</mo><mn>5</mn><mi>%</mi></mrow>"),
        (r"$\text{5% or 6\%} x$", "<mtext>5%\xa0or\xa06%</mtext><mi>x</mi>"),
        (r"So \(x\).", 'So <math display="inline"><mrow><mi>x</mi></mrow></math>.'),
        ("So \\[\nx\n\\] too", '<math display="block"><mrow><mi>x</mi></mrow></math> too'),
        (r"`\(x\)` \[", r"<code>\(x\)</code> ["),
        ("$a<b$", "<mi>a</mi><mo>&lt;</mo><mi>b</mi>"),
        ("$$\nx\n$$", '<math display="block">'),
        (r"$$\begin{aligned}a&=b\\c&=d\end{aligned}$$", "</mtr><mtr>"),
        ("\\begin{equation}\nx\n\\end{equation}", '<math display="block"><mrow><mi>x</mi>'),
    ],
)
def test_ordinary_markdown_and_maths_are_drawn(text, expected):
    assert expected in markdown_html(text)


@pytest.mark.parametrize(
    "latex", [r"\frac{1", "x^", r"\nosuch x", r"\def\a{\a\a}\a", "{" * 1500 + "}" * 1500, "x+" * 3000 + "x"]
)
def test_a_formula_that_cannot_be_drawn_is_shown_as_typed(latex):
    assert f">{latex}</code>" in markdown_html(f"${latex}$")
