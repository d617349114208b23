"""Downloading everything, and restoring it."""

import io
import json
import zipfile

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from tests.web.fights import Caller, duel
from tests.web.preparing.test_building import cast, choose_files, field, settled
from tests.web.preparing.test_preparing import DEN, IN_THE_DEN, MARA, OGRE, names
from tussle.files.remembered_powers import RememberedPowers
from tussle.web.context import Services
from tussle.web.saved_fights import SavedFights


@pytest.fixture
def elsewhere(tmp_path, make_app):
    """The GM of another Tussle."""
    return TestClient(make_app(Services(SavedFights(tmp_path / "elsewhere"))), "http://127.0.0.1")


def backup_of(client):
    return client.post("api/v1/backup").content


def restore(client, content):
    reply = client.post("api/v1/imports", files={"file": ("tussle.zip", content)})
    return reply.json().get("restored") or reply.json()["detail"]


def counts(restored):
    return restored["fights"], restored["parties"]


def save_party(client, side="strangers", **more):
    party = {"name": "The Lantern", "scenario": duel(), "side": side}
    assert (reply := client.post("api/v1/parties", json=party | more)).is_success, reply.text


def members(client):
    parties = client.get("api/v1/parties").json()
    assert [each["notice"] for each in parties if each["notice"]] == []
    return sorted(member["name"] for each in parties for member in each["members"])


def zipped(files, format=1):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        listing = {"format": format, "files": dict.fromkeys(files, 0)}
        for name, text in (files | {"tussle-backup.json": json.dumps(listing)}).items():
            archive.writestr(name, text)
    return content.getvalue()


def test_fights_parties_and_removed_fights_come_back_as_they_were(client, elsewhere):
    fight, removed = Caller.start(client, duel()), Caller.start(client, duel(hp=5))
    played = fight.move("play", action="punch Bruno")
    client.delete(removed.path)
    save_party(client)
    assert counts(restore(elsewhere, backup_of(client))) == (1, 1)
    assert Caller(elsewhere, fight.id).get() == played
    assert members(elsewhere) == ["Wes"]
    assert f"removed/{removed.id}" in elsewhere.get("start").text
    assert counts(restore(elsewhere, backup_of(client))) == (0, 0)


def test_a_later_version_is_taken_and_an_earlier_one_undoes_nothing(client, elsewhere):
    fight = Caller.start(client, duel())
    save_party(client)
    restore(elsewhere, earlier := backup_of(client))
    Caller(elsewhere, fight.id).get()
    played = fight.move("play", action="punch Bruno")
    save_party(client, "locals", replace=True)
    assert counts(restore(elsewhere, backup_of(client))) == (1, 1)
    assert counts(restore(elsewhere, earlier)) == (0, 0)
    assert Caller(elsewhere, fight.id).get() == played
    assert members(elsewhere) == members(client)


def test_what_was_changed_in_both_places_is_kept_twice(client, elsewhere):
    fight = Caller.start(client, duel())
    restore(elsewhere, backup_of(client))
    fight.move("play", action="punch Bruno")
    kicked = Caller(elsewhere, fight.id).move("play", action="kick Bruno")
    save_party(client)
    save_party(elsewhere, "locals")
    assert counts(restore(elsewhere, backup_of(client))) == (1, 1)
    assert counts(restore(elsewhere, backup_of(client))) == (0, 0)
    assert Caller(elsewhere, fight.id).get() == kicked
    assert Caller(elsewhere, f"{fight.id}-2").get()["unfinished"]["title"] == "punch Bruno"
    assert members(elsewhere) == ["Bruno", "Wes"]


def describe(folder, **damages):
    tables = (
        f'[[power]]\nname = "{name}"\neffects = [{{ damage = "{damage}" }}]\n'
        for name, damage in damages.items()
    )
    (folder / "powers.toml").write_text("".join(tables), "utf-8")


