"""What each kind of effect does, and how long it lasts."""

import pytest

from tests.close_combat.kit import (
    RULESET,
    Played,
    arena,
    edit,
    fighter,
    give_turn,
    refusal,
    state,
)
from tests.close_combat.powers.spells import FOURTH, SLEEP, TOUGH, damage, using
from tussle.close_combat.engine.state import layers
from tussle.close_combat.engine.state.body import TORSO
from tussle.close_combat.engine.state.gear import Harm
from tussle.core.errors import TussleError

CY = [fighter("Cy", "b", at=[2, 0], move=1)]
SWORD = {"wields": "broadsword", "skills": {"broadsword": 12}}
BOW = {"wields": "crossbow", "skills": {"crossbow": 16}}


def turn(scene, who, text, *dice, **choose):
    return Played(give_turn(scene, who), text, *dice, **choose)


def upkeep_of(scene, who, *dice, **choose):
    """Everyone passes until it is his turn, and then that turn begins."""
    while scene.names[scene.actor] != who or scene.ready:
        scene = Played(scene, "pass" if scene.ready else None).scene
    return Played(scene, None, *dice, **choose)


def spell(name, al=None, bo=None, **scenario):
    return using({"name": name, "roll": 14, "range": "none"}, al, bo, **scenario)


def test_levels_multiply_the_dice_and_their_adds():
    scene = using({"cost": "2-6", "effects": damage("1d-1 burn")}, bo=TOUGH)
    assert Played(scene, "use zap for 6 points").question.working.thrown == "3d6-3"


@pytest.mark.parametrize(("keys", "hp"), [({}, 98), ({"ignores_dr": True}, 94)])
def test_damage_meets_dr_unless_it_ignores_it(keys, hp):
    scene = using({"effects": damage("1d tox", **keys)}, bo={**TOUGH, "dr": 4})
    assert Played(scene, "use zap", 6)["Bo"]["hp"] == hp


def test_a_tag_meets_a_vulnerability():
    scene = using(
        {"effects": damage("1d burn", tags="holy")}, bo={**TOUGH, "vulnerable": {"holy": 3}}
    )
    assert Played(scene, "use zap", 2)["Bo"]["hp"] == 94


def test_damage_to_fatigue_tires_him():
    after = Played(using({"effects": damage("1d fatigue")}), "use zap", 5)["Bo"]
    assert (after["hp"], after["fatigue"]) == (10, 5)


def stung(*dice, dr=0, **keys):
    venom = {"name": "venom", "effects": damage("1d tox", every=1, times=3), **keys}
    sting = {"name": "sting", "attack": "1d cr, reach 1", "follow_up": venom}
    scene = arena({"natural": [sting]}, {**TOUGH, "dr": dr})
    return Played(scene, "sting Bo", 10, *dice, defence="none")


def test_a_poison_follows_a_blow_that_passes_dr_and_comes_as_often_as_it_says():
    played = stung(3, 2, dr=2)
    for hp in (94, 91):
        played = upkeep_of(played.scene, "Bo", 3)
        assert played["Bo"]["hp"] == hp
    assert upkeep_of(played.scene, "Bo")["Bo"]["conditions"] == []


def test_a_poison_does_not_follow_a_blow_that_dr_stops():
    assert stung(2, dr=2)["Bo"]["conditions"] == []


def test_a_later_roll_to_resist_ends_a_poison():
    played = stung(1, 9, 2, resist="HT-2")
    after = upkeep_of(played.scene, "Bo", 8)["Bo"]
    assert (after["hp"], after["conditions"]) == (97, [])


def test_a_coated_weapon_carries_its_poison_in_anyones_hand():
    blade = {"name": "fang", "kind": "knife", "attacks": "1d imp, reach 1", "follow_up": "drowse"}
    scene = arena(
        {"wields": "fang", "dx": 16},
        TOUGH,
        weapon=[blade],
        power=[{"name": "drowse", "effects": SLEEP}],
    )
    assert Played(scene, "stab Bo", 10, 1, defence="none")["Bo"]["conditions"] == ["asleep"]


