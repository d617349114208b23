"""Ratings, Table 11, armor and cost. Each expected number is worked from the page by hand."""

import pytest

from tests.brawling.kit import ASHA, OGRE, RULESET, able, brawl, edit, play, points, question, rows
from tussle.core.records import Rolled


def profile(hero, **rest):
    return RULESET.profile(brawl([hero], **rest), 0)


def armed(kind, physique, **rest):
    return ASHA | {"weapon": {"kind": kind, "physique": physique}} | rest


def limits(hero):
    figures = profile(hero)
    return figures["attack_limit"], figures["defense_limit"]


@pytest.mark.parametrize(
    ("rating", "sides"),
    [(1, (2,)), (3, (6,)), (6, (12,)), (7, (8, 6)), (8, (8, 8)), (12, (12, 12)), (15, (10,) * 3)],
)
def test_a_rating_rolls_the_fewest_even_dice_that_reach_twice_it(rating, sides):
    assert question(brawl([able(ASHA, blade=rating)]), "attack Asha", "no", 9).sides == sides


@pytest.mark.parametrize("rating", [0, -2])
def test_a_rating_of_nothing_rolls_nothing(rating):
    play(scene := brawl([able(ASHA, blade=rating)]), "attack Asha", "no", 4)
    assert points(scene) == (1, 4, 0)  # (4 - 3) - (0 - 2)


def test_the_table_of_dice_is_shown_as_invented_and_can_be_replaced():
    hero = able(ASHA, blade=4)
    assert ("blade 4 (1d8, invented table)", 0) in rows(play(brawl([hero]), "attack", "no", 2, 2))
    events = play(brawl([hero], dice={"4": "2d4+1"}), "attack", "no", 2, 2)
    assert ("blade 4 (2d4+1, the scenario's table)", 1) in rows(events)


def test_a_replaced_table_serves_monsters_and_mortal_wounds_too():
    scene = brawl(monsters=[{"name": "Ogre", "attack": 2}], dice={"2": "d20"})
    assert question(scene, "attack").sides == (20,)
    assert question(scene, "attack", 14, 1, 3).sides == (20,)  # 10 damage is 2 mortal wounds


def test_an_ability_given_as_dice_counts_as_the_rating_that_rolls_them():
    assert limits(able(ASHA, brawling="d10", combat="d8")) == (6, 7)
    assert profile(able(ASHA, combat="d20"), dice={"4": "d20"})["attack_limit"] == 6


def test_pools_default_to_physique_and_abilities_to_three():
    figures = profile({"name": "Ann", "physique": 5})
    assert (figures["agility"], figures["endurance"]) == (5, 5)
    assert set(figures["abilities"].values()) == {3}


@pytest.mark.parametrize(
    ("kind", "physique", "attack", "defense", "cost"),
    [
        ("blade", 3, 6, 7, 3),  # 5/2 + 4
        ("blade", 4, 7, 8, 4),  # 5/2 + 16/3
        ("flail", 3, 6, 4, 1),
        ("flail", 4, 7, 4, 2),
        ("flail", 2, 5, 4, 1),  # 5/2 + 8/3 is 5 1/6: rounding each part would give 4
        ("hafted", 3, 7, 1, 1),  # 5/3 + 6
        ("hafted", 2, 5, 2, 0),
    ],
)
def test_table_11(kind, physique, attack, defense, cost):
    assert limits(armed(kind, physique)) == (attack, defense)
    assert profile(armed(kind, physique))["cost_rating"] == cost


def test_too_little_physique_costs_brawling_and_its_square_off_both_limits():
    assert limits(armed("blade", 6)) == (5, 6)  # 3/2 + 8 - 4, and 4 + 6 - 4


def test_too_little_physique_cannot_take_brawling_below_zero():
    assert limits(able(armed("blade", 6), brawling=0)) == (4, 6)


def test_no_limit_is_negative():
    assert limits(armed("hafted", 12)) == (0, 0)


def test_a_second_hand_makes_up_one_point_of_physique_and_no_more():
    assert limits(armed("blade", 6, grip="two-handed")) == (9, 9)  # 2 + 8 - 1, and 10 - 1
    assert limits(armed("blade", 3, grip="two-handed")) == (6, 7)


def test_unarmed_the_limits_are_combat_and_tactics_and_the_die_is_fistfight():
    hero = able(ASHA | {"weapon": None}, combat=5, tactics=2, fistfight=6)
    assert limits(hero) == (5, 2)
    assert question(brawl([hero]), "attack", "no", 9).sides == (12,)


@pytest.mark.parametrize(
    ("gear", "defense"),
    [
        ({"armor": 7}, 7),
        ({"armor": 8}, 7),
        ({"armor": 11}, 9),
        ({"armor": 3, "shield": 2}, 5),
        ({"armor": 0, "shield": 6}, 4),  # no more than physique
        ({"armor": 7, "shield": 4}, 9),  # added before the halving
        ({"armor": 5, "grip": "two-handed"}, 2),
        ({"armor": 20, "grip": "two-handed"}, 10),  # halved once, not twice
    ],
)
def test_defense_is_armor_and_shield_with_the_excess_halved(gear, defense):
    assert profile(ASHA | gear)["defense"] == defense


@pytest.mark.parametrize(("current", "left"), [(False, (0, 4, 0)), (True, (0, 2, 0))])
def test_the_defense_limit_follows_spent_agility_only_by_its_switch(current, left):
    scene = brawl([ASHA | {"armor": 7}], rulings={"current_agility": current})
    # With no points left the limit is 0 + 3, so armor 7 counts as 5.
    play(edit(scene, "Asha", agility=0), "attack", "no", 10, 5)
    assert points(scene) == left


def test_the_working_shows_each_limit_with_its_sum():
    shown = rows(play(brawl([armed("blade", 6, armor=9)], [OGRE]), "attack", "no", 2, 2))
    penalty = "- 4 for being 2 short of physique"
    attack = f"attack limit: 5 = 1/2 x (brawling 5 - 2) + 6/3 x combat 4 {penalty}, rounded down"
    assert (attack, 0) in shown
    assert (f"defense limit: 6 = agility 4 + blade 6 {penalty}", 0) in shown
    assert ("own defense: 7 = armor 9, with the 3 over the limit halved, rounded down", 0) in shown
    assert ("Asha's defense", -7) in shown
    assert ("limit: 10", 0) in shown


def test_a_row_made_of_the_foes_number_says_whose_it_is_and_has_no_figure_in_its_label():
    scene = brawl([ASHA | {"off_hand": "fist"}], [OGRE | {"defense": 0}])
    events = play(scene, "attack", "yes", 1, "yes", 2, 5, 9)
    rolls = [event.working for event in events if isinstance(event, Rolled)]
    secrets = [(roll.who, row) for roll in rolls for row in roll.rows if row.reveals]
    assert [(who, row.label, row.amount, row.reveals) for who, row in secrets] == [
        ("Asha", "Ogre's maneuver", -2, "Ogre"),
        ("Ogre", "Asha's defense", -3, "Asha"),
        ("Ogre", "Asha's second weapon", -2, "Asha"),
        ("Asha", "Ogre's defense", 0, "Ogre"),
    ]


def test_silver_is_shown_only_when_the_scenario_has_a_price():
    assert profile(ASHA)["price"] is None
    assert profile(ASHA, prices={"2": 15})["price"] is None
    assert profile(ASHA, prices={"3": 40})["price"] == 40
    assert ("weapon", "blade 3 (cost rating 3, 40 silver)") in RULESET.card(
        brawl(prices={"3": 40}), 0
    ).details
