"""The site's download, its start beside bare Pyodide with NumPy, and its clicks beside JupyterLab's."""

import shutil
import statistics
import tempfile
from pathlib import Path

from tests.benchmarks.bench_click import TIME_CLICKS
from tests.benchmarks.harness import Result
from tests.browser.jupyter import Server, chromium
from tests.site.static_host import IS_KEPT_OFFLINE, hosting, visitor, wait_until
from tools.site.build import build
from tools.site.folders import HERE, PYODIDE
from tools.site.python import REST, download_wheels

STARTS = 3
CLICKS = 25
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("./%s", location.href).href);
pyodide.runPython("import numpy");
postMessage("ready");"""
# Each gives the time since the page was asked for.
BARE_START = """() => new Promise((resolve) => {
    new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now());
})"""
FIRST_CLICK = """async () => {
    const found = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((resume) => setTimeout(resume, 10));
        return document.querySelector(selector);
    };
    (await found("[data-square]")).click();
    await found("[data-square] .ps-card");
    return performance.now();
}"""
EXPERT_SHOWN = """async () => {
    const start = performance.now();
    while (document.body.textContent.includes("The expert is playing")) {
        await new Promise((resume) => setTimeout(resume, 10));
    }
    return performance.now() - start;
}"""


def write_bare(folder):
    shutil.copytree(PYODIDE, folder)
    [numpy] = download_wheels(HERE / "requirements.txt").glob("numpy-*")
    shutil.copy(numpy, folder)
    (folder / "bare.js").write_text(BARE_WORKER % numpy.name)
    (folder / "index.html").write_text("<!doctype html>")


def cold_start(browser, folder, script, withheld=()):
    """Seconds and bytes, for a new visitor. Keeping the site for offline use comes after the first move."""
    with hosting(folder) as web, visitor(browser, web, service_workers="block") as guest:
        web.withheld, page = withheld, guest.new_page()
        page.goto(web.url, wait_until="commit")
        return page.evaluate(script) / 1000, sum(size for _, size in web.sent)


def clicks(board):
    """The milliseconds of a game's median click, and of its last."""
    times = [drawn for drawn, _ in board.evaluate(TIME_CLICKS, CLICKS)]
    return statistics.median(times), times[-1]


def run():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        site, bare = Path(scratch, "site"), Path(scratch, "bare")
        build(site, notebooks=False)
        write_bare(bare)
        starts = [
            (*cold_start(browser, site, FIRST_CLICK), *cold_start(browser, bare, BARE_START))
            for _ in range(STARTS)
        ]
        # A card that is placed with the rest withheld did not need it.
        _, size = cold_start(browser, site, FIRST_CLICK, withheld=REST)
        whole = sum(file.stat().st_size for file in site.rglob("*.*"))
        with hosting(site) as web, visitor(browser, web) as guest:
            page = guest.new_page()
            page.goto(web.url)
            wait_until(page, IS_KEPT_OFFLINE)
            click, last = clicks(page.locator(".pokersol"))
            expert = page.evaluate(EXPERT_SHOWN)
        server = Server(Path(scratch, "jupyter"))
        with server.running():
            lab = server.open(browser)
            lab_click, _ = clicks(lab.run("ps.play()"))
            lab.close()
    start, _, bare_start, bare_size = map(statistics.median, zip(*starts, strict=True))
    yield Result(
        "Site: download to the first move, from a host that compresses nothing",
        f"{size / 1e6:.1f} MB, of {whole / 1e6:.1f} in all",
        f"bare Pyodide with NumPy: {bare_size / 1e6:.1f} MB",
        "8.5 MB",
        size <= 8.5e6,
    )
    yield Result(
        "Site: first visit to the first card placed",
        f"{start:.1f} s ({start / bare_start:.2f}×)",
        f"bare Pyodide with NumPy: {bare_start:.1f} s",
        "0.35×",
        start <= 0.35 * bare_start,
    )
    yield Result(
        "Site: later click to updated page",
        f"{click:.1f} ms",
        f"JupyterLab: {lab_click:.1f} ms",
        "no slower",
        click <= lab_click,
    )
    yield Result(
        "Site: the last card to the final score",
        f"{last:.1f} ms; the expert's follows in {expert / 1000:.1f} s",
        f"any other card: {click:.1f} ms",
        "100 ms",
        last <= 100,
    )
