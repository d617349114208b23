"""How a big, clumsy creature deals with a man."""

import pytest

import tussle
from tests.close_combat.kit import Played, arena, fighter
from tests.close_combat.tactics.plans import fought, planned

FOURTH = {"edition": "fourth"}
OX = {
    "st": 24,
    "dx": 9,
    "iq": 3,
    "ht": 12,
    "hp": 24,
    "weight": 1300,
    "size": 1,
    "body": "quadruped",
}
OX |= {"natural": [{"name": "stamp", "attack": "2d+2 cr, reach C-1", "level": 7, "part": "legs"}]}


def test_a_clumsy_beast_strikes_at_a_nuisance_and_does_not_shake_him_off_for_ever():
    held = arena(OX, gap=0, hold=[{"by": "Bo", "on": "Al"}], rulings=FOURTH)
    assert planned(held) != "break free"
    scene = arena(OX, rulings=FOURTH)
    assert sum(fought(scene, number)[0].winner == "a" for number in range(20)) >= 18


def test_a_heavy_beast_charges_from_afar_but_strikes_from_the_next_hex():
    assert planned(arena(OX, gap=4)) == "slam Bo"
    assert "with stamp" in planned(arena(OX))


@pytest.mark.parametrize("number", range(6))
def test_a_man_does_not_pass_his_turns_in_hopeless_tries_to_slip_by_a_horse(number):
    steps = tussle.retell(tussle.load("horse-charge"), number).steps
    assert sum(each.action == "step past Horse" for each in steps) < 3


def test_an_animal_in_pain_strikes_back_and_does_not_cover_up():
    horse = {"st": 35, "dx": 9, "iq": 4, "weight": 1200, "legs": 4, "hooves": True}
    scene = arena(horse | {"thrust": "1d+2"}, {"skills": {"staff": 10}, "wields": ["quarterstaff"]})
    scene.fighters[0].shock = 6
    assert planned(scene) != "defend"


def test_a_giant_does_not_slam_a_man_whom_it_would_fling_out_of_reach():
    assert planned(arena(OX | {"st": 50, "weight": 15_000, "move": 12}, gap=6)) != "slam Bo"


def test_nobody_in_a_crowd_hugs_a_beast_that_his_hold_cannot_hinder():
    friends = [fighter(f"Friend {n}", "a", at=[-9, n], st=11 + n) for n in range(2)]
    scene = arena({"skills": {"wrestling": 15}}, OX | {"dr": 6}, others=friends)
    assert not planned(scene).startswith("grapple")


def test_a_beast_makes_no_extra_attack_that_is_likelier_to_throw_it_than_to_land():
    def second_strike(level):
        tail = {"name": "tail", "attack": "1d cr, reach 1", "level": level}
        scene = arena(OX | {"natural": [tail], "traits": ["extra attack 1"]}, {"weight": 5000})
        return planned(Played(scene, "attack Bo with tail", 13).scene)

    assert second_strike(4) == "done"  # it hits on 4 or less, and fumbles on 14 or more
    assert "with tail" in second_strike(12)


def in_a_crowd(al, bo, **scenario):
    """Al also faces two more foes, unlike Bo and each other."""
    foes = [fighter(f"Foe {n}", "b", at=[n, 1 - 2 * n], st=11 + n) for n in range(2)]
    return arena(al, bo, others=foes, **scenario)


def test_a_giant_in_a_crowd_bears_down_a_man_whose_armour_turns_its_fists():
    giant = {"st": 20, "weight": 1000, "skills": {"wrestling": 18, "brawling": 14}}
    assert planned(in_a_crowd(giant, {"dr": 5})).split()[0] in ("takedown", "grapple")


def test_an_ape_frees_a_hand_to_strike_whom_it_pins_while_others_fight_on():
    ape = {"st": 27, "iq": 3, "weight": 900}
    pin = {"by": "Al", "on": "Bo", "pin": True}
    scene = in_a_crowd(ape | {"posture": "kneeling"}, {"posture": "supine"}, gap=0, hold=[pin])
    assert planned(scene) == "release Bo with one hand"


def test_a_bare_handed_man_in_a_crowd_goes_for_a_hold_on_an_armoured_swordsman():
    knight = {"wields": ["broadsword"], "skills": {"broadsword": 13}, "dr": 2}
    friends = [fighter(f"Friend {n}", "a", at=[-19, n], st=11 + n) for n in range(2)]
    scene = arena({"st": 14, "weight": 220, "skills": {"brawling": 14}}, knight, others=friends)
    assert planned(scene).split()[0] in ("grab", "grapple", "takedown")


@pytest.mark.parametrize(("hooves", "verb"), [(False, "bite"), (True, "kick")])
def test_only_a_beast_with_hooves_prefers_a_kick_that_is_a_little_better(hooves, verb):
    kick = {"name": "kick", "attack": "1d+1 cr, reach C-1", "level": 13}
    bite = {"name": "bite", "attack": "1d+1 cr, reach C", "level": 13}
    beast = {"body": "quadruped", "iq": 3, "hooves": hooves, "natural": [kick, bite]}
    friends = [fighter(f"Friend {n}", "a", at=[-19, n], st=11 + n) for n in range(2)]
    assert planned(arena(beast, others=friends)).split()[0] == verb


def test_a_beast_that_has_lost_its_balance_keeps_its_hold():
    snake = {"body": "serpent", "st": 25, "weight": 900, "traits": ["constriction"]}
    scene = in_a_crowd(snake, {}, gap=0, hold=[{"by": "Al", "on": "Bo"}])
    scene.steadying = True
    assert planned(scene) == "pass"
