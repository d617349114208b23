"""DR by type, rigid and ablative DR, and the traits that change an injury."""

import pytest

from tests.close_combat.beasts import striking
from tests.close_combat.kit import RULESET, Played, arena, distribution, edit, give_turn, state
from tests.close_combat.tangles import hold, tangle
from tussle.core.errors import ScenarioError, TussleError
from tussle.core.referee import Referee


def injury(attack, where="torso", **bo):
    """From an attack whose damage is a plain number, when it lands on 200 hit points."""
    scene = striking(attack, {"hp": 200, **bo})
    return max(distribution(scene, f"attack at {where}", lambda end: 200 - state(end, "Bo")["hp"]))


def harm(scene, amount, words):
    """The GM's damage to Bo, who is too large to need any roll. Returns the injury."""
    before = state(scene, "Bo")["hp"]
    how = RULESET.gm_damage.read(f"{words} no knockback")
    RULESET.gm_damage.effect(scene, how)[1](Referee(), scene, 1, amount)
    return before - state(scene, "Bo")["hp"]


def target(**bo):
    return arena({}, {"hp": 200, **bo})


def field(scene, key):
    return next(each.value for each in RULESET.fields(scene, 1) if each.key == key)


@pytest.mark.parametrize(
    ("attack", "trait", "where", "expected"),
    [
        ("30 pi++", "unliving", "torso", 30), ("30 pi+", "unliving", "torso", 15),
        ("30 pi", "unliving", "torso", 10), ("30 pi-", "unliving", "torso", 6),
        ("30 pi++", "homogenous", "torso", 15), ("30 pi+", "homogenous", "torso", 10),
        ("30 pi", "homogenous", "arm", 6), ("30 pi-", "homogenous", "vitals", 3),
        ("5 pi++", "fit", "arm", 5), ("6 pi+", "fit", "foot", 6), ("6 pi-", "fit", "leg", 3),
        ("10 pi", "fit", "vitals", 30), ("10 pi-", "fit", "vitals", 30),
        ("10 pi++", "no vitals", "vitals", 20),
    ],
)  # fmt: skip
def test_a_bullet_wounds_by_its_calibre_the_body_and_the_place(attack, trait, where, expected):
    assert injury(attack, where, traits=[trait]) == expected


def test_a_divisor_under_one_finds_dr_1_on_bare_skin():
    assert injury("6 (0.5) cr") == 6 - 2
    assert injury("6 (2) cr") == 6


def test_a_creature_with_no_eyes_has_no_gap_in_its_dr_for_them():
    eyed, eyeless = target(dr=4), target(dr=4, traits=["no eyes"])
    assert harm(eyeless, 6, "cr at eye") == 6 - 4 < harm(eyed, 6, "cr at eye")


def test_a_nictitating_membrane_guards_only_the_eyes():
    scene = target(traits=["nictitating membrane 3"], dr={"eyes": 1})
    assert (harm(scene, 6, "cr at eye"), harm(scene, 6, "cr at arm")) == (2, 6)


@pytest.mark.parametrize(
    ("words", "expected"),
    [("cr", 2), ("cut", 12), ("pi", 5), ("pi++", 10), ("pi-", 5), ("burn", 8), ("burn at arm", 1)],
)
def test_dr_against_a_type_replaces_dr(words, expected):
    against = {"crushing": 8, "piercing": 5, "pi-": 0, "fire": {"arms": 9}}
    assert harm(target(dr=2, dr_against=against), 10, words) == expected


def test_layers_add_up_type_by_type_and_part_by_part():
    vest = {"name": "vest", "covers": "torso", "dr": 2, "dr_against": {"pi": 8, "cr": {"groin": 0}}}
    scene = target(dr=1, dr_against={"crushing": 3}, wears=[vest, "mail"])
    assert harm(scene, 20, "pi") == 20 - 8 - 4 - 1
    assert harm(scene, 20, "pi at leg") == 20 - 4 - 1
    assert harm(scene, 20, "cr") == 20 - 2 - 4 - 3
    scene = target(male=False, dr_against={"crushing": 3}, wears=[vest])
    assert harm(scene, 10, "cr at groin") == 10 - 3


