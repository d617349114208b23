"""The folder of saved fights."""

import shutil
import tomllib

import pytest
from playwright.sync_api import expect

from tests.forms import form, plain
from tests.web.fights import Caller, duel
from tests.web.harness import accessibility_faults
from tussle.core.errors import FileError
from tussle.table.gm.command_words import overrule
from tussle.table.table import Table
from tussle.web.fight_list import CACHE
from tussle.web.saved_fights import SavedFights


def draw(monkeypatch, *endings):
    drawn = iter(endings)
    monkeypatch.setattr("secrets.token_hex", lambda size: next(drawn))


def test_a_new_fight_passes_over_a_name_that_is_taken(tmp_path, monkeypatch):
    fights = SavedFights(tmp_path)
    draw(monkeypatch, "aaaaaa", "aaaaaa", "bbbbbb")
    assert [fights.start(form(duel())).id[-6:] for _ in range(2)] == ["aaaaaa", "bbbbbb"]


def test_an_upload_never_replaces_a_fight_of_the_same_name(tmp_path, monkeypatch):
    fights = SavedFights(tmp_path)
    uploads = [(tmp_path / f"{fights.start(form(duel())).id}.jsonl").read_bytes() for _ in range(2)]
    assert uploads[0] != uploads[1]
    draw(monkeypatch, "aaaaaa", "aaaaaa", "bbbbbb")
    for content in uploads:
        fights.take_in(content, "friday.jsonl")
    assert [path.read_bytes() for path in sorted(tmp_path.glob("friday-*.jsonl"))] == uploads


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (b'"format":3', b'"format":99', "was saved by a newer version"),
        (b'"close-combat"', b'"chess"', "is damaged: its scenario is wrong"),
        (b'["clock"],0', b'["clock"],"noon"', "is damaged: the state after step"),
    ],
)
def test_an_upload_that_will_not_open_is_refused_by_its_own_name(tmp_path, old, new, fault):
    table = Table(form(duel()))
    overrule(table, "set Wes hp 7")
    table.save(tmp_path / "saved.jsonl")
    fights = SavedFights(tmp_path / "fights")
    with pytest.raises(FileError, match=f"^friday.jsonl {fault}"):
        fights.take_in(table.saved_content.replace(old, new), "friday.jsonl")
    assert [*fights.folder.iterdir()] == []


def test_the_list_has_the_cast_and_the_result_as_they_change(client):
    fight = Caller.start(client, duel(count=2))
    (listed,) = client.get("api/v1/fights").json()
    assert listed["sides"] == {"strangers": ["Wes"], "locals": ["Bruno 1", "Bruno 2"]}
    assert (listed["round"], listed["ending"], listed["winner"]) == (1, "", None)
    fight.move("remove", who="Wes")
    (listed,) = client.get("api/v1/fights").json()
    assert (list(listed["sides"]), listed["winner"]) == (["locals"], "locals")


def test_a_fight_is_opened_for_the_list_only_once_and_a_torn_cache_is_made_again(
    tmp_path, monkeypatch
):
    SavedFights(tmp_path).start(form(duel()))
    (tmp_path / CACHE).write_text('{"torn')
    listed = SavedFights(tmp_path).saved()
    monkeypatch.delattr(Table, "resume")
    assert SavedFights(tmp_path).saved() == listed


def test_a_folder_that_was_deleted_is_made_again(tmp_path):
    fights = SavedFights(tmp_path / "fights")
    shutil.rmtree(fights.folder)
    assert fights.start(form(duel())).path.exists()


def test_a_fight_downloads_and_starts_again_as_it_began_under_its_new_title(client):
    fight = Caller.start(client, "three-guards")
    fight.move("remove", who="Guard 2")
    assert client.patch(fight.path, json={"title": " "}).status_code == 400
    assert client.patch(fight.path, json={"title": "The gate"}).status_code == 204
    toml = client.get(f"{fight.path}/scenario").text
    assert tomllib.loads(toml) == plain("three-guards") | {"name": "The gate"}
    again = client.post("api/v1/fights", json={"again": fight.id}).json()
    assert (again["title"], len(again["fighters"])) == ("The gate", 4)


def test_serving_a_scenario_carries_on_with_the_fight_that_was_started_again(tmp_path):
    fights = SavedFights(tmp_path)
    first = fights.start(form(duel()))
    again = fights.start_again(first.id)
    fights.discard(first.id)
    assert fights.carry_on(form(duel())).id == again.id


def test_a_saved_fight_is_found_renamed_and_reopened_in_the_builder(served, browse):
    Caller.start(served.client, duel(name="Zoë", count=2) | {"name": "Needle"})
    for _ in range(6):
        Caller.start(served.client, duel())
    page = browse(served.link + "start")
    shown = page.locator(".saved:visible")
    expect(shown).to_have_count(6)
    assert accessibility_faults(page) == []
    page.get_by_role("searchbox").fill("zoe unfinished")
    expect(shown).to_have_count(1)
    expect(shown).to_contain_text("Zoë \N{MULTIPLICATION SIGN}2")
    expect(shown).to_contain_text("in second 1")

    title = '<i id="marked">Found'
    page.get_by_label("More for Needle").click()
    shown.get_by_role("button", name="Rename").click()
    page.keyboard.type(title + "\n")
    page.get_by_label(f"More for {title}").wait_for(state="attached")
    page.get_by_role("searchbox").fill("found")  # it keeps its date, so it is among the older ones
    page.get_by_label(f"More for {title}").click()
    page.get_by_role("link", name="Open in the builder").click()
    expect(page.locator('[data-place="name"]')).to_have_value(title)
    expect(page.locator(".fighter-card")).to_have_count(2)
