from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from threading import Event

import pytest

from tests.repeatable.taming import AGES
from tests.web.fights import Caller, ambush, duel
from tussle.files.disk import example_names
from tussle.table.table import Table


@pytest.fixture
def fight(client):
    return Caller.start(client, duel())


def rows(view):
    return {row["label"]: row["amount"] for row in view["question"]["score"]["rows"]}


@pytest.mark.parametrize("example", example_names())
def test_every_example_is_drawn_as_it_is_played(client, example):
    fight = Caller.start(client, example)
    for _ in range(3):
        page = client.get(fight.page).text
        assert all(each["name"] in page for each in fight.get()["fighters"])
        if fight.move("auto")["ending"]:
            break
    name = fight.get()["fighters"][0]["name"]
    for part in ("overrides", "damage", "seats", "actions", f"fighter?name={name}"):
        assert client.get(f"{fight.page}/{part}").status_code == 200


def test_an_action_is_listed_with_its_exact_odds(client):
    # The ogre hurts her when its d2 beats her d2: a 2 against a 1.
    scenario = ambush(attack="d2", defense=0)
    scenario["hero"][0]["abilities"] = {"fistfight": "d2"}
    actions = {each["text"]: each for each in Caller.start(client, scenario).get("/actions")}
    assert actions["attack Asha"]["chance"] == pytest.approx(Fraction(1, 4))


def test_what_is_not_legal_comes_with_its_reason_and_only_on_request(fight):
    legal = {each["text"] for each in fight.get("/actions")}
    refused = {each["text"]: each["refusal"] for each in fight.get("/actions", refused=True)}
    assert "punch Bruno" in legal
    assert refused["pin Bruno"]
    assert not legal & refused.keys()
    assert fight.attempt("play", action="pin Bruno").json()["detail"] == refused["pin Bruno"]


def test_an_action_lists_its_other_aims(fight):
    assert "kick Bruno at leg" in [
        each["text"] for each in fight.get("/actions", like="kick Bruno")
    ]


def test_every_row_of_a_roll_links_to_a_rule_that_exists(client, fight):
    question = fight.move("play", action="punch Bruno")["question"]
    page = client.get(fight.page).text
    for row in question["score"]["rows"] + question["against"]["rows"]:
        link = f"/rules/close-combat/{row['rule']}"
        assert link in page
        assert client.get(link).status_code == 200


def test_faces_and_a_total_are_the_same_answer(fight):
    fight.move("play", action="punch Bruno")
    by_faces = fight.move("answer", answer=[2, 3, 4])
    fight.move("undo")
    assert fight.move("answer", answer=9)["unfinished"] == by_faces["unfinished"]


def test_an_impossible_roll_is_refused_with_the_range(fight):
    before = fight.move("play", action="punch Bruno")
    assert "from 3 to 18" in fight.attempt("answer", answer=19).json()["detail"]
    assert fight.get() == before


def test_of_many_answers_to_one_question_exactly_one_is_taken(fight):
    revision = fight.move("play", action="punch Bruno")["revision"]
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda _: fight.attempt("answer", answer=9, revision=revision), range(8))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    assert fight.get()["revision"] == revision + 1


def test_a_stale_tab_is_refused_even_after_undo_brings_its_question_back(fight):
    revision = fight.move("play", action="punch Bruno")["revision"]
    fight.move("answer", answer=9)
    fight.move("undo")
    assert fight.attempt("answer", answer=3, revision=revision).status_code == 409


def test_the_terminal_and_the_web_take_turns_at_one_file(fight, fights_folder, run):
    revision = fight.move("play", action="punch Bruno")["revision"]
    assert run("play", fights_folder / f"{fight.id}.jsonl", lines=["9"]).code == 0
    assert fight.attempt("answer", answer=3, revision=revision).status_code == 409
    assert 9 in [line["total"] for line in fight.get()["unfinished"]["lines"]]
    assert fight.move("auto")["revision"] == fight.on_disk(fights_folder).revision


