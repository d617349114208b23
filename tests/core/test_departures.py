"""When a fighter leaves a scenario, the lines that depend on him go, and no others."""

import pytest

import tussle
from tests.forms import form
from tussle.campaign.joining import join, join_in_place_of
from tussle.campaign.parties import Party
from tussle.rulesets import ruleset_named, set_up


def without(written, *names):
    """What is left, which must still set up."""
    left = ruleset_named(written["ruleset"]).without(form(written), *names)
    set_up(left)
    return left


def melee(al, *others):
    """Al and Cy are on one side, and Bo and the others are their foes."""
    foes = [{"side": "foes", **each} for each in ({"name": "Bo"}, *others)]
    ours = [{"name": "Al", "side": "ours", **al}, {"name": "Cy", "side": "ours"}]
    return {"ruleset": "close-combat", "fighter": ours + foes}


def brawl(plan, *heroes):
    troll = {"name": "Troll", "attack": "2d8", "plan": plan}
    return {"ruleset": "brawling", "hero": [{"name": each} for each in heroes], "monster": [troll]}


@pytest.mark.parametrize("key", ["plan", "priorities"])
@pytest.mark.parametrize(
    ("foes", "goes", "stays"),
    [
        # The first foe leaves. His name is also an ordinary word,
        (["Head"], "punch Head", "punch Bo at head"),
        (["Knee"], "kick Knee", "kick Bo at knee"),
        (["Free"], "punch Free", "break free"),
        # or is part of another name,
        (["Wes", "Wes Junior"], "punch Wes", "punch Wes Junior"),
        (["Wolf", "Dire Wolf"], "punch Wolf", "punch Dire Wolf"),
        (["Guard 1", "Guard 10"], "punch Guard 1", "punch Guard 10"),
        # or is not written out as a word of its own.
        (["Wes Smith"], "punch Wes", "punch Bo"),
        (["Wes"], "punch Wes's head", "punch Bo's head"),
        (["Wes"], "take Wes down", "take Bo down"),
        (["Wes"], "face Wes", "face Bo"),
    ],
)
def test_an_action_goes_only_if_it_means_the_fighter_who_left(key, foes, goes, stays):
    written = melee({key: [goes, stays]}, *({"name": name} for name in foes))
    assert getattr(without(written, foes[0]).fighter[0], key) == [stays]


def test_a_name_in_a_proviso_or_an_answer_is_only_a_word():
    plan = ["kick if the foe is down", "oppose: trip"]
    written = melee({"plan": plan}, {"name": "Down"}, {"name": "Trip"})
    assert without(written, "Down", "Trip").fighter[0].plan == plan


def test_an_action_goes_with_its_helper():
    written = melee({"priorities": ["takedown Bo with Cy", "takedown Bo"]})
    assert without(written, "Cy").fighter[0].priorities == ["takedown Bo"]


def test_an_action_goes_with_the_only_weapon_of_its_name():
    wes = {"name": "Wes", "wields": ["spear"]}
    written = melee({"priorities": ["pick up spear", "kick"]}, wes)
    assert without(written, "Wes").fighter[0].priorities == ["kick"]
    assert without(written, "Bo").fighter[0].priorities == ["pick up spear", "kick"]


def test_an_order_on_a_group_lasts_until_the_whole_group_has_left():
    orders = ["target Guard 2", "target guard", "target foes"]
    written = melee({"orders": orders}, {"name": "Guard", "count": 2})
    assert without(written, "Guard 2").fighter[0].orders == orders[1:]
    assert without(written, "Guard 1", "Guard 2").fighter[0].orders == orders[2:]


def test_an_order_stays_if_a_name_is_only_part_of_it():
    orders = ["hold ground", "take alive", "target Dire Wolf"]
    foes = ["Ground", "Alive", "Wolf", "Dire", "Dire Wolf"]
    written = melee({"orders": orders}, *({"name": name} for name in foes))
    assert without(written, *foes[:-1]).fighter[0].orders == orders


@pytest.mark.parametrize(
    ("heroes", "goes", "stays"),
    [
        (["Ann", "Annabel"], "attack Ann", "attack Annabel"),
        (["Annabel", "Bo"], "attack Ann", "attack Bo"),
        (["Ann", "Ann Split"], "attack Ann", "attack Ann Split"),
        (["Split", "Bo"], "attack Split split", "attack Bo split"),
        (["Ann", "Bo"], "Attack Ann, when the monster has killed.", "attack Bo if unhurt"),
    ],
)
def test_a_monster_forgets_only_the_hero_who_left(heroes, goes, stays):
    assert without(brawl([goes, stays], *heroes), heroes[0]).monster[0].plan == [stays]


def test_a_line_that_was_wrong_already_is_left_to_be_reported():
    with pytest.raises(tussle.ScenarioError, match="no hero 'zed'"):
        without(brawl(["attack Zed"], "Ann", "Bo"), "Ann")


def test_a_party_leaves_behind_the_lines_on_its_old_foes():
    written = melee({"priorities": ["punch Wes", "kick"]}, {"name": "Wes Smith"})
    party = Party.in_fight(form(written), "ours")
    assert party.alone(party.going_on).fighter[0].priorities == ["kick"]


def test_a_member_keeps_his_plan_when_his_party_replaces_a_side():
    salve = {"name": "salve", "effects": [{"heal": 2}]}
    plan = ["use salve on Cy", "use salve on Al if hurt"]
    fight = form(melee({"powers": [salve], "plan": plan}))
    alone = melee({"powers": [salve]})
    del alone["fighter"][1]
    joined = join_in_place_of(Party.in_fight(form(alone), "ours"), fight, "ours").scenario
    assert joined.entry_of("Al").plan == plan[1:]


ARMED = {"wields": ["spear"], "powers": [{"name": "salve", "effects": [{"heal": 2}]}]}
PLAN = ["use salve on Al", "throw spear", "kick"]


def party_of(name):
    written = melee({"name": name})
    del written["fighter"][1]
    return Party.in_fight(form(written), "ours")


def test_a_member_does_not_follow_the_plan_of_the_stranger_whose_place_he_takes():
    fight = form(melee(ARMED | {"plan": PLAN, "at": [0, 4]}))
    member = join_in_place_of(party_of("Di"), fight, "ours").scenario.entry_of("Di")
    assert (member.plan, member.written()["at"]) == ([], [0, 4])


@pytest.mark.parametrize("joining", [join, lambda *both: join_in_place_of(*both, "ours")])
def test_a_line_goes_with_the_gear_that_a_member_no_longer_has(joining):
    wes = {"name": "Wes", "priorities": ["pick up spear", "punch Al"]}
    joined = joining(party_of("AL"), form(melee(ARMED | {"plan": PLAN}, wes))).scenario
    assert joined.entry_of("AL").plan == ["kick"]
    assert joined.entry_of("Wes").priorities == ["punch Al"]


def test_a_line_that_was_written_for_a_member_as_he_is_must_fit_him():
    with pytest.raises(tussle.ScenarioError, match="Al has no powers"):
        join(party_of("Al"), form(melee({"plan": PLAN})))
