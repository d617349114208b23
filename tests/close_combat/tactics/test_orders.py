import pytest

import tussle
from tests.close_combat.beasts import ARCHER
from tests.close_combat.kit import RULESET, arena, edit, fighter
from tests.close_combat.tactics.plans import fought, planned
from tests.forms import form
from tussle.core.errors import ScenarioError

FAR_FOE = fighter("Cy", "b", at=[-9, 0])
CAPTURE = [{"name": "a", "captures": "Bo"}]


@pytest.mark.parametrize("order", ["target Cy", " Target  cy ", ["target Cy", "target Bo"]])
def test_he_passes_by_a_nearer_foe_for_his_target(order):
    assert planned(arena({"orders": order}, gap=4, others=[FAR_FOE])) == "approach Cy"


def test_a_target_may_be_a_numbered_group_and_then_he_takes_the_nearest():
    rats = [fighter("Rat 1", "b", at=[-12, 0]), fighter("Rat 2", "b", at=[-9, 0])]
    assert planned(arena({"orders": "target Rat"}, gap=4, others=rats)) == "approach Rat 2"


def test_his_own_target_comes_before_his_sides():
    side = [{"name": "a", "orders": ["target Bo"]}]
    scene = arena({"orders": "target Cy"}, gap=14, others=[FAR_FOE], side=side)
    assert planned(scene) == "approach Cy"
    assert planned(edit(scene, "Cy", status="unconscious")) == "approach Bo"


def test_a_guard_goes_to_his_ward_and_stays_until_a_foe_comes_near():
    def guarding(ward, foe):
        return planned(arena({"orders": "guard Cy"}, gap=foe, others=[fighter("Cy", "a", at=ward)]))

    assert guarding([-5, 0], 9) == "approach Cy"
    assert guarding([0, 1], 9) == "wait"
    assert guarding([7, 1], 9) == "approach Bo"


def test_one_who_holds_his_ground_waits_and_never_leaves_it_for_a_distant_foe():
    still = {"orders": "hold ground"}
    end, actions = fought(arena(still, still, gap=2, time_limit=3), 0)
    assert {words for _, words in actions} == {"wait"}
    assert RULESET.state(end, 0)["at"] == [0, 0]


def test_one_who_keeps_his_distance_runs_or_if_he_can_shoot_steps_back():
    assert planned(arena({"orders": "keep distance"}, gap=3)) == "move to -3,0"
    assert planned(arena(ARCHER | {"orders": "keep distance"}, gap=6)) == "step west"


def test_one_who_takes_his_foe_alive_wrestles_rather_than_stabs_and_then_cuffs_him():
    keys = {"st": 13, "skills": {"knife": 14, "wrestling": 13}, "wields": ["large knife"]}
    assert planned(arena(keys)).startswith("attack")
    assert planned(arena(keys | {"orders": "take alive"})).startswith("takedown")
    officer = {"st": 16, "weight": 300, "orders": "take alive", "carries": ["cuffs"]}
    assert fought(arena(officer), 0)[0].ending == "bound"


def test_a_side_routs_at_its_stated_loss_and_not_before():
    mates = [fighter("Mate", "a", at=[0, 3], count=2)]
    scene = arena(gap=9, others=mates, side=[{"name": "a", "routs_at": 2}])
    assert planned(edit(scene, "Mate 1", status="unconscious")) == "approach Bo"
    assert planned(edit(scene, "Mate 2", status="dead")) == "flee"


@pytest.mark.parametrize(
    ("status", "winner", "ending"),
    [
        ("unconscious", "a", "taken alive"),
        ("yielded", "a", "taken alive"),
        ("dead", "b", "killed, and not taken alive"),
    ],
)
def test_a_capture_ends_the_fight_while_his_friends_still_stand(status, winner, ending):
    scene = edit(arena(others=[FAR_FOE], side=CAPTURE), "Bo", status=status)
    assert (scene.winner, scene.ending) == (winner, ending)


@pytest.mark.parametrize(
    ("orders", "said"),
    [
        (["hold grund"], "no order 'hold grund'"),
        (["target"], "Say whom"),
        (["target Boo"], "Did you mean 'Bo'"),
        (["guard Bo"], "not an ally"),
        (["target Al"], "not a foe"),
        (["hold ground", "keep distance"], "Keep one"),
    ],
)
def test_a_bad_order_is_named_with_its_place(orders, said):
    with pytest.raises(ScenarioError, match=said) as caught:
        arena({"orders": orders})
    assert caught.value.place == ("fighter", 0, "orders", len(orders) - 1)


@pytest.mark.parametrize(
    ("sides", "said"),
    [
        ([{"name": "c"}], "side"),
        ([{"name": "a"}, {"name": "A"}], "twice"),
        ([{"name": "a", "captures": "Al"}], "Name a foe"),
    ],
)
def test_a_bad_side_is_refused(sides, said):
    with pytest.raises(ScenarioError, match=said):
        arena(side=sides)


def test_removing_a_fighter_drops_only_the_orders_that_name_him():
    cast = [fighter("Al", "a"), fighter("Bo", "b"), fighter("Cy", "b")]
    side = {"name": "a", "captures": "Bo", "orders": ["target Bo", "hold ground"], "routs_at": 1}
    scenario = {"ruleset": "close-combat", "fighter": cast, "side": [side]}
    kept = {"name": "a", "orders": ["hold ground"], "routs_at": 1}
    assert RULESET.without(form(scenario), "Bo").written()["side"] == [kept]
    assert RULESET.without(form(scenario), "Al").side == []


def test_the_bundled_arrest_is_mostly_made():
    assert tussle.simulate(tussle.load("dock-arrest"), 20, jobs=1).wins["watch"] > 10