def test_healing_stops_at_full_and_each_casting_on_him_makes_the_next_harder():
    first = Played(spell("Major Healing", {"wounds": 5}), "cast major healing for 4 points", 10)
    assert first["Al"]["hp"] == 10
    assert turn(first.scene, "Al", "cast major healing").score == 14 - 3


def test_in_the_fourth_edition_a_large_body_heals_by_its_tens_of_hit_points():
    scene = using({"effects": {"heal": 2}}, {"hp": 30, "wounds": 10}, rulings=FOURTH)
    assert Played(scene, "use zap")["Al"]["hp"] == 26


@pytest.mark.parametrize("condition", ["asleep", "dazed", "paralysed"])
def test_a_side_is_beaten_when_all_who_are_left_are_overcome(condition):
    power = {"effects": {"condition": condition}, "lasts": 10}
    assert not Played(using(power, others=CY), "use zap on Bo").scene.ending
    scene = Played(using(power), "use zap").scene
    assert (scene.winner, scene.ending) == ("a", condition)


def test_a_condition_lasts_for_so_many_of_his_turns():
    played = Played(using({"effects": SLEEP, "lasts": 2}, others=CY), "use zap on Bo")
    assert "asleep (2 s)" in RULESET.card(played.scene, 1).conditions
    played = upkeep_of(played.scene, "Bo")
    assert played["Bo"]["conditions"] == ["asleep"]
    assert upkeep_of(played.scene, "Bo")["Bo"]["conditions"] == []


def test_a_sleeper_has_no_defence_and_is_woken_by_a_wound_or_a_friend():
    scene = Played(using({"effects": SLEEP}, others=CY), "use zap on Bo").scene
    assert turn(scene.copy(), "Al", "kick Bo", 8, 4)["Bo"]["conditions"] == []
    assert turn(scene, "Cy", "wake")["Bo"]["conditions"] == []


def test_a_condition_may_last_a_minute_for_each_point_of_the_margin():
    power = {"resist": "HT", "lasts": "margin", "effects": {"condition": "blind"}}
    assert "blind (180 s)" in RULESET.card(Played(using(power), "use zap", 13).scene, 1).conditions


@pytest.mark.parametrize(("total", "conditions"), [(8, []), (9, ["stunned"])])
def test_a_condition_may_last_until_he_makes_the_roll_to_resist(total, conditions):
    power = {"resist": "IQ-2", "lasts": "roll", "effects": {"condition": "stunned"}}
    scene = Played(using(power), "use zap", 12).scene
    assert upkeep_of(scene, "Bo", total)["Bo"]["conditions"] == conditions


def test_an_itch_lasts_until_he_spends_a_turn():
    scene = Played(spell("Itch"), "cast itch", 8, 15).scene
    assert turn(scene, "Bo", "punch Al").score == 8
    assert turn(turn(scene, "Bo", "pass").scene, "Bo", "punch Al").score == 10


def test_he_can_be_felled_or_made_to_drop_his_weapon():
    power = {"effects": [{"condition": "prone"}, {"condition": "disarmed"}]}
    after = Played(using(power, bo=SWORD), "use zap")["Bo"]
    assert (after["posture"], after["wields"]) == ("prone", [])


def test_the_bound_stay_put_until_they_beat_the_bindings_st():
    scene = Played(using({"effects": {"condition": "bound", "st": 15}}, gap=3), "use zap").scene
    assert "is bound" in refusal(give_turn(scene, "Bo"), "step")
    assert Played(scene, "break free").scores == (10, 15)
    assert Played(scene, "break free", 5, 10)["Bo"]["conditions"] == ["bound"]
    assert Played(scene, "break free", 5, 11)["Bo"]["conditions"] == []


def test_one_who_is_fleeing_can_only_get_away():
    scene = Played(using({"effects": {"condition": "fleeing"}}, gap=2), "use zap").scene
    give_turn(scene, "Bo")
    assert all("fleeing" in refusal(scene, words) for words in ("punch Al", "move to 1,0", "wait"))
    assert refusal(scene, "move to 4,0") is None


