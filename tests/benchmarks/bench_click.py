"""From a click to the updated board in real JupyterLab, beside a bare anywidget in the same page."""

import statistics
import tempfile
from pathlib import Path

from tests.benchmarks.harness import Result
from tests.browser.jupyter import Server, chromium, press

ROUNDS = 8
CLICKS = 24
BARE = '''
import anywidget, traitlets
class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const root = el.appendChild(document.createElement("div"));
        root.className = "bare";
        for (let at = 0; at < 25; at++) {
            const button = root.appendChild(document.createElement("button"));
            button.textContent = button.dataset.request = button.dataset.square = at;
            button.onclick = () => model.send(at);
        }
        model.on("change:clicks", () => { root.firstChild.textContent = root.dataset.snapshot = model.get("clicks"); });
    } }"""
    clicks = traitlets.Int().tag(sync=True)
bare = Bare()
bare.on_msg(lambda *_: setattr(bare, "clicks", bare.clicks + 1))
bare
'''
# The board's root changes last, once all of it is drawn.
TIME_CLICKS = """async (root, clicks) => {
    root.scrollIntoView();
    const times = [];
    for (let click = 0; click < clicks; click++) {
        await new Promise((resume) => setTimeout(resume, 250));
        const changed = new Promise((resolve) => {
            const observer = new MutationObserver(() => { observer.disconnect(); resolve(); });
            observer.observe(root, { attributeFilter: ["data-snapshot"] });
        });
        const start = performance.now();
        root.querySelector("[data-square][data-request]").click();
        await changed;
        const drawn = performance.now() - start;
        await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
        times.push([drawn, performance.now() - start]);
    }
    return times;
}"""


def run():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        with server.running(), chromium() as browser:
            lab = server.open(browser)
            board = lab.run("w = ps.play(); w", BARE)
            times = {"bare": [], "plain": [], "odds": []}
            for _ in range(ROUNDS):
                times["bare"] += lab.page.locator(".bare").evaluate(TIME_CLICKS, CLICKS)
                lab.python("w.show_odds = False; w.new_game()")
                times["plain"] += board.evaluate(TIME_CLICKS, CLICKS)
                lab.python("w.show_odds = True; w.new_game()")
                press(board, "row 5")
                times["odds"] += board.evaluate(TIME_CLICKS, CLICKS)
            lab.close()
    for at, moment in enumerate(["updated page", "paint"]):
        bare, plain, odds = (statistics.median(pair[at] for pair in record) for record in times.values())
        for what, ours, target in [
            (f"Click to {moment}", plain, 1.5),
            (f"Click to {moment}, with a line's odds on show", odds, 1.4),
        ]:
            yield Result(
                what,
                f"{ours:.1f} ms ({ours / bare:.2f}×)",
                f"bare anywidget: {bare:.1f} ms",
                f"{target}×",
                ours <= target * bare,
            )
