"""The GM's `damage` and `heal`. Figures come from the injury rules, worked by hand."""

import pytest

import tussle
from tests.forms import form
from tests.table.steps import view
from tussle import IllegalActionError, InvalidActionError
from tussle.table.fight import Fight, table_of
from tussle.table.gm.commands import DealDamage
from tussle.table.table import Table

# 3d6 comes to 10 or less in 108 of its 216 throws.
HT_10 = 108 / 216


@pytest.fixture
def fight():
    """It is Al's turn. Each has HT 10, and Wes has DR 2 all over."""
    fighters = [
        {"name": "Al", "side": "locals", "at": [0, 0], "facing": "e", "dx": 14},
        {"name": "Wes", "side": "guards", "at": [4, 0], "facing": "w", "dr": 2, "dx": 12},
        {"name": "Guard", "count": 2, "side": "guards", "at": [0, 9]},
    ]
    return Fight(Table(form({"ruleset": "close-combat", "fighter": fighters}), seed=1))


@pytest.fixture
def brawl():
    hero = {"name": "Asha", "physique": 4, "agility": 3, "endurance": 4, "armor": 3}
    monster = {"name": "Ogre", "attack": "2d8", "defense": 2}
    return Fight(Table(form({"ruleset": "brawling", "hero": [hero], "monster": [monster]}), seed=1))


def hp(fight):
    return [state["hp"] for state in fight.fighters.values()]


def pools(brawl):
    return [brawl.fighters["Asha"][key] for key in ("agility", "endurance", "mortal_wounds")]


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("Wes 5", [10, 7, 10, 10]),
        ("wes 4 CUT", [10, 7, 10, 10]),
        ("Wes 4 imp to the torso", [10, 6, 10, 10]),
        ("Wes 4(2) pi", [10, 7, 10, 10]),
        ("Wes 4 pi- past DR", [10, 8, 10, 10]),
        ("Wes 5 burn", [10, 7, 10, 10]),
        ("Wes 2 cr", [10, 10, 10, 10]),
        ("Guard 1 2", [10, 10, 8, 10]),
        ("Wes, Guard 1 and Guard 2 3 cr", [10, 9, 7, 7]),
        ("guards 3", [10, 9, 7, 7]),
        ("everyone 1", [9, 10, 9, 9]),
    ],
)
def test_damage_goes_through_dr_and_its_type_and_costs_nobody_a_turn(fight, words, left):
    fight.overrule(f"damage {words}")
    assert (hp(fight), fight.turn, fight.question) == (left, "Al", None)


def test_a_limb_is_crippled_and_the_excess_is_lost(fight):
    fight.overrule("damage Wes 7 cut at arm")  # (7 - 2) x 1.5 is 7, and an arm takes HT/2
    wes = fight.fighters["Wes"]
    assert (wes["hp"], wes["crippled"], wes["stunned"]) == (5, ["arm"], True)


def test_damage_to_a_part_that_he_lacks_goes_to_the_torso_and_says_so(fight):
    fight.overrule('add name = "Adder", side = "guards", body = "serpent"')
    fight.overrule("damage Adder 2 at leg")
    assert "Adder has no leg, so it goes to the torso." in fight.log


def test_its_dice_are_asked_for_and_can_be_saved_and_undone_one_by_one(fight, path):
    table = table_of(fight)
    fight.save(path)
    views = [view(table)]
    fight.play("damage Guard 1 2d + 1")
    for total, sides in ((6, (6, 6)), (11, (6, 6, 6))):
        assert fight.question.sides == sides
        views.append(view(table))
        assert view(Table.resume(path)) == views[-1]
        fight.answer(total)
    guard = fight.fighters["Guard 1"]
    assert (guard["hp"], guard["stunned"], guard["posture"]) == (3, True, "supine")
    assert "GM: damage Guard 1 2d6+1 crushing at torso" in tussle.load(path).log
    for earlier in reversed(views):
        fight.undo()
        assert view(table) == earlier


