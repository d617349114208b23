"""Tactics weigh an action by what it leads to."""

import pytest

from tests.close_combat.beasts import ARCHER, GUN, HOUND, SNAKE
from tests.close_combat.kit import RULESET, Played, arena, edit, fighter
from tests.close_combat.tactics.plans import fought, planned
from tussle.close_combat.engine.state.body import MAIN_HAND
from tussle.close_combat.engine.tactics.decisions import chooser_of
from tussle.close_combat.engine.tactics.weighing.options import staples_of

SWORDSMAN = {"st": 12, "skills": {"broadsword": 14}, "wields": ["broadsword"]}
KNIGHT = SWORDSMAN | {"dr": 5, "shield": "medium"}
JUDOKA = {"dx": 13, "skills": {"judo": 18}}
BOXER = {"st": 12, "dx": 13, "skills": {"boxing": 16}}
RIFLEMAN = {"skills": {"guns": 13}, "wields": ["rifle"]}
HOLD = {"by": "Al", "on": "Bo"}


def words_of(scene, fights=1, who="Al"):
    return [words for n in range(fights) for name, words in fought(scene, n)[1] if name == who]


def test_a_master_of_judo_mostly_beats_a_lesser_boxer():
    scene = arena(JUDOKA, BOXER)
    assert sum(fought(scene, number)[0].winner == "a" for number in range(20)) > 10


def test_a_grappler_stands_his_ground_where_a_swordsman_retreats():
    def hex_after_a_parry(attacker, defender, words):
        return Played(arena(attacker, defender), words, 10, 5)["Bo"]["at"]

    assert hex_after_a_parry({"skills": {"boxing": 12}}, JUDOKA | {"move": 3}, "punch Bo") == [1, 0]
    assert hex_after_a_parry(KNIGHT, KNIGHT, "swing Bo") == [2, 0]


def test_one_who_is_about_to_faint_takes_risks_that_he_would_not_take_unhurt():
    scene = arena(KNIGHT | {"ht": 11}, KNIGHT)
    failing = scene.copy()
    failing.fighters[0].hp = -5
    assert RULESET.parse(scene, planned(scene)).manner == 0
    assert RULESET.parse(scene, planned(failing)).manner != 0


@pytest.mark.parametrize("in_hand", [[], ["dagger"], ["broadsword"]])
def test_she_draws_her_gun_rather_than_run_at_a_rifle(in_hand):
    spy = {"dx": 14, "skills": {"knife": 15, "guns": 14}, "wields": in_hand, "carries": [GUN]}
    words = words_of(
        arena(spy, RIFLEMAN | {"orders": "hold ground", "dx": 5}, gap=20, time_limit=3)
    )
    assert "approach Bo" not in words[: words.index("draw gun")]


def test_an_archer_picks_the_foe_whom_no_friend_is_about_to_hide():
    others = [fighter("Cy", "a", at=[9, 1]), fighter("Di", "b", at=[0, 12])]
    assert "Di" in planned(arena(ARCHER, gap=9, others=others))


def test_a_brawler_picks_up_a_mug_while_he_has_the_time():
    brawler = {"skills": {"brawling": 13}}
    mug = {"name": "beer mug", "at": [0, 0]}
    scene = arena(brawler, brawler, gap=8, item=[mug], forbid=["holds"])  # or he wants both hands
    assert planned(scene) == "pick up beer mug"


def test_a_fist_fight_has_blows_to_the_head_and_none_below_the_belt():
    keys = {"st": 12, "skills": {"boxing": 18}}
    words = words_of(arena(keys, keys | {"skills": {}}, forbid=["holds", "slams"]), 6)
    assert any("face" in each or "jaw" in each for each in words)
    assert not any("groin" in each for each in words)


def test_a_galloping_horse_slams():
    horse = {"st": 40, "dx": 9, "iq": 4, "weight": 1500, "move": 12, "speed": 12, "hooves": True}
    horse |= {"body": "quadruped", "natural": [{"name": "kick", "attack": "1d+2 cr, reach C-1"}]}
    assert planned(arena(horse, SWORDSMAN, gap=9)) == "slam Bo"


@pytest.mark.parametrize(("iq", "aims"), [(1, False), (4, True)])
def test_an_animal_goes_for_a_bare_limb_and_a_mindless_thing_does_not(iq, aims):
    scene = arena(HOUND | {"iq": iq}, {"dr": {"torso": 3}, "unaware": True})
    assert (" at " in planned(scene)) == aims


def test_a_strong_man_breaks_the_neck_that_he_has_hold_of():
    giant = {"st": 24, "dx": 8}
    foe = {"dr": 8, "ht": 14, "hp": 8, "skills": {"judo": 25}}
    scene = arena(giant, foe, gap=0, hold=[HOLD | {"location": "head"}], forbid=["takedown"])
    assert planned(scene) == "break neck Bo"


