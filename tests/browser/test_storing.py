"""The browser's table and its store, with a dictionary in place of the browser's storage."""

import asyncio
import json

import pytest

from tests.web.fights import duel
from tussle.browser.store import Store
from tussle.browser.table import BrowserTable
from tussle.core.errors import TussleError
from tussle.lab.workers.progress import Monitor
from tussle.lab.workers.tasks import Task


class Body(bytes):
    def to_bytes(self):
        return bytes(self)


class Browser:
    def __init__(self, folder):
        self.folder, self.stored, self.failure, self.visits = folder, {}, "", 0
        self.reopen()

    def reopen(self, version="first"):
        """A new tab has nothing but what was stored."""
        self.visits += 1
        store = Store(self.folder / str(self.visits), self.stored.values(), self.commit)
        self.table = BrowserTable(store, lambda: self, "/my%20games/app", version)

    def start(self, work, longest):
        """As the Lab's runner. The work is done when the test calls `finish`."""
        task = Task()
        self.finish = lambda: task.result.set_result(work(Monitor()))
        return task

    async def commit(self, changed, removed):
        if not self.failure:
            kept = {name: file for name, file in self.stored.items() if name not in removed}
            self.stored = kept | {file[0]: file for file in changed}
        return self.failure

    def ask(self, method, path, sent=None):
        url, headers = (
            f"https://tussle.test/my%20games/app{path}",
            [("content-type", "application/json")],
        )
        return asyncio.run(self.table.answer(method, url, headers, Body(json.dumps(sent).encode())))

    def json(self, method, path, sent=None):
        return json.loads(self.ask(method, f"/api/v1{path}", sent).body)

    def play(self, fight, action):
        move = {"do": "play", "action": action, "revision": fight["revision"]}
        return self.json("POST", f"/fights/{fight['id']}/moves", move)


@pytest.fixture
def browser(tmp_path):
    return Browser(tmp_path)


@pytest.fixture
def fight(browser):
    return browser.json("POST", "/fights", {"scenario": duel()})


def test_a_move_is_stored_by_the_time_that_it_is_answered(browser, fight):
    played = browser.play(fight, "punch Bruno")
    browser.reopen()
    assert browser.json("GET", f"/fights/{fight['id']}") == played


def test_a_removed_fight_stays_removed(browser, fight):
    browser.ask("DELETE", f"/api/v1/fights/{fight['id']}")
    browser.reopen()
    assert browser.json("GET", "/fights") == []


@pytest.mark.parametrize(
    ("failure", "words"), [("QuotaExceededError", "no room"), ("UnknownError", "refused to store")]
)
def test_a_move_that_cannot_be_stored_is_taken_back(browser, fight, failure, words):
    browser.failure = failure
    assert words in browser.play(fight, "punch Bruno")["detail"]
    assert words in browser.json("POST", "/fights", {"example": "bar-brawl"})["detail"]
    assert browser.json("GET", f"/fights/{fight['id']}") == fight
    assert [each["id"] for each in browser.json("GET", "/fights")] == [fight["id"]]

    browser.failure = ""
    played = browser.play(fight, "kick Bruno")
    browser.reopen()
    assert browser.json("GET", f"/fights/{fight['id']}") == played


def simulate(browser, fight, fights=3):
    """Gives the job's path."""
    jobs = f"/fights/{fight['id']}/lab/jobs"
    return f"{jobs}/{browser.json('POST', jobs, {'ask': 'simulate', 'fights': fights})['id']}"


def test_the_labs_results_outlast_the_tab_but_not_the_version(browser, fight):
    found = []
    for fights in (3, 2):
        job = simulate(browser, fight, fights)
        browser.finish()
        found.insert(0, browser.json("GET", job))
    browser.reopen()
    assert browser.json("GET", f"/fights/{fight['id']}/lab/jobs") == found
    assert browser.ask("GET", f"{job}/watch?number=1").status == 200

    browser.reopen("second")
    simulate(browser, fight)
    assert len(browser.json("GET", f"/fights/{fight['id']}/lab/jobs")) == 1
    assert [name for name in browser.stored if "first" in name] == []


def test_a_job_that_was_running_when_the_tab_closed_says_that_it_broke_off(browser, fight):
    job = simulate(browser, fight)
    browser.reopen()
    assert "broke off" in browser.json("GET", job)["detail"]


def test_a_result_that_cannot_be_stored_is_shown_and_holds_up_no_move(browser, fight):
    job = simulate(browser, fight)
    browser.finish()
    browser.failure = "QuotaExceededError"
    assert browser.json("GET", job)["result"]["fights"] == 3
    browser.failure = ""
    assert browser.play(fight, "punch Bruno")["revision"] > fight["revision"]


def test_the_pages_link_within_the_sites_folder_and_may_be_framed_by_it_alone(browser):
    reply = browser.ask("GET", "/start")
    assert b'href="/my games/app/build"' in reply.body
    assert "frame-ancestors 'self'" in dict(reply.headers)["content-security-policy"]


def test_advice_gets_the_time_that_a_browser_needs(browser, fight, monkeypatch):
    def refuse(table, seconds, **others):
        raise TussleError(f"Thought for {seconds} seconds.")

    monkeypatch.setattr("tussle.web.adviser.advise", refuse)
    monkeypatch.setattr(browser, "start", lambda work, longest: work(Monitor()))
    assert "for 3 seconds" in browser.json("POST", f"/fights/{fight['id']}/advice")["detail"]
