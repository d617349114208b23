import multiprocessing
import time
from functools import partial

import pytest
from playwright.sync_api import expect

import tussle
from tests.forms import form, plain
from tests.web.fights import Caller, ambush, duel, slog
from tests.web.harness import accessibility_faults
from tussle.core.errors import TussleError
from tussle.lab.workers.background import Background
from tussle.lab.workers.progress import Monitor
from tussle.rulesets import ruleset_named
from tussle.table.opening import open_table
from tussle.web.lab import requests

WOLVES = {"ruleset": "brawling", "name": "Den", "monster": [{"name": "Cub", "attack": "1d6"}]}
ENDLESS = {"ask": "simulate", "fights": requests.MOST_FIGHTS}  # of a `slog`


def ask(fight, **asked):
    return fight.client.post(f"{fight.path}/lab/jobs", json=asked)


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


def test_a_day_is_what_python_gives_and_a_later_fight_is_never_a_path(fight, client):
    later = Caller.start(client, ambush())
    care = {"first_aid": True, "rest": "1 hour"}
    job = awaited(fight, ask(fight, ask="simulate", fights=40, then=[WOLVES, later.id], **care))
    found = tussle.simulate(
        tussle.load("ogre-and-wolf"), 40, then=[form(WOLVES), form(ambush())], **care
    )
    assert [each["wins"] for each in job["result"]["stages"]] == [s.wins for s in found.stages]
    assert ask(fight, ask="simulate", then=["dragon-lair"]).status_code == 404


def test_play_goes_on_during_a_long_job_which_can_be_stopped(client):
    fight = Caller.start(client, slog())
    started = ask(fight, **ENDLESS)
    job = awaited(fight, started, until=lambda job: job["progress"] > 0)
    assert fight.move("play", action="attack Asha")["revision"] > job["revision"]
    assert ask(fight, ask="solve").status_code == 429
    fight.client.post(f"{fight.path}/lab/jobs/{job['id']}/stop")
    assert awaited(fight, started)["result"]["partial"]
    assert "has moved on" in fight.client.get(f"{fight.page}/lab/jobs/{job['id']}").text


def test_a_job_is_stopped_at_the_time_limit(client, monkeypatch):
    monkeypatch.setattr("tussle.web.lab.jobs.LONGEST", 0)
    fight = Caller.start(client, slog())
    assert awaited(fight, ask(fight, ask="compare", worth="Asha"))["result"]["partial"]


def test_the_lab_outlives_a_worker_that_is_killed(fight, client):
    client.app.state.services.jobs.runner = Background()  # whose process is yet to start
    others, endless = set(multiprocessing.active_children()), Caller.start(client, slog())
    started = ask(endless, **ENDLESS)
    (worker,) = set(multiprocessing.active_children()) - others
    worker.terminate()
    assert "Ask again" in awaited(endless, started)["detail"]
    assert "same side" in awaited(fight, ask(fight, ask="card", foe="Bram"))["detail"]


@pytest.mark.parametrize(
    "asked",
    [
        {"ask": "simulate", "fights": requests.MOST_FIGHTS + 1},
        {"ask": "simulate", "precision": requests.FINEST / 2},
        {"ask": "solve", "max_states": 10**9},
        {"ask": "advise", "seconds": requests.LONGEST_THOUGHT + 1},
        {"ask": "compare", "vary": ["Asha.armor=1..100"]},
        {"ask": "compare", "vary": ["Nobody.armor=1"]},
        {"ask": "balance", "vary": "Wolf.count", "win": 0.5, "fights": requests.MOST_FIGHTS},
        {"ask": "guess"},
        {"ask": "simulate", "then": [{"ruleset": "brawling", "monster": [{"name": "Rat"}]}]},
        {"ask": "simulate", "then": [duel()]},
        {"ask": "simulate", "then": [WOLVES], "rest": "a nap"},
    ],
)
def test_too_much_or_nonsense_is_refused_before_any_work(fight, asked):
    assert ask(fight, **asked).status_code in (400, 422)
    assert fight.get("/lab/jobs") == []


def test_a_fight_too_large_to_solve_is_pointed_to_the_page_and_not_to_a_command(monkeypatch):
    monkeypatch.setattr(tussle, "solve", partial(tussle.solve, max_states=5))
    with pytest.raises(TussleError, match=r"too large[^`]*\. Simulate it instead[^`]*$"):
        requests.SolveRequest(ask="solve").answer(open_table("ogre-and-wolf"), Monitor())


def test_a_seat_cannot_open_the_lab(visit):
    fight = Caller.start(visit(), ambush())
    seat = fight.seat(visit, "Asha")
    assert fight.client.get(f"{fight.page}/lab").status_code == 200
    assert ask(seat, ask="solve").status_code == 403
    for part in (
        "",
        "/jobs/x",
        "/jobs/x/card",
        "/jobs/x/watch?number=0",
        "/jobs/x/watch/0?number=0",
    ):
        assert seat.client.get(f"{fight.page}/lab{part}").status_code == 403
    for part in ("/dials", "/jobs/x/watch/0?number=0"):
        assert seat.client.post(f"{fight.page}/lab{part}", json={}).status_code == 403


