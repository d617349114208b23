"""Which actions the page puts first, and that every other can be found."""

import random

import pytest

from tests.close_combat.random_fights import random_scenario
from tests.forms import form
from tests.web.fights import coven, duel, skirmish
from tussle.close_combat.engine.state.hexes import NOWHERE
from tussle.close_combat.fields import cell
from tussle.core.referees.seeded import SeededReferee
from tussle.rulesets import ruleset_named
from tussle.table.table import Table
from tussle.web.choices import choices, open_against
from tussle.web.open_fight import OpenFight
from tussle.web.visibility import Visibility

PLAIN = {"verb", "target", "item", "mode"}
WHOLE = PLAIN | {"location", "manner", "to", "direction", "shots", "points", "radius"}


@pytest.fixture
def offered(tmp_path):
    def offered(scenario, target="", seat=None):
        Table(form(scenario), 1).save(tmp_path / "fight.jsonl", overwrite=True)
        fight = OpenFight("fight", tmp_path / "fight.jsonl").latest
        return choices(Visibility(fight, seat and fight.seat_of(seat)), target)

    return offered


def texts(actions):
    return [each.text for each in actions]


def test_a_swordsmans_blows_come_first_and_his_punch_does_not(offered):
    found = offered(skirmish(), "Brigand 1")
    assert found.first[0].text.startswith("attack Brigand 1")
    assert "punch Brigand 1" in texts(found.rest)


def test_only_the_chosen_target_has_odds(offered):
    found = offered(skirmish(), "Brigand 2")
    priced = {each.target for each in (*found.first, *found.rest) if each.chance is not None}
    assert priced - {None} == {"Brigand 2"}


def test_a_master_is_offered_the_aim_that_does_more_damage(offered):
    scenario = skirmish()
    scenario["fighter"][5]["skills"] = {"broadsword": 40}
    found = offered(scenario, "Brigand 1")
    assert found.aimed
    assert all(" at " in text for text in found.aimed)


def test_a_gap_in_the_armour_is_the_aim_on_offer(offered):
    scenario = skirmish()
    scenario["fighter"][0] |= {"dr": {"torso": 4, "neck": 9, "head": 9, "arms": 9}, "hp": 30}
    scenario["fighter"][5]["skills"] = {"broadsword": 20}
    assert any(text.endswith("at leg") for text in offered(scenario, "Brigand 1").aimed)


def test_no_attack_on_a_friend_is_put_first(offered):
    found = offered(skirmish(), "Ranger 2")
    assert not [each for each in found.first if each.target == "Ranger 2" and each.aim]
    assert any(each.target == "Ranger 2" and each.aim for each in found.rest)


@pytest.fixture
def holding_a_dart(tmp_path):
    """Maud has cast a dart with Imp 1 in mind, and it is her turn again."""
    dart = {"name": "dart", "roll": 16, "hit": 18, "cost": "1-3", "range": [25, 50]}
    scenario = coven()
    scenario["fighter"][0]["powers"] = [dart | {"effects": [{"damage": "1d burn"}]}]
    table = Table(form(scenario), 1)
    table.play("use dart on Imp 1 for 2 points")
    table.answer(9)
    for _ in scenario["fighter"][1:]:
        table.play("pass")
    table.save(tmp_path / "fight.jsonl")
    return Visibility(OpenFight("fight", tmp_path / "fight.jsonl").latest, None)


@pytest.mark.parametrize("target", ["Imp 1", "Imp 2"])
def test_a_held_spell_is_put_forward_once_and_only_against_the_target(holding_a_dart, target):
    found = choices(holding_a_dart, target)
    darts = [each for each in (*found.first, *found.featured) if "use dart" in each.text]
    assert [(each.target, each.note) for each in darts] == [(target, "in hand")]


def test_a_card_tells_of_a_held_spell_once(holding_a_dart):
    card = holding_a_dart.fighter(0)
    assert [each for each in (*card.conditions, *card.reminders) if "dart" in each] == [
        "holding dart"
    ]


