import pytest
from icepool import d6

from tests.close_combat.kit import Played, arena, distribution, fighter, refusal, state

SEPARATE = {"defence_model": "separate"}


@pytest.mark.parametrize("swap", [False, True])
@pytest.mark.parametrize(
    ("al", "gap", "action", "score"),
    [
        ({}, 0, "punch", 10),
        ({}, 0, "knee", 10),
        ({}, 0, "bite", 8),
        ({}, 1, "kick", 8),
        ({}, 0, "kick", 6),
        ({}, 1, "kick in close", 6),
        ({}, 3, "punch all-out", 14),
        ({}, 1, "punch at head", 5),
        ({"skills": {"boxing": 14}}, 1, "punch", 14),
        ({"posture": "kneeling"}, 1, "punch", 8),
        ({"posture": "crawling"}, 1, "punch", 6),
        ({"shield": "large"}, 1, "punch", 8),
    ],
)
def test_the_score_to_hit(al, gap, action, score, swap):
    assert Played(arena(al, gap=gap, swap=swap), action).score == score


@pytest.mark.parametrize(
    ("al", "action", "knuckles", "add"),
    [
        ({}, "punch", 1, -2),
        ({}, "kick", 1, 0),
        ({}, "knee", 1, -1),
        ({"wields": "rock"}, "punch", 1, -1),
        ({"wields": "beer mug", "fists": "gauntlets"}, "punch", 1, 0),
        ({"fists": "brass knuckles"}, "punch", 1, -1),
        ({"fists": "brass knuckles"}, "punch", 2, 0),
        ({"feet": "boots"}, "kick", 1, 1),
        ({"feet": "spiked boots"}, "kick", 1, 2),
        ({"skills": {"karate": 15, "brawling": 12}}, "punch", 1, 1),
    ],
)
def test_what_is_added_to_thrust(al, action, knuckles, add):
    scene = arena({"st": 13, **al}, rulings={"knuckles": knuckles})
    assert Played(scene, action, 7, defence="none").score == add


def test_only_the_untrained_fall_after_a_missed_kick():
    assert Played(arena(), "kick", 12, 11)["Al"]["posture"] == "supine"
    assert Played(arena({"skills": {"brawling": 10}}), "kick", 12)["Al"]["posture"] == "standing"


@pytest.mark.parametrize("action", ["punch twice", "wait", "feint", "aim", "defend", "look around"])
def test_planned_manoeuvres_are_banned_in_close_combat(action):
    assert refusal(arena({"wields": "pistol"}, gap=0), action)
    assert refusal(arena({"wields": "pistol"}, gap=1), action) is None


def test_stepping_out_does_not_open_an_all_out_attack():
    out = Played(arena(gap=0), "step out").scene
    assert "too late" in refusal(out, "punch all-out")
    assert refusal(out, "punch") is None


@pytest.mark.parametrize(
    ("bo", "gap", "defence", "rulings", "score"),
    [
        ({}, 1, "dodge", {}, 5),
        ({"dx": 14}, 1, "parry", {}, 9),
        ({"dx": 14}, 1, "parry", SEPARATE, 7),
        ({"skills": {"karate": 18}}, 0, "parry", {}, 16),
        ({"skills": {"karate": 18}}, 0, "parry", SEPARATE, 12),
        ({"skills": {"karate": 14}, "wields": "baton"}, 1, "parry", {}, 14),
        ({"skills": {"shield": 12}, "shield": "small"}, 1, "block", {}, 8),
        ({"facing": "se"}, 1, "dodge", {}, 3),
        ({"stunned": True, "pd": 2}, 1, "dodge", {}, 3),
    ],
)
def test_the_score_to_defend(bo, gap, defence, rulings, score):
    scene = arena(None, bo, gap=gap, rulings=rulings)
    assert Played(scene, "punch", 9, defence=defence, retreat="no").score == score


def test_a_retreat_adds_three_and_leaves_the_hex():
    dodged = Played(arena(gap=0), "punch", 10, 8, defence="dodge", retreat="yes")
    assert (dodged["Bo"]["hp"], dodged["Bo"]["at"]) == (10, [1, 0])


@pytest.mark.parametrize("model", ["contest", "separate"])
def test_the_odds_of_a_punch_agree_with_icepool(model):
    def injury(attack, dodge, die):
        matched = model == "separate" or 8 - dodge >= 12 - attack
        dodged = attack > 4 and (dodge <= 4 or (dodge <= 8 and matched))
        return 0 if attack > 12 or dodged else max(0, (6 if attack == 3 else die) - 2)

    expected = (3 @ d6).map(injury, 3 @ d6, d6)
    scene = arena({"st": 13, "dx": 12}, {"dodge": 8}, rulings={"defence_model": model})
    odds = distribution(
        scene, "punch", lambda s: 10 - state(s, "Bo")["hp"], defence="dodge", retreat="no"
    )
    exact = {lost: ways / expected.denominator() for lost, ways in expected.items()}
    assert odds == pytest.approx(exact, abs=1e-12)


