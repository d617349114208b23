"""The web table keeps what it has acknowledged, tells the GM, and opens the kept copies."""

import os

import pytest
from playwright.sync_api import expect

from tests.table.test_nothing_is_lost import MISHAPS, UNREADABLE
from tests.web.fights import Caller, duel
from tussle.table.opening import open_table
from tussle.web.saved_fights import SavedFights


def played_and_then(mishap, client, folder):
    fight = Caller.start(client, duel())
    path = folder / f"{fight.id}.jsonl"
    open_table(path).save(path.with_name("laptop.jsonl"))
    for amount in range(1, 6):
        played = fight.move("modify", amount=amount, scope="scene")
    MISHAPS[mishap](path)
    return fight, played


@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_gm_is_told_and_can_open_the_kept_copy(client, fights_folder, mishap):
    fight, played = played_and_then(mishap, client, fights_folder)
    now = fight.get()
    [kept] = fights_folder.glob("*.bak")
    assert kept.name in " ".join(now["notices"])
    assert now["revision"] > played["revision"]
    assert kept.name in client.get("start").text
    assert client.post("api/v1/fights", json={"kept": kept.name}).json()["log"] == played["log"]


@pytest.mark.parametrize("mishap", UNREADABLE)
def test_the_table_plays_on_and_downloads_its_own_version(client, fights_folder, mishap):
    fight, played = played_and_then(mishap, client, fights_folder)
    upload = {"file": ("mine.jsonl", client.get(f"{fight.path}/file").content)}
    copy = Caller(client, client.post("api/v1/imports", files=upload).json()["fight"])
    assert copy.get()["log"] == played["log"]
    assert fight.move("undo", revision=played["revision"])["notices"]
    assert len(fight.on_disk(fights_folder).modifiers) == 4


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_between_two_runs_of_the_server_loses_nothing(client, fights_folder, mishap):
    played_and_then(mishap, client, fights_folder)
    restarted = SavedFights(fights_folder)
    restarted.saved()
    [kept] = restarted.kept()
    assert len(restarted.bring_back(kept.id).latest.modifiers) == 5


def test_a_notice_stays_until_the_gm_himself_has_moved(visit, fights_folder):
    fight, _ = played_and_then("synced over", visit(), fights_folder)
    fight.seat(visit, "Wes").move("auto")
    assert fight.client.patch(fight.path, json={"title": "Renamed"}).status_code == 204
    assert fight.get()["notices"]
    assert fight.move("undo")["notices"] == []


def test_two_removed_fights_of_one_name_are_both_kept(fights_folder):
    fights = SavedFights(fights_folder)
    for example in ("bar-brawl", "three-guards"):
        open_table(example).save(fights_folder / "friday.jsonl")
        fights.discard("friday")
    assert len({each.title for each in fights.kept()}) == len(fights.kept()) == 2


def test_a_renamed_fight_keeps_its_date(client, fights_folder):
    fight = Caller.start(client, duel())
    os.utime(fights_folder / f"{fight.id}.jsonl", (10**9, 10**9))
    client.patch(fight.path, json={"title": "The ford"})
    [listed] = client.get("api/v1/fights").json()
    assert (listed["title"], listed["played"][:7]) == ("The ford", "2001-09")


def test_a_removed_fight_is_brought_back_from_the_start_page(served, browse):
    fight = Caller.start(served.client, duel() | {"name": "Mislaid"})
    served.client.delete(fight.path)
    page = browse(served.link + "start")
    page.get_by_text("Kept copies").click()
    page.get_by_role("button", name="Mislaid").click()
    expect(page.locator(".card")).to_have_count(2)
