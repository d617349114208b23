"""What only the static site does. These run when TUSSLE_SITE names a built one."""

import io
import json
import re
import shutil

import openpyxl
import pytest
from playwright.sync_api import expect

import tussle
from scripts.website.assembly import publish
from tests.web.fights import Caller, duel, slog
from tests.web.harness import accessibility_faults, catch_up, new_context
from tests.web.lab.test_lab import ENDLESS, ask, awaited
from tests.web.site import SITE, STARTING, Site, WebHost

pytestmark = pytest.mark.skipif(not SITE, reason="TUSSLE_SITE names no built site")


@pytest.fixture
def web_host(tmp_path):
    """A host of the test's own, with a copy of the site."""
    host = WebHost(shutil.copytree(SITE, tmp_path / "my games"))
    host.address = host.address.replace(" ", "%20")
    yield host
    host.close()


@pytest.fixture
def newcomer(chromium):
    """A browser that has never been to the site."""
    context = new_context(chromium)
    yield context
    context.close()


def roll(tab):
    """Answer one question from the page, and wait until the page shows the answer."""
    revision = int(tab.locator("#table").get_attribute("data-revision"))
    tab.locator("#roll, .option, .pick:visible").first.click()
    catch_up(tab, revision + 1)
    return revision + 1


def test_after_one_visit_it_works_with_no_host_and_has_every_answer(newcomer, web_host):
    requests = []
    newcomer.on("request", lambda request: requests.append(request.url))
    site = Site(newcomer, web_host.address)
    expect(site.tab.get_by_text("Players’ phones need the installed Tussle")).to_be_visible()  # noqa: RUF001
    session = newcomer.new_cdp_session(site.tab.page)
    assert json.loads(session.send("Page.getAppManifest")["data"])["display"] == "standalone"
    fight = Caller.start(site.client, duel())
    site.tab.goto(site.link + fight.page)
    revision, address = roll(site.tab), site.tab.page.url
    site.tab.close()
    web_host.close()

    site.tab = site.open(address)
    catch_up(site.tab, revision)
    assert awaited(fight, ask(fight, ask="simulate", fights=20))["result"]["fights"] == 20
    assert [url for url in requests if not url.startswith(web_host.address)] == []
    assert [path for path in web_host.asked if "/app/" in path] == []


def test_two_tabs_play_one_fight_and_the_second_goes_on_when_the_first_closes(newcomer, web_host):
    site = Site(newcomer, web_host.address)
    fight = Caller.start(site.client, duel())
    first, second = site.tab, site.open(site.link + fight.page)
    assert second.page.workers == []
    stale = fight.get()["revision"]
    revision = roll(second)
    assert fight.attempt("play", action="kick Bruno", revision=stale).status_code == 409

    site.tab = second
    first.close()
    assert fight.get()["revision"] == revision
    assert roll(second) == fight.get()["revision"]