def test_he_puts_on_his_knuckles_while_the_foe_is_far_off():
    scene = arena({"skills": {"boxing": 14}, "carries": ["brass knuckles"]}, BOXER, gap=30)
    assert planned(scene) == "put on knuckles"


def test_one_who_is_no_match_for_the_foes_leaves_them_to_the_knight():
    def first_move(knight_status):
        others = [fighter("Cy", "a", at=[0, 2], **KNIGHT), fighter("Di", "b", at=[9, 3], **BOXER)]
        scene = arena({"st": 8}, SWORDSMAN | {"st": 10}, gap=9, others=others)
        return planned(edit(scene, "Cy", status=knight_status) if knight_status else scene)

    assert first_move("") == "wait"
    assert first_move("unconscious") == "approach Bo"


def test_alone_against_several_he_gives_ground_and_waits():
    foe = {"skills": {"shortsword": 11}, "wields": ["baton"]}
    scene = arena(SWORDSMAN, foe, others=[fighter("Cy", "b", at=[2, -1], **foe)], time_limit=1)
    assert words_of(scene)[:2] == ["step west", "wait"]


def test_he_does_not_chase_an_equal_who_backs_off_and_waits():
    scene = arena(SWORDSMAN | {"priorities": ["step", "wait"]}, SWORDSMAN, time_limit=1)
    assert words_of(scene, who="Bo") == ["wait"]


def test_one_who_is_sure_to_win_does_not_put_it_off():
    giant = {"st": 30, "weight": 700, "dr": 20, "skills": {"wrestling": 16}}
    scene = arena(giant, forbid=["strikes", "slams"], time_limit=20)
    assert all(fought(scene, number)[0].winner == "a" for number in range(3))


def test_a_swordsman_in_a_crowd_helps_a_friend_who_is_held_by_a_kneeling_foe():
    others = [fighter("Cy", "a", at=[1, 0], st=11), fighter("Di", "a", at=[-9, 0], st=13)]
    scene = arena(
        SWORDSMAN, {"posture": "kneeling"}, others=others, hold=[{"by": "Bo", "on": "Cy"}]
    )
    assert RULESET.parse(scene, planned(scene)).verb.attack


def test_one_who_wants_his_foe_alive_draws_no_sword_only_to_throw_it_down():
    keys = {"skills": {"broadsword": 16, "fast-draw": 16, "wrestling": 12}, "tactics": "subdue"}
    others = [fighter(f"Friend {n}", "a", at=[-9, n], st=11 + n) for n in range(2)]
    words = words_of(arena(keys | {"carries": ["broadsword"]}, others=others, time_limit=2))
    assert not any(each.startswith("drop") for each in words)


@pytest.mark.parametrize("gap", [4, 5])
def test_a_spearman_whom_a_wrestler_could_rush_steps_up_and_waits(gap):
    spearman = {"st": 12, "dx": 14, "skills": {"spear": 15}, "wields": ["two-handed spear"]}
    words = words_of(arena(spearman, {"st": 15, "skills": {"wrestling": 16}}, gap=gap + 1))
    assert words[:2] == ["step east", "wait"]


def test_normalising_in_the_middle_of_a_turn_keeps_which_way_he_stepped():
    scene = Played(arena(SWORDSMAN, gap=4), "step west").scene
    twin = scene.copy()
    twin.normalise()
    assert twin.fighters[0].heading == scene.fighters[0].heading != 0


def test_he_stops_short_of_a_wrestlers_rush_and_does_not_walk_into_it():
    spearman = {"st": 12, "dx": 14, "skills": {"spear": 15}, "wields": ["two-handed spear"]}
    scene = arena(spearman, {"st": 15, "skills": {"wrestling": 16}}, gap=8)
    assert Played(scene, planned(scene))["Al"]["at"] == [3, 0]  # past reach 2 and two steps


@pytest.mark.parametrize("edition", ["third", "fourth"])
def test_a_halberdier_does_not_run_into_the_reach_of_a_foe_whom_he_outreaches(edition):
    halberdier = {"st": 13, "skills": {"polearm": 13}, "wields": ["halberd"]}
    scene = arena(halberdier, SNAKE | {"st": 21, "move": 4}, gap=6, rulings={"edition": edition})
    assert planned(scene) == "move to 2,0"  # a step from his reach of 3


def test_a_halberdier_does_not_stop_short_of_a_foe_who_is_backing_off():
    halberdier = {"st": 13, "skills": {"polearm": 18}, "wields": ["halberd"]}
    scene = arena(halberdier, {"priorities": ["step", "wait"]}, gap=6, time_limit=20)
    assert fought(scene, 0)[0].winner == "a"


