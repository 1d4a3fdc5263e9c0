from pokersol_widget.views import blocks


def test_text_stays_text_in_still_html():
    markup = "<script>"
    shown = [
        blocks.title(markup, markup),
        blocks.text(markup),
        blocks.note(markup),
        blocks.in_python(f"{markup} `{markup}`"),
        blocks.picture("<svg/>", markup),
        blocks.table([markup], [blocks.row(markup)]),
    ]
    page = blocks.still(blocks.fold("key", markup, shown))
    assert (page.count(markup), page.count("&lt;script&gt;")) == (0, 10)


def test_still_html_cuts_a_table_short_only_if_it_can_say_where_the_rest_is():
    rows = [blocks.row(at) for at in range(401)]
    assert blocks.still(blocks.table(["n"], rows)).count("<td") == 401
    cut = blocks.still(blocks.table(["n"], rows, whole="to_frame()"))
    assert cut.count("<td") == 400
    assert "These are the first 400; to_frame() has them all." in cut
