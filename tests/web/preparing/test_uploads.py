import tomllib
from html.parser import HTMLParser

import pytest

from tests.web.fights import Caller, ambush, duel
from tussle.core.forms import MAX_FIGHTERS

STAT_BLOCK = "Mara\nST 12, DX 13, IQ 10, HT 11.\nSkills: Brawling-14."


def upload(client, content, name="upload"):
    return client.post("api/v1/imports", files={"file": (name, content)})


def test_a_stat_block_is_read_with_notes_on_what_was_assumed(client):
    [mara] = upload(client, STAT_BLOCK).json()["read"]["scenario"]["fighter"]
    assert (mara["st"], mara["skills"]["brawling"]) == (12, 14)
    assert any("weight" in note.lower() for note in mara["notes"])


def test_a_roster_starts_a_fight(client):
    read = upload(client, "name;side;st\nAda;a;11\nBo;b;12\n", "party.csv").json()["read"]
    assert read["sides"] == {"a": ["Ada"], "b": ["Bo"]}
    assert Caller.start(client, read["scenario"]).fighter("Bo")["side"] == "b"


def test_a_scenario_comes_back_as_toml_that_says_the_same(client):
    checked = client.post("api/v1/scenarios", json=ambush()).json()
    assert tomllib.loads(checked["toml"]) == checked["scenario"]


def test_a_fault_in_a_scenario_comes_with_its_place(client):
    refusal = client.post("api/v1/scenarios", json=duel(st="much")).json()
    assert refusal["place"] == ["fighter", 1, "st"]
    assert "Bruno" in refusal["detail"]


def test_no_route_reads_a_file_that_a_scenario_names(client, tmp_path):
    sheet = tmp_path / "mara.txt"
    sheet.write_text(STAT_BLOCK, encoding="utf-8")
    toml = f"ruleset = 'close-combat'\n[[fighter]]\nsheet = '{sheet}'\n"
    scenario = duel(sheet=str(sheet))
    fight = Caller.start(client, duel())
    for response in (
        upload(client, toml, "fight.toml"),
        client.post("api/v1/scenarios", json=scenario),
        client.post("build/preview", json=scenario),
        client.post("api/v1/fights", json={"scenario": scenario}),
        client.post("api/v1/fights", json={"example": str(sheet)}),
        fight.attempt("add", fighter={"name": "X", "sheet": str(sheet)}),
        fight.attempt("set", who="Wes", key="sheet", value=str(sheet)),
    ):
        assert response.status_code == 400
        assert "brawling" not in response.text.lower()


def test_too_many_fighters_are_refused_with_the_limit(client):
    response = client.post("api/v1/fights", json={"scenario": duel(count=MAX_FIGHTERS)})
    assert str(MAX_FIGHTERS) in response.json()["detail"]


def test_a_saved_fight_that_was_downloaded_uploads_and_resumes(client):
    fight = Caller.start(client, ambush())
    question = fight.move("play", action="attack Asha")["question"]
    copy = upload(client, client.get(f"{fight.path}/file").content, "ambush.jsonl").json()["fight"]
    assert copy != fight.id
    assert Caller(client, copy).get()["question"] == question


def test_a_saved_fight_from_a_newer_version_is_refused_and_not_kept(client, fights_folder):
    response = upload(client, '{"tussle": "saved fight", "format": 99}\n', "later.jsonl")
    assert response.json()["detail"].startswith("later.jsonl was saved by a newer version")
    assert not list(fights_folder.iterdir())


@pytest.mark.parametrize("scenario", [duel, ambush])
def test_names_and_notes_stay_text_in_every_page(visit, scenario):
    name = "\"'><marked marked=1>{{7*7}}"
    found = []

    class Finder(HTMLParser):
        def handle_starttag(self, tag, attributes):
            found.extend(word for word in (tag, *dict(attributes)) if "marked" in word)

    gm = visit()
    fight = Caller.start(gm, scenario(name=name) | {"name": name, "about": name})
    fight.move("modify", amount=1, label=name, scope="scene")
    parts = ["", "/overrides", "/seats", "/actions", "/lab", f"/fighter?name={name}"]
    seat = fight.seat(visit, name).client
    for _ in range(4):
        for page in ["start", *(fight.page + part for part in parts)]:
            response = gm.get(page)
            assert response.status_code == 200
            Finder().feed(response.text)
        Finder().feed(seat.get("").text)
        fight.move("auto")
    Finder().feed(gm.get(f"rules/{name}", headers={"accept": "text/html"}).text)
    assert not found
    assert "{{7*7}}" in gm.get(fight.page).text
    assert "<marked" not in gm.get(f"{fight.path}/log").text


@pytest.mark.parametrize(
    ("fighters", "kind", "place", "values"),
    [
        ([{"st": 12}], "missing", ["fighter", 0], {"key": "name"}),
        ([{"name": "Al"}, {"name": "al"}], "namesakes", ["fighter", 1, "name"], {"name": "al"}),
        ([{"name": "Al", "st": -1}], "greater_than_equal", ["fighter", 0, "st"], {"ge": 0}),
        ([], "nobody", [], {}),
    ],
)
def test_a_refusal_has_its_kind_place_and_values(client, fighters, kind, place, values):
    scenario = {"ruleset": "close-combat", "fighter": fighters}
    refusal = client.post("api/v1/scenarios", json=scenario).json()
    assert (refusal["kind"], refusal["place"]) == (kind, place)
    assert values.items() <= refusal["values"].items()
