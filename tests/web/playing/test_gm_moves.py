"""The GM's commands as JSON moves."""

import pytest
from playwright.sync_api import expect

from tests.web.fights import Caller, ambush, duel


def hp(fight, name):
    return fight.fighter(name)["gauges"][0]["value"]


@pytest.mark.parametrize(
    ("names", "fields"),
    [
        (("mod", "modify"), {"amount": 2}),
        (("give", "turn"), {"who": "Bruno"}),
        (("ruling", "rule"), {"rulings": {"weight_cap": 4}}),
        (("unmod", "lift"), {"position": 0}),
    ],
)
def test_a_command_has_the_name_that_the_terminal_knows_it_by(client, names, fields):
    logs = []
    for name in names:
        fight = Caller.start(client, duel())
        fight.move("scene", amount=-1, label="dusk")
        logs.append(fight.move(name, **fields)["log"])
    assert logs[0] == logs[1]
    assert len(logs[0]) == 2


def test_a_name_is_never_read_as_part_of_the_amount(client):
    scenario = duel(name="Guard")
    scenario["fighter"].append({"name": "Guard 2", "side": "locals", "at": [5, 0]})
    fight = Caller.start(client, scenario)
    assert fight.attempt("damage", who=["Guard"], amount=2, how="3 cut").status_code == 400
    fight.move("damage", who=["Guard"], amount=2)
    assert (hp(fight, "Guard"), hp(fight, "Guard 2")) == (8, 10)


def test_a_scene_modifier_must_cover_some_kind_of_roll(client):
    fight = Caller.start(client, duel())
    refused = fight.attempt("modify", amount=-2, scope="scene", kinds=[])
    assert "at least one kind" in refused.json()["detail"]


def test_several_fighters_added_at_once_take_the_next_free_numbers(client):
    fight = Caller.start(client, duel(name="Fighter 2"))
    added = fight.move("add", fighter={"name": "Fighter 1", "count": 2, "side": "locals"})
    assert [each["name"] for each in added["fighters"]][2:] == ["Fighter 1", "Fighter 3"]


def test_the_editor_shows_and_edits_what_the_card_shows_in_mid_action(client):
    fight = Caller.start(client, duel())
    fight.move("damage", who=["Bruno"], amount=6)
    assert hp(fight, "Bruno") == 4
    assert 'data-key="hp" data-was="4"' in client.get(f"{fight.page}/fighter?name=Bruno").text
    fight.move("edit", who="Bruno", values={"hp": "7"})
    assert hp(fight, "Bruno") == 7
    assert fight.move("answer", answer=3)["unfinished"] is None
    assert hp(fight, "Bruno") == 7


def test_the_editor_says_that_its_fatigue_is_what_has_been_lost(client):
    fight = Caller.start(client, duel(st=12))
    fight.move("edit", who="Bruno", values={"fatigue": "5"})
    editor = client.get(f"{fight.page}/fighter?name=Bruno").text
    assert editor.count('data-key="fatigue" data-was="5"') == 1
    assert "points lost, of 12" in editor


def test_the_type_of_damage_can_be_typed_after_its_dice(sit_down):
    _, page = sit_down(duel())
    page.get_by_role("button", name="Damage").first.click()
    page.get_by_label("How much").fill("2d6 fire tagged holy")
    page.locator("#damage").get_by_label("Location").select_option("vitals")
    page.locator("#damage").get_by_label("Armour").select_option("past dr")
    page.locator("#damage").get_by_label("Bruno").check()
    page.locator("#damage button[value=damage]").click()
    asked = "damage Bruno 2d6 burning at vitals tagged holy past dr"
    expect(page.locator(".whose h2")).to_contain_text(asked)


