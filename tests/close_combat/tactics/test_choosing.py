from itertools import product

import pytest

from tests.close_combat.beasts import ARCHER, BOW, CAT, HOUND, SNAKE
from tests.close_combat.kit import RULESET, Played, arena, edit, fighter
from tests.close_combat.tactics.plans import fought, planned
from tests.forms import form
from tussle.close_combat.engine.state.conditions import ALL_OUT_ATTACKING, RAGING
from tussle.close_combat.engine.tactics.decisions import chooser_of
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.chances import lands, success, wins

SWORDSMAN = {"st": 12, "skills": {"broadsword": 14}, "wields": ["broadsword"]}
HOLD = {"by": "Al", "on": "Bo"}


def test_its_chances_are_those_of_three_dice():
    assert success(10) == pytest.approx(108 / 216)
    assert success(30) == pytest.approx(212 / 216)
    assert [round(100 * wins(lead), 1) for lead in (-4, 0, 3)] == [14.5, 45.4, 72.1]
    # Separate rolls: a 3 or 4 cannot be defended, and a defence of 10 stops half of the rest.
    assert lands(10, 10, False) == pytest.approx((4 + 104 / 2) / 216)


def test_positions_that_differ_in_any_fact_are_told_apart_and_equal_ones_are_not():
    scene = arena()
    pairing = chooser_of(scene, scene.fighters[0]).pairing(*scene.fighters)
    states = [0, *(1 << bit for bit in range(facts.HELPED.bit_length()))]
    moments = [0, *(1 << bit for bit in range((7 * facts.AIM).bit_length()))]
    grips = [0, facts.WITH, facts.WITH | facts.PIN]
    cases = list(product((0, 1), states, states, grips, grips, moments))  # more than it has slots
    positions = [pairing.position(*each) for each in cases]
    assert len(set(positions)) == len(cases)
    assert [pairing.position(*each) for each in cases] == positions


def skirmish(turn=lambda q, r: [q, r], facings=("e", "w")):
    cast = [
        fighter("Al", "a", at=turn(0, 0), facing=facings[0], **SWORDSMAN),
        fighter("Cy", "a", at=turn(-6, 2), facing=facings[0], **ARCHER),
        fighter("Dog 1", "b", at=turn(7, 0), facing=facings[1], **HOUND),
        fighter("Dog 2", "b", at=turn(6, 3), facing=facings[1], **HOUND),
    ]
    return RULESET.set_up(form({"ruleset": "close-combat", "fighter": cast}))


def test_turning_the_map_changes_no_fight():
    starts = skirmish(), skirmish(lambda q, r: [-r, q + r], ("se", "nw"))
    for number in range(4):
        ends = [fought(start, number)[0] for start in starts]
        assert len({(end.turns, *(each.hp for each in end.fighters)) for end in ends}) == 1


def test_a_beast_uses_what_its_sheet_lists():
    assert "with claws" in planned(arena(CAT))


def test_jaws_that_hold_go_on_to_worry():
    assert planned(arena(HOUND, gap=0, hold=[HOLD])) == "worry Bo"


def test_a_serpent_crushes_what_it_holds():
    assert planned(arena(SNAKE | {"st": 22}, gap=0, hold=[HOLD])) == "constrict Bo"


def test_a_creature_with_two_strikes_still_holds_on_to_a_lone_foe():
    biter = HOUND | {"traits": ["extra attack 1"]}
    assert Played(arena(biter, {"unaware": True}), "attack Bo with fangs", 10, 2)["Bo"]["held_by"]


def test_extra_attacks_are_all_used():
    scene = arena(CAT | {"traits": ["extra attack 2"], "dx": 16}, {"hp": 500, "dr": 0})
    assert [who for who, _ in fought(scene, 0)[1][:3]] == ["Al"] * 3


def test_he_aims_where_the_armour_is_not():
    armoured = {"dr": {"torso": 30, "arms": 30, "hands": 30}, "unaware": True}
    assert " at " in planned(arena(SWORDSMAN, armoured))


