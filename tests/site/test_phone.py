"""The built site on a small screen, and a visitor's games taken from one browser to another."""

from playwright.sync_api import expect

from tests.browser.jupyter import answered, overflows, place, press, violations
from tests.site.static_host import visitor, wait_until
from tests.site.test_site import SQUARES, visit

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}


def in_view(screen, *parts):
    for part in (".ps-hand", ".ps-grid", *parts):
        expect(screen.locator(part)).to_be_in_viewport(ratio=0.98)


def test_the_card_the_grid_and_the_words_share_a_small_screen_and_back_closes_what_is_open(browser, web):
    with visitor(browser, web, **PHONE) as guest:
        page, w = visit(guest, web.url + "?seed=7&grid=floating")
        press(w, "E5")
        press(w, "Hint")
        in_view(w, ".ps-panel")
        press(w, "Explain")
        for step in range(1, 7):
            answered(w, w.get_by_role("button", name=f"Step {step}").click)
            in_view(w, ".ps-panel", '[data-key="close"]')
            assert overflows(w) == []
        answered(w, page.go_back)
        expect(w.locator('[data-panel="hint"]')).to_be_visible()

        w.get_by_role("button", name="New deal").click()
        press(w, "Give up and deal")
        in_view(w)
        press(w, "Options")
        answered(w, lambda: w.get_by_label("Grid", exact=True).select_option("fixed"))
        w.get_by_label("Coach").click()
        press(w, "Turn it on")
        place(w, SQUARES[:8])
        press(w, "E5")
        in_view(w, '[data-panel="coach"]')
        press(w, "Odds")
        press(w, "row 2")
        in_view(w, '[data-panel="odds"] table')
        w.locator(".ps-tabs").scroll_into_view_if_needed()
        place(w, ["D5"])
        in_view(w)

        page.set_viewport_size({"width": 1366, "height": 635})
        press(w, "Hint")
        in_view(w, '[data-panel="hint"]', '[data-panel="odds"]')

        place(w, SQUARES[8:23])
        press(w, "Review luck and skill")
        answered(w, w.locator("tbody td").first.click)
        expect(w).to_contain_text("Looking back")
        for left in ("review", "summary"):
            answered(w, page.go_back)
            expect(w.locator(f'[data-panel="{left}"]')).to_be_visible()
        press(w, "Review luck and skill")
        press(w, "Close")
        wait_until(page, "history.state === null")

        press(w, "Games")
        w.get_by_role("button", name="Download or restore").click()
        with page.expect_download() as download:
            w.get_by_role("button", name="Download", exact=True).click()
        assert violations(page, "#site") == []
        with visitor(browser, web) as elsewhere:
            other, w = visit(elsewhere, web.url + "?page=games")
            with other.expect_file_chooser() as chooser:
                w.get_by_role("button", name="Restore from a file").click()
            chooser.value.set_files(download.value.path())
            expect(w).to_contain_text("Added 1 finished game.")
        assert guest.errors == []
