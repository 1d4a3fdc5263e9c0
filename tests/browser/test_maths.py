import pytest
from playwright.sync_api import expect

import pokersol_widget as ps
from pokersol_widget.views.maths import mathml

#: What a formula's mark covers, as a share of its width, from a picture of it with the letters made invisible.
COVERED = """async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const isInked = (x) => canvas.getImageData(x, 0, 1, height).data.some((value) => value < 200);
    return Array.from({ length: width }, (_, x) => x).filter(isInked).length / width;
}"""


@pytest.mark.parametrize("mark", ["overline", "underline", "widehat", "widetilde", "overbrace", "underbrace"])
def test_a_mark_spans_all_that_it_marks_with_no_style_sheet_and_in_any_font(browser, mark):
    with browser.new_page() as page:
        formula = mathml(rf"\{mark}{{\phantom{{A\cup B\cup C}}}}")
        page.set_content(f"<style>math {{ font-family: serif !important }}</style>{formula}")
        assert page.evaluate(COVERED, list(page.locator("math").screenshot())) > 0.9


@pytest.mark.parametrize("fence", ["$", "$$"])
def test_both_ends_of_a_formula_too_wide_for_a_phone_can_be_scrolled_to(browser, tmp_path, fence):
    wide = r"\begin{array}{c}" + "&".join(map(str, range(100, 130))) + r"\end{array}"
    game = ps.Game(seed=1)
    game.place("A1")
    ps.Lesson(game, introduction=f"{fence}{wide}{fence}").export(tmp_path / "wide.html")
    with browser.new_page(viewport={"width": 390, "height": 720}) as page:
        page.goto((tmp_path / "wide.html").as_uri())
        for end in ("100", "129"):
            number = page.locator("#reader mn", has_text=end)
            number.scroll_into_view_if_needed()
            expect(number).to_be_in_viewport(ratio=0.9)
