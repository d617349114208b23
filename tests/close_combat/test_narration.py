"""Turns as the narrator tells them."""

import random
import re

import pytest

import tussle
from tests.close_combat.kit import GAME, RULESET, arena, edit, fighter
from tests.close_combat.random_fights import random_scenario
from tests.forms import form
from tussle.core.happenings import HAPPENINGS, Role
from tussle.core.narrator import Act, passages, story, verdict
from tussle.core.records import Told
from tussle.core.referees.asking import TableReferee
from tussle.core.referees.seeded import SeededReferee

SWORD = {"wields": "broadsword", "skills": {"broadsword": 14}, "st": 13}
SNAKE = {"body": "serpent", "bite": "1d"}
HORSE = {"body": "quadruped", "bite": "1d"}


def act(scene, words, *answers):
    ref, actor = TableReferee(list(answers)), scene.names[scene.actor]
    GAME.perform(ref, scene, RULESET.parse(scene, words))
    return Act(1, actor, words, ref.events)


def told(scene, words, *answers):
    return story([act(scene, words, *answers)])


def test_a_blow_is_one_sentence_in_the_order_in_which_it_happened():
    assert told(arena(SWORD), "attack Bo with broadsword swing", 10, "dodge", "yes", 16, 4, 5) == (
        "Al swings the broadsword at Bo, who backs away, fails to dodge, takes 6 to the torso"
        " and is stunned."
    )


def test_a_killing_blow_tells_the_wound_and_the_death_and_not_the_dropped_knife():
    scene = edit(arena(SWORD, {"wields": "knife"}), "Bo", hp=-45)
    line = told(scene, "attack Bo with broadsword swing", 10, "none", 8)
    assert line.endswith("takes 12 to the torso and dies.")
    assert "knife" not in line


def test_a_spell_with_no_other_subject_is_cast_on_the_caster():
    ward = {"name": "ward", "roll": 14, "spell": True, "effects": [{"modifier": "DX", "amount": 1}]}
    assert told(arena({"powers": [ward]}), "cast ward", 10) == "Al casts ward on themself."


def test_a_fighter_advances_on_a_foe_but_joins_a_friend():
    scene = arena(gap=9, others=[fighter("Cy", "a", at=[0, 9])])
    assert told(scene.copy(), "approach Bo") == "Al advances on Bo."
    assert told(scene, "approach Cy") == "Al moves up to join Cy."


def test_a_dive_from_an_area_tells_that_the_diver_is_down():
    blast = {"name": "blast", "target": "area", "radius": 1, "effects": [{"damage": "1d burn"}]}
    line = told(arena({"powers": [blast]}, gap=5), "use blast on Bo", "dodge", 5)
    assert line.endswith("dives to the ground, clear of it.")


def test_a_critical_hit_is_told():
    assert "lands a critical hit" in told(arena(), "punch Bo", 4, 3)


def test_a_missed_slam_tells_of_running_on_and_of_no_verdict():
    assert told(arena(), "slam Bo", 18, 3) == "Al charges at Bo, but misses and hurtles on past."


def test_a_spear_tackle_that_is_dodged_is_not_called_a_miss():
    assert told(arena(), "spear tackle Bo", 10, "dodge", "no", 5) == (
        "Al dives head first at Bo, who dodges. Al falls face down."
    )


def test_a_botched_spear_tackle_misses_before_it_lands():
    assert ", but misses, lands badly" in told(arena(), "spear tackle Bo", 18, 1)


def test_a_retold_fight_opens_with_who_starts_hurt_down_or_held():
    scene = arena(
        {"posture": "kneeling", "dx": 14},
        {"posture": "prone"},
        gap=0,
        hold=[{"by": "Al", "on": "Bo"}],
    )
    ref = TableReferee([])
    GAME.open(ref, edit(scene, "Bo", hp=8))
    assert story([Act(1, "", "", ref.events)]).startswith(
        "Al starts on the ground. Bo starts wounded and on the ground and is in the grip of Al."
    )


def test_the_least_damage_of_a_cut_is_explained_in_the_working():
    scene = arena({"wields": "knife", "skills": {"knife": 14}})
    events = act(scene, "attack Bo with swing", 10, "none", 1).events
    assert "always does at least 1" in " ".join(each.text for each in events if type(each) is Told)


