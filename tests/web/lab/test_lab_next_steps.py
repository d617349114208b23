"""From a result on the Lab page to the next question, and on to the table."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.fights import Caller, ambush, duel, slog
from tests.web.harness import accessibility_faults
from tests.web.lab.test_lab import ENDLESS, ask, awaited, run_form


@pytest.fixture
def lab(served, browse):
    def opened(scenario):
        fight = Caller.start(served.client, scenario)
        return fight, browse(f"{served.link}{fight.page}/lab")

    return opened


def test_one_click_tries_a_foe_more_and_one_more_puts_that_fight_on_the_table(lab):
    _, page = lab("ogre-and-wolf")
    finding = run_form(page, "Simulate", 40)
    expect(finding.locator(".opening")).to_contain_text("The chance of victory for the heroes")
    finding.get_by_role("button", name="One Wolf fewer").click()
    expect(finding.locator(".opening")).to_contain_text("no Wolf makes it")
    page.locator("#history").get_by_role("button", name="Simulate").click()
    for count in (2, 3):
        finding.get_by_role("button", name="One Wolf more").click()
        expect(finding.locator(".opening")).to_contain_text(f"Wolf \N{MULTIPLICATION SIGN}{count}")
    assert accessibility_faults(page) == []
    finding.get_by_role("button", name="Put this fight on the table").click()
    expect(page.get_by_role("heading", name="Wolf 3")).to_be_visible()


def test_a_balance_for_70_percent_is_for_the_party_and_goes_on_the_table(lab):
    _, page = lab("ogre-and-wolf")
    page.get_by_role("tab", name="Balance").click()
    page.locator("#balance [name=target]").fill("70")
    finding = run_form(page, "Balance", 50)
    expect(finding).to_contain_text("70% chance to win for heroes")
    finding.get_by_role("button", name="Put this fight on the table").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Wolf \N{MULTIPLICATION SIGN}")


def test_a_simulation_gives_its_answer_and_then_the_next_questions(lab):
    _, page = lab("ogre-and-wolf")
    finding = run_form(page, "Simulate", 10)
    steps = finding.locator(".opening + #next-steps")
    for words, asked in (
        ("What if they play it well?", {"ask": "plan"}),
        ("One Wolf more", {"ask": "compare", "vary": ["Wolf.count=2"]}),
    ):
        request = json.loads(steps.get_by_role("button", name=words).get_attribute("data-ask"))
        assert request | asked == request


def test_a_walkover_leads_to_the_number_that_makes_it_even(lab):
    _, page = lab(ambush(attack="1d2", defense=0))
    finding = run_form(page, "Simulate", 10)
    finding.get_by_role("button", name="How many make it even?").click()
    expect(finding).to_contain_text("Wanted: 50% chance to win for heroes")


def test_a_day_leads_to_a_foe_more_in_the_fight_that_stops_the_party(lab, served):
    later = Caller.start(served.client, ambush(name="Titan", attack="d4+90", defense=90))
    _, page = lab(ambush(name="Rat", attack="1d2", defense=0))
    page.get_by_role("button", name="Then another fight").click()
    page.get_by_label("A later fight").select_option(later.id)
    page.get_by_label("Rest between").fill("1 hour")
    finding = run_form(page, "Simulate", 10)
    with page.expect_request(
        lambda sent: sent.method == "POST" and sent.url.endswith("/jobs")
    ) as asked:
        finding.get_by_role("button", name="One Titan more in fight 2").click()
    day = {"then": [later.id], "rest": "1 hour", "first_aid": True, "vary": ["2:Titan.count=2"]}
    assert {key: asked.value.post_data_json[key] for key in day} == day
    expect(finding.locator(".opening")).to_contain_text("Titan \N{MULTIPLICATION SIGN}2 in fight 2")
    expect(finding.get_by_role("button", name="on the table")).to_have_count(0)


def test_the_players_follow_a_version_to_the_table_and_its_title_keeps_the_secret(visit):
    fight = Caller.start(visit(), duel())
    phone = visit(fight.link("Wes"))
    job = awaited(fight, ask(fight, ask="compare", vary=["Bruno.st=173"], fights=1))
    address = f"{fight.page}/lab/jobs/{job['id']}/table"
    assert fight.client.post(address, json={"label": "Bruno.st=173"}).is_success
    assert "<h1>Untitled fight, Bruno changed</h1>" in phone.get("").text


def test_the_questions_are_as_they_were_filled_in_after_a_trip_to_the_table(lab):
    _, page = lab(duel())
    page.locator("#simulate [name=seed]").fill("7")
    page.get_by_role("tab", name="Compare").click()
    rows = page.locator("#compare .dial")
    rows.locator("[data-what]").select_option("DX")
    page.get_by_role("button", name="Another change").click()
    rows.last.locator("[data-whose]").select_option("Bruno")
    rows.last.locator("[data-what]").select_option("In hand")
    rows.last.locator("[data-how]").select_option("+")
    rows.last.locator("[data-values]").fill("knife")
    page.get_by_role("link", name="Table").click()
    page.get_by_role("link", name="Lab").click()
    expect(page.get_by_role("tab", name="Compare")).to_have_attribute("aria-selected", "true")
    expect(page.locator("#simulate [name=seed]")).to_have_value("7")
    finding = run_form(page, "Compare", 1)
    for words in ("Wes with DX +1", "Wes with DX +2", "Bruno with wields +knife"):
        expect(finding).to_contain_text(words)


def test_the_plans_go_into_the_fight_and_undo_takes_them_out(lab):
    fight, page = lab("ogre-and-wolf")
    page.get_by_role("tab", name="Plan").click()
    page.get_by_label("Practice fights").fill("12000")
    page.get_by_role("button", name="Let them practise").click()
    finding = page.locator("#finding:not([inert])")
    expect(finding).to_contain_text("Only heroes")
    assert accessibility_faults(page) == []
    finding.get_by_role("button", name="Put the plans into this fight").click()
    page.wait_for_url(f"**{fight.page}")

    def planned():
        tactics = awaited(fight, ask(fight, ask="compare", vary=["Wolf.count=2"], fights=1))
        return any("plan" in each for each in tactics["result"]["baseline"]["tactics"].values())

    assert planned()
    fight.move("undo")
    assert not planned()


def test_the_day_is_still_there_after_watching_it(lab, served):
    later = Caller.start(served.client, ambush(name="Troll"))
    _, page = lab("ogre-and-wolf")
    page.get_by_role("button", name="Then another fight").click()
    page.get_by_label("A later fight").select_option(later.id)
    page.get_by_label("Rest between").fill("1 hour")
    page.get_by_label("First aid after each fight").uncheck()
    run_form(page, "Simulate", 10).get_by_role("link", name="Watch a day").click()
    page.get_by_role("link", name="Lab").click()
    expect(page.get_by_label("A later fight")).to_have_value(later.id)
    expect(page.get_by_label("Rest between")).to_have_value("1 hour")
    expect(page.get_by_label("First aid after each fight")).not_to_be_checked()


def test_a_weapon_is_tried_instead_of_another_though_its_name_has_a_comma(lab):
    club = {"name": "Club, Spiked", "kind": "club", "skill": "axe/mace", "attacks": ["sw+1 cr"]}
    _, page = lab(duel(wields=["broadsword"]) | {"weapon": [club]})
    page.get_by_role("tab", name="Compare").click()
    page.locator("#compare [data-whose]").select_option("Bruno")
    page.locator("#compare [data-what]").select_option("In hand")
    page.locator("#compare [data-values]").fill("Club, Spiked, knife")
    finding = run_form(page, "Compare", 3)
    for words in ("Bruno with wields = Club, Spiked", "Bruno with wields = knife"):
        expect(finding).to_contain_text(words)


def test_the_busy_lab_names_the_other_fight_by_its_title(client):
    busy = Caller.start(client, slog() | {"name": "The Old Mill"})
    started = ask(busy, **ENDLESS)
    refusal = ask(Caller.start(client, "ogre-and-wolf"), ask="solve").json()["detail"]
    busy.client.post(f"{busy.path}/lab/jobs/{started.json()['id']}/stop")
    awaited(busy, started)
    assert '"The Old Mill"' in refusal


def test_a_fight_taken_over_does_not_say_that_it_begins(client):
    fight = Caller.start(client, duel(priorities=["pass"]))
    job = awaited(fight, ask(fight, ask="simulate", fights=1))
    taken = client.post(f"{fight.page}/lab/jobs/{job['id']}/watch/2?number=0").json()["id"]
    page = client.get(f"/fights/{taken}").text
    assert "The fight begins" not in page
    assert "The fight is taken up in second" in page
    assert "The fight begins" in client.get(fight.page).text
