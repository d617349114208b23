"""Each switch, both ways. The rules' own files test them in more depth."""

import pytest

from tests.close_combat.kit import RULESET, Played, arena, distribution, refusal, state
from tests.close_combat.tangles import floor, hold, makes, under, wins
from tussle.files.scenarios import check_scenario

PINNED = hold("Bo", "Al", pin=True)


def pin_chance(rulings):
    scene = floor(None, None, hold(), rulings=rulings)
    return distribution(scene, "pin", lambda after: state(after, "Bo")["pinned"])[True]


def dodge(rulings):
    return Played(arena(rulings=rulings), "punch", 9, defence="dodge", retreat="no").score


def parry(rulings):
    scene = arena(None, {"skills": {"judo": 15}}, rulings=rulings)
    return Played(scene, "punch", 9, defence="parry", retreat="no").score


def heavy_pin(rulings):
    return Played(floor({"weight": 250}, None, hold(), rulings=rulings), "pin").score


def punch_past_a_shield(rulings):
    return Played(arena({"shield": "medium"}, gap=0, rulings=rulings), "punch").score


def close_attack(weapon, foe):
    al = {"wields": weapon, "skills": {"guns": 12, "knife": 12}}
    return lambda rulings: Played(arena(al, foe, gap=0, rulings=rulings), "attack").score


def added_to_thrust(rulings):
    scene = arena({"st": 13, "fists": "gauntlets"}, rulings=rulings)
    return Played(scene, "punch", 4).score


def may_struggle_at_once(rulings):
    return refusal(under(None, None, PINNED, rulings=rulings), "break free") is None


def resisting_a_reversal(rulings):
    return Played(under(None, None, PINNED, rulings=rulings), "reversal").scores[1]


def light_slammers_footing(rulings):
    return Played(arena(None, {"weight": 250}, rulings=rulings), "slam", 10, 10).score


def farthest_knockback(rulings):
    scene = arena({"st": 25}, gap=4, rulings=rulings)
    return Played(scene, "slam", 10, 10, 10, 11, 10, 10, 10, land="yes")["Bo"]["at"][0] - 4


def may_dodge_a_spear_tackle(rulings):
    return "defence" in Played(arena(gap=3, rulings=rulings), "spear tackle", 9).choices


def may_block_a_foe_who_steps_in(rulings):
    scene = arena(None, {"shield": "small"}, rulings=rulings)
    return "block" in Played(scene, "punch in close", 9).choices["defence"]


def harmless_knockouts(rulings):
    scene = arena({"dx": 15}, {"dr": 20}, rulings=rulings)
    odds = distribution(scene, "punch at head", lambda after: after.fate(1), defence="none")
    return odds.get("unconscious", 0)


def has_lessons_to_learn(rulings):
    scenario = {"ruleset": "close-combat", "rulings": rulings, "fighter": [{"name": "Al"}]}
    return bool(RULESET.lessons(check_scenario(scenario)))


# A switch, a number that it bears on, that number by default, another setting, and that number.
CASES = [
    ("edition", dodge, 5, "fourth", 8),
    ("contest_kind", pin_chance, wins(10, 10), "regular", makes(10) * (1 - makes(10))),
    ("defence_model", parry, 15, "separate", 10),
    ("weight_cap", heavy_pin, 20, 4, 14),
    ("shield_hinders", punch_past_a_shield, 7, False, 10),
    ("long_gun_net", close_attack("rifle", {"posture": "kneeling"}), 10, -4, 8),
    ("knuckles", added_to_thrust, -1, 2, 0),
    ("standing_weapons", close_attack("dagger", {}), 12, False, 10),
    ("pin_interval", may_struggle_at_once, True, "delayed", False),
    ("reversal", resisting_a_reversal, 22, False, 16),
    ("slam_mass", light_slammers_footing, 10, True, 6),
    ("knockback_cap", farthest_knockback, (25 + 2 - 10) // 3, True, 4 // 2),
    ("spear_dodge", may_dodge_a_spear_tackle, True, False, False),
    ("meets_entry", may_block_a_foe_who_steps_in, True, False, False),
    ("knockout", harmless_knockouts, 0, "any", makes(15 - 5) * (1 - makes(10))),
    ("practice", has_lessons_to_learn, True, False, False),
]
THROWN = {
    "as-written": (),
    "tempered": ("weight_cap", "slam_mass", "knockback_cap"),
    "third-edition": ("defence_model",),
}


@pytest.mark.parametrize(("key", "read", "usual", "setting", "switched"), CASES)
def test_a_switch_changes_its_rule(key, read, usual, setting, switched):
    assert read({}) == pytest.approx(usual)
    assert read({key: setting}) == pytest.approx(switched)


@pytest.mark.parametrize(("key", "read", "usual", "setting", "switched"), CASES)
@pytest.mark.parametrize("preset", RULESET.presets)
def test_a_preset_throws_only_its_own_switches(preset, key, read, usual, setting, switched):
    assert read({"preset": preset}) == pytest.approx(switched if key in THROWN[preset] else usual)


def test_no_switch_is_left_out_here():
    assert [case[0] for case in CASES] == [switch.key for switch in RULESET.switches]


def test_the_reference_says_where_it_departs_from_the_text():
    topics = RULESET.topics()
    (entry,) = [each for each in topics["defence"].rulings if each.switch == "meets_entry"]
    assert "departs from the letter of the text" in entry.text
    assert "meets_entry" in [each.switch for each in topics["departures"].rulings]
