"""Tactics play a power that they have never met by what its effects are."""

import pytest

from tests.close_combat.kit import RULESET, Played, arena, edit, fighter, give_turn, state
from tests.close_combat.powers.spells import FOURTH, SLEEP, TOUGH, damage, using
from tests.close_combat.tactics.plans import fought, planned
from tussle.close_combat.engine.state.hexes import distance, hex_at

BOLT = {"roll": 15, "cost": 2, "effects": damage("3d burn")}
BLAST = {"target": "area", "radius": 2, "effects": damage("3d burn")}
CURE = {"roll": 15, "cost": 2, "effects": [{"heal": "2d"}]}
BLESSING = {"roll": 15, "cost": 2, "lasts": 60, "effects": [{"modifier": "hit", "amount": 3}]}
FIRE = {"target": "area", "radius": 2, "lasts": 10, "effects": damage("3 burn", every=1)}
SWORDSMAN = {"st": 13, "skills": {"broadsword": 15}, "wields": ["broadsword"]}

pytestmark = pytest.mark.parametrize("rulings", [{}, FOURTH], ids=["third", "fourth"])


def friend(at, name="Cy", **keys):
    return fighter(name, "a", at=at, **SWORDSMAN, **keys)


def test_he_uses_a_power_that_beats_his_fists(rulings):
    assert planned(using(BOLT, gap=4, rulings=rulings)) == "use zap on Bo"


def test_he_prefers_a_sword_to_a_feeble_power(rulings):
    spark = {"roll": 9, "cost": 3, "effects": damage("1 burn")}
    assert "zap" not in planned(using(spark, SWORDSMAN, rulings=rulings))


def test_a_power_with_no_known_effect_is_left_alone(rulings):
    assert "zap" not in planned(using({"roll": 15, "cost": 1}, gap=4, rulings=rulings))


def test_he_lays_an_area_where_it_spares_his_friend(rulings):
    scene = using(BLAST, gap=5, others=[friend([4, 0])], rulings=rulings)
    assert planned(scene) == "use zap at 6,0"


def test_he_holds_back_an_area_that_must_catch_his_friends(rulings):
    friends = [friend([4, 0]), friend([6, 0], "Di")]
    assert "zap" not in planned(using(BLAST, gap=5, others=friends, rulings=rulings))


def test_he_heals_the_one_who_needs_it(rulings):
    scene = using(CURE, gap=9, others=[friend([1, 0]), friend([0, 1], "Di")], rulings=rulings)
    assert "zap" not in planned(edit(scene, "Cy", hp=9))
    assert planned(edit(scene, "Di", hp=2)) == "use zap on Di"


def test_he_keeps_a_third_of_his_fatigue_until_he_is_desperate(rulings):
    scene = edit(using(BOLT, gap=4, rulings=rulings), "Al", fatigue=6)
    assert "zap" not in planned(scene)
    assert "zap" in planned(edit(scene, "Al", hp=5))


def test_a_spent_caster_stays_behind_a_better_fighter(rulings):
    scene = using(BOLT, bo=SWORDSMAN, gap=5, others=[friend([4, 0])], rulings=rulings)
    assert state(Played(edit(scene, "Al", fatigue=6), planned(scene)).scene, "Al")["at"] == [0, 0]


def test_he_does_not_put_a_sleeper_to_sleep(rulings):
    other = fighter("Ed", "b", at=[5, 0])
    scene = using({"roll": 15, "effects": SLEEP}, gap=3, others=[other], rulings=rulings)
    assert planned(edit(scene, "Bo", asleep="yes")) == "use zap on Ed"


def test_a_friend_wakes_a_sleeper(rulings):
    scene = using(BOLT, gap=9, others=[friend([1, 0])], rulings=rulings)
    assert planned(give_turn(edit(scene, "Al", asleep="yes"), "Cy")) == "wake Al"


def test_a_spell_of_several_seconds_is_seen_through(rulings):
    scene = using({"roll": 18, "seconds": 3, "effects": SLEEP}, gap=30, rulings=rulings)
    end, actions = fought(scene, 0)
    assert [words for who, words in actions if who == "Al"] == ["use zap on Bo"] * 3
    assert "asleep" in state(end, "Bo")["conditions"]


