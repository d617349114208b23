"""What the table's cards say, and the GM's controls over a crowd."""

import pytest
from playwright.sync_api import expect

from tests.files.conversion.test_powers import hexer
from tests.web.fights import Caller, duel, pile, shootout, skirmish
from tests.web.harness import accessibility_faults
from tests.web.preparing.test_building import choose_files


def test_a_card_gives_the_part_aimed_at_and_the_plan_but_not_to_a_foe(visit):
    scenario = shootout()
    scenario["fighter"][0]["plan"] = ["shoot"]
    fight = Caller.start(visit(), scenario)
    fight.move("play", action="aim Thug 2 vitals")
    ours, theirs = (
        each.client.get(fight.page).text for each in (fight, fight.seat(visit, "Thug 1"))
    )
    for words in ("Aiming for the vitals", "follows a plan", "<dt>Plan</dt><dd>shoot</dd>"):
        assert words in ours
        assert words not in theirs


def test_one_tick_leaves_a_whole_side_to_the_table(sit_down):
    fight, page = sit_down(skirmish())
    page.get_by_role("button", name="hand").click()
    page.get_by_label("Dice for all of brigands").click()
    expect(page.get_by_label("Dice for all of brigands")).to_be_checked()
    rolled = {each["name"] for each in fight.get()["fighters"] if each["control"]["dice"]}
    assert rolled == {f"Brigand {number}" for number in range(1, 6)}
    assert accessibility_faults(page) == []


def test_a_heap_of_the_fallen_gets_no_close_up(client):
    scenario = pile() | {"hold": []}
    scenario["fighter"].append({"name": "Runner", "side": "raiders", "at": [5, 0]})
    fight = Caller.start(client, scenario)
    assert "<figure" in client.get(fight.page).text
    fight.move("edit", who=["Guard 1", "Guard 2", "Olaf", "Mara"], values={"status": "dead"})
    assert "<figure" not in client.get(fight.page).text


def test_friends_who_only_share_a_hex_get_no_close_up(client):
    fight = Caller.start(client, pile() | {"hold": []})
    fight.move("edit", who=["Olaf", "Mara"], values={"at": "5,0"})
    assert "<figure" not in client.get(fight.page).text


def test_a_newcomer_brings_the_weapon_and_the_power_that_his_file_defines(sit_down):
    fight, page = sit_down(duel())
    ally = """ruleset = "close-combat"
    weapon = [{ name = "flail", kind = "club", skill = "axe/mace", attacks = ["sw+2 cr"] }]
    power = [{ name = "zap", effects = [{ damage = "1d burn" }] }]
    fighter = [{ name = "Ida", wields = ["flail"], powers = ["zap"] }]
    """
    choose_files(page, ida_toml=ally)
    page.get_by_role("button", name="Bring in").click()
    expect(page.locator("#card-Ida")).to_contain_text("flail")
    assert "zap" in fight.fighter("Ida")["details"]["Powers"]


@pytest.mark.installed_only
def test_a_sheet_brought_into_a_fight_has_the_powers_remembered_in_the_data_folder(
    served, sit_down
):
    remembered = '[[power]]\nname = "Hex"\neffects = [{ condition = "dazed" }]\n'
    (served.data / "powers.toml").write_text(remembered)
    fight, page = sit_down(duel())
    choose_files(page, odo_gcs=hexer())
    page.get_by_role("button", name="Bring in").click()
    expect(page.locator(".card")).to_have_count(3)
    powers = fight.on_disk(served.data).scenario.written()["power"]
    assert powers == [{"name": "Hex", "effects": [{"condition": "dazed"}]}]


def test_the_fight_keeps_its_own_definition_of_a_name_that_a_newcomer_also_defines(client):
    fight = Caller.start(client, shootout())
    revolver = shootout(shots=2)["weapon"]
    newcomer = {"name": "Ida", "wields": ["revolver"]}
    fight.move("add", fighter=newcomer, definitions={"weapon": revolver})
    assert [each["most"] for each in fight.fighter("Ida")["gauges"]] == [10, 6]
    refused = fight.attempt("add", fighter={"name": "Jo"}, definitions={"fighter": [{"name": "X"}]})
    assert "holds no definitions" in refused.json()["detail"]
