from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.close_combat.beasts import ARCHER, CAT, GUN, GUNMAN, HOUND, SNAKE
from tests.close_combat.kit import GAME, RULESET, Played, arena, fighter, refusal
from tests.fuzzing import fuzzed
from tussle.close_combat.engine.verbs import VERBS
from tussle.core.errors import AmbiguousActionError, IllegalActionError, InvalidActionError
from tussle.core.referees.seeded import SeededReferee

OPTIONS = ["Al", "Bo", "at", "leg", "knife", "twice", "in close", "2,-1", "w", "together", ","]
LINES = st.builds(
    lambda verb, rest: " ".join([verb, *rest]),
    st.sampled_from([verb.name for verb in VERBS]) | st.text(),
    st.lists(st.sampled_from(OPTIONS) | st.text(max_size=3), max_size=3),
)


@fuzzed(200)
@given(LINES, st.integers(0, 3))
def test_any_line_can_be_forced_or_gets_a_clear_error(line, gap):
    scene = arena({"wields": "large knife"}, gap=gap)
    with suppress(InvalidActionError, AmbiguousActionError, IllegalActionError):
        action = RULESET.parse(scene, line)
        text = RULESET.listing(scene, action).text
        assert RULESET.listing(scene, RULESET.parse(scene, text)).text == text
        GAME.perform(SeededReferee(1, gap), scene, action)


KNIFE = {"wields": "large knife"}
BREATH = {"name": "fire breath", "attack": "2d burn", "range": [5, 10]}
DRAKE = {"body": "quadruped", "natural": [BREATH]}


@pytest.mark.parametrize(
    ("al", "typed", "meant"),
    [
        (CAT, "claw Bo", "attack Bo with claws"),
        (CAT, "attack Bo with its claw", "attack Bo with claws"),
        (HOUND, "bite Bo in the leg with fangs", "bite Bo with fangs at leg"),
        (SNAKE, "grapple Bo with its coils", "grapple Bo"),
        (DRAKE, "breathe fire on Bo", "shoot Bo"),
        (DRAKE, "attack with fire breath", "attack Bo with fire breath"),
        ({"wields": "broadsword"}, "hit Bo with his sword", "attack Bo with broadsword"),
        (KNIFE, "throw his knife at Bo", "throw large knife at Bo"),
        (KNIFE, "throw at Bo", "throw weapon Bo"),
        (KNIFE, "throw Bo", "throw Bo"),
        (ARCHER, "aim the bow at Bo", "aim Bo with yew bow"),
        (GUNMAN, "fire two shots at Bo", "shoot Bo 2 shots"),
        (GUNMAN, "shoot Bo twice", "shoot Bo 2 shots"),
        (GUNMAN, "reload the gun", "ready gun"),
        ({}, "tie Bo up with rope", "bind Bo with rope"),
        (
            {"wields": [GUN | {"name": "Old colt (.45) 2"}]},
            "aim colt",
            "aim Bo with Old colt (.45) 2",
        ),
        ({}, "kick Bo in the left arm", "kick Bo at off arm"),
        ({"wields": "broadsword"}, "feint Bo with sword", "feint Bo with broadsword"),
        (KNIFE, "feint at Bo's head", "feint Bo at head"),
        (KNIFE, "Al slashes at Bo's leg.", "attack Bo swing at leg"),
        (KNIFE, "all-out stab at Bo, aiming for the gut", "attack Bo thrust at abdomen all-out"),
        (KNIFE, "throw the knife down", "drop large knife"),
        (KNIFE, "wait for Bo with my knife", "wait"),
        (GUNMAN, "aim Bo at head", "aim Bo at head"),
        (GUNMAN, "aim for Bo\u2019s eye", "aim Bo at eye"),
        (GUNMAN, "fire 13 rounds at Bo", "shoot Bo 13 shots"),
        (GUNMAN, "fire a ten-round burst at Bo", "shoot Bo 10 shots"),
        (GUNMAN, "shoot Bo x3", "shoot Bo 3 shots"),
        ({}, "I take Bo down", "takedown Bo"),
        ({}, "break Bo's neck", "break neck Bo"),
        ({}, "grab Bo's arm", "grapple Bo at arm"),
        ({}, "grab Bo's weapon", "grab weapon Bo"),
        ({}, "slam into Bo!", "slam Bo"),
        ({}, "face Bo", "face east"),
        ({}, "step away from Bo", "step west"),
        ({}, "Al walks to -1,2", "move to -1,2"),
    ],
)
def test_an_action_is_understood_as_a_gm_says_it(al, typed, meant):
    scene = arena(al, {"wields": "knife"})
    assert RULESET.listing(scene, RULESET.parse(scene, typed)).text == meant


def test_the_limb_that_strikes_is_never_taken_for_the_part_that_is_struck():
    with pytest.raises(InvalidActionError, match="at left hand"):
        RULESET.parse(arena(), "punch Bo with his left hand")


def test_a_thing_that_begins_with_a_fighters_name_is_still_the_thing():
    scene = arena(DRAKE, others=[fighter("Fire imp", "b", at=[3, 3])])
    assert RULESET.parse(scene, "shoot with fire breath at Bo").item == "fire breath"


def test_a_priority_names_the_fighters_own_attack_whoever_else_has_one_like_it():
    talons = {"name": "Long Claws", "attack": "1d cut"}
    scene = arena(CAT, {"natural": [talons], "priorities": ["attack with claws"]})
    assert scene.fighters[1].sheet.priorities[0].item == "Long Claws"


def test_an_all_out_shot_is_understood_and_refused():
    assert "cannot be all-out" in refusal(arena(GUNMAN), "shoot Bo all-out")


def test_an_action_can_be_forbidden_by_any_of_its_names():
    assert "forbids" in refusal(arena(forbid=["all-out defence"]), "defend")


def test_he_readies_the_weapon_that_he_names():
    scene = arena({"wields": [GUN, "pistol"], "rounds": {"gun": 0, "pistol": 0}})
    gun, pistol = Played(scene, "reload pistol").scene.fighters[0].wielded
    assert (gun.unready, pistol.unready) == (3, 2)


def test_a_size_with_a_stray_mark_after_it_is_refused():
    zap = {"name": "zap", "cost": "1-3", "effects": [{"damage": "1d burn"}]}
    scene = arena({"powers": [zap]})
    assert RULESET.parse(scene, "cast zap on Bo for 2 points.").points == 2
    with pytest.raises(InvalidActionError, match="not an option of a power"):
        RULESET.parse(scene, "cast zap on Bo for 2 points?")