def test_a_healer_spends_what_the_wound_needs(rulings):
    mend = {"roll": 15, "cost": "1-4", "repeat_penalty": -3, "effects": [{"heal": 2}]}
    scene = using(mend, gap=9, others=[friend([1, 0])], rulings=rulings)
    assert planned(edit(scene, "Cy", hp=-2)) == "use zap on Cy for 4 points"


def test_a_turn_is_not_spent_on_healing_one_point(rulings):
    salve = {"roll": 15, "effects": [{"heal": 1}]}
    scene = using(salve, gap=9, others=[friend([1, 0])], rulings=rulings)
    assert "zap" not in planned(edit(scene, "Cy", hp=3))
    assert planned(edit(scene, "Cy", hp=0)) == "use zap on Cy"


def test_he_heals_one_who_can_still_fight_before_one_who_is_out(rulings):
    scene = using(CURE, gap=9, others=[friend([1, 0]), friend([0, 1], "Di")], rulings=rulings)
    edit(edit(scene, "Cy", hp=-5, status="unconscious"), "Di", hp=2)
    assert planned(scene) == "use zap on Di"


def test_a_healer_spends_the_last_third_of_his_fatigue_only_on_healing(rulings):
    al = {"powers": [{"name": "zap", **BOLT}, {"name": "cure", **CURE}], "fatigue": 6}
    scene = arena(al, gap=4, others=[friend([0, 1])], rulings=rulings)
    assert not planned(scene).startswith("use")
    assert planned(edit(scene, "Cy", hp=2)) == "use cure on Cy"


def test_he_blesses_the_friend_who_will_strike_and_does_so_once(rulings):
    scene = using(BLESSING, bo=SWORDSMAN, gap=9, others=[friend([1, 0])], rulings=rulings)
    assert planned(scene) == "use zap on Cy"
    assert planned(give_turn(Played(scene, "use zap on Cy", 9).scene, "Al")) != "use zap on Cy"


@pytest.mark.parametrize(("harm", "is_cast"), [("burn", True), ("cr", False)])
def test_a_ward_is_cast_only_against_what_the_foe_deals(rulings, harm, is_cast):
    ward = {"roll": 15, "cost": 1, "lasts": 60, "effects": [{"cancel": "burning"}]}
    beast = {"natural": [{"name": "maw", "attack": f"3d {harm}, reach 1", "level": 14}]}
    assert ("zap" in planned(using(ward, bo=beast, gap=9, rulings=rulings))) == is_cast


def test_he_turns_to_another_spell_when_a_ward_stops_his_best(rulings):
    stones = {"name": "stones", **BOLT, "effects": damage("2d cr")}
    ward = {"name": "ward", "target": "self", "lasts": 60, "effects": [{"cancel": "burning"}]}
    al = {"powers": [{"name": "zap", **BOLT}, stones]}
    scene = arena(al, {"powers": [ward]}, gap=4, rulings=rulings)
    assert planned(scene) == "use zap on Bo"
    warded = Played(give_turn(scene, "Bo"), "use ward").scene
    assert planned(give_turn(warded, "Al")) == "use stones on Bo"


def test_he_puts_the_more_dangerous_foe_to_sleep(rulings):
    swordsman = fighter("Ed", "b", at=[5, 0], **SWORDSMAN)
    scene = using({"roll": 15, "effects": SLEEP}, gap=4, others=[swordsman], rulings=rulings)
    assert planned(scene) == "use zap on Ed"


def test_he_does_not_wake_a_sleeping_foe_with_a_blast(rulings):
    sparks = BLAST | {"effects": damage("2 burn")}
    sleepers = [fighter(name, "b", at=at) for name, at in [("Ed", [6, 0]), ("Flo", [5, 1])]]
    scene = using(sparks, gap=5, others=sleepers, rulings=rulings)
    assert "zap" in planned(scene)
    assert "zap" not in planned(edit(edit(scene, "Ed", asleep="yes"), "Flo", asleep="yes"))


