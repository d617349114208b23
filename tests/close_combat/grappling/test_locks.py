import pytest

from tests.close_combat.kit import Played, give_turn, refusal
from tests.close_combat.tangles import WIN, floor, hold, knows, tangle


@pytest.fixture
def locked():
    scene = tangle(knows(judo=14), {}, hold(location="arm", hands=1))
    return give_turn(Played(scene, "joint lock", *WIN).scene, "Al")


@pytest.mark.parametrize(
    ("keys", "scores"),
    [
        ({"location": "arm", "hands": 1}, (14, 12)),
        ({"hands": 2}, (14, 12)),
        ({"pin": True, "hands": 1}, (18, 12)),
    ],
)
def test_a_lock_follows_an_arm_hold_two_hands_or_at_plus_four_a_pin(keys, scores):
    scene = floor(knows(judo=14), knows(wrestling=12, karate=16), hold(**keys))
    assert Played(scene, "joint lock").scores == scores


def test_two_hands_in_different_places_will_do():
    assert (
        refusal(tangle({}, {}, hold(hands=1), hold(hands=1, location="leg")), "joint lock") is None
    )


def test_one_hand_on_the_body_is_not_enough():
    assert "A lock needs" in refusal(tangle({}, {}, hold(hands=1)), "joint lock")


def test_a_lock_keeps_the_pin():
    assert Played(floor({}, {}, hold(pin=True)), "joint lock", *WIN)["Bo"]["pinned"]


def test_a_lock_gives_the_holder_plus_four_and_the_victim_minus_four_to_defend(locked):
    assert Played(locked, "punch Bo", 9, defence="dodge").score == 5 - 4
    assert Played(give_turn(locked, "Bo"), "break free").scores == (10, 14 + 4)


@pytest.mark.parametrize(
    ("roll", "hp", "crippled"), [(14, 10, False), (11, 7, False), (9, 5, False), (8, 5, True)]
)
def test_a_twist_does_its_margin_up_to_crippling(locked, roll, hp, crippled):
    assert Played(locked, "joint lock").scores == (14, 10)
    bo = Played(locked, "joint lock", roll, 10, twist="damage")["Bo"]
    assert (bo["hp"], bool(bo["crippled"])) == (hp, crippled)


@pytest.mark.parametrize(("roll", "shock"), [(11, 3), (3, 5)])
def test_a_twist_can_be_for_pain_alone(locked, roll, shock):
    played = Played(locked, "joint lock", roll, 10, twist="pain")
    assert played["Bo"]["hp"] == 10
    assert Played(give_turn(played.scene, "Bo"), "grapple Al").score == 13 - shock
