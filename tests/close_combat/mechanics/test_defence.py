import pytest

from tests.close_combat.kit import Played, arena, distribution, edit, fighter, give_turn
from tests.close_combat.tangles import exactly

SWORDSMAN = {"wields": "shortsword", "skills": {"shortsword": 14}}


@pytest.mark.parametrize(
    ("bo", "gap", "options"),
    [
        ({}, 0, ("dodge", "none")),
        ({"skills": {"wrestling": 14}}, 0, ("dodge", "none")),
        ({"skills": {"boxing": 14}}, 0, ("dodge", "parry", "none")),
        ({"shield": "small"}, 0, ("dodge", "none")),
        ({"shield": "small"}, 1, ("dodge", "parry", "block", "none")),
        ({"facing": "e"}, 1, None),
        ({"surprise": "total"}, 1, None),
    ],
)
def test_which_defences_are_open(bo, gap, options):
    assert Played(arena(None, bo, gap=gap), "punch", 9).choices.get("defence") == options


@pytest.mark.parametrize(
    ("skill", "blow", "score"),
    [("boxing", "swing", 11), ("boxing", "thrust", 14), ("brawling", "swing", 14)],
)
def test_parrying_a_weapon_bare_handed(skill, blow, score):
    scene = arena(SWORDSMAN, {"skills": {skill: 14}})
    assert Played(scene, f"attack {blow}", 9, defence="parry", retreat="no").score == score


@pytest.mark.parametrize(("limb", "crippled"), [("arm", ["off arm"]), ("target", [])])
def test_the_attacker_may_cut_the_arm_that_failed_to_parry(limb, crippled):
    dice = (9, 12, 4) if crippled else (9, 12, 4, 10)
    cut = Played(arena(SWORDSMAN), "attack swing", *dice, defence="parry", retreat="no", limb=limb)
    assert cut["Bo"]["crippled"] == crippled


def test_critical_defences_disarm_the_attacker_or_floor_the_dodger():
    scene = arena(SWORDSMAN)
    assert Played(scene, "attack swing", 9, 3, defence="dodge")["Al"]["wields"] == []
    assert Played(scene, "attack swing", 9, 17, 1, defence="dodge")["Bo"]["posture"] == "supine"


@pytest.mark.parametrize(("model", "score"), [("contest", 3), ("separate", None)])
def test_an_all_out_attacker_defends_badly(model, score):
    scene = Played(arena(rulings={"defence_model": model}), "punch all-out", 15).scene
    answer = Played(Played(scene, None).scene, "punch", 9)
    assert (answer.score if answer.choices else None) == score


@pytest.mark.parametrize(("hinders", "score"), [(True, 8), (False, 10)])
def test_a_shield_is_in_the_way_in_close_combat(hinders, score):
    scene = arena({"shield": "small"}, gap=0, rulings={"shield_hinders": hinders})
    assert Played(scene, "punch").score == score


def defence(bo, choice, action="punch", al=None, model="contest", **fields):
    scene = edit(arena(al, bo, rulings={"defence_model": model}), "Bo", **fields)
    return Played(scene, action, 7, defence=choice, retreat="no").score


def armed(weapon, skill, level, **keys):
    return {"wields": weapon, "skills": {skill: level}, **keys}


@pytest.mark.parametrize(
    ("bo", "choice", "contested", "separate"),
    [
        (armed("broadsword", "broadsword", 15), "parry", 15, 7),
        (armed("broadsword", "broadsword", 20), "parry", 16, 10),
        (armed("quarterstaff", "staff", 15), "parry", 15, 10),
        (armed("large knife", "knife", 18), "parry", 16 - 1, 9 - 1),
        (armed("baton", "shortsword", 14, shield="large"), "parry", 14 - 1 + 4, 7 - 1 + 4),
        ({"skills": {"wrestling": 15}}, "parry", 15, 10),
        ({"skills": {"shield": 15}, "shield": "medium", "pd": 1}, "block", 7 + 4, 7 + 4),
        ({"shield": "buckler"}, "block", 3 + 1, 3 + 1),
    ],
)
def test_parries_and_blocks_in_both_models(bo, choice, contested, separate):
    assert defence(bo, choice) == contested
    assert defence(bo, choice, model="separate") == separate


@pytest.mark.parametrize(
    ("bo", "action", "score"),
    [
        ({"posture": "crouching"}, "punch", 5),
        ({"posture": "kneeling"}, "punch", 3),
        ({"posture": "sitting"}, "punch", 3),
        ({"posture": "crawling"}, "punch", 2),
        ({"posture": "supine"}, "punch", 2),
        ({"traits": "combat reflexes"}, "punch", 6),
        ({"skills": {"boxing": 16}}, "punch", 7),
        ({"skills": {"boxing": 16}}, "kick", 5),
        ({"skills": {"running": 16}}, "punch", 5),
        ({"load": 21}, "punch", 4),
        ({"legs": 4, "move": 14}, "punch", 7),
        ({"legs": 4, "dx": 24}, "punch", 10),
        ({"wears": "mail"}, "punch", 5 + 3),
    ],
)
def test_the_score_to_dodge(bo, action, score):
    assert defence(bo, "dodge", action) == score


def test_mail_is_worse_against_a_point():
    assert defence({"wears": "mail"}, "dodge", "attack thrust", SWORDSMAN) == 5 + 1