@pytest.mark.parametrize(
    ("al", "bo", "words", "answers", "unfit"),
    [
        (HORSE, {}, "kneel", (), "knee|low"),
        ({"posture": "prone", **HORSE}, {}, "stand", (), "knee|low"),
        (SNAKE, {}, "clinch Bo", (18, 3), "arms"),
    ],
)
def test_the_words_fit_the_body(al, bo, words, answers, unfit):
    assert not re.search(unfit, told(arena(al, bo), words, *answers))


@pytest.mark.parametrize(
    ("al", "gait"),
    [({}, "steps"), ({"posture": "prone"}, "crawls"), ({"posture": "kneeling"}, "shuffles"),
     (SNAKE, "slithers")],
)  # fmt: skip
def test_a_step_fits_the_body_and_the_posture(al, gait):
    assert told(arena(al), "grapple Bo", 18, 3).startswith(f"Al {gait} in close")


@pytest.mark.parametrize(
    ("name", "harm", "words"),
    [
        ("claws", "cut", "rakes at Bo with the claws"),
        ("horns", "imp", "lunges at Bo with the horns"),
        ("sting", "imp", "stabs at Bo with the sting"),
        ("tail", "cr", "swipes at Bo with the tail"),
        ("shield bash", "cr", "rams the shield at Bo"),
        ("touch", "burn", "attacks Bo with the touch"),
    ],
)
def test_a_natural_attack_has_a_verb_that_fits_it(name, harm, words):
    scene = arena({"natural": [{"name": name, "attack": f"1d {harm}, reach 1", "level": 12}]})
    assert told(scene, f"attack Bo with {name}", 15) == f"Al {words}, but misses."


def test_a_creature_with_tentacles_has_no_arms_to_be_told_of():
    tentacle = {"name": "tentacle", "attack": "1d cr, reach 1", "holds": True}
    scene = arena(SWORD, {"body": "octopod", "hp": 40, "natural": [tentacle]})
    assert told(scene, "attack Bo with broadsword swing at arm", 10, "none", 8) == (
        "Al swings the broadsword at Bo's tentacle."
        " Bo makes no defence and takes 12 to the tentacle."
    )


def test_a_second_blow_is_told_by_its_outcome():
    assert told(arena(), "punch Bo twice", 16, 10, "none", 6) == (
        "Al goes all out and throws a punch at Bo, but misses."
        " The second time, Bo makes no defence and takes 2 to the torso."
    )


def test_single_shots_are_counted():
    pistol = {"name": "gun", "kind": "pistol", "attacks": "2d bullet", "rate": 3}
    scene = arena({"wields": [pistol], "skills": {"guns": 14}}, {"at": [3, 0]})
    assert told(scene, "shoot Bo 3 shots", 16, 16, 16) == (
        "Al shoots the gun at Bo, but misses. The second time, Al misses."
        " The third time, Al misses."
    )


def test_a_fighter_whom_one_bullet_of_a_burst_wounds_is_not_also_said_to_be_unhurt():
    gun = {"name": "gun", "kind": "pistol", "attacks": "1d bullet", "rate": 3, "recoil": 1}
    al, bo = {"wields": [gun], "skills": {"guns": 14}}, {"at": [2, 0], "dr": 3}
    scene = arena(al, bo, rulings={"edition": "fourth"})
    assert told(scene, "shoot Bo 2 shots", 10, "none", 5, 2) == (
        "Al fires 2 shots from the gun at Bo, who makes no defence and takes 2 to the torso."
    )


def test_a_blow_that_armour_stops_says_so():
    line = told(arena({}, {"dr": 5}), "punch Bo", 10, "none", 6)
    assert line.endswith("but is not hurt, thanks to DR.")


def event(kind, who, whom="", thing=""):
    return Told("-", happening=kind, who=who, whom=whom, thing=thing)


def test_events_of_one_kind_share_their_verb():
    events = [event("drops", "Al", thing=each) for each in ("knife", "mug")]
    assert story([Act(1, "Al", "", events)]) == "Al drops the knife and the mug."


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (("draws", "axe"), "Al draws the axe and swings it at Bo."),
        (("draws", "mug"), "Al draws the mug and swings the axe at Bo."),
        (("discards", "axe"), "Al discards the axe and swings the axe at Bo."),
    ],
)
def test_a_weapon_that_was_just_taken_up_is_not_named_again(before, line):
    events = [event(before[0], "Al", thing=before[1]), event("swings", "Al", "Bo", "axe")]
    assert story([Act(1, "Al", "", events)]) == line


