import icepool
import pytest

from tests.close_combat.kit import Played, arena, distribution, fighter, refusal
from tests.close_combat.tangles import THREE_DICE, exactly, table

FALLEN = {"posture": "supine", "ht": 100, "dodge": 5}


def beast(weight, hooves=True):
    return {"weight": weight, "legs": 4, "hooves": hooves}


@pytest.mark.parametrize(
    ("al", "dice", "add"),
    [
        *(
            (beast(weight), dice, add)
            for weight, dice, add in [
                (50, 1, -5),
                (199, 1, -5),
                (200, 1, -4),
                (299, 1, -4),
                (300, 1, -2),
                (599, 1, -2),
                (600, 1, 0),
                (999, 1, 0),
                (1000, 1, 1),
                (1999, 1, 1),
                (2000, 1, 2),
                (3999, 1, 2),
                (4000, 2, 0),
                (6000, 3, 0),
                (14000, 7, 0),
            ]
        ),
        ({}, 1, -5),
        ({"load": 50}, 1, -4),
        ({"weight": 350}, 1, -4),
        ({"feet": "hobnailed boots"}, 1, -4),
    ],
)
def test_trampling_damage_goes_by_weight(al, dice, add):
    odds = distribution(
        arena(al, FALLEN), "trample Bo", lambda after: after.harm(1), defence="none"
    )
    damage = (dice @ icepool.d6 + add).clip(0, None)
    hit = THREE_DICE.map(lambda roll: 6 * dice + add if roll == 3 else damage if roll <= 10 else 0)
    assert odds == exactly(table(hit))


@pytest.mark.parametrize(
    ("hooves", "gap", "lost"), [(True, 1, 7), (False, 1, 3), (True, 3, 3), (False, 3, 1)]
)
def test_it_is_halved_without_hooves_and_in_passing(hooves, gap, lost):
    played = Played(
        arena(beast(1200, hooves), FALLEN, gap=gap), "trample Bo", 10, 6, defence="none"
    )
    assert played["Bo"]["hp"] == 100 - lost


@pytest.mark.parametrize(
    ("feet", "gap", "lost"), [("shoes", 1, 1), ("shoes", 3, 1), ("bare", 1, 0)]
)
def test_a_person_needs_shoes_and_rolls_for_balance(feet, gap, lost):
    played = Played(arena({"feet": feet}, FALLEN, gap=gap), "trample Bo", 10, 6, 11, defence="none")
    assert (played["Bo"]["hp"], played["Al"]["off_balance"]) == (100 - lost, True)


def test_the_victim_may_dodge():
    scene = arena(beast(1200), {**FALLEN, "dodge": 10})
    assert Played(scene, "trample Bo", 10, 7, retreat="no")["Bo"]["hp"] == 100


def test_it_takes_fifty_pounds_and_a_fallen_foe():
    assert "too light" in refusal(arena(beast(49), FALLEN), "trample Bo")
    assert "not fallen" in refusal(arena(), "trample Bo")


def test_a_trample_can_be_fumbled_or_hopeless_like_any_attack():
    horse = {"legs": 4, "hooves": True, "weight": 1200}
    assert Played(arena(horse, {"posture": "prone"}), "trample", 18)["Al"]["off_balance"]
    assert "no chance" in refusal(arena({**horse, "dx": 3}, {"posture": "prone"}), "trample")


@pytest.mark.parametrize(("weight", "at"), [(150, [3, 0]), (1200, [4, 0])])
def test_a_foe_who_stands_over_the_fallen_man_stops_all_but_a_far_larger_runner(weight, at):
    scene = arena(beast(weight), FALLEN, gap=3, others=[fighter("Cy", "b", at=[3, 0])])
    assert Played(scene, "trample Bo", 15)["Al"]["at"] == at