def test_described_powers_are_added_and_replace_none(client, elsewhere, fights_folder, tmp_path):
    describe(fights_folder, Spark="1d burn", Hail="1d cr", Dart="1d imp")
    describe(tmp_path / "elsewhere", Spark="2d burn", Hail="1d cr", Gust="3d cr")
    restored = restore(elsewhere, backup_of(client))
    assert restored["powers"] == 1
    assert restored["notes"] == ["The backup describes Spark differently. Yours was kept."]
    tables = RememberedPowers(tmp_path / "elsewhere").tables().values()
    damages = {each.name: each.written()["effects"][0]["damage"] for each in tables}
    assert damages == {"Spark": "2d burn", "Hail": "1d cr", "Gust": "3d cr", "Dart": "1d imp"}


def test_powers_that_cannot_be_read_hold_nothing_else_back(client, elsewhere, fights_folder):
    Caller.start(client, duel())
    (fights_folder / "powers.toml").write_text("[[power]\n", "utf-8")
    restored = restore(elsewhere, backup_of(client))
    assert counts(restored) == (1, 0)
    assert "powers were not restored" in restored["notes"][0]


def test_a_backup_is_the_gms_alone_and_holds_no_key_to_the_links(visit):
    fight = Caller.start(visit(), duel())
    held = zipfile.ZipFile(io.BytesIO(backup_of(fight.client))).namelist()
    assert held == [f"{fight.id}.jsonl", "tussle-backup.json"]
    assert fight.seat(visit, "Wes").client.post("api/v1/backup").status_code == 403


def test_a_backup_writes_only_fights_and_parties(elsewhere, tmp_path):
    paths = ["../a.jsonl", "parties/../../a.toml", "..\\a.toml", "links.key", "parties/x/a.toml"]
    assert counts(restore(elsewhere, zipped(dict.fromkeys(paths, "x")))) == (0, 0)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_a_damaged_or_a_later_backup_says_so(client, elsewhere):
    Caller.start(client, duel())
    assert "damaged" in restore(elsewhere, backup_of(client)[:-30])
    assert "later Tussle" in restore(elsewhere, zipped({}, format=2))
    assert elsewhere.get("api/v1/fights").json() == []


def test_one_button_downloads_a_fight_and_a_draft_and_the_file_restores_them(served, browse):
    fight = Caller.start(served.client, duel() | {"name": "The long night"})
    page = browse(served.link + "start")
    draft = {"scenario": duel() | {"name": "Half made"}, "names": ["Wes"], "edited": 1}
    page.evaluate("text => localStorage['draft:half'] = text", json.dumps(draft))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download everything").click()
    served.client.delete(fight.path)
    page.evaluate("localStorage.clear()")
    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(page.locator("#toast")).to_have_text("Restored 1 fight and 1 draft.")
    for title in ("The long night", "Half made"):
        expect(page.get_by_role("link", name=title)).to_be_visible()


def test_a_restored_draft_has_the_sheets_that_were_dropped_into_it(served, browse):
    page = browse(served.link + "build")
    settled(page)
    choose_files(page, mara_txt=MARA, ogre_txt=OGRE)
    expect(names(page)).to_have_text(["Mara", "Marsh Ogre"])
    settled(page)
    page.goto(served.link + "start")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download everything").click()
    page.evaluate("localStorage.clear()")
    page.evaluate(
        """async () => {
            const icon = document.querySelector("link[rel=icon]").href;
            const { keepOnlySheets } = await import(new URL("files/kept-sheets.js", icon));
            await keepOnlySheets([]);
        }"""
    )
    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(page.locator("#toast")).to_have_text("Restored 1 draft.")
    page.locator("#drafts a").click()
    expect(names(page)).to_have_text(["Mara", "Marsh Ogre"])
    settled(page)
    choose_files(page, den_toml=DEN)
    expect(field(page, "name")).to_have_value("The den")
    assert cast(page) == IN_THE_DEN
