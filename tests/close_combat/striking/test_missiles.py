from itertools import pairwise, product

import pytest

from tests.close_combat.beasts import ARCHER, BOW, GUN, GUNMAN
from tests.close_combat.kit import (
    RULESET,
    Played,
    arena,
    distribution,
    edit,
    fighter,
    give_turn,
    refusal,
    state,
)
from tests.close_combat.tangles import THREE_DICE, chance, exactly, extra, knows, makes, tangle
from tussle.close_combat.engine.state.hexes import courses, distance, hex_at

THROWER = {"wields": "dagger", "skills": {"knife throwing": 18}}


def then(scene, words, *dice, **choose):
    return give_turn(Played(scene, words, *dice, **choose).scene, "Al")


def aimed(scene, turns=1):
    for _ in range(turns):
        scene = then(scene, "aim Bo")
    return scene


def test_the_check_value_bow_13_at_12_yards():
    scene = arena(ARCHER, gap=12)
    assert Played(scene, "shoot Bo").score == 4
    assert Played(aimed(scene), "shoot Bo").score == 11


@pytest.mark.parametrize(
    ("yards", "penalty"),
    [
        (1, 0), (2, 0), (3, -1), (4, -2), (5, -3), (7, -3), (8, -4), (10, -4), (15, -5), (16, -6),
        (20, -6), (30, -7), (45, -8), (46, -9), (70, -9), (95, -10), (100, -10), (101, -11),
        (150, -11), (200, -12), (450, -14), (500, -15),
    ],
)  # fmt: skip
def test_range(yards, penalty):
    assert Played(arena(GUNMAN, gap=yards), "shoot").score == 20 + penalty


@pytest.mark.parametrize(
    ("bo", "modifier"), [({"size": 3}, 3), ({"size": -2}, -2), ({"posture": "prone"}, -4)]
)
def test_the_targets_size_and_posture(bo, modifier):
    assert Played(arena(GUNMAN, bo, gap=2), "shoot").score == 20 + modifier


@pytest.mark.parametrize(("keys", "number"), [({"snap_shot": 9}, 9), ({"bulk": -7}, 13), ({}, 12)])
def test_a_score_below_the_snap_shot_number_loses_four(keys, number):
    def score(skill):
        gun = {"name": "gun", "kind": "pistol", "attacks": "2d pi", **keys}
        return Played(arena({"wields": [gun], **knows(guns=skill)}, gap=2), "shoot").score

    assert (score(number), score(number - 1)) == (number, number - 5)


@pytest.mark.parametrize(("turns", "bonus"), [(1, 3), (2, 4), (4, 6), (5, 6)])
def test_aim_gives_accuracy_and_up_to_three_more(turns, bonus):
    assert Played(aimed(arena(ARCHER, gap=2), turns), "shoot").score == 13 + bonus


def test_accuracy_is_at_most_the_skill():
    scene = arena({"wields": [GUN | {"accuracy": 11}], **knows(guns=6)}, gap=2)
    assert Played(aimed(scene), "shoot").score == 6 + 6


def test_aim_is_lost_by_defending_a_wound_a_run_or_a_new_target_but_not_by_a_step():
    scene = aimed(arena(ARCHER, others=[fighter("Cy", "b", at=[0, 2])]))

    def punched(*dice, **choose):
        return then(give_turn(scene.copy(), "Bo"), "punch Al", *dice, **choose)

    def has_aim(now):
        return "aim" in [row.label for row in Played(now, "shoot Bo").question.working.rows]

    assert has_aim(then(then(scene, "step west"), "pass"))
    assert has_aim(punched(16))
    assert not has_aim(punched(10, 5, defence="dodge", retreat="no"))
    assert not has_aim(punched(10, 5, defence="none"))
    assert not has_aim(then(scene, "move to -2,0"))
    assert not has_aim(then(scene, "aim Cy"))