@pytest.mark.parametrize(
    ("who", "modifier", "dice", "score"),
    [
        ("Al", "DX -2", (), 10),
        ("Al", "+3 to hit", (), 15),
        ("Al", "DX -2; DX -3; DX +1; DX +2", (), 11),
        ("Bo", "being hit -4 for 5 s", (), 8),
        ("Bo", "defences +2", (10,), 7),
        ("Bo", "Dodge +1", (10,), 6),
        ("Al", "damage +2", (10, 16), 3),
        ("Al", "ST +5", (10, 16), 3),
    ],
)
def test_a_modifier_has_its_row_and_like_ones_do_not_stack(who, modifier, dice, score):
    scene = edit(arena(SWORD), who, modifier=modifier)
    assert Played(scene, "swing Bo", *dice, defence="dodge", retreat="no").score == score


def test_modifiers_change_move_st_and_dr_of_one_type():
    al = edit(arena(), "Al", modifier="Move +2; ST -3; DR +4 against fire; DR +1").fighters[0]
    assert (
        al.move,
        al.st,
        layers.dr(al, TORSO, Harm.BURNING),
        layers.dr(al, TORSO, Harm.CUTTING),
    ) == (7, 7, 4, 1)


def test_a_timed_modifier_shows_its_time_and_wears_off():
    scene = edit(arena(), "Al", modifier="DX -2 for 1 s")
    assert "DX modifier (1 s)" in RULESET.card(scene, 0).conditions
    assert state(Played(scene, "pass").scene, "Al")["conditions"] == []


def test_the_gm_takes_one_effect_off_and_leaves_the_rest():
    scene = edit(edit(arena(), "Al", modifier="DX -2 for 9 s; DR +3"), "Al", effects="DR +3")
    assert dict(RULESET.card(scene, 0).details)["Effects"] == "DR +3"


@pytest.mark.parametrize(
    "words", ["DX", "luck +1", "DX -2 for ever", "DX -2 fire", "DX +1 for 0 s"]
)
def test_a_modifier_that_cannot_be_read_is_refused(words):
    with pytest.raises(TussleError):
        edit(arena(), "Al", modifier=words)


def test_the_gm_lays_any_condition_on_anyone():
    scene = edit(arena(others=CY), "Bo", asleep="2 minutes", bound="ST 12 for 5 s", blind="yes")
    assert {"asleep (120 s)", "bound (5 s)", "blind"} <= {*RULESET.card(scene, 1).conditions}
    assert edit(scene, "Cy", dazed="yes").winner == "a"


@pytest.mark.parametrize(("dr", "hp"), [(0, 100 - 6 - 2), (4, 100)])
def test_a_flaming_weapon_adds_injury_only_past_dr(dr, hp):
    scene = Played(
        spell("Flaming Weapon", SWORD, {**TOUGH, "dr": dr}), "cast flaming weapon", 9
    ).scene
    assert turn(scene, "Al", "swing Bo", 10, 3, defence="none")["Bo"]["hp"] == hp


def test_missiles_miss_one_who_is_warded_against_them():
    scene = Played(spell("Missile Shield", bo=BOW, gap=3), "cast missile shield", 9).scene
    assert turn(scene, "Bo", "shoot Al")["Al"]["hp"] == 10


def test_a_ward_against_fire_stops_all_burning():
    torch = {"natural": [{"name": "flame", "attack": "1d burn, reach 1"}]}
    scene = Played(spell("Resist Fire", bo=torch), "cast resist fire", 9).scene
    assert turn(scene, "Bo", "flame Al", 10, 6, defence="none")["Al"]["hp"] == 10


def test_awaken_is_a_ht_roll_plus_the_casters_margin():
    friend = [fighter("Cy", "a", at=[0, 3])]
    scene = edit(spell("Awaken", others=friend), "Cy", asleep="yes")
    assert Played(scene, "cast awaken on Cy", 11).score == 13
    assert Played(scene, "cast awaken on Cy", 11, 13)["Cy"]["conditions"] == []


