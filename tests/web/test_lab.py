import multiprocessing
import time
from functools import partial

import pytest
from playwright.sync_api import expect

import tussle
from tests.web.fights import Caller, ambush
from tussle.core.errors import TussleError
from tussle.lab.progress import Monitor
from tussle.table.opening import open_table
from tussle.web.lab import orders

ENDLESS = {"ask": "simulate", "fights": orders.MOST_FIGHTS}


def ask(fight, **order):
    return fight.client.post(f"{fight.path}/lab/jobs", json=order)


def awaited(fight, started, until=lambda job: job["state"] in ("done", "failed")):
    assert started.status_code == 202, started.text
    while not until(job := fight.get(f"/lab/jobs/{started.json()['id']}")):
        assert job["state"] != "failed", job
        time.sleep(0.05)
    return job


@pytest.fixture
def fight(client):
    return Caller.start(client, "ogre-and-wolf")


def test_a_result_is_what_the_command_prints(fight, run):
    job = awaited(fight, ask(fight, ask="compare", vary=["Asha.armor=+1"], fights=50, seed=3))
    options = ["--vary", "Asha.armor=+1", "-n", 50, "--seed", 3, "--json"]
    assert job["result"] == run("compare", "ogre-and-wolf", *options).json
    assert fight.client.get(f"{fight.path}/lab/jobs/{job['id']}/files/x").status_code == 404


def test_play_goes_on_during_a_long_job_which_can_be_stopped(fight):
    started = ask(fight, **ENDLESS)
    job = awaited(fight, started, until=lambda job: job["progress"] > 0)
    assert fight.move("play", action="attack Asha")["revision"] > job["revision"]
    assert ask(fight, ask="solve").status_code == 429
    fight.client.post(f"{fight.path}/lab/jobs/{job['id']}/stop")
    assert awaited(fight, started)["result"]["partial"]
    assert "has moved on" in fight.client.get(f"{fight.page}/lab/jobs/{job['id']}").text


def test_a_job_is_stopped_at_the_time_limit(fight, monkeypatch):
    monkeypatch.setattr("tussle.web.lab.jobs.LONGEST", 0)
    assert awaited(fight, ask(fight, ask="compare", worth="Asha"))["result"]["partial"]


def test_the_lab_outlives_a_worker_that_is_killed(fight):
    others = set(multiprocessing.active_children())
    started = ask(fight, **ENDLESS)
    (worker,) = set(multiprocessing.active_children()) - others
    worker.terminate()
    assert "Ask again" in awaited(fight, started)["detail"]
    assert "same side" in awaited(fight, ask(fight, ask="card", foe="Bram"))["detail"]


@pytest.mark.parametrize(
    "order",
    [
        {"ask": "simulate", "fights": orders.MOST_FIGHTS + 1},
        {"ask": "simulate", "precision": orders.FINEST / 2},
        {"ask": "solve", "max_states": 10**9},
        {"ask": "advise", "seconds": orders.LONGEST_THOUGHT + 1},
        {"ask": "compare", "vary": ["Asha.armor=1..100"]},
        {"ask": "compare", "vary": ["Nobody.armor=1"]},
        {"ask": "balance", "vary": "Wolf.count", "win": 0.5, "fights": orders.MOST_FIGHTS},
        {"ask": "guess"},
    ],
)
def test_too_much_or_nonsense_is_refused_before_any_work(fight, order):
    assert ask(fight, **order).status_code in (400, 422)
    assert fight.get("/lab/jobs") == []


def test_a_fight_too_large_to_solve_is_pointed_to_the_page_and_not_to_a_command(monkeypatch):
    monkeypatch.setattr(tussle, "solve", partial(tussle.solve, max_states=5))
    with pytest.raises(TussleError, match=r"too large[^`]*\. Simulate it instead[^`]*$"):
        orders.SolveOrder(ask="solve").answer(open_table("ogre-and-wolf"), Monitor())


def test_a_seat_cannot_open_the_lab(visit):
    fight = Caller.start(visit(), ambush())
    seat = fight.seat(visit, "Asha")
    assert fight.client.get(f"{fight.page}/lab").status_code == 200
    assert ask(seat, ask="solve").status_code == 403
    for part in ("", "/jobs/x", "/jobs/x/card"):
        assert seat.client.get(f"{fight.page}/lab{part}").status_code == 403


def test_the_gm_puts_every_question_in_a_browser(shared, browse):
    name = '<i>"Ogre"</i>'
    fight = Caller.start(shared.client, ambush(name=name))
    page = browse(f"{shared.link}{fight.page}/lab")
    finding = page.locator("#finding")

    def put(tab, expected, **fields):
        page.get_by_role("tab", name=tab).click()
        form = page.get_by_role("tabpanel")
        for field, value in fields.items():
            form.locator(f"[name={field}]").fill(value)
        form.locator(".primary").click()
        expect(finding).to_contain_text(expected)

    def downloaded(link):
        with page.expect_download() as download:
            finding.get_by_role("link", name=link).click()
        return download.value.path().read_text("utf-8-sig")

    put("Simulate", "", fights=str(orders.MOST_FIGHTS))
    expect(page.locator("progress[value]")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Stop").click()
    expect(finding).to_contain_text("Partial.")

    page.locator("[name=precision]").select_option("0.02")
    put("Simulate", "seed 5", seed="5")
    expect(finding.locator("svg text", has_text=name).first).to_be_visible()
    assert "A typical fight" in downloaded("Report")
    assert downloaded("CSV").startswith("measure,")

    put("Solve", "Solved exactly")
    put("Advise", f"What should {name} do?", seconds="0.1")
    put("Compare", "Asha.physique +2", fights="50")
    put("Worth", "Asha.armor +1", fights="50")
    put("Balance", f"Nearest: {name}.count", fights="50")
    put("Card", f"Asha against {name}")
    assert "Rulings in force" in downloaded("Download")

    page.locator("#history").get_by_role("button", name="Solve").click()
    expect(finding).to_contain_text("Solved exactly")
    page.get_by_role("tab", name="Compare").click()
    page.locator("#compare [data-values]").fill("1..100")
    page.locator("#compare .primary").click()
    expect(page.locator("#fault")).to_contain_text(f"at most {orders.MOST_VALUES}")