def test_past_half_damage_range_there_is_half_damage_and_no_accuracy_and_past_the_most_no_shot():
    def at(yards):
        return arena(ARCHER | knows(bow=20), {"unaware": True, "hp": 30}, gap=yards)

    assert Played(aimed(at(20)), "shoot").score == 20 - 6 + 3
    assert Played(aimed(at(21)), "shoot").score == 20 - 7
    assert Played(aimed(at(20)), "shoot", 10, 4)["Bo"]["hp"] == 30 - 2 * 5
    assert Played(aimed(at(21)), "shoot", 10, 4)["Bo"]["hp"] == 30 - 2 * 2
    assert "out of range" in refusal(at(31), "shoot")


@pytest.mark.parametrize(
    ("cover", "penalty"), [([6, 0], -3), ([5, 0], 0), ([1, 0], 0), ([8, 0], 0)]
)
def test_only_a_low_wall_beside_the_target_and_between_them_is_cover(cover, penalty):
    assert Played(arena(GUNMAN, gap=7, cover=[cover]), "shoot").score == 20 - 3 + penalty


def test_each_standing_figure_in_the_line_is_four_off_and_a_wall_blocks():
    others = [
        fighter("Cy", "a", at=[2, 0]),
        fighter("Di", "b", at=[4, 0]),
        fighter("Ed", "b", at=[5, 0], posture="prone"),
    ]
    assert Played(arena(GUNMAN, gap=7, others=others), "shoot Bo").score == 20 - 3 - 8
    assert "wall" in refusal(arena(GUNMAN, gap=7, walls=[[3, 0]]), "shoot")


def lines_between(a, b):
    return [course.hexes() for course in courses(a, b)]


def test_the_line_of_fire_is_the_same_both_ways_and_has_no_gap():
    here = hex_at(0, 0)
    for q, r in product(range(-9, 10), repeat=2):
        there = hex_at(q, r)
        lines = lines_between(here, there)
        assert sorted(lines) == sorted(line[::-1] for line in lines_between(there, here))
        for line in lines if (q, r) != (0, 0) else ():
            steps = [here, *line, there]
            assert [distance(*pair) for pair in pairwise(steps)] == [1] * distance(here, there)


@pytest.mark.parametrize("skill", [12, 20])
def test_a_miss_or_a_dodge_may_hit_a_figure_in_the_line_on_nine_at_most(skill):
    cy = fighter("Cy", "b", at=[1, 0], unaware=True, hp=100)
    scene = arena(
        GUNMAN | knows(guns=skill), gap=2, others=[cy], rulings={"preset": "third-edition"}
    )
    odds = distribution(
        scene, "shoot Bo", lambda after: state(after, "Cy")["hp"] < 100, defence="dodge"
    )
    score = skill - 4
    critical = chance((6 if score >= 16 else 4) >= THREE_DICE)
    fumble = chance((18 if score >= 16 else 17) <= THREE_DICE)  # which drops the gun
    flies_on = 1 - makes(score) - fumble + (makes(score) - critical) * makes(5)
    skull = chance(THREE_DICE <= 4) * 1 / 36  # 2d does nothing only as a 2 on the skull's DR 2
    hits = makes(min(9, score))
    assert odds[True] == exactly(flies_on * (hits - skull * (hits - 1 / 216)))


def test_a_shot_into_a_close_combat_is_a_wild_swing_after_range():
    def score(skill):
        scene = arena(GUNMAN | knows(guns=skill), gap=10, others=[extra("Cy", "a", at=[10, 0])])
        return Played(scene, "shoot Bo", 10).score

    assert (score(15), score(25)) == (15 - 4 - 5, 9)


def test_in_the_same_hex_the_texts_own_numbers_apply():
    assert (
        Played(tangle({"wields": "pistol", **knows(guns=5)}, {"size": 4}), "shoot").score == 5 + 4
    )