def test_his_one_blast_goes_where_the_foes_are_thickest(rulings):
    crowd = [fighter(f"Orc {n}", "b", at=at) for n, at in enumerate([[0, 6], [1, 6], [0, 7]], 1)]
    scene = using(BLAST | {"uses": 1}, gap=5, others=crowd, rulings=rulings)
    assert RULESET.listing(scene, RULESET.parse(scene, planned(scene))).caught == (
        "Orc 1", "Orc 2", "Orc 3"
    )  # fmt: skip


def test_he_comes_within_the_length_of_his_cone_and_no_nearer(rulings):
    cone = BOLT | {"target": "cone", "length": 5, "width": 3}
    scene = using(cone, bo=SWORDSMAN, gap=8, others=[friend([0, 1])], rulings=rulings)
    assert state(Played(scene, planned(scene)).scene, "Al")["at"] == [3, 0]


def test_he_ends_a_spell_on_a_friend_who_is_out(rulings):
    scene = using(BLESSING | {"upkeep": 1}, gap=9, others=[friend([1, 0])], rulings=rulings)
    scene = give_turn(Played(scene, "use zap on Cy", 9).scene, "Al")
    assert "dismiss" not in planned(scene)
    assert planned(edit(scene, "Cy", status="unconscious")).startswith("dismiss zap")


def test_he_ends_a_fire_that_no_foe_is_near(rulings):
    def plan_after(words):
        scene = using(FIRE | {"upkeep": 1}, bo=TOUGH, gap=9, rulings=rulings)
        return planned(give_turn(Played(scene, words, defence="none").scene, "Al"))

    assert plan_after("use zap at 4,0") == "dismiss zap"
    assert plan_after("use zap on Bo") != "dismiss zap"


@pytest.mark.parametrize(("dr", "leaves"), [(0, True), (3, False)])
def test_he_leaves_a_fire_only_if_it_can_hurt_him(rulings, dr, leaves):
    bo = TOUGH | {"dr": dr, "orders": ["hold ground"]}
    scene = using(FIRE, bo=bo, gap=9, rulings=rulings)
    scene = give_turn(Played(scene, "use zap on Bo", defence="none").scene, "Bo")
    at = state(Played(scene, planned(scene)).scene, "Bo")["at"]
    assert (at != [9, 0]) == leaves


def test_he_does_not_walk_into_a_fire(rulings):
    scene = using(FIRE, bo=SWORDSMAN, gap=9, rulings=rulings)
    scene = give_turn(Played(scene, "use zap at 4,0").scene, "Bo")  # where his run would end
    ends_at = state(Played(scene, planned(scene)).scene, "Bo")["at"]
    assert distance(hex_at(*ends_at), hex_at(4, 0)) == 2


@pytest.mark.parametrize(("harm", "dodge", "hp"), [("1 burn", [], 9), ("3 burn", [4], 10)])
def test_he_dives_from_a_wound_but_not_from_a_scratch(rulings, harm, dodge, hp):
    scene = using(BLAST | {"radius": 1, "effects": damage(harm)}, gap=5, rulings=rulings)
    assert state(Played(scene, "use zap on Bo", *dodge).scene, "Bo")["hp"] == hp


def test_he_holds_a_second_foe_while_he_concentrates_on_the_first(rulings):
    hold = {"roll": 16, "concentrate": True, "effects": [{"condition": "paralysed"}]}
    scene = using(hold, gap=4, others=[fighter("Ed", "b", at=[5, 0])], rulings=rulings)
    assert planned(give_turn(Played(scene, "use zap on Bo", 9).scene, "Al")) == "use zap on Ed"


def test_he_does_not_lay_a_fire_on_his_own_fire(rulings):
    scene = using(FIRE | {"radius": 1}, bo={"hp": 30}, gap=5, rulings=rulings)
    assert planned(scene) == "use zap on Bo"
    lit = Played(scene, "use zap on Bo", defence="none").scene
    assert "zap" not in planned(give_turn(lit, "Al"))


