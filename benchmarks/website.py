"""The static site in Chromium, beside the compiled server: python -m benchmarks.website FOLDER"""

import gzip
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

from tests.web.fights import Caller
from tests.web.harness import Served, launch_chromium
from tests.web.site import Site, WebHost

EXAMPLE = "bar-brawl"
RUNS = (
    ("bar-brawl", 30_000),  # a visit's first question
    ("tavern", 3_000),
    ("ogre-and-wolf", 300_000),
    ("tavern", 20_000),  # long enough to start the site's helpers
)
POLL = 2  # seconds; on a busy machine, asking more often would count as the lab's own work


@dataclass
class Cost:
    """In seconds. Processor time counts the server, the browser and all their workers."""

    clock: float = 0.0
    processor: float = 0.0

    def __str__(self) -> str:
        return f"{self.clock:.1f} s ({self.processor:.1f} s of processor)"


def processor_times() -> dict[int, float]:
    times = {}
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            times[child.pid] = sum(child.cpu_times()[:2])
    return times


@contextmanager
def measuring() -> Iterator[Cost]:
    cost, before, began = Cost(), processor_times(), time.perf_counter()
    yield cost
    cost.clock = time.perf_counter() - began
    cost.processor = sum(now - before.get(pid, 0) for pid, now in processor_times().items())


def compare(what: str, native: Cost, site: Cost) -> None:
    ratios = f"{site.clock / native.clock:.1f}x ({site.processor / native.processor:.1f}x)"
    print(f"{what}: installed {native}, site {site}: {ratios}", flush=True)


def simulate(host: Served | Site, example: str, fights: int) -> tuple[Cost, object]:
    """The cost of opening the Lab page and asking for a run, and the run's wins and turns.

    The processor time includes starting any workers. The clock time is as the lab itself gives it.
    """
    fight = Caller.start(host.client, example)
    asked = {"ask": "simulate", "fights": fights, "seed": 7}
    with measuring() as cost:
        host.client.get(f"{fight.page}/lab")
        job = host.client.post(f"{fight.path}/lab/jobs", json=asked).json()
        while job["state"] == "running":
            time.sleep(POLL)
            job = fight.get(f"/lab/jobs/{job['id']}")
    found = job["result"]
    assert found["compiled"], "Run this on the compiled build."
    cost.clock = found["elapsed"]
    return cost, (found["wins"], found["turns"])


def start(browser: Browser, data: Path, address: str) -> tuple[Served, Site]:
    page, context = browser.new_page(), browser.new_context()
    with measuring() as native:
        server = Served(data)
        page.goto(server.link)
        page.locator(f"[data-example={EXAMPLE}]").click()
        page.locator(".pick").first.wait_for()
    page.close()
    with measuring() as welcome:
        page = browser.new_context(service_workers="block").new_page()
        page.goto(address, wait_until="commit")
        page.get_by_text("It runs wholly in this browser").wait_for()
    page.context.close()
    print(f"From nothing to something to read: site {welcome}")
    with measuring() as first_visit:
        site = Site(context, address)
        site.tab.locator(f"[data-example={EXAMPLE}]").click()
        site.tab.locator(".pick").first.wait_for()
    site.tab.goto(f"{site.link}start")
    compare("From nothing to an example that is ready to play", native, first_visit)
    return server, site


def main(folder: Path) -> None:
    size = sum(
        len(gzip.compress(path.read_bytes())) for path in folder.rglob("*") if path.is_file()
    )
    print(f"Compressed: {size / 1e6:.1f} MB")
    host = WebHost(folder, tamed=False)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as data:
        server, site = start(launch_chromium(playwright), Path(data, "fights"), host.address)
        try:
            for example, fights in RUNS:
                (native, expected), (cost, found) = (
                    simulate(each, example, fights) for each in (server, site)
                )
                agreement = "the same" if found == expected else "DIFFERENT"
                compare(f"{fights:,} fights of {example}, with {agreement} results", native, cost)
                print(f"  The site has {len(site.tab.page.workers)} workers, counting the table's.")
        finally:
            server.kill()
            host.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
