"""A fighter does what his lessons say, within his style and his wits."""

import pytest

from tests.close_combat.beasts import HOUND
from tests.close_combat.kit import Played, arena
from tests.close_combat.tactics.plans import fought, planned
from tussle.close_combat.engine.state.conditions import WAITING
from tussle.close_combat.engine.tactics.weighing import lessons, search

SWORDSMAN = {"st": 12, "skills": {"broadsword": 14}, "wields": ["broadsword"]}
HALBERDIER = {"st": 13, "skills": {"polearm": 14}, "wields": ["halberd"]}
BOXER = {"skills": {"boxing": 13}}
BRAWLER = {"skills": {"brawling": 13, "wrestling": 12}}


def taught(scene, first=0, second=0):
    scene = scene.copy()
    scene.lessons = (first, second)
    return scene


def count(scene, lesson, *words):
    """How many of Al's actions, in ten fights, have one of these words."""
    actions = [each for n in range(10) for each in fought(taught(scene, lesson), n)[1]]
    return sum(who == "Al" and any(word in text for word in words) for who, text in actions)


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        (lessons.GO_ALL_OUT, ["all-out"]),
        (lessons.STRIKE_TWICE, ["twice"]),
        (lessons.AT_THE_VITALS, ["vitals"]),
        (lessons.KICK_OUT, ["kick"]),
        (lessons.WRESTLE, ["grapple", "takedown", "pin", "clinch"]),
        (lessons.TAKE_DOWN, ["takedown"]),
        (lessons.THROTTLE, ["strangle"]),
        (lessons.SLAM, ["slam", "tackle"]),
    ],
)
def test_he_does_more_of_what_he_has_learned_to_do(lesson, words):
    scene = arena(BOXER, BOXER, gap=3)
    assert count(scene, lesson, *words) > count(scene, 0, *words)


def test_no_lesson_stops_a_wrestler_from_wrestling():
    scene = arena({"skills": {"wrestling": 15}, "tactics": "wrestler"}, BRAWLER)
    holds = ("grapple", "takedown", "pin")
    assert count(scene, lessons.KEEP_TO_BLOWS, *holds) >= 10


@pytest.mark.parametrize("keys", [{"tactics": "subdue"}, {"orders": ["take alive"]}])
def test_one_who_would_take_his_foe_alive_learns_nothing_deadly(keys):
    scene = arena(SWORDSMAN | keys, BRAWLER)
    assert fought(taught(scene, lessons.AT_THE_VITALS), 0)[1] == fought(scene, 0)[1]


def test_the_mindless_learn_nothing():
    scene = arena(BRAWLER | {"iq": 1}, BRAWLER)
    assert fought(taught(scene, lessons.GO_ALL_OUT), 0)[1] == fought(scene, 0)[1]


@pytest.mark.parametrize(("iq", "learns"), [(4, False), (10, True)])
def test_an_animal_does_not_learn_to_back_off_and_wait(iq, learns):
    scene = taught(arena(HOUND | {"iq": iq}, SWORDSMAN, gap=2), lessons.GIVE_GROUND)
    assert (planned(scene) == "step west") == learns


def test_he_does_not_wait_for_a_foe_who_can_strike_from_out_of_his_reach():
    assert planned(taught(arena(SWORDSMAN, HALBERDIER, gap=7), lessons.WAIT_FOR_HIM)) == "wait"
    assert planned(taught(arena(SWORDSMAN, HALBERDIER, gap=3), lessons.WAIT_FOR_HIM)) != "wait"


def test_he_lets_a_swordsman_come_but_not_an_archer():
    archer = {"skills": {"bow": 14}, "wields": ["bow"]}
    assert planned(taught(arena(SWORDSMAN, SWORDSMAN, gap=6), lessons.WAIT_FOR_HIM)) == "wait"
    assert planned(taught(arena(SWORDSMAN, archer, gap=8), lessons.WAIT_FOR_HIM)) == "approach Bo"