def test_he_does_not_singe_a_friend_to_singe_a_foe(rulings):
    embers = BLAST | {"effects": damage("3 burn")}
    friends = [friend([4, 0], dr=2, hp=40), friend([6, 0], "Di", dr=2, hp=40)]
    assert "zap" not in planned(using(embers, gap=5, others=friends, rulings=rulings))


@pytest.mark.parametrize(("friend_at", "goes"), [([0, 1], False), ([4, 0], False), ([7, 1], True)])
def test_a_frail_caster_goes_nearer_only_behind_a_friend_who_is_at_blows(rulings, friend_at, goes):
    spell = {"roll": 14, "cost": 1, "range": "yard", "effects": damage("3d burn")}
    scene = using(spell, bo=SWORDSMAN, gap=8, others=[friend(friend_at)], rulings=rulings)
    assert planned(scene).startswith("move") == goes


def test_a_caster_with_nothing_better_to_do_uses_a_feeble_spell_only_if_it_is_free(rulings):
    def plan_with(cost):
        spark = {"roll": 14, "cost": cost, "effects": damage("1 burn")}
        al = {"st": 5, "dx": 7}
        bo = SWORDSMAN | {"hp": 300}
        return planned(using(spark, al, bo, gap=5, others=[friend([4, 0])], rulings=rulings))

    assert plan_with(0) == "use zap on Bo"
    assert "zap" not in plan_with(1)


def test_a_sturdy_caster_joins_the_fight_once_he_is_spent(rulings):
    al = SWORDSMAN | {"st": 12, "skills": {"broadsword": 13}}
    scene = using(CURE, al, SWORDSMAN, gap=5, others=[friend([4, 0])], rulings=rulings)
    assert planned(scene) == "defend"
    assert planned(edit(scene, "Al", fatigue=8)) != "defend"


@pytest.mark.parametrize(("harm", "braves_it"), [("1 burn", True), ("6 burn", False)])
def test_he_steps_into_a_fire_to_strike_only_if_it_is_slight(rulings, harm, braves_it):
    fire = FIRE | {"effects": damage(harm, every=1)}
    scene = using(fire, TOUGH | {"st": 10}, SWORDSMAN, gap=2, rulings=rulings)
    scene = give_turn(Played(scene, "use zap at 0,0").scene, "Bo")
    assert (planned(scene) != "defend") == braves_it


@pytest.mark.parametrize(("harm", "retreats"), [("1 burn", True), ("6 burn", False)])
def test_he_does_not_retreat_into_a_fierce_fire(rulings, harm, retreats):
    fire = FIRE | {"effects": damage(harm, every=1)}
    scene = using(fire, SWORDSMAN, others=[friend([-5, 0])], rulings=rulings)
    scene = give_turn(Played(scene, "use zap at 3,0").scene, "Al")
    assert (Played(scene, "swing Bo", 12, 4)["Bo"]["at"] != [1, 0]) == retreats


def test_a_sturdy_caster_blesses_her_friend_before_she_strikes(rulings):
    al = SWORDSMAN | {"skills": {"broadsword": 13}}
    scene = using(BLESSING, al, SWORDSMAN, gap=2, others=[friend([1, 1])], rulings=rulings)
    assert planned(scene) == "use zap on Cy"


def test_a_sturdy_caster_does_not_stand_by_while_her_friend_is_cut_down(rulings):
    al = SWORDSMAN | {"st": 12, "skills": {"broadsword": 13}}
    ward = {"roll": 15, "cost": 1, "lasts": 60, "effects": [{"cancel": "burning"}]}
    scene = using(ward, al, SWORDSMAN, gap=5, others=[friend([4, 0])], rulings=rulings)
    assert planned(scene) == "defend"
    assert planned(edit(scene, "Cy", hp=5)) != "defend"


@pytest.mark.parametrize(("gap", "casts"), [(1, True), (5, False)])
def test_a_feeble_caster_does_not_walk_up_to_a_foe_to_touch_him(rulings, gap, casts):
    touch = BOLT | {"hit": 14, "target": "touch"}
    al, others = {"st": 5, "dx": 7}, [friend([gap, 1])]
    scene = using(touch, al, SWORDSMAN, gap=gap, others=others, rulings=rulings)
    assert ("zap" in planned(scene)) == casts
    assert casts or planned(scene) == "defend"


