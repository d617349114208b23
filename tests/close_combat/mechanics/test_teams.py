import pytest

from tests.close_combat.kit import Played, distribution, give_turn, refusal, state
from tests.close_combat.tangles import (
    LOSE,
    WIN,
    exactly,
    extra,
    floor,
    hold,
    makes,
    tangle,
    whose_turn,
)


def gang(*strengths, **keys):
    return [extra(f"H{number}", "a", st=st, **keys) for number, st in enumerate(strengths)]


def names(allies):
    return "with " + " and ".join(ally["name"] for ally in allies)


@pytest.mark.parametrize(
    ("strengths", "score"), [((10,), 12), ((14,), 16), ((14, 14), 18), ((15, 19), 19 + 3 + 2)]
)
def test_the_best_of_a_team_rolls_and_two_helpers_add_a_fifth_each(strengths, score):
    allies = gang(*strengths)
    assert Played(tangle({}, {}, hold(), others=allies), f"takedown Bo {names(allies)}").scores == (
        score,
        10,
    )
    assert Played(floor({}, {}, hold(), others=allies), f"pin Bo {names(allies)}").scores == (
        score,
        10,
    )


def test_later_helpers_add_one_each_and_only_the_leaders_weight_counts():
    allies = gang(15, 15, 15, 15, 15, weight=170)
    scene = floor({"st": 16, "weight": 170}, {}, hold(), others=allies)
    assert Played(scene, f"pin Bo {names(allies)}").score == 16 + 3 + 3 + 1 + 1 + 1 + 2


def test_the_leader_is_whoever_gives_the_best_total_after_every_row():
    judoka = extra("Cy", "a", st=9, weight=120, skills={"judo": 13})
    scene = floor({"st": 12, "weight": 250}, {"st": 12}, hold(), others=[judoka])
    assert Played(scene, "pin Bo").scores == (12 + 10, 12)
    assert Played(scene, "pin Bo with Cy").scores == (12 + 10 + 13 // 5, 12)


@pytest.mark.parametrize(("pinning", "legal"), [(5, True), (6, False)])
def test_those_who_pin_him_already_count_toward_the_six(pinning, legal):
    allies = gang(*[10] * pinning)
    pins = [hold(ally["name"], pin=True) for ally in allies]
    assert (refusal(floor({}, {}, hold(), *pins, others=allies), "pin Bo") is None) is legal


@pytest.mark.parametrize(
    ("verb", "posture", "weight", "most"),
    [
        ("takedown", "standing", 449, 3),
        ("pin", "prone", 449, 6),
        ("takedown", "standing", 450, 6),
        ("pin", "prone", 450, 12),
    ],
)
def test_three_can_take_down_and_six_can_pin_or_twice_as_many_on_a_giant(
    verb, posture, weight, most
):
    allies = gang(*[10] * most)
    scene = tangle({}, {"posture": posture, "weight": weight}, hold(), others=allies)
    assert refusal(scene, f"{verb} Bo {names(allies[1:])}") is None
    assert "too many" in refusal(scene, f"{verb} Bo {names(allies)}")


@pytest.mark.parametrize("keys", [{"at": [-2, 0]}, {"stunned": True}, {"wields": "quarterstaff"}])
def test_a_helper_must_be_near_able_and_have_a_hand(keys):
    assert "A helper must" in refusal(
        tangle({}, {}, hold(), others=gang(10, **keys)), "takedown Bo with H0"
    )


def test_a_helper_steps_in_and_gives_up_his_next_action():
    scene = tangle({}, {"move": 1}, hold(), others=gang(10, at=[-1, 0], move=3))
    played = Played(scene, "takedown Bo with H0", *WIN)
    assert (played["H0"]["at"], whose_turn(played.scene)) == ([0, 0], "H0")
    assert whose_turn(Played(played.scene, None).scene) == "Bo"


def test_a_foe_taken_down_by_a_team_loses_his_grip_on_all_of_it():
    scene = tangle({}, {}, hold(), hold("Bo", "H0"), others=gang(10))
    assert Played(scene, "takedown Bo with H0", *WIN)["H0"]["held_by"] == []


def test_only_the_leader_falls_when_a_team_loses():
    played = Played(tangle({}, {}, hold(), others=gang(12)), "takedown Bo with H0", *LOSE)
    assert (played["H0"]["posture"], played["Al"]["posture"]) == ("supine", "standing")


def test_a_team_pin_resists_as_one_score_and_comes_off_as_one():
    played = Played(
        floor({"st": 12}, {}, hold(), others=gang(10, 10)), "pin Bo with H0 and H1", *WIN
    )
    assert played["Bo"]["held_by"] == ["Al", "H0", "H1"]
    scene = give_turn(played.scene, "Bo")
    assert Played(scene, "break free from H1").scores == (10, 12 + 2 + 2 + 6)
    assert Played(scene, "break free", *WIN)["Bo"]["held_by"] == []


def test_help_never_lowers_the_chance_in_a_regular_contest_either():
    """Cy would lead by more, at 27 to 14; but Al's 25 to 15 comes down to 14 to 4."""
    cy = extra("Cy", "a", st=22, dx=12)
    rulings = {"contest_kind": "regular"}
    scene = floor({"st": 21}, {"st": 14, "dx": 11}, hold(), others=[cy], rulings=rulings)
    odds = distribution(scene, "pin Bo with Cy", lambda after: state(after, "Bo")["pinned"])
    assert odds[True] == exactly(makes(14) * (1 - makes(4)))
