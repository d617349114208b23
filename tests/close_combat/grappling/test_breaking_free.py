import pytest

from tests.close_combat.kit import Played, distribution, give_turn, refusal, state
from tests.close_combat.tangles import LOSE, WIN, exactly, extra, hold, knows, tangle, under, wins


def held(al=None, bo=None, **keys):
    return under(al, bo, hold("Bo", "Al", **keys))


@pytest.mark.parametrize(
    ("keys", "theirs"),
    [
        ({"hands": 2}, 10),
        ({"hands": 1}, 10),
        ({"pin": True, "hands": 2}, 16),
        ({"pin": True, "hands": 1}, 13),
        ({"side": "side"}, 10),
        ({"side": "rear"}, 12),
        ({"pin": True, "side": "rear"}, 18),
    ],
)
def test_the_holder_gains_from_a_pin_and_from_being_behind(keys, theirs):
    assert Played(held(**keys), "break free").scores == (10, theirs)
    if "pin" not in keys:
        assert Played(held(**keys), "gain position").scores == (10, theirs)


def test_a_stunned_holder_is_at_minus_four():
    assert Played(held(bo={"stunned": True}), "break free").scores == (10, 6)


def test_each_try_against_a_hold_costs_one_more_whatever_its_kind():
    scene = held()
    for score, action in [
        (10, "break free"),
        (9, "gain position"),
        (8, "kneel"),
        (7, "break free"),
    ]:
        assert Played(give_turn(scene, "Al"), action).score == score
        scene = Played(scene, action, score, 10).scene  # a tie


def test_a_new_hold_starts_the_count_again():
    scene = give_turn(Played(held(), "break free", *LOSE).scene, "Al")
    scene = give_turn(Played(scene, "break free", *WIN, away="stay").scene, "Bo")
    scene = give_turn(Played(scene, "grapple Al", *WIN).scene, "Al")
    assert Played(scene, "break free").score == 10


def test_the_odds_of_breaking_free():
    scene = held({"st": 14, **knows(karate=15)}, {"dx": 11, "weight": 175}, pin=True, on_top=True)
    odds = distribution(scene, "break free", lambda after: state(after, "Al")["pinned"])
    assert odds[False] == exactly(wins(15 + 2, 10 + 1 + 2 + 6 + 2))


@pytest.mark.parametrize(
    ("way", "place"), [("stay", [0, 0]), ("w", [-1, 0]), ("nw", [0, -1]), ("e", [1, 0])]
)
def test_the_freed_man_may_move_a_hex_in_any_direction_even_lying_down(way, place):
    played = Played(held(on_top=True), "break free", *WIN, away=way)
    assert set(played.choices["away"]) == {"stay", "e", "se", "sw", "w", "nw", "ne"}
    assert (played["Al"]["at"], played["Al"]["posture"], played["Al"]["held_by"]) == (
        place,
        "supine",
        [],
    )
    assert not played["Bo"]["on_top"]


def test_the_freed_man_moves_only_to_an_open_hex():
    scene = under({}, {}, hold("Bo", "Al"), walls=[[1, 0]], others=[extra("Cy", "b", at=[-1, 0])])
    assert set(Played(scene, "break free", *WIN).choices["away"]) == {
        "stay",
        "se",
        "sw",
        "nw",
        "ne",
    }


def test_each_holder_is_a_separate_struggle():
    scene = under({}, {}, hold("Bo", "Al"), hold("Cy", "Al"), others=[extra("Cy", "b")])
    played = Played(scene, "break free from Cy", *WIN)
    assert (played["Al"]["held_by"], played["Al"]["at"]) == (["Bo"], [0, 0])


def test_a_pin_must_be_broken_before_any_other_hold():
    scene = under({}, {}, hold("Bo", "Al", pin=True), hold("Cy", "Al"), others=[extra("Cy", "b")])
    assert "pin first" in refusal(scene, "break free from Cy")


def test_a_standing_fighter_can_break_free_and_evade_at_once():
    scene = tangle({}, {}, hold("Bo", "Al"))
    assert Played(scene, "break free and evade", *WIN, oppose="stop").scores == (5, 10)
    assert Played(scene, "break free and evade", *WIN, *WIN, oppose="stop")["Al"]["at"] == [1, 0]
    assert "standing" in refusal(held(), "break free and evade")