def test_a_long_run_shows_its_progress_and_can_be_stopped_after_a_reload(served, browse):
    page = browse(f"{served.link}{Caller.start(served.client, slog()).page}/lab")
    finding = run_form(page, "Simulate", requests.MOST_FIGHTS)
    expect(page.locator("progress[value]")).to_be_visible()
    expect(page.locator("#estimate")).to_contain_text("So far: heroes")
    page.reload()
    page.get_by_role("button", name="Stop").click()
    expect(finding).to_contain_text("Partial.")


@pytest.mark.needs_no_seats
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
        assert accessibility_faults(page) == []

    def downloaded(link):
        with page.expect_download() as download:
            finding.get_by_role("link", name=link).click()
        return download.value.path().read_text("utf-8-sig")

    page.locator("[name=precision]").select_option("0.02")
    put("Simulate", "seed 5", seed="5")
    expect(finding.locator("svg text", has_text=name).first).to_be_visible()
    assert "A typical fight" in downloaded("Report")
    assert downloaded("CSV").startswith("measure,")

    put("Solve", "Solved exactly")
    page.get_by_role("tab", name="Advise").click()
    page.locator("[name=rank]").select_option("survival")
    put("Advise", f"What should {name} do?", seconds="0.1")
    expect(finding).to_contain_text("Best for staying alive")
    put("Compare", "Asha with physique +2", fights="50")
    put("Worth", "Asha with armor +1", fights="50")
    put("Balance", f"Nearest: {name} \N{MULTIPLICATION SIGN}", fights="50")
    put("Card", f"Asha against {name}")
    assert "Rulings in force" in downloaded("Download")

    page.locator("#history").get_by_role("button", name="Solve").click()
    expect(finding).to_contain_text("Solved exactly")
    page.get_by_role("tab", name="Compare").click()
    page.locator("#compare [data-values]").fill("1..100")
    page.locator("#compare .primary").click()
    expect(page.locator("#fault")).to_contain_text(f"at most {requests.MOST_VALUES}")


def run_form(page, tab, fights):
    page.get_by_role("tab", name=tab).click()
    form = page.get_by_role("tabpanel")
    form.locator("[name=fights]").fill(str(fights))
    with page.expect_response("**/lab/jobs") as asked:
        form.locator(".primary").click()
    assert asked.value.ok, asked.value.text()
    return page.locator("#finding:not([inert])")


def test_removing_a_fight_ends_its_run_and_frees_the_lab(served, browse):
    other = Caller.start(served.client, ambush())
    fight = Caller.start(served.client, slog() | {"name": "Doomed"})
    page = browse(served.link + "start")
    page.on("dialog", lambda asked: asked.accept())
    page.get_by_label("More for Doomed").click()
    awaited(fight, ask(fight, **ENDLESS), until=lambda job: job["progress"] > 0)
    with page.expect_navigation():
        page.get_by_label("Remove Doomed").click()
    page.goto(f"{served.link}{other.page}/lab")
    expect(run_form(page, "Simulate", 10)).to_contain_text("10 fights")


def test_from_the_start_has_a_fighter_who_was_removed_in_play(served, browse):
    fight = Caller.start(served.client, "ogre-and-wolf")
    fight.move("remove", who="Wolf")
    page = browse(f"{served.link}{fight.page}/lab")
    page.get_by_label("From the start").check()
    page.get_by_role("tab", name="Balance").click()
    page.locator("#balance [data-whose]").select_option("Wolf")
    page.locator("#balance [data-values]").fill("1..2")
    expect(run_form(page, "Balance", 20)).to_contain_text("Wolf \N{MULTIPLICATION SIGN}2")


def test_a_group_with_one_placed_apart_is_balanced_as_a_group(served, browse):
    scenario = plain("three-guards")
    guards, *others = sorted(scenario["fighter"], key=lambda entry: entry["name"] != "Guard")
    apart = [guards | {"name": f"Guard {n}", "count": 1} for n in (1, 2, 3)]
    apart[0]["at"] = [3, 3]
    fight = Caller.start(served.client, scenario | {"fighter": [*apart, *others]})
    page = browse(f"{served.link}{fight.page}/lab")
    expect(page.locator("#balance [data-whose]")).to_have_value("Guard")
    page.get_by_role("tab", name="Balance").click()
    page.locator("#balance [data-values]").fill("1..2")
    expect(run_form(page, "Balance", 10)).to_contain_text("Guard \N{MULTIPLICATION SIGN}2")


