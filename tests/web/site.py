"""The static site as a host for the browser tests. TUSSLE_SITE names the folder that it is in."""

import base64
import io
import json
import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import httpx
import pytest

from tests.repeatable import taming

SITE = Path(os.environ["TUSSLE_SITE"]).resolve() if os.environ.get("TUSSLE_SITE") else None
STARTING = 180_000  # milliseconds, on a busy machine

_FETCH = """async ([url, method, headers, sent]) => {
    const body = sent ? Uint8Array.fromBase64(sent) : null;
    const reply = await fetch(url, { method, headers, body });
    return [reply.status, [...reply.headers], (await reply.bytes()).toBase64()];
}"""
# The web host adds this to the script that starts Python. While Python starts, it draws only the
# order of its sets.
_TAMING = """
const startWild = startPython;
startPython = async () => {
  crypto.getRandomValues = (array) => array.fill(1);
  const python = await startWild().finally(() => delete crypto.getRandomValues);
  const globals = python.toPy({ __name__: "taming" });
  python.runPython(SOURCE, { globals });
  self.beginTest = python.runPython("tame(ledger := Ledger('/ledger')); ledger.begin", { globals });
  self.beginTest("start");
  self.runPython = (code) => void python.runPython(code);
  return python;
};
""".replace("SOURCE", json.dumps(Path(taming.__file__).read_text("utf-8")))
_EMPTYING = """
import pathlib, shutil
for path in pathlib.Path("/fights").iterdir():
    shutil.rmtree(path) if path.is_dir() else path.unlink()
"""


class WebHost:
    """A plain web host on loopback, with a site in a subfolder. `asked` lists the requests."""

    def __init__(self, folder, tamed=True):
        asked = self.asked = []

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *arguments):
                asked.append(self.path)

            def send_head(self):
                if not (tamed and self.path.endswith("/workers/python.js")):
                    return super().send_head()
                self.send_response(200)
                self.send_header("Content-Type", "text/javascript")
                self.end_headers()
                return io.BytesIO(
                    Path(self.translate_path(self.path)).read_bytes() + _TAMING.encode()
                )

        handler = partial(Handler, directory=folder.parent)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}/{folder.name}/"
        Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class Tab:
    """A tab of the site, which a test can treat as if the page in its frame were the whole tab."""

    def __init__(self, page):
        self.page = page

    def wait(self):
        self.page.locator("#welcome[hidden]").wait_for(state="attached", timeout=STARTING)
        return self

    @property
    def context(self):
        return SimpleNamespace(new_page=lambda: Tab(self.page.context.new_page()))

    def cdp_session(self):
        return self.page.context.new_cdp_session(self.page)

    def goto(self, link):
        if self.page.main_frame.child_frames:
            self.page.main_frame.child_frames[0].goto(link)
        else:
            self.page.goto(link)
            self.wait()

    def reload(self):
        """Only the frame, since a test's locators belong to it."""
        self.goto(self.url)

    def route(self, *arguments, **options):
        pytest.skip("the site's requests never reach the network")

    def __getattr__(self, name):
        [frame] = self.page.main_frame.child_frames
        return getattr(
            frame if hasattr(frame, name) and name not in ("on", "once") else self.page, name
        )


class Site(httpx.BaseTransport):
    """The site, open in a tab that runs its table. As with a server, `client` calls its routes."""

    def __init__(self, context, address):
        self.context = context
        self.link = f"{address}app/"
        self.tab = self.open(address)
        self.api = httpx.Client(base_url=f"{self.link}api/v1", transport=self)
        self.client = httpx.Client(base_url=self.link, transport=self)

    def begin(self, name):
        """Give the table the luck of the test with that name, and no fights or parties."""
        self._table.evaluate("name => self.beginTest(name)", name)
        self._table.evaluate("code => self.runPython(code)", _EMPTYING)

    def restart(self):
        """End the table's worker with no warning, and wait until another answers in its place."""
        with self.tab.page.expect_worker(lambda worker: worker.url.endswith("/table.js")):
            self._table.evaluate("() => void setTimeout(() => postMessage({ restart: true }))")
        self.api.get("fights")

    @property
    def _table(self):
        return [each for each in self.tab.page.workers if each.url.endswith("/table.js")][-1]

    def open(self, link):
        tab = Tab(self.context.new_page())
        tab.goto(link)
        return tab

    def handle_request(self, request):
        sent = base64.b64encode(request.read()).decode()
        arguments = [str(request.url), request.method, dict(request.headers), sent]
        status, headers, body = self.tab.page.evaluate(_FETCH, arguments)
        return httpx.Response(status, headers=headers, content=base64.b64decode(body))
