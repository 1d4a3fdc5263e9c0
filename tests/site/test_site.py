"""The built site in Chromium, under a sub-path, with every request to another host refused."""

import re
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect

import pokersol_widget as ps
from tests.browser.jupyter import PATIENCE_MS, answered, overflows, place, press, violations
from tests.site.static_host import IS_KEPT_OFFLINE, hosting, visitor, wait_until
from tools.site.build import build
from tools.site.lessons import SHIPPED
from tools.site.python import REST

SQUARES = [f"{column}{row}" for row in "12345" for column in "ABCDE"]


@pytest.fixture
def guest(browser, web):
    with visitor(browser, web) as context:
        yield context
        assert (context.refused, context.errors) == ([], [])


def screen_of(page):
    screen = page.locator(".pokersol")
    expect(screen).to_be_visible(timeout=PATIENCE_MS)
    return screen


def visit(context, address):
    page = context.new_page()
    page.goto(address)
    return page, screen_of(page)


def figure(screen, name):
    return screen.locator(f'[data-figure="{name}"] b')


def played(seed, squares):
    game = ps.Game(seed)
    for square in squares:
        game.place(square)
    return game


def test_a_game_with_a_hint_and_then_every_other_page(guest, web):
    page, w = visit(guest, web.url + "?seed=rainy+day")
    for name in ("Odds", "row 1", "Hint", "Explain", "Next", "Close"):
        press(w, name)
    place(w, SQUARES[:22])
    press(w, "Hint")
    best = ps.hint(played("rainy day", SQUARES[:22])).square
    expect(w.locator(f'[data-square="{best}"]')).to_have_attribute("data-ring", "true")
    place(w, SQUARES[22:])
    expect(figure(w, "Score")).to_have_text(str(played("rainy day", SQUARES).score))
    assert violations(page, "#site") == []

    press(w, "Review luck and skill")
    assert violations(page, "#site") == []
    page.get_by_role("link", name="Progress").click()
    expect(w).to_have_attribute("aria-label", re.compile("progress", re.IGNORECASE))
    page.goto(web.url + "?topic=outs&seed=3")
    press(screen_of(page), "Reveal")
    expect(w.locator(".ps-verdict")).to_be_visible()

    page.get_by_role("link", name="Lessons").click()
    assert violations(page, "#site") == []
    page.get_by_role("link", name="Week <1>").click()
    expect(w.locator("math")).to_be_visible()
    expect(w.get_by_role("img", name="A grid")).to_be_visible()
    press(w, "Next")
    w.get_by_label("Your answer").fill("1/51")
    press(w, "Check")
    expect(w).to_contain_text("Right")
    page.reload()
    expect(screen_of(page)).to_contain_text("Right")
    page.get_by_role("link", name="Odds").click()
    press(w, "Deal 100")
    expect(w.locator(".ps-notice")).to_be_empty()

    # NumPy's default integer has 32 bits here, and these counts need more.
    w.get_by_role("button", name="Two events").click()
    for label, choice in [
        ("A is about", "row 1"),
        ("B is about", "column A"),
        ("Event A", "flush"),
        ("Event B", "flush"),
    ]:
        answered(w, partial(w.get_by_label(label, exact=True).select_option, choice))
    expect(w.get_by_role("row", name="P(B given A)")).to_contain_text(f"{443464 / 1138860525:.3}")
    answered(w, partial(w.get_by_label("Event B", exact=True).select_option, "ace"))
    press(w, "Deal 10,000")
    s = ps.space()
    expect(w.get_by_role("row", name="P(B given A)")).to_contain_text(
        f"{float(ps.P(s['column A'].has('ace'), given=s['row 1'].makes('flush'))):.3}"
    )
    expect(w).to_contain_text("of 10,000 deals")
    assert violations(page, "#site") == []


def test_a_class_plays_from_a_link_and_the_teacher_reads_its_codes(guest, web):
    teacher, form = visit(guest, web.url + "?page=class")
    form.get_by_label("Name of the deal").fill("Stats <101> & café")
    expect(form.locator("code")).to_contain_text("caf")
    expect(form.get_by_role("img", name="QR code")).to_be_visible()

    student, w = visit(guest, form.locator("code").inner_text())
    expect(w.get_by_role("button", name="Hint")).to_have_count(0)
    answered(w, lambda: (w.get_by_label("Your name").fill("Zoë <i>"), student.keyboard.press("Enter")))
    place(w, SQUARES)
    mine, other = played("Stats <101> & café", SQUARES), played("Stats <101> & café", SQUARES[::-1])
    codes = [
        w.locator("code").first.inner_text(),
        other.to_code(name="Bo"),
        played(1, SQUARES).to_code(name="Cy"),
    ]

    teacher.set_viewport_size({"width": 390, "height": 800})
    form.get_by_label("Paste the codes").fill("\n".join(codes))
    press(form, "Show the scores")
    expect(form.get_by_role("row", name=f"Zoë <i> {mine.score}")).to_be_visible()
    expect(form).to_contain_text("1 answer does not count")
    costliest = ps.collect("\n".join(codes[:2])).moves[0]
    explain = form.get_by_role("button", name=f"costliest move: move {costliest.number},")
    expect(explain).to_be_visible(timeout=PATIENCE_MS)
    assert (overflows(form), violations(teacher, "#site")) == ([], [])
    teacher.reload()
    expect(explain).to_be_visible(timeout=PATIENCE_MS)
    explain.click()
    expect(figure(form, "Move")).to_have_text(str(costliest.number))