def test_a_feeble_caster_who_is_down_gets_up_and_does_not_crawl_at_the_foe(rulings):
    al = {"st": 5, "dx": 7, "posture": "kneeling"}
    scene = using(CURE, al, SWORDSMAN, gap=5, others=[friend([4, 0])], rulings=rulings)
    assert planned(scene) == "stand"


def test_he_casts_no_missile_for_a_foe_who_is_in_close_combat_with_a_friend(rulings):
    def plan_with(friend_at):
        dart = BOLT | {"hit": 14, "range": "table"}
        return planned(using(dart, gap=5, others=[friend(friend_at)], rulings=rulings))

    assert "zap" in plan_with([5, 1])
    assert "zap" not in plan_with([5, 0])


def test_he_does_not_burn_a_fallen_friend_to_singe_a_foe(rulings):
    embers = BLAST | {"radius": 1, "effects": damage("1d burn")}
    scene = using(embers, bo={"hp": 30}, gap=5, others=[friend([5, 0])], rulings=rulings)
    assert "zap" not in planned(edit(scene, "Cy", status="unconscious"))
    assert "zap" in planned(edit(scene, "Cy", status="dead"))


def test_he_aims_at_no_hard_target_on_a_foe_whom_a_spell_blurs(rulings):
    blur = {"name": "blur", "target": "self", "lasts": 60}
    blur["effects"] = [{"modifier": "being hit", "amount": -8}]
    al = SWORDSMAN | {"skills": {"broadsword": 18}}
    scene = arena(al, {"powers": [blur], "hp": 30}, rulings=rulings)
    fancy = (" at ", "rapid", "deceptive")
    assert any(word in planned(scene) for word in fancy)
    blurred = give_turn(Played(give_turn(scene, "Bo"), "use blur").scene, "Al")
    assert not any(word in planned(blurred) for word in fancy)


def test_what_a_caster_remembers_of_other_fights_changes_nothing(rulings):
    def begin():
        spells = {"zap": BOLT, "blast": BOLT | BLAST, "cure": CURE, "bless": BLESSING}
        al = {"fp": 20, "powers": [{"name": name, **keys} for name, keys in spells.items()]}
        others = [friend([1, 0]), fighter("Ed", "b", at=[5, 1], **SWORDSMAN)]
        return arena(al, SWORDSMAN | {"hp": 25}, gap=5, others=others, rulings=rulings)

    seasoned = begin()
    for number in range(6):
        assert fought(seasoned.copy(), number)[1] == fought(begin(), number)[1]


def test_with_a_fire_at_his_back_he_casts_from_where_he_stands(rulings):
    al = {"powers": [{"name": "zap", **BOLT}, {"name": "fire", **FIRE, "radius": 1, "uses": 1}]}
    scene = arena(al, SWORDSMAN, rulings=rulings)
    assert planned(give_turn(Played(scene, "use fire at -1,0").scene, "Al")) == "use zap on Bo"


def test_he_stops_short_when_a_friend_has_the_hex_that_he_wanted(rulings):
    spell = {"roll": 14, "cost": 1, "range": "yard", "effects": damage("3d burn")}
    others = [friend([7, 1]), friend([4, 0], "Di")]
    scene = using(spell, bo=SWORDSMAN, gap=8, others=others, rulings=rulings)
    ends_at = state(Played(scene, planned(scene)).scene, "Al")["at"]
    assert 4 <= distance(hex_at(*ends_at), hex_at(8, 0)) < 8


def test_he_does_not_burn_a_friend_to_finish_the_last_foe(rulings):
    embers = BLAST | {"radius": 1, "effects": damage("2d burn")}
    friends = [friend([5, 0], dr=8), friend([0, 1], "Di"), friend([0, 2], "Flo")]
    scene = edit(using(embers, gap=5, others=friends, rulings=rulings), "Bo", hp=2)
    assert "zap" not in planned(scene)