@pytest.mark.parametrize(
    ("words", "at"),
    [("", [5, 0]), ("from Al", [5, 0]), ("from east", [3, 0]), ("no knockback", [4, 0])],
)
def test_eight_points_knock_him_a_hex_away_from_their_source(fight, words, at):
    fight.overrule(f"damage Wes 8 cr {words}")
    while fight.question:
        fight.answer(3)
    assert fight.fighters["Wes"]["at"] == at


def test_the_actor_feels_the_shock_on_the_turn_that_he_is_about_to_take(fight):
    fight.overrule("set Al at 3,0")
    fight.overrule("damage Al 2")
    fight.play("punch Wes")
    assert ("shock", -2) in [(row.label, row.amount) for row in fight.question.working.rows]


def test_a_stunned_actor_keeps_his_turn_if_he_shakes_it_off(fight):
    fight.overrule("damage Al 6")
    fight.answer(10)  # not to be knocked down
    assert "recover from stun" in fight.question.prompt
    fight.overrule("heal Al 1")  # it goes ahead of a roll that begins a turn
    fight.answer(10)
    assert (fight.turn, fight.question, hp(fight)[0]) == ("Al", None, 5)


def test_it_can_end_the_fight(fight):
    fight.overrule("damage Al 60 no knockback")
    assert fight.winner == "guards"
    with pytest.raises(IllegalActionError, match="Al is dead"):
        fight.overrule("heal Al 5")


def test_healing_stops_at_full_hit_points(fight):
    fight.overrule("damage Guard 1, Guard 2 4")
    fight.overrule("heal Guard 1, Guard 2 1d")
    fight.answer(6)
    fight.answer(1)
    assert hp(fight)[2:] == [10, 7]


def test_an_edit_in_mid_question_keeps_the_command_and_cancel_gives_it_up(fight):
    fight.overrule("damage Wes 1d")
    fight.overrule("mod +2 oil")
    fight.overrule("set Al status unconscious")
    fight.overrule("set Al status fighting")
    assert fight.question.working.score == 2
    table_of(fight).cancel()
    assert (fight.question, hp(fight)) == (None, [10] * 4)


def test_it_has_exact_odds(fight):
    odds = fight.odds("damage Guard 1 1d")
    ends = {
        (state["hp"], state["posture"]): outcome.p
        for outcome in odds.outcomes
        for state in [outcome.fighters["Guard 1"]]
    }
    unshaken = {(10 - face, "standing"): 1 / 6 for face in range(1, 6)}
    shaken = {(4, "standing"): HT_10 / 6, (4, "supine"): (1 - HT_10) / 6}
    assert odds.exact
    assert ends == pytest.approx(unshaken | shaken)


def test_the_odds_command_takes_it(run):
    assert "3.50 on average" in run("odds", "ogre-and-wolf", "damage Asha 1d").words


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        ("damage Wez 3", "Did you mean 'Wes'"),
        ("damage Wes", "number or dice"),
        ("damage Wes cut", "number or dice"),
        ("damage Wes -3", "number or dice"),
        ("damage Wes 3.5", "number or dice"),
        ("damage Wes 0", "between 1 and"),
        ("damage Wes 99999", "between 1 and"),
        ("damage Wes 500d", "at most 100 dice"),
        ("damage Wes 3 soggy", "not a type"),
        ("damage Wes 3 4 cut", "not a type"),
        ("damage Wes 3 at tail", "no location"),
        ("damage Wes 3 at arm at leg", "once each"),
        ("damage Wes 3 from Zed", "no fighter or direction"),
        ("damage Wes 3 past dr please", "Did you mean 'past dr'"),
        ("heal Wes 3 at arm", "Nothing goes after"),
    ],
)
def test_bad_words_get_their_cure(fight, words, cure):
    with pytest.raises(InvalidActionError, match=cure):
        fight.overrule(words)


@pytest.mark.parametrize("words", ["past agilty", "fire, pst agility"])
def test_in_brawling_a_misspelt_option_is_not_taken_for_a_type(brawl, words):
    with pytest.raises(InvalidActionError, match="Did you mean 'past agility'"):
        brawl.overrule(f"damage Asha 2 {words}")


