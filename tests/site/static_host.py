"""A plain web host on loopback, and visitors who may ask nothing of any other."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.browser.jupyter import PATIENCE_MS

#: The site must work from any sub-path.
PATH = "/maths 101/poker/"
IS_KEPT_OFFLINE = "navigator.serviceWorker.controller"


class _Handler(SimpleHTTPRequestHandler):
    """It compresses nothing, sets no special header, and notes the size of what it sends."""

    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(self.server.unknown) else super().guess_type(path)

    def translate_path(self, path):
        inside = PATH.replace(" ", "%20")
        return super().translate_path(
            "/" + path.removeprefix(inside) if path.startswith(inside) else "/absent"
        )

    def send_head(self):
        if self.server.is_down or any(name in self.path for name in self.server.withheld):
            self.close_connection = True
            return None
        # Like Cloudflare Pages, it redirects index.html to its folder.
        if "/index.html" in self.path:
            self.send_response(HTTPStatus.PERMANENT_REDIRECT)
            self.send_header("Location", self.path.replace("/index.html", "/", 1))
            self.end_headers()
            return None
        return super().send_head()

    def copyfile(self, source, output):
        content = source.read()
        self.server.sent.append((self.path, len(content)))
        # A visitor may leave half way.
        with suppress(ConnectionError):
            output.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder, unknown=()):
    """Serve a folder. The host has a ``url`` and a list of what it ``sent``.

    ``is_down`` cuts it off, and ``withheld`` cuts off only the files with these words in their names.
    It knows no type for the endings in ``unknown``.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as host:
        host.url = f"http://127.0.0.1:{host.server_port}{PATH.replace(' ', '%20')}"
        host.sent, host.is_down, host.withheld = [], False, ()
        host.unknown = unknown
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def visitor(browser, host, **options):
    """A new browser profile. Its requests to any other host are refused, and listed in ``refused``."""
    context = browser.new_context(**{"viewport": {"width": 1366, "height": 635}, **options})
    context.set_default_timeout(PATIENCE_MS)
    context.refused, context.errors = [], []

    def refuse(route):
        context.refused.append(route.request.url)
        route.abort()

    context.route(lambda url: url.startswith(("http:", "https:")) and not url.startswith(host.url), refuse)
    context.on("weberror", lambda report: context.errors.append(report.error.message))
    try:
        yield context
    finally:
        context.close()


def wait_until(page, condition):
    """Wait for some JavaScript to be true. The site's security policy forbids the eval in ``wait_for_function``."""
    page.evaluate(
        f"""async () => {{
            for (const start = Date.now(); !({condition}); await new Promise((resume) => setTimeout(resume, 100))) {{
                if (Date.now() - start > {PATIENCE_MS}) throw new Error("It did not come true in time.");
            }}
        }}"""
    )