def test_a_free_cure_is_worth_a_turn_to_a_healer_who_is_spent(rulings):
    mend = {"roll": 15, "spell": True, "cost": "1-4", "effects": [{"heal": 2}]}
    scene = using(mend, gap=9, others=[friend([1, 0], hp=15)], rulings=rulings)
    assert planned(edit(edit(scene, "Al", fatigue=9), "Cy", hp=7)).startswith("use zap on Cy")


def test_a_healer_does_not_pour_all_his_energy_into_a_wasteful_cure(rulings):
    loan = {"name": "loan", "roll": 16, "cost": "1-20", "effects": [{"heal": 1, "lent": True}]}
    mend = {"name": "mend", "roll": 15, "cost": "1-4", "effects": [{"heal": 2}]}
    al = {"fp": 16, "powers": [loan, mend]}
    scene = arena(al, gap=9, others=[friend([1, 0], hp=15)], rulings=rulings)
    assert planned(edit(scene, "Cy", hp=-5)) == "use mend on Cy for 4 points"


@pytest.mark.parametrize(
    "effect",
    [
        {"cancel": "blow"},
        {"cancel": ["cutting", "crushing", "impaling"]},
        {"modifier": "DR", "amount": 20},
        {"modifier": "being hit", "amount": -10},
    ],
)
def test_he_turns_from_a_foe_whom_a_power_protects_to_one_whom_he_can_hurt(rulings, effect):
    bo = {"powers": [{"name": "ward", "target": "self", "lasts": 60, "effects": [effect]}]}
    others = [fighter("Ed", "b", at=[0, 1], hp=30)]
    scene = arena(SWORDSMAN | {"orders": ["hold ground"]}, bo, others=others, rulings=rulings)
    assert "Bo" in planned(scene)
    assert "Ed" in planned(give_turn(Played(give_turn(scene, "Bo"), "use ward").scene, "Al"))


@pytest.mark.parametrize(
    ("reach", "radius", "gap", "at"), [(0, 2, 1, "0,0"), (0, 3, 2, "0,0"), (2, 2, 3, "2,0")]
)
def test_an_area_catches_a_foe_beyond_the_reach_of_its_centre(rulings, reach, radius, gap, at):
    fumes = BLAST | {"radius": radius, "reach": reach}
    scene = using(fumes, {"orders": ["hold ground"]}, gap=gap, rulings=rulings)
    assert planned(scene) == f"use zap at {at}"


def test_a_lone_caster_does_not_run_to_meet_a_swordsman(rulings):
    spell = {"roll": 18, "cost": 1, "range": "yard", "effects": damage("3d burn")}
    assert planned(using(spell, bo=SWORDSMAN, gap=10, rulings=rulings)) == "use zap on Bo"


def test_he_begins_a_long_spell_for_a_foe_who_will_be_in_range_when_it_ends(rulings):
    spell = {"roll": 15, "range": "yard", "seconds": 3, "effects": SLEEP}
    assert planned(using(spell, bo=SWORDSMAN, gap=14, rulings=rulings)) == "use zap on Bo"


@pytest.mark.parametrize(("gap", "casts"), [(10, False), (20, True)])
def test_he_casts_no_blast_for_a_foe_who_will_be_upon_him_by_then(rulings, gap, casts):
    blast = {"roll": 15, "hit": 15, "seconds": 2, "target": "explosion"}
    blast["effects"] = damage("4d cr")
    assert ("zap" in planned(using(blast, bo=SWORDSMAN, gap=gap, rulings=rulings))) == casts


def test_he_does_not_chase_a_running_friend_to_bless_him(rulings):
    blessing = BLESSING | {"roll": 16, "range": "yard"}
    al = SWORDSMAN | {"skills": {"broadsword": 12}}
    scene = using(blessing, al, SWORDSMAN, gap=20, others=[friend([7, 0])], rulings=rulings)
    assert planned(scene) == "use zap on Cy"


@pytest.mark.parametrize(("gap", "words"), [(14, "aim Bo"), (4, "use zap on Bo")])
def test_he_keeps_his_one_grenade_until_the_foe_has_run_nearer(rulings, gap, words):
    grenade = {"hit": 13, "range": "table", "target": "explosion", "uses": 1}
    grenade["effects"] = damage("4d cr")
    assert planned(using(grenade, {"dr": 2}, SWORDSMAN, gap=gap, rulings=rulings)) == words