def test_the_face_and_the_skull_each_have_their_own_armour():
    scene = target(dr={"skull": 5, "face": 1})
    assert (harm(scene, 8, "cr at face"), harm(scene, 8, "cr at skull")) == (7, (8 - 5 - 2) * 4)


@pytest.mark.parametrize(
    ("bo", "rigid"),
    [
        ({"dr": 3}, True), ({"dr": 3, "rigid": False}, False),
        ({"dr": 3, "rigid": {"torso": False}}, False), ({"dr": 3, "rigid": {"arms": False}}, True),
        *[
            ({"wears": [{"name": name, "dr": 3, **more}]}, rigid)
            for name, more, rigid in [
                ("cuirass", {}, True), ("plate mail", {}, True), ("Chainmail", {}, False),
                ("bear furs", {}, False), ("troll hide", {}, False), ("Heavy Leather", {}, False),
                ("robe", {"cloth": True}, False), ("vest", {"rigid": False}, False),
                ("boiled leather", {"rigid": True}, True),
            ]
        ],
    ],
)  # fmt: skip
def test_all_dr_is_rigid_against_coils_unless_it_is_soft(bo, rigid):
    scene = tangle({"body": "serpent"}, bo, hold())
    assert Played(scene, "constrict", 6, 10)["Bo"]["hp"] == 10 - 4 + 3 * rigid


def test_a_hard_hide_has_no_eye_slits_but_a_helm_has():
    helm = {"name": "great helm", "covers": "head", "dr": 6}
    scores = [
        Played(arena({"dx": 16}, bo), "punch at eye").score for bo in ({"dr": 6}, {"wears": [helm]})
    ]
    assert scores == [16 - 9, 16 - 10]


def test_ablative_dr_loses_what_it_stops():
    scene = target(dr=10, ablative=True)
    assert [harm(scene, 6, "cr") for _ in range(3)] == [0, 2, 6]


def test_semi_ablative_dr_loses_a_point_for_each_ten_rolled():
    scene = target(dr=10, ablative="semi")
    assert [harm(scene, amount, "cr") for amount in (9, 25, 10, 10)] == [0, 15, 2, 3]


def test_only_an_ablative_layer_that_the_damage_meets_is_worn():
    foam = {"name": "foam", "covers": "torso", "dr": 8, "ablative": True}
    scene = target(wears=["plate", foam])
    for amount, words in [(6, "cr"), (9, "cr at leg"), (9, "cr past dr"), (9, "cr")]:
        harm(scene, amount, words)
    assert field(scene, "dr_lost") == "3"


def test_lost_dr_is_saved_shown_and_edited():
    scene, restored = target(dr=10, ablative=True), target(dr=10, ablative=True)
    harm(scene, 4, "cr")
    RULESET.restore_state(restored, RULESET.dump_state(scene))
    assert [(each.value, each.most) for each in RULESET.card(restored, 1).gauges][1] == (6, 10)
    assert harm(edit(restored, "Bo", dr_lost=9), 4, "cr") == 3
    with pytest.raises(TussleError, match="one number for each"):
        edit(restored, "Bo", dr_lost="1, 2")


@pytest.mark.parametrize(
    ("attack", "expected"),
    [
        ("6 burn", 8), ("6 cr", 4), ("6 cut, tag Silver", 18), ("6 burn, tag silver", 12),
        ("6 cr, tag holy", 4), ("6 cr, tag silver, then 3 tox", 12 + 3), ("6 cr, then 3 burn", 10),
    ],
)  # fmt: skip
def test_a_vulnerability_multiplies_injury_after_dr(attack, expected):
    assert injury(attack, dr=2, vulnerable={"burning": 2, "silver": 3}) == expected


def test_the_gm_can_tag_his_damage_and_is_told_of_a_slip():
    scene = target(vulnerable={"silver": 2, "holy": 3})
    assert harm(scene, 4, "cr tagged silver") == 8
    assert harm(scene, 4, "cr tag Silver, holy at arm") == 12
    assert harm(scene, 4, "cr tagged unholy") == 4
    with pytest.raises(TussleError, match="Did you mean 'silver'"):
        harm(scene, 4, "cr tagged silvr")


