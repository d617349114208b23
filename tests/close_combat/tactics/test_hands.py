"""Nobody empties a hand, or fills it, only to undo that at once."""

from itertools import pairwise

import pytest

from tests.close_combat.beasts import ARCHER, BOW
from tests.close_combat.kit import arena, edit, fighter
from tests.close_combat.tactics.plans import fought, planned

PISTOL = {"name": "service pistol", "kind": "pistol", "attacks": "2d+2 pi"}
VEST = {"name": "vest", "covers": ["torso"], "pd": 2, "dr": 14}
OFFICER = {
    "st": 11, "dx": 11, "ht": 11, "weight": 185, "tactics": "subdue", "wears": [VEST],
    "skills": {"guns": 13, "judo": 11, "shortsword": 12}, "wields": [PISTOL], "carries": ["baton"],
}  # fmt: skip
GUNMAN = {"weight": 170, "skills": {"guns": 11, "brawling": 11}, "wields": [PISTOL]}


def pairs_of_verbs(scene, who, fights):
    for number in range(fights):
        verbs = [words.split()[0] for name, words in fought(scene, number)[1] if name == who]
        yield from pairwise(verbs)


@pytest.mark.parametrize("hindrance", [{"shield": 3}, {"crippled": ["off arm"]}])
def test_a_knight_keeps_his_sword_if_he_has_no_second_hand_for_his_bow(hindrance):
    knight = {"skills": {"broadsword": 15, "bow": 14}, "wields": ["broadsword"], "carries": [BOW]}
    assert planned(arena(knight | hindrance, ARCHER, gap=15)) == "approach Bo"


def test_an_officer_does_not_throw_down_his_gun_until_he_needs_the_hand():
    partner = fighter("Cy", "a", at=[0, 1], **OFFICER)
    scene = arena(OFFICER, GUNMAN | {"posture": "prone"}, gap=6, others=[partner], time_limit=6)
    pairs = set(pairs_of_verbs(scene, "Al", 4))
    assert pairs
    assert not pairs & {("drop", "approach"), ("drop", "pick"), ("pick", "drop")}


def test_a_shooter_does_not_give_up_his_aim_to_lie_down():
    for gap in (30, 45, 60):
        scene = arena(OFFICER, GUNMAN, gap=gap, time_limit=4)
        assert ("aim", "lie") not in set(pairs_of_verbs(scene, "Al", 1))


def test_one_who_frees_a_hand_from_a_pin_does_not_put_it_back():
    wrestler = {"st": 15, "skills": {"wrestling": 15}, "tactics": "wrestler"}
    others = [fighter("Cy", "b", at=[30, 0], orders="hold ground")]
    pin = {"by": "Al", "on": "Bo", "pin": True, "on_top": True, "hands": 1}
    scene = arena(
        wrestler | {"posture": "kneeling"},
        gap=0,
        others=others,
        hold=[pin],
        bo={"posture": "supine"},
    )
    assert not planned(edit(scene, "Bo", hp=8)).startswith("grapple")


@pytest.mark.parametrize(("reload", "fires_twice"), [(3, True), (18, False)])
def test_a_gunman_spares_rounds_that_are_slow_to_load(reload, fires_twice):
    gun = {"name": "gun", "kind": "pistol", "attacks": "1d bullet", "rate": 2, "recoil": 2}
    al = {"wields": [gun | {"shots": 6, "ready": reload}], "skills": {"guns": 12}}
    al["orders"] = ["hold ground"]
    scene = arena(al, {"hp": 60, "unaware": True}, forbid=["aim"], rulings={"edition": "fourth"})
    assert ("2 shots" in planned(scene)) == fires_twice


def gunfight(al, gap):
    """Al and two unlike friends face Bo, and all have pistols."""
    armed = {"wields": [PISTOL], "skills": {"guns": 12}}
    friends = [fighter(f"Friend {n}", "a", at=[-3, 3 + n], st=11 + n, **armed) for n in range(2)]
    return arena(armed | al, armed | {"posture": "prone"}, gap=gap, others=friends)


def test_a_gunman_in_shock_stays_down_and_aims():
    scene = gunfight({"posture": "prone"}, 12)
    scene.fighters[0].shock = 6
    assert planned(scene) == "aim Bo"


def test_even_a_crack_shot_first_lies_down_in_a_gunfight_between_several():
    assert planned(gunfight({"skills": {"guns": 17}, "orders": ["hold ground"]}, 12)) == "lie prone"


def test_a_gunman_stays_down_when_a_far_foe_has_dropped_his_gun():
    scene = gunfight({"posture": "prone"}, 15)
    scene.fighters[1].wielded = ()
    assert planned(scene) == "aim Bo"
