import pytest

from tests.close_combat.kit import RULESET, Played, arena, edit, fighter, state
from tests.forms import form
from tussle.core.errors import ScenarioError


@pytest.mark.parametrize(
    ("al", "rest", "place", "words"),
    [
        ({"wields": ["dager"]}, {}, ("fighter", 0, "wields", 0), "'dagger'"),
        ({"posture": "kneelin"}, {}, ("fighter", 0, "posture"), "'kneeling'"),
        ({"shield": True}, {}, ("fighter", 0, "shield"), "which shield"),
        ({"skills": {"brawlng": 13}}, {}, ("fighter", 0, "skills"), "'brawling'"),
        ({}, {"walls": [[0, 0]]}, ("fighter", 0), "wall"),
        ({}, {"hold": [{"by": "Al", "on": "Bo"}]}, ("hold", 0), "another hex"),
        ({}, {"base": {"retreat": {"by": 1}}}, ("base", "retreat"), "whole number"),
        ({}, {"base": {"posture": {"pron": {}}}}, ("base", "posture", "pron"), "'prone'"),
        ({}, {"base": {"damage": {"31": ["3d"]}}}, ("base", "damage", "31"), "at least 2"),
        ({}, {"base": {"encumbrance": [1, 2]}}, ("base", "encumbrance"), "at least 5"),
        ({}, {"party": {"fights": [{"id": "a"}]}}, ("party", "fights", 0), "'title' is missing"),
        ({"on_sheet": {"name": 3}}, {}, ("fighter", 0, "on_sheet", "name"), "give words"),
        ({}, {"base": {"retreet": 1}}, ("base", "retreet"), "'retreat'"),
        ({}, {"base": {"shield": {"small": -1}}}, ("base", "shield", "small"), "least is 0"),
    ],
)
def test_a_bad_scenario_names_the_place_and_the_cure(al, rest, place, words):
    with pytest.raises(ScenarioError, match=words) as caught:
        arena(al, **rest)
    assert caught.value.place == place


@pytest.mark.parametrize("skill", ["brewing", "drawing", "boating", "sumo wrestling", "karate art"])
def test_a_skill_that_only_resembles_an_unarmed_one_is_kept_and_not_used(skill):
    assert Played(arena({"skills": {skill: 15}}), "punch").score == 10


def test_a_scenario_can_replace_a_base_number():
    assert Played(arena(base={"to_hit": {"head": -1}}), "punch at head").score == 9


def test_the_base_table_may_be_spelled_freely_and_may_add_a_row_of_damage():
    base = {"To Hit": {"Off Arm": -1}, "damage": {"31": ["3d+1", "6d"]}}
    assert Played(arena(base=base), "punch at off arm").score == 10 - 1
    assert RULESET.profile(arena({"st": 32}, base=base), 0)["swing"] == "6d6"


def test_a_replaced_weapon_survives_saving():
    scenario = {
        "ruleset": "close-combat",
        "weapon": [{"name": "Dagger", "kind": "knife", "attacks": ["2d imp"]}],
        "fighter": [fighter("Al", "a", wields=["dagger"]), fighter("Bo", "b")],
    }
    restored = RULESET.restore(form(scenario), RULESET.dump(RULESET.set_up(form(scenario))))
    assert state(restored, "Al")["wields"] == ["Dagger"]


def test_setting_a_hold_to_its_own_words_keeps_the_choke():
    scene = arena(gap=0, hold=[{"by": "Al", "on": "Bo", "location": "neck"}])
    scene.holds[0].choke = True
    edit(scene, "Al", holds="Bo at neck with both hands from front")
    assert state(scene, "Bo")["choked"]


def test_a_crowd_with_no_place_forms_ranks_behind_its_front():
    sides = [fighter("Al", "a", count=40), fighter("Bo", "b", count=20)]
    scene = RULESET.set_up(form({"ruleset": "close-combat", "fighter": sides}))
    files = [state(scene, name)["at"][0] for name in scene.names]
    assert files == [0] * 15 + [-1] * 15 + [-2] * 10 + [1] * 15 + [2] * 5