def test_he_goes_all_out_at_a_foe_who_cannot_answer_and_not_at_one_who_can():
    assert any(
        word in planned(arena(SWORDSMAN, {"unaware": True})) for word in ("all-out", "twice")
    )
    knight = SWORDSMAN | {"dr": 5, "shield": "medium"}  # no one blow will settle it
    assert not any(word in planned(arena(knight, knight)) for word in ("all-out", "twice"))


def test_a_master_feints_at_a_foe_who_hides_behind_armour():
    master = SWORDSMAN | {"shield": "buckler", "techniques": {"feint": 22}}
    wall = SWORDSMAN | {"skills": {"broadsword": 16}, "pd": 4}
    assert "feint" in planned(arena(master, wall))


def test_a_berserker_attacks_all_out():
    scene = arena(SWORDSMAN | {"traits": ["berserk"]}, SWORDSMAN)
    scene.fighters[0].gain(RAGING)
    assert RULESET.parse(scene, planned(scene)).manner


def test_an_archer_aims_shoots_and_reloads():
    scene = arena(ARCHER, {"orders": "hold ground", "hp": 100}, gap=12, time_limit=10)
    verbs = [words.split()[0] for who, words in fought(scene, 0)[1] if who == "Al"]
    assert verbs[0] == "aim"
    assert verbs[verbs.index("shoot") + 1 :][:2] == ["ready", "ready"]


def test_an_archer_does_not_shoot_into_a_friends_grapple():
    scene = arena(ARCHER, gap=6, others=[fighter("Cy", "a", at=[6, 0])])
    assert planned(scene) == "aim Bo"


def test_an_archer_hurries_a_shot_that_a_friend_may_soon_spoil():
    def after_a_second_of_aim(friend_at):
        scene = arena(ARCHER, {"wields": [BOW]}, gap=30, others=[fighter("Cy", "a", at=friend_at)])
        scene.fighters[0].aim, scene.fighters[0].aim_at = 1, 1
        return planned(scene).split()[0]

    assert after_a_second_of_aim([-5, 0]) == "aim"
    assert after_a_second_of_aim([31, 0]) == "shoot"


def test_an_archer_steps_aside_rather_than_shoot_past_a_friend():
    scene = arena(ARCHER, gap=8, others=[fighter("Cy", "a", at=[1, 0])])
    assert planned(scene).split()[0] in ("step", "move")


def test_an_archer_who_is_too_far_off_to_hit_goes_nearer_and_not_aside():
    novice, friend = ARCHER | {"skills": {"bow": 10}}, fighter("Cy", "a", at=[1, 0])
    assert planned(arena(novice, {"posture": "prone"}, gap=29, others=[friend])) == "approach Bo"


def test_an_archer_gives_ground_to_a_swordsman():
    assert planned(arena(ARCHER, SWORDSMAN, gap=3)) == "step west"


def test_an_archer_takes_cover_from_another():
    assert planned(arena(ARCHER, {"wields": [BOW]}, gap=15, cover=[[3, 0]])) == "move to 2,0"


def test_he_picks_up_a_weapon_that_is_worth_it_and_leaves_one_that_is_not():
    skilled = {"skills": {"broadsword": 16}, "tactics": "armed"}
    floor = {"item": [{"name": "broadsword", "at": [0, 0]}], "gap": 5}
    assert planned(arena(skilled, **floor)) == "pick up broadsword"
    floor["item"] = [{"name": "halberd", "at": [0, 0]}]  # a sword would at least weight his fist
    assert "pick up" not in planned(arena({"st": 7, "skills": {"karate": 18}}, **floor))


@pytest.mark.parametrize(("margin", "fooled"), [(2, 1), (1, 1), (2, 2)])
def test_he_uses_any_feint_on_any_foe_before_he_stoops_for_a_weapon(margin, fooled):
    skilled = {"skills": {"broadsword": 18}, "tactics": "armed"}
    floor, other = [{"name": "broadsword", "at": [0, 0]}], fighter("Cy", "b", at=[0, 2])
    scene = arena(skilled, {"st": 14, "dr": 1}, item=floor, others=[other])
    assert planned(scene) == "pick up broadsword"
    scene.feint, scene.feint_on = margin, fooled
    assert "pick up" not in planned(scene)