def test_two_tabs_lose_nothing_and_the_site_works_offline_until_a_new_build_replaces_it(
    browser, built, tmp_path
):
    site = shutil.copytree(built, tmp_path / "site")
    with hosting(site) as web, visitor(browser, web) as guest:
        (first, unfinished), (second, finished) = visit(guest, web.url), visit(guest, web.url)
        place(unfinished, SQUARES[:2])
        place(finished, SQUARES)
        score = figure(finished, "Score").inner_text()
        place(unfinished, SQUARES[2:3])
        card = unfinished.locator("[data-hand]").get_attribute("data-hand")
        wait_until(first, IS_KEPT_OFFLINE)
        second.close()

        web.is_down = True
        first.reload()
        expect(figure(screen_of(first), "Cards left")).to_have_text("22")
        expect(unfinished.locator("[data-hand]")).to_have_attribute("data-hand", card)
        expect(figure(unfinished, "Best")).to_have_text(score)
        first.get_by_role("link", name="Lessons").click()
        expect(first.get_by_role("link", name="Week <1>")).to_be_visible()
        [old] = first.evaluate("caches.keys()")

        build(site, notebooks=False)
        web.is_down = False
        web.sent.clear()
        first.goto(web.url)
        expect(figure(screen_of(first), "Best")).to_have_text(score)
        first.get_by_role("link", name="Lessons").click()
        expect(first.locator(".site-lessons li")).to_have_count(len(list(SHIPPED.glob("*.md"))))
        wait_until(first, f"!(await caches.has({old!r}))")
        assert len(first.evaluate("caches.keys()")) == 1
        assert not [path for path, _ in web.sent if "interpreter" in path]


def test_a_browser_with_no_room_deletes_no_game_and_saves_again_when_it_can(guest, web):
    page, w = visit(guest, web.url + "?seed=7&help=no")
    warning = page.get_by_text("not saving your games")
    place(w, SQUARES[:24])
    page.workers[0].evaluate(
        """() => {
            const { put } = IDBObjectStore.prototype;
            self.isFull = true;
            IDBObjectStore.prototype.put = function (...given) {
                const request = put.apply(this, given);
                if (self.isFull && given[1].includes("history")) request.onsuccess = () => this.transaction.abort();
                return request;
            };
        }"""
    )
    place(w, SQUARES[24:])
    expect(warning).to_be_visible()
    _, other = visit(guest, page.url)
    expect(other).to_contain_text("24 cards down")

    page.workers[0].evaluate("self.isFull = false")
    w.get_by_label("Your name").fill("Ada")
    expect(warning).to_have_count(0)
    page.close()
    press(other, "A1")
    press(other, "Show its code")
    expect(other.locator("code")).to_have_text(played(7, SQUARES).to_code(name="Ada"))


def test_the_page_says_why_it_cannot_load(browser, built, tmp_path):
    site = shutil.copytree(built, tmp_path / "site", ignore=shutil.ignore_patterns("stdlib-*"))
    with hosting(site) as web, visitor(browser, web) as guest:
        page = guest.new_page()
        page.goto(web.url)
        expect(page.get_by_role("alert")).to_contain_text("404 for stdlib")
        page.goto((site / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("needs a web server")


def test_a_whole_game_needs_no_libraries_and_a_failed_download_of_them_is_tried_again(browser, built):
    with hosting(built) as web, visitor(browser, web) as guest:
        web.withheld = REST
        page, w = visit(guest, web.url + "?seed=7")
        press(w, "Hint")
        expect(w.locator(".ps-notice")).to_contain_text("Check your connection")
        place(w, SQUARES)
        expect(w).to_contain_text(f"Final score: {played(7, SQUARES).score}")
        page.get_by_role("link", name="Practice").click()
        expect(page.get_by_role("alert")).to_contain_text("Check your connection")
        web.withheld = ()
        page.go_back()
        expect(w).to_contain_text("The expert scores", timeout=PATIENCE_MS)


@pytest.mark.parametrize("allowed", ["", "allow-scripts"])
def test_a_sandboxed_frame_offers_a_tab_of_its_own(guest, web, allowed):
    page, sandbox = guest.new_page(), f"{allowed} allow-popups allow-popups-to-escape-sandbox"
    page.goto(web.url + "absent")
    page.set_content(f'<iframe sandbox="{sandbox}" src="{web.url}?seed=7" width="900" height="600"></iframe>')
    name = "Open in a new tab" if allowed else "a tab of its own"
    with guest.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name=name).click()
    expect(screen_of(opened.value).locator("[data-hand]")).to_have_attribute(
        "data-hand", str(ps.Game(7).card)
    )
