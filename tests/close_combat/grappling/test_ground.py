import pytest

from tests.close_combat.kit import Played, distribution, edit, give_turn, refusal, state
from tests.close_combat.tangles import (
    LOSE,
    TIE,
    WIN,
    exactly,
    extra,
    floor,
    hold,
    knows,
    under,
    whose_turn,
    wins,
)


def held(al=None, bo=None, rulings=None, **keys):
    return under(al, bo, hold("Bo", "Al", **keys), rulings=rulings or {})


def test_getting_up_is_one_step_a_turn():
    played = Played(under(), "stand")
    assert (played["Al"]["posture"], whose_turn(played.scene)) == ("kneeling", "Bo")
    played = Played(give_turn(played.scene, "Al"), "stand")
    assert (played["Al"]["posture"], whose_turn(played.scene)) == ("standing", "Bo")


def test_a_holder_who_does_not_object_keeps_his_hold():
    al = Played(held(), "kneel", resist="no")["Al"]
    assert (al["posture"], al["held_by"]) == ("kneeling", ["Bo"])


@pytest.mark.parametrize(
    ("dice", "free", "posture", "held_by"),
    [
        (WIN, "yes", "kneeling", []),
        (WIN, "no", "kneeling", ["Bo"]),
        (TIE, "yes", "supine", ["Bo"]),
        (LOSE, "yes", "supine", ["Bo"]),
    ],
)
def test_beating_a_holder_who_objects_changes_position_and_may_break_free(
    dice, free, posture, held_by
):
    al = Played(held(), "kneel", *dice, resist="yes", free=free)["Al"]
    assert (al["posture"], al["held_by"]) == (posture, held_by)


def test_every_grappler_who_objects_must_be_beaten():
    scene = under({}, {}, hold("Bo", "Al"), hold("Cy", "Al"), others=[extra("Cy", "b")])
    odds = distribution(scene, "kneel", lambda after: state(after, "Al")["posture"], resist="yes")
    assert odds["kneeling"] == exactly(wins(10, 10) ** 2)


def test_a_grip_on_the_weapon_is_no_grapple():
    scene = held({"wields": "baton"}, location="weapon")
    assert Played(scene, "kneel", resist="yes")["Al"]["posture"] == "kneeling"
    assert "must have hold" in refusal(scene, "gain position")


@pytest.mark.parametrize("action", ["kneel", "gain position"])
@pytest.mark.parametrize(
    ("keys", "score"),
    [
        ({"dx": 14}, 15),
        ({"dx": 15, "st": 11, **knows(wrestling=11)}, 16),  # DX earns neither +2
        ({"st": 11, **knows(judo=13)}, 15),
        ({"st": 13, **knows(brawling=9)}, 15),
        ({"weight": 180}, 13),
        (knows(karate=15), 10),
    ],
)
def test_a_contest_over_position_allows_dx_too(keys, score, action):
    assert Played(held(keys), action).scores == (score, 10)
    assert Played(held({}, keys), action).scores == (10, score)


@pytest.mark.parametrize("grip", [hold(), hold("Bo", "Al")])
@pytest.mark.parametrize(
    ("dice", "tops"), [(WIN, (True, False)), (LOSE, (False, True)), (TIE, (False, False))]
)
def test_whoever_wins_the_contest_for_position_is_on_top(grip, dice, tops):
    played = Played(floor({}, {}, grip), "gain position", *dice)
    assert (played["Al"]["on_top"], played["Bo"]["on_top"]) == tops


@pytest.mark.parametrize("posture", ["standing", "crouching"])
def test_position_needs_both_fighters_down_and_a_hold(posture):
    assert "off their feet" in refusal(floor({"posture": posture}, {}, hold()), "gain position")
    assert "off their feet" in refusal(floor({}, {"posture": posture}, hold()), "gain position")
    assert "must have hold" in refusal(floor(), "gain position Bo")


@pytest.mark.parametrize(
    ("action", "mine"), [("grapple Bo", 16), ("pin Bo", 10), ("break free", 10)]
)
@pytest.mark.parametrize("top", ["Al", "Bo"])
def test_the_top_man_has_plus_two_whether_acting_or_resisting(action, mine, top):
    holds = [hold("Bo", "Al")] if action != "pin Bo" else [hold()]
    scene = edit(floor({}, {}, *holds), top, on_top_of="Bo" if top == "Al" else "Al")
    assert Played(scene, action).scores == ((mine + 2, 10) if top == "Al" else (mine, 12))


def test_the_top_man_has_plus_two_to_draw_but_nothing_to_strangle():
    assert (
        Played(floor({"carries": "knife"}, {}, hold(hands=1, on_top=True)), "draw knife").score
        == 12
    )
    assert Played(floor({}, {}, hold(location="neck", on_top=True)), "strangle").scores == (10, 10)


def test_standing_up_gives_up_the_top():
    assert not Played(floor({}, {}, hold(on_top=True)), "stand")["Al"]["on_top"]


def test_the_man_underneath_needs_a_reversal_and_nobody_else_can_make_one():
    assert "takes a reversal" in refusal(held(on_top=True), "gain position")
    assert "not under" in refusal(held(), "reversal")


@pytest.mark.parametrize(
    ("keys", "doubled", "single"),
    [
        ({}, 12, 12),
        ({"side": "rear"}, 16, 14),
        ({"pin": True}, 24, 18),
        ({"pin": True, "hands": 1}, 18, 15),
    ],
)
def test_a_reversal_doubles_the_rows_of_the_hold(keys, doubled, single):
    assert Played(held(on_top=True, **keys), "reversal").scores == (10, doubled)
    assert Played(held(rulings={"reversal": False}, on_top=True, **keys), "reversal").scores == (
        10,
        single,
    )


def test_a_reversal_does_not_double_dx_weight_or_earlier_tries():
    scene = Played(held({}, {"dx": 11, "weight": 170}, on_top=True), "reversal", *LOSE).scene
    assert Played(give_turn(scene, "Al"), "reversal").scores == (9, 11 + 1 + 2 + 2)


def test_a_reversal_trades_places_and_breaks_the_pin():
    played = Played(held(on_top=True, pin=True), "reversal", *WIN)
    al, bo = played["Al"], played["Bo"]
    assert (al["on_top"], al["posture"], al["pinned"], al["held_by"]) == (
        True,
        "kneeling",
        False,
        ["Bo"],
    )
    assert (bo["on_top"], bo["posture"]) == (False, "supine")


def test_he_cannot_get_round_a_reversal_by_climbing_on_another_holder():
    holds = hold("Bo", "Al", on_top=True), hold("Cy", "Al")
    scene = under(None, None, *holds, others=[extra("Cy", "b", posture="kneeling")])
    assert "reversal" in refusal(scene, "gain position on Cy")
    assert refusal(scene, "reversal on Bo") is None