@pytest.mark.parametrize("gap", [4, 5])
@pytest.mark.parametrize("learned", [(0, 0), (1, 0), (0, 1), (1, 1)])
def test_a_toss_says_who_steps_into_the_wait_whatever_the_gap_and_the_lessons(gap, learned):
    patient = [each * lessons.WAIT_FOR_HIM for each in learned]
    scene = taught(arena(SWORDSMAN, SWORDSMAN, gap=gap), *patient)
    first = [fought(scene, number, until="attack")[1][-1][0] for number in range(30)]
    assert 5 < first.count("Al") < 25


def test_two_who_both_wait_still_fight_it_out():
    scene = taught(arena(SWORDSMAN, SWORDSMAN, gap=4), lessons.WAIT_FOR_HIM, lessons.WAIT_FOR_HIM)
    assert all(fought(scene, number)[0].winner for number in range(8))


@pytest.mark.parametrize(("me", "stop"), [(SWORDSMAN, "move to 4,0"), (HALBERDIER, "move to 2,0")])
def test_he_runs_up_to_a_foe_who_holds_his_ground_and_stops_out_of_reach(me, stop):
    scene = arena(me, SWORDSMAN | {"orders": ["hold ground"]}, gap=6)
    scene.fighters[1].gain(WAITING)
    told = [words for who, words in fought(scene, 0, until="attack")[1] if who == "Al"]
    assert told[0] == stop
    assert "attack Bo" in told[1]


def test_one_who_changes_weapons_early_first_shoots_the_arrow_that_he_has_aimed():
    archer = {"skills": {"bow": 15, "shortsword": 14}, "wields": ["bow"], "carries": ["shortsword"]}
    scene = taught(arena(archer, SWORDSMAN, gap=20), lessons.CHANGE_WEAPONS)
    verbs = [words.split()[0] for who, words in fought(scene, 0, until="drop")[1] if who == "Al"]
    assert verbs[-1] == "drop"
    assert "shoot" in verbs


def test_one_who_has_learned_to_wrestle_bare_handed_drops_his_sword_and_draws_no_other():
    scene = arena(SWORDSMAN | {"carries": ["large knife"]}, SWORDSMAN)
    assert planned(taught(scene, lessons.BARE_HANDS)) == "drop broadsword"
    unarmed = Played(scene, "drop broadsword").scene
    assert planned(taught(unarmed, lessons.BARE_HANDS)).split()[0] not in ("draw", "pick")


def test_one_who_has_learned_never_to_retreat_stays_in_his_hex():
    scene = arena(SWORDSMAN | {"dr": 5}, SWORDSMAN | {"dr": 5, "shield": "medium"})
    assert Played(taught(scene, 0, lessons.STAND_FIRM), "swing Bo", 10, 5)["Bo"]["at"] == [1, 0]
    assert Played(taught(scene, 0, lessons.RETREAT_ALWAYS), "swing Bo", 10, 5)["Bo"]["at"] == [2, 0]


def test_a_crossbowman_keeps_his_one_shot_until_the_runner_is_nearly_upon_him():
    scene = arena({"skills": {"crossbow": 15}, "wields": ["crossbow"]}, SWORDSMAN, gap=16)
    scene.fighters[0].aim, scene.fighters[0].aim_at = 3, 1
    assert "shoot Bo with crossbow" in planned(scene)
    scene.fighters[1].yards_run = 5
    scene.stepped = True  # or he would step back first
    assert planned(scene) == "aim Bo"


def test_one_who_has_learned_to_shoot_point_blank_holds_his_fire_for_longer():
    scene = arena({"skills": {"crossbow": 15}, "wields": ["crossbow"]}, SWORDSMAN, gap=6)
    scene.fighters[0].aim, scene.fighters[0].aim_at = 3, 1
    scene.fighters[1].yards_run = 5
    scene.stepped = True
    assert "shoot Bo" in planned(scene)
    assert planned(taught(scene, lessons.HOLD_FIRE)) == "aim Bo"


def test_one_who_has_learned_to_lie_low_does_so_before_he_aims():
    rifleman = {"skills": {"guns": 14}, "wields": ["rifle"]}
    scene = arena(rifleman, rifleman, gap=14)
    assert planned(taught(scene, lessons.LIE_LOW)) == "lie prone"
    assert planned(scene) != "lie prone"


def test_a_plight_has_room_for_every_lesson():
    assert search.LEARNED << len(lessons.LESSONS) <= search.ODDS
