"""A hero's condition in a scenario, rest, and going on to the next brawl."""

import pytest

from tests.brawling.kit import ASHA, BRAM, GAME, OGRE, RULESET, WOLF, brawl, edit, points, refusal
from tussle.core.errors import ScenarioError
from tussle.core.referees.asking import TableReferee

HURT = ASHA | {"agility_spent": 4, "endurance_spent": 3, "mortal_wounds": 2}


def test_a_scenario_states_spent_pools_and_mortal_wounds():
    scene = brawl([HURT, BRAM])
    assert points(scene) == (0, 1, 2)
    assert refusal(scene, "volunteer Asha") == "Asha is mortally wounded."


def test_a_hero_cannot_have_spent_more_than_he_has():
    with pytest.raises(ScenarioError, match="only 4 endurance") as fault:
        brawl([ASHA | {"endurance_spent": 5}])
    assert fault.value.place == ("hero", 0, "endurance_spent")


@pytest.mark.parametrize(
    ("rest", "left"),
    [(59, (0, 1, 2)), (60, (4, 1, 2)), (8 * 3600 - 1, (4, 1, 2)), (8 * 3600, (4, 4, 2))],
)
def test_a_minute_refills_agility_a_night_endurance_and_mortal_wounds_stay(rest, left):
    scene = brawl([HURT])
    GAME.recover(TableReferee([]), scene.copy(), scene, "heroes", True, rest)
    assert points(scene) == left


def test_the_next_brawl_starts_from_the_survivors_and_the_dead_stay_dead():
    finished = edit(brawl([HURT, BRAM]), "Bram", alive="no")
    RULESET.carry(finished, scene := brawl([BRAM, ASHA], [WOLF]), "heroes")
    assert (points(scene), scene.fate(0), RULESET.faults(scene)) == ((0, 1, 2), "dead", [])


def test_with_no_survivor_the_next_brawl_is_already_lost():
    RULESET.carry(edit(brawl(), "Asha", alive="no"), scene := brawl(), "heroes")
    assert scene.winner == "monsters"


def test_a_lull_refills_agility_however_its_monster_comes_on():
    late = WOLF | {"after_lull": True}
    carried, brought_forward = brawl([ASHA], [late]), brawl([HURT], [OGRE, late])
    RULESET.carry(brawl([HURT]), carried, "heroes")
    RULESET.give_turn(brought_forward, 2)
    after_a_ruling = edit(brawl([HURT], [OGRE, late]), "Ogre", alive="no")
    for scene in (brawl([HURT], [late]), carried, brought_forward, after_a_ruling):
        assert points(scene) == (4, 1, 2)


def test_a_monster_that_is_already_attacking_brings_no_second_lull_to_its_card():
    scene = edit(brawl([ASHA], [WOLF | {"after_lull": True}]), "Asha", agility=1)
    assert [points(each) for _, each, _ in RULESET.matchups(scene, 1, 0)] == [(1, 4, 0)]


def test_a_hero_goes_on_with_the_grip_that_he_changed_to():
    RULESET.carry(edit(brawl(), "Asha", grip="two-handed"), scene := brawl(), "heroes")
    assert RULESET.profile(scene, 0)["grip"] == "two-handed"