@pytest.mark.parametrize(("attack", "expected"), [("12 cut", 5), ("3 cr", 1), ("2 cr", 0)])
def test_damage_reduction_divides_injury_to_a_least_of_one(attack, expected):
    assert injury(attack, dr=2, traits=["damage reduction 3"]) == expected


@pytest.mark.parametrize(
    ("bo", "complaint"),
    [
        ({"dr_against": {"crushng": 2}}, "Did you mean 'crushing'"),
        ({"dr_against": {"cr": 2, "crushing": 3}}, "given twice"),
        ({"vulnerable": {"burnign": 2}}, "Did you mean 'burning'"),
        ({"vulnerable": {"silver": 0}}, "the least is 1"),
    ],
)
def test_a_slip_in_a_type_of_damage_is_refused(bo, complaint):
    with pytest.raises(ScenarioError, match=complaint):
        target(**bo)


@pytest.mark.parametrize(
    ("where", "action", "dice"),
    [
        ("neck", "strangle", (5, 15, 5, 15)), ("head", "break neck", (5, 15)),
        ("torso", "constrict", (5, 15)),
    ],
)  # fmt: skip
def test_no_hold_does_a_diffuse_body_more_than_two(where, action, dice):
    al = {"st": 40, "traits": ["constriction"]}
    scene = tangle(al, {"traits": ["diffuse"]}, hold(location=where))
    after = Played(scene, action, *dice)["Bo"]
    assert (after["hp"], after["out"]) == (8, None)


def test_a_lock_meets_the_traits_that_a_blow_does():
    scene = tangle({"st": 20}, {"traits": ["diffuse"]}, hold(location="arm"))
    locked = give_turn(Played(scene, "joint lock", 5, 15).scene, "Al")
    after = Played(locked, "joint lock", 5, 15, twist="damage")["Bo"]
    assert (after["hp"], after["crippled"]) == (8, [])


def test_a_limb_is_crippled_and_stuns_only_once():
    scene = target(crippled=["arm"], hp=12)
    assert harm(scene, 9, "cr at hand") == 12 // 3
    assert not state(scene, "Bo")["stunned"]


def test_a_man_with_no_fatigue_left_faints_when_his_breath_is_gone():
    scene = Played(
        tangle({}, {"fatigue": 10}, hold(location="neck")), "strangle", 5, 15, 15, 5
    ).scene
    for _ in range(4 * 10):
        assert state(scene, "Bo")["conscious"]
        scene = Played(give_turn(scene, "Bo"), "pass").scene
    assert not Played(give_turn(scene, "Bo"), "pass")["Bo"]["conscious"]


def test_show_gives_dr_by_type_what_wears_away_and_vulnerabilities():
    vest = {"name": "vest", "covers": "vitals", "dr": 2, "dr_against": {"pi": 8}}
    scene = target(wears=[vest | {"ablative": "semi"}], vulnerable={"fire": 2, "Silver": 1.5})
    shown = RULESET.profile(scene, 1)
    assert (shown["dr"]["vitals"], shown["dr_against"]) == (2, {"piercing": {"vitals": 8}})
    assert shown["ablative"] == [{"name": "vest", "kind": "semi-ablative", "dr": 8, "lost": 0}]
    assert shown["vulnerable"] == {"burning": 2, "silver": 1.5}


@pytest.mark.parametrize(("edition", "most"), [("third", 5), ("fourth", 6)])
def test_the_working_shows_each_step_from_damage_to_injury(edition, most):
    bo = {"dr": 2, "vulnerable": {"cutting": 3}, "traits": ["damage reduction 2"]}
    al = {"natural": [{"name": "blade", "attack": "8 cut, reach 1", "level": 14}]}
    scene = arena(al, bo, rulings={"edition": edition})
    told = Played(scene, "attack with blade at arm", 9, defence="none").told
    steps = [
        "DR 2 stops some of it, and 6 gets through.",
        "That type of damage to the arm is multiplied by 1.5.",
        "Bo is vulnerable: the injury is multiplied by 3.",
        "Damage Reduction divides the injury by 2.",
        f"Of that, the arm can take only {most}.",
    ]
    assert " ".join(steps) in told