def test_a_blow_into_a_close_combat_is_wild_and_may_hit_a_friend():
    scene = arena({"dx": 16, "st": 13}, others=[fighter("Cy", "a", at=[1, 0])])
    assert Played(scene, "punch Bo", 10).score == 9
    assert Played(scene, "punch Bo", 10, 12, 1, 10, 8, 6, defence="none")["Cy"]["hp"] == 6
    assert Played(scene, "punch Bo", 10, 12, 2)["Cy"]["hp"] == 10


@pytest.mark.parametrize(("gap", "score"), [(0, 12), (1, 14)])
def test_a_scratch_is_a_punch_that_close_combat_hinders_and_no_fist_load_helps(gap, score):
    al = {"st": 13, "skills": {"brawling": 14}, "wields": "beer mug", "fists": "gauntlets"}
    assert Played(arena(al, gap=gap), "scratch").score == score - 4  # with the off hand
    assert Played(arena(al, gap=gap), "scratch", 4).score == -2 + 1


def test_a_scratch_takes_an_empty_hand():
    assert "empty hand" in refusal(arena({"wields": ["rock", "bottle"]}), "scratch")


@pytest.mark.parametrize(
    ("skills", "action", "dr", "dice", "hp"),
    [
        ({"karate": 12}, "punch", 3, (11, 5), 7),
        ({"karate": 12}, "kick", 3, (11, 4), 8),
        ({"karate": 12}, "punch", 3, (10,), 10),
        ({"karate": 12}, "punch", 2, (), 10),
        ({"karate": 12, "brawling": 14}, "punch", 3, (11, 5), 7),
        ({"karate": 12, "boxing": 15}, "punch", 3, (), 10),
    ],
)
def test_karate_on_hard_armour_can_hurt_the_striker(skills, action, dr, dice, hp):
    scene = arena({"skills": skills}, {"dr": dr})
    assert Played(scene, action, 4, 1, *dice)["Al"]["hp"] == hp


@pytest.mark.parametrize(("load", "score"), [(40, 15), (41, 10)])
def test_karate_needs_light_encumbrance(load, score):
    assert Played(arena({"skills": {"karate": 15}, "load": load}), "punch").score == score


@pytest.mark.parametrize(
    ("al", "action", "add"),
    [
        ({"skills": {"boxing": 15}}, "punch", -2 + 3),
        ({"skills": {"boxing": 15}}, "kick", 0),
        ({"skills": {"brawling": 20}}, "kick", 2),
        ({"fists": "spiked gauntlets"}, "punch", -2 + 2),
        ({"wields": "broadsword"}, "punch", -2 + 2),
        ({"wields": "pistol", "skills": {"brawling": 10}}, "punch", -2 + 2 + 1),
    ],
)
def test_training_pommels_and_spikes_add_to_damage(al, action, add):
    assert Played(arena({"st": 13, **al}), action, 4).score == add


@pytest.mark.parametrize(("dx", "hopeless"), [(7, True), (8, False)])
def test_there_is_no_attack_at_three_or_less(dx, hopeless):
    assert bool(refusal(arena({"dx": dx}, gap=0), "kick")) is hopeless


@pytest.mark.parametrize(
    ("dx", "rolled", "result"),
    [
        (14, 5, "hit"), (15, 5, "critical"), (15, 6, "hit"), (16, 6, "critical"), (20, 7, "hit"),
        (15, 17, "fumble"), (16, 17, "miss"), (20, 18, "fumble"), (5, 14, "miss"),
        (5, 15, "fumble"),
    ],
)  # fmt: skip
def test_which_rolls_are_critical(dx, rolled, result):
    punch = Played(arena({"dx": dx}), "punch", rolled)
    if punch.done:
        assert result == ("fumble" if punch["Al"]["off_balance"] else "miss")
    else:
        assert result == ("hit" if punch.choices else "critical")


@pytest.mark.parametrize(
    ("location", "action"), [("leg", "kick"), ("leg", "knee"), ("head", "bite")]
)
def test_a_held_part_cannot_strike(location, action):
    scene = arena(gap=0, hold=[{"by": "Bo", "on": "Al", "location": location}])
    assert "held" in refusal(scene, action)
    assert refusal(scene, "punch") is None
