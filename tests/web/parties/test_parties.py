"""Next fight at the web table, and parties saved under a name."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.fights import Caller
from tests.web.harness import accessibility_faults

FROZEN = Path(__file__).parents[2] / "formats" / "parties" / "1"
ASHA, BRAM = {"name": "Asha", "physique": 4}, {"name": "Bram", "physique": 5}
OGRE = {"name": "Ogre", "attack": "2d8"}
ROAD = {"ruleset": "brawling", "name": "The road", "hero": [ASHA, BRAM], "monster": [OGRE]}
DEN = {"ruleset": "brawling", "name": "The den", "monster": [{"name": "Wolf", "attack": "d8"}]}


def won(client):
    """Asha has lost all her agility and 3 endurance."""
    fight = Caller.start(client, ROAD)
    fight.move("set", who="Asha", key="agility", value="0")
    fight.move("set", who="Asha", key="endurance", value="1")
    fight.move("set", who="Ogre", key="alive", value="no")
    return fight


def post(client, path, status=200, **body):
    response = client.post(f"api/v1/{path}", json=body)
    assert response.status_code == status, response.text
    return response.json()


def keep(client, name="The Walkers", status=201, **care):
    return post(client, "parties", status, name=name, fight=won(client).id, **care)


def next_fight(client, party, foes=DEN, **how):
    joined = post(client, f"parties/{party['id']}/scenarios", scenarios=[foes], **how)
    started = post(client, f"parties/{party['id']}/fights", 201, scenario=joined["scenario"])
    return Caller(client, started["id"])


def gauges(fight, name):
    return [gauge["value"] for gauge in fight.fighter(name)["gauges"]]


def test_a_saved_party_goes_into_a_new_fight_as_it_was_left(client):
    party = keep(client, rest="10 minutes")
    assert [each["name"] for each in client.get("api/v1/parties").json()] == ["The Walkers"]
    assert "Hurt: Asha" in client.get("start").text
    assert gauges(next_fight(client, party), "Asha") == [4, 1]


def test_a_party_can_take_the_place_of_a_side(client):
    party = keep(client)
    theirs = DEN | {"hero": [{"name": "Cael", "count": 3}]}
    beside, instead = (
        [each["name"] for each in next_fight(client, party, theirs, **how).get()["fighters"]]
        for how in ({}, {"instead_of": "heroes"})
    )
    assert beside == ["Asha", "Bram", "Cael 1", "Cael 2", "Cael 3", "Wolf"]
    assert instead == ["Asha", "Bram", "Wolf"]


def test_a_saved_party_rests_once_for_each_time_that_it_was_seen(client):
    party = keep(client)
    rest = {"party": party["id"], "revision": party["revision"], "rest": "a night"}
    assert not post(client, "parties", 201, **rest)["members"][0]["hurt"]
    assert "changed meanwhile" in post(client, "parties", 400, **rest)["detail"]


def test_a_newer_sheet_changes_his_figures_and_leaves_his_wounds(client):
    party = keep(client)
    newer = {"ruleset": "brawling", "hero": [{"name": "Asha of the Fens", "physique": 6}]}
    path = f"parties/{party['id']}/sheets"
    assert "but not Asha or Bram" in post(client, path, 400, scenario=newer)["detail"]
    party = post(client, path, scenario=newer, member="Asha")
    assert gauges(next_fight(client, party), "Asha") == [2, 3]


def test_a_party_is_replaced_only_when_that_is_asked_and_the_old_one_is_kept(client, fights_folder):
    first = keep(client)
    assert keep(client, "the walkers", 400, rest="1h")["place"] == ["replace"]
    assert keep(client, "the walkers", rest="1h", replace=True)["id"] == first["id"]
    client.delete(f"api/v1/parties/{first['id']}")
    earlier = [path.read_text() for path in (fights_folder / "parties" / "earlier").iterdir()]
    assert sorted("agility_spent" in text for text in earlier) == [False, True]
    assert client.get("api/v1/parties").json() == []


def test_names_that_make_the_same_file_name_stay_apart_and_stay_text(client):
    names = ["Волки", "../<b>狼</b>", "Медведи"]
    ids = {keep(client, name)["id"] for name in names}
    assert (len(ids), {each["name"] for each in client.get("api/v1/parties").json()}) == (
        3,
        {*names},
    )
    assert not any("<b>狼" in client.get(f"parties/{id}").text for id in ids)


def test_a_fight_that_is_not_over_or_has_changed_is_refused(client):
    fight = won(client)
    seen = fight.get()["revision"]
    fight.move("undo")
    assert "is not over" in post(client, "recoveries", 400, fight=fight.id)["detail"]
    post(client, "parties", 409, name="Us", fight=fight.id, revision=seen)


def test_a_fight_that_the_party_cannot_join_says_why(client):
    other = client.get("api/v1/examples").json()["bar-brawl"]["scenario"]
    joined = post(client, f"parties/{keep(client)['id']}/scenarios", scenarios=[other])
    assert (joined["scenario"], "is for close-combat" in joined["fault"]) == (None, True)


def test_a_party_saved_in_format_1_opens_whole(client, fights_folder):
    shutil.copytree(FROZEN, fights_folder / "parties")
    party = client.get("api/v1/parties/brawling").json()
    assert (party["name"], [each["condition"] for each in party["members"]]) == (
        "The Marsh Walkers",
        [
            "agility 0 of 4, endurance 1 of 4, mortally wounded (1)",
            "agility 5 of 5, endurance 5 of 5",
        ],
    )


@pytest.mark.parametrize(
    ("content", "fault"),
    [('format = 9\nruleset = "brawling"', "newer Tussle"), ("[[", "torn.toml")],
)
def test_a_party_that_will_not_open_is_listed_with_the_reason(
    client, fights_folder, content, fault
):
    keep(client)
    (fights_folder / "parties" / "torn.toml").write_text(content)
    good, bad = client.get("api/v1/parties").json()
    assert (good["fault"], fault in bad["fault"]) == ("", True)


def test_players_keep_their_links_from_fight_to_fight_and_see_no_party(visit):
    gm = visit()
    first = won(gm)
    player = visit(first.link("Asha"))
    party = post(gm, "parties", 201, name="Us", fight=first.id)
    next_fight(gm, party)
    third = next_fight(gm, party, DEN | {"name": "The cave"})
    assert "The cave" in player.get("").text
    assert gauges(Caller(player, third.id), "Asha") == [0, 1]
    for path in ("api/v1/parties", f"parties/{party['id']}", f"fights/{third.id}/next"):
        assert player.get(path).status_code == 403


def test_the_dialog_does_not_reopen_once_the_party_is_saved(served, browse):
    page = browse(link := served.link + won(served.client).page)
    page.get_by_role("button", name="Next fight").click()
    page.get_by_label("name").fill("Fen folk")
    page.get_by_role("button", name="Save, and pick").click()
    expect(page.get_by_role("heading", name="Fen folk")).to_be_visible()
    page.goto(link)
    assert "Fen folk" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_in_a_browser_a_party_goes_from_a_finished_fight_to_an_example(served, browse):
    page = browse(served.link + won(served.client).page)
    page.get_by_role("button", name="Next fight").click()
    page.get_by_label("Rest").fill("soon")
    expect(page.locator("#recovery [role=alert]")).to_contain_text("not a length of rest")
    page.get_by_label("Rest").fill("5 min")
    expect(page.locator("#recovery .told")).to_have_text("Asha regains 4 agility.")
    assert accessibility_faults(page) == []
    page.get_by_label("name").fill("Fen folk")
    page.get_by_role("button", name="Save, and pick").click()
    expect(page.get_by_role("heading", name="Fen folk")).to_be_visible()
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="The dragon's lair").click()
    page.get_by_role("combobox").select_option("heroes")
    expect(page.locator("#joining tr").first).to_have_text("heroesAsha, Bram")
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url("**/fights/the-dragon*")
    assert gauges(Caller(served.client, page.url.rpartition("/")[2]), "Asha") == [4, 1]


def test_a_shared_tables_terminal_hears_of_the_next_fights_seats(visit):
    client, heard = visit(), []
    services = client.app.state.services
    party = keep(client)
    services.sharing = replace(services.sharing, announce=heard.extend)
    next_fight(client, party)
    assert {each.fighter for each in heard} == {"Asha", "Bram", "Wolf"}