def test_a_full_storage_refuses_the_move_and_loses_nothing(newcomer, web_host):
    site = Site(newcomer, web_host.address)
    fight = Caller.start(site.client, duel())
    site.tab.goto(site.link + fight.page)
    roll(site.tab)
    before = fight.get()
    [table] = site.tab.page.workers
    table.evaluate("""() => {
        self.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    site.tab.locator("#roll, .option, .pick:visible").first.click()
    expect(site.tab.locator("#toast")).to_contain_text("no room left")
    assert fight.get() == before
    assert site.client.get("start").status_code == 200
    assert site.api.post("backup").status_code == 200

    table.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    revision = roll(site.tab)
    site.tab.page.reload()
    catch_up(site.tab.wait(), revision)
    assert fight.get()["notices"] == []


def test_a_file_that_overflows_the_stack_is_refused_and_the_table_comes_back(site):
    fight = Caller.start(site.client, duel())
    played = fight.move("play", action="punch Bruno")
    reply = site.api.post("imports", files={"file": ("deep.json", b"[" * 200_000)})
    assert "that file may be damaged" in reply.json()["detail"]
    assert fight.get() == played


def test_a_browser_that_refuses_storage_is_told_so_beside_the_welcome(newcomer, web_host):
    newcomer.add_init_script(
        "navigator.serviceWorker.register = () => Promise.reject(new DOMException())"
    )
    page = newcomer.new_page()
    page.goto(web_host.address)
    expect(page.get_by_role("alert")).to_contain_text("Allow this site to store data")
    expect(page.get_by_text("referee and fight lab")).to_be_visible()
    assert accessibility_faults(page) == []


def test_a_new_version_waits_until_no_tab_uses_the_old_one(newcomer, web_host, tmp_path):
    def version(tab):
        return tab.page.locator("html").get_attribute("data-version")

    site = Site(newcomer, web_host.address)
    fight, old = Caller.start(site.client, duel()), version(site.tab)
    files = shutil.copytree(SITE / old, tmp_path / "next")
    page = (files / "index.html").read_text("utf-8")
    (files / "index.html").write_text(page.replace(old, "$version"), "utf-8")
    (files / "static" / "news.txt").write_text("New")
    publish(files, tmp_path / "my games")
    site.tab.page.evaluate(
        """async () => {
            const registration = await navigator.serviceWorker.ready;
            await registration.update();
            while (!registration.waiting) await new Promise((wake) => setTimeout(wake, 100));
        }"""
    )
    second = site.open(web_host.address)
    assert (version(second), site.client.get("static/news.txt").status_code) == (old, 404)

    second.close()
    site.tab.page.reload()
    expect(site.tab.page.locator("html")).not_to_have_attribute("data-version", old)
    site.tab.wait()
    assert site.client.get("static/news.txt").text == "New"
    assert site.tab.page.evaluate("caches.keys()") == [f"{web_host.address}{version(site.tab)}/"]
    assert fight.get()["id"] == fight.id


def test_the_sites_dice_are_the_same_on_each_run_of_a_test(site):
    def seed():
        site.begin("one test")
        fight = Caller.start(site.client, duel())
        return re.search(r'"seed": ?(\d+)', site.client.get(f"{fight.path}/file").text)[1]

    assert seed() == seed()


def test_files_are_read_as_the_installed_table_reads_them(site, client):
    """Between them, these need each library that only a reader of files imports."""
    workbook = openpyxl.Workbook()
    for row in (["Name", "Side", "ST"], ["Mara", "party", 12], ["Ogre", "foes", 20]):
        workbook.active.append(row)
    workbook.save(spreadsheet := io.BytesIO())
    files = {
        "roster.xlsx": spreadsheet.getvalue(),
        "roster.csv": "Name,Side,ST\nZoë Müller,héros,12\nFrançois,bêtes,9\n".encode("cp1252"),
        "mara.txt": b"Mara\nST 12, DX 13, IQ 10, HT 11.\nSpells: Fireball-14, Hush-12.",
    }
    for file in files.items():
        found, expected = (
            each.post("api/v1/imports", files={"file": file}) for each in (site.client, client)
        )
        assert (found.status_code, found.json()) == (200, expected.json())


@pytest.mark.parametrize("example", ["bar-brawl", "tavern", "ford-ambush", "ogre-and-wolf"])
def test_the_lab_gives_the_installed_results(site, example):
    fight = Caller.start(site.client, example)
    found = awaited(fight, ask(fight, ask="simulate", fights=40, seed=7))["result"]
    expected = tussle.simulate(tussle.load(example), 40, seed=7)
    assert found["compiled"]
    assert (found["wins"], found["turns"]) == (expected.wins, expected.turns)


def test_a_long_run_is_shared_among_helpers_with_the_same_result(site):
    def wins(job):
        return job["result"]["wins"], job["result"]["turns"]

    fight = Caller.start(site.client, slog())
    job = ask(fight, **ENDLESS)
    while len(site.tab.page.workers) < 3:  # the table, the lab and a helper
        site.tab.page.wait_for_event("worker", timeout=STARTING)
    so_far = awaited(fight, job, until=lambda job: job["progress"] > 0)["progress"]
    awaited(fight, job, until=lambda job: job["progress"] > so_far + 1000 / ENDLESS["fights"])
    fight.move("play", action=fight.get("/actions")[0]["text"])
    fight.move("undo")
    site.client.post(f"{fight.path}/lab/jobs/{job.json()['id']}/stop")
    stopped = awaited(fight, job)
    assert stopped["result"]["partial"]
    again = ask(fight, ask="simulate", fights=stopped["result"]["fights"])
    assert wins(awaited(fight, again)) == wins(stopped)