def test_a_failed_deed_ends_its_sentence():
    events = [event("grabs at", "Al", "Bo"), event("kicks", "Al", "Bo"), event("misses", "Al")]
    assert story([Act(1, "Al", "", events)]) == (
        "Al grabs at Bo, but gets no hold. Al kicks at Bo, but misses."
    )


def test_an_action_that_a_wait_cuts_short_is_still_named():
    events = [event("springs", "Bo"), event("punches", "Bo", "Al"), event("knocked out", "Al")]
    assert story([Act(1, "Al", "trample Bo", events)]) == (
        "Al sets out to trample Bo."
        " Bo has been waiting and throws a punch at Al, who is knocked out."
    )


def idling(round, name):
    return Act(round, name, "pass", [Told(f"{name} does nothing.", happening="passes", who=name)])


def test_idle_fighters_share_a_sentence_and_idle_seconds_share_a_line():
    acts = [idling(round, name) for round in range(1, 11) for name in ("Al", "Bo")]
    [passage] = passages(acts, "second")
    assert passage.text == "Al and Bo do nothing. This goes on for 10 seconds."
    assert (passage.when, passage.acts) == ("1-10", range(20))


def test_a_crowd_is_counted():
    [passage] = passages([idling(1, f"Zombie {n}") for n in range(1, 13)], "second")
    assert passage.text == "Zombie 1, Zombie 2, Zombie 3, Zombie 4, Zombie 5 and 7 more do nothing."


def test_a_line_with_no_kind_is_told_as_it_was_saved():
    saved = Act(
        1, "Al", "pin Bo", [Told("Al wins by 4.", ("Al",), "Al wins."), Told("Al pins Bo.")]
    )
    assert story([saved]) == "Al: pin Bo. Al wins. Al pins Bo."


def test_a_name_is_never_read_as_a_template():
    name = "{who} [x]"
    scene = arena(others=[fighter(name, "b", at=[0, 1])])
    assert told(scene, f"punch {name}", 16) == f"Al throws a punch at {name}, but misses."


def test_the_verdict_says_who_was_beaten_and_how():
    scene = arena(others=[fighter("Cy", "b", at=[5, 5])])
    edit(edit(scene, "Bo", status="dead"), "Cy", status="unconscious")
    assert verdict(scene) == "Victory for a: Bo dead; Cy unconscious."


def test_the_gms_damage_to_several_tells_each_wound():
    fight = tussle.load("three-guards")
    fight.overrule("damage guards 1 cr past dr")
    line = story([Act(1, "GM", "damage", fight._table.log()[-1].events)])
    assert all(f"Guard {n} takes 1 to the torso" in line for n in (1, 2, 3))


@pytest.mark.parametrize("seed", range(12))
def test_each_turn_of_a_random_fight_tells_its_deed_every_wound_and_who_went_out(seed):
    scene, dice = RULESET.set_up(form(random_scenario(random.Random(seed)))), SeededReferee(seed)
    for _ in range(80):
        if scene.ending:
            break
        before, ref = scene.copy(), TableReferee([], stand_in=dice)
        action, actor = GAME.step(ref, scene), before.names[before.actor]
        events = [each for each in ref.events if isinstance(each, Told)]
        roles = {(each.who, HAPPENINGS[each.happening].role) for each in events}
        line = story([Act(1, actor, "", ref.events)])
        if action and not any(each.happening in ("springs", "turn order") for each in events):
            assert {role for _, role in roles} & {Role.DEED, Role.IDLE}, action.kind()
        for was, now in zip(before.fighters, scene.fighters, strict=True):
            wounds = [
                each for each in events if each.happening == "wounded" and each.who == now.name
            ]
            assert sum(each.amount for each in wounds) >= was.hp - now.hp, line
            assert all(f"{each.amount} to the {each.part}" in line for each in wounds), line
            if now.fate != was.fate and now.fate not in ("yielded", "fled"):
                assert (now.name, Role.FATE) in roles, line