def test_he_foresees_the_grab_that_dropping_his_weapon_would_allow():
    scene = arena({"st": 13, "skills": {"wrestling": 16}, "wields": ["quarterstaff"]}, KNIGHT)
    bare = Played(scene, "drop quarterstaff").scene
    chooser = chooser_of(bare, bare.fighters[0])
    foreseen = staples_of(chooser.search.workshop, chooser.pairing(*bare.fighters).squared_up(1))
    assert "grab arm" in [each.action.verb.name for each in foreseen]


def test_a_hound_does_not_throw_itself_at_a_heavier_man_whom_it_can_bite():
    pack = [fighter(f"Hound {n}", "a", at=[-1, n], **HOUND) for n in (0, 1)]
    assert "slam" not in planned(arena(HOUND, SWORDSMAN | {"weight": 200}, gap=2, others=pack))


def test_in_a_crowd_he_does_not_aim_at_an_arm_that_is_already_crippled():
    friends = [fighter(f"Friend {n}", "a", at=[-9, n], st=11 + n) for n in range(2)]
    foe = {"hp": 40, "dr": {"torso": 3}, "wields": ["broadsword"]}
    scene = arena(SWORDSMAN | {"st": 16, "skills": {"broadsword": 16}}, foe, others=friends)
    chooser = chooser_of(scene, scene.fighters[0])
    scene.fighters[1].crippled = MAIN_HAND
    assert chooser.pairing(*scene.fighters[:2]).foe.model.crippled == MAIN_HAND
    assert " arm" not in planned(scene)


def test_an_archer_whose_arrows_cannot_hurt_takes_up_a_weapon_that_can():
    maul = {"name": "maul", "kind": "club", "attacks": ["8d cr"]}
    archer = {"dx": 14, "skills": {"bow": 15}, "wields": ["bow"], "carries": [maul]}
    friends = [fighter(f"Friend {n}", "a", at=[-20, n], st=11 + n) for n in range(2)]
    golem = {"dr": 15, "traits": ["no eyes"], "orders": "hold ground"}
    words = words_of(arena(archer, golem, gap=9, others=friends, time_limit=2))
    assert words[:2] == ["drop bow", "draw maul"]


def test_one_of_several_closes_with_a_lone_foe_and_does_not_stalk_him():
    spearman = {"st": 12, "dx": 14, "skills": {"spear": 15}, "wields": ["two-handed spear"]}
    friend = fighter("Cy", "a", at=[0, 1], **spearman)
    scene = arena(spearman, {"st": 15, "skills": {"wrestling": 16}}, gap=5, others=[friend])
    assert planned(scene) not in ("step east", "wait")


@pytest.mark.parametrize(("friend_at", "trips"), [([1, 0], True), ([9, 0], False)])
def test_he_trips_a_foe_who_slips_past_only_where_a_friend_can_fall_on_him(friend_at, trips):
    scene = arena(SWORDSMAN, SWORDSMAN, gap=0, others=[fighter("Cy", "b", at=friend_at)])
    rows = Played(scene, "evade Bo").question.working.rows
    assert any("tripped" in row.label for row in rows) == trips


def test_the_more_weapons_the_two_have_the_less_far_they_look_ahead():
    def depth(*carries, wields="broadsword"):
        keys = SWORDSMAN | {"wields": [wields], "carries": list(carries)}
        scene = arena(keys, keys)
        return chooser_of(scene, scene.fighters[0]).search.workshop.judgement.depth

    assert depth() == depth("dagger") > depth("dagger", "axe") > depth(*["dagger"] * 5)
    assert depth(wields="axe") == depth("dagger") > depth("dagger", wields="axe")


def test_a_swordsman_keeps_his_sword_as_a_serpent_comes_at_him():
    man = SWORDSMAN | {"carries": ["large knife"], "skills": {"broadsword": 15, "knife": 13}}
    serpent = {"st": 21, "hp": 21, "dx": 12, "iq": 4, "body": "serpent", "weight": 200, "move": 4}
    assert "drop" not in planned(arena(man, serpent, gap=6))


def test_he_does_not_chase_a_foe_on_his_knees():
    assert planned(arena(SWORDSMAN | {"posture": "kneeling"}, RIFLEMAN, gap=30)) == "stand"


def test_a_rifleman_opens_the_range_on_a_pistol_but_not_on_his_like():
    pistol = {"skills": {"guns": 15}, "wields": ["pistol"]}
    rifle = pistol | {"wields": ["rifle"]}
    assert planned(arena(rifle, pistol, gap=14)) == "step west"
    assert planned(arena(rifle, rifle, gap=14)) != "step west"