def test_he_shoots_at_a_foe_in_the_open_before_one_behind_a_friend(rulings):
    dart = {"hit": 14, "range": "table", "effects": damage("3d burn")}
    others = [friend([2, 0]), fighter("Ed", "b", at=[0, 5])]
    assert planned(using(dart, gap=5, others=others, rulings=rulings)) == "use zap on Ed"


def test_he_runs_out_of_a_fire_and_on_toward_his_foe(rulings):
    scene = using(FIRE | {"radius": 1}, bo=TOUGH, gap=12, rulings=rulings)
    scene = give_turn(Played(scene, "use zap on Bo", defence="none").scene, "Bo")
    assert planned(scene) == "approach Al"


@pytest.mark.parametrize(("harm", "spends"), [("1 burn", False), ("8d burn", True)])
def test_a_foe_with_a_deadly_power_is_worth_the_last_of_his_fatigue(rulings, harm, spends):
    bo = {"hp": 100, "ht": 14, "dr": 4, "powers": [{"name": "glare", "effects": damage(harm)}]}
    scene = using(BOLT, bo=bo, gap=9, others=[friend([1, 0])], rulings=rulings)
    assert ("zap" in planned(edit(scene, "Al", fatigue=6))) == spends


def test_a_caster_spends_the_last_of_his_fatigue_when_a_swordsman_is_upon_him(rulings):
    def plan_with(friend_at):
        scene = using(BOLT, bo=SWORDSMAN, gap=5, others=[friend(friend_at)], rulings=rulings)
        return planned(edit(scene, "Al", fatigue=6))

    assert "zap" not in plan_with([4, 0])
    assert "zap" in plan_with([-3, 0])


def test_he_does_not_drop_his_weapon_and_then_cast(rulings):
    scene = using(BOLT, SWORDSMAN, rulings=rulings)
    assert "zap" not in planned(Played(scene, "drop broadsword").scene)


def test_he_makes_a_lasting_spell_strong_at_once_and_does_not_pay_for_it_afresh(rulings):
    shield = {"roll": 16, "target": "self", "cost": "1-6", "lasts": 60}
    shield["effects"] = [{"modifier": "defences", "amount": 1}]
    scene = using(shield, SWORDSMAN, SWORDSMAN, gap=12, rulings=rulings)
    assert planned(scene) == "use zap for 6 points"
    assert "zap" not in planned(give_turn(Played(scene, "use zap for 1 point", 9).scene, "Al"))


def test_he_casts_a_touch_for_the_foe_who_cannot_parry_it(rulings):
    touch = {"roll": 16, "hit": 14, "cost": 3, "target": "touch", "effects": damage("3d burn")}
    maw = {"name": "maw", "attack": "2d cut, reach 1", "level": 12}
    beast = fighter("Ed", "b", at=[0, 1], st=13, body="quadruped", natural=[maw])
    scene = using(touch, bo=SWORDSMAN, others=[beast], rulings=rulings)
    assert planned(scene) == "use zap on Ed"


@pytest.mark.parametrize(("reach", "is_used"), [(2, True), (20, False)])
def test_a_breath_is_loosed_at_a_foe_in_his_own_hex_but_a_grenade_is_not(rulings, reach, is_used):
    fumes = BLAST | {"hit": 14, "range": [reach, reach]}
    assert ("zap" in planned(using(fumes, gap=0, rulings=rulings))) == is_used


@pytest.mark.parametrize(("dr", "aims"), [(8, True), (0, False)])
def test_a_beast_that_cannot_bite_through_armour_aims_while_its_spit_recharges(rulings, dr, aims):
    spit = {"hit": 14, "range": "table", "accuracy": 3, "recharge": 5, "effects": damage("4d tox")}
    scene = using(spit, {"iq": 2}, {"hp": 40, "dr": dr}, gap=5, rulings=rulings)
    scene = give_turn(Played(scene, "use zap on Bo", 16).scene, "Al")
    assert (planned(scene) == "aim Bo") == aims
