import socket
import sys

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from tests.repeatable.pytest_plugin import luck_of
from tests.repeatable.taming import AGES
from tests.web.fights import Caller
from tests.web.harness import PATIENCE, Served, launch_chromium, new_context
from tests.web.runners import BorrowedRunner
from tests.web.site import SITE, Site, Tab, WebHost
from tests.web.windows import LAPTOP, Windows, watch
from tussle.lab.workers import pools
from tussle.web.app import create_app
from tussle.web.context import Services
from tussle.web.saved_fights import SavedFights
from tussle.web.sharing import Sharing
from tussle.web.tokens import Tokens

ORIGIN = "http://127.0.0.1:8737"
# A page is left before its optimised scripts could repay the work. The site's Python is not.
NO_OPTIMISER = "--js-flags=--single-threaded --no-maglev --no-turbofan"

expect.set_options(timeout=PATIENCE)


def pytest_collection_modifyitems(config, items):
    """With TUSSLE_SITE, only the browser tests run, less those that need a server or its seats."""

    def suits_the_site(item):
        needs = set(item.fixturenames)
        if item.get_closest_marker("needs_no_seats"):
            needs.discard("shared")
        installed = needs & {"serve", "shared"} or item.get_closest_marker("installed_only")
        return "chromium" in needs and not installed

    if SITE:
        config.hook.pytest_deselected(items=[each for each in items if not suits_the_site(each)])
        items[:] = filter(suits_the_site, items)


@pytest.fixture(scope="session")
def make_app():
    """`create_app`, but all apps share the first one's routes, which FastAPI is slow to prepare.

    A route holds no state: it finds its services through the request.
    """
    routes = []

    def make_app(services):
        app = create_app(services)
        if not routes:
            routes.extend(app.router.routes)
        app.router.routes = routes
        return app

    return make_app


@pytest.fixture(scope="package")
def idle_runners():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pools, "TIMEOUT", AGES)  # or an idle worker would leave
        yield (idle := [])
    for runner in idle:
        runner.close()


@pytest.fixture
def runner(idle_runners):
    """Makes the runners of an app in this process."""
    borrowed = []

    def runner():
        borrowed.append(BorrowedRunner(idle_runners))
        return borrowed[-1]

    yield runner
    for each in borrowed:
        each.close()


@pytest.fixture
def client(fights_folder, make_app, runner):
    """The GM of a private table, in this process."""
    services = Services(SavedFights(fights_folder), runner=runner)
    with TestClient(make_app(services), ORIGIN) as client:
        yield client


@pytest.fixture
def visit(fights_folder, make_app, runner):
    """Opens a shared table in this process by a link; by default the GM's."""
    saved = SavedFights(fights_folder)
    sharing = Sharing(Tokens(fights_folder / "links.key"), ORIGIN)
    app = make_app(Services(saved, sharing, runner=runner))
    return lambda link=None: TestClient(app, link or sharing.link(sharing.tokens.gm))


@pytest.fixture
def serve(fights_folder):
    """Starts real servers, all on one folder."""
    started = []

    def serve(*arguments, **options):
        started.append(Served(fights_folder, *arguments, **options))
        return started[-1]

    yield serve
    printed = [server.kill() for server in started]
    assert not [text for text in printed if "Traceback" in text]


@pytest.fixture
def hosts(request):
    """`next` gives a host. Each later call kills it, and gives another that has its fights."""

    def servers(serve):
        while True:
            yield (server := serve())
            server.kill()

    def sites(site):
        while True:
            yield site
            site.restart()

    get = request.getfixturevalue
    return sites(get("site")) if SITE else servers(get("serve"))


@pytest.fixture
def port():
    """A port that stays free between one server and the next. Only Linux can keep it for us."""
    with socket.socket() as keeper:
        keeper.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        keeper.bind(("127.0.0.1", 0))
        port = keeper.getsockname()[1]
        if sys.platform != "linux":
            keeper.close()
        yield port


@pytest.fixture(scope="package")
def open_site(chromium):
    host = WebHost(SITE)
    yield Site(new_context(chromium, **LAPTOP), host.address)
    host.close()


@pytest.fixture
def site(request, open_site):
    open_site.begin(luck_of(request.node.nodeid))
    return open_site


@pytest.fixture(scope="session")
def private_server(tmp_path_factory):
    server = Served(tmp_path_factory.mktemp("fights"))
    yield server
    assert "Traceback" not in server.close()


@pytest.fixture(scope="session")
def sharing_server(tmp_path_factory):
    server = Served(tmp_path_factory.mktemp("fights"), share=True)
    yield server
    assert "Traceback" not in server.close()


@pytest.fixture
def served(request):
    """One real server for all the tests that do not stop it."""
    get = request.getfixturevalue
    return get("site") if SITE else get("private_server").emptied()


@pytest.fixture
def shared(request):
    """The same, with `--share`."""
    get = request.getfixturevalue
    return get("site") if SITE else get("sharing_server").emptied()


@pytest.fixture(scope="package")
def chromium():
    """It is closed after this package, since no other event loop can run beside Playwright's."""
    with sync_playwright() as playwright:
        yield launch_chromium(playwright, *([] if SITE else [NO_OPTIMISER]))


@pytest.fixture(scope="package")
def windows(chromium):
    return Windows(chromium)


@pytest.fixture
def browse_a_server(windows):
    borrowed = []

    def browse(link, phone=False):
        borrowed.append(window := windows.borrow(phone))
        window.goto(link)
        return window

    yield browse
    faults = [fault for window in borrowed for fault in window.faults]
    for window in borrowed:
        windows.give_back(window)
    assert not faults


@pytest.fixture
def browse_the_site(site):
    """Its tabs share one profile, so that they share its fights."""
    watched = []

    def browse(link, phone=False):
        if phone:
            pytest.skip("a phone would be another browser, with fights of its own")
        watched.append(watch(page := site.context.new_page()))
        page.goto(link)
        return Tab(page).wait()

    yield browse
    site.tab.evaluate("localStorage.clear()")
    for page in site.context.pages[1:]:
        page.close()
    assert not [fault for faults in watched for fault in faults]


@pytest.fixture
def browse(request, chromium):
    """Opens a link on a laptop or a phone. A script's error or a foreign request is a failure.

    It names `chromium`, since that is how the browser tests are told from the rest.
    """
    return request.getfixturevalue("browse_the_site" if SITE else "browse_a_server")


@pytest.fixture
def sit_down(served, browse):
    """Starts a fight on a real server, and gives it with the GM's page."""

    def sit_down(scenario, server=served, phone=False):
        fight = Caller.start(server.client, scenario)
        return fight, browse(server.link + fight.page, phone)

    return sit_down
