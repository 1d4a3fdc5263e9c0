"""Real Jupyter servers on loopback, and notebooks open in Chromium."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
PATIENCE_MS = 60_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
PLACE = """async (root, squares) => {
    for (const square of squares) {
        const cell = root.querySelector(`[data-square="${square}"]`);
        cell.click();
        for (const start = Date.now(); !cell.querySelector(".ps-card"); ) {
            if (Date.now() - start > 60000) throw new Error(`No card came to ${square}.`);
            await new Promise((resume) => setTimeout(resume, 10));
        }
    }
}"""
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    """The Chromium on PATH, or else Playwright's own. With neither, this fails: browser tests never skip."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch(url, method="GET"):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, method=method), timeout=30) as reply:
        return reply.read()


@contextmanager
def serving(command, url, folder):
    """Run a server, with every folder that it writes to under one, until it answers at a URL."""
    names = ["CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR"]
    env = os.environ | {f"JUPYTER_{name}": str(folder / name) for name in names}
    env |= {f"JUPYTERLAB_{name}_DIR": str(folder / name) for name in ("SETTINGS", "WORKSPACES")}
    env |= {"POKERSOL_HOME": str(folder / "home"), "IPYTHONDIR": str(folder / "ipython")}
    log = folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 120
        while True:
            try:
                fetch(url)
                break
            except OSError:
                assert process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
        yield
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


def write_notebook(path, cells):
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernelspec}), path)


class Server:
    """One server that has both JupyterLab and Notebook 7. Its kernels start in ``root``."""

    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "work"
        self.root.mkdir(parents=True)
        self.port, self.token = free_port(), secrets.token_hex(16)

    def url(self, path):
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"

    def running(self):
        for name, values in SETTINGS.items():
            file = self.folder / "SETTINGS" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={self.port}",
            "--ServerApp.port_retries=0",
            f"--IdentityProvider.token={self.token}",
            f"--ServerApp.root_dir={self.root}",
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
            "--JupyterNotebookApp.expose_app_in_browser=True",
        ]
        return serving([sys.executable, "-m", "jupyterlab", *options], self.url("api/status"), self.folder)

    def open(self, browser, host="lab", *, name=None, width=1200, height=1000, **context):
        """Open a notebook under ``root``, or a new one, in "lab" or in "notebook"."""
        if name is None:
            name = f"n{secrets.token_hex(4)}.ipynb"
            write_notebook(self.root / name, [""])
        page = browser.new_context(viewport={"width": width, "height": height}, **context).new_page()
        page.set_default_timeout(PATIENCE_MS)
        place = f"lab/workspaces/w{secrets.token_hex(4)}/tree" if host == "lab" else "notebooks"
        page.goto(self.url(f"{place}/{name}"))
        notebook = Notebook(page, self)
        notebook.wait_for_kernel()
        if host == "lab":
            page.evaluate("jupyterapp.shell.collapseLeft()")
        return notebook


class Notebook:
    """An open notebook. Opening one is slow, so tests share it and call ``run`` with their own cells."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        self.widgets = page.locator(".pokersol")

    def wait_for_kernel(self):
        self.page.wait_for_function(f"{KERNEL}?.connectionStatus === 'connected'")
        self.page.evaluate("jupyterapp.restored.then(() => {})")
        self.page.evaluate(f"{KERNEL}.requestKernelInfo().then(() => {{}})")

    def command(self, name, **arguments):
        self.page.evaluate(
            "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})", [name, arguments]
        )

    def run(self, *cells):
        """Replace the notebook's cells with these, run them, and give the first widget."""
        self.page.evaluate(
            """(sources) => {
                const shared = jupyterapp.shell.currentWidget.content.model.sharedModel;
                const old = shared.cells.length;
                const metadata = { trusted: true };
                shared.insertCells(old, sources.map((source) => ({ cell_type: "code", source, metadata })));
                shared.deleteCellRange(0, old);
            }""",
            ["import pokersol_widget as ps\n" + cells[0], *cells[1:]],
        )
        self.command("notebook:run-all-cells")
        errors = self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        expect(self.widgets.or_(errors).first).to_be_visible(timeout=PATIENCE_MS)
        assert not errors.count(), errors.first.inner_text()
        return self.widgets.first

    def python(self, code):
        """Run code in the kernel, outside any cell, and give what it prints."""
        return self.page.evaluate(
            f"""async (code) => {{
                const future = {KERNEL}.requestExecute({{ code }});
                let text = "";
                future.onIOPub = ({{ content }}) => {{ text += content.text ?? ""; }};
                const {{ content }} = await future.done;
                if (content.status !== "ok") throw new Error(`${{content.ename}}: ${{content.evalue}}`);
                return text.trim();
            }}""",
            code,
        )

    def cells(self):
        """The kind and the source of each cell."""
        return self.page.evaluate(
            "jupyterapp.shell.currentWidget.content.model.sharedModel.cells.map((c) => [c.cell_type, c.source])"
        )

    def theme(self, name):
        """Switch to "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {name}")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def close(self):
        kernel = self.page.evaluate(f"{KERNEL}?.id")
        self.page.context.close()
        if kernel:
            fetch(self.server.url(f"api/kernels/{kernel}"), "DELETE")


def answered(widget, action):
    """Do something, and wait for the snapshot that answers it."""
    before = widget.get_attribute("data-snapshot")
    action()
    expect(widget).not_to_have_attribute("data-snapshot", before)


def press(widget, name):
    """Click the button of this name, or the square, and wait for the answer."""
    square = widget.locator(f'[data-square="{name}"], [data-line="{name}"]')
    answered(widget, square.or_(widget.get_by_role("button", name=name, exact=True)).click)


def place(widget, squares):
    """Play on each square in turn. This is far quicker than ``press``, because it moves no mouse."""
    widget.evaluate(PLACE, [str(square) for square in squares])


def violations(page, within=".pokersol"):
    """What axe-core finds wrong inside the page's widgets, or in some other part of it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + "; null")
    found = page.evaluate("(within) => axe.run(within).then((result) => result.violations)", within)
    return [
        (rule["id"], node["html"][:200], node["failureSummary"]) for rule in found for node in rule["nodes"]
    ]


def overflows(widget):
    """The text of each part of a widget that has something sticking out past its sides."""
    return widget.evaluate(
        """(root) => [root, ...root.querySelectorAll(".ps-panel, .ps-hud, .ps-button")]
            .filter((part) => part.scrollWidth > part.clientWidth + 1)
            .map((part) => part.textContent.slice(0, 80))"""
    )