def test_a_boxer_parries_a_kick_at_minus_two():
    assert defence({"skills": {"boxing": 14}}, "parry", "kick") == 12


@pytest.mark.parametrize(
    ("bo", "score"),
    [
        ({}, 5),
        ({"posture": "kneeling"}, 1),
        ({"facing": "se", "pd": 2}, 3),
        ({"stunned": True}, -3),
    ],
)
def test_being_off_balance_doubles_each_penalty(bo, score):
    assert defence(bo, "dodge", off_balance="yes") == score


@pytest.mark.parametrize(
    ("bo", "choice", "times"),
    [
        ({}, "parry", 2),
        ({"shield": "small"}, "parry", 1),
        (armed("quarterstaff", "staff", 14), "parry", 1),
        (armed("baton", "shortsword", 14), "parry", 2),
        ({"shield": "small"}, "block", 1),
    ],
)
def test_each_hand_defends_once_a_turn(bo, choice, times):
    def is_open(scene):
        return choice in Played(scene, "punch", 9).choices["defence"]

    scene = arena({"st": 4}, bo)
    for _ in range(times):
        assert is_open(scene)
        scene = give_turn(Played(scene, "punch", 9, 16, defence=choice, retreat="no").scene, "Al")
    assert not is_open(scene)
    assert is_open(give_turn(give_turn(scene, "Bo"), "Al"))


@pytest.mark.parametrize(
    ("bo", "may"),
    [
        ({"posture": "prone"}, True),
        ({"posture": "kneeling"}, False),
        ({"posture": "sitting"}, False),
        ({"stunned": True}, False),
    ],
)
def test_who_may_retreat(bo, may):
    assert ("retreat" in Played(arena(None, bo), "punch", 9).choices) is may


def test_he_retreats_once_a_turn_and_not_into_a_wall_or_out_of_a_hold():
    again = give_turn(Played(arena(gap=0), "punch", 10, 8, retreat="yes").scene, "Al")
    cornered = arena(walls=[[2, 0], [1, 1], [2, -1]])
    held = arena(gap=0, hold=[{"by": "Al", "on": "Bo", "hands": 1}])
    for scene in (again, cornered, held):
        assert "retreat" not in Played(scene, "punch", 9).choices


class TestAFoeWhoStepsIn:
    EVERY_DEFENCE, ONLY_A_DODGE = ("dodge", "parry", "block", "none"), ("dodge", "none")

    def scene(self, **scenario):
        al = armed("broadsword", "broadsword", 14, st=11)
        return arena(al, armed("baton", "shortsword", 14, shield="small"), **scenario)

    def test_is_met_with_every_defence_that_there_was_at_reach(self):
        blow = Played(self.scene(), "punch in close", 9)
        assert (blow.choices["defence"], "retreat" in blow.choices) == (self.EVERY_DEFENCE, True)

    def test_gains_nothing_by_the_step(self):
        at_reach, in_close = (
            distribution(self.scene(), f"attack swing {manner}", lambda after: after.harm(1))
            for manner in ("", "in close")
        )
        assert in_close == exactly(at_reach)

    def test_is_met_so_on_both_blows_of_the_turn(self):
        second = Played(self.scene(), "punch twice in close", 15, 9)
        assert second.choices["defence"] == self.EVERY_DEFENCE

    def test_is_too_close_for_a_weapon_or_a_shield_on_his_next_turn(self):
        scene = give_turn(Played(self.scene(), "punch in close", 15).scene, "Al")
        assert Played(scene, "punch", 9).choices["defence"] == self.ONLY_A_DODGE

    def test_finds_only_a_dodge_in_a_man_who_was_in_close_combat_already(self):
        scene = self.scene(others=[fighter("Cy", "a", at=[1, 0])])
        assert Played(scene, "punch in close", 9).choices["defence"] == self.ONLY_A_DODGE

    def test_is_too_close_at_once_with_the_switch_off(self):
        scene = self.scene(rulings={"meets_entry": False})
        assert Played(scene, "punch in close", 9).choices["defence"] == self.ONLY_A_DODGE


@pytest.mark.parametrize(
    ("bo", "label"), [({"surprise": "partial"}, "surprised"), ({"stunned": True}, "stunned")]
)
def test_the_row_for_a_dazed_defender_says_what_dazed_him(bo, label):
    rows = Played(arena(None, bo), "punch", 9, defence="dodge").question.working.rows
    assert [row.label for row in rows if row.amount == -4] == [label]


def test_from_behind_only_the_armours_pd_is_rolled():
    assert Played(arena(None, {"facing": "e", "pd": 3, "shield": "large"}), "punch", 9).score == 3


def test_a_botched_parry_drops_the_weapon_and_a_botched_block_unreadies_the_shield():
    scene = arena({"st": 4}, armed("baton", "shortsword", 14, shield="small"))
    assert Played(scene, "punch", 9, 17, defence="parry", retreat="no")["Bo"]["wields"] == []
    scene = give_turn(Played(scene, "punch", 9, 17, defence="block", retreat="no").scene, "Bo")
    for action, blocks in (("pass", False), ("ready", True)):
        punch = Played(give_turn(Played(scene, action).scene, "Al"), "punch", 9)
        assert ("block" in punch.choices["defence"]) is blocks