@pytest.mark.parametrize(
    ("wits", "binds"), [({}, True), ({"iq": 3}, False), ({"traits": ["cannot learn"]}, False)]
)
def test_only_one_who_has_the_wits_ties_up_a_pinned_foe(wits, binds):
    pinner = fighter("Cy", "a", at=[1, 0], posture="kneeling")
    pin = [{"by": "Cy", "on": "Bo", "pin": True}]
    scene = arena(wits | {"tactics": "subdue"}, {"posture": "supine"}, others=[pinner], hold=pin)
    assert planned(scene).startswith("bind") == binds


def test_he_strikes_a_foe_whose_defence_is_below_nothing():
    scene = arena(SWORDSMAN, {"posture": "supine", "dx": 6, "ht": 8})
    scene.fighters[1].hp = 1
    scene.fighters[1].gain(ALL_OUT_ATTACKING)
    assert planned(scene).startswith("attack Bo")


def test_a_gunman_does_not_count_on_one_shot_at_close_range():
    gunman = {"skills": {"guns": 14}, "wields": ["pistol"]}
    scene = arena(gunman, SWORDSMAN, gap=2, rulings={"edition": "fourth"})
    scene.stepped = True  # or he would step back first
    assert "shots" in planned(scene)


def test_he_lets_go_of_the_beaten():
    scene = arena(gap=0, hold=[HOLD], others=[fighter("Cy", "b", at=[5, 0])])
    assert planned(edit(scene, "Bo", status="unconscious")) == "release Bo"


def test_he_waits_for_an_ally_rather_than_run_alone_into_a_crowd():
    crowd = [fighter(f"Foe {r + 2}", "b", at=[5, r]) for r in (1, -1)]
    coming = fighter("Cy", "a", at=[-4, 0], speed=5)
    assert planned(arena(SWORDSMAN, gap=5, others=[*crowd, coming])) == "wait"
    standing = [{"name": "b", "orders": ["hold ground"]}]
    assert planned(arena(SWORDSMAN, gap=5, others=crowd, side=standing)) == "move to 3,0"
    assert planned(arena(SWORDSMAN, gap=5, others=[*crowd, coming], side=standing)) == "wait"


def test_one_who_stands_between_a_runner_and_his_goal_backs_off_and_lets_him_come():
    scene = arena({"tactics": "tackler"}, {"goal": [-9, 0], "speed": 5}, gap=4)
    assert [words for who, words in fought(scene, 0)[1] if who == "Al"][:2] == ["step west", "wait"]


def test_he_grabs_a_runner_who_is_before_him_and_does_not_dive():
    words = planned(arena({"tactics": "tackler"}, {"goal": [-9, 0]}))
    assert words.split()[0] in ("grapple", "takedown")


def test_an_officer_under_fire_picks_up_his_gun_and_does_not_walk_at_the_gunman():
    officer = {"skills": {"guns": 14, "judo": 13}, "tactics": "subdue", "carries": ["baton"]}
    gunman = {"skills": {"guns": 12}, "wields": ["pistol"]}
    scene = arena(officer, gunman, gap=40, item=[{"name": "pistol", "at": [0, 0]}])
    assert planned(scene) == "pick up pistol"


def test_fists_that_reach_only_all_out_do_not_keep_him_from_using_his_knife():
    knife = {"name": "dirk", "kind": "knife", "attacks": ["thr imp, reach C-1"]}
    fists = [
        {"name": name, "attack": "thr-1 cr, reach C", "level": 12} for name in ("punch", "knee")
    ]
    goblin = {"skills": {"knife": 12, "brawling": 12}, "wields": [knife], "natural": fists}
    scene = arena(goblin, {"skills": {"karate": 16}}, gap=2)
    assert planned(scene).startswith("attack Bo with dirk thrust")


def test_a_fight_that_nobody_can_win_says_so():
    lump = {"body": "fish", "dr": 50}
    assert "Neither side" in RULESET.basis(arena(lump, lump)).in_full[0]
    assert RULESET.basis(arena()).in_full == []