def test_a_slow_change_holds_up_no_onlooker_and_gathers_no_queue(client, fight, monkeypatch):
    begun, release = Event(), Event()

    def dawdle(table):
        begun.set()
        release.wait(AGES)

    monkeypatch.setattr(Table, "auto", dawdle)
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(fight.move, "auto")
        assert begun.wait(AGES)
        assert "Bruno" in client.get(fight.page).text
        monkeypatch.setattr("tussle.web.open_fight.WAIT_SECONDS", 0)
        assert fight.attempt("play", action="pass").status_code == 503
        assert not slow.done()
        release.set()


def test_a_modifier_is_a_row_until_it_is_lifted(fight):
    fight.move("modify", amount=-2, label="Ice", scope="scene")
    fight.move("play", action="punch Bruno")
    both = rows(fight.move("modify", amount=3, label="Luck"))
    assert (both["Ice"], both["Luck"]) == (-2, 3)
    assert "Ice" not in rows(fight.move("lift", position=0))


def test_an_edit_is_undone_and_redone(fight):
    def hit_points():
        return fight.fighter("Bruno")["gauges"][0]["value"]

    fight.move("set", who="Bruno", key="hp", value="4")
    assert hit_points() == 4
    fight.move("undo")
    assert hit_points() == 10
    fight.move("redo")
    assert hit_points() == 4


def test_the_gm_forces_what_the_scenario_forbids(client):
    fight = Caller.start(client, duel() | {"forbid": ["kick"]})
    assert fight.attempt("play", action="kick Bruno").status_code == 400
    assert fight.move("play", action="kick Bruno", force=True)["unfinished"]["forced"]


def test_fighters_come_and_go_in_mid_fight(fight):
    fight.move("add", fighter={"name": "Mara", "side": "locals", "st": 12})
    view = fight.move("remove", who="Bruno")
    assert [token["name"] for token in view["board"]["tokens"]] == ["Wes", "Mara"]
    assert "st" in fight.attempt("add", fighter={"name": "Tom", "st": "much"}).json()["detail"]


def test_a_fighter_left_to_tactics_and_dice_is_never_asked(fight):
    view = fight.move("automate", who="Bruno", dice=True, decisions=True, actions=True)
    for _ in range(20):
        assert view["awaited"] in ("Wes", "")
        view = view if view["ending"] else fight.move("auto")


def test_advice_ranks_legal_actions_and_a_question_of_dice_has_none(client):
    fight = Caller.start(client, "ogre-and-wolf")
    options = client.post(f"{fight.path}/advice").json()["options"]
    assert {each["text"] for each in fight.get("/actions")} <= {each["text"] for each in options}
    view = fight.move("play", action="attack Asha")
    while view["question"]["kind"] != "roll":
        view = fight.move("auto")
    assert "dice" in client.post(f"{fight.path}/advice").json()["detail"]


def test_advice_on_a_crowd_is_refused_at_once(client):
    fight = Caller.start(client, duel(count=40))
    assert "tussle advise" in client.post(f"{fight.path}/advice").json()["detail"]


def test_the_log_exports_as_markdown(client, fight):
    fight.move("play", action="punch Bruno")
    response = client.get(f"{fight.path}/log")
    assert response.headers["content-type"].startswith("text/markdown")
    assert "**Wes: punch Bruno**" in response.text


def test_a_removed_fight_leaves_the_list_but_not_the_disk(client, fight, fights_folder):
    assert [each["id"] for each in client.get("api/v1/fights").json()] == [fight.id]
    client.delete(fight.path)
    assert client.get(fight.path).status_code == 404
    assert fight.on_disk(fights_folder / "removed").scene.names == ("Wes", "Bruno")


def test_the_page_of_routes_lists_every_route_and_needs_no_other_host(client):
    page = client.get("docs").text
    assert all(path in page for path in client.get("api/v1/openapi.json").json()["paths"])
    assert "://" not in page
