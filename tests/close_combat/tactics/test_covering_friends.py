"""What a shooter does while his friends are in the way."""

from tests.close_combat.beasts import ARCHER, BOW
from tests.close_combat.kit import Played, arena, fighter
from tests.close_combat.tactics.plans import planned

SIDEARM = {"carries": ["shortsword"], "skills": {"bow": 13, "shortsword": 14}}
FRIEND = fighter("Cy", "a", at=[6, 0])
SEIZED = [{"by": "Bo", "on": "Cy"}]


def aiming(scene, turns):
    scene.fighters[0].aim, scene.fighters[0].aim_at = turns, 1
    return scene


def test_he_keeps_a_full_aim_until_his_friend_is_clear():
    assert planned(aiming(arena(ARCHER | SIDEARM, gap=6, others=[FRIEND]), 4)) == "aim Bo"


def test_he_goes_to_a_friend_who_is_held_without_aiming_first():
    assert planned(arena(ARCHER | SIDEARM, gap=6, others=[FRIEND], hold=SEIZED)) == "approach Bo"


def test_he_changes_his_bow_for_a_sword_when_he_gets_there():
    scene = arena(ARCHER | SIDEARM, gap=1, others=[FRIEND | {"at": [1, 0]}], hold=SEIZED)
    assert planned(scene) == "drop yew bow"


def test_he_stays_back_if_only_his_arrows_can_hurt_the_foe():
    archer = ARCHER | {"wields": [BOW | {"attacks": "6d imp"}]}
    golem = {"dr": 12, "st": 30, "weight": 2000, "traits": ["no eyes"]}
    assert planned(arena(archer, golem, gap=6, others=[FRIEND], hold=SEIZED)) == "aim Bo"


def test_he_edges_toward_a_clear_shot_and_so_keeps_his_aim():
    scene = arena(ARCHER | {"skills": {"bow": 18}}, gap=8, others=[FRIEND | {"at": [7, 0]}])
    assert planned(scene).startswith("move")
    assert Played(scene, planned(aiming(scene, 2))).scene.fighters[0].aim == 2
    assert planned(scene).startswith("step")


def test_he_takes_no_cover_from_which_a_friend_would_hide_his_target():
    def first_move(friend_at):
        others = [FRIEND | {"at": friend_at}]
        return planned(arena(ARCHER, {"wields": [BOW]}, gap=15, cover=[[3, 0]], others=others))

    assert first_move([-6, 0]) == "move to 2,0"
    assert first_move([6, 0]) != "move to 2,0"
