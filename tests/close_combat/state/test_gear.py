import pytest

from tests.close_combat.kit import Played, arena, give_turn, refusal


@pytest.mark.parametrize(("weapon", "score"), [("large knife", 12), ("trench knife", 14)])
def test_brass_knuckles_hamper_a_weapon_not_made_for_them(weapon, score):
    al = {"fists": "brass knuckles", "wields": weapon, "skills": {"knife": 14}}
    assert Played(arena(al), "attack swing").score == score


def test_brass_knuckles_take_two_seconds_to_put_on():
    scene = arena({"st": 13, "carries": "brass knuckles"})
    for add in (-2, -1):
        scene = give_turn(Played(scene, "put on knuckles").scene, "Al")
        assert Played(scene, "punch", 7, defence="none").score == add


@pytest.mark.parametrize(("unaware", "at"), [(True, [0, 0]), (False, [1, 0])])
def test_a_blackjack_reaches_the_next_hex_only_against_the_unsuspecting(unaware, at):
    scene = arena({"wields": "blackjack"}, {"unaware": unaware})
    assert Played(scene, "attack", 12)["Al"]["at"] == at


@pytest.mark.parametrize(("second", "goes_on"), [(12, True), (13, False)])
def test_a_fast_draw_in_close_combat_takes_two_rolls(second, goes_on):
    scene = arena({"carries": "dagger", "skills": {"fast-draw": 12}}, gap=0)
    drawn = Played(scene, "draw fast", 12, second)
    assert drawn["Al"]["wields"] == ["dagger"]
    assert (drawn.scene.actor == scene.actor) is goes_on


def test_a_dropped_weapon_can_be_picked_up_but_a_tossed_one_is_out_of_reach():
    scene = arena({"wields": "dagger"}, gap=0)
    assert Played(Played(scene, "drop").scene, "pick up", 10)["Al"]["wields"] == ["dagger"]
    assert refusal(Played(scene, "drop w").scene, "pick up")


def test_dx_gets_hold_of_a_weapon_but_only_the_skill_draws_it_fast():
    scene = arena({"dx": 15, "carries": "dagger", "skills": {"fast-draw": 11}}, gap=0)
    assert [roll.score for roll in Played(scene, "draw fast", 10, 10).rolls] == [15, 11]
