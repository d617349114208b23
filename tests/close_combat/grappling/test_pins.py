import pytest

from tests.close_combat.kit import Played, distribution, fighter, give_turn, refusal, state
from tests.close_combat.tangles import (
    LOSE,
    TIE,
    WIN,
    exactly,
    floor,
    hold,
    knows,
    makes,
    under,
    wins,
)

LEVERAGE = [
    ({}, {}, (10, 10)),
    ({"st": 12}, {}, (12, 10)),
    ({"dx": 14}, {}, (11, 10)),
    (knows(wrestling=14), {}, (14, 10)),
    (knows(judo=14), {}, (14, 10)),
    (knows(brawling=14), {}, (14, 10)),
    (knows(wrestling=8), {}, (12, 10)),  # ST, and any skill is higher than none
    ({"st": 11, **knows(wrestling=14)}, {}, (16, 10)),  # skill, with the higher ST
    ({"st": 15, **knows(wrestling=12)}, knows(judo=11), (17, 11)),  # ST, with the higher skill
    ({"st": 15, **knows(wrestling=12)}, knows(judo=12), (15, 12)),
    ({"weight": 159}, {}, (10, 10)),
    ({"weight": 160}, {}, (11, 10)),
    ({"weight": 160, "load": 15}, {}, (12, 10)),
    ({"weight": 350}, {}, (30, 10)),
    (knows(boxing=16), {}, (10, 10)),
]


@pytest.mark.parametrize(("one", "other", "scores"), LEVERAGE)
@pytest.mark.parametrize("action", ["pin", "break free"])
def test_the_rows_of_a_struggle_go_to_whoever_earns_them(one, other, scores, action):
    holds = hold(), hold("Bo", "Al")
    assert Played(floor(one, other, *holds), action).scores == scores
    assert Played(floor(other, one, *holds), action).scores == scores[::-1]


def test_karate_breaks_free_but_does_not_pin():
    scene = floor(knows(karate=15), {}, hold(), hold("Bo", "Al"))
    assert (Played(scene, "pin").score, Played(scene, "break free").score) == (10, 15)


@pytest.mark.parametrize(
    ("rulings", "score"), [({}, 16), ({"weight_cap": 4}, 14), ({"preset": "tempered"}, 14)]
)
def test_the_weight_row_can_be_capped(rulings, score):
    assert Played(floor({"weight": 210}, {}, hold(), rulings=rulings), "pin").score == score


def pinned(after):
    return state(after, "Bo")["pinned"]


def test_sixty_pounds_wins_nine_times_in_ten():
    assert round(distribution(floor({"weight": 210}, {}, hold()), "pin", pinned)[True], 2) == 0.9


def test_the_odds_of_a_pin():
    bruno = {"st": 13, "dx": 11, "weight": 200, **knows(brawling=13)}
    wes = {"st": 11, "dx": 12, "weight": 160, **knows(wrestling=14)}
    odds = distribution(floor(bruno, wes, hold(hands=1)), "pin", pinned)
    assert odds[True] == exactly(wins(13 + 2 + 4, 14 + 1))


def test_as_a_regular_contest_st_40_beats_st_12_a_quarter_of_the_time():
    scene = floor({"st": 40}, {"st": 12}, hold(), rulings={"contest_kind": "regular"})
    odds = distribution(scene, "pin", pinned)[True]
    assert odds == exactly(makes(40) * (1 - makes(12)))
    assert round(odds, 2) == 0.25


@pytest.mark.parametrize(
    ("posture", "legal"),
    [
        ("standing", False),
        ("crouching", False),
        ("kneeling", False),
        ("sitting", True),
        ("crawling", True),
        ("prone", True),
        ("supine", True),
    ],
)
def test_only_a_foe_on_the_ground_can_be_pinned(posture, legal):
    assert (refusal(floor({}, {"posture": posture}, hold()), "pin Bo") is None) is legal


def test_a_pin_needs_a_hold():
    assert "Grapple first" in refusal(floor(), "pin Bo")


def test_a_pin_takes_the_pinner_down_and_leaves_the_foe_helpless():
    played = Played(floor({"posture": "standing"}, {}, hold(), hold("Bo", "Al")), "pin", *WIN)
    assert (played["Al"]["posture"], played["Al"]["held_by"], played["Al"]["on_top"]) == (
        "kneeling",
        [],
        False,
    )
    for action in ("punch Al", "kneel", "move to 1,0", "grapple Al"):
        assert "pinned" in refusal(give_turn(played.scene, "Bo"), action)


@pytest.mark.parametrize("dice", [TIE, LOSE])
def test_a_tie_or_a_loss_changes_nothing(dice):
    scene = floor({"posture": "standing"}, {}, hold())
    played = Played(scene, "pin", *dice)
    assert (played["Al"], played["Bo"]) == (state(scene, "Al"), state(scene, "Bo"))


@pytest.mark.parametrize("action", ["stand", "disengage"])
def test_the_pinner_must_stay_there(action):
    assert not Played(floor({}, {}, hold(pin=True)), action)["Bo"]["pinned"]


def test_a_pinner_who_frees_a_hand_drops_from_plus_six_to_plus_three():
    scene = Played(floor({}, {}, hold(pin=True)), "release Bo with one hand").scene
    assert refusal(scene, "punch Bo") is None
    assert Played(give_turn(scene, "Bo"), "break free").scores == (10, 13)


def seconds_of_tries(seconds, rulings, action="break free"):
    """Bo tries whenever he may, and fails. His ally keeps the fight going."""
    scene = floor({}, {}, hold(), rulings=rulings, others=[fighter("Cy", "b", at=[9, 0])])
    scene, tries = Played(scene, "pin", *WIN).scene, []
    for second in range(seconds):
        if refusal(give_turn(scene, "Bo"), action):
            scene = Played(scene, "pass").scene
        else:
            tries.append(second)
            scene = Played(scene, action, *LOSE).scene
    return tries


@pytest.mark.parametrize("action", ["break free", "reversal"])
@pytest.mark.parametrize(
    ("rulings", "tries"),
    [({}, [0, 10, 20]), ({"pin_interval": "delayed"}, [10, 20]), ({"pin_interval": 7}, [0, 7, 14])],
)
def test_a_pin_can_be_tried_every_ten_seconds(rulings, tries, action):
    assert seconds_of_tries(21, rulings, action) == tries


@pytest.mark.parametrize("action", ["reversal", "gain position"])
def test_every_way_out_of_a_pin_shares_the_wait(action):
    scene = Played(under({}, {}, hold("Bo", "Al", pin=True)), "break free", *LOSE).scene
    assert "must wait" in refusal(give_turn(scene, "Al"), action)


def test_ten_seconds_pinned_ends_the_fight():
    scene = floor({}, {}, hold(pin=True))
    for _ in range(10):
        assert not scene.ending
        scene = Played(give_turn(scene, "Bo"), "pass").scene
    assert (scene.winner, scene.ending) == ("a", "pinned")
