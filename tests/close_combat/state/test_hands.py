"""A hand does one thing at a time, and a hand that is held does next to nothing."""

import pytest

from tests.close_combat.kit import Played, give_turn, refusal
from tests.close_combat.tangles import LOSE, WIN, hold, tangle


def choking(bo=None):
    return Played(tangle({}, bo, hold(location="neck")), "strangle", *WIN, *LOSE).scene


@pytest.mark.parametrize(
    ("location", "action"), [("neck", "strangle"), ("head", "break neck"), ("arm", "joint lock")]
)
def test_a_held_arm_cannot_work_its_grip(location, action):
    grip, arm = hold(location=location), hold("Bo", "Al", location="off arm", hands=1)
    assert refusal(tangle({"st": 13}, {}, grip), action) is None
    assert "arm is held" in refusal(tangle({"st": 13}, {}, grip, arm), action)


@pytest.mark.parametrize(("action", "tries"), [("grapple Al at arm", 1), ("joint lock Al", 2)])
def test_holding_or_locking_the_stranglers_arm_ends_the_choke(action, tries):
    scene = choking()
    for words in ["grapple Al", action][-tries:]:
        played = Played(give_turn(scene, "Bo"), words, *WIN)
        scene = played.scene
    assert (played["Bo"]["choked"], played["Bo"]["held_by"]) == (False, ["Al"])
    assert "no longer choking" in played.told


@pytest.mark.parametrize("action", ["pull off Bo helmet", "clinch Bo", "grapple Bo at leg"])
def test_a_stranglers_hands_can_do_nothing_else(action):
    assert "no empty hand" in refusal(give_turn(choking({"wears": "helmet"}), "Al"), action)


def test_a_held_arm_can_still_throw_its_weapon_away():
    scene = tangle({"wields": "pistol"}, {}, hold("Bo", "Al", location="arm"))
    thrown = Played(scene, "throw away pistol west")
    assert thrown["Al"]["wields"] == []
    assert "no such weapon" in refusal(give_turn(thrown.scene, "Al"), "pick up pistol")