def test_particulars_stay_apart_from_each_other_and_from_the_amount(fight, path):
    fight.overrule('add name = "Man at Arms", side = "guards"')
    fight._table.save(path)
    how = {"type": "cut", "source": "Man at Arms"}
    DealDamage(who=["Wes"], amount="1d tagged holy", how=how).carry_out(fight._table)
    resumed = Fight(Table.resume(path))
    resumed.answer(4)
    assert hp(resumed)[1] == 10 - 3  # 2 points pass his DR, and a cut is half as much again
    assert any("cutting at torso tagged holy from Man at Arms" in line for line in resumed.log)


@pytest.mark.parametrize(
    ("how", "cure"),
    [
        ({"type": "cut"}, "type is given twice"),
        ({"locaton": "arm"}, "Did you mean 'location'"),
        ({"armour": "as usual"}, "no option 'as usual'"),
    ],
)
def test_a_bad_particular_gets_its_cure(fight, how, cure):
    with pytest.raises(InvalidActionError, match=cure):
        DealDamage(who=["Wes"], amount="3 fire", how=how).carry_out(fight._table)


def test_it_waits_for_an_action_under_way(brawl):
    brawl.play("attack Asha")
    with pytest.raises(IllegalActionError, match="Finish or cancel 'attack Asha'"):
        brawl.overrule("damage Asha 1")


def test_in_brawling_it_drains_the_pools_in_order_and_healing_refills_them_backwards(brawl):
    brawl.overrule("damage Asha 5")
    assert pools(brawl) == [0, 2, 0]
    brawl.overrule("set Asha mortal_wounds 1")
    brawl.overrule("heal Asha 4")
    assert pools(brawl) == [1, 4, 0]
    brawl.overrule("damage Asha 2 fire, past agility")
    assert pools(brawl) == [1, 2, 0]
    assert any("'fire' changes nothing" in line for line in brawl.log)


def test_in_brawling_it_can_kill_the_last_hero_but_no_monster(brawl):
    with pytest.raises(IllegalActionError, match="set Ogre alive no"):
        brawl.overrule("damage Ogre 5")
    brawl.overrule("damage Asha 500")
    assert brawl.winner == "monsters"


def test_a_name_may_hold_a_comma_an_and_or_a_number(fight):
    fight.overrule('add name = "Tom, Dick and 7", side = "guards"')
    fight.overrule("damage Tom, Dick and 7, Guard 2 1d")
    fight.answer(2)
    fight.answer(1)
    assert hp(fight) == [10, 10, 10, 9, 8]


@pytest.fixture
def mob():
    """Eight rats stand well apart, so that what befalls one cannot touch another."""
    rats = [{"name": f"Rat {n}", "side": "rats", "at": [0, 5 * n], "facing": "e"} for n in range(8)]
    fighters = [{"name": "Al", "at": [9, 0]}, *rats]
    return Fight(Table(form({"ruleset": "close-combat", "fighter": fighters})))


def test_the_odds_on_many_targets_take_few_tries_and_are_right_for_each(mob):
    odds = mob.odds("damage rats 1d")
    assert (odds.exact, 0 < odds.samples <= 5000, odds.chance) == (False, True, pytest.approx(1))
    assert sum(outcome.p for outcome in odds.outcomes) == pytest.approx(1)

    def chance(holds):
        return sum(outcome.p for outcome in odds.outcomes if holds(outcome.fighters))

    for rat in (f"Rat {n}" for n in range(8)):
        assert odds.harm[rat] == pytest.approx(3.5, abs=0.005)
        down = chance(lambda fighters, rat=rat: fighters[rat]["posture"] == "supine")
        assert down == pytest.approx((1 - HT_10) / 6, abs=0.001)
    alike = chance(lambda fighters: fighters["Rat 0"]["hp"] == fighters["Rat 7"]["hp"])
    assert alike == pytest.approx(1 / 6, abs=0.02)


def test_the_odds_on_two_targets_are_exact(mob):
    assert mob.odds("damage Rat 0, Rat 1 2d cut").exact
