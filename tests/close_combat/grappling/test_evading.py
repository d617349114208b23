import pytest

from tests.close_combat.kit import Played, arena, distribution, give_turn, refusal, state
from tests.close_combat.tangles import (
    LOSE,
    WIN,
    exactly,
    extra,
    hold,
    knows,
    tangle,
    whose_turn,
    wins,
)


@pytest.mark.parametrize(
    ("al", "bo", "scores"),
    [
        *(
            ({}, {"posture": posture}, (score, 10))
            for posture, score in [
                ("standing", 5),
                ("crouching", 5),
                ("kneeling", 8),
                ("sitting", 8),
                ("crawling", 12),
                ("prone", 15),
                ("supine", 15),
            ]
        ),
        ({}, {"facing": "ne"}, (7, 10)),
        ({}, {"facing": "e"}, (9, 10)),
        ({"dx": 11, **knows(judo=14)}, {}, (11, 10)),
        ({}, {"dx": 11, **knows(rugby=14)}, (5, 16)),
        (knows(wrestling=9), {}, (7, 10)),
        ({}, knows(wrestling=9), (5, 12)),
        (knows(brawling=15), {}, (5, 10)),
    ],
)
def test_the_rows_of_an_evasion(al, bo, scores):
    assert Played(arena(al, bo), "evade Bo", oppose="stop").scores == scores


@pytest.mark.parametrize(
    ("oppose", "odds"),
    [("let", 1), ("trip", 1), ("stop", wins(5, 10)), ("grab", (1 - wins(10, 10)) * wins(5, 10))],
)
def test_the_odds_of_getting_past(oppose, odds):
    past = distribution(
        arena(), "evade Bo", lambda after: state(after, "Al")["at"][0], oppose=oppose
    )
    assert past[2] == exactly(odds)


@pytest.mark.parametrize(
    ("dice", "off_balance", "posture"),
    [((6,), False, "standing"), ((7, 6), True, "standing"), ((7, 7), True, "prone")],
)
def test_a_trip_is_at_minus_three_and_calls_for_two_rolls_at_minus_four(dice, off_balance, posture):
    assert Played(arena(), "evade Bo", oppose="trip").scores == (2, 10)
    al = Played(arena(), "evade Bo", *LOSE, *dice, oppose="trip")["Al"]
    assert (al["off_balance"], al["posture"]) == (off_balance, posture)


def test_a_grab_in_passing_holds_him():
    assert Played(arena(), "evade Bo", *WIN, oppose="grab")["Al"]["held_by"] == ["Bo"]


@pytest.mark.parametrize("bo", [{"stunned": True}, {"surprise": "partial"}, {"unaware": True}])
def test_a_foe_in_no_state_to_cannot_block(bo):
    assert Played(arena(bo=bo), "evade Bo")["Al"]["at"] == [2, 0]


def test_a_foe_who_is_merely_held_still_blocks_but_a_pinned_one_does_not():
    scene = tangle({"dx": 8}, {"dx": 16}, hold(hands=1))
    past = distribution(scene, "evade Bo", lambda after: state(after, "Al")["at"][0], oppose="stop")
    assert past[1] == exactly(wins(8 - 5, 16))
    pinner = extra("Cy", "a", at=[1, 0])
    scene = arena(bo={"posture": "prone"}, others=[pinner], hold=[hold("Cy", pin=True)])
    assert Played(scene, "evade Bo")["Al"]["at"] == [2, 0]


@pytest.mark.parametrize(("turns_since", "bonus"), [(1, 4), (2, 0)])
def test_coming_in_from_behind_counts_on_that_turn_and_the_next(turns_since, bonus):
    scene = Played(arena(bo={"facing": "e"}), "punch Bo in close", 15).scene
    for _ in range(turns_since - 1):
        scene = Played(give_turn(scene, "Al"), "pass").scene
    assert Played(give_turn(scene, "Al"), "evade Bo", oppose="stop").score == 10 - 5 + bonus


@pytest.mark.parametrize(("dice", "at"), [(WIN, 1), (LOSE, 0)])
def test_he_can_strike_and_then_evade_as_his_step(dice, at):
    assert Played(tangle(), "punch Bo and evade", 15, *dice, oppose="stop")["Al"]["at"] == [at, 0]


def test_an_attack_from_outside_has_the_movement_to_evade_only_if_it_is_all_out():
    assert "all-out" in refusal(arena(), "punch Bo and evade")
    played = Played(arena(), "punch Bo all-out and evade", 15, *WIN, oppose="stop")
    assert ([roll.score for roll in played.rolls], played["Al"]["at"]) == ([14, 5, 10], [2, 0])


def test_he_can_go_all_out_through_the_foe_and_strike_from_behind():
    assert "all-out" in refusal(arena(), "step past Bo")
    scene = Played(arena(), "step past Bo all-out", *WIN, oppose="stop").scene
    assert (state(scene, "Al")["at"], whose_turn(scene)) == ([2, 0], "Al")
    blow = Played(scene, "punch Bo all-out", 9)
    assert (blow.rolls[0].score, blow.choices) == (14, {})


def test_it_takes_the_movement_to_get_out_again_and_he_can_run_on():
    assert "movement" in refusal(arena(gap=5), "evade Bo")
    assert Played(arena(), "evade Bo to 5,0", oppose="let")["Al"]["at"] == [5, 0]


def test_every_foe_in_the_hex_may_oppose():
    assert Played(tangle(others=[extra("Cy", "b")]), "evade Bo", *WIN, *LOSE, oppose="stop")["Al"][
        "at"
    ] == [0, 0]


@pytest.mark.parametrize(("dice", "actor"), [(WIN, "Al"), (LOSE, "Bo")])
def test_an_evasion_can_be_the_step_of_another_manoeuvre(dice, actor):
    assert whose_turn(Played(tangle(), "step past Bo", *dice, oppose="stop").scene) == actor