def test_the_farthest_foe_can_be_picked(offered):
    found = offered(skirmish(9), "Brigand 5", seat="Ranger 1")
    assert found.targets == [f"Brigand {number}" for number in range(1, 6)]
    assert "approach Brigand 5" in texts(found.first)


def test_a_seats_list_is_the_same_whatever_the_foes_numbers(offered):
    assert offered(duel(), seat="Wes") == offered(duel(dr=9, dodge=1, st=20, dx=5), seat="Wes")


def test_a_weapon_is_put_forward_for_throwing_only_if_it_is_made_for_that(offered):
    scenario = skirmish(gap=4)
    scenario["fighter"][5]["skills"] = {"throwing": 16}
    found = offered(scenario, "Brigand 1", seat="Ranger 1")
    assert not any(text.startswith("throw") for text in texts(found.first))
    assert any(text.startswith("throw broadsword at Brigand 1") for text in texts(found.rest))
    scenario["fighter"][5] |= {"wields": ["spear"], "skills": {"spear throwing": 14}}
    found = offered(scenario, "Brigand 1", seat="Ranger 1")
    assert found.first[0].text == "throw spear at Brigand 1"


def test_a_seats_second_blow_is_no_variant_of_its_first(offered):
    scenario = skirmish() | {"rulings": {"edition": "fourth"}}
    swing, thrust, *_ = texts(offered(scenario, "Brigand 1", seat="Ranger 1").first)
    assert swing == "attack Brigand 1 with broadsword swing"
    assert thrust == "attack Brigand 1 with broadsword thrust"


def is_form_of(wanted, listed, keys):
    """Tactics may leave the weapon or its mode unsaid, and call a bite or a shot `attack`."""
    unsaid = {key for key in ("item", "mode") if not getattr(wanted, key)}
    unsaid |= (
        {"verb"} if wanted.verb.name == "attack" and "location" in listed.verb.takes else set()
    )
    return all(getattr(wanted, key) == getattr(listed, key) for key in keys - unsaid)


def can_be_found(ruleset, scene, wanted):
    """By picking its target or a hex, and then opening other forms of what is listed."""
    listing = ruleset.listing(scene, wanted)
    listed = [*ruleset.legal(scene), *ruleset.destinations(scene)]
    if listing.target:
        listed += open_against(ruleset, scene, listing.target)
    if wanted.to != NOWHERE:
        aimable = [each for each in listed if ruleset.listing(scene, each).aimable]
        listed += [ruleset.aimed_at(scene, each, cell(wanted.to)) for each in aimable]
    waiting = [each for each in listed if is_form_of(wanted, each, PLAIN)]
    seen = set()
    for action in waiting:
        text = ruleset.listing(scene, action).text
        if is_form_of(wanted, action, WHOLE):
            return True
        if text not in seen and ruleset.game.refusal(scene, action) is None:
            waiting += ruleset.variants(scene, action)
        seen.add(text)
    return False


@pytest.mark.parametrize("seed", range(12))
def test_whatever_tactics_choose_a_player_can_find(seed):
    scenario = random_scenario(random.Random(seed), ("default",))
    ruleset, ref = ruleset_named(scenario["ruleset"]), SeededReferee(seed, 0)
    scene = ruleset.set_up(form(scenario))
    while not scene.ending and scene.turns < 25:
        if scene.ready:
            action = ruleset.game.plan(ref, scene)
            assert can_be_found(ruleset, scene, action), ruleset.listing(scene, action).text
            ruleset.game.perform(ref, scene, action)
        else:
            ruleset.game.upkeep(ref, scene)


def test_a_runner_can_be_told_where_to_make_for_as_he_evades():
    ruleset = ruleset_named("close-combat")
    scene = ruleset.set_up(form(duel()))
    assert can_be_found(ruleset, scene, ruleset.parse(scene, "evade Bruno to 6,1"))
