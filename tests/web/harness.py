"""A real server in another process, and a real Chromium. Both keep to loopback."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
from axe_playwright_python.base import AXE_SCRIPT

from tests.repeatable.taming import AGES

PATIENCE = 180_000  # milliseconds, for anything that a page should come to show
# The headless shell comes first: a whole browser spends five times as long on each new window.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# A page gives up on a reply, or takes a message away, after some seconds. Here it never does,
# unless the test installs a clock and moves it on.
_NO_HURRY = """{
    const soon = window.setTimeout;
    window.setTimeout = (act, delay, ...rest) => (delay >= 1500 ? -1 : soon(act, delay, ...rest));
}"""
_RUN_AXE = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html.slice(0, 160)]));
}"""


class Served:
    """`tussle serve`, started as a user would start it. `link` is the address that it printed."""

    def __init__(self, data, *arguments, share=False, port=0, program=("-m", "tussle")):
        sharing = ["--share", "--host", "127.0.0.1"] if share else []
        options = ["--no-browser", "--port", port, "--data", data, *sharing]
        self.data = data
        # A file, since a worker that outlives the server would hold a pipe open.
        descriptor, name = tempfile.mkstemp(".log", dir=data.parent)
        self._log = Path(name)
        with os.fdopen(descriptor, "wb") as output:
            self.process = subprocess.Popen(
                [sys.executable, *program, "serve", *map(str, (*arguments, *options))],
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        while "\n" not in self.printed and self.process.poll() is None:
            time.sleep(0.02)
        found = re.search(r"http://127\.0\.0\.1:\d+\S*/", self.printed.partition("\n")[0])
        assert found, self.kill()
        self.link = found[0]
        self.api, self.client = _client_at(f"{self.link}api/v1"), _client_at(self.link)

    @property
    def printed(self):
        return self._log.read_text("utf-8", "replace")

    def emptied(self):
        """The server, with none of the fights and parties of earlier tests."""
        for path in self.data.iterdir():
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            elif path.name != "links.key":
                path.unlink(missing_ok=True)
        return self

    def kill(self):
        """Stop it with no warning, and return all that it printed."""
        self.process.kill()
        self.process.wait()
        return self.printed

    def close(self):
        """`kill`, and end its workers too."""
        workers = psutil.Process(self.process.pid).children(recursive=True)
        printed = self.kill()
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.terminate()
        return printed


def _client_at(link):
    # The server closes an idle connection, and might do so just as it is used again.
    once = httpx.Limits(max_keepalive_connections=0)
    # With `verify`, each client would read the system's certificates, which plain HTTP never needs.
    return httpx.Client(base_url=link, timeout=AGES, limits=once, trust_env=False, verify=False)


def new_context(browser, **options):
    """A fresh profile, in which neither the test nor a page runs out of time on a busy machine."""
    context = browser.new_context(**options)
    context.set_default_timeout(PATIENCE)
    context.add_init_script(_NO_HURRY)
    return context


def wait_for(page, selector):
    """Cheaper than `expect`, which describes the element each time that it looks too soon."""
    page.locator(selector).wait_for(state="attached")


def catch_up(page, revision):
    """Wait until the fight's page shows that revision, and is ready for another move."""
    wait_for(page, f'#table[data-revision="{revision}"]:not([aria-busy="true"])')


def stop_the_clock(page):
    """From now on, the page's timers go off only as the test moves `page.clock` on."""
    page.clock.install(time=0)
    page.clock.pause_at(AGES)  # it runs until then, and cannot be stopped in the past


def accessibility_faults(page):
    """What axe-core finds wrong with the page as it stands: each rule broken, and where."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_RUN_AXE)


def launch_chromium(playwright, *flags):
    """The one named in TUSSLE_CHROMIUM, one on PATH, or Playwright's, installed if need be."""
    on_path = map(shutil.which, _BROWSERS)
    path = os.environ.get("TUSSLE_CHROMIUM") or next(filter(None, on_path), None)
    if path is None and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    flags = [*_QUIET_FLAGS, *flags]
    return playwright.chromium.launch(executable_path=path, args=flags, timeout=PATIENCE)
