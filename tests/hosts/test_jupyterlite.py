"""The site's JupyterLite, with Pyodide's distribution out of reach: so without pandas and Matplotlib."""

import json
import shutil

import pytest
from playwright.sync_api import expect

import pokersol_widget as ps
from tests.browser.jupyter import Notebook, chromium, place, press
from tests.site.static_host import IS_KEPT_OFFLINE, hosting, visitor, wait_until
from tools.site.build import build
from tools.site.folders import PYODIDE

SLOW_MS = 180_000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Two copies on one host, as two teachers at one school would have."""
    folder = tmp_path_factory.mktemp("lite")
    build(folder / "first")
    shutil.copytree(folder / "first", folder / "second")
    return folder


def board_in(page):
    """Run the first cells of the first notebook, as they ship."""
    page.set_default_timeout(SLOW_MS)
    notebook = Notebook(page, None)
    notebook.wait_for_kernel()
    first_board = next(
        at for at, (kind, source) in enumerate(notebook.cells()) if kind == "code" and "ps.play(" in source
    )
    page.evaluate("(at) => { jupyterapp.shell.currentWidget.content.activeCellIndex = at; }", first_board + 1)
    notebook.command("notebook:run-all-above")
    page.evaluate("(at) => { jupyterapp.shell.currentWidget.content.scrollToItem(at); }", first_board)
    expect(notebook.widgets.first).to_be_visible(timeout=SLOW_MS)
    return notebook, notebook.widgets.first


def open_notebooks(page, address):
    page.goto(address)
    # JupyterLite needs a service worker of its own to take over from the site's.
    wait_until(page, IS_KEPT_OFFLINE)
    page.goto(page.get_by_role("link", name="Notebooks", exact=True).evaluate("(link) => link.href"))


def test_the_notebooks_need_no_pip_and_keep_best_beside_another_copy_of_the_site(site):
    # Debian's nginx knows no type for .mjs, and older ones none for .wasm.
    with (
        hosting(site, unknown=(".mjs", ".wasm")) as web,
        chromium() as browser,
        visitor(browser, web) as guest,
    ):
        page = guest.new_page()
        open_notebooks(page, web.url + "first/")
        notebook, w = board_in(page)
        place(w, ps.Board().legal)
        score = w.locator('[data-figure="Score"] b').inner_text()
        expect(w.locator('[data-figure="Best"] b')).to_have_text(score)
        page.on("dialog", lambda dialog: dialog.accept())
        open_notebooks(page, web.url + "second/")
        Notebook(page, None).wait_for_kernel()
        assert len(page.evaluate("navigator.serviceWorker.getRegistrations()")) == 4
        open_notebooks(page, web.url + "first/")
        notebook, w = board_in(page)
        expect(w.locator('[data-figure="Best"] b')).to_have_text(score)
        press(w, "Hint")
        expect(w.locator("[data-ring]").first).to_be_visible()
        simulation = "ps.simulate(ps.strategies.greedy, games=20, seed=1).mean"
        assert notebook.python(f"print({simulation})") == str(eval(simulation))
        league = (
            'ps.tournament({"Ada": lambda position: position.legal[0]}, games=9, seed=1).runs["Ada"].mean'
        )
        assert notebook.python(f"print({league})") == str(eval(league))
        export = 'ps.Lesson(ps.Game(7), title="A <b>").export("a.html"); print(open("a.html").read()[:2000])'
        assert "A &lt;b&gt;" in notebook.python(export)
        for library, call in {"pandas": "to_frame", "Matplotlib": "plot"}.items():
            cell = (
                f"try: ps.simulate(ps.strategies.random, games=2).{call}()\nexcept ImportError as e: print(e)"
            )
            assert f"{library} could not be fetched" in notebook.python(cell)

    # All that it asked of another host is in Pyodide's own list, and is what the docs say.
    listed = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["packages"]
    names = {entry["file_name"]: name for name, entry in listed.items()}
    outside = [url for url in guest.refused if not url.endswith("/favicon.ico")]
    assert [url for url in outside if not url.startswith("https://cdn.jsdelivr.net/pyodide/")] == []
    asked = {names[url.rsplit("/", 1)[1]] for url in outside}
    assert {"pandas", "matplotlib"} <= asked
    assert not {"numpy", "ipython", "jinja2", "markupsafe"} & asked