@pytest.mark.parametrize(("button", "total"), [("A total of 12", 12), ("1 and 2", 3)])
def test_twelve_typed_at_two_dice_is_not_guessed_at(sit_down, button, total):
    fight, page = sit_down(ambush())
    fight.move("heal", who=["Asha"], amount="2d6")
    expect(page.locator(".die").first).to_be_focused()
    page.keyboard.type("12\n")
    page.get_by_role("button", name=button).click()
    expect(page.locator("#dice")).to_have_count(0)
    step = next(each for each in fight.get()["log"] if each["kind"] == "gm")
    assert step["lines"][0]["total"] == total


@pytest.mark.parametrize(
    ("imposed", "typed"),
    [
        ({"what": "blind", "seconds": 8}, {"blind": "8 s"}),
        ({"what": "stunned"}, {"stunned": "yes"}),
        ({"what": "bound", "amount": 15, "seconds": 60}, {"bound": "ST 15 for 1 min"}),
        ({"what": "DX", "amount": -2, "seconds": 10}, {"modifier": "DX -2 for 10 s"}),
    ],
)
def test_imposing_does_what_the_typed_words_do(client, imposed, typed):
    one, other = Caller.start(client, duel()), Caller.start(client, duel())
    before = one.fighter("Bruno")
    one.move("impose", who=["Bruno"], **imposed)
    other.move("edit", who="Bruno", values=typed)
    assert before != one.fighter("Bruno") == other.fighter("Bruno")


@pytest.mark.parametrize(
    ("do", "move", "place", "values"),
    [
        ("play", {"action": "pin Bruno"}, ["action"], {"me": "Wes", "foe": "Bruno"}),
        ("mod", {"amount": 0}, ["amount"], {"most": 100}),
        ("scene", {"amount": 1, "kinds": ["luck"]}, ["kinds"], {"given": "luck"}),
        ("edit", {"who": "Wes", "values": {"hp": "lots"}}, ["values", "hp"], {"given": "lots"}),
        ("damage", {"who": ["Wes"], "amount": "much"}, ["amount"], {}),
        ("damage", {"who": ["Nobody"], "amount": 1}, ["who"], {}),
        ("impose", {"who": ["Wes"], "what": "DX"}, ["amount"], {"what": "DX"}),
        ("impose", {"who": ["Wes"], "what": "bound", "amount": -1}, ["amount"], {}),
        ("impose", {"who": ["Wes"], "what": "jolly"}, ["what"], {"given": "jolly"}),
        ("impose", {"who": ["Wes"], "what": "blind", "seconds": -1}, ["impose", "seconds"], {}),
    ],
)
def test_a_refused_move_names_the_field_at_fault(client, do, move, place, values):
    refusal = Caller.start(client, duel()).attempt(do, **move).json()
    assert refusal["place"] == place
    assert values.items() <= refusal["values"].items()


def test_a_refusal_has_one_kind_whoever_it_is_about(client):
    fights = [Caller.start(client, duel(name=name)) for name in ("Bruno", "{me}")]
    plain, odd = (each.attempt("play", action="pin").json() for each in fights)
    assert plain["kind"] == odd["kind"] != plain["detail"]
    assert odd["detail"] == plain["detail"].replace("Bruno", "{me}")


def test_a_refused_roll_gives_the_totals_that_would_do(client):
    fight = Caller.start(client, duel())
    fight.move("play", action="punch Bruno")
    refusal = fight.attempt("answer", answer=19).json()
    assert refusal["place"] == ["answer"]
    assert (refusal["values"]["low"], refusal["values"]["high"]) == (3, 18)


def test_the_page_marks_the_field_that_was_refused(sit_down):
    _, page = sit_down(duel())
    page.get_by_role("button", name="Edit Wes").click()
    place, hit_points = page.locator("[data-key=at]"), page.locator("[data-key=hp]")
    place.fill("yonder")
    hit_points.fill("3")
    hit_points.press("Enter")
    expect(place).to_have_attribute("aria-invalid", "true")
    expect(place).to_be_focused()
    expect(page.locator("#edits [aria-invalid=true]")).to_have_count(1)