@pytest.mark.parametrize(
    ("al", "words", "defences"),
    [
        (GUNMAN, "shoot", ("dodge", "none")),
        (ARCHER | knows(bow=16), "shoot", ("dodge", "block", "none")),
        (THROWER, "throw dagger at Bo", ("dodge", "parry", "block", "none")),
    ],
)
def test_the_defences_that_each_missile_allows(al, words, defences):
    played = Played(arena(al, {"wields": "baton", "shield": 1}, gap=2), words, 10)
    assert played.choices == {"defence": defences}


@pytest.mark.parametrize(("weapon", "penalty"), [("dagger", -2), ("hatchet", -1)])
def test_a_thrown_weapon_is_parried_at_a_penalty(weapon, penalty):
    scene = arena({"dx": 18, "wields": weapon}, {"wields": "baton", **knows(shortsword=12)}, gap=2)
    assert Played(scene, f"throw {weapon} at Bo", 10, defence="parry").score == 12 + penalty


def test_shots_after_the_first_take_the_recoil_and_each_takes_a_round():
    scene = arena(GUNMAN | knows(guns=12), gap=2)
    burst = Played(scene, "shoot Bo 3 shots", 15, 15, 15)
    assert [roll.score for roll in burst.rolls] == [12, 10, 10]
    assert "rounds" in refusal(give_turn(burst.scene, "Al"), "shoot Bo twice")
    assert "more shots" in refusal(arena(ARCHER), "shoot Bo twice")


@pytest.mark.parametrize(("weapon", "turns"), [(BOW, 2), ("crossbow", 4), (GUN | {"shots": 1}, 3)])
@pytest.mark.parametrize("saved", [0, 1])
def test_reloading_takes_its_time_and_fast_draw_saves_a_turn(weapon, turns, saved):
    scene = then(
        arena({"dx": 17, "wields": [weapon], "skills": {"fast-draw": 10}}, gap=2), "shoot", 16
    )
    scene = then(scene, "reload", 10 if saved else 11)
    for _ in range(turns - 1 - saved):
        assert refusal(scene, "shoot") is not None
        scene = then(scene, "reload")
    assert refusal(scene, "shoot") is None


def test_rounds_stay_with_the_weapon():
    scene = then(then(arena(GUNMAN | {"rounds": {"gun": 2}}), "drop gun"), "pass")
    scene = Played(give_turn(scene, "Bo"), "pick up gun", 8).scene
    assert [(each.label, each.value) for each in RULESET.card(scene, 1).gauges][-1] == (
        "Rounds (gun)",
        2,
    )


def test_a_quiver_runs_out():
    scene = then(arena({"wields": [BOW | {"shots": 1}], **knows(bow=15)}, gap=2), "shoot", 16)
    assert "no arrows" in refusal(scene, "shoot")
    assert refusal(scene, "reload") is not None


def test_a_thrown_weapon_leaves_the_hand_and_lies_in_the_targets_hex():
    thrown = Played(arena(THROWER, gap=5), "throw dagger at Bo", 16)
    assert thrown.rolls[0].score == 18 - 3
    assert thrown["Al"]["wields"] == []
    assert RULESET.board(thrown.scene).items == (((5, 0), "dagger"),)


def test_without_the_skill_a_throw_is_at_dx_less_four():
    assert (
        Played(
            arena({"dx": 17, "wields": "dagger", **knows(knife=20)}, gap=2), "throw dagger at Bo"
        ).score
        == 13
    )


def test_a_breath_is_a_missile_unless_it_is_a_power():
    breath = {"name": "breath", "attack": "2d burn", "level": 15, "range": [10, 10]}
    scene = arena({"body": "quadruped", "natural": [breath]}, gap=4)
    assert Played(scene, "shoot Bo with breath").score == 15 - 2


def test_a_listed_shot_has_its_range_and_its_line():
    scene = edit(arena(GUNMAN, gap=3, cover=[[2, 0]]), "Al", rounds=1)
    listing = RULESET.listing(scene, RULESET.parse(scene, "shoot Bo"))
    assert listing.line == ((0, 0), (1, 0), (2, 0), (3, 0))
    assert listing.note == "3 yd, -1, behind cover"
