from base64 import b64encode

import pytest

from pokersol_widget.views.markdown import markdown_html
from pokersol_widget.views.pictures import MAX_PICTURE_BYTES, Pictures

PNG = b"\x89PNG\r\n\x1a\n a picture"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "lesson/figures").mkdir(parents=True)
    for name in ("outside.png", "lesson/my tree é.png", "lesson/figures/a.png"):
        (tmp_path / name).write_bytes(PNG)
    (tmp_path / "lesson/notes.png").write_text("No picture")
    (tmp_path / "lesson/link.png").symlink_to(tmp_path / "outside.png")
    (tmp_path / "lesson/big.png").write_bytes(PNG.ljust(MAX_PICTURE_BYTES + 1))
    return tmp_path / "lesson"


@pytest.mark.parametrize(
    "name", ["<my tree é.png>", "my%20tree%20é.png", "./figures/a.png", r"figures\a.png"]
)
def test_a_picture_in_the_lessons_folder_is_carried(folder, name):
    html = markdown_html(f"![A tree]({name})")
    image = f'<p><img src="data:image/png;base64,{b64encode(PNG).decode()}" alt="A tree"></p>'
    assert Pictures(folder).fill({"steps": [{"html": html, "value": html}]}) == {
        "steps": [{"html": image, "value": html}]
    }


@pytest.mark.parametrize(
    ("typed", "attributes"),
    [
        ("![[my tree é.png]]", 'alt=""'),
        ("![[figures/a.png|A tree]]", 'alt="A tree"'),
        ("![[figures/a.png | 120]]", 'alt="" width="120"'),
        ("![[figures/a.png|A tree|120x80]]", 'alt="A tree" width="120"'),
        ("![A tree|120](figures/a.png)", 'alt="A tree" width="120"'),
        ("| a |\n|-|\n| ![[figures/a.png\\|120]] |", 'alt="" width="120"'),
        ("![[_5%20 *or* $x$_.png]]", 'alt=""'),
    ],
)
def test_a_picture_as_obsidian_writes_it_is_carried_too(folder, typed, attributes):
    (folder / "_5%20 *or* $x$_.png").write_bytes(PNG)
    image = f'<img src="data:image/png;base64,{b64encode(PNG).decode()}" {attributes}>'
    assert image in Pictures(folder).fill(markdown_html(typed))


def test_obsidians_form_reaches_no_further_than_markdowns(folder):
    html = Pictures(folder).fill(markdown_html("![[../outside.png]] `![[figures/a.png]]`"))
    assert "<img" not in html
    assert "own folder" in html


def test_an_svg_is_carried_as_an_image_where_it_can_run_nothing(folder):
    (folder / "a.svg").write_text('<?xml version="1.0"?>\n<!-- By hand -->\n<svg><script>go()</script></svg>')
    html = Pictures(folder).fill(markdown_html("![](a.svg)"))
    assert html.startswith('<p><img src="data:image/svg+xml;base64,')
    assert "<script" not in html


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *[
            (name, "own folder")
            for name in ("../outside.png", "%2E%2E/outside.png", "link.png", "{parent}/outside.png")
        ],
        *[("none.png", "no such file"), ("figures", "no such file"), ("a" * 300, "no such file")],
        *[("notes.png", "not a PNG"), ("big.png", "limit of 2,000,000")],
    ],
)
def test_any_other_is_left_out_with_the_cause(folder, name, cause):
    pictures = Pictures(folder)
    html = pictures.fill(markdown_html(f"![]({name.format(parent=folder.parent)})"))
    assert "<img" not in html
    assert cause in html
    assert [cause in problem for problem in pictures.problems.values()] == [True]


def test_a_page_carries_only_so_many_bytes_of_pictures(folder):
    (folder / "large.png").write_bytes(PNG.ljust(MAX_PICTURE_BYTES))
    html = Pictures(folder).fill(markdown_html("![](large.png) " * 12))
    assert (html.count("<img"), html.count("limit of 20,000,000")) == (10, 2)


def test_only_the_pictures_that_were_shown_are_listed_for_whoever_copies_the_lesson(folder):
    pictures = Pictures(folder)
    pictures.fill(markdown_html("![](./figures/a.png) ![](absent.png) ![](link.png) ![[notes.png]]"))
    assert [path.as_posix() for path in pictures.found] == ["figures/a.png"]