@pytest.mark.parametrize(("total", "conditions"), [(10, []), (12, ["Blur"])])
def test_a_counterspell_is_a_contest_of_skill(total, conditions):
    bo = {"powers": [{"name": "Blur", "roll": 12}]}
    scene = turn(spell("Counterspell", bo=bo), "Bo", "cast blur", 10).scene
    played = turn(scene, "Al", "cast counterspell on Bo", 10, total, 10)
    assert played["Bo"]["conditions"] == conditions


def kept_on(**keys):
    power = {"name": "Armor", "roll": 14, "lasts": 1, "upkeep": "half", **keys}
    return Played(
        using(power, others=[fighter("Cy", "a", at=[0, 1])]), "cast armor on Cy level 2", 9
    )


@pytest.mark.parametrize(
    ("answer", "fatigue", "conditions"), [("yes", 6, ["Armor"]), ("no", 4, [])]
)
def test_upkeep_renews_a_power_with_no_roll(answer, fatigue, conditions):
    played = upkeep_of(kept_on().scene, "Al", renew=answer)
    assert (played["Al"]["fatigue"], played["Cy"]["conditions"]) == (fatigue, conditions)


def test_the_unconscious_renew_nothing():
    scene = edit(kept_on().scene, "Al", status="unconscious")
    assert state(scene, "Cy")["conditions"] == ["Armor"]
    assert upkeep_of(scene, "Al")["Cy"]["conditions"] == []


@pytest.mark.parametrize(
    ("words", "conditions"), [("concentrate", ["Armor"]), ("pass", []), ("dismiss armor", [])]
)
def test_a_power_that_takes_concentration_ends_when_he_stops(words, conditions):
    scene = kept_on(lasts=60, concentrate=True).scene
    assert turn(scene, "Al", words)["Cy"]["conditions"] == conditions


def test_dismissing_a_power_on_himself_leaves_it_on_his_friend():
    scene = turn(kept_on(lasts=60).scene, "Al", "cast armor on Al", 9).scene
    played = turn(scene, "Al", "dismiss armor on Al")
    assert (played["Al"]["conditions"], played["Cy"]["conditions"]) == ([], ["Armor"])
    assert "not keeping that on there" in refusal(played.scene, "dismiss armor on Bo")


def test_dismissing_an_area_at_a_hex_leaves_the_others():
    fire = {"name": "Fire", "target": "area", "radius": 2, "lasts": 60, "upkeep": 1}
    scene = using(fire | {"effects": [{"damage": "1d burn", "every": 1}]}, gap=20)
    for place in ("4,0", "9,0"):
        scene = turn(scene, "Al", f"use fire at {place}").scene
    scene = turn(scene, "Al", "dismiss fire at 5,0").scene
    assert "not keeping that on there" in refusal(scene, "dismiss fire at 4,0")
    assert "not keeping that on there" in refusal(scene, "dismiss fire at 7,0")
    assert refusal(scene, "dismiss fire at 8,0") is None


@pytest.mark.parametrize("condition", ["asleep", "dazed", "paralysed"])
def test_one_who_cannot_resist_can_be_tied_up_with_no_pin(condition):
    scene = edit(arena({"carries": "cuffs"}, others=CY), "Bo", **{condition: "yes"})
    for _ in range(3):
        scene = Played(give_turn(scene, "Al"), "bind Bo").scene
    assert state(scene, "Bo")["out"] == "bound"


def test_a_sleeper_who_wakes_half_tied_throws_the_bonds_off():
    scene = Played(edit(arena(others=CY), "Bo", asleep="yes"), "bind Bo").scene
    assert scene.fighters[1].binding
    scene = Played(give_turn(edit(scene, "Bo", asleep="no"), "Al"), "pass").scene
    while not scene.ready:
        scene = Played(scene, None).scene
    assert not scene.fighters[1].binding