def test_compare_tries_armour_a_trait_and_a_new_skill_with_its_caveats(served, browse):
    fight = Caller.start(served.client, duel(left_out=["Fireball"]))
    page = browse(f"{served.link}{fight.page}/lab")
    page.get_by_role("tab", name="Compare").click()
    changes = {"DR": "+2", "Traits": "combat reflexes", "Skills: a new one": "14"}
    for number, (what, values) in enumerate(changes.items()):
        if number:
            page.get_by_role("button", name="Another change").click()
        row = page.locator("#compare .dial").last
        row.locator("[data-what]").select_option(what)
        row.locator("[data-values]").fill(values)
    row.get_by_label("Its name").fill("judo")
    finding = run_form(page, "Compare", 5)
    for words in ("DR +2", "traits +combat reflexes", "skills.judo = 14"):
        expect(finding).to_contain_text(f"Wes with {words}")
    expect(finding).to_contain_text("Fireball")


def test_a_day_is_simulated_and_balanced_in_a_browser(served, browse):
    later = Caller.start(served.client, ambush(name="Troll"))
    fight = Caller.start(served.client, "ogre-and-wolf")
    page = browse(f"{served.link}{fight.page}/lab")
    page.get_by_role("button", name="Then another fight").click()
    page.get_by_label("A later fight").select_option(later.id)
    page.get_by_label("Rest between").fill("1 hour")
    finding = run_form(page, "Simulate", 30)
    expect(finding).to_contain_text("first aid and 1 hour of rest")
    expect(finding).to_contain_text("Where it wears down")
    assert accessibility_faults(page) == []
    page.get_by_role("tab", name="Balance").click()
    page.locator("#balance [data-whose]").select_option("Fight 2: Troll")
    page.locator("#balance [data-values]").fill("1..2")
    expect(run_form(page, "Balance", 20)).to_contain_text(
        "Troll \N{MULTIPLICATION SIGN}2 in fight 2"
    )


@pytest.mark.parametrize("vary", [None, "Asha.armor=+1"])
def test_the_server_sets_up_no_more_fights_for_a_long_day_than_for_a_short_one(
    fight, client, monkeypatch, vary
):
    later, ruleset = Caller.start(client, ambush()), type(ruleset_named("brawling"))
    set_up, calls, counts = ruleset.set_up, [], []
    monkeypatch.setattr(ruleset, "set_up", lambda _, given: calls.append(1) or set_up(given))
    asked = {"ask": "compare", "vary": [vary]} if vary else {"ask": "simulate"}
    for then in ([later.id], [later.id, WOLVES] * 24 + [later.id]):
        calls.clear()
        started = ask(fight, **asked, fights=2, then=then)
        counts.append(len(calls))
        assert awaited(fight, started)["state"] == "done"
    assert counts[1] <= counts[0]


def test_what_to_vary_can_be_given_in_parts(client):
    fight = Caller.start(client, duel(name="2: St. John=3"))
    parts = [
        {"who": "2: St. John=3", "key": "carries", "values": "large knife, +baton", "how": "+"},
        {"key": "weight_cap", "values": "4"},
    ]
    job = awaited(fight, ask(fight, ask="compare", vary=parts, fights=2))
    tried = [change["trial"]["variation"] for change in job["result"]["changes"]]
    assert [(each["who"], each["key"], each["value"]) for each in tried] == [
        ("2: St. John=3", "carries", "+large knife"),
        ("2: St. John=3", "carries", "+baton"),
        ("", "rulings.weight_cap", "4"),
    ]
    refused = ask(fight, ask="compare", vary=[{"key": "weight_cap", "stage": 1}])
    assert "There is no fight 2" in refused.json()["detail"]


def test_the_dials_of_a_long_day_come_a_few_fights_at_a_time(fight, client, monkeypatch):
    ruleset = type(ruleset_named("brawling"))
    set_up, calls, counts, labels, skip = ruleset.set_up, [], [], [], 0
    monkeypatch.setattr(ruleset, "set_up", lambda _, given: calls.append(1) or set_up(given))
    client.post(f"{fight.page}/lab/dials", json={"then": [WOLVES] * requests.SHORT_DAY})
    short = len(calls)
    while skip is not None:
        calls.clear()
        part = client.post(f"{fight.page}/lab/dials?skip={skip}", json={"then": [WOLVES] * 10})
        labels += [each["stage"] for each in part.json()["owners"] if each["group"] == "Cub"]
        counts.append(len(calls))
        skip = part.json()["next"]
    assert labels == [*range(1, 11)]
    assert max(counts) <= short


def test_what_is_wrong_with_a_long_day_is_told_by_its_job(fight):
    day = [WOLVES] * 10
    wrong = awaited(fight, ask(fight, ask="simulate", then=[*day, WOLVES | {"monstre": []}]))
    assert "monstre" in wrong["detail"]
    many = awaited(fight, ask(fight, ask="compare", vary=["Asha.armor=1..100"], then=day))
    assert "tries at most" in many["detail"]
    assert ask(fight, ask="simulate", then=[*day, "dragon-lair"]).status_code == 404
